package codec

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
)

// UTF7 is the encoding of RFC 2152: ASCII, with other text as UTF-16 in base 64 between "+" and "-".
var UTF7 = &Codec{Name: "utf-7", name: "utf7", encode: encodeUTF7, decode: step(stepUTF7).decode}

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

func isDirect(c byte) bool {
	return c >= ' ' && c < '~' && c != '+' && c != '\\' || c == '\t' || c == '\n' || c == '\r'
}

func encodeUTF7(e *encoder) error {
	utf16BE := wideUTF{2, BigEndian}
	e.out = slices.Grow(e.out, len(e.in.String()))
	for s := e.in.String(); s != ""; {
		if c := s[0]; isDirect(c) || c == '+' {
			n := 1
			for c != '+' && n < len(s) && isDirect(s[n]) {
				n++
			}
			if e.out, s = append(e.out, s[:n]...), s[n:]; c == '+' {
				e.out = append(e.out, '-')
			}
			continue
		}
		var units []byte
		for s != "" && !isDirect(s[0]) {
			r, size := text.DecodeRune(s)
			var ok bool
			if units, ok = utf16BE.put(units, r); !ok {
				units = utf16BE.appendUnit(units, r)
			}
			s = s[size:]
		}
		e.out = base64.RawStdEncoding.AppendEncode(append(e.out, '+'), units)
		if s == "" || strings.IndexByte(base64Digits+"-", s[0]) >= 0 {
			e.out = append(e.out, '-')
		}
	}
	return nil
}

func stepUTF7(d *decoder, rest string) flaw {
	switch {
	case rest[0] >= utf8.RuneSelf:
		return flaw{size: 1, reason: "unexpected special character"}
	case rest[0] != '+':
		d.emit(rune(rest[0]), 1)
		return flaw{}
	case strings.HasPrefix(rest, "+-"):
		d.emit('+', 2)
		return flaw{}
	}
	end := len(rest) - len(strings.TrimLeft(rest[1:], base64Digits))
	switch {
	case end == len(rest) && !d.final:
		return flaw{reason: "unterminated shift sequence", truncated: true}
	case end == 1 && end < len(rest):
		return flaw{size: 2, reason: "ill-formed sequence"}
	}
	pending, spare, spareBits := d.emitBase64(rest[1:end])
	switch {
	case end == len(rest) && (pending != 0 || spareBits >= 6 || spare != 0):
		return flaw{size: end, reason: "unterminated shift sequence"}
	case spareBits >= 6:
		return flaw{size: end + 1, reason: "partial character in shift sequence"}
	case spare != 0:
		return flaw{size: end + 1, reason: "non-zero padding bits in shift sequence"}
	case pending != 0 && rest[end] < utf8.RuneSelf:
		d.emit(pending, 0)
	}
	if d.at += end; strings.HasPrefix(rest[end:], "-") {
		d.at++
	}
	return flaw{}
}

// emitBase64 decodes UTF-16 from base 64. It returns any high surrogate that
// still waits for its partner, and the bits that are left over.
func (d *decoder) emitBase64(digits string) (pending, spare rune, spareBits int) {
	for i := range len(digits) {
		spare = spare<<6 | rune(strings.IndexByte(base64Digits, digits[i]))
		if spareBits += 6; spareBits < 16 {
			continue
		}
		spareBits -= 16
		unit := spare >> spareBits
		spare &= 1<<spareBits - 1
		if pair := utf16.DecodeRune(pending, unit); pair != unicode.ReplacementChar {
			unit = pair
		} else if pending != 0 {
			d.emit(pending, 0)
		}
		if pending = 0; unit&^0x3FF == 0xD800 {
			pending = unit
		} else {
			d.emit(unit, 0)
		}
	}
	return pending, spare, spareBits
}
