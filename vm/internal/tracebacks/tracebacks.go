// Package tracebacks words uncaught exceptions as CPython 3.13 does: frames
// with their source and carets, chains, groups, notes and suggestions.
package tracebacks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/exceptions"
)

const (
	maxGroupWidth = 15
	maxGroupDepth = 10
	// maxRepeats is how often the same line is shown in a row.
	maxRepeats   = 3
	defaultLimit = 1000

	causeLink   = "\nThe above exception was the direct cause of the following exception:\n\n"
	contextLink = "\nDuring handling of the above exception, another exception occurred:\n\n"
)

// Options say how much to show. The zero value is what Python shows of an uncaught exception.
type Options struct {
	// Limit keeps that many frames from the start, or from the end if it is
	// negative. If it is nil, sys.tracebacklimit decides.
	Limit *int
	// Unchained leaves out causes and contexts.
	Unchained bool
}

// A printer builds one report. Python code that fails while it is asked for a
// message is reported in the text; only an error that cannot be caught is kept.
type printer struct {
	*core.Thread
	size int // of the parts
	Options
	parts   []string
	fatal   error
	seen    map[*core.Exception]bool
	sources map[string][]string // the lines of each file that was read
	depth   int                 // of groups
	closed  bool                // the last thing printed is the rule that ends a group
}

func (o Options) printer(t *core.Thread) *printer {
	return &printer{Thread: t, Options: o, seen: map[*core.Exception]bool{}, sources: map[string][]string{}}
}

// Report returns the report on an exception whose frames are tb, in the pieces of traceback.format_exception.
func (o Options) Report(t *core.Thread, exc *core.Exception, tb *core.Traceback) ([]string, error) {
	p := o.printer(t)
	p.chain(exc, tb)
	return p.parts, p.fatal
}

// Frames words each entry of a traceback.
func (o Options) Frames(t *core.Thread, tb *core.Traceback) []string { return o.printer(t).frames(tb) }

// Stack words a frame and its callers, outermost first. A limit counts from the frame.
func (o Options) Stack(t *core.Thread, frame *core.Frame) []string {
	var places []place
	for ; frame != nil; frame = frame.Back(t) {
		places = append(places, place{frame.Code().Source, frame.Line(), source.NoSpan})
	}
	if slices.Reverse(places); o.Limit != nil {
		o.Limit = new(-*o.Limit)
	}
	return o.printer(t).places(places)
}

// ok reports whether an operation succeeded.
func (p *printer) ok(err error) bool {
	if err != nil && core.AsException(err) == nil {
		p.fatal = err
	}
	return err == nil
}

// text returns str(v), or failure.
func (p *printer) text(v core.Value, failure string) string {
	if p.fatal != nil {
		return failure
	}
	if s, err := p.Str(v); p.ok(err) {
		return s.String()
	}
	return failure
}

// attr returns an attribute, or None.
func (p *printer) attr(v core.Value, name string) core.Value {
	if found, err := p.LookupAttr(v, p.Intern(name)); p.ok(err) {
		return found.Or(core.None)
	}
	return core.None
}

func (p *printer) emit(text string) { p.emitBehind("| ", text) }

// emitBehind prints lines, behind a margin if they are in a group.
func (p *printer) emitBehind(margin, text string) {
	size := len(text) + p.depth*strings.Count(text, "\n")*2
	if p.fatal != nil || !p.ok(cmp.Or(p.Step(), p.ReserveGrowth(2*p.size, 2*size))) { // the parts are joined later
		return
	}
	p.size += size
	var part strings.Builder
	for line := range strings.Lines(text) {
		if p.depth > 0 {
			part.WriteString(strings.Repeat("  ", p.depth) + margin)
		}
		part.WriteString(line)
	}
	p.parts, p.closed = append(p.parts, part.String()), false
}

func (p *printer) rule(text string) {
	p.parts = append(p.parts, strings.Repeat("  ", p.depth)+text+"\n")
}

// chain prints the exceptions that led to exc, oldest first, and then exc.
func (p *printer) chain(exc *core.Exception, tb *core.Traceback) {
	type link struct {
		exc   *core.Exception
		after string
	}
	var links []link
	for after := ""; exc != nil; {
		links, p.seen[exc] = append(links, link{exc, after}), true
		switch {
		case p.Unchained:
			exc = nil
		case exc.Cause != nil && !p.seen[exc.Cause]:
			exc, after = exc.Cause, causeLink
		case !exc.SuppressContext && !p.seen[exc.Context]:
			exc, after = exc.Context, contextLink
		default:
			exc = nil
		}
	}
	for _, link := range slices.Backward(links[1:]) {
		p.exception(link.exc, link.exc.Traceback)
		p.emit(link.after)
	}
	p.exception(links[0].exc, tb)
}

func (p *printer) exception(exc *core.Exception, tb *core.Traceback) {
	if !p.ok(p.Step()) || p.fatal != nil {
		return
	}
	switch {
	case exceptions.Members(exc) == nil:
		p.alone(exc, tb, "| ", "Traceback")
	case p.depth > maxGroupDepth:
		p.emit(fmt.Sprintf("... (max_group_depth is %d)\n", maxGroupDepth))
	default:
		p.group(exc, tb)
	}
}

// alone prints an exception without those that it holds or is chained to.
func (p *printer) alone(exc *core.Exception, tb *core.Traceback, margin, title string) {
	frames := p.frames(tb)
	if len(frames) > 0 {
		p.emitBehind(margin, title+" (most recent call last):\n")
	}
	for _, part := range slices.Concat(frames, p.message(exc), p.notes(exc)) {
		p.emit(part)
	}
}

func (p *printer) group(exc *core.Exception, tb *core.Traceback) {
	outer, margin := p.depth, "| "
	if outer == 0 {
		p.depth, margin = 1, "+ "
	}
	p.alone(exc, tb, margin, "Exception Group Traceback")
	members, corner := exceptions.Members(exc), "+-"
	for i, member := range members[:min(len(members), maxGroupWidth)] {
		p.rule(fmt.Sprintf("%s+---------------- %d ----------------", corner, i+1))
		corner = "  "
		p.depth++
		p.chain(member.Exception(), member.Exception().Traceback)
		p.depth--
	}
	if hidden := len(members) - maxGroupWidth; hidden > 0 {
		p.rule("  +---------------- ... ----------------")
		p.depth++
		p.emit(fmt.Sprintf("and %s\n", plural(hidden, "more exception")))
		p.depth--
	}
	if !p.closed {
		p.rule("  +------------------------------------")
	}
	p.depth, p.closed = outer, true
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A place is where a frame was.
type place struct {
	code *code.Code
	line int
	span source.Span
}

func (p *printer) frames(tb *core.Traceback) []string {
	var places []place
	for ; tb != nil; tb = tb.Next {
		c := tb.Frame.Code().Source
		places = append(places, place{c, tb.Line(), c.SpanAt(tb.Lasti)})
	}
	return p.places(places)
}

// limited returns the places that are to be shown.
func (p *printer) limited(places []place) []place {
	limit := -defaultLimit
	if p.Limit != nil {
		limit = *p.Limit
	} else if v := p.Sys.GetStr(p.Intern("tracebacklimit")); v.IsSmallInt() {
		limit = -max(v.Int(), 0)
	} else if v.Given() && v.Type() == core.IntType && v.BigInt().Sign() < 0 {
		limit = 0
	}
	if limit >= 0 {
		return places[:min(limit, len(places))]
	}
	return places[max(len(places)+limit, 0):]
}

func (p *printer) places(places []place) (parts []string) {
	last, count := "", 0
	endRun := func() {
		if count > maxRepeats {
			parts = append(parts, fmt.Sprintf("  [Previous line repeated %s]\n", plural(count-maxRepeats, "more time")))
		}
	}
	for _, at := range p.limited(places) {
		heading := fmt.Sprintf("  File \"%s\", line %d, in %s\n", at.code.Filename, at.line, at.code.Name)
		if heading != last {
			endRun()
			last, count = heading, 0
		}
		if count++; count <= maxRepeats {
			parts = append(parts, heading+excerpt(p.linesOf(at.code), at.line, at.span))
		}
	}
	endRun()
	return parts
}

func exceptionName(exc *core.Exception) string {
	switch cls := exc.Type(); cls.ModuleName() {
	case "__main__":
		return cls.Qualname()
	case "":
		return "<unknown>." + cls.Qualname()
	default:
		return cls.FullName()
	}
}

// message words an exception without its frames.
func (p *printer) message(exc *core.Exception) []string {
	if exc.Value().Is(core.SyntaxError) {
		return slices.Collect(strings.Lines(p.syntaxError(exc)))
	}
	message := exceptionName(exc)
	if text := p.text(exc.Value(), "<exception str() failed>") + p.hint(exc); text != "" {
		message += ": " + text
	}
	return []string{message + "\n"}
}

func (p *printer) notes(exc *core.Exception) (lines []string) {
	notes := p.attr(exc.Value(), "__notes__")
	if notes.IsNone() {
		return nil
	}
	items, isSequence := notes.Items()
	if !isSequence {
		if repr, err := p.Repr(notes); p.ok(err) {
			return []string{repr.String() + "\n"}
		}
		return []string{"<__notes__ repr() failed>\n"}
	}
	for _, note := range slices.Clone(items) {
		lines = slices.AppendSeq(lines, strings.Lines(p.text(note, "<note str() failed>")+"\n"))
	}
	return lines
}

func (p *printer) syntaxError(exc *core.Exception) string {
	field := func(name string) core.Value { return p.attr(exc.Value(), name) }
	place, suffix, file := "", "", "<string>"
	if field("filename").Given() {
		file = p.text(field("filename"), file)
		suffix = " (" + file + ")"
	}
	if field("lineno").Given() {
		place, suffix = fmt.Sprintf("  File \"%s\", line %s\n", file, p.text(field("lineno"), "?")), ""
	}
	if text := field("text").Str(); text != nil {
		line := strings.TrimRight(text.String(), "\n")
		place += "    " + strings.TrimLeft(line, " \n\f") + "\n"
		if offset := field("offset"); offset.IsSmallInt() {
			end := offset.Int()
			if field("lineno") != field("end_lineno") {
				end = len(line) + 1
			} else if field("end_offset").IsSmallInt() {
				end = field("end_offset").Int()
			}
			place += syntaxCarets(line, offset.Int(), end)
		}
	}
	message := "<no detail available>"
	if msg := field("msg"); msg.Given() && p.text(msg, "") != "" {
		message = p.text(msg, message)
	}
	return place + exceptionName(exc) + ": " + message + suffix + "\n"
}
