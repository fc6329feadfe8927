package report

import (
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/source"
)

// context is how many bytes of a long line are shown on each side of the
// start of a span.
const context = 100

// An excerpt is a source line, ready to print, and the columns to underline.
type excerpt struct {
	line           int
	text           string
	indent, marked int
}

func quote(text string, at source.Position, inCharacters bool) excerpt {
	// Only the part that is shown is searched, since a long line can have many warnings.
	start := byteIndex(text, at.Offset, inCharacters)
	near := max(start-context, 0)
	if i := strings.IndexAny(text[near:min(start+context+1, len(text))], "\r\n"); i >= 0 {
		text = text[:near+i]
	}
	if at.Line < 1 || strings.TrimSpace(text) == "" {
		return excerpt{}
	}
	start, end := min(start, len(text)), len(text)
	if at.EndLine <= at.Line {
		end = byteIndex(text, at.EndOffset, inCharacters)
	}
	from, to := runeStart(text, start-context), runeStart(text, start+context)

	e := excerpt{line: at.Line}
	var shown strings.Builder
	if from > 0 {
		shown.WriteString("...")
		e.indent = shown.Len()
	}
	for i := from; i < to; {
		piece, size, columns := next(text[i:])
		if text[i] == '\t' {
			piece, columns = "    ", 4
		}
		shown.WriteString(piece)
		if i < start {
			e.indent += columns
		} else if i < end {
			e.marked += columns
		}
		i += size
	}
	if to < len(text) {
		shown.WriteString("...")
	}
	e.text, e.marked = shown.String(), max(e.marked, 1)
	if at.Offset < 1 {
		e.marked = 0
	}
	return e
}

// byteIndex converts an offset, which counts from 1, to an index within text.
func byteIndex(text string, offset int, inCharacters bool) int {
	if !inCharacters {
		return runeStart(text, offset-1)
	}
	for i := range text {
		if offset--; offset <= 0 {
			return i
		}
	}
	return len(text)
}

// runeStart returns the start of the character at index i, clamped to text.
func runeStart(text string, i int) int {
	if i >= len(text) {
		return len(text)
	}
	for i > 0 && !utf8.RuneStart(text[i]) {
		i--
	}
	return max(i, 0)
}
