package codegen

// Tests, and the expressions and statements that branch on them.

import (
	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
)

// branch pops a value, and jumps if its truth is sense.
func (g *generator) branch(sense bool, to label) {
	g.toBool()
	g.jump(op.PopJumpIf(sense), to)
}

// jumpIf jumps if the truth of test is sense. It never builds the value of
// "not", "and", "or", a conditional expression or a chain of comparisons.
func (g *generator) jumpIf(test ast.Expr, sense bool, to label) {
	switch e := test.(type) {
	case *ast.UnaryOp:
		if e.Op == ast.Not {
			g.jumpIf(e.Operand, !sense, to)
			return
		}
	case *ast.BoolOp:
		g.jumpIfBoolOp(e, sense, to)
		return
	case *ast.IfExp:
		end, orElse := g.label(), g.label()
		g.jumpIf(e.Test, false, orElse)
		g.jumpIf(e.Body, sense, to)
		g.skipTo(end)
		g.bind(orElse)
		g.jumpIf(e.OrElse, sense, to)
		g.bind(end)
		return
	case *ast.Compare:
		g.at = e.Span
		if len(e.Ops) > 1 {
			g.jumpIfChain(e, sense, to)
			return
		}
	}
	g.relocate(test.Pos())
	g.expr(test)
	g.branch(sense, to)
}

func (g *generator) jumpIfBoolOp(e *ast.BoolOp, sense bool, to label) {
	decidedBy, decided := e.Op == ast.Or, to
	if decidedBy != sense {
		decided = g.label()
	}
	last := len(e.Values) - 1
	for _, operand := range e.Values[:last] {
		g.jumpIf(operand, decidedBy, decided)
	}
	g.jumpIf(e.Values[last], sense, to)
	if decided != to {
		g.bind(decided)
	}
}

func (g *generator) jumpIfChain(e *ast.Compare, sense bool, to label) {
	failed := g.label()
	g.chain(e, func() { g.branch(false, failed) })
	g.branch(sense, to)
	end := g.label()
	g.skipTo(end)
	g.bind(failed)
	g.emit(op.PopTop)
	if !sense {
		g.skipTo(to)
	}
	g.bind(end)
}

// chain compiles the comparisons of e. After each but the last, the result is
// above the next left operand, and link must leave if it is false.
func (g *generator) chain(e *ast.Compare, link func()) {
	g.checkIdentityTests(e)
	g.expr(e.Left)
	last := len(e.Ops) - 1
	for i, operator := range e.Ops[:last] {
		g.expr(e.Comparators[i])
		if g.target.Has(op.Swap) {
			g.emitArg(op.Swap, 2)
			g.emitArg(op.Copy, 2)
		} else {
			g.emit(op.DupTop)
			g.emit(op.RotThree)
		}
		g.comparison(operator)
		link()
	}
	g.expr(e.Comparators[last])
	g.comparison(e.Ops[last])
}

func (g *generator) compare(e *ast.Compare) {
	if len(e.Ops) == 1 {
		g.chain(e, nil)
		return
	}
	failed := g.label()
	g.chain(e, func() { g.jumpOrPop(false, failed, false) })
	end := g.label()
	g.skipTo(end)
	g.bind(failed)
	g.swap()
	g.emit(op.PopTop)
	g.bind(end)
}

// comparisons gives COMPARE_OP's number for an operator.
var comparisons = [...]int{ast.Lt: 0, ast.LtE: 1, ast.Eq: 2, ast.NotEq: 3, ast.Gt: 4, ast.GtE: 5}

func (g *generator) comparison(operator ast.CmpOperator) {
	switch operator {
	case ast.Is:
		g.emitArg(op.IsOp, 0)
	case ast.IsNot:
		g.emitArg(op.IsOp, 1)
	case ast.In:
		g.emitArg(op.ContainsOp, 0)
	case ast.NotIn:
		g.emitArg(op.ContainsOp, 1)
	default:
		g.emitArg(op.CompareOp, assemble.CompareArg(g.target, comparisons[operator]))
	}
}

// jumpOrPop jumps with the top value if its truth is sense, and otherwise pops it.
func (g *generator) jumpOrPop(sense bool, to label, threadable bool) {
	combined, keeping := op.JumpIfFalseOrPop, op.JumpIfFalse
	if sense {
		combined, keeping = op.JumpIfTrueOrPop, op.JumpIfTrue
	}
	switch {
	case g.target.Has(combined):
		g.jump(combined, to)
		return
	case g.target.Has(keeping) && threadable:
		g.jump(keeping, to)
	default:
		g.dup()
		g.branch(sense, to)
	}
	g.emit(op.PopTop)
}

func (g *generator) boolOp(e *ast.BoolOp) {
	end, last := g.label(), len(e.Values)-1
	for _, operand := range e.Values[:last] {
		g.expr(operand)
		g.jumpOrPop(e.Op == ast.Or, end, true)
	}
	g.expr(e.Values[last])
	g.bind(end)
}

func (g *generator) ifExp(e *ast.IfExp) {
	end, orElse := g.label(), g.label()
	g.jumpIf(e.Test, false, orElse)
	g.expr(e.Body)
	g.skipTo(end)
	g.bind(orElse)
	g.expr(e.OrElse)
	g.bind(end)
}

func (g *generator) ifStmt(s *ast.If) {
	end := g.label()
	orElse := end
	if len(s.OrElse) > 0 {
		orElse = g.label()
	}
	g.jumpIf(s.Test, false, orElse)
	g.stmts(s.Body)
	if len(s.OrElse) > 0 {
		g.skipTo(end)
		g.bind(orElse)
		g.stmts(s.OrElse)
	}
	g.bind(end)
}
