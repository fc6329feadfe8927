package codegen

// Constants, and the names that become constants.

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/ast"
)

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
	values := g.constants.Items(len(list))
	for i, e := range list {
		values[i] = e.(*ast.Constant).Value
	}
	return values, true
}

func (g *generator) loadConst(value code.Const) { g.u.EmitConst(value, g.at) }

func (g *generator) loadInt(n int) { g.loadConst(g.constants.Int(int64(n))) }

// nameConst returns an identifier as a constant.
func (g *generator) nameConst(name *ast.Ident) code.Const {
	if !text.IsASCII(name.Text) {
		g.noteOrigin(name.Text, code.FromIdentifier)
	}
	return g.constants.Str(name.Text)
}

// privateNameConst is nameConst for a name that is mangled, which makes a new string of it.
func (g *generator) privateNameConst(name *ast.Ident) code.Const {
	if mangled := g.u.scope.Mangle(name); mangled != name {
		return code.Str(mangled.Text)
	}
	return g.nameConst(name)
}

// noteOrigin records where a string constant came from, unless a literal has supplied it already.
func (g *generator) noteOrigin(s string, origin code.Origin) {
	if g.u.Consts.Contains(code.Str(s)) {
		return
	}
	if g.u.origins == nil {
		g.u.origins = map[string]code.Origin{}
	}
	g.u.origins[s] = origin
}
