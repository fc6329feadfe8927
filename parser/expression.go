package parser

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// startsExpression marks the tokens that can begin a star_expression.
var startsExpression = [256]bool{
	token.Name: true, token.Number: true, token.String: true, token.FStringStart: true, token.TStringStart: true,
	token.LParen: true, token.LBracket: true, token.LBrace: true, token.Ellipsis: true, token.None: true,
	token.True: true, token.False: true, token.Plus: true, token.Minus: true, token.Tilde: true, token.Not: true,
	token.Await: true, token.Lambda: true, token.Star: true,
}

// standsAlone marks the tokens that are an expression by themselves.
var standsAlone = [256]bool{token.Name: true, token.Number: true, token.String: true, token.None: true, token.True: true, token.False: true}

// endsExpression marks common tokens that no expression can go on with.
var endsExpression = [256]bool{
	token.Comma: true, token.RParen: true, token.RBracket: true, token.RBrace: true, token.Equal: true, token.Colon: true, token.Newline: true,
}

// starExpressions parses:
//
//	star_expressions = star_expression { "," star_expression } [ "," ]
func (p *parser) starExpressions() ast.Expr {
	start := p.pos
	first := p.starExpression()
	if first == nil || p.kind != token.Comma {
		return first
	}
	return p.restOfTuple(start, first, (*parser).starExpression)
}

// expressions is starExpressions with no stars.
func (p *parser) expressions() ast.Expr { return p.tupleOf((*parser).expression) }

// tupleOf parses one item or, if a comma follows, a tuple with no brackets.
func (p *parser) tupleOf(item func(*parser) ast.Expr) ast.Expr {
	start := p.pos
	first := item(p)
	if first == nil || p.kind != token.Comma {
		return first
	}
	return p.restOfTuple(start, first, item)
}

func (p *parser) restOfTuple(start int, first ast.Expr, item func(*parser) ast.Expr) ast.Expr {
	return p.newTuple(start, p.restOfItems(first, item))
}

// newTuple makes the node that runs from start to the last token taken.
func (p *parser) newTuple(start int, items []ast.Expr) *ast.Tuple {
	tuple := p.arena.tuple.New()
	tuple.Span, tuple.Elts = p.span(start), items
	return tuple
}

// restOfItems parses what follows the first item in:
//
//	items = item { "," item } [ "," ]
func (p *parser) restOfItems(first ast.Expr, item func(*parser) ast.Expr) []ast.Expr {
	items := p.arena.exprs.begin()
	items.add(first)
	for p.accept(token.Comma) {
		start := p.pos
		e := item(p)
		if e == nil {
			p.reset(start)
			break
		}
		items.add(e)
	}
	return items.finish()
}

// starExpression parses:
//
//	star_expression = "*" bitwise_or | expression
func (p *parser) starExpression() ast.Expr {
	if p.kind == token.Star {
		return p.starred((*parser).bitwiseOr)
	}
	return p.expression()
}

// starNamedExpression parses:
//
//	star_named_expression = "*" bitwise_or | named_expression
func (p *parser) starNamedExpression() ast.Expr {
	if p.kind == token.Star {
		return p.starred((*parser).bitwiseOr)
	}
	return p.namedExpression()
}

// starred parses a star, which is the current token, and its operand.
func (p *parser) starred(operand func(*parser) ast.Expr) ast.Expr {
	start := p.pos
	p.next()
	value := operand(p)
	if value == nil {
		return nil
	}
	return &ast.Starred{Span: p.span(start), Value: value}
}

// namedExpression is assignmentExpression where "=" may be meant as "==".
func (p *parser) namedExpression() ast.Expr {
	if p.explaining {
		p.explainNamedExpression()
	}
	return p.assignmentExpression()
}

func (p *parser) atWalrus() bool { return p.kind == token.Name && p.peek() == token.ColonEqual }

// assignmentExpression parses:
//
//	named_expression = [ NAME ":=" ] expression
func (p *parser) assignmentExpression() ast.Expr {
	if !p.atWalrus() {
		if e := p.expression(); p.kind != token.ColonEqual {
			return e
		}
		return nil
	}
	start := p.pos
	target := p.name()
	target.Ctx = ast.Store
	p.next()
	value := p.expression()
	if value == nil {
		return nil
	}
	return &ast.NamedExpr{Span: p.span(start), Target: target, Value: value}
}

// yield parses:
//
//	yield_expr = "yield" ( "from" expression | [ star_expressions ] )
func (p *parser) yield() ast.Expr {
	start := p.pos
	p.next()
	if p.accept(token.From) {
		if value := p.expression(); value != nil {
			return &ast.YieldFrom{Span: p.span(start), Value: value}
		}
		p.reset(start + 1)
	}
	value := p.optional((*parser).starExpressions)
	return &ast.Yield{Span: p.span(start), Value: value}
}

// expression parses:
//
//	expression = lambda | disjunction [ "if" disjunction "else" expression ]
func (p *parser) expression() ast.Expr {
	if p.memo != nil {
		return p.recall(expressionRule, (*parser).explainedExpression)
	}
	// Most expressions are one token.
	if standsAlone[p.kind] && endsExpression[p.peek()] {
		if p.kind == token.Name {
			return p.name()
		}
		return p.atom()
	}
	return p.conditional()
}

func (p *parser) conditional() ast.Expr {
	if p.kind == token.Lambda {
		return p.nested((*parser).lambda)
	}
	start := p.pos
	body := p.operation(disjunction)
	if body == nil || p.kind != token.If {
		return body
	}
	keyword := p.pos
	p.next()
	if test := p.operation(disjunction); test != nil && p.accept(token.Else) {
		if orElse := p.nested((*parser).expression); orElse != nil {
			return &ast.IfExp{Span: p.span(start), Test: test, Body: body, OrElse: orElse}
		}
	}
	p.reset(keyword)
	return body
}

// A precedence says how tightly an operator binds.
type precedence uint8

const (
	disjunction precedence = iota + 1 // or
	conjunction                       // and
	inversion                         // not
	comparison                        // < in is …
	bitwiseOr                         // |
	bitwiseXor                        // ^
	bitwiseAnd                        // &
	shift                             // << >>
	sum                               // + -
	term                              // * / // % @
	factor                            // unary + - ~
	power                             // **
)

// precedences is zero for a token that is not an infix operator.
var precedences = [256]precedence{
	token.Or: disjunction, token.And: conjunction,
	token.Less: comparison, token.Greater: comparison, token.EqualEqual: comparison, token.NotEqual: comparison,
	token.LessEqual: comparison, token.GreaterEqual: comparison, token.In: comparison, token.Is: comparison, token.Not: comparison,
	token.Bar: bitwiseOr, token.Caret: bitwiseXor, token.Ampersand: bitwiseAnd,
	token.LeftShift: shift, token.RightShift: shift, token.Plus: sum, token.Minus: sum,
	token.Star: term, token.Slash: term, token.DoubleSlash: term, token.Percent: term, token.At: term,
	token.DoubleStar: power,
}

var binaryOperators = [...]ast.Operator{
	token.Plus: ast.Add, token.Minus: ast.Sub, token.Star: ast.Mult, token.At: ast.MatMult, token.Slash: ast.Div,
	token.Percent: ast.Modulo, token.DoubleStar: ast.Pow, token.LeftShift: ast.LShift, token.RightShift: ast.RShift,
	token.Bar: ast.BitOr, token.Caret: ast.BitXor, token.Ampersand: ast.BitAnd, token.DoubleSlash: ast.FloorDiv,
}

var unaryOperators = [...]ast.UnaryOperator{token.Plus: ast.UAdd, token.Minus: ast.USub, token.Tilde: ast.Invert, token.Not: ast.Not}

var comparisonOperators = [...]ast.CmpOperator{
	token.Less: ast.Lt, token.Greater: ast.Gt, token.EqualEqual: ast.Eq, token.NotEqual: ast.NotEq,
	token.LessEqual: ast.LtE, token.GreaterEqual: ast.GtE, token.In: ast.In, token.Is: ast.Is, token.Not: ast.NotIn,
}

func (p *parser) disjunction() ast.Expr { return p.operation(disjunction) }
func (p *parser) bitwiseOr() ast.Expr   { return p.operation(bitwiseOr) }

// operation parses an expression whose operators bind at least as tightly as
// floor, by precedence climbing.
func (p *parser) operation(floor precedence) ast.Expr {
	start := p.pos
	var left ast.Expr
	// An operator above the ceiling has been tried by an operand, and failed.
	ceiling := power
	switch p.kind {
	case token.Not:
		if floor > inversion {
			return nil
		}
		left, ceiling = p.unary(inversion), conjunction
	case token.Plus, token.Minus, token.Tilde:
		left, ceiling = p.unary(factor), term
	case token.Await:
		p.next()
		if value := p.primary(); value != nil {
			left = &ast.Await{Span: p.span(start), Value: value}
		}
	default:
		left = p.primary()
	}
	for links := 0; left != nil; links++ {
		operator, level := p.pos, precedences[p.kind]
		if level < floor || level > ceiling {
			break
		}
		p.checkChain(links)
		var whole ast.Expr
		switch level {
		case disjunction, conjunction:
			whole, ceiling = p.booleanOperation(start, left, level), level-1
		case comparison:
			whole, ceiling = p.comparison(start, left), level-1
		default:
			whole, ceiling = p.binaryOperation(start, left, level), min(level, term)
		}
		if whole == nil {
			p.reset(operator)
			break
		}
		left = whole
	}
	return left
}

// operand parses the operand of an operator that groups to the right.
func (p *parser) operand(floor precedence) ast.Expr {
	p.descend()
	e := p.operation(floor)
	p.depth--
	return e
}

func (p *parser) unary(level precedence) ast.Expr {
	start, op := p.pos, unaryOperators[p.kind]
	p.next()
	if p.explaining && level == factor {
		p.explainMisplacedNot()
	}
	operand := p.operand(level)
	if operand == nil {
		return nil
	}
	return p.arena.unaryOp.Put(ast.UnaryOp{Span: p.span(start), Op: op, Operand: operand})
}

func (p *parser) binaryOperation(start int, left ast.Expr, level precedence) ast.Expr {
	op := binaryOperators[p.kind]
	p.next()
	if p.explaining && (level == sum || level == term) {
		p.explainMisplacedNot()
	}
	right := p.operand(min(level+1, factor))
	if right == nil {
		return nil
	}
	e := p.arena.binOp.New()
	e.Span, e.Left, e.Op, e.Right = p.span(start), left, op, right
	return e
}

func (p *parser) booleanOperation(start int, first ast.Expr, level precedence) ast.Expr {
	keyword, op := p.kind, ast.Or
	if level == conjunction {
		op = ast.And
	}
	values := p.arena.exprs.begin()
	values.add(first)
	for operator := p.pos; p.accept(keyword); operator = p.pos {
		value := p.operation(level + 1)
		if value == nil {
			p.reset(operator)
			break
		}
		values.add(value)
	}
	if values.len() == 1 {
		return nil
	}
	return p.arena.boolOp.Put(ast.BoolOp{Span: p.span(start), Op: op, Values: values.finish()})
}

func (p *parser) comparison(start int, left ast.Expr) ast.Expr {
	ops, operands := p.arena.cmpOps.begin(), p.arena.exprs.begin()
	for precedences[p.kind] == comparison {
		operator := p.pos
		var right ast.Expr
		op, ok := p.comparisonOperator()
		if ok {
			right = p.operation(bitwiseOr)
		}
		if right == nil {
			p.reset(operator)
			break
		}
		ops.add(op)
		operands.add(right)
	}
	if ops.len() == 0 {
		return nil
	}
	return p.arena.compare.Put(ast.Compare{Span: p.span(start), Left: left, Ops: ops.finish(), Comparators: operands.finish()})
}

// comparisonOperator parses:
//
//	comparison_operator = "<" | ">" | "==" | "!=" | "<=" | ">=" | [ "not" ] "in" | "is" [ "not" ]
func (p *parser) comparisonOperator() (op ast.CmpOperator, ok bool) {
	op = comparisonOperators[p.kind]
	if op == ast.NotEq && (p.text() == "<>") != p.diamond {
		if p.diamond {
			p.errorAtFurthest("with Barry as BDFL, use '<>' instead of '!='")
		}
		if p.explaining && p.errors.Diamond {
			p.errorHere("invalid syntax.  Maybe you meant '!=' instead of '<>'?")
		}
		return op, false
	}
	p.next()
	if op == ast.Is && p.accept(token.Not) {
		return ast.IsNot, true
	}
	return op, op != ast.NotIn || p.accept(token.In)
}
