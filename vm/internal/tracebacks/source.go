package tracebacks

import (
	"strings"
	"unicode"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// remembered holds the source of code that came from no file.
// Code objects share one pointer to it, so that it counts as memory once.
type remembered struct{ sources map[*code.Code]*[]byte }

// Remember notes the source of c, and of the code inside it, for code that came from no file.
func Remember(t *core.Thread, c *code.Code, src []byte) {
	r := core.State[remembered](t)
	if r.sources == nil {
		r.sources = map[*code.Code]*[]byte{}
	}
	for inner := range c.All() {
		r.sources[inner] = &src
	}
}

// Forget undoes every [Remember].
func Forget(t *core.Thread) { core.State[remembered](t).sources = nil }

// SourceLine returns a line of a file without the space around it, or "".
func SourceLine(t *core.Thread, filename string, n int) string {
	return strings.TrimSpace(lineAt(Options{}.printer(t).linesIn(filename), n))
}

func lineAt(lines []string, n int) string {
	if n < 1 || n > len(lines) {
		return ""
	}
	return lines[n-1]
}

func (p *printer) linesOf(c *code.Code) []string {
	if src, ok := core.State[remembered](p.Thread).sources[c]; ok {
		return splitLines(*src)
	}
	return p.linesIn(c.Filename)
}

func (p *printer) linesIn(filename string) []string {
	lines, ok := p.sources[filename]
	if !ok && !strings.HasPrefix(filename, "<") && host.IsKind(p.Host, filename, host.Regular) {
		if src, err := host.ReadFile(p.Host, filename); err == nil {
			lines = splitLines(src)
		}
		p.sources[filename] = lines
	}
	return lines
}

func splitLines(src []byte) []string {
	most := strings.Count(string(src), "\n") + strings.Count(string(src), "\r") + 1
	line, lines := parser.Lines(src, parser.Options{}), make([]string, most)
	for i := range lines {
		lines[i] = strings.TrimRightFunc(line(i+1), unicode.IsSpace)
	}
	return lines
}
