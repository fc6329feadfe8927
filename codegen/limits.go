package codegen

// Limits on the output, where it can grow faster than the source.

import "github.com/pyc/pyc/source"

// maxRepeated limits the instructions of a file that are second or later copies
// of its code. Copies nest, so a few lines can ask for more than any memory holds.
const maxRepeated = 2_000_000

// A repeatMeter counts those instructions.
type repeatMeter struct {
	finished int // all instructions, of the units that have been assembled
	depth    int // of copies being made
	start    int // the file's size when the outermost began
	repeated int // before that

	expansion source.Expansion // of all else
}

// again runs compile, which compiles something that is compiled more than once.
func (g *generator) again(compile func()) {
	m := &g.meter
	if m.depth++; m.depth == 1 {
		m.start = g.fileSize()
	}
	if m.repeated+g.fileSize()-m.start > maxRepeated {
		g.failTooLarge("nested finally clauses, generator expressions or patterns expand to more than %d instructions", maxRepeated)
	}
	g.checkExpansion(m.repeated + g.fileSize() - m.start)
	compile()
	if m.depth--; m.depth == 0 {
		m.repeated += g.fileSize() - m.start
	}
}

// fileSize returns how many instructions have been emitted.
func (g *generator) fileSize() int {
	size := g.meter.finished
	for _, u := range g.units[:g.depth] {
		size += u.Len()
	}
	return size
}

// maxQualnames limits the bytes of all a file's qualified names. Each repeats
// the one around it, so n nested lambdas take n² bytes.
const maxQualnames = 128 << 20

func (g *generator) countQualname(qualname string) {
	g.meter.expansion.Add(g.at, len(qualname))
	if g.qualnameBytes += len(qualname); g.qualnameBytes > maxQualnames {
		g.failTooLarge("the qualified names of nested scopes take more than %d MiB", maxQualnames>>20)
	}
}

func (g *generator) failTooLarge(format string, limit int) {
	err := source.Errorf(g.at, format, limit)
	err.Class = source.MemoryError
	source.Fail(err)
}
