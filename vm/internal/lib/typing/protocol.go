package typing

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

func protocolBodies() outline.Bodies {
	return outline.Bodies{
		"_ProtocolMeta.__new__":           newProtocol,
		"_ProtocolMeta.__init__":          initProtocol,
		"_ProtocolMeta.__subclasscheck__": isSubclassOfProtocol,
		"_ProtocolMeta.__instancecheck__": isInstanceOfProtocol,
		"Protocol.__init_subclass__":      deriveFromProtocol,
		"_get_protocol_attrs":             protocolMembers,
		"_no_init_or_replace_init":        initImplementation,
		"_proto_hook":                     hasAllMembers,
		"runtime_checkable":               makeCheckable,
		"get_protocol_members":            listMembers,
	}
}

func isProtocol(c *outline.Call, cls core.Value) bool { return c.Flag(cls, "_is_protocol") }

// newProtocol gets (metaclass, name, bases, namespace, keywords).
func newProtocol(c *outline.Call, args []core.Value) core.Value {
	if bases := c.Collect(args[2]); namesProtocol(c, bases...) {
		for _, base := range bases {
			allowed := c.Method(c.Global("_PROTO_ALLOWLIST"), "get", c.Attr(base, "__module__"), core.EmptyTuple.Value())
			if base != core.ObjectType.Value() && !isOneOf(c, base, "Generic") && !c.Contains(allowed, c.Attr(base, "__name__")) &&
				!(c.IsSubclass(base, c.Global("Generic")) && isProtocol(c, base)) {
				c.Raise(core.TypeError, "Protocols can only inherit from other protocols, got %s", base)
			}
		}
	}
	return c.Apply(c.Attr(c.Super("_ProtocolMeta", args[0]), "__new__"), core.EmptyTuple.Value(), args[4], args[:4]...)
}

func initProtocol(c *outline.Call, args []core.Value) core.Value {
	c.Apply(c.Attr(c.Super("_ProtocolMeta", args[0]), "__init__"), args[1], args[2])
	if isProtocol(c, args[0]) {
		c.SetAttr(args[0], "__protocol_attrs__", protocolMembers(c, args))
	}
	return core.None
}

func protocolMembers(c *outline.Call, args []core.Value) core.Value {
	members, excluded := c.Run("set"), c.Global("EXCLUDED_ATTRIBUTES")
	for cls := range c.Each(c.Attr(args[0], "__mro__")) {
		if name := c.Text(c.Attr(cls, "__name__")); cls == core.ObjectType.Value() || name == "Protocol" || name == "Generic" {
			continue
		}
		body := c.Attr(cls, "__dict__")
		for _, name := range slices.Concat(c.Collect(body), c.Collect(ownAnnotations(c, body))) {
			if !strings.HasPrefix(c.Text(name), "_abc_") && !c.Contains(excluded, name) {
				c.Method(members, "add", name)
			}
		}
	}
	return members
}

func deriveFromProtocol(c *outline.Call, args []core.Value) core.Value {
	cls := args[0]
	c.Apply(c.Attr(c.Super("Protocol", cls), "__init_subclass__"), args[1], args[2])
	if !c.Truth(c.Own(cls, "_is_protocol").Or(core.False)) {
		c.SetAttr(cls, "_is_protocol", core.Bool(slices.Contains(c.Collect(c.Attr(cls, "__bases__")), c.Made("Protocol"))))
	}
	if c.Own(cls, "__subclasshook__").Absent() {
		c.SetAttr(cls, "__subclasshook__", c.Global("_proto_hook"))
	}
	if isProtocol(c, cls) && c.Attr(cls, "__init__") == c.Attr(c.Global("Protocol"), "__init__") {
		c.SetAttr(cls, "__init__", c.Global("_no_init_or_replace_init"))
	}
	return core.None
}

// initImplementation is the __init__ of a protocol. A class that inherits it
// gets the next real one in its place, at its first instance.
func initImplementation(c *outline.Call, args []core.Value) core.Value {
	cls, placeholder := args[0].Type().Value(), c.Global("_no_init_or_replace_init")
	if isProtocol(c, cls) {
		return c.Raise(core.TypeError, "Protocols cannot be instantiated")
	}
	if c.Attr(cls, "__init__") != placeholder { // reached through super()
		return core.None
	}
	for base := range c.Each(c.Attr(cls, "__mro__")) {
		if init := c.Own(base, "__init__"); !init.Absent() && init != placeholder {
			c.SetAttr(cls, "__init__", init)
			break
		}
	}
	return c.Apply(c.Attr(cls, "__init__"), args[1], args[2], args[0])
}

// isAskedByLibrary reports whether a check comes from a module that tries all the classes it knows.
func isAskedByLibrary(c *outline.Call) bool {
	return slices.Contains([]string{"abc", "functools"}, c.Text(caller(c)))
}

func requireCheckable(c *outline.Call, cls core.Value) {
	if !c.Flag(cls, "_is_runtime_protocol") {
		c.Raise(core.TypeError, "Instance and class checks can only be used with @runtime_checkable protocols")
	}
}

func isSubclassOfProtocol(c *outline.Call, args []core.Value) core.Value {
	cls, other := args[0], args[1]
	if isOneOf(c, cls, "Protocol") {
		return c.Method(core.TypeType.Value(), "__subclasscheck__", cls, other)
	}
	if isProtocol(c, cls) && !isAskedByLibrary(c) {
		if other.AsType() == nil {
			c.Raise(core.TypeError, "issubclass() arg 1 must be a class")
		}
		requireCheckable(c, cls)
		if data := c.Attr(cls, "__non_callable_proto_members__"); c.Truth(data) && isOneOf(c, c.Own(cls, "__subclasshook__"), "_proto_hook") {
			names := listText(c, c.Collect(c.Run("sorted", data)))
			c.Raise(core.TypeError, "Protocols with non-method members don't support issubclass(). Non-method members: %s.", names[1:len(names)-1])
		}
	}
	return c.Method(c.Global("ABCMeta"), "__subclasscheck__", cls, other)
}

// staticAttribute finds an attribute without running any code of the object.
func staticAttribute(c *outline.Call, v core.Value, name *core.Str) (found core.Value) {
	if cls := v.AsType(); cls != nil {
		found = cls.Lookup(name)
	} else if dict := c.T.DictOf(v); dict != nil {
		found = dict.GetStr(name)
	}
	return found.Or(v.Type().Lookup(name))
}

func isInstanceOfProtocol(c *outline.Call, args []core.Value) core.Value {
	cls, instance := args[0], args[1]
	if isOneOf(c, cls, "Protocol") {
		return c.Method(core.TypeType.Value(), "__instancecheck__", cls, instance)
	}
	if isProtocol(c, cls) && !isAskedByLibrary(c) {
		requireCheckable(c, cls)
	}
	if nominal := c.Method(c.Global("ABCMeta"), "__instancecheck__", cls, instance); c.Truth(nominal) || !isProtocol(c, cls) {
		return nominal
	}
	for name := range c.Each(c.Attr(cls, "__protocol_attrs__")) {
		// A method that is set to None does not count.
		if v := staticAttribute(c, instance, c.T.NewStr(c.Text(name))); v.Absent() ||
			v.IsNone() && !c.Contains(c.Attr(cls, "__non_callable_proto_members__"), name) {
			return core.False
		}
	}
	return core.True
}

// declares reports whether a class defines a member, or is a protocol that annotates it.
func declares(c *outline.Call, class, name core.Value) bool {
	for cls := range c.Each(c.Attr(class, "__mro__")) {
		body := c.Attr(cls, "__dict__")
		if v := c.Find(body, name); !v.Absent() {
			return !v.IsNone()
		}
		if c.IsSubclass(class, c.Global("Generic")) && isProtocol(c, class) && c.Contains(ownAnnotations(c, body), name) {
			return true
		}
	}
	return false
}

func hasAllMembers(c *outline.Call, args []core.Value) core.Value {
	if !c.Truth(c.Own(args[0], "_is_protocol").Or(core.False)) {
		return core.NotImplemented
	}
	for name := range c.Each(c.Attr(args[0], "__protocol_attrs__")) {
		if !declares(c, args[1], name) {
			return core.NotImplemented
		}
	}
	return core.True
}

func makeCheckable(c *outline.Call, args []core.Value) core.Value {
	cls, data := args[0], c.Run("set")
	if !c.IsSubclass(cls, c.Global("Generic")) || !isProtocol(c, cls) {
		return c.Raise(core.TypeError, "@runtime_checkable can be only applied to protocol classes, got %s", cls)
	}
	c.SetAttr(cls, "_is_runtime_protocol", core.True)
	c.SetAttr(cls, "__non_callable_proto_members__", data)
	for name := range c.Each(c.Attr(cls, "__protocol_attrs__")) {
		member := c.LookupAttr(cls, c.Text(name))
		if cause := c.Err; c.Catch(core.ExceptionType) {
			c.Fail(core.TypeError.Newf("Failed to determine whether protocol member %s is a method member", c.Repr(name)).CausedBy(cause))
		}
		if !member.Or(core.None).IsCallable() {
			c.Method(data, "add", name)
		}
	}
	return cls
}

func listMembers(c *outline.Call, args []core.Value) core.Value {
	if args[0].AsType() == nil || !isProtocol(c, args[0]) || args[0] == c.Global("Protocol") {
		c.Raise(core.TypeError, "%s is not a Protocol", args[0])
	}
	return c.Call(sets.FrozenType.Value(), c.Attr(args[0], "__protocol_attrs__"))
}
