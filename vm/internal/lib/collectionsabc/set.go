package collectionsabc

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

func setBodies() outline.Bodies {
	return outline.Bodies{
		"Set.__le__": setComparison(core.Le, isSubset),
		"Set.__ge__": setComparison(core.Ge, func(c *outline.Call, a, b core.Value) core.Value { return isSubset(c, b, a) }),
		"Set.__lt__": setComparison(core.Lt, through("__le__")),
		"Set.__eq__": setComparison(core.Eq, through("__le__")),
		"Set.__gt__": setComparison(core.Gt, through("__ge__")),
		"Set.__and__": setOperator(func(c *outline.Call, self, other core.Value) core.Value {
			return fromItems(c, self, filter(c, other, self, true))
		}),
		"Set.__or__": setOperator(func(c *outline.Call, self, other core.Value) core.Value {
			return fromItems(c, self, append(c.Collect(self), c.Collect(other)...))
		}),
		"Set.__sub__": setOperator(func(c *outline.Call, self, other core.Value) core.Value {
			return fromItems(c, self, filter(c, self, asSet(c, self, other), false))
		}),
		"Set.__rsub__": setOperator(func(c *outline.Call, self, other core.Value) core.Value {
			return fromItems(c, self, filter(c, asSet(c, self, other), self, false))
		}),
		"Set.__xor__": setOperator(func(c *outline.Call, self, other core.Value) core.Value {
			other = asSet(c, self, other)
			return c.Binary(core.Or, c.Binary(core.Sub, self, other), c.Binary(core.Sub, other, self))
		}),
		"Set.isdisjoint": isDisjoint,
		"Set._hash": func(c *outline.Call, args []core.Value) core.Value {
			return c.Run("hash", c.Check(sets.New(c.T, c.Collect(args[0]), true)))
		},

		"MutableSet.remove":  setRemove,
		"MutableSet.pop":     setPop,
		"MutableSet.clear":   drain("pop", core.KeyError),
		"MutableSet.__ior__": func(c *outline.Call, args []core.Value) core.Value { return applyEach(c, args[0], "add", args[1]) },
		"MutableSet.__iand__": func(c *outline.Call, args []core.Value) core.Value {
			return applyEach(c, args[0], "discard", c.Binary(core.Sub, args[0], args[1]))
		},
		"MutableSet.__isub__": clearingForSelf(func(c *outline.Call, self, other core.Value) { applyEach(c, self, "discard", other) }),
		"MutableSet.__ixor__": clearingForSelf(toggle),
	}
}

type binary func(c *outline.Call, self, other core.Value) core.Value

// setComparison makes a comparison that holds if it does for the sizes, and then for the items.
func setComparison(op core.CompareOp, items binary) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		switch {
		case !c.Is(args[1], "Set"):
			return core.NotImplemented
		case !op.Holds(c.Len(args[0]) - c.Len(args[1])):
			return core.False
		}
		return items(c, args[0], args[1])
	}
}

func through(method string) binary {
	return func(c *outline.Call, self, other core.Value) core.Value { return c.Method(self, method, other) }
}

func isSubset(c *outline.Call, part, whole core.Value) core.Value {
	for item := range c.Each(part) {
		if !c.Contains(whole, item) {
			return core.False
		}
	}
	return core.True
}

func isDisjoint(c *outline.Call, args []core.Value) core.Value {
	for item := range c.Each(args[1]) {
		if c.Contains(args[0], item) {
			return core.False
		}
	}
	return core.True
}

// setOperator makes an operator whose other operand is any iterable.
func setOperator(apply binary) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		if !c.Is(args[1], "Iterable") && !c.Is(args[1], "Set") {
			return core.NotImplemented
		}
		return apply(c, args[0], args[1])
	}
}

// filter returns the items of iterable that are in set, or else those that are not.
func filter(c *outline.Call, iterable, set core.Value, inside bool) []core.Value {
	var kept []core.Value
	for item := range c.Each(iterable) {
		if c.Contains(set, item) == inside {
			kept = append(kept, item)
		}
	}
	return kept
}

func fromItems(c *outline.Call, self core.Value, items []core.Value) core.Value {
	return c.Method(self, "_from_iterable", c.Iter(c.List(items)))
}

func asSet(c *outline.Call, self, other core.Value) core.Value {
	if c.Is(other, "Set") {
		return other
	}
	return c.Method(self, "_from_iterable", other)
}

// applyEach calls a method of self with each item, and returns self.
func applyEach(c *outline.Call, self core.Value, method string, items core.Value) core.Value {
	for item := range c.Each(items) {
		c.Method(self, method, item)
	}
	return self
}

// clearingForSelf makes an in-place operator that leaves nothing when both operands are one set.
func clearingForSelf(apply func(c *outline.Call, self, other core.Value)) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		if args[0] == args[1] {
			c.Method(args[0], "clear")
		} else {
			apply(c, args[0], args[1])
		}
		return args[0]
	}
}

func toggle(c *outline.Call, self, other core.Value) {
	for item := range c.Each(asSet(c, self, other)) {
		if c.Contains(self, item) {
			c.Method(self, "discard", item)
		} else {
			c.Method(self, "add", item)
		}
	}
}

func setRemove(c *outline.Call, args []core.Value) core.Value {
	if !c.Contains(args[0], args[1]) {
		return c.Throw(core.KeyError, args[1])
	}
	c.Method(args[0], "discard", args[1])
	return core.None
}

func setPop(c *outline.Call, args []core.Value) core.Value {
	for item := range c.Each(args[0]) {
		c.Method(args[0], "discard", item)
		return item
	}
	return c.Throw(core.KeyError)
}
