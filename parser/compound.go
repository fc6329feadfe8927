package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// compoundStmt parses a statement that has a block, or returns nil if none
// starts here.
func (p *parser) compoundStmt() ast.Stmt {
	start := p.pos
	switch p.kind {
	case token.Name:
		if p.atWord("match") {
			return p.matchStmt()
		}
		if p.explaining {
			p.explainStrayCase()
		}
	case token.If:
		return p.ifStmt()
	case token.While:
		return p.whileStmt()
	case token.For:
		return p.forStmt(start)
	case token.With:
		return p.withStmt(start)
	case token.Try:
		return p.tryStmt()
	case token.Def, token.Class, token.At:
		return p.definition()
	case token.Async:
		switch p.next(); p.kind {
		case token.For:
			return (*ast.AsyncFor)(p.forStmt(start))
		case token.With:
			return (*ast.AsyncWith)(p.withStmt(start))
		}
		return (*ast.AsyncFunctionDef)(p.functionDef(start, nil))
	}
	return nil
}

// suite parses the colon and the block of the clause whose keyword is given.
func (p *parser) suite(keyword int) []ast.Stmt {
	p.colon()
	return p.block(keyword)
}

func (p *parser) colon() {
	if p.explaining && p.kind == token.Newline {
		p.errorAtFurthest("expected ':'")
	}
	p.expect(token.Colon)
}

// demand is expect for a token whose absence needs no second pass to explain.
func (p *parser) demand(kind token.Kind, spelling string) {
	if !p.accept(kind) {
		p.errorHere("expected '%s'", spelling)
	}
}

// block parses:
//
//	block = simple_stmts | NEWLINE INDENT statement { statement } DEDENT
func (p *parser) block(keyword int) []ast.Stmt {
	if p.accept(token.Newline) {
		return p.indented(keyword)
	}
	body := p.arena.stmts.begin()
	p.simpleStmts(&body)
	return body.finish()
}

func (p *parser) indented(keyword int) []ast.Stmt {
	p.indent(keyword)
	body := p.arena.stmts.begin()
	for p.statement(&body); !p.accept(token.Dedent); {
		p.statement(&body)
	}
	return body.finish()
}

func (p *parser) indent(keyword int) {
	if !p.accept(token.Indent) {
		p.explainMissingBlock(keyword)
		p.fail()
	}
}

// optionalClause parses an else or a finally clause, if there is one:
//
//	clause = keyword ":" block
func (p *parser) optionalClause(kind token.Kind) []ast.Stmt {
	keyword := p.pos
	if !p.accept(kind) {
		return nil
	}
	p.demand(token.Colon, ":")
	body := p.block(keyword)
	if p.explaining && kind == token.Else && p.kind == token.Elif && p.errors.ElifAfterElse {
		p.errorAtFurthest("'elif' block follows an 'else' block")
	}
	return body
}

// ifStmt parses the following, where each elif is another if_stmt.
//
//	if_stmt = "if" named_expression ":" block { "elif" named_expression ":" block } [ else_clause ]
func (p *parser) ifStmt() *ast.If {
	start := p.pos
	p.next()
	stmt := p.arena.ifs.New()
	stmt.Test = p.must(p.namedExpression())
	stmt.Body = p.suite(start)
	if p.kind == token.Elif {
		p.descend()
		stmt.OrElse = p.arena.stmts.of(p.ifStmt())
		p.depth--
	} else {
		stmt.OrElse = p.optionalClause(token.Else)
	}
	stmt.Span = p.blockSpan(start)
	return stmt
}

// whileStmt parses:
//
//	while_stmt = "while" named_expression ":" block [ else_clause ]
func (p *parser) whileStmt() ast.Stmt {
	start := p.pos
	p.next()
	test := p.must(p.namedExpression())
	body := p.suite(start)
	orElse := p.optionalClause(token.Else)
	return &ast.While{Span: p.blockSpan(start), Test: test, Body: body, OrElse: orElse}
}

// forStmt parses the following. Any "async" is at start, and has been taken.
//
//	for_stmt = [ "async" ] "for" targets "in" star_expressions ":" block [ else_clause ]
func (p *parser) forStmt(start int) *ast.For {
	keyword := p.pos
	p.next()
	stmt := p.arena.loop.Put(ast.For{Target: p.targets()})
	if stmt.Target == nil || !p.accept(token.In) {
		p.explainTargets(keyword+1, looped)
		p.fail()
	}
	stmt.Iter = p.must(p.starExpressions())
	p.colon()
	stmt.TypeComment = p.typeComment()
	stmt.Body = p.block(keyword)
	stmt.OrElse = p.optionalClause(token.Else)
	stmt.Span = p.blockSpan(start)
	return stmt
}

// withStmt parses the following. Any "async" is at start, and has been taken.
//
//	with_stmt = [ "async" ] "with" ( "(" with_items [ "," ] ")" | with_items ) ":" block
func (p *parser) withStmt(start int) *ast.With {
	keyword := p.pos
	p.next()
	stmt := p.arena.with.Put(ast.With{})
	if p.accept(token.LParen) {
		// Only what follows the bracket tells whether it was part of an expression.
		stmt.Items = p.withItems(token.RParen)
		if stmt.Items == nil || !p.accept(token.RParen) || p.kind != token.Colon && p.kind != token.Newline {
			stmt.Items = nil
			p.reset(keyword + 1)
		}
	}
	if stmt.Items == nil {
		if stmt.Items = p.withItems(token.Colon); stmt.Items == nil {
			p.fail()
		}
	}
	p.colon()
	stmt.TypeComment = p.typeComment()
	stmt.Body = p.block(keyword)
	stmt.Span = p.blockSpan(start)
	return stmt
}

// withItems parses the following, or returns nil.
//
//	with_items = with_item { "," with_item }
//	with_item  = expression [ "as" target ]
func (p *parser) withItems(closer token.Kind) []*ast.WithItem {
	items := p.arena.withItems.begin()
	for {
		item := p.arena.withItem.Put(ast.WithItem{ContextExpr: p.expression()})
		if item.ContextExpr == nil {
			return nil
		}
		if p.accept(token.As) {
			start := p.pos
			item.OptionalVars = p.target()
			if item.OptionalVars == nil || !p.atWithItemEnd() && p.kind != token.Newline {
				p.explainWithTarget(start)
				return nil
			}
		}
		items.add(item)
		comma := p.token()
		if !p.accept(token.Comma) || closer == token.RParen && p.kind == closer {
			return items.finish()
		}
		if p.explaining && p.kind == token.Colon && closer == token.Colon && p.errors.WithTrailingComma {
			p.errorAt(comma.Span, "the last 'with' item has a trailing comma")
		}
	}
}

func (p *parser) atWithItemEnd() bool {
	return p.kind == token.Comma || p.kind == token.RParen || p.kind == token.Colon
}

// tryStmt parses:
//
//	try_stmt = "try" ":" block ( finally_clause | handler { handler } [ else_clause ] [ finally_clause ] )
func (p *parser) tryStmt() ast.Stmt {
	start := p.pos
	p.next()
	p.demand(token.Colon, ":")
	if p.explaining && p.kind == token.Except && p.errors.HandlersWithoutBody {
		p.handlers()
		p.fail()
	}
	stmt := &ast.Try{Body: p.block(start)}
	if p.kind != token.Except && p.kind != token.Finally {
		if p.explaining {
			p.errorAtFurthest("expected 'except' or 'finally' block")
		}
		p.fail()
	}
	starred := p.atExceptStar()
	stmt.Handlers = p.handlers()
	stmt.OrElse = p.optionalClause(token.Else)
	stmt.FinalBody = p.optionalClause(token.Finally)
	stmt.Span = p.blockSpan(start)
	if starred {
		return (*ast.TryStar)(stmt)
	}
	return stmt
}

// handlers parses any except clauses, which must all have a star or all have none.
func (p *parser) handlers() (handlers []*ast.ExceptHandler) {
	starred := p.atExceptStar()
	for p.kind == token.Except {
		if p.atExceptStar() != starred {
			p.explainMixedHandlers()
			p.fail()
		}
		handlers = append(handlers, p.handler())
	}
	return handlers
}

func (p *parser) atExceptStar() bool {
	return p.kind == token.Except && p.lookAhead() == token.Star && p.Target.ExceptStar
}

// handler parses:
//
//	handler = "except" [ [ "*" ] ( expression [ "as" NAME ] | expressions ) ] ":" block
func (p *parser) handler() *ast.ExceptHandler {
	start := p.pos
	handler := &ast.ExceptHandler{}
	if !p.handlerHead(handler) {
		p.explainHandler(start)
		p.fail()
	}
	handler.Body = p.suite(start)
	handler.Span = p.blockSpan(start)
	return handler
}

// handlerHead parses a handler up to its colon, and reports whether it got there.
func (p *parser) handlerHead(handler *ast.ExceptHandler) bool {
	starred := p.atExceptStar()
	p.next()
	if starred {
		p.next()
	} else if p.kind == token.Colon {
		return true
	}
	start := p.pos
	switch handler.Type = p.expression(); {
	case handler.Type == nil:
		return false
	case p.kind == token.Comma && p.Target.BareExceptTuples:
		handler.Type = p.restOfTuple(start, handler.Type, (*parser).expression)
	case p.accept(token.As):
		if p.kind != token.Name {
			return false
		}
		handler.Name = p.identifier()
	}
	return p.kind == token.Colon
}
