// Package text holds Python's rules for strings: their repr, and the Unicode
// character database of each CPython version. It knows no VM type.
//
// A Python str is a Go string in UTF-8, extended as the "surrogatepass" error
// handler extends it: a surrogate takes three bytes, and two never merge. Go's
// range loop and unicode/utf8 do not read those, so use this package's functions.
package text

import (
	"iter"
	"math/bits"
	"unicode/utf8"
)

// IsSurrogate reports whether r is half of a UTF-16 pair.
func IsSurrogate(r rune) bool { return r&^0x7FF == 0xD800 }

// DecodeRune returns the first code point of s and its size in bytes.
// Like [utf8.DecodeRuneInString], it gives U+FFFD and 1 for a malformed byte.
func DecodeRune(s string) (r rune, size int) {
	if s != "" && s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	if len(s) >= 2 && s[0]-0xC2 < 0xE0-0xC2 && s[1]&0xC0 == 0x80 {
		return rune(s[0]&0x1F)<<6 | rune(s[1]&0x3F), 2
	}
	if len(s) >= 3 && s[0]&0xF0 == 0xE0 && s[1]&0xC0 == 0x80 && s[2]&0xC0 == 0x80 {
		if r = rune(s[0]&0x0F)<<12 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F); r >= 0x800 {
			return r, 3
		}
	}
	return utf8.DecodeRuneInString(s)
}

// DecodeLastRune returns the last code point of s and its size in bytes.
func DecodeLastRune(s string) (r rune, size int) {
	if len(s) >= 3 && s[len(s)-3] == 0xED {
		return DecodeRune(s[len(s)-3:])
	}
	return utf8.DecodeLastRuneInString(s)
}

// AppendRune appends the encoding of r, which may be a surrogate.
func AppendRune(dst []byte, r rune) []byte {
	if IsSurrogate(r) {
		return append(dst, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(dst, r)
}

// Runes yields the byte offset and the value of each code point in s.
func Runes(s string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for i := 0; i < len(s); {
			r, size := rune(s[i]), 1
			if r >= utf8.RuneSelf {
				r, size = DecodeRune(s[i:])
			}
			if !yield(i, r) {
				return
			}
			i += size
		}
	}
}

// highBits has the top bit of each byte of a word set, and lowBits the bottom one.
const highBits, lowBits = 0x8080808080808080, 0x0101010101010101

// continuations returns 1 in each byte of w that is not the first of a code point.
func continuations(w uint64) uint64 { return w &^ (w << 1) & highBits >> 7 }

// Word returns the first eight bytes of s, with the first one lowest.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// ASCIIPrefix returns the number of ASCII bytes at the start of s.
func ASCIIPrefix(s string) int {
	rest := s
	for len(rest) >= 32 && (Word(rest)|Word(rest[8:])|Word(rest[16:])|Word(rest[24:]))&highBits == 0 {
		rest = rest[32:]
	}
	for len(rest) >= 8 && Word(rest)&highBits == 0 {
		rest = rest[8:]
	}
	i := len(s) - len(rest)
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// IsASCII reports whether s holds only ASCII.
func IsASCII(s string) bool {
	// Reads that overlap spare a short string the loop, whose end cannot be predicted.
	switch n := len(s); {
	case n > 16:
		return ASCIIPrefix(s[:n-8]) == n-8 && Word(s[n-8:])&highBits == 0
	case n >= 4:
		step := min(n-4, 4)
		return (halfWord(s)|halfWord(s[step:])|halfWord(s[n-4-step:])|halfWord(s[n-4:]))&(highBits>>32) == 0
	case n > 0:
		return s[0]|s[n/2]|s[n-1] < utf8.RuneSelf
	}
	return true
}

func halfWord(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// Len returns the number of code points in s, which must be well formed.
func Len(s string) int {
	n := len(s)
	if n >= 8 && n <= 32 && (Word(s)|Word(s[(n-8)/3:])|Word(s[(n-7)*2/3:])|Word(s[n-8:]))&highBits == 0 {
		return n // the four words overlap, and cover it
	}
	if n > 32 {
		s = s[ASCIIPrefix(s):]
	}
	for ; len(s) >= 32; s = s[32:] {
		n -= int((continuations(Word(s)) + continuations(Word(s[8:])) + continuations(Word(s[16:])) + continuations(Word(s[24:]))) * lowBits >> 56)
	}
	for ; len(s) >= 8; s = s[8:] {
		n -= int(continuations(Word(s)) * lowBits >> 56)
	}
	for i := range len(s) {
		if !utf8.RuneStart(s[i]) {
			n--
		}
	}
	return n
}

// Offset returns where code point n of s starts, or len(s) if it has no more than n.
func Offset(s string, n int) int {
	at := 0
	for ; len(s)-at >= 8; at += 8 {
		starts := (continuations(Word(s[at:])) ^ lowBits) * lowBits // each byte counts those up to it
		if int(starts>>56) > n {
			return at + bits.TrailingZeros64((starts+uint64(0x7F-n)*lowBits)&highBits)/8
		}
		n -= int(starts >> 56)
	}
	for ; at < len(s); at++ {
		if utf8.RuneStart(s[at]) {
			if n--; n < 0 {
				break
			}
		}
	}
	return at
}

// Valid reports whether s is well formed: UTF-8, but for surrogates.
func Valid(s string) bool {
	if utf8.ValidString(s) {
		return true
	}
	for s != "" {
		r, size := DecodeRune(s)
		if r == utf8.RuneError && size == 1 {
			return false
		}
		s = s[size:]
	}
	return true
}

// BadUTF8 finds the first bytes of s that strict UTF-8 refuses, and gives the
// reason as UnicodeDecodeError does. The reason is empty if there are none.
func BadUTF8(s string) (start, end int, reason string) {
	for start < len(s) {
		r, size := utf8.DecodeRuneInString(s[start:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		start += size
	}
	switch {
	case start == len(s):
		return start, start, ""
	case s[start] < 0xC2 || s[start] > 0xF4:
		return start, start + 1, "invalid start byte"
	}
	for end = start + 1; end < len(s); end++ {
		if utf8.FullRuneInString(s[start : end+1]) { // a prefix that nothing can complete counts as full
			return start, end, "invalid continuation byte"
		}
	}
	return start, end, UnexpectedEnd
}

// UnexpectedEnd is the reason that [BadUTF8] gives for a truncated character.
const UnexpectedEnd = "unexpected end of data"
