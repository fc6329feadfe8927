package typing

// The classes of subscripted types.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

func aliasBodies() outline.Bodies {
	return outline.Bodies{
		"_BaseGenericAlias.__init__": func(c *outline.Call, args []core.Value) core.Value {
			return initBase(c, args[0], args[1], args[2], args[3])
		},
		"_BaseGenericAlias.__call__":        instantiate,
		"_BaseGenericAlias.__mro_entries__": baseEntries,
		"_BaseGenericAlias.__getattr__":     getFromOrigin,
		"_BaseGenericAlias.__setattr__":     setOnOrigin,

		"_GenericAlias.__init__":        initAlias,
		"_GenericAlias.__repr__":        aliasRepr,
		"_GenericAlias.__reduce__":      reduceAlias,
		"_GenericAlias.__mro_entries__": aliasEntries,

		"_SpecialGenericAlias.__init__":             initSpecial,
		"_SpecialGenericAlias.__getitem__":          subscriptSpecial,
		"_SpecialGenericAlias.__subclasscheck__":    isSubclassOfSpecial,
		"_DeprecatedGenericAlias.__instancecheck__": isInstanceOfDeprecated,
		"_TupleType.__getitem__":                    subscriptTuple,
		"_CallableType.__getitem__":                 subscriptCallable,
		"_CallableType.__getitem_inner__":           makeCallable,
		"__getattr__":                               lateAlias,

		"_should_unflatten_callable_args": func(c *outline.Call, args []core.Value) core.Value {
			return core.Bool(listsParameters(c, args[0], itemsOf(args[1])))
		},
		"_CallableGenericAlias.__repr__":                     callableRepr,
		"_UnionGenericAlias.__eq__":                          unionEqual,
		"_UnionGenericAlias.__repr__":                        unionRepr,
		"_ConcatenateGenericAlias.copy_with":                 copyConcatenate,
		"_UnpackGenericAlias.__typing_unpacked_tuple_args__": unpackedTuple,
		"_AnnotatedAlias.__init__":                           initAnnotated,
	}
}

// setOwn sets an attribute of an alias itself, and not of its origin.
func setOwn(c *outline.Call, alias core.Value, name string, value core.Value) core.Value {
	if c.OK() {
		c.Fail(core.GenericSetAttr(c.T, alias, c.T.Intern(name), value))
	}
	return core.None
}

func initBase(c *outline.Call, self, origin, canInstantiate, name core.Value) core.Value {
	setOwn(c, self, "_inst", canInstantiate)
	setOwn(c, self, "_name", name)
	setOwn(c, self, "__origin__", origin)
	return setOwn(c, self, "__slots__", core.None)
}

func isDunder(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

func getFromOrigin(c *outline.Call, args []core.Value) core.Value {
	self, name := args[0], c.Text(args[1])
	origin := c.Find(c.Attr(self, "__dict__"), c.T.Text("__origin__")) // which copy may not have set yet
	switch {
	case origin.Absent():
	case isNameAttribute(name) && c.Truth(c.Attr(self, "_name")):
		return c.Attr(self, "_name")
	case isNameAttribute(name):
		return c.Attr(origin, "__name__")
	case !isDunder(name):
		return c.Attr(origin, name)
	}
	return c.Throw(core.AttributeError, args[1])
}

func setOnOrigin(c *outline.Call, args []core.Value) core.Value {
	self, name := args[0], c.Text(args[1])
	if isDunder(name) || slices.Contains([]string{"_name", "_inst", "_nparams", "_defaults"}, name) {
		return setOwn(c, self, name, args[2])
	}
	c.SetAttr(c.Attr(self, "__origin__"), name, args[2])
	return core.None
}

func instantiate(c *outline.Call, args []core.Value) core.Value {
	self, origin := args[0], c.Attr(args[0], "__origin__")
	if !c.Truth(c.Attr(self, "_inst")) {
		c.Raise(core.TypeError, "Type %s cannot be instantiated; use %s() instead",
			c.Text(c.Attr(self, "_name")), c.Text(c.Attr(origin, "__name__")))
	}
	instance := c.Apply(origin, args[1], args[2])
	if c.OK() {
		c.SetAttr(instance, "__orig_class__", self)
		c.Catch(core.ExceptionType) // not every object can take it
	}
	return instance
}

// after returns the bases that follow one of them.
func after(c *outline.Call, bases, base core.Value) []core.Value {
	all := c.Collect(bases)
	return all[slices.Index(all, base)+1:]
}

// baseEntries makes class A(List[T]) derive from list, and from Generic unless a later base brings that.
func baseEntries(c *outline.Call, args []core.Value) core.Value {
	self, bases, generic := args[0], args[1], c.Global("Generic")
	var entries []core.Value
	if origin := c.Attr(self, "__origin__"); !c.Contains(bases, origin) {
		entries = append(entries, origin)
	}
	isGeneric := func(v core.Value) bool { return v.AsType() != nil && c.IsSubclass(v, generic) }
	if !slices.ContainsFunc(after(c, bases, self), func(base core.Value) bool {
		if base.AsType() == nil && !isA(c, base, "_BaseGenericAlias") && c.HasAttr(base, "__mro_entries__") {
			return slices.ContainsFunc(itemsOf(c.Method(base, "__mro_entries__", bases)), isGeneric)
		}
		return isA(c, base, "_BaseGenericAlias") || isGeneric(base)
	}) {
		entries = append(entries, generic)
	}
	return c.T.TakeTuple(entries)
}

func aliasEntries(c *outline.Call, args []core.Value) core.Value {
	self, bases, origin := args[0], args[1], c.Attr(args[0], "__origin__")
	switch {
	case isA(c, origin, "_SpecialForm"):
		return c.Raise(core.TypeError, "Cannot subclass %s", self)
	case c.Truth(c.Attr(self, "_name")):
		return baseEntries(c, args)
	case isOneOf(c, origin, "Generic") && (namesProtocol(c, c.Collect(bases)...) ||
		slices.ContainsFunc(after(c, bases, self), func(base core.Value) bool { return base != self && isA(c, base, "_BaseGenericAlias") })):
		return core.EmptyTuple.Value()
	}
	return c.T.NewTuple(origin)
}

// initAlias gets (self, origin, arguments, inst, name).
func initAlias(c *outline.Call, args []core.Value) core.Value {
	self, origin, arguments := args[0], args[1], itemsOf(args[2])
	initBase(c, self, origin, args[3], args[4])
	setOwn(c, self, "__args__", c.T.TakeTuple(arguments))
	setOwn(c, self, "__parameters__", c.T.TakeTuple(collectParameters(c, arguments, declaresParameters(c, origin))))
	if !c.Truth(args[4]) {
		setOwn(c, self, "__module__", c.Attr(origin, "__module__"))
	}
	return core.None
}

func aliasRepr(c *outline.Call, args []core.Value) core.Value {
	name, arguments := typeText(c, c.Attr(args[0], "__origin__")), "[()]"
	if own := c.Attr(args[0], "_name"); c.Truth(own) {
		name = "typing." + c.Text(own)
	}
	if types := argsOf(c, args[0]); len(types) > 0 {
		arguments = listText(c, types)
	}
	return c.T.Text(name + arguments)
}

func reduceAlias(c *outline.Call, args []core.Value) core.Value {
	origin, key := c.Attr(args[0], "__origin__"), c.Attr(args[0], "__args__")
	if name := c.Attr(args[0], "_name"); c.Truth(name) {
		origin = c.Global(c.Text(name))
	}
	if types := itemsOf(key); len(types) == 1 && types[0].Tuple() == nil {
		key = types[0]
	}
	return c.T.NewTuple(c.Attr(c.Global("operator"), "getitem"), c.T.NewTuple(origin, key))
}

// initSpecial gets (self, origin, number of parameters, inst, name, defaults).
func initSpecial(c *outline.Call, args []core.Value) core.Value {
	self, origin, name := args[0], args[1], args[4]
	if name.IsNone() {
		name = c.Attr(origin, "__name__")
	}
	initBase(c, self, origin, args[3], name)
	setOwn(c, self, "_nparams", args[2])
	setOwn(c, self, "_defaults", args[5])
	return setOwn(c, self, "__doc__", c.T.Text("A generic version of "+typeText(c, origin)+"."))
}

func subscriptSpecial(c *outline.Call, args []core.Value) core.Value {
	self, types := args[0], checkTypes(c, itemsOf(args[1]), "Parameters to generic types must be types.")
	count, defaults := c.Int(c.Attr(self, "_nparams")), itemsOf(c.Attr(self, "_defaults"))
	switch missing := count - len(types); {
	case missing >= 0 && missing <= len(defaults):
		types = append(types, defaults[len(defaults)-missing:]...)
	case count == 0:
		c.Raise(core.TypeError, "%s is not a generic class", self)
	case len(defaults) > 0:
		wrongCount(c, self, len(types), count, "at least "+strconv.Itoa(count-len(defaults)))
	default:
		wrongCount(c, self, len(types), count, strconv.Itoa(count))
	}
	return c.Method(self, "copy_with", c.T.TakeTuple(types))
}

func isSubclassOfSpecial(c *outline.Call, args []core.Value) core.Value {
	cls := args[1]
	if isA(c, cls, "_SpecialGenericAlias") {
		cls = c.Attr(cls, "__origin__")
	} else if isA(c, cls, "_GenericAlias") {
		return c.Method(c.Super("_SpecialGenericAlias", args[0]), "__subclasscheck__", cls)
	}
	return core.Bool(c.IsSubclass(cls, c.Attr(args[0], "__origin__")))
}

func isInstanceOfDeprecated(c *outline.Call, args []core.Value) core.Value {
	c.Warn(core.DeprecationWarning, "'"+c.Repr(args[0])+"' is deprecated and slated for removal in Python 3.14")
	return c.Method(args[0], "__subclasscheck__", args[1].Type().Value())
}

func subscriptTuple(c *outline.Call, args []core.Value) core.Value {
	types, message := itemsOf(args[1]), "Tuple[t0, t1, ...]: each t must be a type."
	if len(types) >= 2 && types[len(types)-1] == core.Ellipsis {
		message = "Tuple[t, ...]: t must be a type."
	}
	return c.Method(args[0], "copy_with", c.T.TakeTuple(checkTypes(c, types, message)))
}

func subscriptCallable(c *outline.Call, args []core.Value) core.Value {
	parts := itemsOf(args[1])
	if len(parts) != 2 {
		return c.Raise(core.TypeError, "Callable must be used as Callable[[arg, ...], result].")
	}
	parameters := parts[0]
	if parameters.List() != nil { // the cache needs to hash it
		parameters = c.T.NewTuple(parameters.List().Items...)
	}
	return c.Method(args[0], "__getitem_inner__", c.T.NewTuple(parameters, parts[1]))
}

func makeCallable(c *outline.Call, args []core.Value) core.Value {
	parts := c.Unpack(args[1], 2)
	result := checkType(c, parts[1], "Callable[args, result]: result must be a type.")
	return c.Method(args[0], "copy_with", c.T.TakeTuple(append(convertTypes(c, itemsOf(parts[0])), result)))
}

// lateAlias makes the aliases whose origins would cost an import.
func lateAlias(c *outline.Call, args []core.Value) core.Value {
	name := c.Text(args[0])
	var alias core.Value
	switch name {
	case "Pattern", "Match":
		alias = c.Named(c.Global("_alias"), []core.Value{c.Import("re", name), core.Int(1), args[0]}, "name")
	case "ContextManager", "AsyncContextManager":
		defaults := c.T.NewTuple(c.Binary(core.Or, core.BoolType.Value(), core.None))
		alias = c.Named(c.Global("_alias"), []core.Value{c.Import("contextlib", "Abstract"+name), core.Int(2), args[0], defaults}, "name", "defaults")
	case "_collect_parameters":
		c.Warn(core.DeprecationWarning, "The private _collect_parameters function is deprecated and will be removed in a "+
			"future version of Python. Any use of private functions is discouraged and may break in the future.")
		alias = c.Global("_collect_type_parameters")
	default:
		return c.Raise(core.AttributeError, "module 'typing' has no attribute %s", args[0])
	}
	c.SetGlobal(name, alias)
	return alias
}

func isParameterList(c *outline.Call, v core.Value) bool { return c.Truth(c.Run("_is_param_expr", v)) }

func isCallableAlias(c *outline.Call, alias core.Value) bool {
	return c.Attr(alias, "__origin__") == c.Attr(c.Global("Callable"), "__origin__")
}

// listsParameters reports whether an alias is a Callable whose arguments, but for the last, were written as a list.
func listsParameters(c *outline.Call, alias core.Value, types []core.Value) bool {
	return len(types) > 0 && isCallableAlias(c, alias) && (len(types) != 2 || !isParameterList(c, types[0]))
}

// asWritten returns the key of the subscription that gives an alias these arguments.
func asWritten(c *outline.Call, alias core.Value, types []core.Value) core.Value {
	if last := len(types) - 1; listsParameters(c, alias, types) {
		return c.T.NewTuple(c.List(slices.Clone(types[:last])), types[last])
	}
	return c.T.NewTuple(types...)
}

func callableRepr(c *outline.Call, args []core.Value) core.Value {
	types := argsOf(c, args[0])
	if last := len(types) - 1; listsParameters(c, args[0], types) {
		return c.T.Text("typing.Callable[" + listText(c, types[:last]) + ", " + typeText(c, types[last]) + "]")
	}
	return aliasRepr(c, args)
}

func unionEqual(c *outline.Call, args []core.Value) core.Value {
	if !isUnion(c, args[1]) {
		return core.NotImplemented
	}
	a, b := argsOf(c, args[0]), argsOf(c, args[1])
	if same := c.Equal(c.Run("set", c.List(a)), c.Run("set", c.List(b))); !c.Catch(core.TypeError) {
		return core.Bool(same)
	}
	return core.Bool(len(a) == len(b) && !slices.ContainsFunc(a, func(v core.Value) bool { return !c.Contains(c.List(b), v) }))
}

func unionRepr(c *outline.Call, args []core.Value) core.Value {
	if members := argsOf(c, args[0]); isOptional(members) {
		return c.T.Text("typing.Optional[" + typeText(c, members[1-slices.Index(members, core.NoneType.Value())]) + "]")
	}
	return aliasRepr(c, args)
}

// copyConcatenate splices in what has taken the place of the ParamSpec.
func copyConcatenate(c *outline.Call, args []core.Value) core.Value {
	types := itemsOf(args[1])
	if last := len(types) - 1; last >= 0 {
		switch tail := types[last]; {
		case tail.List() != nil || tail.Tuple() != nil:
			return c.T.TakeTuple(slices.Concat(types[:last], c.Collect(tail)))
		case isA(c, tail, "_ConcatenateGenericAlias"):
			types = slices.Concat(types[:last], argsOf(c, tail))
		}
	}
	return c.Method(c.Super("_ConcatenateGenericAlias", args[0]), "copy_with", c.T.TakeTuple(types))
}

// isSubscripted reports whether v is an alias of either kind: List[int] or list[int].
func isSubscripted(c *outline.Call, v core.Value) bool {
	return v.Is(generics.AliasType) || isA(c, v, "_GenericAlias")
}

func unpackedTuple(c *outline.Call, args []core.Value) core.Value {
	packed := c.Item(c.Attr(args[0], "__args__"), core.Int(0))
	if !isSubscripted(c, packed) {
		return core.None
	}
	if c.Attr(packed, "__origin__") != core.TupleType.Value() {
		c.Raise(core.TypeError, "Unpack[...] must be used with a tuple type")
	}
	return c.Attr(packed, "__args__")
}

func initAnnotated(c *outline.Call, args []core.Value) core.Value {
	self, origin, metadata := args[0], args[1], args[2]
	if isA(c, origin, "_AnnotatedAlias") {
		origin, metadata = c.Attr(origin, "__origin__"), c.Binary(core.Add, c.Attr(origin, "__metadata__"), metadata)
	}
	initAlias(c, []core.Value{self, origin, c.T.NewTuple(origin), core.True, c.T.Text("Annotated")})
	return setOwn(c, self, "__metadata__", metadata)
}
