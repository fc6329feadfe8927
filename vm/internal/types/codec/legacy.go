package codec

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/transform"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// legacy returns the code page or East Asian encoding with a normalized name, or nil.
func legacy(name string) *Codec {
	dashed := strings.NewReplacer("cp125", "windows-125", "iso8859", "iso-8859", "_", "-").Replace(name)
	for _, candidate := range [...]string{name, dashed} {
		switch found, _ := ianaindex.IANA.Encoding(candidate); found := found.(type) {
		case nil:
		case *charmap.Charmap:
			return codePage(found)
		default:
			return multibyte(name, found)
		}
	}
	return nil
}

func codePage(page *charmap.Charmap) *Codec {
	put := func(out []byte, r rune) ([]byte, bool) {
		if c, ok := page.EncodeRune(r); ok {
			return append(out, c), true
		}
		return out, false
	}
	read := func(d *decoder, rest string) flaw {
		r := page.DecodeByte(rest[0])
		if r == utf8.RuneError {
			r = Undefined
		}
		return emitMapped(d, r)
	}
	return &Codec{name: "charmap", encode: alphabet{put, unmapped, 1}.encode, decode: step(read).decode}
}

// multibyte adapts an encoding that has no shift states, one character at a time.
func multibyte(name string, enc encoding.Encoding) *Codec {
	const illegal = "illegal multibyte sequence"
	writer, reader := enc.NewEncoder(), enc.NewDecoder()
	in, scratch := make([]byte, 0, utf8.UTFMax), make([]byte, 2*utf8.UTFMax)
	put := func(out []byte, r rune) ([]byte, bool) {
		n, _, err := writer.Transform(scratch, text.AppendRune(in, r), true)
		if err != nil || text.IsSurrogate(r) {
			return out, false
		}
		return append(out, scratch[:n]...), true
	}
	read := func(d *decoder, rest string) flaw {
		for size := 1; size <= len(rest); size++ {
			n, used, err := reader.Transform(scratch, core.ReadOnlyBytes(rest[:size]), false)
			if used == 0 && errors.Is(err, transform.ErrShortSrc) {
				continue
			}
			if r, _ := utf8.DecodeRune(scratch[:n]); r == utf8.RuneError {
				return flaw{size: 1, reason: illegal}
			}
			d.out, d.at = append(d.out, scratch[:n]...), d.at+used
			return flaw{}
		}
		return flaw{size: len(rest), reason: "incomplete multibyte sequence", truncated: true}
	}
	return &Codec{name: name, encode: alphabet{put, illegal, 1}.encode, decode: step(read).decode}
}
