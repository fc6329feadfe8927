package codec

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
)

const (
	byteOrderMark = '\ufeff'
	noSurrogates  = "surrogates not allowed"
)

// The encodings whose units are bytes.
var (
	UTF8   = &Codec{"utf-8", "utf-8", true, utf8Alphabet.encode, step(stepUTF8).decode}
	ASCII  = firstCodePoints("ascii", "ascii", 0x80)
	Latin1 = firstCodePoints("iso8859-1", "latin-1", 0x100)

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
			if e.out = text.AppendRune(e.out, byteOrderMark); !hasSurrogate(e.in.String()) {
				e.out = append(e.out, e.in.String()...)
				return nil
			}
			return utf8Alphabet.encode(e)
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

// firstCodePoints returns the encoding that writes each code point below limit as one byte.
func firstCodePoints(registered, name string, limit rune) *Codec {
	reason := fmt.Sprintf("ordinal not in range(%d)", limit)
	put := func(out []byte, r rune) ([]byte, bool) {
		if r >= limit {
			return out, false
		}
		return append(out, byte(r)), true
	}
	read := func(d *decoder, rest string) flaw {
		switch {
		case rest[0] < utf8.RuneSelf:
			d.emitASCII(len(rest))
		case rune(rest[0]) >= limit:
			if !d.substituteWide() {
				return flaw{size: 1, reason: reason}
			}
		default:
			d.out, d.at = appendLatin1(d.out, rest), len(d.in) // every byte is a character
		}
		return flaw{}
	}
	write := func(e *encoder) error {
		if e.errors != "strict" && e.errors != "replace" && e.errors != "ignore" || !e.narrow(limit) {
			return alphabet{put, reason, 1}.encode(e)
		}
		return nil
	}
	return &Codec{registered, name, true, write, step(read).decode}
}

// narrow writes a byte for each character, in one pass. It has done nothing if it meets one that errors does not allow.
func (e *encoder) narrow(limit rune) bool {
	s, replaces := e.in.String(), e.errors == "replace"
	out, n := slices.Grow(e.out, e.in.Len())[:e.in.Len()], 0
	for i := range len(s) {
		c := s[i]
		switch {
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

func appendLatin1(out []byte, s string) []byte {
	out = slices.Grow(out, 2*len(s))
	for _, c := range []byte(s) {
		if c < utf8.RuneSelf {
			out = append(out, c)
		} else {
			out = append(out, 0xC0|c>>6, c&0xBF)
		}
	}
	return out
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
			*WideUTF(unit, order) = Codec{Name: w.name(), name: w.name(), encode: w.encode, decode: w.decode}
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
	if err := e.t.Reserve(e.in.Len(), w.unit); err != nil {
		return err
	}
	if e.out = slices.Grow(e.out, w.unit*(e.in.Len()+1)); w.order == Marked {
		e.out = w.appendUnit(e.out, byteOrderMark)
	}
	if s := e.in.String(); !hasSurrogate(s) {
		out := e.out
		if w.order != BigEndian && e.in.IsASCII() { // the other bytes of each unit are zero already
			units := out[len(out) : len(out)+w.unit*len(s)]
			for i := range len(s) {
				units[i*w.unit] = s[i]
			}
			out, s = out[:len(out)+len(units)], ""
		}
		for _, r := range s {
			if r <= 0xFFFF {
				out = w.appendUnit(out, r)
			} else {
				out, _ = w.put(out, r)
			}
		}
		e.out = out
		return nil
	}
	return alphabet{w.put, noSurrogates, w.unit}.encode(e)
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

// emitRun decodes units as far as they are below the surrogates.
func (w wideUTF) emitRun(d *decoder) {
	out, rest := d.out, d.rest()
	for ; len(rest) >= w.unit; rest = rest[w.unit:] {
		r := w.readUnit(rest)
		if uint32(r) >= 0xD800 {
			break
		}
		out = utf8.AppendRune(out, r)
	}
	d.out, d.at = out, len(d.in)-len(rest)
}
