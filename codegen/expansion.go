package codegen

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/source"
)

// instructionSize is about the memory that an instruction takes on its way to bytecode.
const instructionSize = 128

// checkExpansion fails if folded constants and repeated instructions take more than MaxExpansion.
func (g *generator) checkExpansion(repeated int) {
	if g.MaxExpansion > 0 && int64(g.meter.folded)+int64(repeated)*instructionSize > g.MaxExpansion {
		err := source.Errorf(g.at, "the source expands to more than %d bytes", g.MaxExpansion)
		err.Class = source.MemoryError
		source.Fail(err)
	}
}

// noteFolded counts a constant that folding has made.
func (g *generator) noteFolded(value code.Const) {
	const itemSize = 16
	switch value := value.(type) {
	case code.Str:
		g.meter.folded += len(value)
	case code.Bytes:
		g.meter.folded += len(value)
	case code.Tuple:
		g.meter.folded += len(value) * itemSize
	}
	g.checkExpansion(g.meter.repeated)
}
