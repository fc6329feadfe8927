package tracebacks

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
)

// A snippet is the lines of the expression that failed. Its offsets are bytes of text.
type snippet struct {
	*Printer
	text       string
	start, end int
	// The focus is the operator or the brackets, which get other marks than the
	// rest. It is empty for an expression that has none.
	focusStart, focusEnd int
}

// excerpt returns the source that is shown under a frame's heading.
func (p *Printer) excerpt(e Entry) string {
	if len(e.Source) == 0 || strings.TrimSpace(e.Source[0]) == "" {
		return ""
	}
	if e.Col < 0 || e.EndCol < 0 {
		return "    " + strings.TrimSpace(e.Source[0]) + "\n"
	}
	shown, margin := dedent(e.Source)
	s, last := snippet{Printer: p, text: strings.Join(shown, "\n")}, len(shown[len(shown)-1])
	s.start = min(max(e.Col-margin, 0), len(shown[0]))
	s.end = max(len(s.text)-last+min(max(e.EndCol-margin, 0), last), s.start)
	s.findFocus()
	rows, _ := dedent(s.rows(shown))
	return "    " + strings.Join(rows, "\n    ") + "\n"
}

// dedent removes the margin that the lines share, and returns its length.
func dedent(lines []string) (result []string, length int) {
	margin, found := "", false
	for _, line := range lines {
		rest := strings.TrimLeft(line, " \t")
		if !found && rest != "" {
			margin, found = line[:len(line)-len(rest)], true
		}
		for rest != "" && !strings.HasPrefix(line, margin) {
			margin = margin[:len(margin)-1]
		}
	}
	for _, line := range lines {
		result = append(result, strings.TrimPrefix(line, margin))
	}
	return result, len(margin)
}

// parseStatement returns the first statement of src, or nil, and a function
// that gives the offsets in src of a node.
func parseStatement(src string) (stmt ast.Stmt, offsets func(ast.Node) (start, end int)) {
	file, err := parser.Parse("", []byte(src), parser.Options{Decoded: true})
	if err != nil || len(file.Root.(*ast.Module).Body) == 0 {
		return nil, nil
	}
	starts := []int{0}
	for line := range strings.Lines(src) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return file.Root.(*ast.Module).Body[0], func(node ast.Node) (start, end int) {
		span := node.Pos()
		return starts[span.Line-1] + int(span.Col), starts[span.EndLine-1] + int(span.EndCol)
	}
}

func (s *snippet) findFocus() {
	const opening = "(\n"
	stmt, offsets := parseStatement(opening + s.text[s.start:s.end] + "\n)")
	statement, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return
	}
	shift := s.start - len(opening)
	after := func(node ast.Node) int {
		_, end := offsets(node)
		return s.skipFiller(end + shift)
	}
	switch e := statement.Value.(type) {
	case *ast.BinOp:
		s.focusStart = after(e.Left)
		s.focusEnd = s.focusStart + 1
		right, _ := offsets(e.Right)
		if s.focusEnd < right+shift && !strings.ContainsAny(s.text[s.focusEnd:s.focusEnd+1], " \t\f\n\\#") {
			s.focusEnd++
		}
	case *ast.Subscript:
		s.focusStart, s.focusEnd = after(e.Value), s.end
	case *ast.Call:
		s.focusStart, s.focusEnd = after(e.Func), s.end
	}
}

// skipFiller passes over what can follow an operand: space, comments and closing parentheses.
func (s *snippet) skipFiller(i int) int {
	for inComment := false; i < s.end; i++ {
		inComment = s.text[i] == '#' || inComment && s.text[i] != '\n'
		if !inComment && !strings.ContainsAny(s.text[i:i+1], " \t\f\n\\)") {
			break
		}
	}
	return i
}

func (s *snippet) hasFocus() bool { return s.focusEnd > s.focusStart }

// needsCarets reports whether carets would say more than the lines do alone.
func (s *snippet) needsCarets() bool {
	var call *ast.Call
	stmt, offsets := parseStatement(s.text)
	switch stmt := stmt.(type) {
	case *ast.Return:
		if value, ok := stmt.Value.(*ast.Call); ok && isName(value.Func) {
			call = value
		}
	case *ast.Assign:
		if len(stmt.Targets) == 1 && isName(stmt.Targets[0]) {
			call, _ = stmt.Value.(*ast.Call)
		}
	}
	if call != nil {
		if start, end := offsets(call); start == s.start && end == s.end {
			return false
		}
	}
	return s.hasFocus() || strings.TrimSpace(s.text[:s.start]+s.text[s.end:]) != ""
}

func isName(e ast.Expr) bool {
	_, ok := e.(*ast.Name)
	return ok
}

// rows returns the lines that matter, each with its carets.
func (s *snippet) rows(lines []string) []string {
	near := func(n, offset int) bool {
		distance := n - strings.Count(s.text[:offset], "\n")
		return s.hasFocus() && distance >= -1 && distance <= 1
	}
	matters := func(n int) bool { return n == 0 || n >= len(lines)-1 || near(n, s.focusStart) || near(n, s.focusEnd) }
	var rows []string
	underline, offset, skipped := s.needsCarets(), 0, 0
	for n, line := range lines {
		if matters(n) || matters(n-1) && matters(n+1) {
			if skipped > 0 {
				rows, skipped = append(rows, fmt.Sprintf("...<%d lines>...", skipped)), 0
			}
			if underline {
				rows = append(rows, s.underlined(line, offset)...)
			} else {
				rows = append(rows, line)
			}
		} else {
			skipped++
		}
		offset += len(line) + 1
	}
	return rows
}

// underlined returns the line that starts at offset, and the marks under it.
func (s *snippet) underlined(line string, offset int) []string {
	within := func(at, least int) int {
		at = min(max(at-offset, least), len(line))
		for at < len(line) && !utf8.RuneStart(line[at]) { // the file has changed since it was compiled
			at++
		}
		return at
	}
	end := within(s.end, 0)
	start := min(within(s.start, len(line)-len(strings.TrimLeftFunc(line, unicode.IsSpace))), end)
	focusStart, focusEnd := start, end
	if s.hasFocus() {
		focusStart, focusEnd = min(within(s.focusStart, start), end), min(within(s.focusEnd, start), end)
	}
	painted, marks := line[:start], strings.Repeat(" ", displayWidth(line[:start]))
	add := func(run, mark, color string) {
		if run != "" {
			painted, marks = painted+s.paint(color, run), marks+s.paint(color, strings.Repeat(mark, displayWidth(run)))
		}
	}
	add(line[start:focusStart], "~", red)
	add(line[focusStart:focusEnd], "^", boldRed)
	add(line[focusEnd:end], "~", red)
	return []string{painted + line[end:], marks}
}

// displayWidth returns how many columns of a terminal a text takes.
func displayWidth(s string) (columns int) {
	for _, r := range text.Runes(s) {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns++
		}
		columns++
	}
	return columns
}
