package core

// Shortcuts for what loops do most with containers and built-ins.

import (
	"reflect"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/lower"
)

// forPair is ForIter for an iterator with a NextPair slot. If the instruction
// after it only unpacks the item, that is done too, and no tuple is made.
func (t *Thread) forPair(it Value) (ended bool, err error) {
	t.lastRow = nil
	first, second, err := it.Type().NextPair(t, it)
	if first.p == nil {
		return true, err
	}
	f := t.frame
	item, next := f.regs.at(f.pc.A), f.pc.skip(1)
	switch {
	case second.p == nil && next.Op == lower.Unpack && t.lastRow != nil && first.p == &t.lastRow.Object &&
		len(t.lastRow.Items) == int(next.X) && f.isOnlyUse(next):
		*item = None
		targets := f.regs.run(next.A, int(next.X))
		for i, v := range t.lastRow.Items {
			targets[len(targets)-1-i] = v
		}
		t.spareRow = t.lastRow
		f.save(next)
	case second.p == nil:
		*item = first
	case next.Op == lower.UnpackPair && f.isOnlyUse(next):
		*item = None
		*f.regs.at(next.C), *f.regs.at(next.A) = first, second
		f.save(next)
	default:
		*item = t.NewTuple(first, second)
	}
	return false, nil
}

// MakeRow is MakeTuple for the item of a NextPair slot, which must keep no
// reference to it. If a loop only unpacks the tuple, it is used again.
func (t *Thread) MakeRow(n int) *Tuple {
	row := t.spareRow
	if t.spareRow = nil; row == nil || len(row.Items) != n {
		row = t.MakeTuple(n)
	}
	t.lastRow = row
	return row
}

// NextPair is [Thread.Next], but may return a pair as its two items. Else second is absent.
func (t *Thread) NextPair(it Value) (first, second Value, err error) {
	if typ := it.Type(); typ.NextPair == nil || typ.class != nil {
		first, err = t.Next(it)
	} else if err = t.Step(); err == nil {
		return typ.NextPair(t, it)
	}
	return first, second, err
}

// Add returns a + b, by the eval loop's shortcuts for numbers.
func (t *Thread) Add(a, b Value) (Value, error) {
	if a.isPlainNumber() && b.isPlainNumber() {
		return t.arithmetic(int32(Add), a, b)
	}
	return t.Binary(Add, a, b)
}

// PairIterator returns the slots of an iterator that has this NextPair.
func PairIterator(nextPair func(t *Thread, self Value) (first, second Value, err error)) Slots {
	return Slots{Iter: SelfIter, NextPair: nextPair, Next: func(t *Thread, self Value) (Value, error) {
		first, second, err := nextPair(t, self)
		if second.p == nil {
			return first, err
		}
		pair := t.MakeTuple(2)
		pair.Items[0], pair.Items[1] = first, second
		return pair.Value(), nil
	}}
}

// loopOverRange is the call in "for i in range(...)". It returns the iterator
// without making the range, or an absent value if the call is of another kind.
func (t *Thread) loopOverRange(args []Value) Value {
	f := t.frame
	if next := f.pc.skip(1); next.Op != lower.GetIter || !f.isOnlyUse(next) || len(args) == 0 || len(args) > 3 {
		return Value{}
	}
	for i := range args {
		if args[i].p != &intHeader || !args[i].fitsHalf() {
			return Value{}
		}
	}
	start, stop, step := int64(0), args[0].Int64(), int64(1)
	if len(args) > 1 {
		start, stop = stop, args[1].Int64()
	}
	count := stop - start
	if len(args) > 2 {
		if step = args[2].Int64(); step == 0 {
			return Value{}
		}
		count = int64(num.RangeLength(start, stop, step))
	}
	t.Charge(RangeIteratorType.size)
	it := t.batches.rangeIterators.take(&t.batches)
	it.shape, it.Next, it.Step, it.Left = &RangeIteratorType.root, start, step, max(count, 0)
	return it.Value()
}

// isOnlyUse reports whether the result of the running instruction goes to the
// next one as its B, and is seen nowhere else.
func (f *frame) isOnlyUse(next cursor) bool {
	return next.B == f.pc.A && next.B.Index() >= f.code.locals && f.flags&isPlain == 0
}

// bindsInOrder reports whether bindInOrder can take so many arguments.
func (n *native) bindsInOrder(given int) bool {
	return given >= n.required && (given <= n.positional || n.varArgs) && !n.needsKeyword
}

// bindInOrder is bind for a call without keywords whose count is right.
func (n *native) bindInOrder(t *Thread, bound, args []Value) error {
	given := min(len(args), n.positional)
	for i := given; i < len(n.params); i++ {
		bound[i] = n.params[i].fallback
	}
	for i, arg := range args[given:] {
		bound[len(n.params)+i] = arg
	}
	for i, arg := range args[:given] {
		if bound[i] = arg; n.params[i].kind != anyParam {
			if err := n.convert(t, i, &bound[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// A constructor is the __new__ and __init__ of a built-in type, looked up once.
type constructor struct {
	create     *native // nil if the type cannot be called the short way
	initialize *native // nil if it is that of object
	isPlain    bool    // create is NewAny
}

func (typ *Type) findConstructor() (c constructor) {
	create, initialize := As[Builtin](typ.resolved.GetStr(nameNew)), As[Builtin](typ.resolved.GetStr(nameInit))
	if create == nil || initialize == nil || create.owner == ObjectType || typ.Flags&(isType|isException) != 0 {
		return c
	}
	c.create, c.isPlain = create.native, reflect.ValueOf(create.fn).Pointer() == reflect.ValueOf(NewAny).Pointer()
	if initialize.owner != ObjectType {
		c.initialize = initialize.native
	}
	return c
}

// call is callType for the type that c belongs to.
func (c *constructor) call(t *Thread, cls *Type, args []Value, names []*Str) (instance Value, err error) {
	all := t.prepend(cls.Value(), args)
	if c.isPlain {
		instance = New[Object](t, cls).Value()
	} else {
		instance, err = c.create.call(t, all, names)
	}
	if err == nil && c.initialize != nil && instance.Type() == cls {
		all[0] = instance
		if _, err = c.initialize.call(t, all, names); err != nil {
			instance = Value{}
		}
	}
	t.pop(len(all))
	return instance, err
}
