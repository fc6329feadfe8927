package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// parenthesized parses:
//
//	group = "(" ( yield_expr | named_expression ) ")"
//	tuple = "(" [ element "," [ elements ] ] ")"
//	generator_expression = "(" named_expression clauses ")"
func (p *parser) parenthesized() ast.Expr {
	open := p.pos
	p.next()
	var first ast.Expr
	switch p.kind {
	case token.RParen:
		p.next()
		return p.newTuple(open, nil)
	case token.Yield:
		if first = p.yield(); p.accept(token.RParen) {
			return first
		}
		return nil
	}
	starred := p.kind == token.Star
	if starred && p.Target.ComprehensionsCanUnpack {
		first = p.firstUnpacking()
	} else {
		first = p.element()
	}
	switch {
	case first == nil:
	case p.kind == token.Comma:
		if items := p.restOfItems(first, (*parser).element); p.accept(token.RParen) {
			return p.newTuple(open, items)
		}
	case !starred && p.accept(token.RParen):
		return first
	default:
		if generator := p.generatorExpression(open, first); generator != nil {
			return generator
		}
	}
	p.explainGroup(open)
	p.explainComprehension(open)
	return nil
}

// firstUnpacking parses the "*a" that starts a tuple or a generator expression.
// As in a call, a generator's star takes a whole expression.
func (p *parser) firstUnpacking() ast.Expr {
	if p.explaining {
		p.explainElement()
	}
	star := p.pos
	e, ok := p.starred((*parser).expression).(*ast.Starred)
	if !ok || p.kind == token.Comma && !p.isBitwiseOr(e.Value, star+1) {
		return nil
	}
	return e
}

// isBitwiseOr reports whether that rule could have parsed e, from start. To try
// one rule and then the other would double the work with each nested bracket.
func (p *parser) isBitwiseOr(e ast.Expr, start int) bool {
	switch e.(type) {
	case *ast.BoolOp, *ast.Compare, *ast.IfExp, *ast.Lambda:
		return !startsAt(e, &p.tokens[start])
	}
	return p.tokens[start].Kind != token.Not
}

// startsAt reports whether t is the first token of e. A parenthesis around e is not.
func startsAt(e ast.Expr, t *token.Token) bool { return e.Pos().Line == t.Line && e.Pos().Col == t.Col }

// element parses an item of a tuple, a list or a set.
func (p *parser) element() ast.Expr {
	switch {
	case p.explaining:
		p.explainElement()
	case p.kind != token.Star:
		return p.assignmentExpression() // which is where the rules between would lead
	}
	return p.starNamedExpression()
}

func (p *parser) generatorExpression(open int, element ast.Expr) ast.Expr {
	clauses := p.comprehension(element, token.RParen)
	if clauses == nil {
		return nil
	}
	return &ast.GeneratorExp{Span: p.span(open), Elt: element, Generators: clauses}
}

// listDisplay parses:
//
//	list = "[" [ elements | element clauses ] "]"
func (p *parser) listDisplay() ast.Expr {
	open := p.pos
	p.next()
	if p.accept(token.RBracket) {
		return p.arena.list.Put(ast.List{Span: p.span(open)})
	}
	switch first := p.element(); {
	case first == nil:
	case p.atComprehension():
		if clauses := p.comprehension(first, token.RBracket); clauses != nil {
			return &ast.ListComp{Span: p.span(open), Elt: first, Generators: clauses}
		}
	default:
		if items := p.restOfItems(first, (*parser).element); p.accept(token.RBracket) {
			e := p.arena.list.New()
			e.Span, e.Elts = p.span(open), items
			return e
		}
	}
	p.explainComprehension(open)
	return nil
}

// dictOrSet parses:
//
//	dict = "{" [ entry { "," entry } [ "," ] | entry clauses ] "}"
//	set  = "{" ( elements | element clauses ) "}"
func (p *parser) dictOrSet() ast.Expr {
	open := p.pos
	p.next()
	var e ast.Expr
	switch {
	case p.accept(token.RBrace):
		return &ast.Dict{Span: p.span(open)}
	case p.kind == token.DoubleStar:
		e = p.dict(open, nil)
	default:
		canBeKey := p.kind != token.Star && !p.atWalrus()
		if first := p.element(); first != nil && canBeKey && p.kind == token.Colon {
			e = p.dict(open, first)
		} else if first != nil {
			e = p.set(open, first)
		}
	}
	if e == nil && p.errors.MisplacedUnpacking {
		p.remember()
		p.reset(open + 1)
		p.explainUnpackedKey()
		p.explainUnpackedConditional()
	}
	if e == nil && p.revisit(open+1) {
		p.explainElement()
		p.explainComprehension(open)
	}
	return e
}

func (p *parser) set(open int, first ast.Expr) ast.Expr {
	if p.atComprehension() {
		if clauses := p.comprehension(first, token.RBrace); clauses != nil {
			return &ast.SetComp{Span: p.span(open), Elt: first, Generators: clauses}
		}
	} else if items := p.restOfItems(first, (*parser).element); p.accept(token.RBrace) {
		return &ast.Set{Span: p.span(open), Elts: items}
	}
	return nil
}

// dict parses the rest of a dict after its first key, which is nil before "**".
func (p *parser) dict(open int, key ast.Expr) ast.Expr {
	var value ast.Expr
	if key == nil && p.Target.ComprehensionsCanUnpack {
		p.next()
		// As in a call, a comprehension's stars take a whole expression.
		if value = p.expression(); value != nil && (p.atComprehension() || !p.isBitwiseOr(value, open+2)) {
			return p.dictComprehension(open, value, nil)
		}
	} else if value = p.entryValue(key, true); key != nil && value != nil && p.atComprehension() {
		return p.dictComprehension(open, key, value)
	}
	entries := p.arena.exprs.begin()
	for value != nil {
		entries.add(key)
		entries.add(value)
		comma := p.accept(token.Comma)
		if p.accept(token.RBrace) {
			return p.newDict(open, &entries)
		}
		if !comma {
			break
		}
		key, value = p.entry()
	}
	return nil
}

func (p *parser) newDict(open int, entries *list[ast.Expr]) ast.Expr {
	n := entries.len() / 2
	dict := p.arena.dict.Put(ast.Dict{Span: p.span(open), Keys: p.arena.exprs.Make(n), Values: p.arena.exprs.Make(n)})
	for i, items := 0, entries.items(); i < n; i++ {
		dict.Keys[i], dict.Values[i] = items[2*i], items[2*i+1]
	}
	entries.discard()
	return dict
}

func (p *parser) dictComprehension(open int, key, value ast.Expr) ast.Expr {
	clauses := p.comprehension(key, token.RBrace)
	if clauses == nil {
		return nil
	}
	return &ast.DictComp{Span: p.span(open), Key: key, Value: value, Generators: clauses}
}

// entry parses any but the first of the following. On failure, value is nil.
//
//	entry = expression ":" expression | "**" bitwise_or
func (p *parser) entry() (key, value ast.Expr) {
	if p.explaining {
		p.explainUnpackedKey()
	}
	named := p.explaining || !p.errors.LateDictErrors // most targets need no second pass
	if p.kind != token.DoubleStar {
		if key = p.expression(); key == nil {
			return nil, nil
		}
		if at := key.Pos(); p.kind != token.Colon {
			if !named {
				return nil, nil
			}
			p.raise(source.SyntaxError, source.Position{Line: int(at.Line), Offset: int(at.EndCol), EndLine: int(at.EndLine)},
				"':' expected after dictionary key")
		}
	}
	return key, p.entryValue(key, named)
}

// entryValue parses from the ":" after key, or from "**" if key is nil.
func (p *parser) entryValue(key ast.Expr, nameMistakes bool) ast.Expr {
	colon := p.token()
	switch p.next(); {
	case key == nil:
		return p.bitwiseOr()
	case !nameMistakes:
	case p.kind == token.RBrace || p.kind == token.Comma:
		p.errorAt(colon.Span, "expression expected after dictionary key and ':'")
	case p.kind == token.Star || p.kind == token.DoubleStar && p.errors.MisplacedUnpacking:
		span, what := p.unpacking()
		if what == "" {
			return nil
		}
		const message = "cannot use %s in a dictionary value"
		if p.errors.MisplacedUnpacking {
			p.errorAt(span, message, what)
		}
		p.errorFrom(span, message, what)
	}
	return p.expression()
}

func (p *parser) atComprehension() bool { return p.kind == token.For || p.kind == token.Async }

// comprehension parses the clauses after element, and the closing bracket.
func (p *parser) comprehension(element ast.Expr, closer token.Kind) []*ast.Comprehension {
	if _, starred := element.(*ast.Starred); starred && !p.Target.ComprehensionsCanUnpack {
		return nil
	}
	if clauses := p.clauses(); clauses != nil && p.accept(closer) {
		return clauses
	}
	return nil
}

// clauses takes as many as it can of:
//
//	clause = [ "async" ] "for" targets "in" disjunction { "if" disjunction }
func (p *parser) clauses() []*ast.Comprehension {
	var clauses []*ast.Comprehension
	for p.atComprehension() {
		start := p.pos
		clause := p.clause()
		if clause == nil {
			p.reset(start)
			break
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

func (p *parser) clause() *ast.Comprehension {
	clause := p.arena.clause.Put(ast.Comprehension{IsAsync: p.accept(token.Async)})
	if !p.accept(token.For) {
		return nil
	}
	start := p.pos
	if clause.Target = p.targets(); clause.Target == nil || !p.accept(token.In) {
		p.explainMissingIn(start)
		p.explainTargets(start, looped)
		return nil
	}
	if clause.Iter = p.disjunction(); clause.Iter == nil {
		return nil
	}
	conditions := p.arena.exprs.begin()
	for keyword := p.pos; p.accept(token.If); keyword = p.pos {
		condition := p.disjunction()
		if condition == nil {
			p.reset(keyword)
			break
		}
		conditions.add(condition)
	}
	clause.Ifs = conditions.finish()
	return clause
}
