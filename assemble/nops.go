package assemble

// The passes that drop instructions with no effect. A NOP stays only if it is
// all that is left of its line, because tracers must still see that line run.

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/source"
)

const noLine = -1

// removeNops reports whether it removed any.
func (g *graph) removeNops() bool {
	removed := false
	for b := g.entry; b != nil; b = b.next {
		if b.holds&isNop != 0 && g.removeBlockNops(b, noLine) {
			removed = true
		}
	}
	return removed
}

// removeNopsAcross also drops a NOP whose line ends the block that falls into it.
func (g *graph) removeNopsAcross() {
	line := int32(noLine)
	for b := g.entry; b != nil; b = b.next {
		g.removeBlockNops(b, line)
		line = noLine
		if last := b.last(); last != nil && b.fallsThrough() {
			line = last.Span.Line
		}
	}
}

func (g *graph) removeBlockNops(b *block, previousLine int32) bool {
	if b.holds&isNop == 0 {
		return false
	}
	b.holds &^= isNop
	instrs := b.instrs
	kept := g.ops.find(instrs, 0, isNop)
	for i := kept; i < len(instrs); {
		if kept > 0 {
			previousLine = instrs[kept-1].Span.Line
		}
		from, span := i, &instrs[i].Span
		if !span.Known() || span.Line == previousLine || g.passLineOn(b, i) {
			from++
		} else {
			b.holds |= isNop
		}
		i = g.ops.find(instrs, i+1, isNop)
		kept += copy(instrs[kept:], instrs[from:i])
	}
	b.instrs = instrs[:kept]
	return kept < len(instrs)
}

// passLineOn reports whether the instruction after b's ith shows its line,
// which it is given if it has none.
func (g *graph) passLineOn(b *block, i int) bool {
	span := b.instrs[i].Span
	if i+1 < len(b.instrs) {
		next := &b.instrs[i+1]
		if !next.Span.Known() {
			next.Span = span
		}
		return next.Span.Line == span.Line
	}
	if following := b.next.nonEmpty(); following != nil {
		for _, next := range following.instrs {
			if !g.target.NopLooksPastUnlocated || next.Op != op.Nop || next.Span != source.NoSpan {
				return next.Span.Line == span.Line
			}
		}
	}
	return false
}

// removeUnusedPushes drops each constant or copy that is popped at once.
func (g *graph) removeUnusedPushes() {
	for changed := true; changed; {
		changed = false
		var before *block // with instructions, if control comes only from there
		for b := g.entry; b != nil; b = b.next {
			g.removeBlockNops(b, noLine)
			if b.labelled {
				before = nil
			}
			if before != nil && b.opAt(0) == op.PopTop && g.removeUnusedPush(before, before.last(), b, 0) {
				changed = true
			}
			for i := range g.each(b, pops) {
				if g.is(b.opAt(i-1), pushesUnneeded) && g.removeUnusedPush(b, &b.instrs[i-1], b, i) {
					changed = true
				}
			}
			if len(b.instrs) > 0 {
				before = b
			}
		}
	}
}

// removeUnusedPush erases push, which is in from, and the POP_TOP that is b's
// ith instruction, if together they do nothing.
func (g *graph) removeUnusedPush(from *block, push *Instr, b *block, i int) bool {
	if !g.loadsConstant(push) && !isDup(push) {
		return false
	}
	from.erase(push)
	b.erase(&b.instrs[i])
	return true
}

func isDup(in *Instr) bool { return in.Op == op.Copy && in.Arg == 1 }

// removeJumpsToNext reports whether it removed any.
func (g *graph) removeJumpsToNext() bool {
	removed := false
	for b := g.entry; b != nil; b = b.next {
		if b.lastOp().IsUnconditionalJump() && g.targetOf(b.last()).nonEmpty() == b.next.nonEmpty() {
			b.eraseJump()
			removed = true
			if g.target.DropsJumpNopAtOnce {
				g.removeBlockNops(b, noLine)
			}
		}
	}
	return removed
}

func (g *graph) removeNopsAndJumps() {
	for changed := true; changed; {
		changed = g.removeNops()
		changed = g.removeJumpsToNext() || changed
	}
}
