package symtable

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

var comprehensionNames = map[string]string{
	"<listcomp>": "list comprehension", "<setcomp>": "set comprehension",
	"<dictcomp>": "dict comprehension", "<genexpr>": "generator expression",
}

// comprehension opens a scope for all of a comprehension but its first iterable, which is
// evaluated outside and passed in.
func (c *collector) comprehension(slot *ast.Expr, name string, clauses []*ast.Comprehension, element, value *ast.Expr) {
	e := *slot
	c.checkNesting("comprehension", e.Pos())
	c.iterable(&clauses[0].Iter)
	s := c.enter(Comprehension, name, e)
	c.implicit(Iterator, Parameter)
	for i, clause := range clauses {
		s.inIterationVar = true
		c.expr(&clause.Target)
		s.inIterationVar = false
		if i > 0 {
			c.iterable(&clause.Iter)
		}
		c.exprs(clause.Ifs)
		s.Coroutine = s.Coroutine || clause.IsAsync
	}
	if value != nil {
		c.expr(value)
	}
	c.expr(element)
	c.Operations = append(c.Operations, slot)
	_, s.Generator = e.(*ast.GeneratorExp)
	c.leave()

	s.Inlined = c.target.InlinesComprehensions && !s.Generator && !c.scope.SeesClass
	if s.Coroutine && !s.Generator && c.target.NestsAsyncComprehensions {
		if c.target.ChecksContextInSymtable && !c.scope.IsAsyncDef() && c.scope.Kind != Comprehension && !c.allowsTopLevelAwait() {
			source.Failf(e.Pos(), "asynchronous comprehension outside of an asynchronous function")
		}
		c.scope.Coroutine = true
	}
}

func (c *collector) iterable(e *ast.Expr) {
	c.scope.inIterable++
	c.expr(e)
	c.scope.inIterable--
}

func (c *collector) namedExpr(e *ast.NamedExpr) {
	c.checkNotInAnnotation("named expression", e.Span)
	if c.scope.inIterable > 0 {
		source.Failf(e.Span, "assignment expression cannot be used in a comprehension iterable expression")
	}
	if name, ok := e.Target.(*ast.Name); ok && c.scope.Kind == Comprehension {
		c.bindOutside(name)
	}
	c.expr(&e.Value)
	c.expr(&e.Target)
}

// bindOutside binds the target of ":=" in the scope around all the comprehensions that it is in.
func (c *collector) bindOutside(name *ast.Name) {
	const refusal = "assignment expression within a comprehension cannot be used "
	for s := c.scope; ; s = s.Parent {
		uses := s.usesOf(name.ID)
		if c.target.ManglesWalrusLookups {
			uses = s.usesOf(c.scope.Mangle(name.ID))
		}
		switch s.Kind {
		case Comprehension:
			if uses&IterationVariable != 0 && (uses&Assigned != 0 || !c.target.RebindsNamesReadInTargets) {
				source.Failf(name.Span, "assignment expression cannot rebind comprehension iteration variable '%s'", name.ID.Text)
			}
		case Function, Lambda:
			if uses&DeclaredGlobal != 0 {
				c.direct(name.ID, DeclaredGlobal, name.Span)
			} else {
				c.direct(name.ID, DeclaredNonlocal, name.Span)
			}
			c.useIn(s, name.ID, Assigned, name.Span)
			return
		case Module:
			c.direct(name.ID, DeclaredGlobal, name.Span)
			return
		case Class:
			source.Failf(name.Span, refusal+"in a class body")
		case TypeParameters:
			source.Failf(name.Span, refusal+"within the definition of a generic")
		case TypeAlias:
			source.Failf(name.Span, refusal+"in a type alias")
		case TypeBound, TypeDefault:
			source.Failf(name.Span, refusal+"in a TypeVar bound")
		case Annotation:
		}
	}
}
