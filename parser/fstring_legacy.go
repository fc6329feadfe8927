package parser

import (
	"strings"

	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/token"
)

// Before PEP 701 an f-string is one String token. Its fields are found by
// searching its text, and each is then parsed as a source of its own.

const (
	maxLegacyFields   = 2 // each inside the format specification of the last
	maxLegacyBrackets = 200
	unclosedField     = "f-string: expecting '}'"
)

// A legacyField places the source of one field in the file.
type legacyField struct {
	linesBefore int32
	shift       int32 // added to the columns of its first line
}

// A legacyFString reads the current token.
type legacyFString struct {
	*parser
	whole  ast.Constant // the span and the kind of all the adjacent literals
	prefix scanner.Prefix
	text   string // of the token, up to its closing quotes
	i      int

	// The text before counted has so many line breaks, and its last line starts there.
	counted, lineBreaks, lineStart int
}

// legacyStringParts is stringParts for targets whose f-strings are Strings.
// Every part has the span of all the literals together.
func (p *parser) legacyStringParts(parts *list[ast.Expr]) (formatted bool) {
	first, end := p.token(), p.pos
	for p.tokens[end].Kind == token.String {
		end++
	}
	p.reached = max(p.reached, end) // errors are reported after the last literal
	whole := ast.Constant{Span: first.Through(p.tokens[end-1].Span), Kind: stringKind(p.src[first.Start])}
	firstPrefix, _, _ := scanner.Unquote(first.Text(p.src))
	for p.pos < end {
		prefix, body, offset := scanner.Unquote(p.text())
		var constant *ast.Constant
		if prefix&scanner.Format == 0 {
			constant = p.stringLiteral()
			constant.Span, constant.Kind = whole.Span, whole.Kind
			parts.add(constant)
		}
		if (prefix^firstPrefix)&scanner.Bytes != 0 {
			p.errorAtFurthest(mixedBytes)
		}
		if constant == nil {
			f := legacyFString{parser: p, whole: whole, prefix: prefix, text: p.text()[:offset+len(body)], i: offset}
			f.parts(parts, 0)
			formatted = true
			p.next()
		}
	}
	return formatted
}

func (f *legacyFString) at(c byte) bool { return f.i < len(f.text) && f.text[f.i] == c }

func (f *legacyFString) addText(parts *list[ast.Expr], s string) {
	if s != "" {
		constant := f.textConstant(s, f.whole.Span)
		constant.Kind = f.whole.Kind
		parts.add(constant)
	}
}

// parts reads to the end of the text or, inside fields, to a closing brace.
func (f *legacyFString) parts(parts *list[ast.Expr], fields int) {
	for f.i < len(f.text) {
		start := f.i
		f.skipLiteral()
		end := f.i
		doubled := fields == 0 && end+1 < len(f.text) && f.text[end+1] == f.text[end]
		if doubled {
			end, f.i = end+1, end+2
		} else if fields == 0 && f.at('}') {
			f.errorAtFurthest("f-string: single '}' is not allowed")
		}
		f.addText(parts, f.unescape(f.text[start:end], f.prefix, start))
		switch {
		case doubled:
		case f.at('{'):
			f.replacementField(parts, fields)
		default:
			return
		}
	}
}

// skipLiteral moves to the next brace that is not part of \N{name}.
func (f *legacyFString) skipLiteral() {
	for ; f.i < len(f.text) && !f.at('{') && !f.at('}'); f.i++ {
		if !f.at('\\') || f.prefix&scanner.Raw != 0 || f.i+1 == len(f.text) {
			continue
		}
		switch f.i++; {
		case strings.HasPrefix(f.text[f.i:], "N{"):
			for f.i+1 < len(f.text) && !f.at('}') {
				f.i++
			}
		case f.at('{'):
			class, message := scanner.EscapeWarning(f.Target, "{")
			f.warn(class, f.token().Position(), message)
			return
		case f.at('}'):
			return
		}
	}
}

// replacementField reads a field inside so many others.
func (f *legacyFString) replacementField(parts *list[ast.Expr], fields int) {
	if fields == maxLegacyFields {
		f.errorAtFurthest("f-string: expressions nested too deeply")
	}
	f.i++
	start := f.i
	f.skipExpression()
	field := f.arena.field.Put(ast.FormattedValue{Span: f.whole.Span, Value: f.parseExpression(start), Conversion: noConversion})
	echo := f.at('=')
	if echo {
		f.i = len(f.text) - len(strings.TrimLeft(f.text[f.i+1:], " \t\n\r\v\f"))
		f.addText(parts, f.text[start:f.i])
	}
	if f.at('!') && f.i+1 < len(f.text) {
		field.Conversion = int(f.text[f.i+1])
		if f.i += 2; !strings.ContainsRune("sra", rune(field.Conversion)) {
			f.errorAtFurthest("f-string: invalid conversion character: expected 's', 'r', or 'a'")
		}
	}
	if f.at(':') {
		f.i++
		field.FormatSpec = f.formatSpec(fields + 1)
	}
	if !f.at('}') {
		f.errorAtFurthest(unclosedField)
	}
	f.i++
	if echo && field.Conversion == noConversion && field.FormatSpec == nil {
		field.Conversion = 'r'
	}
	parts.add(field)
}

// formatSpec returns a node that spans just this token, as does its last text.
func (f *legacyFString) formatSpec(fields int) ast.Expr {
	parts := f.arena.exprs.begin()
	f.parts(&parts, fields)
	spec := &ast.JoinedStr{Span: f.token().Span, Values: f.mergeConstants(&parts)}
	if n := len(spec.Values); n > 0 {
		if last, ok := spec.Values[n-1].(*ast.Constant); ok {
			last.Span, last.Kind = spec.Span, nil
		}
	}
	return spec
}

// skipExpression moves to the "=", "!", ":" or "}" that ends an expression.
func (f *legacyFString) skipExpression() {
	var quotes string
	brackets := make([]byte, 0, 8)
	for ; f.i < len(f.text); f.i++ {
		switch c, rest := f.text[f.i], f.text[f.i:]; {
		case c == '\\':
			f.errorAtFurthest("f-string expression part cannot include a backslash")
		case quotes != "":
			if strings.HasPrefix(rest, quotes) {
				f.i, quotes = f.i+len(quotes)-1, ""
			}
		case c == '\'' || c == '"':
			quotes = scanner.Quotes(rest)
			f.i += len(quotes) - 1
		case c == '#':
			f.errorAtFurthest("f-string expression part cannot include '#'")
		case c == '(' || c == '[' || c == '{':
			if brackets = append(brackets, c); len(brackets) > maxLegacyBrackets {
				f.errorAtFurthest("f-string: too many nested parenthesis")
			}
		case c == ')' || c == ']' || c == '}' && len(brackets) > 0:
			brackets = f.closeBracket(brackets, c)
		case len(brackets) > 0:
		case len(rest) > 1 && rest[1] == '=' && strings.IndexByte("!=<>", c) >= 0:
			f.i++
		case c == '=' || c == '!' || c == ':' || c == '}':
			return
		}
	}
	switch {
	case quotes != "":
		f.errorAtFurthest("f-string: unterminated string")
	case len(brackets) > 0:
		f.errorAtFurthest("f-string: unmatched '%c'", brackets[len(brackets)-1])
	}
	f.errorAtFurthest(unclosedField)
}

func (f *legacyFString) closeBracket(brackets []byte, c byte) []byte {
	last := len(brackets) - 1
	if last < 0 {
		f.errorAtFurthest("f-string: unmatched '%c'", c)
	}
	if open := brackets[last]; strings.IndexByte("([{", open) != strings.IndexByte(")]}", c) {
		f.errorAtFurthest("f-string: closing parenthesis '%c' does not match opening parenthesis '%c'", c, open)
	}
	return brackets[:last]
}

// parseExpression parses the text from start to the current place. Parentheses
// take the place of the characters around it, so that it may span lines.
func (f *legacyFString) parseExpression(start int) ast.Expr {
	src := f.text[start:f.i]
	if strings.Trim(src, " \t\n\f") == "" {
		if f.errors.NamesFieldDelimiter && !f.at('}') {
			f.errorAtFurthest("f-string: expression required before '%c'", f.text[f.i])
		}
		f.errorAtFurthest("f-string: empty expression not allowed")
	}
	field := f.place(start - 1)
	inner := &parser{Options: f.Options, errors: f.errors, filename: f.filename, arena: f.arena, field: &field}
	inner.TypeComments = false
	buffer := &f.arena.fieldTokens
	if f.field != nil {
		buffer = new([]token.Token)
	}
	inner.scan("("+src+")\n", buffer)
	for i := range inner.tokens {
		if t := &inner.tokens[i]; t.EndLine == field.linesBefore+1 {
			t.Col, t.EndCol = t.Col+field.shift, t.EndCol+field.shift
		}
	}
	root, err := inner.run()
	for _, w := range inner.allWarnings() {
		f.warn(w.Class, w.Position, w.Message)
	}
	if err != nil {
		f.err = err
		f.fail()
	}
	f.innerTokens += len(inner.tokens) + inner.innerTokens
	return root.(*ast.Expression).Body
}

// place locates the field whose opening brace is at the given offset.
func (f *legacyFString) place(brace int) legacyField {
	passed := f.text[f.counted:brace]
	if n := strings.Count(passed, "\n"); n > 0 {
		f.lineBreaks, f.lineStart = f.lineBreaks+n, f.counted+strings.LastIndexByte(passed, '\n')+1
	}
	f.counted = brace
	t := f.token()
	field := legacyField{linesBefore: t.Line - 1 + int32(f.lineBreaks)}
	if f.lineBreaks == 0 {
		field.shift = t.Col
	}
	// CPython forgets the brace's column when nothing follows it on its line.
	if strings.TrimLeft(f.text[brace+1:], " \t\f")[0] != '\n' {
		field.shift += int32(brace - f.lineStart)
	}
	return field
}
