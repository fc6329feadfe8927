package enum

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func prepare(c *outline.Call, args []core.Value) core.Value {
	meta, name, bases := args[0], args[1], args[2]
	c.Method(meta, "_check_for_existing_members_", name, bases)
	namespace := c.Run("EnumDict", name)
	if parent := c.Unpack(c.Method(meta, "_get_mixins_", name, bases), 2)[1]; !parent.IsNone() {
		c.SetItem(namespace, c.T.Text("_generate_next_value_"), c.LookupAttr(parent, "_generate_next_value_").Or(core.None))
	}
	return namespace
}

// A class is an enumeration that is being made.
type class struct {
	*outline.Call
	attrs        *core.Dict // what its body defined, and then its bookkeeping
	data, parent core.Value
	cls          core.Value
}

func (k *class) defines(name string) bool         { return !k.attrs.GetStr(k.T.Intern(name)).Absent() }
func (k *class) define(name string, v core.Value) { k.attrs.SetStr(k.T.Intern(name), v) }

// newClass gets (metaclass, name, bases, namespace, boundary, _simple, keywords).
func newClass(c *outline.Call, args []core.Value) core.Value {
	t, meta, name, bases, namespace := c.T, args[0], args[1], args[2], args[3]
	create := func(attrs core.Value) core.Value {
		return c.Apply(c.Attr(c.Super("EnumType", meta), "__new__"), core.EmptyTuple.Value(), args[6], meta, name, bases, attrs)
	}
	if c.Truth(args[5]) {
		return create(namespace)
	}
	k := &class{Call: c, attrs: t.NewDict()}
	c.Method(k.attrs.Value(), "update", c.Method(namespace, "items"))
	k.prepareBody(c.Collect(c.Attr(namespace, "_member_names")))
	order := k.attrs.DeleteStr(t.Intern("_order_"))
	found := c.Unpack(c.Method(meta, "_get_mixins_", name, bases), 2)
	k.data, k.parent = found[0], found[1]
	maker := c.Unpack(c.Method(meta, "_find_new_", k.attrs.Value(), k.data, k.parent), 3)
	k.define("_new_member_", maker[0])
	k.define("_use_args_", maker[2])
	k.define("_value_repr_", c.Method(meta, "_find_data_repr_", name, bases))
	isFlag := k.addBookkeeping(args[4], c.Text(name))
	if k.cls = create(k.attrs.Value()); !c.OK() {
		if exc := core.AsException(c.Err); exc != nil { // the note names _proto_member, which means nothing to the user
			t.DictOf(exc.Value()).DeleteStr(t.Intern("__notes__"))
		}
		return core.None
	}
	k.chooseMethods(slices.Contains(c.Collect(bases), c.Made("ReprEnum")), isFlag)
	if enum := c.Made("Enum"); !enum.Absent() { // from now on, a call of the class looks a member up
		if c.Truth(maker[1]) {
			c.SetAttr(k.cls, "__new_member__", maker[0])
		}
		c.SetAttr(k.cls, "__new__", c.Attr(enum, "__new__"))
	}
	if isFlag {
		k.orderFlags()
	}
	if !order.Absent() {
		k.checkOrder(order)
	}
	return k.cls
}

// prepareBody drops the names to ignore, and wraps the members' values.
func (k *class) prepareBody(names []core.Value) {
	t := k.T
	for name := range k.Each(k.attrs.DeleteStr(t.Intern("_ignore_")).Or(core.EmptyTuple.Value())) {
		k.Method(k.attrs.Value(), "pop", name, core.None)
	}
	var invalid []string
	for _, name := range names {
		if text := k.Text(name); text == "mro" || text == "" {
			invalid = append(invalid, k.Repr(name))
		}
		k.SetItem(k.attrs.Value(), name, k.Run("_proto_member", k.Item(k.attrs.Value(), name)))
	}
	if invalid != nil {
		k.Raise(core.ValueError, "invalid enum member name(s) %s", strings.Join(invalid, ","))
	}
	const generator = "_generate_next_value_"
	if v := k.attrs.GetStr(t.Intern(generator)); v.Given() && !v.Is(core.StaticMethodType) {
		k.define(generator, k.Call.Call(core.StaticMethodType.Value(), v))
	}
}

// addBookkeeping reports whether the class is a Flag.
func (k *class) addBookkeeping(boundary core.Value, name string) bool {
	for _, table := range []string{"_member_map_", "_value2member_map_", "_unhashable_values_map_"} {
		k.define(table, k.T.NewDict().Value())
	}
	for _, list := range []string{"_member_names_", "_hashable_values_", "_unhashable_values_"} {
		k.define(list, k.List(nil))
	}
	k.define("_member_type_", k.data)
	if !derives(k.Call, k.parent, "Flag") && (name != "Flag" || k.attrs.GetStr(k.T.Intern("__module__")) != k.Global("__name__")) {
		return false
	}
	if !k.Truth(boundary) {
		boundary = k.LookupAttr(k.parent, "_boundary_").Or(core.None)
	}
	k.define("_boundary_", boundary)
	k.define("_inverted_", core.None)
	for _, mask := range []string{"_flag_mask_", "_singles_mask_", "_all_bits_"} {
		k.define(mask, core.Int(0))
	}
	return true
}

// chooseMethods settles which methods come from the data type, and which from the enumeration.
func (k *class) chooseMethods(printsAsData, isFlag bool) {
	object := core.ObjectType.Value()
	take := func(name string, method core.Value) {
		if !k.defines(name) {
			k.SetAttr(k.cls, name, method)
			k.define(name, method)
		}
	}
	if printsAsData {
		if k.data == object {
			k.Raise(core.TypeError, "ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
		}
		take("__format__", k.Attr(k.data, "__format__"))
		if k.Attr(k.data, "__str__") != k.Attr(object, "__str__") {
			take("__str__", k.Attr(k.data, "__str__"))
		}
		take("__str__", k.Attr(k.data, "__repr__"))
	}
	for _, name := range []string{"__repr__", "__str__", "__format__", "__reduce_ex__"} {
		if found := k.Attr(k.cls, name); found == k.Attr(k.data, name) || found == k.Attr(object, name) {
			take(name, k.Attr(k.parent, name))
		}
	}
	if flag := k.Made("Flag"); isFlag && !flag.Absent() {
		for _, name := range []string{"__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__"} {
			take(name, k.Attr(flag, name))
		}
	}
}

// orderFlags has combinations list their flags as the class does, if that is not by value.
func (k *class) orderFlags() {
	var values []core.Value
	for member := range k.Each(k.cls) {
		values = append(values, k.Attr(member, "_value_"))
	}
	if list := k.List(values); !k.Equal(list, k.Run("sorted", list)) {
		k.SetAttr(k.cls, "_iter_member_", k.Attr(k.cls, "_iter_member_by_def_"))
	}
}

// checkOrder compares the members with _order_, which may list aliases too.
func (k *class) checkOrder(order core.Value) {
	names := k.Attr(k.cls, "_member_names_")
	wanted := k.List(slices.DeleteFunc(k.Collect(splitNames(k.Call, order)), func(name core.Value) bool {
		return k.Contains(k.Attr(k.cls, "_member_map_"), name) && !k.Contains(names, name)
	}))
	if k.Len(wanted) > 0 && !k.Equal(wanted, names) {
		k.Raise(core.TypeError, "member order does not match _order_:\n  %s\n  %s", names, wanted)
	}
}

func namesMember(c *outline.Call, cls, name core.Value) bool {
	table := c.Own(cls, "_member_map_")
	return !table.Absent() && c.Contains(table, name)
}

func setClassAttr(c *outline.Call, args []core.Value) core.Value {
	if namesMember(c, args[0], args[1]) {
		c.Raise(core.AttributeError, "cannot reassign member %s", args[1])
	}
	return c.Method(c.Super("EnumType", args[0]), "__setattr__", args[1], args[2])
}

func deleteClassAttr(c *outline.Call, args []core.Value) core.Value {
	if namesMember(c, args[0], args[1]) {
		c.Raise(core.AttributeError, "%s cannot delete member %s.", c.Attr(args[0], "__name__"), args[1])
	}
	return c.Method(c.Super("EnumType", args[0]), "__delattr__", args[1])
}
