package assemble

// The passes that drop instructions with no effect. A NOP stays only if it is
// all that is left of its line, because tracers must still see that line run.

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/source"
)

const noLine = -1

// removeNops reports whether it removed any.
func (g *graph) removeNops() (removed bool) {
	var left traits
	for _, b := range g.layout() {
		removed = g.removeBlockNops(b, noLine) || removed
		left |= b.holds
	}
	g.holds &= left | ^isNop
	return removed
}

// removeNopsAcross also drops a NOP whose line ends the block that falls into it.
func (g *graph) removeNopsAcross() {
	line := int32(noLine)
	for _, b := range g.layout() {
		g.removeBlockNops(b, line)
		line = noLine
		if last := b.last(); last != nil && b.fallsThrough() {
			line = last.Span.Line
		}
	}
}

// removeBlockNops reports whether it removed any.
func (g *graph) removeBlockNops(b *block, previousLine int32) bool {
	return b.holds&isNop != 0 && g.closeUp(b, previousLine)
}

// closeUp moves the instructions of b down over the NOPs that it can do without.
func (g *graph) closeUp(b *block, previousLine int32) bool {
	b.holds &^= isNop
	instrs, kept := b.instrs, 0
	for kept < len(instrs) && instrs[kept].Op != op.Nop {
		kept++
	}
	for i := kept; i < len(instrs); i++ {
		if i, kept = closeUpWithinLines(instrs, i, kept); i == len(instrs) {
			break
		}
		if kept > 0 {
			previousLine = instrs[kept-1].Span.Line
		}
		if in := &instrs[i]; in.Op == op.Nop {
			if !in.Span.Known() || in.Span.Line == previousLine || g.passLineOn(b, i) {
				continue
			}
			b.holds |= isNop
		}
		instrs[kept] = instrs[i]
		kept++
	}
	b.instrs = instrs[:kept]
	return kept < len(instrs)
}

// closeUpWithinLines moves instrs down to kept, from the ith on, and drops the
// NOPs that are on the line before them. It stops at any other NOP.
func closeUpWithinLines(instrs []Instr, i, kept int) (_, _ int) {
	if kept == 0 {
		return i, kept
	}
	for line := instrs[kept-1].Span.Line; i < len(instrs); i++ {
		in := &instrs[i]
		nop := one(in.Op == op.Nop)
		if nop&one(in.Span.Line != line) != 0 {
			break
		}
		line, instrs[kept] = in.Span.Line, *in
		kept += 1 - nop
	}
	return i, kept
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
		var left traits
		var before *block // with instructions, if control comes only from there
		for _, b := range g.layout() {
			g.removeBlockNops(b, noLine)
			if b.labelled {
				before = nil
			}
			if before != nil && b.opAt(0) == op.PopTop && g.removeUnusedPush(before, before.last(), b, 0) {
				changed = true
			}
			for i := range g.each(b, poppedPush) {
				changed = g.removeUnusedPush(b, &b.instrs[i], b, i+1) || changed
			}
			if left |= b.holds; len(b.instrs) > 0 {
				before = b
			}
		}
		if !changed {
			g.holds &= left | ^isNop
		}
	}
}

// removeUnusedPush erases push, which is in from, and the POP_TOP that is b's
// ith instruction, if together they do nothing.
func (g *graph) removeUnusedPush(from *block, push *Instr, b *block, i int) bool {
	if !g.loadsConstant(push) && !isDup(push) {
		return false
	}
	g.erase(from, push)
	g.erase(b, &b.instrs[i])
	return true
}

func isDup(in *Instr) bool { return in.Op == op.Copy && in.Arg == 1 }

// removeJumpsToNext reports whether it removed any.
func (g *graph) removeJumpsToNext() bool {
	removed := false
	for _, b := range g.layout() {
		if b.lastOp().IsUnconditionalJump() && g.targetOf(b.last()).nonEmpty() == b.next.nonEmpty() {
			g.eraseJump(b)
			removed = true
			if g.target.DropsJumpNopAtOnce {
				g.removeBlockNops(b, noLine)
			}
		}
	}
	return removed
}

func (g *graph) removeNopsAndJumps() {
	for again := true; again; {
		removed := g.holds&isNop != 0 && g.removeNops()
		again = g.holds&jumpsAlways != 0 && g.removeJumpsToNext() || removed && g.holds&isNop != 0
	}
}
