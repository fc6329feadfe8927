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
	} else if form := sevenBitFormOf(set.Name()); form != nil {
		c = form.codec(set)
	} else {
		c = multibyte(set)
	}
	legacyCodecs.Store(set, c)
	return c
}

func codePage(chars []rune) *Codec {
	var codes []byte // by character; chars tells whether it has one
	for code, r := range chars {
		if r == utf8.RuneError {
			chars[code] = Undefined
			continue
		}
		if codes = append(codes, make([]byte, max(int(r)+1-len(codes), 0))...); int(r) >= len(chars) || chars[r] != r || int(r) == code {
			codes[r] = byte(code)
		}
	}
	put := func(out []byte, r rune) ([]byte, bool) {
		if int(r) < len(codes) && chars[codes[r]] == r {
			return append(out, codes[r]), true
		}
		return out, false
	}
	return &Codec{name: "charmap", encode: alphabet{put, unmapped, 1}.encode, decode: tableStep(chars).decode}
}

const illegalSequence = "illegal multibyte sequence"

// multibyte adapts an encoding that has no shift states, one character at a time.
func multibyte(set *charset.Charset) *Codec {
	toLibrary, fromLibrary := set.ToLibrary(), set.FromLibrary()
	return &Codec{
		Name: set.Name(), name: set.Name(),
		encode: func(e *encoder) error { return libraryAlphabet(set, toLibrary).encode(e) },
		decode: func(d *decoder) error { return libraryStep(set, fromLibrary).decode(d) },
	}
}

// libraryAlphabet is good for one input.
func libraryAlphabet(set *charset.Charset, toLibrary *strings.Replacer) alphabet {
	writer, scratch := set.Encoding.NewEncoder(), make([]byte, utf8.UTFMax)
	return alphabet{reason: illegalSequence, unit: 1, put: func(out []byte, r rune) ([]byte, bool) {
		n, _, err := writer.Transform(scratch, []byte(toLibrary.Replace(string(r))), true)
		if err != nil || text.IsSurrogate(r) {
			return out, false
		}
		return append(out, scratch[:n]...), true
	}}
}

// libraryStep is good for one input.
func libraryStep(set *charset.Charset, fromLibrary *strings.Replacer) step {
	reader, scratch := set.Encoding.NewDecoder(), make([]byte, 2*utf8.UTFMax)
	return func(d *decoder, rest string) flaw {
		for size := 1; size <= len(rest); size++ {
			n, used, err := reader.Transform(scratch, core.ReadOnlyBytes(rest[:size]), false)
			if used == 0 && errors.Is(err, transform.ErrShortSrc) {
				continue
			}
			if r, _ := utf8.DecodeRune(scratch[:n]); used == 0 || n > 0 && r == utf8.RuneError {
				return flaw{size: 1, reason: illegalSequence}
			}
			d.out, d.at = append(d.out, fromLibrary.Replace(string(scratch[:n]))...), d.at+used
			return flaw{}
		}
		return flaw{size: len(rest), reason: "incomplete multibyte sequence", truncated: true}
	}
}
