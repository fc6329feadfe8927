package itertools

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/builtins"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

type (
	accumulate struct {
		core.Object
		source, function core.Value
		total            core.Value // absent before the first item
		initial          bool       // total has yet to be given
	}
	batched struct {
		core.Object
		source core.Value // absent once the end was reached
		size   int
		strict bool
	}
	chain struct {
		core.Object
		iterables, active core.Value // iterators; either may be absent
		// isListed says that active is an exact list or tuple instead, which spares making an iterator for each.
		isListed bool
		at       int
	}
	pairwise struct {
		core.Object
		source, previous core.Value // either may be absent
	}
	zipLongest struct {
		core.Object
		sources []core.Value // one that has ended is absent
		active  int
		fill    core.Value
	}
)

var (
	accumulateType = core.Plan("itertools.accumulate", core.Struct[accumulate], &core.ObjectType, core.BaseType)
	batchedType    = core.Plan("itertools.batched", core.Struct[batched], &core.ObjectType, core.BaseType)
	chainType      = core.Plan("itertools.chain", core.Struct[chain], &core.ObjectType, core.BaseType)
	pairwiseType   = core.Plan("itertools.pairwise", core.Struct[pairwise], &core.ObjectType, core.BaseType)
	zipLongestType = core.Plan("itertools.zip_longest", core.Struct[zipLongest], &core.ObjectType, core.BaseType)
)

func startAccumulate(s *core.Script, a *accumulate, args []core.Value) {
	if a.source, a.function, a.initial = iterOf(s, args[0]), args[1], !args[2].IsNone(); a.initial {
		a.total = args[2]
	}
}

func nextOfAccumulate(t *core.Thread, self core.Value) (core.Value, error) {
	a := core.As[accumulate](self)
	if a.initial {
		a.initial = false
		return a.total, nil
	}
	total, err := t.Next(a.source)
	switch {
	case total.Absent() || a.total.Absent():
	case a.function.IsNone():
		total, err = t.Add(a.total, total)
	default:
		total, err = t.Call(a.function, a.total, total)
	}
	a.total = total.Or(a.total)
	return total, err
}

// reduceAccumulate wraps the total in a tuple, since a state of None would be skipped.
func reduceAccumulate(s *core.Script, a *accumulate) ([]core.Value, core.Value) {
	if a.total.Absent() {
		return values(a.source, a.function), noState
	}
	return values(a.source, a.function), s.T.NewTuple(a.total, core.Bool(a.initial))
}

func restoreAccumulate(s *core.Script, a *accumulate, state core.Value) {
	parts := stateItems(s, state, 2, 2)
	a.total, a.initial = parts[0], s.Truth(parts[1])
}

func startBatched(s *core.Script, b *batched, args []core.Value) {
	if b.size, b.strict = args[1].Int(), args[2].Bool(); b.size < 1 {
		s.Raise(core.ValueError, "n must be at least one")
	}
	b.source = iterOf(s, args[0])
}

func nextOfBatched(t *core.Thread, self core.Value) (core.Value, error) {
	const mostAtOnce = 1024
	b := core.As[batched](self)
	source := b.source
	if source.Absent() {
		return core.Value{}, nil
	}
	batch, n := t.MakeTuple(min(b.size, mostAtOnce)), 0
	for ; n < len(batch.Items); n++ {
		if batch.Items[n] = source.NextAtHand(); batch.Items[n].Absent() {
			break
		}
	}
	if n == b.size {
		return batch.Value(), nil
	}
	t.Keep(batch.Value())
	defer t.Release()
	for ; n < b.size; n++ {
		item, err := t.Next(source)
		if item.Absent() {
			if err == nil && n > 0 {
				if !b.strict {
					break
				}
				err = core.ValueError.Errorf("batched(): incomplete batch")
			}
			b.source = core.Value{}
			return item, err
		}
		if n == len(batch.Items) {
			t.Charge(2 * n * core.ValueSize)
			batch.Items = append(batch.Items, make([]core.Value, min(n, b.size-n))...)
		}
		batch.Items[n] = item
	}
	batch.Items = batch.Items[:n]
	return batch.Value(), nil
}

func startChain(s *core.Script, c *chain, args []core.Value) {
	s.Fail(chainType.RefuseKeywords(c.Type(), args[0]))
	c.iterables = iterOf(s, s.T.NewTuple(args[1:]...))
}

func chainFromIterable(s *core.Script, args []core.Value) core.Value {
	c := core.New[chain](s.T, args[0].AsType())
	c.iterables = iterOf(s, args[1])
	return c.Value()
}

func nextOfChain(t *core.Thread, self core.Value) (core.Value, error) {
	c := core.As[chain](self)
	for !c.iterables.Absent() {
		if c.isListed {
			if items, _ := c.active.Items(); c.at < len(items) {
				c.at++
				return items[c.at-1], nil
			}
		} else if !c.active.Absent() {
			if item, err := t.Next(c.active); !item.Absent() || err != nil {
				return item, err
			}
		}
		if c.active, c.isListed = (core.Value{}), false; c.iterables.Absent() { // Python code has run it to its end
			break
		}
		active, err := t.Next(c.iterables)
		isListed := false
		if !active.Absent() {
			if _, isListed = active.Items(); !isListed {
				active, err = t.Iter(active)
			}
		}
		if c.active, c.isListed, c.at = active, isListed, 0; active.Absent() {
			c.iterables = core.Value{}
			return active, err
		}
	}
	return core.Value{}, nil
}

func reduceChain(s *core.Script, c *chain) ([]core.Value, core.Value) {
	switch {
	case c.iterables.Absent():
		return nil, noState
	case c.active.Absent():
		return nil, s.T.NewTuple(c.iterables)
	case c.isListed:
		c.active, c.isListed = iterOf(s, c.active), false
		s.Method(c.active, "__setstate__", core.Int(c.at))
	}
	return nil, s.T.NewTuple(c.iterables, c.active)
}

func restoreChain(s *core.Script, c *chain, state core.Value) {
	parts := stateItems(s, state, 1, 2)
	if slices.ContainsFunc(parts, func(v core.Value) bool { return !v.Absent() && v.Type().Next == nil }) {
		s.Raise(core.TypeError, "Arguments must be iterators.")
	}
	if s.Err == nil {
		c.iterables, c.active, c.isListed = parts[0], parts[1], false
	}
}

// take returns the next item of the source, and ends the iterator if there is none.
func (p *pairwise) take(t *core.Thread) (item core.Value, err error) {
	if !p.source.Absent() {
		item, err = t.Next(p.source)
	}
	if p.previous = item; item.Absent() {
		p.source = item
	}
	return item, err
}

func nextOfPairwise(t *core.Thread, self core.Value) (first, second core.Value, err error) {
	p := core.As[pairwise](self)
	if first = p.previous; first.Absent() {
		if first, err = p.take(t); first.Absent() {
			return first, second, err
		}
	}
	if second, err = p.take(t); second.Absent() {
		first = second
	}
	return first, second, err
}

func startZipLongest(s *core.Script, z *zipLongest, args []core.Value) {
	z.sources = s.T.MakeValues(len(args[1:]))
	for i, iterable := range args[1:] {
		z.sources[i] = iterOf(s, iterable)
	}
	z.fill, z.active = args[0], len(z.sources)
}

// itemOf returns the next item of one source, or the filling. It is absent once all have ended.
func (z *zipLongest) itemOf(t *core.Thread, i int) (core.Value, error) {
	if z.sources[i].Absent() {
		return z.fill, nil
	}
	item, err := t.Next(z.sources[i])
	if !item.Absent() {
		return item, nil
	}
	z.sources[i] = item
	if z.active--; z.active <= 0 || err != nil {
		z.active = 0
		return item, err
	}
	return z.fill, nil
}

func nextOfZipLongest(t *core.Thread, self core.Value) (first, second core.Value, err error) {
	z := core.As[zipLongest](self)
	if z.active <= 0 {
		return first, second, nil
	}
	return builtins.NextRow(t, len(z.sources), func(i int) (core.Value, error) { return z.itemOf(t, i) })
}

func reduceZipLongest(s *core.Script, z *zipLongest) (args []core.Value, state core.Value) {
	for _, source := range z.sources {
		args = append(args, source.Or(s.T.NewTuple()))
	}
	return args, z.fill
}

func defineJoin() {
	tool[accumulate]{
		doc:        "An iterator of running totals, or of the running results of func.",
		parameters: "iterable, func=None, *, initial=None",
		start:      startAccumulate, next: nextOfAccumulate, reduce: reduceAccumulate, restore: restoreAccumulate,
	}.define(accumulateType)
	tool[batched]{
		doc:        "An iterator of tuples of n items. Unless strict is set, the last may be shorter.",
		parameters: "iterable, n: int, *, strict: bool = False", start: startBatched, next: nextOfBatched,
	}.define(batchedType)
	tool[chain]{
		doc:        "An iterator of the items of each iterable in turn.",
		parameters: "*iterables, **kwargs", start: startChain, next: nextOfChain, foresee: foreseeChain,
		reduce: reduceChain, restore: restoreChain,
	}.define(chainType)
	chainType.Define(&core.Spec{Methods: []core.Def{generics.ClassGetItem, {
		Sig: "from_iterable(cls, iterable, /)", Fn: core.Scripted(chainFromIterable),
		Doc: "Chain the iterables that one iterable gives, each when its turn comes.",
	}}})
	tool[pairwise]{
		doc:        "An iterator of each item paired with the one after it.",
		parameters: "iterable, /", nextPair: nextOfPairwise,
		start: func(s *core.Script, p *pairwise, args []core.Value) { p.source = iterOf(s, args[0]) },
	}.define(pairwiseType)
	tool[zipLongest]{
		doc:        "Like zip, but goes on to the end of the longest iterable, with fillvalue for the others.",
		parameters: "*iterables, fillvalue=None", start: startZipLongest, nextPair: nextOfZipLongest, reduce: reduceZipLongest,
		restore: func(_ *core.Script, z *zipLongest, state core.Value) { z.fill = state },
	}.define(zipLongestType)
}

// foreseeChain counts the rest of the present iterable.
func foreseeChain(self core.Value) int {
	c := core.As[chain](self)
	if c.active.Absent() {
		return 0
	} else if !c.isListed {
		return c.active.Foresee()
	}
	items, _ := c.active.Items()
	return max(len(items)-c.at, 0)
}
