package core

import "sync/atomic"

// The sequence types, and the iterators that the eval loop steps itself.
var (
	TupleType         = Declare[Tuple]("tuple", ObjectType, BaseType|MatchSelf|MatchSequence|VarSize|isTuple)
	ListType          = Declare[List]("list", ObjectType, BaseType|MatchSelf|MatchSequence|isList)
	SliceType         = Declare[Slice]("slice", ObjectType, 0)
	RangeType         = Declare[Range]("range", ObjectType, MatchSequence)
	TupleIteratorType = Declare[SequenceIterator]("tuple_iterator", ObjectType, 0)
	ListIteratorType  = Declare[SequenceIterator]("list_iterator", ObjectType, 0)
	EnumerateType     = Declare[Enumerator]("enumerate", ObjectType, BaseType)
	RangeIteratorType = Declare[RangeIterator]("range_iterator", ObjectType, 0)
)

// A Tuple is a tuple. Its items do not change once Python code has seen it.
type Tuple struct {
	Object
	Items []Value
	hash  atomic.Int64 // 0 unless it was worth keeping. Interpreters share a few tuples.
}

// TupleGetterType is the type of the fields of a namedtuple.
var TupleGetterType = Declare[TupleGetter]("collections._tuplegetter", ObjectType, 0)

// A TupleGetter is an attribute that reads an item of a tuple.
type TupleGetter struct {
	Object
	Index int
	Doc   Value
}

// A List is a list. Python code that a built-in calls may change Items.
type List struct {
	Object
	Items []Value
}

// A Slice is a slice object. A part that was left out is None.
type Slice struct {
	Object
	Start, Stop, Step Value
}

// A Range is a range. All four numbers are exact ints.
type Range struct {
	Object
	Start, Stop, Step, Length Value
}

// A SequenceIterator iterates over a list or a tuple.
type SequenceIterator struct {
	Object
	Sequence  Value    // absent once the end was reached
	Items     *[]Value // those of Sequence, or none
	Index     int
	isPrivate bool // to one for loop
}

// A RangeIterator iterates over a range whose items are all small ints.
type RangeIterator struct {
	Object
	Next, Step, Left int64
	isPrivate        bool // to one for loop
}

// An Enumerator is what enumerate returns.
type Enumerator struct {
	Object
	Source Value // an iterator
	Index  Value // an exact int
}

// EmptyTuple is ().
var EmptyTuple = &Tuple{Object: TupleType.Header()}

// MakeTuple returns a tuple of n absent items, for the caller to fill in.
func (t *Thread) MakeTuple(n int) *Tuple {
	t.Charge(TupleType.size + n*valueSize)
	return makeTuple(&t.batches, n)
}

func makeTuple(from *batches, n int) *Tuple {
	if n == 0 {
		return EmptyTuple
	}
	tuple, items := from.tuples.take(from, n)
	tuple.shape, tuple.Items = &TupleType.root, items
	return tuple
}

// NewTuple returns a tuple that holds a copy of items.
func (t *Thread) NewTuple(items ...Value) Value {
	t.Charge(TupleType.size + len(items)*valueSize)
	switch from := &t.batches; len(items) {
	case 1:
		m := from.tuples.one.take(from)
		m.object.shape, m.object.Items, m.values[0] = &TupleType.root, m.values[:], items[0]
		return m.object.Value()
	case 2:
		m := from.tuples.two.take(from)
		m.object.shape, m.object.Items, m.values[0], m.values[1] = &TupleType.root, m.values[:], items[0], items[1]
		return m.object.Value()
	case 3:
		m := from.tuples.three.take(from)
		m.object.shape, m.object.Items = &TupleType.root, m.values[:]
		m.values[0], m.values[1], m.values[2] = items[0], items[1], items[2]
		return m.object.Value()
	}
	tuple := makeTuple(&t.batches, len(items))
	copyValues(tuple.Items, items)
	return tuple.Value()
}

// TakeTuple returns a tuple that owns items.
func (t *Thread) TakeTuple(items []Value) Value {
	if len(items) == 0 {
		return EmptyTuple.Value()
	}
	t.Charge(TupleType.size + cap(items)*valueSize)
	tuple := t.batches.tuples.none.take(&t.batches)
	tuple.shape, tuple.Items = &TupleType.root, items
	return tuple.Value()
}

// copyValues is copy, without the cost of a call into the runtime for a few values.
func copyValues(dst, src []Value) {
	if len(src) > 8 {
		copy(dst, src)
		return
	}
	dst = dst[:len(src)]
	for i := range src { //nolint:staticcheck // see above
		dst[i] = src[i]
	}
}

// NewList returns a list that owns items.
func (t *Thread) NewList(items []Value) *List {
	t.Charge(ListType.size + cap(items)*valueSize)
	if cap(items) > maxCarved/valueSize { // in a batch, it would keep them for as long as any other list lives
		return &List{ListType.Header(), items}
	}
	list := t.batches.lists.take(&t.batches)
	list.shape, list.Items = &ListType.root, items
	return list
}

// Append adds an item to the end of the list.
func (l *List) Append(t *Thread, item Value) {
	if len(l.Items) == cap(l.Items) {
		l.grow(t)
	}
	l.Items = append(l.Items, item)
}

//go:noinline
func (l *List) grow(t *Thread) { l.reserve(t, grownSize(len(l.Items))) }

// grownSize returns the capacity for a list that has outgrown n items.
func grownSize(n int) int {
	const doublingLimit = 1 << 14
	if n > doublingLimit {
		return n + n/2
	}
	return max(4, 2*n)
}

// NewSlice returns slice(start, stop, step).
func (t *Thread) NewSlice(start, stop, step Value) Value {
	t.Charge(SliceType.size)
	s := t.batches.slices.take(&t.batches)
	s.shape, s.Start, s.Stop, s.Step = &SliceType.root, start, stop, step
	return s.Value()
}

// Tuple returns v if it is a tuple or an instance of a subclass, and otherwise nil.
func (v Value) Tuple() *Tuple {
	if v.has(isTuple) {
		return cast[Tuple](v.p)
	}
	return nil
}

// items is for a tuple or a list. A List is the smaller struct, and so a valid view of both.
func (o *Object) items() []Value { return cast[List](o).Items }

// List returns v if it is a list or an instance of a subclass, and otherwise nil.
func (v Value) List() *List {
	if v.has(isList) {
		return cast[List](v.p)
	}
	return nil
}

// Slice returns v if it is a slice object, and otherwise nil.
func (v Value) Slice() *Slice {
	if v.p != nil && v.p.shape == &SliceType.root {
		return cast[Slice](v.p)
	}
	return nil
}

// Items returns the items of an exact list or tuple.
func (v Value) Items() (items []Value, ok bool) {
	switch v.p.shape {
	case &ListType.root:
		return cast[List](v.p).Items, true
	case &TupleType.root:
		return v.p.items(), true
	}
	return nil, false
}

// IterSequence is the Iter slot of list and tuple.
func IterSequence(t *Thread, self Value) (Value, error) {
	t.Charge(ListIteratorType.size)
	it := t.batches.sequenceIterators.take(&t.batches)
	it.shape, it.Sequence, it.Items = &TupleIteratorType.root, self, &cast[List](self.p).Items
	if self.has(isList) {
		it.shape = &ListIteratorType.root
	}
	return it.Value(), nil
}

func nextOfSequence(_ *Thread, self Value) (Value, error) {
	it := cast[SequenceIterator](self.p)
	if items := *it.Items; it.Index < len(items) {
		it.Index++
		return items[it.Index-1], nil
	}
	it.Sequence, it.Items = Value{}, &EmptyTuple.Items
	return Value{}, nil
}

// NextAtHand is a short way round [Thread.Next], for an iterator that takes its items from another. It
// counts no step, and gives up with an absent value unless v runs over a list or a tuple that has more.
func (v Value) NextAtHand() Value {
	if v.p.shape.kind == kindSequenceIterator {
		if it := cast[SequenceIterator](v.p); uint(it.Index) < uint(len(*it.Items)) {
			it.Index++
			return (*it.Items)[it.Index-1]
		}
	}
	return Value{}
}

func nextOfRange(_ *Thread, self Value) (Value, error) {
	it := cast[RangeIterator](self.p)
	if it.Left <= 0 {
		return Value{}, nil
	}
	n := it.Next
	it.Next += it.Step
	it.Left--
	return Int64(n), nil
}

func init() {
	for _, typ := range []*Type{ListType, TupleType} {
		typ.Define(&Spec{Slots: Slots{Iter: IterSequence}})
	}
	for _, typ := range []*Type{ListIteratorType, TupleIteratorType} {
		typ.Define(&Spec{Slots: Slots{Iter: SelfIter, Next: nextOfSequence}})
	}
	RangeIteratorType.Define(&Spec{Slots: Slots{Iter: SelfIter, Next: nextOfRange}})
}
