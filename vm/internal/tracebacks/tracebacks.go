// Package tracebacks words uncaught exceptions as CPython 3.13 does: frames
// with their source and carets, chains, groups, notes and suggestions.
package tracebacks

import (
	"fmt"
	"slices"
	"strings"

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

// A printer builds one report. Python code that fails while it is asked for a
// message is reported in the text; only an error that cannot be caught is kept.
type printer struct {
	*core.Thread
	out     strings.Builder
	fatal   error
	seen    map[*core.Exception]bool
	sources map[string][]string // the lines of each file that was read
	depth   int                 // of groups
	closed  bool                // the last thing printed is the rule that ends a group
}

func newPrinter(t *core.Thread) *printer {
	return &printer{Thread: t, seen: map[*core.Exception]bool{}, sources: map[string][]string{}}
}

// Format returns the whole report on an exception.
func Format(t *core.Thread, exc *core.Exception) (string, error) {
	p := newPrinter(t)
	p.chain(exc)
	return p.out.String(), p.fatal
}

// FormatBrief returns the frames of tb, which may be nil, and the exception's
// own message, without what is chained to it.
func FormatBrief(t *core.Thread, exc *core.Exception, tb *core.Traceback) (string, error) {
	p := newPrinter(t)
	if frames := p.frames(tb); frames != "" {
		p.emit("Traceback (most recent call last):\n" + frames)
	}
	p.emit(exceptionName(exc) + ": " + p.text(exc.Value(), "<exception str() failed>") + "\n")
	return p.out.String(), p.fatal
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
	p.closed = false
	for line := range strings.Lines(text) {
		if p.depth > 0 {
			p.out.WriteString(strings.Repeat("  ", p.depth) + margin)
		}
		p.out.WriteString(line)
	}
}

func (p *printer) rule(text string) { p.out.WriteString(strings.Repeat("  ", p.depth) + text + "\n") }

// chain prints the exceptions that led to exc, oldest first, and then exc.
func (p *printer) chain(exc *core.Exception) {
	type link struct {
		exc   *core.Exception
		after string
	}
	var links []link
	for after := ""; exc != nil; {
		links, p.seen[exc] = append(links, link{exc, after}), true
		switch {
		case exc.Cause != nil && !p.seen[exc.Cause]:
			exc, after = exc.Cause, causeLink
		case !exc.SuppressContext && !p.seen[exc.Context]:
			exc, after = exc.Context, contextLink
		default:
			exc = nil
		}
	}
	for _, link := range slices.Backward(links) {
		p.exception(link.exc)
		if link.after != "" {
			p.emit(link.after)
		}
	}
}

func (p *printer) exception(exc *core.Exception) {
	if !p.ok(p.Step()) || p.fatal != nil {
		return
	}
	switch {
	case exceptions.Members(exc) == nil:
		if frames := p.frames(exc.Traceback); frames != "" {
			p.emit("Traceback (most recent call last):\n" + frames)
		}
		p.emit(p.message(exc))
	case p.depth > maxGroupDepth:
		p.emit(fmt.Sprintf("... (max_group_depth is %d)\n", maxGroupDepth))
	default:
		p.group(exc)
	}
}

func (p *printer) group(exc *core.Exception) {
	outer, margin := p.depth, "| "
	if outer == 0 {
		p.depth, margin = 1, "+ "
	}
	if frames := p.frames(exc.Traceback); frames != "" {
		p.emitBehind(margin, "Exception Group Traceback (most recent call last):\n")
		p.emit(frames)
	}
	p.emit(p.message(exc))
	members, corner := exceptions.Members(exc), "+-"
	for i, member := range members[:min(len(members), maxGroupWidth)] {
		p.rule(fmt.Sprintf("%s+---------------- %d ----------------", corner, i+1))
		corner = "  "
		p.depth++
		p.chain(member.Exception())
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

// frames words the entries of a traceback, as many as sys.tracebacklimit allows.
func (p *printer) frames(tb *core.Traceback) string {
	var entries []*core.Traceback
	for ; tb != nil; tb = tb.Next {
		entries = append(entries, tb)
	}
	limit := defaultLimit
	if v := p.Sys.GetStr(p.Intern("tracebacklimit")); v.IsSmallInt() {
		limit = max(v.Int(), 0)
	}
	var out strings.Builder
	last, count := "", 0
	endRun := func() {
		if count > maxRepeats {
			fmt.Fprintf(&out, "  [Previous line repeated %s]\n", plural(count-maxRepeats, "more time"))
		}
	}
	for _, entry := range entries[max(len(entries)-limit, 0):] {
		c := entry.Frame.Code().Source
		heading := fmt.Sprintf("  File \"%s\", line %d, in %s\n", c.Filename, entry.Line(), c.Name)
		if heading != last {
			endRun()
			last, count = heading, 0
		}
		if count++; count <= maxRepeats {
			out.WriteString(heading + excerpt(p.linesOf(c), entry.Line(), c.SpanAt(entry.Lasti)))
		}
	}
	endRun()
	return out.String()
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
func (p *printer) message(exc *core.Exception) string {
	if exc.Value().Is(core.SyntaxError) {
		return p.syntaxError(exc) + p.notes(exc)
	}
	message := exceptionName(exc)
	if text := p.text(exc.Value(), "<exception str() failed>") + p.hint(exc); text != "" {
		message += ": " + text
	}
	return message + "\n" + p.notes(exc)
}

func (p *printer) notes(exc *core.Exception) string {
	notes := p.attr(exc.Value(), "__notes__")
	if notes.IsNone() {
		return ""
	}
	items, isSequence := notes.Items()
	if !isSequence {
		if repr, err := p.Repr(notes); p.ok(err) {
			return repr.String() + "\n"
		}
		return "<__notes__ repr() failed>\n"
	}
	var out strings.Builder
	for _, note := range slices.Clone(items) {
		out.WriteString(p.text(note, "<note str() failed>") + "\n")
	}
	return out.String()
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
