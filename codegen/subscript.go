package codegen

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
)

func (g *generator) subscript(e *ast.Subscript) {
	if e.Ctx == ast.Load {
		g.checkSubscript(e)
	}
	g.expr(e.Value)
	g.subscriptOp(e.Ctx, 1+g.subscriptOperands(e))
}

// subscriptOperands pushes the index of e, and returns how many values that is:
// two for a slice that needs no slice object.
func (g *generator) subscriptOperands(e *ast.Subscript) int {
	slice, isSlice := e.Slice.(*ast.Slice)
	if !isSlice || slice.Step != nil || e.Ctx == ast.Del || !g.target.Has(op.BinarySlice) || g.constantSlice(slice) != nil {
		g.expr(e.Slice)
		return 1
	}
	g.sliceBounds(slice)
	return 2
}

// subscriptOp acts on a container and its index, which are that many operands.
func (g *generator) subscriptOp(ctx ast.ExprContext, operands int) {
	switch {
	case operands == 3:
		g.emit(access{ast.Load: op.BinarySlice, ast.Store: op.StoreSlice}[ctx])
	case ctx == ast.Load && !g.target.Has(op.BinarySubscr):
		g.emitArg(op.BinaryOp, binarySubscript)
	default:
		g.emit(access{ast.Load: op.BinarySubscr, ast.Store: op.StoreSubscr, ast.Del: op.DeleteSubscr}[ctx])
	}
}

func (g *generator) slice(e *ast.Slice) {
	if value := g.constantSlice(e); value != nil {
		g.loadConst(value)
		return
	}
	g.sliceBounds(e)
	if e.Step == nil {
		g.emitArg(op.BuildSlice, 2)
		return
	}
	g.expr(e.Step)
	g.emitArg(op.BuildSlice, 3)
}

func (g *generator) sliceBounds(e *ast.Slice) {
	for _, bound := range [...]ast.Expr{e.Lower, e.Upper} {
		if bound != nil {
			g.expr(bound)
		} else {
			g.u.EmitConst(code.None, e.Span)
		}
	}
}

// constantSlice returns the value of e if the target can keep it as a constant, or nil.
func (g *generator) constantSlice(e *ast.Slice) code.Const {
	if !g.target.HasSliceConstants {
		return nil
	}
	parts := [...]code.Const{code.None, code.None, code.None}
	for i, part := range [...]ast.Expr{e.Lower, e.Upper, e.Step} {
		if constant, ok := part.(*ast.Constant); ok {
			parts[i] = constant.Value
		} else if part != nil {
			return nil
		}
	}
	return code.Slice{Start: parts[0], Stop: parts[1], Step: parts[2]}
}
