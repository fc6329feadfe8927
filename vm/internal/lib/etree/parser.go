package etree

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/expat"
)

// A parser is an XMLParser: an [expat.Listener] that passes what it hears to a target.
type parser struct {
	core.Object
	reader   *expat.Reader // nil until __init__ has run
	entities *core.Dict
	target   core.Value
	builder  *builder // the target, if it is a plain TreeBuilder, which needs no Python calls

	// The target's methods, or absent values.
	start, end, data, comment, instruction, startNamespace, endNamespace, doctype, close core.Value
}

var parserType = core.Plan("xml.etree.ElementTree.XMLParser", core.Struct[parser], &core.ObjectType, core.BaseType)

func (p *parser) initialize(s *core.Script, args []core.Value) core.Value {
	target, encoding := args[0], args[1]
	if target.IsNone() {
		target = core.New[builder](s.T, builderType).Value()
	}
	find := func(name string) core.Value { return s.LookupAttr(target, name) }
	fresh := parser{
		entities: s.T.NewDict(), target: target,
		startNamespace: find("start_ns"), endNamespace: find("end_ns"), start: find("start"), data: find("data"), end: find("end"),
		comment: find("comment"), instruction: find("pi"), close: find("close"), doctype: find("doctype"),
	}
	if target.Type() == builderType {
		fresh.builder = core.As[builder](target)
	}
	if fresh.reader = expat.NewReader(s, p, encoding, fresh.builder != nil); s.OK() {
		fresh.Object = p.Object
		*p = fresh
	}
	return core.None
}

// tell calls a method of the target, if it has it.
func tell(s *core.Script, method core.Value, args ...core.Value) core.Value {
	if method.Absent() {
		return core.None
	}
	return s.Call(method, args...)
}

func (p *parser) StartElement(s *core.Script, name core.Value, attributes *core.Dict) {
	if p.builder != nil {
		p.builder.start(s, name, attributes)
	} else {
		tell(s, p.start, name, orNewDict(s.T, attributes).Value())
	}
}

func (p *parser) EndElement(s *core.Script, name core.Value) {
	if p.builder != nil {
		p.builder.end(s, nil)
	} else {
		tell(s, p.end, name)
	}
}

func (p *parser) Characters(s *core.Script, text string) {
	if p.builder != nil {
		p.builder.addParsed(s, text)
	} else {
		tell(s, p.data, s.T.TextFromBytes(core.ReadOnlyBytes(text)))
	}
}

func (p *parser) Comment(s *core.Script, text core.Value) { tell(s, p.comment, text) }

func (p *parser) Instruction(s *core.Script, target, data core.Value) {
	tell(s, p.instruction, target, data)
}

func (p *parser) StartNamespace(s *core.Script, prefix, uri core.Value) {
	if prefix, uri = orEmpty(s, prefix), orEmpty(s, uri); p.builder != nil {
		p.builder.report(s, startNamespaceEvent, s.T.NewTuple(prefix, uri))
	} else {
		tell(s, p.startNamespace, prefix, uri)
	}
}

func (p *parser) EndNamespace(s *core.Script, prefix core.Value) {
	if p.builder != nil {
		p.builder.report(s, endNamespaceEvent, core.None)
	} else {
		tell(s, p.endNamespace, orEmpty(s, prefix))
	}
}

func (p *parser) Doctype(s *core.Script, name, public, system core.Value) {
	if p.doctype.Absent() && s.HasAttr(p.Value(), "doctype") {
		s.Fail(s.T.Warn(core.RuntimeWarning, "The doctype() method of XMLParser is ignored.  Define doctype() method on the TreeBuilder target."))
	}
	tell(s, p.doctype, name, public, system)
}

func (p *parser) Entity(s *core.Script, name core.Value) bool {
	text := s.Check(p.entities.Get(s.T, name))
	if !text.Absent() {
		tell(s, p.data, text)
	}
	return !text.Absent()
}

func (p *parser) Malformed(s *core.Script, message string, code, line, column int) error {
	exc := parseError.New(s.Str(message))
	s.SetAttr(exc.Value(), "code", core.Int(code))
	s.SetAttr(exc.Value(), "position", s.T.NewTuple(core.Int(line), core.Int(column)))
	return exc
}

func (p *parser) feed(s *core.Script, args []core.Value) core.Value {
	p.reader.Feed(s, args[0])
	return core.None
}

func (p *parser) flush(s *core.Script, _ []core.Value) core.Value {
	p.reader.Flush(s)
	return core.None
}

func (p *parser) finish(s *core.Script, _ []core.Value) core.Value {
	p.reader.Close(s)
	return tell(s, p.close)
}

func (p *parser) parseWhole(s *core.Script, args []core.Value) core.Value {
	const chunkSize = 64 << 10
	for read := s.Attr(args[0], "read"); s.Going(); {
		chunk := s.Call(read, core.Int(chunkSize))
		if text, _ := textOf(chunk); text == "" {
			break
		}
		p.reader.Feed(s, chunk)
	}
	if p.reader.Close(s); p.builder == nil {
		return core.None
	}
	return tell(s, p.close)
}

func (p *parser) setEvents(s *core.Script, args []core.Value) core.Value {
	if p.builder == nil {
		return s.Raise(core.TypeError, "event handling only supported for ElementTree.TreeBuilder targets")
	}
	p.builder.setEvents(s, args[0], args[1])
	return core.None
}

func defineParser() {
	initialized := func(sig, doc string, body func(*parser, *core.Script, []core.Value) core.Value) core.Def {
		return method(sig, doc, func(p *parser, s *core.Script, args []core.Value) core.Value {
			if p.reader == nil {
				return s.Raise(core.ValueError, "XMLParser.__init__() wasn't called")
			}
			return body(p, s, args)
		})
	}
	parserType.Define(&core.Spec{
		Doc: "Parses XML, and reports it to a target, which is a TreeBuilder unless another is given.",
		Methods: []core.Def{
			{Sig: "__new__(cls, /, *args, **kwargs)", Fn: core.NewAny},
			method("__init__(self, /, *, target=None, encoding: str|None = None)", "", (*parser).initialize),
			initialized("feed(self, data, /)", "Parse the next part of the document.", (*parser).feed),
			initialized("flush(self, /)", "Parse the input that was put off until more would come.", (*parser).flush),
			initialized("close(self, /)", "End the document, and return what the target's close returns.", (*parser).finish),
			initialized("_parse_whole(self, file, /)", "", (*parser).parseWhole),
			initialized("_setevents(self, events_queue, events_to_report=None, /)", "", (*parser).setEvents),
		},
		Getters: []core.Getter{
			core.Member("entity", func(p *parser) core.Value { return core.OrNone(p.entities) }),
			core.Member("target", func(p *parser) core.Value { return p.target }),
			core.Field("version", func(t *core.Thread, _ *parser) core.Value { return t.Text("Expat " + expat.Version) }),
		},
	})
}
