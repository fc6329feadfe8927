package assemble

// The passes that add, drop and reorder whole blocks.

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/source"
)

// maxInlinedExit is the longest exit block that replaces a jump to it.
const maxInlinedExit = 4

// joinLabels makes the labels of one place into one block, and joins a block
// to the one before if nothing separates them but a label that is not needed.
func (g *graph) joinLabels() {
	if g.target.SplitsAtEveryLabel {
		g.removeEmptyBlocks()
		return
	}
	g.unlinkEmptyBlocks()
	g.findTargets()
	b, kept := g.entry, g.order[:1]
	b.labelled = g.hasSeen(b)
	for _, next := range g.order[1:] {
		if next.labelled = g.hasSeen(next); next.labelled || g.is(b.lastOp(), branches|exits) {
			b, kept = next, append(kept, next)
			continue
		}
		b.holds, b.end, b.next = b.holds|next.holds, next.end, next.next
		b.instrs = g.unit.emitted[b.start:b.end:b.end]
	}
	g.order = kept
}

// skipEmptyTargets points each jump at the first instruction that it reaches.
func (g *graph) skipEmptyTargets() {
	for _, b := range g.layout() {
		if jump := g.branch(b); jump != nil {
			g.skipEmptyTarget(jump)
		}
	}
}

func (g *graph) skipEmptyTarget(in *Instr) { in.Arg = int32(g.targetOf(in).nonEmpty().label) }

// removeEmptyBlocks drops the blocks that have no instructions.
func (g *graph) removeEmptyBlocks() {
	if g.unlinkEmptyBlocks() {
		g.findTargets()
	}
}

// unlinkEmptyBlocks reports whether there were any. Their labels may still be in use.
func (g *graph) unlinkEmptyBlocks() (removed bool) {
	order, kept := g.layout(), 1
	for _, b := range order[1:] {
		order[kept-1].next, order[kept] = b, b
		kept += one(len(b.instrs) > 0)
	}
	g.order, order[kept-1].next = order[:kept], nil
	return kept < len(order)
}

// findTargets moves each Label that is in use past empty blocks, and leaves just their blocks seen.
func (g *graph) findTargets() {
	g.walk++
	for _, b := range g.layout() {
		for i, instrs := 0, b.withTargets(); b.holds&hasTarget != 0 && i < len(instrs); i++ {
			if in := &instrs[i]; g.is(in.Op, hasTarget) {
				g.skipEmptyTarget(in)
				g.targetOf(in).seen = g.walk
			}
		}
	}
}

// removeUnreachable counts each block's predecessors, and empties the blocks that have none.
func (g *graph) removeUnreachable() {
	g.startWalk()
	g.entry.predecessors = 1
	reach := func(b *block) {
		if g.visit(b) {
			b.predecessors, b.waiting = 0, true
		} else if g.target.RecountsQueuedBlocks && b.waiting {
			g.work = append(g.work, b)
		}
		b.predecessors++
	}
	for len(g.work) > 0 {
		b := pop(&g.work)
		b.waiting = false
		if b.fallsThrough() {
			reach(b.next)
		}
		for i, instrs := 0, b.withTargets(); i < len(instrs); i++ {
			if in := &instrs[i]; g.is(in.Op, hasTarget) {
				reach(g.targetOf(in))
			}
		}
	}
	last, left := 0, traits(0)
	for i, b := range g.layout() {
		if g.hasSeen(b) {
			last, left = i, left|b.holds
		} else {
			for i := range b.instrs {
				g.forget(&b.instrs[i])
			}
			b.instrs, b.holds, b.predecessors, b.isHandler = nil, 0, 0, false
		}
	}
	// An empty block between others has effects, but none at the end has.
	g.order, g.order[last].next = g.order[:last+1], nil
	g.holds &^= uncounted | (unlocated|paired)&^left
}

// inlineExits replaces each jump to a short block that returns or raises with a copy of that block.
func (g *graph) inlineExits() {
	for b := range g.forCopying() {
		if !b.lastOp().IsUnconditionalJump() {
			continue
		}
		if to := g.targetOf(b.last()); isShortExit(to) && (g.target.InlinesLocatedExits || to.unlocated()) {
			g.inlineTarget(b)
		}
	}
}

// inlineUnlocated also inlines blocks that have no location and do not fall
// through, so that each copy can take the location of what leads to it.
func (g *graph) inlineUnlocated() {
	for changed := true; changed; {
		changed = false
		for _, b := range g.layout() {
			jump := b.lastOp()
			if !jump.IsUnconditionalJump() {
				continue
			}
			to := g.targetOf(b.last())
			if isShortExit(to) || !to.lastOp().FallsThrough() && to.unlocated() {
				g.inlineTarget(b)
				changed = true
				if jump == op.Jump && b.lastOp() == op.JumpNoInterrupt {
					b.last().Op = op.Jump // the loop must still poll for signals
				}
			}
		}
	}
}

func isShortExit(b *block) bool { return b.lastOp().LeavesScope() && len(b.instrs) <= maxInlinedExit }

func (g *graph) inlineTarget(b *block) {
	to := g.targetOf(b.last())
	g.eraseJump(b)
	g.extend(b, to.instrs...)
}

// moveColdBlocks moves the code that only exceptions reach to the end.
func (g *graph) moveColdBlocks() {
	g.markCold()
	var warm, cold block // list heads
	lastWarm, lastCold := &warm, &cold
	for b := g.entry; b != nil; b = b.next {
		b.pastEmpty = nil
		if b.warm || !g.hasSeen(b) {
			lastWarm.next, lastWarm = b, b
			continue
		}
		if b.fallsThrough() && b.next.warm {
			b.next.labelled = true
			jump := g.insertAfter(b, Instr{Op: g.plainJump(), Arg: int32(b.next.label), Span: source.NoSpan})
			jump.seen = g.walk
			if !g.target.LocatesJumpsFromCold {
				jump.predecessors = 0
			}
		}
		lastCold.next, lastCold = b, b
	}
	g.link(lastWarm, cold.next)
	g.link(lastCold, nil)
}

// markCold leaves the cold blocks seen but not warm.
func (g *graph) markCold() {
	follow := func(warm bool) {
		for len(g.work) > 0 {
			b := pop(&g.work)
			b.warm = warm
			if b.fallsThrough() {
				g.visit(b.next)
			}
			if jump := g.branch(b); jump != nil {
				g.visit(g.targetOf(jump))
			}
		}
	}
	g.startWalk()
	follow(true)
	for _, b := range g.layout() {
		if b.isHandler {
			g.visit(b)
		}
	}
	follow(false)
}
