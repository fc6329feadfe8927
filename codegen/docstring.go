package codegen

import (
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser/ast"
)

// docstring returns the value that __doc__ gets.
func (g *generator) docstring(doc *ast.Constant) code.Const {
	if !g.target.DedentsDocstrings {
		return doc.Value
	}
	return code.Str(dedent(expandTabs(string(doc.Value.(code.Str)))))
}

// dedent drops the spaces before the first line, and the margin that the later lines share.
func dedent(doc string) string {
	doc = strings.TrimLeft(doc, " ")
	first, rest, several := strings.Cut(doc, "\n")
	margin := len(doc)
	for line := range strings.Lines(rest) {
		if indent := indentOf(line); indent < len(line) && line[indent] != '\n' {
			margin = min(margin, indent)
		}
	}
	if !several || margin == 0 || margin == len(doc) {
		return doc
	}
	var out strings.Builder
	out.Grow(len(doc))
	out.WriteString(doc[:len(first)+1])
	for line := range strings.Lines(rest) {
		out.WriteString(line[min(margin, indentOf(line)):])
	}
	return out.String()
}

func indentOf(line string) int {
	n := 0
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return n
}

func expandTabs(text string) string {
	const tabSize = 8
	if !strings.Contains(text, "\t") {
		return text
	}
	expanded, column := make([]byte, 0, len(text)), 0
	for _, b := range []byte(text) {
		switch {
		case b == '\t':
			expanded = append(expanded, strings.Repeat(" ", tabSize-column%tabSize)...)
			column = 0
			continue
		case b == '\n' || b == '\r':
			column = 0
		case utf8.RuneStart(b):
			column++
		}
		expanded = append(expanded, b)
	}
	return string(expanded)
}
