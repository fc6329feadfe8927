package symtable

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/namelist"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// A Kind is the construct that opens a scope.
type Kind uint8

// The kinds of scope. Those from Function on keep their locals in slots.
const (
	Module Kind = iota
	Class
	Function
	Lambda
	Comprehension
	Annotation     // annotations that are evaluated later, or never
	TypeParameters // around a generic function, class or alias
	TypeBound      // of a type parameter
	TypeDefault    // of a type parameter
	TypeAlias      // the value of a type statement
)

func (k Kind) String() string {
	return [...]string{
		"module", "class", "function", "lambda", "comprehension",
		"annotations", "type parameters", "type parameter bound", "type parameter default", "type alias",
	}[k]
}

// HasFastLocals reports whether the scope's locals are slots, not entries in a dictionary.
func (k Kind) HasFastLocals() bool { return k >= Function }

// IsImplicit reports whether the scope is one that the compiler makes for typing syntax.
func (k Kind) IsImplicit() bool { return k >= Annotation }

// A Scope is a region of a program with names of its own.
type Scope struct {
	Kind     Kind
	Name     string
	Node     ast.Node
	Parent   *Scope
	Children []*Scope
	// Symbols are in the order of their first mention, with private names mangled.
	// The parameters of a function come first, in the order of their slots.
	Symbols []Symbol
	// Annotations is the scope of the annotated assignments here, on a target that defers them.
	Annotations *Scope

	Generator bool // it yields
	Coroutine bool // it is async, or awaits
	Nested    bool // a function encloses it
	// HasAnnotations marks a scope with an annotated assignment.
	HasAnnotations bool
	// Inlined marks a comprehension that runs in its parent's frame. The parent has its symbols too.
	Inlined bool
	// SeesClass marks an implicit scope in a class body, which looks there first for a name.
	SeesClass bool

	// The cells that a class or module makes for the scopes within it.
	NeedsClassCell, NeedsClassDict, HasConditionalAnnotations bool

	number     int32                      // from 1
	index      namelist.List              // of Symbols, if they are many
	directives map[*ast.Ident]source.Span // each name's first global or nonlocal statement
	private    string                     // the class name that mangling adds
	mangleOnly *namelist.List             // if set, only these names are private
	names      *ast.Names
	expansion  *source.Expansion
	collecting
}

// Lookup returns the symbol with the given name, which must be mangled already, or nil.
func (s *Scope) Lookup(name *ast.Ident) *Symbol {
	if i := s.position(name); i >= 0 {
		return &s.Symbols[i]
	}
	return nil
}

// maxScanned is the most symbols that are searched one by one. Few scopes are ever searched, so to index each would cost more.
const maxScanned = 32

// position returns the index in Symbols of a mangled name, or -1.
func (s *Scope) position(name *ast.Ident) int {
	if len(s.Symbols) > maxScanned {
		return s.index.Index(name)
	}
	for i := range s.Symbols {
		if s.Symbols[i].Name == name {
			return i
		}
	}
	return -1
}

func (s *Scope) updateIndex() {
	for len(s.Symbols) > maxScanned && s.index.Len() < len(s.Symbols) {
		s.index.Add(s.Symbols[s.index.Len()].Name)
	}
}

// symbol is like Lookup, but adds a symbol that is missing.
func (s *Scope) symbol(name *ast.Ident) *Symbol {
	i := s.position(name)
	if i < 0 {
		i = s.add(name)
	}
	return &s.Symbols[i]
}

// add returns the index of a new symbol.
func (s *Scope) add(name *ast.Ident) int {
	i := len(s.Symbols)
	s.Symbols = append(s.Symbols, Symbol{})
	s.Symbols[i].Name = name
	s.updateIndex()
	return i
}

func (s *Scope) remove(name *ast.Ident) {
	s.Symbols = slices.DeleteFunc(s.Symbols, func(symbol Symbol) bool { return symbol.Name == name })
	s.index.Reset()
	s.updateIndex()
}

// Mangle returns name as it is stored: within class C, __x is _C__x.
func (s *Scope) Mangle(name *ast.Ident) *ast.Ident {
	if !name.Underscored() {
		return name
	}
	return s.mangle(name)
}

func (s *Scope) mangle(name *ast.Ident) *ast.Ident {
	if s.private == "" || strings.HasSuffix(name.Text, "__") || strings.Contains(name.Text, ".") ||
		s.mangleOnly != nil && s.mangleOnly.Index(name) < 0 {
		return name
	}
	s.expansion.Add(s.Node.Pos(), len(s.private))
	return s.names.Intern("_" + s.private + name.Text)
}

// A Symbol is one name in one scope.
type Symbol struct {
	Name    *ast.Ident
	Uses    Use
	Storage Storage

	// The first line that binds the name here, and the first that reads it; 0 if none does.
	BoundAt, ReadAt int32
	// Partner is, for a cell, the first inner scope that captures it and, for a
	// free variable, the scope that binds it. PartnerAt is the line there.
	Partner   *Scope
	PartnerAt int32

	captured bool // it is a cell of this very scope, not one taken over from a comprehension
}

// A Use is a set of the ways in which a scope mentions a name.
type Use uint16

// The uses.
const (
	Read Use = 1 << iota
	Assigned
	Parameter
	Imported
	Annotated
	DeclaredGlobal
	DeclaredNonlocal
	TypeParameter
	IterationVariable // the target of a comprehension's for clause
	// PassedThrough marks a name that is not free in a class body, though the
	// class must carry it to the functions within, where it is.
	PassedThrough
	// InlinedCell marks a name that is a cell in an inlined comprehension.
	InlinedCell

	// Bound covers the uses that make a name local, unless it is declared otherwise.
	Bound = Assigned | Parameter | Imported
)

// A Storage is where a name's value is kept.
type Storage uint8

// The classes of storage.
const (
	Unresolved     Storage = iota
	Local                  // a varname, or an entry in a module's or class's dictionary
	Cell                   // a local that an inner scope captures
	Free                   // a cell of an enclosing scope
	GlobalImplicit         // bound in no enclosing function
	GlobalExplicit         // named by a global statement
)

func (s Storage) String() string {
	return [...]string{"unresolved", "local", "cell", "free", "global", "explicit global"}[s]
}

// The names that the compiler gives to values of its own.
const (
	ClassCell              = "__class__"
	ClassDict              = "__classdict__"
	ConditionalAnnotations = "__conditional_annotations__"
	Annotate               = "__annotate__"
	Iterator               = ".0"
	Format                 = ".format"
	Defaults               = ".defaults"
	KeywordDefaults        = ".kwdefaults"
	TypeParams             = ".type_params"
	GenericBase            = ".generic_base"
)
