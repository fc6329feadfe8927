package assemble

import (
	"iter"
	"slices"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// A block is a run of instructions that is entered only at its start. Only its
// last instruction jumps, though any may set up a handler.
type block struct {
	label      Label
	instrs     []Instr
	next       *block // in layout order
	start, end int    // its range of Unit.emitted

	labelled     bool
	number       int32 // among the labels that were asked for
	predecessors int32 // as of the last count: later passes do not all keep it true
	seen         bool  // for the walk in progress
	warm         bool  // reachable without an exception
	depth        int32 // of the stack on entry
	unbound      uint64
	offset       int32 // in code units

	// If exceptions lead here:
	isHandler    bool
	pushesLasti  bool
	outerHandler Label
	handlerDepth int32
}

// A graph is a unit's blocks, with the buffers that the passes share.
type graph struct {
	target *target.Target
	unit   *Unit

	blocks    []*block // by Label, in the order made; blocks[0] is nil
	entry     *block
	stackSize int

	spare    []*block // from earlier units
	work     []*block
	numbers  []int32
	borrowed borrowState
	encoder  encoder
}

func (g *graph) reset(t *target.Target, u *Unit) {
	g.target, g.unit, g.stackSize = t, u, 0
	if len(g.blocks) > 0 {
		g.spare = append(g.spare, g.blocks[1:]...)
	}
	g.blocks = append(g.blocks[:0], nil)
}

func (g *graph) newBlock() *block {
	if len(g.spare) == 0 {
		slab := make([]block, 32)
		for i := range slab {
			g.spare = append(g.spare, &slab[i])
		}
	}
	b := pop(&g.spare)
	*b = block{label: Label(len(g.blocks))}
	g.blocks = append(g.blocks, b)
	return b
}

// insertAfter puts a new block with instrs after b.
func (g *graph) insertAfter(b *block, instrs ...Instr) *block {
	added := g.newBlock()
	added.instrs, added.predecessors = instrs, 1
	added.next, b.next = b.next, added
	return added
}

// hasTarget reports whether o's argument is a label: it jumps or sets up a handler.
func (g *graph) hasTarget(o op.Op) bool { return g.target.Info(o).Operand.IsJump() }

// isBranch reports whether o can jump.
func (g *graph) isBranch(o op.Op) bool { return g.hasTarget(o) && !setsUpHandler(o) }

func setsUpHandler(o op.Op) bool {
	return o == op.SetupFinally || o == op.SetupCleanup || o == op.SetupWith || o == op.SetupAsyncWith
}

func (g *graph) targetOf(in *Instr) *block { return g.blocks[in.Arg] }

// branch returns the jump that ends b, or nil.
func (g *graph) branch(b *block) *Instr {
	if last := b.last(); last != nil && g.isBranch(last.Op) {
		return last
	}
	return nil
}

// forCopying yields the blocks in the order in which the target's passes that
// copy blocks take them, which decides where the copies end up.
func (g *graph) forCopying() iter.Seq[*block] {
	return func(yield func(*block) bool) {
		if g.target.VisitsNewestBlockFirst {
			for i := len(g.blocks) - 1; i > 0 && yield(g.blocks[i]); i-- { //nolint:revive // the condition does the work
			}
			return
		}
		for b := g.entry; b != nil && yield(b); {
			b = b.next
		}
	}
}

// startWalk begins a walk at the entry block. [graph.visit] adds to g.work.
func (g *graph) startWalk() {
	for b := g.entry; b != nil; b = b.next {
		b.seen = false
	}
	g.work = g.work[:0]
	g.visit(g.entry)
}

// visit queues b and reports true, unless this walk has seen it.
func (g *graph) visit(b *block) bool {
	if b.seen {
		return false
	}
	b.seen = true
	g.work = append(g.work, b)
	return true
}

// scratch returns n zeros that last until the next call.
func (g *graph) scratch(n int) []int32 {
	g.numbers = slices.Grow(g.numbers[:0], n)[:n]
	clear(g.numbers)
	return g.numbers
}

func (b *block) last() *Instr {
	if len(b.instrs) == 0 {
		return nil
	}
	return &b.instrs[len(b.instrs)-1]
}

func (b *block) lastOp() op.Op { return b.opAt(len(b.instrs) - 1) }

// opAt returns the ith instruction's Op, or Invalid if there is none.
func (b *block) opAt(i int) op.Op {
	if uint(i) >= uint(len(b.instrs)) {
		return op.Invalid
	}
	return b.instrs[i].Op
}

func (b *block) fallsThrough() bool { return b.next != nil && b.lastOp().FallsThrough() }

func (b *block) unlocated() bool {
	for i := range b.instrs {
		if b.instrs[i].Span.Known() {
			return false
		}
	}
	return true
}

// nonEmpty returns the first block from b on that has instructions, or nil.
func (b *block) nonEmpty() *block {
	for b != nil && len(b.instrs) == 0 {
		b = b.next
	}
	return b
}

func (in *Instr) set(o op.Op, arg int32) { in.Op, in.Arg = o, arg }

// erase leaves a NOP, which keeps the instruction's line alive for tracers.
func (in *Instr) erase() { in.Op = op.Nop }

// eraseJump also drops the label, which is no argument for a NOP to keep.
func (in *Instr) eraseJump() { in.set(op.Nop, 0) }

// inherit gives in a location if it has none.
func (in *Instr) inherit(span source.Span) {
	if in.Span.Line == source.NoSpan.Line {
		in.Span = span
	}
}

func pop[T any](stack *[]T) T {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}
