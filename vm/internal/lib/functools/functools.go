// Package functools is the functools module. Its partial, reduce, cmp_to_key and
// the cache behind lru_cache are those of _functools.
package functools

import (
	_ "embed"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed functools.py
var source string

// Module defines the functools module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "functools", Source: source, Extends: "_functools", Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"update_wrapper":     updateWrapper,
			"wraps":              wraps,
			"total_ordering":     totalOrdering,
			"_derive.comparison": derivedComparison,
			"_make_key":          makeKey,
			"lru_cache":          lruCache,
			"_cached":            cached,

			"partialmethod.__init__":                     initPartialMethod,
			"partialmethod.__repr__":                     partialMethodRepr,
			"partialmethod.__get__":                      bindPartialMethod,
			"partialmethod._make_unbound_method._method": callPartialMethod,
			"partialmethod.__isabstractmethod__":         wrapsAbstract,
			"_unwrap_partial":                            unwrapPartial,
			"_unwrap_partialmethod":                      unwrapPartialMethod,

			"cached_property.__init__":     initProperty,
			"cached_property.__set_name__": nameProperty,
			"cached_property.__get__":      getProperty,

			"singledispatch":         singleDispatch,
			"_dispatcher.wrapper":    callGeneric,
			"_dispatcher.dispatch":   func(c *outline.Call, args []core.Value) core.Value { return dispatch(c, args[1], args[2], args[3]) },
			"_dispatcher.register":   register,
			"_registering.decorator": addImplementation,
			"_c3_mro": func(c *outline.Call, args []core.Value) core.Value {
				return c.List(linearize(c, args[0], optionalList(c, args[1])))
			},
			"_compose_mro": func(c *outline.Call, args []core.Value) core.Value {
				return c.List(composeMRO(c, args[0], c.Collect(args[1])))
			},
			"_find_impl":                                func(c *outline.Call, args []core.Value) core.Value { return findImplementation(c, args[0], args[1]) },
			"singledispatchmethod.__init__":             initGenericMethod,
			"singledispatchmethod.__get__._method":      callGenericMethod,
			"singledispatchmethod.__isabstractmethod__": wrapsAbstract,
		}
	}})
}

func optionalList(c *outline.Call, v core.Value) []core.Value {
	if v.IsNone() {
		return nil
	}
	return c.Collect(v)
}

func updateWrapper(c *outline.Call, args []core.Value) core.Value {
	wrapper, wrapped := args[0], args[1]
	for name := range c.Each(args[2]) {
		if value := c.LookupAttr(wrapped, c.Text(name)); !value.Absent() {
			c.SetAttr(wrapper, c.Text(name), value)
		}
	}
	for name := range c.Each(args[3]) {
		own, more := c.Attr(wrapper, c.Text(name)), c.LookupAttr(wrapped, c.Text(name))
		if more.Absent() {
			more = c.T.NewDict().Value()
		}
		c.Method(own, "update", more)
	}
	c.SetAttr(wrapper, "__wrapped__", wrapped) // last, since wrapped's __dict__ may have one too
	return wrapper
}

func wraps(c *outline.Call, args []core.Value) core.Value {
	keywords := c.T.NewDict()
	for i, name := range [...]string{"wrapped", "assigned", "updated"} {
		keywords.SetStr(c.T.Intern(name), args[i])
	}
	return c.Apply(c.Global("partial"), core.EmptyTuple.Value(), keywords.Value(), c.Global("update_wrapper"))
}

// orderings are in order of preference as the one to derive the others from.
// Bit 0 of a position says that it allows equality, and bit 1 that it looks upward.
var orderings = [...]string{"__lt__", "__le__", "__gt__", "__ge__"}

const allowsEqual, reversed = 1, 2

func totalOrdering(c *outline.Call, args []core.Value) core.Value {
	cls := args[0]
	var has [len(orderings)]bool
	for i, name := range orderings {
		has[i] = c.LookupAttr(cls, name).Or(core.None) != c.Attr(core.ObjectType.Value(), name)
	}
	known := slices.Index(has[:], true)
	if known < 0 {
		return c.Raise(core.ValueError, "must define at least one ordering operation: < > <= >=")
	}
	for wanted, name := range orderings {
		if !has[wanted] {
			method := c.Run("_derive", core.Int(known), core.Int(wanted))
			c.SetAttr(method, "__name__", c.T.Text(name))
			c.SetAttr(method, "__qualname__", c.T.Text(c.Text(c.Attr(cls, "__qualname__"))+"."+name))
			c.SetAttr(method, "__module__", c.Attr(cls, "__module__"))
			c.SetAttr(cls, name, method)
		}
	}
	return cls
}

func derivedComparison(c *outline.Call, args []core.Value) core.Value {
	known, wanted, self, other := c.Int(args[0])&3, c.Int(args[1]), args[2], args[3]
	result := c.Method(self.Type().Value(), orderings[known], self, other)
	if result == core.NotImplemented {
		return result
	}
	holds := c.Truth(result)
	if (known^wanted)&reversed != 0 {
		// "not <" is ">=", and so on.
		holds, known = !holds, known^(reversed|allowsEqual)
		result = core.Bool(holds)
	}
	switch {
	case known != wanted && wanted&allowsEqual != 0 && !holds:
		return c.Compare(self, core.Eq, other)
	case known != wanted && wanted&allowsEqual == 0 && holds:
		return c.Compare(self, core.Ne, other)
	}
	return result
}

func makeKey(c *outline.Call, args []core.Value) core.Value {
	values := c.Collect(args[0])
	key := slices.Clone(values)
	if c.Truth(args[1]) {
		key = append(key, c.Collect(args[3])...)
		for name, value := range c.Entries(args[1]) {
			key, values = append(key, name, value), append(values, value)
		}
	}
	if c.Truth(args[2]) {
		for _, value := range values {
			key = append(key, value.Type().Value())
		}
	} else if len(key) == 1 && (key[0].Type() == core.IntType || key[0].IsStr()) {
		return key[0]
	}
	return c.T.TakeTuple(key)
}

func lruCache(c *outline.Call, args []core.Value) core.Value {
	const defaultSize = 128
	size, typed := args[0], args[1]
	switch {
	case size.Is(core.IntType) && c.Test(size, core.Lt, core.Int(0)):
		size = core.Int(0)
	case size.Is(core.IntType) || size.IsNone():
	case size.IsCallable() && typed.IsBool(): // it was used without parentheses
		return c.Call(c.Run("_caching", core.Int(defaultSize), typed), size)
	default:
		return c.Raise(core.TypeError, "Expected first argument to be an integer, a callable, or None")
	}
	return c.Run("_caching", size, typed)
}

func cached(c *outline.Call, args []core.Value) core.Value {
	wrapper := c.Run("_lru_cache_wrapper", args[0], args[1], args[2], c.Global("_CacheInfo"))
	c.SetAttr(wrapper, "cache_parameters", args[3])
	return c.Run("update_wrapper", wrapper, args[0])
}
