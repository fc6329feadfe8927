package containers

import "github.com/pyc/pyc/vm/internal/core"

// buildTuple is tuple.__new__(args[0], args[1:]).
func buildTuple(t *core.Thread, args []core.Value) (core.Value, error) {
	return NewTupleOf(t, args[0], t.CloneValues(args[1:]))
}

// NewTupleOf returns an instance of a subclass of tuple, which takes over items.
func NewTupleOf(t *core.Thread, cls core.Value, items []core.Value) (core.Value, error) {
	base := cls.AsType()
	for base != nil && base.Flags&core.Heap != 0 {
		base = base.Base
	}
	if base != core.TupleType { // let it word the error
		return t.CallMethod(core.TupleType.Value(), core.Intern("__new__"), cls, t.TakeTuple(items))
	}
	t.Charge(len(items) * core.ValueSize)
	tuple := core.New[core.Tuple](t, cls.AsType())
	tuple.Items = items
	return tuple.Value(), nil
}
