package enum

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// hooks are the _sunder_ names that the body of an enumeration may define.
var hooks = []string{
	"_order_", "_generate_next_value_", "_numeric_repr_", "_missing_", "_ignore_",
	"_iter_member_", "_iter_member_by_value_", "_iter_member_by_def_", "_add_alias_", "_add_value_alias_",
}

func initNamespace(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	c.SetAttr(self, "_member_names", c.T.NewDict().Value())
	c.SetAttr(self, "_last_values", c.List(nil))
	c.SetAttr(self, "_ignore", c.List(nil))
	c.SetAttr(self, "_auto_called", core.False)
	c.SetAttr(self, "_cls_name", args[1])
	return core.None
}

func updateNamespace(c *outline.Call, args []core.Value) core.Value {
	for _, source := range args[1:] {
		if c.HasAttr(source, "keys") {
			for name := range c.Each(c.Method(source, "keys")) {
				c.SetItem(args[0], name, c.Item(source, name))
			}
			continue
		}
		for name, value := range c.Pairs(source) {
			c.SetItem(args[0], name, value)
		}
	}
	return core.None
}

func setInNamespace(c *outline.Call, args []core.Value) core.Value {
	self, key, value := args[0], args[1], args[2]
	class, name := c.Text(c.Attr(self, "_cls_name")), c.Text(key)
	c.Len(key) // a key that is no str is an error
	switch {
	case isPrivate(class, name):
	case isSunder(name):
		value = setHook(c, self, name, value)
	case name == "__order__":
		key = c.T.Text("_order_")
	case isDunder(name):
	case c.Contains(c.Attr(self, "_member_names"), key):
		c.Raise(core.TypeError, "%s already defined as %s", key, c.Item(self, key))
	case c.Contains(c.Attr(self, "_ignore"), key):
	case c.Is(value, "nonmember"):
		value = c.Attr(value, "value")
	case isDescriptor(c, value) || isInnerClass(class, value):
	case c.Contains(self, key):
		c.Raise(core.TypeError, "%s already defined as %s", key, c.Item(self, key))
	default:
		value = declareMember(c, self, key, value)
	}
	return c.Method(c.Super("EnumDict", self), "__setitem__", key, value)
}

// isInnerClass reports whether v is a class whose statement is in the body of the enumeration.
func isInnerClass(outer string, v core.Value) bool {
	cls := v.AsType()
	return cls != nil && strings.HasSuffix("."+cls.Qualname(), "."+outer+"."+cls.ShortName())
}

func setHook(c *outline.Call, self core.Value, name string, value core.Value) core.Value {
	switch {
	case name == "_generate_next_value_":
		if c.Truth(c.Attr(self, "_auto_called")) {
			c.Raise(core.TypeError, "_generate_next_value_ must be defined before members")
		}
		function := value
		if value.Is(core.StaticMethodType) {
			function = c.Attr(value, "__func__")
		}
		c.SetAttr(self, "_generate_next_value", function)
	case name == "_ignore_":
		value = splitNames(c, value)
		c.SetAttr(self, "_ignore", value)
		if taken := c.Binary(core.And, c.Method(c.Attr(self, "_member_names"), "keys"), value); c.Truth(taken) {
			c.Raise(core.ValueError, "_ignore_ cannot specify already set names: %s", taken)
		}
	case !slices.Contains(hooks, name) && !strings.HasPrefix(name, "_repr_"):
		c.Raise(core.ValueError, "_sunder_ names, such as %s, are reserved for future Enum use", c.T.Text(name))
	}
	return value
}

// declareMember notes a member, and returns its value with each auto() filled in.
func declareMember(c *outline.Call, self, key, value core.Value) core.Value {
	if c.Is(value, "member") {
		value = c.Attr(value, "value")
	} else if isPartial(value) {
		c.Warn(core.FutureWarning, "functools.partial will be a method descriptor in future Python versions; "+
			"wrap it in enum.member() if you want to preserve the old behavior")
	}
	names, history := c.Attr(self, "_member_names"), c.Attr(self, "_last_values")
	isAuto := func(v core.Value) bool { return c.Is(v, "auto") }
	fill := func(v core.Value) core.Value {
		if !isAuto(v) {
			return v
		}
		if c.Attr(v, "value") == c.Global("_auto_null") {
			c.SetAttr(v, "value", c.Method(self, "_generate_next_value", key, core.Int(1), core.Int(c.Len(names)), c.Method(history, "copy")))
			c.SetAttr(self, "_auto_called", core.True)
		}
		c.Method(history, "append", c.Attr(v, "value"))
		return c.Attr(v, "value")
	}
	switch tuple := value.Tuple(); {
	case isAuto(value):
		value = fill(value)
	case tuple != nil && slices.ContainsFunc(tuple.Items, isAuto):
		var items []core.Value
		for _, item := range tuple.Items {
			items = append(items, fill(item))
		}
		cls := value.Type().Value()
		if value = c.Call(cls, c.List(items)); c.Catch(core.TypeError) { // a namedtuple
			value = c.Call(cls, items...)
		}
	default:
		c.Method(history, "append", value)
	}
	c.SetItem(names, key, core.None)
	return value
}
