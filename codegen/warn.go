package codegen

// Warnings about code that is valid, but is almost certainly a slip.

import (
	"fmt"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// warnf reports a warning once, though its code may be compiled twice.
func (g *generator) warnf(at source.Span, format string, args ...any) {
	if g.Warn == nil {
		return
	}
	w := source.Warning{Class: source.SyntaxWarning, Message: fmt.Sprintf(format, args...), Filename: g.Filename, Position: at.Position()}
	if g.warned[w] {
		return
	}
	if g.warned == nil {
		g.warned = map[source.Warning]bool{}
	}
	g.warned[w] = true
	if err := g.Warn(w); err != nil {
		source.Fail(err)
	}
}

// typeOf returns the name of the type of e, if its syntax settles that.
func typeOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Constant:
		return constantType(e.Value)
	case *ast.Tuple:
		return "tuple"
	case *ast.List, *ast.ListComp:
		return "list"
	case *ast.Dict, *ast.DictComp:
		return "dict"
	case *ast.Set, *ast.SetComp:
		return "set"
	case *ast.GeneratorExp:
		return "generator"
	case *ast.Lambda:
		return "function"
	case *ast.JoinedStr, *ast.FormattedValue:
		return "str"
	case *ast.TemplateStr, *ast.Interpolation:
		return "string.templatelib.Template"
	}
	return ""
}

func constantType(value code.Const) string {
	switch value.(type) {
	case code.NoneType:
		return "NoneType"
	case code.EllipsisType:
		return "ellipsis"
	case code.Bool:
		return "bool"
	case code.Int, code.BigInt:
		return "int"
	case code.Float:
		return "float"
	case code.Complex:
		return "complex"
	case code.Str:
		return "str"
	case code.Bytes:
		return "bytes"
	case code.Tuple:
		return "tuple"
	case code.FrozenSet:
		return "frozenset"
	}
	return ""
}

func (g *generator) checkCallable(e ast.Expr) {
	if name := typeOf(e); name != "" && name != "function" {
		g.warnf(g.blame(e), "'%s' object is not callable; perhaps you missed a comma?", name)
	}
}

// blame returns where a warning about a part of the current construct points.
func (g *generator) blame(part ast.Expr) source.Span {
	if g.target.LocatesEveryInstruction {
		return part.Pos()
	}
	return g.at
}

func (g *generator) checkSubscript(e *ast.Subscript) {
	switch container := typeOf(e.Value); container {
	case "", "dict":
	case "str", "bytes", "tuple", "list":
		if index := typeOf(e.Slice); index != "" && index != "int" && index != "bool" {
			g.warnf(g.blame(e.Value), "%s indices must be integers or slices, not %s; perhaps you missed a comma?", container, index)
		}
	default:
		g.warnf(g.blame(e.Value), "'%s' object is not subscriptable; perhaps you missed a comma?", container)
	}
}

func (g *generator) checkAssert(s *ast.Assert) {
	items := 0
	switch test := s.Test.(type) {
	case *ast.Tuple:
		items = len(test.Elts)
	case *ast.Constant:
		tuple, _ := test.Value.(code.Tuple)
		items = len(tuple)
	}
	if items > 0 {
		g.warnf(s.Span, "assertion is always true, perhaps remove parentheses?")
	}
}

// checkIdentityTests warns of "is" with a value whose identity is not defined.
func (g *generator) checkIdentityTests(e *ast.Compare) {
	left := e.Left
	for i, operator := range e.Ops {
		if operator == ast.Is || operator == ast.IsNot {
			for _, operand := range [...]ast.Expr{left, e.Comparators[i]} {
				if g.isLiteral(operand) {
					g.warnOfIdentityTest(e, operator, operand)
					return
				}
			}
		}
		left = e.Comparators[i]
	}
}

func (g *generator) isLiteral(e ast.Expr) bool {
	if tuple, ok := e.(*ast.Tuple); ok && g.target.FoldsOnGraph {
		_, constant := g.constantsOf(tuple.Elts)
		return constant
	}
	name := typeOf(e)
	return isConstant(e) && name != "NoneType" && name != "bool" && name != "ellipsis"
}

func (g *generator) warnOfIdentityTest(e *ast.Compare, operator ast.CmpOperator, literal ast.Expr) {
	written, meant, what := "is", "==", "a"
	if operator == ast.IsNot {
		written, meant = "is not", "!="
	}
	if g.target.NamesLiteralType {
		what = "'" + typeOf(literal) + "'"
	}
	g.warnf(e.Span, "%q with %s literal. Did you mean %q?", written, what, meant)
}
