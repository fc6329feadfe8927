package assemble

import (
	"math"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// unmeasured is the depth of a block until measureStack reaches it.
const unmeasured = math.MinInt32

// measureStack finds the depth of the stack on entry to each block, and the deepest that it gets.
func (g *graph) measureStack() {
	deepest := 0
	reach := func(b *block, depth int) {
		if int(b.depth) < depth {
			b.depth = int32(depth)
			g.work = append(g.work, b)
		}
	}
	g.work = g.work[:0]
	reach(g.entry, g.initialDepth())
	for len(g.work) > 0 {
		b := pop(&g.work)
		depth := int(b.depth)
		if b != g.entry { // there, only what an instruction leaves counts
			deepest = max(deepest, depth)
		}
		for rest := b.instrs; ; rest = rest[1:] {
			if rest, depth, deepest = g.ops.followPlain(rest, depth, deepest); len(rest) == 0 {
				break
			}
			in := &rest[0]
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
	g.stackSize = deepest
	if g.target.NeedsOneStackSlot {
		g.stackSize = max(deepest, 1)
	}
}

// followPlain follows the depth through instrs, up to the first that has a target or an irregular effect.
func (table *opTable) followPlain(instrs []Instr, depth, deepest int) (rest []Instr, _, _ int) {
	for i := range instrs {
		if table.traits[instrs[i].Op]&(hasTarget|irregular) != 0 {
			return instrs[i:], depth, deepest
		}
		depth += int(table.effectOf(&instrs[i]))
		deepest = max(deepest, depth)
	}
	return nil, depth, deepest
}

// initialDepth counts the first value sent to a generator, on the targets where
// no instruction's stack effect does.
func (g *graph) initialDepth() int {
	if g.unit.Flags&code.Resumable != 0 && g.target.Info(op.ReturnGenerator).Base == 0 {
		return 1
	}
	return 0
}
