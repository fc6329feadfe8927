package parser

import (
	"strings"

	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/token"
)

const (
	meantComparison = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"
	cannotAssign    = "cannot assign to %s here. Maybe you meant '==' instead of '='?"
)

// explainedExpression is expression in the second pass.
func (p *parser) explainedExpression() ast.Expr {
	if p.explaining {
		p.explainWordsBetweenStrings()
		p.explainMissingComma()
		p.explainConditional()
		p.explainStatementAsOperand()
		p.explainPrintStatement()
	}
	return p.conditional()
}

// explainWordsBetweenStrings finds: "say "hello" again".
func (p *parser) explainWordsBetweenStrings() {
	start := p.pos
	defer p.reset(start)
	if !p.errors.WordsBetweenStrings || p.kind != token.String {
		return
	}
	if p.errors.MistakesAfterStrings {
		p.disjunction() // or the memo would hide the mistakes in what is parsed quietly
	}
	p.reset(start + 1)
	var first, last ast.Expr
	for p.kind != token.String {
		if last = p.quietly(); last == nil {
			return
		}
		if first == nil {
			first = last
		}
	}
	if first != nil {
		p.errorAt(first.Pos().Through(last.Pos()), "invalid syntax. Is this intended to be part of the string?")
	}
}

// explainMissingComma finds two expressions side by side in brackets.
func (p *parser) explainMissingComma() {
	defer p.reset(p.pos)
	if p.kind == token.Name && (p.lookAhead() == token.String || p.atSoftKeyword()) {
		return // more likely a bad string prefix, or a statement
	}
	first := p.disjunction()
	if first == nil {
		return
	}
	second := p.quietly()
	if second == nil || isPython2Statement(first) || p.tokens[p.pos-1].Depth == 0 {
		return
	}
	span := first.Pos()
	if span.EndLine > span.Line && p.errors.CommaOnLastLine {
		span.Line = span.EndLine
	} else {
		span = span.Through(second.Pos())
	}
	p.errorAt(span, "invalid syntax. Perhaps you forgot a comma?")
}

func (p *parser) atSoftKeyword() bool {
	word := p.text()
	for _, keyword := range [...]string{"_", "match", "case"} {
		if word == keyword || p.errors.SoftKeywordPrefixes && strings.HasPrefix(keyword, word) {
			return true
		}
	}
	return word == "type" && p.Target.TypeParameters || word == "lazy" && p.Target.LazyImports
}

func isPython2Statement(e ast.Expr) bool {
	name, ok := e.(*ast.Name)
	return ok && (name.ID.Text == "print" || name.ID.Text == "exec")
}

// explainPrintStatement finds: print "text".
func (p *parser) explainPrintStatement() {
	defer p.reset(p.pos)
	if p.kind != token.Name || p.lookAhead() == token.LParen {
		return
	}
	// What follows any name is parsed, and may itself have a mistake.
	name := p.name()
	if rest := p.nested((*parser).starExpressions); rest != nil && isPython2Statement(name) {
		p.errorAt(name.Through(rest.Pos()), "Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", name.ID)
	}
}

// explainConditional finds "a if b" with no proper else.
func (p *parser) explainConditional() {
	defer p.reset(p.pos)
	body := p.disjunction()
	if body == nil || !p.accept(token.If) {
		return
	}
	test := p.disjunction()
	switch {
	case test == nil || p.kind == token.Colon:
		return
	case !p.accept(token.Else):
		p.errorAt(body.Pos().Through(test.Pos()), "expected 'else' after 'if' expression")
	case p.kind == token.Star && p.errors.MisplacedUnpacking:
		p.errorHere("cannot unpack only part of a conditional expression")
	case p.kind == token.DoubleStar && p.errors.MisplacedUnpacking:
		p.errorHere("cannot use dict unpacking on only part of a conditional expression")
	}
	if start := p.pos; p.errors.StatementAsOperand && p.nested((*parser).expression) == nil {
		p.reset(start)
		p.explainHere("expected expression after 'else', but statement is given")
	}
}

// explainStatementAsOperand finds: pass if a else b.
func (p *parser) explainStatementAsOperand() {
	defer p.reset(p.pos)
	keyword := p.token()
	if !p.errors.StatementAsOperand || !p.accept(token.Pass) && !p.accept(token.Break) && !p.accept(token.Continue) {
		return
	}
	if !p.accept(token.If) || p.disjunction() == nil || !p.accept(token.Else) {
		return
	}
	start := p.pos
	p.descend()
	if p.nested((*parser).starExpressions) != nil || p.attempt(func() { p.reset(start); p.simpleStmt() }) {
		p.errorAt(keyword.Span, "expected expression before 'if', but statement is given")
	}
	p.depth--
}

// explainMisplacedNot finds the "not" of "a + not b".
func (p *parser) explainMisplacedNot() {
	defer p.reset(p.pos)
	if keyword := p.token(); p.errors.MisplacedNot && p.accept(token.Not) {
		if operand := p.operand(inversion); operand != nil {
			p.errorAt(keyword.Through(operand.Pos()), "'not' after an operator must be parenthesized")
		}
	}
}

// explainNamedExpression finds "a.b := c", and "=" in a condition.
func (p *parser) explainNamedExpression() {
	start := p.pos
	defer p.reset(start)
	if p.atWalrus() {
		return
	}
	if target := p.expression(); target != nil && p.accept(token.ColonEqual) && p.expression() != nil {
		p.errorAt(target.Pos(), "cannot use assignment expressions with %s", describe(target))
	}
	p.reset(start)
	left := p.bitwiseOr()
	equal := p.pos
	if left == nil || p.kind != token.Equal {
		return
	}
	if p.reset(start); p.atLikelyTarget() {
		return
	}
	p.reset(equal + 1)
	right := p.bitwiseOr()
	switch {
	case right == nil || p.kind == token.Equal || p.kind == token.ColonEqual:
	case p.tokens[start].Kind == token.Name && equal == start+1:
		p.errorAt(left.Pos().Through(right.Pos()), meantComparison)
	default:
		p.errorAt(left.Pos(), cannotAssign, describe(left))
	}
}

// atLikelyTarget reports whether what starts here is better reported as a bad
// assignment than as a bad comparison.
func (p *parser) atLikelyTarget() bool {
	first := p.token()
	if p.kind != token.LParen && p.kind != token.LBracket {
		return p.kind == token.True || p.kind == token.False || p.kind == token.None
	}
	switch e := p.atom().(type) {
	case *ast.List, *ast.Tuple, *ast.GeneratorExp:
		return startsAt(e, first)
	}
	return false
}

// explainStarredExpression finds "*a=b".
func (p *parser) explainStarredExpression() {
	defer p.reset(p.pos)
	star := p.token()
	p.next()
	if p.errors.ArgumentValues && p.expression() != nil && p.accept(token.Equal) {
		if value := p.expression(); value != nil {
			p.errorAt(star.Through(value.Pos()), "cannot assign to iterable argument unpacking")
		}
	}
}

// explainKeyword looks at one argument for a bad use of "=".
func (p *parser) explainKeyword(start int) {
	if !p.revisit(start) {
		return
	}
	first := p.token()
	switch p.kind {
	case token.True, token.False, token.None:
		if p.lookAhead() == token.Equal {
			p.errorAt(first.Through(p.tokens[start+1].Span), "cannot assign to %s", p.text())
		}
	case token.Name:
		if p.lookAhead() == token.Equal {
			p.explainKeywordValue()
			return
		}
	case token.DoubleStar:
		if p.next(); p.errors.ArgumentValues && p.expression() != nil && p.accept(token.Equal) {
			if value := p.expression(); value != nil {
				p.errorAt(first.Through(value.Pos()), "cannot assign to keyword argument unpacking")
			}
		}
		return
	}
	if e := p.expression(); e != nil && p.kind == token.Equal {
		p.errorAt(e.Pos().Through(p.token().Span), `expression cannot contain assignment, perhaps you meant "=="?`)
	}
}

// explainKeywordValue looks at what follows "name=".
func (p *parser) explainKeywordValue() {
	start := p.pos
	defer p.reset(start)
	p.reset(start + 2)
	keyword := p.span(start)
	if p.errors.ArgumentValues && (p.kind == token.Comma || p.kind == token.RParen) {
		p.errorAt(keyword, "expected argument value expression")
	}
	if p.expression() != nil && p.clauses() != nil {
		p.errorAt(keyword, meantComparison)
	}
}

// explainArguments looks at a whole list for arguments in the wrong order, and
// for a generator that needs its own parentheses.
func (p *parser) explainArguments(start int) {
	if !p.revisit(start) {
		return
	}
	args := p.beginArguments()
	p.arguments(args)
	end := p.pos
	if args.len() == 0 {
		return
	}
	p.explainLateStar(args)
	p.reset(start)
	if first := p.expression(); first != nil {
		if clauses := p.clauses(); clauses != nil && p.accept(token.Comma) {
			p.arguments(p.beginArguments()) // a mistake in these comes first
			p.refuseGenerator(first, clauses)
		}
	}
	p.reset(end)
	if clauses := p.clauses(); clauses != nil {
		if n := args.positional.len(); n > 1 {
			p.refuseGenerator(args.positional.items()[n-1], clauses)
		}
		return
	}
	if !p.accept(token.Comma) {
		return
	}
	if late := p.expression(); late != nil {
		if clauses := p.clauses(); clauses != nil {
			p.refuseGenerator(late, clauses)
		}
	}
	p.reset(end + 1)
	rest := p.beginArguments()
	switch p.arguments(rest); {
	case rest.len() == 0:
	case args.unpacked:
		p.errorAtFurthest("positional argument follows keyword argument unpacking")
	default:
		p.errorAtFurthest("positional argument follows keyword argument")
	}
}

// explainLateStar finds the end of "f(**a, *b)", after the arguments that are in order.
func (p *parser) explainLateStar(args *argumentList) {
	const message = "iterable argument unpacking follows keyword argument unpacking"
	defer p.reset(p.pos)
	comma, all := p.token(), p.span(args.start)
	if !p.accept(token.Comma) || p.kind != token.Star {
		return
	}
	if !p.errors.BareStar {
		p.errorAt(all, message)
	}
	found := false
	for more := true; more && p.kind == token.Star; more = p.accept(token.Comma) {
		if p.starredExpression() == nil || p.kind == token.Equal {
			break
		}
		found = true
	}
	if found {
		p.errorFrom(comma.Span, message)
	}
}

func (p *parser) refuseGenerator(element ast.Expr, clauses []*ast.Comprehension) {
	clause := clauses[len(clauses)-1]
	last := clause.Iter
	if n := len(clause.Ifs); n > 0 {
		last = clause.Ifs[n-1]
	}
	p.errorAt(element.Pos().Through(last.Pos()), "Generator expression must be parenthesized")
}

// explainMixedTemplate finds a t-string beside another kind of literal, which
// starts at previous.
func (p *parser) explainMixedTemplate(previous int) {
	if !p.explaining {
		return
	}
	defer p.reset(p.pos)
	parts := p.arena.exprs.begin()
	if p.accept(token.String) || p.fstring(&parts) {
		p.errorAt(p.span(previous), "cannot mix t-string literals with string or bytes literals")
	}
}

// explainEmptyField says why no expression follows the brace at open.
func (p *parser) explainEmptyField(open int, prefix scanner.Prefix) {
	if !p.revisit(open + 1) {
		return
	}
	switch p.kind {
	case token.Equal, token.Exclamation, token.Colon, token.RBrace:
		p.errorHere("%s: valid expression required before '%s'", stringName(prefix), p.text())
	}
	p.explainHere("%s: expecting a valid expression after '{'", stringName(prefix))
}

// explainUnclosedField says what could have come next in a field, whose format
// specification, if it has one, runs from spec to the current token.
func (p *parser) explainUnclosedField(spec int, prefix scanner.Prefix, expected string) {
	for i := spec; p.explaining && i < p.pos; i++ {
		if t := &p.tokens[i]; t.Kind == token.TStringMiddle && t.Depth == p.tokens[spec].Depth {
			p.reset(i) // CPython's check knows only the text of an f-string
		}
	}
	p.explainHere("%s: expecting %s", stringName(prefix), expected)
}

// explainLambdaInField finds a lambda whose colon began a format specification.
func (p *parser) explainLambdaInField(lambda int) {
	switch p.kind {
	case token.FStringMiddle:
		p.errorAt(p.span(lambda), "f-string: lambda expressions are not allowed without parentheses")
	case token.TStringMiddle:
		p.errorAt(p.span(lambda), "t-string: lambda expressions are not allowed without parentheses")
	}
}
