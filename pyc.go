// Package pyc compiles Python source to the code object that CPython would make of it.
//
// [Compile] runs the stages in order. Each is a package that can be used alone:
//
//	source ─parser→ AST ─symtable→ scopes ─codegen→ instructions ─assemble→ code object
//
// Package code/marshal writes a code object as a .pyc file, and package vm runs one.
package pyc

import (
	"errors"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/codegen"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// Options say how to compile. The zero value compiles a module for the default target.
type Options struct {
	Target *target.Target
	Mode   parser.Mode
	// Optimize is 1 to drop assertions and make __debug__ false, and 2 to drop docstrings too.
	Optimize int
	// Warn, if set, receives each warning.
	Warn source.WarningHandler
	// NoColumns leaves columns out of the line tables.
	NoColumns bool
	// MaxIntDigits limits decimal literals. Zero is CPython's default, and a negative number is no limit.
	MaxIntDigits int
	// Decoded says that the source is UTF-8 text, whatever a coding comment says.
	Decoded bool
	// BorrowSource spares a copy of the source, which must then not change while the code object is in use.
	BorrowSource bool
	// Transient says that neither the code object nor a tree that it is made from will be
	// used after the next call to the same [Compiler], which may then take memory back.
	Transient bool
	// Future holds flags such as [code.FutureAnnotations] that apply without a future statement.
	Future code.Flags
	// TopLevelAwait allows await and the async statements outside functions.
	TopLevelAwait bool
	// MaxExpansion, if positive, is how many bytes a stage may add by folding constants,
	// repeating code and making names. Beyond it, compiling fails with a MemoryError.
	MaxExpansion int64
	// Observer, if set, watches each scope become a code object.
	Observer codegen.Observer
}

// Compile returns the code object for src, the bytes of a source file. An
// error is a [*source.Error], unless it came from opts.Warn.
func Compile(filename string, src []byte, opts Options) (*code.Code, error) {
	return new(Compiler).Compile(filename, src, opts)
}

// CompileTree is like [Compile] for a tree that is parsed already. It folds the tree's constants in place.
func CompileTree(filename string, file *ast.File, opts Options) (*code.Code, error) {
	return new(Compiler).CompileTree(filename, file, opts)
}

// A Compiler compiles one file after another in the same memory, which is
// faster than [Compile]. The zero value is ready. It is for one goroutine at a time.
type Compiler struct {
	arena     parser.Arena
	scopes    symtable.Builder
	generator codegen.Generator
}

// Compile is like the function [Compile]. Its results stay valid after later calls, unless they are Transient.
func (c *Compiler) Compile(filename string, src []byte, opts Options) (*code.Code, error) {
	opts = opts.withDefaults()
	parsing := parser.Options{
		Target: opts.Target, Mode: opts.Mode, Warn: opts.Warn,
		Decoded: opts.Decoded, BorrowSource: opts.BorrowSource, MaxDigits: opts.MaxIntDigits,
		Arena: &c.arena, Transient: opts.Transient,
	}
	file, err := parser.Parse(filename, src, parsing)
	if err != nil {
		return nil, err
	}
	compiled, err := c.CompileTree(filename, file, opts)
	if failure, ok := errors.AsType[*source.Error](err); ok && failure.Text == "" {
		failure.Text = parser.Line(src, failure.Line, parsing)
	}
	return compiled, err
}

// CompileTree is like the function [CompileTree].
func (c *Compiler) CompileTree(filename string, file *ast.File, opts Options) (compiled *code.Code, err error) {
	opts = opts.withDefaults()
	table, err := c.scopes.Build(file, symtable.Options{Target: opts.Target, Future: opts.Future, TopLevelAwait: opts.TopLevelAwait, MaxExpansion: opts.MaxExpansion})
	if err == nil {
		compiled, err = c.generator.Generate(file, table, codegen.Options{
			Target: opts.Target, Filename: filename, Optimize: opts.Optimize,
			NoColumns: opts.NoColumns, Transient: opts.Transient, Warn: opts.Warn, Observer: opts.Observer, MaxExpansion: opts.MaxExpansion,
		})
	}
	if failure, ok := errors.AsType[*source.Error](err); ok {
		failure.Filename = filename
	}
	return compiled, err
}

// Simplify changes a tree in place to what Python's ast.parse gives when it is
// asked to optimize.
func Simplify(filename string, file *ast.File, opts Options) error {
	opts = opts.withDefaults()
	future, err := symtable.FindFuture(file.Root, opts.Target)
	if err == nil {
		future.Flags |= opts.Future
		err = codegen.Simplify(file, future, codegen.Options{
			Target: opts.Target, Filename: filename, Optimize: opts.Optimize, Warn: opts.Warn, MaxExpansion: opts.MaxExpansion,
		})
	}
	if failure, ok := errors.AsType[*source.Error](err); ok {
		failure.Filename = filename
	}
	return err
}

func (opts Options) withDefaults() Options {
	if opts.Target == nil {
		opts.Target = target.Default()
	}
	return opts
}
