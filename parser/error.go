package parser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// A bailout is the panic that ends a pass. If p.err is nil, the parser could
// not go on and does not know why.
type bailout struct{}

func (p *parser) fail() { panic(bailout{}) }

// catch runs rule, and reports whether it ended without a bailout.
func (p *parser) catch(rule func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil && r != (bailout{}) {
			panic(r)
		}
	}()
	rule()
	return true
}

// pass reads the tokens from the first.
func (p *parser) pass() (root ast.Mod, ok bool) {
	p.reset(0)
	p.depth = 0
	ok = p.catch(func() { root = p.root() })
	return root, ok
}

// run returns the tree, or the error that CPython would choose.
func (p *parser) run() (ast.Mod, *source.Error) {
	if fault := p.scanned.Fault; fault != nil && fault.Class == source.MemoryError {
		return nil, &source.Error{Class: fault.Class, Message: fault.Message, Filename: p.filename}
	}
	root, ok := p.pass()
	if ok {
		return root, nil
	}
	stuck := p.furthest()
	if p.err == nil && p.tokens[stuck].Kind != token.Error {
		p.startExplaining()
		p.pass()
	}
	return nil, p.chooseError(&p.tokens[stuck])
}

// chooseError weighs the parser's error against any fault in the tokens. The
// first pass could not take the token stuck.
func (p *parser) chooseError(stuck *token.Token) *source.Error {
	fault, last := p.scanned.Fault, &p.tokens[p.furthest()]
	switch {
	case p.err != nil && p.err.Class == source.RecursionError:
		return p.err
	case last.Kind == token.Error && fault.AtEnd && fault.Weak && fault.Unclosed != nil:
		return p.unclosed(fault.Unclosed)
	case last.Kind == token.Error:
		return p.faultError(fault)
	case p.err != nil:
	case stuck.Kind == token.Indent:
		return p.newError(source.IndentationError, p.tokenPosition(last), "unexpected indent")
	case stuck.Kind == token.Dedent:
		return p.newError(source.IndentationError, p.tokenPosition(last), "unexpected unindent")
	default:
		p.err = p.newError(source.SyntaxError, p.tokenSpan(stuck).Position(), "invalid syntax")
	}
	// A fault further on is taken to be the cause.
	switch {
	case fault == nil || fault.InFString:
	case !fault.Weak:
		return p.faultError(fault)
	case fault.Unclosed != nil && fault.Unclosed.Line < last.Line:
		return p.unclosed(fault.Unclosed)
	}
	return p.err
}

func (p *parser) faultError(fault *scanner.Fault) *source.Error {
	if fault.Weak {
		return p.newError(fault.Class, fault.Position, fault.Message)
	}
	err := fault.Error
	err.Filename, err.Text, err.InCharacters = p.filename, p.lineText(err.Line), true
	return &err
}

func (p *parser) unclosed(bracket *token.Token) *source.Error {
	at := source.Position{Line: int(bracket.Line), Offset: int(bracket.Col) + 1, EndLine: int(bracket.Line)}
	return p.newError(source.SyntaxError, at, fmt.Sprintf("'%s' was never closed", bracket.Text(p.src)))
}

// newError makes an error from a position whose offsets count bytes.
func (p *parser) newError(class source.Class, at source.Position, message string) *source.Error {
	err := &source.Error{Class: class, Message: message, Filename: p.filename, Position: at, Text: p.lineText(at.Line)}
	if p.field != nil {
		err.Message = "f-string: " + message
		err.Offset -= int(p.field.shift)
		err.EndOffset -= int(p.field.shift)
	}
	line, last := p.lineAsRead(err.Text, at.Line), &p.tokens[p.furthest()]
	// Only the line that CPython's tokenizer is still on keeps its break.
	err.QuotesBreak = strings.HasSuffix(line, "\n") && at.Line >= min(int(last.EndLine), strings.Count(p.src, "\n"))
	if p.file.Encoding != "" || p.field != nil || !p.errors.BytesUnlessDeclared {
		// CPython measures the end along the first line too.
		err.Offset, err.EndOffset = characterOffset(line, err.Offset), characterOffset(line, err.EndOffset)
		err.InCharacters = true
	}
	return err
}

// lineAsRead returns the text of line n as CPython reads it again from the file.
func (p *parser) lineAsRead(text string, n int) string {
	if n == 1 && p.file.Marked && p.errors.OffsetsCountMark {
		text = "\ufeff" + text
	}
	if !p.file.Unterminated || p.Decoded && p.Mode == Exec || n < strings.Count(p.src, "\n") {
		text += "\n"
	}
	return scanner.Repair(text)
}

// characterOffset turns an offset in bytes into one in characters, at most one
// past the end of line.
func characterOffset(line string, offset int) int {
	if offset <= 0 {
		return offset
	}
	line += " "
	return scanner.CountCharacters(line[:min(offset, len(line))])
}

func (p *parser) lineText(line int) string {
	if p.field != nil {
		line -= int(p.field.linesBefore)
	}
	return scanner.Line(p.src, line)
}

// tokenSpan is t's span as CPython's parser holds it.
func (p *parser) tokenSpan(t *token.Token) source.Span {
	span := t.Span
	switch {
	case t.Kind == token.Indent || t.Kind == token.Dedent || t.Kind == token.EndMarker:
		span.Col, span.EndCol = -1, -1
	case t.Kind == token.Newline && p.Mode != Exec && p.file.Unterminated && int(t.End) == len(p.src):
		span.Col, span.EndCol = -1, -1 // only exec adds the line break, so CPython sees the end
	case t.Kind == token.Newline && !p.errors.NewlineHasWidth:
		span.EndCol--
	}
	return span
}

// tokenPosition places an error at t or, if t has no columns, where it ends.
func (p *parser) tokenPosition(t *token.Token) source.Position {
	at := p.tokenSpan(t).Position()
	if at.Offset == 0 {
		at.Offset, at.EndOffset = int(t.EndCol), -1
	}
	return at
}

func (p *parser) raise(class source.Class, at source.Position, format string, args ...any) {
	p.err = p.newError(class, at, fmt.Sprintf(format, args...))
	p.fail()
}

// errorAt ends the pass with a SyntaxError that covers span.
func (p *parser) errorAt(span source.Span, format string, args ...any) {
	p.raise(source.SyntaxError, span.Position(), format, args...)
}

// errorHere reports at the current token.
func (p *parser) errorHere(format string, args ...any) {
	p.errorAt(p.tokenSpan(p.token()), format, args...)
}

// errorAtFurthest reports at the furthest token that was looked at.
func (p *parser) errorAtFurthest(format string, args ...any) {
	p.raise(source.SyntaxError, p.tokenPosition(&p.tokens[p.furthest()]), format, args...)
}

// errorFrom reports from the start of span to the furthest token.
func (p *parser) errorFrom(span source.Span, format string, args ...any) {
	at, last := span.Position(), &p.tokens[p.furthest()]
	at.EndLine, at.EndOffset = int(last.EndLine), int(last.EndCol)
	p.raise(source.SyntaxError, at, format, args...)
}

func (p *parser) tooDeep(span source.Span) {
	p.err = &source.Error{
		Class:    source.RecursionError,
		Message:  fmt.Sprintf("source is nested more than %d levels deep", MaxDepth),
		Filename: p.filename,
		Position: source.Position{Line: int(span.Line)},
	}
	p.fail()
}

// warn notes a warning about the current token, unless that was parsed before.
func (p *parser) warn(class source.Class, at source.Position, message string) {
	if p.pos >= p.warnedTo {
		p.warnings = append(p.warnings, scanner.Warning{Warning: source.Warning{Class: class, Message: message, Position: at}, Token: p.pos})
	}
}

// allWarnings returns the warnings of the scanner and the parser, in order.
func (p *parser) allWarnings() []scanner.Warning {
	all := slices.Concat(p.scanned.Warnings, p.warnings)
	slices.SortStableFunc(all, func(a, b scanner.Warning) int { return cmp.Compare(a.Token, b.Token) })
	return all
}

func (p *parser) deliverWarnings() error {
	if p.Warn == nil {
		return nil
	}
	for _, w := range p.allWarnings() {
		w.Filename = p.filename
		if err := p.Warn(w.Warning); err != nil {
			return err
		}
	}
	return nil
}
