package codegen

// Generic functions, classes and aliases. Each is defined inside a function
// that makes its type parameters, and that is called at once.

import (
	"math/bits"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// genericScope pushes the function whose body is what define emits.
func (g *generator) genericScope(node ast.Stmt, firstLine int32, define func()) {
	g.enter(g.table.ScopeOf(node, symtable.TypeParameters), firstLine)
	g.at = node.Pos()
	define()
	g.implicitReturn(false)
	g.makeFunction(g.leave(), 0)
}

func (g *generator) genericFunction(node ast.Stmt, s *ast.FunctionDef, firstLine int32, define func(functionParts)) {
	if g.target.NullBelowCallable {
		g.emit(op.PushNull)
	}
	// The defaults are evaluated outside, and passed in.
	parts := g.defaults(s.Args)
	passed := bits.OnesCount(uint(parts))
	if passed == 2 {
		g.swap()
	}
	g.genericScope(node, firstLine, func() {
		g.typeParams(s.TypeParams)
		for slot := range passed {
			g.emitArg(op.LoadFast, slot)
		}
		define(parts)
		g.swap()
		g.intrinsic("INTRINSIC_SET_FUNCTION_TYPE_PARAMS", op.Invalid)
		g.u.ArgCount = passed // only now: to super(), these are not arguments
	})
	if passed > 0 {
		g.emitArg(op.Swap, passed+1)
	}
	switch {
	case g.target.NullBelowCallable:
		g.call(passed)
	case passed > 0:
		g.callWithSelf(passed - 1)
	default:
		g.emit(op.PushNull)
		g.call(0)
	}
}

// genericClass adds Generic[…] to the bases.
func (g *generator) genericClass(s *ast.ClassDef, firstLine int32) {
	params, base := g.ident(symtable.TypeParams), g.ident(symtable.GenericBase)
	g.callable(func() {
		g.genericScope(s, firstLine, func() {
			g.typeParams(s.TypeParams)
			g.store(params)
			g.startClass(s, firstLine)
			g.load(params)
			g.intrinsic("INTRINSIC_SUBSCRIPT_GENERIC", op.Invalid)
			g.store(base)
			g.checkKeywords(s.Keywords)
			g.callWith(2, append(slices.Clip(s.Bases), &ast.Name{Span: s.Span, ID: base, Ctx: ast.Load}), s.Keywords)
		})
	})
	g.call(0)
}

func (g *generator) typeAlias(s *ast.TypeAlias) {
	name := s.Name.(*ast.Name).ID
	define := func() {
		g.loadConst(g.nameConst(name))
		if len(s.TypeParams) > 0 {
			g.typeParams(s.TypeParams)
		} else {
			g.loadConst(code.None)
		}
		g.lazyValue(g.table.ScopeOf(s, symtable.TypeAlias), s.Span, func() {
			g.markNoDocstring()
			g.expr(s.Value)
		})
		g.emitArg(op.BuildTuple, 3)
		g.intrinsic("INTRINSIC_TYPEALIAS", op.Invalid)
	}
	if len(s.TypeParams) > 0 {
		g.callable(func() { g.genericScope(s, s.Line, define) })
		g.call(0)
	} else {
		define()
	}
	g.store(name)
}

// typeParams binds each parameter, and pushes a tuple of them all.
func (g *generator) typeParams(params []ast.TypeParam) {
	outer, seenDefault := g.at, false
	for _, param := range params {
		g.at = param.Pos()
		var name *ast.Ident
		var bound, fallback ast.Expr
		var maker string
		switch param := param.(type) {
		case *ast.TypeVar:
			name, bound, fallback, maker = param.Name, param.Bound, param.DefaultValue, "INTRINSIC_TYPEVAR"
		case *ast.ParamSpec:
			name, fallback, maker = param.Name, param.DefaultValue, "INTRINSIC_PARAMSPEC"
		case *ast.TypeVarTuple:
			name, fallback, maker = param.Name, param.DefaultValue, "INTRINSIC_TYPEVARTUPLE"
		}
		g.loadConst(g.nameConst(name))
		if bound != nil {
			g.typeVariable(param, symtable.TypeBound, bound)
			maker = "INTRINSIC_TYPEVAR_WITH_BOUND"
			if isTuple(bound) {
				maker = "INTRINSIC_TYPEVAR_WITH_CONSTRAINTS"
			}
		}
		g.intrinsic(maker, op.Invalid)
		if fallback != nil {
			g.typeVariable(param, symtable.TypeDefault, fallback)
			g.intrinsic("INTRINSIC_SET_TYPEPARAM_DEFAULT", op.Invalid)
			seenDefault = true
		} else if seenDefault {
			source.Failf(g.at, "non-default type parameter '%s' follows default type parameter", name.Text)
		}
		g.dup()
		g.store(name)
	}
	g.at = params[0].Pos()
	g.emitArg(op.BuildTuple, len(params))
	g.at = outer
}

func isTuple(e ast.Expr) bool {
	_, tuple := e.(*ast.Tuple)
	return tuple
}

func (g *generator) typeVariable(param ast.TypeParam, kind symtable.Kind, e ast.Expr) {
	at := param.Pos()
	if g.target.TypeParameterDefaults {
		at = e.Pos()
	}
	g.lazyValue(g.table.ScopeOf(param, kind), at, func() { g.annotationValue(e) })
}

// lazyValue pushes a function that returns what evaluate pushes.
func (g *generator) lazyValue(scope *symtable.Scope, at source.Span, evaluate func()) {
	outer := g.at
	g.at = at
	var parts functionParts
	if g.target.DefersAnnotations {
		g.loadConst(code.Tuple{code.Int(formatValue)})
		parts = hasDefaults
	}
	g.enterAnnotationScope(scope, at)
	evaluate()
	g.emit(op.ReturnValue)
	g.implicitReturn(true)
	g.makeFunction(g.leave(), parts)
	g.at = outer
}
