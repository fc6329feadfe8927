package enum

// The ways to make an enumeration without a class statement.

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/sequences"
)

// callClass gets (class, value, names, more values, module, qualname, type, start, boundary).
func callClass(c *outline.Call, args []core.Value) core.Value {
	cls, value, names := args[0], args[1], args[2]
	hasNames := names != c.Global("_not_given")
	switch {
	case c.Truth(c.Attr(cls, "_member_map_")):
		if hasNames {
			value = c.T.TakeTuple(slices.Concat(args[1:3], args[3].Tuple().Items))
		}
		return c.Method(cls, "__new__", cls, value)
	case !hasNames && args[6].IsNone():
		return c.Raise(core.TypeError, "%s has no members; specify `names=()` if you meant to create a new, empty, enum", cls)
	case !hasNames:
		names = core.None
	}
	return c.Named(c.Attr(cls, "_create_"), append([]core.Value{value, names}, args[4:]...), "module", "qualname", "type", "start", "boundary")
}

// create gets (class, name, names, module, qualname, type, start, boundary).
func create(c *outline.Call, args []core.Value) core.Value {
	const callerDepth = 2 // beyond _create_ and __call__
	t, cls, name, names, module := c.T, args[0], args[1], args[2], args[3]
	meta, bases := cls.Type().Value(), t.NewTuple(cls)
	if !args[5].IsNone() {
		bases = t.NewTuple(args[5], cls)
	}
	namespace := c.Method(meta, "__prepare__", name, bases)
	if names.Str() != nil {
		names = splitNames(c, names)
	}
	if (names.List() != nil || names.Tuple() != nil) && c.Len(names) > 0 && c.Item(names, core.Int(0)).Str() != nil {
		history := t.NewList(nil)
		for item := range c.Each(names) {
			value := c.Method(cls, "_generate_next_value_", item, args[6], core.Int(len(history.Items)), c.Method(history.Value(), "copy"))
			history.Append(t, value)
			c.SetItem(namespace, item, value)
		}
	} else if !names.IsNone() {
		for item := range c.Each(names) {
			if item.Str() != nil { // a key of a mapping
				item = t.NewTuple(item, c.Item(names, item))
			}
			pair := c.Unpack(item, 2)
			c.SetItem(namespace, pair[0], pair[1])
		}
	}
	if module.IsNone() {
		module = t.CallerModule(callerDepth)
	}
	if module.Given() {
		c.SetItem(namespace, t.Text("__module__"), module)
	} else {
		makeUnpicklable(c, []core.Value{namespace})
	}
	if !args[4].IsNone() {
		c.SetItem(namespace, t.Text("__qualname__"), args[4])
	}
	return instantiate(c, meta, name, bases, namespace, args[7])
}

func instantiate(c *outline.Call, meta, name, bases, namespace, boundary core.Value) core.Value {
	return c.Named(c.Attr(meta, "__new__"), []core.Value{meta, name, bases, namespace, boundary}, "boundary")
}

// makeUnpicklable takes a class or its namespace.
func makeUnpicklable(c *outline.Call, args []core.Value) core.Value {
	set := func(name string, value core.Value) {
		if args[0].Dict() != nil {
			c.SetItem(args[0], c.T.Text(name), value)
		} else {
			c.SetAttr(args[0], name, value)
		}
	}
	set("__reduce_ex__", c.Global("_break_on_call_reduce"))
	set("__module__", c.T.Text("<unknown>"))
	return core.None
}

// convertClass gets (parent, boundary, use_args, class), and makes an enumeration of a plain class.
func convertClass(c *outline.Call, args []core.Value) core.Value {
	t, plain := c.T, args[3]
	meta, name, bases := args[0].Type().Value(), c.Attr(plain, "__name__"), t.NewTuple(args[0])
	namespace := c.Method(meta, "__prepare__", name, bases)
	for key, value := range c.Entries(c.Attr(plain, "__dict__")) {
		switch text := c.Text(key); {
		case text == "__dict__" || text == "__weakref__":
		case text == "__doc__" && value.IsNone():
			c.SetItem(namespace, key, t.Text("An enumeration."))
		case text == "__new__" && value.Is(core.StaticMethodType):
			c.SetItem(namespace, key, c.Attr(value, "__func__"))
		default:
			c.SetItem(namespace, key, value)
		}
	}
	return instantiate(c, meta, name, bases, namespace, args[1])
}

// constants returns the pairs of a name and a value in a module that a filter
// accepts. They are in order of value, so that the same name is always the alias.
func constants(c *outline.Call, module, filter, source core.Value) core.Value {
	if !c.Truth(source) {
		source = c.Item(c.T.Modules.Value(), module)
	}
	pairs := slices.DeleteFunc(c.Collect(c.Method(c.Attr(source, "__dict__"), "items")), func(pair core.Value) bool {
		return !c.Truth(c.Call(filter, c.Item(pair, core.Int(0))))
	})
	for _, order := range [][]core.Value{{core.Int(1), core.Int(0)}, {core.Int(0)}} {
		if key := c.Call(c.Import("_operator", "itemgetter"), order...); c.OK() {
			if c.Fail(sequences.SortBy(c.T, pairs, key, false)); !c.Catch(core.TypeError) {
				break
			}
		}
	}
	return c.List(pairs)
}

// oldConvert gets (parent, name, module, filter, source, boundary).
func oldConvert(c *outline.Call, args []core.Value) core.Value {
	boundary := args[5]
	if !c.Truth(boundary) {
		boundary = c.Global("KEEP")
	}
	return c.Named(args[0], []core.Value{args[1], constants(c, args[2], args[3], args[4]), args[2], boundary}, "module", "boundary")
}

// convert replaces constants of a module with members. It gets what oldConvert does, and as_global.
func convert(c *outline.Call, args []core.Value) core.Value {
	cls := oldConvert(c, args)
	c.SetAttr(cls, "__doc__", c.T.Text("An enumeration."))
	if c.Truth(args[6]) {
		makeGlobal(c, []core.Value{cls, core.False})
	}
	c.SetItem(export(c, cls), args[1], cls)
	return cls
}

// export adds the members to the module of their class, and returns the globals of that.
func export(c *outline.Call, cls core.Value) core.Value {
	globals := c.Attr(c.Item(c.T.Modules.Value(), c.Attr(cls, "__module__")), "__dict__")
	c.Method(globals, "update", c.Attr(cls, "__members__"))
	return globals
}

func makeGlobal(c *outline.Call, args []core.Value) core.Value {
	cls, repr := args[0], "global_enum_repr"
	if derives(c, cls, "Flag") {
		repr = "global_flag_repr"
	}
	c.SetAttr(cls, "__repr__", c.Global(repr))
	if !derives(c, cls, "ReprEnum") || c.Truth(args[1]) {
		c.SetAttr(cls, "__str__", c.Global("global_str"))
	}
	export(c, cls)
	return cls
}
