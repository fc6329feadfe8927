package codec

import (
	"encoding/binary"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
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
	fromLibrary, known := set.FromLibrary(), new(memo)
	return &Codec{
		Name: set.Name(), name: set.Name(), encode: libraryAlphabet(set).encode,
		decode: func(d *decoder) error { return known.decode(d, func() step { return libraryStep(set, fromLibrary) }) },
	}
}

// A memo keeps what x/text, which is slow to start, has made of a character or of two bytes.
// An entry is 0, or has a number of bytes on top and a code or a character in the other three.
type memo [1 << 16]atomic.Uint32

func libraryAlphabet(set *charset.Charset) alphabet {
	toLibrary, known := set.ToLibrary(), new(memo)
	return alphabet{reason: illegalSequence, unit: 1, put: func(out []byte, r rune) ([]byte, bool) {
		if int(r) < len(known) {
			if entry := known[r].Load(); entry != 0 {
				return binary.LittleEndian.AppendUint32(out, entry)[:len(out)+int(entry>>24)], true
			}
		}
		var code [utf8.UTFMax]byte
		n, _, err := set.Encoding.NewEncoder().Transform(code[:], []byte(toLibrary.Replace(string(r))), true)
		if err != nil || text.IsSurrogate(r) {
			return out, false
		}
		if int(r) < len(known) && n < len(code) {
			known[r].Store(uint32(n)<<24 | binary.LittleEndian.Uint32(code[:]))
		}
		return append(out, code[:n]...), true
	}}
}

// decode is for an encoding that has no shift states. start returns the step for what is not known yet.
func (known *memo) decode(d *decoder, start func() step) error {
	var ask step
	return step(func(d *decoder, rest string) flaw {
		keys := [...]int{1: int(rest[0]), 2: int(rest[0]) | int(rest[min(1, len(rest)-1)])<<8}
		for size := 1; size <= min(len(rest), 2); size++ {
			if entry := known[keys[size]].Load(); int(entry>>24) == size {
				d.emit(rune(entry&(1<<24-1)), size)
				return flaw{}
			}
		}
		if ask == nil {
			ask = start()
		}
		at, written := d.at, len(d.out)
		result := ask(d, rest)
		if r, width := utf8.DecodeRune(d.out[written:]); width > 0 && written+width == len(d.out) && d.at-at <= 2 {
			known[keys[d.at-at]].Store(uint32(d.at-at)<<24 | uint32(r))
		}
		return result
	}).decode(d)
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
