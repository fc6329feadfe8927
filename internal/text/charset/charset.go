// Package charset finds Python's legacy encodings by name, for source files and
// for str.encode. The conversions are those of x/text, corrected to Python's.
package charset

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// A Charset is one of Python's encodings.
type Charset struct {
	names       string            // its own, then its aliases
	Encoding    encoding.Encoding // nil for ASCII and UTF-8
	corrections []correction
}

// Find looks up a name as Python's codec registry does. It returns nil if there is none.
func Find(name string) *Charset {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' })
	name = strings.Join(words, "_")
	charsets := charsets.Get()
	for i := range charsets {
		names := strings.Fields(charsets[i].names)
		if slices.Contains(names, name) || slices.Contains(names[1:], strings.ReplaceAll(name, ".", "_")) {
			return &charsets[i]
		}
	}
	return nil
}

// Name returns the name of the encoding's module in Python.
func (c *Charset) Name() string {
	name, _, _ := strings.Cut(c.names, " ")
	return name
}

// Bytes returns the character for each byte, or U+FFFD for one that has none.
// It returns nil unless each character of the encoding is one byte.
func (c *Charset) Bytes() []rune {
	page, ok := c.Encoding.(*charmap.Charmap)
	if !ok {
		return nil
	}
	// In the ISO encodings the control bytes stand for themselves, which x/text does not allow.
	controls := strings.HasPrefix(c.Name(), "iso8859") || c.Name() == "tis_620"
	chars := make([]rune, 256)
	for b := range chars {
		if chars[b] = page.DecodeByte(byte(b)); controls && b < 0xA0 {
			chars[b] = rune(b)
		}
	}
	return []rune(c.FromLibrary().Replace(string(chars)))
}

// FromLibrary turns what x/text decodes into what Python does.
func (c *Charset) FromLibrary() *strings.Replacer { return strings.NewReplacer(c.pairs()...) }

// ToLibrary undoes FromLibrary, for text that x/text is to encode.
func (c *Charset) ToLibrary() *strings.Replacer {
	pairs := c.pairs()
	slices.Reverse(pairs)
	return strings.NewReplacer(pairs...)
}

func (c *Charset) pairs() (pairs []string) {
	for _, correction := range c.corrections {
		to := strings.Split(correction.to, "")
		for i, from := range strings.Split(correction.from, "") {
			pairs = append(pairs, from, to[i])
		}
	}
	return pairs
}
