package assemble

import (
	"math/bits"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/slab"
	"github.com/pyc/pyc/source"
)

// An encoder holds the buffers in which a unit's tables are written.
type encoder struct {
	jumps      []placedJump
	lines      LineTable
	exceptions []byte
	bytes      slab.Slab[byte]
}

// A placedJump is an instruction whose argument is a Label.
type placedJump struct {
	in       *Instr
	block    *block
	end      int32 // within its block, without the prefixes of any jump
	prefixes uint8
}

// encode writes the bytecode, the line table and the exception table of c.
func (g *graph) encode(c *code.Code, noColumns bool) {
	g.resolveNextSpans()
	e := &g.encoder
	c.Bytecode = e.bytes.Make(code.UnitSize * g.layOut())
	e.lines.Reset(g.target, c.FirstLine, noColumns)
	for b := g.entry; b != nil; b = b.next {
		g.writeBytecode(c.Bytecode[code.UnitSize*b.offset:], b.instrs)
		for i, instrs := 0, b.instrs; i < len(instrs); i++ {
			e.lines.Add(instrs[i].Span, int(instrs[i].size))
		}
	}
	c.LineTable = e.bytes.Clone(e.lines.Bytes())
	if g.target.HasExceptionTable && g.holds&setsUpHandler != 0 {
		c.ExceptionTable = e.bytes.Clone(g.exceptionTable())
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

// exceptionTable has an entry for each run of instructions with one handler.
func (g *graph) exceptionTable() []byte {
	g.encoder.exceptions = g.encoder.exceptions[:0]
	var handler Label
	offset, start := 0, 0
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			if in := &b.instrs[i]; in.Handler != handler {
				g.protect(start, offset, handler)
				handler, start = in.Handler, offset
			}
			offset += int(b.instrs[i].size)
		}
	}
	g.protect(start, offset, handler)
	return g.encoder.exceptions
}

// AppendInstr appends the bytes of o: that many EXTENDED_ARG prefixes, its
// opcode, and its empty caches.
func AppendInstr(bytecode []byte, set *target.InstructionSet, o op.Op, arg, prefixes int) []byte {
	info := set.Info(o)
	for ; prefixes > 0; prefixes-- {
		bytecode = append(bytecode, set.Info(op.ExtendedArg).Opcode, byte(arg>>(8*prefixes)))
	}
	return append(append(bytecode, info.Opcode, byte(arg)), make([]byte, 2*info.Caches)...)
}

// CompareArg returns COMPARE_OP's argument for an operator, which counts through
// < <= == != > >=. Where there is room, it says which outcomes make that true.
func CompareArg(t *target.Target, operator int) int {
	const unordered, less, greater, equal = 1, 2, 4, 8
	outcomes := [...]int{less, less | equal, equal, unordered | less | greater, greater, greater | equal}
	return operator<<t.CompareShift | outcomes[operator]&(1<<t.CompareShift-1)
}

// Prefixes returns how many EXTENDED_ARG instructions arg needs.
func Prefixes(arg int) int { return max(bits.Len(uint(arg))-1, 0) / 8 }

// layOut sizes every instruction, replaces each Label with the jump's real
// argument, and returns the size of the code. A jump that changes size moves
// what follows, which can change other jumps, so it repeats until none does.
func (g *graph) layOut() int {
	jumps := g.measureBlocks()
	for {
		total, next := int32(0), 0
		for b := g.entry; b != nil; b = b.next {
			b.offset, total = total, total+b.size
			for ; next < len(jumps) && jumps[next].block == b; next++ {
				total += int32(jumps[next].prefixes)
			}
		}

		changed, args := false, g.scratch(len(jumps))
		var prefixes int32 // so far in the jump's block
		for i := range jumps {
			jump := &jumps[i]
			if i > 0 && jumps[i-1].block != jump.block {
				prefixes = 0
			}
			prefixes += int32(jump.prefixes)
			args[i] = int32(g.jumpArg(jump.in, int(jump.block.offset+jump.end+prefixes)))
			if needed := uint8(Prefixes(int(args[i]))); needed != jump.prefixes {
				jump.prefixes, changed = needed, true
			}
		}
		if !changed {
			for i, jump := range jumps {
				jump.in.Arg = args[i]
				jump.in.size += jump.prefixes
			}
			return int(total)
		}
	}
}

// measureBlocks sizes all but the prefixes of jumps, which it guesses. The guess
// shows in the result: a jump back over 255 units can stay long because it is long.
func (g *graph) measureBlocks() []placedJump {
	jumps, count := g.encoder.jumps[:0], int32(0)
	for b := g.entry; b != nil; b = b.next {
		b.offset, count = count, count+int32(len(b.instrs))
		b.size = 0
		for rest := b.instrs; ; rest = rest[1:] {
			if rest, b.size = g.ops.measureUntilJump(rest, b.size); len(rest) == 0 {
				break
			}
			jumps = append(jumps, placedJump{in: &rest[0], block: b, end: b.size})
		}
	}
	for i := range jumps {
		jump := &jumps[i]
		switch to := g.targetOf(jump.in); g.target.JumpGuess {
		case target.GuessTargetIndex:
			jump.prefixes = uint8(Prefixes(int(to.offset)))
		case target.GuessLabelNumber:
			jump.prefixes = uint8(Prefixes(int(to.number)))
		case target.GuessZero:
		}
	}
	g.encoder.jumps = jumps
	return jumps
}

// measureUntilJump sizes instrs, and adds them to size, up to and with the first that has a target.
func (table *opTable) measureUntilJump(instrs []Instr, size int32) (fromJump []Instr, _ int32) {
	for i := range instrs {
		in := &instrs[i]
		e := &table[in.Op]
		if in.size = e.size; e.traits&hasTarget != 0 {
			return instrs[i:], size + int32(in.size)
		}
		if in.Arg&e.argMask > 0xff {
			in.size += uint8(Prefixes(int(in.Arg)))
		}
		size += int32(in.size)
	}
	return nil, size
}

// jumpArg returns the argument of a jump that ends at the given offset.
func (g *graph) jumpArg(in *Instr, end int) int {
	to := int(g.targetOf(in).offset)
	if in.Op == op.EndAsyncFor {
		// Its label is on a SEND, and it names the end of the loop that starts there.
		for _, o := range [...]op.Op{op.Send, op.YieldValue, op.Resume, op.JumpBackwardNoInterrupt} {
			to += int(g.ops[o].size)
		}
	}
	switch g.target.Info(in.Op).Operand {
	case op.Absolute:
		return to
	case op.Backward:
		return end - to
	}
	return to - end
}

// protect records that exceptions between two offsets go to handler, if there is one.
func (g *graph) protect(start, end int, handler Label) {
	if handler == 0 {
		return
	}
	b := g.blocks[handler]
	depth := int(b.depth) - 1 // less the exception
	if b.pushesLasti {
		depth--
	}
	g.encoder.exceptions = AppendHandler(g.encoder.exceptions, start, end, int(b.offset), depth, b.pushesLasti)
}

// AppendHandler appends an entry to an exception table. Offsets are in code units.
//
// An entry is four numbers of six bits to a byte, high bits first. Bit 6 says
// that a number goes on, and bit 7 marks the entry's first byte.
func AppendHandler(table []byte, start, end, handler, depth int, pushesLasti bool) []byte {
	depth <<= 1
	if pushesLasti {
		depth |= 1
	}
	first := len(table)
	for _, n := range [...]int{start, end - start, handler, depth} {
		for shift := max(bits.Len(uint(n))-1, 0) / 6 * 6; shift > 0; shift -= 6 {
			table = append(table, byte(n>>shift&63|64))
		}
		table = append(table, byte(n&63))
	}
	table[first] |= 128
	return table
}

// resolveNextSpans replaces NextSpan.
func (g *graph) resolveNextSpans() {
	var waiting []*Instr
	for b := g.entry; b != nil; b = b.next {
		for i := 0; (b.holds&unlocated != 0 || len(waiting) > 0) && i < len(b.instrs); i++ {
			in := &b.instrs[i]
			if in.Span == NextSpan {
				if !g.is(in.Op, branches|exits) {
					waiting = append(waiting, in)
					continue
				}
				in.Span = source.NoSpan
			}
			for len(waiting) > 0 {
				pop(&waiting).Span = in.Span
			}
		}
	}
}
