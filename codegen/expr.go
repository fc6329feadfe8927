package codegen

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/internal/fold"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

func (g *generator) exprs(list []ast.Expr) {
	for _, e := range list {
		g.expr(e)
	}
}

// expr pushes the value of e or, if e is a target, assigns or deletes it.
func (g *generator) expr(e ast.Expr) {
	outer := g.at
	// Go searches a long switch by halves, so the commonest are apart.
	if name, ok := e.(*ast.Name); ok {
		g.at = name.Span
		g.variable(name.ID, name.Ctx)
	} else if constant, ok := e.(*ast.Constant); ok {
		g.at = constant.Span
		g.constant(constant)
	} else if call, ok := e.(*ast.Call); ok {
		g.at = call.Span
		g.callExpr(call)
	} else if attribute, ok := e.(*ast.Attribute); ok {
		g.at = attribute.Span
		g.attribute(attribute)
	} else {
		g.otherExpr(e)
	}
	g.at = outer
}

func (g *generator) otherExpr(e ast.Expr) {
	g.at = e.Pos()
	switch e := e.(type) {
	case *ast.Subscript:
		g.subscript(e)
	case *ast.Slice:
		g.slice(e)
	case *ast.BinOp:
		g.expr(e.Left)
		g.expr(e.Right)
		g.binary(e.Op, false)
	case *ast.UnaryOp:
		g.expr(e.Operand)
		g.unary(e.Op)
	case *ast.BoolOp:
		g.boolOp(e)
	case *ast.Compare:
		g.compare(e)
	case *ast.IfExp:
		g.ifExp(e)
	case *ast.NamedExpr:
		g.expr(e.Value)
		g.dup()
		g.expr(e.Target)
	case *ast.Tuple:
		g.sequence(e.Elts, e.Ctx, tupleDisplay)
	case *ast.List:
		g.sequence(e.Elts, e.Ctx, listDisplay)
	case *ast.Set:
		g.sequence(e.Elts, ast.Load, setDisplay)
	case *ast.Dict:
		g.dict(e)
	case *ast.JoinedStr:
		g.joinedStr(e)
	case *ast.FormattedValue:
		g.formattedValue(e)
	case *ast.TemplateStr:
		g.templateStr(e)
	case *ast.Interpolation:
		g.interpolation(e)
	case *ast.Lambda:
		g.lambda(e)
	case *ast.ListComp:
		g.comprehension(comprehension{node: e, clauses: e.Generators, element: e.Elt, result: &listDisplay})
	case *ast.SetComp:
		g.comprehension(comprehension{node: e, clauses: e.Generators, element: e.Elt, result: &setDisplay})
	case *ast.DictComp:
		g.comprehension(comprehension{node: e, clauses: e.Generators, element: e.Key, value: e.Value, result: &dictDisplay})
	case *ast.GeneratorExp:
		g.comprehension(comprehension{node: e, clauses: e.Generators, element: e.Elt})
	case *ast.Yield:
		g.yield(e)
	case *ast.YieldFrom:
		g.yieldFrom(e)
	case *ast.Await:
		g.awaitExpr(e)
	case *ast.Starred: // where a star is allowed, the construct around it deals with it
		if e.Ctx == ast.Store {
			source.Failf(e.Span, "starred assignment target must be in a list or tuple")
		}
		source.Failf(e.Span, "can't use starred expression here")
	}
}

// binaryOperators gives each operator's number, which is BINARY_OP's argument,
// and its instructions on a target that has one for each.
var binaryOperators = [...]struct {
	number         fold.BinaryOp
	plain, inPlace op.Op
}{
	ast.Add:      {fold.Add, op.BinaryAdd, op.InplaceAdd},
	ast.Sub:      {fold.Subtract, op.BinarySubtract, op.InplaceSubtract},
	ast.Mult:     {fold.Multiply, op.BinaryMultiply, op.InplaceMultiply},
	ast.MatMult:  {fold.MatMultiply, op.BinaryMatrixMultiply, op.InplaceMatrixMultiply},
	ast.Div:      {fold.TrueDivide, op.BinaryTrueDivide, op.InplaceTrueDivide},
	ast.Modulo:   {fold.Remainder, op.BinaryModulo, op.InplaceModulo},
	ast.Pow:      {fold.Power, op.BinaryPower, op.InplacePower},
	ast.LShift:   {fold.LShift, op.BinaryLshift, op.InplaceLshift},
	ast.RShift:   {fold.RShift, op.BinaryRshift, op.InplaceRshift},
	ast.BitOr:    {fold.Or, op.BinaryOr, op.InplaceOr},
	ast.BitXor:   {fold.Xor, op.BinaryXor, op.InplaceXor},
	ast.BitAnd:   {fold.And, op.BinaryAnd, op.InplaceAnd},
	ast.FloorDiv: {fold.FloorDivide, op.BinaryFloorDivide, op.InplaceFloorDivide},
}

// BINARY_OP numbers the plain operators, then the in-place ones, then subscripting.
const (
	binaryInPlace   = len(binaryOperators)
	binarySubscript = 2 * binaryInPlace
)

func (g *generator) binary(operator ast.Operator, inPlace bool) {
	switch forms, numbered := binaryOperators[operator], g.target.Has(op.BinaryOp); {
	case numbered && inPlace:
		g.emitArg(op.BinaryOp, binaryInPlace+int(forms.number))
	case numbered:
		g.emitArg(op.BinaryOp, int(forms.number))
	case inPlace:
		g.emit(forms.inPlace)
	default:
		g.emit(forms.plain)
	}
}

func (g *generator) unary(operator ast.UnaryOperator) {
	switch operator {
	case ast.Invert:
		g.emit(op.UnaryInvert)
	case ast.USub:
		g.emit(op.UnaryNegative)
	case ast.UAdd:
		g.intrinsic("INTRINSIC_UNARY_POSITIVE", op.UnaryPositive)
	case ast.Not:
		g.toBool()
		g.emit(op.UnaryNot)
	}
}
