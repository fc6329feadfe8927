package assemble

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// An opTable is what the passes need of each Op on one target. It has an array
// for each fact, so that a loop reads one with a single instruction.
type opTable struct {
	traits [256]traits
	allows [256]traits // in the instruction before it

	// The stack grows by base + scale*(arg&termMask), unless the instruction is irregular.
	base, scale, termMask [256]int32

	argMask [256]int32  // drops an argument that means nothing
	unit    [256]uint32 // the opcode, and a bit above the code unit if the argument is a Label
	size    [256]uint8  // in code units, with caches

	// Each is 1 if the instruction leaves its local with a value, or expects one there.
	bindsLocal, trustsLocal [256]uint8

	common    []code.Const // by LOAD_COMMON_CONSTANT's argument; nil for a built-in
	borrowing borrowTable
}

var constantLoads = []op.Op{op.LoadConst, op.LoadSmallInt, op.LoadCommonConstant}

var constantTests = []op.Op{
	op.PopJumpIfFalse, op.PopJumpIfTrue, op.JumpIfFalse, op.JumpIfTrue, op.JumpIfFalseOrPop, op.JumpIfTrueOrPop,
	op.IsOp, op.ToBool, op.ReturnValue,
}

func (table *opTable) fill(t *target.Target) {
	table.mark(setsUpHandler, op.SetupFinally, op.SetupCleanup, op.SetupWith, op.SetupAsyncWith)
	for o := range op.Op(op.Count) {
		table.describe(t, o)
	}
	table.mark(isNop, op.Nop)
	table.mark(unbinds, op.DeleteFast, op.LoadFastAndClear, op.StoreFastMaybeNull)
	table.mark(swaps, op.Swap)
	table.mark(yields, op.YieldValue)
	table.mark(testsOrReturns, constantTests...)
	table.pair(testedConstant, constantLoads, append([]op.Op{op.Copy}, constantTests...))
	table.pair(poppedPush, append([]op.Op{op.Copy}, constantLoads...), []op.Op{op.PopTop})
	table.pair(fusible, []op.Op{op.LoadFast, op.StoreFast}, []op.Op{op.LoadFast, op.StoreFast})
	table.markRewrites(t)
	for _, name := range t.CommonConstants {
		table.common = append(table.common, commonConstants[name])
	}
	if t.Has(op.LoadFastBorrow) {
		table.markBorrowing()
	}
}

// describe fills in what follows from the target's own description of o.
func (table *opTable) describe(t *target.Target, o op.Op) {
	info, found := t.Info(o), table.traits[o]|anything
	switch {
	case info.Operand.IsJump() && found&setsUpHandler == 0:
		found |= branches
	case o.LeavesScope():
		found |= exits
	case info.Pseudo:
		found |= isPseudo
	}
	if o.IsUnconditionalJump() {
		found |= jumpsAlways
	}
	switch info.Operand {
	case op.Local:
		found |= usesLocal
	case op.Cell:
		found |= usesCell
	case op.Const:
		found |= usesConst
	}
	switch info.Term {
	case op.TermNone:
	case op.TermArg:
		table.termMask[o] = -1
	case op.TermBit0:
		table.termMask[o] = 1
	default:
		found |= irregular
	}
	if info.Operand != op.None || t.KeepsStaleArguments {
		table.argMask[o] = -1
	}
	table.traits[o], table.allows[o] = found, ^paired
	table.base[o], table.scale[o] = int32(info.Base), int32(info.Scale)
	table.unit[o], table.size[o] = uint32(info.Opcode)|uint32(one(found&hasTarget != 0))<<16, 1+info.Caches
	table.bindsLocal[o] = uint8(one(o == op.LoadFast || o == op.StoreFast || o == op.LoadFastCheck))
	table.trustsLocal[o] = uint8(one(o == op.LoadFast))
}

// markRewrites marks where the target's peephole rules can apply.
func (table *opTable) markRewrites(t *target.Target) {
	table.mark(startsRewrite, op.BuildTuple, op.Swap, op.RotN)
	table.pair(convertedBool, []op.Op{op.CompareOp, op.IsOp, op.ContainsOp, op.ToBool, op.UnaryNot}, []op.Op{op.ToBool, op.UnaryNot})
	if t.NullBelowCallable {
		table.pair(carriesNull, []op.Op{op.PushNull}, []op.Op{op.LoadGlobal})
	} else {
		table.pair(carriesNull, []op.Op{op.LoadGlobal}, []op.Op{op.PushNull})
	}
	if t.DropsOverwrittenStores {
		table.pair(overwrittenStore, []op.Op{op.StoreFast}, []op.Op{op.StoreFast})
	}
	if t.FoldsOnGraph {
		table.mark(startsRewrite, op.BuildList, op.BuildSet, op.ListAppend, op.SetAdd,
			op.BinaryOp, op.UnaryInvert, op.UnaryNegative, op.UnaryNot, op.CallIntrinsic1)
	}
}

func (table *opTable) mark(trait traits, ops ...op.Op) {
	for _, o := range ops {
		table.traits[o] |= trait
	}
}

// pair gives trait to each of firsts, where one of seconds follows it.
func (table *opTable) pair(trait traits, firsts, seconds []op.Op) {
	table.mark(trait, firsts...)
	for _, o := range seconds {
		table.allows[o] |= trait
	}
}

// effectOf returns the stack effect of an instruction that is not irregular.
func (table *opTable) effectOf(in *Instr) int32 {
	return table.base[in.Op] + table.scale[in.Op]*(in.Arg&table.termMask[in.Op])
}
