package assemble

import (
	"iter"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// A traits is a set of the things about an instruction that some pass looks
// for. Each block, and the whole graph, keeps the union for all that it has
// held, so that a pass can skip most of them without reading them.
type traits uint32

const (
	anything traits = 1 << iota
	branches
	jumpsAlways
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
	pops
	testsOrReturns // it can be decided, or merged, if its operand is a constant
	startsRewrite  // a peephole rule applies to it

	unlocated // of the instruction's span, not of its Op

	// [opTable.find] sees these only where the next instruction completes the pair.
	testedConstant   // a constant, then a test, a return or a copy
	poppedPush       // a constant or a copy, then POP_TOP
	fusible          // two loads or stores of locals
	overwrittenStore // two stores of locals
	convertedBool    // something that yields a bool, then its conversion or negation
	carriesNull      // LOAD_GLOBAL and PUSH_NULL, in the target's order

	paired    = testedConstant | poppedPush | fusible | overwrittenStore | convertedBool | carriesNull
	hasTarget = branches | setsUpHandler // its argument is a Label
)

// An opTable is what the passes need of each Op on one target, close together.
type opTable [256]opEntry

type opEntry struct {
	traits traits
	allows traits // in the instruction before it
	// The argument is masked to drop one that means nothing.
	argMask int8
	// For most, the stack grows by base + scale*(arg&termMask). The rest are irregular.
	termMask, base, scale int8
	opcode                uint8
	size                  uint8 // in code units, with caches
	// Each is 1 if the instruction leaves its local with a value, or expects one there.
	bindsLocal, trustsLocal uint8
}

var constantTests = []op.Op{
	op.PopJumpIfFalse, op.PopJumpIfTrue, op.JumpIfFalse, op.JumpIfTrue, op.JumpIfFalseOrPop, op.JumpIfTrueOrPop,
	op.IsOp, op.ToBool, op.ReturnValue,
}

func (table *opTable) fill(t *target.Target) {
	for o := range op.Op(op.Count) {
		table[o] = entryOf(t, o)
	}
	table.mark(setsUpHandler, op.SetupFinally, op.SetupCleanup, op.SetupWith, op.SetupAsyncWith)
	table.mark(isNop, op.Nop)
	table.mark(unbinds, op.DeleteFast, op.LoadFastAndClear, op.StoreFastMaybeNull)
	table.mark(swaps, op.Swap)
	table.mark(yields, op.YieldValue)
	table.mark(pops, op.PopTop)
	table.mark(testsOrReturns, constantTests...)
	table.pair(testedConstant, []op.Op{op.LoadConst}, append([]op.Op{op.Copy}, constantTests...))
	table.pair(poppedPush, []op.Op{op.LoadConst, op.LoadSmallInt, op.LoadCommonConstant, op.Copy}, []op.Op{op.PopTop})
	table.pair(fusible, []op.Op{op.LoadFast, op.StoreFast}, []op.Op{op.LoadFast, op.StoreFast})
	table.markRewrites(t)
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
}

func entryOf(t *target.Target, o op.Op) opEntry {
	info := t.Info(o)
	e := opEntry{traits: anything, allows: ^paired, opcode: info.Opcode, size: 1 + info.Caches, base: info.Base, scale: info.Scale}
	switch info.Operand {
	case op.Local:
		e.traits |= usesLocal
	case op.Cell:
		e.traits |= usesCell
	case op.Const:
		e.traits |= usesConst
	}
	if o.IsUnconditionalJump() {
		e.traits |= jumpsAlways
	}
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
	e.bindsLocal, e.trustsLocal = uint8(one(o == op.LoadFast || o == op.StoreFast || o == op.LoadFastCheck)), uint8(one(o == op.LoadFast))
	return e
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
		table[o].traits |= trait
	}
}

// pair gives trait to each of firsts, where one of seconds follows it.
func (table *opTable) pair(trait traits, firsts, seconds []op.Op) {
	table.mark(trait, firsts...)
	for _, o := range seconds {
		table[o].allows |= trait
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
// has any of the wanted traits, or len(instrs). The passes skip ahead with it,
// because a stop that cannot be predicted costs as much as twenty steps.
func (table *opTable) find(instrs []Instr, from int, wanted traits) int {
	var found traits
	for i := from; uint(i) < uint(len(instrs)); i++ {
		e := &table[instrs[i].Op]
		if found&e.allows != 0 {
			return i - 1
		}
		found = e.traits & wanted
	}
	return len(instrs) - one(found&^paired != 0)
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

// one is 1 for true and 0 for false. It compiles to no branch, so the loops
// that see every instruction count with it where they would otherwise guess.
func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
