package scanner

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/pyc/pyc/internal/text"
)

// findCodec looks up a name as Python's codec registry does.
func findCodec(name string) *codec {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' })
	name = strings.Join(words, "_")
	for i := range codecs {
		names := strings.Fields(codecs[i].names)
		if slices.Contains(names, name) || slices.Contains(names[1:], strings.ReplaceAll(name, ".", "_")) {
			return &codecs[i]
		}
	}
	return nil
}

// decode turns src into UTF-8, or returns the message of a UnicodeDecodeError.
func (c *codec) decode(src string) (decoded, problem string) {
	name, _, _ := strings.Cut(c.names, " ")
	switch table := c.encoding.(type) {
	case nil:
		if name != "ascii" {
			return src, UTF8Problem(src)
		}
		if i := text.ASCIIPrefix(src); i < len(src) {
			return "", codecProblem(name, src, i, i+1, "ordinal not in range(128)")
		}
		return src, ""
	case *charmap.Charmap:
		decoded, problem = decodeBytes(src, table, strings.HasPrefix(name, "iso8859") || name == "tis_620")
	default:
		// A decoder does not fail: it gives U+FFFD for bytes that it cannot read.
		decoded, _ = table.NewDecoder().String(src)
		if n := strings.IndexRune(decoded, utf8.RuneError); n >= 0 {
			_, i, _ := table.NewDecoder().Transform(make([]byte, n), []byte(src), true)
			problem = codecProblem(name, src, i, i+1, "illegal multibyte sequence")
		}
	}
	return c.correct(decoded), problem
}

// decodeBytes decodes a byte at a time. With controls, the bytes from 0x80 to
// 0x9F stand for themselves, which x/text does not allow in the ISO encodings.
func decodeBytes(src string, table *charmap.Charmap, controls bool) (decoded, problem string) {
	out := make([]byte, 0, len(src))
	for i, b := range []byte(src) {
		r := table.DecodeByte(b)
		if controls && b < 0xA0 {
			r = rune(b)
		}
		if r == utf8.RuneError {
			return "", codecProblem("charmap", src, i, i+1, "character maps to <undefined>")
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out), ""
}

func (c *codec) correct(decoded string) string {
	if c.corrections == nil {
		return decoded
	}
	var pairs []string
	for _, correction := range c.corrections {
		to := strings.Split(correction.to, "")
		for i, from := range strings.Split(correction.from, "") {
			pairs = append(pairs, from, to[i])
		}
	}
	return strings.NewReplacer(pairs...).Replace(decoded)
}
