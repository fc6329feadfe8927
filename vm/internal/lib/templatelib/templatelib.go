// Package templatelib is the string.templatelib module: the objects that a
// template string literal evaluates to.
package templatelib

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

// A template has one more string than it has interpolations, which lie between them.
type template struct {
	core.Object
	strings, interpolations []core.Value
}

type interpolation struct {
	core.Object
	parts [4]core.Value
}

var partNames = [...]string{"value", "expression", "conversion", "format_spec"}

var (
	templateType      = core.Plan("string.templatelib.Template", core.Struct[template], &core.ObjectType, 0)
	interpolationType = core.Plan("string.templatelib.Interpolation", core.Struct[interpolation], &core.ObjectType, 0)
)

// BuildInterpolation is the instruction: its operands are the value, the
// expression, the number of the conversion and the format spec.
func BuildInterpolation(t *core.Thread, args []core.Value) (core.Value, error) {
	setup.Do()
	conversion := core.None
	if n := args[2].Int(); n >= 1 && n <= 3 {
		conversion = t.Chr(rune("sra"[n-1]))
	}
	return newInterpolation(t, []core.Value{{}, args[0], args[1], conversion, args[3].Or(core.EmptyStr)})
}

func newInterpolation(t *core.Thread, args []core.Value) (core.Value, error) {
	if s := args[3].Str(); s != nil && !slices.Contains([]string{"s", "r", "a"}, s.String()) {
		return core.Value{}, core.ValueError.Errorf("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'")
	}
	made := core.New[interpolation](t, interpolationType)
	copy(made.parts[:], args[1:])
	return made.Value(), nil
}

// BuildTemplate is the instruction: its operands are a tuple of strings and one of interpolations.
func BuildTemplate(t *core.Thread, args []core.Value) (core.Value, error) {
	setup.Do()
	strings, interpolations := args[0].Tuple(), args[1].Tuple()
	if strings == nil || interpolations == nil {
		return core.Value{}, core.TypeError.Errorf("a template is made of two tuples")
	}
	return fromParts(t, (&template{strings: strings.Items, interpolations: interpolations.Items}).parts())
}

// parts returns the strings and the interpolations in order, without empty strings.
func (tpl *template) parts() (parts []core.Value) {
	for i := range max(len(tpl.strings), len(tpl.interpolations)) {
		if i < len(tpl.strings) && tpl.strings[i] != core.EmptyStr {
			parts = append(parts, tpl.strings[i])
		}
		if i < len(tpl.interpolations) {
			parts = append(parts, tpl.interpolations[i])
		}
	}
	return parts
}

func fromParts(t *core.Thread, parts []core.Value) (_ core.Value, err error) {
	tpl := core.New[template](t, templateType)
	tpl.strings = []core.Value{core.EmptyStr}
	for _, part := range parts {
		switch last := &tpl.strings[len(tpl.strings)-1]; {
		case part.Type() == interpolationType:
			tpl.strings, tpl.interpolations = append(tpl.strings, core.EmptyStr), append(tpl.interpolations, part)
		case part.Str() == nil:
			return core.Value{}, core.TypeError.Errorf(
				"Template.__new__ *args need to be of type 'str' or 'Interpolation', got %s", part.Type().FullName())
		case *last == core.EmptyStr:
			*last = part
		default:
			if *last, err = t.ConcatStr(last.Str(), part.Str()); err != nil {
				return core.Value{}, err
			}
		}
	}
	return tpl.Value(), nil
}

func concat(t *core.Thread, a, b core.Value) (core.Value, error) {
	other := core.As[template](b)
	if other == nil {
		return core.Value{}, core.TypeError.Errorf(`can only concatenate %s (not "%s") to %[1]s`, templateType.Name, b.Type().FullName())
	}
	return fromParts(t, append(core.As[template](a).parts(), other.parts()...))
}

func values(t *core.Thread, tpl *template) core.Value {
	tuple := t.MakeTuple(len(tpl.interpolations))
	for i, item := range tpl.interpolations {
		tuple.Items[i] = core.As[interpolation](item).parts[0]
	}
	return tuple.Value()
}

func convert(s *core.Script, args []core.Value) core.Value {
	if args[1].IsNone() {
		return args[0]
	}
	conversion := s.Text(args[1])
	if result := s.Check(fmtspec.Convert(s.T, args[0], conversion)); !result.Absent() {
		return result
	}
	return s.Raise(core.ValueError, "invalid conversion specifier: %s", conversion)
}

// Module defines the string.templatelib module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "string.templatelib",
		Setup: setup.Do,
		Doc:   "The objects that template string literals make.",
		Types: []*core.Type{templateType, interpolationType},
		Funcs: []core.Def{{Sig: "convert(obj, /, conversion)", Fn: core.Scripted(convert), Doc: "Apply !s, !r or !a."}},
	}
}

// Template strings make these types without an import.
var setup = core.Once{Func: defineTypes}

func defineTypes() {
	templateType.Define(&core.Spec{
		Slots: core.Slots{
			Concat: concat,
			Iter: func(t *core.Thread, self core.Value) (core.Value, error) {
				return t.Iter(t.TakeTuple(core.As[template](self).parts()))
			},
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				tpl := core.As[template](self)
				return t.Sprintf("Template(strings=%s, interpolations=%s)", t.TakeTuple(tpl.strings), t.TakeTuple(tpl.interpolations))
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, /, *args)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return fromParts(t, args[1:]) }},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.NewTuple(templateType.Value(), t.TakeTuple(core.As[template](args[0]).parts())), nil
			}},
			generics.ClassGetItem,
		},
		Getters: []core.Getter{
			core.Field("strings", func(t *core.Thread, tpl *template) core.Value { return t.TakeTuple(tpl.strings) }),
			core.Field("interpolations", func(t *core.Thread, tpl *template) core.Value { return t.TakeTuple(tpl.interpolations) }),
			core.Field("values", values),
		},
	})

	spec := &core.Spec{
		Slots: core.Slots{Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
			return t.Sprintf("Interpolation%s", t.NewTuple(core.As[interpolation](self).parts[:]...))
		}},
		Methods: []core.Def{
			{Sig: "__new__(cls, value, expression: str = '', conversion: str|None = None, format_spec: str = '')", Fn: newInterpolation},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.NewTuple(interpolationType.Value(), t.NewTuple(core.As[interpolation](args[0]).parts[:]...)), nil
			}},
			generics.ClassGetItem,
		},
		Attrs: func(dict *core.Dict) {
			names := &core.Tuple{Object: core.TupleType.Header()}
			for _, name := range partNames {
				names.Items = append(names.Items, core.Intern(name).Value())
			}
			dict.SetStr(core.Intern("__match_args__"), names.Value())
		},
	}
	for i, name := range partNames {
		spec.Getters = append(spec.Getters, core.Field(name, func(_ *core.Thread, in *interpolation) core.Value { return in.parts[i] }))
	}
	interpolationType.Define(spec)
}
