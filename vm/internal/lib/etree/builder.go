package etree

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// A builder is a TreeBuilder. Its nodes are elements, or whatever its factories make.
type builder struct {
	core.Object
	elementFactory         core.Value
	comments, instructions aside

	root     core.Value
	open     []core.Value
	last     core.Value // the node that gets the text to come
	isClosed bool       // so that text is its tail

	pieces []core.Value // of that text
	parsed []byte       // what a parser has read after the pieces

	enqueue core.Value            // the append method of a pull parser's queue
	wanted  [numEvents]core.Value // the name of each event that goes there
}

// An aside says what becomes of comments, or of processing instructions.
type aside struct {
	factory    core.Value
	isInserted bool
}

type event int

const (
	startEvent event = iota
	endEvent
	commentEvent
	instructionEvent
	startNamespaceEvent
	endNamespaceEvent
	numEvents
)

var eventNames = [numEvents]string{"start", "end", "comment", "pi", "start-ns", "end-ns"}

var builderType = core.Plan("xml.etree.ElementTree.TreeBuilder", core.Struct[builder], &core.ObjectType, core.BaseType)

func (b *builder) initialize(s *core.Script, args []core.Value) core.Value {
	asideOf := func(factory, usual, inserts core.Value) aside {
		if factory.IsNone() {
			factory = usual
		}
		return aside{factory, inserts.Bool() && factory.Given()}
	}
	all := core.State[state](s.T)
	b.elementFactory = args[0]
	b.comments, b.instructions = asideOf(args[1], all.commentFactory, args[3]), asideOf(args[2], all.instructionFactory, args[4])
	return core.None
}

// setEvents chooses the events that go to a queue.
func (b *builder) setEvents(s *core.Script, queue, names core.Value) {
	b.enqueue, b.wanted = s.Attr(queue, "append"), [numEvents]core.Value{}
	if names.IsNone() {
		names = s.T.NewTuple(s.Str(eventNames[endEvent]))
	}
	items, err := s.T.ItemsOf(names, "events must be a sequence")
	s.Fail(err)
	for _, name := range items {
		text, isText := textOf(name)
		switch kind := slices.Index(eventNames[:], text); {
		case !isText:
			s.Raise(core.ValueError, "invalid events sequence")
		case kind < 0:
			s.Raise(core.ValueError, "unknown event '%s'", text)
		default:
			b.wanted[kind] = name
		}
	}
}

func (b *builder) report(s *core.Script, kind event, subject core.Value) {
	if name := b.wanted[kind]; !name.Absent() {
		s.Call(b.enqueue, s.T.NewTuple(name, subject))
	}
}

func (b *builder) addParsed(s *core.Script, text string) {
	var err error
	if b.parsed, err = s.T.GrowBytes(b.parsed, len(text)); err == nil {
		b.parsed = append(b.parsed, text...)
	}
	s.Fail(err)
}

func (b *builder) takeParsed(t *core.Thread) core.Value {
	text := t.TextFromBytes(b.parsed)
	b.parsed = b.parsed[:0]
	return text
}

func (b *builder) data(s *core.Script, args []core.Value) core.Value {
	if len(b.parsed) > 0 {
		b.pieces = append(b.pieces, b.takeParsed(s.T))
	}
	s.T.Charge(core.ValueSize)
	b.pieces = append(b.pieces, args[0])
	return core.None
}

// takeText returns the text that has come since the last node, or an absent value.
func (b *builder) takeText(s *core.Script) (text core.Value) {
	if len(b.parsed) > 0 {
		text = b.takeParsed(s.T)
	}
	if len(b.pieces) == 0 {
		return text
	}
	if !text.Absent() {
		b.pieces = append(b.pieces, text)
	}
	if text = b.pieces[0]; len(b.pieces) > 1 {
		text = s.Method(s.Str(""), "join", s.T.NewTuple(b.pieces...))
	}
	b.pieces = b.pieces[:0]
	return text
}

// flush gives the text to the last node. That has some already if a comment was left out in between.
func (b *builder) flush(s *core.Script) {
	text := b.takeText(s)
	if text.Absent() || b.last.Absent() {
		return
	}
	after := func(before core.Value) core.Value {
		if before.IsNone() {
			return text
		}
		return s.Binary(core.Add, before, text)
	}
	switch e := plainElement(b.last); {
	case e != nil && b.isClosed:
		e.tail = after(e.tail)
	case e != nil:
		e.text = after(e.text)
	case b.isClosed:
		s.SetAttr(b.last, "tail", after(s.Attr(b.last, "tail")))
	default:
		s.SetAttr(b.last, "text", after(s.Attr(b.last, "text")))
	}
}

// plainElement returns nil for any node that could have behaviour of its own.
func plainElement(node core.Value) *element {
	if node.Type() != elementType {
		return nil
	}
	return core.As[element](node)
}

// adopt appends a node to the innermost one that is open.
func (b *builder) adopt(s *core.Script, node core.Value) {
	parent := b.open[len(b.open)-1]
	if e := plainElement(parent); e == nil {
		s.Method(parent, "append", node)
	} else if areElements(s, node) {
		e.children.Append(s.T, node)
	}
}

// start opens an element, which keeps attrib. That may be nil.
func (b *builder) start(s *core.Script, tag core.Value, attrib *core.Dict) core.Value {
	var node core.Value
	if b.flush(s); b.elementFactory.Given() {
		node = s.Call(b.elementFactory, tag, orNewDict(s.T, attrib).Value())
	} else {
		node = newElement(s.T, elementType, tag, unlessEmpty(attrib)).Value()
	}
	switch {
	case !s.OK():
	case len(b.open) > 0:
		b.adopt(s, node)
	case b.root.Absent():
		b.root = node
	default:
		s.Raise(parseError, "multiple elements on top level")
	}
	if s.OK() {
		b.open, b.last, b.isClosed = append(b.open, node), node, false
		b.report(s, startEvent, node)
	}
	return node
}

func (b *builder) end(s *core.Script, _ []core.Value) core.Value {
	if b.flush(s); len(b.open) == 0 {
		return s.Raise(core.IndexError, "pop from empty stack")
	}
	node := b.open[len(b.open)-1]
	b.open, b.last, b.isClosed = b.open[:len(b.open)-1], node, true
	b.report(s, endEvent, node)
	return node
}

// addAside makes the node of a comment or an instruction from its parts. With no factory, the parts stand for it.
func (b *builder) addAside(s *core.Script, how aside, kind event, parts []core.Value) core.Value {
	node := parts[0]
	if b.flush(s); how.factory.Given() {
		node = s.Call(how.factory, parts...)
	} else if len(parts) > 1 {
		node = s.T.NewTuple(parts...)
	}
	if how.isInserted && len(b.open) > 0 && s.OK() {
		b.adopt(s, node)
		b.last, b.isClosed = node, true
	}
	b.report(s, kind, node)
	return node
}

func defineBuilder() {
	builderType.Define(&core.Spec{
		Doc: "Builds a tree from calls of start, data and end.",
		Methods: []core.Def{
			{Sig: "__new__(cls, /, *args, **kwargs)", Fn: core.NewAny},
			method("__init__(self, /, element_factory=None, *, comment_factory=None, pi_factory=None, "+
				"insert_comments: bool = False, insert_pis: bool = False)", "", (*builder).initialize),
			method("start(self, tag, attrs, /)", "Open an element, and return it.", func(b *builder, s *core.Script, args []core.Value) core.Value {
				if !isArgument(s, "start() argument 2", args[1], core.DictType) {
					return core.None
				}
				return b.start(s, args[0], args[1].Dict())
			}),
			method("data(self, data, /)", "Add text.", (*builder).data),
			method("end(self, tag, /)", "Close the innermost element, and return it.", (*builder).end),
			method("comment(self, text, /)", "Make a comment, and return it.", func(b *builder, s *core.Script, args []core.Value) core.Value {
				return b.addAside(s, b.comments, commentEvent, args)
			}),
			method("pi(self, target, text=None, /)", "Make a processing instruction, and return it.", func(b *builder, s *core.Script, args []core.Value) core.Value {
				return b.addAside(s, b.instructions, instructionEvent, args)
			}),
			method("close(self, /)", "Return the root.", func(b *builder, _ *core.Script, _ []core.Value) core.Value { return b.root.Or(core.None) }),
		},
	})
}
