package parser

import (
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// A parser reads one source.
//
// Its methods fail in two ways. One that parses an expression takes the longest
// that it can, so from "a + )" it takes "a", as CPython's parser does; with
// none it returns nil, and leaves the position for its caller to reset. One
// that parses a statement or a pattern has no alternative to offer, and panics
// with a bailout, which pass recovers.
type parser struct {
	Options
	errors   *target.SyntaxErrors
	filename string
	file     scanner.Text // empty for a field of an f-string
	arena    *Arena

	src     string
	scanned scanner.Result
	tokens  []token.Token
	pos     int
	kind    token.Kind // of tokens[pos]
	// reached is the furthest position before the last reset. Many errors are
	// reported at the furthest token that was looked at.
	reached int

	depth         int  // of recursion that brackets and indents do not limit
	innerTokens   int  // in f-strings that were parsed from strings
	endsWithBlock bool // the input of a prompt is a compound statement
	diamond       bool // "<>" has replaced "!="

	warnings []scanner.Warning
	warnedTo int // the tokens before this one have drawn their warnings

	err   *source.Error
	field *legacyField // set if src is one field of an f-string
	explainer
}

func (p *parser) scan(src string, buffer *[]token.Token) {
	p.src = src
	opts := scanner.Options{Target: p.Target, TypeComments: p.TypeComments}
	if p.field != nil {
		opts.LinesBefore = p.field.linesBefore
	}
	p.scanned = scanner.Scan(src, opts, *buffer)
	p.tokens, *buffer = p.scanned.Tokens, p.scanned.Tokens
}

func (p *parser) token() *token.Token { return &p.tokens[p.pos] }

// text returns the text of the current token.
func (p *parser) text() string { return p.tokens[p.pos].Text(p.src) }

func (p *parser) next() {
	p.kind, p.pos = p.tokens[p.pos+1].Kind, p.pos+1
}

// peek returns the kind of the next token. The current one must not be the last.
func (p *parser) peek() token.Kind { return p.tokens[p.pos+1].Kind }

// reset moves to another position, and remembers how far the parser had come.
func (p *parser) reset(pos int) {
	p.reached = p.furthest()
	p.pos, p.kind = pos, p.tokens[pos].Kind
}

func (p *parser) furthest() int { return max(p.reached, p.pos) }

// lookAhead is peek for a token that counts as reached even if it is not taken.
func (p *parser) lookAhead() token.Kind {
	p.reached = max(p.reached, p.pos+1)
	return p.peek()
}

// accept takes the current token if it is of the given kind.
func (p *parser) accept(kind token.Kind) bool {
	if p.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(kind token.Kind) {
	if !p.accept(kind) {
		p.fail()
	}
}

// atWord reports whether the current token is the given soft keyword.
func (p *parser) atWord(word string) bool { return p.kind == token.Name && p.text() == word }

// must turns the failure of an expression into that of the statement.
func (p *parser) must(e ast.Expr) ast.Expr {
	if e == nil {
		p.fail()
	}
	return e
}

// optional returns what rule parses, or nil with the position unchanged.
func (p *parser) optional(rule func(*parser) ast.Expr) ast.Expr {
	if !startsExpression[p.kind] && !p.explaining {
		return nil
	}
	start := p.pos
	e := rule(p)
	if e == nil {
		p.reset(start)
	}
	return e
}

// span covers the tokens from start to the last that was taken.
func (p *parser) span(start int) source.Span {
	return p.tokens[start].Through(p.tokens[p.pos-1].Span)
}

// blockSpan is span for a statement that ends with a block.
func (p *parser) blockSpan(start int) source.Span {
	last := p.pos - 1
	for p.tokens[last].Kind == token.Dedent || p.tokens[last].Kind == token.Newline {
		last--
	}
	return p.tokens[start].Through(p.tokens[last].Span)
}

// typeComment takes a type comment, if there is one.
func (p *parser) typeComment() *string {
	if p.kind != token.TypeComment {
		return nil
	}
	comment := p.text()
	p.next()
	return &comment
}

// nested parses an expression by a rule that can recur with no bracket between.
func (p *parser) nested(rule func(*parser) ast.Expr) ast.Expr {
	p.descend()
	e := rule(p)
	p.depth--
	return e
}

func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		p.tooDeep(p.token().Span)
	}
}

// checkChain stops a loop that has built too many links of a chain such as a+b+c.
func (p *parser) checkChain(links int) {
	if links > MaxDepth {
		p.tooDeep(p.token().Span)
	}
}

// checkDepth refuses a tree whose chains add up to too much, given the number of
// tokens that it came from.
// A tree has about a level for each token at most, so few need to be measured.
func (p *parser) checkDepth(root ast.Node, tokens int) {
	if tokens+p.innerTokens > MaxDepth/2 {
		(&depthGauge{parser: p}).VisitNode(root)
	}
	p.innerTokens = 0
}

type depthGauge struct {
	parser *parser
	depth  int
}

func (g *depthGauge) VisitExpr(slot *ast.Expr) { g.VisitNode(*slot) }

func (g *depthGauge) VisitNode(n ast.Node) {
	if g.depth++; g.depth > MaxDepth && n.Pos().Known() {
		g.parser.tooDeep(n.Pos())
	}
	ast.VisitChildren(n, g)
	g.depth--
}
