// Package unicodedata is the unicodedata module.
package unicodedata

import (
	"cmp"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A ucd offers the module's functions for an older database.
type ucd struct {
	core.Object
	db *text.Database
}

var ucdType = core.Plan("unicodedata.UCD", core.Struct[ucd], &core.ObjectType, 0)

// A query is a function of the module, and a method of a ucd.
type query struct {
	sig, doc string
	run      func(t *core.Thread, db *text.Database, args []core.Value) (core.Value, error)
}

// property makes a query about one character. Unless missing is empty, get may
// return an absent value, and missing is the error if no default is given.
func property(name, missing, doc string, get func(t *core.Thread, db *text.Database, r rune) core.Value) query {
	sig, label := name+"(chr, /)", name+"() argument"
	if missing != "" {
		sig, label = name+"(chr, default=?, /)", label+" 1"
	}
	return query{sig, doc, func(t *core.Thread, db *text.Database, args []core.Value) (core.Value, error) {
		s := args[0].Str()
		if s == nil || s.Len() != 1 {
			return core.Value{}, core.TypeError.Errorf("%s must be a unicode character, not %s", label, args[0].TypeName())
		}
		r, _ := text.DecodeRune(s.String())
		result := get(t, db, r)
		if missing != "" {
			result = result.Or(args[1])
		}
		if result.Absent() {
			return result, core.ValueError.Errorf("%s", missing)
		}
		return result, nil
	}}
}

func label(name, doc string, get func(*text.Char) string) query {
	return property(name, "", doc, func(t *core.Thread, db *text.Database, r rune) core.Value {
		return t.Intern(get(db.Char(r))).Value()
	})
}

func number(name string, class text.Class, missing, doc string) query {
	return property(name, missing, doc, func(_ *core.Thread, db *text.Database, r rune) core.Value {
		switch char := db.Char(r); {
		case char.Class&class == 0:
			return core.Value{}
		case class == text.Numeric:
			return core.Float(char.Numeric)
		default:
			return core.Int(int(char.Digit))
		}
	})
}

func lookup(t *core.Thread, db *text.Database, args []core.Value) (core.Value, error) {
	const longestName = 256
	name := args[0].Str().String()
	if len(name) > longestName {
		return core.Value{}, core.KeyError.Errorf("name too long")
	}
	if r, ok := db.Lookup(name); ok {
		return t.Chr(r), nil
	}
	if sequence, ok := db.LookupSequence(name); ok {
		return t.Text(sequence), nil
	}
	return core.Value{}, core.KeyError.Errorf("undefined character name '%s'", name)
}

// formOf reads the arguments of normalize and is_normalized, and accounts for the work.
func formOf(t *core.Thread, db *text.Database, args []core.Value) (form text.Form, err error) {
	switch name := args[0].Str().String(); {
	case name == "NFC" || name == "NFD" || name == "NFKC" || name == "NFKD":
		form = text.Form{Compatible: name[2] == 'K', Composed: name[len(name)-1] == 'C'}
	case args[1].Str().Len() > 0:
		return form, core.ValueError.Errorf("invalid normalization form")
	}
	return form, reserveDecomposed(t, db, form, args[1].Str())
}

func normalize(t *core.Thread, db *text.Database, args []core.Value) (core.Value, error) {
	form, err := formOf(t, db, args)
	if err != nil {
		return core.Value{}, err
	}
	if s := args[1].Str(); !s.IsASCII() {
		if normal := db.Normalize(form, s.String()); normal != s.String() {
			return t.Text(normal), nil
		}
	}
	return args[1], nil
}

// reserveDecomposed accounts for normalizing a long text, in which one character can become 18.
func reserveDecomposed(t *core.Thread, db *text.Database, form text.Form, s *core.Str) error {
	const piece, bytesPerRune = 16 << 10, 8
	if t.Limits.Memory == 0 || s.Len() < piece || s.IsASCII() {
		return nil
	}
	form.Composed = false
	runes := 0
	for at := 0; at < s.Len(); at += piece {
		more := text.Len(db.Normalize(form, s.String()[s.Offset(at):s.Offset(min(at+piece, s.Len()))]))
		if err := cmp.Or(t.ReserveGrowth(runes*bytesPerRune, more*bytesPerRune), t.Steps(piece)); err != nil {
			return err
		}
		runes += more
	}
	return nil
}

func isNormalized(t *core.Thread, db *text.Database, args []core.Value) (core.Value, error) {
	form, err := formOf(t, db, args)
	return core.BoolResult(err == nil && (args[1].Str().IsASCII() || db.IsNormal(form, args[1].Str().String())), err)
}

func queries() []query {
	return []query{
		label("category", "Return the general category of a character.", func(c *text.Char) string { return c.Category }),
		label("bidirectional", "Return the bidirectional class of a character.", func(c *text.Char) string { return c.Bidirectional }),
		label("east_asian_width", "Return the East Asian width of a character.", func(c *text.Char) string { return c.EastAsianWidth }),
		number("decimal", text.Decimal, "not a decimal", "Return the value of a decimal digit."),
		number("digit", text.Digit, "not a digit", "Return the value of a digit."),
		number("numeric", text.Numeric, "not a numeric character", "Return the value of a numeric character, as a float."),
		property("combining", "", "Return the canonical combining class of a character.",
			func(_ *core.Thread, db *text.Database, r rune) core.Value { return core.Int(int(db.Char(r).Combining)) }),
		property("mirrored", "", "Return 1 if a character is mirrored in right-to-left text, or else 0.",
			func(_ *core.Thread, db *text.Database, r rune) core.Value {
				return core.Int(core.Bool(db.Is(r, text.Mirrored)).Int())
			}),
		property("decomposition", "", "Return the decomposition mapping of a character.",
			func(t *core.Thread, db *text.Database, r rune) core.Value { return t.Text(db.Decomposition(r)) }),
		property("name", "no such name", "Return the name of a character.",
			func(t *core.Thread, db *text.Database, r rune) core.Value {
				if name := db.Name(r); name != "" {
					return t.Text(name)
				}
				return core.Value{}
			}),
		{"lookup(name: str, /)", "Return the character with a name.", lookup},
		{"normalize(form: str, unistr: str, /)", "Return text in the form NFC, NFD, NFKC or NFKD.", normalize},
		{"is_normalized(form: str, unistr: str, /)", "Test that text is in a normal form.", isNormalized},
	}
}

// Module defines the unicodedata module.
func Module() *core.ModuleDef {
	var funcs []core.Def
	for _, q := range queries() {
		funcs = append(funcs, core.Def{Sig: q.sig, Doc: q.doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return q.run(t, core.UCD, args)
		}})
	}
	return &core.ModuleDef{
		Name:  "unicodedata",
		Doc:   "The Unicode character database.",
		Funcs: funcs,
		Setup: defineUCD,
		Types: []*core.Type{ucdType},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "unidata_version", t.Text(core.UCD.Version))
			m.Set(t, "ucd_3_2_0", (&ucd{ucdType.Header(), text.Unicode("3.2.0")}).Value())
			return nil
		},
	}
}

func defineUCD() {
	spec := &core.Spec{Getters: []core.Getter{
		core.Field("unidata_version", func(t *core.Thread, u *ucd) core.Value { return t.Text(u.db.Version) }),
	}}
	for _, q := range queries() {
		spec.Methods = append(spec.Methods, core.Def{
			Sig: strings.Replace(q.sig, "(", "(self, ", 1), Doc: q.doc,
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return q.run(t, core.As[ucd](args[0]).db, args[1:])
			},
		})
	}
	ucdType.Define(spec)
}
