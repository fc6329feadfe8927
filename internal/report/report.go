// Package report writes diagnostics for people: the place, the message, and
// the source line with the span underlined. Whatever it prints is safe for a
// terminal, since no control character from a file or its name is passed on.
package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"github.com/pyc/pyc/source"
)

// A Printer writes diagnostics, each with a single call of Write.
type Printer struct {
	Out    io.Writer
	Colour bool
}

// New returns a Printer that uses colour if out should have it.
func New(out io.Writer) Printer { return Printer{Out: out, Colour: WantsColour(out)} }

// IsTerminal reports whether out is a terminal that can move its cursor.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// WantsColour reports whether out is a terminal and NO_COLOR is not set.
func WantsColour(out io.Writer) bool { return os.Getenv("NO_COLOR") == "" && IsTerminal(out) }

const (
	red    = "1;31"
	yellow = "1;33"
	faint  = "2"
)

// Error reports err. A [source.Error] is shown with its source line.
func (p Printer) Error(err error) {
	if e, ok := errors.AsType[*source.Error](err); ok {
		p.diagnostic(red, e.Error(), quote(e.Text, e.Position, e.InCharacters), e.Note)
		return
	}
	p.diagnostic(red, "pyc: "+err.Error(), excerpt{}, "")
}

// Warning reports w. Its source line is text, which may be empty.
func (p Printer) Warning(w source.Warning, text string) {
	p.diagnostic(yellow, w.String(), quote(text, w.Position, false), "")
}

// SyntaxWarnings returns a function for a stage's options, which reports each
// SyntaxWarning. line returns the text of a line of the source.
func (p Printer) SyntaxWarnings(line func(int) string) func(source.Warning) error {
	return func(w source.Warning) error {
		if w.Class == source.SyntaxWarning {
			p.Warning(w, line(w.Line))
		}
		return nil
	}
}

// Note reports something that is neither an error nor a warning.
func (p Printer) Note(format string, args ...any) {
	fmt.Fprintf(p.Out, "note: %s\n", Printable(fmt.Sprintf(format, args...)))
}

func (p Printer) diagnostic(colour, heading string, e excerpt, note string) {
	var out bytes.Buffer
	fmt.Fprintln(&out, p.paint(colour, Printable(heading)))
	if e.text != "" {
		gutter := fmt.Sprintf("%5d |", e.line)
		fmt.Fprintln(&out, p.paint(faint, gutter), e.text)
		if e.marked > 0 {
			fmt.Fprintln(&out, p.paint(faint, fmt.Sprintf("%*s", len(gutter), "|")),
				strings.Repeat(" ", e.indent)+p.paint(colour, strings.Repeat("^", e.marked)))
		}
	}
	if note != "" {
		Printer{Out: &out}.Note("%s", note)
	}
	_, _ = p.Out.Write(out.Bytes()) // There is nowhere left to report a failure.
}

func (p Printer) paint(colour, text string) string {
	if !p.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// Printable returns s with Python's escapes in place of control characters,
// characters that reorder text, and bytes that are not UTF-8.
func Printable(s string) string {
	var out strings.Builder
	for s != "" {
		shown, size, _ := next(s)
		out.WriteString(shown)
		s = s[size:]
	}
	return out.String()
}

// next returns how the first character of s is shown, its length in s, and
// how many columns it takes.
func next(s string) (shown string, size, columns int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r == utf8.RuneError && size == 1:
		shown = fmt.Sprintf(`\x%02x`, s[0])
	case unicode.IsControl(r):
		shown = fmt.Sprintf(`\x%02x`, r)
	case unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
		shown = fmt.Sprintf(`\u%04x`, r)
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return s[:size], size, 0
	default:
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			return s[:size], size, 2
		}
		return s[:size], size, 1
	}
	return shown, size, len(shown)
}
