package assemble

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// An encoder holds the buffers in which a unit's tables are written.
type encoder struct {
	jumps      []placedJump
	lines      LineTable
	exceptions []byte
}

// encode writes the bytecode, the line table and the exception table of c.
func (g *graph) encode(c *code.Code, m *Memory, noColumns bool) {
	g.resolveNextSpans()
	e := &g.encoder
	c.Bytecode = m.bytes.Make(code.UnitSize * g.layOut())
	e.lines.Reset(g.target, c.FirstLine, noColumns)
	for b := g.entry; b != nil; b = b.next {
		g.writeBytecode(c.Bytecode[code.UnitSize*b.offset:], b.instrs)
		for i, instrs := 0, b.instrs; i < len(instrs); i++ {
			e.lines.Add(instrs[i].Span, int(instrs[i].size))
		}
	}
	c.LineTable = m.bytes.Clone(e.lines.Bytes())
	if g.target.HasExceptionTable && g.holds&setsUpHandler != 0 {
		c.ExceptionTable = m.bytes.Clone(g.exceptionTable())
	}
}

// writeBytecode writes instrs at the start of out, which holds zeros for their caches.
func (g *graph) writeBytecode(out []byte, instrs []Instr) {
	at := 0
	for i := range instrs {
		in := &instrs[i]
		if e := &g.ops[in.Op]; in.size == e.size {
			out[at+1], out[at] = byte(in.Arg&e.argMask), e.opcode
		} else {
			AppendInstr(out[:at], g.target.InstructionSet, in.Op, int(in.Arg), int(in.size-e.size))
		}
		at += code.UnitSize * int(in.size)
	}
}

// AppendInstr appends the bytes of o: that many EXTENDED_ARG prefixes, its
// opcode, and its empty caches.
func AppendInstr(bytecode []byte, set *target.InstructionSet, o op.Op, arg, prefixes int) []byte {
	info := set.Info(o)
	for ; prefixes > 0; prefixes-- {
		bytecode = append(bytecode, set.Info(op.ExtendedArg).Opcode, byte(arg>>(8*prefixes)))
	}
	return append(append(bytecode, info.Opcode, byte(arg)), make([]byte, code.UnitSize*int(info.Caches))...)
}

// CompareArg returns COMPARE_OP's argument for an operator, which counts through
// < <= == != > >=. Where there is room, it says which outcomes make that true.
func CompareArg(t *target.Target, operator int) int {
	const unordered, less, greater, equal = 1, 2, 4, 8
	outcomes := [...]int{less, less | equal, equal, unordered | less | greater, greater, greater | equal}
	return operator<<t.CompareShift | outcomes[operator]&(1<<t.CompareShift-1)
}
