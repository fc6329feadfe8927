package codegen

// F-strings and template strings.

import (
	"strings"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
)

func (g *generator) joinedStr(e *ast.JoinedStr) {
	switch n := len(e.Values); {
	case n > assemble.MaxStackItems:
		g.loadConst(code.Str(""))
		g.loadMethod(g.ident("join"))
		g.emitArg(op.BuildList, 0)
		for _, part := range e.Values {
			g.expr(part)
			g.emitArg(op.ListAppend, 1)
		}
		if g.target.Has(op.CallMethod) {
			g.emitArg(op.CallMethod, 1)
		} else {
			g.call(1)
		}
	case n == 0 && g.target.LoadsEmptyFString:
		g.loadConst(code.Str(""))
	default:
		g.exprs(e.Values)
		if n != 1 {
			g.emitArg(op.BuildString, n)
		}
	}
}

// conversionNumber returns 1, 2 and 3 for !s, !r and !a, and 0 for none.
func conversionNumber(conversion int) int { return 1 + strings.IndexRune("sra", rune(conversion)) }

func (g *generator) formattedValue(e *ast.FormattedValue) {
	const hasSpec = 4 // in FORMAT_VALUE's argument
	g.expr(e.Value)
	conversion, combined := conversionNumber(e.Conversion), g.target.Has(op.FormatValue)
	if conversion != 0 && !combined {
		g.emitArg(op.ConvertValue, conversion)
	}
	format := op.FormatSimple
	if e.FormatSpec != nil {
		g.expr(e.FormatSpec)
		format, conversion = op.FormatWithSpec, conversion|hasSpec
	}
	if combined {
		g.emitArg(op.FormatValue, conversion)
	} else {
		g.emit(format)
	}
}

// templateStr pushes a tuple of strings, one more than there are
// interpolations, and then a tuple of those.
func (g *generator) templateStr(e *ast.TemplateStr) {
	var interpolations []ast.Expr
	texts := 0
	padText := func() {
		if texts == len(interpolations) {
			g.loadConst(code.Str(""))
			texts++
		}
	}
	for _, part := range e.Values {
		if isConstant(part) {
			g.expr(part)
			texts++
		} else {
			padText()
			interpolations = append(interpolations, part)
		}
	}
	padText()
	g.emitArg(op.BuildTuple, texts)
	g.exprs(interpolations)
	g.emitArg(op.BuildTuple, len(interpolations))
	g.emit(op.BuildTemplate)
}

func (g *generator) interpolation(e *ast.Interpolation) {
	g.expr(e.Value)
	g.loadConst(e.Str)
	operands := 2
	if e.FormatSpec != nil {
		g.expr(e.FormatSpec)
		operands++
	}
	g.emitArg(op.BuildInterpolation, conversionNumber(e.Conversion)<<2|operands)
}
