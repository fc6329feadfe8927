package builtins

import (
	"math"
	"math/big"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

// A combiner is a zip, a map or a filter.
type combiner struct {
	core.Object
	function core.Value // absent for a zip
	sources  []core.Value
	strict   bool
	few      [2]core.Value // room for sources
}

var (
	filterType = core.Declare[combiner]("filter", core.ObjectType, core.BaseType)
	mapType    = core.Declare[combiner]("map", core.ObjectType, core.BaseType)
	zipType    = core.Declare[combiner]("zip", core.ObjectType, core.BaseType)
)

func newEnumerate(t *core.Thread, args []core.Value) (core.Value, error) {
	start, err := t.Index(args[2])
	if err != nil {
		return core.Value{}, err
	}
	source, err := t.Iter(args[1])
	if err != nil {
		return core.Value{}, err
	}
	e := core.New[core.Enumerator](t, args[0].AsType())
	e.Source, e.Index = source, start
	return e.Value(), nil
}

func nextOfEnumerate(t *core.Thread, self core.Value) (index, item core.Value, err error) {
	e := core.As[core.Enumerator](self)
	if item, err = t.Next(e.Source); item.Absent() {
		return item, item, err
	}
	if index = e.Index; index.IsSmallInt() && index.Int64() < math.MaxInt64 {
		e.Index = core.Int64(index.Int64() + 1)
	} else {
		e.Index = t.NewInt(new(big.Int).Add(index.BigInt(), big.NewInt(1)))
	}
	return index, item, nil
}

func enumerateReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	e := core.As[core.Enumerator](args[0])
	return t.NewTuple(e.Type().Value(), t.NewTuple(e.Source, e.Index)), nil
}

func newCombiner(t *core.Thread, cls *core.Type, function core.Value, iterables []core.Value, strict bool) (core.Value, error) {
	c := core.New[combiner](t, cls)
	c.function, c.sources, c.strict = function, c.few[:0], strict
	if len(iterables) > len(c.few) {
		t.Charge(len(iterables) * core.ValueSize)
		c.sources = t.MakeValues(len(iterables))[:0]
	}
	for _, iterable := range iterables {
		source, err := t.Iter(iterable)
		if err != nil {
			return core.Value{}, err
		}
		c.sources = append(c.sources, source)
	}
	return c.Value(), nil
}

func newFilter(t *core.Thread, args []core.Value) (core.Value, error) {
	if err := filterType.RefuseKeywords(args[0].AsType(), args[3]); err != nil {
		return core.Value{}, err
	}
	return newCombiner(t, args[0].AsType(), args[1], args[2:3], false)
}

func newMap(t *core.Thread, args []core.Value) (core.Value, error) {
	if err := mapType.RefuseKeywords(args[0].AsType(), args[1]); err != nil {
		return core.Value{}, err
	}
	if len(args) < 4 {
		return core.Value{}, core.TypeError.Errorf("map() must have at least two arguments.")
	}
	return newCombiner(t, args[0].AsType(), args[2], args[3:], false)
}

func newZip(t *core.Thread, args []core.Value) (core.Value, error) {
	return newCombiner(t, args[0].AsType(), core.Value{}, args[2:], args[1].Bool())
}

// NextMatch returns the next item of source for which the truth of predicate,
// or of the item if that is None, is want.
func NextMatch(t *core.Thread, predicate, source core.Value, want bool) (core.Value, error) {
	for {
		item, err := t.Next(source)
		if item.Absent() {
			return item, err
		}
		verdict := item
		if !predicate.IsNone() {
			if verdict, err = t.Call(predicate, item); err != nil {
				return core.Value{}, err
			}
		}
		switch truth, err := t.Truth(verdict); {
		case err != nil:
			return core.Value{}, err
		case truth == want:
			return item, nil
		}
	}
}

func nextOfFilter(t *core.Thread, self core.Value) (core.Value, error) {
	c := core.As[combiner](self)
	return NextMatch(t, c.function, c.sources[0], true)
}

func nextOfMap(t *core.Thread, self core.Value) (core.Value, error) {
	c := core.As[combiner](self)
	if len(c.sources) > 1 {
		return c.callWithRow(t)
	}
	item, err := t.Next(c.sources[0])
	if item.Absent() {
		return item, err
	}
	return t.Call(c.function, item)
}

// callWithRow calls a map's function with an item from each source.
func (c *combiner) callWithRow(t *core.Thread) (core.Value, error) {
	items := make([]core.Value, 0, 4)
	defer func() {
		for range items {
			t.Release()
		}
	}()
	for _, source := range c.sources {
		item, err := t.Next(source)
		if item.Absent() {
			return item, err
		}
		items = append(items, item)
		t.Keep(item)
	}
	return t.Call(c.function, items...)
}

func nextOfZip(t *core.Thread, self core.Value) (first, second core.Value, err error) {
	c := core.As[combiner](self)
	if len(c.sources) != 2 || c.strict {
		return NextRow(t, len(c.sources), func(i int) (core.Value, error) {
			if item := c.sources[i].NextAtHand(); !item.Absent() {
				return item, nil
			}
			item, err := t.Next(c.sources[i])
			if c.strict && item.Absent() && err == nil {
				err = c.checkEnds(t, i)
			}
			return item, err
		})
	}
	if first = c.sources[0].NextAtHand(); first.Absent() {
		if first, err = t.Next(c.sources[0]); first.Absent() {
			return first, second, err
		}
	}
	if second = c.sources[1].NextAtHand(); second.Absent() {
		if second, err = t.NextKeeping(c.sources[1], first); second.Absent() {
			first = second
		}
	}
	return first, second, err
}

// NextRow returns, as a NextPair slot does, a tuple of n items. It ends at the first that is absent.
func NextRow(t *core.Thread, n int, item func(i int) (core.Value, error)) (first, second core.Value, err error) {
	if n == 0 {
		return first, second, nil
	}
	if first, err = item(0); first.Absent() {
		return first, second, err
	}
	if n == 2 {
		t.Keep(first)
		if second, err = item(1); second.Absent() {
			first = second
		}
		t.Release()
		return first, second, err
	}
	row := t.MakeRow(n)
	if row.Items[0] = first; n == 1 {
		return row.Value(), second, nil
	}
	t.Keep(row.Value())
	for i := 1; i < n; i++ {
		if row.Items[i], err = item(i); row.Items[i].Absent() {
			t.Release()
			return second, second, err
		}
	}
	t.Release()
	return row.Value(), second, nil
}

// checkEnds fails unless all the sources end together, given the first that has.
func (c *combiner) checkEnds(t *core.Thread, ended int) error {
	mismatch := func(i int, relation string) error {
		if i == 1 {
			return core.ValueError.Errorf("zip() argument 2 is %s than argument 1", relation)
		}
		return core.ValueError.Errorf("zip() argument %d is %s than arguments 1-%d", i+1, relation, i)
	}
	if ended > 0 {
		return mismatch(ended, "shorter")
	}
	for i := 1; i < len(c.sources); i++ {
		switch item, err := t.Next(c.sources[i]); {
		case err != nil:
			return err
		case !item.Absent():
			return mismatch(i, "longer")
		}
	}
	return nil
}

func combinerReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	c := core.As[combiner](args[0])
	switch cls := c.Type().Value(); {
	case c.strict:
		return t.NewTuple(cls, t.NewTuple(c.sources...), core.True), nil
	case c.function.Absent():
		return t.NewTuple(cls, t.NewTuple(c.sources...)), nil
	default:
		return t.NewTuple(cls, t.TakeTuple(append([]core.Value{c.function}, c.sources...))), nil
	}
}

func init() { core.BeforeFirstInterp(defineIterators) }

func defineIterators() {
	define := func(typ *core.Type, doc string, slots core.Slots, constructor core.Def, reduce core.Func) {
		typ.Define(&core.Spec{
			Doc:     doc,
			Slots:   slots,
			Methods: []core.Def{constructor, {Sig: "__reduce__(self)", Fn: reduce}},
		})
	}
	define(core.EnumerateType, "An iterator of pairs: a count from start, and an item of iterable.",
		core.PairIterator(nextOfEnumerate), core.Def{Sig: "__new__(cls, iterable, start=0)", Fn: newEnumerate}, enumerateReduce)
	define(filterType, "An iterator of the items for which function is true, or that are true if it is None.",
		core.Slots{Iter: core.SelfIter, Next: nextOfFilter},
		core.Def{Sig: "__new__(cls, function, iterable, /, **kwargs)", Fn: newFilter}, combinerReduce)
	define(mapType, "An iterator of the results of a function, called with an item from each iterable.",
		core.Slots{Iter: core.SelfIter, Next: nextOfMap, Foresee: foreseeShortest},
		core.Def{Sig: "__new__(cls, *args, **kwargs)", Shown: "(cls, function, iterable, /, *iterables)", Fn: newMap}, combinerReduce)
	define(zipType, "An iterator of tuples with an item from each iterable. If strict, they must end together.\n\n"+
		">>> list(zip('ab', [1, 2, 3]))\n[('a', 1), ('b', 2)]",
		core.PairIterator(nextOfZip), core.Def{Sig: "__new__(cls, *iterables, strict: bool = False)", Fn: newZip}, combinerReduce)
	core.EnumerateType.Define(&core.Spec{Methods: []core.Def{generics.ClassGetItem}})
	zipType.Define(&core.Spec{Methods: []core.Def{
		{Sig: "__setstate__(self, strict: bool, /)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
			core.As[combiner](args[0]).strict = args[1].Bool()
			return core.None, nil
		}},
	}})
}

func foreseeShortest(self core.Value) int {
	least := math.MaxInt
	for _, source := range core.As[combiner](self).sources {
		least = min(least, source.Foresee())
	}
	return least
}
