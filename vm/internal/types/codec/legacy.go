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

// legacyCodecs holds each *Codec that was made so far, by its *charset.Charset and by the normalized names that have led to it.
var legacyCodecs sync.Map

// Builtin returns the codec with a name if it is written in Go, or else nil.
func Builtin(name string) *Codec {
	if c := standard(name); c != nil {
		return c
	}
	name = normalize(name)
	if c, ok := legacyCodecs.Load(name); ok {
		return c.(*Codec)
	}
	c := legacyCodec(name)
	if c != nil {
		legacyCodecs.Store(strings.Clone(name), c)
	}
	return c
}

func legacyCodec(name string) *Codec {
	set := charset.Find(name)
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
	known := new(memo)
	for code, r := range chars {
		if r == utf8.RuneError {
			chars[code] = Undefined
		} else if int(r) >= len(chars) || chars[r] != r || int(r) == code {
			known.noteCode(r, []byte{byte(code)})
		}
	}
	letters := alphabet{put: known.put, reason: unmapped, unit: 1, known: known}
	return &Codec{name: "charmap", encode: letters.encode, decode: step(newByteTable(chars).step).decode}
}

const illegalSequence = "illegal multibyte sequence"

// multibyte adapts an encoding that has no shift states, one character at a time.
func multibyte(set *charset.Charset) *Codec {
	fromLibrary, known := set.FromLibrary(), new(memo)
	return &Codec{
		Name: set.Name(), name: set.Name(), encode: libraryAlphabet(set).encode,
		decode: func(d *decoder) error { return known.decode(d, func() step { return libraryStep(set, fromLibrary) }) },
	}
}

func libraryAlphabet(set *charset.Charset) alphabet {
	toLibrary, known := set.ToLibrary(), new(memo)
	return alphabet{reason: illegalSequence, unit: 1, isMultibyte: true, known: known, put: func(out []byte, r rune) ([]byte, bool) {
		if longer, ok := known.put(out, r); ok {
			return longer, true
		}
		var code [utf8.UTFMax]byte
		n, _, err := set.Encoding.NewEncoder().Transform(code[:], []byte(toLibrary.Replace(string(r))), true)
		if err != nil || text.IsSurrogate(r) {
			return out, false
		}
		known.noteCode(r, code[:n])
		return append(out, code[:n]...), true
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
