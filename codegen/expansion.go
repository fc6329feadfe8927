package codegen

import "github.com/pyc/pyc/code"

// instructionSize is about the memory that an instruction takes on its way to bytecode.
const instructionSize = 128

// checkExpansion fails if repeated instructions take the file past MaxExpansion.
func (g *generator) checkExpansion(repeated int) {
	g.meter.expansion.Check(g.at, int64(repeated)*instructionSize)
}

// noteFolded counts a constant that folding has made.
func (g *generator) noteFolded(value code.Const) {
	const itemSize = 16
	switch value := value.(type) {
	case code.Str:
		g.meter.expansion.Add(g.at, len(value))
	case code.Bytes:
		g.meter.expansion.Add(g.at, len(value))
	case code.Tuple:
		g.meter.expansion.Add(g.at, len(value)*itemSize)
	}
}
