package assemble

import (
	"math/bits"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// An encoder holds the buffers in which a unit's byte fields are written.
type encoder struct {
	bytecode   []byte
	lines      LineTable
	exceptions []byte
}

// encode writes the bytecode, the line table and the exception table of c.
func (g *graph) encode(c *code.Code, noColumns bool) {
	g.resolveNextSpans()
	g.sizeJumps()
	e := &g.encoder
	e.bytecode, e.exceptions = e.bytecode[:0], e.exceptions[:0]
	e.lines.Reset(g.target, c.FirstLine, noColumns)

	var handler Label
	offset, protectedFrom := 0, 0
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.Handler != handler {
				g.protect(protectedFrom, offset, handler)
				handler, protectedFrom = in.Handler, offset
			}
			info := g.target.Info(in.Op)
			size := 1 + int(in.prefixes) + int(info.Caches)
			arg := int(in.Arg)
			if info.Operand.IsJump() {
				arg = g.jumpArg(in, offset+size)
			}
			e.bytecode = AppendInstr(e.bytecode, g.target.InstructionSet, in.Op, arg, int(in.prefixes))
			e.lines.Add(in.Span, size)
			offset += size
		}
	}
	g.protect(protectedFrom, offset, handler)

	// One allocation serves all three.
	lines := e.lines.Bytes()
	all := slices.Concat(e.bytecode, lines, e.exceptions)
	a, b := len(e.bytecode), len(e.bytecode)+len(lines)
	c.Bytecode, c.LineTable, c.ExceptionTable = all[:a:a], all[a:b:b], all[b:]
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

// sizeJumps gives each block its offset. A jump that changes size moves what
// follows, which can change other jumps, so it repeats until none does.
func (g *graph) sizeJumps() {
	g.guessSizes()
	for changed := true; changed; {
		offset := 0
		for b := g.entry; b != nil; b = b.next {
			b.offset = int32(offset)
			for i := range b.instrs {
				offset += g.size(&b.instrs[i])
			}
		}
		if offset <= 0xff {
			return
		}
		changed, offset = false, 0
		for b := g.entry; b != nil; b = b.next {
			for i := range b.instrs {
				in := &b.instrs[i]
				offset += g.size(in)
				if !g.hasTarget(in.Op) {
					continue
				}
				if needed := uint8(Prefixes(g.jumpArg(in, offset))); needed != in.prefixes {
					in.prefixes, changed = needed, true
				}
			}
		}
	}
}

// guessSizes gives each instruction the size that sizeJumps starts from. That
// shows in the result: a jump back over 255 units can stay long because it is long.
func (g *graph) guessSizes() {
	count := int32(0)
	for b := g.entry; b != nil; b = b.next {
		b.offset = count
		count += int32(len(b.instrs))
	}
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			in := &b.instrs[i]
			guess := in.Arg
			switch operand := g.target.Info(in.Op).Operand; {
			case operand == op.None && !g.target.KeepsStaleArguments:
				in.Arg = 0
				continue
			case !operand.IsJump():
			case g.target.JumpGuess == target.GuessTargetIndex:
				guess = g.targetOf(in).offset
			case g.target.JumpGuess == target.GuessLabelNumber:
				guess = g.targetOf(in).number
			default:
				guess = 0
			}
			if guess > 0xff {
				in.prefixes = uint8(Prefixes(int(guess)))
			}
		}
	}
}

// size is in code units.
func (g *graph) size(in *Instr) int { return 1 + int(in.prefixes) + int(g.target.Info(in.Op).Caches) }

// jumpArg returns the argument of a jump that ends at the given offset.
func (g *graph) jumpArg(in *Instr, end int) int {
	to := int(g.targetOf(in).offset)
	if in.Op == op.EndAsyncFor {
		// Its label is on a SEND, and it names the end of the loop that starts there.
		for _, o := range [...]op.Op{op.Send, op.YieldValue, op.Resume, op.JumpBackwardNoInterrupt} {
			to += g.size(&Instr{Op: o})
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
	if !g.target.Has(op.NotTaken) {
		return
	}
	var waiting []*Instr
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.Span == NextSpan {
				if !g.isBranch(in.Op) && !in.Op.LeavesScope() {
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
