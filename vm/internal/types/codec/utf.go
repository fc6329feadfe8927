package codec

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

const (
	byteOrderMark = '\ufeff'
	noSurrogates  = "surrogates not allowed"
)

// The encodings whose units are bytes.
var (
	UTF8   = &Codec{Name: "utf-8", name: "utf-8", keepASCII: true, encode: utf8Alphabet.encode, decode: step(stepUTF8).decode}
	ASCII  = &Codec{Name: "ascii", name: "ascii", keepASCII: true, encode: firstCodePoints(0x80).encode, decode: step(stepASCII).decode}
	Latin1 = &Codec{Name: "iso8859-1", name: "latin-1", keepASCII: true, encode: firstCodePoints(0x100).encode, decodeFlawless: decodeLatin1}

	utf8Alphabet = alphabet{reason: noSurrogates, unit: 1, put: func(out []byte, r rune) ([]byte, bool) {
		if text.IsSurrogate(r) {
			return out, false
		}
		return text.AppendRune(out, r), true
	}}

	utf8Signed = &Codec{
		Name: "utf-8-sig",
		name: "utf-8",
		encode: func(e *encoder) error {
			e.out = text.AppendRune(e.out, byteOrderMark)
			return utf8Alphabet.encode(e)
		},
		encodeFlawless: func(t *core.Thread, s *core.Str) (core.Value, error) {
			if hasSurrogate(s) {
				return core.Value{}, nil
			}
			return t.NewBytes(string(byteOrderMark) + s.String()), nil
		},
		decode: func(d *decoder) error {
			size := len(d.in)
			d.in = strings.TrimPrefix(d.in, string(byteOrderMark))
			skipped, err := size-len(d.in), step(stepUTF8).decode(d)
			d.at += skipped
			return err
		},
	}
)

func stepUTF8(d *decoder, rest string) flaw {
	start, end, reason := text.BadUTF8(rest)
	d.out, d.at = append(d.out, rest[:start]...), d.at+start
	// The first two bytes of a surrogate wait for the third, which surrogatepass may want.
	halfSurrogate := len(rest)-start == 2 && rest[start] == 0xED && rest[start+1]&0xE0 == 0xA0
	return flaw{size: end - start, reason: reason, truncated: reason == text.UnexpectedEnd || halfSurrogate}
}

func stepASCII(d *decoder, rest string) flaw {
	if rest[0] < utf8.RuneSelf {
		d.emitASCII(len(rest))
	} else if !d.substituteWide() {
		return flaw{size: 1, reason: firstCodePoints(utf8.RuneSelf).reason()}
	}
	return flaw{}
}

func decodeLatin1(t *core.Thread, in string) core.Value {
	if len(in) == 1 {
		return t.Chr(rune(in[0]))
	}
	s, out := t.MakeStr(text.Latin1Size(in), len(in))
	text.PutLatin1(out, in)
	return s.Value()
}

// firstCodePoints is the encoding that writes each code point below it as one byte.
type firstCodePoints rune

func (limit firstCodePoints) reason() string {
	if limit == utf8.RuneSelf {
		return "ordinal not in range(128)"
	}
	return "ordinal not in range(256)"
}

func (limit firstCodePoints) put(out []byte, r rune) ([]byte, bool) {
	if r >= rune(limit) {
		return out, false
	}
	return append(out, byte(r)), true
}

func (limit firstCodePoints) encode(e *encoder) error {
	switch {
	case e.errors == "backslashreplace" && limit == utf8.RuneSelf:
		e.out = text.AppendEscaped(e.out, e.in.String(), false)
	case e.errors != "strict" && e.errors != "replace" && e.errors != "ignore" || !e.narrow(rune(limit)):
		return alphabet{put: limit.put, reason: limit.reason(), unit: 1}.encode(e)
	}
	return nil
}

// narrow writes a byte for each character, in one pass. It has done nothing if it meets one that errors does not allow.
func (e *encoder) narrow(limit rune) bool {
	s, replaces := e.in.String(), e.errors == "replace"
	out, n := slices.Grow(e.out, e.in.Len())[:e.in.Len()], 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		switch {
		case c < utf8.RuneSelf && len(s)-i >= 8 && len(out)-n >= 8:
			size := text.PutASCIIWord(out[n:n+8], s[i:i+8])
			i, n = i+size-1, n+size
			continue
		case c < utf8.RuneSelf:
		case !utf8.RuneStart(c):
			continue
		case c <= 0xC3 && limit > 0xFF:
			c = c<<6 | s[i+1]&0x3F
		case replaces:
			c = '?'
		case e.errors == "strict":
			return false
		default:
			continue
		}
		out[n] = c
		n++
	}
	e.out = out[:n]
	return true
}

// A ByteOrder is that of UTF-16 or UTF-32, numbered as the _codecs module numbers them.
type ByteOrder int

// The byte orders. Marked text starts with a byte-order mark, or is little-endian.
const (
	LittleEndian ByteOrder = iota - 1
	Marked
	BigEndian
)

// A wideUTF is UTF-16 or UTF-32.
type wideUTF struct {
	unit  int
	order ByteOrder
}

// WideUTF returns UTF-16 for a unit of 2 bytes, and UTF-32 for one of 4.
func WideUTF(unit int, order ByteOrder) *Codec {
	return &wideCodecs[unit/4][order+1]
}

var wideCodecs [2][3]Codec

func init() {
	for _, unit := range [...]int{2, 4} {
		for _, order := range [...]ByteOrder{LittleEndian, Marked, BigEndian} {
			w := wideUTF{unit, order}
			*WideUTF(unit, order) = Codec{Name: w.name(), name: w.name(), encode: w.encode, decode: w.decode, encodeFlawless: w.encodeFlawless}
		}
	}
}

func (w wideUTF) name() string {
	return [...][3]string{{"utf-16-le", "utf-16", "utf-16-be"}, {"utf-32-le", "utf-32", "utf-32-be"}}[w.unit/4][w.order+1]
}

// inOrder swaps the bytes of a big-endian unit.
func (w wideUTF) inOrder(r rune) rune {
	if w.order == BigEndian {
		return rune(bits.ReverseBytes32(uint32(r)) >> (32 - 8*w.unit))
	}
	return r
}

func (w wideUTF) appendUnit(out []byte, r rune) []byte {
	if r = w.inOrder(r); w.unit == 2 {
		return append(out, byte(r), byte(r>>8))
	}
	return append(out, byte(r), byte(r>>8), byte(r>>16), byte(r>>24))
}

func (w wideUTF) readUnit(s string) rune {
	r := rune(s[0]) | rune(s[1])<<8
	if w.unit == 4 {
		r |= rune(s[2])<<16 | rune(s[3])<<24
	}
	return w.inOrder(r)
}

func (w wideUTF) put(out []byte, r rune) ([]byte, bool) {
	switch {
	case text.IsSurrogate(r):
		return out, false
	case r > 0xFFFF && w.unit == 2:
		high, low := utf16.EncodeRune(r)
		return w.appendUnit(w.appendUnit(out, high), low), true
	}
	return w.appendUnit(out, r), true
}

func (w wideUTF) encode(e *encoder) error {
	if w.order == Marked {
		e.out = w.appendUnit(e.out, byteOrderMark)
	}
	return alphabet{put: w.put, reason: noSurrogates, unit: w.unit}.encode(e)
}

func (w wideUTF) encodeFlawless(t *core.Thread, s *core.Str) (core.Value, error) {
	if err := t.Reserve(s.Len(), w.unit); err != nil || hasSurrogate(s) {
		return core.Value{}, err
	}
	start := 0
	if w.order == Marked {
		start = w.unit
	}
	result, out := t.MakeBytes(start + w.unit*text.Units(s.String(), s.Len(), w.unit))
	switch text.PutUnits(out[start:], s.String(), w.unit); w.order {
	case Marked:
		binary.LittleEndian.PutUint16(out, byteOrderMark)
	case BigEndian:
		text.SwapUnits(out, w.unit)
	}
	return result, nil
}

func (w wideUTF) decode(d *decoder) error {
	if w.order == Marked && len(d.in) >= w.unit {
		for _, order := range [...]ByteOrder{LittleEndian, BigEndian} {
			if (wideUTF{w.unit, order}).readUnit(d.in) == byteOrderMark {
				w.order, d.at = order, w.unit
			}
		}
	}
	if d.order = w.order; w.order == Marked {
		w.order = LittleEndian
	}
	d.name = w.name()
	return step(w.step).decode(d)
}

func (w wideUTF) step(d *decoder, rest string) flaw {
	if len(rest) < w.unit {
		return flaw{size: len(rest), reason: "truncated data", truncated: true}
	}
	r := w.readUnit(rest)
	switch {
	case r < 0 || r > unicode.MaxRune:
		return flaw{size: w.unit, reason: "code point not in range(0x110000)"}
	case !text.IsSurrogate(r):
		d.emit(r, w.unit)
		w.emitRun(d)
		return flaw{}
	case w.unit == 4:
		return flaw{size: 4, reason: "code point in surrogate code point range(0xd800, 0xe000)"}
	case r >= 0xDC00:
		return flaw{size: 2, reason: "illegal encoding"}
	case len(rest) < 4:
		return flaw{size: len(rest), reason: text.UnexpectedEnd, truncated: true}
	}
	if r = utf16.DecodeRune(r, w.readUnit(rest[2:])); r == unicode.ReplacementChar {
		return flaw{size: 2, reason: "illegal UTF-16 surrogate"}
	}
	d.emit(r, 4)
	return flaw{}
}

// emitRun decodes units as far as each is a character of the Basic Multilingual Plane.
func (w wideUTF) emitRun(d *decoder) {
	out, rest := text.AppendUnits(d.out, d.rest(), w.unit, w.order == BigEndian)
	d.out, d.at = out, len(d.in)-len(rest)
}
