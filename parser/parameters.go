package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// A signature is a parameter list that is being parsed.
type signature struct {
	*ast.Arguments
	closer   token.Kind // ")" for a def, and ":" for a lambda
	names    list[*ast.Arg]
	defaults list[ast.Expr]
	starred  bool // "*" has been passed
	// defaultsAtSlash counts the defaults of positional-only parameters.
	defaultsAtSlash int
}

// parameters parses the following, and stops at closer. It returns nil on failure.
//
//	parameters = [ { parameter "," } "/" "," ] { parameter "," }
//	             [ "*" [ name ] "," { parameter "," } ] [ "**" name "," ]
//	parameter  = name [ "=" expression ]
//
// The last comma may be left out.
func (p *parser) parameters(closer token.Kind) *ast.Arguments {
	s := signature{Arguments: p.arena.arguments.New(), closer: closer, names: p.arena.params.begin(), defaults: p.arena.exprs.begin()}
	for p.kind != closer {
		start, ok := p.pos, false
		switch {
		case s.KwArg != nil:
		case p.kind == token.Name:
			ok = p.parameter(&s)
		case p.kind == token.Slash:
			ok = p.slash(&s)
		case p.kind == token.Star:
			ok = p.starParameter(&s)
		case p.accept(token.DoubleStar):
			ok = p.doubleStarParameter(&s)
		}
		if !ok {
			p.explainParameter(&s, start)
			return nil
		}
	}
	if s.starred {
		s.KwOnlyArgs, s.KwDefaults = s.names.finish(), s.defaults.finish()
	} else {
		s.Args, s.Defaults = s.names.finish(), s.defaults.finish()
	}
	return s.Arguments
}

func (p *parser) parameter(s *signature) bool {
	arg := p.parameterName(s, (*parser).expression)
	if arg == nil {
		return false
	}
	var defaultValue ast.Expr
	if p.accept(token.Equal) {
		if defaultValue = p.expression(); defaultValue == nil {
			return false
		}
	}
	if defaultValue == nil && !s.starred && s.defaults.len() > 0 || !p.endParameter(s, arg) {
		return false
	}
	s.names.add(arg)
	if defaultValue != nil || s.starred {
		s.defaults.add(defaultValue)
	}
	return true
}

// parameterName parses the following, or returns nil. A lambda has no annotations.
//
//	name = NAME [ ":" annotation ]
func (p *parser) parameterName(s *signature, annotation func(*parser) ast.Expr) *ast.Arg {
	if p.kind != token.Name {
		return nil
	}
	start := p.pos
	arg := p.arena.arg.New()
	arg.Arg = p.identifier()
	if colon := p.pos; s.closer == token.RParen && p.accept(token.Colon) {
		if arg.Annotation = annotation(p); arg.Annotation == nil {
			p.reset(colon)
		}
	}
	arg.Span = p.span(start)
	return arg
}

// endParameter takes the comma after arg, which only the last may lack.
func (p *parser) endParameter(s *signature, arg *ast.Arg) bool {
	comma := p.accept(token.Comma)
	if s.closer == token.RParen {
		arg.TypeComment = p.typeComment()
	}
	return comma || p.kind == s.closer
}

func (p *parser) slash(s *signature) bool {
	if s.starred || s.PosOnlyArgs != nil || s.names.len() == 0 {
		return false
	}
	if p.next(); !p.accept(token.Comma) && p.kind != s.closer {
		return false
	}
	s.PosOnlyArgs, s.defaultsAtSlash = s.names.finish(), s.defaults.len()
	return true
}

func (p *parser) starParameter(s *signature) bool {
	if s.starred {
		return false
	}
	if p.next(); p.accept(token.Comma) {
		if p.kind == s.closer || p.kind == token.DoubleStar || p.kind == token.TypeComment {
			return false
		}
	} else {
		annotation := (*parser).expression
		if p.Target.StarredSubscripts {
			annotation = (*parser).starExpression
		}
		if s.VarArg = p.parameterName(s, annotation); s.VarArg == nil || !p.endParameter(s, s.VarArg) {
			return false
		}
	}
	s.Args, s.Defaults, s.starred = s.names.finish(), s.defaults.finish(), true
	return true
}

func (p *parser) doubleStarParameter(s *signature) bool {
	arg := p.parameterName(s, (*parser).expression)
	if arg == nil || !p.endParameter(s, arg) {
		return false
	}
	s.KwArg = arg
	return true
}
