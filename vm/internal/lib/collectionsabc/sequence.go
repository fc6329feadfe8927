package collectionsabc

import (
	"math"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func sequenceBodies() outline.Bodies {
	return outline.Bodies{
		"Sequence.__contains__": func(c *outline.Call, args []core.Value) core.Value { return core.Bool(count(c, args, 1) > 0) },
		"Sequence.count":        func(c *outline.Call, args []core.Value) core.Value { return core.Int(count(c, args, math.MaxInt)) },
		"Sequence.index":        index,

		"MutableSequence.append": func(c *outline.Call, args []core.Value) core.Value {
			c.Method(args[0], "insert", core.Int(c.Len(args[0])), args[1])
			return core.None
		},
		"MutableSequence.clear":   drain("pop", core.IndexError),
		"MutableSequence.reverse": reverse,
		"MutableSequence.extend":  extend,
		"MutableSequence.pop": func(c *outline.Call, args []core.Value) core.Value {
			item := c.Item(args[0], args[1])
			c.DelItem(args[0], args[1])
			return item
		},
		"MutableSequence.remove": func(c *outline.Call, args []core.Value) core.Value {
			return c.DelItem(args[0], c.Method(args[0], "index", args[1]))
		},
		"MutableSequence.__iadd__": func(c *outline.Call, args []core.Value) core.Value {
			c.Method(args[0], "extend", args[1])
			return args[0]
		},

		byteStringMeta + ".__new__": func(c *outline.Call, args []core.Value) core.Value {
			if c.Text(args[1]) != "ByteString" {
				warnByteString(c)
			}
			return c.Apply(c.Attr(c.Super(byteStringMeta, args[0]), "__new__"), core.EmptyTuple.Value(), args[4], args[:4]...)
		},
		byteStringMeta + ".__instancecheck__": func(c *outline.Call, args []core.Value) core.Value {
			warnByteString(c)
			return c.Method(c.Super(byteStringMeta, args[0]), "__instancecheck__", args[1])
		},
	}
}

const byteStringMeta = "_DeprecateByteStringMeta"

func warnByteString(c *outline.Call) {
	c.Warn(core.DeprecationWarning, "'collections.abc.ByteString' is deprecated and slated for removal in Python 3.14")
}

// count counts the items of args[0] that equal args[1], up to a limit.
func count(c *outline.Call, args []core.Value, limit int) int {
	n := 0
	for item := range c.Each(args[0]) {
		if n += core.Bool(c.Equal(item, args[1])).Int(); n == limit {
			break
		}
	}
	return n
}

func index(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	bound := func(v core.Value, missing int) int {
		n, err := c.T.SliceBound(v, missing)
		if c.Fail(err); n < 0 {
			return max(n+c.Len(self), 0)
		}
		return n
	}
	for i, stop := bound(args[2], 0), bound(args[3], math.MaxInt); i < stop && c.Going(); i++ {
		item := c.Item(self, core.Int(i))
		if c.Catch(core.IndexError) {
			break
		}
		if c.Equal(item, args[1]) {
			return core.Int(i)
		}
	}
	return c.Throw(core.ValueError)
}

func reverse(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	for low, high := 0, c.Len(self)-1; low < high && c.Going(); low, high = low+1, high-1 {
		last, first := c.Item(self, core.Int(high)), c.Item(self, core.Int(low))
		c.SetItem(self, core.Int(low), last)
		c.SetItem(self, core.Int(high), first)
	}
	return core.None
}

func extend(c *outline.Call, args []core.Value) core.Value {
	items := args[1]
	if items == args[0] {
		items = c.List(c.Collect(items))
	}
	applyEach(c, args[0], "append", items)
	return core.None
}
