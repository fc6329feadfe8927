package expat

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A doctype is what the DTD has declared.
type doctype struct {
	entities, parameters map[string]*entity
	attributeLists       map[string]*attributeList
	subset               *source // the external part, if there is one
	hasDoctype           bool
	isStandalone         bool
	isPartlyUnread       bool // it refers to declarations outside the document
	expanded             int  // bytes that entities have added
}

func newDoctype() *doctype {
	return &doctype{entities: map[string]*entity{}, parameters: map[string]*entity{}, attributeLists: map[string]*attributeList{}}
}

// A source is where something external is. Each part is a str or None.
type source struct{ base, system, public core.Value }

type entity struct {
	text, notation     string
	isExternal, isOpen bool
	source
}

type attributeList struct {
	isTokens map[string]bool // for each attribute that is declared
	defaults []attr
}

func (d *doctype) knowsAllEntities() bool { return !d.isPartlyUnread || d.isStandalone }

// externalID reads "SYSTEM literal" or "PUBLIC literal literal", if one comes. A notation may lack the last literal.
func (r run) externalID(s *scanner, isNotation bool) (_ source, found bool) {
	id := source{r.base, core.None, core.None}
	switch {
	case s.skip("PUBLIC"):
		s.require(s.space())
		id.public = r.name(strings.Join(strings.Fields(s.quoted()), " "))
		if s.space(); isNotation && !s.atQuote() {
			return id, true
		}
	case s.skip("SYSTEM"):
		s.require(s.space())
	default:
		return id, false
	}
	id.system = r.name(s.quoted())
	return id, true
}

func (r run) doctypeHead(s *scanner) {
	s.require(s.space())
	name := s.name()
	s.space()
	id, isExternal := r.externalID(s, false)
	s.space()
	hasSubset := s.skip("[")
	if !hasSubset {
		s.expect(">")
	}
	if s.isBroken {
		return
	}
	if r.hasDoctype = true; isExternal {
		r.subset = &id
		r.noteUnread(!r.readsParameters)
	}
	if r.report(onStartDoctypeDecl, r.name(name), id.system, id.public, core.Int(core.Bool(hasSubset).Int())).Absent() {
		r.passPieces(scannerOf(s.text[s.start:s.at]))
	}
	if hasSubset {
		r.stage = inSubset
	} else {
		r.endDoctype()
	}
}

// passPieces gives a declaration to the default handler word by word, as ElementTree expects it.
func (r run) passPieces(s *scanner) {
	for ; s.at < len(s.text); s.start = s.at {
		switch {
		case s.space():
		case s.atQuote():
			s.quoted()
		default:
			s.at += max(strings.IndexAny(s.text[s.at:], " \t\r\n[>"), 1)
		}
		r.pass(s)
	}
}

// noteUnread notes a reference to declarations outside the document. The program may refuse those that stay unread.
func (r run) noteUnread(staysUnread bool) {
	if r.isPartlyUnread = true; staysUnread && !r.isStandalone {
		if answer := r.report(onNotStandalone); !answer.Absent() && r.Int(answer) == 0 {
			r.fail(badNotStandalone)
		}
	}
}

func (r run) endDoctype() {
	if r.stage = inProlog; r.subset != nil && r.readsParameters {
		r.wantsForeignDTD = false
		r.readExternal(core.None, *r.subset)
	}
	r.readForeignDTD()
	r.report(onEndDoctypeDecl)
}

func (r run) readForeignDTD() {
	if r.wantsForeignDTD && r.readsParameters {
		r.wantsForeignDTD, r.isPartlyUnread = false, true
		r.readExternal(core.None, source{r.base, core.None, core.None})
	}
}

func (r run) readExternal(context core.Value, from source) {
	if answer := r.report(onExternalEntityRef, context, from.base, from.system, from.public); !answer.Absent() && r.Int(answer) == 0 {
		r.fail(badExternalEntityHandling)
	}
}

// declaration reads a token of the DTD.
func (r run) declaration(s *scanner) {
	switch {
	case s.skip("<!ELEMENT"):
		r.elementDeclaration(s)
	case s.skip("<!ATTLIST"):
		r.attributeDeclarations(s)
	case s.skip("<!ENTITY"):
		r.entityDeclaration(s)
	case s.skip("<!NOTATION"):
		s.require(s.space())
		name := s.name()
		s.space()
		id, found := r.externalID(s, true)
		if s.require(found); s.close() {
			r.reportToken(s, onNotationDecl, r.name(name), id.base, id.system, id.public)
		}
	case s.skip("%"):
		r.parameterReference(s)
	case s.isInput && !r.isEntity && s.skip("]"):
		if s.close() {
			if !r.has(onEndDoctypeDecl) {
				r.passPieces(scannerOf(s.text[s.start:s.at]))
			}
			r.endDoctype()
		}
	case s.ranOut:
		s.isBroken = true
	default:
		r.fail(badSyntax)
	}
}

func (r run) parameterReference(s *scanner) {
	name := s.name()
	if s.expect(";"); s.isBroken {
		return
	}
	switch e := r.parameters[name]; {
	case !r.readsParameters:
		r.noteUnread(true)
		r.pass(s)
	case e == nil:
		r.noteUnread(false)
		r.reportToken(s, onSkippedEntity, r.name(name), core.Int(1))
	case e.isExternal:
		r.noteUnread(false)
		r.within(e, func() { r.readExternal(core.None, e.source) })
	default:
		r.within(e, func() { r.scan(scannerOf(e.text)) })
	}
}

func (r run) entityDeclaration(s *scanner) {
	s.require(s.space())
	isParameter, table := s.skip("%"), r.entities
	if isParameter {
		table = r.parameters
		s.require(s.space())
	}
	name, e, literal := s.name(), new(entity), ""
	s.require(s.space())
	if e.source, e.isExternal = r.externalID(s, false); !e.isExternal {
		literal = s.quoted()
	} else if s.space() && !isParameter && s.skip("NDATA") {
		s.require(s.space())
		e.notation = s.name()
	}
	if !s.close() {
		return
	}
	if e.text = r.entityText(literal); table[name] != nil || !isParameter && predefined(name) != "" { // the first one counts
		r.pass(s)
		return
	}
	table[strings.Clone(name)] = e
	value := core.None
	if !e.isExternal {
		value = r.str(e.text)
	}
	if e.notation != "" && r.has(onUnparsedEntityDecl) {
		r.report(onUnparsedEntityDecl, r.name(name), e.base, e.system, e.public, r.name(e.notation))
		return
	}
	r.reportToken(s, onEntityDecl, r.name(name), core.Int(core.Bool(isParameter).Int()), value, e.base, e.system, e.public, r.nameOrNone(e.notation))
}

// entityText expands the references to characters in the literal of an entity. Those to entities wait until it is used.
func (r run) entityText(literal string) string {
	var text []byte
	for s := scannerOf(withNewlines(literal)); s.at < len(s.text) && r.Err == nil; s.start = s.at {
		piece := s.text[s.at : s.at+1]
		switch s.at++; piece {
		case "&":
			if character, name := r.referent(s); name == "" {
				piece = character
			} else {
				piece = s.text[s.start:s.at]
			}
		case "%":
			e := r.parameters[s.name()]
			if s.expect(";"); !s.isBroken && (e == nil || !r.isEntity) {
				r.fail(badParamEntityRef)
			} else if e != nil {
				r.within(e, func() { piece = e.text })
			}
		}
		if text = append(text, piece...); s.isBroken {
			r.fail(badInvalidToken)
		}
	}
	return string(text)
}

// The kinds of content model.
const (
	modelEmpty = iota + 1
	modelAny
	modelMixed
	modelName
	modelChoice
	modelSequence
)

func (r run) elementDeclaration(s *scanner) {
	s.require(s.space())
	name := s.name()
	s.require(s.space())
	var model core.Value
	switch {
	case s.skip("EMPTY"):
		model = r.model(s, modelEmpty, core.None, nil)
	case s.skip("ANY"):
		model = r.model(s, modelAny, core.None, nil)
	default:
		s.require(s.peek() == '(')
		model = r.particle(s)
	}
	if s.close() {
		r.reportToken(s, onElementDecl, r.name(name), model)
	}
}

// model reads the quantifier of a part of a content model, and returns the part.
func (r run) model(s *scanner, kind int, name core.Value, children []core.Value) core.Value {
	quantity := strings.IndexByte("?*+", s.peek()) + 1
	s.at += min(quantity, 1)
	return r.T.NewTuple(core.Int(kind), core.Int(quantity), name, r.T.NewTuple(children...))
}

func (r run) particle(s *scanner) core.Value {
	if !s.skip("(") {
		return r.model(s, modelName, r.str(s.name()), nil)
	}
	if !r.Enter(" while reading a content model") {
		return core.None
	}
	defer r.T.Leave()
	var children []core.Value
	kind, separator := modelMixed, "|"
	if s.space(); !s.skip("#PCDATA") {
		kind, children = modelChoice, append(children, r.particle(s))
		if s.space(); s.peek() != '|' {
			kind, separator = modelSequence, ","
		}
	}
	for s.space(); s.skip(separator) && r.Err == nil; s.space() {
		s.space()
		children = append(children, r.particle(s))
	}
	s.expect(")")
	return r.model(s, kind, core.None, children)
}

// An attributeDeclaration is one of those in an ATTLIST.
type attributeDeclaration struct {
	name, kind, literal    string
	hasDefault, isRequired bool
}

func readAttributeDeclaration(s *scanner) (d attributeDeclaration) {
	d.name = s.name()
	if s.require(s.space()); s.peek() != '(' {
		d.kind = s.name()
	}
	if d.kind == "" || d.kind == "NOTATION" {
		s.space()
		s.expect("(")
		d.kind += "(" + strings.Join(strings.Fields(s.until(")")), "") + ")"
	}
	s.require(s.space())
	if d.isRequired = s.skip("#REQUIRED"); !d.isRequired && !s.skip("#IMPLIED") {
		d.isRequired = s.skip("#FIXED")
		s.space()
		d.literal, d.hasDefault = s.quoted(), true
	}
	return d
}

func (r run) attributeDeclarations(s *scanner) {
	s.require(s.space())
	tag := s.name()
	var all []attributeDeclaration
	for s.space() && s.peek() != '>' {
		all = append(all, readAttributeDeclaration(s))
	}
	if !s.close() {
		return
	}
	list := r.attributeLists[tag]
	if list == nil {
		list = &attributeList{isTokens: map[string]bool{}}
		r.attributeLists[tag] = list
	}
	for _, d := range all {
		value, shown := r.attributeValue(d.literal, d.kind != "CDATA"), core.None
		if d.hasDefault {
			shown = r.str(value)
		}
		if _, known := list.isTokens[d.name]; !known {
			if list.isTokens[d.name] = d.kind != "CDATA"; d.hasDefault {
				list.defaults = append(list.defaults, attr{name: d.name, value: value, isDefault: true})
			}
		}
		r.report(onAttlistDecl, r.name(tag), r.name(d.name), r.str(d.kind), shown, core.Int(core.Bool(d.isRequired).Int()))
	}
	if !r.has(onAttlistDecl) {
		r.pass(s)
	}
}
