package build

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/pyc/pyc/internal/report"
	"github.com/pyc/pyc/source"
)

// An Output tells the user about a build.
type Output struct {
	Results, Messages io.Writer // standard output and standard error
	// JSON puts diagnostics and the summary in Results, a line for each.
	JSON bool
	// Quiet at 1 leaves out the summary, and at 2 errors and notes as well.
	Quiet     int
	CheckOnly bool

	bar progressBar
	err error
}

// ShowProgress draws a bar, if Messages is a terminal. Only then does it call count.
func (o *Output) ShowProgress(count func() int) {
	if o.Quiet == 0 && !o.JSON && report.IsTerminal(o.Messages) {
		o.bar = progressBar{out: o.Messages, total: count(), drawnAt: time.Now()}
	}
}

// Report tells of one result.
func (o *Output) Report(r Result) {
	if len(r.Notes)+len(r.Warnings)+len(r.Errors) > 0 {
		o.bar.clear()
		o.diagnostics(r)
	}
	o.bar.advance(time.Now())
}

func (o *Output) diagnostics(r Result) {
	printer := report.New(o.Messages)
	for _, note := range r.Notes {
		if o.Quiet < 2 {
			printer.Note("%s", note)
		}
	}
	if o.JSON {
		o.jsonDiagnostics(r)
		return
	}
	for _, w := range r.Warnings {
		printer.Warning(w.Warning, w.Text)
	}
	if o.Quiet >= 2 {
		return
	}
	for _, err := range r.Errors {
		printer.Error(err)
	}
	for _, path := range r.Stale {
		printer.Note("%s is stale, and was left in place", path)
	}
}

type jsonDiagnostic struct {
	File      string       `json:"file"`
	Severity  string       `json:"severity"`
	Type      source.Class `json:"type"`
	Message   string       `json:"message"`
	Line      int          `json:"line"`
	Offset    int          `json:"offset"`
	EndLine   int          `json:"end_line"`
	EndOffset int          `json:"end_offset"`
	Note      string       `json:"note,omitempty"`
	Stale     []string     `json:"stale,omitempty"`
}

func (o *Output) jsonDiagnostics(r Result) {
	diagnostic := func(severity string, class source.Class, message string, at source.Position) jsonDiagnostic {
		return jsonDiagnostic{
			File: r.Path, Severity: severity, Type: class, Message: message,
			Line: at.Line, Offset: at.Offset, EndLine: at.EndLine, EndOffset: at.EndOffset,
		}
	}
	for _, w := range r.Warnings {
		o.writeJSON(diagnostic("warning", w.Class, w.Message, w.Position))
	}
	for _, err := range r.Errors {
		e, ok := errors.AsType[*source.Error](err)
		if !ok {
			e = &source.Error{Class: "OSError", Message: err.Error()}
		}
		d := diagnostic("error", e.Class, e.Message, e.Position)
		d.Note, d.Stale = e.Note, r.Stale
		o.writeJSON(d)
	}
}

func (o *Output) writeJSON(value any) {
	encoder := json.NewEncoder(o.Results)
	encoder.SetEscapeHTML(false)
	o.err = cmp.Or(o.err, encoder.Encode(value))
}

// Finish prints the summary. It returns the first failure to write to Results.
func (o *Output) Finish(s Summary, elapsed time.Duration) error {
	o.bar.clear()
	if o.JSON {
		type choice struct {
			Target string `json:"target"`
			From   string `json:"from"`
		}
		targets := []choice{}
		for _, c := range s.Choices {
			targets = append(targets, choice{c.Target.Name, c.From})
		}
		o.writeJSON(map[string]any{
			"targets": targets, "compiled": s.Compiled, "up_to_date": s.UpToDate, "failed": s.Failed,
			"seconds": elapsed.Round(time.Millisecond).Seconds(),
		})
	} else if o.Quiet == 0 {
		_, o.err = fmt.Fprintln(o.Results, report.Printable(o.describe(s, elapsed)))
	}
	return o.err
}

func (o *Output) describe(s Summary, elapsed time.Duration) string {
	counts := fmt.Sprintf("%d compiled, %d up to date", s.Compiled, s.UpToDate)
	if o.CheckOnly {
		counts = fmt.Sprintf("%d valid", s.Compiled)
	}
	line := fmt.Sprintf("%s, %d failed in %.2fs", counts, s.Failed, elapsed.Seconds())
	var targets []string
	for i, c := range s.Choices {
		if i+1 < len(s.Choices) && s.Choices[i+1].From == c.From {
			targets = append(targets, c.Target.Name)
		} else {
			targets = append(targets, fmt.Sprintf("%s (%s)", c.Target, c.From))
		}
	}
	if len(targets) == 0 {
		return line
	}
	return "Python " + strings.Join(targets, ", ") + ": " + line
}
