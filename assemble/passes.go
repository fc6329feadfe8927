package assemble

import (
	"slices"

	"github.com/pyc/pyc/code/target"
)

// passes holds the work behind each name in a target's pass list.
var passes = map[target.Pass]func(*graph){
	target.JoinLabels:         (*graph).joinLabels,
	target.SkipEmptyTargets:   (*graph).skipEmptyTargets,
	target.AssignHandlers:     (*graph).assignHandlers,
	target.InlineExits:        (*graph).inlineExits,
	target.InlineUnlocated:    (*graph).inlineUnlocated,
	target.PropagateConstants: (*graph).propagateConstants,
	target.Peephole:           (*graph).peephole,
	target.RemoveUnreachable:  (*graph).removeUnreachable,
	target.RemoveEmptyBlocks:  (*graph).removeEmptyBlocks,
	target.RemoveNops:         func(g *graph) { g.removeNops() },
	target.RemoveNopsAcross:   (*graph).removeNopsAcross,
	target.RemoveUnusedPushes: (*graph).removeUnusedPushes,
	target.RemoveJumpsToNext:  func(g *graph) { g.removeJumpsToNext() },
	target.RemoveNopsAndJumps: (*graph).removeNopsAndJumps,
	target.TrimConstants:      (*graph).trimConstants,
	target.CompactConstants:   (*graph).compactConstants,
	target.CheckUnbound:       (*graph).checkUnbound,
	target.FusePairs:          (*graph).fusePairs,
	target.MoveColdBlocks:     (*graph).moveColdBlocks,
	target.DuplicateExits:     (*graph).duplicateExits,
	target.PropagateLocations: (*graph).propagateLocations,
	target.LocateReturns:      (*graph).locateReturns,
	target.ExpandKeepingJumps: (*graph).expandKeepingJumps,
	target.MeasureStack:       (*graph).measureStack,
	target.PlaceCells:         (*graph).placeCells,
	target.ReplacePseudo:      (*graph).replacePseudo,
	target.OrientJumps:        (*graph).orientJumps,
	target.BorrowLocals:       (*graph).borrowLocals,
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
	for i, pass := range g.target.Passes {
		g.steps[i](g)
		if observe != nil {
			observe(pass, g.snapshot())
		}
	}
}

func (g *graph) snapshot() []Block {
	var blocks []Block
	for b := g.entry; b != nil; b = b.next {
		blocks = append(blocks, Block{Label: b.label, Instrs: slices.Clone(b.instrs)})
	}
	return blocks
}
