package tracebacks

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// A snippet is the lines of the expression that failed. Its offsets are bytes of text.
type snippet struct {
	text       string
	start, end int
	// The focus is the operator or the brackets, which get other marks than the
	// rest. It is empty for an expression that has none.
	focusStart, focusEnd int
}

// excerpt returns the source that is shown under a frame's heading.
func excerpt(lines []string, line int, span source.Span) string {
	if lineAt(lines, line) == "" {
		return ""
	}
	if int(span.Line) != line || span.Col < 0 || span.EndCol < 0 || span.EndLine < span.Line || int(span.EndLine) > len(lines) {
		return "    " + strings.TrimSpace(lines[line-1]) + "\n"
	}
	shown, margin := dedent(lines[line-1 : span.EndLine])
	s, last := snippet{text: strings.Join(shown, "\n")}, len(shown[len(shown)-1])
	s.start = min(max(int(span.Col)-margin, 0), len(shown[0]))
	s.end = max(len(s.text)-last+min(max(int(span.EndCol)-margin, 0), last), s.start)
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
			if rows = append(rows, line); underline {
				rows = append(rows, s.carets(line, offset))
			}
		} else {
			skipped++
		}
		offset += len(line) + 1
	}
	return rows
}

// carets returns the marks under the line that starts at offset.
func (s *snippet) carets(line string, offset int) string {
	var marks strings.Builder
	indent := len(line) - len(strings.TrimLeftFunc(line, unicode.IsSpace))
	for i, r := range line {
		mark := "^"
		switch at := offset + i; {
		case at >= s.end:
			return marks.String()
		case i < indent || at < s.start:
			mark = " "
		case s.hasFocus() && (at < s.focusStart || at >= s.focusEnd):
			mark = "~"
		}
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			marks.WriteString(mark)
		}
		marks.WriteString(mark)
	}
	return marks.String()
}

// syntaxCarets returns the marks under a SyntaxError's line, for offsets that count characters from 1.
func syntaxCarets(line string, offset, end int) string {
	all, shown := []rune(line), []rune(strings.TrimLeft(line, " \n\f"))
	offset = min(offset, len(all)+1)
	count, column := max(min(end, len(all)+1)-offset, 1), offset-1-(len(all)-len(shown))
	if column < 0 {
		return ""
	}
	blanked := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return r
		}
		return ' '
	}, string(shown[:column]))
	return "    " + blanked + strings.Repeat("^", count) + "\n"
}
