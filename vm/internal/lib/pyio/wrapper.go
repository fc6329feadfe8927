package pyio

import (
	"bytes"
	"io"
	"runtime"
	"sort"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A wrapper is a TextIOWrapper. It hands what is written straight to its
// buffer. What it has read it keeps with the original line endings, so that a
// position in the text maps back to one in the bytes.
type wrapper struct {
	layer
	coder
	newline                     newlineMode
	scanner                     newlineScanner
	readable, writable          bool
	seekable                    bool
	lineBuffering, writeThrough bool
	chunkSize                   int
	chunk                       chunk
}

// A chunk is the piece of the stream that was decoded last.
type chunk struct {
	flags int    // the decoder's, before input
	input string // bytes
	text  string
	used  int // bytes of text
	hasCR bool
}

func (c *chunk) unread() string { return c.text[c.used:] }

var wrapperType = core.Declare[wrapper]("_io.TextIOWrapper", textBaseType, core.BaseType)

func textOr(v core.Value, fallback string) string {
	if !v.Given() || v.Str().String() == "locale" {
		return fallback
	}
	return v.Str().String()
}

func (w *wrapper) init(s *core.Script, args []core.Value) core.Value {
	buffer := args[0]
	w.attach(core.Value{})
	w.chunk, w.scanner, w.chunkSize = chunk{}, newlineScanner{}, defaultBufferSize
	w.newline, w.lineBuffering, w.writeThrough = parseNewline(s, args[3]), args[4].Bool(), args[5].Bool()
	w.coder = newCoder(s, textOr(args[1], defaultEncoding), textOr(args[2], "strict"))
	w.readable, w.writable = s.Truth(s.Method(buffer, "readable")), s.Truth(s.Method(buffer, "writable"))
	w.seekable = s.Truth(s.Method(buffer, "seekable"))
	if w.placeEncoder(s, buffer); s.Err == nil {
		w.attach(buffer)
	}
	return core.None
}

func (w *wrapper) placeEncoder(s *core.Script, buffer core.Value) {
	if w.native == nil && w.seekable && w.writable {
		w.restartEncoder(s, s.Int(s.Method(buffer, "tell")) == 0)
	}
}

func (w *wrapper) reconfigure(s *core.Script, args []core.Value) core.Value {
	encoding, errors, newline := args[0], args[1], args[2]
	if w.chunk.input != "" && (encoding.Given() || errors.Given() || !newline.Absent()) {
		return unsupported(s, "It is not possible to set the encoding or newline of stream after the first read")
	}
	mode, next := w.newline, w.coder
	if s.Method(w.Value(), "flush"); !newline.Absent() {
		mode = parseNewline(s, newline)
	}
	if encoding.Given() {
		next = newCoder(s, textOr(encoding, defaultEncoding), textOr(errors, "strict"))
	} else if errors.Given() {
		next = newCoder(s, w.encoding, textOr(errors, "strict"))
	}
	for i, flag := range []*bool{&w.lineBuffering, &w.writeThrough} {
		if args[3+i].Given() && s.Err == nil {
			*flag = s.Int(args[3+i]) != 0
		}
	}
	if s.Err == nil {
		w.newline, w.coder = mode, next
		w.placeEncoder(s, w.inner)
	}
	return core.None
}

func (w *wrapper) permits(s *core.Script, allowed bool, ability string) bool {
	if w.isUsable(s, closedMessage) && !allowed {
		unsupported(s, "not "+ability)
	}
	return s.Err == nil
}

func (w *wrapper) write(s *core.Script, args []core.Value) core.Value {
	str, mode := args[0].Str(), w.newline
	if str == nil {
		name := args[0].TypeName()
		if args[0].IsNone() {
			name = "None"
		}
		return s.Raise(core.TypeError, "write() argument must be str, not %s", name)
	}
	if !w.permits(s, w.writable, "writable") {
		return core.None
	}
	if mode.translate && runtime.GOOS == "windows" {
		mode.ending = "\r\n"
	}
	if translated := mode.outgoing(str.String()); mode.ending != "" && translated != str.String() {
		str = s.T.NewStr(translated)
	}
	data := w.encode(s, str)
	if w.middle != nil {
		w.middle.write(s, core.ReadOnlyBytes(data))
	} else {
		w.callBeneath(s, "write", s.T.NewBytes(data))
	}
	if w.lineBuffering && strings.ContainsAny(str.String(), "\n\r") {
		w.callBeneath(s, "flush")
	}
	if w.chunk.input != "" && w.seekable { // what a socket has received stays to be read
		w.chunk = chunk{}
		w.resetDecoder(s)
	}
	return core.Int(args[0].Str().Len())
}

// decodeChunk makes data the chunk. It is final if the stream has no more.
func (w *wrapper) decodeChunk(s *core.Script, data string, final bool) {
	before := w.state(s)
	text := w.decode(s, data, final)
	if s.Err != nil {
		text = ""
	}
	w.chunk = chunk{flags: before.flags, input: before.partial + data, text: text, hasCR: strings.IndexByte(text, '\r') >= 0}
	if w.newline.ending == "" {
		w.scanner.scan(text, final)
	}
}

// fill makes some text unread, and reports false at the end of the stream.
func (w *wrapper) fill(s *core.Script) bool {
	for w.chunk.unread() == "" && s.Err == nil {
		read := "read1"
		if w.middle == nil && !s.HasAttr(w.beneath(s), read) {
			read = "read"
		}
		data := core.ViewString(immutableBytes(s, w.callBeneath(s, read, core.Int(w.chunkSize))))
		if w.decodeChunk(s, data, data == ""); data == "" {
			break
		}
		s.Fail(s.T.Step())
	}
	return w.chunk.unread() != "" && s.Err == nil
}

// take consumes at most limit characters of the chunk's first size bytes. It
// returns them as they read, and how many they then are if there is a limit.
func (w *wrapper) take(s *core.Script, size, limit int) (piece string, count int) {
	piece = w.chunk.unread()[:size]
	if limit >= 0 {
		piece, count = prefix(piece, limit)
	}
	if w.chunk.used += len(piece); !w.chunk.hasCR || !w.newline.translate {
		return piece, count
	}
	if strings.HasSuffix(piece, "\r") {
		w.skipLineFeed(s)
	}
	translated := toLineFeeds(piece)
	return translated, count - (len(piece) - len(translated))
}

// skipLineFeed consumes the next character if it is "\n".
func (w *wrapper) skipLineFeed(s *core.Script) bool {
	found := w.fill(s) && w.chunk.unread()[0] == '\n'
	if found {
		w.chunk.used++
	}
	return found
}

func (w *wrapper) read(s *core.Script, args []core.Value) core.Value {
	size := sizeOf(s, args[0])
	if !w.permits(s, w.readable, "readable") {
		return core.None
	}
	if size < 0 {
		start := w.chunk.unread()
		w.decodeChunk(s, core.ViewString(immutableBytes(s, w.callBeneath(s, "read"))), true)
		all := start + w.chunk.text
		if w.chunk = (chunk{}); w.newline.translate {
			all = toLineFeeds(all)
		}
		return s.T.Text(all)
	}
	var all core.Storage
	for size > 0 && w.fill(s) {
		piece, count := w.take(s, len(w.chunk.unread()), size)
		size -= count
		s.Fail(all.Append(s.T, core.ReadOnlyBytes(piece)))
	}
	return s.T.TextFromBytes(all.Data)
}

// immutableBytes returns the data of a bytes-like object, which is a copy unless that is bytes.
func immutableBytes(s *core.Script, v core.Value) []byte {
	if v.Bytes() != nil {
		return core.ReadOnlyBytes(v.Bytes().S)
	}
	return bytes.Clone(s.Buffer(v))
}

// plainLine reads the commonest kind of line, which is whole in the chunk and needs no translation.
func (w *wrapper) plainLine(s *core.Script) (line core.Value, ok bool) {
	unread := w.chunk.unread()
	size := strings.IndexByte(unread, '\n') + 1
	if size == 0 || w.chunk.hasCR || strings.HasPrefix(w.newline.ending, "\r") || w.isClosed(s) {
		return line, false
	}
	w.chunk.used += size
	return s.T.TextFromBytes(core.ReadOnlyBytes(unread[:size])), true
}

func (w *wrapper) readLine(s *core.Script, limit int) core.Value {
	if limit < 0 {
		if line, ok := w.plainLine(s); ok {
			return line
		}
	}
	var line core.Storage
	for ended := !w.permits(s, w.readable, "readable"); !ended && limit != 0 && w.fill(s); {
		unread := w.chunk.unread()
		size := w.newline.lineEnd(unread, w.chunk.hasCR)
		if ended = size >= 0; !ended {
			size = len(unread)
		}
		piece, count := w.take(s, size, limit)
		if limit > 0 {
			limit -= count
		}
		// A chunk can end in the middle of "\r\n".
		if size == len(unread) && limit != 0 && w.newline.ending != "\r" && w.newline.ending != "\n" &&
			strings.HasSuffix(piece, "\r") && w.skipLineFeed(s) {
			piece, ended = piece+"\n", true
		}
		if ended && line.Data == nil {
			return s.T.TextFromBytes(core.ReadOnlyBytes(piece))
		}
		s.Fail(line.Append(s.T, core.ReadOnlyBytes(piece)))
	}
	return s.T.TextFromBytes(line.Data)
}

// flagsShift is where a position from tell holds the decoder's flags, above the offset in bytes.
const flagsShift = 64

func (w *wrapper) isSeekable(s *core.Script) bool {
	if w.isUsable(s, closedMessage) && !w.seekable {
		unsupported(s, "underlying stream is not seekable")
	}
	s.Method(w.Value(), "flush")
	return s.Err == nil
}

func (w *wrapper) tell(s *core.Script, _ []core.Value) core.Value {
	if !w.isSeekable(s) {
		return core.None
	}
	end, c := s.Method(w.inner, "tell"), &w.chunk
	if c.input == "" {
		return end
	}
	offset, flags := c.used, 0
	if w.native == nil || !strings.HasPrefix(c.input, c.text[:c.used]) {
		offset, flags = w.replay(s)
	}
	at := core.Int(s.Int(end) - len(c.input) + offset)
	return s.Binary(core.Or, at, s.Binary(core.LShift, core.Int(flags), core.Int(flagsShift)))
}

// replay finds the bytes of the chunk that give the text which was used, and the decoder's flags after them.
func (w *wrapper) replay(s *core.Script) (offset, flags int) {
	c, saved := &w.chunk, w.state(s)
	suffices := func(n int) bool {
		w.restore(s, decoderState{flags: c.flags})
		return len(w.decode(s, c.input[:n], false)) >= c.used
	}
	offset = sort.Search(len(c.input), suffices)
	suffices(offset)
	state := w.state(s)
	s.Finally(func() { w.restore(s, saved) })
	return offset - len(state.partial), state.flags
}

func (w *wrapper) seek(s *core.Script, args []core.Value) core.Value {
	cookie, whence, zero := args[0], args[1].Int(), core.Int(0)
	switch {
	case !w.isSeekable(s):
	case whence < io.SeekStart || whence > io.SeekEnd:
		s.Raise(core.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence != io.SeekStart && s.Test(cookie, core.Ne, zero):
		unsupported(s, "can't do nonzero "+[]string{io.SeekCurrent: "cur", io.SeekEnd: "end"}[whence]+"-relative seeks")
	case whence == io.SeekCurrent:
		cookie = s.Method(w.Value(), "tell")
	case whence == io.SeekEnd:
		cookie = s.Method(w.inner, "seek", zero, args[1])
	case s.Test(cookie, core.Lt, zero):
		s.Raise(core.ValueError, "negative seek position %s", cookie)
	}
	flags := s.Binary(core.RShift, s.Index(cookie), core.Int(flagsShift))
	offset := s.Binary(core.Sub, cookie, s.Binary(core.LShift, flags, core.Int(flagsShift)))
	if s.Method(w.inner, "seek", offset); s.Err != nil {
		return core.None
	}
	w.chunk, w.scanner.holding = chunk{}, false
	if w.resetDecoder(s); cookie != zero && whence != io.SeekEnd {
		w.restore(s, decoderState{flags: s.Int(flags)})
	}
	w.restartEncoder(s, cookie == zero)
	return cookie
}

func (w *wrapper) truncate(s *core.Script, args []core.Value) core.Value {
	s.Method(w.Value(), "flush")
	return s.Method(w.beneath(s), "truncate", args[0])
}

func (w *wrapper) flush(s *core.Script, _ []core.Value) core.Value {
	w.isUsable(s, closedMessage)
	return w.callBeneath(s, "flush")
}

func setChunkSize(t *core.Thread, self, value core.Value) error {
	size, err := t.ToInt(value.Or(core.None))
	if err == nil && size <= 0 {
		err = core.ValueError.Errorf("a strictly positive integer is required")
	}
	if err == nil {
		core.As[wrapper](self).chunkSize = size
	}
	return err
}

func defineWrapper() {
	chunkSize := core.Field("_CHUNK_SIZE", func(_ *core.Thread, w *wrapper) core.Value { return core.Int(w.chunkSize) })
	chunkSize.Set = setChunkSize
	wrapperType.Define(layerSpec("underlying buffer has been detached", "closed", "name"), &core.Spec{
		Doc:   "Text, over a buffered binary stream.",
		Slots: core.Slots{Repr: layerRepr("name", "mode", "encoding"), Next: nextLine((*wrapper).readLine)},
		Methods: []core.Def{
			method("__init__(self, buffer, encoding: str|None = None, errors: str|None = None, newline: str|None = None, "+
				"line_buffering: bool = False, write_through: bool = False)", (*wrapper).init),
			method("reconfigure(self, *, encoding: str|None = None, errors: str|None = None, newline=?, "+
				"line_buffering=None, write_through=None)", (*wrapper).reconfigure),
			method("flush(self)", (*wrapper).flush),
			method("read(self, size=-1, /)", (*wrapper).read),
			method("readline(self, size=-1, /)", func(w *wrapper, s *core.Script, args []core.Value) core.Value {
				return w.readLine(s, max(s.Int(args[0]), -1))
			}),
			method("seek(self, cookie, whence: int = 0, /)", (*wrapper).seek),
			method("tell(self)", (*wrapper).tell),
			method("truncate(self, pos=None, /)", (*wrapper).truncate),
			method("write(self, text, /)", (*wrapper).write),
		},
		Getters: []core.Getter{
			chunkSize,
			core.Member("buffer", func(w *wrapper) core.Value { return w.inner.Or(core.None) }),
			core.Member("line_buffering", func(w *wrapper) core.Value { return core.Bool(w.lineBuffering) }),
			core.Member("write_through", func(w *wrapper) core.Value { return core.Bool(w.writeThrough) }),
			core.Field("encoding", func(t *core.Thread, w *wrapper) core.Value { return t.Text(w.encoding) }),
			core.Field("errors", func(t *core.Thread, w *wrapper) core.Value { return t.Text(w.errors) }),
			core.Field("newlines", func(t *core.Thread, w *wrapper) core.Value { return w.scanner.seen.value(t) }),
		},
	})
}
