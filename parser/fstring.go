package parser

import (
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

const noConversion = -1

func isMiddle(kind token.Kind) bool {
	return kind == token.FStringMiddle || kind == token.TStringMiddle
}

// stringName returns what messages call a literal with the given prefix.
func stringName(prefix scanner.Prefix) string {
	if prefix&scanner.Template != 0 {
		return "t-string"
	}
	return "f-string"
}

// fstring adds the parts of an f-string or a t-string, and reports success.
//
//	fstring = FSTRING_START { FSTRING_MIDDLE | field } FSTRING_END
func (p *parser) fstring(parts *list[ast.Expr]) bool {
	prefix, _ := scanner.ParsePrefix(strings.TrimRight(p.text(), `'"`))
	// CPython decodes the text once it has seen the end, and reports it there.
	var undecoded []int
	for p.next(); p.kind != token.FStringEnd && p.kind != token.TStringEnd; {
		switch t := p.token(); {
		case !isMiddle(t.Kind):
			if p.kind != token.LBrace || !p.replacementField(parts, prefix, p.pos) {
				return false
			}
		case prefix&scanner.Raw == 0 && strings.ReplaceAll(p.text(), "\\\n", "") == "", t.Start == t.End:
			p.next() // an empty part does not extend the span of its neighbour
		default:
			if !t.Plain {
				undecoded = append(undecoded, parts.len())
			}
			parts.add(p.constant(p.arena.constants.Str(p.text())))
		}
	}
	for _, i := range undecoded {
		constant := parts.items()[i].(*ast.Constant)
		constant.Value = code.Str(p.unescape(contents(constant), prefix, 0))
	}
	p.next()
	return true
}

// replacementField adds a field, after its own text if it ends with "=". The
// field is, or is inside, the one that opens at outer.
//
//	field = "{" value [ "=" ] [ "!" NAME ] [ format_spec ] "}"
func (p *parser) replacementField(parts *list[ast.Expr], prefix scanner.Prefix, outer int) bool {
	open := p.pos
	p.next()
	value := p.value()
	if value == nil {
		p.explainEmptyField(open, prefix)
		return false
	}
	valueEnd, expected := p.pos, "'=', or '!', or ':', or '}'"
	var echo *ast.Constant
	if p.accept(token.Equal) {
		expected = "'!', or ':', or '}'"
		span := p.tokens[open].Through(p.token().Span)
		span.Col, span.EndLine, span.EndCol = span.Col+1, p.token().Line, p.token().Col
		echo = p.textConstant(p.echoText(outer, open), span)
		parts.add(echo)
	}
	var conversion *token.Token
	if p.kind == token.Exclamation {
		if conversion, expected = p.conversion(prefix), "':' or '}'"; conversion == nil {
			return false
		}
	}
	var spec ast.Expr
	specStart := p.pos
	if p.kind == token.Colon {
		spec, expected = p.formatSpec(prefix, outer), "'}', or format specs"
	}
	if p.kind != token.RBrace {
		p.explainUnclosedField(specStart, prefix, expected)
		return false
	}
	letter := p.conversionLetter(conversion, prefix)
	switch {
	case echo == nil || conversion != nil:
	case spec == nil:
		letter = 'r'
	default:
		echo.EndLine, echo.EndCol = spec.Pos().Line, spec.Pos().Col
	}
	p.next()
	if prefix&scanner.Template != 0 && open == outer {
		str := code.Str(p.fieldText(open, valueEnd))
		parts.add(&ast.Interpolation{Span: p.span(open), Value: value, Str: str, Conversion: letter, FormatSpec: spec})
	} else {
		parts.add(p.arena.field.Put(ast.FormattedValue{Span: p.span(open), Value: value, Conversion: letter, FormatSpec: spec}))
	}
	return true
}

func (p *parser) textConstant(s string, span source.Span) *ast.Constant {
	return p.arena.constant.Put(ast.Constant{Span: span, Value: p.arena.constants.Str(s)})
}

// conversion takes "!" and returns the name after it, or nil.
func (p *parser) conversion(prefix scanner.Prefix) *token.Token {
	mark := p.token()
	p.next()
	name := p.token()
	switch {
	case p.kind == token.Colon || p.kind == token.RBrace:
		p.explainHere("%s: missing conversion character", stringName(prefix))
		return nil
	case p.kind != token.Name:
		p.explainHere("%s: invalid conversion character", stringName(prefix))
		return nil
	case name.Start != mark.End:
		p.errorAt(mark.Through(name.Span), "%s: conversion type must come right after the %s", stringName(prefix), p.errors.ExclamationMark)
	}
	if p.errors.EarlyConversionError {
		p.conversionLetter(name, prefix)
	}
	p.next()
	return name
}

func (p *parser) conversionLetter(name *token.Token, prefix scanner.Prefix) int {
	if name == nil {
		return noConversion
	}
	letters := p.normalized(name)
	if letters != "s" && letters != "r" && letters != "a" {
		p.errorAt(name.Span, "%s: invalid conversion character '%s': expected 's', 'r', or 'a'", stringName(prefix), letters)
	}
	return int(letters[0])
}

// formatSpec takes as much as it can of:
//
//	format_spec = ":" { FSTRING_MIDDLE | field }
func (p *parser) formatSpec(prefix scanner.Prefix, outer int) ast.Expr {
	start := p.pos
	p.next()
	if !p.Target.RawFormatSpecs {
		prefix &^= scanner.Raw
	}
	parts := p.arena.exprs.begin()
	for {
		field := p.pos
		if isMiddle(p.kind) {
			if text := p.constant(code.Str(p.unescape(p.text(), prefix, 0))); text.Value != code.Str("") || p.Target.SpecKeepsEmptyText {
				parts.add(text)
			}
		} else if p.kind != token.LBrace || !p.replacementField(&parts, prefix, outer) {
			p.reset(field)
			break
		}
	}
	count := parts.len()
	values := p.mergeConstants(&parts)
	if count > 1 && len(values) == 1 && isConstant(values[0]) {
		// Text that \N{name} split is joined as adjacent strings are.
		if p.Target.SpecTextSpansColon {
			values[0].(*ast.Constant).Span = p.span(start)
		}
		return values[0]
	}
	return &ast.JoinedStr{Span: p.span(start), Values: values}
}
