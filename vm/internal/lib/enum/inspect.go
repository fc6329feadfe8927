package enum

// What enumerations show of themselves, and the checks on them.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// A listing is the result of a __dir__.
type listing map[string]bool

func (l listing) addAll(c *outline.Call, names core.Value) {
	for name := range c.Each(names) {
		l[c.Text(name)] = true
	}
}

func (l listing) result(c *outline.Call) core.Value {
	var names []core.Value
	for _, name := range slices.Sorted(maps.Keys(l)) {
		if l[name] {
			names = append(names, c.T.Text(name))
		}
	}
	return c.List(names)
}

func classDir(c *outline.Call, args []core.Value) core.Value {
	cls, object := args[0], core.ObjectType.Value()
	names := listing{"__new__": c.Attr(cls, "_new_member_") != c.Attr(object, "__new__")}
	names.addAll(c, splitNames(c, c.T.Text("__class__ __contains__ __doc__ __getitem__ __init_subclass__ __iter__ "+
		"__len__ __members__ __module__ __name__ __qualname__")))
	names.addAll(c, c.Attr(cls, "_member_names_"))
	if data := c.Attr(cls, "_member_type_"); data != object {
		names.addAll(c, c.Run("dir", data))
	}
	return names.result(c)
}

func memberDir(c *outline.Call, args []core.Value) core.Value {
	self, object, names := args[0], core.ObjectType.Value(), listing{}
	isPublic := func(name core.Value) bool { return !strings.HasPrefix(c.Text(name), "_") }
	isMember := func(name core.Value) bool { return c.Contains(c.Attr(self, "_member_map_"), name) }
	if c.Attr(self, "_member_type_") != object {
		names.addAll(c, c.Method(object, "__dir__", self))
	}
	names.addAll(c, c.List(slices.DeleteFunc(c.Collect(c.Attr(self, "__dict__")), func(name core.Value) bool {
		return !isPublic(name) || isMember(name)
	})))
	for _, cls := range mroOf(c, self.Type().Value()) {
		for name, value := range c.Entries(c.Attr(cls, "__dict__")) {
			if isProperty := c.Is(value, "property"); isPublic(name) && (isProperty || !isMember(name)) {
				names[c.Text(name)] = !isMember(name) || !c.Attr(value, "fget").IsNone()
			}
		}
	}
	names.addAll(c, splitNames(c, c.T.Text("__class__ __doc__ __eq__ __hash__ __module__")))
	return names.result(c)
}

// signature is that of a call of an enumeration, which depends on whether it has members.
func signature(c *outline.Call, args []core.Value) core.Value {
	t, class := c.T, c.Import("inspect", "Parameter")
	var parameters []core.Value
	add := func(name, kind string, fallback core.Value) {
		parameters = append(parameters, c.Named(class, []core.Value{t.Text(name), c.Attr(class, kind), fallback}, "default"))
	}
	if required := c.Attr(class, "empty"); c.Truth(c.Attr(args[0], "_member_names_")) {
		add("values", "VAR_POSITIONAL", required)
	} else {
		add("new_class_name", "POSITIONAL_ONLY", required)
		add("names", "POSITIONAL_OR_KEYWORD", required)
		for _, name := range []string{"module", "qualname", "type"} {
			add(name, "KEYWORD_ONLY", core.None)
		}
		add("start", "KEYWORD_ONLY", core.Int(1))
		add("boundary", "KEYWORD_ONLY", core.None)
	}
	return c.Call(c.Import("inspect", "Signature"), c.List(parameters))
}

func globalFlagRepr(c *outline.Call, args []core.Value) core.Value {
	self, name := args[0], c.Attr(args[0], "_name_")
	module := c.Text(c.Attr(self.Type().Value(), "__module__"))
	module = module[strings.LastIndexByte(module, '.')+1:]
	if name.IsNone() {
		return c.T.Text(module + "." + c.ClassName(self) + "(" + c.Repr(c.Attr(self, "_value_")) + ")")
	}
	parts := strings.Split(c.Text(name), "|")
	for i, part := range parts {
		if part != "" && (part[0] < '0' || part[0] > '9') {
			parts[i] = module + "." + part
		}
	}
	return c.T.Text(strings.Join(parts, "|"))
}

// aliasesOf lists the aliases as "alias -> name".
func aliasesOf(c *outline.Call, cls core.Value) string {
	var aliases []string
	for name, member := range members(c, cls) {
		if original := c.Attr(member, "name"); !c.Equal(name, original) {
			aliases = append(aliases, c.Text(name)+" -> "+c.Text(original))
		}
	}
	return strings.Join(aliases, ", ")
}

func unique(c *outline.Call, args []core.Value) core.Value {
	if aliases := aliasesOf(c, args[0]); aliases != "" {
		c.Raise(core.ValueError, "duplicate values found in %s: %s", args[0], aliases)
	}
	return args[0]
}

func verify(c *outline.Call, args []core.Value) core.Value {
	cls := args[1]
	if !derives(c, cls, "Enum") {
		return c.Raise(core.TypeError, "the 'verify' decorator only works with Enum and Flag")
	}
	for check := range c.Each(c.Attr(args[0], "checks")) {
		switch check {
		case c.Global("UNIQUE"):
			if aliases := aliasesOf(c, cls); aliases != "" {
				c.Raise(core.ValueError, "aliases found in %s: %s", cls, aliases)
			}
		case c.Global("CONTINUOUS"):
			checkContinuous(c, cls)
		case c.Global("NAMED_FLAGS"):
			checkNamedFlags(c, cls)
		}
	}
	return cls
}

func checkContinuous(c *outline.Call, cls core.Value) {
	const longestMessage = 256
	values := c.Run("set")
	for member := range c.Each(cls) {
		c.Method(values, "add", c.Attr(member, "value"))
	}
	if c.Len(values) < 2 {
		return
	}
	kind, op, step := "enum", core.Add, core.Int(1)
	if derives(c, cls, "Flag") {
		kind, op = "flag", core.LShift
	}
	missing, last := "", c.Run("max", values)
	for v := c.Run("min", values); len(missing) < longestMessage && c.Going() && c.Test(v, core.Lt, last); v = c.Binary(op, v, step) {
		if !c.Contains(values, v) {
			missing += ", " + c.Text(v)
		}
	}
	if missing != "" {
		message := c.T.Text(fmt.Sprintf("invalid %s '%s': missing values %s", kind, nameOf(c, cls), missing[2:]))
		c.Throw(core.ValueError, c.Slice(message, core.None, core.Int(longestMessage)))
	}
}

func checkNamedFlags(c *outline.Call, cls core.Value) {
	var aliases []string
	named, unnamed := c.Attr(cls, "_singles_mask_"), core.Int(0)
	for name, member := range members(c, cls) {
		value := c.Attr(member, "value")
		if extra := c.Binary(core.Xor, value, c.Binary(core.And, value, named)); c.Test(value, core.Gt, core.Int(0)) && c.Truth(extra) {
			aliases, unnamed = append(aliases, c.Text(name)), c.Binary(core.Or, unnamed, extra)
		}
	}
	if aliases == nil {
		return
	}
	subject, object := "alias "+aliases[0]+" is", "value"
	if last := len(aliases) - 1; last > 0 {
		subject = "aliases " + strings.Join(aliases[:last], ", ") + " and " + aliases[last] + " are"
	}
	if len(splitBits(c, unnamed)) > 1 {
		object = "combined values of"
	}
	c.Raise(core.ValueError, "invalid Flag '%s': %s missing %s 0x%x [use enum.show_flag_values(value) for details]",
		nameOf(c, cls), subject, object, c.Index(unnamed).BigInt())
}

// compareEnums checks that two enumerations have the same members, with the same attributes.
func compareEnums(c *outline.Call, args []core.Value) core.Value {
	describe := func(cls core.Value) core.Value {
		table := c.T.NewDict().Value()
		for name, member := range members(c, cls) {
			attrs := c.Method(c.Attr(member, "__dict__"), "copy")
			for _, incidental := range []string{"__objclass__", "_inverted_"} {
				c.Method(attrs, "pop", c.T.Text(incidental), core.None)
			}
			c.SetItem(table, name, attrs)
		}
		return table
	}
	if checked, simple := describe(args[0]), describe(args[1]); !c.Equal(checked, simple) {
		c.Raise(core.TypeError, "enum mismatch:\n   checked: %s\n   simple: %s", checked, simple)
	}
	return core.None
}
