package sequences

import (
	"github.com/pyc/pyc/vm/internal/core"
)

func newTuple(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, iterable := args[0].AsType(), args[1]
	if err := core.TupleType.RefuseKeywords(cls, args[2]); err != nil {
		return core.Value{}, err
	}
	plain, err := toTuple(t, iterable)
	if err != nil || cls == core.TupleType {
		return plain, err
	}
	tuple := core.New[core.Tuple](t, cls)
	tuple.Items = plain.Tuple().Items
	return tuple.Value(), nil
}

func toTuple(t *core.Thread, iterable core.Value) (core.Value, error) {
	switch iterable.Type() {
	case core.TupleType:
		return iterable, nil
	case core.ListType:
		return t.NewTuple(iterable.List().Items...), nil
	}
	items, err := t.Collect(iterable)
	if err != nil {
		return core.Value{}, err
	}
	return t.TakeTuple(items), nil
}

func tupleRepr(t *core.Thread, self core.Value) (core.Value, error) {
	return t.Print(self, "(...)", func(p *core.Printer) {
		items := self.Tuple().Items
		if p.Text("(").Items(items); len(items) == 1 {
			p.Text(",")
		}
		p.Text(")")
	})
}

func tupleCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if other.Tuple() == nil {
		return core.NotImplemented, nil
	}
	if err := t.Step(); err != nil {
		return core.Value{}, err
	}
	return compareItems(t, &self.Tuple().Items, &other.Tuple().Items, op)
}

func tupleGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	items := &self.Tuple().Items
	if key.Slice() == nil {
		return itemAt(t, "tuple", items, key)
	}
	s, err := strideOf(t, key.Slice(), items)
	switch {
	case err != nil:
		return core.Value{}, err
	case s.step == 1 && s.count == len(*items) && self.Type() == core.TupleType:
		return self, nil
	}
	result := t.MakeTuple(s.count)
	s.gather(result.Items, *items)
	return result.Value(), nil
}

func tupleConcat(t *core.Thread, self, other core.Value) (core.Value, error) {
	if other.Tuple() == nil {
		return core.Value{}, cannotConcatenate("tuple", other)
	}
	a, b := self.Tuple().Items, other.Tuple().Items
	switch {
	case len(a) == 0 && other.Type() == core.TupleType:
		return other, nil
	case len(b) == 0 && self.Type() == core.TupleType:
		return self, nil
	}
	if err := t.Reserve(len(a)+len(b), core.ValueSize); err != nil {
		return core.Value{}, err
	}
	result := t.MakeTuple(len(a) + len(b))
	copy(result.Items[copy(result.Items, a):], b)
	return result.Value(), nil
}

func tupleRepeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	if count == 1 && self.Type() == core.TupleType {
		return self, nil
	}
	items, err := repeated(t, self.Tuple().Items, count)
	if err != nil {
		return core.Value{}, err
	}
	return t.TakeTuple(items), nil
}

func init() { core.BeforeFirstInterp(defineTuple) }

func defineTuple() {
	core.TupleType.Define(common(), &core.Spec{
		Doc:     "An immutable sequence, empty or with the items of an iterable.",
		Convert: toTuple,
		Slots: core.Slots{
			Repr: tupleRepr, Compare: tupleCompare, GetItem: tupleGetItem, Concat: tupleConcat, Repeat: tupleRepeat,
			Hash: func(t *core.Thread, self core.Value) (int64, error) { return self.Tuple().Hash(t) },
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, iterable=(), /, **kwargs)", Fn: newTuple},
			{Sig: "__getnewargs__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.NewTuple(t.NewTuple(args[0].Tuple().Items...)), nil
			}},
		},
	})
}
