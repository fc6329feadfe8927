package assemble

import (
	"cmp"
	"iter"
	"slices"

	"github.com/pyc/pyc/code"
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
	pastEmpty  *block // for an empty block, a later one with only empty ones between
	start, end int    // its range of Unit.emitted

	holds        traits
	labelled     bool
	number       int32 // among the labels that were asked for
	predecessors int32 // as of the last count: later passes do not all keep it true
	seen         int32 // the last walk that came here
	waiting      bool  // its turn is still to come, in a pass that can queue a block twice
	warm         bool  // reachable without an exception
	depth        int32 // of the stack on entry
	unbound      uint64
	place        place // in the encoder's draft
	index        int32 // of its first instruction among all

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
	memory *Memory
	steps  []step // the target's passes
	ops    *opTable
	folded func(code.Const) // may be nil
	holds  traits

	blocks    []*block // by Label, in the order made; blocks[0] is nil
	entry     *block
	order     []*block // for layout; empty when it is out of date
	stackSize int
	cellSlots []int32 // by cell operand

	made     []*block // every block, for this unit and later ones, in the order of memory
	moved    []Instr  // for the blocks that outgrow their range
	walk     int32    // counts the walks
	work     []*block
	numbers  []int32
	borrowed borrowState
	encoder  encoder
}

func (g *graph) reset(t *target.Target, u *Unit) {
	if g.target != t {
		p := planFor(t)
		g.steps, g.ops = p.steps, &p.ops
	}
	g.target, g.unit, g.holds, g.walk, g.stackSize = t, u, anything|uncounted, 0, 0
	g.blocks, g.order, g.moved = append(g.blocks[:0], nil), g.order[:0], g.moved[:0]
}

func (g *graph) newBlock() *block {
	label := len(g.blocks)
	if label >= len(g.made) {
		// Every pass walks the blocks. In a huge scope, that is quick only if it goes forward through memory.
		slab := make([]block, max(32, label/4))
		for i := range slab {
			g.made = append(g.made, &slab[i])
		}
	}
	b := g.made[label]
	*b = block{label: Label(label), depth: unmeasured}
	g.blocks = append(g.blocks, b)
	return b
}

// layout returns the blocks in order. A pass that does not relink them goes by
// this and not by next, so that it need not wait for one block to find another.
func (g *graph) layout() []*block {
	if len(g.order) == 0 {
		g.listBlocks()
	}
	return g.order
}

func (g *graph) listBlocks() {
	for b := g.entry; b != nil; b = b.next {
		g.order = append(g.order, b)
	}
}

// link puts next after b in the layout.
func (g *graph) link(b, next *block) { b.next, g.order = next, g.order[:0] }

// extend appends to b's instructions.
func (g *graph) extend(b *block, instrs ...Instr) {
	if n := len(b.instrs) + len(instrs); n > cap(b.instrs) {
		const room = 3 // for what a later pass adds
		start := len(g.moved)
		g.moved = append(append(g.moved, b.instrs...), make([]Instr, len(instrs)+room)...)
		b.instrs = g.moved[start : start+len(b.instrs) : len(g.moved)]
	}
	for i := range instrs {
		b.holds |= g.ops.traitsOf(&instrs[i])
	}
	b.instrs, g.holds = append(b.instrs, instrs...), g.holds|b.holds
}

// insertAfter puts a new block with instrs after b.
func (g *graph) insertAfter(b *block, instrs ...Instr) *block {
	added := g.newBlock()
	g.extend(added, instrs...)
	added.predecessors, added.next = 1, b.next
	g.link(b, added)
	return added
}

// is reports whether o has any of the given traits.
func (g *graph) is(o op.Op, wanted traits) bool { return g.ops.traits[o]&wanted != 0 }

// withTargets returns a part of b's instructions that has all whose argument is a Label.
func (b *block) withTargets() []Instr {
	if b.holds&setsUpHandler != 0 {
		return b.instrs
	}
	return b.instrs[max(len(b.instrs)-1, 0):]
}

func (g *graph) targetOf(in *Instr) *block { return g.blocks[in.Arg] }

// branch returns the jump that ends b, or nil.
func (g *graph) branch(b *block) *Instr {
	if n := len(b.instrs); n > 0 && g.ops.traits[b.instrs[n-1].Op]&branches != 0 {
		return &b.instrs[n-1]
	}
	return nil
}

// forCopying yields the blocks in the order in which the target's passes that
// copy blocks take them, which decides where the copies end up.
func (g *graph) forCopying() iter.Seq[*block] {
	return func(yield func(*block) bool) {
		if g.target.VisitsNewestBlockFirst {
			slices.Backward(g.blocks[1:])(func(_ int, b *block) bool { return yield(b) })
			return
		}
		g.whileInserting(yield)
	}
}

// whileInserting yields the blocks in order, with those that are inserted meanwhile.
// Its caller must not ask for the layout until it is done: that would overwrite the list.
func (g *graph) whileInserting(yield func(*block) bool) {
	b := g.entry
	for _, listed := range g.layout() {
		for ; b != listed; b = b.next {
			if !yield(b) {
				return
			}
		}
		if !yield(listed) {
			return
		}
		b = listed.next
	}
	for b != nil && yield(b) {
		b = b.next
	}
}

// startWalk begins a walk at the entry block. [graph.visit] adds to g.work.
func (g *graph) startWalk() {
	g.walk++
	g.work = g.work[:0]
	g.visit(g.entry)
}

func (g *graph) hasSeen(b *block) bool { return b.seen == g.walk }

// visit queues b and reports true, unless this walk has seen it.
func (g *graph) visit(b *block) bool {
	if g.hasSeen(b) {
		return false
	}
	b.seen = g.walk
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
	if b.holds&unlocated == 0 {
		return len(b.instrs) == 0
	}
	for i := range b.instrs {
		if b.instrs[i].Span.Known() {
			return false
		}
	}
	return true
}

// nonEmpty returns the first block from b on that has instructions, or nil.
func (b *block) nonEmpty() *block {
	if b == nil || len(b.instrs) > 0 {
		return b
	}
	// An empty block stays empty, and nothing is put after one, so the way past a run of them can be kept.
	found := b
	for found != nil && len(found.instrs) == 0 {
		found = cmp.Or(found.pastEmpty, found.next)
	}
	for b != found {
		b.pastEmpty, b = found, cmp.Or(b.pastEmpty, b.next)
	}
	return found
}

func (in *Instr) set(o op.Op, arg int32) { in.Op, in.Arg = o, arg }

// erase leaves a NOP for in, which keeps its line alive for tracers.
// Once that is gone, any two instructions may be neighbours.
func (g *graph) erase(b *block, in *Instr) {
	g.absorb(b, in)
	g.note(b, paired)
}

// absorb erases one of two neighbours that have become one instruction, which is in no pair.
func (g *graph) absorb(b *block, in *Instr) {
	g.forget(in)
	in.Op = op.Nop
	g.note(b, isNop)
}

// forget must be called for an instruction that goes, since it may be the last use of a constant.
func (g *graph) forget(in *Instr) { g.holds |= orphans * traits(one(g.ops.constantIn(in) > 0)) }

// eraseJump also drops the label, which is no argument for a NOP to keep.
func (g *graph) eraseJump(b *block) {
	g.erase(b, b.last())
	g.holds |= uncounted
	b.last().Arg = 0
}

// inherit gives in a location if it has none.
func (in *Instr) inherit(span source.Span) {
	if in.Span.Line == source.NoSpan.Line {
		in.Span = span
	}
}

// makeRoom is slices.Grow, but stores nothing if there is room, and doubles the capacity if not.
func makeRoom[T any](list *[]T, n int) {
	if cap(*list)-len(*list) < n {
		*list = slices.Grow(*list, max(n, len(*list)))
	}
}

func pop[T any](stack *[]T) T {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}
