package sequences

import "github.com/pyc/pyc/vm/internal/core"

// A reversedIterator walks a sequence backwards by position.
type reversedIterator struct {
	core.Object
	sequence core.Value // absent once the end was reached
	index    int
}

var (
	// ReversedType is reversed.
	ReversedType     = core.Declare[reversedIterator]("reversed", core.ObjectType, core.BaseType)
	listReversedType = core.Declare[reversedIterator]("list_reverseiterator", core.ObjectType, 0)

	nameReversed = core.Intern("__reversed__")
)

func listReversed(t *core.Thread, args []core.Value) (core.Value, error) {
	it := core.New[reversedIterator](t, listReversedType)
	it.sequence, it.index = args[0], len(args[0].List().Items)-1
	return it.Value(), nil
}

func nextOfReversedList(_ *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[reversedIterator](self)
	if list := it.sequence.List(); list != nil && uint(it.index) < uint(len(list.Items)) {
		it.index--
		return list.Items[it.index+1], nil
	}
	it.sequence = core.Value{}
	return core.Value{}, nil
}

func newReversed(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, sequence := args[0].AsType(), args[1]
	if err := ReversedType.RefuseKeywords(cls, args[2]); err != nil {
		return core.Value{}, err
	}
	method := sequence.Type().Lookup(nameReversed)
	switch {
	case method.Given():
		return t.CallFound(method, sequence)
	case method.IsNone() || !sequence.IsSequence():
		return core.Value{}, core.TypeError.Errorf("'%s' object is not reversible", sequence.TypeName())
	}
	n, err := t.Len(sequence)
	if err != nil {
		return core.Value{}, err
	}
	it := core.New[reversedIterator](t, cls)
	it.sequence, it.index = sequence, n-1
	return it.Value(), nil
}

func nextOfReversed(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[reversedIterator](self)
	var item core.Value
	var err error
	if !it.sequence.Absent() && it.index >= 0 {
		if item, ok := plainItem(t, it.sequence, it.index); ok {
			it.index--
			return item, nil
		}
		if item, err = t.GetItem(it.sequence, core.Int(it.index)); err == nil {
			it.index--
			return item, nil
		}
	}
	if it.sequence = (core.Value{}); core.Raised(err, core.IndexError) {
		err = nil
	}
	return core.Value{}, err
}

// plainItem is GetItem for an exact tuple, or an exact str of ASCII.
func plainItem(t *core.Thread, sequence core.Value, i int) (item core.Value, ok bool) {
	if items, _ := sequence.Items(); i < len(items) {
		return items[i], true
	}
	if s := sequence.Str(); sequence.IsStr() && s.IsASCII() && i < s.Len() {
		return t.Chr(rune(s.String()[i])), true
	}
	return item, false
}

// sequenceLen is the length by which an iterator goes.
func (it *reversedIterator) sequenceLen(t *core.Thread) (int, error) {
	switch {
	case it.sequence.Absent():
		return 0, nil
	case it.Type() == listReversedType:
		return length(t, it.sequence)
	}
	return t.Len(it.sequence)
}

func reversedLengthHint(t *core.Thread, args []core.Value) (core.Value, error) {
	it := core.As[reversedIterator](args[0])
	n, err := it.sequenceLen(t)
	if n <= it.index {
		return core.IntResult(0, err)
	}
	return core.IntResult(it.index+1, err)
}

func reversedSetState(t *core.Thread, args []core.Value) (core.Value, error) {
	it := core.As[reversedIterator](args[0])
	n, err := it.sequenceLen(t)
	it.index = max(min(args[1].Int(), n-1), -1)
	return core.Done(err)
}

func reversedReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	it := core.As[reversedIterator](args[0])
	if it.Type() != listReversedType {
		return reduceAt(t, it.Type().Value(), it.sequence, it.index, t.NewTuple()), nil
	}
	reversed, err := t.ImportAttr("builtins", "reversed")
	if err != nil {
		return core.Value{}, err
	}
	return reduceAt(t, reversed, it.sequence, it.index, t.NewList(nil).Value()), nil
}

// reduceAt returns the __reduce__ value of an iterator at a position in a
// sequence. An exhausted one is made anew from empty.
func reduceAt(t *core.Thread, maker, sequence core.Value, index int, empty core.Value) core.Value {
	if sequence.Absent() {
		return t.NewTuple(maker, t.NewTuple(empty))
	}
	return t.NewTuple(maker, t.NewTuple(sequence), core.Int(index))
}

func sequenceIteratorLengthHint(_ *core.Thread, args []core.Value) (core.Value, error) {
	it := core.As[core.SequenceIterator](args[0])
	return core.Int(max(len(*it.Items)-it.Index, 0)), nil
}

func sequenceIteratorSetState(_ *core.Thread, args []core.Value) (core.Value, error) {
	it := core.As[core.SequenceIterator](args[0])
	it.Index = max(min(args[1].Int(), len(*it.Items)), 0)
	return core.None, nil
}

func forwardReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	iter, err := t.ImportAttr("builtins", "iter")
	if err != nil {
		return core.Value{}, err
	}
	empty := t.NewTuple()
	if it := core.As[core.IndexIterator](args[0]); it != nil {
		return reduceAt(t, iter, it.Sequence, it.Index, empty), nil
	}
	it := core.As[core.SequenceIterator](args[0])
	if it.Type() == core.ListIteratorType {
		empty = t.NewList(nil).Value()
	}
	return reduceAt(t, iter, it.Sequence, it.Index, empty), nil
}

func indexIteratorLengthHint(t *core.Thread, args []core.Value) (core.Value, error) {
	it := core.As[core.IndexIterator](args[0])
	switch {
	case it.Sequence.Absent():
		return core.Int(0), nil
	case it.Sequence.Type().Len == nil:
		return core.NotImplemented, nil
	}
	n, err := t.Len(it.Sequence)
	return core.IntResult(max(n-it.Index, 0), err)
}

func indexIteratorSetState(_ *core.Thread, args []core.Value) (core.Value, error) {
	core.As[core.IndexIterator](args[0]).Index = max(args[1].Int(), 0)
	return core.None, nil
}

func iteratorMethods(lengthHint, reduce, setState core.Func) *core.Spec {
	return &core.Spec{Methods: []core.Def{
		{Sig: "__length_hint__(self)", Fn: lengthHint},
		{Sig: "__reduce__(self)", Fn: reduce},
		{Sig: "__setstate__(self, index: int, /)", Fn: setState},
	}}
}

func init() { core.BeforeFirstInterp(defineIterators) }

func defineIterators() {
	forward := iteratorMethods(sequenceIteratorLengthHint, forwardReduce, sequenceIteratorSetState)
	core.ListIteratorType.Define(forward)
	core.TupleIteratorType.Define(forward)
	core.IndexIteratorType.Define(iteratorMethods(indexIteratorLengthHint, forwardReduce, indexIteratorSetState))

	backward := iteratorMethods(reversedLengthHint, reversedReduce, reversedSetState)
	listReversedType.Define(backward, &core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextOfReversedList, Foresee: func(self core.Value) int {
		return core.As[reversedIterator](self).index + 1
	}}})
	ReversedType.Define(backward, &core.Spec{
		Doc:     "An iterator over a sequence from its last item to its first.",
		Slots:   core.Slots{Iter: core.SelfIter, Next: nextOfReversed},
		Methods: []core.Def{{Sig: "__new__(cls, sequence, /, **kwargs)", Fn: newReversed}},
	})
}
