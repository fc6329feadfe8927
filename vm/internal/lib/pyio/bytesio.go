package pyio

import (
	"bytes"
	"io"
	"math"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

// A bytesIO is a BytesIO.
type bytesIO struct {
	base
	core.Storage
	at int
	// shared, if set, is a bytes object that starts with Data. That is copied before it changes.
	shared *core.Bytes
	// exported is set once getbuffer was called, after which Data may change at any time.
	exported bool
}

// own makes Data safe to change.
func (b *bytesIO) own(t *core.Thread) {
	if b.shared != nil {
		t.Charge(len(b.Data))
		b.Data, b.shared = bytes.Clone(b.Data), nil
	}
}

// bytesFor returns a part of Data as a bytes object. If that is all of it, they share their memory.
func (b *bytesIO) bytesFor(t *core.Thread, part []byte) core.Value {
	const worthSharing = 256
	switch {
	case b.shared != nil && len(part) == len(b.shared.S):
	case len(part) < max(len(b.Data), cap(b.Data)/2, worthSharing) || b.exported:
		return t.CopyBytes(part)
	default:
		b.shared = t.TakeBytes(part).Bytes()
	}
	return b.shared.Value()
}

// A bytesView is the object whose memory getbuffer shows.
type bytesView struct {
	core.Object
	owner *bytesIO
}

var (
	bytesIOType   = core.Declare[bytesIO]("_io.BytesIO", bufferedBaseType, core.BaseType)
	bytesViewType = core.Declare[bytesView]("_io._BytesIOBuffer", core.ObjectType, 0)
)

// whileOpen defines a method of a stream in memory, which raises once that is closed.
//
//go:noinline
func whileOpen[T any](sig string, run body[T]) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		if core.As[base](args[0]).closed {
			return core.Value{}, closedError(args[0])
		}
		s := t.BorrowScript()
		return s.Return(run(core.As[T](args[0]), s, args[1:]))
	}}
}

func closedError(stream core.Value) error {
	if stream.Is(stringIOType) {
		return core.ValueError.Errorf("I/O operation on closed file")
	}
	return core.ValueError.Errorf(closedMessage)
}

// inMemory is what BytesIO and StringIO answer alike.
func inMemory() *core.Spec {
	spec := &core.Spec{}
	for _, name := range []string{"readable", "seekable", "writable"} {
		spec.Methods = append(spec.Methods, whileOpen(name+"(self)", func(*base, *core.Script, []core.Value) core.Value { return core.True }))
	}
	return spec
}

func (b *bytesIO) isResizable(s *core.Script) bool {
	if b.Pins > 0 {
		s.Raise(core.BufferError, "Existing exports of data: object cannot be re-sized")
	}
	return s.Err == nil
}

func (b *bytesIO) init(s *core.Script, args []core.Value) core.Value {
	if !b.isResizable(s) {
		return core.None
	}
	if b.Data, b.shared, b.at = nil, nil, 0; args[0].Type() == core.BytesType && !b.exported {
		b.shared = args[0].Bytes()
		b.Data = core.ReadOnlyBytes(b.shared.S)
	} else if !args[0].IsNone() {
		b.write(s, args)
		b.at = 0
	}
	return core.None
}

func (b *bytesIO) take(size int) []byte {
	rest := b.Data[min(b.at, len(b.Data)):]
	data := rest[:upTo(len(rest), size)]
	b.at += len(data)
	return data
}

func (b *bytesIO) read(s *core.Script, args []core.Value) core.Value {
	return b.bytesFor(s.T, b.take(sizeOf(s, args[0])))
}

func (b *bytesIO) takeLine(limit int) []byte {
	line := b.Data[min(b.at, len(b.Data)):]
	line = line[:upTo(len(line), limit)]
	if end := bytes.IndexByte(line, '\n'); end >= 0 {
		line = line[:end+1]
	}
	b.at += len(line)
	return line
}

func nextOfBytesIO(t *core.Thread, self core.Value) (core.Value, error) {
	switch b := core.As[bytesIO](self); {
	case self.Type() != bytesIOType:
		return baseType.Next(t, self)
	case b.closed:
		return core.Value{}, closedError(self)
	case b.at < len(b.Data):
		return t.CopyBytes(b.takeLine(-1)), nil
	}
	return core.Value{}, nil
}

// padTo adds zero bytes to storage that is shorter than size.
func padTo(s *core.Script, storage *core.Storage, size int) {
	if gap := size - len(storage.Data); gap > 0 {
		if s.Fail(s.T.Reserve(gap, 1)); s.Err == nil {
			s.Fail(storage.Append(s.T, make([]byte, gap)))
		}
	}
}

func (b *bytesIO) write(s *core.Script, args []core.Value) core.Value {
	data := s.Buffer(args[0])
	if !b.isResizable(s) || len(data) == 0 {
		return core.Int(0)
	}
	b.own(s.T)
	if padTo(s, &b.Storage, b.at); s.Err == nil {
		s.Fail(b.Append(s.T, data[copy(b.Data[b.at:], data):]))
		b.at += len(data)
	}
	return core.Int(len(data))
}

func (b *bytesIO) seek(s *core.Script, args []core.Value) core.Value {
	offset, whence := args[0].Int(), args[1].Int()
	switch {
	case whence < io.SeekStart || whence > io.SeekEnd:
		return s.Raise(core.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && offset < 0:
		return s.Raise(core.ValueError, "negative seek value %d", offset)
	}
	from := [...]int{0, b.at, len(b.Data)}[whence]
	if offset > math.MaxInt-from {
		return s.Raise(core.OverflowError, "new position too large")
	}
	b.at = max(from+offset, 0)
	return core.Int(b.at)
}

// sizeOrPosition returns the argument of truncate.
func sizeOrPosition(s *core.Script, v core.Value, at int, negative string) int {
	if v.IsNone() {
		return at
	}
	size := sizeOf(s, v)
	if size < 0 {
		s.Raise(core.ValueError, "%s size value %d", negative, s.Int(v))
	}
	return size
}

func (b *bytesIO) truncate(s *core.Script, args []core.Value) core.Value {
	size := sizeOrPosition(s, args[0], b.at, "negative")
	if b.isResizable(s) {
		b.Data = b.Data[:min(size, len(b.Data))]
	}
	return core.Int(size)
}

func (b *bytesIO) value(s *core.Script, _ []core.Value) core.Value {
	return b.bytesFor(s.T, b.Data)
}

// savedState returns the state of a stream in memory: some items, then its __dict__.
func savedState(t *core.Thread, stream core.Value, items ...core.Value) core.Value {
	if dict := t.DictOf(stream); dict.Len() > 0 {
		return t.NewTuple(append(items, dict.Copy(t).Value())...)
	}
	return t.NewTuple(append(items, core.None)...)
}

// restoreState reads a saved state of size items, which ends with the position
// and the __dict__. It returns the items and the position, unless it fails.
func restoreState(s *core.Script, stream, state core.Value, size int) (items []core.Value, at int) {
	if state.Tuple() == nil || len(state.Tuple().Items) < size {
		s.Raise(core.TypeError, "%s.__setstate__ argument should be %d-tuple, got %s", stream.TypeName(), size, state.TypeName())
		return nil, 0
	}
	items = state.Tuple().Items
	position, dict := items[size-2], items[size-1]
	switch {
	case !position.Is(core.IntType):
		s.Raise(core.TypeError, "the position in the state must be an integer, not %s", position.TypeName())
	case s.Int(position) < 0:
		s.Raise(core.ValueError, "position value cannot be negative")
	case dict.Given() && dict.Dict() == nil:
		s.Raise(core.TypeError, "the last item of the state should be a dict, got a %s", dict.TypeName())
	case dict.Given():
		s.Fail(s.T.DictOf(stream).Update(s.T, dict))
	}
	return items, s.Int(position)
}

func (b *bytesIO) setState(s *core.Script, args []core.Value) core.Value {
	if items, at := restoreState(s, b.Value(), args[0], 3); b.isResizable(s) {
		b.Data, b.shared, b.at = nil, nil, 0
		b.write(s, items)
		b.at = at
	}
	return core.None
}

func defineBytesIO() {
	bytesViewType.Define(&core.Spec{Slots: core.Slots{Buffer: func(_ *core.Thread, self core.Value) ([]byte, bool, error) {
		return core.As[bytesView](self).owner.Data, true, nil
	}}})
	memview.Export(bytesViewType, func(self core.Value) (*core.Storage, string) { return &core.As[bytesView](self).owner.Storage, "B" })
	bytesIOType.Define(inMemory(), &core.Spec{
		Doc:   "A binary stream in memory.",
		Slots: core.Slots{Next: nextOfBytesIO},
		Methods: []core.Def{
			method("__init__(self, initial_bytes=b'')", (*bytesIO).init),
			method("close(self)", func(b *bytesIO, s *core.Script, _ []core.Value) core.Value {
				if b.isResizable(s) {
					b.closed, b.Data, b.shared = true, nil, nil
				}
				return core.None
			}),
			whileOpen("__getstate__(self)", func(b *bytesIO, s *core.Script, _ []core.Value) core.Value {
				return savedState(s.T, b.Value(), b.value(s, nil), core.Int(b.at))
			}),
			whileOpen("__setstate__(self, state, /)", (*bytesIO).setState),
			whileOpen("getbuffer(self)", func(b *bytesIO, s *core.Script, _ []core.Value) core.Value {
				b.own(s.T)
				b.exported = true
				return s.Call(memview.Type.Value(), (&bytesView{bytesViewType.Header(), b}).Value())
			}),
			whileOpen("getvalue(self)", (*bytesIO).value),
			whileOpen("read(self, size=-1, /)", (*bytesIO).read),
			whileOpen("read1(self, size=-1, /)", (*bytesIO).read),
			whileOpen("readinto(self, buffer, /)", func(b *bytesIO, s *core.Script, args []core.Value) core.Value {
				target := osconv.Target(s, args[0])
				return core.Int(copy(target, b.take(len(target))))
			}),
			whileOpen("readline(self, size=-1, /)", func(b *bytesIO, s *core.Script, args []core.Value) core.Value {
				limit := sizeOf(s, args[0])
				if b.closed { // by __index__
					s.Fail(closedError(b.Value()))
				}
				return s.T.CopyBytes(b.takeLine(limit))
			}),
			whileOpen("seek(self, pos: int, whence: int = 0, /)", (*bytesIO).seek),
			whileOpen("tell(self)", func(b *bytesIO, _ *core.Script, _ []core.Value) core.Value { return core.Int(b.at) }),
			whileOpen("truncate(self, size=None, /)", (*bytesIO).truncate),
			whileOpen("write(self, b, /)", (*bytesIO).write),
		},
	})
}
