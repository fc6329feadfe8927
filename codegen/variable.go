package codegen

// Loading, storing and deleting variables.

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// An access is the instructions for one kind of storage, by context.
type access [3]op.Op

var (
	fastAccess   = access{ast.Load: op.LoadFast, ast.Store: op.StoreFast, ast.Del: op.DeleteFast}
	cellAccess   = access{ast.Load: op.LoadDeref, ast.Store: op.StoreDeref, ast.Del: op.DeleteDeref}
	globalAccess = access{ast.Load: op.LoadGlobal, ast.Store: op.StoreGlobal, ast.Del: op.DeleteGlobal}
	nameAccess   = access{ast.Load: op.LoadName, ast.Store: op.StoreName, ast.Del: op.DeleteName}
)

func (g *generator) load(name *ast.Ident)  { g.variable(name, ast.Load) }
func (g *generator) store(name *ast.Ident) { g.variable(name, ast.Store) }

func (g *generator) variable(name *ast.Ident, ctx ast.ExprContext) {
	u, scope := g.u, g.u.scope
	if name.Underscored() {
		if ctx != ast.Load {
			g.checkNotDebug(name, ctx)
		}
		name = scope.Mangle(name)
	}
	m := g.meanings.of(name)
	switch storage, fast := m.storage, scope.Kind.HasFastLocals(); {
	case storage == symtable.Local && (fast || u.hidden[name]):
		g.emitArg(fastAccess[ctx], placeIn(&u.Varnames, &m.varname, name))
	case storage == symtable.Cell || storage == symtable.Free:
		g.cellVariable(g.cellIndex(name, storage), ctx)
	case storage == symtable.GlobalImplicit && scope.SeesClass && ctx == ast.Load:
		g.loadClassDict()
		g.emitName(op.LoadFromDictOrGlobals, name, 0)
	case storage == symtable.GlobalExplicit, storage == symtable.GlobalImplicit && fast,
		// A comprehension does not see the names of the class that it is inlined in.
		ctx == ast.Load && scope.Kind == symtable.Class && u.inlineDepth > 0:
		g.emitNameAt(globalAccess[ctx], placeIn(&u.Names, &m.name, name), 0)
	default:
		g.emitName(nameAccess[ctx], name, 0)
	}
}

// cellIndex counts through the cellvars and then the freevars.
func (g *generator) cellIndex(name *ast.Ident, storage symtable.Storage) int {
	if storage == symtable.Cell {
		return g.u.cellvars.Index(name)
	}
	return g.u.cellvars.Len() + g.u.freevars.Add(name)
}

// cellVariable reads from the class's namespace first, where there is one in sight.
func (g *generator) cellVariable(index int, ctx ast.ExprContext) {
	o, scope := cellAccess[ctx], g.u.scope
	switch {
	case ctx != ast.Load:
	case scope.Kind == symtable.Class && g.u.inlineDepth == 0:
		if o = g.either(op.LoadFromDictOrDeref, op.LoadClassderef); o == op.LoadFromDictOrDeref {
			g.emit(op.LoadLocals)
		}
	case scope.SeesClass:
		g.loadClassDict()
		o = op.LoadFromDictOrDeref
	}
	g.emitArg(o, index)
}

func (g *generator) loadClassDict() {
	g.emitArg(op.LoadDeref, g.cellIndex(g.ident(symtable.ClassDict), symtable.Free))
}

// loadCell pushes the cell that an inner scope's free variable refers to.
func (g *generator) loadCell(name *ast.Ident) {
	storage := g.storageOf(name)
	implicit := name.Text == symtable.ClassCell || name.Text == symtable.ClassDict || name.Text == symtable.ConditionalAnnotations
	if implicit && g.u.scope.Kind == symtable.Class && g.u.cellvars.Index(name) >= 0 {
		storage = symtable.Cell
	}
	g.emitArg(op.LoadClosure, g.cellIndex(name, storage))
}

func (g *generator) checkNotDebug(name *ast.Ident, ctx ast.ExprContext) {
	if name == nil || !name.IsDebug() || g.target.ChecksContextInSymtable {
		return
	}
	if ctx == ast.Del {
		source.Failf(g.at, "cannot delete __debug__")
	}
	source.Failf(g.at, "cannot assign to __debug__")
}
