package assemble

import (
	"slices"
	"sync"

	"github.com/pyc/pyc/code/target"
)

// A step is the work behind a name in a target's pass list.
type step struct {
	run   func(*graph)
	needs traits // a graph that holds none of these gives it nothing to do
}

// A plan is how to assemble for one target.
type plan struct {
	ops   opTable
	steps []step
}

var plans sync.Map // by *target.Target

func planFor(t *target.Target) *plan {
	if known, ok := plans.Load(t); ok {
		return known.(*plan)
	}
	p := &plan{steps: make([]step, len(t.Passes))}
	p.ops.fill(t)
	for i, pass := range t.Passes {
		p.steps[i] = stepOf(pass)
	}
	plans.Store(t, p)
	return p
}

func stepOf(pass target.Pass) step {
	switch pass {
	case target.JoinLabels:
		return step{(*graph).joinLabels, anything}
	case target.SkipEmptyTargets:
		return step{(*graph).skipEmptyTargets, branches}
	case target.AssignHandlers:
		return step{(*graph).assignHandlers, setsUpHandler | yields}
	case target.InlineExits:
		return step{(*graph).inlineExits, jumpsAlways}
	case target.InlineUnlocated:
		return step{(*graph).inlineUnlocated, jumpsAlways}
	case target.PropagateConstants:
		return step{(*graph).propagateConstants, testedConstant}
	case target.Peephole:
		return step{(*graph).peephole, anything}
	case target.RemoveUnreachable:
		return step{(*graph).removeUnreachable, uncounted}
	case target.RemoveEmptyBlocks:
		return step{(*graph).removeEmptyBlocks, anything}
	case target.RemoveNops:
		return step{func(g *graph) { g.removeNops() }, isNop}
	case target.RemoveNopsAcross:
		return step{(*graph).removeNopsAcross, isNop}
	case target.RemoveUnusedPushes:
		return step{(*graph).removeUnusedPushes, anything}
	case target.RemoveJumpsToNext:
		return step{func(g *graph) { g.removeJumpsToNext() }, jumpsAlways}
	case target.RemoveNopsAndJumps:
		return step{(*graph).removeNopsAndJumps, isNop | jumpsAlways}
	case target.TrimConstants:
		return step{(*graph).trimConstants, orphans}
	case target.CompactConstants:
		return step{(*graph).compactConstants, orphans}
	case target.CheckUnbound:
		return step{(*graph).checkUnbound, usesLocal}
	case target.FusePairs:
		return step{(*graph).fusePairs, fusible}
	case target.MoveColdBlocks:
		return step{(*graph).moveColdBlocks, setsUpHandler}
	case target.DuplicateExits:
		return step{(*graph).duplicateExits, unlocated}
	case target.PropagateLocations:
		return step{(*graph).propagateLocations, unlocated}
	case target.LocateReturns:
		return step{(*graph).locateReturns, unlocated}
	case target.ExpandKeepingJumps:
		return step{(*graph).expandKeepingJumps, branches}
	case target.MeasureStack:
		return step{(*graph).measureStack, anything}
	case target.PlaceCells:
		return step{(*graph).placeCells, anything}
	case target.ReplacePseudo:
		return step{(*graph).replacePseudo, isPseudo}
	case target.OrientJumps:
		return step{(*graph).orientJumps, branches}
	case target.BorrowLocals:
		return step{(*graph).borrowLocals, usesLocal | usesCell}
	}
	return step{}
}

// A Block is a copy of one block of a flow graph, for an observer.
type Block struct {
	Label  Label
	Instrs []Instr
}

func (g *graph) runPasses(observe func(target.Pass, []Block)) {
	if observe != nil {
		observe("", g.snapshot())
	}
	for i, step := range g.steps {
		if g.holds&step.needs != 0 {
			step.run(g)
		}
		if observe != nil {
			observe(g.target.Passes[i], g.snapshot())
		}
	}
}

func (g *graph) snapshot() []Block {
	var blocks []Block
	for _, b := range g.layout() {
		blocks = append(blocks, Block{Label: b.label, Instrs: slices.Clone(b.instrs)})
	}
	return blocks
}
