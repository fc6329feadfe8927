package listing

import (
	"fmt"
	"io"
	"math/bits"
	"strconv"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/source"
)

var flagNames = map[code.Flags]string{
	code.Optimized: "OPTIMIZED", code.NewLocals: "NEWLOCALS", code.VarArgs: "VARARGS", code.VarKeywords: "VARKEYWORDS",
	code.Nested: "NESTED", code.Generator: "GENERATOR", code.NoFree: "NOFREE", code.Coroutine: "COROUTINE",
	code.IterableCoroutine: "ITERABLE_COROUTINE", code.AsyncGenerator: "ASYNC_GENERATOR",
	code.FutureBarry: "FUTURE_BARRY_AS_BDFL", code.FutureAnnotations: "FUTURE_ANNOTATIONS",
	code.HasDocstring: "HAS_DOCSTRING", code.Method: "METHOD",
}

// FlagNames returns a name for each bit of flags, lowest first. A bit that has
// none is shown in hexadecimal.
func FlagNames(flags code.Flags) []string {
	names := make([]string, 0, bits.OnesCount32(uint32(flags)))
	for ; flags != 0; flags &= flags - 1 {
		name, ok := flagNames[flags&-flags]
		if !ok {
			name = fmt.Sprintf("%#x", uint32(flags&-flags))
		}
		names = append(names, name)
	}
	return names
}

// writeFields prints what a code object holds besides its instructions and tables.
func writeFields(w io.Writer, c *code.Code) {
	field := func(name string, value any) { fmt.Fprintf(w, "%-27s%v\n", name+":", value) }
	list := func(title string, items []string) {
		if len(items) > 0 {
			fmt.Fprintln(w, title+":")
		}
		for i, item := range items {
			fmt.Fprintf(w, "%4d: %s\n", i, code.Printable(item))
		}
	}
	field("Name", code.Printable(c.Name))
	field("Qualified name", code.Printable(c.Qualname))
	field("Filename", code.Printable(c.Filename))
	field("First line", c.FirstLine)
	field("Argument count", c.ArgCount)
	field("Positional-only arguments", c.PosOnlyArgCount)
	field("Kw-only arguments", c.KwOnlyArgCount)
	field("Number of locals", len(c.Varnames()))
	field("Stack size", c.StackSize)
	field("Flags", strings.TrimSpace(fmt.Sprintf("%#x %s", uint32(c.Flags), strings.Join(FlagNames(c.Flags), ", "))))
	field("Bytecode", strconv.Itoa(len(c.Bytecode))+" bytes")
	list("Constants", Reprs(c))
	list("Names", c.Names)
	list("Variable names", c.Varnames())
	list("Free variables", c.Freevars())
	list("Cell variables", c.Cellvars())
	fmt.Fprintln(w, "Instructions:")
}

// Reprs returns the repr of each of c's constants.
func Reprs(c *code.Code) []string {
	reprs := make([]string, len(c.Consts))
	for i, constant := range c.Consts {
		reprs[i] = code.Repr(constant, c.Target)
	}
	return reprs
}

// Meaning returns what an entry of a line table says: a span, a line or neither.
func Meaning(span source.Span) string {
	switch {
	case span.Col >= 0:
		return formatSpan(span)
	case span.Known():
		return fmt.Sprint("line ", span.Line)
	default:
		return "no line"
	}
}

// writeLineTables prints each entry of the line table and of co_lnotab beside
// what it means.
func writeLineTables(w io.Writer, c *code.Code) {
	fmt.Fprintf(w, "Line table (co_linetable, %d bytes):\n", len(c.LineTable))
	const entry = "  %-20s %-12s %s\n"
	fmt.Fprintf(w, entry, "bytes", "offsets", "source")
	for at := range c.Locations() {
		fmt.Fprintf(w, entry, fmt.Sprintf("% x", at.Encoded), fmt.Sprintf("%d-%d", at.Start, at.End), Meaning(at.Span))
	}

	lnotab := c.Lnotab()
	fmt.Fprintf(w, "Line changes (co_lnotab, %d bytes):\n", len(lnotab))
	const change = "  %-8s %-12s %s\n"
	fmt.Fprintf(w, change, "bytes", "offset", "line")
	offset, line := 0, c.FirstLine
	fmt.Fprintf(w, change, "", "0", strconv.Itoa(line))
	for ; len(lnotab) > 0; lnotab = lnotab[2:] {
		bytes, lines := int(lnotab[0]), int(int8(lnotab[1]))
		offset, line = offset+bytes, line+lines
		fmt.Fprintf(w, change, fmt.Sprintf("% x", lnotab[:2]), fmt.Sprintf("%d (%+d)", offset, bytes), fmt.Sprintf("%d (%+d)", line, lines))
	}
}
