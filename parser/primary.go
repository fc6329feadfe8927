package parser

import (
	"errors"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// primary parses:
//
//	primary = atom { "." NAME | "(" arguments ")" | "[" slices "]" }
func (p *parser) primary() ast.Expr {
	if p.memo != nil {
		return p.recall(primaryRule, (*parser).atomAndTrailers)
	}
	return p.atomAndTrailers()
}

func (p *parser) atomAndTrailers() ast.Expr {
	start := p.pos
	var e ast.Expr
	if p.kind == token.Name {
		e = p.name()
	} else if e = p.atom(); e == nil {
		return nil
	}
	for links := 0; ; links++ {
		p.checkChain(links)
		trailer := p.pos
		if p.explaining && (p.kind == token.LBracket || p.kind == token.LBrace) {
			p.explainComprehension(trailer) // CPython tries these as a generator argument
			p.reset(trailer)
		}
		var whole ast.Expr
		switch p.kind {
		case token.Dot:
			whole = p.attribute(start, e)
		case token.LParen:
			whole = p.call(start, e)
		case token.LBracket:
			whole = p.subscript(start, e)
		default:
			return e
		}
		if whole == nil {
			p.reset(trailer)
			return e
		}
		e = whole
	}
}

// atom parses any atom but a name:
//
//	atom = NAME | NUMBER | strings | "None" | "True" | "False" | "..." | display
func (p *parser) atom() ast.Expr {
	switch p.kind {
	case token.String, token.FStringStart, token.TStringStart:
		return p.strings()
	case token.Number:
		return p.number()
	case token.None, token.True, token.False, token.Ellipsis:
		return p.constant(singletons[p.kind])
	case token.LParen:
		return p.parenthesized()
	case token.LBracket:
		return p.listDisplay()
	case token.LBrace:
		return p.dictOrSet()
	}
	return nil
}

var singletons = [...]code.Const{
	token.None: code.NoneType{}, token.True: code.Bool(true), token.False: code.Bool(false), token.Ellipsis: code.EllipsisType{},
}

// name takes the current token, which must be a Name.
func (p *parser) name() *ast.Name {
	name := p.arena.name.New()
	name.Span = p.token().Span
	name.ID = p.identifier()
	return name
}

// constant takes the current token as a literal with the given value.
func (p *parser) constant(value code.Const) *ast.Constant {
	constant := p.arena.constant.New()
	constant.Span, constant.Value = p.token().Span, value
	p.next()
	return constant
}

// number takes the current token, which must be a Number.
func (p *parser) number() *ast.Constant {
	literal := p.text()
	if len(literal) == 1 { // as most are
		return p.constant(code.Int(literal[0] - '0'))
	}
	if last := len(literal) - 1; literal[last] == 'j' || literal[last] == 'J' {
		imaginary, _ := num.ParseFloat(literal[:last])
		return p.constant(code.Complex(complex(0, imaginary)))
	}
	if isFloat(literal) {
		f, _ := num.ParseFloat(literal)
		return p.constant(p.arena.constants.Float(f))
	}
	limit := max(p.MaxDigits, 0)
	if p.MaxDigits == 0 {
		limit = num.MaxDigits
	}
	small, large, err := num.ParseInt(literal, 0, limit)
	if tooLong, ok := errors.AsType[*num.DigitLimitError](err); ok {
		line, message := int(p.token().Line), tooLong.Error()
		if !p.errors.DigitLimitHasUnit {
			message = strings.Replace(message, " digits)", ")", 1)
		}
		p.raise(source.SyntaxError, source.Position{Line: line, EndLine: line},
			"%s - Consider hexadecimal for huge integer literals to avoid decimal conversion limits.", message)
	}
	if large != nil {
		return p.constant(code.BigInt{Int: large})
	}
	return p.constant(p.arena.constants.Int(small))
}

func isFloat(literal string) bool {
	for _, c := range []byte(literal) {
		switch c {
		case '.', 'e', 'E':
			return true
		case 'x', 'X':
			return false
		}
	}
	return false
}

func (p *parser) attribute(start int, value ast.Expr) ast.Expr {
	if p.next(); p.kind != token.Name {
		return nil
	}
	attribute := p.arena.attribute.New()
	attribute.Value, attribute.Attr = value, p.identifier()
	attribute.Span = p.span(start)
	return attribute
}

// subscript parses the brackets around:
//
//	slices = slice { "," slice } [ "," ]
func (p *parser) subscript(start int, value ast.Expr) ast.Expr {
	p.next()
	first, starred := p.pos, p.kind == token.Star
	index := p.slice()
	if index != nil && (starred || p.kind == token.Comma) {
		index = p.restOfTuple(first, index, (*parser).slice)
	}
	if index == nil || !p.accept(token.RBracket) {
		return nil
	}
	e := p.arena.subscript.New()
	e.Span, e.Value, e.Slice = p.span(start), value, index
	return e
}

// slice parses:
//
//	slice = [ expression ] ":" [ expression ] [ ":" [ expression ] ] | named_expression | "*" expression
func (p *parser) slice() ast.Expr {
	start := p.pos
	var lower ast.Expr
	switch {
	case p.kind == token.Star && p.Target.StarredSubscripts:
		return p.starredExpression()
	case p.atWalrus():
		return p.namedExpression()
	case p.kind != token.Colon:
		if lower = p.namedExpression(); lower == nil || p.kind != token.Colon {
			return lower
		}
	}
	p.next()
	slice := p.arena.slice.Put(ast.Slice{Lower: lower, Upper: p.optional((*parser).expression)})
	if p.accept(token.Colon) {
		slice.Step = p.optional((*parser).expression)
	}
	slice.Span = p.span(start)
	return slice
}
