package collections

import (
	"math"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/containers"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/sequences"
)

var zero = core.Int(0)

func counterBodies() outline.Bodies {
	return outline.Bodies{
		"Counter.__init__": initCounter,
		"Counter.__delitem__": func(c *outline.Call, args []core.Value) core.Value {
			if c.Contains(args[0], args[1]) {
				c.Method(c.Super("Counter", args[0]), "__delitem__", args[1])
			}
			return core.None
		},
		"Counter.__reduce__": func(c *outline.Call, args []core.Value) core.Value {
			return c.T.NewTuple(c.Attr(args[0], "__class__"), c.T.NewTuple(c.Run("dict", args[0])))
		},
		"Counter.fromkeys": func(c *outline.Call, _ []core.Value) core.Value {
			return c.Raise(core.NotImplementedError, "Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")
		},
		"Counter.copy":           newFromSelf,
		"Counter.__repr__":       counterRepr,
		"Counter.most_common":    mostCommon,
		"Counter.elements":       elements,
		"Counter.update":         update,
		"Counter.subtract":       func(c *outline.Call, args []core.Value) core.Value { return tally(c, args, "subtract", core.Sub) },
		"Counter._keep_positive": keepPositive,

		"Counter.__eq__": withCounter(everyCount(core.Eq)),
		"Counter.__le__": withCounter(everyCount(core.Le)),
		"Counter.__ge__": withCounter(everyCount(core.Ge)),
		"Counter.__ne__": withCounter(func(c *outline.Call, args []core.Value) core.Value {
			return core.Bool(!c.Test(args[0], core.Eq, args[1]))
		}),
		"Counter.__lt__": withCounter(strictly(core.Le)),
		"Counter.__gt__": withCounter(strictly(core.Ge)),

		"Counter.__add__":  withCounter(combined(arithmetic(core.Add), true)),
		"Counter.__sub__":  withCounter(combined(arithmetic(core.Sub), true)),
		"Counter.__or__":   withCounter(combined(greater, true)),
		"Counter.__and__":  withCounter(combined(lesser, false)),
		"Counter.__iadd__": combinedInPlace(arithmetic(core.Add), true),
		"Counter.__isub__": combinedInPlace(arithmetic(core.Sub), true),
		"Counter.__ior__":  combinedInPlace(greater, true),
		"Counter.__iand__": combinedInPlace(lesser, false),
		"Counter.__pos__":  fromZero(core.Add),
		"Counter.__neg__":  fromZero(core.Sub),
	}
}

func initCounter(c *outline.Call, args []core.Value) core.Value {
	if args[0].Type().Value() == c.Global("Counter") {
		return update(c, args)
	}
	c.Method(c.Super("Counter", args[0]), "__init__")
	c.Apply(c.Attr(args[0], "update"), core.EmptyTuple.Value(), args[2], args[1])
	return core.None
}

func newFromSelf(c *outline.Call, args []core.Value) core.Value { return c.New(args[0], args[0]) }

func counterRepr(c *outline.Call, args []core.Value) core.Value {
	name := c.ClassName(args[0])
	if !c.Truth(args[0]) {
		return c.T.Text(name + "()")
	}
	items := c.Method(args[0], "most_common")
	if c.Catch(core.TypeError) { // the counts have no order
		items = args[0]
	}
	return c.T.Text(name + "(" + c.Repr(c.Run("dict", items)) + ")")
}

func mostCommon(c *outline.Call, args []core.Value) core.Value {
	if ranked, ok := rankSmallCounts(c, args[0], args[1]); ok {
		return c.List(ranked)
	}
	items, byCount := c.Method(args[0], "items"), c.Call(c.Import("operator", "itemgetter"), core.Int(1))
	if !args[1].IsNone() {
		return c.Call(c.Import("heapq", "nlargest"), args[1], items, byCount)
	}
	sorted := c.Collect(items)
	c.Fail(sequences.SortBy(c.T, sorted, byCount, true))
	return c.List(sorted)
}

// rankSmallCounts is most_common for a plain Counter whose counts fit in 32 bits.
// It sorts numbers that have the count, negated, above the item's position.
func rankSmallCounts(c *outline.Call, counter, limit core.Value) (ranked []core.Value, ok bool) {
	if counter.Type().Value() != c.Global("Counter") || !limit.IsNone() && !limit.IsSmallInt() {
		return nil, false
	}
	entries, wanted := counter.Dict().Entries(), counter.Dict().Len()
	if !limit.IsNone() {
		wanted = max(0, min(limit.Int(), wanted))
	}
	ranks, worst := make([]int64, 0, min(2*wanted+1, len(entries))), int64(math.MaxInt64)
	for i := range entries {
		count := entries[i].Value
		if entries[i].Key.Absent() {
			continue
		}
		if !count.IsSmallInt() || count.Int64() != int64(int32(count.Int64())) || count.Int64() == math.MinInt32 {
			return nil, false
		}
		if rank := -count.Int64()<<32 | int64(i); rank < worst {
			if ranks = append(ranks, rank); len(ranks) > 2*wanted {
				slices.Sort(ranks)
				ranks, worst = ranks[:wanted], ranks[wanted]
			}
		}
	}
	slices.Sort(ranks)
	ranked = make([]core.Value, wanted)
	for i := range ranked {
		entry := &entries[uint32(ranks[i])]
		ranked[i] = c.T.NewTuple(entry.Key, entry.Value)
	}
	return ranked, true
}

func elements(c *outline.Call, args []core.Value) core.Value {
	runs := c.Call(c.Import("itertools", "starmap"), c.Import("itertools", "repeat"), c.Method(args[0], "items"))
	return c.Method(c.Import("itertools", "chain"), "from_iterable", runs)
}

func update(c *outline.Call, args []core.Value) core.Value { return tally(c, args, "update", core.Add) }

// tally is the method update or subtract.
func tally(c *outline.Call, args []core.Value, method string, op core.BinaryOp) core.Value {
	self, source := args[0], args[1]
	held := func(item core.Value) core.Value { return c.Method(self, "get", item, zero) }
	switch {
	case source.IsNone():
	case !isMapping(c, source) && op == core.Add:
		c.Check(containers.CountElements(c.T, args[:2]))
	case !isMapping(c, source):
		for item := range c.Each(source) {
			c.SetItem(self, item, c.Binary(op, held(item), core.Int(1)))
		}
	case op == core.Sub:
		for item, count := range c.Entries(source) {
			c.SetItem(self, item, c.Binary(op, held(item), count))
		}
	case c.Truth(self):
		for item, count := range c.Entries(source) {
			c.SetItem(self, item, c.Binary(op, count, held(item)))
		}
	default:
		c.Method(c.Super("Counter", self), "update", source)
	}
	if c.Truth(args[2]) {
		c.Method(self, method, args[2])
	}
	return core.None
}

func isMapping(c *outline.Call, v core.Value) bool {
	if _, isSequence := v.Items(); isSequence || v.IsStr() {
		return false
	}
	return v.Dict() != nil || c.IsInstance(v, c.Attr(c.Global("abc"), "Mapping"))
}

func keepPositive(c *outline.Call, args []core.Value) core.Value {
	var spent []core.Value
	for item, count := range c.Entries(args[0]) {
		if !c.Test(count, core.Gt, zero) {
			spent = append(spent, item)
		}
	}
	for _, item := range spent {
		c.DelItem(args[0], item)
	}
	return args[0]
}

// withCounter makes an operator that knows only counters.
func withCounter(body outline.Body) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		if !c.Is(args[1], "Counter") {
			return core.NotImplemented
		}
		return body(c, args)
	}
}

func everyCount(op core.CompareOp) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		for _, counter := range args {
			for item := range c.Each(counter) {
				if !c.Test(c.Item(args[0], item), op, c.Item(args[1], item)) {
					return core.False
				}
			}
		}
		return core.True
	}
}

func strictly(op core.CompareOp) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		return core.Bool(c.Test(args[0], op, args[1]) && c.Test(args[0], core.Ne, args[1]))
	}
}

// A merger gives an item's count in the result of an operator.
type merger func(c *outline.Call, mine, theirs core.Value) core.Value

func arithmetic(op core.BinaryOp) merger {
	return func(c *outline.Call, mine, theirs core.Value) core.Value { return c.Binary(op, mine, theirs) }
}

func greater(c *outline.Call, mine, theirs core.Value) core.Value {
	if c.Test(mine, core.Lt, theirs) {
		return theirs
	}
	return mine
}

func lesser(c *outline.Call, mine, theirs core.Value) core.Value {
	if c.Test(theirs, core.Lt, mine) {
		return theirs
	}
	return mine
}

// countIfPositive adds an item to a counter that only this package has seen.
func countIfPositive(c *outline.Call, counter, item, count core.Value) {
	if c.Test(count, core.Gt, zero) {
		c.Fail(counter.Dict().Set(c.T, item, count))
	}
}

// combined makes an operator. gains says whether items that only the right operand has can be in the result.
func combined(merge merger, gains bool) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		self, other, result := args[0], args[1], c.Run("Counter")
		for item, count := range c.Entries(self) {
			countIfPositive(c, result, item, merge(c, count, c.Item(other, item)))
		}
		if gains {
			for item, count := range c.Entries(other) {
				if !c.Contains(self, item) {
					countIfPositive(c, result, item, merge(c, zero, count))
				}
			}
		}
		return result
	}
}

func combinedInPlace(merge merger, gains bool) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		self, other := args[0], args[1]
		if gains {
			for item, count := range c.Entries(other) {
				c.SetItem(self, item, merge(c, c.Item(self, item), count))
			}
		} else {
			for item, count := range c.Entries(self) {
				c.SetItem(self, item, merge(c, count, c.Item(other, item)))
			}
		}
		return c.Method(self, "_keep_positive")
	}
}

func fromZero(op core.BinaryOp) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		result := c.Run("Counter")
		for item, count := range c.Entries(args[0]) {
			countIfPositive(c, result, item, c.Binary(op, zero, count))
		}
		return result
	}
}
