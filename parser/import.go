package parser

import (
	"strings"

	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// importStmt parses the following. Any "lazy" is at start, and has been taken.
//
//	import_stmt = [ "lazy" ] ( "import" module_alias { "," module_alias } | from_import )
func (p *parser) importStmt(start int) ast.Stmt {
	if p.kind == token.From {
		return p.fromImport(start)
	}
	keyword := p.pos
	p.next()
	if p.explaining {
		p.explainImport(keyword)
	}
	names := p.arena.aliases.begin()
	for more := true; more; more = p.accept(token.Comma) {
		names.add(p.alias((*parser).dottedName))
	}
	return p.arena.imports.Put(ast.Import{Span: p.span(start), Names: names.finish(), IsLazy: keyword > start})
}

// fromImport parses:
//
//	from_import = "from" ( { "." } dotted_name | "." { "." } ) "import" imported_names
func (p *parser) fromImport(start int) ast.Stmt {
	stmt := p.arena.from.Put(ast.ImportFrom{IsLazy: p.pos > start})
	for p.next(); p.kind == token.Dot || p.kind == token.Ellipsis; p.next() {
		stmt.Level += len(p.text())
	}
	if stmt.Level == 0 || p.kind != token.Import {
		if !stmt.IsLazy {
			p.warnOfLazyModule(stmt.Level)
		}
		stmt.Module = p.dottedName()
	}
	if p.explaining {
		p.explainLateLazy()
	}
	p.expect(token.Import)
	stmt.Names = p.importedNames()
	stmt.Span = p.span(start)
	if stmt.Level == 0 && stmt.Module.Text == "__future__" {
		p.futureImport(stmt, start)
	}
	return stmt
}

// warnOfLazyModule warns of "from . lazy import x", which imports from ".lazy".
func (p *parser) warnOfLazyModule(level int) {
	if level == 0 || !p.Target.LazyImports || !p.atWord("lazy") || p.peek() != token.Import || p.tokens[p.pos-1].End == p.token().Start {
		return
	}
	dots := strings.Repeat(".", level)
	p.warn(source.SyntaxWarning, p.token().Position(),
		"'from "+dots+" lazy import' is the same as 'from "+dots+"lazy import'; did you mean 'lazy from "+dots+" import'?")
	p.warnedTo = max(p.warnedTo, p.pos+1)
}

// futureImport does the parser's share of a future statement.
func (p *parser) futureImport(stmt *ast.ImportFrom, start int) {
	if stmt.IsLazy {
		p.errorAt(p.tokens[start].Span, "lazy from __future__ import is not allowed")
	}
	for _, alias := range stmt.Names {
		if alias.Name.Text == "barry_as_FLUFL" && p.Target.FutureChangesGrammar {
			p.diamond = true
		}
	}
}

// importedNames parses:
//
//	imported_names = "*" | aliases | "(" aliases [ "," ] ")"
//	aliases        = alias { "," alias }
func (p *parser) importedNames() []*ast.Alias {
	if star := p.token(); p.accept(token.Star) {
		return p.arena.aliases.of(p.arena.alias.Put(ast.Alias{Span: star.Span, Name: p.arena.names.Intern("*")}))
	}
	if p.explaining {
		p.explainNoImports()
	}
	parenthesized := p.accept(token.LParen)
	names := p.arena.aliases.begin()
	for {
		names.add(p.alias((*parser).expectIdentifier))
		if !p.accept(token.Comma) || parenthesized && p.kind == token.RParen {
			break
		}
		if p.explaining && p.kind == token.Newline {
			p.errorAtFurthest("trailing comma not allowed without surrounding parentheses")
		}
	}
	if parenthesized {
		p.expect(token.RParen)
	}
	return names.finish()
}

// alias parses:
//
//	alias = name [ "as" NAME ]
func (p *parser) alias(name func(*parser) *ast.Ident) *ast.Alias {
	start := p.pos
	alias := p.arena.alias.New()
	alias.Name = name(p)
	if p.accept(token.As) {
		if p.explaining {
			p.explainImportTarget()
		}
		alias.AsName = p.expectIdentifier()
	}
	alias.Span = p.span(start)
	return alias
}

// dottedName parses:
//
//	dotted_name = NAME { "." NAME }
func (p *parser) dottedName() *ast.Ident {
	first := p.expectIdentifier()
	if p.kind != token.Dot {
		return first
	}
	name := append(make([]byte, 0, 64), first.Text...)
	for p.accept(token.Dot) {
		name = append(append(name, '.'), p.expectIdentifier().Text...)
	}
	return p.arena.names.Intern(string(name))
}
