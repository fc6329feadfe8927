// Package parser turns Python source into a syntax tree.
//
// It accepts what the target's own parser accepts, and its trees, spans, errors
// and warnings are that parser's. No tree is deeper than [MaxDepth], so later
// stages may recurse.
//
// The parser is recursive descent, and chooses each rule by the next token.
// When it fails it knows only how far it got. It then reads the source again,
// this time looking for the mistakes that CPython has messages for, and reports
// the first. The files named explain*.go hold those checks.
package parser

import (
	"errors"
	"strings"
	"sync"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/source"
)

// Limits on a source. They are above what CPython compiles in practice.
const (
	MaxTokens = scanner.MaxTokens
	MaxSize   = scanner.MaxSize // in bytes
	MaxDepth  = 50_500          // of the tree: a chain of 50,000, inside blocks and brackets
)

// A Mode is a kind of input, as in Python's compile().
type Mode uint8

// The modes, and the root that each gives.
const (
	Exec     Mode = iota // *ast.Module
	Eval                 // *ast.Expression
	Single               // *ast.Interactive
	FuncType             // *ast.FunctionType
)

// Options says how to parse. The zero value reads a file for the default target.
type Options struct {
	Target *target.Target
	Mode   Mode
	// Warn, if it is not nil, receives each warning.
	Warn source.WarningHandler
	// Decoded says that the source is text in UTF-8, such as a str given to
	// compile(), so any coding comment is ignored.
	Decoded bool
	// TypeComments keeps "# type:" comments in the tree.
	TypeComments bool
	// MaxDigits limits the digits of a decimal integer. Zero means CPython's
	// default, and a negative number means no limit.
	MaxDigits int
	// BorrowSource spares a copy of the source. The strings in the tree then
	// share its memory, so it must not change while any of them is in use.
	// Errors and warnings share nothing.
	BorrowSource bool
	// Arena, if it is not nil, holds the tree until the next Parse that uses it.
	Arena *Arena
	// Transient says that the constants in the tree, too, will not be used after that.
	Transient bool
}

// Parse returns the tree of src. An error is a *[source.Error], unless it came
// from opts.Warn.
func Parse(filename string, src []byte, opts Options) (*ast.File, error) {
	p, err := newParser(filename, src, opts)
	if err != nil {
		return nil, err
	}
	root, failure := p.run()
	if err := p.deliverWarnings(); err != nil {
		return nil, err
	}
	if failure != nil {
		if failure.Note == "" && failure.Class == source.SyntaxError {
			failure.Note = newerSyntaxNote(src, p.Options)
		}
		return nil, failure
	}
	return &ast.File{Root: root, Names: &p.arena.names}, nil
}

// Line returns line n of src, decoded as [Parse] decodes it and without its
// line break. It returns "" if there is no such line.
func Line(src []byte, n int, opts Options) string { return Lines(src, opts)(n) }

// Lines returns a function like [Line] that decodes src once, when first called.
func Lines(src []byte, opts Options) func(n int) string {
	opts.BorrowSource = false
	split := sync.OnceValue(func() []string {
		text, _ := decode(src, opts.withDefaults()) // a source that cannot be decoded has no lines
		return strings.Split(text.Source, "\n")
	})
	return func(n int) string {
		if lines := split(); 1 <= n && n <= len(lines) {
			return lines[n-1]
		}
		return ""
	}
}

func (opts Options) withDefaults() Options {
	if opts.Target == nil {
		opts.Target = target.Default()
	}
	if opts.Arena == nil {
		opts.Arena = new(Arena)
	}
	return opts
}

func decode(src []byte, opts Options) (scanner.Text, error) {
	data := borrow(src)
	if !opts.BorrowSource && len(src) <= MaxSize {
		data = string(src)
	}
	if opts.Decoded {
		return scanner.Normalize(data, opts.Target)
	}
	return scanner.DecodeString(data, opts.Target)
}

func newParser(filename string, src []byte, opts Options) (*parser, error) {
	opts = opts.withDefaults()
	text, err := decode(src, opts)
	if err != nil {
		if e, ok := errors.AsType[*source.Error](err); ok {
			e.Filename = filename
		}
		return nil, err
	}
	arena := opts.Arena
	arena.reset(len(src), opts.Transient)
	p := &parser{Options: opts, filename: filename, file: text, arena: arena, errors: &opts.Target.Errors}
	p.scan(text.Source, &arena.tokens)
	return p, nil
}

// newerSyntaxNote names the oldest target after opts.Target that accepts src.
func newerSyntaxNote(src []byte, opts Options) string {
	return opts.Target.NewerNote(func(later *target.Target) bool {
		opts.Target = later
		p, err := newParser("", src, opts)
		if err != nil {
			return false
		}
		_, ok := p.pass()
		return ok
	})
}
