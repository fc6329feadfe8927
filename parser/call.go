package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// An argumentList holds the arguments of a call or a class as they are parsed.
type argumentList struct {
	start      int
	positional list[ast.Expr]
	keywords   list[*ast.Keyword]
	unpacked   bool // "**" has been passed
}

func (a *argumentList) len() int { return a.positional.len() + a.keywords.len() }

func (p *parser) beginArguments() *argumentList {
	args := new(argumentList) // on the caller's stack, since this is inlined
	args.start, args.positional, args.keywords = p.pos, p.arena.exprs.begin(), p.arena.keywords.begin()
	return args
}

// call parses:
//
//	call = "(" [ arguments [ "," ] ] ")" | generator_expression
func (p *parser) call(start int, function ast.Expr) ast.Expr {
	open := p.pos
	p.next()
	args := p.beginArguments()
	if p.kind != token.RParen {
		p.arguments(args)
	}
	if p.atComprehension() && args.positional.len() == 1 && args.keywords.len() == 0 {
		generator := p.generatorExpression(open, args.positional.items()[0])
		if generator == nil {
			p.explainComprehension(open)
			p.explainArguments(args.start)
			return nil
		}
		args.positional.items()[0] = generator
	} else if !p.closeArguments(args) {
		return nil
	}
	call := p.arena.call.New()
	call.Span, call.Func = p.span(start), function
	call.Args, call.Keywords = args.positional.finish(), args.keywords.finish()
	return call
}

// arguments takes as much as it can of the following, which may be nothing.
//
//	arguments = argument { "," argument }
func (p *parser) arguments(args *argumentList) {
	for end := p.pos; ; {
		if !p.argument(args) {
			p.reset(end)
			return
		}
		if end = p.pos; !p.accept(token.Comma) {
			return
		}
	}
}

func (p *parser) closeArguments(args *argumentList) bool {
	if args.len() > 0 {
		p.accept(token.Comma)
	}
	if p.accept(token.RParen) {
		return true
	}
	p.explainComprehension(args.start - 1)
	p.explainArguments(args.start)
	return false
}

// argument parses the following. No plain argument may follow a keyword, and no
// "*" may follow "**".
//
//	argument = named_expression | "*" expression | NAME "=" expression | "**" expression
func (p *parser) argument(args *argumentList) bool {
	start := p.pos
	var value ast.Expr
	switch {
	case p.kind == token.DoubleStar || p.kind == token.Name && p.lookAhead() == token.Equal:
		return p.keywordArgument(args)
	case p.kind == token.Star && !args.unpacked:
		value = p.starredExpression()
	case args.keywords.len() == 0:
		if value = p.assignmentExpression(); p.kind == token.Equal {
			value = nil
		}
	}
	if value == nil {
		p.explainKeyword(start)
		return false
	}
	args.positional.add(value)
	return true
}

func (p *parser) keywordArgument(args *argumentList) bool {
	start := p.pos
	if p.explaining {
		p.explainKeyword(start)
		p.reset(start)
	}
	var name *ast.Ident
	if p.kind == token.Name {
		name = p.identifier()
	}
	p.next()
	value := p.expression()
	if value == nil {
		return false
	}
	keyword := p.arena.keyword.New()
	keyword.Span, keyword.Arg, keyword.Value = p.span(start), name, value
	args.keywords.add(keyword)
	args.unpacked = args.unpacked || name == nil
	return true
}

// starredExpression parses:
//
//	starred_expression = "*" expression
func (p *parser) starredExpression() ast.Expr {
	if p.explaining {
		p.explainStarredExpression()
	}
	e := p.starred((*parser).expression)
	if e == nil && (p.errors.EarlyBareStar || p.explaining && p.errors.BareStar) {
		p.errorAtFurthest("Invalid star expression")
	}
	return e
}
