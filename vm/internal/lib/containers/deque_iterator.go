package containers

import "github.com/pyc/pyc/vm/internal/core"

type dequeIterator struct {
	core.Object
	deque         *deque
	left, changes int
}

var (
	dequeIteratorType        = core.Plan("collections._deque_iterator", core.Struct[dequeIterator], &core.ObjectType, 0)
	dequeReverseIteratorType = core.Plan("collections._deque_reverse_iterator", core.Struct[dequeIterator], &core.ObjectType, 0)
)

func (d *deque) iterate(t *core.Thread, typ *core.Type, skip int) core.Value {
	t.Charge(2 * core.ValueSize)
	return (&dequeIterator{typ.Header(), d, d.n - min(max(skip, 0), d.n), d.changes}).Value()
}

func newDequeIterator(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[deque](args[1])
	if d == nil {
		return core.Value{}, core.TypeError.Errorf("argument 1 must be collections.deque, not %s", args[1].TypeName())
	}
	return d.iterate(t, args[0].AsType(), args[2].Int()), nil
}

func nextOfDeque(_ *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[dequeIterator](self)
	d, isReverse := it.deque, it.Type() == dequeReverseIteratorType
	if d.changes != it.changes && (it.left > 0 || !isReverse) {
		it.left = 0
		return core.Value{}, mutated(core.RuntimeError)
	}
	if it.left == 0 {
		return core.Value{}, nil
	}
	if it.left--; isReverse {
		return *d.at(it.left), nil
	}
	return *d.at(d.n - 1 - it.left), nil
}

func defineDequeIterator() {
	spec := &core.Spec{
		Slots: core.Slots{Iter: core.SelfIter, Next: nextOfDeque},
		Methods: []core.Def{
			{Sig: "__new__(cls, deque, index: int = 0, /)", Fn: newDequeIterator},
			{Sig: "__length_hint__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.Int(core.As[dequeIterator](args[0]).left), nil
			}},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				it := core.As[dequeIterator](args[0])
				return t.NewTuple(it.Type().Value(), t.NewTuple(it.deque.Value(), core.Int(it.deque.n-it.left))), nil
			}},
		},
	}
	dequeIteratorType.Define(spec)
	dequeReverseIteratorType.Define(spec)
}
