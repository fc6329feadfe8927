package dataclasses

import (
	"slices"

	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// A converter is one run of asdict or astuple.
type converter struct {
	*outline.Call
	factory core.Value
	named   bool // the factory gets pairs of a name and a value
}

func convertTo(function string, named bool) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		if !isInstance(args[0]) {
			return c.Raise(core.TypeError, "%s() should be called on dataclass instances", function)
		}
		return converter{c, args[1], named}.convert(args[0])
	}
}

func (c converter) convert(v core.Value) core.Value {
	t, cls := c.T, v.Type().Value()
	if v.IsSmallInt() || v.IsStr() || v.IsFloat() || v.IsNone() || v.IsBool() {
		return v
	}
	if !c.Enter("") {
		return core.None
	}
	defer t.Leave()
	parts := t.NewList(nil)
	t.Keep(parts.Value())
	defer t.Release()
	switch {
	case isInstance(v):
		for f := range c.Each(listFields(c.Call, []core.Value{v})) {
			name := c.Attr(f, "name")
			part := c.convert(c.Attr(v, c.Text(name)))
			if c.named {
				part = t.NewTuple(name, part)
			}
			parts.Append(t, part)
		}
		return c.Call.Call(c.factory, parts.Value())
	case v.List() != nil || v.Tuple() != nil:
		for item := range c.Each(v) {
			parts.Append(t, c.convert(item))
		}
		if v.Tuple() != nil && c.HasAttr(v, "_fields") {
			return c.Call.Call(cls, parts.Items...)
		}
		return c.Call.Call(cls, parts.Value())
	case v.Dict() != nil:
		for key, value := range c.Entries(v) {
			parts.Append(t, t.NewTuple(c.convert(key), c.convert(value)))
		}
		if !c.HasAttr(cls, "default_factory") {
			return c.Call.Call(cls, parts.Value())
		}
		result := c.Call.Call(cls, c.Attr(v, "default_factory"))
		for key, value := range c.Pairs(parts.Value()) {
			c.SetItem(result, key, value)
		}
		return result
	}
	return c.Call.Call(c.Import("copy", "deepcopy"), v)
}

// fieldSpec returns the name, the type and perhaps the default that an item of make_dataclass's list gives.
func fieldSpec(c *outline.Call, item core.Value) []core.Value {
	spec := []core.Value{item, c.T.Text("typing.Any")}
	if item.Str() == nil {
		if n := c.Len(item); n != 2 && n != 3 {
			c.Raise(core.TypeError, "Invalid field: %s", item)
			return spec
		}
		spec = c.Unpack(item, c.Len(item))
	}
	switch name := spec[0]; {
	case name.Str() == nil || !c.Truth(c.Method(name, "isidentifier")):
		c.Raise(core.TypeError, "Field names must be valid identifiers: %s", name)
	case token.Lookup(name.Str().String()).IsKeyword():
		c.Raise(core.TypeError, "Field names must not be keywords: %s", name)
	}
	return spec
}

func makeDataclass(c *outline.Call, args []core.Value) core.Value {
	t, options, module := c.T, slices.Clone(args[4:len(args)-1]), args[len(args)-1]
	attrs, annotations := t.NewDict().Value(), t.NewDict().Value()
	if !args[3].IsNone() {
		c.Method(attrs, "update", args[3])
	}
	for item := range c.Each(args[1]) {
		spec := fieldSpec(c, item)
		if c.Contains(annotations, spec[0]) {
			c.Raise(core.TypeError, "Field name duplicated: %s", spec[0])
		}
		if c.SetItem(annotations, spec[0], spec[1]); len(spec) > 2 {
			c.SetItem(attrs, spec[0], spec[2])
		}
	}
	c.SetItem(attrs, t.Text("__annotations__"), annotations)
	fill := c.Call(c.Import("_operator", "methodcaller"), t.Text("update"), attrs)
	cls := c.Method(c.Global("types"), "new_class", args[0], args[2], core.None, fill)
	if module.IsNone() {
		module = t.CallerModule(1).Or(t.Text("__main__"))
	}
	c.SetAttr(cls, "__module__", module)
	return process(c, append([]core.Value{cls}, options...))
}
