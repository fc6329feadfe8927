package codegen

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// A functionParts says which of a new function's attributes are on the stack,
// where they stand in this order from the bottom.
type functionParts int

const (
	hasDefaults        functionParts = 1
	hasKeywordDefaults functionParts = 2
	hasAnnotations     functionParts = 4
	hasAnnotate        functionParts = 16
	hasClosure         functionParts = 8
)

// functionDef takes the node, which is what opens the scopes, and its fields.
func (g *generator) functionDef(node ast.Stmt, s *ast.FunctionDef) {
	g.checkParameters(s.Args)
	g.checkNotDebug(s.Name, ast.Store)
	g.exprs(s.DecoratorList)
	firstLine := firstLineOf(s.Span, s.DecoratorList)
	define := func(parts functionParts) {
		parts |= g.signatureAnnotations(s)
		g.makeFunction(g.functionBody(g.table.ScopeOf(node, symtable.Function), s, firstLine), parts)
	}
	if len(s.TypeParams) > 0 {
		g.genericFunction(node, s, firstLine, define)
	} else {
		define(g.defaults(s.Args))
	}
	g.decorate(s.DecoratorList)
	g.store(s.Name)
}

func firstLineOf(definition source.Span, decorators []ast.Expr) int32 {
	if len(decorators) > 0 {
		return decorators[0].Pos().Line
	}
	return definition.Line
}

// decorate calls the decorators that wait on the stack, innermost first.
func (g *generator) decorate(decorators []ast.Expr) {
	outer := g.at
	for _, decorator := range slices.Backward(decorators) {
		if g.target.LocatesDecoratorCalls {
			g.at = decorator.Pos()
		}
		g.callWithSelf(0)
	}
	g.at = outer
}

func (g *generator) functionBody(scope *symtable.Scope, s *ast.FunctionDef, firstLine int32) *code.Code {
	g.enter(scope, firstLine)
	g.setSignature(s.Args)
	body := s.Body
	switch doc := symtable.Docstring(body); {
	case doc != nil && g.Optimize < 2:
		g.u.Consts.Add(g.docstring(doc))
		if g.target.FlagsMethodsAndDocstrings {
			g.u.Flags |= code.HasDocstring
		}
		body = body[1:]
	case doc != nil && g.target.DropsDocstringLine:
		body = body[1:]
		fallthrough
	default:
		g.markNoDocstring()
	}
	if g.u.stopIteration != 0 {
		g.pushBlock(controlBlock{kind: countedOnly})
	}
	if g.target.LabelsFunctionBody {
		g.bind(g.label())
	}
	g.stmts(body)
	g.guardStopIteration()
	g.implicitReturn(true)
	return g.leave()
}

// markNoDocstring keeps a string from being the first constant, on a target where that makes it the docstring.
func (g *generator) markNoDocstring() {
	if !g.target.FlagsMethodsAndDocstrings {
		g.u.Consts.Add(code.None)
	}
}

func (g *generator) lambda(e *ast.Lambda) {
	g.checkParameters(e.Args)
	parts := g.defaults(e.Args)
	g.enter(g.table.ScopeOf(e, symtable.Lambda), e.Line)
	g.setSignature(e.Args)
	g.markNoDocstring()
	g.expr(e.Body)
	if !g.u.scope.Generator {
		g.relocate(e.Body.Pos())
		g.emit(op.ReturnValue)
	}
	g.implicitReturn(!g.u.scope.Generator)
	g.makeFunction(g.leave(), parts)
}

func (g *generator) setSignature(args *ast.Arguments) {
	u := g.u
	u.PosOnlyArgCount, u.KwOnlyArgCount = len(args.PosOnlyArgs), len(args.KwOnlyArgs)
	u.ArgCount = len(args.PosOnlyArgs) + len(args.Args)
	if args.VarArg != nil {
		u.Flags |= code.VarArgs
	}
	if args.KwArg != nil {
		u.Flags |= code.VarKeywords
	}
}

func (g *generator) checkParameters(args *ast.Arguments) {
	if g.target.ChecksContextInSymtable {
		return
	}
	outer := g.at
	for arg := range symtable.Parameters(args) {
		g.relocate(arg.Span)
		g.checkNotDebug(arg.Arg, ast.Store)
	}
	g.at = outer
}

// defaults pushes a tuple of the positional defaults and a dict of the
// keyword-only ones, where there are any.
func (g *generator) defaults(args *ast.Arguments) (parts functionParts) {
	if len(args.Defaults) > 0 {
		g.exprs(args.Defaults)
		g.emitArg(op.BuildTuple, len(args.Defaults))
		parts |= hasDefaults
	}
	var names code.Tuple
	keysApart := g.target.Has(op.BuildConstKeyMap)
	for i, value := range args.KwDefaults {
		if value == nil {
			continue
		}
		names = append(names, g.privateNameConst(args.KwOnlyArgs[i].Arg))
		if !keysApart {
			g.loadConst(names[len(names)-1])
		}
		g.expr(value)
	}
	if len(names) == 0 {
		return parts
	}
	if keysApart {
		g.loadConst(names)
	}
	g.emitArg(g.either(op.BuildConstKeyMap, op.BuildMap), len(names))
	return parts | hasKeywordDefaults
}

// makeFunction makes a function of c, the parts on the stack, and the cells that c captures.
func (g *generator) makeFunction(c *code.Code, parts functionParts) {
	captured := 0
	for _, local := range c.Locals {
		if local.Kind&code.Free != 0 {
			g.loadCell(g.ident(local.Name))
			captured++
		}
	}
	if captured > 0 {
		g.emitArg(op.BuildTuple, captured)
		parts |= hasClosure
	}
	g.loadConst(g.twins.canonical(c))
	switch {
	case !g.target.PassesQualname:
	case c.Flags&code.Optimized == 0: // a class body
		g.loadConst(g.constants.Str(c.Name))
	default:
		g.loadConst(g.constants.Str(c.Qualname))
	}
	if !g.target.Has(op.SetFunctionAttribute) {
		g.emitArg(op.MakeFunction, int(parts))
		return
	}
	g.emit(op.MakeFunction)
	for _, part := range [...]functionParts{hasClosure, hasAnnotate, hasAnnotations, hasKeywordDefaults, hasDefaults} {
		if parts&part != 0 {
			g.emitArg(op.SetFunctionAttribute, int(part))
		}
	}
}
