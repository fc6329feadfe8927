package functools

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/dicts"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

func nameOf(c *outline.Call, fn core.Value, fallback string) core.Value {
	return c.LookupAttr(fn, "__name__").Or(c.T.Text(fallback))
}

func singleDispatch(c *outline.Call, args []core.Value) core.Value {
	registry, cache := c.T.NewDict().Value(), c.T.NewDict().Value()
	c.SetItem(registry, core.ObjectType.Value(), args[0])
	wrapper := c.Run("_dispatcher", nameOf(c, args[0], "singledispatch function"), registry, cache)
	c.SetAttr(wrapper, "registry", dicts.NewProxy(c.T, registry))
	c.SetAttr(wrapper, "_clear_cache", c.Attr(cache, "clear"))
	return c.Run("update_wrapper", wrapper, args[0])
}

// dispatch returns the implementation for a class. Under None, the cache holds
// the state of the abstract classes' registries for which it is right.
func dispatch(c *outline.Call, registry, cache, cls core.Value) core.Value {
	if token := c.Run("get_cache_token"); c.Find(cache, core.None) != token {
		c.Method(cache, "clear")
		c.SetItem(cache, core.None, token)
	}
	found := c.Find(cache, cls)
	if found.Absent() {
		if found = c.Find(registry, cls); found.Absent() {
			found = findImplementation(c, cls, registry)
		}
		c.SetItem(cache, cls, found)
	}
	return found
}

// firstClass returns the class of the first item of args, for a generic function with a name.
func firstClass(c *outline.Call, args core.Value, name func() core.Value) core.Value {
	if items, _ := args.Items(); len(items) > 0 {
		return c.Attr(items[0], "__class__")
	}
	return c.Raise(core.TypeError, "%s requires at least 1 positional argument", c.Text(name()))
}

func callGeneric(c *outline.Call, args []core.Value) core.Value {
	cls := firstClass(c, args[3], func() core.Value { return args[0] })
	return c.Apply(dispatch(c, args[1], args[2], cls), args[3], args[4])
}

func initGenericMethod(c *outline.Call, args []core.Value) core.Value {
	checkBindable(c, args[1])
	c.SetAttr(args[0], "dispatcher", c.Run("singledispatch", args[1]))
	c.SetAttr(args[0], "func", args[1])
	return core.None
}

func callGenericMethod(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	cls := firstClass(c, args[3], func() core.Value { return nameOf(c, c.Attr(self, "func"), "singledispatchmethod method") })
	return c.Apply(c.Method(c.Method(c.Attr(self, "dispatcher"), "dispatch", cls), "__get__", args[1], args[2]), args[3], args[4])
}

func isUnion(v core.Value) bool {
	return v.Type() == generics.UnionType || v.Type().FullName() == "typing._UnionGenericAlias"
}

// classesOf returns v if it is a class, or its members if it is a union of classes, or else nil.
func classesOf(c *outline.Call, v core.Value) []core.Value {
	classes := []core.Value{v}
	if isUnion(v) {
		classes = c.Collect(c.Attr(v, "__args__"))
	}
	if slices.ContainsFunc(classes, func(cls core.Value) bool { return cls.AsType() == nil }) {
		return nil
	}
	return classes
}

// annotatedClass returns the first annotation of a function.
func annotatedClass(c *outline.Call, fn core.Value) core.Value {
	first := func(annotations core.Value) (name, value core.Value) {
		for name, value := range c.Entries(annotations) {
			return name, value
		}
		c.Raise(core.TypeError, "Invalid first argument to `register()`: %s. "+
			"Use either `@register(some_class)` or plain `@register` on an annotated function.", fn)
		return core.None, core.None
	}
	name, cls := first(c.LookupAttr(fn, "__annotations__").Or(c.T.NewDict().Value()))
	if classesOf(c, cls) == nil {
		name, cls = first(c.Call(c.Import("typing", "get_type_hints"), fn))
	}
	switch {
	case classesOf(c, cls) != nil:
		return cls
	case isUnion(cls):
		return c.Raise(core.TypeError, "Invalid annotation for %s. %s not all arguments are classes.", name, cls)
	}
	return c.Raise(core.TypeError, "Invalid annotation for %s. %s is not a class.", name, cls)
}

func register(c *outline.Call, args []core.Value) core.Value {
	registry, cache, cls, fn := args[1], args[2], args[3], args[4]
	switch isClass := classesOf(c, cls) != nil; {
	case isClass && fn.IsNone():
		return c.Run("_registering", registry, cache, cls)
	case !isClass && !fn.IsNone():
		return c.Raise(core.TypeError, "Invalid first argument to `register()`. %s is not a class or union type.", cls)
	case !isClass:
		fn, cls = cls, annotatedClass(c, cls)
	}
	return addImplementation(c, []core.Value{registry, cache, cls, fn})
}

func addImplementation(c *outline.Call, args []core.Value) core.Value {
	registry, cache, fn := args[0], args[1], args[3]
	for _, cls := range classesOf(c, args[2]) {
		c.SetItem(registry, cls, fn)
	}
	c.Method(cache, "clear")
	return fn
}

func mroOf(c *outline.Call, cls core.Value) []core.Value { return c.Collect(c.Attr(cls, "__mro__")) }

// findImplementation takes the first registered class in the MRO of cls, into
// which go the abstract classes that cls is a virtual subclass of.
func findImplementation(c *outline.Call, cls, registry core.Value) core.Value {
	registered := c.Collect(registry)
	isRegistered := func(v core.Value) bool { return slices.Contains(registered, v) }
	order, actual := composeMRO(c, cls, registered), mroOf(c, cls)
	i := slices.IndexFunc(order, isRegistered)
	if i < 0 {
		return core.None
	}
	if best := order[i]; i+1 < len(order) {
		// Two virtual bases that are not related have no order that means anything.
		rival := order[i+1]
		if isRegistered(rival) && !slices.Contains(actual, rival) && !slices.Contains(actual, best) && !c.IsSubclass(best, rival) {
			return c.Raise(core.RuntimeError, "Ambiguous dispatch: %s or %s", c.Text(best), c.Text(rival))
		}
	}
	return c.Item(registry, order[i])
}

// composeMRO returns the MRO of cls with those of candidates added that it is a virtual subclass of.
func composeMRO(c *outline.Call, cls core.Value, candidates []core.Value) []core.Value {
	actual := mroOf(c, cls)
	isVirtualBase := func(v core.Value) bool {
		return v.AsType() != nil && !slices.Contains(actual, v) && c.IsSubclass(cls, v)
	}
	related := only(candidates, isVirtualBase)
	leaves := only(related, func(v core.Value) bool {
		return !slices.ContainsFunc(related, func(other core.Value) bool { return other != v && other.AsType().IsSubtype(v.AsType()) })
	})

	// A class that derives from several of them, and that cls implements too, tells their order.
	var ordered []core.Value
	for _, leaf := range leaves {
		var witnesses [][]core.Value
		for _, sub := range only(c.Collect(c.Method(core.TypeType.Value(), "__subclasses__", leaf)), isVirtualBase) {
			witnesses = append(witnesses, only(mroOf(c, sub), func(v core.Value) bool { return slices.Contains(leaves, v) }))
		}
		slices.SortStableFunc(witnesses, func(a, b []core.Value) int { return len(b) - len(a) })
		for _, base := range append(slices.Concat(witnesses...), leaf) {
			if !slices.Contains(ordered, base) {
				ordered = append(ordered, base)
			}
		}
	}
	return linearize(c, cls, ordered)
}

func only(items []core.Value, keep func(core.Value) bool) []core.Value {
	return slices.DeleteFunc(slices.Clone(items), func(v core.Value) bool { return !keep(v) })
}

// linearize is C3 with virtual bases. Each is a base of the first class to
// implement it, and goes after that class's last abstract base.
func linearize(c *outline.Call, cls core.Value, virtual []core.Value) []core.Value {
	bases := c.Collect(c.Attr(cls, "__bases__"))
	boundary := len(bases)
	for boundary > 0 && !c.HasAttr(bases[boundary-1], "__abstractmethods__") {
		boundary--
	}
	introduced := only(virtual, func(v core.Value) bool {
		return c.IsSubclass(cls, v) && !slices.ContainsFunc(bases, func(base core.Value) bool { return c.IsSubclass(base, v) })
	})
	virtual = only(virtual, func(v core.Value) bool { return !slices.Contains(introduced, v) })
	groups := [][]core.Value{bases[:boundary], introduced, bases[boundary:]}
	chains := [][]core.Value{{cls}}
	if c.Enter(" while ordering base classes") {
		for _, base := range slices.Concat(groups...) {
			chains = append(chains, linearize(c, base, virtual))
		}
		c.T.Leave()
	}
	return merge(c, append(chains, groups...))
}

// merge returns the items of the chains in an order that agrees with each.
func merge(c *outline.Call, chains [][]core.Value) (order []core.Value) {
	isWaiting := func(v core.Value) bool {
		return slices.ContainsFunc(chains, func(chain []core.Value) bool { return slices.Contains(chain[1:], v) })
	}
	for c.Going() {
		if chains = slices.DeleteFunc(chains, func(chain []core.Value) bool { return len(chain) == 0 }); len(chains) == 0 {
			break
		}
		free := slices.IndexFunc(chains, func(chain []core.Value) bool { return !isWaiting(chain[0]) })
		if free < 0 {
			c.Raise(core.RuntimeError, "Inconsistent hierarchy")
			break
		}
		next := chains[free][0]
		order = append(order, next)
		for i, chain := range chains {
			if chain[0] == next {
				chains[i] = chain[1:]
			}
		}
	}
	return order
}
