package pyio

import (
	"bytes"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A base is the struct of the abstract classes, and the start of every other stream.
type base struct {
	core.Object
	closed bool
	// isFinalized says that the finalizer of a stream above has closed it. Over a standard output it still seems open.
	isFinalized bool
}

var (
	baseType         = core.Declare[base]("_io._IOBase", core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)
	rawBaseType      = core.Declare[base]("_io._RawIOBase", baseType, core.BaseType)
	bufferedBaseType = core.Declare[base]("_io._BufferedIOBase", baseType, core.BaseType)
	textBaseType     = core.Declare[base]("_io._TextIOBase", baseType, core.BaseType)
)

const closedMessage = "I/O operation on closed file."

// isClosed returns the truth of a stream's attribute "closed".
func isClosed(s *core.Script, stream core.Value) bool {
	if typ := stream.Type(); typ == bytesIOType || typ == stringIOType {
		return core.As[base](stream).closed
	}
	return s.Truth(s.Attr(stream, "closed"))
}

// isOpen raises if the stream is closed.
func (b *base) isOpen(s *core.Script) bool {
	if isClosed(s, b.Value()) {
		s.Raise(core.ValueError, closedMessage)
	}
	return s.Err == nil
}

func (b *base) close(s *core.Script, _ []core.Value) core.Value {
	if !b.closed {
		s.Method(b.Value(), "flush")
		b.closed = true
		b.forget(s.T)
	}
	return core.None
}

func (b *base) flush(s *core.Script, _ []core.Value) core.Value {
	if b.closed {
		s.Raise(core.ValueError, closedMessage)
	}
	return core.None
}

// forget tells the collector that a stream is closed or detached, unless a subclass may have more to do.
func (b *base) forget(t *core.Thread) {
	if b.Type().Flags&core.Heap == 0 {
		t.Untrack(b.Value())
	}
}

func finalize(t *core.Thread, self core.Value) error {
	if isStandard(t, self) || core.As[base](self).isFinalized {
		return nil
	}
	s := t.Script()
	if closed := isClosed(s, self); s.Catch(core.BaseException) || closed {
		return s.Err
	}
	all := core.State[standard](t)
	all.isFinalizing = true
	s.Method(self, "close")
	all.isFinalizing = false
	return s.Err
}

func (b *base) readLine(s *core.Script, args []core.Value) core.Value {
	var line []byte
	canPeek := s.HasAttr(b.Value(), "peek")
	for limit := sizeOf(s, args[0]); len(line) != limit && s.Err == nil; {
		count := 1
		if canPeek {
			ahead := resultBytes(s, "peek", s.Method(b.Value(), "peek", core.Int(1)))
			if end := bytes.IndexByte(ahead, '\n'); end >= 0 {
				ahead = ahead[:end+1]
			}
			count = upTo(len(line)+max(len(ahead), 1), limit) - len(line)
		}
		piece := resultBytes(s, "read", s.Method(b.Value(), "read", core.Int(count)))
		if line = append(line, piece...); len(piece) == 0 || piece[len(piece)-1] == '\n' {
			break
		}
		s.Fail(s.T.Step())
	}
	return s.T.TakeBytes(line)
}

// resultBytes returns what a method gave, which must be bytes.
func resultBytes(s *core.Script, name string, v core.Value) []byte {
	if v.Bytes() == nil {
		s.Raise(core.OSError, "%s() should have returned a bytes object, not '%s'", name, v.TypeName())
		return nil
	}
	return core.ReadOnlyBytes(v.Bytes().S)
}

func (b *base) readLines(s *core.Script, args []core.Value) core.Value {
	lines, hint, total := s.T.NewList(nil), sizeOf(s, args[0]), 0
	if hint <= 0 && s.OK() {
		s.Fail(lines.Extend(s.T, b.Value()))
		return lines.Value()
	}
	s.T.Keep(lines.Value())
	defer s.T.Release()
	for it := s.Iter(b.Value()); s.Err == nil && total < hint; {
		line := s.Check(s.T.Next(it))
		if line.Absent() {
			break
		}
		lines.Append(s.T, line)
		total += s.Len(line)
	}
	return lines.Value()
}

func (b *base) writeLines(s *core.Script, args []core.Value) core.Value {
	if b.isOpen(s) {
		write := s.T.Intern("write")
		s.ForEach(args[0], func(line core.Value) { s.Check(s.T.CallMethod(b.Value(), write, line)) })
	}
	return core.None
}

func (b *base) self(s *core.Script, _ []core.Value) core.Value {
	b.isOpen(s)
	return b.Value()
}

func iterate(t *core.Thread, self core.Value) (core.Value, error) {
	s := t.BorrowScript()
	return s.Return(core.As[base](self).self(s, nil))
}

// nextLine returns a Next slot. It reads the line itself for exactly the types
// that it is defined on, and calls readline for a subclass.
//
//go:noinline
func nextLine[T any](read func(self *T, s *core.Script, limit int) core.Value) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		var line core.Value
		s := t.BorrowScript()
		if read != nil && self.Type().Flags&core.Heap == 0 {
			line = read(core.As[T](self), s, -1)
		} else {
			line = s.Method(self, "readline")
		}
		if isEmpty(s, line) {
			line = core.Value{}
		}
		return s.Return(line)
	}
}

func refuses(sig, name string) core.Def {
	return method(sig, func(_ *base, s *core.Script, _ []core.Value) core.Value { return unsupported(s, name) })
}

func answers(sig string, answer core.Value) core.Def {
	return method(sig, func(*base, *core.Script, []core.Value) core.Value { return answer })
}

// answersWhileOpen is answers for a method that raises once the stream is closed.
func answersWhileOpen(sig string, answer core.Value) core.Def {
	return method(sig, func(b *base, s *core.Script, _ []core.Value) core.Value {
		b.isOpen(s)
		return answer
	})
}

// require raises unless a stream says that it is readable, writable or seekable.
func require(s *core.Script, stream core.Value, ability string) core.Value {
	if s.Method(stream, ability) != core.True {
		unsupported(s, "File or stream is not "+ability+".")
	}
	return core.True
}

func requires(sig, ability string) core.Def {
	return method(sig, func(b *base, s *core.Script, _ []core.Value) core.Value { return require(s, b.Value(), ability) })
}

// readThroughInto is RawIOBase.read.
func (b *base) readThroughInto(s *core.Script, args []core.Value) core.Value {
	size := args[0].Int()
	if size < 0 {
		return s.Method(b.Value(), "readall")
	}
	if !s.Reserve(size, 1) {
		return core.None
	}
	room := s.T.NewByteArray(make([]byte, size))
	count := s.Method(b.Value(), "readinto", room)
	if count.IsNone() {
		return count
	}
	n, data := s.Int(count), s.Buffer(room)
	if n < 0 || n > len(data) {
		return s.Raise(core.ValueError, "readinto returned %d outside buffer size %d", n, len(data))
	}
	return s.T.CopyBytes(data[:n])
}

func readToEnd(s *core.Script, stream core.Value) core.Value {
	var all core.Storage
	for s.Err == nil {
		piece := s.Method(stream, "read", core.Int(defaultBufferSize))
		if piece.IsNone() && len(all.Data) == 0 {
			return piece
		}
		if piece.IsNone() || len(resultBytes(s, "read", piece)) == 0 {
			break
		}
		s.Fail(all.Append(s.T, core.ReadOnlyBytes(piece.Bytes().S)))
	}
	return s.T.TakeBytes(all.Data)
}

// intoThrough returns a readinto that works through a read method.
func intoThrough(sig, read string) core.Def {
	return method(sig, func(b *base, s *core.Script, args []core.Value) core.Value {
		data := s.Method(b.Value(), read, core.Int(len(osconv.Target(s, args[0]))))
		switch target := osconv.Target(s, args[0]); {
		case data.IsNone():
			return data
		case data.Bytes() == nil:
			return s.Raise(core.TypeError, "read() should return bytes")
		case len(data.Bytes().S) > len(target):
			return s.Raise(core.ValueError, "read() returned too much data: %d bytes requested, %d returned", len(target), len(data.Bytes().S))
		default:
			return core.Int(copy(target, data.Bytes().S))
		}
	})
}

func none(name string) core.Getter {
	return core.Field(name, func(*core.Thread, *base) core.Value { return core.None })
}

func defineBases() {
	baseType.Define(&core.Spec{
		Doc:   "The base class of all streams.",
		Slots: core.Slots{Iter: iterate, Next: nextLine[base](nil), Finalize: finalize},
		Methods: []core.Def{
			newAny,
			method("__enter__(self)", (*base).self),
			method("__exit__(self, /, *args)", func(b *base, s *core.Script, _ []core.Value) core.Value { return s.Method(b.Value(), "close") }),
			method("close(self)", (*base).close),
			method("flush(self)", (*base).flush),
			method("readline(self, size=-1, /)", (*base).readLine),
			method("readlines(self, hint=-1, /)", (*base).readLines),
			method("writelines(self, lines, /)", (*base).writeLines),
			method("tell(self)", func(b *base, s *core.Script, _ []core.Value) core.Value {
				return s.Method(b.Value(), "seek", core.Int(0), core.Int(1))
			}),
			refuses("seek(self, offset: int, whence: int = 0, /)", "seek"),
			refuses("truncate(self, size=None, /)", "truncate"),
			refuses("fileno(self)", "fileno"),
			answers("readable(self)", core.False), answers("seekable(self)", core.False), answers("writable(self)", core.False),
			answersWhileOpen("isatty(self)", core.False), answersWhileOpen("_checkClosed(self, /, *args)", core.None),
			requires("_checkReadable(self, /, *args)", "readable"),
			requires("_checkSeekable(self, /, *args)", "seekable"),
			requires("_checkWritable(self, /, *args)", "writable"),
		},
		Getters: []core.Getter{core.Field("closed", func(_ *core.Thread, b *base) core.Value { return core.Bool(b.closed) })},
	})
	missing := func(_ *base, s *core.Script, _ []core.Value) core.Value {
		s.Fail(core.NotImplementedError.New())
		return core.None
	}
	rawBaseType.Define(&core.Spec{Doc: "The base class of unbuffered binary streams.", Methods: []core.Def{
		method("read(self, size: int = -1, /)", (*base).readThroughInto),
		method("readall(self)", func(b *base, s *core.Script, _ []core.Value) core.Value { return readToEnd(s, b.Value()) }),
		method("readinto(self, buffer, /)", missing),
		method("write(self, b, /)", missing),
	}})
	bufferedBaseType.Define(&core.Spec{Doc: "The base class of buffered binary streams.", Methods: []core.Def{
		refuses("detach(self)", "detach"),
		refuses("read(self, size=-1, /)", "read"),
		refuses("read1(self, size=-1, /)", "read1"),
		refuses("write(self, b, /)", "write"),
		intoThrough("readinto(self, buffer, /)", "read"),
		intoThrough("readinto1(self, buffer, /)", "read1"),
	}})
	textBaseType.Define(&core.Spec{
		Doc: "The base class of text streams.",
		Methods: []core.Def{
			refuses("detach(self)", "detach"),
			refuses("read(self, size=-1, /)", "read"),
			refuses("readline(self, size=-1, /)", "readline"),
			refuses("write(self, s: str, /)", "write"),
		},
		Getters: []core.Getter{none("encoding"), none("errors"), none("newlines")},
	})
}

func isEmpty(s *core.Script, line core.Value) bool {
	if str := line.Str(); str != nil {
		return str.Len() == 0
	}
	if b := line.Bytes(); b != nil {
		return b.S == ""
	}
	return s.Len(line) == 0
}
