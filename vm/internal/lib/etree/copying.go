package etree

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// copy shares the attributes and the children. Like deepCopy it gives a plain Element for a subclass too.
func (e *element) copy(s *core.Script, _ []core.Value) core.Value {
	twin := newElement(s.T, elementType, e.tag, unlessEmpty(e.attrib))
	twin.text, twin.tail = e.text, e.tail
	twin.children.AppendAll(s.T, e.children.Items)
	return twin.Value()
}

// A copier makes a deep copy. It leaves to the copy module whatever is not text, a dict of text or a plain Element.
type copier struct {
	*core.Script
	memo     *core.Dict
	deepcopy core.Value
}

func (e *element) deepCopy(s *core.Script, args []core.Value) core.Value {
	if !isArgument(s, "__deepcopy__() argument", args[0], core.DictType) {
		return core.None
	}
	return copier{s, args[0].Dict(), s.Import("copy", "deepcopy")}.element(e)
}

func (c copier) value(v core.Value) core.Value {
	if v.IsNone() || v.IsStr() {
		return v
	}
	if v.Type() != elementType && !isDictOfText(v) {
		return c.Call(c.deepcopy, v, c.memo.Value())
	}
	id := c.T.NewUint(v.ID())
	twin := c.Check(c.memo.Get(c.T, id))
	if !twin.Absent() {
		return twin
	}
	if e := core.As[element](v); e != nil {
		twin = c.element(e)
	} else {
		twin = v.Dict().Copy(c.T).Value()
	}
	if c.OK() {
		c.Fail(c.memo.Set(c.T, id, twin))
	}
	return twin
}

func isDictOfText(v core.Value) bool {
	return v.Type() == core.DictType && !slices.ContainsFunc(v.Dict().Entries(), func(entry core.DictEntry) bool {
		return !entry.Key.Absent() && (!entry.Key.IsStr() || !entry.Value.IsStr())
	})
}

func (c copier) element(e *element) core.Value {
	if !c.Enter(" in Element.__deepcopy__") {
		return core.None
	}
	defer c.T.Leave()
	twin := newElement(c.T, elementType, core.None, nil)
	c.T.Keep(twin.Value())
	defer c.T.Release()
	twin.tag = c.value(e.tag)
	if e.attrib != nil {
		if attrib := c.value(e.attrib.Value()); isArgument(c.Script, "attrib", attrib, core.DictType) {
			twin.attrib = attrib.Dict()
		}
	}
	twin.text = c.value(e.text)
	twin.tail = c.value(e.tail)
	for i := 0; i < len(e.children.Items) && c.Going(); i++ {
		if child := c.value(e.children.Items[i]); areElements(c.Script, child) {
			twin.children.Append(c.T, child)
		}
	}
	return twin.Value()
}

// getState has the keys of the __dict__ of Lib's own Element, so that either class loads the other's pickles.
func (e *element) getState(s *core.Script, _ []core.Value) core.Value {
	key := func(name string) core.Value { return s.T.Named(name).Value() }
	return s.T.NewDictOfNames([]core.Value{
		key("tag"), e.tag, key("_children"), s.List(slices.Clone(e.children.Items)),
		key("attrib"), orNewDict(s.T, e.attrib).Value(), key("text"), e.text, key("tail"), e.tail,
	}).Value()
}

func (e *element) setState(s *core.Script, args []core.Value) core.Value {
	if args[0].Type() != core.DictType {
		return s.Raise(core.TypeError, `Don't know how to unpickle "%s" as an Element`, args[0])
	}
	rest := args[0].Dict().Copy(s.T)
	take := func(name string) core.Value { return rest.DeleteStr(s.T.Named(name)) }
	tag, children, attrib, text, tail := take("tag"), take("_children"), take("attrib"), take("text"), take("tail")
	for name := range rest.All() {
		return s.Raise(core.TypeError, "this function got an unexpected keyword argument %s", name)
	}
	switch {
	case tag.Absent():
		return s.Raise(core.TypeError, "tag may not be NULL")
	case children.Absent():
	case children.List() == nil:
		return s.Raise(core.TypeError, "'_children' is not a list")
	case areElements(s, children.List().Items...):
		e.children.Items = nil
		e.children.AppendAll(s.T, children.List().Items)
	}
	if s.OK() && !attrib.Absent() {
		s.Fail(setAttrib(s.T, e.Value(), attrib))
	}
	e.tag, e.text, e.tail = tag, text.Or(core.None), tail.Or(core.None)
	return core.None
}

func copyingSpec() *core.Spec {
	return &core.Spec{Methods: []core.Def{
		method("__copy__(self, /)", "", (*element).copy),
		method("__deepcopy__(self, memo, /)", "", (*element).deepCopy),
		method("__getstate__(self, /)", "", (*element).getState),
		method("__setstate__(self, state, /)", "", (*element).setState),
	}}
}
