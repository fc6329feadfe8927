package symtable

import (
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

func (c *collector) annAssign(s *ast.AnnAssign) {
	c.scope.HasAnnotations = true
	if name, ok := s.Target.(*ast.Name); !ok {
		c.expr(&s.Target)
	} else if s.Simple {
		switch uses := c.scope.usesOf(c.scope.Mangle(name.ID)); {
		case c.scope.Kind == Module:
		case uses&DeclaredGlobal != 0:
			source.Failf(s.Span, "annotated name '%s' can't be global", name.ID.Text)
		case uses&DeclaredNonlocal != 0:
			source.Failf(s.Span, "annotated name '%s' can't be nonlocal", name.ID.Text)
		}
		c.use(name.ID, Annotated|Assigned, name.Span)
	} else if s.Value != nil {
		c.use(name.ID, Assigned, name.Span)
	}

	switch {
	case c.target.DefersAnnotations:
		c.deferAnnotation(s)
	case c.Future.Annotations():
		c.enter(Annotation, Annotate, s)
		c.annotation(&s.Annotation)
		c.leave()
	default:
		c.annotation(&s.Annotation)
	}
	c.expr(&s.Value)
}

// deferAnnotation puts an annotation in the scope that all those of the current one share.
func (c *collector) deferAnnotation(s *ast.AnnAssign) {
	owner := c.scope
	// A module may be imported in part, so any of its statements may not have run.
	if owner.Kind == Module || owner.Kind == Class && owner.inConditional {
		owner.HasConditionalAnnotations = true
		c.implicit(ConditionalAnnotations, Read)
	}
	if owner.Annotations == nil {
		owner.Annotations = c.enter(Annotation, Annotate, s)
		if owner.Kind == Class && !c.Future.Annotations() {
			c.seeClass()
		}
	}
	c.scope = owner.Annotations
	c.scope.inUnevaluated = owner.Kind == Function
	c.annotation(&s.Annotation)
	c.leave()
}

func (c *collector) signatureAnnotations(s *ast.FunctionDef) {
	if outer := c.scope; c.target.DefersAnnotations || c.Future.Annotations() {
		c.enter(Annotation, Annotate, s.Args)
		defer c.leave()
		if c.target.DefersAnnotations && (outer.Kind == Class || outer.SeesClass) {
			c.seeClass()
		}
	}
	for arg := range Parameters(s.Args) {
		c.annotation(&arg.Annotation)
	}
	c.annotation(&s.Returns)
}

// annotation leaves out of the Operations those of one that is kept as text.
func (c *collector) annotation(slot *ast.Expr) {
	before := len(c.Operations)
	if c.expr(slot); c.Future.Annotations() {
		c.Operations = c.Operations[:before]
	}
}

// seeClass lets the current scope read the namespace of the class around it.
func (c *collector) seeClass() {
	c.scope.SeesClass = true
	c.implicit(ClassDict, Read)
}

// checkNesting refuses a new scope in typing syntax within a class, on a target that cannot compile one.
func (c *collector) checkNesting(what string, at source.Span) {
	if c.scope.SeesClass && !c.target.NestsInClassAnnotations {
		err := source.Errorf(at, "Cannot use %s in annotation scope within class scope", what)
		err.Note = c.target.NewerNote(func(t *target.Target) bool { return t.NestsInClassAnnotations })
		source.Fail(err)
	}
}

// checkNotInAnnotation refuses an expression that would act on a scope that the programmer never wrote.
func (c *collector) checkNotInAnnotation(what string, at source.Span) {
	switch c.scope.Kind {
	case Annotation:
		source.Failf(at, c.target.NotInAnnotationMessage, what)
	case TypeBound, TypeDefault:
		source.Failf(at, "%s cannot be used within %s", what, c.scope.typeVariableUse)
	case TypeAlias:
		source.Failf(at, "%s cannot be used within a type alias", what)
	case TypeParameters:
		source.Failf(at, "%s cannot be used within the definition of a generic", what)
	}
}
