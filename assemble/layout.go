package assemble

// Giving each instruction its size and each jump its argument.

import (
	"math/bits"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// A placedJump is an instruction whose argument is a Label.
type placedJump struct {
	in       *Instr
	block    *block
	end      int32 // within its block, without the prefixes of any jump
	prefixes uint8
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
		in.size = e.size
		if e.traits&hasTarget != 0 {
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
