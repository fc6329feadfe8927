package expat

import (
	"cmp"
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
	offset      int
	isDefault   bool
}

func (r run) startTag(s *scanner) {
	tag := s.name()
	attrs := r.attrs[:0]
	for s.space() && s.peek() != '>' && s.peek() != '/' {
		a := attr{offset: s.at}
		a.name = s.name()
		s.equals()
		if a.value = s.quoted(); !s.isBroken && strings.Contains(a.value, "<") {
			s.at, s.isBroken = s.at-1-len(a.value)+strings.Index(a.value, "<"), true
		}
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
	if attrs = r.complete(s, tag, attrs); r.hasNamespaces {
		e.tag = strings.Clone(tag)
		attrs = slices.DeleteFunc(attrs, func(a attr) bool { return r.declare(&e, a) })
		for i := range attrs {
			attrs[i].name = r.qualify(attrs[i].name, false)
		}
		r.checkDistinct(s, attrs)
		tag = r.qualify(tag, true)
	}
	name := r.str(tag)
	e.tag, e.name = cmp.Or(e.tag, name.Str().String()), r.interned(name)
	if r.open = append(r.open, e); r.has(onStartElement) {
		r.report(onStartElement, e.name, r.attributes(attrs))
	} else if !isEmpty || !r.has(onEndElement) {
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
	for i, a := range attrs {
		attrs[i].value = r.attributeValue(a.value, list != nil && list.isTokens[a.name])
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
	const few = 8 // which are quicker to compare than to hash
	var seen map[string]bool
	if len(attrs) > few {
		seen = make(map[string]bool, len(attrs))
	}
	for i, a := range attrs {
		if seen[a.name] || seen == nil && slices.ContainsFunc(attrs[:i], func(b attr) bool { return b.name == a.name }) {
			r.failAt(s, a.offset, badDuplicateAttribute)
		} else if seen != nil {
			seen[a.name] = true
		}
	}
}

func (r run) attributes(attrs []attr) core.Value {
	if r.specifiedOnly {
		attrs = slices.DeleteFunc(attrs, func(a attr) bool { return a.isDefault })
	}
	if r.ordered {
		items := make([]core.Value, 0, 2*len(attrs))
		for _, a := range attrs {
			items = append(items, r.name(a.name), r.str(a.value))
		}
		return r.T.NewList(items).Value()
	}
	dict := r.T.NewDict()
	for _, a := range attrs {
		r.Fail(dict.Set(r.T, r.name(a.name), r.str(a.value)))
	}
	return dict.Value()
}

// declare reports whether an attribute declares a namespace, and if so binds it for an element.
func (r run) declare(e *element, a attr) bool {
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
	r.namespaces[prefix] = strings.Clone(a.value)
	r.report(onStartNamespaceDecl, r.nameOrNone(prefix), r.nameOrNone(a.value))
	return true
}

const uriPunctuation = "%-._~:/?#[]@!$&'()*+,;="

// qualify puts the URI of a name's namespace in the place of its prefix.
func (r run) qualify(name string, takesDefault bool) string {
	prefix, local, hasPrefix := strings.Cut(name, ":")
	if !hasPrefix {
		if prefix, local = "", name; !takesDefault || r.namespaces[""] == "" {
			return name
		}
	} else if prefix == "" || local == "" || strings.Contains(local, ":") {
		r.fail(badInvalidToken)
	}
	uri := r.namespaces[prefix]
	if uri == "" {
		r.fail(badUnboundPrefix)
	}
	if r.triples && hasPrefix {
		local += r.separator + prefix
	}
	return uri + r.separator + local
}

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
		r.namespaces[b.prefix] = b.uri
		r.report(onEndNamespaceDecl, r.nameOrNone(b.prefix))
	}
}
