package pyio

import (
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
)

// defaultEncoding is that of Python's UTF-8 mode, which is always on.
const defaultEncoding = "utf-8"

// A coder encodes and decodes a stream piece by piece: in Go for the commonest
// encodings, which have no state, and otherwise with a codec's incremental objects.
type coder struct {
	encoding, errors string
	native           *codec.Codec
	partial          string // the start of a character, for native
	encoder, decoder core.Value
}

// A decoderState is the bytes that a decoder holds, and a number for the rest of its state.
type decoderState struct {
	partial string
	flags   int
}

func newCoder(s *core.Script, encoding, errors string) coder {
	c := coder{encoding: encoding, errors: errors}
	if strings.ContainsRune(encoding+errors, 0) {
		s.Raise(core.ValueError, "embedded null character")
	}
	if native := codec.Builtin(encoding); native == codec.UTF8 || native == codec.ASCII || native == codec.Latin1 {
		c.native = native
		return c
	}
	info := s.Call(s.Import("codecs", "lookup"), s.T.Text(encoding))
	if s.LookupAttr(info, "_is_text_encoding") == core.False {
		s.Raise(core.LookupError, "'%s' is not a text encoding; use codecs.open() to handle arbitrary codecs", encoding)
	}
	start := func(part string) core.Value { // a codec that works in one direction has None for the other
		if class := s.Attr(info, part); class.Given() {
			return s.Call(class, s.T.Text(errors))
		}
		return core.None
	}
	c.encoder, c.decoder = start("incrementalencoder"), start("incrementaldecoder")
	return c
}

func (c *coder) encode(s *core.Script, str *core.Str) string {
	var data core.Value
	switch {
	case c.native == nil:
		data = s.Method(c.encoder, "encode", str.Value())
	case str.IsASCII() || c.native == codec.UTF8 && utf8.ValidString(str.String()):
		return str.String()
	default:
		data = s.Check(c.native.Encode(s.T, str, c.errors))
	}
	if data.Bytes() == nil {
		s.Raise(core.TypeError, "encoder should return a bytes object, not '%s'", data.TypeName())
		return ""
	}
	return data.Bytes().S
}

// restartEncoder keeps a byte-order mark from anywhere but the start of a stream.
func (c *coder) restartEncoder(s *core.Script, atStart bool) {
	if c.encoder.Given() && atStart {
		s.Method(c.encoder, "reset")
	} else if c.encoder.Given() {
		s.Method(c.encoder, "setstate", core.Int(0))
	}
}

func (c *coder) decode(s *core.Script, data string, final bool) string {
	if c.native == nil {
		return decodedText(s, s.Method(c.decoder, "decode", s.T.NewBytes(data), core.Bool(final)))
	}
	if data, c.partial = c.partial+data, ""; s.Err != nil || text.IsASCII(data) || c.native == codec.UTF8 && utf8.ValidString(data) {
		return data
	}
	decoded, err := c.native.Decode(s.T, s.T.NewBytes(data), c.errors, final)
	if s.Fail(err); err != nil {
		return ""
	}
	c.partial = data[decoded.Consumed:]
	return decoded.Text.Str().String()
}

func (c *coder) state(s *core.Script) decoderState {
	if c.native != nil {
		return decoderState{partial: c.partial}
	}
	state := s.Unpack(s.Method(c.decoder, "getstate"), 2)
	return decoderState{string(s.Buffer(state[0])), s.Int(state[1])}
}

func (c *coder) restore(s *core.Script, state decoderState) {
	if c.partial = state.partial; c.native == nil {
		s.Method(c.decoder, "setstate", s.T.NewTuple(s.T.NewBytes(state.partial), core.Int(state.flags)))
	}
}

func (c *coder) resetDecoder(s *core.Script) {
	if c.partial = ""; c.decoder.Given() {
		s.Method(c.decoder, "reset")
	}
}

// prefix returns the first n characters of str, or all of it for -1, and how many that is.
func prefix(str string, n int) (string, int) {
	if n < 0 || n >= len(str) {
		return str, text.Len(str)
	}
	if end := text.Offset(str, n); end < len(str) {
		return str[:end], n
	}
	return str, text.Len(str)
}

// isStart reports whether a byte of a str is the first of a character.
func isStart(b byte) bool { return b&0xC0 != 0x80 }
