package assemble

import (
	"slices"

	"github.com/pyc/pyc/code/op"
)

// compareToBool is the bit of COMPARE_OP's argument that makes its result a bool.
const compareToBool = 16

// peephole rewrites short runs of instructions within each block, and threads jumps.
func (g *graph) peephole() {
	wanted := startsRewrite | convertedBool | carriesNull | overwrittenStore
	if g.target.ConstantsInPeephole {
		wanted |= testedConstant
	}
	for _, b := range g.layout() {
		if b.holds&wanted != 0 {
			for i := g.ops.find(b.instrs, 0, wanted); i < len(b.instrs); {
				i = g.ops.find(b.instrs, g.rewrite(b, i)+1, wanted)
			}
		}
		for threading := g.branch(b) != nil; threading; {
			threading = g.threadJump(b)
		}
		for i := 0; b.holds&swaps != 0 && g.target.SwapsAfterPeephole && i < len(b.instrs); i++ {
			if b.instrs[i].Op == op.Swap {
				i = g.simplifySwaps(b, i)
			}
		}
		if g.target.NopsInPeephole {
			g.removeBlockNops(b, noLine)
		}
	}
}

// rewrite improves the run that starts or ends at b's ith instruction, and
// returns the index of the last instruction that needs no further look. If the
// instruction has only a paired trait, the next is known to complete the pair.
func (g *graph) rewrite(b *block, i int) int {
	in, next := &b.instrs[i], b.opAt(i+1)
	switch in.Op {
	case op.LoadConst:
		g.propagateConstant(b, i)
	case op.BuildTuple:
		if next != op.UnpackSequence || in.Arg != b.instrs[i+1].Arg || !g.reverseInPlace(b, in, &b.instrs[i+1]) {
			g.foldTuple(b, i)
		}
	case op.BuildList, op.BuildSet, op.ListAppend, op.SetAdd, op.BinaryOp, op.UnaryInvert, op.UnaryNegative, op.CallIntrinsic1:
		g.foldOperation(b, i)
	case op.StoreFast:
		if in.Arg == b.instrs[i+1].Arg && in.Span.Line == b.instrs[i+1].Span.Line {
			in.set(op.PopTop, 0)
			g.note(b, poppedPush)
		}
	case op.Swap:
		if in.Arg == 1 {
			g.erase(b, in)
		} else if !g.target.SwapsAfterPeephole {
			return g.simplifySwaps(b, i)
		}
	case op.RotN:
		g.simplifyRotation(b, i)
	case op.PushNull: // The LOAD_GLOBAL after it can push the NULL too.
		b.instrs[i+1].Arg |= 1
		g.absorb(b, in)
	case op.LoadGlobal: // The same, on a target that has them the other way round.
		in.Arg |= 1
		g.absorb(b, &b.instrs[i+1])
	case op.CompareOp, op.IsOp, op.ContainsOp, op.ToBool, op.UnaryNot:
		g.simplifyTruth(b, i)
	}
	return i
}

func (g *graph) callsIntrinsic(in *Instr, name string) bool {
	return in.Op == op.CallIntrinsic1 && int(in.Arg) == slices.Index(g.target.Intrinsics1, name)
}

// reverseInPlace replaces a small tuple that is built only to be unpacked, and
// reports whether the pair is settled.
func (g *graph) reverseInPlace(b *block, build, unpack *Instr) bool {
	switch n, hasSwap := build.Arg, g.target.Has(op.Swap); {
	case n == 1:
		g.erase(b, build)
		g.erase(b, unpack)
	case n != 2 && n != 3:
		return !hasSwap
	case hasSwap:
		g.erase(b, build)
		unpack.set(op.Swap, n)
		g.note(b, swaps)
	case n == 2:
		build.Op = op.RotTwo
		g.erase(b, unpack)
	default:
		build.Op, unpack.Op = op.RotThree, op.RotTwo
	}
	return true
}

// simplifyTruth merges an instruction that yields a bool with a conversion or
// negation of its result. The merged one takes the second's place.
func (g *graph) simplifyTruth(b *block, i int) {
	in, next := &b.instrs[i], b.opAt(i+1)
	negates := next == op.UnaryNot && g.target.MergesNegations
	switch {
	case next == op.ToBool && in.Op == op.CompareOp:
		b.instrs[i+1].set(in.Op, in.Arg|compareToBool)
	case next == op.ToBool:
		b.instrs[i+1].set(in.Op, in.Arg)
	case negates && (in.Op == op.IsOp || in.Op == op.ContainsOp):
		b.instrs[i+1].set(in.Op, in.Arg^1)
	case negates && in.Op == op.UnaryNot:
		g.erase(b, &b.instrs[i+1])
	default:
		if in.Op == op.UnaryNot && g.target.FoldsOnGraph {
			g.foldOperation(b, i)
		}
		return
	}
	g.absorb(b, in)
}
