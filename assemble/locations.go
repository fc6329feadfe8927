package assemble

// The passes that locate the instructions that stand for no source text, such
// as an implicit return. Tracers need a line on every way out of a frame.

import (
	"slices"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/source"
)

// duplicateExits gives each jump to an exit with no location its own copy of
// that exit, so that each copy can carry the line that led to it.
func (g *graph) duplicateExits() {
	if !slices.ContainsFunc(g.layout(), func(b *block) bool { return g.needsLocation(b) }) { // a method value is not inlined
		return
	}
	for b := range g.forCopying() {
		jump := g.branch(b)
		if jump == nil {
			continue
		}
		exit := g.targetOf(jump).nonEmpty()
		if exit.predecessors > 1 && g.needsLocation(exit) {
			exit.predecessors--
			duplicate := g.insertAfter(exit, exit.instrs...)
			duplicate.instrs[0].Span = jump.Span
			duplicate.labelled = true
			jump.Arg, g.holds = int32(duplicate.label), g.holds|uncounted
		}
	}
	for _, b := range g.layout() {
		if b.next != nil && g.needsLocation(b.next) && len(b.instrs) > 0 && b.fallsThrough() {
			b.next.instrs[0].Span = b.last().Span
		}
	}
}

func (g *graph) needsLocation(b *block) bool {
	return len(b.instrs) > 0 && b.instrs[0].Span.Line < 0 && g.isUnlocatedExit(b)
}

func (g *graph) isUnlocatedExit(b *block) bool {
	if b.lastOp().LeavesScope() {
		return g.target.ExitLocatedByFirst || b.unlocated()
	}
	return g.target.LocatesInterruptChecks && b.unlocated() && slices.ContainsFunc(b.instrs, pollsForSignals)
}

func pollsForSignals(in Instr) bool {
	return in.Op == op.Jump || in.Op == op.Call || in.Op == op.CallKw || in.Op == op.CallFunctionEx || in.Op == op.Resume
}

// propagateLocations gives an instruction with no location that of the one
// before it, where only one can be.
func (g *graph) propagateLocations() {
	g.holds &^= unlocated
	for _, b := range g.layout() {
		if len(b.instrs) == 0 {
			continue
		}
		if b.holds&unlocated != 0 {
			b.spreadLocations()
			g.holds |= b.holds & unlocated
		}
		span := b.last().Span
		if b.fallsThrough() {
			b.next.inheritIfOnlyWayIn(span)
		}
		if jump := g.branch(b); jump != nil {
			g.targetOf(jump).inheritIfOnlyWayIn(span)
		}
	}
}

func (b *block) spreadLocations() {
	b.holds &^= unlocated
	instrs := b.instrs
	lines := instrs[0].Span.Line // negative if any is
	for i := 1; i < len(instrs); i++ {
		span := &instrs[i].Span
		*span = instrs[i-one(span.Line == noLine)].Span
		lines |= span.Line
	}
	if lines < 0 {
		b.holds |= unlocated
	}
}

func (b *block) inheritIfOnlyWayIn(span source.Span) {
	if b.holds&unlocated != 0 && b.predecessors == 1 && len(b.instrs) > 0 {
		b.instrs[0].inherit(span)
	}
}

// locateReturns gives a return that still has no line the last one laid out before it.
func (g *graph) locateReturns() {
	line := int32(g.unit.FirstLine)
	for _, b := range g.layout() {
		switch last := b.last(); {
		case last == nil:
		case last.Span.Known():
			line = last.Span.Line
		case last.Op == op.ReturnValue:
			for i := range b.instrs {
				b.instrs[i].Span.Line = line
			}
		}
	}
}

// resolveNextSpans replaces NextSpan.
func (g *graph) resolveNextSpans() {
	var waiting []*Instr
	for _, b := range g.layout() {
		for i := 0; (b.holds&unlocated != 0 || len(waiting) > 0) && i < len(b.instrs); i++ {
			in := &b.instrs[i]
			if in.Span == NextSpan {
				if !g.is(in.Op, branches|exits) {
					waiting = append(waiting, in)
					continue
				}
				in.Span = source.NoSpan
			}
			for len(waiting) > 0 {
				pop(&waiting).Span = in.Span
			}
		}
	}
}
