package codegen

// Calls of built-ins that get code of their own.

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/symtable"
)

// Flags of LOAD_SUPER_ATTR.
const (
	superMethod       = 1
	superHasArguments = 2
)

// superAttribute compiles super(…).name without making the super object, and
// reports whether it could.
func (g *generator) superAttribute(e *ast.Attribute, method bool) bool {
	call, isCall := e.Value.(*ast.Call)
	if !isCall || !g.target.Has(op.LoadSuperAttr) || e.Attr.Text == symtable.ClassCell || !g.isPlainSuper(call) {
		return false
	}
	g.at = call.Func.Pos()
	g.load(call.Func.(*ast.Name).ID)
	flags := 0
	if len(call.Args) == 0 {
		g.at = call.Span
		g.load(g.ident(symtable.ClassCell))
		g.load(g.ident(g.u.Varnames[0]))
	} else {
		g.exprs(call.Args)
		flags = superHasArguments
	}
	if method {
		flags |= superMethod
	}
	g.at = e.Span
	g.emitName(op.LoadSuperAttr, e.Attr, flags)
	g.moveToAttribute(e)
	g.emit(op.Nop)
	return true
}

func (g *generator) isPlainSuper(call *ast.Call) bool {
	name, isName := call.Func.(*ast.Name)
	if !isName || name.ID.Text != "super" || len(call.Keywords) > 0 ||
		g.storageOf(name.ID) != symtable.GlobalImplicit || g.table.Module.Lookup(name.ID) != nil {
		return false
	}
	if len(call.Args) == 0 {
		return g.u.ArgCount > 0 && g.u.scope.Kind != symtable.Class && g.storageOf(g.ident(symtable.ClassCell)) == symtable.Free
	}
	return len(call.Args) == 2 && !slices.ContainsFunc(call.Args, isStarred)
}

var reductions = map[string]*display{"all": nil, "any": nil, "tuple": &tupleDisplay, "list": &listDisplay, "set": &setDisplay}

// inlineReduction compiles a call such as any(x for x in xs) as a loop, which
// runs if the name on the stack turns out to be the built-in. It returns a
// label for after the ordinary call, or zero if e is no such call.
func (g *generator) inlineReduction(e *ast.Call) (end label) {
	name, isName := e.Func.(*ast.Name)
	if !isName || len(e.Args) != 1 || len(e.Keywords) > 0 {
		return 0
	}
	items, isGenerator := e.Args[0].(*ast.GeneratorExp)
	if !isGenerator {
		return 0
	}
	result, known := reductions[name.ID.Text]
	if !known || !slices.Contains(g.target.CommonConstants, name.ID.Text) || g.table.ScopeOf(items, symtable.Comprehension).Coroutine {
		return 0
	}

	end, ordinary, top, done := g.label(), g.label(), g.label(), g.label()
	g.dup()
	g.loadCommon(name.ID.Text)
	g.comparison(ast.Is)
	g.jump(op.PopJumpIfFalse, ordinary)
	g.emit(op.PopTop)
	if result != nil {
		g.emitArg(result.start, 0)
	}
	g.again(func() { g.expr(items) })
	if g.iteratorSlots() == 2 {
		g.emit(op.PushNull)
	}

	g.bind(top)
	g.jump(op.ForIter, done)
	ifEmpty := name.ID.Text == "all"
	if result != nil {
		g.emitArg(result.add, 1+g.iteratorSlots())
		g.jump(op.Jump, top)
	} else {
		g.branch(ifEmpty, top)
		g.emitUnlocated(op.PopIter)
		g.loadConst(code.Bool(!ifEmpty))
		g.jump(op.Jump, end)
	}

	g.bind(done)
	g.endFor()
	if result != nil {
		g.finishBuilding(*result)
	} else {
		g.loadConst(code.Bool(ifEmpty))
	}
	g.jump(op.Jump, end)
	g.bind(ordinary)
	return end
}
