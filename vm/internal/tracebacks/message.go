package tracebacks

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// TypeName returns what a report calls a class of exceptions.
func TypeName(module core.Value, qualname string) string {
	switch name := module.Str(); {
	case name == nil:
		return "<unknown>." + qualname
	case name.String() == "__main__" || name.String() == "builtins":
		return qualname
	default:
		return name.String() + "." + qualname
	}
}

// TextOf returns str(exc), with a suggestion if it is about a wrong name in the last frame of tb.
func (p *Printer) TextOf(exc core.Value, tb *core.Traceback) string {
	text := p.Safely(p.Str, exc, "<exception str() failed>")
	if e := exc.Exception(); e != nil {
		text += p.hint(e, tb)
	}
	return text
}

// Headline returns the line that names an exception.
func (p *Printer) Headline(name, text string) string {
	if text == "" {
		return p.paint(boldMagenta, name) + "\n"
	}
	return p.paint(boldMagenta, name) + ": " + p.paint(magenta, text) + "\n"
}

// NotesOf returns the __notes__ of an exception, or None.
func (p *Printer) NotesOf(exc core.Value) core.Value {
	notes, err := p.LookupAttr(exc, p.Intern("__notes__"))
	if failure := core.AsException(err); !p.ok(err) && failure != nil {
		note := "Ignored error getting __notes__: " + p.Safely(p.Repr, failure.Value(), "<__notes__ repr() failed>")
		return p.NewList([]core.Value{p.Text(note)}).Value()
	}
	return notes.Or(core.None)
}

// Notes returns the lines of __notes__.
func (p *Printer) Notes(notes core.Value) (lines []string) {
	if notes.IsNone() {
		return nil
	}
	if notes.Type().Flags&core.MatchSequence != 0 {
		if items, err := p.Collect(notes); p.ok(err) {
			size := 0
			for _, note := range items {
				text := p.Safely(p.Str, note, "<note str() failed>")
				if !p.ok(p.ReserveGrowth(size, len(text))) {
					break
				}
				lines, size = slices.AppendSeq(lines, strings.Lines(text+"\n")), size+len(text)
			}
			return lines
		}
	}
	return []string{p.Safely(p.Repr, notes, "<__notes__ repr() failed>") + "\n"}
}

// SyntaxError words an error whose details, such as lineno and offset, are attributes of an object.
func (p *Printer) SyntaxError(name string, details core.Value) (parts []string) {
	shown := func(attribute, fallback string) string {
		if v := p.attr(details, attribute); v.Given() {
			if text := p.Safely(p.Str, v, ""); text != "" {
				return text
			}
		}
		return fallback
	}
	suffix := ""
	if line := shown("lineno", ""); line != "" {
		parts = append(parts, p.location(shown("filename", "<string>"), line)+"\n")
	} else if file := shown("filename", ""); file != "" {
		suffix = " (" + file + ")"
	}
	if source := p.attr(details, "text").Str(); source != nil {
		line, offset, end := strings.TrimRight(source.String(), "\n"), p.attr(details, "offset"), p.attr(details, "end_offset")
		if shown("lineno", "") != shown("end_lineno", "") {
			end = core.Int(text.Len(line) + 1)
		}
		parts = append(parts, p.markedLine(line, offset, end)...)
	}
	headline := p.Headline(name, shown("msg", "<no detail available>"))
	return append(parts, strings.TrimSuffix(headline, "\n")+suffix+"\n")
}

// markedLine returns a SyntaxError's line and the marks under it, for offsets that count characters from 1.
func (p *Printer) markedLine(line string, offset, end core.Value) []string {
	shown, length := strings.TrimLeft(line, " \n\f"), text.Len(line)
	from, count := -1, 1
	if offset.IsSmallInt() {
		start := min(offset.Int(), length+1)
		if from = start - 1 - (len(line) - len(shown)); end.IsSmallInt() {
			count = max(min(max(end.Int(), 0), length+1)-start, 1)
		}
	}
	if from < 0 {
		return []string{"    " + shown + "\n"}
	}
	s := p.NewStr(shown)
	start, stop := s.Offset(min(from, s.Len())), s.Offset(min(from+count, s.Len()))
	var blank strings.Builder
	for _, r := range text.Runes(shown[:start]) {
		if !unicode.IsSpace(r) {
			r = ' '
		}
		blank.WriteRune(r)
	}
	return []string{
		"    " + shown[:start] + p.paint(boldRed, shown[start:stop]) + shown[stop:] + "\n",
		"    " + blank.String() + p.paint(boldRed, strings.Repeat("^", count)) + "\n",
	}
}
