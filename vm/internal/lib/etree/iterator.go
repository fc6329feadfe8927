package etree

import (
	"github.com/pyc/pyc/vm/internal/core"
)

// An iterator goes through a tree in the document's order, and sees changes to the part that is still to come.
type iterator struct {
	core.Object
	root      *element // until it has been entered
	path      []visit  // from the root down
	room      [4]visit // where path starts out
	tag       core.Value
	givesText bool
}

type visit struct {
	parent *element
	next   int // of its children
}

var iteratorType = core.Plan("_elementtree._element_iterator", core.Struct[iterator], &core.ObjectType, 0)

func newIterator(t *core.Thread, root *element, tag core.Value, givesText bool) core.Value {
	it := core.New[iterator](t, iteratorType)
	it.root, it.path, it.tag, it.givesText = root, it.room[:0], tag, givesText
	return it.Value()
}

func (e *element) iterate(s *core.Script, args []core.Value) core.Value {
	if text, _ := textOf(args[0]); text == "*" {
		return newIterator(s.T, e, core.None, false)
	}
	return newIterator(s.T, e, args[0], false)
}

func (e *element) iterateText(s *core.Script, _ []core.Value) core.Value {
	return newIterator(s.T, e, core.None, true)
}

// nextChild returns the root at first, and then the next child of the innermost element, or nil if there is none.
func (it *iterator) nextChild() (child *element) {
	if len(it.path) == 0 {
		child, it.root = it.root, nil
	} else if last := &it.path[len(it.path)-1]; last.next < len(last.parent.children.Items) {
		child = core.As[element](last.parent.children.Items[last.next])
		last.next++
	}
	return child
}

// enter counts the steps and the memory, which have no end in a tree that holds itself.
func (it *iterator) enter(s *core.Script, e *element) {
	if len(it.path) == cap(it.path) {
		s.T.Charge(2 * len(it.path) * core.ValueSize)
	}
	it.path = append(it.path, visit{parent: e})
	if n := len(e.children.Items); n > 0 {
		s.Fail(s.T.Steps(n))
	}
}

func (it *iterator) nextElement(s *core.Script) core.Value {
	for s.OK() {
		switch e := it.nextChild(); {
		case e == nil && len(it.path) == 0:
			return core.Value{}
		case e == nil:
			it.path = it.path[:len(it.path)-1]
		case it.tag.IsNone() || e.hasTag(s, it.tag):
			it.enter(s, e) // even if it is empty, since the program may now fill it
			return e.Value()
		case len(e.children.Items) > 0:
			it.enter(s, e)
		}
	}
	return core.Value{}
}

func (it *iterator) nextText(s *core.Script) core.Value {
	for s.OK() {
		text := core.None
		switch e, depth := it.nextChild(), len(it.path); {
		case e != nil:
			// What a comment or an instruction holds is not the document's text.
			if it.enter(s, e); e.tag.Str() != nil || e.tag.IsNone() {
				text = e.text
			}
		case depth <= 1:
			it.path = nil
			return core.Value{}
		default:
			text, it.path = it.path[depth-1].parent.tail, it.path[:depth-1]
		}
		if s.Truth(text) {
			return text
		}
	}
	return core.Value{}
}

func defineIterator() {
	iteratorType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: func(t *core.Thread, self core.Value) (core.Value, error) {
		it, s := core.As[iterator](self), t.BorrowScript()
		if it.givesText {
			return s.Return(it.nextText(s))
		}
		return s.Return(it.nextElement(s))
	}}})
}
