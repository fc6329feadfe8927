package assemble

import (
	"iter"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// A traits is a set of the things about an instruction that some pass looks
// for. A block keeps the union for all that it has held, so that a pass can
// skip most blocks without reading them.
type traits uint32

const (
	anything traits = 1 << iota
	branches
	exits // returns or raises
	setsUpHandler
	irregular // its stack effect needs more than an opEntry
	isNop
	swaps
	isPseudo // replacePseudo has work to do on it
	usesLocal
	unbinds // leaves a local with no value
	usesCell
	usesConst
	yields
	pushesUnneeded // it has no effect if its result is popped
	pops
	testsOrReturns // it can be decided, or merged, if its operand is a constant
	startsRewrite  // a peephole rule applies to it

	unlocated // of the instruction's span, not of its Op

	hasTarget = branches | setsUpHandler // its argument is a Label
)

// An opTable is what the passes need of each Op on one target, close together.
type opTable [256]opEntry

type opEntry struct {
	traits traits
	// The argument is masked to drop one that means nothing.
	argMask int32
	// For most, the stack grows by base + scale*(arg&termMask). The rest are irregular.
	termMask    int32
	base, scale int8
	opcode      uint8
	size        uint8 // in code units, with caches
}

var opTraits = map[traits][]op.Op{
	setsUpHandler:  {op.SetupFinally, op.SetupCleanup, op.SetupWith, op.SetupAsyncWith},
	isNop:          {op.Nop},
	unbinds:        {op.DeleteFast, op.LoadFastAndClear, op.StoreFastMaybeNull},
	swaps:          {op.Swap},
	yields:         {op.YieldValue},
	pushesUnneeded: {op.LoadConst, op.LoadSmallInt, op.LoadCommonConstant, op.Copy},
	pops:           {op.PopTop},
	testsOrReturns: {
		op.PopJumpIfFalse, op.PopJumpIfTrue, op.JumpIfFalse, op.JumpIfTrue, op.JumpIfFalseOrPop, op.JumpIfTrueOrPop,
		op.IsOp, op.ToBool, op.ReturnValue,
	},
	startsRewrite: {
		op.BuildTuple, op.Swap, op.RotN, op.CompareOp, op.IsOp, op.ContainsOp, op.ToBool, op.UnaryNot, op.PushNull,
	},
}

var foldableOps = []op.Op{
	op.BuildList, op.BuildSet, op.ListAppend, op.SetAdd, op.BinaryOp, op.UnaryInvert, op.UnaryNegative, op.CallIntrinsic1,
}

var operandTraits = [256]traits{op.Local: usesLocal, op.Cell: usesCell, op.Const: usesConst}

func (table *opTable) fill(t *target.Target) {
	for o := range op.Op(op.Count) {
		info := t.Info(o)
		e := opEntry{traits: anything | operandTraits[info.Operand], opcode: info.Opcode, size: 1 + info.Caches, base: info.Base, scale: info.Scale}
		if info.Operand != op.None || t.KeepsStaleArguments {
			e.argMask = -1
		}
		switch info.Term {
		case op.TermNone, op.TermArg:
			e.termMask = -1
		case op.TermBit0:
			e.termMask = 1
		default:
			e.traits |= irregular
		}
		table[o] = e
	}
	for trait, ops := range opTraits {
		for _, o := range ops {
			table[o].traits |= trait
		}
	}
	for o := range op.Op(op.Count) {
		switch info, e := t.Info(o), &table[o]; {
		case info.Operand.IsJump() && e.traits&setsUpHandler == 0:
			e.traits |= branches
		case o.LeavesScope():
			e.traits |= exits
		case info.Pseudo:
			e.traits |= isPseudo
		}
	}
	if t.ConstantsInPeephole {
		table[op.LoadConst].traits |= startsRewrite
	}
	if t.FoldsOnGraph {
		for _, o := range foldableOps {
			table[o].traits |= startsRewrite
		}
	}
	if t.DropsOverwrittenStores {
		table[op.StoreFast].traits |= startsRewrite
	}
}

// traitsOf is what in adds to the traits of its block.
func (table *opTable) traitsOf(in *Instr) traits {
	if !in.Span.Known() {
		return table[in.Op].traits | unlocated
	}
	return table[in.Op].traits
}

// find returns the index of the first of instrs, from the given one on, that
// has any of the wanted traits, or len(instrs). The passes skip ahead with it:
// a loop that calls nothing keeps its variables in registers.
func (table *opTable) find(instrs []Instr, from int, wanted traits) int {
	for ; uint(from) < uint(len(instrs)); from++ {
		if table[instrs[from].Op].traits&wanted != 0 {
			return from
		}
	}
	return len(instrs)
}

// each yields the indices of b's instructions that have any of the wanted traits.
func (g *graph) each(b *block, wanted traits) iter.Seq[int] {
	return func(yield func(int) bool) {
		if b.holds&wanted == 0 {
			return
		}
		for i := g.ops.find(b.instrs, 0, wanted); i < len(b.instrs) && yield(i); {
			i = g.ops.find(b.instrs, i+1, wanted)
		}
	}
}
