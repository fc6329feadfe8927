package codegen

import (
	"slices"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// inlineComprehension runs c in the current frame. Its variables use the
// frame's slots, whose values wait on the stack until it ends or fails:
//
//	        <first iterable>
//	        LOAD_FAST_AND_CLEAR     each variable
//	        SETUP_FINALLY failed
//	        <build the result>
//	        POP_BLOCK
//	        JUMP end
//	failed: <drop the result>, <restore the variables>, RERAISE
//	end:    <restore the variables>
func (g *generator) inlineComprehension(c comprehension, scope *symtable.Scope) {
	g.firstIterable(c.clauses[0])
	c.firstPushed = g.passedStage()
	saved, undo := g.shadow(scope)
	failed, end := g.label(), g.label()
	if len(saved) > 0 {
		// This leaves the saved values out of order, which restore puts right with the same SWAP.
		g.emitArg(op.Swap, len(saved)+1)
		g.jump(op.SetupFinally, failed)
	}
	g.emitArg(c.result.start, 0)
	g.swap()
	outside := len(g.u.blocks)
	if len(saved) > 0 && g.target.CountsInlinedAsBlock {
		g.pushBlock(controlBlock{kind: countedOnly})
	}
	g.clause(&c, 0, 0)
	g.u.blocks = g.u.blocks[:outside]

	restore := func() {
		g.at = c.node.Pos()
		g.emitArg(op.Swap, len(saved)+1)
		for _, slot := range slices.Backward(saved) {
			g.emitArg(op.StoreFastMaybeNull, slot)
		}
	}
	if len(saved) > 0 {
		g.at = source.NoSpan
		g.emit(op.PopBlock)
		g.skipTo(end)
		g.bind(failed)
		g.swap()
		g.emit(op.PopTop)
		restore()
		g.emitUnlocated(op.Reraise)
		g.bind(end)
		restore()
	}
	undo()
}

// shadow makes names mean what they do in scope, and saves the slots that it
// binds. It returns those slots, and a function that brings the old meanings back.
func (g *generator) shadow(scope *symtable.Scope) (saved []int, undo func()) {
	u := g.u
	inClass := u.scope.Kind == symtable.Class && u.inlineDepth == 0
	var shadowed []symtable.Symbol
	var hidden []*ast.Ident
	u.inlineDepth++
	for i := range scope.Symbols {
		inner := &scope.Symbols[i]
		name, outside := inner.Name, g.storageOf(inner.Name)
		// A free variable that is a cell here is still reached as a free variable.
		stillFree := inner.Storage == symtable.Free || inner.Storage == symtable.Cell && outside == symtable.Free
		if outer := u.scope.Lookup(name); outer != nil && (inner.Storage != outside && !stillFree || inClass) {
			shadowed = append(shadowed, *outer)
			g.redefine(*inner)
		}

		binds := inner.Uses&symtable.Assigned != 0 && inner.Uses&symtable.DeclaredNonlocal == 0
		if !binds && !(inClass && g.target.SavesAllNamesInClass) {
			continue
		}
		if !u.scope.Kind.HasFastLocals() && !u.hidden[name] {
			if u.hidden == nil {
				u.hidden = map[*ast.Ident]bool{}
			}
			u.hidden[name], hidden = true, append(hidden, name)
		}
		saved = append(saved, g.varnameIndex(name))
		g.emitArg(op.LoadFastAndClear, saved[len(saved)-1])
		switch {
		case inner.Storage != symtable.Cell:
		case outside == symtable.Free && (!inClass || g.target.RemakesFreeCellsInClass):
			g.emitArg(op.MakeCell, g.cellIndex(name, symtable.Free))
		default:
			g.emitArg(op.MakeCell, g.cellIndex(name, symtable.Cell))
		}
	}
	return saved, func() {
		u.inlineDepth--
		for _, symbol := range shadowed {
			g.redefine(symbol)
		}
		for _, name := range hidden {
			u.hidden[name] = false
		}
	}
}

// redefine replaces the current scope's symbol of the same name.
func (g *generator) redefine(symbol symtable.Symbol) {
	*g.u.scope.Lookup(symbol.Name), g.meanings.of(symbol.Name).storage = symbol, symbol.Storage
	if g.u.scope.Kind == symtable.Module {
		g.meanings.noteGlobal(&symbol)
	}
}
