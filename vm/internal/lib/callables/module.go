// Package callables is the _functools module: partial, reduce, cmp_to_key and
// the wrapper behind lru_cache.
package callables

import (
	"github.com/pyc/pyc/vm/internal/core"
)

var setup = core.Once{Func: func() {
	keywordMark = new(core.ObjectType.Header()).Value()
	defineCache()
	defineTypes()
	definePartial()
}}

// Module defines the _functools module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_functools",
		Setup: setup.Do,
		Doc:   "The built-in part of the functools module.",
		Funcs: []core.Def{
			{Sig: "cmp_to_key(mycmp)", Fn: cmpToKey, Doc: "Make a key function of a function that compares two values."},
			{
				Sig: "reduce(function, iterable, initial=?, /)", Fn: reduce,
				Doc: "Combine the items from left to right with a function of two arguments.",
			},
		},
		Types: []*core.Type{partialType, cacheType},
	}
}

func reduce(t *core.Thread, args []core.Value) (core.Value, error) {
	function, total := args[0], args[2]
	it, err := t.Iter(args[1])
	if core.Raised(err, core.TypeError) {
		err = core.TypeError.Errorf("reduce() arg 2 must support iteration")
	}
	if err == nil {
		kept := t.MakeTuple(1)
		t.Keep(kept.Value())
		defer t.Release()
		err = t.ForEach(it, func(item core.Value) (err error) {
			if !total.Absent() {
				item, err = t.Call(function, total, item)
			}
			total, kept.Items[0] = item, item
			return err
		})
	}
	switch {
	case err != nil:
		return core.Value{}, err
	case total.Absent():
		return core.Value{}, core.TypeError.Errorf("reduce() of empty iterable with no initial value")
	}
	return total, nil
}

// A key orders its object by a comparison function. One without an object is the key function.
type key struct {
	core.Object
	compare, object core.Value
}

var keyType = core.Plan("functools.KeyWrapper", core.Struct[key], &core.ObjectType, 0)

func newKey(t *core.Thread, compare, object core.Value) (core.Value, error) {
	t.Charge(3 * core.ValueSize)
	return (&key{keyType.Header(), compare, object}).Value(), nil
}

func cmpToKey(t *core.Thread, args []core.Value) (core.Value, error) {
	return newKey(t, args[0], core.Value{})
}

func callKey(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
	switch {
	case len(args) > 1:
		return core.Value{}, core.TypeError.Errorf("K() takes at most 1 argument (%d given)", len(args))
	case len(args) == 0 || len(names) == 1 && names[0].String() != "obj":
		return core.Value{}, core.TypeError.Errorf("K() missing required argument 'obj' (pos 1)")
	}
	return newKey(t, core.As[key](self).compare, args[0])
}

func compareKeys(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := core.As[key](self), core.As[key](other)
	switch {
	case b == nil:
		return core.Value{}, core.TypeError.Errorf("other argument must be K instance")
	case a.object.Absent() || b.object.Absent():
		return core.Value{}, core.AttributeError.Errorf("object")
	}
	order, err := t.Call(a.compare, a.object, b.object)
	switch {
	case err != nil:
		return core.Value{}, err
	case order.IsSmallInt():
		return core.Bool(op.Holds(order.Int())), nil
	}
	return t.Compare(order, core.Int(0), op)
}

func defineTypes() {
	keyType.Define(&core.Spec{
		Slots: core.Slots{Call: callKey, Compare: compareKeys, Hash: core.Unhashable},
		Getters: []core.Getter{
			core.Stored("obj", func(k *key) *core.Value { return &k.object }),
			core.Field("__text_signature__", func(t *core.Thread, _ *key) core.Value { return t.Text("(obj)") }),
		},
	})
}
