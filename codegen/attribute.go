package codegen

import (
	"unicode/utf8"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
)

var attributeAccess = access{ast.Load: op.LoadAttr, ast.Store: op.StoreAttr, ast.Del: op.DeleteAttr}

func (g *generator) attribute(e *ast.Attribute) {
	if e.Ctx == ast.Load && g.superAttribute(e, false) {
		return
	}
	if e.Ctx == ast.Store {
		g.noteStaticAttribute(e)
	}
	g.expr(e.Value)
	if e.Ctx == ast.Store && !g.target.BlamesAttributeName {
		g.checkNotDebug(e.Attr, e.Ctx)
	}
	if e.Ctx != ast.Del || g.target.LocatesDeletedAttribute {
		g.moveToAttribute(e)
	}
	if e.Ctx == ast.Store && g.target.BlamesAttributeName {
		g.checkNotDebug(e.Attr, e.Ctx)
	}
	g.emitName(attributeAccess[e.Ctx], e.Attr, 0)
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
