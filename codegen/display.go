package codegen

// Tuple, list, set and dict displays.

import (
	"slices"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
)

// A display is the instructions that build one type of container.
type display struct {
	whole              op.Op // from items on the stack
	start, add, extend op.Op // item by item
}

var (
	tupleDisplay = display{op.BuildTuple, op.BuildList, op.ListAppend, op.ListExtend}
	listDisplay  = display{op.BuildList, op.BuildList, op.ListAppend, op.ListExtend}
	setDisplay   = display{op.BuildSet, op.BuildSet, op.SetAdd, op.SetUpdate}
	dictDisplay  = display{op.BuildMap, op.BuildMap, op.MapAdd, op.DictUpdate}
)

func (g *generator) sequence(items []ast.Expr, ctx ast.ExprContext, d display) {
	switch ctx {
	case ast.Load:
		g.build(d, 0, items)
	case ast.Store:
		g.unpackInto(items)
	case ast.Del:
		g.exprs(items)
	}
}

// build makes a container of the values that are pushed already, and then items.
func (g *generator) build(d display, pushed int, items []ast.Expr) {
	if g.buildFromConstant(d, pushed, items) {
		return
	}
	waiting := slices.IndexFunc(items, isStarred)
	switch {
	case pushed+len(items) > assemble.MaxStackItems:
		waiting = 0
	case waiting < 0:
		g.exprs(items)
		g.emitArg(d.whole, pushed+len(items))
		return
	}
	g.exprs(items[:waiting])
	g.emitArg(d.start, pushed+waiting)
	for _, item := range items[waiting:] {
		g.expr(unstarred(item))
		g.addItem(d, item, 1)
	}
	g.finishBuilding(d)
}

// addItem adds the value of item, which is on the stack, to the container at the given depth.
func (g *generator) addItem(d display, item ast.Expr, depth int) {
	if isStarred(item) {
		g.emitArg(d.extend, depth)
	} else {
		g.emitArg(d.add, depth)
	}
}

func (g *generator) finishBuilding(d display) {
	if d == tupleDisplay {
		g.intrinsic("INTRINSIC_LIST_TO_TUPLE", op.ListToTuple)
	}
}

// buildFromConstant copies items from one constant, if they allow it.
func (g *generator) buildFromConstant(d display, pushed int, items []ast.Expr) bool {
	if len(items) < assemble.MinConstantDisplay || g.target.FoldsOnGraph {
		return false
	}
	values, ok := g.constantsOf(items)
	switch {
	case !ok:
		return false
	case d == tupleDisplay && pushed == 0:
		g.loadConst(g.constants.Tuple(values))
		return true
	}
	g.emitArg(d.start, pushed)
	if d == setDisplay {
		g.loadConst(assemble.ConstantSet(values))
	} else {
		g.loadConst(g.constants.Tuple(values))
	}
	g.emitArg(d.extend, 1)
	g.finishBuilding(d)
	return true
}

// dict builds each run of pairs as a dict, and merges it and each "**value" into the first.
func (g *generator) dict(e *ast.Dict) {
	started, from := false, 0
	flush := func(to int) {
		if from < to {
			g.pairs(e.Keys[from:to], e.Values[from:to])
			if started {
				g.emitArg(op.DictUpdate, 1)
			}
			started, from = true, to
		}
	}
	for i, key := range e.Keys {
		if key != nil {
			if 2*(i-from) > assemble.MaxStackItems {
				flush(i + 1)
			}
			continue
		}
		flush(i)
		if !started {
			g.emitArg(op.BuildMap, 0)
		}
		g.expr(e.Values[i])
		g.emitArg(op.DictUpdate, 1)
		started, from = true, i+1
	}
	flush(len(e.Keys))
	if !started {
		g.emitArg(op.BuildMap, 0)
	}
}

func (g *generator) pairs(keys, values []ast.Expr) {
	if 2*len(keys) > assemble.MaxStackItems {
		g.emitArg(op.BuildMap, 0)
		for i, key := range keys {
			g.expr(key)
			g.expr(values[i])
			g.emitArg(op.MapAdd, 1)
		}
		return
	}
	if len(keys) > 1 && g.target.Has(op.BuildConstKeyMap) {
		if constants, ok := g.constantsOf(keys); ok {
			g.exprs(values)
			g.loadConst(g.constants.Tuple(constants))
			g.emitArg(op.BuildConstKeyMap, len(keys))
			return
		}
	}
	for i, key := range keys {
		g.expr(key)
		g.expr(values[i])
	}
	g.emitArg(op.BuildMap, len(keys))
}
