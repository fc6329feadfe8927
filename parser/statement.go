package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// root parses the whole input.
func (p *parser) root() ast.Mod {
	if p.field != nil {
		return &ast.Expression{Body: p.must(p.starExpressions())}
	}
	if p.Mode == Exec {
		return p.module()
	}
	var root ast.Mod
	switch p.Mode {
	case Single:
		root = p.interactive()
	case FuncType:
		root = p.functionType()
	default:
		root = &ast.Expression{Body: p.must(p.expressions())}
	}
	p.accept(token.Newline)
	if p.kind != token.EndMarker {
		p.fail()
	}
	p.checkDepth(root, p.pos)
	return root
}

// module parses:
//
//	module = { statement } ENDMARKER
func (p *parser) module() *ast.Module {
	body := p.arena.stmts.begin()
	for p.kind != token.EndMarker {
		start, count := p.pos, body.len()
		p.statement(&body)
		for _, stmt := range body.items()[count:] {
			p.checkDepth(stmt, p.pos-start)
		}
	}
	module := &ast.Module{Body: body.finish()}
	for _, t := range p.scanned.TypeIgnores {
		module.TypeIgnores = append(module.TypeIgnores, &ast.TypeIgnore{Lineno: int(t.Line), Tag: t.Text(p.src)})
	}
	return module
}

// interactive parses:
//
//	interactive = statement ENDMARKER
func (p *parser) interactive() *ast.Interactive {
	body := p.arena.stmts.begin()
	if p.endsWithBlock = p.statement(&body); !p.endsWithBlock && p.kind != token.EndMarker {
		p.reached, p.pos = 0, p.pos-1
		p.errorAtFurthest("multiple statements found while compiling a single statement")
	}
	return &ast.Interactive{Body: body.finish()}
}

// functionType parses:
//
//	function_type = "(" [ types ] ")" "->" expression
//	types         = { expression "," } [ "*" expression "," ] [ "**" expression ]
func (p *parser) functionType() *ast.FunctionType {
	p.expect(token.LParen)
	var types []ast.Expr
	for stars := 0; p.kind != token.RParen; {
		if len(types) > 0 {
			p.expect(token.Comma)
		}
		switch {
		case stars < 1 && p.accept(token.Star):
			stars = 1
		case stars < 2 && p.accept(token.DoubleStar):
			stars = 2
		case stars > 0:
			p.fail()
		}
		types = append(types, p.must(p.expression()))
	}
	p.next()
	p.expect(token.Arrow)
	return &ast.FunctionType{ArgTypes: types, Returns: p.must(p.expression())}
}

// statement adds one compound statement, or a line of simple ones, to body.
func (p *parser) statement(body *list[ast.Stmt]) (compound bool) {
	p.forget()
	if stmt := p.compoundStmt(); stmt != nil {
		body.add(stmt)
		return true
	}
	p.simpleStmts(body)
	return false
}

// simpleStmts parses:
//
//	simple_stmts = simple_stmt { ";" simple_stmt } [ ";" ] NEWLINE
func (p *parser) simpleStmts(body *list[ast.Stmt]) {
	body.add(p.simpleStmt())
	for p.accept(token.Semicolon) && p.kind != token.Newline {
		body.add(p.simpleStmt())
	}
	p.expect(token.Newline)
}

func (p *parser) simpleStmt() ast.Stmt {
	start := p.pos
	switch p.kind {
	case token.Name:
		if stmt := p.softKeywordStmt(); stmt != nil {
			return stmt
		}
	case token.Return:
		p.next()
		value := p.optional((*parser).starExpressions)
		return p.arena.returns.Put(ast.Return{Span: p.span(start), Value: value})
	case token.Import, token.From:
		return p.importStmt(start)
	case token.Raise:
		return p.raiseStmt()
	case token.Assert:
		return p.assertStmt()
	case token.Del:
		return p.delStmt()
	case token.Global:
		names := p.declaredNames()
		return &ast.Global{Span: p.span(start), Names: names}
	case token.Nonlocal:
		names := p.declaredNames()
		return &ast.Nonlocal{Span: p.span(start), Names: names}
	case token.Pass, token.Break, token.Continue:
		return p.bareStmt()
	}
	return p.assignmentOrExpression()
}

// softKeywordStmt parses a type statement or a lazy import. It returns nil if
// the name at the start is only a name.
func (p *parser) softKeywordStmt() ast.Stmt {
	start := p.pos
	switch next := p.peek(); {
	case next == token.Name && p.Target.TypeParameters && p.atWord("type"):
		return p.typeAlias()
	case (next == token.Import || next == token.From) && p.Target.LazyImports && p.atWord("lazy"):
		p.next()
		return p.importStmt(start)
	}
	return nil
}

// bareStmt parses a statement that is only a keyword.
func (p *parser) bareStmt() ast.Stmt {
	if p.explaining {
		p.explainStatementAsOperand()
	}
	keyword := p.token()
	p.next()
	switch keyword.Kind {
	case token.Break:
		return &ast.Break{Span: keyword.Span}
	case token.Continue:
		return &ast.Continue{Span: keyword.Span}
	}
	return &ast.Pass{Span: keyword.Span}
}

// raiseStmt parses:
//
//	raise_stmt = "raise" [ expression [ "from" expression ] ]
func (p *parser) raiseStmt() ast.Stmt {
	start := p.pos
	p.next()
	stmt := p.arena.raise.Put(ast.Raise{Exc: p.optional((*parser).expression)})
	if from := p.token(); p.kind == token.From {
		if stmt.Exc != nil {
			p.next()
			stmt.Cause = p.expression()
		}
		if stmt.Cause == nil {
			p.explainRaise(start, stmt, from)
			p.fail()
		}
	}
	stmt.Span = p.span(start)
	return stmt
}

// assertStmt parses:
//
//	assert_stmt = "assert" expression [ "," expression ]
func (p *parser) assertStmt() ast.Stmt {
	start := p.pos
	p.next()
	stmt := p.arena.assert.Put(ast.Assert{Test: p.must(p.expression())})
	last := stmt.Test
	if p.accept(token.Comma) {
		stmt.Msg = p.must(p.expression())
		last = stmt.Msg
	}
	if p.explaining {
		p.explainAssert(last)
	}
	stmt.Span = p.span(start)
	return stmt
}

// declaredNames parses:
//
//	declaration = ( "global" | "nonlocal" ) NAME { "," NAME }
func (p *parser) declaredNames() []*ast.Ident {
	p.next()
	names := []*ast.Ident{p.expectIdentifier()}
	for p.accept(token.Comma) {
		names = append(names, p.expectIdentifier())
	}
	return names
}

func (p *parser) atStatementEnd() bool { return p.kind == token.Newline || p.kind == token.Semicolon }
