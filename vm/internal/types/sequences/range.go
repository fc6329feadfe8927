package sequences

import (
	"cmp"
	"math/big"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// A longRangeIterator iterates over a range whose numbers are not all small.
type longRangeIterator struct {
	core.Object
	next, step, left core.Value
}

var (
	longRangeIteratorType = core.Declare[longRangeIterator]("longrange_iterator", core.ObjectType, 0)

	zero, one, minusOne = core.Int(0), core.Int(1), core.Int(-1)
)

// advance returns start + n*step, for exact ints.
func advance(t *core.Thread, start, n, step core.Value) core.Value {
	if start.IsSmallInt() && n.IsSmallInt() && step.IsSmallInt() {
		if product, ok := num.Mul(n.Int64(), step.Int64()); ok {
			if sum, ok := num.Add(start.Int64(), product); ok {
				return core.Int64(sum)
			}
		}
	}
	sum := new(big.Int).Mul(n.BigInt(), step.BigInt())
	return t.NewInt(sum.Add(sum, start.BigInt()))
}

func rangeLength(t *core.Thread, start, stop, step core.Value) core.Value {
	if start.IsSmallInt() && stop.IsSmallInt() && step.IsSmallInt() {
		return t.NewUint(num.RangeLength(start.Int64(), stop.Int64(), step.Int64()))
	}
	distance := new(big.Int).Sub(stop.BigInt(), start.BigInt())
	if distance.Sign() != step.BigInt().Sign() {
		return zero
	}
	steps, rest := distance.QuoRem(distance, step.BigInt(), new(big.Int))
	return t.NewInt(steps.Add(steps, big.NewInt(int64(min(rest.BitLen(), 1)))))
}

// expectStepping announces multiplying or dividing any of the ints by a step.
func expectStepping(t *core.Thread, step core.Value, ints ...core.Value) error {
	if step.IsSmallInt() {
		return nil
	}
	words := 0
	for _, n := range ints {
		words = max(words, numbers.Words(n))
	}
	return numbers.ExpectProducts(t, 4, words, numbers.Words(step))
}

func makeRange(t *core.Thread, start, stop, step core.Value) core.Value {
	var r *core.Range
	length := rangeLength(t, start, stop, step)
	if start.IsSmallInt() && stop.IsSmallInt() && step.IsSmallInt() && length.IsSmallInt() {
		r = core.NewFlat[core.Range](t, core.RangeType)
	} else {
		r = core.New[core.Range](t, core.RangeType)
	}
	r.Start, r.Stop, r.Step, r.Length = start, stop, step, length
	return r.Value()
}

func newRange(t *core.Thread, args []core.Value) (core.Value, error) {
	parts := [...]core.Value{args[1], args[2], args[3].Or(one)}
	if parts[1].Absent() {
		parts[0], parts[1] = zero, args[1]
	}
	for i, part := range parts {
		if part.IsSmallInt() {
			continue
		}
		var err error
		if parts[i], err = t.Index(part); err != nil {
			return core.Value{}, err
		}
	}
	if parts[2] == zero {
		return core.Value{}, core.ValueError.Errorf("range() arg 3 must not be zero")
	}
	if err := expectStepping(t, parts[2], parts[0], parts[1]); err != nil {
		return core.Value{}, err
	}
	return makeRange(t, parts[0], parts[1], parts[2]), nil
}

func rangeItem(t *core.Thread, r *core.Range, i core.Value) core.Value {
	return advance(t, r.Start, i, r.Step)
}

// positionOf returns where an exact int is in the range, or an absent value.
func positionOf(t *core.Thread, r *core.Range, n core.Value) core.Value {
	i := rangeLength(t, r.Start, n, r.Step)
	if numbers.CompareInts(i, r.Length) < 0 && numbers.CompareInts(rangeItem(t, r, i), n) == 0 {
		return i
	}
	return core.Value{}
}

// searchRange returns the first position of any value, or an absent one, and how
// often it occurs. Unless all is set, it stops at the first.
func searchRange(t *core.Thread, r *core.Range, v core.Value, all bool) (first core.Value, count int, err error) {
	if v.Type() == core.IntType || v.IsBool() {
		n, _ := v.AsInt()
		if err := expectStepping(t, r.Step, r.Start, n); err != nil {
			return first, 0, err
		}
		if first = positionOf(t, r, n); !first.Absent() {
			count = 1
		}
		return first, count, nil
	}
	it := iterateRange(t, r.Start, r.Step, r.Length)
	for i := 0; all || count == 0; i++ {
		item, err := t.Next(it)
		if item.Absent() {
			return first, count, err
		}
		switch equal, err := t.Equal(item, v); {
		case err != nil:
			return first, count, err
		case equal:
			first, count = first.Or(core.Int(i)), count+1
		}
	}
	return first, count, nil
}

func rangeContains(t *core.Thread, self, item core.Value) (bool, error) {
	r := core.As[core.Range](self)
	if item.IsSmallInt() && r.Step == one && r.Start.IsSmallInt() && r.Stop.IsSmallInt() {
		return r.Start.Int64() <= item.Int64() && item.Int64() < r.Stop.Int64(), nil
	}
	_, count, err := searchRange(t, r, item, false)
	return count > 0, err
}

func rangeCount(t *core.Thread, args []core.Value) (core.Value, error) {
	_, count, err := searchRange(t, core.As[core.Range](args[0]), args[1], true)
	return core.IntResult(count, err)
}

func rangeIndex(t *core.Thread, args []core.Value) (core.Value, error) {
	first, count, err := searchRange(t, core.As[core.Range](args[0]), args[1], false)
	switch {
	case count > 0 || err != nil:
		return first, err
	case args[1].Type() == core.IntType || args[1].IsBool():
		return first, t.Errorf(core.ValueError, "%s is not in range", args[1])
	}
	return first, core.ValueError.Errorf("sequence.index(x): x not in sequence")
}

func rangeGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	r := core.As[core.Range](self)
	if slice := key.Slice(); slice != nil {
		start, stop, step, err := exactIndices(t, slice, r.Length)
		if err == nil && (!step.IsSmallInt() || !r.Step.IsSmallInt()) {
			err = cmp.Or(expectStepping(t, r.Step, r.Length, step), expectStepping(t, step, r.Start, r.Stop))
		}
		if err != nil {
			return core.Value{}, err
		}
		return makeRange(t, rangeItem(t, r, start), rangeItem(t, r, stop), advance(t, zero, r.Step, step)), nil
	}
	if key.Type().Index == nil {
		return core.Value{}, core.TypeError.Errorf("range indices must be integers or slices, not %s", key.TypeName())
	}
	i, err := t.Index(key)
	if err == nil {
		err = expectStepping(t, r.Step, r.Length)
	}
	if err != nil {
		return core.Value{}, err
	}
	if numbers.Sign(i) < 0 {
		i = advance(t, i, one, r.Length)
	}
	if numbers.Sign(i) < 0 || numbers.CompareInts(i, r.Length) >= 0 {
		return core.Value{}, core.IndexError.Errorf("range object index out of range")
	}
	return rangeItem(t, r, i), nil
}

// identity returns the numbers that decide which items the range has.
func identity(r *core.Range) []core.Value {
	switch r.Length {
	case zero:
		return []core.Value{zero, core.None, core.None}
	case one:
		return []core.Value{one, r.Start, core.None}
	}
	return []core.Value{r.Length, r.Start, r.Step}
}

func rangeCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if other.Type() != core.RangeType || !op.IsEquality() {
		return core.NotImplemented, nil
	}
	a, b := identity(core.As[core.Range](self)), identity(core.As[core.Range](other))
	return compareItems(t, &a, &b, op)
}

func rangeRepr(t *core.Thread, self core.Value) (core.Value, error) {
	r := core.As[core.Range](self)
	if r.Step == one {
		return t.Sprintf("range(%s, %s)", r.Start, r.Stop)
	}
	return t.Sprintf("range(%s, %s, %s)", r.Start, r.Stop, r.Step)
}

func iterateRange(t *core.Thread, start, step, length core.Value) core.Value {
	if start.IsSmallInt() && step.IsSmallInt() && length.IsSmallInt() && advance(t, start, length, step).IsSmallInt() {
		return t.IterateRange(start.Int64(), step.Int64(), length.Int64()).Value()
	}
	t.Charge(4 * core.ValueSize)
	return (&longRangeIterator{longRangeIteratorType.Header(), start, step, length}).Value()
}

func rangeIter(t *core.Thread, self core.Value) (core.Value, error) {
	r := core.As[core.Range](self)
	return iterateRange(t, r.Start, r.Step, r.Length), nil
}

func rangeReversed(t *core.Thread, args []core.Value) (core.Value, error) {
	r := core.As[core.Range](args[0])
	if err := expectStepping(t, r.Step, r.Length); err != nil {
		return core.Value{}, err
	}
	last := rangeItem(t, r, advance(t, r.Length, one, minusOne))
	return iterateRange(t, last, advance(t, zero, r.Step, minusOne), r.Length), nil
}

func rangeReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	r := core.As[core.Range](args[0])
	return t.NewTuple(core.RangeType.Value(), t.NewTuple(r.Start, r.Stop, r.Step)), nil
}

func (it *longRangeIterator) skip(t *core.Thread, n core.Value) {
	it.next, it.left = advance(t, it.next, n, it.step), advance(t, it.left, n, minusOne)
}

func nextOfLongRange(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[longRangeIterator](self)
	if it.left == zero {
		return core.Value{}, nil
	}
	item := it.next
	it.skip(t, one)
	return item, nil
}

// restOfRange returns the state of either kind of range iterator.
func restOfRange(v core.Value) *longRangeIterator {
	if it := core.As[core.RangeIterator](v); it != nil {
		return &longRangeIterator{next: core.Int64(it.Next), step: core.Int64(it.Step), left: core.Int64(it.Left)}
	}
	return core.As[longRangeIterator](v)
}

func rangeAppendItems(t *core.Thread, self core.Value, items []core.Value) []core.Value {
	r := core.As[core.Range](self)
	isSmall := r.Start.IsSmallInt() && r.Stop.IsSmallInt() && r.Step.IsSmallInt()
	for i := range r.Length.Int() {
		if isSmall {
			items = append(items, core.Int(r.Start.Int()+i*r.Step.Int()))
		} else {
			items = append(items, advance(t, r.Start, core.Int(i), r.Step))
		}
	}
	return items
}

func rangeIteratorReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	iter, err := t.ImportAttr("builtins", "iter")
	if err != nil {
		return core.Value{}, err
	}
	it := restOfRange(args[0])
	if err := expectStepping(t, it.step, it.left); err != nil {
		return core.Value{}, err
	}
	rest := makeRange(t, it.next, advance(t, it.next, it.left, it.step), it.step)
	return t.NewTuple(iter, t.NewTuple(rest), core.None), nil
}

func rangeIteratorSetState(t *core.Thread, args []core.Value) (core.Value, error) {
	n, err := t.Index(args[1])
	if err != nil {
		return core.Value{}, err
	}
	rest := restOfRange(args[0])
	if err := expectStepping(t, rest.step, rest.left); err != nil {
		return core.Value{}, err
	}
	rest.skip(t, clampInt(n, zero, rest.left))
	if it := core.As[core.RangeIterator](args[0]); it != nil {
		it.Next, it.Left = rest.next.Int64(), rest.left.Int64()
	}
	return core.None, nil
}

func init() { core.BeforeFirstInterp(defineRange) }

func defineRange() {
	core.RangeType.Define(&core.Spec{
		Doc: "range(stop) or range(start, stop[, step]): the ints from start up to, but without, stop.",
		Slots: core.Slots{
			Repr: rangeRepr, Compare: rangeCompare, GetItem: rangeGetItem, Contains: rangeContains,
			Iter: rangeIter, AppendItems: rangeAppendItems,
			Hash: func(t *core.Thread, self core.Value) (int64, error) {
				return t.HashItems(identity(core.As[core.Range](self)))
			},
			Bool: func(_ *core.Thread, self core.Value) (bool, error) {
				return core.As[core.Range](self).Length != zero, nil
			},
			Len: func(t *core.Thread, self core.Value) (int, error) { return t.ToInt(core.As[core.Range](self).Length) },
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, start, stop=?, step=?, /)", Fn: newRange},
			{Sig: "__reversed__(self)", Fn: rangeReversed},
			{Sig: "__reduce__(self)", Fn: rangeReduce},
			{Sig: "count(self, value, /)", Fn: rangeCount, Doc: "Return how many items equal value."},
			{Sig: "index(self, value, /)", Fn: rangeIndex, Doc: "Return the position of value, or raise ValueError."},
		},
		Getters: []core.Getter{
			core.Member("start", func(r *core.Range) core.Value { return r.Start }),
			core.Member("stop", func(r *core.Range) core.Value { return r.Stop }),
			core.Member("step", func(r *core.Range) core.Value { return r.Step }),
		},
	})
	methods := &core.Spec{Methods: []core.Def{
		{Sig: "__length_hint__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
			return restOfRange(args[0]).left, nil
		}},
		{Sig: "__reduce__(self)", Fn: rangeIteratorReduce},
		{Sig: "__setstate__(self, index, /)", Fn: rangeIteratorSetState},
	}}
	core.RangeIteratorType.Define(methods)
	longRangeIteratorType.Define(methods, &core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextOfLongRange}})
}
