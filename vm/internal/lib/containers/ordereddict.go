package containers

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/dicts"
)

// An orderedDict keeps its order as any dict does, with no list beside it.
type orderedDict struct {
	core.Dict
	changes int // lets an iterator notice that keys came, went or moved
}

type orderedIterator struct {
	core.Object
	dict                *orderedDict
	position, step      int
	left, size, changes int
	part                dicts.Part
}

var (
	orderedDictType = core.Plan("collections.OrderedDict", core.Struct[orderedDict], &core.DictType,
		core.BaseType|core.HasDict|core.WeakRefs)
	orderedIteratorType = core.Plan("odict_iterator", core.Struct[orderedIterator], &core.ObjectType, 0)
)

func orderedViewTypes() (types [len(dicts.ViewTypes)]*core.Type) {
	for part, base := range dicts.ViewTypes {
		types[part] = core.Plan("o"+base.Name, core.Struct[dicts.View], &dicts.ViewTypes[part], 0)
	}
	return types
}

func orderedMutated() error { return core.RuntimeError.Errorf("OrderedDict mutated during iteration") }

func iterateInOrder(t *core.Thread, d *core.Dict, part dicts.Part, backward bool) core.Value {
	it := core.New[orderedIterator](t, orderedIteratorType)
	it.dict, it.part, it.left, it.size = core.As[orderedDict](d.Value()), part, d.Len(), d.Len()
	it.position, it.step, it.changes = d.First(), 1, it.dict.changes
	if backward && d.Len() > 0 {
		it.position, it.step = d.Last(), -1
	}
	return it.Value()
}

func nextInOrder(_ *core.Thread, self core.Value) (first, second core.Value, err error) {
	it := core.As[orderedIterator](self)
	if it.left == 0 {
		return first, second, nil
	}
	if it.changes != it.dict.changes || it.size != it.dict.Len() {
		it.left = 0
		return first, second, orderedMutated()
	}
	for entries := it.dict.Entries(); uint(it.position) < uint(len(entries)); {
		e := &entries[it.position]
		if it.position += it.step; !e.Key.Absent() {
			it.left--
			return it.part.Of(e)
		}
	}
	return first, second, nil
}

func orderedSetItem(t *core.Thread, self, key, value core.Value) error {
	d := core.As[orderedDict](self)
	size := d.Len()
	var err error
	if value.Absent() {
		err = core.DictType.SetItem(t, self, key, value)
	} else {
		err = d.Set(t, key, value)
	}
	if d.Len() != size {
		d.changes++
	}
	return err
}

// updateFrom goes through __setitem__, which a subclass may override.
func updateFrom(s *core.Script, self, source core.Value) {
	t := s.T
	set := func(key, value core.Value) error { return t.SetItem(self, key, value) }
	if s.Err != nil || source.Absent() {
		return
	}
	if source.Type() == core.DictType || s.HasAttr(source, "keys") {
		s.Fail(t.ForEachItem(source, set))
		return
	}
	if s.HasAttr(source, "items") {
		source = s.Method(source, "items")
	}
	s.ForEach(source, func(item core.Value) {
		pair, isSequence := item.Items()
		if !isSequence {
			pair = s.Collect(item)
		}
		switch len(pair) {
		case 0:
			s.Raise(core.ValueError, "need more than 0 values to unpack")
		case 1:
			s.Raise(core.ValueError, "need more than 1 value to unpack")
		case 2:
			s.Fail(set(pair[0], pair[1]))
		default:
			s.Raise(core.ValueError, "too many values to unpack (expected 2)")
		}
	})
}

func orderedUpdate(s *core.Script, args []core.Value) core.Value {
	updateFrom(s, args[0], args[1])
	updateFrom(s, args[0], args[2])
	return core.None
}

func orderedUnion(t *core.Thread, a, b core.Value) (core.Value, error) {
	if a.Dict() == nil || b.Dict() == nil {
		return core.NotImplemented, nil
	}
	s, cls := t.Script(), a.Type()
	if !cls.IsSubtype(orderedDictType) {
		cls = b.Type()
	}
	result := s.Call(cls.Value(), a)
	updateFrom(s, result, b)
	return s.Result(result)
}

func orderedMerge(t *core.Thread, self, other core.Value) (core.Value, error) {
	s := t.Script()
	updateFrom(s, self, other)
	return s.Result(self)
}

func orderedCopy(s *core.Script, args []core.Value) core.Value {
	if args[0].Type() == orderedDictType {
		twin := core.New[orderedDict](s.T, orderedDictType)
		twin.Assign(s.T, args[0].Dict())
		return twin.Value()
	}
	result := s.Call(args[0].Type().Value())
	updateFrom(s, result, args[0])
	return result
}

func orderedSetDefault(t *core.Thread, args []core.Value) (core.Value, error) {
	self, key, fallback := args[0], args[1], args[2]
	var value core.Value
	var err error
	if self.Type() == orderedDictType {
		value, err = self.Dict().Get(t, key)
	} else if has, failure := t.Contains(self, key); has {
		value, err = t.GetItem(self, key)
	} else {
		err = failure
	}
	if !value.Absent() || err != nil {
		return value, err
	}
	if err := t.SetItem(self, key, fallback); err != nil {
		return core.Value{}, err
	}
	return fallback, nil
}

func orderedPop(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[orderedDict](args[0])
	size := d.Len()
	value, err := dicts.Pop(t, args)
	d.changes += max(size-d.Len(), 0)
	return value, err
}

// end returns the position of the last item, or else of the first.
func (d *orderedDict) end(last bool) int {
	if last {
		return d.Last()
	}
	return d.First()
}

func orderedPopItem(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[orderedDict](args[0])
	if d.Len() == 0 {
		return core.Value{}, core.KeyError.Errorf("dictionary is empty")
	}
	d.changes++
	i := d.end(args[1].Bool())
	key := d.Entries()[i].Key
	return t.NewTuple(key, d.DeleteAt(i)), nil
}

func moveToEnd(t *core.Thread, args []core.Value) (core.Value, error) {
	d, key, last := core.As[orderedDict](args[0]), args[1], args[2].Bool()
	switch i, _, err := d.Locate(t, key); {
	case err != nil:
		return core.Value{}, err
	case i < 0:
		return core.Value{}, core.KeyError.New(key)
	case i != d.end(last):
		d.MoveToEnd(i, last)
		d.changes++
	}
	return core.None, nil
}

// hasOrderOf reports whether two dicts of one size have equal keys in each place.
func (d *orderedDict) hasOrderOf(t *core.Thread, other *orderedDict) (bool, error) {
	changes, size := d.changes+other.changes, d.Len()
	for i, j := d.First(), other.First(); i < len(d.Entries()) && j < len(other.Entries()); {
		switch x, y := d.Entries()[i].Key, other.Entries()[j].Key; {
		case x == y:
			i, j = i+1, j+1
		case x.Absent():
			i++
		case y.Absent():
			j++
		default:
			equal, err := t.Test(x, y, core.Eq)
			if err == nil && (d.changes+other.changes != changes || d.Len() != size || other.Len() != size) {
				return false, orderedMutated()
			}
			if i, j = i+1, j+1; !equal {
				return false, err
			}
		}
	}
	return true, nil
}

func orderedCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if other.Dict() == nil || !op.IsEquality() {
		return core.NotImplemented, nil
	}
	equal, err := dicts.Equal(t, self.Dict(), other.Dict())
	if b := core.As[orderedDict](other); equal && err == nil && b != nil {
		equal, err = core.As[orderedDict](self).hasOrderOf(t, b)
	}
	return core.BoolResult(equal == (op == core.Eq), err)
}

func orderedRepr(t *core.Thread, self core.Value) (core.Value, error) {
	return t.Print(self, "...", func(p *core.Printer) {
		p.Text(self.Type().ShortName()).Text("(")
		if plain := t.NewDict(); self.Dict().Len() > 0 && p.Check(plain.Update(t, self)) {
			p.Repr(plain.Value())
		}
		p.Text(")")
	})
}

func orderedReduce(s *core.Script, args []core.Value) core.Value {
	t, self := s.T, args[0]
	return t.NewTuple(self.Type().Value(), t.NewTuple(), s.Check(t.GetState(self)), core.None,
		s.Check(t.Iter(s.Method(self, "items"))))
}

func defineOrdereddict() {
	dicts.DefineIteration(orderedDictType, orderedViewTypes(), iterateInOrder)
	orderedDictType.Define(&core.Spec{
		Doc: "A dict whose order counts in comparisons and can be changed.",
		Slots: core.Slots{
			Repr: orderedRepr, Compare: orderedCompare, Hash: core.Unhashable, SetItem: orderedSetItem,
			Binary: core.BinarySlots{core.Or: orderedUnion}, InPlace: core.BinarySlots{core.Or: orderedMerge},
		},
		Methods: []core.Def{
			{Sig: "__init__(self, other=?, /, **kwargs)", Fn: core.Scripted(orderedUpdate)},
			{Sig: "__reduce__(self)", Fn: core.Scripted(orderedReduce)},
			{Sig: "copy(self)", Fn: core.Scripted(orderedCopy), Doc: "Return a new dict of this class with the same items."},
			{Sig: "fromkeys(cls, iterable, value=None)", Fn: dicts.FromKeys, Doc: "Return a dict that maps each key to value."},
			{Sig: "move_to_end(self, key, last: bool = True)", Fn: moveToEnd, Doc: "Make key the last, or else the first."},
			{Sig: "pop(self, key, default=?)", Fn: orderedPop, Doc: "Remove key and return its value, or else default."},
			{Sig: "popitem(self, last: bool = True)", Fn: orderedPopItem, Doc: "Remove and return the last item, or else the first."},
			{
				Sig: "setdefault(self, key, default=None)", Fn: orderedSetDefault,
				Doc: "Return the value of key, after setting it to default if it has none.",
			},
			{
				Sig: "update(self, other=?, /, **kwargs)", Fn: core.Scripted(orderedUpdate),
				Doc: "Add items from a mapping, pairs or keywords.",
			},
		},
	})
	orderedIteratorType.Define(&core.Spec{
		Slots: core.PairIterator(nextInOrder),
		Methods: []core.Def{{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return t.ReduceToRest(new(*core.As[orderedIterator](args[0])).Value())
		}}},
	})
}
