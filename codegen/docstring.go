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
	return g.constants.Str(g.dedent(expandTabs(string(doc.Value.(code.Str)))))
}

// A docLine is a line of a docstring other than the first.
type docLine struct{ start, indent int32 }

// dedent drops the spaces before the first line, and the margin that the later lines share.
func (g *generator) dedent(doc string) string {
	doc = doc[indentOf(doc):]
	lines, margin := g.docLines[:0], len(doc)
	for at := 0; ; {
		length := strings.IndexByte(doc[at:], '\n')
		if length < 0 {
			break
		}
		at += length + 1
		indent := indentOf(doc[at:])
		lines = append(lines, docLine{int32(at), int32(indent)})
		if at += indent; at < len(doc) && doc[at] != '\n' {
			margin = min(margin, indent)
		}
	}
	if g.docLines = lines; margin == 0 || margin == len(doc) {
		return doc
	}
	return g.constants.Text(len(doc), func(out []byte) []byte {
		from := 0
		for _, line := range lines {
			out = append(out, doc[from:line.start]...)
			from = int(line.start) + min(margin, int(line.indent))
		}
		return append(out, doc[from:]...)
	})
}

func indentOf(line string) int {
	const step = "    "
	n := 0
	for strings.HasPrefix(line[n:], step) {
		n += len(step)
	}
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
