package codec

import (
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/internal/text/charset"
	"github.com/pyc/pyc/vm/internal/core"
)

// legacyCodecs holds each *Codec that was made so far, by its *charset.Charset.
var legacyCodecs sync.Map

// Builtin returns the codec with a name if it is written in Go, or else nil.
func Builtin(name string) *Codec {
	if c := standard(name); c != nil {
		return c
	}
	set := charset.Find(normalize(name))
	if set == nil {
		return nil
	}
	if c := standard(set.Name()); c != nil || set.Encoding == nil {
		return c
	}
	if c, ok := legacyCodecs.Load(set); ok {
		return c.(*Codec)
	}
	var c *Codec
	if chars := set.Bytes(); chars != nil {
		c = codePage(chars)
		c.Name = strings.ReplaceAll(set.Name(), "_", "-")
	} else {
		c = multibyte(set)
	}
	legacyCodecs.Store(set, c)
	return c
}

func codePage(chars []rune) *Codec {
	codes := make(map[rune]byte, len(chars))
	for code, r := range chars {
		if r == utf8.RuneError {
			chars[code] = Undefined
		} else {
			codes[r] = byte(code)
		}
	}
	put := func(out []byte, r rune) ([]byte, bool) {
		if int(r) < len(chars) && chars[r] == r {
			return append(out, byte(r)), true
		}
		if code, ok := codes[r]; ok {
			return append(out, code), true
		}
		return out, false
	}

	return &Codec{name: "charmap", encode: alphabet{put, unmapped, 1}.encode, decode: tableStep(chars).decode}
}

// multibyte adapts an encoding that has no shift states, one character at a time.
func multibyte(set *charset.Charset) *Codec {
	const illegal = "illegal multibyte sequence"
	toLibrary, fromLibrary := set.ToLibrary(), set.FromLibrary()
	encode := func(e *encoder) error {
		writer, scratch := set.Encoding.NewEncoder(), make([]byte, utf8.UTFMax)
		return alphabet{reason: illegal, unit: 1, put: func(out []byte, r rune) ([]byte, bool) {
			n, _, err := writer.Transform(scratch, []byte(toLibrary.Replace(string(r))), true)
			if err != nil || text.IsSurrogate(r) {
				return out, false
			}
			return append(out, scratch[:n]...), true
		}}.encode(e)
	}
	decode := func(d *decoder) error {
		reader, scratch := set.Encoding.NewDecoder(), make([]byte, 2*utf8.UTFMax)
		return step(func(d *decoder, rest string) flaw {
			for size := 1; size <= len(rest); size++ {
				n, used, err := reader.Transform(scratch, core.ReadOnlyBytes(rest[:size]), false)
				if used == 0 && errors.Is(err, transform.ErrShortSrc) {
					continue
				}
				if r, _ := utf8.DecodeRune(scratch[:n]); r == utf8.RuneError {
					return flaw{size: 1, reason: illegal}
				}
				d.out, d.at = append(d.out, fromLibrary.Replace(string(scratch[:n]))...), d.at+used
				return flaw{}
			}
			return flaw{size: len(rest), reason: "incomplete multibyte sequence", truncated: true}
		}).decode(d)
	}
	return &Codec{Name: set.Name(), name: set.Name(), encode: encode, decode: decode}
}
