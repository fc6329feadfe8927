package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// definition parses:
//
//	definition = { "@" named_expression NEWLINE } ( function_def | class_def )
func (p *parser) definition() ast.Stmt {
	list := p.arena.exprs.begin()
	for p.accept(token.At) {
		list.add(p.must(p.namedExpression()))
		p.expect(token.Newline)
	}
	decorators, start := list.finish(), p.pos
	switch {
	case p.kind == token.Class:
		return p.classDef(decorators)
	case p.accept(token.Async):
		return (*ast.AsyncFunctionDef)(p.functionDef(start, decorators))
	}
	return p.functionDef(start, decorators)
}

// functionDef parses the following. Any "async" is at start, and has been taken.
//
//	function_def = [ "async" ] "def" NAME [ type_params ] "(" parameters ")" [ "->" expression ] ":" block
func (p *parser) functionDef(start int, decorators []ast.Expr) *ast.FunctionDef {
	keyword := p.pos
	p.expect(token.Def)
	def := p.arena.function.New()
	def.DecoratorList = decorators
	def.Name = p.expectIdentifier()
	def.TypeParams = p.typeParams()
	if !p.errors.MissingParameters && p.kind != token.LParen {
		p.fail()
	}
	p.demandInDef(token.LParen, "(")
	if def.Args = p.parameters(token.RParen); def.Args == nil {
		p.fail()
	}
	p.next()
	if arrow := p.pos; p.accept(token.Arrow) {
		if def.Returns = p.expression(); def.Returns == nil {
			p.reset(arrow)
		}
	}
	p.demandInDef(token.Colon, ":")
	def.TypeComment = p.functionTypeComment()
	def.Body = p.block(keyword)
	def.Span = p.blockSpan(start)
	return def
}

func (p *parser) demandInDef(kind token.Kind, spelling string) {
	if p.errors.LateDefErrors && !p.explaining {
		p.expect(kind)
	} else {
		p.demand(kind, spelling)
	}
}

// functionTypeComment takes a type comment after the colon, or on the next line.
func (p *parser) functionTypeComment() *string {
	atOwnLine := func() bool { return p.kind == token.Newline && p.peek() == token.TypeComment }
	if atOwnLine() {
		p.next()
	}
	comment := p.typeComment()
	if comment != nil && atOwnLine() {
		p.errorAtFurthest("Cannot have two type comments on def")
	}
	return comment
}

// classDef parses:
//
//	class_def = "class" NAME [ type_params ] [ "(" arguments ")" ] ":" block
func (p *parser) classDef(decorators []ast.Expr) ast.Stmt {
	start := p.pos
	p.next()
	def := p.arena.class.Put(ast.ClassDef{DecoratorList: decorators, Name: p.expectIdentifier()})
	def.TypeParams = p.typeParams()
	if p.accept(token.LParen) {
		args := p.beginArguments()
		if p.arguments(args); !p.closeArguments(args) {
			p.fail()
		}
		def.Bases, def.Keywords = args.positional.finish(), args.keywords.finish()
	}
	def.Body = p.suite(start)
	def.Span = p.blockSpan(start)
	return def
}

// typeAlias parses:
//
//	type_alias = "type" NAME [ type_params ] "=" expression
func (p *parser) typeAlias() ast.Stmt {
	start := p.pos
	if p.explaining {
		p.expression() // CPython tries an assignment first
		p.reset(start)
	}
	p.next()
	name := p.name()
	name.Ctx = ast.Store
	params := p.typeParams()
	p.expect(token.Equal)
	value := p.must(p.expression())
	return &ast.TypeAlias{Span: p.span(start), Name: name, TypeParams: params, Value: value}
}

// typeParams parses the following, or returns nil with the position unchanged.
//
//	type_params = "[" type_param { "," type_param } [ "," ] "]"
func (p *parser) typeParams() []ast.TypeParam {
	start := p.pos
	if !p.Target.TypeParameters || !p.accept(token.LBracket) {
		return nil
	}
	if p.explaining && p.kind == token.RBracket && p.errors.EmptyLists {
		p.errorFrom(p.token().Span, "Type parameter list cannot be empty")
	}
	var params []ast.TypeParam
	for param := p.typeParam(); param != nil; param = p.typeParam() {
		params = append(params, param)
		comma := p.accept(token.Comma)
		if p.accept(token.RBracket) {
			return params
		}
		if !comma {
			break
		}
	}
	p.reset(start)
	return nil
}

// typeParam parses the following, or returns nil.
//
//	type_param = NAME [ ":" expression ] [ "=" expression ]
//	           | "*" NAME [ "=" star_expression ] | "**" NAME [ "=" expression ]
func (p *parser) typeParam() ast.TypeParam {
	start, first := p.pos, p.kind
	if first == token.Star || first == token.DoubleStar {
		p.next()
	}
	if p.kind != token.Name {
		return nil
	}
	name := p.identifier()
	var bound, defaultValue ast.Expr
	if colon := p.token(); p.accept(token.Colon) {
		if bound = p.expression(); bound == nil {
			return nil
		}
		if first != token.Name {
			p.refuseBound(first, colon, bound)
		}
	}
	if p.Target.TypeParameterDefaults && p.accept(token.Equal) {
		rule := (*parser).expression
		if first == token.Star {
			rule = (*parser).starExpression
		}
		if defaultValue = rule(p); defaultValue == nil {
			return nil
		}
	}
	switch first {
	case token.Star:
		return &ast.TypeVarTuple{Span: p.span(start), Name: name, DefaultValue: defaultValue}
	case token.DoubleStar:
		return &ast.ParamSpec{Span: p.span(start), Name: name, DefaultValue: defaultValue}
	}
	return &ast.TypeVar{Span: p.span(start), Name: name, Bound: bound, DefaultValue: defaultValue}
}

func (p *parser) refuseBound(stars token.Kind, colon *token.Token, bound ast.Expr) {
	what, class := "bound", "TypeVarTuple"
	if _, ok := bound.(*ast.Tuple); ok {
		what = "constraints"
	}
	if stars == token.DoubleStar {
		class = "ParamSpec"
	}
	p.errorFrom(colon.Span, "cannot use %s with %s", what, class)
}

// lambda parses:
//
//	lambda = "lambda" parameters ":" expression
func (p *parser) lambda() ast.Expr {
	start := p.pos
	p.next()
	args := p.parameters(token.Colon)
	if args == nil {
		return nil
	}
	p.next()
	if p.explaining {
		p.explainLambdaInField(start)
	}
	body := p.expression()
	if body == nil {
		return nil
	}
	return &ast.Lambda{Span: p.span(start), Args: args, Body: body}
}
