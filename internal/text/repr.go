package text

import (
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
		if dst, s = append(dst, s[:n]...), s[n:]; s == "" {
			return append(dst, quote)
		}
		r, size := DecodeRune(s)
		if r >= utf8.RuneSelf && db.Is(r, Printable) {
			dst = AppendRune(dst, r)
		} else {
			dst = AppendEscape(dst, r)
		}
		s = s[size:]
	}
}

// BytesRepr returns the repr of a bytes object.
func BytesRepr(b string) string {
	quote := quoteFor(b)
	dst := append(make([]byte, 0, len(b)+3), 'b', quote)
	return string(append(AppendEscapedBytes(dst, b, quote), quote))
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
	var dst []byte
	for _, r := range Runes(s) {
		if r < utf8.RuneSelf {
			dst = append(dst, byte(r))
		} else {
			dst = AppendHexEscape(dst, r)
		}
	}
	return string(dst)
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
	letter, digits := byte('x'), 2
	if r > 0xFFFF {
		letter, digits = 'U', 8
	} else if r > 0xFF {
		letter, digits = 'u', 4
	}
	dst = append(dst, '\\', letter)
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		dst = append(dst, "0123456789abcdef"[r>>shift&15])
	}
	return dst
}

func quoteFor(s string) byte {
	if strings.IndexByte(s, '\'') >= 0 && strings.IndexByte(s, '"') < 0 {
		return '"'
	}
	return '\''
}

// plainPrefix counts the bytes at the start of s that stand for themselves.
func plainPrefix(s string, quote byte) int {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '\\' || c == quote {
			return i
		}
	}
	return len(s)
}
