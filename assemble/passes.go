package assemble

import (
	"slices"

	"github.com/pyc/pyc/code/target"
)

// A step is the work behind a name in a target's pass list.
type step struct {
	run   func(*graph)
	needs traits // a graph that holds none of these gives it nothing to do
}

var passes = map[target.Pass]step{
	target.JoinLabels:         {(*graph).joinLabels, anything},
	target.SkipEmptyTargets:   {(*graph).skipEmptyTargets, branches},
	target.AssignHandlers:     {(*graph).assignHandlers, setsUpHandler | yields},
	target.InlineExits:        {(*graph).inlineExits, jumpsAlways},
	target.InlineUnlocated:    {(*graph).inlineUnlocated, jumpsAlways},
	target.PropagateConstants: {(*graph).propagateConstants, anything},
	target.Peephole:           {(*graph).peephole, anything},
	target.RemoveUnreachable:  {(*graph).removeUnreachable, anything},
	target.RemoveEmptyBlocks:  {(*graph).removeEmptyBlocks, anything},
	target.RemoveNops:         {func(g *graph) { g.removeNops() }, anything},
	target.RemoveNopsAcross:   {(*graph).removeNopsAcross, anything},
	target.RemoveUnusedPushes: {(*graph).removeUnusedPushes, anything},
	target.RemoveJumpsToNext:  {func(g *graph) { g.removeJumpsToNext() }, jumpsAlways},
	target.RemoveNopsAndJumps: {(*graph).removeNopsAndJumps, anything},
	target.TrimConstants:      {(*graph).trimConstants, anything},
	target.CompactConstants:   {(*graph).compactConstants, anything},
	target.CheckUnbound:       {(*graph).checkUnbound, usesLocal},
	target.FusePairs:          {(*graph).fusePairs, fusible},
	target.MoveColdBlocks:     {(*graph).moveColdBlocks, setsUpHandler},
	target.DuplicateExits:     {(*graph).duplicateExits, unlocated},
	target.PropagateLocations: {(*graph).propagateLocations, unlocated},
	target.LocateReturns:      {(*graph).locateReturns, unlocated},
	target.ExpandKeepingJumps: {(*graph).expandKeepingJumps, branches},
	target.MeasureStack:       {(*graph).measureStack, anything},
	target.PlaceCells:         {(*graph).placeCells, anything},
	target.ReplacePseudo:      {(*graph).replacePseudo, isPseudo},
	target.OrientJumps:        {(*graph).orientJumps, branches},
	target.BorrowLocals:       {(*graph).borrowLocals, usesLocal | usesCell},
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
