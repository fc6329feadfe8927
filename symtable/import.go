package symtable

import (
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// BoundName returns the name that an import binds: "a" for "a.b", and "c" for "a.b as c".
func BoundName(alias *ast.Alias, names *ast.Names) *ast.Ident {
	if alias.AsName != nil {
		return alias.AsName
	}
	if top, _, dotted := strings.Cut(alias.Name.Text, "."); dotted {
		return names.Intern(top)
	}
	return alias.Name
}

func (c *collector) importFrom(s *ast.ImportFrom) {
	c.imports(s.Names, s.IsLazy, "from ... import", s.Span)
	if s.IsLazy && s.Names[0].Name.Text == "*" {
		source.Failf(s.Span, "lazy from ... import * is not allowed")
	}
	if c.target.ChecksFutureInSymtable {
		c.Future.CheckPlacement(s, c.target)
	}
}

// CheckPlacement fails if s is a future statement that follows other code.
func (f Future) CheckPlacement(s *ast.ImportFrom, t *target.Target) {
	if IsFutureImport(s, t) && (s.Line > f.Last.EndLine || s.Line == f.Last.EndLine && s.Col > f.Last.EndCol) {
		source.Failf(s.Span, lateFutureMessage)
	}
}

func (c *collector) imports(aliases []*ast.Alias, lazy bool, form string, at source.Span) {
	switch {
	case !lazy:
	case c.scope.inTry:
		source.Failf(at, "lazy %s not allowed inside try/except blocks", form)
	case c.scope.Kind == Function:
		source.Failf(at, "lazy %s not allowed inside functions", form)
	case c.scope.Kind == Class:
		source.Failf(at, "lazy %s not allowed inside classes", form)
	}
	for _, alias := range aliases {
		if alias.Name.Text != "*" {
			c.use(BoundName(alias, c.names), Imported, alias.Span)
		} else if c.scope.Kind != Module {
			source.Failf(alias.Span, "import * only allowed at module level")
		}
	}
}
