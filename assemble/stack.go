package assemble

import (
	"math"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// measureStack finds the depth of the stack on entry to each block, and the deepest that it gets.
func (g *graph) measureStack() {
	for b := g.entry; b != nil; b = b.next {
		b.depth = math.MinInt32
	}
	deepest := 0
	reach := func(b *block, depth int) {
		deepest = max(deepest, depth)
		if int(b.depth) < depth {
			b.depth = int32(depth)
			g.work = append(g.work, b)
		}
	}
	g.work = g.work[:0]
	reach(g.entry, g.initialDepth())
	deepest = 0 // only what an instruction leaves counts
	for len(g.work) > 0 {
		b := pop(&g.work)
		depth := int(b.depth)
		for i := range b.instrs {
			in := &b.instrs[i]
			info := g.target.Info(in.Op)
			// END_ASYNC_FOR names the await that it follows, but never goes there.
			if info.Operand.IsJump() && in.Op != op.EndAsyncFor {
				reach(g.targetOf(in), depth+int(info.JumpEffect))
			}
			depth += info.StackEffect(int(in.Arg))
			deepest = max(deepest, depth)
		}
		if b.fallsThrough() {
			reach(b.next, depth)
		}
	}
	if g.stackSize = deepest; g.target.NeedsOneStackSlot {
		g.stackSize = max(deepest, 1)
	}
}

// initialDepth counts the first value sent to a generator, on the targets where
// no instruction's stack effect does.
func (g *graph) initialDepth() int {
	if g.unit.Flags&code.Resumable != 0 && g.target.Info(op.ReturnGenerator).Base == 0 {
		return 1
	}
	return 0
}
