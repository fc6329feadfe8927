package functools

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func checkBindable(c *outline.Call, fn core.Value) {
	if !fn.IsCallable() && !c.HasAttr(fn, "__get__") {
		c.Raise(core.TypeError, "%s is not callable or a descriptor", fn)
	}
}

func wrapsAbstract(c *outline.Call, args []core.Value) core.Value {
	return c.LookupAttr(c.Attr(args[0], "func"), "__isabstractmethod__").Or(core.False)
}

// withStored returns the arguments that a partialmethod holds, followed by more.
func withStored(c *outline.Call, method, more, moreKeywords core.Value) (args, keywords core.Value) {
	keywords = c.Run("dict", c.Attr(method, "keywords"))
	c.Method(keywords, "update", moreKeywords)
	return c.T.TakeTuple(slices.Concat(c.Collect(c.Attr(method, "args")), c.Collect(more))), keywords
}

func initPartialMethod(c *outline.Call, args []core.Value) core.Value {
	self, fn, positional, keywords := args[0], args[1], args[2], args[3]
	checkBindable(c, fn)
	if c.Is(fn, "partialmethod") {
		positional, keywords = withStored(c, fn, positional, keywords)
		fn = c.Attr(fn, "func")
	}
	c.SetAttr(self, "func", fn)
	c.SetAttr(self, "args", positional)
	c.SetAttr(self, "keywords", keywords)
	return core.None
}

func partialMethodRepr(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	fn, bound, keywords := c.Attr(self, "func"), c.Collect(c.Attr(self, "args")), c.Attr(self, "keywords")
	return c.Check(c.T.Print(self, "...", func(p *core.Printer) {
		p.Text(self.Type().FullName() + "(").Item().Repr(fn).Items(bound).Keywords(keywords.Dict()).Text(")")
	}))
}

func bindPartialMethod(c *outline.Call, args []core.Value) core.Value {
	self, instance, owner := args[0], args[1], args[2]
	fn := c.Attr(self, "func")
	if get := c.LookupAttr(fn, "__get__"); !get.Absent() && !c.Is(fn, "partial") {
		if bound := c.Call(get, instance, owner); bound != fn {
			result := c.Apply(c.Global("partial"), c.Attr(self, "args"), c.Attr(self, "keywords"), bound)
			if receiver := c.LookupAttr(bound, "__self__"); !receiver.Absent() {
				c.SetAttr(result, "__self__", receiver)
			}
			return result
		}
	}
	return c.Method(c.Method(self, "_make_unbound_method"), "__get__", instance, owner)
}

func callPartialMethod(c *outline.Call, args []core.Value) core.Value {
	positional, keywords := withStored(c, args[0], args[2], args[3])
	return c.Apply(c.Attr(args[0], "func"), positional, keywords, args[1])
}

func unwrapPartial(c *outline.Call, args []core.Value) core.Value {
	fn := args[0]
	for c.Is(fn, "partial") && c.Going() {
		fn = c.Attr(fn, "func")
	}
	return fn
}

func unwrapPartialMethod(c *outline.Call, args []core.Value) core.Value {
	for fn := args[0]; c.Going(); {
		switch origin := c.LookupAttr(fn, "__partialmethod__"); {
		case !origin.Absent() && c.Is(origin, "partialmethod"):
			fn = origin
		case c.Is(fn, "partialmethod") || c.Is(fn, "partial"):
			fn = c.Attr(fn, "func")
		default:
			return fn
		}
	}
	return core.None
}

func initProperty(c *outline.Call, args []core.Value) core.Value {
	self, fn := args[0], args[1]
	c.SetAttr(self, "func", fn)
	c.SetAttr(self, "attrname", core.None)
	c.SetAttr(self, "__doc__", c.Attr(fn, "__doc__"))
	c.SetAttr(self, "__module__", c.Attr(fn, "__module__"))
	return core.None
}

func nameProperty(c *outline.Call, args []core.Value) core.Value {
	self, name := args[0], args[2]
	if old := c.Attr(self, "attrname"); !old.IsNone() && !c.Equal(old, name) {
		return c.Raise(core.TypeError, "Cannot assign the same cached_property to two different names (%s and %s).", old, name)
	}
	c.SetAttr(self, "attrname", name)
	return core.None
}

func getProperty(c *outline.Call, args []core.Value) core.Value {
	self, instance := args[0], args[1]
	if instance.IsNone() {
		return self
	}
	name, class := c.Attr(self, "attrname"), c.T.Text(instance.Type().ShortName())
	if name.IsNone() {
		return c.Raise(core.TypeError, "Cannot use cached_property instance without calling __set_name__ on it.")
	}
	attrs := c.LookupAttr(instance, "__dict__")
	if attrs.Absent() {
		return c.Raise(core.TypeError, "No '__dict__' attribute on %s instance to cache %s property.", class, name)
	}
	if c.Contains(attrs, name) {
		return c.Item(attrs, name)
	}
	value := c.Call(c.Attr(self, "func"), instance)
	if !c.OK() {
		return core.None
	}
	if c.SetItem(attrs, name, value); c.Catch(core.TypeError) {
		return c.Raise(core.TypeError,
			"The '__dict__' attribute on %s instance does not support item assignment for caching %s property.", class, name)
	}
	return value
}
