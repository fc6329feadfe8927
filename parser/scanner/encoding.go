package scanner

import (
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/internal/text/charset"
)

// decodeFrom turns src into UTF-8, or returns the message of a UnicodeDecodeError.
func decodeFrom(c *charset.Charset, src string) (decoded, problem string) {
	switch chars := c.Bytes(); {
	case chars != nil:
		return decodeBytes(src, chars)
	case c.Name() == "ascii":
		if i := text.ASCIIPrefix(src); i < len(src) {
			return "", codecProblem(c.Name(), src, i, i+1, "ordinal not in range(128)")
		}
		return src, ""
	case c.Encoding == nil:
		return src, UTF8Problem(src)
	}
	// A decoder does not fail: it gives U+FFFD for bytes that it cannot read.
	decoded, _ = c.Encoding.NewDecoder().String(src)
	if n := strings.IndexRune(decoded, utf8.RuneError); n >= 0 {
		_, i, _ := c.Encoding.NewDecoder().Transform(make([]byte, n), []byte(src), true)
		problem = codecProblem(c.Name(), src, i, i+1, "illegal multibyte sequence")
	}
	return c.FromLibrary().Replace(decoded), problem
}

func decodeBytes(src string, chars []rune) (decoded, problem string) {
	out := make([]byte, 0, len(src))
	for i, b := range []byte(src) {
		if chars[b] == utf8.RuneError {
			return "", codecProblem("charmap", src, i, i+1, "character maps to <undefined>")
		}
		out = utf8.AppendRune(out, chars[b])
	}
	return string(out), ""
}
