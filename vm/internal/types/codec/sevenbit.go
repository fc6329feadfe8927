package codec

import (
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text/charset"
)

// A sevenBitForm writes the two-byte codes of an EUC encoding without their
// high bits, between a pair of shifts.
type sevenBitForm struct {
	base              string
	shiftOut, shiftIn string
	doubled           string // the ASCII that would be taken for a shift
}

func sevenBitFormOf(name string) *sevenBitForm {
	switch name {
	case "hz":
		return &sevenBitForm{"gb2312", "~{", "~}", "~"}
	case "iso2022_jp":
		return &sevenBitForm{"euc_jp", "\x1b$B", "\x1b(B", ""}
	}
	return nil
}

func (f *sevenBitForm) codec(set *charset.Charset) *Codec {
	base := charset.Find(f.base)
	letters, fromLibrary := libraryAlphabet(base), set.FromLibrary()
	return &Codec{
		Name: set.Name(), name: set.Name(),
		encode: func(e *encoder) error { return f.encode(e, letters) },
		decode: func(d *decoder) error { return f.decode(d, libraryStep(set, fromLibrary)) },
	}
}

func (f *sevenBitForm) encode(e *encoder, base alphabet) error {
	const firstByte = 0xA1
	pairs := base
	pairs.known = nil // it also has codes that this form lacks
	pairs.put = func(out []byte, r rune) ([]byte, bool) {
		longer, ok := base.put(out, r)
		if code := longer[len(out):]; !ok || r >= utf8.RuneSelf && (len(code) != 2 || min(code[0], code[1]) < firstByte) {
			return out, false
		}
		return longer, true
	}
	if err := pairs.encode(e); err != nil {
		return err
	}
	out, isShifted := make([]byte, 0, len(e.out)), false
	for _, b := range e.out {
		switch isHigh := b >= utf8.RuneSelf; {
		case isHigh && !isShifted:
			out, isShifted = append(out, f.shiftOut...), true
		case !isHigh && isShifted:
			out, isShifted = append(out, f.shiftIn...), false
		}
		if out = append(out, b&^utf8.RuneSelf); strings.IndexByte(f.doubled, b) >= 0 {
			out = append(out, b)
		}
	}
	if isShifted {
		out = append(out, f.shiftIn...)
	}
	e.out = out
	return nil
}

// decode leaves a shifted run whose end has not come for the next call, since a codec keeps no state.
func (f *sevenBitForm) decode(d *decoder, next step) error {
	runAt, outBefore := -1, 0
	err := step(func(d *decoder, rest string) flaw {
		at, written := d.at, len(d.out)
		result := next(d, rest)
		switch read := rest[:d.at-at]; {
		case read == f.shiftIn && len(d.out) == written:
			runAt = -1
		case read != "" && len(d.out) == written && runAt < 0:
			runAt, outBefore = at, written
		}
		return result
	}).decode(d)
	if runAt >= 0 && !d.final {
		d.at, d.out = runAt, d.out[:outBefore]
	}
	return err
}
