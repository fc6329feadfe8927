package codec

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// RegisterError adds an error handler.
func RegisterError(t *core.Thread, name string, handler core.Value) error {
	if !handler.IsCallable() {
		return core.TypeError.Errorf("handler must be callable")
	}
	r := core.State[registry](t)
	if r.handlers == nil {
		r.handlers = map[string]core.Value{}
	}
	r.handlers[name] = handler
	return nil
}

// LookupError returns the error handler with a name.
func LookupError(t *core.Thread, name string) (core.Value, error) {
	handler := core.State[registry](t).handlers[name].Or(builtinHandlers.Get()[name])
	if handler.Absent() {
		return handler, core.LookupError.Errorf("unknown error handler name '%s'", name)
	}
	return handler, nil
}

// A handler returns a replacement and where to go on, or an absent value if it
// does not handle this type of exception.
type handler func(t *core.Thread, p *problem) (replacement core.Value, next int, err error)

var builtinHandlers = core.Lazy[map[string]core.Value]{Make: func() map[string]core.Value {
	handlers := map[string]core.Value{
		"strict": core.NewBuiltin(core.Def{Sig: "strict_errors(exc, /)", Fn: raiseAgain}).Value(),
	}
	for name, h := range map[string]handler{
		"ignore_errors":            ignore,
		"replace_errors":           replace,
		"xmlcharrefreplace_errors": replaceEach(appendReference),
		"namereplace_errors":       replaceEach(appendName),
		"backslashreplace_errors":  backslashReplace,
		"surrogateescape":          surrogateEscape,
		"surrogatepass":            surrogatePass,
	} {
		handlers[strings.TrimSuffix(name, "_errors")] = core.NewBuiltin(core.Def{Sig: name + "(exc, /)", Fn: h.call}).Value()
	}
	return handlers
}}

func raiseAgain(_ *core.Thread, args []core.Value) (core.Value, error) {
	if exc := args[0].Exception(); exc != nil {
		return core.Value{}, exc
	}
	return core.Value{}, core.TypeError.Errorf("codec must pass exception instance")
}

func (h handler) call(t *core.Thread, args []core.Value) (core.Value, error) {
	p, err := problemOf(args[0])
	if err != nil {
		return core.Value{}, err
	}
	replacement, next, err := h(t, &p)
	switch {
	case err != nil:
		return core.Value{}, err
	case replacement.Absent():
		return core.Value{}, cannotHandle(args[0])
	}
	return t.NewTuple(replacement, core.Int(next)), nil
}

func cannotHandle(exc core.Value) error {
	return core.TypeError.Errorf("don't know how to handle %s in error callback", exc.TypeName())
}

func ignore(_ *core.Thread, p *problem) (core.Value, int, error) { return core.EmptyStr, p.end, nil }

func replace(t *core.Thread, p *problem) (core.Value, int, error) {
	switch count := max(p.end-p.start, 0); p.typ {
	case core.UnicodeEncodeError:
		return t.TextOfLength(strings.Repeat("?", count), count), p.end, nil
	case core.UnicodeTranslateError:
		return t.Text(strings.Repeat("\ufffd", count)), p.end, nil
	}
	return t.Text("\ufffd"), p.end, nil
}

// replaceEach makes a handler for encoding that spells out each character.
func replaceEach(spell func(out []byte, r rune) []byte) handler {
	return func(t *core.Thread, p *problem) (core.Value, int, error) {
		if p.typ != core.UnicodeEncodeError {
			return core.Value{}, 0, nil
		}
		return p.spell(t, spell)
	}
}

func (p *problem) spell(t *core.Thread, spell func(out []byte, r rune) []byte) (core.Value, int, error) {
	const longest = 128 // of what a character can become
	out, err := make([]byte, 0, 2*longest), t.Steps(p.end-p.start)
	for _, r := range text.Runes(p.part) {
		if err == nil {
			out, err = t.GrowBytes(out, longest)
		}
		if err != nil {
			return core.Value{}, 0, err
		}
		out = spell(out, r)
	}
	return t.TextOfLength(core.ViewString(out), len(out)), p.end, err
}

func appendReference(out []byte, r rune) []byte {
	return append(strconv.AppendInt(append(out, "&#"...), int64(r), 10), ';')
}

func appendName(out []byte, r rune) []byte {
	if name := core.UCD.Name(r); name != "" {
		return fmt.Appendf(out, `\N{%s}`, name)
	}
	return text.AppendHexEscape(out, r)
}

func backslashReplace(t *core.Thread, p *problem) (core.Value, int, error) {
	if p.typ != core.UnicodeDecodeError {
		return p.spell(t, text.AppendHexEscape)
	}
	if err := t.Reserve(len(p.part), len(`\xff`)); err != nil {
		return core.Value{}, 0, err
	}
	var out []byte
	for _, c := range []byte(p.part) {
		out = text.AppendHexEscape(out, rune(c))
	}
	return t.TextFromBytes(out), p.end, nil
}

// escapeBase plus a byte from 0x80 up is the surrogate that smuggles it into a str.
const escapeBase = 0xDC00

func surrogateEscape(t *core.Thread, p *problem) (core.Value, int, error) {
	var out []byte
	switch p.typ {
	case core.UnicodeEncodeError:
		for _, r := range text.Runes(p.part) {
			if r < escapeBase+0x80 || r > escapeBase+0xFF {
				return core.Value{}, 0, p.exc
			}
			out = append(out, byte(r))
		}
		return t.TakeBytes(out), p.end, nil
	case core.UnicodeDecodeError:
		n := 0
		for ; n < min(len(p.part), utf8.UTFMax) && p.part[n] >= 0x80; n++ {
			out = text.AppendRune(out, escapeBase+rune(p.part[n]))
		}
		if n == 0 {
			return core.Value{}, 0, p.exc
		}
		return t.TextFromBytes(out), p.start + n, nil
	}
	return core.Value{}, 0, nil
}

func surrogatePass(t *core.Thread, p *problem) (core.Value, int, error) {
	if p.typ == core.UnicodeTranslateError {
		return core.Value{}, 0, nil
	}
	name := ""
	if s := p.exc.Field("encoding").Str(); s != nil {
		name = normalize(s.String())
	}
	wide, isWide := parseWideUTF(name)
	if !isWide && !isUTF8(name) {
		return core.Value{}, 0, p.exc
	}
	if p.typ == core.UnicodeDecodeError {
		rest := p.data[max(p.start, 0):]
		r, size := text.DecodeRune(rest)
		if isWide {
			if r, size = 0, wide.unit; len(rest) >= size {
				r = wide.readUnit(rest)
			}
		}
		if !text.IsSurrogate(r) {
			return core.Value{}, 0, p.exc
		}
		return t.Chr(r), p.start + size, nil
	}
	var out []byte
	for _, r := range text.Runes(p.part) {
		switch {
		case !text.IsSurrogate(r):
			return core.Value{}, 0, p.exc
		case isWide:
			out = wide.appendUnit(out, r)
		default:
			out = text.AppendRune(out, r)
		}
	}
	return t.TakeBytes(out), p.end, nil
}
