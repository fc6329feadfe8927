package assemble

import (
	"slices"

	"github.com/pyc/pyc/code/op"
)

// A reference is a value on the stack, as borrowLocals follows it.
type reference struct {
	loadedBy int32 // index in the block, or -1
	slot     int32 // the local that it came from, or -1
	writes   int32 // to that local, before it was loaded
}

var unrelated = reference{loadedBy: -1, slot: -1}

// borrowState simulates the stack within one block.
type borrowState struct {
	stack   []reference
	writes  []int32 // so far, by slot
	mustOwn []bool  // by instruction
	// blamesFirst: CPython takes some results for values that the block's first instruction loaded.
	blamesFirst bool
}

// borrowLocals marks each load of a local that needs no reference of its own:
// the value is used up in its block, is not stored in another local, and its
// own local is not changed meanwhile. Handlers are not entered.
func (g *graph) borrowLocals() {
	s := &g.borrowed
	s.writes = g.scratch(len(g.unit.Varnames) + len(g.unit.Cellvars) + len(g.unit.Freevars))
	s.blamesFirst = !g.target.BorrowsPastEmptyBlocks
	for g.startWalk(); len(g.work) > 0; {
		b := pop(&g.work)
		s.stack = s.stack[:0]
		s.mustOwn = slices.Grow(s.mustOwn[:0], len(b.instrs))[:len(b.instrs)]
		clear(s.mustOwn)
		for i := range b.instrs {
			in := &b.instrs[i]
			s.step(in, int32(i), g.target.Info(in.Op).StackEffect(int(in.Arg)))
			if g.is(in.Op, hasTarget) {
				g.visit(g.targetOf(in))
			}
		}
		if b.fallsThrough() && (len(b.instrs) > 0 || g.target.BorrowsPastEmptyBlocks) {
			g.visit(b.next)
		}
		for _, left := range s.stack {
			s.own(left)
		}
		for i := range b.instrs {
			switch in := &b.instrs[i]; {
			case s.mustOwn[i]:
			case in.Op == op.LoadFast:
				in.Op = op.LoadFastBorrow
			case in.Op == op.LoadFastLoadFast:
				in.Op = op.LoadFastBorrowLoadFastBorrow
			}
		}
	}
}

func (s *borrowState) step(in *Instr, index int32, effect int) {
	high, low := in.Arg>>4, in.Arg&15
	switch in.Op {
	case op.LoadFast:
		s.push(s.loaded(index, in.Arg))
	case op.LoadFastLoadFast:
		s.push(s.loaded(index, high), s.loaded(index, low))
	case op.LoadFastAndClear:
		s.writes[in.Arg]++
		s.push(s.loaded(index, in.Arg))
	case op.DeleteFast:
		s.writes[in.Arg]++
	case op.StoreFast:
		s.store(in.Arg)
	case op.StoreFastLoadFast:
		s.store(high)
		s.push(s.loaded(index, low))
	case op.StoreFastStoreFast:
		s.store(high)
		s.store(low)
	case op.Copy:
		s.push(*s.at(in.Arg))
	case op.Swap:
		deep, top := s.at(in.Arg), s.at(1)
		*deep, *top = *top, *deep

	case op.FormatSimple, op.GetAnext, op.GetIter, op.GetLen, op.GetYieldFromIter, op.ImportFrom,
		op.MatchKeys, op.MatchMapping, op.MatchSequence, op.WithExceptStart:
		if in.Op == op.GetIter && effect == 0 {
			s.replace(1, 1)
			break
		}
		s.replace(0, effect) // the operands stay
		if effect > 0 && s.blamesFirst {
			s.at(1).loadedBy = 0
		}
	case op.ForIter:
		s.replace(0, 1)
	case op.EndSend, op.SetFunctionAttribute:
		top := s.pop()
		s.replace(-effect, 0)
		s.push(top)
	case op.LoadAttr, op.LoadSuperAttr:
		self := s.pop()
		s.replace(int(in.Arg&1)-effect, 1)
		if in.Arg&1 != 0 {
			s.push(self)
		}
	case op.LoadSpecial, op.PushExcInfo:
		s.push(unrelated, s.pop())
	default:
		pushed := results(in, effect)
		s.replace(pushed-effect, pushed)
	}
}

// results returns how many values in leaves in place of those that it uses up.
func results(in *Instr, effect int) int {
	switch in.Op {
	case op.StoreAttr, op.StoreDeref, op.StoreGlobal, op.StoreName, op.StoreSlice, op.StoreSubscr,
		op.DeleteAttr, op.DeleteDeref, op.DeleteGlobal, op.DeleteName, op.DeleteSubscr,
		op.DictMerge, op.DictUpdate, op.ListAppend, op.ListExtend, op.MapAdd, op.SetAdd, op.SetUpdate,
		op.PopTop, op.PopIter, op.PopExcept, op.EndFor, op.EndAsyncFor, op.RaiseVarargs, op.Reraise,
		op.PopJumpIfFalse, op.PopJumpIfTrue, op.PopJumpIfNone, op.PopJumpIfNotNone,
		op.JumpForward, op.JumpBackward, op.JumpBackwardNoInterrupt,
		op.Nop, op.NotTaken, op.Resume, op.MakeCell, op.CopyFreeVars, op.SetupAnnotations:
		return 0
	case op.UnpackSequence, op.UnpackEx:
		return effect + 1
	case op.CheckEgMatch:
		return 2
	}
	return max(effect, 1)
}

func (s *borrowState) loaded(by, slot int32) reference { return reference{by, slot, s.writes[slot]} }

// at returns the nth value from the top, counting from 1. Values from before
// the block appear as they are needed.
func (s *borrowState) at(n int32) *reference {
	if missing := int(n) - len(s.stack); missing > 0 {
		s.stack = slices.Insert(s.stack, 0, slices.Repeat([]reference{unrelated}, missing)...)
	}
	return &s.stack[len(s.stack)-int(n)]
}

func (s *borrowState) push(values ...reference) { s.stack = append(s.stack, values...) }

func (s *borrowState) pop() reference {
	if len(s.stack) == 0 {
		return unrelated
	}
	r := pop(&s.stack)
	if r.slot >= 0 && r.writes != s.writes[r.slot] {
		s.own(r)
	}
	return r
}

func (s *borrowState) replace(popped, pushed int) {
	for range popped {
		s.pop()
	}
	for range pushed {
		s.push(unrelated)
	}
}

func (s *borrowState) own(r reference) {
	if r.loadedBy >= 0 {
		s.mustOwn[r.loadedBy] = true
	}
}

func (s *borrowState) store(slot int32) {
	s.own(s.pop())
	s.writes[slot]++
}
