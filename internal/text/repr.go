package text

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// Repr returns repr(s), which escapes what this version cannot print.
func (db *Database) Repr(s string) string {
	return string(db.AppendRepr(make([]byte, 0, len(s)+2), s))
}

// AppendRepr appends repr(s).
func (db *Database) AppendRepr(dst []byte, s string) []byte {
	quote := quoteFor(s)
	dst = append(dst, quote)
	for {
		n := plainPrefix(s, quote)
		r, size := DecodeRune(s[n:])
		for size > 1 && db.Is(r, Printable) {
			if n += size; n < len(s) && s[n] < utf8.RuneSelf {
				n += plainPrefix(s[n:], quote)
			}
			r, size = DecodeRune(s[n:])
		}
		if dst = append(dst, s[:n]...); n == len(s) {
			return append(dst, quote)
		}
		dst, s = AppendEscape(dst, r), s[n+size:]
	}
}

// BytesRepr returns the repr of a bytes object.
func BytesRepr(b string) string { return string(AppendBytesRepr(nil, b)) }

// AppendBytesRepr appends the repr of a bytes object.
func AppendBytesRepr(dst []byte, b string) []byte {
	quote := quoteFor(b)
	dst = append(slices.Grow(dst, len(b)+len(b)/8+4), 'b', quote)
	return append(AppendEscapedBytes(dst, b, quote), quote)
}

// AppendEscapedBytes appends b as it would stand between two quote characters.
func AppendEscapedBytes(dst []byte, b string, quote byte) []byte {
	for {
		n := plainPrefix(b, quote)
		if dst = append(dst, b[:n]...); n == len(b) {
			return dst
		}
		dst, b = AppendEscape(dst, rune(b[n])), b[n+1:]
	}
}

// EscapeNonASCII turns a repr into what ascii() returns.
func EscapeNonASCII(s string) string {
	if IsASCII(s) {
		return s
	}
	return string(AppendEscaped(nil, s, false))
}

// AppendEscaped appends s, which must be well formed, with an escape for each character that is not
// ASCII. If all is set, the control characters and the backslash get one too.
func AppendEscaped(dst []byte, s string, all bool) []byte {
	dst = slices.Grow(dst, len(s)+3*(len(s)-Len(s))+len(s)/8)
	for i := 0; i < len(s); {
		switch c := s[i]; {
		case c-' ' <= '~'-' ' && c != '\\' || !all && c < utf8.RuneSelf:
			if len(s)-i < 8 {
				dst, i = append(dst, c), i+1
				break
			}
			w := Word(s[i:]) // all of it is written, and its plain start is kept
			n := 1 + bits.TrailingZeros64(unplain(w, '\\')>>8|1<<63)/8
			dst, i = binary.LittleEndian.AppendUint64(dst, w)[:len(dst)+n], i+n
		case c < utf8.RuneSelf:
			dst, i = AppendEscape(dst, rune(c)), i+1
		case c < 0xE0:
			dst, i = AppendHexEscape(dst, rune(c&0x1F)<<6|rune(s[i+1]&0x3F)), i+2
		default:
			r, size := DecodeRune(s[i:])
			dst, i = AppendHexEscape(dst, r), i+size
		}
	}
	return dst
}

// AppendEscape appends the backslash escape that repr uses for r.
func AppendEscape(dst []byte, r rune) []byte {
	switch r {
	case '\t':
		return append(dst, `\t`...)
	case '\n':
		return append(dst, `\n`...)
	case '\r':
		return append(dst, `\r`...)
	case '\\', '\'', '"':
		return append(dst, '\\', byte(r))
	}
	return AppendHexEscape(dst, r)
}

// AppendHexEscape appends the shortest of \xhh, \uhhhh and \Uhhhhhhhh that holds r.
func AppendHexEscape(dst []byte, r rune) []byte {
	digit := func(place int) byte { return "0123456789abcdef"[r>>(4*place)&15] }
	switch {
	case r <= 0xFF:
		return append(dst, '\\', 'x', digit(1), digit(0))
	case r <= 0xFFFF:
		return append(dst, '\\', 'u', digit(3), digit(2), digit(1), digit(0))
	}
	return append(dst, '\\', 'U', '0', '0', digit(5), digit(4), digit(3), digit(2), digit(1), digit(0))
}

func quoteFor(s string) byte {
	if strings.IndexByte(s, '\'') >= 0 && strings.IndexByte(s, '"') < 0 {
		return '"'
	}
	return '\''
}

// plainPrefix counts the bytes at the start of s that stand for themselves.
func plainPrefix(s string, quote byte) int {
	i := 0
	for ; len(s)-i >= 8; i += 8 {
		if marks := unplain(Word(s[i:]), quote); marks != 0 {
			return i + bits.TrailingZeros64(marks)/8
		}
	}
	for ; i < len(s); i++ {
		if c := s[i]; c < ' ' || c > '~' || c == '\\' || c == quote {
			break
		}
	}
	return i
}

// unplain marks the first byte of a word that needs an escape, and perhaps some after it.
func unplain(w uint64, quote byte) uint64 {
	return (w | (w + lowBits) | (w - lowBits*' ') | (w ^ lowBits*'\\' - lowBits) | (w ^ lowBits*uint64(quote) - lowBits)) & highBits
}
