// Package expat is the pyexpat module, on which Lib's xml package and plistlib are built.
//
// It is a parser of XML 1.0 with namespaces that is pushed its input, and calls the
// program's handlers as the Expat library does. It does not validate, and reads no
// external entity unless a handler does. Go code drives the same parser through a [Reader].
package expat

import (
	"maps"
	"math"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type call = osconv.Call

var (
	errorType  = core.PlanException("xml.parsers.expat.ExpatError", &core.ExceptionType)
	parserType = core.Plan("pyexpat.xmlparser", core.Struct[parser], &core.ObjectType, 0)
)

// Module defines the pyexpat module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "pyexpat",
		Setup: defineTypes,
		Doc:   "A parser of XML, with the interface of the Expat library.",
		Types: []*core.Type{errorType},
		Funcs: []core.Def{
			osconv.Func("ErrorString(code: int, /)", func(c *call) core.Value {
				if c.N(0) < 1 || c.N(0) > len(problems) {
					return core.None
				}
				return c.T.Text(problems[c.N(0)-1].message)
			}),
			osconv.Func("ParserCreate(encoding: str|None = None, namespace_separator: str|None = None, intern=?)", newParser),
		},
		Init: initModule,
	}
}

func initModule(t *core.Thread, m *core.Module) error {
	s, errors, model := t.Script(), t.NewModule("pyexpat.errors"), t.NewModule("pyexpat.model")
	codes, messages := t.NewDict(), t.NewDict()
	for i, p := range problems {
		errors.Set(t, "XML_ERROR_"+p.name, t.Text(p.message))
		codes.SetStr(t.NewStr(p.message), core.Int(i+1))
		s.Fail(messages.Set(t, core.Int(i+1), t.Text(p.message)))
	}
	errors.SetAll(t, map[string]core.Value{"codes": codes.Value(), "messages": messages.Value()})
	number := func(m *core.Module, prefix string, first int, names string) {
		for i, name := range strings.Fields(names) {
			m.Set(t, prefix+name, core.Int(first+i))
		}
	}
	number(model, "XML_CTYPE_", modelEmpty, "EMPTY ANY MIXED NAME CHOICE SEQ")
	number(model, "XML_CQUANT_", 0, "NONE OPT REP PLUS")
	number(m, "XML_PARAM_ENTITY_PARSING_", 0, "NEVER UNLESS_STANDALONE ALWAYS")
	t.Modules.SetStr(t.Intern("pyexpat.errors"), errors.Value())
	t.Modules.SetStr(t.Intern("pyexpat.model"), model.Value())
	m.SetAll(t, map[string]core.Value{
		"errors": errors.Value(), "model": model.Value(), "error": errorType.Value(), "XMLParserType": parserType.Value(),
		"native_encoding": t.Text("UTF-8"), "features": t.NewList(nil).Value(),
		"EXPAT_VERSION": t.Text("expat_" + Version), "version_info": t.NewTuple(core.Int(2), core.Int(6), core.Int(3)),
	})
	return s.Err
}

// A handler is one of the parser's attributes that the program sets to a function.
type handler int

const (
	onStartElement handler = iota
	onEndElement
	onProcessingInstruction
	onCharacterData
	onUnparsedEntityDecl
	onNotationDecl
	onStartNamespaceDecl
	onEndNamespaceDecl
	onComment
	onStartCdataSection
	onEndCdataSection
	onDefault
	onNotStandalone
	onExternalEntityRef
	onStartDoctypeDecl
	onEndDoctypeDecl
	onEntityDecl
	onXMLDecl
	onElementDecl
	onAttlistDecl
	onSkippedEntity
	handlerCount
)

const handlerNames = "StartElement EndElement ProcessingInstruction CharacterData UnparsedEntityDecl NotationDecl " +
	"StartNamespaceDecl EndNamespaceDecl Comment StartCdataSection EndCdataSection Default NotStandalone ExternalEntityRef " +
	"StartDoctypeDecl EndDoctypeDecl EntityDecl XmlDecl ElementDecl AttlistDecl SkippedEntity"

// settings are what the parser of an external entity takes over from its parent.
type settings struct {
	handlers                                     [handlerCount]core.Value
	keepsEntities                                bool // DefaultHandler is set, not DefaultHandlerExpand
	buffersText, ordered, specifiedOnly, triples bool
	bufferSize                                   int
	defersReparse, readsParameters               bool
	hasNamespaces                                bool
	opener, separator                            string // around the URI in a name
	intern, base                                 core.Value
	*doctype
}

func newParser(c *call) core.Value {
	p := core.New[parser](c.T, parserType)
	p.settings = settings{
		bufferSize: 8192, defersReparse: true, base: core.None, intern: c.Args[2].Or(c.T.NewDict().Value()), doctype: newDoctype(),
	}
	p.begin(c.Script, c.Args[0], inProlog)
	if p.hasNamespaces = c.Args[1].Given(); p.hasNamespaces {
		p.separator = c.Text(c.Args[1])
	}
	switch {
	case len(p.separator) > 1:
		return c.Raise(core.ValueError, "namespace_separator must be at most one character, omitted, or None")
	case p.intern.Given() && p.intern.Dict() == nil:
		return c.Raise(core.TypeError, "intern must be a dictionary")
	}
	return p.Value()
}

// entityParser makes the parser for an external entity. A context of None means a part of the DTD.
func (p *parser) entityParser(c *call) core.Value {
	child := core.New[parser](c.T, parserType)
	child.settings, child.isEntity = p.settings, true
	child.begin(c.Script, c.Args[2], map[bool]stage{true: inContent, false: inSubset}[c.Args[1].Given()])
	child.namespaces = maps.Clone(p.namespaces)
	return child.Value()
}

func (p *parser) parseFile(c *call) core.Value {
	const chunkSize = 64 << 10
	read := c.LookupAttr(c.Args[1], "read")
	if read.Absent() {
		return c.Raise(core.TypeError, "argument must have 'read' attribute")
	}
	for final := false; !final && c.Err == nil; {
		chunk := c.Call(read, core.Int(chunkSize))
		if chunk.Type().Buffer == nil {
			return c.Raise(core.TypeError, "read() did not return a bytes object (type=%s)", chunk.TypeName())
		}
		final = c.Len(chunk) == 0
		run{p, c.Script}.parse(chunk, final)
	}
	return core.Int(1)
}

// attribute defines an attribute whose change first hands over the text that is buffered.
func attribute(name string, get func(p *parser) core.Value, set func(r run, v core.Value)) core.Getter {
	getter := core.Field(name, func(_ *core.Thread, p *parser) core.Value { return get(p) })
	getter.Set = func(t *core.Thread, self, value core.Value) error {
		r := run{core.As[parser](self), t.Script()}
		if value.Absent() {
			return core.RuntimeError.Errorf("Cannot delete attribute")
		}
		if name == "CharacterDataHandler" || strings.HasPrefix(name, "buffer_") {
			r.flushText()
		}
		set(r, value)
		r.names.forget()
		return r.Err
	}
	return getter
}

func flag(name string, field func(p *parser) *bool) core.Getter {
	return attribute(name, func(p *parser) core.Value { return core.Bool(*field(p)) }, func(r run, v core.Value) { *field(r.parser) = r.Truth(v) })
}

func handlerAttribute(name string, h handler) core.Getter {
	return attribute(name, func(p *parser) core.Value { return p.handlers[h].Or(core.None) }, func(r run, v core.Value) {
		if r.handlers[h] = v; h == onDefault {
			r.keepsEntities = v.Given() && name == "DefaultHandler"
		}
	})
}

func setBufferSize(r run, v core.Value) {
	switch {
	case !v.Is(core.IntType):
		r.Raise(core.TypeError, "buffer_size must be an integer")
	case r.Int(v) <= 0:
		r.Raise(core.ValueError, "buffer_size must be greater than zero")
	case r.Int(v) > math.MaxInt32:
		r.Raise(core.ValueError, "buffer_size must not be greater than %d", math.MaxInt32)
	default:
		r.bufferSize = r.Int(v)
	}
}

func attributes() []core.Getter {
	number := func(name string, get func(p *parser) int) core.Getter {
		return core.Field(name, func(_ *core.Thread, p *parser) core.Value { return core.Int(get(p)) })
	}
	all := []core.Getter{
		handlerAttribute("DefaultHandlerExpand", onDefault),
		flag("buffer_text", func(p *parser) *bool { return &p.buffersText }),
		flag("namespace_prefixes", func(p *parser) *bool { return &p.triples }),
		flag("ordered_attributes", func(p *parser) *bool { return &p.ordered }),
		flag("specified_attributes", func(p *parser) *bool { return &p.specifiedOnly }),
		attribute("buffer_size", func(p *parser) core.Value { return core.Int(p.bufferSize) }, setBufferSize),
		number("buffer_used", func(p *parser) int { return len(p.buffered) }),
		number("ErrorCode", func(p *parser) int { return int(p.problem) }),
		core.Member("intern", func(p *parser) core.Value { return p.intern }),
	}
	for _, when := range []string{"Current", "Error"} {
		all = append(all,
			number(when+"LineNumber", func(p *parser) int { return p.position().line }),
			number(when+"ColumnNumber", func(p *parser) int { return p.position().column }),
			number(when+"ByteIndex", func(p *parser) int { return p.position().index }))
	}
	for h, name := range strings.Fields(handlerNames) {
		all = append(all, handlerAttribute(name+"Handler", handler(h)))
	}
	return all
}

func defineTypes() {
	setter := func(sig string, result core.Value, set func(p *parser, v core.Value)) core.Def {
		return core.Def{Sig: sig, Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
			set(core.As[parser](args[0]), args[1])
			return result, nil
		}}
	}
	parserType.Define(&core.Spec{Getters: attributes(), Methods: []core.Def{
		osconv.Method("Parse(self, data, isfinal: bool = False, /)", func(p *parser, c *call) core.Value {
			run{p, c.Script}.parse(c.Args[1], c.Args[2].Bool())
			return core.Int(1)
		}),
		osconv.Method("ParseFile(self, file, /)", (*parser).parseFile),
		osconv.Method("ExternalEntityParserCreate(self, context: str|None, encoding: str = ?, /)", (*parser).entityParser),
		osconv.Method("GetBase(self)", func(p *parser, _ *call) core.Value { return p.base }),
		osconv.Method("GetInputContext(self)", func(p *parser, c *call) core.Value {
			if !p.isParsing {
				return core.None
			}
			return c.T.NewBytes(p.input[p.event:])
		}),
		osconv.Method("GetReparseDeferralEnabled(self)", func(p *parser, _ *call) core.Value { return core.Bool(p.defersReparse) }),
		setter("SetParamEntityParsing(self, flag: int, /)", core.Int(1), func(p *parser, v core.Value) { p.readsParameters = v.Int() != 0 }),
		setter("SetBase(self, base: str, /)", core.None, func(p *parser, v core.Value) { p.base = v }),
		setter("SetReparseDeferralEnabled(self, flag: bool, /)", core.None, func(p *parser, v core.Value) { p.defersReparse = v.Bool() }),
		setter("UseForeignDTD(self, flag: bool = True, /)", core.None, func(p *parser, v core.Value) { p.wantsForeignDTD = v.Bool() }),
	}})
}
