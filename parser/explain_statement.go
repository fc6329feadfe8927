package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// A targetUse is what a statement does to its targets.
type targetUse uint8

const (
	assigned targetUse = iota
	deleted
	looped // parsed as an expression, these take in the "in" that follows
)

// explainTargets finds the part of an expression that cannot be a target.
func (p *parser) explainTargets(start int, use targetUse) {
	if p.revisit(start) {
		p.refuseTarget(p.starExpressions(), use)
	}
}

// refuseTarget returns only if e is nil or a proper target.
func (p *parser) refuseTarget(e ast.Expr, use targetUse) {
	var parts []ast.Expr
	switch e := e.(type) {
	case nil, *ast.Name, *ast.Attribute, *ast.Subscript:
	case *ast.Tuple:
		parts = e.Elts
	case *ast.List:
		parts = e.Elts
	default:
		starred, isStarred := e.(*ast.Starred)
		compare, isCompare := e.(*ast.Compare)
		switch {
		case use == deleted:
			p.errorAt(e.Pos(), "cannot delete %s", describe(e))
		case isStarred:
			p.refuseTarget(starred.Value, use)
		case !isCompare || use != looped:
			p.errorAt(e.Pos(), "cannot assign to %s", describe(e))
		case compare.Ops[0] == ast.In:
			p.refuseTarget(compare.Left, use)
		}
	}
	for _, part := range parts {
		p.refuseTarget(part, use)
	}
}

// explainWithTarget looks at what follows "as" in a with statement.
func (p *parser) explainWithTarget(start int) {
	if p.revisit(start) {
		if e := p.expression(); p.atWithItemEnd() {
			p.refuseTarget(e, assigned)
		}
	}
}

// explainAssignment looks at a statement that is neither an assignment nor an expression.
func (p *parser) explainAssignment(start int) {
	p.explainAnnotation(start)
	if !p.revisit(start) {
		return
	}
	bad := start
	for p.targets() != nil && p.accept(token.Equal) {
		bad = p.pos
	}
	p.reset(bad)
	isYield := p.kind == token.Yield
	if e := p.value(); e != nil && p.kind == token.Equal {
		if isYield {
			p.errorAt(e.Pos(), "assignment to yield expression not possible")
		}
		p.refuseTarget(e, assigned)
		return
	}
	p.reset(start)
	if e := p.starExpressions(); e != nil && p.kind.IsAugmented() {
		if p.next(); p.value() != nil {
			p.errorAt(e.Pos(), "'%s' is an illegal expression for augmented assignment", describe(e))
		}
	}
}

// explainAnnotation finds an annotation on something that cannot have one.
func (p *parser) explainAnnotation(start int) {
	if !p.revisit(start) {
		return
	}
	annotated := func() bool { return p.accept(token.Colon) && p.expression() != nil }
	if p.kind == token.LParen || p.kind == token.LBracket {
		switch e := p.atom().(type) {
		case *ast.List, *ast.Tuple:
			if annotated() {
				p.errorAt(e.Pos(), "only single target (not %s) can be annotated", describe(e))
			}
		}
		p.reset(start)
	}
	if first := p.starNamedExpression(); first != nil && p.accept(token.Comma) {
		for p.optional((*parser).starNamedExpression) != nil {
			p.accept(token.Comma)
		}
		if annotated() {
			p.errorAt(first.Pos(), "only single target (not tuple) can be annotated")
		}
	}
	p.reset(start)
	if e := p.expression(); e != nil && annotated() {
		p.errorAt(e.Pos(), "illegal target for annotation")
	}
}

// explainRaise looks at a raise statement with nothing on one side of its "from".
func (p *parser) explainRaise(start int, stmt *ast.Raise, from *token.Token) {
	switch {
	case !p.explaining || !p.errors.IncompleteRaise:
	case stmt.Exc == nil:
		p.errorAt(p.tokens[start].Through(from.Span), "did you forget an expression between 'raise' and 'from'?")
	default:
		p.errorAt(from.Span, "did you forget an expression after 'from'?")
	}
}

// explainAssert finds an assignment to left, the last expression of an assert.
func (p *parser) explainAssert(left ast.Expr) {
	defer p.reset(p.pos)
	operator := p.kind
	if !p.errors.AssertAssignments || !p.accept(token.Equal) && !p.accept(token.ColonEqual) {
		return
	}
	switch right := p.expression(); {
	case right == nil:
	case operator == token.Equal:
		p.errorAt(left.Pos().Through(right.Pos()), cannotAssign, describe(left))
	default:
		p.errorAt(left.Pos().Through(right.Pos()), "cannot use named expression without parentheses here")
	}
}

// explainImport looks at what follows the keyword of an import statement.
func (p *parser) explainImport(keyword int) {
	defer p.reset(p.pos)
	if keyword > 0 && p.tokens[keyword-1].Kind == token.Name {
		return // lazy
	}
	p.explainNoImports()
	swapped := p.errors.SwappedImport && p.attempt(func() {
		for p.dottedName(); p.accept(token.Comma); {
			p.dottedName()
		}
		p.expect(token.From)
		p.dottedName()
	})
	if swapped {
		p.errorFrom(p.tokens[keyword].Span, "Did you mean to use 'from ... import ...' instead?")
	}
}

// explainLateLazy finds: from a lazy import b.
func (p *parser) explainLateLazy() {
	defer p.reset(p.pos)
	if word := p.token(); p.Target.LazyImports && p.atWord("lazy") && p.accept(token.Name) && p.accept(token.Import) {
		if p.attempt(func() { p.importedNames() }) {
			p.errorAt(word.Span, "use 'lazy from ... ' instead of 'from ... lazy import'")
		}
	}
}

func (p *parser) explainNoImports() {
	if p.kind == token.Newline && p.errors.EmptyLists {
		p.errorFrom(p.token().Span, "Expected one or more names after 'import'")
	}
}

// explainImportTarget looks at what follows "as" in an import.
func (p *parser) explainImportTarget() {
	start := p.pos
	defer p.reset(start)
	if !p.errors.AsTargets || p.accept(token.Name) && (p.kind == token.Comma || p.kind == token.RParen || p.atStatementEnd()) {
		return
	}
	p.reset(start)
	if e := p.expression(); e != nil {
		p.errorAt(e.Pos(), "cannot use %s as import target", describe(e))
	}
}

// explainMissingBlock names the clause, given its keyword, that has no block.
func (p *parser) explainMissingBlock(keyword int) {
	if !p.explaining {
		return
	}
	at := p.tokenPosition(&p.tokens[p.furthest()])
	if keyword == noKeyword {
		p.raise(source.IndentationError, at, "expected an indented block")
	}
	t := &p.tokens[keyword]
	what := "'" + t.Text(p.src) + "' statement"
	switch {
	case t.Kind == token.Def:
		what = "function definition"
	case t.Kind == token.Class:
		what = "class definition"
	case t.Kind == token.Except && p.tokens[keyword+1].Kind == token.Star:
		what = "'except*' statement"
	}
	p.raise(source.IndentationError, at, "expected an indented block after %s on line %d", what, t.Line)
}

// explainMixedHandlers looks at a handler whose star, or lack of one, differs
// from the first handler's.
func (p *parser) explainMixedHandlers() {
	if !p.explaining {
		return
	}
	start, span := p.pos, p.token().Span
	if p.atExceptStar() {
		span = span.Through(p.tokens[start+1].Span)
	}
	if p.handlerHead(&ast.ExceptHandler{}) {
		p.errorAt(span, "cannot have both 'except' and 'except*' on the same 'try'")
	}
	if !p.Target.BareExceptTuples { // since then, each kind of handler has its own checks
		p.explainHandler(start)
	}
}

// explainHandler looks at an except clause up to its colon.
func (p *parser) explainHandler(start int) {
	if !p.revisit(start) {
		return
	}
	keyword := "except"
	if p.atExceptStar() {
		keyword = "except*"
		p.next()
		if next := p.lookAhead(); next == token.Newline || next == token.Colon {
			p.errorAtFurthest("expected one or more exception types")
		}
	}
	if p.next(); p.kind == token.Newline {
		p.colon()
	}
	first := p.expression()
	if first == nil {
		return
	}
	several := p.accept(token.Comma)
	if several && p.expressions() == nil {
		return
	}
	as := p.pos
	named := p.accept(token.As)
	switch complete := !named || p.accept(token.Name); {
	case complete && several && p.kind == token.Colon && p.Target.BareExceptTuples:
		p.errorFrom(first.Pos(), "multiple exception types must be parenthesized when using 'as'")
	case complete && several && p.kind == token.Colon:
		p.errorFrom(first.Pos(), "multiple exception types must be parenthesized")
	case complete && !several && p.kind == token.Newline:
		p.colon()
	case named && !several && p.errors.AsTargets:
		p.reset(as + 1)
		if e := p.expression(); e != nil && p.accept(token.Colon) {
			p.block(noKeyword)
			p.errorAt(e.Pos(), "cannot use %s statement with %s", keyword, describe(e))
		}
	}
}

// noKeyword stands for the keyword of a clause that messages do not name.
const noKeyword = -1

// explainStrayCase finds a case clause outside a match statement.
func (p *parser) explainStrayCase() {
	start := p.pos
	defer p.reset(start)
	if p.errors.MisplacedPatterns && p.atWord("case") && p.attempt(func() { p.caseHead() }) && p.accept(token.Colon) {
		if head := p.span(start); p.attempt(func() { p.block(noKeyword) }) {
			p.errorAt(head, "case statement must be inside match statement")
		}
	}
}

// explainPatternTarget looks at what follows "as" in a pattern, which is no capture.
func (p *parser) explainPatternTarget() {
	defer p.reset(p.pos)
	if p.atWord("_") {
		p.errorHere("cannot use '_' as a target")
	}
	if p.kind == token.Name && !p.errors.AsTargets {
		return
	}
	switch e := p.expression(); {
	case e == nil:
	case p.errors.AsTargets:
		p.errorAt(e.Pos(), "cannot use %s as pattern target", describe(e))
	default:
		p.errorAt(e.Pos(), "invalid pattern target")
	}
}

// explainRestPattern finds items after the "**" of a mapping pattern.
func (p *parser) explainRestPattern(rest *token.Token) {
	defer p.reset(p.pos)
	items := func() {
		for p.mappingItem(&ast.MatchMapping{}); p.accept(token.Comma) && p.kind != token.RBrace; {
			p.mappingItem(&ast.MatchMapping{})
		}
		p.expect(token.RBrace)
	}
	if p.errors.MisplacedPatterns && p.attempt(items) {
		p.errorAt(rest.Span, "double star pattern must be the last (right-most) subpattern in the mapping pattern")
	}
}

// explainLatePatterns finds positional patterns after the keywords of a class pattern.
func (p *parser) explainLatePatterns() {
	if !p.explaining {
		return
	}
	var late []ast.Pattern
	for p.attempt(func() { late = append(late, p.pattern()) }) && p.accept(token.Comma) {
		continue
	}
	if late != nil {
		p.errorAt(late[0].Pos().Through(late[len(late)-1].Pos()), "positional patterns follow keyword patterns")
	}
}
