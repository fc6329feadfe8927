package builtins

import "github.com/pyc/pyc/vm/internal/core"

var iterationFuncs = []core.Def{
	{Sig: "aiter(async_iterable, /)", Fn: aiter, Doc: "Return the iterator of an asynchronous iterable."},
	{Sig: "all(iterable, /)", Fn: seekTruth(false), Doc: "Report whether no item is false."},
	{Sig: "anext(aiterator, default=?, /)", Fn: anext, Doc: "Return an awaitable of the next item, or of default at the end."},
	{Sig: "any(iterable, /)", Fn: seekTruth(true), Doc: "Report whether some item is true."},
	{Sig: "iter(object, sentinel=?, /)", Fn: iter, Doc: "Return an iterator over object, or one that calls it until it returns sentinel."},
	{
		Sig: "max(*args, key=None, default=?)", Fn: extreme("max", core.Gt), Quick: extremeOfTwo(core.Gt),
		Doc: "max(iterable) or max(a, b, ...): the first of the greatest values.",
	},
	{
		Sig: "min(*args, key=None, default=?)", Fn: extreme("min", core.Lt), Quick: extremeOfTwo(core.Lt),
		Doc: "min(iterable) or min(a, b, ...): the first of the least values.",
	},
	{Sig: "next(iterator, default=?, /)", Fn: next, Doc: "Return the next item, or default at the end."},
	{Sig: "sorted(iterable, /, *, key=None, reverse: bool = False)", Fn: sorted, Doc: "Return the items in a new, sorted list."},
}

// seekTruth returns any if want is true, and otherwise all.
//
//go:noinline
func seekTruth(want bool) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		it, err := t.Iter(args[0])
		for truth := !want; err == nil; {
			if truth == want {
				return core.Bool(want), nil
			}
			var item core.Value
			if item, err = t.NextOfInterest(it, !want); item.Absent() {
				break
			}
			truth, err = t.Truth(item)
		}
		return core.BoolResult(!want, err)
	}
}

// A contest finds the first item whose key beats those of all the others.
type contest struct {
	beats         core.CompareOp
	key           core.Value
	best, bestKey core.Value
	keepers       [2]core.Keeper // of those two
}

func (c *contest) enter(t *core.Thread, item core.Value) (err error) {
	key, wins := item, true
	if !c.key.IsNone() {
		key, err = t.Call(c.key, item)
	}
	if err == nil && !c.best.Absent() {
		wins, err = t.Test(key, c.bestKey, c.beats)
	}
	if wins {
		c.best, c.bestKey = item, key
		c.keepers[0].Set(t, item)
		c.keepers[1].Set(t, key)
	}
	return err
}

// settleNumbers finds the best item at once, if the iterable is at hand and holds only small ints or only floats.
func (c *contest) settleNumbers(t *core.Thread, iterable core.Value) (settled bool, err error) {
	if !c.key.IsNone() {
		return false, nil
	}
	var best core.Value
	items, _ := t.Glimpse(iterable)
	switch {
	case len(items) == 0:
	case items[0].IsFloat():
		best, settled = bestFloat(items, c.beats == core.Gt)
	default:
		best, settled = bestInt(items, c.beats == core.Gt)
	}
	if settled {
		if err = t.Steps(len(items)); err == nil {
			c.best = best
		}
	}
	return settled, err
}

func bestInt(items []core.Value, isGreatest bool) (core.Value, bool) {
	least, greatest := items[0].Int64(), items[0].Int64()
	for _, item := range items {
		if !item.IsSmallInt() {
			return core.Value{}, false
		}
		least, greatest = min(least, item.Int64()), max(greatest, item.Int64())
	}
	if isGreatest {
		return core.Int64(greatest), true
	}
	return core.Int64(least), true
}

func bestFloat(items []core.Value, isGreatest bool) (core.Value, bool) {
	best := items[0].Float()
	for _, item := range items {
		if !item.IsFloat() {
			return core.Value{}, false
		}
		if f := item.Float(); isGreatest && f > best || !isGreatest && f < best {
			best = f
		}
	}
	return core.Float(best), true
}

//go:noinline
func extreme(name string, beats core.CompareOp) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		c, fallback, values := contest{beats: beats, key: args[0]}, args[1], args[2:]
		if len(values) == 1 {
			if settled, err := c.settleNumbers(t, values[0]); settled || err != nil {
				return c.best, err
			}
		}
		c.keepers = [2]core.Keeper{t.NewKeeper(), t.NewKeeper()}
		var err error
		switch {
		case len(values) == 0:
			err = core.TypeError.Errorf("%s expected at least 1 argument, got 0", name)
		case len(values) == 1:
			if enter := func(item core.Value) error { return c.enter(t, item) }; c.key.IsNone() {
				err = t.ForEachAhead(values[0], enter)
			} else {
				err = t.ForEach(values[0], enter)
			}
		case !fallback.Absent():
			err = core.TypeError.Errorf("Cannot specify a default for %s() with multiple positional arguments", name)
		default:
			for i := 0; i < len(values) && err == nil; i++ {
				err = c.enter(t, values[i])
			}
		}
		t.Release()
		t.Release()
		switch best := c.best.Or(fallback); {
		case err != nil:
			return core.Value{}, err
		case best.Absent():
			return core.Value{}, core.ValueError.Errorf("%s() iterable argument is empty", name)
		default:
			return best, nil
		}
	}
}

//go:noinline
func extremeOfTwo(beats core.CompareOp) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		if len(args) != 2 {
			return core.Value{}, nil
		}
		switch wins, err := t.Test(args[1], args[0], beats); {
		case err != nil:
			return core.Value{}, err
		case wins:
			return args[1], nil
		}
		return args[0], nil
	}
}

func sorted(t *core.Thread, args []core.Value) (core.Value, error) {
	return sortedList(t, args[0], args[1], args[2].Bool())
}

// next calls the slot itself, since a StopIteration may carry a value.
func next(t *core.Thread, args []core.Value) (core.Value, error) {
	it, fallback := args[0], args[1]
	if it.Type().Next == nil {
		return t.Next(it)
	}
	item, err := it.Type().Next(t, it)
	switch {
	case !item.Absent():
		return item, nil
	case !fallback.Absent() && (err == nil || core.Raised(err, core.StopIteration)):
		return fallback, nil
	case err == nil:
		err = core.StopIteration.New()
	}
	return core.Value{}, err
}

// A callIterator calls a function until it returns the sentinel.
type callIterator struct {
	core.Object
	function, sentinel core.Value // absent once the end was reached
}

var callIteratorType = core.Declare[callIterator]("callable_iterator", core.ObjectType, 0)

func iter(t *core.Thread, args []core.Value) (core.Value, error) {
	switch {
	case args[1].Absent():
		return t.Iter(args[0])
	case !args[0].IsCallable():
		return core.Value{}, core.TypeError.Errorf("iter(v, w): v must be callable")
	}
	it := core.New[callIterator](t, callIteratorType)
	it.function, it.sentinel = args[0], args[1]
	return it.Value(), nil
}

func nextByCall(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[callIterator](self)
	if it.function.Absent() {
		return core.Value{}, nil
	}
	item, err := t.Call(it.function)
	ended := core.Raised(err, core.StopIteration) || err == nil && it.function.Absent()
	if err == nil && !ended {
		ended, err = t.Equal(it.sentinel, item)
	}
	switch {
	case ended:
		it.function, it.sentinel = core.Value{}, core.Value{}
		return core.Value{}, nil
	case err != nil:
		return core.Value{}, err
	}
	return item, nil
}

func callIteratorReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	iter, err := t.ImportAttr("builtins", "iter")
	switch it := core.As[callIterator](args[0]); {
	case err != nil:
		return core.Value{}, err
	case it.function.Absent():
		return t.NewTuple(iter, t.NewTuple(t.NewTuple())), nil
	default:
		return t.NewTuple(iter, t.NewTuple(it.function, it.sentinel)), nil
	}
}

func init() { core.BeforeFirstInterp(defineIteration) }

func defineIteration() {
	callIteratorType.Define(&core.Spec{
		Slots:   core.Slots{Iter: core.SelfIter, Next: nextByCall},
		Methods: []core.Def{{Sig: "__reduce__(self)", Fn: callIteratorReduce}},
	})
}
