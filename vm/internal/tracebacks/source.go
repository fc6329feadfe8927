package tracebacks

import (
	"strings"
	"unicode"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// remembered holds the source of code that came from no file.
// Code objects share one pointer to it, so that it counts as memory once.
type remembered struct{ sources map[*code.Code]*keptSource }

type keptSource struct {
	bytes []byte   // until it is first shown
	lines []string // after that
}

// Remember notes the source of c, and of the code inside it, for code that came from no file.
func Remember(t *core.Thread, c *code.Code, src []byte) {
	r := core.State[remembered](t)
	if r.sources == nil {
		r.sources = map[*code.Code]*keptSource{}
	}
	kept := &keptSource{bytes: src}
	for inner := range c.All() {
		r.sources[inner] = kept
	}
}

// Forget undoes every [Remember].
func Forget(t *core.Thread) { core.State[remembered](t).sources = nil }

// Remembered returns the lines of the source that was noted for c. The caller must not change them.
func Remembered(t *core.Thread, c *code.Code) (lines []string, ok bool) {
	kept, ok := core.State[remembered](t).sources[c]
	if !ok {
		return nil, false
	}
	if kept.bytes != nil {
		kept.bytes, kept.lines = nil, trimmed(Lines(kept.bytes))
	}
	return kept.lines, true
}

func lineAt(lines []string, n int) string {
	if n < 1 || n > len(lines) {
		return ""
	}
	return lines[n-1]
}

func (r *report) linesOf(c *code.Code) []string {
	lines, ok := Remembered(r.Thread, c)
	if !ok {
		if lines, ok = r.sources[c.Filename]; !ok {
			lines = r.linesIn(c.Filename)
			r.sources[c.Filename] = lines
		}
	}
	return lines
}

// linesIn returns the lines of a file. If there is no such file, a program may have given them to linecache.
func (p *Printer) linesIn(filename string) (lines []string) {
	if !strings.HasPrefix(filename, "<") && host.IsKind(p.Host, filename, host.Regular) {
		src, _ := host.ReadFile(p.Host, filename) // a file that cannot be read has no lines
		return trimmed(Lines(src))
	}
	if cache := p.Modules.GetStr(p.Intern("linecache")); cache.Given() {
		s := p.Script()
		s.ForEach(s.Method(cache, "getlines", p.Text(filename)), func(line core.Value) { lines = append(lines, s.Text(line)) })
		p.ok(s.Err)
	}
	return trimmed(lines)
}

// Lines decodes a source file, and returns its lines without their ends. It has none if it cannot be decoded.
func Lines(src []byte) []string {
	decoded, err := scanner.Decode(src, target.Default())
	if err != nil || len(src) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(decoded.Source, "\n"), "\n")
}

func trimmed(lines []string) []string {
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	return lines
}
