package assemble

// The passes that act on known constants, and drop those that end up unused.

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/internal/fold"
)

// commonConstants are the entries of a target's CommonConstants that are not built-ins.
var commonConstants = map[string]code.Const{
	"None": code.None, "True": code.Bool(true), "False": code.Bool(false), "''": code.Str(""), "-1": code.Int(-1),
}

// constantOf returns the constant that in pushes, or nil.
func (g *graph) constantOf(in *Instr) code.Const {
	switch in.Op {
	case op.LoadConst:
		return g.unit.Consts.values[in.Arg]
	case op.LoadSmallInt:
		return code.Int(in.Arg)
	case op.LoadCommonConstant:
		return g.ops.common[in.Arg]
	}
	return nil
}

func (g *graph) loadsConstant(in *Instr) bool { return g.constantOf(in) != nil }

// load makes in push value.
func (g *graph) load(in *Instr, value code.Const) { in.set(g.loadOf(value)) }

// loadOf returns the instruction that pushes value.
func (g *graph) loadOf(value code.Const) (op.Op, int32) {
	if g.target.LoadsImmediates {
		if o, arg := g.immediateLoadOf(value); o != op.Invalid {
			return o, arg
		}
	}
	return op.LoadConst, int32(g.unit.Consts.add(value))
}

// immediateLoadOf returns one that needs no entry in co_consts, or Invalid.
func (g *graph) immediateLoadOf(value code.Const) (op.Op, int32) {
	mayBeCommon := true
	switch value := value.(type) {
	case code.Int:
		if 0 <= value && value < 256 {
			return op.LoadSmallInt, int32(value)
		}
	case code.Str:
		mayBeCommon = value == ""
	case code.Bool, code.NoneType:
	default:
		mayBeCommon = false
	}
	if mayBeCommon && g.target.LoadsCommonConstants {
		if i := slices.Index(g.ops.common, value); i >= 0 {
			return op.LoadCommonConstant, int32(i)
		}
	}
	return op.Invalid, 0
}

// propagateConstants applies propagateConstant everywhere.
func (g *graph) propagateConstants() {
	for _, b := range g.layout() {
		for i := range g.each(b, testedConstant) {
			g.propagateConstant(b, i)
		}
	}
}

// propagateConstant applies useConstant to b's ith instruction, if that loads
// a constant, and to any copies of it that follow.
func (g *graph) propagateConstant(b *block, i int) {
	value := g.constantOf(&b.instrs[i])
	if value == nil {
		return
	}
	for g.target.FollowsCopiedConstants && i+1 < len(b.instrs) && isDup(&b.instrs[i+1]) {
		i++
	}
	if g.is(b.opAt(i+1), testsOrReturns) {
		g.useConstant(b, i, value)
	}
}

// useConstant merges b's ith instruction, which pushes value, with the next if
// that only tests or returns it.
func (g *graph) useConstant(b *block, i int, value code.Const) {
	in, next := &b.instrs[i], &b.instrs[i+1]
	switch next.Op {
	case op.PopJumpIfFalse, op.PopJumpIfTrue, op.JumpIfFalse, op.JumpIfTrue, op.JumpIfFalseOrPop, op.JumpIfTrueOrPop:
		g.decideBranch(b, in, next, fold.Truth(value))
	case op.IsOp:
		if value == code.None && g.target.Has(op.PopJumpIfNone) {
			g.branchOnNone(b, i)
		}
	case op.ReturnValue:
		if g.target.Has(op.ReturnConst) {
			next.set(op.ReturnConst, in.Arg)
			in.Arg = 0 // its constant lives on
			g.absorb(b, in)
		}
	case op.ToBool:
		g.erase(b, in)
		g.load(next, code.Bool(fold.Truth(value)))
		g.note(b, usesConst)
	}
}

func (g *graph) decideBranch(b *block, load, branch *Instr, truth bool) {
	taken := testsFor(branch.Op, truth)
	_, keeps := keepingSense(branch.Op)
	alwaysKeeps := branch.Op == op.JumpIfFalse || branch.Op == op.JumpIfTrue
	if !alwaysKeeps && (!keeps || !taken) {
		g.erase(b, load)
	}
	if taken {
		branch.Op, g.holds = g.decidedJump(), g.holds|jumpsAlways|uncounted
	} else {
		g.eraseJump(b)
	}
}

// branchOnNone turns "is None" and a jump on its result into one jump.
func (g *graph) branchOnNone(b *block, i int) {
	last := i + 2
	if b.opAt(last) == op.ToBool {
		g.absorb(b, &b.instrs[last])
		last++
	}
	if b.opAt(last) != op.PopJumpIfFalse && b.opAt(last) != op.PopJumpIfTrue {
		return
	}
	jump, isNot := &b.instrs[last], b.instrs[i+1].Arg != 0
	if isNot == (jump.Op == op.PopJumpIfFalse) {
		jump.Op = op.PopJumpIfNone
	} else {
		jump.Op = op.PopJumpIfNotNone
	}
	g.absorb(b, &b.instrs[i])
	g.absorb(b, &b.instrs[i+1])
}

// usedConstants returns 1 for each constant that is used, and 0 for the rest.
// The first always counts, since it may be the docstring.
func (g *graph) usedConstants() []int32 {
	used := g.scratch(len(g.unit.Consts.values))
	if len(used) == 0 {
		return nil
	}
	used[0] = 1
	for _, b := range g.layout() {
		if b.holds&usesConst != 0 && len(used) > 1 {
			g.ops.markConstants(b.instrs, used)
		}
	}
	return used
}

// trimConstants drops the unused constants at the end of the pool.
func (g *graph) trimConstants() {
	pool := &g.unit.Consts
	if last := len(pool.values) - 1; last < 1 || g.isUsed(int32(last)) {
		return
	}
	for used := g.usedConstants(); len(pool.values) > 0 && used[len(pool.values)-1] == 0; {
		pop(&pool.values)
	}
}

// isUsed looks from the end, where it soon finds a constant that was added late.
func (g *graph) isUsed(constant int32) bool {
	for _, b := range slices.Backward(g.layout()) {
		for i := len(b.instrs) - 1; i >= 0 && b.holds&usesConst != 0; i-- {
			if g.ops.constantIn(&b.instrs[i]) == constant {
				return true
			}
		}
	}
	return false
}

// compactConstants drops every unused constant but the first.
func (g *graph) compactConstants() {
	pool, renumbered := &g.unit.Consts, g.usedConstants()
	if gap := slices.Index(renumbered, 0); gap < 0 {
		return
	} else if !slices.Contains(renumbered[gap:], 1) { // no other needs a new number
		pool.values = pool.values[:gap]
		return
	}
	kept := pool.values[:0]
	for i, value := range pool.values {
		if renumbered[i] != 0 {
			renumbered[i] = int32(len(kept))
			kept = append(kept, value)
		}
	}
	pool.values = kept
	for _, b := range g.layout() {
		if b.holds&usesConst != 0 {
			g.ops.renumberConstants(b.instrs, renumbered)
		}
	}
}

// constantIn returns the argument of an instruction that has a constant, and 0, the first constant, for any other.
func (table *opTable) constantIn(in *Instr) int32 {
	return in.Arg & int32(-one(table.traits[in.Op]&usesConst != 0))
}

func (table *opTable) renumberConstants(instrs []Instr, renumbered []int32) {
	for i := range instrs {
		old := table.constantIn(&instrs[i])
		instrs[i].Arg += renumbered[old] - old // the first keeps its number
	}
}

func (table *opTable) markConstants(instrs []Instr, used []int32) {
	for i := range instrs {
		used[table.constantIn(&instrs[i])] = 1
	}
}
