package dicts

import "github.com/pyc/pyc/vm/internal/core"

// A Part is what a view or an iterator shows of each item of a dict.
type Part uint8

// The parts.
const (
	Keys Part = iota
	Values
	Items
	numParts
)

// Of returns the part of an entry, as a NextPair slot does.
func (part Part) Of(e *core.DictEntry) (first, second core.Value, err error) {
	switch part {
	case Keys:
		return e.Key, second, nil
	case Values:
		return e.Value, second, nil
	default:
		return e.Key, e.Value, nil
	}
}

// appendAll appends the part of each item of d.
func (part Part) appendAll(t *core.Thread, items []core.Value, d *core.Dict) []core.Value {
	entries := d.Entries()
	for i := d.First(); i < len(entries); i++ {
		switch e := &entries[i]; {
		case e.Key.Absent():
		case part == Keys:
			items = append(items, e.Key)
		case part == Values:
			items = append(items, e.Value)
		default:
			items = append(items, t.NewTuple(e.Key, e.Value))
		}
	}
	return items
}

type iterator struct {
	core.Object
	dict     *core.Dict // nil once the end was reached
	position int
	size     int32 // of the dict at the start; -1 once that has changed
	left     int32
	step     int8
	part     Part
}

func declareIterators(prefix string) (types [numParts]*core.Type) {
	for part, noun := range [...]string{"key", "value", "item"} {
		types[part] = core.Declare[iterator](prefix+noun+"iterator", core.ObjectType, 0)
	}
	return types
}

var forwardTypes, backwardTypes = declareIterators("dict_"), declareIterators("dict_reverse")

func iterate(t *core.Thread, d *core.Dict, part Part, backward bool) core.Value {
	typ, position, step := forwardTypes[part], d.First(), int8(1)
	if backward {
		typ, position, step = backwardTypes[part], len(d.Entries())-1, -1
	}
	it := core.New[iterator](t, typ)
	it.dict, it.position, it.size, it.left, it.step, it.part = d, position, int32(d.Len()), int32(d.Len()), step, part
	return it.Value()
}

func next(_ *core.Thread, self core.Value) (first, second core.Value, err error) {
	it := core.As[iterator](self)
	if it.dict == nil {
		return first, second, nil
	}
	if it.dict.Len() != int(it.size) {
		it.size = -1
		return first, second, core.RuntimeError.Errorf("dictionary changed size during iteration")
	}
	for entries := it.dict.Entries(); uint(it.position) < uint(len(entries)); {
		e := &entries[it.position]
		it.position += int(it.step)
		if e.Key.Absent() {
			continue
		}
		if it.left == 0 {
			err = core.RuntimeError.Errorf("dictionary keys changed during iteration")
			break
		}
		it.left--
		return it.part.Of(e)
	}
	it.dict = nil
	return first, second, err
}

// nextOfOne is next for the iterators that give no pairs.
func nextOfOne(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[iterator](self)
	if d := it.dict; d != nil && d.Len() == int(it.size) && it.left > 0 && uint(it.position) < uint(len(d.Entries())) {
		if e := &d.Entries()[it.position]; !e.Key.Absent() {
			it.position, it.left = it.position+int(it.step), it.left-1
			item, _, _ := it.part.Of(e)
			return item, nil
		}
	}
	item, _, err := next(t, self)
	return item, err
}

func iteratorLengthHint(_ *core.Thread, args []core.Value) (core.Value, error) {
	if it := core.As[iterator](args[0]); it.dict != nil && it.dict.Len() == int(it.size) {
		return core.Int(int(it.left)), nil
	}
	return core.Int(0), nil
}

func iteratorReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	return t.ReduceToRest(new(*core.As[iterator](args[0])).Value())
}

func init() { core.BeforeFirstInterp(defineIterator) }

func defineIterator() {
	methods := []core.Def{
		{Sig: "__length_hint__(self)", Fn: iteratorLengthHint},
		{Sig: "__reduce__(self)", Fn: iteratorReduce},
	}
	for part := range numParts {
		spec := &core.Spec{Slots: core.PairIterator(next), Methods: methods}
		if part != Items {
			spec.Slots = core.Slots{Iter: core.SelfIter, Next: nextOfOne}
		}
		spec.Foresee = func(self core.Value) int { return int(core.As[iterator](self).left) }
		forwardTypes[part].Define(spec)
		backwardTypes[part].Define(spec)
	}
}
