// Package weakrefs is the weakref module: weak references, proxies, containers and finalizers.
package weakrefs

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// RefType is weakref.ref.
var RefType = core.Plan("weakref.ReferenceType", core.Struct[core.WeakRef], &core.ObjectType, core.BaseType)

// Native defines the _weakref module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_weakref",
		Setup: setup.Do,
		Doc:   "References that do not keep their objects alive.",
		Funcs: []core.Def{
			{Sig: "proxy(object, callback=None, /)", Fn: newProxy},
			{Sig: "getweakrefcount(object, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.Int(len(t.WeakRefs(args[0]))), nil
			}},
			{Sig: "getweakrefs(object, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				list, refs := t.NewList(nil), slices.Clone(t.WeakRefs(args[0]))
				slices.Reverse(refs)
				slices.SortStableFunc(refs, func(a, b *core.WeakRef) int { return rank(a) - rank(b) })
				for _, ref := range refs {
					list.Append(t, ref.Value())
				}
				return list.Value(), nil
			}},
			{Sig: "_remove_dead_weakref(dct, key, /)", Fn: removeDead},
		},
		Types: []*core.Type{RefType, proxyType, callableProxyType},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "ref", RefType.Value())
			return nil
		},
	}
}

// New returns a weak reference or a proxy of type cls. Those of a built-in type
// that have no callback are shared.
func New(t *core.Thread, cls *core.Type, object, callback core.Value) (core.Value, error) {
	if !callback.Given() && cls.Flags&core.Heap == 0 {
		for _, ref := range t.WeakRefs(object) {
			if !ref.IsShared() {
				break
			} else if ref.Type() == cls {
				return ref.Value(), nil
			}
		}
	}
	ref := core.New[core.WeakRef](t, cls)
	if callback.Given() {
		ref.Callback = callback
	}
	return ref.Value(), t.AddWeakRef(ref, object)
}

// rank puts an object's shared reference first, and its shared proxy next, as CPython lists them.
func rank(ref *core.WeakRef) int {
	switch {
	case !ref.IsShared():
		return 2
	case ref.Type() != RefType:
		return 1
	}
	return 0
}

func referentOf(v core.Value) core.Value { return core.As[core.WeakRef](v).Referent }

func removeDead(t *core.Thread, args []core.Value) (core.Value, error) {
	dict := args[0].Dict()
	if dict == nil {
		return core.Value{}, core.TypeError.Errorf("_remove_dead_weakref() argument 1 must be dict, not %s", args[0].TypeName())
	}
	value, err := dict.Get(t, args[1])
	switch {
	case value.Absent():
	case core.As[core.WeakRef](value) == nil:
		err = core.TypeError.Errorf("not a weakref")
	case referentOf(value).Absent():
		_, err = dict.Delete(t, args[1])
	}
	return core.None, err
}

func refHash(t *core.Thread, self core.Value) (hash int64, err error) {
	ref := core.As[core.WeakRef](self)
	if ref.Hash != 0 {
		return ref.Hash, nil
	}
	if ref.Referent.Absent() {
		return 0, core.TypeError.Errorf("weak object has gone away")
	}
	ref.Hash, err = t.Hash(ref.Referent)
	return ref.Hash, err
}

func refCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if !op.IsEquality() || !other.Is(RefType) {
		return core.NotImplemented, nil
	}
	a, b := referentOf(self), referentOf(other)
	if a.Absent() || b.Absent() {
		return core.Bool((self == other) == (op == core.Eq)), nil
	}
	return t.Compare(a, b, op)
}

func describe(kind string) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		object, name := referentOf(self), ""
		if object.Absent() {
			return t.Sprintf("<%s at %#x; dead>", kind, self.ID())
		}
		if s, _ := t.LookupSpecial(object, core.Intern("__name__")); s.Str() != nil && kind == "weakref" {
			name = " (" + s.Str().String() + ")"
		}
		return t.Sprintf("<%s at %#x; to '%s' at %#x%s>", kind, self.ID(), object.Type().FullName(), object.ID(), name)
	}
}

func checkCount(method string, args []core.Value) error {
	switch {
	case len(args) < 1:
		return core.TypeError.Errorf("%s expected at least 1 argument, got 0", method)
	case len(args) > 2:
		return core.TypeError.Errorf("%s expected at most 2 arguments, got %d", method, len(args))
	}
	return nil
}

func defineRef() {
	RefType.Define(&core.Spec{
		Slots: core.Slots{
			Hash: refHash, Compare: refCompare, Repr: describe("weakref"),
			Call: func(_ *core.Thread, self core.Value, args []core.Value, _ []*core.Str) (core.Value, error) {
				if len(args) > 0 {
					return core.Value{}, core.TypeError.Errorf("weakref expected 0 arguments, got %d", len(args))
				}
				return referentOf(self).Or(core.None), nil
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				if err := checkCount("__new__", args[2:]); err != nil {
					return core.Value{}, err
				}
				callback := core.None
				if len(args) > 3 {
					callback = args[3]
				}
				return New(t, args[0].AsType(), args[2], callback)
			}},
			{Sig: "__init__(self, *args, **kwargs)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				if !args[1].Absent() {
					return core.Value{}, core.TypeError.Errorf("ref() takes no keyword arguments")
				}
				return core.None, checkCount("__init__", args[2:])
			}},
			{Sig: "__class_getitem__(cls, item, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.Library.NewGenericAlias(t, args[0], args[1])
			}},
		},
		Getters: []core.Getter{
			core.Field("__callback__", func(_ *core.Thread, ref *core.WeakRef) core.Value { return ref.Callback.Or(core.None) }),
		},
	})
}
