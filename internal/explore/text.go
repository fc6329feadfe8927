package explore

import (
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/pyc/pyc/source"
)

// An extent is a start and an end in the source, counted as JavaScript indexes a
// string: in UTF-16 units.
type extent [2]int

// nowhere is the extent of what stands for no text.
var nowhere = extent{-1, -1}

func (e extent) contains(inner extent) bool { return e[0] <= inner[0] && inner[1] <= e[1] }

// A sourceText turns the lines and columns of each stage into extents.
type sourceText struct {
	src string
	// The unit at which each byte, and each character, starts.
	unitOfByte, unitOfChar []int32
	// The byte, and the character, at which each line starts.
	lineBytes, lineChars []int
}

func newSourceText(src string) *sourceText {
	t := &sourceText{src: src, lineBytes: []int{0}, lineChars: []int{0}}
	unit := int32(0)
	for i, r := range src + "\x00" { // the extra character stands at the end
		for len(t.unitOfByte) <= i {
			t.unitOfByte = append(t.unitOfByte, unit)
		}
		t.unitOfChar = append(t.unitOfChar, unit)
		unit += int32(utf16.RuneLen(r))
		if r == '\n' {
			t.lineBytes, t.lineChars = append(t.lineBytes, i+1), append(t.lineChars, len(t.unitOfChar))
		}
	}
	return t
}

func unitAt(units []int32, lineStarts []int, line, column int) int {
	last := len(units) - 1
	if line < len(lineStarts) {
		last = lineStarts[line] - 1 // a column never leads into the next line
	}
	if line > len(lineStarts) {
		return int(units[last])
	}
	return int(units[min(lineStarts[line-1]+column, last)])
}

// characters returns the extent between two columns that count characters.
func (t *sourceText) characters(line, col, endLine, endCol int) extent {
	if line < 1 {
		return nowhere
	}
	return extent{unitAt(t.unitOfChar, t.lineChars, line, col), unitAt(t.unitOfChar, t.lineChars, endLine, endCol)}
}

// span returns the extent of s. Without columns, that is its line less the indent.
func (t *sourceText) span(s source.Span) extent {
	if s.Line < 1 || int(s.Line) > len(t.lineBytes) {
		return nowhere
	}
	line, col, endLine, endCol := int(s.Line), int(s.Col), int(max(s.EndLine, s.Line)), int(s.EndCol)
	if col < 0 || endCol < 0 {
		rest := t.src[t.lineBytes[line-1]:]
		col, endCol = len(rest)-len(strings.TrimLeft(rest, " \t\f")), len(t.src)
	}
	return extent{unitAt(t.unitOfByte, t.lineBytes, line, col), unitAt(t.unitOfByte, t.lineBytes, endLine, endCol)}
}

// endOfLine returns the end of the line that holds a unit.
func (t *sourceText) endOfLine(unit int) int {
	line := sort.Search(len(t.lineBytes), func(i int) bool { return int(t.unitOfByte[t.lineBytes[i]]) > unit })
	return unitAt(t.unitOfByte, t.lineBytes, line, len(t.src))
}
