package parser

import (
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// identifier takes the current token, which must be a Name.
func (p *parser) identifier() *ast.Ident {
	t := p.token()
	if p.next(); t.Plain {
		return p.arena.names.InternPart(p.src, int(t.Start), int(t.End))
	}
	return p.arena.names.Intern(p.normalized(t))
}

// normalized returns the text of a Name in the form in which Python compares it.
func (p *parser) normalized(name *token.Token) string {
	if name.Plain {
		return name.Text(p.src)
	}
	normal := text.Unicode(p.Target.Unicode).NFKC(name.Text(p.src))
	if p.errors.DisguisedConstants && (normal == "None" || normal == "True" || normal == "False") {
		p.raise(source.ValueError, name.Position(), "identifier field can't represent '%s' constant", normal)
	}
	return normal
}

func (p *parser) expectIdentifier() *ast.Ident {
	if p.kind != token.Name {
		p.fail()
	}
	return p.identifier()
}
