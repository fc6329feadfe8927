// Package record defines objects that are only named fields: the tuples that
// CPython calls struct sequences, such as os.stat_result, and SimpleNamespace.
package record

import (
	"slices"
	"strings"
	"sync"

	"github.com/pyc/pyc/vm/internal/core"
)

// A Type is a subclass of tuple whose items have names. More fields may follow
// the items, to be reached only by name.
type Type struct {
	class  *core.Type
	items  int
	fields string
	once   sync.Once
	names  []string // of the fields
	// Complete, if set, fills in the fields that a call of the type left as None.
	Complete func(values []core.Value)
}

type record struct {
	core.Tuple
	values []core.Value // the items, then the other fields
}

// Plan makes a record type, which its first use completes. The first items of the
// space-separated fields are the tuple. A field named _ has no attribute.
func Plan(name string, items int, fields string) *Type {
	return &Type{class: core.Plan(name, core.Struct[record], &core.TupleType, 0), items: items, fields: fields}
}

// Class returns the Python class.
func (typ *Type) Class() *core.Type {
	typ.once.Do(typ.define)
	return typ.class
}

func (typ *Type) define() {
	typ.names = strings.Fields(typ.fields)
	spec := &core.Spec{
		Slots: core.Slots{Repr: typ.repr},
		Methods: []core.Def{
			{Sig: "__new__(cls, sequence, dict=?)", Fn: typ.construct},
			{Sig: "__reduce__(self)", Fn: typ.reduce},
			{Sig: "__replace__(self, /, **changes)", Fn: typ.replace},
		},
		Attrs: typ.addAttrs,
	}
	typ.class.Define(spec)
}

// Make returns an instance that owns values, which has one for each field.
func (typ *Type) Make(t *core.Thread, values ...core.Value) core.Value {
	r := core.New[record](t, typ.Class())
	r.Items, r.values = values[:typ.items:typ.items], values
	return r.Value()
}

// Fields returns all the fields of v, or nil if it is not of the type.
func (typ *Type) Fields(v core.Value) []core.Value {
	if v.Type() != typ.class {
		return nil
	}
	return core.As[record](v).values
}

func (typ *Type) named(fields []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "_" })
}

func (typ *Type) addAttrs(dict *core.Dict) {
	for i, field := range typ.names {
		if field != "_" {
			typ.class.AddGetter(dict, core.Member(field, func(r *record) core.Value { return r.values[i] }))
		}
	}
	names := &core.Tuple{Object: core.TupleType.Header()}
	for _, field := range typ.named(typ.names[:typ.items]) {
		names.Items = append(names.Items, core.Intern(field).Value())
	}
	dict.SetStr(core.Intern("__match_args__"), names.Value())
	dict.SetStr(core.Intern("n_sequence_fields"), core.Int(typ.items))
	dict.SetStr(core.Intern("n_fields"), core.Int(len(typ.names)))
	dict.SetStr(core.Intern("n_unnamed_fields"), core.Int(typ.items-len(names.Items)))
}

func (typ *Type) repr(t *core.Thread, self core.Value) (core.Value, error) {
	names, parts := typ.named(typ.names), make([]string, typ.items)
	for i, item := range self.Tuple().Items {
		repr, err := t.Repr(item)
		if err != nil {
			return core.Value{}, err
		}
		parts[i] = names[i] + "=" + repr.String()
	}
	return t.Text(typ.class.Name + "(" + strings.Join(parts, ", ") + ")"), nil
}

func (typ *Type) construct(t *core.Thread, args []core.Value) (core.Value, error) {
	if !args[1].IsIterable() {
		return core.Value{}, core.TypeError.Errorf("constructor requires a sequence")
	}
	values, err := t.Collect(args[1])
	if err != nil {
		return core.Value{}, err
	}
	extra := args[2].Or(t.NewDict().Value()).Dict()
	if extra == nil {
		return core.Value{}, core.TypeError.Errorf("%s() takes a dict as second arg, if any", typ.class.Name)
	}
	if err := typ.checkLength(len(values)); err != nil {
		return core.Value{}, err
	}
	values, used := slices.Clone(values), 0
	for _, field := range typ.names[len(values):] {
		value := extra.GetStr(t.Intern(field))
		if !value.Absent() {
			used++
		}
		values = append(values, value.Or(core.None))
	}
	if used < extra.Len() {
		return core.Value{}, core.TypeError.Errorf("%s() got duplicate or unexpected field name(s)", typ.class.Name)
	}
	if typ.Complete != nil {
		typ.Complete(values)
	}
	return typ.Make(t, values...), nil
}

func (typ *Type) checkLength(given int) error {
	bound, limit := "an at least", typ.items
	switch {
	case given > len(typ.names):
		bound, limit = "an at most", len(typ.names)
	case given >= typ.items:
		return nil
	}
	if typ.items == len(typ.names) {
		bound = "a"
	}
	return core.TypeError.Errorf("%s() takes %s %d-sequence (%d-sequence given)", typ.class.Name, bound, limit, given)
}

func (typ *Type) reduce(t *core.Thread, args []core.Value) (core.Value, error) {
	values, extra := typ.Fields(args[0]), t.NewDict()
	for i := typ.items; i < len(values); i++ {
		extra.SetStr(t.Intern(typ.names[i]), values[i])
	}
	return t.NewTuple(typ.class.Value(), t.NewTuple(t.NewTuple(values[:typ.items]...), extra.Value())), nil
}

func (typ *Type) replace(t *core.Thread, args []core.Value) (core.Value, error) {
	if slices.Contains(typ.names, "_") {
		return core.Value{}, core.TypeError.Errorf("__replace__() is not supported for %s because it has unnamed field(s)", typ.class.Name)
	}
	values := slices.Clone(typ.Fields(args[0]))
	var unknown []core.Value
	for name, value := range args[1].Or(t.NewDict().Value()).Dict().All() {
		if i := slices.Index(typ.names, name.Str().String()); i >= 0 {
			values[i] = value
		} else {
			unknown = append(unknown, name)
		}
	}
	if unknown != nil {
		return core.Value{}, t.Errorf(core.TypeError, "got unexpected field name(s): %s", t.NewList(unknown).Value())
	}
	return typ.Make(t, values...), nil
}
