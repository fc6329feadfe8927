package symtable

// The second walk: where each name is stored.

import (
	"slices"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/namelist"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// symbolSize is about the memory that a variable takes, on its way into a code object.
const symbolSize = 256

type resolver struct {
	target   *target.Target
	implicit implicitCells
	// visible holds, by Ident.Index, what enclosing functions bind. Changes to
	// it are logged, and undone on the way out of the scope that made them.
	visible []binding
	undo    []shadowed
	// captures is a stack of the names that scopes need from those around them.
	captures []capture
}

// A binding is a name of an enclosing scope that an inner one can capture.
type binding struct {
	owner         *Scope // nil if there is none
	line          int32
	typeParameter bool
	listed        bool // for dropRepeats
}

type shadowed struct {
	name *ast.Ident
	was  binding
}

// A capture is the use of an outer name.
type capture struct {
	name *ast.Ident
	by   *Scope
	line int32
}

// implicitCells are the cells that a class offers the scopes within it.
type implicitCells struct{ class, classDict, conditionalAnnotations *ast.Ident }

func implicitNames(names *ast.Names) implicitCells {
	return implicitCells{names.Intern(ClassCell), names.Intern(ClassDict), names.Intern(ConditionalAnnotations)}
}

// resolve classifies the names of s and of all within it, and pushes on
// r.captures those that an enclosing scope must supply. class is the class
// body that s can see into, if any.
func (r *resolver) resolve(s, class *Scope) {
	undoFrom, own := len(r.undo), len(r.captures)
	for i := range s.Symbols {
		r.classify(s, &s.Symbols[i], class)
	}
	if len(s.Children) == 0 {
		return
	}

	inner := len(r.captures)
	r.expose(s)
	for _, child := range s.Children {
		from := len(r.captures)
		switch {
		case !child.SeesClass:
			r.resolve(child, nil)
		case s.Kind == Class:
			r.resolve(child, s)
		default:
			r.resolve(child, class)
		}
		if child.Inlined {
			r.inline(s, child, from)
		}
	}
	for len(r.undo) > undoFrom {
		last := r.undo[len(r.undo)-1]
		r.visible[last.name.Index], r.undo = last.was, r.undo[:len(r.undo)-1]
	}
	r.supply(s, own, inner)
}

func (r *resolver) classify(s *Scope, symbol *Symbol, class *Scope) {
	name, outer := symbol.Name, r.visible[symbol.Name.Index]
	var inClass Use
	if class != nil {
		inClass = class.usesOf(name)
	}
	switch {
	case symbol.Uses&DeclaredGlobal != 0:
		if symbol.Uses&DeclaredNonlocal != 0 {
			source.Failf(s.directives[name], "name '%s' is nonlocal and global", name.Text)
		}
		symbol.Storage = GlobalExplicit
	case symbol.Uses&DeclaredNonlocal != 0:
		checkNonlocal(s, name, outer)
		r.capture(s, symbol)
	case symbol.Uses&Bound != 0:
		symbol.Storage = Local
	case inClass&DeclaredGlobal != 0:
		symbol.Storage = GlobalExplicit
	case inClass&Bound != 0 && inClass&DeclaredNonlocal == 0, outer.owner == nil:
		symbol.Storage = GlobalImplicit
	default:
		r.capture(s, symbol)
	}
}

func checkNonlocal(s *Scope, name *ast.Ident, outer binding) {
	switch at := s.directives[name]; {
	case s.Kind == Module:
		source.Failf(at, "nonlocal declaration not allowed at module level")
	case outer.owner == nil:
		source.Failf(at, "no binding for nonlocal '%s' found", name.Text)
	case outer.typeParameter:
		source.Failf(at, "nonlocal binding not allowed for type parameter '%s'", name.Text)
	}
}

func (r *resolver) capture(s *Scope, symbol *Symbol) {
	r.makeFree(symbol)
	line := symbol.ReadAt
	if line == 0 || symbol.BoundAt != 0 && symbol.BoundAt < line {
		line = symbol.BoundAt
	}
	if line == 0 {
		line = s.directives[symbol.Name].Line
	}
	r.captures = append(r.captures, capture{symbol.Name, s, line})
}

func (r *resolver) makeFree(symbol *Symbol) {
	outer := r.visible[symbol.Name.Index]
	symbol.Storage, symbol.Partner, symbol.PartnerAt = Free, outer.owner, outer.line
}

// expose makes visible what the scopes within s can capture from it. That is
// nothing that a class body binds, or declares global.
func (r *resolver) expose(s *Scope) {
	bind := func(name *ast.Ident, to binding) {
		r.undo = append(r.undo, shadowed{name, r.visible[name.Index]})
		r.visible[name.Index] = to
	}
	switch s.Kind {
	case Module:
	case Class:
		self := binding{owner: s, line: s.Node.Pos().Line}
		bind(r.implicit.class, self)
		if r.target.HasClassDictCell {
			bind(r.implicit.classDict, self)
		}
		if r.target.DefersAnnotations {
			bind(r.implicit.conditionalAnnotations, self)
		}
	default:
		for i := range s.Symbols {
			switch symbol := &s.Symbols[i]; symbol.Storage {
			case Local:
				bind(symbol.Name, binding{owner: s, line: symbol.BoundAt, typeParameter: symbol.Uses&TypeParameter != 0})
			case GlobalExplicit:
				bind(symbol.Name, binding{})
			}
		}
	}
}

// supply settles what the scopes within s capture, which is on the stack from
// inner on. A local of s becomes a cell; any other name s passes on from outside.
func (r *resolver) supply(s *Scope, own, inner int) {
	passedOn := r.captures[:inner]
	for _, c := range r.captures[inner:] {
		if s.Kind == Class && r.supplyImplicit(s, c.name) {
			continue
		}
		switch symbol := s.Lookup(c.name); {
		case symbol == nil:
			s.expansion.Add(s.Node.Pos(), symbolSize)
			r.makeFree(s.symbol(c.name))
		case s.Kind.HasFastLocals() && (symbol.Storage == Local || symbol.captured):
			symbol.makeCell(c)
			continue
		case s.Kind == Class || s.SeesClass:
			if symbol.Storage != Free {
				symbol.Uses |= PassedThrough
			}
		}
		passedOn = append(passedOn, c)
	}
	r.captures = passedOn
	r.dropRepeats(own)

	for i := range s.Symbols {
		if symbol := &s.Symbols[i]; symbol.Uses&InlinedCell != 0 && symbol.Storage == Local && s.Kind.HasFastLocals() {
			symbol.Storage = Cell
		}
	}
}

func (s *Symbol) makeCell(c capture) {
	if s.Storage != Cell {
		s.Storage, s.Partner, s.PartnerAt, s.captured = Cell, c.by, c.line, true
	}
}

// dropRepeats keeps the first capture of each name from the given place on, so
// that a name used by many functions is passed outwards once.
func (r *resolver) dropRepeats(from int) {
	kept := r.captures[:from]
	for _, c := range r.captures[from:] {
		if b := &r.visible[c.name.Index]; !b.listed {
			b.listed, kept = true, append(kept, c)
		}
	}
	for _, c := range kept[from:] {
		r.visible[c.name.Index].listed = false
	}
	r.captures = kept
}

// supplyImplicit reports whether name is one of the cells that class makes itself.
func (r *resolver) supplyImplicit(class *Scope, name *ast.Ident) bool {
	switch {
	case name == r.implicit.class:
		class.NeedsClassCell = true
	case name == r.implicit.classDict && r.target.HasClassDictCell:
		class.NeedsClassDict = true
	case name == r.implicit.conditionalAnnotations && r.target.DefersAnnotations:
		class.HasConditionalAnnotations = true
	default:
		return false
	}
	return true
}

// inline gives s the symbols of a comprehension that will run in its frame.
// What the comprehension captures is on the stack from the given place on.
func (r *resolver) inline(s, comprehension *Scope, from int) {
	needed := r.captures[:from]
	var freeWithin namelist.List
	listFreeWithin(comprehension, &freeWithin)
	for _, c := range r.captures[from:] {
		// A name that only the comprehension's own code reads needs no cell.
		outer := s.Lookup(c.name)
		direct := s.Kind != Class && outer != nil && outer.Uses&Bound != 0 || r.isHiddenByClass(s, c.name)
		if !direct || freeWithin.Index(c.name) >= 0 {
			needed = append(needed, c)
		}
	}
	r.captures = needed

	for _, inner := range slices.Clone(comprehension.Symbols) {
		if inner.Uses&Parameter != 0 {
			continue
		}
		if inner.Storage == Free && r.isHiddenByClass(s, inner.Name) {
			inner.Storage = GlobalImplicit
			comprehension.remove(inner.Name)
		}
		outer := s.symbol(inner.Name)
		if outer.Storage == Unresolved {
			s.expansion.Add(s.Node.Pos(), symbolSize)
			*outer = inner
			outer.captured = false
		}
		if inner.Storage == Cell || inner.Uses&InlinedCell != 0 {
			outer.Uses |= InlinedCell
			if outer.Storage == Local {
				outer.Partner, outer.PartnerAt = inner.Partner, inner.PartnerAt
			}
		}
	}
}

// isHiddenByClass reports whether s is a class whose body cannot read name, one of its own implicit cells.
func (r *resolver) isHiddenByClass(s *Scope, name *ast.Ident) bool {
	return s.Kind == Class && r.visible[name.Index].owner == s
}

// listFreeWithin adds the names that are free in the scopes within s that have a frame of their own.
func listFreeWithin(s *Scope, free *namelist.List) {
	for _, child := range s.Children {
		if child.Inlined {
			listFreeWithin(child, free)
			continue
		}
		for i := range child.Symbols {
			if symbol := &child.Symbols[i]; symbol.Storage == Free {
				free.Add(symbol.Name)
			}
		}
	}
}
