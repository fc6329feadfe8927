package codegen

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// classDef compiles a call of __build_class__ with the body as a function, the name and the bases.
func (g *generator) classDef(s *ast.ClassDef) {
	g.exprs(s.DecoratorList)
	firstLine := firstLineOf(s.Span, s.DecoratorList)
	if len(s.TypeParams) > 0 {
		g.genericClass(s, firstLine)
	} else {
		g.startClass(s, firstLine)
		g.checkKeywords(s.Keywords)
		g.callWith(2, s.Bases, s.Keywords)
	}
	g.decorate(s.DecoratorList)
	g.store(s.Name)
}

// startClass pushes __build_class__ and its first two arguments.
func (g *generator) startClass(s *ast.ClassDef, firstLine int32) {
	body := g.classBody(s, firstLine)
	g.callable(func() { g.emit(op.LoadBuildClass) })
	g.makeFunction(body, 0)
	g.loadConst(g.nameConst(s.Name))
}

func (g *generator) classBody(s *ast.ClassDef, firstLine int32) *code.Code {
	scope := g.table.ScopeOf(s, symtable.Class)
	g.enter(scope, firstLine)
	define := func(name string) { g.store(g.ident(name)) }
	g.load(g.ident("__name__"))
	define("__module__")
	g.loadConst(g.constants.Str(g.u.Qualname))
	define("__qualname__")
	if g.target.DescribesClassSource {
		g.loadInt(int(firstLine))
		define("__firstlineno__")
	}
	if len(s.TypeParams) > 0 {
		g.load(g.ident(symtable.TypeParams))
		define("__type_params__")
	}
	if scope.NeedsClassDict {
		g.emit(op.LoadLocals)
		g.emitArg(op.StoreDeref, g.cellIndex(g.ident(symtable.ClassDict), symtable.Cell))
	}

	g.body(s.Body)

	g.at = source.NoSpan
	if g.target.DescribesClassSource {
		g.loadConst(g.staticAttributes())
		define("__static_attributes__")
	}
	// The metaclass fills these cells.
	if scope.NeedsClassDict {
		g.loadCell(g.ident(symtable.ClassDict))
		define("__classdictcell__")
	}
	if scope.NeedsClassCell {
		g.loadCell(g.ident(symtable.ClassCell))
		g.dup()
		define("__classcell__")
	} else {
		g.loadConst(code.None)
	}
	g.emit(op.ReturnValue)
	return g.leave()
}

// noteStaticAttribute records an assignment to self.name for the nearest class around the current scope.
func (g *generator) noteStaticAttribute(e *ast.Attribute) {
	if object, ok := e.Value.(*ast.Name); !ok || object.ID.Text != "self" || !g.target.DescribesClassSource {
		return
	}
	for _, u := range slices.Backward(g.units[:g.depth-1]) {
		if u.scope.Kind == symtable.Class {
			u.staticAttributes = append(u.staticAttributes, e.Attr)
			return
		}
	}
}

func (g *generator) staticAttributes() code.Const {
	sortByText(g.u.staticAttributes)
	attributes := slices.Compact(g.u.staticAttributes)
	names := g.constants.Items(len(attributes))
	for i, name := range attributes {
		names[i] = g.nameConst(name)
	}
	return g.constants.Tuple(names)
}
