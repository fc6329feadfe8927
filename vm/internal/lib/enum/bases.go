package enum

// What an enumeration takes from its bases. Each of these is a class method of
// the metaclass, with the arguments (metaclass, name of the class, bases).

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func checkExtensible(c *outline.Call, args []core.Value) core.Value {
	for base := range c.Each(args[2]) {
		for _, cls := range mroOf(c, base) {
			if c.Is(cls, "EnumType") && c.Truth(c.Attr(cls, "_member_names_")) {
				c.Raise(core.TypeError, "<enum %s> cannot extend %s", args[1], cls)
			}
		}
	}
	return core.None
}

// mixins returns the type of the members' data, and the enumeration that is extended.
func mixins(c *outline.Call, args []core.Value) core.Value {
	bases := c.Collect(args[2])
	if len(bases) == 0 {
		return c.T.NewTuple(core.ObjectType.Value(), c.Made("Enum").Or(core.None))
	}
	parent := bases[len(bases)-1]
	if !c.Is(parent, "EnumType") {
		c.Raise(core.TypeError, "new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`")
	}
	data := c.Method(args[0], "_find_data_type_", args[1], args[2])
	if data.IsNone() {
		data = core.ObjectType.Value()
	}
	return c.T.NewTuple(data, parent)
}

// dataTypeOf returns the data type that one base brings, or an absent value.
// A plain subclass of a type that makes instances stands for that type.
func dataTypeOf(c *outline.Call, base core.Value) (nearest core.Value) {
	for _, cls := range mroOf(c, base) {
		switch {
		case cls == core.ObjectType.Value():
		case c.Is(cls, "EnumType"):
			if data := c.Attr(cls, "_member_type_"); data != core.ObjectType.Value() {
				return data
			}
		case !c.Own(cls, "__new__").Absent() || !c.Own(cls, "__dataclass_fields__").Absent():
			return nearest.Or(cls)
		default:
			nearest = nearest.Or(cls)
		}
	}
	return core.Value{}
}

func dataType(c *outline.Call, args []core.Value) core.Value {
	var found []core.Value
	for base := range c.Each(args[2]) {
		if data := dataTypeOf(c, base); !data.Absent() && !slices.Contains(found, data) {
			found = append(found, data)
		}
	}
	if len(found) > 1 {
		c.Raise(core.TypeError, "too many data types for %s: %s", args[1], c.Run("set", c.List(found)))
	}
	return append(found, core.None)[0]
}

// dataRepr returns the function that shows the value in the repr of a member, or None.
func dataRepr(c *outline.Call, args []core.Value) core.Value {
	for base := range c.Each(args[2]) {
		for _, cls := range mroOf(c, base) {
			switch repr, options := c.Own(cls, "__repr__"), c.Own(cls, "__dataclass_params__"); {
			case c.Is(cls, "EnumType"):
				return c.Attr(cls, "_value_repr_")
			case repr.Absent() || cls == core.ObjectType.Value():
			case !options.Absent() && c.Truth(c.Attr(options, "repr")):
				return c.Global("_dataclass_repr")
			default:
				return repr
			}
		}
	}
	return core.None
}

// findNew gets (metaclass, namespace, data type, parent). It returns what makes
// members, whether the class itself defines that, and whether it takes their values.
func findNew(c *outline.Call, args []core.Value) core.Value {
	parent, plain := args[3], c.Attr(core.ObjectType.Value(), "__new__")
	maker := c.Method(args[1], "get", c.T.Text("__new__"))
	isOwn := !maker.IsNone() && !parent.IsNone()
	for _, name := range []string{"__new_member__", "__new__"} {
		for _, cls := range args[2:4] {
			candidate := c.LookupAttr(cls, name)
			if maker.IsNone() && !cls.IsNone() && candidate.Given() && candidate != plain &&
				candidate != c.LookupAttr(c.Made("Enum").Or(core.None), "__new__") {
				maker = candidate
			}
		}
	}
	if maker.IsNone() {
		maker = plain
	}
	return c.T.NewTuple(maker, core.Bool(isOwn), core.Bool(!parent.IsNone() && maker != plain))
}
