package symtable

import (
	"github.com/pyc/pyc/internal/namelist"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

func (c *collector) enterTypeParameters(node ast.Stmt, name *ast.Ident) {
	if c.enter(TypeParameters, "<generic parameters of "+name.Text+">", node).Parent.Kind == Class {
		c.seeClass()
	}
}

// makeTypeParamsPrivate mangles the type parameters of a class, but not the
// other names in its bases, which are outside its body.
func (c *collector) makeTypeParamsPrivate(class *ast.Ident) {
	c.makePrivate(class)
	c.scope.mangleOnly = new(namelist.List)
}

func (c *collector) typeParams(params []ast.TypeParam) {
	for _, param := range params {
		switch param := param.(type) {
		case *ast.TypeVar:
			c.declareTypeParam(param.Name, param.Span)
			use := "a TypeVar bound"
			if _, several := param.Bound.(*ast.Tuple); several && c.target.NamesTypeVarConstraints {
				use = "a TypeVar constraint"
			}
			c.typeVariable(TypeBound, param, param.Name, &param.Bound, use)
			c.typeVariable(TypeDefault, param, param.Name, &param.DefaultValue, "a TypeVar default")
		case *ast.ParamSpec:
			c.declareTypeParam(param.Name, param.Span)
			c.typeVariable(TypeDefault, param, param.Name, &param.DefaultValue, "a ParamSpec default")
		case *ast.TypeVarTuple:
			c.declareTypeParam(param.Name, param.Span)
			c.typeVariable(TypeDefault, param, param.Name, &param.DefaultValue, "a TypeVarTuple default")
		}
	}
}

func (c *collector) declareTypeParam(name *ast.Ident, at source.Span) {
	if name.Text == ClassDict {
		source.Failf(at, "reserved name '%s' cannot be used for type parameter", name.Text)
	}
	if c.scope.mangleOnly != nil {
		c.scope.mangleOnly.Add(name)
	}
	c.use(name, TypeParameter|Assigned, at)
}

// typeVariable gives e, unless it is nil, a scope in which it can be evaluated later.
func (c *collector) typeVariable(kind Kind, param ast.TypeParam, name *ast.Ident, e *ast.Expr, use string) {
	if *e == nil {
		return
	}
	s := c.enter(kind, name.Text, param)
	s.typeVariableUse = use
	if s.Parent.SeesClass {
		c.seeClass()
	}
	c.expr(e)
	c.leave()
}

func (c *collector) typeAlias(s *ast.TypeAlias) {
	name, inClass := s.Name.(*ast.Name).ID, c.scope.Kind == Class
	c.expr(&s.Name)
	if len(s.TypeParams) > 0 {
		c.enterTypeParameters(s, name)
		c.typeParams(s.TypeParams)
		defer c.leave()
	}
	c.enter(TypeAlias, name.Text, s)
	if inClass {
		c.seeClass()
	}
	c.expr(&s.Value)
	c.leave()
}
