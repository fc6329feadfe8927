package codegen

// Annotations. They are evaluated where they stand, or kept as strings, or
// deferred to a function named __annotate__ that builds their dict on demand.

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// The formats that compiled code can give annotations in, as annotationlib numbers them.
const (
	formatValue                = 1
	formatValueWithFakeGlobals = 2
)

// A deferredAnnotation is that of a name in a module or class.
type deferredAnnotation struct {
	*ast.AnnAssign
	// ticket is what the statement adds to __conditional_annotations__ when it runs, or -1 if it always does.
	ticket int
}

// defersAnnotations reports whether modules and classes get an __annotate__ function.
func (g *generator) defersAnnotations() bool {
	return g.target.DefersAnnotations && !g.table.Future.Annotations()
}

// annotation pushes the value of e, or its text.
func (g *generator) annotation(e ast.Expr) {
	if g.table.Future.Annotations() {
		g.u.EmitConst(g.constants.Str(ast.Unparse(e, g.target)), g.annotationTextSpan(e))
	} else {
		g.annotationValue(e)
	}
}

func (g *generator) annotationTextSpan(e ast.Expr) source.Span {
	if g.target.LocatesEveryInstruction {
		return e.Pos()
	}
	return g.at
}

// annotationValue takes "*Ts" as the one item that Ts unpacks to.
func (g *generator) annotationValue(e ast.Expr) {
	g.expr(unstarred(e))
	if isStarred(e) {
		g.emitArg(op.UnpackSequence, 1)
	}
}

// enterAnnotationScope starts a function that evaluates typing syntax. Where
// annotations are deferred it takes a format, and refuses those it cannot give.
func (g *generator) enterAnnotationScope(scope *symtable.Scope, at source.Span) {
	g.enter(scope, at.Line)
	g.at = at
	if !g.target.DefersAnnotations {
		return
	}
	g.u.ArgCount, g.u.PosOnlyArgCount = 1, 1
	supported := g.label()
	g.emitArg(op.LoadFast, 0)
	g.loadInt(formatValueWithFakeGlobals)
	g.comparison(ast.Gt)
	g.jump(op.PopJumpIfFalse, supported)
	g.loadCommon("NotImplementedError")
	g.emitArg(op.RaiseVarargs, 1)
	g.bind(supported)
}

// signatureAnnotations pushes what a function needs for its annotations, if it has any.
func (g *generator) signatureAnnotations(s *ast.FunctionDef) functionParts {
	args := s.Args
	groups := [...][]*ast.Arg{args.Args, args.PosOnlyArgs, {args.VarArg}, args.KwOnlyArgs, {args.KwArg}}
	if g.target.AnnotatesInSourceOrder {
		groups[0], groups[1] = groups[1], groups[0]
	}
	type annotatedName struct {
		name       *ast.Ident
		annotation ast.Expr
	}
	annotated := make([]annotatedName, 0, 8)
	for _, group := range groups {
		for _, arg := range group {
			if arg != nil && arg.Annotation != nil {
				annotated = append(annotated, annotatedName{arg.Arg, arg.Annotation})
			}
		}
	}
	if s.Returns != nil {
		annotated = append(annotated, annotatedName{g.ident("return"), s.Returns})
	}
	if len(annotated) == 0 {
		return 0
	}

	if g.target.DefersAnnotations {
		g.enterAnnotationScope(g.table.ScopeOf(args, symtable.Annotation), s.Span)
		if g.target.NamesAnnotateAfterFunction && (len(s.TypeParams) == 0 || g.u.Qualname != g.u.Name) {
			g.u.Qualname = g.u.Qualname[:len(g.u.Qualname)-len(g.u.Name)] + s.Name.Text + "." + g.u.Name
		}
	}
	for _, arg := range annotated {
		g.loadConst(g.privateNameConst(arg.name))
		g.annotation(arg.annotation)
	}
	if !g.target.DefersAnnotations {
		g.emitArg(op.BuildTuple, 2*len(annotated))
		return hasAnnotations
	}
	g.emitArg(op.BuildMap, len(annotated))
	g.finishAnnotate()
	return hasAnnotate
}

func (g *generator) finishAnnotate() {
	g.emit(op.ReturnValue)
	g.implicitReturn(true)
	g.makeFunction(g.leave(), 0)
}

// setUpAnnotations makes the containers that the annotations of a module or class need.
func (g *generator) setUpAnnotations() {
	if g.u.scope.HasConditionalAnnotations {
		g.emitArg(op.BuildSet, 0)
		g.conditionalAnnotations(ast.Store)
	}
	if !g.defersAnnotations() && g.u.scope.HasAnnotations {
		g.emit(op.SetupAnnotations)
	}
}

// conditionalAnnotations accesses the set of the annotated statements that have run.
func (g *generator) conditionalAnnotations(ctx ast.ExprContext) {
	name, owner := g.ident(symtable.ConditionalAnnotations), g.u.scope
	switch {
	case owner.Kind == symtable.Module:
		g.emitName(nameAccess[ctx], name, 0)
	case owner.Kind == symtable.Class:
		g.emitArg(cellAccess[ctx], g.cellIndex(name, symtable.Cell))
	case owner.Parent.Kind == symtable.Class:
		g.emitArg(cellAccess[ctx], g.cellIndex(name, symtable.Free))
	default:
		g.emitName(globalAccess[ctx], name, 0)
	}
}

func (g *generator) annAssign(s *ast.AnnAssign) {
	if s.Value != nil {
		g.expr(s.Value)
		g.expr(s.Target)
	}
	kept := !g.u.scope.Kind.HasFastLocals()
	switch target := s.Target.(type) {
	case *ast.Name:
		g.checkNotDebug(target.ID, ast.Store)
		if s.Simple && kept {
			g.keepAnnotation(s, target.ID)
		}
	case *ast.Attribute:
		g.checkNotDebug(target.Attr, ast.Store)
		if s.Value == nil {
			g.evaluate(target.Value)
		}
	case *ast.Subscript:
		if s.Value == nil {
			g.evaluate(target.Value)
			g.evaluateIndex(target.Slice)
		}
	}
	if !s.Simple && kept && !g.target.DefersAnnotations && !g.table.Future.Annotations() {
		g.evaluate(s.Annotation)
	}
}

// evaluate runs e, which may be nil, for its side effects.
func (g *generator) evaluate(e ast.Expr) {
	if e != nil {
		g.expr(e)
		g.relocate(e.Pos())
		g.emit(op.PopTop)
	}
}

func (g *generator) evaluateIndex(index ast.Expr) {
	switch index := index.(type) {
	case *ast.Slice:
		g.evaluate(index.Lower)
		g.evaluate(index.Upper)
		g.evaluate(index.Step)
	case *ast.Tuple:
		for _, item := range index.Elts {
			g.evaluateIndex(item)
		}
	default:
		g.evaluate(index)
	}
}

func (g *generator) keepAnnotation(s *ast.AnnAssign, name *ast.Ident) {
	u := g.u
	if !g.defersAnnotations() {
		g.annotation(s.Annotation)
		g.emitName(op.LoadName, g.ident("__annotations__"), 0)
		g.loadConst(g.privateNameConst(name))
		g.emit(op.StoreSubscr)
		return
	}
	deferred := deferredAnnotation{s, -1}
	if u.scope.Kind == symtable.Module || u.conditionalDepth > 0 {
		deferred.ticket = u.conditionalCount
		u.conditionalCount++
		g.conditionalAnnotations(ast.Load)
		g.loadInt(deferred.ticket)
		g.emitArg(op.SetAdd, 1)
		g.emit(op.PopTop)
	}
	u.annotations = append(u.annotations, deferred)
}

// makeAnnotateFunction defines the function that evaluates the annotations
// deferred so far. In a module, the definition moves to top, so that a module
// that is imported in part has it.
func (g *generator) makeAnnotateFunction(top int) {
	owner, at, start := g.u, g.at, g.u.Len()
	if len(owner.annotations) == 0 {
		return
	}
	g.enterAnnotationScope(owner.scope.Annotations, at)
	g.emitArg(op.BuildMap, 0)
	for _, deferred := range owner.annotations {
		g.at = deferred.Span
		skip := g.label()
		if deferred.ticket >= 0 {
			g.loadInt(deferred.ticket)
			g.conditionalAnnotations(ast.Load)
			g.comparison(ast.In)
			g.jump(op.PopJumpIfFalse, skip)
		}
		g.expr(deferred.Annotation)
		g.emitArg(op.Copy, 2)
		g.loadConst(g.privateNameConst(deferred.Target.(*ast.Name).ID))
		g.at = at
		g.emit(op.StoreSubscr)
		g.bind(skip)
	}
	g.finishAnnotate()
	if owner.scope.Kind == symtable.Class {
		g.store(g.ident("__annotate_func__"))
		return
	}
	g.store(g.ident(symtable.Annotate))
	owner.Hoist(start, top)
}
