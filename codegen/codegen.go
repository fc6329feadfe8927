// Package codegen walks a syntax tree once, and emits the target's own
// instructions for each scope. It hands each scope to package assemble as it
// leaves it, because the code object becomes a constant of the scope around it.
//
// It also reports the errors and warnings that need more than grammar or
// scopes to find, such as a return outside a function.
//
// Each construct has a file. Where targets differ, the code asks for a feature
// or for an instruction, and never for a version.
package codegen

import (
	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/box"
	"github.com/pyc/pyc/internal/namelist"
	"github.com/pyc/pyc/internal/slab"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// Options say how to compile a file.
type Options struct {
	Target   *target.Target // nil means the default
	Filename string
	// Optimize is 1 to drop assertions and make __debug__ false, and 2 to drop docstrings too.
	Optimize int
	// NoColumns leaves columns out of the line tables.
	NoColumns bool
	// Transient says that neither the result nor the tree will be used after the
	// next call to the same [Generator], which may then take memory back.
	Transient bool
	// Warn, if set, receives each warning.
	Warn source.WarningHandler
	// MaxExpansion, if positive, is how many bytes folded constants, repeated code
	// and qualified names may add. Beyond it, generating fails with a MemoryError.
	MaxExpansion int64
	// Observer, if set, watches each scope become a code object.
	Observer Observer
}

// An Observer is shown the work on each scope, innermost first. A scope in a
// finally clause or a loop's test may be compiled more than once.
type Observer interface {
	// Pass shows the flow graph as emitted, with an empty pass, and after each
	// pass. The unit holds what the arguments index, and is valid only for the call.
	Pass(scope *symtable.Scope, pass target.Pass, unit *assemble.Unit, blocks []assemble.Block)
	// Code shows the result.
	Code(scope *symtable.Scope, c *code.Code)
}

// Generate compiles file, whose scopes are in table. It folds the constants of
// the tree in place. An error is a [*source.Error], or what Warn returned.
func Generate(file *ast.File, table *symtable.Table, opts Options) (*code.Code, error) {
	return new(Generator).Generate(file, table, opts)
}

// A Generator compiles one file after another, reusing its buffers. The zero value is ready.
type Generator struct {
	recycled     assemble.Memory // for transient results
	constants    box.Constants
	folded       slab.Slab[ast.Constant]
	meanings     nameTable
	twins        twinFinder
	docLines     []docLine
	units        []*unit
	seen         namelist.List // for firstRepeat
	cells, frees []*ast.Ident  // for numberSymbols
}

// Generate is like the function [Generate].
func (reused *Generator) Generate(file *ast.File, table *symtable.Table, opts Options) (_ *code.Code, err error) {
	defer source.Catch(&err)
	g := reused.begin(file, table, opts)
	if opts.Transient {
		g.memory = &reused.recycled
		g.memory.Recycle()
	} else {
		g.memory = new(assemble.Memory)
	}
	g.simplify(file.Root)
	g.meanings.reset(file.Names, table.Module)
	return g.module(file.Root), nil
}

// Simplify makes the changes to a tree that [Generate] makes before it emits
// anything. Which those are depends on the target, and on opts.Optimize.
func Simplify(file *ast.File, future symtable.Future, opts Options) (err error) {
	defer source.Catch(&err)
	g := new(Generator).begin(file, &symtable.Table{Future: future}, opts)
	g.simplify(file.Root)
	return nil
}

func (reused *Generator) begin(file *ast.File, table *symtable.Table, opts Options) *generator {
	if opts.Target == nil {
		opts.Target = target.Default()
	}
	if !reused.constants.Begin(opts.Transient) {
		reused.folded = slab.Slab[ast.Constant]{}
	}
	reused.folded.Recycle()
	reused.twins.reset()
	g := &generator{Options: opts, Generator: reused, target: opts.Target, names: file.Names, table: table}
	g.meter.expansion.Limit = opts.MaxExpansion
	return g
}

// A generator is the state of one file.
type generator struct {
	Options
	*Generator
	target *target.Target
	names  *ast.Names
	table  *symtable.Table

	u     *unit
	depth int // of u in units, from 1
	// at locates what is emitted next. Expressions leave it as they found it.
	// Statements do not, and on targets that do not locate every instruction
	// what follows a body keeps the location of its last statement.
	at source.Span

	interactive   bool
	meter         repeatMeter
	qualnameBytes int
	memory        *assemble.Memory
	warned        map[source.Warning]bool
}

func (g *generator) module(root ast.Mod) *code.Code {
	g.enter(g.table.Module, 1)
	returnsNone := true
	switch root := root.(type) {
	case *ast.Module:
		g.moduleBody(root.Body)
	case *ast.Interactive:
		g.interactive = true
		g.moduleBody(root.Body)
	case *ast.Expression:
		g.expr(root.Body)
		returnsNone = false
	default:
		source.Failf(source.NoSpan, "a %s cannot be compiled", root.Class().Name)
	}
	g.implicitReturn(returnsNone)
	return g.leave()
}

func (g *generator) moduleBody(body []ast.Stmt) {
	if len(body) > 0 {
		g.at = body[0].Pos()
	}
	g.body(body)
}

// body compiles the statements of a module or class, with their docstring and annotations.
func (g *generator) body(body []ast.Stmt) {
	start, top := g.at, g.u.Len()
	g.setUpAnnotations()
	if doc := symtable.Docstring(body); doc != nil && !(g.interactive && g.depth == 1) {
		switch {
		case g.Optimize < 2:
			outer := g.at
			g.at = doc.Span
			g.loadConst(g.docstring(doc))
			g.at = outer
			if g.target.UnlocatesDocstringStore {
				g.at = source.NoSpan
			}
			g.store(g.ident("__doc__"))
			body = body[1:]
		case g.target.DropsDocstringLine:
			body = body[1:]
		}
	}
	g.stmts(body)
	g.at = start
	g.makeAnnotateFunction(top)
}

// implicitReturn ends the unit with a return that stands for no statement.
func (g *generator) implicitReturn(none bool) {
	if g.u.EndsInReturn() && !g.target.AlwaysAppendsReturn {
		return
	}
	g.at = source.NoSpan
	if none {
		g.loadConst(code.None)
	}
	g.emit(op.ReturnValue)
}
