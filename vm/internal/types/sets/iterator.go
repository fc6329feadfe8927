package sets

import "github.com/pyc/pyc/vm/internal/core"

type iterator struct {
	core.Object
	set      *Set // nil once the end was reached
	position int
	size     int32 // of the set at the start; -1 once that has changed
	left     int32
}

var iteratorType = core.Declare[iterator]("set_iterator", core.ObjectType, 0)

func iterate(t *core.Thread, self core.Value) (core.Value, error) {
	it, s := core.New[iterator](t, iteratorType), core.As[Set](self)
	it.set, it.size, it.left = s, s.used, s.used
	return it.Value(), nil
}

func next(_ *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[iterator](self)
	if it.set == nil {
		return core.Value{}, nil
	}
	if it.set.used != it.size {
		it.size = -1
		return core.Value{}, core.RuntimeError.Errorf("Set changed size during iteration")
	}
	for i, table := it.position, it.set.table; i < len(table); i++ {
		if key := table[i]; !key.Absent() {
			it.position = i + 1
			it.left--
			return key.Value(), nil
		}
	}
	it.set = nil
	return core.Value{}, nil
}

func iteratorLengthHint(_ *core.Thread, args []core.Value) (core.Value, error) {
	if it := core.As[iterator](args[0]); it.set != nil && it.set.used == it.size {
		return core.Int(max(int(it.left), 0)), nil
	}
	return core.Int(0), nil
}

func iteratorReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	return t.ReduceToRest(new(*core.As[iterator](args[0])).Value())
}

func init() { core.BeforeFirstInterp(defineIterator) }

func defineIterator() {
	iteratorType.Define(&core.Spec{
		Slots: core.Slots{Iter: core.SelfIter, Next: next},
		Methods: []core.Def{
			{Sig: "__length_hint__(self)", Fn: iteratorLengthHint},
			{Sig: "__reduce__(self)", Fn: iteratorReduce},
		},
	})
}
