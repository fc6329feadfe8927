package assemble

// Giving each jump its argument and its size.

import (
	"math/bits"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// A place is a position in the draft. It moves by the prefixes of the jumps before it.
type place struct {
	offset int32 // in code units
	jumps  int32
}

func (e *encoder) here() place {
	return place{int32(len(e.draft) / code.UnitSize), int32(len(e.jumps))}
}

func (e *encoder) offsetOf(p place) int { return int(p.offset + e.prefixes[p.jumps]) }

// A placedJump is an instruction whose argument is a Label.
type placedJump struct {
	op       op.Op
	prefixes uint8
	to       Label
	start    int32 // in the draft
	run      int32 // of the line table
	arg      int32
}

// Prefixes returns how many EXTENDED_ARG instructions arg needs.
func Prefixes(arg int) int { return max(bits.Len(uint(arg))-1, 0) / 8 }

// sizeJumps finds the real argument of each jump. A jump that changes size moves
// what follows, which can change other jumps, so it repeats until none does.
func (g *graph) sizeJumps() {
	e := &g.encoder
	for i := range e.jumps {
		e.jumps[i].prefixes = uint8(Prefixes(g.guessArg(g.blocks[e.jumps[i].to])))
	}
	for changed := true; changed; {
		e.prefixes = append(e.prefixes[:0], 0)
		for i := range e.jumps {
			e.prefixes = append(e.prefixes, e.prefixes[i]+int32(e.jumps[i].prefixes))
		}
		changed = false
		for i := range e.jumps {
			jump := &e.jumps[i]
			jump.arg = int32(g.jumpArg(jump, e.offsetOf(place{jump.start + int32(g.ops.size[jump.op]), int32(i + 1)})))
			if needed := uint8(Prefixes(int(jump.arg))); needed != jump.prefixes {
				jump.prefixes, changed = needed, true
			}
		}
	}
}

// guessArg returns what the target first takes for the argument of a jump. The guess
// shows in the result: a jump back over 255 units can stay long because it is long.
func (g *graph) guessArg(to *block) int {
	switch g.target.JumpGuess {
	case target.GuessTargetIndex:
		return int(to.index)
	case target.GuessLabelNumber:
		return int(to.number)
	case target.GuessZero:
	}
	return 0
}

// jumpArg returns the argument of a jump that ends at the given offset.
func (g *graph) jumpArg(jump *placedJump, end int) int {
	to := g.encoder.offsetOf(g.blocks[jump.to].place)
	if jump.op == op.EndAsyncFor {
		// Its label is on a SEND, and it names the end of the loop that starts there.
		for _, o := range [...]op.Op{op.Send, op.YieldValue, op.Resume, op.JumpBackwardNoInterrupt} {
			to += int(g.ops.size[o])
		}
	}
	switch g.target.Info(jump.op).Operand {
	case op.Absolute:
		return to
	case op.Backward:
		return end - to
	}
	return to - end
}
