package typing

// The special forms, and the checks on what may be a type.

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/collectionsabc"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

func formBodies() outline.Bodies {
	all := outline.Bodies{
		"_type_convert": func(c *outline.Call, args []core.Value) core.Value {
			return typeRule{module: args[1], inClass: c.Truth(args[2])}.convert(c, args[0])
		},
		"_type_check": func(c *outline.Call, args []core.Value) core.Value {
			return typeRule{args[3], c.Truth(args[4]), !c.Truth(args[2])}.check(c, args[0], c.Text(args[1]))
		},
		"_type_repr": func(c *outline.Call, args []core.Value) core.Value { return c.T.Text(typeText(c, args[0])) },
		"_deduplicate": func(c *outline.Call, args []core.Value) core.Value {
			return c.List(distinct(c, c.Collect(args[0])))
		},
		"_remove_dups_flatten": func(c *outline.Call, args []core.Value) core.Value {
			return c.T.TakeTuple(unionMembers(c, c.Collect(args[0])))
		},
		"_new_cache":                 newCache,
		"_wrap_cached.inner":         callCached,
		"_wrap_cached_item.inner":    callCachedItem,
		"_Final.__init_subclass__":   checkRoot,
		"_SpecialForm.__getattr__":   formName,
		"_AnyMeta.__instancecheck__": isInstanceOfAny,
		"Any.__new__":                newAny,
		"Union":                      union,
		"Concatenate":                concatenate,
		"Literal":                    literal,
		"Annotated":                  annotated,
		"Unpack":                     wrapping("_UnpackGenericAlias", false),
		"ClassVar":                   wrapping("_GenericAlias", true),
		"Final":                      wrapping("_GenericAlias", true),
		"TypeGuard":                  wrapping("_GenericAlias", false),
		"TypeIs":                     wrapping("_GenericAlias", false),
	}
	for _, name := range []string{"Required", "NotRequired", "ReadOnly"} {
		all[name] = func(c *outline.Call, args []core.Value) core.Value {
			return c.Run("_GenericAlias", args[0], c.T.NewTuple(checkType(c, args[1], name+" accepts only a single type.")))
		}
	}
	for _, name := range bareForms {
		all[name] = func(c *outline.Call, args []core.Value) core.Value {
			return c.Raise(core.TypeError, "%s is not subscriptable", args[0])
		}
	}
	return all
}

// bareForms are the special forms that are types as they stand.
var bareForms = []string{"NoReturn", "Never", "Self", "LiteralString", "TypeAlias"}

// A typeRule says where a type stands. The zero value is an argument of another type.
type typeRule struct {
	module     core.Value // in which a forward reference is looked up; None or absent for any
	inClass    bool       // ClassVar and Final are allowed
	isVariable bool       // Final is allowed
}

func (r typeRule) convert(c *outline.Call, v core.Value) core.Value {
	switch {
	case v.IsNone():
		return core.NoneType.Value()
	case v.Str() != nil:
		return c.Named(c.Global("ForwardRef"), []core.Value{v, core.True, r.module.Or(core.None), core.Bool(r.inClass)}, "is_class")
	}
	return v
}

func (r typeRule) check(c *outline.Call, v core.Value, message string) core.Value {
	const longestRepr = 100
	switch v = r.convert(c, v); {
	case isA(c, v, "_GenericAlias"):
		origin := c.Attr(v, "__origin__")
		if declaresParameters(c, origin) ||
			!r.inClass && (isOneOf(c, origin, "ClassVar") || !r.isVariable && isOneOf(c, origin, "Final")) {
			c.Raise(core.TypeError, "%s is not valid as type argument", v)
		}
	case isOneOf(c, v, bareForms...) || r.inClass && isOneOf(c, v, "ClassVar", "Final"):
	case isA(c, v, "_SpecialForm") || declaresParameters(c, v):
		c.Raise(core.TypeError, "Plain %s is not valid as type argument", v)
	case v.Type() == core.TupleType:
		c.Raise(core.TypeError, "%s Got %.*s.", message, longestRepr, v)
	}
	return v
}

func checkType(c *outline.Call, v core.Value, message string) core.Value {
	return typeRule{}.check(c, v, message)
}

func checkTypes(c *outline.Call, values []core.Value, message string) []core.Value {
	return each(values, func(v core.Value) core.Value { return checkType(c, v, message) })
}

func convertTypes(c *outline.Call, values []core.Value) []core.Value {
	return each(values, func(v core.Value) core.Value { return typeRule{}.convert(c, v) })
}

// typeText returns a type as an annotation spells it.
func typeText(c *outline.Call, v core.Value) string {
	if parameters := v.Tuple(); parameters != nil { // the value of a ParamSpec
		return c.Text(nested(c, func() core.Value { return c.T.Text(listText(c, parameters.Items)) }))
	}
	return collectionsabc.TypeText(c, v)
}

func listText(c *outline.Call, types []core.Value) string {
	texts := make([]string, len(types))
	for i, v := range types {
		texts[i] = typeText(c, v)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func newCache(c *outline.Call, args []core.Value) core.Value {
	const size = 128
	cache := c.Call(c.Import("_functools", "_lru_cache_wrapper"), args[0], core.Int(size), args[1], core.SliceType.Value())
	c.SetItem(c.Global("_caches"), args[0], cache)
	c.Method(c.Global("_cleanups"), "append", c.Attr(cache, "cache_clear"))
	return cache
}

// callCachedItem gets (function, cache, self, key).
func callCachedItem(c *outline.Call, args []core.Value) core.Value {
	if result := c.Check(c.T.CallNamed(args[1], args[2:], nil)); !c.Catch(core.TypeError) {
		return result
	}
	return c.Call(args[0], args[2:]...)
}

// callCached gets (function, cache, args, keywords).
func callCached(c *outline.Call, args []core.Value) core.Value {
	if result := c.Apply(args[1], args[2], args[3]); !c.Catch(core.TypeError) {
		return result
	}
	return c.Apply(args[0], args[2], args[3])
}

func checkRoot(c *outline.Call, args []core.Value) core.Value {
	if !c.Contains(args[2], c.T.Text("_root")) {
		c.Raise(core.TypeError, "Cannot subclass special typing classes")
	}
	return core.None
}

func isNameAttribute(name string) bool { return name == "__name__" || name == "__qualname__" }

func formName(c *outline.Call, args []core.Value) core.Value {
	if !isNameAttribute(c.Text(args[1])) {
		return c.Throw(core.AttributeError, args[1])
	}
	return c.Attr(args[0], "_name")
}

func isInstanceOfAny(c *outline.Call, args []core.Value) core.Value {
	if isOneOf(c, args[0], "Any") {
		c.Raise(core.TypeError, "typing.Any cannot be used with isinstance()")
	}
	return c.Method(c.Super("_AnyMeta", args[0]), "__instancecheck__", args[1])
}

func newAny(c *outline.Call, args []core.Value) core.Value {
	if isOneOf(c, args[0], "Any") {
		c.Raise(core.TypeError, "Any cannot be instantiated")
	}
	return c.Method(c.Super("Any", args[0]), "__new__", args[0])
}

// wrapping returns the subscription of a form that takes one type.
func wrapping(class string, isQualifier bool) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		item := typeRule{inClass: isQualifier}.check(c, args[1], c.Repr(args[0])+" accepts only single type.")
		return c.Run(class, args[0], c.T.NewTuple(item))
	}
}

// distinct drops the values that equal an earlier one.
func distinct(c *outline.Call, values []core.Value) (kept []core.Value) {
	if keys := c.Method(core.DictType.Value(), "fromkeys", c.List(values)); !c.Catch(core.TypeError) {
		return c.Collect(keys)
	}
	for _, v := range values {
		if !c.Contains(c.List(kept), v) {
			kept = append(kept, v)
		}
	}
	return kept
}

func isUnion(c *outline.Call, v core.Value) bool {
	return v.Type() == generics.UnionType || isA(c, v, "_UnionGenericAlias")
}

func unionMembers(c *outline.Call, types []core.Value) (members []core.Value) {
	for _, v := range types {
		if isUnion(c, v) {
			members = append(members, argsOf(c, v)...)
		} else {
			members = append(members, v)
		}
	}
	return distinct(c, members)
}

func isOptional(members []core.Value) bool {
	return len(members) == 2 && slices.Contains(members, core.NoneType.Value())
}

func union(c *outline.Call, args []core.Value) core.Value {
	members, name := unionMembers(c, checkTypes(c, itemsOf(args[1]), "Union[arg, ...]: each arg must be a type.")), core.None
	switch {
	case len(members) == 0:
		return c.Raise(core.TypeError, "Cannot take a Union of no types.")
	case len(members) == 1:
		return members[0]
	case isOptional(members):
		name = c.T.Text("Optional")
	}
	return c.Named(c.Global("_UnionGenericAlias"), []core.Value{args[0], c.T.TakeTuple(members), name}, "name")
}

func concatenate(c *outline.Call, args []core.Value) core.Value {
	types := itemsOf(args[1])
	if len(types) == 0 {
		return c.Raise(core.TypeError, "Cannot take a Concatenate of no types.")
	}
	last := types[len(types)-1]
	if last != core.Ellipsis && !isA(c, last, "ParamSpec") {
		c.Raise(core.TypeError, "The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
	}
	types = checkTypes(c, types[:len(types)-1], "Concatenate[arg, ...]: each arg must be a type.")
	return c.Run("_ConcatenateGenericAlias", args[0], c.T.TakeTuple(append(types, last)))
}

func literal(c *outline.Call, args []core.Value) core.Value {
	var values []core.Value
	for _, v := range itemsOf(args[1]) {
		if isA(c, v, "_LiteralGenericAlias") {
			values = append(values, argsOf(c, v)...)
		} else {
			values = append(values, v)
		}
	}
	typed := c.Method(core.DictType.Value(), "fromkeys", c.Run("_value_and_type_iter", c.List(values)))
	if !c.Catch(core.TypeError) {
		values = each(c.Collect(typed), func(pair core.Value) core.Value { return c.Item(pair, core.Int(0)) })
	}
	return c.Run("_LiteralGenericAlias", args[0], c.T.TakeTuple(values))
}

func annotated(c *outline.Call, args []core.Value) core.Value {
	items := itemsOf(args[1])
	switch {
	case len(items) < 2:
		return c.Raise(core.TypeError, "Annotated[...] should be used with at least two arguments (a type and an annotation).")
	case isVariadic(c, items[0]):
		return c.Raise(core.TypeError, "Annotated[...] should not be used with an unpacked TypeVarTuple")
	}
	origin := typeRule{inClass: true}.check(c, items[0], "Annotated[t, ...]: t must be a type.")
	return c.Run("_AnnotatedAlias", origin, c.T.NewTuple(items[1:]...))
}
