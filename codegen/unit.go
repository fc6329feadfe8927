package codegen

// Entering and leaving a scope.

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/namelist"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// A unit is the scope whose code is being written.
type unit struct {
	assemble.Unit
	cellvars, freevars namelist.List
	blocks             []controlBlock
	unitState
}

// unitState is the part of a unit that starts from zero.
type unitState struct {
	scope         *symtable.Scope
	outerAt       source.Span
	outerMeanings int // see nameTable.enter
	origins       map[string]code.Origin

	inlineDepth int // of inlined comprehensions
	// hidden has the names that comprehensions keep in slots, in a scope with
	// no fast locals. A name is true while such a comprehension is being compiled.
	hidden map[*ast.Ident]bool

	conditionalDepth int
	annotations      []deferredAnnotation
	conditionalCount int
	staticAttributes []*ast.Ident
	stopIteration    assemble.Label
}

// enter starts the code of scope, which takes no parameters that are not its symbols.
func (g *generator) enter(scope *symtable.Scope, firstLine int32) {
	g.open(scope, firstLine)
	g.start()
}

// open makes the unit for scope, with no instructions yet.
func (g *generator) open(scope *symtable.Scope, firstLine int32) {
	if g.depth == len(g.units) {
		g.units = append(g.units, new(unit))
	}
	u := g.units[g.depth]
	u.Reset(g.target)
	u.blocks, u.unitState = u.blocks[:0], unitState{scope: scope, outerAt: g.at, outerMeanings: g.meanings.enter()}
	u.Name, u.Qualname, u.Filename, u.FirstLine = scope.Name, g.qualname(scope), g.Filename, int(firstLine)
	u.Flags = g.flags(scope)
	g.countQualname(u.Qualname)
	g.u, g.depth = u, g.depth+1
	g.numberSymbols()
	g.at = (source.Span{Line: firstLine, EndLine: firstLine})
	if !g.target.LocatesScopeStart {
		g.at.Line = assemble.SameLine
	}
}

// start emits what runs before a unit's own code.
func (g *generator) start() {
	at, scope := g.at, g.u.scope
	if g.u.Flags&code.Resumable != 0 {
		g.suspendAtStart()
	}
	g.at = at
	if scope.Kind == symtable.Module {
		g.at.Line = 0
	}
	if g.target.Has(op.Resume) {
		g.emitArg(op.Resume, resumeAtStart)
	}
	if scope.Kind == symtable.Module {
		g.at = source.NoSpan
	}
}

// numberSymbols gives the parameters their slots in order, and the cellvars and
// freevars theirs by name. Other varnames get a slot when the code first needs it.
func (g *generator) numberSymbols() {
	u, scope := g.u, g.u.scope
	u.cellvars.Reset()
	u.freevars.Reset()
	g.cells, g.frees = g.cells[:0], g.frees[:0]
	symbols := scope.Symbols
	for i := range symbols {
		symbol := &symbols[i]
		m := g.meanings.claim(symbol.Name.Index)
		if m.storage = symbol.Storage; symbol.Uses&symtable.Parameter != 0 {
			placeIn(&u.Varnames, &m.varname, symbol.Name)
		}
		if symbol.Storage == symtable.Cell || symbol.Uses&symtable.InlinedCell != 0 {
			g.cells = append(g.cells, symbol.Name)
		}
		if symbol.Storage == symtable.Free || symbol.Uses&symtable.PassedThrough != 0 {
			g.frees = append(g.frees, symbol.Name)
		}
	}
	if len(g.cells)+len(g.frees) > 0 {
		addSorted(&u.cellvars, g.cells)
		addSorted(&u.freevars, g.frees)
	}
	if scope.NeedsClassCell {
		u.cellvars.Add(g.ident(symtable.ClassCell))
	}
	if scope.NeedsClassDict {
		u.cellvars.Add(g.ident(symtable.ClassDict))
	}
	if scope.HasConditionalAnnotations {
		u.cellvars.Add(g.ident(symtable.ConditionalAnnotations))
	}
}

func sortByText(names []*ast.Ident) {
	slices.SortFunc(names, func(a, b *ast.Ident) int { return strings.Compare(a.Text, b.Text) })
}

func addSorted(list *namelist.List, names []*ast.Ident) {
	sortByText(names)
	for _, name := range names {
		list.Add(name)
	}
}

// qualname returns the dotted path to a scope that is within the current one.
func (g *generator) qualname(scope *symtable.Scope) string {
	depth := g.depth
	if depth > 0 && g.u.scope.Kind.IsImplicit() && !g.hasLocalsInQualname(g.u.scope) {
		depth--
	}
	if depth <= 1 {
		return scope.Name
	}
	parent := g.units[depth-1]
	if g.table.HasGlobal && (scope.Kind == symtable.Class || g.hasLocalsInQualname(scope)) {
		symbol := parent.scope.Lookup(parent.scope.Mangle(g.ident(scope.Name)))
		if symbol != nil && symbol.Storage == symtable.GlobalExplicit {
			return scope.Name
		}
	}
	if g.hasLocalsInQualname(parent.scope) {
		return g.constants.Join(parent.Qualname, ".<locals>.", scope.Name)
	}
	return g.constants.Join(parent.Qualname, ".", scope.Name)
}

func (g *generator) hasLocalsInQualname(scope *symtable.Scope) bool {
	return scope.Kind == symtable.Function || scope.Kind == symtable.Lambda ||
		scope.Kind == symtable.TypeAlias && g.target.TypeAliasHasLocals
}

func (g *generator) flags(scope *symtable.Scope) code.Flags {
	flags := g.table.Future.Flags
	if !scope.Kind.HasFastLocals() {
		if scope.Kind == symtable.Module && scope.Coroutine && g.table.TopLevelAwait {
			flags |= code.Coroutine
		}
		return flags
	}
	flags |= code.Optimized | code.NewLocals
	if scope.Nested {
		flags |= code.Nested
	}
	switch {
	case scope.Generator && scope.Coroutine:
		flags |= code.AsyncGenerator
	case scope.Generator:
		flags |= code.Generator
	case scope.Coroutine:
		flags |= code.Coroutine
	}
	if g.target.FlagsMethodsAndDocstrings && scope.Parent.Kind == symtable.Class && !scope.Kind.IsImplicit() {
		flags |= code.Method
	}
	return flags
}

// leave assembles the current unit, and returns to the one around it.
func (g *generator) leave() *code.Code {
	u := g.u
	u.Cellvars = u.cellvars.AppendTexts(u.Cellvars)
	u.Freevars = u.freevars.AppendTexts(u.Freevars)
	for name := range u.hidden {
		u.Hidden = append(u.Hidden, g.varnameIndex(name))
	}
	g.meanings.leave(u.outerMeanings)
	if u.scope.Name == symtable.Annotate && u.scope.Kind == symtable.Annotation {
		u.Varnames[0] = "format" // only now, so that an annotation can use a variable of that name
	}
	if g.target.FlagsNoFree && len(u.Cellvars)+len(u.Freevars) == 0 {
		u.Flags |= code.NoFree
	}

	opts := assemble.Options{NoColumns: g.NoColumns, Memory: g.memory}
	if g.MaxExpansion > 0 {
		opts.Folded = g.noteFolded
	}
	if g.Observer != nil {
		opts.Observe = func(pass target.Pass, blocks []assemble.Block) { g.Observer.Pass(u.scope, pass, &u.Unit, blocks) }
	}
	g.meter.finished += u.Len()
	c := u.Assemble(opts)
	c.Origins = u.origins
	if g.Observer != nil {
		g.Observer.Code(u.scope, c)
	}

	g.at, g.u = u.outerAt, nil
	if g.depth--; g.depth > 0 {
		g.u = g.units[g.depth-1]
	}
	return c
}
