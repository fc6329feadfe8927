package expat

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

const (
	xmlNamespace   = "http://www.w3.org/XML/1998/namespace"
	xmlnsNamespace = "http://www.w3.org/2000/xmlns/"
)

// An element is one whose end tag has yet to come.
type element struct {
	tag      string
	name     core.Value
	shadowed []binding // what each prefix that it declares meant before
}

type binding struct{ prefix, uri string }

type attr struct {
	name, value string
	key         core.Value // the name as it is reported
	offset      int
	isDefault   bool
	isPlain     bool // the value needs no normalizing
}

func (r run) startTag(s *scanner) {
	tag := r.qualifiedName(s)
	attrs := r.attrs[:0]
	for s.space() && s.peek() != '>' && s.peek() != '/' {
		a := attr{offset: s.at}
		a.name = r.qualifiedName(s)
		s.equals()
		a.value, a.isPlain = s.quotedValue()
		attrs = append(attrs, a)
	}
	r.attrs = attrs
	isEmpty := s.skipByte('/')
	if s.expect(">"); s.isBroken {
		return
	}
	if r.stage == inProlog {
		r.stage = inContent
		r.readForeignDTD()
	}
	var e element
	if attrs = r.complete(s, tag, attrs); r.hasNamespaces && len(attrs) > 0 {
		attrs = slices.DeleteFunc(attrs, func(a attr) bool { return r.declare(&e, a) })
	}
	r.resolveAll(s, attrs)
	known := r.resolve(tag, true)
	e.tag, e.name = known.written, known.value
	switch r.open = append(r.open, e); {
	case r.Err != nil:
	case r.listener != nil && len(attrs) == 0:
		r.listener.StartElement(r.Script, e.name, nil)
	case r.listener != nil:
		r.listener.StartElement(r.Script, e.name, r.attributeDict(attrs))
	case r.has(onStartElement):
		r.report(onStartElement, e.name, r.attributes(attrs))
	case !isEmpty || !r.has(onEndElement):
		r.pass(s)
	}
	if isEmpty {
		if s.isInput && r.Err == nil {
			r.event = s.at
		}
		r.report(onEndElement, e.name)
		r.closeElement()
	}
}

// complete normalizes the attributes of a tag, and adds those that the DTD has defaults for.
func (r run) complete(s *scanner, tag string, attrs []attr) []attr {
	r.checkDistinct(s, attrs)
	list := r.attributeLists[tag]
	for i := range attrs {
		if a := &attrs[i]; !a.isPlain || list != nil {
			a.value = r.attributeValue(a.value, list != nil && list.isTokens[a.name])
		}
	}
	if list != nil {
		given := make(map[string]bool, len(attrs))
		for _, a := range attrs {
			given[a.name] = true
		}
		for _, a := range list.defaults {
			if !given[a.name] {
				a.offset = s.start
				attrs = append(attrs, a)
			}
		}
	}
	return attrs
}

// checkDistinct refuses a name that comes twice.
func (r run) checkDistinct(s *scanner, attrs []attr) {
	const few = 16 // which are quicker to compare than to hash
	if len(attrs) <= few {
		for i := 1; i < len(attrs); i++ {
			for j := range i {
				if attrs[i].name == attrs[j].name {
					r.failAt(s, attrs[i].offset, badDuplicateAttribute)
				}
			}
		}
		return
	}
	seen := make(map[string]bool, len(attrs))
	for _, a := range attrs {
		if seen[a.name] {
			r.failAt(s, a.offset, badDuplicateAttribute)
		}
		seen[a.name] = true
	}
}

func (r run) attributes(attrs []attr) core.Value {
	if r.specifiedOnly {
		attrs = slices.DeleteFunc(attrs, func(a attr) bool { return a.isDefault })
	}
	if r.ordered {
		items := make([]core.Value, 0, 2*len(attrs))
		for _, a := range attrs {
			items = append(items, a.key, r.str(a.value))
		}
		return r.T.NewList(items).Value()
	}
	return r.attributeDict(attrs).Value()
}

func (r run) attributeDict(attrs []attr) *core.Dict {
	dict := r.T.NewDictSized(len(attrs))
	for i := range attrs {
		r.Fail(dict.Set(r.T, attrs[i].key, r.str(attrs[i].value)))
	}
	return dict
}

// declare reports whether an attribute declares a namespace, and if so binds it for an element.
func (r run) declare(e *element, a attr) bool {
	if !strings.HasPrefix(a.name, "xmlns") {
		return false
	}
	head, prefix, _ := strings.Cut(a.name, ":")
	switch {
	case head != "xmlns":
		return false
	case prefix == "xmlns" || a.value == xmlnsNamespace:
		r.fail(badReservedPrefixXMLNS)
	case (prefix == "xml") != (a.value == xmlNamespace):
		r.fail(badReservedPrefixXML)
	case prefix != "" && a.value == "":
		r.fail(badUndeclaringPrefix)
	case r.separator != "" && strings.Contains(a.value, r.separator) && !strings.ContainsAny(r.separator, uriPunctuation):
		r.fail(badSyntax) // the program could not split the names again
	}
	prefix = strings.Clone(prefix)
	e.shadowed = append(e.shadowed, binding{prefix, r.namespaces[prefix]})
	r.bind(prefix, strings.Clone(a.value))
	r.report(onStartNamespaceDecl, r.nameOrNone(prefix), r.nameOrNone(a.value))
	return true
}

const uriPunctuation = "%-._~:/?#[]@!$&'()*+,;="

func (r run) endTag(s *scanner) {
	switch tag := s.name(); {
	case !s.close():
	case len(r.open) == 0 || !s.isInput && len(r.open) == 1 && !r.isEntity:
		r.fail(badAsyncEntity)
	case tag != r.open[len(r.open)-1].tag:
		r.failAt(s, s.start+len("</"), badTagMismatch)
	default:
		r.reportToken(s, onEndElement, r.open[len(r.open)-1].name)
		r.closeElement()
	}
}

func (r run) closeElement() {
	e := r.open[len(r.open)-1]
	if r.open = r.open[:len(r.open)-1]; len(r.open) == 0 && !r.isEntity {
		r.stage = inEpilog
	}
	for _, b := range slices.Backward(e.shadowed) {
		r.bind(b.prefix, b.uri)
		r.report(onEndNamespaceDecl, r.nameOrNone(b.prefix))
	}
}
