package array

import "github.com/pyc/pyc/vm/internal/core"

type iterator struct {
	core.Object
	array *array // nil once the end was reached
	index int
}

var iteratorType = core.Plan("array.arrayiterator", core.Struct[iterator], &core.ObjectType, 0)

func iterate(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.New[iterator](t, iteratorType)
	it.array = arrayOf(self)
	return it.Value(), nil
}

func iteratorNext(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[iterator](self)
	if it.array == nil || it.index*it.array.item.Size >= len(it.array.Data) {
		it.array = nil
		return core.Value{}, nil
	}
	it.index++
	return it.array.load(t, it.index-1)
}

func iteratorReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	iter, err := t.ImportAttr("builtins", "iter")
	switch it := core.As[iterator](args[0]); {
	case err != nil:
		return core.Value{}, err
	case it.array == nil:
		return t.NewTuple(iter, t.NewTuple(t.NewTuple())), nil
	default:
		return t.NewTuple(iter, t.NewTuple(it.array.Value()), core.Int(it.index)), nil
	}
}

func iteratorSetState(_ *core.Thread, args []core.Value) (core.Value, error) {
	if it := core.As[iterator](args[0]); it.array != nil {
		it.index = min(max(args[1].Int(), 0), it.array.len())
	}
	return core.None, nil
}

func defineIterator() {
	iteratorType.Define(&core.Spec{
		Slots: core.Slots{Iter: core.SelfIter, Next: iteratorNext},
		Methods: []core.Def{
			{Sig: "__reduce__(self)", Fn: iteratorReduce},
			{Sig: "__setstate__(self, state: int, /)", Fn: iteratorSetState},
		},
	})
}
