package assemble

// Peephole rules that compute operations on constants.

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/internal/fold"
	"github.com/pyc/pyc/source"
)

// MaxStackItems is how many items of a display or call may wait on the stack.
// Longer ones are built item by item.
const MaxStackItems = 30

// MinConstantDisplay is the shortest list or set that is copied from a constant.
const MinConstantDisplay = 3

// ConstantSet returns the constant for a set display. CPython makes that set
// twice, the second time from the first, and so can change its order.
func ConstantSet(items []code.Const) code.FrozenSet { return fold.Set(items).IterationOrder() }

// constantOperands returns the n constants that b pushes just before its ith
// instruction, and the index of the first push. It reports false if any
// operand is something else.
func (g *graph) constantOperands(b *block, i, n int) (values code.Tuple, start int, ok bool) {
	start = i
	for missing := n; missing > 0; {
		start--
		switch {
		case start < 0:
			return nil, 0, false
		case g.loadsConstant(&b.instrs[start]):
			missing--
		case b.instrs[start].Op != op.Nop || !g.target.FoldsPastNops:
			return nil, 0, false
		}
	}
	values = g.memory.Tuple(n)[:0]
	for j := start; j < i; j++ {
		if value := g.constantOf(&b.instrs[j]); value != nil {
			values = append(values, value)
		}
	}
	return values, start, true
}

// eraseOperands drops the pushes that folding made needless.
func (g *graph) eraseOperands(b *block, start, end int) {
	for i := start; i < end; i++ {
		if in := &b.instrs[i]; in.Op != op.Nop {
			g.erase(b, in)
			if g.target.UnlocatesFoldedOperands {
				in.Span = source.NoSpan
				g.note(b, unlocated)
			}
		}
	}
	g.note(b, usesConst|paired) // for the result
}

func (g *graph) foldTuple(b *block, i int) {
	n := int(b.instrs[i].Arg)
	if g.target.LimitsFoldedTuples && n > MaxStackItems {
		return
	}
	if items, start, ok := g.constantOperands(b, i, n); ok {
		g.eraseOperands(b, start, i)
		g.load(&b.instrs[i], g.memory.folded.Tuple(items))
	}
}

// foldOperation folds b's ith instruction if its operands are constants.
func (g *graph) foldOperation(b *block, i int) {
	switch in := &b.instrs[i]; {
	case in.Op == op.BuildList || in.Op == op.BuildSet:
		g.foldDisplay(b, i)
	case g.callsIntrinsic(in, "INTRINSIC_LIST_TO_TUPLE"):
		g.foldLongTuple(b, i)
	case in.Op == op.ListAppend || in.Op == op.SetAdd:
		if onlyReads(b.opAt(i + 1)) {
			g.foldLongDisplay(b, i)
		}
	case in.Op == op.BinaryOp:
		g.foldOperator(b, i, 2, func(x code.Tuple) (code.Const, bool) {
			if g.target.BinaryOps[in.Arg] == "[]" {
				return fold.Subscript(g.target, x[0], x[1])
			}
			if in.Arg > int32(fold.Xor) {
				return nil, false // in place
			}
			return fold.Binary(g.target, fold.BinaryOp(in.Arg), x[0], x[1])
		})
	case in.Op == op.UnaryInvert:
		g.foldUnary(b, i, fold.Invert)
	case in.Op == op.UnaryNegative:
		g.foldUnary(b, i, fold.Negative)
	case in.Op == op.UnaryNot:
		g.foldUnary(b, i, fold.Not)
	case g.callsIntrinsic(in, "INTRINSIC_UNARY_POSITIVE"):
		g.foldUnary(b, i, fold.Positive)
	}
}

func (g *graph) foldUnary(b *block, i int, operator fold.UnaryOp) {
	g.foldOperator(b, i, 1, func(x code.Tuple) (code.Const, bool) { return fold.Unary(g.target, operator, x[0]) })
}

func (g *graph) foldOperator(b *block, i, arity int, apply func(code.Tuple) (code.Const, bool)) {
	operands, start, ok := g.constantOperands(b, i, arity)
	if !ok {
		return
	}
	if result, ok := apply(operands); ok {
		if g.folded != nil {
			g.folded(result)
		}
		g.eraseOperands(b, start, i)
		g.load(&b.instrs[i], result)
	}
}

func onlyReads(o op.Op) bool { return o == op.GetIter || o == op.ContainsOp }

// foldDisplay copies a list or set of constants from one constant. One that is
// only iterated over or searched need not be mutable, and becomes that constant.
func (g *graph) foldDisplay(b *block, i int) {
	in := &b.instrs[i]
	n, isSet := int(in.Arg), in.Op == op.BuildSet
	onlyRead := onlyReads(b.opAt(i + 1))
	if n > MaxStackItems || n < MinConstantDisplay && !onlyRead {
		return
	}
	items, start, ok := g.constantOperands(b, i, n)
	if !ok {
		if onlyRead && !isSet {
			in.Op = op.BuildTuple
		}
		return
	}
	value, extend := g.memory.folded.Tuple(items), op.ListExtend
	if isSet {
		value, extend = ConstantSet(items), op.SetUpdate
	}
	index := int32(g.unit.Consts.add(value))
	g.eraseOperands(b, start, i)
	if onlyRead {
		in.set(op.LoadConst, index)
		return
	}
	b.instrs[i-2].set(in.Op, 0)
	b.instrs[i-2].Span = in.Span
	b.instrs[i-1].set(op.LoadConst, index)
	in.set(extend, 1)
}

// longDisplay returns the constants of a display that was too long for the
// stack, and so is built one item at a time, up to b's instruction before end.
func (g *graph) longDisplay(b *block, end int, add op.Op) (items code.Tuple, start int, ok bool) {
	build := op.BuildList
	if add == op.SetAdd {
		build = op.BuildSet
	}
	wantAdd := true
	for start = end - 1; start >= 0; start-- {
		switch in := &b.instrs[start]; {
		case in.Op == op.Nop:
		case wantAdd && in.Op == build && in.Arg == 0:
			slices.Reverse(items)
			return items, start, true
		case wantAdd && in.Op == add && in.Arg == 1:
			wantAdd = false
		case !wantAdd && g.loadsConstant(in):
			items, wantAdd = append(items, g.constantOf(in)), true
		default:
			return nil, 0, false
		}
	}
	return nil, 0, false
}

// foldLongTuple handles the instruction that turns a list into a tuple.
func (g *graph) foldLongTuple(b *block, i int) {
	if items, start, ok := g.longDisplay(b, i, op.ListAppend); ok {
		g.eraseOperands(b, start, i)
		g.load(&b.instrs[i], g.memory.folded.Tuple(items))
	} else if b.opAt(i+1) == op.GetIter {
		g.erase(b, &b.instrs[i]) // the list will do
	}
}

// foldLongDisplay handles the last addition to a list or set that is only read.
func (g *graph) foldLongDisplay(b *block, i int) {
	in := &b.instrs[i]
	items, start, ok := g.longDisplay(b, i+1, in.Op)
	if !ok {
		return
	}
	value := code.Const(items)
	if in.Op == op.SetAdd {
		value = ConstantSet(items)
	}
	g.eraseOperands(b, start, i+1)
	g.load(in, value)
}
