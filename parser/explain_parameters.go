package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// explainParameter looks at the first item that does not fit in s.
func (p *parser) explainParameter(s *signature, start int) {
	if !p.revisit(start) {
		return
	}
	switch {
	case s.KwArg != nil:
		p.explainAfterDoubleStar(s)
	case p.kind == token.Name:
		p.explainDefault(s)
	case p.kind == token.Star:
		p.explainStarParameter(s)
	case !p.errors.ParameterOrder:
	case p.kind == token.Slash:
		p.explainSlash(s)
	case p.kind == token.LParen:
		p.explainParenthesizedParameters(s)
	case p.accept(token.DoubleStar) && p.plainParameter(s) != nil && p.kind == token.Equal:
		p.errorHere("var-keyword %s cannot have default value", p.errors.ParameterNoun)
	}
}

func (p *parser) plainParameter(s *signature) *ast.Arg {
	return p.parameterName(s, (*parser).expression)
}

func (p *parser) atParameterEnd(s *signature) bool {
	return p.kind == token.Comma || p.kind == s.closer
}

func (p *parser) explainAfterDoubleStar(s *signature) {
	if !p.errors.ParameterOrder {
		return
	}
	span := p.token().Span
	if arg := p.plainParameter(s); arg != nil {
		span = arg.Span
	} else if p.kind != token.Star && p.kind != token.DoubleStar && p.kind != token.Slash {
		return
	}
	p.errorAt(span, "%ss cannot follow var-keyword %[1]s", p.errors.ParameterNoun)
}

func (p *parser) explainDefault(s *signature) {
	arg := p.plainParameter(s)
	if p.kind == token.Equal && p.errors.ParameterOrder {
		if next := p.lookAhead(); next == token.RParen || next == token.Comma {
			p.errorHere("expected default value expression")
		}
	}
	// After a "/", CPython sees the mistake only if the defaults are on one side of it.
	seen := s.PosOnlyArgs == nil || s.defaultsAtSlash > 0 && s.names.len() == 0 || s.defaultsAtSlash == 0 && p.errors.DefaultAfterSlash
	if seen && !s.starred && s.defaults.len() > 0 && p.atParameterEnd(s) {
		p.errorAt(arg.Span, "%s", p.errors.MissingDefault)
	}
}

func (p *parser) explainStarParameter(s *signature) {
	star := p.token()
	p.next()
	switch {
	case s.starred:
		if p.errors.ParameterOrder && (p.kind == token.Comma || p.plainParameter(s) != nil && p.atParameterEnd(s)) {
			p.errorAt(star.Span, "%s may appear only once", p.errors.RepeatedStar)
		}
	case p.kind == s.closer || p.accept(token.Comma) && (p.kind == s.closer || p.kind == token.DoubleStar):
		const message = "named %ss must follow bare *"
		if s.closer == token.Colon {
			p.errorAtFurthest(message, p.errors.ParameterNoun)
		}
		p.errorAt(star.Span, message, p.errors.ParameterNoun)
	case p.kind == token.TypeComment:
		p.errorAtFurthest("bare * has associated type comment")
	case p.errors.ParameterOrder && p.plainParameter(s) != nil && p.kind == token.Equal:
		p.errorHere("var-positional %s cannot have default value", p.errors.ParameterNoun)
	}
}

func (p *parser) explainSlash(s *signature) {
	switch {
	case s.starred:
		p.errorHere("/ must be ahead of *")
	case s.PosOnlyArgs != nil:
		p.errorHere("/ may appear only once")
	case s.names.len() == 0:
		if p.lookAhead() == token.Comma {
			p.errorHere("at least one %s must precede /", p.errors.ParameterNoun)
		}
	case p.lookAhead() == token.Star:
		p.next()
		p.errorHere("expected comma between / and *")
	}
}

// explainParenthesizedParameters finds Python 2's "def f((a, b))".
func (p *parser) explainParenthesizedParameters(s *signature) {
	open := p.pos
	if s.starred || s.PosOnlyArgs != nil || s.defaults.len() > 0 {
		return
	}
	for p.next(); p.plainParameter(s) != nil; {
		comma := p.accept(token.Comma)
		if p.accept(token.RParen) {
			what := "Function"
			if s.closer == token.Colon {
				what = "Lambda expression"
			}
			p.errorAt(p.span(open), "%s parameters cannot be parenthesized", what)
		}
		if !comma {
			return
		}
	}
}
