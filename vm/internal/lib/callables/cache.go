package callables

import "github.com/pyc/pyc/vm/internal/core"

// A cache wraps a function and remembers its results. The order of the dict is
// that of use, so the first entry is the one to drop.
type cache struct {
	core.Object
	function, infoType core.Value
	results            *core.Dict
	maxsize            int // -1 for no limit
	typed              bool
	hits, misses       int
}

var (
	cacheType = core.Plan("functools._lru_cache_wrapper", core.Struct[cache], &core.ObjectType, core.HasDict|core.WeakRefs)

	// keywordMark parts the positional arguments in a key from the others. It is made by setup.
	keywordMark core.Value
)

func newCache(t *core.Thread, args []core.Value) (core.Value, error) {
	c, maxsize := core.New[cache](t, cacheType), args[2]
	c.function, c.maxsize, c.typed, c.infoType, c.results = args[1], -1, args[3].Bool(), args[4], t.NewDict()
	switch {
	case !c.function.IsCallable():
		return core.Value{}, core.TypeError.Errorf("the first argument must be callable")
	case maxsize.IsNone():
	case maxsize.Type().Index == nil:
		return core.Value{}, core.TypeError.Errorf("maxsize should be integer or None")
	default:
		n, err := t.ToIndex(maxsize, core.OverflowError)
		if err != nil {
			return core.Value{}, err
		}
		c.maxsize = max(n, 0)
	}
	return c.Value(), nil
}

func (c *cache) keyOf(t *core.Thread, args []core.Value, names []*core.Str) core.Value {
	if !c.typed && len(names) == 0 {
		if len(args) == 1 && (args[0].IsStr() || args[0].Type() == core.IntType) {
			return args[0]
		}
		return t.NewTuple(args...)
	}
	parts := append(make([]core.Value, 0, 16), args...)
	if len(names) > 0 {
		parts = append(parts, keywordMark)
	}
	for _, name := range names {
		parts = append(parts, name.Value())
	}
	if c.typed {
		for _, arg := range args {
			parts = append(parts, arg.Type().Value())
		}
	}
	return t.NewTuple(parts...)
}

func callCache(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
	c := core.As[cache](self)
	if c.maxsize == 0 {
		c.misses++
		return t.CallNamed(c.function, args, names)
	}
	key, results := c.keyOf(t, args, names), c.results
	i, hash, err := results.Locate(t, key)
	if err != nil {
		return core.Value{}, err
	}
	if i >= 0 {
		c.hits++
		result := results.Entries()[i].Value
		if c.maxsize > 0 && i < len(results.Entries())-1 {
			results.MoveToEnd(i, true)
		}
		return result, nil
	}
	c.misses++
	result, err := t.CallNamed(c.function, args, names)
	if err == nil {
		err = results.SetHashed(t, key, hash, result) // the call itself may have added the key
	}
	if err != nil {
		return core.Value{}, err
	}
	if c.maxsize > 0 && results.Len() > c.maxsize {
		results.DeleteAt(results.First())
	}
	return result, nil
}

func cacheInfo(t *core.Thread, args []core.Value) (core.Value, error) {
	c, maxsize := core.As[cache](args[0]), core.None
	if c.maxsize >= 0 {
		maxsize = core.Int(c.maxsize)
	}
	return t.Call(c.infoType, core.Int(c.hits), core.Int(c.misses), maxsize, core.Int(c.results.Len()))
}

func cacheClear(_ *core.Thread, args []core.Value) (core.Value, error) {
	c := core.As[cache](args[0])
	c.results.Clear()
	c.hits, c.misses = 0, 0
	return core.None, nil
}

func defineCache() {
	itself := func(_ *core.Thread, args []core.Value) (core.Value, error) { return args[0], nil }
	cacheType.Define(&core.Spec{
		Doc:   "A function that remembers its results for the arguments that were used last.",
		Slots: core.Slots{Call: callCache, Get: core.BindAsMethod},
		Methods: []core.Def{
			{Sig: "__new__(cls, user_function, maxsize, typed: bool, cache_info_type)", Fn: newCache},
			{Sig: "__copy__(self)", Fn: itself},
			{Sig: "__deepcopy__(self, memo, /)", Fn: itself},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.GetAttr(args[0], t.Intern("__qualname__"))
			}},
			{Sig: "cache_clear(self)", Fn: cacheClear, Doc: "Forget all results and counts."},
			{Sig: "cache_info(self)", Fn: cacheInfo, Doc: "Return the hits, misses, greatest size and present size."},
		},
	})
}
