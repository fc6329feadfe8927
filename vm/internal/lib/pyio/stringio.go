package pyio

import (
	"io"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A stringIO is a StringIO. It holds its text as a str does.
type stringIO struct {
	base
	core.Storage
	length  int // in characters, as is at
	at      int
	mark    mark
	offsets []int // of every stride-th character, as far as was needed
	newline newlineMode
	seen    seenEndings
}

// A mark is a character whose offset is known, from which those near it are found.
type mark struct{ index, offset int }

const stride = 64

var stringIOType = core.Declare[stringIO]("_io.StringIO", textBaseType, core.BaseType)

// offset returns where a character starts, or where the text ends if it is beyond that.
func (b *stringIO) offset(index int) int {
	switch {
	case index >= b.length:
		return len(b.Data)
	case b.length == len(b.Data):
		return index
	case max(index-b.mark.index, b.mark.index-index) > stride:
		b.mark = b.markBefore(index)
	}
	m, step := &b.mark, 1
	if index < m.index {
		step = -1
	}
	for ; m.index != index; m.index += step {
		for m.offset += step; !isStart(b.Data[m.offset]); {
			m.offset += step
		}
	}
	return m.offset
}

func (b *stringIO) markBefore(index int) mark {
	if len(b.offsets) == 0 {
		b.offsets = append(b.offsets, 0)
	}
	for offset := b.offsets[len(b.offsets)-1]; len(b.offsets) <= index/stride; {
		offset += text.Offset(core.ViewString(b.Data[offset:]), stride)
		b.offsets = append(b.offsets, offset)
	}
	return mark{index / stride * stride, b.offsets[index/stride]}
}

// forgetAfter drops the offsets of the characters after one.
func (b *stringIO) forgetAfter(index int) {
	b.offsets = b.offsets[:min(len(b.offsets), index/stride+1)]
}

func (b *stringIO) replace(str string) {
	b.Data, b.length, b.at, b.mark, b.offsets = []byte(str), text.Len(str), 0, mark{}, nil
}

func (b *stringIO) init(s *core.Script, args []core.Value) core.Value {
	if b.newline = parseNewline(s, args[1]); args[0].Given() && args[0].Str() == nil {
		return s.Raise(core.TypeError, "initial_value must be str or None, not %s", args[0].TypeName())
	}
	b.closed, b.seen = false, seenEndings{}
	if b.replace(""); args[0].Given() {
		b.write(s, args)
		b.at = 0
	}
	return core.None
}

func (b *stringIO) write(s *core.Script, args []core.Value) core.Value {
	given := args[0].Str()
	if given == nil {
		return s.Raise(core.TypeError, "string argument expected, got '%s'", args[0].TypeName())
	}
	str := b.newline.outgoing(given.String())
	if b.newline.ending == "" {
		b.seen.scan(str)
	}
	if b.newline.translate {
		str = toLineFeeds(str)
	}
	if b.at > b.length && str != "" {
		if s.Fail(s.T.Reserve(b.at-b.length, 1)); s.Err == nil {
			padTo(s, &b.Storage, len(b.Data)+b.at-b.length)
		}
	}
	if s.Err != nil || str == "" {
		return core.Int(0)
	}
	end := b.at + given.Len() + len(str) - len(given.String())
	if b.at >= b.length {
		s.Fail(b.Append(s.T, core.ReadOnlyBytes(str)))
	} else {
		to, from := b.offset(end), b.offset(b.at)
		b.mark = mark{b.at, from} // what comes after it is about to move
		if to-from != len(str) || b.at/stride != end/stride {
			b.forgetAfter(b.at)
		}
		s.Fail(b.Replace(s.T, from, to, core.ReadOnlyBytes(str)))
	}
	if s.Err == nil {
		b.at, b.length = end, max(b.length, end)
	}
	return core.Int(given.Len())
}

func (b *stringIO) unread() string { return core.ViewString(b.Data[b.offset(b.at):]) }

// take consumes at most limit characters of str, which is the start of what is unread.
func (b *stringIO) take(s *core.Script, str string, limit int) core.Value {
	if limit >= 0 {
		str, _ = prefix(str, limit)
	}
	taken, start := s.T.TextFromBytes(core.ReadOnlyBytes(str)), b.offset(b.at)
	if b.at += taken.Str().Len(); b.at < b.length {
		b.mark = mark{b.at, start + len(str)}
	}
	return taken
}

func (b *stringIO) readLine(s *core.Script, limit int) core.Value {
	if b.closed {
		s.Fail(closedError(b.Value()))
	}
	rest := b.unread()
	if limit >= 0 {
		rest, _ = prefix(rest, limit)
	}
	return b.take(s, rest[:upTo(len(rest), b.newline.lineEnd(rest, !b.newline.translate))], -1)
}

func (b *stringIO) seek(s *core.Script, args []core.Value) core.Value {
	switch offset, whence := args[0].Int(), args[1].Int(); {
	case whence < io.SeekStart || whence > io.SeekEnd:
		s.Raise(core.ValueError, "Invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && offset < 0:
		s.Raise(core.ValueError, "Negative seek position %d", offset)
	case whence != io.SeekStart && offset != 0:
		s.Raise(core.OSError, "Can't do nonzero cur-relative seeks")
	default:
		b.at = [...]int{offset, b.at, b.length}[whence]
	}
	return core.Int(b.at)
}

func (b *stringIO) truncate(s *core.Script, args []core.Value) core.Value {
	size := sizeOrPosition(s, args[0], b.at, "Negative")
	if s.Err == nil && size < b.length {
		b.Data = b.Data[:b.offset(size)]
		b.length, b.mark = size, mark{}
		b.forgetAfter(size)
	}
	return core.Int(size)
}

func (b *stringIO) value(s *core.Script, _ []core.Value) core.Value {
	return s.T.TextOfLength(string(b.Data), b.length)
}

func (b *stringIO) getState(s *core.Script, _ []core.Value) core.Value {
	newline := s.T.Text(b.newline.ending)
	if b.newline.translate {
		newline = core.None
	}
	return savedState(s.T, b.Value(), b.value(s, nil), newline, core.Int(b.at))
}

func (b *stringIO) setState(s *core.Script, args []core.Value) core.Value {
	items, at := restoreState(s, b.Value(), args[0], 4)
	if s.Err != nil {
		return core.None
	}
	if b.init(s, items); s.Err == nil && items[0].Given() {
		b.replace(items[0].Str().String()) // its line endings were translated once already
	}
	b.at = at
	return core.None
}

func defineStringIO() {
	ifOpen := func(name string, get func(*core.Thread, *stringIO) core.Value) core.Getter {
		return property(name, func(b *stringIO, s *core.Script) core.Value {
			if b.closed {
				s.Fail(closedError(b.Value()))
			}
			return get(s.T, b)
		})
	}
	stringIOType.Define(inMemory(), &core.Spec{
		Doc:   "A text stream in memory.",
		Slots: core.Slots{Next: nextLine((*stringIO).readLine)},
		Methods: []core.Def{
			method(`__init__(self, initial_value='', newline='\n')`, (*stringIO).init),
			method("close(self)", func(b *stringIO, _ *core.Script, _ []core.Value) core.Value {
				b.closed = true
				b.replace("")
				return core.None
			}),
			answers("flush(self)", core.None),
			whileOpen("__getstate__(self)", (*stringIO).getState),
			whileOpen("__setstate__(self, state, /)", (*stringIO).setState),
			whileOpen("getvalue(self)", (*stringIO).value),
			whileOpen("read(self, size=-1, /)", func(b *stringIO, s *core.Script, args []core.Value) core.Value {
				size := sizeOf(s, args[0])
				return b.take(s, b.unread(), size)
			}),
			whileOpen("readline(self, size=-1, /)", func(b *stringIO, s *core.Script, args []core.Value) core.Value {
				return b.readLine(s, sizeOf(s, args[0]))
			}),
			whileOpen("seek(self, pos: int, whence: int = 0, /)", (*stringIO).seek),
			whileOpen("tell(self)", func(b *stringIO, _ *core.Script, _ []core.Value) core.Value { return core.Int(b.at) }),
			whileOpen("truncate(self, pos=None, /)", (*stringIO).truncate),
			whileOpen("write(self, s, /)", (*stringIO).write),
		},
		Getters: []core.Getter{
			ifOpen("line_buffering", func(*core.Thread, *stringIO) core.Value { return core.False }),
			ifOpen("newlines", func(t *core.Thread, b *stringIO) core.Value { return b.seen.value(t) }),
		},
	})
}
