package copying

import (
	_ "embed"
	"math"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed copyreg.py
var registrySource string

// Registry defines the copyreg module.
func Registry() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "copyreg", Source: registrySource, Lazy: true, Bodies: func() outline.Bodies {
		newObject := func(c *outline.Call, cls, args, kwargs core.Value) core.Value {
			return c.Apply(c.Attr(cls, "__new__"), args, kwargs, cls)
		}
		return outline.Bodies{
			"pickle":      registerReducer,
			"constructor": checkConstructor,
			"pickle_union": func(c *outline.Call, args []core.Value) core.Value {
				return c.T.NewTuple(c.Import("functools", "reduce"), c.T.NewTuple(c.Import("operator", "or_"), c.Attr(args[0], "__args__")))
			},
			"add_extension":    addExtension,
			"remove_extension": removeExtension,
			"_reconstructor":   reconstruct,
			"__newobj__":       func(c *outline.Call, args []core.Value) core.Value { return newObject(c, args[0], args[1], core.None) },
			"__newobj_ex__": func(c *outline.Call, args []core.Value) core.Value {
				return newObject(c, args[0], args[1], c.Run("dict", args[2]))
			},
			"_reduce_ex": reduceForOldProtocols,
			"_slotnames": slotNames,
		}
	}})
}

func registerReducer(c *outline.Call, args []core.Value) core.Value {
	if !args[1].IsCallable() {
		return c.Raise(core.TypeError, "reduction functions must be callable")
	}
	c.SetItem(c.Global("dispatch_table"), args[0], args[1])
	if !args[2].IsNone() {
		checkConstructor(c, args[2:])
	}
	return core.None
}

func checkConstructor(c *outline.Call, args []core.Value) core.Value {
	if !args[0].IsCallable() {
		c.Raise(core.TypeError, "constructors must be callable")
	}
	return core.None
}

// An extension is a global's module and name, with the number that stands for it.
type extension struct {
	key, code core.Value
	// What the registries now have for each. Either may be absent.
	keyOfCode, codeOfKey core.Value
}

func findExtension(c *outline.Call, module, name, code core.Value) (e extension, isRegistered bool) {
	e.key, e.code = c.T.NewTuple(module, name), code
	e.keyOfCode, e.codeOfKey = c.Find(c.Global("_inverted_registry"), code), c.Find(c.Global("_extension_registry"), e.key)
	return e, c.Equal(e.keyOfCode.Or(core.None), e.key) && c.Equal(e.codeOfKey.Or(core.None), code)
}

func addExtension(c *outline.Call, args []core.Value) core.Value {
	code := c.Run("int", args[2])
	if !code.IsSmallInt() || code.Int64() < 1 || code.Int64() > math.MaxInt32 {
		return c.Raise(core.ValueError, "code out of range")
	}
	switch e, isRegistered := findExtension(c, args[0], args[1], code); {
	case isRegistered:
	case !e.codeOfKey.Absent():
		c.Raise(core.ValueError, "key %s is already registered with code %s", e.key, e.codeOfKey)
	case !e.keyOfCode.Absent():
		c.Raise(core.ValueError, "code %s is already in use for key %s", code, e.keyOfCode)
	default:
		c.SetItem(c.Global("_extension_registry"), e.key, code)
		c.SetItem(c.Global("_inverted_registry"), code, e.key)
	}
	return core.None
}

func removeExtension(c *outline.Call, args []core.Value) core.Value {
	e, isRegistered := findExtension(c, args[0], args[1], args[2])
	if !isRegistered {
		return c.Raise(core.ValueError, "key %s is not registered with code %s", e.key, e.code)
	}
	c.DelItem(c.Global("_extension_registry"), e.key)
	c.DelItem(c.Global("_inverted_registry"), e.code)
	c.Method(c.Global("_extension_cache"), "pop", e.code, core.None)
	return core.None
}

func reconstruct(c *outline.Call, args []core.Value) core.Value {
	cls, base, state := args[0], args[1], args[2]
	object := core.ObjectType.Value()
	if base == object {
		return c.Method(base, "__new__", cls)
	}
	instance := c.Method(base, "__new__", cls, state)
	if init := c.Attr(base, "__init__"); init != c.Attr(object, "__init__") {
		c.Call(init, instance, state)
	}
	return instance
}

// reduceForOldProtocols is object.__reduce_ex__ for protocols 0 and 1.
func reduceForOldProtocols(c *outline.Call, args []core.Value) core.Value {
	self, cls := args[0], c.Attr(args[0], "__class__")
	base, name := core.ObjectType.Value(), c.Attr(cls, "__name__")
	for ancestor := range c.Each(c.Attr(cls, "__mro__")) {
		if typ := ancestor.AsType(); typ != nil && typ.Flags&core.Heap == 0 {
			base = ancestor
			break
		}
	}
	contents := core.None
	switch base {
	case core.ObjectType.Value():
	case cls:
		return c.Raise(core.TypeError, "cannot pickle %s object", name)
	default:
		contents = c.Call(base, self)
	}
	recipe := []core.Value{c.Global("_reconstructor"), c.T.NewTuple(cls, base, contents)}
	if self.Type().Inherits(core.ObjectType, c.T.Intern("__getstate__")) && c.Truth(c.LookupAttr(self, "__slots__").Or(core.None)) {
		return c.Raise(core.TypeError, "a class that defines __slots__ without defining __getstate__ cannot be pickled")
	}
	if state := c.Method(self, "__getstate__"); c.Truth(state) {
		recipe = append(recipe, state)
	}
	return c.T.TakeTuple(recipe)
}

// slotNames lists the attributes that the __slots__ of a class and its bases declare.
func slotNames(c *outline.Call, args []core.Value) core.Value {
	own := func(cls core.Value, name string) core.Value { return c.Find(c.Attr(cls, "__dict__"), c.T.Text(name)) }
	if known := own(args[0], "__slotnames__"); known.Given() {
		return known
	}
	var names []core.Value
	for cls := range c.Each(c.Attr(args[0], "__mro__")) {
		slots := own(cls, "__slots__").Or(core.EmptyTuple.Value())
		if slots.Str() != nil {
			slots = c.T.NewTuple(slots)
		}
		owner := strings.TrimLeft(c.Text(c.Attr(cls, "__name__")), "_")
		for slot := range c.Each(slots) {
			switch name := c.Text(slot); {
			case name == "__dict__" || name == "__weakref__":
			case strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__") && owner != "":
				names = append(names, c.T.Text("_"+owner+name))
			default:
				names = append(names, slot)
			}
		}
	}
	list := c.List(names)
	if c.OK() {
		c.SetAttr(args[0], "__slotnames__", list)
		c.Catch(core.ExceptionType) // it is only a cache, and a built-in type refuses it
	}
	return list
}
