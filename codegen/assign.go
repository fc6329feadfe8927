package codegen

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

func (g *generator) assign(s *ast.Assign) {
	g.expr(s.Value)
	for i, target := range s.Targets {
		if i < len(s.Targets)-1 {
			g.dup()
		}
		g.expr(target)
	}
}

// augAssign evaluates the parts of the target once, and keeps copies for the store.
func (g *generator) augAssign(s *ast.AugAssign) {
	operate := func() {
		g.at = s.Span
		g.expr(s.Value)
		g.binary(s.Op, true)
		g.at = s.Target.Pos()
	}
	g.at = s.Target.Pos()
	switch target := s.Target.(type) {
	case *ast.Name:
		g.load(target.ID)
		operate()
		g.store(target.ID)
	case *ast.Attribute:
		g.expr(target.Value)
		g.dup()
		g.moveToAttribute(target)
		g.emitName(op.LoadAttr, target.Attr, 0)
		operate()
		g.moveToAttribute(target)
		g.swap()
		g.emitName(op.StoreAttr, target.Attr, 0)
	case *ast.Subscript:
		g.expr(target.Value)
		operands := 1 + g.subscriptOperands(target)
		if g.target.Has(op.DupTopTwo) {
			g.emit(op.DupTopTwo)
		} else {
			for range operands {
				g.emitArg(op.Copy, operands)
			}
		}
		g.subscriptOp(ast.Load, operands)
		operate()
		g.sink(operands + 1)
		g.subscriptOp(ast.Store, operands)
	}
}

// The most targets that UNPACK_EX can count on each side of a star.
const (
	maxBeforeStar = 1<<8 - 1
	maxAfterStar  = 1<<23 - 2
)

// unpackInto assigns the items of the value on the stack to targets.
func (g *generator) unpackInto(targets []ast.Expr) {
	star := -1
	for i, target := range targets {
		if !isStarred(target) {
			continue
		}
		if star >= 0 {
			source.Failf(g.at, "multiple starred expressions in assignment")
		}
		star = i
		g.checkUnpackSize(len(targets), star, "assignment")
	}
	g.unpack(len(targets), star)
	for _, target := range targets {
		g.expr(unstarred(target))
	}
}

func (g *generator) checkUnpackSize(count, star int, construct string) {
	if star > maxBeforeStar || count-star-1 > maxAfterStar {
		source.Failf(g.at, "too many expressions in star-unpacking %s", construct)
	}
}

// unpack spreads a sequence over count values, of which one is a list of the rest unless star is negative.
func (g *generator) unpack(count, star int) {
	if star < 0 {
		g.emitArg(op.UnpackSequence, count)
	} else {
		g.emitArg(op.UnpackEx, star|(count-star-1)<<8)
	}
}

func isStarred(e ast.Expr) bool {
	_, starred := e.(*ast.Starred)
	return starred
}

func unstarred(e ast.Expr) ast.Expr {
	if starred, ok := e.(*ast.Starred); ok {
		return starred.Value
	}
	return e
}
