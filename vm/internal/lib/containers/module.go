// Package containers is the _collections module: deque, defaultdict,
// OrderedDict, and the helpers of namedtuple and Counter.
package containers

import (
	"github.com/pyc/pyc/vm/internal/core"
)

var setup = core.Once{Func: func() {
	defineDefaultdict()
	defineDeque()
	defineDequeIterator()
	defineTypes()
	defineOrdereddict()
}}

// Module defines the _collections module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_collections",
		Setup: setup.Do,
		Doc:   "The built-in types of the collections module.",
		Funcs: []core.Def{{
			Sig: "_count_elements(mapping, iterable, /)", Fn: CountElements,
			Doc: "Add one to mapping[item] for each item of iterable.",
		}, {
			Sig: "_build_tuple(subclass, /, *items)", Fn: buildTuple,
			Doc: "Make an instance of a named tuple.",
		}},
		Types: []*core.Type{
			dequeType, dequeIteratorType, dequeReverseIteratorType, defaultDictType, orderedDictType, core.TupleGetterType,
		},
	}
}

var (
	nameGet     = core.Name{Text: "get"}
	nameSetItem = core.Name{Text: "__setitem__"}
)

// CountElements is _count_elements(mapping, iterable).
func CountElements(t *core.Thread, args []core.Value) (core.Value, error) {
	mapping, zero, one := args[0], core.Int(0), core.Int(1)
	d := mapping.Dict()
	isPlain := d != nil && d.Type().Inherits(core.DictType, nameGet.Str()) && d.Type().Inherits(core.DictType, nameSetItem.Str())
	return core.Done(t.ForEach(args[1], func(key core.Value) error {
		if isPlain {
			if done, err := increment(t, d, key); done || err != nil {
				return err
			}
		}
		count, err := t.CallMethod(mapping, nameGet.Str(), key, zero)
		if err == nil {
			count, err = t.Binary(core.Add, count, one)
		}
		if err != nil {
			return err
		}
		return t.SetItem(mapping, key, count)
	}))
}

// increment counts a key with one lookup, unless its count is not a modest int.
func increment(t *core.Thread, d *core.Dict, key core.Value) (done bool, err error) {
	i, hash, err := d.Locate(t, key)
	if err != nil {
		return false, err
	}
	if i < 0 {
		d.Insert(t, key, hash, core.Int(1))
		return true, nil
	}
	count := &d.Entries()[i].Value
	if done = count.IsSmallInt() && count.Int64() < 1<<62; done {
		*count = core.Int64(count.Int64() + 1)
	}
	return done, nil
}

func newTupleGetter(t *core.Thread, args []core.Value) (core.Value, error) {
	g := core.New[core.TupleGetter](t, core.TupleGetterType)
	g.Index, g.Doc = args[1].Int(), args[2]
	return g.Value(), nil
}

func getField(_ *core.Thread, self, instance, _ core.Value) (core.Value, error) {
	switch i, tuple := core.As[core.TupleGetter](self).Index, instance.Tuple(); {
	case !instance.Given():
		return self, nil
	case tuple == nil:
		return core.Value{}, core.TypeError.Errorf(
			"descriptor for index '%d' for tuple subclasses doesn't apply to '%s' object", i, instance.TypeName())
	case uint(i) >= uint(len(tuple.Items)):
		return core.Value{}, core.IndexError.Errorf("tuple index out of range")
	default:
		return tuple.Items[i], nil
	}
}

func setField(_ *core.Thread, _, _, value core.Value) error {
	if value.Absent() {
		return core.AttributeError.Errorf("can't delete attribute")
	}
	return core.AttributeError.Errorf("can't set attribute")
}

func defineTypes() {
	core.TupleGetterType.Define(&core.Spec{
		Slots: core.Slots{Get: getField, Set: setField, Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
			g := core.As[core.TupleGetter](self)
			return t.Sprintf("_tuplegetter(%d, %s)", g.Index, g.Doc.Or(core.None))
		}},
		Methods: []core.Def{
			{Sig: "__new__(cls, index: int, doc, /)", Fn: newTupleGetter},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				g := core.As[core.TupleGetter](args[0])
				return t.NewTuple(g.Type().Value(), t.NewTuple(core.Int(g.Index), g.Doc.Or(core.None))), nil
			}},
		},
		Getters: []core.Getter{core.Stored("__doc__", func(g *core.TupleGetter) *core.Value { return &g.Doc })},
	})
}
