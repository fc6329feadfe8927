package expat

import (
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
)

// Version names the release of Expat whose behaviour this is.
const Version = "2.6.3"

// A Listener hears of a document in Go, in the place of pyexpat's handlers. It stops the parser by failing the
// script. A name that is in a namespace comes as "{uri}local", and a prefix, URI or identifier that is missing as None.
type Listener interface {
	// StartElement gets nil if there are no attributes.
	StartElement(s *core.Script, name core.Value, attributes *core.Dict)
	EndElement(s *core.Script, name core.Value)
	// Characters must copy the text to keep it.
	Characters(s *core.Script, text string)
	Comment(s *core.Script, text core.Value)
	Instruction(s *core.Script, target, data core.Value)
	StartNamespace(s *core.Script, prefix, uri core.Value)
	EndNamespace(s *core.Script, prefix core.Value)
	Doctype(s *core.Script, name, public, system core.Value)
	// Entity is asked about a reference that the parser cannot expand, and reports whether it knows the name.
	Entity(s *core.Script, name core.Value) bool
	// Malformed returns the exception for a fault in the document.
	Malformed(s *core.Script, message string, code, line, column int) error
}

// A Reader parses one document, with namespaces, for a Listener.
type Reader struct {
	nothing core.Value // b"", and first, or the walk would take a Reader for the object that a parser starts with
	parser  parser
}

// NewReader returns a Reader. An encoding other than None overrides the document's. With joinsLines, text is not
// cut at the end of each line as Expat cuts it.
func NewReader(s *core.Script, listener Listener, encoding core.Value, joinsLines bool) *Reader {
	r := &Reader{s.T.NewBytes(""), parser{listener: listener, joinsLines: joinsLines, settings: settings{
		defersReparse: true, hasNamespaces: true, opener: "{", separator: "}",
		intern: s.T.NewDict().Value(), base: core.None, doctype: newDoctype(),
	}}}
	r.parser.begin(s, encoding, inProlog)
	return r
}

// Feed parses the next part of the document, which is a str or bytes-like.
func (r *Reader) Feed(s *core.Script, data core.Value) { run{&r.parser, s}.parse(data, false) }

// Flush parses the input that was put off until more would come.
func (r *Reader) Flush(s *core.Script) {
	r.parser.defersReparse = false
	r.Feed(s, r.nothing)
	r.parser.defersReparse = true
}

// Close ends the document.
func (r *Reader) Close(s *core.Script) { run{&r.parser, s}.parse(r.nothing, true) }

// tell is report for a listener. Start tags and text reach it by shorter ways.
func (r run) tell(h handler, args []core.Value) {
	switch h {
	case onEndElement:
		r.listener.EndElement(r.Script, args[0])
	case onComment:
		r.listener.Comment(r.Script, args[0])
	case onProcessingInstruction:
		r.listener.Instruction(r.Script, args[0], args[1])
	case onStartNamespaceDecl:
		r.listener.StartNamespace(r.Script, args[0], args[1])
	case onEndNamespaceDecl:
		r.listener.EndNamespace(r.Script, args[0])
	case onStartDoctypeDecl:
		r.listener.Doctype(r.Script, args[0], args[2], args[1])
	default:
	}
}

// askForEntity leaves a reference to the listener.
func (r run) askForEntity(name string) {
	if !r.listener.Entity(r.Script, r.str(name)) {
		r.failWith(badUndefinedEntity, fmt.Sprintf(" %.100s", "&"+name+";"))
	}
}
