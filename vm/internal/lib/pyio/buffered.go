package pyio

import (
	"bytes"
	"io"
	"slices"
	"syscall"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

// A buffered is a BufferedReader, BufferedWriter or BufferedRandom. It holds
// unread bytes or unwritten ones, never both.
type buffered struct {
	layer
	size              int
	unread, unwritten []byte
	space             []byte // the array under unread
	noted             bool   // it is among the files that osconv flushes
	user              *core.Thread
}

var (
	readerType = core.Declare[buffered]("_io.BufferedReader", bufferedBaseType, core.BaseType)
	writerType = core.Declare[buffered]("_io.BufferedWriter", bufferedBaseType, core.BaseType)
	randomType = core.Declare[buffered]("_io.BufferedRandom", bufferedBaseType, core.BaseType)
)

func initBuffered(abilities ...string) core.Def {
	return method("__init__(self, raw, buffer_size: int = 8192)", func(b *buffered, s *core.Script, args []core.Value) core.Value {
		b.attach(core.Value{})
		b.unread, b.unwritten = nil, nil
		for _, ability := range abilities {
			require(s, args[0], ability)
		}
		if b.size = args[1].Int(); b.size <= 0 {
			s.Raise(core.ValueError, "buffer size must be strictly positive")
		}
		if s.Reserve(b.size, 1) {
			b.attach(args[0])
		}
		return core.None
	})
}

// isDirect reports whether the raw stream is exactly a FileIO.
func (b *buffered) isDirect() bool { return b.file != nil && b.middle == nil }

// claim keeps other threads from the raw stream, during which they may run. Unless it fails, call unclaim.
func (b *buffered) claim(s *core.Script) bool {
	if b.user == s.T {
		s.Raise(core.RuntimeError, "reentrant call inside %s", b.Value())
	}
	for b.user != nil && slices.Contains(s.T.Threads(), b.user) && s.Err == nil {
		_, s.Err = s.T.Receive(nil, time.Millisecond)
	}
	if s.Err == nil {
		b.user = s.T
	}
	return s.Err == nil
}

func (b *buffered) unclaim() { b.user = nil }

// transfer calls a Python raw stream's readinto or write, and checks its count.
func (b *buffered) transfer(s *core.Script, name string, data core.Value, most int) int {
	result := b.callBeneath(s, name, data)
	if result.IsNone() && s.Err == nil {
		return wouldBlock
	}
	n := s.Int(result)
	if n < 0 || n > most {
		s.Raise(core.OSError, "raw %s() returned invalid length %d (should have been between 0 and %d)", name, n, most)
		return 0
	}
	return n
}

func (b *buffered) readRaw(s *core.Script, p []byte) int {
	if b.isDirect() {
		return b.file.readInto(s, p)
	}
	if b.inner.Or(core.None).Type() == bytesIOType && s.T.DictOf(b.inner).Len() == 0 && !isClosed(s, b.inner) {
		return copy(p, core.As[bytesIO](b.inner).take(len(p)))
	}
	room := make([]byte, len(p))
	n := b.transfer(s, "readinto", s.Call(memview.Type.Value(), s.T.NewByteArray(room)), len(p))
	copy(p, room[:max(n, 0)])
	return n
}

func (b *buffered) writeRaw(s *core.Script, p []byte) int {
	if b.isDirect() {
		return b.file.write(s, p)
	}
	return b.transfer(s, "write", s.Call(memview.Type.Value(), s.T.CopyBytes(p)), len(p))
}

// drain writes out the unwritten bytes, and reports false if the raw stream would block first.
func (b *buffered) drain(s *core.Script) bool {
	if len(b.unwritten) == 0 || !b.claim(s) {
		return true
	}
	defer b.unclaim()
	for len(b.unwritten) > 0 && s.Err == nil {
		n := b.writeRaw(s, b.unwritten)
		if n == wouldBlock {
			return false
		}
		b.unwritten = slices.Delete(b.unwritten, 0, min(n, len(b.unwritten)))
		s.Fail(s.T.Step())
	}
	return true
}

func blocked(s *core.Script, written int) {
	s.Fail(s.T.Raise(core.BlockingIOError, core.Int(int(syscall.EAGAIN)),
		s.T.Text("write could not complete without blocking"), core.Int(written)))
}

func (b *buffered) flushWrites(s *core.Script) {
	if !b.drain(s) {
		blocked(s, 0)
	}
}

// FlushToHost implements [osconv.Flusher].
func (b *buffered) FlushToHost(t *core.Thread) error {
	s := t.Script()
	if b.noted = false; b.isDirect() && b.file.live {
		b.drain(s)
	}
	return s.Err
}

// sync puts the raw stream where the program takes this one to be.
func (b *buffered) sync(s *core.Script) {
	if b.flushWrites(s); len(b.unread) > 0 && s.Err == nil {
		s.Method(b.inner, "seek", core.Int(-len(b.unread)), core.Int(io.SeekCurrent))
		b.unread = nil
	}
}

func (b *buffered) write(s *core.Script, data []byte) {
	if !b.isUsable(s, "write to closed file") {
		return
	}
	if len(b.unread) > 0 {
		b.sync(s)
	}
	rest := data
	if len(b.unwritten)+len(data) > b.size && b.drain(s) && len(data) > b.size {
		rest = b.writeAround(s, data)
	}
	if s.Err != nil {
		return
	}
	if room := max(b.size-len(b.unwritten), 0); len(rest) > room && b.user == nil {
		b.unwritten = append(b.unwritten, rest[:room]...)
		blocked(s, len(data)-len(rest)+room)
		return
	}
	b.unwritten = append(b.unwritten, rest...)
	if !b.noted {
		if b.isDirect() && !isStandard(s.T, b.Value()) {
			osconv.NoteUnflushed(s.T, b)
		}
		b.noted = true
	}
}

// writeAround writes data without copying it, and returns what the raw stream was not ready for.
func (b *buffered) writeAround(s *core.Script, data []byte) []byte {
	if !b.claim(s) {
		return nil
	}
	defer b.unclaim()
	for len(data) > 0 && s.Err == nil {
		n := b.writeRaw(s, data)
		if n == wouldBlock {
			break
		}
		data = data[n:]
		s.Fail(s.T.Step())
	}
	return data
}

// fill reads once if nothing is unread, and returns how much is, or wouldBlock.
func (b *buffered) fill(s *core.Script, size int) int {
	if len(b.unread) > 0 {
		return len(b.unread)
	}
	if b.flushWrites(s); !b.claim(s) {
		return 0
	}
	defer b.unclaim()
	if len(b.unread) > 0 { // another thread has read meanwhile
		return len(b.unread)
	}
	const most = 1 << 20 // so that a size far beyond the file's costs nothing
	if size = max(min(size, most), b.size); len(b.space) < size {
		s.T.Charge(size)
		b.space = make([]byte, size)
	}
	n := b.readRaw(s, b.space[:size])
	b.unread = b.space[:max(n, 0)]
	return n
}

// take removes unread bytes. They are valid until the next fill.
func (b *buffered) take(n int) []byte {
	data := b.unread[:upTo(len(b.unread), n)]
	b.unread = b.unread[len(data):]
	return data
}

const readClosed = "read of closed file"

func (b *buffered) read(s *core.Script, args []core.Value) core.Value {
	size := -1
	if !args[0].IsNone() {
		size = s.Int(args[0])
	}
	switch {
	case size < -1:
		return s.Raise(core.ValueError, "read length must be non-negative or -1")
	case !b.isUsable(s, readClosed):
		return core.None
	case size == -1:
		return b.readRest(s)
	case size <= len(b.unread):
		return s.T.CopyBytes(b.take(size))
	}
	var all core.Storage
	for len(all.Data) < size && s.Err == nil {
		if n := b.fill(s, size-len(all.Data)); n == wouldBlock && len(all.Data) == 0 {
			return core.None
		} else if n <= 0 {
			break
		} else if n >= size && len(all.Data) == 0 {
			return s.T.CopyBytes(b.take(size))
		}
		s.Fail(all.Append(s.T, b.take(size-len(all.Data))))
	}
	return takeBytes(s.T, all.Data)
}

func (b *buffered) readRest(s *core.Script) core.Value {
	b.flushWrites(s)
	start, rest := string(b.take(-1)), core.None
	if s.HasAttr(b.inner, "readall") {
		rest = s.Method(b.inner, "readall")
	} else if s.Err == nil {
		rest = readToEnd(s, b.inner)
	}
	switch {
	case rest.Given() && rest.Bytes() == nil:
		return s.Raise(core.TypeError, "readall() should return bytes")
	case start == "":
		return rest
	case rest.Given():
		start += rest.Bytes().S
	}
	return s.T.NewBytes(start)
}

func (b *buffered) readOnce(s *core.Script, args []core.Value) core.Value {
	if size := args[0].Int(); b.isUsable(s, readClosed) && size != 0 {
		b.fill(s, size)
	}
	return s.T.CopyBytes(b.take(args[0].Int()))
}

func (b *buffered) peek(s *core.Script, _ []core.Value) core.Value {
	if b.isUsable(s, "peek of closed file") {
		b.fill(s, 0)
	}
	return s.T.CopyBytes(b.unread)
}

func (b *buffered) readLine(s *core.Script, limit int) core.Value {
	if size := bytes.IndexByte(b.unread[:upTo(len(b.unread), limit)], '\n') + 1; size > 0 && !b.isClosed(s) {
		return s.T.CopyBytes(b.take(size))
	}
	var line core.Storage
	for b.isUsable(s, "readline of closed file") && len(line.Data) != limit && b.fill(s, 0) > 0 {
		ahead := b.unread[:upTo(len(line.Data)+len(b.unread), limit)-len(line.Data)]
		if end := bytes.IndexByte(ahead, '\n'); end >= 0 {
			return s.T.TakeBytes(append(line.Data, b.take(end+1)...))
		}
		s.Fail(line.Append(s.T, b.take(len(ahead))))
	}
	return takeBytes(s.T, line.Data)
}

func (b *buffered) seek(s *core.Script, args []core.Value) core.Value {
	offset, whence := s.Int(args[0]), args[1].Int()
	if whence < io.SeekStart || whence > io.SeekEnd {
		return s.Raise(core.ValueError, "whence value %d unsupported", whence)
	}
	b.isUsable(s, "seek of closed file")
	require(s, b.beneath(s), "seekable")
	if b.flushWrites(s); whence == io.SeekCurrent {
		offset -= len(b.unread)
	}
	at := s.Method(b.inner, "seek", core.Int(offset), args[1])
	if position(s, at); s.Err == nil {
		b.unread = nil
	}
	return at
}

// position checks what a raw stream's seek or tell gave.
func position(s *core.Script, v core.Value) int {
	at := s.Int(v)
	if at < 0 {
		s.Raise(core.OSError, "Raw stream returned invalid position %d", at)
	}
	return at
}

func (b *buffered) tell(s *core.Script, _ []core.Value) core.Value {
	at := position(s, s.Method(b.beneath(s), "tell"))
	return core.Int(max(at-len(b.unread)+len(b.unwritten), 0))
}

func (b *buffered) truncate(s *core.Script, args []core.Value) core.Value {
	if b.isUsable(s, "truncate of closed file") && b.Value().Is(readerType) {
		return unsupported(s, "truncate")
	}
	b.sync(s)
	return s.Method(b.inner, "truncate", args[0])
}

func defineBuffered() {
	passed := layerSpec("raw stream has been detached", "closed", "name", "mode")
	common := &core.Spec{
		Slots: core.Slots{Repr: layerRepr("name")},
		Methods: []core.Def{
			method("seek(self, target, whence: int = 0, /)", (*buffered).seek),
			method("tell(self)", (*buffered).tell),
			method("truncate(self, pos=None, /)", (*buffered).truncate),
		},
		Getters: []core.Getter{core.Field("raw", func(_ *core.Thread, b *buffered) core.Value { return b.inner.Or(core.None) })},
	}
	reading := &core.Spec{
		Slots: core.Slots{Next: nextLine((*buffered).readLine)},
		Methods: []core.Def{
			method("flush(self)", func(b *buffered, s *core.Script, _ []core.Value) core.Value { return s.Method(b.beneath(s), "flush") }),
			method("peek(self, size: int = 0, /)", (*buffered).peek),
			method("read(self, size=-1, /)", (*buffered).read),
			method("read1(self, size: int = -1, /)", (*buffered).readOnce),
			method("readline(self, size=-1, /)", func(b *buffered, s *core.Script, args []core.Value) core.Value {
				return b.readLine(s, sizeOf(s, args[0]))
			}),
		},
	}
	writing := &core.Spec{Methods: []core.Def{
		method("flush(self)", func(b *buffered, s *core.Script, _ []core.Value) core.Value {
			if b.isUsable(s, "flush of closed file") {
				b.sync(s)
			}
			return core.None
		}),
		method("write(self, buffer, /)", func(b *buffered, s *core.Script, args []core.Value) core.Value {
			data := s.Buffer(args[0])
			b.write(s, data)
			return core.Int(len(data))
		}),
	}}
	own := func(doc string, methods ...core.Def) *core.Spec { return &core.Spec{Doc: doc, Methods: methods} }
	readerType.Define(passed, common, reading,
		own("A buffer over a readable raw stream.", initBuffered("readable"), answers("writable(self)", core.False)))
	writerType.Define(passed, common, writing,
		own("A buffer over a writable raw stream.", initBuffered("writable"), answers("readable(self)", core.False)))
	randomType.Define(passed, common, reading, writing,
		own("A buffer over a raw stream that can be read, written and sought.", initBuffered("seekable", "readable", "writable")))
	definePair()
}
