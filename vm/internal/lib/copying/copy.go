// Package copying is the copy and copyreg modules.
package copying

import (
	_ "embed"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/weakrefs"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

//go:embed copy.py
var copySource string

// Copy defines the copy module.
func Copy() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "copy", Source: copySource, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"copy": shallowCopy,
			"deepcopy": func(c *outline.Call, args []core.Value) core.Value {
				memo := args[1]
				if memo.IsNone() {
					if isAtomic(args[0]) {
						return args[0]
					}
					memo = c.T.NewDictSized(usualCopies).Value()
				}
				return copier{c, memo}.copy(args[0])
			},
			"replace": func(c *outline.Call, args []core.Value) core.Value {
				if method := c.LookupAttr(c.Attr(args[0], "__class__"), "__replace__"); method.Given() {
					return c.Apply(method, core.EmptyTuple.Value(), args[1], args[0])
				}
				return c.Raise(core.TypeError, "replace() does not support %s objects", c.ClassName(args[0]))
			},
			"_keep_alive": func(c *outline.Call, args []core.Value) core.Value {
				copier{c, args[1]}.keepAlive(args[0])
				return core.None
			},
			"_reconstruct": func(c *outline.Call, args []core.Value) core.Value {
				return copier{c, args[1]}.rebuild(args[0], args[2:])
			},
		}
	}})
}

// usualCopies is how many objects a new memo has room for.
const usualCopies = 8

// isAtomic reports whether even a deep copy of v is v itself.
func isAtomic(v core.Value) bool {
	switch v.Type() {
	case core.StrType, core.IntType, core.FloatType, core.NoneType, core.BoolType, core.BytesType, core.ComplexType,
		core.EllipsisType, core.NotImplementedType, core.FunctionType, core.BuiltinFunctionType, core.CodeType,
		core.PropertyType, core.RangeType, weakrefs.RefType:
		return true
	}
	return v.AsType() != nil
}

func shallowCopy(c *outline.Call, args []core.Value) core.Value {
	v := args[0]
	switch cls := v.Type(); {
	case isAtomic(v) || cls == core.TupleType || cls == sets.FrozenType || cls == core.SliceType:
		return v
	case cls == core.ListType || cls == core.DictType || cls == sets.Type || cls == core.ByteArrayType:
		return c.Method(v, "copy")
	}
	custom := c.Find(c.Global("_copy_dispatch"), v.Type().Value())
	if custom.Absent() {
		custom = c.LookupAttr(v.Type().Value(), "__copy__")
	}
	if custom.Given() {
		return c.Call(custom, v)
	}
	return copier{c, core.None}.reduced(v)
}

// call is embedded under this name so as not to hide its method Call.
type call = outline.Call

// A copier makes deep copies, or shallow ones if its memo is None.
type copier struct {
	*call
	memo core.Value
}

func (c copier) id(v core.Value) core.Value { return c.T.NewUint(v.ID()) }

// remembered returns the copy that was made of v, or an absent value.
func (c copier) remembered(v core.Value) core.Value {
	if c.memo.Type() == core.DictType {
		return c.Check(c.memo.Dict().Get(c.T, c.id(v)))
	}
	if found := c.Method(c.memo, "get", c.id(v), c.memo); found != c.memo {
		return found
	}
	return core.Value{}
}

// remember notes that twin is the copy of v.
func (c copier) remember(v, twin core.Value) {
	if c.memo.Type() == core.DictType && c.OK() {
		c.Fail(c.memo.Dict().Set(c.T, c.id(v), twin))
	} else {
		c.SetItem(c.memo, c.id(v), twin)
	}
}

// keepAlive holds on to an original, so that no other object can get its id.
func (c copier) keepAlive(v core.Value) {
	switch kept := c.Find(c.memo, c.id(c.memo)); {
	case kept.Absent():
		items := c.T.MakeValues(usualCopies)[:1]
		items[0] = v
		c.remember(c.memo, c.T.NewList(items).Value())
	case kept.List() != nil:
		kept.List().Append(c.T, v)
	}
}

func (c copier) copy(v core.Value) core.Value {
	if v.IsSmallInt() || v.IsStr() {
		return v
	}
	return c.copyOther(v)
}

func (c copier) copyOther(v core.Value) core.Value {
	if c.memo.IsNone() || isAtomic(v) {
		return v
	}
	if twin := c.remembered(v); !twin.Absent() {
		return twin
	}
	if !c.Enter(" while copying an object") {
		return core.None
	}
	twin := c.deepCopy(v)
	c.T.Leave()
	if twin != v {
		c.remember(v, twin)
		c.keepAlive(v)
	}
	return twin
}

func (c copier) deepCopy(v core.Value) core.Value {
	switch v.Type() {
	case core.ListType:
		original := v.List()
		twin := c.T.NewList(c.T.MakeValues(len(original.Items))[:0])
		c.remember(v, twin.Value())
		for i := 0; i < len(original.Items) && c.OK(); i++ {
			twin.Append(c.T, c.copy(original.Items[i]))
		}
		return twin.Value()
	case core.DictType:
		return c.copyDict(v.Dict())
	case core.TupleType:
		return c.copyTuple(v)
	case core.MethodType:
		return c.T.NewMethod(c.Attr(v, "__func__"), c.copy(c.Attr(v, "__self__")))
	}
	if custom := c.Find(c.Global("_deepcopy_dispatch"), v.Type().Value()); custom.Given() {
		return c.Call(custom, v, c.memo)
	}
	if custom := c.LookupAttr(v, "__deepcopy__"); custom.Given() {
		return c.Call(custom, c.memo)
	}
	return c.reduced(v)
}

func (c copier) copyDict(original *core.Dict) core.Value {
	size := original.Len()
	twin := c.T.NewDictSized(size)
	c.remember(original.Value(), twin.Value())
	for key, value := range original.All() {
		value = c.copy(value)
		c.Fail(twin.Set(c.T, c.copy(key), value))
		if original.Len() != size {
			c.Raise(core.RuntimeError, "dictionary changed size during iteration")
		}
		if !c.OK() {
			break
		}
	}
	return twin.Value()
}

// copyTuple returns v itself if none of its items needed a copy.
func (c copier) copyTuple(v core.Value) core.Value {
	original := v.Tuple().Items
	items, differs := c.T.MakeValues(len(original)), false
	for i, item := range original {
		items[i] = c.copy(item)
		differs = differs || items[i] != item
	}
	if !differs {
		return v
	}
	// If an item leads back to the tuple, it has been copied meanwhile.
	return c.remembered(v).Or(c.T.TakeTuple(items))
}

// reduced copies v by taking it apart as pickle would.
func (c copier) reduced(v core.Value) core.Value {
	const protocol = 4
	var recipe core.Value
	if reduce := c.Find(c.Global("dispatch_table"), v.Type().Value()); reduce.Given() {
		recipe = c.Call(reduce, v)
	} else if reduce := c.LookupAttr(v, "__reduce_ex__"); reduce.Given() {
		recipe = c.Call(reduce, core.Int(protocol))
	} else if reduce := c.LookupAttr(v, "__reduce__"); reduce.Given() {
		recipe = c.Call(reduce)
	} else {
		depth := "deep"
		if c.memo.IsNone() {
			depth = "shallow"
		}
		return c.Throw(c.Global("Error").AsType(), c.T.Text("un("+depth+")copyable object of type "+c.Repr(v.Type().Value())))
	}
	if recipe.Str() != nil { // the name of a global
		return v
	}
	given, ok := recipe.Items()
	if !ok {
		given = c.Collect(recipe)
	}
	if len(given) < 2 || len(given) > recipeSize {
		return c.Raise(core.TypeError, "__reduce__ must return from 2 to %d items, not %d", recipeSize, len(given))
	}
	parts := [recipeSize]core.Value{2: core.None, core.None, core.None}
	copy(parts[:], given)
	return c.rebuild(v, parts[:])
}

// A recipe is a callable, its arguments, a state, list items and dict items.
const recipeSize = 5

func (c copier) rebuild(v core.Value, recipe []core.Value) core.Value {
	arguments := c.Collect(recipe[1])
	for i, arg := range arguments {
		arguments[i] = c.copy(arg)
	}
	twin := c.Call(recipe[0], arguments...)
	if !c.memo.IsNone() {
		c.remember(v, twin)
	}
	if !recipe[2].IsNone() {
		c.restore(twin, c.copy(recipe[2]))
	}
	if !recipe[3].IsNone() {
		for item := range c.Each(recipe[3]) {
			c.Method(twin, "append", c.copy(item))
		}
	}
	if !recipe[4].IsNone() {
		for key, value := range c.Pairs(recipe[4]) {
			c.SetItem(twin, c.copy(key), c.copy(value))
		}
	}
	return twin
}

func (c copier) restore(twin, state core.Value) {
	if setState := c.LookupAttr(twin, "__setstate__"); !setState.Absent() {
		c.Call(setState, state)
		return
	}
	slots := core.None
	if pair := state.Tuple(); pair != nil && len(pair.Items) == 2 {
		state, slots = pair.Items[0], pair.Items[1]
	}
	if !state.IsNone() {
		c.Method(c.Attr(twin, "__dict__"), "update", state)
	}
	if !slots.IsNone() {
		for name, value := range c.Entries(slots) {
			c.Run("setattr", twin, name, value)
		}
	}
}
