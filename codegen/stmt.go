package codegen

import (
	"slices"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
)

func (g *generator) stmts(list []ast.Stmt) {
	for _, s := range list {
		g.stmt(s)
	}
}

func (g *generator) stmt(s ast.Stmt) {
	g.at = s.Pos()
	switch s := s.(type) {
	case *ast.ExprStmt:
		g.exprStmt(s)
	case *ast.Assign:
		g.assign(s)
	case *ast.AugAssign:
		g.augAssign(s)
	case *ast.AnnAssign:
		g.annAssign(s)
	case *ast.Delete:
		g.exprs(s.Targets)
	case *ast.FunctionDef:
		g.functionDef(s, s)
	case *ast.AsyncFunctionDef:
		g.functionDef(s, (*ast.FunctionDef)(s))
	case *ast.ClassDef:
		g.classDef(s)
	case *ast.TypeAlias:
		g.typeAlias(s)
	case *ast.Return:
		g.returnStmt(s)
	case *ast.Break:
		g.leaveLoop(s.Span, true)
	case *ast.Continue:
		g.leaveLoop(s.Span, false)
	case *ast.Raise:
		g.raise(s)
	case *ast.Assert:
		g.assert(s)
	case *ast.Import:
		g.importStmt(s)
	case *ast.ImportFrom:
		g.importFrom(s)
	case *ast.Pass:
		g.emit(op.Nop)
	case *ast.Global, *ast.Nonlocal:
	default:
		g.u.conditionalDepth++
		g.compoundStmt(s)
		g.u.conditionalDepth--
	}
}

// compoundStmt compiles a statement whose body may not run.
func (g *generator) compoundStmt(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.If:
		g.ifStmt(s)
	case *ast.While:
		g.while(s)
	case *ast.For:
		g.forStmt(s)
	case *ast.AsyncFor:
		g.asyncFor(s)
	case *ast.With:
		g.with(s, 0, false)
	case *ast.AsyncWith:
		g.with((*ast.With)(s), 0, true)
	case *ast.Try:
		g.try(s, g.tryExcept)
	case *ast.TryStar:
		g.try((*ast.Try)(s), g.tryExceptStar)
	case *ast.Match:
		g.match(s)
	}
}

func (g *generator) exprStmt(s *ast.ExprStmt) {
	if g.interactive && g.depth == 1 {
		g.expr(s.Value)
		g.intrinsic("INTRINSIC_PRINT", op.PrintExpr)
		if !g.target.Has(op.PrintExpr) {
			g.emitUnlocated(op.PopTop)
		}
		return
	}
	if isConstant(s.Value) {
		g.emit(op.Nop)
		return
	}
	g.expr(s.Value)
	g.unlocate()
	g.emit(op.PopTop)
}

func (g *generator) raise(s *ast.Raise) {
	operands := slices.DeleteFunc([]ast.Expr{s.Exc, s.Cause}, func(e ast.Expr) bool { return e == nil })
	g.exprs(operands)
	g.emitArg(op.RaiseVarargs, len(operands))
}

// assert compiles:
//
//	    <jump to end if test>
//	    LOAD_ASSERTION_ERROR
//	    <message>, CALL      if there is one
//	    RAISE_VARARGS 1
//	end:
func (g *generator) assert(s *ast.Assert) {
	g.checkAssert(s)
	if g.Optimize > 0 {
		return
	}
	end := g.label()
	g.jumpIf(s.Test, true, end)
	g.relocate(s.Span)
	if g.target.Has(op.LoadAssertionError) {
		g.emit(op.LoadAssertionError)
	} else {
		g.loadCommon("AssertionError")
	}
	if s.Msg != nil {
		g.expr(s.Msg)
		g.callWithSelf(0)
	}
	if g.target.LocatesAssertAtTest {
		g.at = s.Test.Pos()
	}
	g.emitArg(op.RaiseVarargs, 1)
	g.bind(end)
}
