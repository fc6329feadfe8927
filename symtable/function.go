package symtable

import (
	"iter"

	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// Parameters yields a function's parameters in the order of their slots.
func Parameters(args *ast.Arguments) iter.Seq[*ast.Arg] {
	return func(yield func(*ast.Arg) bool) {
		for _, group := range [...][]*ast.Arg{args.PosOnlyArgs, args.Args, args.KwOnlyArgs, {args.VarArg, args.KwArg}} {
			for _, arg := range group {
				if arg != nil && !yield(arg) {
					return
				}
			}
		}
	}
}

// functionDef takes the node, which is what opens the scopes, and its fields.
func (c *collector) functionDef(node ast.Stmt, s *ast.FunctionDef, async bool) {
	c.use(s.Name, Assigned, s.Span)
	c.defaults(s.Args)
	c.exprs(s.DecoratorList)
	if len(s.TypeParams) > 0 {
		c.enterTypeParameters(node, s.Name)
		c.implicit(Defaults, Parameter)
		for _, value := range s.Args.KwDefaults {
			if value != nil {
				c.implicit(KeywordDefaults, Parameter)
				break
			}
		}
		c.typeParams(s.TypeParams)
		defer c.leave()
	}
	c.signatureAnnotations(s)
	c.enter(Function, s.Name.Text, node).Coroutine = async
	c.parameters(s.Args)
	c.stmts(s.Body)
	c.leave()
}

func (c *collector) lambda(e *ast.Lambda) {
	c.checkNesting("lambda", e.Span)
	c.defaults(e.Args)
	c.enter(Lambda, "<lambda>", e)
	c.parameters(e.Args)
	c.expr(&e.Body)
	c.leave()
}

func (c *collector) defaults(args *ast.Arguments) {
	c.exprs(args.Defaults)
	c.exprs(args.KwDefaults)
}

func (c *collector) parameters(args *ast.Arguments) {
	for arg := range Parameters(args) {
		c.use(arg.Arg, Parameter, arg.Span)
	}
}

func (c *collector) classDef(s *ast.ClassDef) {
	generic := len(s.TypeParams) > 0
	c.use(s.Name, Assigned, s.Span)
	c.exprs(s.DecoratorList)
	if generic {
		c.enterTypeParameters(s, s.Name)
		c.implicit(TypeParams, Assigned|Read)
		c.implicit(GenericBase, Assigned|Read)
		c.makeTypeParamsPrivate(s.Name)
		c.typeParams(s.TypeParams)
		defer c.leave()
	}
	c.exprs(s.Bases)
	c.keywords(s.Keywords)
	c.enter(Class, s.Name.Text, s)
	c.makePrivate(s.Name)
	if generic {
		c.implicit("__type_params__", Assigned)
		c.implicit(TypeParams, Read)
	}
	c.stmts(s.Body)
	c.leave()
}

func (c *collector) yield(e ast.Expr, value *ast.Expr) {
	c.checkNotInAnnotation("yield expression", e.Pos())
	c.expr(value)
	c.scope.Generator = true
	if c.scope.Kind == Comprehension {
		source.Failf(e.Pos(), "'yield' inside %s", comprehensionNames[c.scope.Name])
	}
}

func (c *collector) await(e *ast.Await) {
	c.checkNotInAnnotation("await expression", e.Span)
	if c.target.ChecksContextInSymtable && !c.allowsTopLevelAwait() {
		if !c.scope.Kind.HasFastLocals() {
			source.Failf(e.Span, "'await' outside function")
		}
		if !c.scope.IsAsyncDef() && c.scope.Kind != Comprehension {
			source.Failf(e.Span, "'await' outside async function")
		}
	}
	c.expr(&e.Value)
	c.scope.Coroutine = true
}

// IsAsyncDef reports whether s is the body of an async def statement.
func (s *Scope) IsAsyncDef() bool {
	_, async := s.Node.(*ast.AsyncFunctionDef)
	return async && s.Kind == Function
}

func (c *collector) allowsTopLevelAwait() bool { return c.TopLevelAwait && c.scope.Kind == Module }

// checkAsync handles a statement that must be in a coroutine.
func (c *collector) checkAsync(message string, at source.Span) {
	if c.allowsTopLevelAwait() {
		c.scope.Coroutine = true
	} else if c.target.ChecksContextInSymtable && !c.scope.IsAsyncDef() {
		source.Failf(at, "%s", message)
	}
}
