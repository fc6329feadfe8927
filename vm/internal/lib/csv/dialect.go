package csv

import (
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A quoting says which fields are written in quotes, and what it means when one is read without.
type quoting int

const (
	quoteMinimal quoting = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

// nullIsBare reports whether an empty field without quotes stands for None.
func (q quoting) nullIsBare() bool { return q == quoteStrings || q == quoteNotNull }

// unset is a quote or an escape character that a dialect lacks.
const unset rune = -1

type dialect struct {
	core.Object
	delimiter, quote, escape rune
	doublesQuote, skipsSpace bool
	isStrict                 bool
	terminator               string
	quoting                  quoting
	// special marks the bytes at which a run of plain text may end.
	special [256]bool
}

var dialectType = core.Plan("_csv.Dialect", core.Struct[dialect], &core.ObjectType, core.BaseType)

// options are the attributes of a dialect, in the order of its constructor's parameters.
var options = [...]string{"delimiter", "doublequote", "escapechar", "lineterminator", "quotechar", "quoting", "skipinitialspace", "strict"}

func known(d core.Value, err error) (core.Value, error) {
	if err == nil && d.Absent() {
		err = errorType.Errorf("unknown dialect")
	}
	return d, err
}

func readChar(s *core.Script, name string, v core.Value, fallback rune, isOptional bool) rune {
	want := "string"
	if isOptional {
		want = "string or None"
	}
	switch {
	case v.Absent():
		return fallback
	case v.IsNone() && isOptional:
	case v.Str() == nil:
		s.Raise(core.TypeError, `"%s" must be %s, not %s`, name, want, v.TypeName())
	case v.Str().Len() != 1:
		s.Raise(core.TypeError, `"%s" must be a 1-character string`, name)
	default:
		r, _ := text.DecodeRune(v.Str().String())
		return r
	}
	return unset
}

func newDialect(s *core.Script, args []core.Value) core.Value {
	base, overridden := args[1], false
	if base.Str() != nil {
		base = s.Check(known(stateOf(s.T).dialects.Get(s.T, base)))
	}
	var given [len(options)]core.Value
	for i := range given {
		given[i], overridden = args[2+i], overridden || !args[2+i].Absent()
	}
	if core.As[dialect](base) != nil && !overridden {
		return base
	}
	for i, name := range options {
		if given[i].Absent() && !base.Absent() {
			given[i] = s.LookupAttr(base, name)
		}
	}
	terminator, quote, mode := given[3].Or(s.T.Text("\r\n")), given[4], given[5]

	d := core.New[dialect](s.T, args[0].AsType())
	d.delimiter = readChar(s, "delimiter", given[0], ',', false)
	d.doublesQuote = s.Truth(given[1].Or(core.True))
	d.escape = readChar(s, "escapechar", given[2], unset, true)
	if terminator.Str() == nil {
		return s.Raise(core.TypeError, `"lineterminator" must be a string`)
	}
	d.terminator = terminator.Str().String()
	d.quote = readChar(s, "quotechar", quote, '"', true)
	if !mode.Absent() && mode.Type() != core.IntType {
		return s.Raise(core.TypeError, `"quoting" must be an integer`)
	}
	d.quoting = quoting(s.Int(mode.Or(core.Int(0))))
	if quote.IsNone() && mode.Absent() {
		d.quoting = quoteNone
	}
	d.skipsSpace, d.isStrict = s.Truth(given[6].Or(core.False)), s.Truth(given[7].Or(core.False))
	s.Fail(d.check())
	for _, r := range []rune{d.delimiter, d.quote, d.escape, '\r', '\n'} {
		if r != unset {
			d.special[text.AppendRune(nil, r)[0]] = true
		}
	}
	for _, r := range text.Runes(d.terminator) {
		d.special[text.AppendRune(nil, r)[0]] = true
	}
	return d.Value()
}

func (d *dialect) endsLine(r rune) bool {
	return r != unset && strings.Contains(d.terminator, string(text.AppendRune(nil, r)))
}

func (d *dialect) check() error {
	switch {
	case d.quoting < quoteMinimal || d.quoting > quoteNotNull:
		return core.TypeError.Errorf(`bad "quoting" value`)
	case d.quote == unset && d.quoting != quoteNone:
		return core.TypeError.Errorf("quotechar must be set if quoting enabled")
	}
	chars, names := [...]rune{d.delimiter, d.escape, d.quote}, [...]string{"delimiter", "escapechar", "quotechar"}
	for i, r := range chars {
		switch {
		case r == '\r' || r == '\n' || r == ' ' && d.skipsSpace && i > 0:
			return core.ValueError.Errorf("bad %s value", names[i])
		case d.endsLine(r):
			return core.ValueError.Errorf("bad %s or lineterminator value", names[i])
		}
	}
	for i, r := range chars {
		for j := i + 1; j < len(chars); j++ {
			if r == chars[j] && r != unset {
				return core.ValueError.Errorf("bad %s or %s value", names[i], names[j])
			}
		}
	}
	return nil
}

// plainPrefix returns the length of the start of s in which no character can be special.
func (d *dialect) plainPrefix(s string) int {
	for i := range len(s) {
		if d.special[s[i]] {
			return i
		}
	}
	return len(s)
}

// resolveDialect takes a dialect and keyword arguments, either of which may be absent.
func resolveDialect(t *core.Thread, base, keywords core.Value) (*dialect, error) {
	var args []core.Value
	if !base.Absent() {
		args = append(args, base)
	}
	d, err := t.CallDict(dialectType.Value(), args, keywords.Dict())
	return core.As[dialect](d), err
}

func registerDialect(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[0].Str() == nil {
		return core.Value{}, core.TypeError.Errorf("dialect name must be a string")
	}
	d, err := resolveDialect(t, args[1], args[2])
	if err != nil {
		return core.Value{}, err
	}
	return core.Done(stateOf(t).dialects.Set(t, args[0], d.Value()))
}

func defineDialect() {
	char := func(name string, get func(*dialect) rune) core.Getter {
		return core.Field(name, func(t *core.Thread, d *dialect) core.Value {
			if get(d) == unset {
				return core.None
			}
			return t.Chr(get(d))
		})
	}
	refuse := func(_ *core.Thread, args []core.Value) (core.Value, error) {
		return core.Value{}, core.TypeError.Errorf("cannot pickle '%s' instances", args[0].Type().ShortName())
	}
	dialectType.Define(&core.Spec{
		Doc: "The conventions of a CSV format.",
		Methods: []core.Def{
			{Sig: "__new__(cls, dialect=?, " + strings.Join(options[:], "=?, ") + "=?)", Fn: core.Scripted(newDialect)},
			{Sig: "__reduce__(self, *args)", Fn: refuse},
			{Sig: "__reduce_ex__(self, *args)", Fn: refuse},
		},
		Getters: []core.Getter{
			char("delimiter", func(d *dialect) rune { return d.delimiter }),
			char("escapechar", func(d *dialect) rune { return d.escape }),
			char("quotechar", func(d *dialect) rune { return d.quote }),
			core.Field("lineterminator", func(t *core.Thread, d *dialect) core.Value { return t.Text(d.terminator) }),
			core.Member("quoting", func(d *dialect) core.Value { return core.Int(int(d.quoting)) }),
			core.Member("doublequote", func(d *dialect) core.Value { return core.Bool(d.doublesQuote) }),
			core.Member("skipinitialspace", func(d *dialect) core.Value { return core.Bool(d.skipsSpace) }),
			core.Member("strict", func(d *dialect) core.Value { return core.Bool(d.isStrict) }),
		},
	})
}
