package generics

import "github.com/pyc/pyc/vm/internal/core"

// A typeAlias is what a type statement makes.
type typeAlias struct {
	core.Object
	name       core.Value
	parameters []core.Value
	value      lazy
	module     core.Value // absent if it is that of the function in value
}

var typeAliasType = core.Declare[typeAlias]("typing.TypeAliasType", core.ObjectType, 0)

func newTypeAlias(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[3].Tuple() == nil {
		return core.Value{}, core.TypeError.Errorf("type_params must be a tuple")
	}
	a := core.New[typeAlias](t, typeAliasType)
	a.name, a.value.value, a.parameters, a.module = args[1], args[2], args[3].Tuple().Items, t.CallerModule(0).Or(core.None)
	return a.Value(), nil
}

func typeAliasGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	if len(core.As[typeAlias](self).parameters) == 0 {
		return core.Value{}, core.TypeError.Errorf("Only generic type aliases are subscriptable")
	}
	return NewAlias(t, self, key)
}

func typeAliasName(_ *core.Thread, self core.Value) (core.Value, error) {
	return core.As[typeAlias](self).name, nil
}

func init() { core.BeforeFirstInterp(defineTypeAlias) }

func defineTypeAlias() {
	typeAliasType.Define(&core.Spec{
		Doc:   "A name for a type, as the type statement makes it.",
		Slots: core.Slots{Repr: typeAliasName, GetItem: typeAliasGetItem, Binary: core.BinarySlots{core.Or: unite}},
		Methods: []core.Def{
			{Sig: "__new__(cls, name: str, value, *, type_params=())", Fn: newTypeAlias},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return typeAliasName(t, args[0])
			}},
		},
		Getters: []core.Getter{
			{Name: "__name__", Get: typeAliasName, Set: core.ReadOnly},
			core.Field("__type_params__", func(t *core.Thread, a *typeAlias) core.Value { return t.NewTuple(a.parameters...) }),
			{Name: "__value__", Get: func(t *core.Thread, self core.Value) (core.Value, error) {
				return core.As[typeAlias](self).value.get(t, core.None)
			}},
			{Name: "__parameters__", Get: func(t *core.Thread, self core.Value) (core.Value, error) {
				s := t.Script()
				return s.Result(unpackVariadics(s, core.As[typeAlias](self).parameters))
			}},
			{Name: "__module__", Get: func(t *core.Thread, self core.Value) (core.Value, error) {
				a := core.As[typeAlias](self)
				if a.module.Absent() {
					return t.GetAttr(a.value.compute, t.Intern("__module__"))
				}
				return a.module, nil
			}},
		},
	})
}
