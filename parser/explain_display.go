package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

const unwrappedConditional = "expression. Did you forget to wrap the conditional expression in parentheses?"

// explainGroup finds "(*a)" and "(**a)".
func (p *parser) explainGroup(open int) {
	if !p.revisit(open + 1) {
		return
	}
	switch stars := p.token(); {
	case p.kind == token.Star:
		if e := p.starredExpression(); e != nil && p.kind == token.RParen {
			p.errorAt(e.Pos(), "cannot use starred expression here")
		}
	case p.accept(token.DoubleStar) && p.expression() != nil && p.kind == token.RParen:
		p.errorAt(stars.Span, "cannot use double starred expression here")
	}
}

// explainElement finds "**a" and "*a if b else c" in a tuple, a list or a set.
func (p *parser) explainElement() {
	start, stars := p.pos, p.token()
	defer p.reset(start)
	switch {
	case !p.errors.MisplacedUnpacking:
	case p.kind == token.DoubleStar:
		if bracket := p.tokens[start-1].Kind; bracket != token.Comma {
			p.explainUnpackedElement(bracket)
		}
		if p.reset(start + 1); p.bitwiseOr() != nil {
			p.errorAt(stars.Span, "cannot use dict unpacking here")
		}
	case p.accept(token.Star):
		if e := p.bareConditional(); e != nil {
			p.errorAt(stars.Through(e.Pos()), "invalid starred "+unwrappedConditional)
		}
		p.reset(start)
		p.explainStarredExpression()
	}
}

// bareConditional parses "a if b else c" outside parentheses, or returns nil.
func (p *parser) bareConditional() ast.Expr {
	start := p.pos
	if p.disjunction() == nil || p.kind != token.If {
		return nil
	}
	p.reset(start)
	if e, ok := p.expression().(*ast.IfExp); ok {
		return e
	}
	return nil
}

// explainComprehension finds an element that a comprehension cannot have.
func (p *parser) explainComprehension(open int) {
	if !p.revisit(open + 1) {
		return
	}
	bracket := p.tokens[open].Kind
	p.explainUnpackedElement(bracket)
	if p.reset(open + 1); bracket == token.LParen {
		return
	}
	first := p.starNamedExpression()
	if first == nil || p.kind != token.Comma {
		return
	}
	last := p.token().Span
	if items := p.restOfItems(first, (*parser).starNamedExpression); len(items) > 1 {
		last = items[len(items)-1].Pos()
	}
	if p.clauses() != nil {
		p.errorAt(first.Pos().Through(last), "did you forget parentheses around the comprehension target?")
	}
}

func (p *parser) explainUnpackedElement(bracket token.Kind) {
	switch stars := p.token(); {
	case p.Target.ComprehensionsCanUnpack:
		if bracket == token.LBrace || !p.accept(token.DoubleStar) {
			return
		}
		if e := p.expression(); e != nil && p.clauses() != nil {
			what := "list comprehension"
			if bracket == token.LParen {
				what = "generator expression"
			}
			p.errorAt(stars.Through(e.Pos()), "cannot use dict unpacking in %s", what)
		}
	case p.kind == token.Star:
		if e := p.starredExpression(); e != nil && p.clauses() != nil {
			p.errorAt(e.Pos(), "iterable unpacking cannot be used in comprehension")
		}
	case bracket == token.LBrace && p.accept(token.DoubleStar):
		if p.bitwiseOr() != nil && p.clauses() != nil && p.kind == token.RBrace {
			p.errorAt(stars.Span, "dict unpacking cannot be used in dict comprehension")
		}
	}
}

// explainMissingIn finds the variables of a comprehension with no "in" after them.
func (p *parser) explainMissingIn(start int) {
	if !p.errors.EarlyMissingIn && (!p.errors.MissingIn || !p.explaining) {
		return
	}
	p.remember()
	if p.reset(start); p.tupleOf((*parser).bitwiseOr) != nil && p.kind != token.In {
		p.errorAtFurthest("'in' expected after for-loop variables")
	}
}

// explainUnpackedConditional finds "**a if b else c" at the start of a dict.
func (p *parser) explainUnpackedConditional() {
	defer p.reset(p.pos)
	if stars := p.token(); p.errors.MisplacedUnpacking && p.accept(token.DoubleStar) {
		if e := p.bareConditional(); e != nil && !p.atComprehension() {
			p.errorAt(stars.Through(e.Pos()), "invalid double starred "+unwrappedConditional)
		}
	}
}

// explainUnpackedKey finds stars before a key.
func (p *parser) explainUnpackedKey() {
	defer p.reset(p.pos)
	if !p.errors.MisplacedUnpacking {
		return
	}
	if span, what := p.unpacking(); what != "" && p.accept(token.Colon) && p.expression() != nil {
		p.errorAt(span, "cannot use %s in a dictionary key", what)
	}
}

// unpacking parses "*a" or "**a" and names it. On failure, what is empty.
func (p *parser) unpacking() (span source.Span, what string) {
	stars := p.token()
	switch {
	case p.accept(token.Star):
		what = "a starred expression"
	case p.accept(token.DoubleStar):
		what = "dict unpacking"
	default:
		return span, ""
	}
	operand := p.bitwiseOr()
	if operand == nil {
		return span, ""
	}
	return stars.Through(operand.Pos()), what
}
