package etree

import (
	"cmp"
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
)

type element struct {
	core.Object
	tag, text, tail core.Value
	attrib          *core.Dict // nil until it is needed
	children        core.List  // holds only elements, so Python code must never get it
}

var elementType = core.Plan("xml.etree.ElementTree.Element", core.Struct[element], &core.ObjectType, core.BaseType|core.WeakRefs)

func newElement(t *core.Thread, cls *core.Type, tag core.Value, attrib *core.Dict) *element {
	e := core.New[element](t, cls)
	e.tag, e.text, e.tail, e.attrib = tag, core.None, core.None, attrib
	e.children.Object = core.ListType.Header()
	return e
}

func (e *element) attributes(t *core.Thread) *core.Dict {
	e.attrib = orNewDict(t, e.attrib)
	return e.attrib
}

func orNewDict(t *core.Thread, attrib *core.Dict) *core.Dict {
	if attrib == nil {
		return t.NewDict()
	}
	return attrib
}

// unlessEmpty gives nil for an empty dict, which an element never shares.
func unlessEmpty(attrib *core.Dict) *core.Dict {
	if attrib == nil || attrib.Len() == 0 {
		return nil
	}
	return attrib
}

// tagAndAttributes binds the arguments of Element or SubElement, whose tag is at a position. The dict is a new one, or nil.
func tagAndAttributes(s *core.Script, function string, args []core.Value, at int, keywords core.Value) (core.Value, *core.Dict) {
	var given core.Value
	var extra *core.Dict
	if !keywords.Absent() {
		extra = keywords.Dict()
	}
	switch {
	case len(args) <= at:
		return s.Raise(core.TypeError, "%s() takes at least %s (%d given)", function, [...]string{"1 argument", "2 arguments"}[at], len(args)), nil
	case len(args) > at+2:
		return s.Raise(core.TypeError, "%s() takes at most %d arguments (%d given)", function, at+2, len(args)), nil
	case len(args) == at+2:
		if given = args[at+1]; given.Dict() == nil {
			isArgument(s, fmt.Sprintf("%s() argument %d", function, at+2), given, core.DictType)
		}
	case extra != nil:
		if given = extra.DeleteStr(s.T.Named("attrib")); !given.Absent() {
			isArgument(s, "attrib", given, core.DictType)
		}
	}
	if !s.OK() || given.Absent() || given.Dict().Len() == 0 {
		return args[at], extra
	}
	attrib := given.Dict().Copy(s.T)
	if extra != nil {
		s.Fail(attrib.Update(s.T, keywords))
	}
	return args[at], attrib
}

func (e *element) initialize(s *core.Script, args []core.Value) core.Value {
	if tag, attrib := tagAndAttributes(s, "Element", args[1:], 0, args[0]); s.OK() {
		e.tag, e.text, e.tail, e.attrib = tag, core.None, core.None, cmp.Or(attrib, e.attrib)
	}
	return core.None
}

func subElement(s *core.Script, args []core.Value) core.Value {
	given := args[1:]
	tag, attrib := tagAndAttributes(s, "SubElement", given, 1, args[0])
	if !s.OK() || !isArgument(s, "SubElement() argument 1", given[0], elementType) {
		return core.None
	}
	child := newElement(s.T, elementType, tag, attrib).Value()
	core.As[element](given[0]).children.Append(s.T, child)
	return child
}

func (e *element) makeElement(s *core.Script, args []core.Value) core.Value {
	if !isArgument(s, "makeelement() argument 2", args[1], core.DictType) {
		return core.None
	}
	return newElement(s.T, elementType, args[0], args[1].Dict().Copy(s.T)).Value()
}

func (e *element) clear(*core.Script, []core.Value) core.Value {
	e.text, e.tail, e.attrib, e.children.Items = core.None, core.None, nil, nil
	return core.None
}

func getAttribute(t *core.Thread, args []core.Value) (core.Value, error) {
	attrib := core.As[element](args[0]).attrib
	if attrib == nil {
		return args[2], nil
	}
	value, err := attrib.Get(t, args[1])
	if err != nil {
		return core.Value{}, err
	}
	return value.Or(args[2]), nil
}

func setAttribute(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.Done(core.As[element](args[0]).attributes(t).Set(t, args[1], args[2]))
}

// listAttributes defines a method that lists something for each attribute.
func listAttributes(sig, doc string, item func(t *core.Thread, name, value core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		var items []core.Value
		if attrib := core.As[element](args[0]).attrib; attrib != nil {
			items = t.MakeValues(attrib.Len())[:0]
			for _, entry := range attrib.Entries() {
				if !entry.Key.Absent() {
					items = append(items, item(t, entry.Key, entry.Value))
				}
			}
		}
		return t.NewList(items).Value(), nil
	}}
}

func elementRepr(t *core.Thread, self core.Value) (core.Value, error) {
	if !t.EnterRepr(self) {
		return core.Value{}, core.RuntimeError.Errorf("reentrant call inside %s.__repr__", self.TypeName())
	}
	defer t.LeaveRepr()
	return t.Sprintf("<Element %s at %#x>", core.As[element](self).tag, self.ID())
}

func elementTruth(t *core.Thread, self core.Value) (bool, error) {
	err := t.Warn(core.DeprecationWarning, "Testing an element's truth value will always return True in future versions.  "+
		"Use specific 'len(elem)' or 'elem is not None' test instead.")
	return len(core.As[element](self).children.Items) > 0, err
}

func walkElement(w *core.Walker, self core.Value) {
	e := core.As[element](self)
	w.Count(cap(e.children.Items) * core.ValueSize)
	w.Visit(e.tag, e.text, e.tail, core.OrNone(e.attrib))
	w.Visit(e.children.Items...)
}

func undeletable() error { return core.AttributeError.Errorf("can't delete element attribute") }

// part defines an attribute that can be set to anything, but not deleted.
//
//go:noinline
func part(name, doc string, field func(e *element) *core.Value) core.Getter {
	return core.Getter{
		Name: name, Doc: doc,
		Get: func(_ *core.Thread, self core.Value) (core.Value, error) { return *field(core.As[element](self)), nil },
		Set: func(_ *core.Thread, self, value core.Value) error {
			if value.Absent() {
				return undeletable()
			}
			*field(core.As[element](self)) = value
			return nil
		},
	}
}

func setAttrib(t *core.Thread, self, value core.Value) error {
	if value.Absent() {
		return undeletable()
	}
	if value.Dict() == nil {
		return core.TypeError.Errorf("attrib must be dict, not %s", value.TypeName())
	}
	core.As[element](self).attrib = value.Dict()
	return nil
}

func defineElement() {
	elementType.Define(&core.Spec{
		Doc:   "An XML element: a tag, attributes, text, a sequence of children, and the text that follows it.",
		Slots: core.Slots{Repr: elementRepr, Bool: elementTruth, Walk: walkElement},
		Convert: func(t *core.Thread, tag core.Value) (core.Value, error) {
			return newElement(t, elementType, tag, nil).Value(), nil
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, /, *args, **kwargs)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return newElement(t, args[0].AsType(), core.None, nil).Value(), nil
			}},
			method("__init__(self, /, *args, **extra)", "", (*element).initialize),
			method("makeelement(self, tag, attrib, /)", "Return a new element.", (*element).makeElement),
			method("clear(self, /)", "Remove the children, the attributes, the text and the tail.", (*element).clear),
			{Sig: "get(self, /, key, default=None)", Fn: getAttribute, Doc: "Return the value of an attribute, or the default."},
			{Sig: "set(self, key, value, /)", Fn: setAttribute, Doc: "Set an attribute."},
			listAttributes("keys(self, /)", "List the names of the attributes.",
				func(_ *core.Thread, name, _ core.Value) core.Value { return name }),
			listAttributes("items(self, /)", "List the attributes as pairs of a name and a value.",
				func(t *core.Thread, name, value core.Value) core.Value { return t.NewTuple(name, value) }),
		},
		Getters: []core.Getter{
			part("tag", "The element's name.", func(e *element) *core.Value { return &e.tag }),
			part("text", "The text before the first child, or None.", func(e *element) *core.Value { return &e.text }),
			part("tail", "The text after the end tag, or None.", func(e *element) *core.Value { return &e.tail }),
			{Name: "attrib", Doc: "A dict of the attributes.", Set: setAttrib, Get: func(t *core.Thread, self core.Value) (core.Value, error) {
				return core.As[element](self).attributes(t).Value(), nil
			}},
		},
	}, childrenSpec(), searchSpec(), copyingSpec())
	// Set after Define, since programs can tell that CPython's Element has no __iter__.
	elementType.Iter = iterateChildren
}
