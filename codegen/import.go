package codegen

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/symtable"
)

// Flags of IMPORT_NAME, on a target with lazy imports.
const (
	importLazily  = 1
	importEagerly = 2 // even if the program asks for all imports to be lazy
)

func (g *generator) importName(module *ast.Ident, level int, names code.Const, lazy, star bool) {
	g.loadInt(level)
	g.loadConst(names)
	flags := 0
	switch {
	case lazy:
		flags = importLazily
	case g.target.LazyImports && (star || g.depth > 1 || slices.ContainsFunc(g.u.blocks, controlBlock.isPartOfTry)):
		flags = importEagerly
	}
	g.emitName(op.ImportName, module, flags)
}

func (g *generator) importStmt(s *ast.Import) {
	for _, alias := range s.Names {
		g.importName(alias.Name, 0, code.None, s.IsLazy, false)
		_, path, dotted := strings.Cut(alias.Name.Text, ".")
		if alias.AsName == nil || !dotted {
			g.store(symtable.BoundName(alias, g.names))
			continue
		}
		// IMPORT_NAME gave the top package. "import a.b.c as d" wants the module at the end.
		for more := true; more; {
			var part string
			part, path, more = strings.Cut(path, ".")
			g.emitArg(op.ImportFrom, g.nameIndex(g.ident(part)))
			if more {
				g.swap()
				g.emit(op.PopTop)
			}
		}
		g.store(alias.AsName)
		g.emit(op.PopTop)
	}
}

func (g *generator) importFrom(s *ast.ImportFrom) {
	g.table.Future.CheckPlacement(s, g.target)
	names := g.constants.Items(len(s.Names))
	for i, alias := range s.Names {
		names[i] = g.nameConst(alias.Name)
	}
	module, star := s.Module, s.Names[0].Name.Text == "*"
	if module == nil {
		module = g.ident("")
	}
	g.importName(module, s.Level, g.constants.Tuple(names), s.IsLazy, star)
	if star {
		g.intrinsic("INTRINSIC_IMPORT_STAR", op.ImportStar)
		if !g.target.Has(op.ImportStar) {
			g.emitUnlocated(op.PopTop)
		}
		return
	}
	for _, alias := range s.Names {
		g.emitName(op.ImportFrom, alias.Name, 0)
		g.store(symtable.BoundName(alias, g.names))
	}
	g.emit(op.PopTop)
}
