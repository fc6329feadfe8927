package collections

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func chainMapBodies() outline.Bodies {
	return outline.Bodies{
		"ChainMap.__init__": func(c *outline.Call, args []core.Value) core.Value {
			layers := c.Collect(args[1])
			if len(layers) == 0 {
				layers = append(layers, c.T.NewDict().Value())
			}
			c.SetAttr(args[0], "maps", c.List(layers))
			return core.None
		},
		"ChainMap.__getitem__":  chainItem,
		"ChainMap.__contains__": chainContains,
		"ChainMap.get":          getIfPresent,
		"ChainMap.__len__":      func(c *outline.Call, args []core.Value) core.Value { return core.Int(chainKeys(c, args[0]).Len()) },
		"ChainMap.__iter__":     func(c *outline.Call, args []core.Value) core.Value { return c.Iter(chainKeys(c, args[0]).Value()) },
		"ChainMap.__repr__":     chainRepr,

		"ChainMap.__setitem__": func(c *outline.Call, args []core.Value) core.Value {
			return c.SetItem(front(c, args[0]), args[1], args[2])
		},
		"ChainMap.__delitem__": func(c *outline.Call, args []core.Value) core.Value {
			return orNotInFront(c, c.DelItem(front(c, args[0]), args[1]), args[1])
		},
		"ChainMap.pop": func(c *outline.Call, args []core.Value) core.Value {
			return orNotInFront(c, c.Apply(c.Attr(front(c, args[0]), "pop"), args[2], core.None, args[1]), args[1])
		},
		"ChainMap.popitem": func(c *outline.Call, args []core.Value) core.Value {
			item := c.Method(front(c, args[0]), "popitem")
			if c.Catch(core.KeyError) {
				return c.Raise(core.KeyError, "No keys found in the first mapping.")
			}
			return item
		},
		"ChainMap.clear": func(c *outline.Call, args []core.Value) core.Value { return c.Method(front(c, args[0]), "clear") },
		"ChainMap.__ior__": func(c *outline.Call, args []core.Value) core.Value {
			c.Method(front(c, args[0]), "update", args[1])
			return args[0]
		},

		"ChainMap.fromkeys": func(c *outline.Call, args []core.Value) core.Value {
			return c.Call(args[0], c.Method(core.DictType.Value(), "fromkeys", args[1], args[2]))
		},
		"ChainMap.copy": func(c *outline.Call, args []core.Value) core.Value {
			return rechain(c, args[0], 1, c.Method(front(c, args[0]), "copy"))
		},
		"ChainMap.parents":   func(c *outline.Call, args []core.Value) core.Value { return rechain(c, args[0], 1) },
		"ChainMap.new_child": newChild,
		"ChainMap.__or__":    chainOr,
		"ChainMap.__ror__":   chainReflectedOr,
	}
}

func front(c *outline.Call, self core.Value) core.Value { return c.Item(c.Attr(self, "maps"), zero) }

// backToFront returns the mappings with the one that counts most last.
func backToFront(c *outline.Call, self core.Value) []core.Value {
	layers := c.Collect(c.Attr(self, "maps"))
	slices.Reverse(layers)
	return layers
}

// rechain returns a chain like self, with added in the place of its first mappings.
func rechain(c *outline.Call, self core.Value, dropped int, added ...core.Value) core.Value {
	return c.Apply(c.Attr(self, "__class__"), c.Slice(c.Attr(self, "maps"), core.Int(dropped), core.None), core.None, added...)
}

func orNotInFront(c *outline.Call, result, key core.Value) core.Value {
	if c.Catch(core.KeyError) {
		return c.Raise(core.KeyError, "Key not found in the first mapping: %s", key)
	}
	return result
}

func chainItem(c *outline.Call, args []core.Value) core.Value {
	for layer := range c.Each(c.Attr(args[0], "maps")) {
		if value := c.Find(layer, args[1]); !value.Absent() {
			return value
		}
	}
	return c.Method(args[0], "__missing__", args[1])
}

func chainContains(c *outline.Call, args []core.Value) core.Value {
	for layer := range c.Each(c.Attr(args[0], "maps")) {
		if c.Contains(layer, args[1]) {
			return core.True
		}
	}
	return core.False
}

// getIfPresent is a get method that does not call __missing__.
func getIfPresent(c *outline.Call, args []core.Value) core.Value {
	if c.Contains(args[0], args[1]) {
		return c.Item(args[0], args[1])
	}
	return args[2]
}

// chainKeys returns a dict with the keys of all the mappings, and any values.
func chainKeys(c *outline.Call, self core.Value) *core.Dict {
	keys := c.T.NewDict()
	for _, layer := range backToFront(c, self) {
		if layer.Type() == core.DictType {
			c.Fail(keys.Update(c.T, layer))
			continue
		}
		for key := range c.Each(layer) {
			c.Fail(keys.Set(c.T, key, core.None))
		}
	}
	return keys
}

func chainRepr(c *outline.Call, args []core.Value) core.Value {
	name, layers := c.ClassName(args[0]), c.Collect(c.Attr(args[0], "maps"))
	return c.Check(c.T.Print(args[0], "...", func(p *core.Printer) { p.Text(name + "(").Items(layers).Text(")") }))
}

func newChild(c *outline.Call, args []core.Value) core.Value {
	child, extra := args[1], args[2]
	if child.IsNone() {
		child = extra
	} else if c.Truth(extra) {
		c.Method(child, "update", extra)
	}
	return rechain(c, args[0], 0, child)
}

func chainOr(c *outline.Call, args []core.Value) core.Value {
	if !isMapping(c, args[1]) {
		return core.NotImplemented
	}
	result := c.Method(args[0], "copy")
	c.Method(front(c, result), "update", args[1])
	return result
}

func chainReflectedOr(c *outline.Call, args []core.Value) core.Value {
	if !isMapping(c, args[1]) {
		return core.NotImplemented
	}
	merged := c.Run("dict", args[1])
	for _, layer := range backToFront(c, args[0]) {
		c.Method(merged, "update", layer)
	}
	return c.New(args[0], merged)
}
