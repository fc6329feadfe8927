package core

// Iterating and unpacking, where the eval loop does not do it itself.

import (
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/lower"
)

// forPair is ForIter for an iterator with a NextPair slot. If the instruction
// after it only unpacks the item, that is done too, and no tuple is made.
func (t *Thread) forPair(it Value) (ended bool, err error) {
	t.lastRow = nil
	first, second, err := it.Type().NextPair(t, it)
	if first.p == nil {
		return true, err
	}
	f := t.frame
	if next := f.pc.skip(1); second.p != nil && next.Op == lower.UnpackPair && f.isOnlyUse(next) {
		*f.regs.at(next.C), *f.regs.at(next.A) = first, second
		f.save(next)
	} else if second.p == nil && t.lastRow == nil {
		*f.regs.at(f.pc.A) = first
	} else {
		t.storeRow(f, first, second)
	}
	return false, nil
}

// storeRow ends forPair for any item but a pair that is only unpacked.
func (t *Thread) storeRow(f *frame, first, second Value) {
	switch item, next, row := f.regs.at(f.pc.A), f.pc.skip(1), t.lastRow; {
	case second.p != nil:
		*item = t.NewTuple(first, second)
	case next.Op == lower.Unpack && row != nil && first.p == &row.Object && len(row.Items) == int(next.X) && f.isOnlyUse(next):
		targets := f.regs.run(next.A, int(next.X))
		for i, v := range row.Items {
			targets[len(targets)-1-i] = v
		}
		t.spareRow = row
		f.save(next)
	default:
		*item = first
	}
}

// MakeRow is MakeTuple for the item of a NextPair slot, which must keep no
// reference to it. If a loop only unpacks the tuple, it is used again.
func (t *Thread) MakeRow(n int) *Tuple {
	row := t.spareRow
	if t.spareRow = nil; row == nil || len(row.Items) != n {
		row = t.MakeTuple(n)
	}
	t.lastRow = row
	return row
}

// NextPair is [Thread.Next], but may return a pair as its two items. Else second is absent.
func (t *Thread) NextPair(it Value) (first, second Value, err error) {
	if typ := it.Type(); typ.NextPair == nil || typ.class != nil {
		first, err = t.Next(it)
	} else if err = t.Step(); err == nil {
		return typ.NextPair(t, it)
	}
	return first, second, err
}

// PairIterator returns the slots of an iterator that has this NextPair.
//
//go:noinline
func PairIterator(nextPair func(t *Thread, self Value) (first, second Value, err error)) Slots {
	return Slots{Iter: SelfIter, NextPair: nextPair, Next: func(t *Thread, self Value) (Value, error) {
		first, second, err := nextPair(t, self)
		if second.p == nil {
			return first, err
		}
		pair := t.MakeTuple(2)
		pair.Items[0], pair.Items[1] = first, second
		return pair.Value(), nil
	}}
}

// callRange is range(...) for ints of 32 bits, and else returns an absent value. In
// "for i in range(...)" it does the work of the GetIter too, without making the range.
func (t *Thread) callRange(args []Value) Value {
	if len(args) == 0 || len(args) > 3 {
		return Value{}
	}
	for i := range args {
		if args[i].p != &intHeader || !args[i].fitsHalf() {
			return Value{}
		}
	}
	start, stop, step := int64(0), args[0].Int64(), int64(1)
	if len(args) > 1 {
		start, stop = stop, args[1].Int64()
	}
	count := max(stop-start, 0)
	if len(args) > 2 {
		if step = args[2].Int64(); step == 0 {
			return Value{}
		}
		count = int64(num.RangeLength(start, stop, step))
	}
	f := t.frame
	next := f.pc.skip(1)
	if next.Op != lower.GetIter || !f.isOnlyUse(next) {
		r := NewFlat[Range](t, RangeType)
		r.Start, r.Stop, r.Step, r.Length = Int64(start), Int64(stop), Int64(step), Int64(count)
		return r.Value()
	}
	f.save(next)
	it := t.IterateRange(start, step, count)
	it.isPrivate = next.Y != 0
	return it.Value()
}

// IterateRange returns an iterator over count ints. The one after the last must be small too.
func (t *Thread) IterateRange(start, step, count int64) *RangeIterator {
	it := t.spareRange
	if t.spareRange = nil; it == nil {
		it = NewFlat[RangeIterator](t, RangeIteratorType)
	}
	it.Next, it.Step, it.Left, it.isPrivate = start, step, count, false
	return it
}

// isOnlyUse reports whether the result of the running instruction goes to the
// next one as its B, and is seen nowhere else.
func (f *frame) isOnlyUse(next cursor) bool {
	return next.B == f.pc.A && next.B.Index() >= f.code.locals && f.flags&isPlain == 0
}

// iterateInLoop is Iter for a list or a tuple and the ForIter that follows. No
// Python code sees that iterator, so the loop hands it back when it ends.
func (t *Thread) iterateInLoop(sequence Value) Value {
	it := t.spareIterator
	if t.spareIterator = nil; it == nil {
		t.Charge(ListIteratorType.size)
		it = t.batches.sequenceIterators.take(&t.batches)
		it.shape, it.isPrivate = &ListIteratorType.root, true
	}
	it.Sequence, it.Items, it.Index = sequence, &cast[List](sequence.p).Items, 0
	return it.Value()
}

// endIteration takes the jump of the ForIter or Send at which the frame waits.
func (f *frame) endIteration(result Value) {
	if f.pc.Op == lower.Send {
		*f.regs.at(f.pc.C) = result
	}
	f.pc = f.pc.skip(f.pc.X)
}

func (t *Thread) unpackPair(v Value, first, second *Value) error {
	var pair [2]Value
	err := t.unpack(v, pair[:], -1)
	if err == nil {
		*first = pair[1]
		*second = pair[0]
	}
	return err
}

// unpack fills targets, from the last to the first, with the items of v. If
// star is not negative, the item with that number is a list of the spare ones.
func (t *Thread) unpack(v Value, targets []Value, star int) error {
	last := len(targets) - 1
	if items, ok := v.unpackable(); ok && len(items) == len(targets) && star < 0 {
		for i, item := range items {
			targets[last-i] = item
		}
		return nil
	}
	if items, ok := v.Items(); ok && star >= 0 && len(items) >= last {
		after := last - star
		targets[after] = t.listOf(items[star : len(items)-after])
		for i := range star {
			targets[last-i] = items[i]
		}
		for i := range after {
			targets[i] = items[len(items)-1-i]
		}
		return nil
	}
	if !v.IsIterable() {
		return TypeError.Errorf("cannot unpack non-iterable %s object", v.TypeName())
	}
	it, err := t.Iter(v)
	if err != nil {
		return err
	}
	defer func(kept int) { t.pop(len(t.scratch) - kept) }(len(t.scratch))
	t.Keep(it)
	for i := 0; i != star; i++ {
		item, err := t.Next(it)
		switch {
		case err != nil:
			return err
		case i > last && item.Absent():
			return nil
		case i > last:
			return ValueError.Errorf("too many values to unpack (expected %d)", len(targets))
		case item.Absent() && star < 0:
			return ValueError.Errorf("not enough values to unpack (expected %d, got %d)", len(targets), i)
		case item.Absent():
			return ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", last, i)
		}
		targets[last-i] = item
		t.Keep(item) // the walk does not yet count its register
	}
	rest, err := t.Collect(it)
	if err != nil {
		return err
	}
	after := last - star
	if len(rest) < after {
		return ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", last, star+len(rest))
	}
	for i := range after {
		targets[i] = rest[len(rest)-1-i]
	}
	targets[after] = t.NewList(rest[:len(rest)-after]).Value()
	return nil
}

// unpackable returns the items of a list or a tuple, or of an instance of a
// subclass of tuple that leaves iteration alone.
func (v Value) unpackable() ([]Value, bool) {
	if v.p.shape.kind == kindSequence || v.has(isTuple) && v.Type().keepsIter() {
		return v.p.items(), true
	}
	return nil, false
}
