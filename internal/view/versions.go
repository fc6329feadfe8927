package view

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/internal/report"
)

// A Comparison sets the bytecode of two targets side by side.
type Comparison struct {
	Targets [2]string      `json:"targets"`
	Lines   []ComparedLine `json:"lines"`
}

// A ComparedLine is a line of source, and the instructions that stand for it.
type ComparedLine struct {
	Line int           `json:"line"`
	Text string        `json:"text"`
	Rows []ComparedRow `json:"rows"`
}

// A ComparedRow holds an instruction of each target, or "" where one has none.
// A row such as "in f:" says which code object those after it belong to.
type ComparedRow struct {
	Left  string `json:"left"`
	Right string `json:"right"`
	Same  bool   `json:"same"`
}

// A cellOfLine is one side of a ComparedRow. Its key leaves out what differs
// between any two targets, such as offsets.
type cellOfLine struct{ text, key string }

// Compare lines up code objects, at least one a side, from two compilations of the
// source whose lines sourceLine returns.
func Compare(left, right []*code.Code, sourceLine func(int) string) *Comparison {
	comparison := &Comparison{Targets: [2]string{left[0].Target.Name, right[0].Target.Name}}
	lefts, rights := cellsByLine(left), cellsByLine(right)
	lines := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(lefts)), maps.Keys(rights))))
	for _, line := range slices.Compact(lines) {
		comparison.Lines = append(comparison.Lines, ComparedLine{line, sourceLine(line), compareCells(lefts[line], rights[line])})
	}
	return comparison
}

// linesOf returns a line for each row. One that has none goes with the row that
// falls into it, or else with the next that has one, or else with the row before.
func linesOf(d *listing.Disassembly) []int {
	lines, next := make([]int, len(d.Rows)), 0
	for i := range slices.Backward(d.Rows) {
		if line := int(d.Rows[i].Span.Line); line > 0 {
			next = line
		}
		lines[i] = next
	}
	for i := range d.Rows {
		switch {
		case d.Rows[i].Span.Line > 0:
		case i == 0:
			lines[i] = d.Code.FirstLine
		case lines[i] == 0 || d.Rows[i-1].Op.FallsThrough():
			lines[i] = lines[i-1]
		}
	}
	return lines
}

// cellsByLine files each instruction under its line.
func cellsByLine(codes []*code.Code) map[int][]cellOfLine {
	cells, owners := map[int][]cellOfLine{}, map[int]*code.Code{}
	for _, c := range codes {
		d := listing.Disassemble(c)
		for i, line := range linesOf(d) {
			row := &d.Rows[i]
			if owner := owners[line]; owner != c && owner != nil {
				heading := "in " + code.Printable(c.Name) + ":"
				cells[line] = append(cells[line], cellOfLine{heading, heading})
			}
			owners[line] = c
			if row.Op != op.ExtendedArg {
				cells[line] = append(cells[line], cellOf(d, row))
			}
		}
	}
	return cells
}

func cellOf(d *listing.Disassembly, row *listing.Row) cellOfLine {
	text := "  " + row.Name
	to, jumps := d.RowAt(row.Target)
	switch {
	case !jumps:
		text = strings.TrimSuffix(text+" "+Operand(d.Code, row), " ")
	case d.Rows[to].Span.Known():
		return cellOfLine{text + " to line " + strconv.Itoa(int(d.Rows[to].Span.Line)), text}
	}
	return cellOfLine{text, text}
}

// compareCells pairs equal cells, and between them sets the rest side by side.
func compareCells(left, right []cellOfLine) []ComparedRow {
	key := func(c cellOfLine) string { return c.key }
	var rows []ComparedRow
	vacant := 0 // the first row that has nothing on its right
	for _, p := range align(mapped(left, key), mapped(right, key)) {
		switch {
		case p.right == absent:
			rows = append(rows, ComparedRow{Left: left[p.left].text})
		case p.left == absent:
			if vacant == len(rows) {
				rows = append(rows, ComparedRow{})
			}
			rows[vacant].Right = right[p.right].text
			vacant++
		default:
			rows = append(rows, ComparedRow{left[p.left].text, right[p.right].text, true})
			vacant = len(rows)
		}
	}
	return rows
}

// WriteComparison prints two columns, with a mark between them where they
// differ, as "diff --side-by-side" does.
func WriteComparison(w io.Writer, comparison *Comparison, palette Palette) error {
	out, width := bufio.NewWriter(w), len("  Python 3.NN")
	for _, line := range comparison.Lines {
		for _, row := range line.Rows {
			width = min(max(width, utf8.RuneCountInString(row.Left)), widestColumn)
		}
	}
	const margin = "    "
	fmt.Fprintln(out, palette.paint(bold, fmt.Sprintf("%s%-*s   %s", margin, width, "  Python "+comparison.Targets[0], "  Python "+comparison.Targets[1])))
	for _, line := range comparison.Lines {
		fmt.Fprintf(out, "\n%s\n", palette.paint(bold, fmt.Sprintf("%3d %s", line.Line, report.Printable(strings.TrimSpace(line.Text)))))
		for _, row := range line.Rows {
			mark, leftColour, rightColour := "|", red, green
			switch {
			case row.Same:
				mark, leftColour, rightColour = " ", "", ""
			case row.Right == "":
				mark, rightColour = "<", ""
			case row.Left == "":
				mark = ">"
			}
			left := palette.paint(leftColour, fmt.Sprintf("%-*s", width, Shorten(row.Left, width)))
			fmt.Fprintln(out, strings.TrimRight(margin+left+" "+mark+" "+palette.paint(rightColour, Shorten(row.Right, widestColumn)), " "))
		}
	}
	return out.Flush()
}
