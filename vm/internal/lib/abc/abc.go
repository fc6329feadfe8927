// Package abc is the abc module, on the registries of _abc.
package abc

import (
	_ "embed"
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

//go:embed abc.py
var source string

// Module defines the abc module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "abc", Source: source, Extends: "_abc", Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"abstractmethod":         abstractMethod,
			"update_abstractmethods": updateAbstractMethods,
			"ABCMeta.__new__":        newClass,
			"ABCMeta._dump_registry": dumpRegistry,
		}
	}})
}

func abstractMethod(c *outline.Call, args []core.Value) core.Value {
	c.SetAttr(args[0], "__isabstractmethod__", core.True)
	return args[0]
}

func newClass(c *outline.Call, args []core.Value) core.Value {
	cls := c.Apply(c.Attr(c.Super("ABCMeta", args[0]), "__new__"), core.EmptyTuple.Value(), args[4], args[:4]...)
	c.Run("_abc_init", cls)
	return cls
}

func updateAbstractMethods(c *outline.Call, args []core.Value) core.Value {
	cls := args[0]
	if !c.HasAttr(cls, "__abstractmethods__") {
		return cls
	}
	var names []core.Value
	consider := func(name, value core.Value) {
		if c.Flag(value, "__isabstractmethod__") {
			names = append(names, name)
		}
	}
	for base := range c.Each(c.Attr(cls, "__bases__")) {
		for name := range c.Each(c.LookupAttr(base, "__abstractmethods__").Or(core.EmptyTuple.Value())) {
			consider(name, c.LookupAttr(cls, c.Text(name)).Or(core.None))
		}
	}
	for name, value := range c.Entries(c.Attr(cls, "__dict__")) {
		consider(name, value)
	}
	c.SetAttr(cls, "__abstractmethods__", c.Check(sets.New(c.T, names, true)))
	return cls
}

func dumpRegistry(c *outline.Call, args []core.Value) core.Value {
	cls, file := args[0], args[1]
	report := fmt.Appendf(nil, "Class: %s.%s\nInv. counter: %s\n",
		c.Text(c.Attr(cls, "__module__")), c.Text(c.Attr(cls, "__qualname__")), c.Repr(c.Run("get_cache_token")))
	labels := []string{"_abc_registry", "_abc_cache", "_abc_negative_cache", "_abc_negative_cache_version"}
	for i, part := range c.Unpack(c.Run("_get_dump", cls), len(labels))[:len(labels)] {
		report = fmt.Appendf(report, "%s: %s\n", labels[i], c.Repr(part))
	}
	if file.IsNone() {
		file = c.Import("sys", "stdout")
	}
	c.Method(file, "write", c.T.TextFromBytes(report))
	return core.None
}
