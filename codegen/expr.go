package codegen

import (
	"unicode/utf8"

	"github.com/pyc/pyc/code"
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
	g.at = e.Pos()
	switch e := e.(type) {
	case *ast.Name:
		g.variable(e.ID, e.Ctx)
	case *ast.Constant:
		g.constant(e)
	case *ast.Attribute:
		g.attribute(e)
	case *ast.Call:
		g.callExpr(e)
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
	g.at = outer
}

func (g *generator) constant(e *ast.Constant) {
	if !e.Known() && e.Value == code.Const(code.Str("%")) {
		g.noteOrigin("%", code.FromFormat)
	}
	g.loadConst(e.Value)
}

func isConstant(e ast.Expr) bool {
	_, constant := e.(*ast.Constant)
	return constant
}

// constantsOf returns the values of list, if all are constants.
func (g *generator) constantsOf(list []ast.Expr) (code.Tuple, bool) {
	for _, e := range list {
		if !isConstant(e) {
			return nil, false
		}
	}
	values := code.Tuple(g.tuples.Make(len(list)))
	for i, e := range list {
		values[i] = e.(*ast.Constant).Value
	}
	return values, true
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

func (g *generator) attribute(e *ast.Attribute) {
	if e.Ctx == ast.Load && g.superAttribute(e, false) {
		return
	}
	if e.Ctx == ast.Store {
		g.noteStaticAttribute(e)
	}
	g.expr(e.Value)
	if e.Ctx != ast.Del || g.target.HasColumns {
		if e.Ctx == ast.Store && !g.target.HasColumns {
			g.checkNotDebug(e.Attr, e.Ctx)
		}
		g.moveToAttribute(e)
	}
	if e.Ctx == ast.Store {
		g.checkNotDebug(e.Attr, e.Ctx)
	}
	g.emitName(access{ast.Load: op.LoadAttr, ast.Store: op.StoreAttr, ast.Del: op.DeleteAttr}[e.Ctx], e.Attr, 0)
}

// moveToAttribute starts the current location at e's name, if that is on a
// later line, so that a traceback through a chain of calls shows the right one.
func (g *generator) moveToAttribute(e *ast.Attribute) {
	at := &g.at
	if at.Line == e.EndLine {
		return
	}
	at.Line, at.EndLine = e.EndLine, max(at.EndLine, e.EndLine)
	// CPython takes the name's length in characters from a column in bytes.
	if at.Col = e.EndCol - int32(utf8.RuneCountInString(e.Attr.Text)); at.Col < 0 {
		at.Col, at.EndCol = -1, -1
	}
	if at.Line == at.EndLine {
		at.EndCol = max(at.Col, at.EndCol)
	}
}
