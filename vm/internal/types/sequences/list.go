package sequences

import (
	"math"
	"slices"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

var nameNew = core.Intern("__new__")

func toList(t *core.Thread, iterable core.Value) (core.Value, error) {
	list := t.NewList(nil)
	if err := list.Extend(t, iterable); err != nil {
		return core.Value{}, err
	}
	return list.Value(), nil
}

func listInit(t *core.Thread, args []core.Value) (core.Value, error) {
	list := args[0].List()
	if !args[2].Absent() && list.Type().Inherits(core.ListType, nameNew) {
		return core.Value{}, core.TypeError.Errorf("list() takes no keyword arguments")
	}
	list.Items = nil
	return core.Done(list.Extend(t, args[1]))
}

func listRepr(t *core.Thread, self core.Value) (core.Value, error) {
	return t.Print(self, "[...]", func(p *core.Printer) {
		list := self.List()
		p.Text("[")
		for i := 0; i < len(list.Items); i++ { //nolint:intrange // a repr can change the length
			p.Item().Repr(list.Items[i])
		}
		p.Text("]")
	})
}

func listCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := self.List(), other.List()
	switch {
	case b == nil:
		return core.NotImplemented, nil
	case op.IsEquality() && len(a.Items) != len(b.Items):
		return core.Bool(op == core.Ne), nil
	}
	if err := t.Step(); err != nil {
		return core.Value{}, err
	}
	return compareItems(t, &a.Items, &b.Items, op)
}

func listGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	items := &self.List().Items
	if key.Slice() == nil {
		return itemAt(t, "list", items, key)
	}
	s, err := strideOf(t, key.Slice(), items)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewList(s.gather(t.MakeValues(s.count), *items)).Value(), nil
}

func listSetItem(t *core.Thread, self, key, value core.Value) error {
	list := self.List()
	if key.Slice() != nil {
		return setSlice(t, list, key.Slice(), value)
	}
	switch i, err := position(t, "list", &list.Items, key); {
	case err != nil:
		return err
	case i < 0:
		return core.IndexError.Errorf("list assignment index out of range")
	case value.Absent():
		deleteRange(list, i, i+1)
	default:
		list.Items[i] = value
	}
	return nil
}

func setSlice(t *core.Thread, list *core.List, slice *core.Slice, value core.Value) error {
	start, stop, step, err := slice.Unpack(t)
	var items []core.Value
	switch {
	case err != nil || value.Absent():
	case value == list.Value():
		items = slices.Clone(list.Items)
	default:
		items, err = t.ItemsOf(value, "must assign iterable to extended slice")
	}
	if err != nil {
		return err
	}
	first, _, count := num.ClampSlice(start, stop, step, len(list.Items))
	switch {
	case step == 1 && len(items) == 0:
		deleteRange(list, first, first+count)
	case step == 1:
		t.Charge(len(items) * core.ValueSize)
		list.Items = slices.Replace(list.Items, first, first+count, items...)
	case value.Absent():
		deleteStride(list, stride{first, step, count})
	case len(items) != count:
		return core.ValueError.Errorf("attempt to assign sequence of size %d to extended slice of size %d",
			len(items), count)
	default:
		for i, item := range items {
			list.Items[first+i*step] = item
		}
	}
	return nil
}

// deleteRange moves the shorter side, so a list that serves as a queue takes
// constant time for each item.
func deleteRange(list *core.List, start, end int) {
	items := list.Items
	if gone := end - start; start < len(items)-end {
		copy(items[gone:], items[:start])
		clear(items[:gone])
		items = core.DropFront(items, gone)
	} else {
		items = slices.Delete(items, start, end)
	}
	if isWasteful(items) {
		items = append(make([]core.Value, 0, 2*len(items)), items...)
	}
	list.Items = items
}

// isWasteful reports whether a list has become so short that it should give up memory.
func isWasteful(items []core.Value) bool { return cap(items) > 1024 && len(items) < cap(items)/8 }

func deleteStride(list *core.List, s stride) {
	if s.count == 0 {
		return
	}
	if s.step < 0 {
		s.first, s.step = s.first+(s.count-1)*s.step, -s.step
	}
	kept := list.Items[:s.first]
	for i := range s.count {
		from, to := s.first+i*s.step+1, len(list.Items)
		if i+1 < s.count {
			to = from + s.step - 1
		}
		if to-from == 1 {
			kept = append(kept, list.Items[from])
		} else {
			kept = append(kept, list.Items[from:to]...)
		}
	}
	clear(list.Items[len(kept):])
	list.Items = kept
}

func listConcat(t *core.Thread, self, other core.Value) (core.Value, error) {
	if other.List() == nil {
		return core.Value{}, cannotConcatenate("list", other)
	}
	a, b := self.List().Items, other.List().Items
	if err := t.Reserve(len(a)+len(b), core.ValueSize); err != nil {
		return core.Value{}, err
	}
	items := t.MakeValues(len(a) + len(b))
	copy(items[copy(items, a):], b)
	return t.NewList(items).Value(), nil
}

func listInPlaceConcat(t *core.Thread, self, other core.Value) (core.Value, error) {
	if err := self.List().Extend(t, other); err != nil {
		return core.Value{}, err
	}
	return self, nil
}

func listRepeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	items, err := repeated(t, self.List().Items, count)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewList(items).Value(), nil
}

func listInPlaceRepeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	if count == 1 {
		return self, nil
	}
	items, err := repeated(t, self.List().Items, count)
	if err != nil {
		return core.Value{}, err
	}
	self.List().Items = items
	return self, nil
}

func listAppend(t *core.Thread, args []core.Value) (core.Value, error) {
	args[0].List().Append(t, args[1])
	return core.None, nil
}

func listExtend(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.Done(args[0].List().Extend(t, args[1]))
}

// Insert puts item before position i of a list, as list.insert does.
func Insert(t *core.Thread, list *core.List, i int, item core.Value) {
	n := len(list.Items)
	if i < 0 {
		i = max(i+n, 0)
	}
	list.Append(t, item)
	if i < n {
		copy(list.Items[i+1:], list.Items[i:])
		list.Items[i] = item
	}
}

func listInsert(t *core.Thread, args []core.Value) (core.Value, error) {
	Insert(t, args[0].List(), args[1].Int(), args[2])
	return core.None, nil
}

func listPop(_ *core.Thread, args []core.Value) (core.Value, error) {
	list, i := args[0].List(), args[1].Int()
	n := len(list.Items)
	if i < 0 {
		i += n
	}
	switch {
	case n == 0:
		return core.Value{}, core.IndexError.Errorf("pop from empty list")
	case uint(i) >= uint(n):
		return core.Value{}, core.IndexError.Errorf("pop index out of range")
	}
	item := list.Items[i]
	deleteRange(list, i, i+1)
	return item, nil
}

func popLast(_ *core.Thread, args []core.Value) (item core.Value, _ error) {
	list := args[0].List()
	if last := len(list.Items) - 1; last >= 0 && len(args) == 1 && !isWasteful(list.Items) {
		item, list.Items[last] = list.Items[last], item
		list.Items = list.Items[:last]
	}
	return item, nil
}

func listRemove(t *core.Thread, args []core.Value) (core.Value, error) {
	list := args[0].List()
	switch i, err := find(t, &list.Items, args[1], 0, math.MaxInt); {
	case err != nil:
		return core.Value{}, err
	case i < 0:
		return core.Value{}, core.ValueError.Errorf("list.remove(x): x not in list")
	case i < len(list.Items):
		deleteRange(list, i, i+1)
	}
	return core.None, nil
}

func listClear(_ *core.Thread, args []core.Value) (core.Value, error) {
	args[0].List().Items = nil
	return core.None, nil
}

func listCopy(t *core.Thread, args []core.Value) (core.Value, error) {
	return t.NewList(t.CloneValues(args[0].List().Items)).Value(), nil
}

func listReverse(_ *core.Thread, args []core.Value) (core.Value, error) {
	items := args[0].List().Items
	for ; len(items) >= 8; items = items[4 : len(items)-4] { // the loop costs more than a swap
		a, b := (*[4]core.Value)(items), (*[4]core.Value)(items[len(items)-4:])
		a[0], b[3] = b[3], a[0]
		a[1], b[2] = b[2], a[1]
		a[2], b[1] = b[1], a[2]
		a[3], b[0] = b[0], a[3]
	}
	slices.Reverse(items)
	return core.None, nil
}

// listSort shows Python code an empty list meanwhile, as CPython does.
func listSort(t *core.Thread, args []core.Value) (core.Value, error) {
	list := args[0].List()
	items := list.Items
	list.Items = nil
	err := SortBy(t, items, args[1], args[2].Bool())
	if err == nil && list.Items != nil {
		err = core.ValueError.Errorf("list modified during sort")
	}
	list.Items = items
	return core.Done(err)
}

func init() { core.BeforeFirstInterp(defineList) }

func defineList() {
	core.ListType.Define(common(), &core.Spec{
		Doc:     "A mutable sequence, empty or with the items of an iterable.",
		Convert: toList,
		Slots: core.Slots{
			Repr: listRepr, Hash: core.Unhashable, Compare: listCompare, GetItem: listGetItem, SetItem: listSetItem,
			Concat: listConcat, InPlaceConcat: listInPlaceConcat, Repeat: listRepeat, InPlaceRepeat: listInPlaceRepeat,
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, iterable=(), /, **kwargs)", Fn: listInit},
			{Sig: "__reversed__(self)", Fn: listReversed},
			{Sig: "append(self, object, /)", Fn: listAppend, Doc: "Add object at the end."},
			{Sig: "clear(self)", Fn: listClear, Doc: "Remove every item."},
			{Sig: "copy(self)", Fn: listCopy, Doc: "Return a new list with the same items."},
			{Sig: "extend(self, iterable, /)", Fn: listExtend, Doc: "Add the items of iterable at the end."},
			{Sig: "insert(self, index: int, object, /)", Fn: listInsert, Doc: "Put object before the item at index."},
			{Sig: "pop(self, index: int = -1, /)", Fn: listPop, Quick: popLast, Doc: "Take out the item at index and return it."},
			{Sig: "remove(self, value, /)", Fn: listRemove, Doc: "Take out the first item that equals value."},
			{Sig: "reverse(self)", Fn: listReverse, Doc: "Reverse the items in place."},
			{
				Sig: "sort(self, /, *, key=None, reverse: bool = False)", Fn: listSort,
				Doc: "Sort the items in place. Equal items keep their order.",
			},
		},
	})
}
