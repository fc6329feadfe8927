package codec

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// The encodings that write text as the inside of a literal.
var (
	UnicodeEscape = &Codec{
		Name: "unicode-escape",
		name: "unicodeescape",
		encode: func(e *encoder) error {
			e.out = text.AppendEscaped(e.out, e.in.String(), true)
			return nil
		},
		decode: func(d *decoder) error {
			var u unescaper
			return cmp.Or(step(u.textStep).decode(d), u.warn(d.t))
		},
	}
	RawUnicodeEscape = &Codec{
		Name: "raw-unicode-escape",
		name: "rawunicodeescape",
		encode: alphabet{unit: 1, put: func(out []byte, r rune) ([]byte, bool) {
			if r > 0xFF {
				return text.AppendHexEscape(out, r), true
			}
			return append(out, byte(r)), true
		}}.encode,
		decode: step(stepRawEscape).decode,
	}
)

func stepRawEscape(d *decoder, rest string) flaw {
	switch {
	case rest[0] != '\\' || len(rest) == 1 && d.final:
		d.emit(rune(rest[0]), 1)
	case len(rest) == 1:
		return flaw{size: 1, reason: `\ at end of string`, truncated: true}
	case rest[1] == 'u' || rest[1] == 'U':
		return stepHexEscape(d, rest, `\Uxxxxxxxx out of range`)
	default:
		d.emit('\\', 1)
		d.emit(rune(rest[1]), 1)
	}
	return flaw{}
}

func stepHexEscape(d *decoder, rest, tooLarge string) flaw {
	digits := 2 << strings.IndexByte("xuU", rest[1])
	switch value, end := num.DigitsAt(rest, 2, digits, 16); {
	case end < 2+digits:
		reason := "truncated " + rest[:2] + strings.Repeat("X", digits) + " escape"
		return flaw{size: end, reason: reason, truncated: end == len(rest)}
	case value > unicode.MaxRune:
		return flaw{size: end, reason: tooLarge}
	default:
		d.emit(rune(value), end)
		return flaw{}
	}
}

func stepNamedEscape(d *decoder, rest string) flaw {
	const malformed = `malformed \N character escape`
	if !strings.HasPrefix(rest, `\N{`) {
		return flaw{size: 2, reason: malformed, truncated: len(rest) == 2}
	}
	name, _, closed := strings.Cut(rest[3:], "}")
	if !closed || name == "" {
		return flaw{size: 3 + len(name), reason: malformed, truncated: !closed}
	}
	r, ok := core.UCD.Lookup(name)
	if !ok {
		return flaw{size: 4 + len(name), reason: "unknown Unicode character name"}
	}
	d.emit(r, 4+len(name))
	return flaw{}
}

// An unescaper remembers the first escape that deserves a warning.
type unescaper struct{ warning string }

func (u *unescaper) warn(t *core.Thread) error {
	if u.warning == "" {
		return nil
	}
	return t.Warn(core.DeprecationWarning, u.warning)
}

// simple reads an escape that str and bytes share. The value is -1 for a joined line.
func (u *unescaper) simple(escape string) (value, size int) {
	if i := strings.IndexByte(`\'"abfnrtv`, escape[1]); i >= 0 {
		return int("\\'\"\a\b\f\n\r\t\v"[i]), 2
	}
	switch value, end := num.DigitsAt(escape, 1, 3, 8); {
	case escape[1] == '\n':
		return -1, 2
	case end == 1:
		u.warning = cmp.Or(u.warning, fmt.Sprintf(`invalid escape sequence '\%c'`, escape[1]))
		return '\\', 1
	case value > 0xFF:
		u.warning = cmp.Or(u.warning, "invalid octal escape sequence '"+escape[:end]+"'")
		fallthrough
	default:
		return value, end
	}
}

func (u *unescaper) textStep(d *decoder, rest string) flaw {
	switch {
	case rest[0] >= utf8.RuneSelf:
		d.emit(rune(rest[0]), 1)
	case rest[0] != '\\':
		plain, _, _ := strings.Cut(rest[:min(len(rest), 64)], `\`)
		d.emitASCII(len(plain))
	case len(rest) == 1:
		return flaw{size: 1, reason: `\ at end of string`, truncated: true}
	case rest[1] == 'x' || rest[1] == 'u' || rest[1] == 'U':
		return stepHexEscape(d, rest, "illegal Unicode character")
	case rest[1] == 'N':
		return stepNamedEscape(d, rest)
	default:
		value, size := u.simple(rest)
		if d.at += size; value >= 0 {
			d.emit(rune(value), 0)
		}
	}
	return flaw{}
}

// UnescapeBytes reads the inside of a bytes literal.
func UnescapeBytes(t *core.Thread, s, errors string) (core.Value, error) {
	var u unescaper
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); {
		value, size := int(s[i]), 1
		switch {
		case s[i] != '\\':
		case i+1 == len(s):
			return core.Value{}, core.ValueError.Errorf(`Trailing \ in string`)
		case s[i+1] != 'x':
			value, size = u.simple(s[i:])
		default:
			switch value, size = num.DigitsAt(s[i:], 2, 2, 16); {
			case size == len(`\xhh`):
			case errors == "replace":
				value = '?'
			case errors == "ignore":
				value = -1
			case errors == "strict":
				return core.Value{}, core.ValueError.Errorf(`invalid \x escape at position %d`, i)
			default:
				return core.Value{}, core.ValueError.Errorf("decoding error; unknown error handling code: %s", errors)
			}
		}
		if i += size; value >= 0 {
			out = append(out, byte(value))
		}
	}
	if err := u.warn(t); err != nil {
		return core.Value{}, err
	}
	return t.TakeBytes(out), nil
}
