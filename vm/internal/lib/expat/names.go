package expat

import (
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
)

// A nameCache spares most names of elements and attributes the search for their namespace, and the interning.
type nameCache struct {
	entries [64]knownName
	epoch   int // only its entries are good
}

type knownName struct {
	written string
	value   core.Value
	epoch   int
}

func (c *nameCache) forget() { c.epoch++ }

// place returns the entry for a name. An element's is never an attribute's, which takes no default namespace.
func (c *nameCache) place(name string, isElement bool) *knownName {
	n := len(name)
	hash := (n + 3*int(name[0]) + 5*int(name[n/2]) + 7*int(name[n-1])) * 2
	if isElement {
		hash++
	}
	return &c.entries[hash%len(c.entries)]
}

// qualifiedName reads a name in a start tag. With namespaces, a colon can only stand between two names.
func (r run) qualifiedName(s *scanner) string {
	name := s.name()
	if colon := strings.IndexByte(name, ':'); colon >= 0 && r.hasNamespaces && !s.ranOut {
		local := name[colon+1:]
		switch first, _ := utf8.DecodeRuneInString(local); {
		case colon == 0:
			s.at, s.isBroken = s.at-len(name), true
		case !startsName(first):
			s.at, s.isBroken = s.at-len(local), true
		case strings.Contains(local, ":"):
			s.at, s.isBroken = s.at-len(local)+strings.IndexByte(local, ':'), true
		}
	}
	return name
}

func (r run) bind(prefix, uri string) {
	if r.namespaces[prefix] != uri {
		r.namespaces[prefix] = uri
		r.names.forget()
	}
}

// resolve returns a name as it is reported, in an entry that is good until the next call.
func (r run) resolve(name string, isElement bool) *knownName {
	known := r.names.place(name, isElement)
	if known.written != name || known.epoch != r.names.epoch {
		full := name
		if r.hasNamespaces {
			full = r.qualify(name, isElement)
		}
		*known = knownName{strings.Clone(name), r.name(full), r.names.epoch}
	}
	return known
}

// resolveAll gives attributes their keys. Two prefixes of one namespace can make those the same.
func (r run) resolveAll(s *scanner, attrs []attr) {
	isQualified := false
	for i := range attrs {
		a := &attrs[i]
		a.key = r.resolve(a.name, false).value
		if full := a.key.Str(); full != nil && full.String() != a.name {
			a.name, isQualified = full.String(), true
		}
		a.offset = s.start // where Expat reports that
	}
	if isQualified {
		r.checkDistinct(s, attrs)
	}
}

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
	return r.opener + uri + r.separator + local
}
