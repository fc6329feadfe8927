package containers

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/generics"
	"github.com/pyc/pyc/vm/internal/types/sequences"
)

type deque struct {
	core.Object
	ring
	bounded bool
	maxlen  int
}

var dequeType = core.Plan("collections.deque", core.Struct[deque], &core.ObjectType, core.BaseType|core.WeakRefs|core.MatchSequence)

func mutated(kind *core.Type) error { return kind.Errorf("deque mutated during iteration") }

// add pushes an item, and drops one from the other end if there are too many.
func (d *deque) add(t *core.Thread, item core.Value, left bool) {
	if d.push(t, item, left); d.bounded && d.n > d.maxlen {
		d.pop(t, !left)
	}
}

func (d *deque) items() []core.Value { return d.appendTo(make([]core.Value, 0, d.n)) }

func (d *deque) extend(t *core.Thread, iterable core.Value, left bool) error {
	if iterable == d.Value() {
		iterable = t.TakeTuple(d.items())
	}
	if d.bounded && d.maxlen == 0 { // the usual way to use an iterator up
		return t.Exhaust(iterable)
	}
	if source := core.As[deque](iterable); iterable.Type() == dequeType && d.n == 0 && !left && (!d.bounded || source.n <= d.maxlen) {
		t.Charge(len(source.slots) * core.ValueSize)
		d.ring = ring{t.CloneValues(source.slots), source.head, source.n, d.changes + source.n}
		return nil
	}
	if items, ok := iterable.Items(); ok && !d.bounded && d.n+len(items) > len(d.slots) {
		d.resize(t, max(minRingSize, 1<<bits.Len(uint(d.n+len(items)-1))))
	}
	return t.ForEach(iterable, func(item core.Value) error {
		d.add(t, item, left)
		return nil
	})
}

// find returns the first position of item from start up to stop, or -1. If a
// comparison changes the deque, it raises the given type of error.
func (d *deque) find(t *core.Thread, item core.Value, start, stop int, onChange *core.Type) (int, error) {
	changes := d.changes
	for i := start; i < min(stop, d.n); i++ {
		candidate := *d.at(i)
		if candidate != item && candidate.IsSmallInt() && item.IsSmallInt() {
			continue
		}
		switch equal, err := t.Equal(candidate, item); {
		case err != nil:
			return -1, err
		case d.changes != changes:
			return -1, mutated(onChange)
		case equal:
			return i, nil
		}
	}
	return -1, nil
}

func dequeInit(t *core.Thread, args []core.Value) (core.Value, error) {
	d, maxlen := core.As[deque](args[0]), args[2]
	limit := 0
	if !maxlen.IsNone() {
		if _, ok := maxlen.AsInt(); !ok {
			return core.Value{}, core.TypeError.Errorf("an integer is required")
		}
		var err error
		if limit, err = t.ToInt(maxlen); err != nil {
			return core.Value{}, err
		}
		if limit < 0 {
			return core.Value{}, core.ValueError.Errorf("maxlen must be non-negative")
		}
	}
	d.clear()
	d.bounded, d.maxlen = !maxlen.IsNone(), limit
	return core.Done(d.extend(t, args[1], false))
}

func (d *deque) maxlenValue() core.Value {
	if d.bounded {
		return core.Int(d.maxlen)
	}
	return core.None
}

// copy calls the class of an instance of a subclass.
func (d *deque) copy(t *core.Thread) (core.Value, error) {
	args := []core.Value{d.Value()}
	if d.bounded {
		args = append(args, d.maxlenValue())
	}
	result, err := t.Call(d.Type().Value(), args...)
	if err == nil && !result.Is(dequeType) {
		return core.Value{}, core.TypeError.Errorf("%s() must return a deque, not %s", d.Type().Name, result.TypeName())
	}
	return result, err
}

func dequeCopy(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.As[deque](args[0]).copy(t)
}

//go:noinline
func dequeAppend(left bool) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		core.As[deque](args[0]).add(t, args[1], left)
		return core.None, nil
	}
}

//go:noinline
func dequeExtend(left bool) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		return core.Done(core.As[deque](args[0]).extend(t, args[1], left))
	}
}

//go:noinline
func dequePop(left bool) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		d := core.As[deque](args[0])
		if d.n == 0 {
			return core.Value{}, core.IndexError.Errorf("pop from an empty deque")
		}
		return d.pop(t, left), nil
	}
}

func dequeCount(t *core.Thread, args []core.Value) (core.Value, error) {
	for n, start := 0, 0; ; n++ {
		i, err := core.As[deque](args[0]).find(t, args[1], start, math.MaxInt, core.RuntimeError)
		if i < 0 {
			return core.IntResult(n, err)
		}
		start = i + 1
	}
}

func dequeIndex(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[deque](args[0])
	start, stop, err := sequences.SearchBounds(t, args[2], args[3], func() int { return d.n })
	if err != nil {
		return core.Value{}, err
	}
	i, err := d.find(t, args[1], start, stop, core.RuntimeError)
	if i < 0 && err == nil {
		err = t.Errorf(core.ValueError, "%s is not in deque", args[1])
	}
	return core.IntResult(i, err)
}

func dequeRemove(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[deque](args[0])
	i, err := d.find(t, args[1], 0, math.MaxInt, core.IndexError)
	if i >= 0 {
		d.deleteAt(t, i)
	} else if err == nil {
		err = t.Errorf(core.ValueError, "%s is not in deque", args[1])
	}
	return core.Done(err)
}

func dequeInsert(t *core.Thread, args []core.Value) (core.Value, error) {
	d, i := core.As[deque](args[0]), args[1].Int()
	if d.bounded && d.n == d.maxlen {
		return core.Value{}, core.IndexError.Errorf("deque already at its maximum size")
	}
	if i = min(i, d.n); i < 0 {
		i = max(i+d.n, 0)
	}
	d.rotate(-i)
	d.push(t, args[2], true)
	d.rotate(i)
	return core.None, nil
}

func dequeRotate(t *core.Thread, args []core.Value) (core.Value, error) {
	core.As[deque](args[0]).rotate(args[1].Int())
	return core.None, nil
}

func dequeReverse(_ *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[deque](args[0])
	slots, mask := d.slots, len(d.slots)-1
	for i, j := d.head, d.head+d.n-1; i < j; i, j = i+1, j-1 {
		slots[i&mask], slots[j&mask] = slots[j&mask], slots[i&mask]
	}
	d.changes++
	return core.None, nil
}

func dequeReduce(s *core.Script, args []core.Value) core.Value {
	t, d := s.T, core.As[deque](args[0])
	arguments := t.NewTuple()
	if d.bounded {
		arguments = t.NewTuple(arguments, d.maxlenValue())
	}
	return t.NewTuple(d.Type().Value(), arguments, s.Check(t.GetState(args[0])), s.Check(t.Iter(args[0])))
}

func (d *deque) position(t *core.Thread, key core.Value) (int, error) {
	if key.Type().Index == nil {
		return 0, core.TypeError.Errorf("sequence index must be integer, not '%s'", key.TypeName())
	}
	i, err := t.ToIndex(key, core.IndexError)
	if i < 0 {
		i += d.n
	}
	if err == nil && uint(i) >= uint(d.n) {
		err = core.IndexError.Errorf("deque index out of range")
	}
	return i, err
}

func dequeGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	d := core.As[deque](self)
	i, err := d.position(t, key)
	if err != nil {
		return core.Value{}, err
	}
	return *d.at(i), nil
}

func dequeSetItem(t *core.Thread, self, key, value core.Value) error {
	d := core.As[deque](self)
	switch i, err := d.position(t, key); {
	case err != nil:
		return err
	case value.Absent():
		d.deleteAt(t, i)
	default:
		*d.at(i) = value
	}
	return nil
}

func dequeInPlaceConcat(t *core.Thread, self, other core.Value) (core.Value, error) {
	if err := core.As[deque](self).extend(t, other, false); err != nil {
		return core.Value{}, err
	}
	return self, nil
}

func dequeConcat(t *core.Thread, self, other core.Value) (core.Value, error) {
	if !other.Is(dequeType) {
		return core.Value{}, core.TypeError.Errorf(`can only concatenate deque (not "%s") to deque`, other.TypeName())
	}
	result, err := core.As[deque](self).copy(t)
	if err != nil {
		return core.Value{}, err
	}
	return dequeInPlaceConcat(t, result, other)
}

func dequeInPlaceRepeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	d := core.As[deque](self)
	if count <= 0 || d.n == 0 {
		d.clear()
		return self, nil
	}
	if d.bounded {
		count = min(count-1, d.maxlen/d.n) + 1 // more copies would change nothing
	}
	if err := t.Reserve(count, d.n*core.ValueSize); err != nil {
		return core.Value{}, err
	}
	items := d.items()
	for range count - 1 {
		for _, item := range items {
			d.add(t, item, false)
		}
	}
	return self, nil
}

func dequeRepeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	result, err := core.As[deque](self).copy(t)
	if err != nil {
		return core.Value{}, err
	}
	return dequeInPlaceRepeat(t, result, count)
}

func dequeCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := core.As[deque](self), core.As[deque](other)
	switch {
	case b == nil:
		return core.NotImplemented, nil
	case op.IsEquality() && (a == b || a.n != b.n):
		return core.Bool((a == b) == (op == core.Eq)), nil
	}
	for i, changes := 0, a.changes+b.changes; i < min(a.n, b.n); i++ {
		x, y := *a.at(i), *b.at(i)
		switch equal, err := t.Equal(x, y); {
		case err != nil:
			return core.Value{}, err
		case !equal:
			return core.BoolResult(t.Test(x, y, op))
		case a.changes+b.changes != changes:
			return core.Value{}, mutated(core.RuntimeError)
		}
	}
	return core.BoolResult(op.Holds(a.n-b.n), t.Step())
}

func dequeRepr(t *core.Thread, self core.Value) (core.Value, error) {
	return t.Print(self, "[...]", func(p *core.Printer) {
		items, err := t.Collect(self)
		p.Check(err)
		p.Text(self.Type().ShortName()).Text("([").Items(items).Text("]")
		if d := core.As[deque](self); d.bounded {
			p.Text(", maxlen=").Text(strconv.Itoa(d.maxlen))
		}
		p.Text(")")
	})
}

func defineDeque() {
	dequeType.Define(&core.Spec{
		Doc: "A sequence that grows and shrinks quickly at both ends, and holds at most maxlen items.",
		Slots: core.Slots{
			Repr: dequeRepr, Hash: core.Unhashable, Compare: dequeCompare, GetItem: dequeGetItem, SetItem: dequeSetItem,
			Concat: dequeConcat, InPlaceConcat: dequeInPlaceConcat, Repeat: dequeRepeat, InPlaceRepeat: dequeInPlaceRepeat,
			Walk: func(w *core.Walker, self core.Value) {
				slots := core.As[deque](self).slots
				w.Count(len(slots) * core.ValueSize)
				w.Visit(slots...)
			},
			Len: func(_ *core.Thread, self core.Value) (int, error) { return core.As[deque](self).n, nil },
			Contains: func(t *core.Thread, self, item core.Value) (bool, error) {
				i, err := core.As[deque](self).find(t, item, 0, math.MaxInt, core.RuntimeError)
				return i >= 0, err
			},
			AppendItems: func(_ *core.Thread, self core.Value, items []core.Value) []core.Value {
				return core.As[deque](self).appendTo(items)
			},
			Iter: func(t *core.Thread, self core.Value) (core.Value, error) {
				return core.As[deque](self).iterate(t, dequeIteratorType, 0), nil
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, iterable=(), maxlen=None)", Fn: dequeInit},
			{Sig: "__copy__(self)", Fn: dequeCopy},
			{Sig: "__reduce__(self)", Fn: core.Scripted(dequeReduce)},
			{Sig: "__reversed__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.As[deque](args[0]).iterate(t, dequeReverseIteratorType, 0), nil
			}},
			{Sig: "__sizeof__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.SizeOf(args[0], len(core.As[deque](args[0]).slots)*core.ValueSize)
			}},
			generics.ClassGetItem,
			{Sig: "append(self, item, /)", Fn: dequeAppend(false), Doc: "Add an item at the right end."},
			{Sig: "appendleft(self, item, /)", Fn: dequeAppend(true), Doc: "Add an item at the left end."},
			{Sig: "clear(self)", Doc: "Remove every item.", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				core.As[deque](args[0]).clear()
				return core.None, nil
			}},
			{Sig: "copy(self)", Fn: dequeCopy, Doc: "Return a new deque with the same items."},
			{Sig: "count(self, value, /)", Fn: dequeCount, Doc: "Return how many items equal value."},
			{Sig: "extend(self, iterable, /)", Fn: dequeExtend(false), Doc: "Add each item at the right end."},
			{Sig: "extendleft(self, iterable, /)", Fn: dequeExtend(true), Doc: "Add each item at the left end."},
			{
				Sig: "index(self, value, start=0, stop=9223372036854775807, /)", Fn: dequeIndex,
				Doc: "Return the position of the first item that equals value, or raise ValueError.",
			},
			{Sig: "insert(self, index: int, value, /)", Fn: dequeInsert, Doc: "Put value before the item at index."},
			{Sig: "pop(self)", Fn: dequePop(false), Doc: "Take out the rightmost item and return it."},
			{Sig: "popleft(self)", Fn: dequePop(true), Doc: "Take out the leftmost item and return it."},
			{Sig: "remove(self, value, /)", Fn: dequeRemove, Doc: "Take out the first item that equals value."},
			{Sig: "reverse(self)", Fn: dequeReverse, Doc: "Reverse the items in place."},
			{Sig: "rotate(self, n: int = 1, /)", Fn: dequeRotate, Doc: "Move n items from the right end to the left."},
		},
		Getters: []core.Getter{core.Field("maxlen", func(_ *core.Thread, d *deque) core.Value { return d.maxlenValue() })},
	})
}
