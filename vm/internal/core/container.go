package core

// Len returns len(v).
func (t *Thread) Len(v Value) (int, error) {
	if items, ok := v.Items(); ok {
		return len(items), nil
	}
	if v.IsStr() {
		return cast[Str](v.p).length, nil
	}
	if length := v.Type().Len; length != nil {
		return length(t, v)
	}
	return 0, TypeError.Errorf("object of type '%s' has no len()", v.TypeName())
}

// GetItem returns v[key].
func (t *Thread) GetItem(v, key Value) (Value, error) {
	if get := v.Type().GetItem; get != nil {
		return get(t, v, key)
	}
	cls := v.AsType()
	switch {
	case cls == nil:
		return Value{}, TypeError.Errorf("'%s' object is not subscriptable", v.TypeName())
	case cls == TypeType && t.Library.NewGenericAlias != nil:
		return t.Library.NewGenericAlias(t, v, key)
	}
	method, err := t.LookupAttr(v, nameClassGetItem)
	switch {
	case err != nil:
		return Value{}, err
	case !method.Given():
		return Value{}, TypeError.Errorf("type '%s' is not subscriptable", cls.Name)
	}
	return t.Call(method, key)
}

// LookupItem is GetItem with an absent value in place of KeyError.
func (t *Thread) LookupItem(v, key Value) (Value, error) {
	if v.Type() == DictType {
		return cast[Dict](v.p).Get(t, key)
	}
	result, err := t.GetItem(v, key)
	if err != nil && Raised(err, KeyError) {
		return Value{}, nil
	}
	return result, err
}

// SetItem sets v[key], or deletes it if value is absent.
func (t *Thread) SetItem(v, key, value Value) error {
	typ := v.Type()
	switch {
	case typ.SetItem != nil:
		return typ.SetItem(t, v, key, value)
	case !value.Absent():
		return TypeError.Errorf("'%s' object does not support item assignment", typ.Name)
	case typ.Len != nil && key.has(isInt):
		return TypeError.Errorf("'%s' object doesn't support item deletion", typ.Name)
	}
	return TypeError.Errorf("'%s' object does not support item deletion", typ.Name)
}

// Contains returns item in container.
func (t *Thread) Contains(container, item Value) (bool, error) {
	if contains := container.Type().Contains; contains != nil {
		return contains(t, container, item)
	}
	it, err := t.Iter(container)
	if Raised(err, TypeError) {
		return false, TypeError.Errorf("argument of type '%s' is not iterable", container.TypeName())
	}
	for err == nil {
		var next Value
		var found bool
		if next, err = t.Next(it); next.Absent() {
			break
		}
		if found, err = t.Equal(next, item); found {
			return true, nil
		}
	}
	return false, err
}

// IsIterable reports whether v has __iter__, or __getitem__ to stand in for it.
func (v Value) IsIterable() bool { return v.Type().Iter != nil || v.IsSequence() }

// IsSequence reports whether v has a __getitem__ that may take positions.
func (v Value) IsSequence() bool {
	typ := v.Type()
	return typ.GetItem != nil && typ.Flags&isDict == 0 && (typ.class != nil || typ.Flags&MatchMapping == 0)
}

// Iter returns iter(v).
func (t *Thread) Iter(v Value) (Value, error) {
	iter := v.Type().Iter
	if iter == nil {
		if v.IsSequence() {
			t.Charge(IndexIteratorType.size)
			return (&IndexIterator{Object: IndexIteratorType.Header(), Sequence: v}).Value(), nil
		}
		return Value{}, notIterable(v)
	}
	it, err := iter(t, v)
	if err == nil && it.Type().Next == nil {
		return Value{}, TypeError.Errorf("iter() returned non-iterator of type '%s'", it.TypeName())
	}
	return it, err
}

func notIterable(v Value) error { return TypeError.Errorf("'%s' object is not iterable", v.TypeName()) }

// Next returns the next item of an iterator, or an absent value at the end. It
// counts a step.
func (t *Thread) Next(it Value) (Value, error) {
	if t.fuel > 0 {
		if item := it.NextAtHand(); item.p != nil {
			t.fuel--
			return item, nil
		}
	}
	if it.p.shape == &GeneratorType.root && cast[Generator](it.p).state <= suspended && !t.woken.Load() {
		item, _, err := cast[Generator](it.p).next(t)
		return item, err
	}
	next := it.Type().Next
	if next == nil {
		return Value{}, TypeError.Errorf("'%s' object is not an iterator", it.TypeName())
	}
	if t.fuel--; t.fuel < 0 || t.woken.Load() {
		if err := t.poll(); err != nil {
			return Value{}, err
		}
	}
	if t.nesting >= maxNesting { // iterators can wrap each other to any depth
		return Value{}, recursionError("")
	}
	t.nesting++
	item, err := next(t, it)
	t.nesting--
	if err != nil && Raised(err, StopIteration) {
		return Value{}, nil
	}
	return item, err
}

// ForEach calls visit with each item of an iterable, until it returns an error.
func (t *Thread) ForEach(iterable Value, visit func(item Value) error) error {
	if _, ok := iterable.Items(); ok {
		items := &cast[List](iterable.p).Items // which visit may change
		for i := 0; i < len(*items); i++ {     //nolint:intrange // see above
			if err := visit((*items)[i]); err != nil {
				return err
			}
			if t.fuel--; t.fuel < 0 || t.woken.Load() {
				if err := t.poll(); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if iterable.IsStr() && cast[Str](iterable.p).IsASCII() {
		return t.forEachChar(cast[Str](iterable.p).s, visit)
	}
	return t.pull(iterable, visit)
}

func (t *Thread) forEachChar(ascii string, visit func(item Value) error) error {
	for i := range len(ascii) {
		if err := visit(asciiChars[ascii[i]&0x7f].Value()); err != nil {
			return err
		}
		if t.fuel--; t.fuel < 0 || t.woken.Load() {
			if err := t.poll(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Exhaust runs through an iterable, and drops its items.
func (t *Thread) Exhaust(iterable Value) error { return t.pull(iterable, nil) }

// pull is ForEach by way of an iterator. If visit is nil, no pairs or rows need be made.
func (t *Thread) pull(iterable Value, visit func(item Value) error) error {
	it, err := t.Iter(iterable)
	if err != nil {
		return err
	}
	return t.pullFrom(it, visit)
}

func (t *Thread) pullFrom(it Value, visit func(item Value) error) error {
	err := t.Enter("") // iterators can wrap each other to any depth
	if err != nil {
		return err
	}
	t.Keep(it)
	typ, next := it.Type(), it.Type().Next
	var nextUnseen func(t *Thread, self Value) (first, second Value, err error)
	switch {
	case typ.class != nil || typ == GeneratorType: // whose slot can change, or has a shorter way round it
		next = (*Thread).Next
	case visit == nil:
		nextUnseen = typ.NextPair
	}
	for err == nil {
		var item, second Value
		if nextUnseen == nil {
			item, err = next(t, it)
		} else {
			t.lastRow = nil
			item, second, err = nextUnseen(t, it)
			if row := t.lastRow; row != nil && item.p == &row.Object && second.Absent() {
				t.spareRow = row
			}
		}
		if item.p == nil {
			if Raised(err, StopIteration) {
				err = nil
			}
			break
		}
		if visit != nil {
			err = visit(item)
		}
		if t.fuel--; err == nil && (t.fuel < 0 || t.woken.Load()) {
			err = t.poll()
		}
	}
	t.Release()
	t.Leave()
	return err
}

// Keep makes v count as live until the matching Release. A built-in needs it for what
// it alone holds while it runs Python code, so that the memory limit and gc.collect see it.
func (t *Thread) Keep(v Value) { t.push(1)[0] = v }

// Release undoes the last Keep.
func (t *Thread) Release() { t.pop(1) }

// A Keeper keeps a value that changes, such as a running total.
type Keeper int

// NewKeeper is Keep for the value that [Keeper.Set] was last given.
func (t *Thread) NewKeeper() Keeper {
	t.Keep(None)
	return Keeper(len(t.scratch) - 1)
}

// Set keeps v in place of the last value.
func (k Keeper) Set(t *Thread, v Value) { t.scratch[k] = v }

// NextKeeping is [Thread.Next] for a caller that holds an item of another iterator.
func (t *Thread) NextKeeping(it, held Value) (Value, error) {
	t.Keep(held)
	item, err := t.Next(it)
	t.Release()
	return item, err
}

// Collect returns the items of an iterable in a new slice.
func (t *Thread) Collect(iterable Value) ([]Value, error) {
	if items, ok := iterable.Items(); ok {
		if len(items) >= minHold/valueSize && t.Limits.Memory > 0 {
			if err := t.hold(int64(len(items) * valueSize)); err != nil {
				return nil, err
			}
		}
		return t.CloneValues(items), nil
	}
	list := t.NewList(nil)
	err := list.Extend(t, iterable)
	items := list.Items
	list.Items = nil // or its batch would keep them
	return items, err
}

// CloneValues returns a copy of items. The caller counts its memory.
func (t *Thread) CloneValues(items []Value) []Value {
	if len(items) > maxCarved/valueSize {
		twin := make([]Value, len(items))
		copy(twin, items)
		return twin
	}
	twin := t.MakeValues(len(items))
	copyValues(twin, items)
	return twin
}

// makeRoom prepares for n more items, whose memory the caller counts.
func (l *List) makeRoom(t *Thread, n int) {
	switch size := len(l.Items); {
	case cap(l.Items) == 0:
		l.Items = t.MakeValues(n)[:0]
	case n > cap(l.Items)-size:
		l.reserve(t, max(size+n, grownSize(size)))
	}
}

// iteratesAsBuiltin reports whether the type is built in, or leaves iteration and length to its built-in base.
func (typ *Type) iteratesAsBuiltin() bool {
	return typ.class == nil || typ.class.keepsIter && typ.Inherits(typ.builtinBase(), nameLen)
}

// AppendAll adds items, which may be its own, to the end of the list.
func (l *List) AppendAll(t *Thread, items []Value) {
	t.Charge(len(items) * valueSize)
	l.makeRoom(t, len(items))
	size := len(l.Items)
	l.Items = l.Items[:size+len(items)]
	copyValues(l.Items[size:], items)
}

// Extend appends the items of an iterable.
func (l *List) Extend(t *Thread, iterable Value) error {
	items, ok := iterable.Items()
	if iterable.p == &l.Object {
		items, ok = l.Items, true
	}
	if ok {
		l.AppendAll(t, items)
		return nil
	}
	typ := iterable.Type()
	if typ.AppendItems != nil && typ.iteratesAsBuiltin() {
		n, err := typ.Len(t, iterable)
		if err == nil {
			err = t.Reserve(n, valueSize)
		}
		if err != nil {
			return err
		}
		l.makeRoom(t, n)
		l.Items = typ.AppendItems(t, iterable, l.Items)
		return t.Steps(n)
	}
	it, err := t.Iter(iterable)
	if err == nil && (typ.class != nil || typ.Len != nil) {
		// The hint of a class is not to be trusted, but a program can tell that CPython asks for it.
		var n int
		if n, err = t.LengthHint(iterable, 0); err == nil && typ.class == nil {
			if err = t.Reserve(n, valueSize); err == nil {
				l.makeRoom(t, n)
			}
		}
	}
	if err != nil {
		return err
	}
	kept := t.push(2)
	defer t.pop(len(kept))
	kept[0], kept[1] = l.Value(), it
	if it.p.shape == &GeneratorType.root {
		return cast[Generator](it.p).collect(t, l)
	}
	const worthAsking = 64 // items, after which a built-in iterator is asked how many more it has
	asksAt := -1
	if it == iterable && typ.class == nil {
		asksAt = len(l.Items) + worthAsking
	}
	return t.pullFrom(it, func(item Value) (err error) {
		if len(l.Items) == cap(l.Items) {
			err = l.expectForeseen(t, it)
		}
		if l.Append(t, item); len(l.Items) == asksAt && err == nil {
			asksAt, err = -1, l.expectRestOf(t, it)
		}
		return err
	})
}

// Foresee applies [Slots.Foresee] to any iterator.
func (v Value) Foresee() int {
	switch typ := v.Type(); {
	case v.p.shape.kind == kindSequenceIterator:
		return max(len(*cast[SequenceIterator](v.p).Items)-cast[SequenceIterator](v.p).Index, 0)
	case v.p.shape.kind == kindRangeIterator:
		return int(max(cast[RangeIterator](v.p).Left, 0))
	case typ.class == nil && typ.Foresee != nil:
		return typ.Foresee(v)
	}
	return 0
}

// expectForeseen makes room for the item in hand, and for more of those that an iterator is likely to give.
func (l *List) expectForeseen(t *Thread, it Value) error {
	const mostGrowth = 16 // since an exception may end it early
	more := min(it.Foresee(), mostGrowth*max(len(l.Items), 4))
	if more == 0 {
		return nil
	}
	err := t.Reserve(more+1, valueSize)
	if err == nil {
		l.makeRoom(t, more+1)
	}
	return err
}

func (l *List) expectRestOf(t *Thread, it Value) error {
	n, err := t.LengthHint(it, 0)
	if err == nil {
		err = t.Reserve(n, valueSize)
	}
	if err == nil {
		l.makeRoom(t, n)
	}
	return err
}

// IndexIteratorType is the type of the iterator over an object that has only __getitem__.
var IndexIteratorType = Declare[IndexIterator]("iterator", ObjectType, 0)

// An IndexIterator asks a sequence for item 0, 1, 2 and so on.
type IndexIterator struct {
	Object
	Sequence Value // absent once the end was reached
	Index    int
}

func nextByIndex(t *Thread, self Value) (Value, error) {
	it := cast[IndexIterator](self.p)
	if it.Sequence.Absent() {
		return Value{}, nil
	}
	item, err := t.GetItem(it.Sequence, Int(it.Index))
	switch {
	case err == nil:
		it.Index++
	case Raised(err, IndexError) || Raised(err, StopIteration):
		it.Sequence, err = Value{}, nil
	}
	return item, err
}

func init() {
	IndexIteratorType.Define(&Spec{Slots: Slots{Iter: SelfIter, Next: nextByIndex}})
}
