package parser

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/token"
)

const mixedBytes = "cannot mix bytes and nonbytes literals"

func startsString(kind token.Kind) bool {
	return kind == token.String || kind == token.FStringStart || kind == token.TStringStart
}

// strings parses literals that stand side by side, and joins them:
//
//	strings = ( STRING | fstring ) { STRING | fstring } | tstring { tstring }
func (p *parser) strings() ast.Expr {
	if t := p.token(); t.Kind == token.String && t.Plain && !startsString(p.peek()) {
		if prefix, body, _ := scanner.Unquote(t.Text(p.src)); prefix&^scanner.Raw == 0 {
			return p.constant(p.arena.constants.Str(body))
		}
	}
	start := p.pos
	parts := p.arena.exprs.begin()
	var formatted bool
	if p.Target.TokenizedFStrings {
		formatted = p.stringParts(&parts)
	} else {
		formatted = p.legacyStringParts(&parts)
	}
	p.warnedTo = max(p.warnedTo, p.pos)
	switch {
	case p.pos == start:
		return nil
	case p.tokens[start].Kind == token.TStringStart:
		return &ast.TemplateStr{Span: p.span(start), Values: p.mergeConstants(&parts)}
	case formatted:
		return p.arena.joinedStr.Put(ast.JoinedStr{Span: p.span(start), Values: p.mergeConstants(&parts)})
	}
	whole := p.joinConstants(parts.items())
	parts.discard()
	return whole
}

// stringParts adds the constants and fields of adjacent literals to parts, and
// reports whether any literal is an f-string.
func (p *parser) stringParts(parts *list[ast.Expr]) (formatted bool) {
	template := p.kind == token.TStringStart
	var hasBytes, hasText bool
	for previous := p.pos; startsString(p.kind); {
		start, count := p.pos, parts.len()
		if (p.kind == token.TStringStart) != template {
			p.explainMixedTemplate(previous)
			break
		}
		previous = start
		if p.kind == token.String {
			literal := p.stringLiteral()
			_, isBytes := literal.Value.(code.Bytes)
			hasBytes, hasText = hasBytes || isBytes, hasText || !isBytes
			parts.add(literal)
			continue
		}
		if !p.fstring(parts) {
			p.reset(start)
			parts.truncate(count)
			break
		}
		formatted, hasText = true, true
	}
	if hasBytes && hasText {
		p.errorAtFurthest(mixedBytes)
	}
	return formatted
}

// stringLiteral takes a String that is not an f-string.
func (p *parser) stringLiteral() *ast.Constant {
	t := p.token()
	prefix, body, offset := scanner.Unquote(t.Text(p.src))
	if !t.Plain {
		if prefix&scanner.Bytes != 0 && !text.IsASCII(body) {
			const message = "bytes can only contain ASCII literal characters"
			if p.errors.BytesErrorAtLiteral {
				p.errorHere(message)
			}
			p.errorAtFurthest(message)
		}
		body = p.unescape(body, prefix, offset)
	}
	if prefix&scanner.Bytes != 0 {
		return p.constant(code.Bytes(body))
	}
	constant := p.constant(p.arena.constants.Str(body))
	constant.Kind = stringKind(p.src[t.Start])
	return constant
}

// stringKind returns the Kind of a literal that starts with the given character.
func stringKind(first byte) *string {
	if first == 'u' {
		return new("u")
	}
	return nil
}

// mergeConstants finishes parts with each run of constants joined into one, and
// the empty ones left out.
func (p *parser) mergeConstants(parts *list[ast.Expr]) []ast.Expr {
	items, kept := parts.items(), 0
	for i := 0; i < len(items); {
		run := i
		for run < len(items) && isConstant(items[run]) {
			run++
		}
		part := items[i]
		if run == i {
			i++
		} else {
			constant := p.joinConstants(items[i:run])
			if part, i = constant, run; constant.Value == code.Str("") {
				continue
			}
		}
		items[kept] = part
		kept++
	}
	parts.truncate(kept)
	return parts.finish()
}

func isConstant(e ast.Expr) bool {
	_, ok := e.(*ast.Constant)
	return ok
}

// joinConstants extends the first of some strings, or bytes, by the rest.
func (p *parser) joinConstants(run []ast.Expr) *ast.Constant {
	first := run[0].(*ast.Constant)
	if len(run) == 1 {
		return first
	}
	size := 0
	for _, part := range run {
		size += len(contents(part))
	}
	joined := p.arena.constants.Text(size, func(text []byte) []byte {
		for _, part := range run {
			text = append(text, contents(part)...)
		}
		return text
	})
	if _, ok := first.Value.(code.Bytes); ok {
		first.Value = code.Bytes(joined)
	} else {
		first.Value = p.arena.constants.Str(joined)
	}
	first.Span = first.Through(run[len(run)-1].Pos())
	return first
}

func contents(literal ast.Expr) string {
	value := literal.(*ast.Constant).Value
	if s, ok := value.(code.Str); ok {
		return string(s)
	}
	return string(value.(code.Bytes))
}
