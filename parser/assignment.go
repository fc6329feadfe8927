package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// assignmentOrExpression parses a statement that starts with an expression.
// That is parsed once, and becomes a target if what follows calls for one.
func (p *parser) assignmentOrExpression() ast.Stmt {
	start := p.pos
	first := p.value()
	var stmt ast.Stmt
	switch {
	case first == nil:
	case p.kind == token.Equal:
		stmt = p.assignment(start, first)
	case p.kind == token.Colon:
		stmt = p.annotatedAssignment(start, first)
	case p.kind.IsAugmented():
		stmt = p.augmentedAssignment(start, first)
	case p.atStatementEnd():
		alone := p.arena.exprStmt.New()
		alone.Span, alone.Value = p.span(start), first
		return alone
	}
	if stmt == nil {
		p.explainAssignment(start)
		p.fail()
	}
	return stmt
}

// value parses:
//
//	value = yield_expr | star_expressions
func (p *parser) value() ast.Expr {
	if p.kind == token.Yield {
		return p.yield()
	}
	return p.starExpressions()
}

// assignment parses the rest of:
//
//	assignment = targets "=" { targets "=" } value
func (p *parser) assignment(start int, value ast.Expr) ast.Stmt {
	targets := p.arena.exprs.begin()
	for p.kind == token.Equal {
		if !makeTarget(value, ast.Store) {
			return nil
		}
		targets.add(value)
		p.next()
		if value = p.value(); value == nil {
			return nil
		}
	}
	stmt := p.arena.assign.New()
	stmt.Targets, stmt.Value, stmt.TypeComment = targets.finish(), value, p.typeComment()
	stmt.Span = p.span(start)
	return stmt
}

// annotatedAssignment parses the rest of:
//
//	annotated_assignment = single_target ":" expression [ "=" value ]
func (p *parser) annotatedAssignment(start int, target ast.Expr) ast.Stmt {
	bare := p.tokens[start].Kind != token.LParen
	if !isSingleTarget(target) || !bare && extendsParenthesizedTarget(target, &p.tokens[start]) {
		return nil
	}
	makeTarget(target, ast.Store)
	p.next()
	_, isName := target.(*ast.Name)
	stmt := &ast.AnnAssign{Target: target, Annotation: p.expression(), Simple: isName && bare}
	if stmt.Annotation == nil {
		return nil
	}
	if p.accept(token.Equal) {
		stmt.Value = p.must(p.value())
	}
	stmt.Span = p.span(start)
	return stmt
}

// extendsParenthesizedTarget reports whether e has the form "(a).b", which
// CPython cannot annotate because it has settled on "(a)" as the target.
func extendsParenthesizedTarget(e ast.Expr, open *token.Token) bool {
	if !startsAt(e, open) {
		return false
	}
	for startsAt(e, open) {
		switch outer := e.(type) {
		case *ast.Attribute:
			e = outer.Value
		case *ast.Subscript:
			e = outer.Value
		case *ast.Call:
			e = outer.Func
		default:
			return false
		}
	}
	return isSingleTarget(e)
}

// augmentedAssignment parses the rest of:
//
//	augmented_assignment = single_target ( "+=" | "-=" | … ) value
func (p *parser) augmentedAssignment(start int, target ast.Expr) ast.Stmt {
	if !isSingleTarget(target) {
		return nil
	}
	makeTarget(target, ast.Store)
	op := binaryOperators[p.kind.Unaugmented()]
	p.next()
	value := p.must(p.value())
	return &ast.AugAssign{Span: p.span(start), Target: target, Op: op, Value: value}
}

// delStmt parses:
//
//	del_stmt = "del" target { "," target } [ "," ]
func (p *parser) delStmt() ast.Stmt {
	start := p.pos
	p.next()
	targets := p.arena.exprs.begin()
	for {
		target := p.primary()
		if target == nil || !makeTarget(target, ast.Del) {
			break
		}
		targets.add(target)
		comma := p.accept(token.Comma)
		if p.atStatementEnd() {
			return &ast.Delete{Span: p.span(start), Targets: targets.finish()}
		}
		if !comma {
			break
		}
	}
	p.explainTargets(start+1, deleted)
	p.fail()
	return nil
}

// targets parses the variables of a loop:
//
//	targets = target { "," target } [ "," ]
func (p *parser) targets() ast.Expr {
	e := p.tupleOf((*parser).target)
	if tuple, ok := e.(*ast.Tuple); ok {
		tuple.Ctx = ast.Store
	}
	return e
}

// target parses:
//
//	target = [ "*" ] primary
func (p *parser) target() ast.Expr {
	var e ast.Expr
	if p.kind == token.Star {
		e = p.starred((*parser).primary)
	} else {
		e = p.primary()
	}
	if e == nil || !makeTarget(e, ast.Store) {
		return nil
	}
	return e
}

func isSingleTarget(e ast.Expr) bool {
	switch e.(type) {
	case *ast.Name, *ast.Attribute, *ast.Subscript:
		return true
	}
	return false
}

// makeTarget gives e the context Store or Del, and reports whether it can have it.
func makeTarget(e ast.Expr, ctx ast.ExprContext) bool {
	var items []ast.Expr
	switch e := e.(type) {
	case *ast.Name:
		e.Ctx = ctx
	case *ast.Attribute:
		e.Ctx = ctx
	case *ast.Subscript:
		e.Ctx = ctx
	case *ast.Starred:
		e.Ctx = ctx
		return ctx == ast.Store && makeTarget(e.Value, ctx)
	case *ast.Tuple:
		e.Ctx, items = ctx, e.Elts
	case *ast.List:
		e.Ctx, items = ctx, e.Elts
	default:
		return false
	}
	for _, item := range items {
		if !makeTarget(item, ctx) {
			return false
		}
	}
	return true
}
