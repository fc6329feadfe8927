package tracebacks

import "strings"

// A Place is what the heading of a frame shows.
type Place struct{ File, Line, Name string }

// NoColumn is a column that is not known.
const NoColumn = -1

// An Entry is one frame of a stack.
type Entry struct {
	Place
	Source      []string // the lines of the expression that it is at, with no space at their ends
	Col, EndCol int      // in bytes of the first line and of the last
}

// Entry words a frame.
func (p *Printer) Entry(e Entry) string {
	if strings.HasPrefix(e.File, "<stdin-") && strings.HasSuffix(e.File, ">") {
		e.File = "<stdin>"
	}
	return p.location(e.File, e.Line) + ", in " + p.paint(magenta, e.Name) + "\n" + p.excerpt(e)
}

func (p *Printer) location(file, line string) string {
	return "  File " + p.paint(magenta, `"`+file+`"`) + ", line " + p.paint(magenta, line)
}

// maxRepeats is how often the same place is shown in a row.
const maxRepeats = 3

// A Stack gathers the text of frames, and sums up a long run of the same one.
type Stack struct {
	parts []string
	last  Place
	count int
}

// Admits counts the next frame, and reports whether its text is to be added.
func (s *Stack) Admits(at Place) bool {
	if at != s.last {
		s.endRun()
		s.last = at
	}
	s.count++
	return s.count <= maxRepeats
}

// Add adds the text of a frame that was admitted.
func (s *Stack) Add(text string) { s.parts = append(s.parts, text) }

func (s *Stack) endRun() {
	if s.count > maxRepeats {
		s.Add("  [Previous line repeated " + plural(s.count-maxRepeats, "more time") + "]\n")
	}
	s.count = 0
}

// Parts returns all the text.
func (s *Stack) Parts() []string {
	s.endRun()
	return s.parts
}
