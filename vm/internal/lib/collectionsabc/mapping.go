package collectionsabc

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func mappingBodies() outline.Bodies {
	return outline.Bodies{
		"Mapping.get": func(c *outline.Call, args []core.Value) core.Value { return c.Find(args[0], args[1]).Or(args[2]) },
		"Mapping.__contains__": func(c *outline.Call, args []core.Value) core.Value {
			return core.Bool(!c.Find(args[0], args[1]).Absent())
		},
		"Mapping.__eq__": mappingEqual,
		"MappingView.__repr__": func(c *outline.Call, args []core.Value) core.Value {
			return c.T.Text(c.ClassName(args[0]) + "(" + c.Repr(c.Attr(args[0], "_mapping")) + ")")
		},
		"ItemsView.__contains__":    hasItem,
		"ValuesView.__contains__":   hasValue,
		"MutableMapping.pop":        mappingPop,
		"MutableMapping.popitem":    popItem,
		"MutableMapping.clear":      drain("popitem", core.KeyError),
		"MutableMapping.update":     update,
		"MutableMapping.setdefault": setDefault,
	}
}

func mappingEqual(c *outline.Call, args []core.Value) core.Value {
	if !c.Is(args[1], "Mapping") {
		return core.NotImplemented
	}
	snapshot := func(mapping core.Value) core.Value { return c.Call(core.DictType.Value(), c.Method(mapping, "items")) }
	return c.Compare(snapshot(args[0]), core.Eq, snapshot(args[1]))
}

func hasItem(c *outline.Call, args []core.Value) core.Value {
	pair := c.Unpack(args[1], 2)
	found := c.Find(c.Attr(args[0], "_mapping"), pair[0])
	return core.Bool(!found.Absent() && c.Equal(found, pair[1]))
}

func hasValue(c *outline.Call, args []core.Value) core.Value {
	mapping := c.Attr(args[0], "_mapping")
	for key := range c.Each(mapping) {
		if c.Equal(c.Item(mapping, key), args[1]) {
			return core.True
		}
	}
	return core.False
}

func mappingPop(c *outline.Call, args []core.Value) core.Value {
	self, key, fallback := args[0], args[1], args[2]
	value := c.Item(self, key)
	if fallback != c.Global("_absent") && c.Catch(core.KeyError) {
		return fallback
	}
	c.DelItem(self, key)
	return value
}

func popItem(c *outline.Call, args []core.Value) core.Value {
	for key := range c.Each(args[0]) {
		value := c.Item(args[0], key)
		c.DelItem(args[0], key)
		return c.T.NewTuple(key, value)
	}
	return c.Throw(core.KeyError)
}

func update(c *outline.Call, args []core.Value) core.Value {
	self, other := args[0], args[1]
	copyKeys := func(keys, from core.Value) {
		for key := range c.Each(keys) {
			c.SetItem(self, key, c.Item(from, key))
		}
	}
	switch {
	case other.Type() == core.DictType || c.Is(other, "Mapping"):
		copyKeys(other, other)
	case c.HasAttr(other, "keys"):
		copyKeys(c.Method(other, "keys"), other)
	default:
		for key, value := range c.Pairs(other) {
			c.SetItem(self, key, value)
		}
	}
	copyKeys(args[2], args[2])
	return core.None
}

func setDefault(c *outline.Call, args []core.Value) core.Value {
	if value := c.Find(args[0], args[1]); !value.Absent() {
		return value
	}
	c.SetItem(args[0], args[1], args[2])
	return args[2]
}
