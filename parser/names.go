package parser

import (
	"encoding/binary"
	"math/bits"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// recentNames is a cache in front of [ast.Names], for short names. It reads a
// name as two words, so a hit takes no call, and no branch on the length.
type recentNames []recentName

type recentName struct {
	text [2]uint64 // padded with zeros
	id   *ast.Ident
}

const shortName = 16

// reset empties the cache, and sizes it to a power of two that suits the source.
func (r *recentNames) reset(size int) {
	n := 1 << min(max(bits.Len(uint(size/32)), 3), 10)
	if clear(*r); cap(*r) < n {
		*r = make(recentNames, n)
	}
	*r = (*r)[:n]
}

// identifier takes the current token, which must be a Name.
func (p *parser) identifier() *ast.Ident {
	t := p.token()
	p.next()
	start, length := int(t.Start), uint(t.End-t.Start)
	if length > shortName || start+shortName > len(p.src) {
		return p.arena.names.Intern(p.normalized(t))
	}
	window := []byte(p.src[start : start+shortName])
	low := binary.LittleEndian.Uint64(window) & (1<<(8*length) - 1)
	high := binary.LittleEndian.Uint64(window[8:]) & (^uint64(0) >> (8 * (shortName - length)))
	const golden = 0x9E3779B97F4A7C15
	recent := p.arena.recent
	entry := &recent[int((low+high*31)*golden>>52)&(len(recent)-1)]
	if (entry.text[0]^low)|(entry.text[1]^high) != 0 {
		*entry = recentName{[2]uint64{low, high}, p.arena.names.Intern(p.normalized(t))}
	}
	return entry.id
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
