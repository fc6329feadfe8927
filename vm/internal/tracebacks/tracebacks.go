// Package tracebacks words exceptions as CPython 3.13 does: frames with their
// source and carets, chains, groups, notes and suggestions.
//
// [Options.Report] does so for an exception itself, and runs no module. The
// traceback module gives the same [Printer] its own summaries of exceptions.
package tracebacks

import (
	"strconv"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/exceptions"
)

// Options say how much to show. The zero value is what Python shows of an uncaught exception.
type Options struct {
	// Unchained leaves out causes and contexts.
	Unchained bool
}

// Report returns the report on an exception whose frames are tb, in the pieces of traceback.format_exception.
func (o Options) Report(t *core.Thread, exc *core.Exception, tb *core.Traceback) ([]string, error) {
	r := &report{Printer{Thread: t}, map[*core.Exception]bool{}, map[string][]string{}}
	parts := r.Tree(raised{r, exc, tb}, Shape{MaxWidth: 15, MaxDepth: 10, Unchained: o.Unchained})
	return parts, r.Fatal
}

// A Printer words the parts of a report. Python code that fails while it is asked
// for a message is reported in the text.
type Printer struct {
	*core.Thread
	Color bool
	// Fatal is an error that Python cannot catch, such as a limit.
	Fatal error
}

// The colours of a report, as a terminal takes them.
const (
	red, boldRed         = "\x1b[31m", "\x1b[1;31m"
	magenta, boldMagenta = "\x1b[35m", "\x1b[1;35m"
)

func (p *Printer) paint(color, text string) string {
	if !p.Color || color == "" {
		return text
	}
	return color + text + "\x1b[0m"
}

// ok reports whether an operation succeeded.
func (p *Printer) ok(err error) bool {
	if err != nil && core.AsException(err) == nil {
		p.Fatal = err
	}
	return err == nil
}

// Safely returns what convert, which is Str or Repr, makes of v. If that fails, it returns failure.
func (p *Printer) Safely(convert func(core.Value) (*core.Str, error), v core.Value, failure string) string {
	if p.Fatal != nil {
		return failure
	}
	if s, err := convert(v); p.ok(err) {
		return s.String()
	}
	return failure
}

// attr returns an attribute, or None.
func (p *Printer) attr(v core.Value, name string) core.Value {
	if found, err := p.LookupAttr(v, p.Intern(name)); p.ok(err) {
		return found.Or(core.None)
	}
	return core.None
}

// A report is the state of [Options.Report].
type report struct {
	Printer
	seen    map[*core.Exception]bool
	sources map[string][]string // the lines of each file that was read
}

// raised is the Node of an exception itself.
type raised struct {
	*report
	exc *core.Exception
	tb  *core.Traceback
}

func (r raised) Earlier() (earlier Node, isCause bool) {
	r.seen[r.exc] = true
	switch exc := r.exc; {
	case exc.Cause != nil && !r.seen[exc.Cause]:
		return raised{r.report, exc.Cause, exc.Cause.Traceback}, true
	case exc.Context != nil && !exc.SuppressContext && !r.seen[exc.Context]:
		return raised{r.report, exc.Context, exc.Context.Traceback}, false
	}
	return nil, false
}

func (r raised) Members() (members []Node) {
	for _, member := range exceptions.Members(r.exc) {
		members = append(members, raised{r.report, member.Exception(), member.Exception().Traceback})
	}
	return members
}

// LastFrames returns how many of an uncaught exception's innermost frames are shown.
func LastFrames(t *core.Thread) int {
	const usual = 1000
	switch limit := t.Sys.GetStr(t.Intern("tracebacklimit")); {
	case limit.IsSmallInt():
		return max(limit.Int(), 0)
	case limit.Given() && limit.Type() == core.IntType && limit.BigInt().Sign() < 0:
		return 0
	}
	return usual
}

func (r raised) Frames() []string {
	var entries []*core.Traceback
	for tb := r.tb; tb != nil; tb = tb.Next {
		entries = append(entries, tb)
	}
	var stack Stack
	for _, tb := range entries[max(len(entries)-LastFrames(r.Thread), 0):] {
		c, line := tb.Frame.Code().Source, tb.Line()
		entry := Entry{Place: Place{c.Filename, strconv.Itoa(line), c.Name}, Col: NoColumn, EndCol: NoColumn}
		if !stack.Admits(entry.Place) {
			continue
		}
		lines := r.linesOf(c)
		if span := c.SpanAt(tb.Lasti); int(span.Line) == line && line > 0 && span.EndLine >= span.Line && int(span.EndLine) <= len(lines) {
			entry.Source, entry.Col, entry.EndCol = lines[line-1:span.EndLine], int(span.Col), int(span.EndCol)
		} else {
			entry.Source = []string{lineAt(lines, line)}
		}
		stack.Add(r.Entry(entry))
	}
	return stack.Parts()
}

func (r raised) Message() []string {
	v := r.exc.Value()
	name := TypeName(r.attr(v.Type().Value(), "__module__"), v.Type().Qualname())
	if v.Is(core.SyntaxError) {
		return append(r.SyntaxError(name, v), r.Notes(r.NotesOf(v))...)
	}
	return append([]string{r.Headline(name, r.TextOf(v, r.tb))}, r.Notes(r.NotesOf(v))...)
}
