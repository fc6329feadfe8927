package core

// Subscripts, slices and displays, where the eval loop does not do them itself.

import "github.com/pyc/pyc/vm/internal/lower"

func (t *Thread) subscript(v, key Value) (Value, error) {
	switch typ := v.Type(); {
	case typ == DictType:
		d := cast[Dict](v.p)
		i, _, err := d.Locate(t, key)
		switch {
		case i >= 0:
			return d.entries[i].Value, nil
		case err == nil:
			err = cast[Exception](t.exceptionWith(KeyError, []Value{key}).p)
		}
		return Value{}, err
	case typ.GetItem != nil:
		return typ.GetItem(t, v, key)
	}
	return t.GetItem(v, key)
}

func (t *Thread) assignItem(v, key, value Value) error {
	if v.Type() == DictType {
		return cast[Dict](v.p).Set(t, key, value)
	}
	return t.SetItem(v, key, value)
}

// listOf returns a list that holds a copy of items.
func (t *Thread) listOf(items []Value) Value {
	from := &t.batches
	t.Charge(ListType.size + len(items)*valueSize)
	list := from.lists.take(from)
	switch list.shape = &ListType.root; {
	case len(items) == 0:
	case from.values.has(len(items)):
		list.Items = from.values.next(len(items))
	default:
		list.Items = carve(from, &from.values, len(items))
	}
	copyValues(list.Items, items)
	return list.Value()
}

// appendInLoop is ListAppend for a list that is full.
func (t *Thread) appendInLoop(f *frame, list *List, item Value) {
	if n, left := len(list.Items), f.itemsToCome(); left > 0 && left >= n {
		list.reserve(t, n+1+min(left, max(n, mostAtOnce)))
	}
	list.Append(t, item)
}

// addInLoop is DictAdd.
func (t *Thread) addInLoop(f *frame, dict, key, value Value) error {
	if dict.p.shape.kind != kindDict {
		return t.SetItem(dict, key, value)
	}
	d := cast[Dict](dict.p)
	if cap(d.entries) == 0 {
		if n := 1 + min(f.itemsToCome(), mostKeysAtOnce); n > maxScannedEntries/2 {
			t.Charge(n * dictEntrySize)
			d.resizeFrom(&t.batches, n)
		}
	}
	return d.Set(t, key, value)
}

const (
	mostAtOnce     = 1 << 12 // the loop may yet fail
	mostKeysAtOnce = 64      // they may be equal, too
)

// itemsToCome returns how many more items the running instruction is going to add,
// if it ends a comprehension that keeps every item. Otherwise the result is not positive.
func (f *frame) itemsToCome() int {
	next := f.pc.skip(1)
	if next.Op != lower.LoopFor || next.Y == 0 || f.pc.Op != lower.Yield && f.pc.B > next.B { // or a display, in a loop's body
		return 0
	}
	return itemsLeft(f.regs.at(next.B).p)
}

// itemsLeft is negative if the eval loop does not know the iterator.
func itemsLeft(iterator *Object) int {
	switch iterator.shape.kind {
	case kindRangeIterator:
		return int(cast[RangeIterator](iterator).Left)
	case kindSequenceIterator:
		it := cast[SequenceIterator](iterator)
		return len(*it.Items) - it.Index
	default:
		return -1
	}
}

func getSlice(t *Thread, o operands) (Value, error) {
	v, start, stop := o.b(0), o.c(), *o.f.regs.at(lower.Reg(o.X))
	if o.Y >= 0 {
		return t.steppedSlice(v, start, stop, *o.f.regs.at(lower.Reg(o.Y)))
	}
	switch v.Type() {
	case StrType:
		s := cast[Str](v.p)
		if from, to, ok := simpleBounds(start, stop, s.length); ok {
			return t.Substr(s, from, to), nil
		}
	case BytesType:
		const short = 128 // a longer part may share the bytes
		s := cast[Bytes](v.p).S
		if from, to, ok := simpleBounds(start, stop, len(s)); ok && to-from < min(len(s), short) {
			return t.CopyBytes(ReadOnlyBytes(s[from:to])), nil
		}
	case ListType:
		items := cast[List](v.p).Items
		if from, to, ok := simpleBounds(start, stop, len(items)); ok {
			return t.listOf(items[from:to]), nil
		}
	case TupleType:
		items := v.p.items()
		if from, to, ok := simpleBounds(start, stop, len(items)); ok && to-from < len(items) {
			return t.NewTuple(items[from:to]...), nil
		}
	}
	return t.subscript(v, t.sliceFor(v, start, stop, None))
}

// steppedSlice has a short way for the commonest step, which reverses the start of a list or all of it.
func (t *Thread) steppedSlice(v, start, stop, step Value) (Value, error) {
	if v.p.shape == &ListType.root && step == Int(-1) && stop.IsNone() {
		items := cast[List](v.p).Items
		if start.IsSmallInt() && start.n < uint64(len(items)) {
			items, start = items[:start.n+1], None
		}
		if start.IsNone() {
			reversed := t.MakeValues(len(items))
			for i := range reversed {
				reversed[i] = *nth(items, len(items)-1-i)
			}
			return t.NewList(reversed).Value(), nil
		}
	}
	return t.subscript(v, t.sliceFor(v, start, stop, step))
}

// simpleBounds resolves a slice whose parts are small ints or None.
func simpleBounds(start, stop Value, length int) (from, to int, ok bool) {
	from, to = 0, length
	if start.p == &intHeader {
		from = clampBound(start.Int(), length)
	}
	if stop.p == &intHeader {
		to = clampBound(stop.Int(), length)
	}
	return from, max(from, to), (start.p == &intHeader || start.IsNone()) && (stop.p == &intHeader || stop.IsNone())
}

func clampBound(i, length int) int {
	if i < 0 {
		return max(0, i+length)
	}
	return min(i, length)
}

// sliceFor is NewSlice for one subscript of v. The basic sequences read plain bounds before
// they run any Python code, and keep no slice, so they all get the same one.
func (t *Thread) sliceFor(v, start, stop, step Value) Value {
	isPlain := func(bound Value) bool { return bound.IsSmallInt() || bound.IsNone() }
	switch v.Type() {
	case StrType, BytesType, ByteArrayType, ListType, TupleType:
		if s := &t.lentSlice; isPlain(start) && isPlain(stop) && isPlain(step) {
			s.shape, s.Start, s.Stop, s.Step = &SliceType.root, start, stop, step
			return s.Value()
		}
	}
	return t.NewSlice(start, stop, step)
}

func setSlice(t *Thread, o operands) error {
	if items, ok := o.b(0).Items(); ok && o.b(1).p.shape == &ListType.root {
		list := cast[List](o.b(1).p).Items
		if from, to, ok := simpleBounds(o.b(2), o.b(3), len(list)); ok && to-from == len(items) {
			copyValues(list[from:to], items) // if they overlap, they are the same
			return nil
		}
	}
	return t.SetItem(o.b(1), t.sliceFor(o.b(1), o.b(2), o.b(3), None), o.b(0))
}

func buildSlice(t *Thread, o operands) (Value, error) {
	if o.X == 2 {
		return t.NewSlice(o.b(0), o.b(1), None), nil
	}
	return t.NewSlice(o.b(0), o.b(1), o.b(2)), nil
}

// addUnlike adds an item to a dict that has room for it, if no key in
// it has the same hash. That spares a display its lookups.
func (d *Dict) addUnlike(key, value Value) bool {
	hash, ok := key.KnownHash()
	n := len(d.entries)
	if !ok || n == cap(d.entries) || d.epoch != nil || d.isCrowded() {
		return false
	}
	if d.table != nil {
		p := d.probe(hash)
		if d.table[p.slot] != freeSlot {
			return false
		}
		d.table[p.slot] = p.content(n)
		d.filled++
	} else {
		for i := range d.entries {
			if d.entries[i].Hash == hash {
				return false
			}
		}
	}
	d.entries = d.entries[:n+1]
	e := &d.entries[n]
	e.Hash, e.Key, e.Value = hash, key, value
	d.used++
	return true
}
