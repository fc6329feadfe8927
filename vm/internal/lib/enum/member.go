package enum

import (
	"cmp"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// construct returns a new instance of an enumeration for the value in its body.
func construct(c *outline.Call, cls, name, value core.Value) core.Value {
	data, arguments := c.Attr(cls, "_member_type_"), value
	if value.Tuple() == nil {
		arguments = c.T.NewTuple(value)
	}
	if data == core.TupleType.Value() {
		arguments = c.T.NewTuple(arguments)
	}
	passed := core.EmptyTuple.Value()
	if c.Truth(c.Attr(cls, "_use_args_")) {
		passed = arguments
	}
	member := c.Apply(c.Attr(cls, "_new_member_"), passed, core.None, cls)
	if !c.HasAttr(member, "_value_") && c.OK() {
		if data != core.ObjectType.Value() {
			if value = c.Apply(data, arguments, core.None); core.Raised(c.Err, core.ExceptionType) {
				c.Err = core.TypeError.Newf("_value_ not set in __new__, unable to create it").CausedBy(c.Err)
			}
		}
		c.SetAttr(member, "_value_", value)
	}
	c.SetAttr(member, "_name_", name)
	c.SetAttr(member, "__objclass__", cls)
	c.Apply(c.Attr(member, "__init__"), arguments, core.None)
	c.SetAttr(member, "_sort_order_", core.Int(c.Len(c.Attr(cls, "_member_names_"))))
	return member
}

// makeMember runs inside type.__new__, so that __init_subclass__ sees the members.
func makeMember(c *outline.Call, args []core.Value) core.Value {
	cls, name := args[1], args[2]
	c.SetAttr(cls, c.Text(name), core.Value{})
	member := construct(c, cls, name, c.Attr(args[0], "value"))
	value, isFlag := c.Attr(member, "_value_"), derives(c, cls, "Flag")
	if original := withValue(c, cls, value); !original.Absent() {
		member = original
	} else if !isFlag || isInt(value) && c.Truth(c.Run("_is_single_bit", value)) {
		c.Method(c.Attr(cls, "_member_names_"), "append", name)
	}
	if isFlag && isInt(value) {
		addToMasks(c, cls, value)
	}
	c.Method(cls, "_add_member_", name, member)
	index(c, cls, name, member, value)
	return core.None
}

// withValue returns the member that has a value, or an absent one.
func withValue(c *outline.Call, cls, value core.Value) core.Value {
	if !c.OK() {
		return core.None
	}
	if member := c.Find(c.Attr(cls, "_value2member_map_"), value); !c.Catch(core.TypeError) {
		return member
	}
	for name, values := range c.Entries(c.Attr(cls, "_unhashable_values_map_")) {
		if c.Contains(values, value) {
			return c.Item(cls, name)
		}
	}
	for _, member := range members(c, cls) {
		if c.Test(c.Attr(member, "_value_"), core.Eq, value) {
			return member
		}
	}
	return core.Value{}
}

// index lets withValue find a member.
func index(c *outline.Call, cls, name, member, value core.Value) {
	if !c.OK() {
		return
	}
	if first := c.Method(c.Attr(cls, "_value2member_map_"), "setdefault", value, member); c.Catch(core.TypeError) {
		c.Method(c.Attr(cls, "_unhashable_values_"), "append", value)
		c.Method(c.Method(c.Attr(cls, "_unhashable_values_map_"), "setdefault", name, c.List(nil)), "append", value)
	} else if first == member {
		c.Method(c.Attr(cls, "_hashable_values_"), "append", value)
	}
}

func addValueAlias(c *outline.Call, args []core.Value) core.Value {
	self, value := args[0], args[1]
	switch cls := self.Type().Value(); withValue(c, cls, value) {
	case self:
	case core.Value{}:
		index(c, cls, c.LookupAttr(self, "_name_").Or(core.None), self, value)
	default:
		c.Raise(core.ValueError, "%s is already bound: %s", value, withValue(c, cls, value))
	}
	return core.None
}

// addMember gets (class, name, member). If the name is also that of an
// inherited descriptor, a property serves the class one and its members the other.
func addMember(c *outline.Call, args []core.Value) core.Value {
	cls, key, member := args[0], args[1], args[2]
	table, name := c.Attr(cls, "_member_map_"), c.Text(key)
	if bound := c.Find(table, key); bound == member || !c.OK() {
		return core.None
	} else if !bound.Absent() {
		return c.Raise(core.NameError, "%s is already bound: %s", key, bound)
	}
	attribute := member
	if descriptor, owner, kind := hiddenDescriptor(c, cls, name); !descriptor.Absent() {
		attribute = c.Run("property")
		c.SetAttr(attribute, "member", member)
		c.Method(attribute, "__set_name__", cls, key)
		c.SetAttr(attribute, "_attr_type", c.T.Text(kind))
		c.SetAttr(attribute, "_cls_type", owner)
		for _, accessor := range []string{"fget", "fset", "fdel"} {
			c.SetAttr(attribute, accessor, c.LookupAttr(descriptor, accessor).Or(core.None))
		}
	}
	c.SetAttr(cls, name, attribute)
	return c.SetItem(table, key, member)
}

// hiddenDescriptor finds an inherited descriptor, the class to ask, and how a member gets the attribute.
func hiddenDescriptor(c *outline.Call, cls core.Value, name string) (descriptor, owner core.Value, kind string) {
	for _, base := range mroOf(c, cls) {
		switch v := c.Own(base, name); {
		case base == cls || !v.Given():
		case c.Is(v, "DynamicClassAttribute"):
			return v, base, "enum"
		case isDescriptor(c, v):
			descriptor, owner, kind = v, owner.Or(base), cmp.Or(kind, "desc")
		default:
			owner, kind = base, "attr"
		}
	}
	return descriptor, owner, kind
}

func getProperty(c *outline.Call, args []core.Value) core.Value {
	self, instance, owner := args[0], args[1], args[2]
	member := c.Attr(self, "member")
	if !instance.IsNone() {
		if getter := c.Attr(self, "fget"); !getter.IsNone() {
			return c.Call(getter, instance)
		}
		switch name := c.Attr(self, "name"); c.Text(c.Attr(self, "_attr_type")) {
		case "attr":
			return c.Attr(c.Attr(self, "_cls_type"), c.Text(name))
		case "desc":
			return c.Attr(c.Attr(instance, "_value_"), c.Text(name))
		default:
			member = c.Find(c.Attr(instance, "_member_map_"), name)
		}
	}
	if !member.Given() {
		return c.Raise(core.AttributeError, "%s has no attribute %s", owner, c.Attr(self, "name"))
	}
	return member
}

func changeProperty(accessor, verb string) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		function := c.Attr(args[0], accessor)
		if function.IsNone() {
			c.Raise(core.AttributeError, "<enum %s> cannot %s attribute %s", c.Attr(args[0], "clsname"), verb, c.Attr(args[0], "name"))
		}
		return c.Call(function, args[1:]...)
	}
}

func hasMember(c *outline.Call, args []core.Value) core.Value {
	return core.Bool(c.IsInstance(args[1], args[0]) || !withValue(c, args[0], args[1]).Absent())
}

// lookUp is Enum.__new__, which never makes a member: it finds one by its value.
func lookUp(c *outline.Call, args []core.Value) core.Value {
	cls, value := args[0], args[1]
	if value.Type().Value() == cls {
		return value
	}
	if member := withValue(c, cls, value); !member.Absent() {
		return member
	}
	if !c.Truth(c.Attr(cls, "_member_map_")) {
		if isBeingMade(c, cls) {
			return c.Raise(core.TypeError, "do not use `super().__new__; call the appropriate __new__ directly")
		}
		return c.Raise(core.TypeError, "%s has no members defined", cls)
	}
	return askMissing(c, cls, value)
}

// isBeingMade reports whether the class has yet to get the __new__ that looks members up.
func isBeingMade(c *outline.Call, cls core.Value) bool {
	return c.Own(cls, "__new__") != c.Attr(c.Global("Enum"), "__new__")
}

// askMissing lets _missing_ supply a member.
func askMissing(c *outline.Call, cls, value core.Value) core.Value {
	result := c.Method(cls, "_missing_", value)
	failure := core.AsException(c.Err)
	switch {
	case !c.OK() && (!core.Raised(c.Err, core.ExceptionType) || core.Raised(c.Err, core.ValueError)):
		return core.None
	case c.IsInstance(result, cls):
		return result
	case isInt(result) && derives(c, cls, "Flag") && c.Attr(cls, "_boundary_") == c.Global("EJECT"):
		return result
	}
	c.Err = nil
	invalid := core.ValueError.New(c.Check(c.T.Sprintf("%s is not a valid %s", value, c.Text(c.Attr(cls, "__qualname__")))))
	if failure == nil && !result.IsNone() {
		failure = core.TypeError.New(c.Check(c.T.Sprintf(
			"error in %s._missing_: returned %s instead of None or a valid member", nameOf(c, cls), result)))
	}
	if failure == nil {
		c.Fail(invalid)
	} else {
		c.Fail(failure.WithContext(invalid))
	}
	return core.None
}

func nextValue(c *outline.Call, args []core.Value) core.Value {
	start, history := args[1], args[3]
	if !c.Truth(history) {
		return start
	}
	greatest := c.Item(c.Run("sorted", history), core.Int(-1))
	if c.Catch(core.TypeError) {
		return c.Raise(core.TypeError, "unable to sort non-numeric values")
	}
	next := c.Binary(core.Add, greatest, core.Int(1))
	if c.Catch(core.TypeError) {
		return c.Raise(core.TypeError, "unable to increment %s", greatest)
	}
	return next
}

func newStrMember(c *outline.Call, args []core.Value) core.Value {
	switch values := args[1].Tuple().Items; {
	case len(values) > 3:
		c.Raise(core.TypeError, "too many arguments for str(): %s", args[1])
	case len(values) == 1 && values[0].Str() == nil:
		c.Raise(core.TypeError, "%s is not a string", values[0])
	case len(values) >= 2 && values[1].Str() == nil:
		c.Raise(core.TypeError, "encoding must be a string, not %s", values[1])
	case len(values) == 3 && values[2].Str() == nil:
		c.Raise(core.TypeError, "errors must be a string, not %s", values[2])
	}
	value := c.Apply(core.StrType.Value(), args[1], core.None)
	member := c.Method(core.StrType.Value(), "__new__", args[0], value)
	c.SetAttr(member, "_value_", value)
	return member
}
