package record

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

type namespace struct{ core.Object }

// NamespaceType is types.SimpleNamespace.
var NamespaceType = core.Declare[namespace]("types.SimpleNamespace", core.ObjectType, core.BaseType|core.HasDict)

// A Field is a name with its value.
type Field struct {
	Name  string
	Value core.Value
}

// NewNamespace returns a SimpleNamespace.
func NewNamespace(t *core.Thread, fields []Field) core.Value {
	v := core.New[namespace](t, NamespaceType).Value()
	for _, field := range fields {
		t.DictOf(v).SetStr(t.Intern(field.Name), field.Value)
	}
	return v
}

func initNamespace(t *core.Thread, args []core.Value) (core.Value, error) {
	own := t.DictOf(args[0])
	if args[1].Absent() && !args[2].Absent() && len(own.Entries()) == 0 {
		own.Take(args[2].Dict())
		return core.None, nil
	}
	for _, fields := range args[1:] {
		if fields.Absent() {
			continue
		}
		if fields.Type() != core.DictType {
			var err error
			if fields, err = t.Call(core.DictType.Value(), fields); err != nil {
				return core.Value{}, err
			}
		}
		for name, value := range fields.Dict().All() {
			if name.Str() == nil {
				return core.Value{}, core.TypeError.Errorf("keywords must be strings")
			}
			own.SetStr(name.Str(), value)
		}
	}
	return core.None, nil
}

func namespaceRepr(t *core.Thread, self core.Value) (core.Value, error) {
	name := self.TypeName()
	if self.Type() == NamespaceType {
		name = "namespace"
	}
	if !t.EnterRepr(self) {
		return t.Text(name + "(...)"), nil
	}
	defer t.LeaveRepr()
	var parts []string
	for key, value := range t.DictOf(self).Copy(t).All() {
		if key.Str() == nil || key.Str().Len() == 0 {
			continue
		}
		repr, err := t.Repr(value)
		if err != nil {
			return core.Value{}, err
		}
		parts = append(parts, key.Str().String()+"="+repr.String())
	}
	return t.Text(name + "(" + strings.Join(parts, ", ") + ")"), nil
}

func compareNamespaces(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if !other.Is(NamespaceType) || !op.IsEquality() {
		return core.NotImplemented, nil
	}
	return t.Compare(t.DictOf(self).Value(), t.DictOf(other).Value(), op)
}

func replaceInNamespace(t *core.Thread, args []core.Value) (core.Value, error) {
	result, err := t.Call(args[0].Type().Value())
	if err != nil {
		return core.Value{}, err
	}
	if !result.Is(NamespaceType) {
		return core.Value{}, core.TypeError.Errorf("expect %s type, but %s() returned '%s' object",
			NamespaceType.Name, args[0].TypeName(), result.TypeName())
	}
	_, err = initNamespace(t, []core.Value{result, t.DictOf(args[0]).Value(), args[1]})
	return result, err
}

func init() { core.BeforeFirstInterp(defineNamespace) }

func defineNamespace() {
	NamespaceType.Define(&core.Spec{
		Doc:   "An object that holds only the attributes given to it.",
		Slots: core.Slots{Repr: namespaceRepr, Compare: compareNamespaces, Hash: core.Unhashable},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, mapping_or_iterable=?, /, **kwargs)", Fn: initNamespace},
			{Sig: "__replace__(self, /, **changes)", Fn: replaceInNamespace},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.NewTuple(args[0].Type().Value(), core.EmptyTuple.Value(), t.DictOf(args[0]).Value()), nil
			}},
		},
	})
}
