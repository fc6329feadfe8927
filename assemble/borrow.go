package assemble

import (
	"slices"

	"github.com/pyc/pyc/code/op"
)

// A reference is a value on the stack, as borrowLocals follows it: twice the
// index in the block of the load that pushed it, plus one for the second of a pair.
type reference int32

const (
	unrelated reference = -1
	// blamed: CPython takes some results for values that the block's first instruction loaded.
	blamed reference = -2
)

// A borrowTable tells what each instruction does to the stack, unless it movesReference.
type borrowTable struct {
	borrowed [256]op.Op
	// It uses up max(results-effect, operands) values.
	results, operands [256]int32
	// Masks: the values that it pushes are unrelated; the second of them is its operand.
	opaque, keepsOperand [256]reference
}

func (table *opTable) markBorrowing() {
	t := &table.borrowing
	for o := range op.Op(op.Count) {
		t.borrowed[o], t.results[o], t.opaque[o] = o, 1, unrelated
	}
	for _, o := range [...]op.Op{
		op.StoreAttr, op.StoreDeref, op.StoreGlobal, op.StoreName, op.StoreSlice, op.StoreSubscr,
		op.DeleteAttr, op.DeleteDeref, op.DeleteGlobal, op.DeleteName, op.DeleteSubscr,
		op.DictMerge, op.DictUpdate, op.ListAppend, op.ListExtend, op.MapAdd, op.SetAdd, op.SetUpdate,
		op.PopTop, op.PopIter, op.PopExcept, op.EndFor, op.EndAsyncFor, op.RaiseVarargs, op.Reraise,
		op.PopJumpIfFalse, op.PopJumpIfTrue, op.PopJumpIfNone, op.PopJumpIfNotNone,
		op.JumpForward, op.JumpBackward, op.JumpBackwardNoInterrupt,
		op.Nop, op.NotTaken, op.Resume, op.MakeCell, op.CopyFreeVars, op.SetupAnnotations,
		op.UnpackSequence, op.UnpackEx,
	} {
		t.results[o] = 0
	}
	t.results[op.CheckEgMatch] = 2
	t.borrowed[op.LoadFast], t.borrowed[op.LoadFastLoadFast] = op.LoadFastBorrow, op.LoadFastBorrowLoadFastBorrow
	t.opaque[op.LoadFast], t.opaque[op.LoadFastLoadFast] = 0, 0
	t.operands[op.UnpackSequence], t.operands[op.UnpackEx] = 1, 1
	for _, o := range [...]op.Op{op.LoadAttr, op.LoadSpecial, op.PushExcInfo} {
		t.operands[o], t.keepsOperand[o] = 1, -1
	}
	table.mark(movesReference,
		op.StoreFast, op.StoreFastLoadFast, op.StoreFastStoreFast, op.DeleteFast, op.LoadFastAndClear, op.Copy, op.Swap,
		op.FormatSimple, op.GetAnext, op.GetIter, op.GetLen, op.GetYieldFromIter, op.ImportFrom,
		op.MatchKeys, op.MatchMapping, op.MatchSequence, op.WithExceptStart,
		op.EndSend, op.SetFunctionAttribute, op.LoadSuperAttr)
}

// borrowState simulates the stack within one block.
type borrowState struct {
	instrs []Instr
	stack  []reference // the first stands for all the values from before the block
	// Time counts instructions, through all the blocks.
	start     int32   // of this block
	lastWrite []int32 // by slot
	wrote     bool    // to a local, since the stack was last empty
}

// borrowLocals marks each load of a local that needs no reference of its own:
// the value is used up in its block, is not stored in another local, and its
// own local is not changed meanwhile. Handlers are not entered.
func (g *graph) borrowLocals() {
	s := &g.borrowed
	s.start, s.lastWrite = 0, g.scratch(g.unit.mostSlots())
	for g.startWalk(); len(g.work) > 0; {
		b := pop(&g.work)
		g.borrowWithin(b)
		// By now a NOT_TAKEN may follow the jump.
		if i := len(b.instrs) - 1 - one(b.lastOp() == op.NotTaken); g.is(b.opAt(i), branches) {
			g.visit(g.targetOf(&b.instrs[i]))
		}
		if b.fallsThrough() && (len(b.instrs) > 0 || g.target.BorrowsPastEmptyBlocks) {
			g.visit(b.next)
		}
	}
}

// borrowWithin makes every load borrow as it passes it, and takes that back where it must.
func (g *graph) borrowWithin(b *block) {
	if b.holds&(usesLocal|usesCell) == 0 {
		return
	}
	s := &g.borrowed
	s.instrs, s.stack, s.wrote = b.instrs, append(s.stack[:0], unrelated), false
	for i := 0; i < len(b.instrs); i++ {
		if s.wrote = s.wrote && len(s.stack) > 1; !s.wrote {
			if i = s.followPlain(g.ops, b.instrs, i); i == len(b.instrs) {
				break
			}
		}
		in := &b.instrs[i]
		effect := g.target.Info(in.Op).StackEffect(int(in.Arg))
		if s.wrote {
			const mostResults = 2
			s.ownOverwritten(mostResults - min(effect, 0))
		}
		if g.is(in.Op, movesReference) {
			s.move(in, int32(i), effect, !g.target.BorrowsPastEmptyBlocks)
		} else if s.followPlain(g.ops, b.instrs[:i+1], i) == i {
			used := max(int(g.ops.borrowing.results[in.Op])-effect, int(g.ops.borrowing.operands[in.Op]))
			s.replace(used, used+effect)
		}
	}
	for _, left := range s.stack[1:] {
		s.own(left)
	}
	s.start += int32(len(b.instrs))
}

// followPlain follows instrs from the ith on, and returns the index of the first
// that it cannot: one with a rule of its own, or with more than two results.
func (s *borrowState) followPlain(table *opTable, instrs []Instr, i int) int {
	stack, depth := slices.Grow(s.stack, 2*(len(instrs)-i)), int32(len(s.stack))
	stack = stack[:cap(stack)]
	t := &table.borrowing
	for ; uint(i) < uint(len(instrs)); i++ {
		in := &instrs[i]
		o, effect := in.Op, table.effectOf(in)
		used := max(t.results[o]-effect, t.operands[o])
		if table.traits[o]&(movesReference|irregular) != 0 || used+effect > 2 {
			break
		}
		operand, pushed, keeps := stack[depth-1], reference(2*i)|t.opaque[o], t.keepsOperand[o]
		depth = max(depth-used, 1)
		stack[depth+1], stack[depth] = (pushed|1)&^keeps|operand&keeps, pushed
		depth += used + effect
		in.Op = t.borrowed[o]
	}
	s.stack = stack[:depth]
	return i
}

// move follows an instruction that movesReference.
func (s *borrowState) move(in *Instr, index int32, effect int, blamesFirst bool) {
	switch in.Op {
	case op.StoreFast:
		s.store(in.Arg, index)
	case op.StoreFastStoreFast:
		s.store(in.Arg>>4, index)
		s.store(in.Arg&15, index)
	case op.StoreFastLoadFast: // This load, and the next, have no form that borrows.
		s.store(in.Arg>>4, index)
		s.replace(0, 1)
	case op.LoadFastAndClear, op.DeleteFast:
		s.write(in.Arg, index)
		s.replace(0, effect)
	case op.Copy:
		copied := *s.at(in.Arg)
		s.stack = append(s.stack, copied)
	case op.Swap:
		deep, top := s.at(in.Arg), s.at(1)
		*deep, *top = *top, *deep
	case op.EndSend, op.SetFunctionAttribute:
		top := *s.at(1)
		s.replace(1-effect, 1)
		*s.at(1) = top
	case op.LoadSuperAttr:
		self, method := *s.at(1), int(in.Arg&1)
		if s.replace(1+method-effect, 1); method == 1 {
			s.stack = append(s.stack, self)
		}
	default:
		if in.Op == op.GetIter && effect == 0 {
			s.replace(1, 1)
			break
		}
		if s.replace(0, effect); effect > 0 && blamesFirst { // the operands stay
			*s.at(1) = blamed
		}
	}
}

// at returns the nth value from the top, counting from 1. Values from before
// the block appear as they are needed.
func (s *borrowState) at(n int32) *reference {
	if missing := int(n) + 1 - len(s.stack); missing > 0 {
		s.stack = slices.Insert(s.stack, 0, slices.Repeat([]reference{unrelated}, missing)...)
	}
	return &s.stack[len(s.stack)-int(n)]
}

func (s *borrowState) replace(popped, pushed int) {
	s.stack = s.stack[:max(len(s.stack)-popped, 1)]
	for range pushed {
		s.stack = append(s.stack, unrelated)
	}
}

func (s *borrowState) store(slot, index int32) {
	s.own(s.stack[len(s.stack)-1])
	s.replace(1, 0)
	s.write(slot, index)
}

func (s *borrowState) write(slot, index int32) { s.lastWrite[slot], s.wrote = s.start+index, true }

// ownOverwritten owns those of the top n values whose local has changed since it was loaded.
func (s *borrowState) ownOverwritten(n int) {
	for _, r := range s.stack[max(len(s.stack)-n, 1):] {
		if r < 0 {
			continue
		}
		load := &s.instrs[r/2]
		slot := load.Arg
		if load.Op == op.LoadFastLoadFast || load.Op == op.LoadFastBorrowLoadFastBorrow {
			slot = [...]int32{load.Arg >> 4, load.Arg & 15}[r%2]
		}
		if s.lastWrite[slot] > s.start+int32(r/2) {
			s.own(r)
		}
	}
}

func (s *borrowState) own(r reference) {
	if r == unrelated {
		return
	}
	switch load := &s.instrs[max(r, 0)/2]; load.Op {
	case op.LoadFastBorrow:
		load.Op = op.LoadFast
	case op.LoadFastBorrowLoadFastBorrow:
		load.Op = op.LoadFastLoadFast
	}
}
