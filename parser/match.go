package parser

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// matchStmt parses the following. It returns nil if "match" is only a name.
//
//	match_stmt = "match" subject ":" NEWLINE INDENT case { case } DEDENT
//	subject    = named_expression | star_named_expression "," [ star_named_expressions ]
func (p *parser) matchStmt() ast.Stmt {
	start := p.pos
	p.next()
	subject := p.tupleOf((*parser).starNamedExpression)
	if _, starred := subject.(*ast.Starred); starred {
		subject = nil
	}
	if subject != nil && p.explaining && p.kind == token.Newline {
		p.colon()
	}
	if subject == nil || !p.accept(token.Colon) || !p.accept(token.Newline) {
		p.reset(start)
		return nil
	}
	p.indent(start)
	stmt := &ast.Match{Subject: subject, Cases: []*ast.MatchCase{p.matchCase()}}
	for !p.accept(token.Dedent) {
		stmt.Cases = append(stmt.Cases, p.matchCase())
	}
	stmt.Span = p.blockSpan(start)
	return stmt
}

// matchCase parses:
//
//	case = "case" patterns [ "if" named_expression ] ":" block
func (p *parser) matchCase() *ast.MatchCase {
	keyword := p.pos
	clause := p.caseHead()
	clause.Body = p.suite(keyword)
	return clause
}

func (p *parser) caseHead() *ast.MatchCase {
	if !p.atWord("case") {
		p.fail()
	}
	p.next()
	clause := &ast.MatchCase{Pattern: p.patterns()}
	if p.accept(token.If) {
		clause.Guard = p.must(p.namedExpression())
	}
	return clause
}

// patterns parses:
//
//	patterns = pattern | star_pattern "," [ star_patterns ]
func (p *parser) patterns() ast.Pattern {
	start, starred := p.pos, p.kind == token.Star
	first := p.starPattern()
	if p.kind != token.Comma {
		if starred {
			p.fail()
		}
		return first
	}
	items := []ast.Pattern{first}
	for p.accept(token.Comma) && startsExpression[p.kind] {
		items = append(items, p.starPattern())
	}
	return &ast.MatchSequence{Span: p.span(start), Patterns: items}
}

// starPattern parses:
//
//	star_pattern = "*" ( "_" | capture ) | pattern
func (p *parser) starPattern() ast.Pattern {
	start := p.pos
	if !p.accept(token.Star) {
		return p.pattern()
	}
	var name *ast.Ident
	if p.atWord("_") {
		p.next()
	} else {
		name = p.capture()
	}
	return &ast.MatchStar{Span: p.span(start), Name: name}
}

// capture parses a name other than "_" that a pattern binds.
func (p *parser) capture() *ast.Ident {
	if !p.atCapture() {
		p.fail()
	}
	return p.identifier()
}

func (p *parser) atCapture() bool {
	if p.kind != token.Name || p.atWord("_") {
		return false
	}
	next := p.lookAhead()
	return next != token.Dot && next != token.LParen && next != token.Equal
}

// pattern parses:
//
//	pattern = closed_pattern { "|" closed_pattern } [ "as" capture ]
func (p *parser) pattern() ast.Pattern {
	start := p.pos
	pattern := p.closedPattern()
	if p.kind == token.Bar {
		alternatives := []ast.Pattern{pattern}
		for p.accept(token.Bar) {
			alternatives = append(alternatives, p.closedPattern())
		}
		pattern = &ast.MatchOr{Span: p.span(start), Patterns: alternatives}
	}
	if !p.accept(token.As) {
		return pattern
	}
	if p.explaining && !p.atCapture() {
		p.explainPatternTarget()
	}
	name := p.capture()
	return &ast.MatchAs{Span: p.span(start), Pattern: pattern, Name: name}
}

// closedPattern parses:
//
//	closed_pattern = "_" | capture | literal | dotted_name | class_pattern
//	               | "(" patterns ")" | "(" ")" | "[" [ star_patterns ] "]" | mapping_pattern
func (p *parser) closedPattern() ast.Pattern {
	start := p.pos
	switch p.kind {
	case token.Name:
		return p.namePattern()
	case token.None, token.True, token.False:
		value := singletons[p.kind]
		p.next()
		return &ast.MatchSingleton{Span: p.span(start), Value: value}
	case token.LParen:
		return p.sequencePattern(token.RParen)
	case token.LBracket:
		return p.sequencePattern(token.RBracket)
	case token.LBrace:
		return p.mappingPattern()
	}
	value := p.literal()
	return &ast.MatchValue{Span: p.span(start), Value: value}
}

func (p *parser) namePattern() ast.Pattern {
	start := p.pos
	switch {
	case p.atWord("_"):
		p.next()
		return &ast.MatchAs{Span: p.span(start)}
	case p.atCapture():
		name := p.identifier()
		return &ast.MatchAs{Span: p.span(start), Name: name}
	}
	value := p.dottedValue()
	switch p.kind {
	case token.LParen:
		return p.classPattern(start, value)
	case token.Equal:
		p.fail()
	}
	return &ast.MatchValue{Span: p.span(start), Value: value}
}

// dottedValue parses a dotted_name as an expression.
func (p *parser) dottedValue() ast.Expr {
	start := p.pos
	var value ast.Expr = p.name()
	for p.kind == token.Dot {
		value = p.must(p.attribute(start, value))
	}
	return value
}

// literal parses:
//
//	literal = strings | [ "-" | "+" ] NUMBER [ ( "+" | "-" ) NUMBER ]
func (p *parser) literal() ast.Expr {
	start, sign := p.pos, p.kind
	if startsString(sign) {
		return p.must(p.strings())
	}
	if sign == token.Minus || sign == token.Plus && p.Target.PositivePatterns {
		p.next()
	}
	first := p.expectNumber()
	var value ast.Expr = first
	if sign != token.Number {
		value = &ast.UnaryOp{Span: p.span(start), Op: unaryOperators[sign], Operand: first}
	}
	if p.kind != token.Plus && p.kind != token.Minus {
		return value
	}
	if _, imaginary := first.Value.(code.Complex); imaginary {
		p.errorAt(first.Span, "real number required in complex literal")
	}
	op := binaryOperators[p.kind]
	p.next()
	second := p.expectNumber()
	if _, imaginary := second.Value.(code.Complex); !imaginary {
		p.errorAt(second.Span, "imaginary number required in complex literal")
	}
	return &ast.BinOp{Span: p.span(start), Left: value, Op: op, Right: second}
}

func (p *parser) expectNumber() *ast.Constant {
	if p.kind != token.Number {
		p.fail()
	}
	return p.number()
}

// sequencePattern parses a sequence in brackets, or one pattern in parentheses.
func (p *parser) sequencePattern(closer token.Kind) ast.Pattern {
	start := p.pos
	p.next()
	var items []ast.Pattern
	for p.kind != closer {
		starred := p.kind == token.Star
		items = append(items, p.starPattern())
		if p.accept(token.Comma) {
			continue
		}
		if closer == token.RParen && len(items) == 1 {
			if starred {
				p.fail()
			}
			p.expect(closer)
			return items[0]
		}
		break
	}
	p.expect(closer)
	return &ast.MatchSequence{Span: p.span(start), Patterns: items}
}

// mappingPattern parses the following, in which the last comma may be left out.
//
//	mapping_pattern = "{" { key ":" pattern "," } [ "**" capture "," ] "}"
func (p *parser) mappingPattern() ast.Pattern {
	start := p.pos
	p.next()
	mapping := &ast.MatchMapping{}
	for p.kind != token.RBrace {
		if p.accept(token.DoubleStar) {
			rest := p.token()
			mapping.Rest = p.capture()
			if p.accept(token.Comma) && p.explaining {
				p.explainRestPattern(rest)
			}
			break
		}
		p.mappingItem(mapping)
		if !p.accept(token.Comma) {
			break
		}
	}
	p.expect(token.RBrace)
	mapping.Span = p.span(start)
	return mapping
}

// mappingItem parses a key, which is a literal or has a dot, and its pattern.
func (p *parser) mappingItem(mapping *ast.MatchMapping) {
	var key ast.Expr
	switch p.kind {
	case token.None, token.True, token.False:
		key = p.atom()
	case token.Name:
		if p.lookAhead() != token.Dot {
			p.fail()
		}
		key = p.dottedValue()
	default:
		key = p.literal()
	}
	p.expect(token.Colon)
	mapping.Keys, mapping.Patterns = append(mapping.Keys, key), append(mapping.Patterns, p.pattern())
}

// classPattern parses the following, in which the last comma may be left out.
//
//	class_pattern = dotted_name "(" { pattern "," } { NAME "=" pattern "," } ")"
func (p *parser) classPattern(start int, class ast.Expr) ast.Pattern {
	p.next()
	pattern := &ast.MatchClass{Cls: class}
	for p.kind != token.RParen {
		switch {
		case p.kind == token.Name && p.lookAhead() == token.Equal:
			pattern.KwdAttrs = append(pattern.KwdAttrs, p.identifier())
			p.next()
			pattern.KwdPatterns = append(pattern.KwdPatterns, p.pattern())
		case pattern.KwdAttrs == nil:
			pattern.Patterns = append(pattern.Patterns, p.pattern())
		default:
			p.explainLatePatterns()
			p.fail()
		}
		if !p.accept(token.Comma) {
			break
		}
	}
	p.expect(token.RParen)
	pattern.Span = p.span(start)
	return pattern
}
