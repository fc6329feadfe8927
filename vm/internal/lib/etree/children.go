package etree

import (
	"slices"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

// An element is a sequence of its children. Each operation first runs whatever Python code its
// arguments need, and only then looks at the children, which that code may have changed.

// areElements fails unless all the items are elements.
func areElements(s *core.Script, items ...core.Value) bool {
	for _, item := range items {
		if core.As[element](item) == nil {
			s.Raise(core.TypeError, `expected an Element, not "%s"`, item.TypeName())
			break
		}
	}
	return s.OK()
}

// plainSlice converts the bounds of a slice to ints, and counts the children that it selects.
func (e *element) plainSlice(s *core.Script, slice *core.Slice) (plain core.Value, step, count int) {
	start, stop, step, err := slice.Unpack(s.T)
	if s.Fail(err); !s.OK() {
		return core.None, 1, 0
	}
	_, _, count = num.ClampSlice(start, stop, step, len(e.children.Items))
	return s.T.NewSlice(core.Int(start), core.Int(stop), core.Int(step)), step, count
}

// position returns the place of the child that an index means.
func (e *element) position(t *core.Thread, index core.Value, outOfRange string) (int, error) {
	if index.Type().Index == nil {
		return 0, core.TypeError.Errorf("element indices must be integers")
	}
	i, err := t.ToIndex(index, core.IndexError)
	if i < 0 {
		i += len(e.children.Items)
	}
	if err == nil && (i < 0 || i >= len(e.children.Items)) {
		err = core.IndexError.Errorf("%s", outOfRange)
	}
	return i, err
}

func getChild(t *core.Thread, self, key core.Value) (core.Value, error) {
	e := core.As[element](self)
	if key.Slice() != nil {
		s := t.BorrowScript()
		slice, _, _ := e.plainSlice(s, key.Slice())
		return s.Return(s.Item(e.children.Value(), slice))
	}
	i, err := e.position(t, key, "child index out of range")
	if err != nil {
		return core.Value{}, err
	}
	return e.children.Items[i], nil
}

func setChild(t *core.Thread, self, key, value core.Value) error {
	e, s := core.As[element](self), t.Script()
	if key.Slice() != nil {
		e.setSlice(s, key.Slice(), value)
		return s.Err
	}
	i, err := e.position(t, key, "child assignment index out of range")
	if s.Fail(err); value.Absent() || areElements(s, value) {
		s.SetItem(e.children.Value(), core.Int(i), value)
	}
	return s.Err
}

func (e *element) setSlice(s *core.Script, bounds *core.Slice, iterable core.Value) {
	if iterable.Absent() {
		slice, _, _ := e.plainSlice(s, bounds)
		s.DelItem(e.children.Value(), slice)
		return
	}
	items, err := s.T.ItemsOf(iterable, "assignment expects an iterable")
	s.Fail(err)
	items = slices.Clone(items) // a bound's __index__ could change them
	if slice, step, count := e.plainSlice(s, bounds); step != 1 && count != len(items) {
		s.Raise(core.ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(items), count)
	} else if areElements(s, items...) {
		s.SetItem(e.children.Value(), slice, s.List(items))
	}
}

func (e *element) append(s *core.Script, args []core.Value) core.Value {
	if isArgument(s, "append() argument 1", args[0], elementType) {
		e.children.Append(s.T, args[0])
	}
	return core.None
}

func (e *element) extend(s *core.Script, args []core.Value) core.Value {
	items, err := s.T.ItemsOf(args[0], "'elements' must be an iterable")
	if s.Fail(err); areElements(s, items...) && s.Reserve(len(items), core.ValueSize) {
		e.children.AppendAll(s.T, items)
	}
	return core.None
}

func (e *element) insert(s *core.Script, args []core.Value) core.Value {
	if isArgument(s, "insert() argument 2", args[1], elementType) {
		s.Method(e.children.Value(), "insert", args[0], args[1])
	}
	return core.None
}

func (e *element) remove(s *core.Script, args []core.Value) core.Value {
	if isArgument(s, "remove() argument", args[0], elementType) {
		s.Method(e.children.Value(), "remove", args[0])
	}
	return core.None
}

// iterateChildren gives the kind of iterator that the eval loop advances by itself, unless __getitem__ is overridden.
func iterateChildren(t *core.Thread, self core.Value) (core.Value, error) {
	if cls := self.Type(); cls != elementType && !cls.Inherits(elementType, t.Named("__getitem__")) {
		it := core.New[core.IndexIterator](t, core.IndexIteratorType)
		it.Sequence = self
		return it.Value(), nil
	}
	it := core.New[core.SequenceIterator](t, core.ListIteratorType)
	it.Sequence, it.Items = self, &core.As[element](self).children.Items
	return it.Value(), nil
}

func childrenSpec() *core.Spec {
	return &core.Spec{
		Slots: core.Slots{GetItem: getChild, SetItem: setChild, Len: func(_ *core.Thread, self core.Value) (int, error) {
			return len(core.As[element](self).children.Items), nil
		}},
		Methods: []core.Def{
			method("append(self, subelement, /)", "Add a child at the end.", (*element).append),
			method("extend(self, elements, /)", "Add children at the end.", (*element).extend),
			method("insert(self, index: int, subelement, /)", "Add a child before a position.", (*element).insert),
			method("remove(self, subelement, /)", "Remove a child.", (*element).remove),
			{Sig: "__sizeof__(self, /)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.SizeOf(args[0], cap(core.As[element](args[0]).children.Items)*core.ValueSize)
			}},
		},
	}
}
