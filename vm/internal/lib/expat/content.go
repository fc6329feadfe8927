package expat

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

func (r run) comment(s *scanner) {
	text := s.until("--")
	if s.expect(">"); !s.isBroken {
		r.reportToken(s, onComment, r.str(withNewlines(text)))
	}
}

func (r run) instruction(s *scanner) {
	target, data := s.name(), ""
	s.require(target == "xml" || !strings.EqualFold(target, "xml"))
	if s.space() {
		data = s.until("?>")
	} else {
		s.expect("?>")
	}
	switch {
	case s.isBroken:
	case target != "xml":
		r.reportToken(s, onProcessingInstruction, r.name(target), r.str(withNewlines(data)))
	case !r.hasBegun:
		r.xmlDeclaration(s, scannerOf(data))
	case r.stage == inEpilog:
		r.fail(badJunkAfterDocElement)
	default:
		r.fail(badMisplacedXMLPI)
	}
}

func (r run) xmlDeclaration(s, fields *scanner) {
	field := func(name string) (value string) {
		if fields.skip(name) {
			fields.equals()
			value = fields.quoted()
			fields.space()
		}
		return value
	}
	version, encoding, standalone := field("version"), field("encoding"), field("standalone")
	answer, known := map[string]int{"": -1, "no": 0, "yes": 1}[standalone]
	if fields.isBroken || fields.at < len(fields.text) || !known || version == "" && !r.isEntity {
		r.failAt(s, s.at-len("?>")-len(fields.text)+fields.at, badXMLDecl)
		return
	}
	r.isStandalone = r.isStandalone || answer == 1
	r.reportToken(s, onXMLDecl, r.nameOrNone(version), r.nameOrNone(encoding), core.Int(answer))
}

func (r run) section(s *scanner) {
	if text := s.until("]]>"); !s.isBroken {
		if r.report(onStartCdataSection).Absent() {
			r.passText("<![CDATA[")
		}
		r.lines(s, s.start+len("<![CDATA["), text)
		if r.report(onEndCdataSection).Absent() {
			r.passText("]]>")
		}
	}
}

// characters reads a reference, or text up to the next markup.
func (r run) characters(s *scanner) {
	if s.skipByte('&') {
		r.reference(s)
		return
	}
	for s.skipText(']'); s.at < len(s.text) && s.text[s.at] != '<' && s.text[s.at] != '&'; s.skipText(']') {
		switch c := s.text[s.at]; {
		case c == ']' && strings.HasPrefix(s.text[s.at:], "]]>"):
			s.at, s.isBroken = s.at+len("]]"), true
			return
		case c != ']' && !isSpace(c):
			s.isBroken = true
			return
		}
		s.at++
	}
	text := s.text[s.start:s.at]
	if s.at == len(s.text) && !s.isFinal { // what comes next may make these "\r\n" or "]]>"
		text = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(text, "\r"), "]"), "]")
		s.at, s.ranOut, s.isBroken = s.start+len(text), text == "", text == ""
	}
	r.lines(s, s.start, text)
}

// lines reports text that starts at an offset. As in Expat, each line and each line's end is an event of its own.
func (r run) lines(s *scanner, offset int, text string) {
	if r.joinsLines && text != "" && r.Err == nil {
		r.addText(withNewlines(text))
		return
	}
	for text != "" && r.Err == nil {
		end := indexEither(text, '\r', '\n')
		switch {
		case end < 0:
			end = len(text)
		case strings.HasPrefix(text, "\r\n"):
			end = 2
		case end == 0:
			end = 1
		}
		if s.isInput {
			r.event = offset
		}
		if r.wantsText() {
			r.addText(withNewlines(text[:end]))
		} else {
			r.passText(text[:end])
		}
		text, offset = text[end:], offset+end
	}
}

// predefined returns the character that one of XML's own entities stands for, or "".
func predefined(name string) string {
	switch name {
	case "lt":
		return "<"
	case "gt":
		return ">"
	case "amp":
		return "&"
	case "apos":
		return "'"
	case "quot":
		return `"`
	}
	return ""
}

// referent reads what follows an "&". It returns the character that is meant, or else the name of an entity.
func (r run) referent(s *scanner) (character, name string) {
	spelled, base := s.referent()
	if base == 0 {
		return predefined(spelled), spelled
	}
	code, err := strconv.ParseInt(spelled, base, 32)
	if !s.isBroken && (err != nil || !isCharacter(rune(code))) {
		r.fail(badCharRef)
	}
	return string(rune(code)), ""
}

func (r run) reference(s *scanner) {
	character, name := r.referent(s)
	switch e := r.entities[name]; {
	case s.isBroken || r.Err != nil:
	case character != "" && r.wantsText():
		r.addText(character)
	case character != "":
		r.pass(s)
	case e == nil && r.knowsAllEntities():
		r.fail(badUndefinedEntity)
	case r.listener != nil && (e == nil || e.isExternal && e.notation == ""):
		r.askForEntity(name)
	case e == nil || !e.isExternal && r.keepsEntities:
		r.reportToken(s, onSkippedEntity, r.name(name), core.Int(0))
	case e.notation != "":
		r.fail(badBinaryEntityRef)
	case e.isExternal && !r.has(onExternalEntityRef):
		r.pass(s)
	case e.isExternal:
		r.within(e, func() { r.readExternal(r.name(name), e.source) })
	default:
		depth := len(r.open)
		r.within(e, func() { r.scan(scannerOf(e.text)) })
		if len(r.open) != depth {
			r.fail(badAsyncEntity)
		}
	}
}

// within expands an entity. It refuses a document that its entities blow up out of all proportion.
func (r run) within(e *entity, expand func()) {
	const freeBytes, mostGrowth = 8 << 20, 100
	r.expanded += len(e.text) + 1
	switch {
	case e.isOpen:
		r.fail(badRecursiveEntityRef)
	case r.expanded > freeBytes && r.expanded/mostGrowth > r.place.index+len(r.input):
		r.fail(badAmplificationLimitBreach)
	case r.Err == nil:
		if r.Err = r.T.Enter(" while expanding an XML entity"); r.Err == nil {
			e.isOpen = true
			expand()
			e.isOpen = false
			r.T.Leave()
		}
	}
}

// attributeText appends the value of an attribute, with its references expanded and its white space made spaces.
func (r run) attributeText(out []byte, raw string) []byte {
	for s := scannerOf(withNewlines(raw)); s.at < len(s.text) && r.Err == nil; {
		b := s.text[s.at]
		switch s.at++; {
		case isSpace(b):
			out = append(out, ' ')
		case b == '<':
			r.fail(badInvalidToken)
		case b != '&':
			out = append(out, b)
		default:
			out = r.attributeReference(out, s)
		}
	}
	return out
}

func (r run) attributeReference(out []byte, s *scanner) []byte {
	character, name := r.referent(s)
	switch e := r.entities[name]; {
	case s.isBroken:
		r.fail(badInvalidToken)
	case character != "":
		return append(out, character...)
	case e == nil && r.knowsAllEntities():
		r.fail(badUndefinedEntity)
	case e == nil:
	case e.isExternal:
		r.fail(badAttributeExternalEntityRef)
	default:
		r.Fail(r.T.ReserveGrowth(len(out), len(e.text)))
		r.within(e, func() { out = r.attributeText(out, e.text) })
	}
	return out
}

// attributeValue normalizes a value. One whose declared type is not CDATA also loses its spare spaces.
func (r run) attributeValue(raw string, isTokens bool) string {
	if slices.ContainsFunc(core.ReadOnlyBytes(raw), func(b byte) bool { return b == '&' || b == '<' || b < ' ' }) {
		raw = string(r.attributeText(nil, raw))
	}
	if isTokens {
		return strings.Join(strings.FieldsFunc(raw, func(r rune) bool { return r == ' ' }), " ")
	}
	return raw
}
