// Package symtable finds the scopes of a syntax tree, and decides where each
// name in each of them is stored.
//
// [Build] makes two walks. The first records how every scope uses its names.
// The second goes down the tree of scopes with the names that enclosing
// functions bind, and comes back up with the names that inner scopes capture.
// After it, each [Symbol] is a local, a cell, a free variable or a global.
//
// Package codegen numbers the symbols, and so fixes the order of a code
// object's varnames, cellvars and freevars.
package symtable

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// A Table is the scopes of one file.
type Table struct {
	Module *Scope
	Future Future
	// TopLevelAwait repeats the option.
	TopLevelAwait bool
	// Operations are the places in the tree of its operators, subscripts, tuples,
	// comprehensions and reads of __debug__, each after those within it. With
	// these, folding constants needs no walk of its own through the expressions.
	Operations []*ast.Expr
	// Loops are the for statements that are not async.
	Loops []*ast.For
	// Whether the file has any of these rare constructs, for which the next stage then need not look.
	HasGlobal, HasFinally, HasMatch bool

	index     scopeIndex
	expansion source.Expansion
}

// ScopeOf returns the scope of the given kind that node opens, or nil. The
// node of a function's annotations is its Arguments.
func (t *Table) ScopeOf(node ast.Node, kind Kind) *Scope {
	if len(t.index) == 0 || node == nil {
		return nil
	}
	return *t.index.slot(node, kind)
}

// Options say what a file is compiled for.
type Options struct {
	Target *target.Target // nil means the default
	// Future holds flags such as [code.FutureAnnotations] that apply without a future statement.
	Future code.Flags
	// TopLevelAwait allows await and the async statements outside functions.
	TopLevelAwait bool
	// MaxExpansion, if positive, is how many bytes mangled names and the free variables
	// that scopes pass inwards may take. Beyond it, building and [Scope.Mangle] fail
	// as [source.Expansion] does.
	MaxExpansion int64
}

// Build returns the scopes of file. An error is a [*source.Error] with no filename.
func Build(file *ast.File, opts Options) (*Table, error) {
	return new(Builder).Build(file, opts)
}

// A Builder builds one table after another in the same memory. The zero value is ready.
type Builder struct {
	table    Table
	scopes   []*Scope
	mentions []mention
	resolver resolver
}

// Build is like the function [Build], but its result is valid only until the next call.
func (b *Builder) Build(file *ast.File, opts Options) (_ *Table, err error) {
	defer source.Catch(&err)
	t := opts.Target
	if t == nil {
		t = target.Default()
	}
	if len(b.scopes) > maxKeptScopes {
		b.table.index, b.scopes = nil, nil
	}
	clear(b.table.Operations)
	clear(b.table.Loops)
	b.table = Table{Operations: b.table.Operations[:0], Loops: b.table.Loops[:0], index: b.table.index}
	b.table.Future = findFuture(file.Root, t)
	b.table.Future.Flags |= opts.Future
	b.table.TopLevelAwait = opts.TopLevelAwait
	b.table.expansion = source.Expansion{Limit: opts.MaxExpansion}

	b.mentions = append(b.mentions[:0], make([]mention, file.Names.Len())...)
	c := collector{Table: &b.table, target: t, names: file.Names, super: file.Names.Intern("super"), spare: b.scopes, mentions: b.mentions}
	c.Module = c.enter(Module, "<module>", file.Root)
	c.VisitNode(file.Root)
	b.scopes, b.mentions = c.spare, c.mentions
	b.table.index.fill(c.spare[:c.used])

	r := &b.resolver
	r.target, r.implicit, r.undo, r.captures = t, implicitNames(file.Names), r.undo[:0], r.captures[:0]
	r.visible = append(r.visible[:0], make([]binding, file.Names.Len())...)
	r.resolve(c.Module, nil)
	return c.Table, nil
}

// maxKeptScopes bounds the memory that one large file leaves in a Builder.
const maxKeptScopes = 2048
