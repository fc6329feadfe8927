package expat

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
)

// A stage is the part of a document that the parser has reached.
type stage uint8

const (
	inProlog stage = iota
	inSubset
	inContent
	inEpilog
	finished
)

type parser struct {
	core.Object
	settings
	isEntity, wantsForeignDTD bool
	isParsing                 bool
	listener                  Listener // in the place of the handlers
	joinsLines                bool

	encoding  string     // "" until it is known
	decoder   core.Value // absent until the encoding is settled, and None for UTF-8
	undecoded []byte
	input     string   // from the start of the token that could not be completed
	arrived   []byte   // after input, while the parser puts off another try
	event     int      // where in input the token is that is being reported
	counted   int      // how much of input has gone into place
	place     position // of input[counted]
	problem   problem

	stage      stage
	hasBegun   bool // it is too late for the XML declaration
	open       []element
	attrs      []attr // room for those of a tag
	namespaces map[string]string
	names      nameCache
	buffered   []byte
}

type position struct{ line, column, index int }

func (p *parser) begin(s *core.Script, encoding core.Value, first stage) {
	if encoding.Given() {
		p.encoding = s.Text(encoding)
	}
	p.stage, p.place.line, p.namespaces = first, 1, map[string]string{"xml": xmlNamespace}
}

// position returns where the event is. Events only move forwards.
func (p *parser) position() position {
	passed := p.input[p.counted:max(p.event, p.counted)]
	p.counted, p.place.index = p.counted+len(passed), p.place.index+len(passed)
	if end := strings.LastIndexAny(passed, "\r\n"); end >= 0 {
		p.place.line += strings.Count(passed, "\n") + strings.Count(passed, "\r") - strings.Count(passed, "\r\n")
		p.place.column, passed = 0, passed[end+1:]
	}
	p.place.column += utf8.RuneCountInString(passed)
	return p.place
}

// A run is one call into the parser.
type run struct {
	*parser
	*core.Script
}

func (r run) fail(p problem) { r.failWith(p, "") }

func (r run) failWith(p problem, detail string) {
	if r.Err != nil {
		return
	}
	r.problem = p
	at := r.position()
	message := fmt.Sprintf("%s%s: line %d, column %d", problems[p-1].message, detail, at.line, at.column)
	if r.listener != nil {
		r.Fail(r.listener.Malformed(r.Script, message, int(p), at.line, at.column))
		return
	}
	exc := errorType.New(r.T.Text(message))
	r.SetAttr(exc.Value(), "code", core.Int(int(p)))
	r.SetAttr(exc.Value(), "lineno", core.Int(at.line))
	r.SetAttr(exc.Value(), "offset", core.Int(at.column))
	r.Fail(exc)
}

// failAt reports a problem at an offset of a text. One inside an entity is reported at the reference.
func (r run) failAt(s *scanner, offset int, p problem) {
	if s.isInput && r.Err == nil {
		r.event = offset
	}
	r.fail(p)
}

func (r run) parse(data core.Value, final bool) {
	switch {
	case r.isParsing:
		r.Raise(core.RuntimeError, "the parser is already parsing")
	case r.problem != 0:
		r.fail(r.problem)
	case r.stage == finished:
		r.fail(badFinished)
	}
	isSound := r.receive(data, final)
	// After a try that got nowhere, the next waits until the input has doubled. That keeps the cost of a huge token linear.
	if r.Err != nil || r.defersReparse && !final && isSound && r.event == 0 && len(r.arrived) < len(r.input) {
		return
	}
	r.position()
	r.input, r.arrived, r.event, r.counted = r.input[r.event:]+string(r.arrived), r.arrived[:0], 0, 0
	r.isParsing = true
	r.scan(&scanner{text: r.input, isInput: true, isFinal: final && isSound})
	switch {
	case !isSound:
		r.event = len(r.input)
		r.fail(badInvalidToken)
	case final && len(r.undecoded) > 0:
		r.fail(badPartialChar)
	case final && r.isEntity && len(r.open) > 0:
		r.fail(badAsyncEntity)
	case final && !r.isEntity && r.stage != inEpilog:
		r.fail(badNoElements)
	}
	if r.flushText(); final || r.Err != nil {
		r.stage = finished
	}
	r.isParsing, r.attrs = false, nil // they would keep the input alive
}

var declaredEncoding = core.Lazy[*regexp.Regexp]{Make: func() *regexp.Regexp {
	return regexp.MustCompile(`^<\?xml\s[^>]*?encoding\s*=\s*["']([A-Za-z][\w.-]*)["']`)
}}

// settleEncoding reports whether enough of the document has come to tell its encoding.
func (r run) settleEncoding(final bool) bool {
	head := r.undecoded
	switch starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }; {
	case !final && (len(head) < 3 || starts("<?xml"[:min(len(head), 5)]) && !bytes.Contains(head, []byte(">"))):
		return false
	case starts("\xFF\xFE") || starts("\xFE\xFF"):
		r.encoding = "utf-16"
	case starts("\x00"):
		r.encoding = "utf-16-be"
	case starts("<\x00"):
		r.encoding = "utf-16-le"
	case r.encoding == "":
		if match := declaredEncoding.Get().FindSubmatch(head); match != nil {
			r.encoding = string(match[1])
		}
	}
	if r.decoder = core.None; !strings.EqualFold(cmp.Or(r.encoding, "utf-8"), "utf-8") {
		r.Method(r.T.NewBytes(" "), "decode", r.T.Text(r.encoding), r.T.Text("ignore")) // to refuse a codec that is not for text
		r.decoder = r.Call(r.Call(r.Import("codecs", "getincrementaldecoder"), r.T.Text(r.encoding)))
	}
	return true
}

// receive adds data to what has arrived, as UTF-8. It reports false if it could not be decoded.
func (r run) receive(data core.Value, final bool) bool {
	if data.Str() != nil {
		if data = r.Method(data, "encode"); r.decoder.Absent() && r.Truth(data) {
			r.decoder = core.None
		}
	}
	raw, err := r.T.Buffer(data)
	if r.Fail(cmp.Or(err, r.T.ReserveGrowth(len(r.input)+len(r.arrived), len(raw)))); r.Err != nil {
		return true
	}
	if r.undecoded = append(r.undecoded, raw...); r.decoder.Absent() && !r.settleEncoding(final) {
		return true
	}
	whole := len(r.undecoded)
	if r.decoder.Given() {
		text := r.Text(r.Method(r.decoder, "decode", r.T.CopyBytes(r.undecoded), core.Bool(final)))
		r.arrived, r.undecoded = append(r.arrived, text...), nil
		return !r.Catch(core.UnicodeError)
	}
	for start := whole - 1; start >= max(whole-utf8.UTFMax, 0); start-- {
		if utf8.RuneStart(r.undecoded[start]) && !utf8.FullRune(r.undecoded[start:]) {
			whole = start
		}
	}
	r.arrived = append(r.arrived, r.undecoded[:whole]...)
	r.undecoded = append(r.undecoded[:0], r.undecoded[whole:]...)
	return true
}

// scan reports each complete token of a text.
func (r run) scan(s *scanner) {
	if !r.hasBegun && s.skip("\uFEFF") {
		r.event = s.at
		r.position()
		r.place.column = 0
	}
	for s.at < len(s.text) && r.Err == nil {
		if s.start, s.ranOut, s.isBroken = s.at, false, false; s.isInput {
			r.event = s.at
		}
		r.token(s)
		switch {
		case s.isBroken && !s.ranOut:
			r.failAt(s, s.at, badInvalidToken)
		case s.isBroken && s.isFinal && strings.HasPrefix(s.text[s.start:], "<![CDATA["):
			r.failAt(s, len(s.text), badUnclosedCdataSection)
		case s.isBroken && s.isFinal:
			r.fail(badUnclosedToken)
		case s.isBroken:
			return
		}
		r.hasBegun = true
		r.Fail(r.T.Step())
	}
	if s.isInput && r.Err == nil {
		r.event = s.at
	}
}

// token reads one token, and reports it unless the scanner breaks.
func (r run) token(s *scanner) {
	switch {
	case r.stage == inContent && s.peek() != '<':
		r.characters(s)
	case r.stage == inContent && s.at+1 < len(s.text) && s.text[s.at+1] != '!' && s.text[s.at+1] != '?':
		if s.at++; s.skipByte('/') {
			r.endTag(s)
		} else {
			r.startTag(s)
		}
	case s.space():
		r.pass(s)
	case s.skip("<!--"):
		r.comment(s)
	case s.skip("<?"):
		r.instruction(s)
	case r.stage == inContent && s.skip("<![CDATA["):
		r.section(s)
	case r.stage == inSubset:
		r.declaration(s)
	case r.stage == inProlog && !r.hasDoctype && s.skip("<!DOCTYPE"):
		r.doctypeHead(s)
	case s.ranOut:
		s.isBroken = true
	case r.stage == inEpilog:
		r.fail(badJunkAfterDocElement)
	case s.skip("<"):
		r.startTag(s)
	default:
		r.strayWord(s)
	}
}

// strayWord reports text that stands where only markup can.
func (r run) strayWord(s *scanner) {
	if s.word(); !s.isBroken && (s.at == len(s.text) || strings.IndexByte(" \t\r\n>", s.peek()) >= 0) {
		r.fail(badSyntax)
	}
	s.isBroken = true
}

func (r run) has(h handler) bool { return r.handlers[h].Given() }

func (r run) wantsText() bool { return r.listener != nil || r.has(onCharacterData) }

// report calls a handler, and returns its result. That is absent if there is no handler.
func (r run) report(h handler, args ...core.Value) core.Value {
	if r.listener != nil && r.Err == nil {
		r.tell(h, args)
	}
	if !r.has(h) {
		return core.Value{}
	}
	if r.flushText(); !r.has(h) {
		return core.Value{}
	}
	return r.Call(r.handlers[h], args...)
}

// reportToken is report, but gives the token to the default handler if there is no other.
func (r run) reportToken(s *scanner, h handler, args ...core.Value) {
	if r.report(h, args...).Absent() {
		r.pass(s)
	}
}

// pass gives the token to the default handler.
func (r run) pass(s *scanner) { r.passText(s.text[s.start:s.at]) }

func (r run) passText(text string) {
	if r.has(onDefault) {
		r.report(onDefault, r.str(text))
	}
}

// str copies a part of the input, which would otherwise keep all of it alive.
func (r run) str(text string) core.Value { return r.T.TextFromBytes(core.ReadOnlyBytes(text)) }

func (r run) name(text string) core.Value { return r.interned(r.str(text)) }

func (r run) interned(name core.Value) core.Value {
	if known := r.intern.Dict(); known != nil {
		if found := known.GetStr(name.Str()); !found.Absent() {
			return found
		}
		known.SetStr(name.Str(), name)
	}
	return name
}

func (r run) nameOrNone(text string) core.Value {
	if text == "" {
		return core.None
	}
	return r.name(text)
}

func (r run) addText(text string) {
	if r.listener != nil {
		r.listener.Characters(r.Script, text)
		return
	}
	if r.buffersText && len(r.buffered)+len(text) > r.bufferSize {
		r.flushText()
	}
	if r.buffersText && len(text) <= r.bufferSize {
		r.buffered = append(r.buffered, text...)
	} else {
		r.report(onCharacterData, r.str(text))
	}
}

func (r run) flushText() {
	if text := r.buffered; len(text) > 0 {
		if r.buffered = text[:0]; r.has(onCharacterData) {
			r.Call(r.handlers[onCharacterData], r.T.TextFromBytes(text))
		}
	}
}
