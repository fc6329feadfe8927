package weakrefs

import (
	_ "embed"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

type call = outline.Call

var (
	//go:embed weakrefset.py
	setSource string
	//go:embed weakref.py
	source string
)

// Set defines the _weakrefset module.
func Set() *core.ModuleDef {
	setup.Do()
	return outline.Define(outline.Module{Name: "_weakrefset", Source: setSource, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"WeakSet.__init__":     initSet,
			"WeakSet.__contains__": holdsReferenceTo,
			"WeakSet.pop":          popMember,
			"WeakSet.update":       addMembers,
		}
	}})
}

// Module defines the weakref module. Its containers iterate over a copy, since any loop can make them lose entries.
func Module() *core.ModuleDef {
	setup.Do()
	return outline.Define(outline.Module{Name: "weakref", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"WeakMethod.__new__":      newMethod,
			"WeakMethod.__call__":     rebind,
			"WeakMethod.__eq__":       equalMethods,
			"_on_part_gone.part_gone": partGone,

			"_absorb": func(c *call, args []core.Value) core.Value { return absorb(c, args[0], args[1:]) },
			"_filled": func(c *call, args []core.Value) core.Value { return absorb(c, args[0], args[1].Tuple().Items) },
			"_deepcopy": func(c *call, args []core.Value) core.Value {
				return c.Call(c.Import("copy", "deepcopy"), args...)
			},
			"WeakKeyDictionary.__contains__": holdsReferenceTo,
			"WeakKeyDictionary.popitem":      popLiving(0),
			"WeakValueDictionary.__contains__": func(c *call, args []core.Value) core.Value {
				return core.Bool(livingValue(c, args).Given())
			},
			"WeakValueDictionary.__getitem__": getValue,
			"WeakValueDictionary.__setitem__": setValue,
			"WeakValueDictionary.get":         func(c *call, args []core.Value) core.Value { return livingValue(c, args).Or(args[2]) },
			"WeakValueDictionary.pop":         popValue,
			"WeakValueDictionary.popitem":     popLiving(1),
			"WeakValueDictionary.setdefault":  setDefaultValue,

			"finalize.__init__":  initFinalizer,
			"finalize.__call__":  runFinalizer,
			"finalize.__repr__":  describeFinalizer,
			"finalize._exitfunc": finalizeAtExit,
			"finalize.atexit":    setAtExit,
			"finalize.detach":    detach,
			"finalize.peek":      peek,
		}
	}})
}

func dataOf(c *call, container core.Value) core.Value { return c.Attr(container, "data") }

// living returns what a reference refers to, or an absent value.
func living(reference core.Value) core.Value {
	if !reference.Given() || !reference.Is(RefType) {
		return core.Value{}
	}
	return referentOf(reference)
}

func initSet(c *call, args []core.Value) core.Value {
	if c.SetAttr(args[0], "data", c.Run("set")); args[1].Given() {
		c.Method(args[0], "update", args[1])
	}
	return core.None
}

func holdsReferenceTo(c *call, args []core.Value) core.Value {
	if args[1].Type().Flags&core.WeakRefs == 0 {
		return core.False
	}
	return core.Bool(c.Contains(dataOf(c, args[0]), c.Check(New(c.T, RefType, args[1], core.None))))
}

func popMember(c *call, args []core.Value) core.Value {
	for data := dataOf(c, args[0]); c.Truth(data); {
		if member := living(c.Method(data, "pop")); member.Given() {
			return member
		}
	}
	return c.Raise(core.KeyError, "pop from empty WeakSet")
}

func addMembers(c *call, args []core.Value) core.Value {
	data := dataOf(c, args[0])
	isPlain, discard := args[0].Type().Value() == c.Global("WeakSet"), c.Attr(data, "discard")
	for member := range c.Each(args[1]) {
		if isPlain {
			c.Method(data, "add", newReference(c, RefType.Value(), member, discard))
		} else {
			c.Method(args[0], "add", member)
		}
	}
	return core.None
}

// absorb adds the entries of mappings, or of iterables of pairs, to a weak dictionary, and returns that.
func absorb(c *call, mapping core.Value, sources []core.Value) core.Value {
	for _, source := range sources {
		if source.IsNone() {
			continue
		}
		if !c.HasAttr(source, "items") {
			source = c.Run("dict", source)
		}
		for key, value := range c.Entries(source) {
			c.SetItem(mapping, key, value)
		}
	}
	return mapping
}

// popLiving is popitem for a dictionary whose entries have their reference at an index.
func popLiving(weak int) outline.Body {
	return func(c *call, args []core.Value) core.Value {
		for c.Going() {
			entry := c.Unpack(c.Method(dataOf(c, args[0]), "popitem"), 2)
			if entry[weak] = living(entry[weak]); entry[weak].Given() {
				return c.T.TakeTuple(entry)
			}
		}
		return core.None
	}
}

// livingValue returns the value of the dictionary args[0] for the key args[1], or an absent one.
func livingValue(c *call, args []core.Value) core.Value {
	return living(c.Find(dataOf(c, args[0]), args[1]))
}

func getValue(c *call, args []core.Value) core.Value {
	if value := livingValue(c, args); value.Given() {
		return value
	}
	return c.Throw(core.KeyError, args[1])
}

func setValue(c *call, args []core.Value) core.Value {
	reference := newReference(c, c.Global("KeyedRef"), args[2], c.Attr(args[0], "_remove"))
	c.SetAttr(reference, "key", args[1])
	return c.SetItem(dataOf(c, args[0]), args[1], reference)
}

// newReference is ref.__new__.
func newReference(c *call, class, object, callback core.Value) core.Value {
	if cls := class.AsType(); cls != nil && cls.IsSubtype(RefType) && c.OK() {
		return c.Check(New(c.T, cls, object, callback))
	}
	return c.Raise(core.TypeError, "%s is not a subtype of weakref.ReferenceType", class)
}

func popValue(c *call, args []core.Value) core.Value {
	if value := living(c.Method(dataOf(c, args[0]), "pop", args[1], core.None)); value.Given() {
		return value
	}
	if fallback := args[2].Tuple().Items; len(fallback) > 0 {
		return fallback[0]
	}
	return c.Throw(core.KeyError, args[1])
}

func setDefaultValue(c *call, args []core.Value) core.Value {
	if value := livingValue(c, args); value.Given() {
		return value
	}
	setValue(c, args)
	return args[2]
}

func newMethod(c *call, args []core.Value) core.Value {
	method := args[1]
	object, function := c.LookupAttr(method, "__self__"), c.LookupAttr(method, "__func__")
	if object.Absent() || function.Absent() {
		return c.Raise(core.TypeError, "argument should be a bound method, not %s", method.Type().Value())
	}
	holder := c.T.NewList(nil)
	onGone := c.Run("_on_part_gone", holder.Value(), args[2])
	self := newReference(c, args[0], object, onGone)
	c.Store(self, []core.Value{c.Run("ref", function, onGone), method.Type().Value(), core.True}, "_func_ref", "_meth_type", "_alive")
	holder.Append(c.T, c.Run("ref", self))
	return self
}

// partGone calls back when the first of a method's object and function goes.
func partGone(c *call, args []core.Value) core.Value {
	self, callback := living(c.Item(args[0], core.Int(0))), args[1]
	if self.Given() && c.Truth(c.Attr(self, "_alive")) {
		if c.SetAttr(self, "_alive", core.False); callback.Given() {
			c.Call(callback, self)
		}
	}
	return core.None
}

func rebind(c *call, args []core.Value) core.Value {
	object, function := living(args[0]), living(c.Attr(args[0], "_func_ref"))
	if object.Absent() || function.Absent() {
		return core.None
	}
	return c.Call(c.Attr(args[0], "_meth_type"), function, object)
}

func equalMethods(c *call, args []core.Value) core.Value {
	a, b := args[0], args[1]
	switch {
	case !c.Is(b, "WeakMethod"):
		return core.NotImplemented
	case !c.Truth(c.Attr(a, "_alive")) || !c.Truth(c.Attr(b, "_alive")):
		return core.Bool(a == b)
	}
	sameObject := c.Truth(c.Method(RefType.Value(), "__eq__", a, b))
	return core.Bool(sameObject && c.Equal(c.Attr(a, "_func_ref"), c.Attr(b, "_func_ref")))
}
