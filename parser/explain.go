package parser

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// An explainer is the state of the second pass, which follows a failure.
//
// Each method named explain… looks for certain mistakes, and ends the pass if it
// finds one. Those that take a position start there, may leave the parser
// anywhere, and do nothing in the first pass. The rest start at the current
// token, come back to it, and are called only while explaining.
//
// The order of the checks matters, and so does how far each looks: both decide
// which message CPython gives, and where.
type explainer struct {
	explaining bool
	// memo holds what has been parsed of the current statement. The checks go
	// over the same tokens many times, and brackets would multiply that.
	memo map[memoKey]memoEntry
	// fuel bounds the work, so that the pass is linear for any input.
	fuel int
}

const fuelPerToken = 64

type memoRule uint8

const (
	expressionRule memoRule = iota
	primaryRule
)

type memoKey struct {
	pos  int32
	rule memoRule
}

type memoEntry struct {
	result ast.Expr
	end    int
}

func (p *parser) startExplaining() {
	p.explainer, p.diamond = explainer{explaining: true}, false
	p.remember()
}

// remember starts the memo. The few checks that some targets make in the first
// pass call it too, once that pass is bound to fail.
func (p *parser) remember() {
	if p.memo == nil {
		p.memo, p.fuel = map[memoKey]memoEntry{}, fuelPerToken*(len(p.tokens)+100)
	}
}

// recall parses by rule, unless it has done so here before.
func (p *parser) recall(rule memoRule, parse func(*parser) ast.Expr) ast.Expr {
	if p.fuel--; p.fuel < 0 {
		p.fail()
	}
	key := memoKey{int32(p.pos), rule}
	entry, ok := p.memo[key]
	if !ok {
		entry = memoEntry{parse(p), p.pos}
		p.memo[key] = entry
	}
	p.reset(entry.end)
	return entry.result
}

// forget empties the memo between statements.
func (p *parser) forget() {
	const small = 32 // a map that has grown beyond this is slow to clear
	if len(p.memo) > small {
		p.memo = map[memoKey]memoEntry{}
	} else if p.memo != nil {
		clear(p.memo)
	}
}

// revisit moves to start, if this is the second pass, and reports whether it is.
func (p *parser) revisit(start int) bool {
	if p.explaining {
		p.reset(start)
	}
	return p.explaining
}

// quietly parses an expression without looking for mistakes in it.
func (p *parser) quietly() ast.Expr {
	p.explaining = false
	defer func() { p.explaining = true }()
	return p.conditional()
}

// attempt runs a rule that fails by bailing out, and reports success.
func (p *parser) attempt(rule func()) bool {
	ok := p.catch(rule)
	if p.err != nil {
		p.fail()
	}
	return ok
}

// explainHere reports at the current token, if this is the second pass.
func (p *parser) explainHere(format string, args ...any) {
	if p.explaining {
		p.raise(source.SyntaxError, p.tokenPosition(p.token()), format, args...)
	}
}

// expressionNames holds what messages call each class of expression.
var expressionNames = map[string]string{
	"Attribute": "attribute", "Subscript": "subscript", "Starred": "starred", "Name": "name", "List": "list",
	"Tuple": "tuple", "Lambda": "lambda", "Call": "function call", "BoolOp": "expression", "BinOp": "expression",
	"UnaryOp": "expression", "GeneratorExp": "generator expression", "Yield": "yield expression",
	"YieldFrom": "yield expression", "Await": "await expression", "ListComp": "list comprehension",
	"SetComp": "set comprehension", "DictComp": "dict comprehension", "Dict": "dict literal", "Set": "set display",
	"JoinedStr": "f-string expression", "TemplateStr": "t-string expression", "Constant": "literal",
	"Compare": "comparison", "IfExp": "conditional expression", "NamedExpr": "named expression",
}

func describe(e ast.Expr) string {
	if constant, ok := e.(*ast.Constant); ok {
		switch constant.Value {
		case code.None:
			return "None"
		case code.Bool(true):
			return "True"
		case code.Bool(false):
			return "False"
		case code.Ellipsis:
			return "ellipsis"
		}
	}
	return expressionNames[e.Class().Name]
}
