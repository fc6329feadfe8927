package view

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// A Scope is a scope of the symbol table, with the variables of its code object.
type Scope struct {
	Name     string   `json:"name"`
	Line     int      `json:"line"`
	Varnames []string `json:"varnames"`
	Freevars []string `json:"freevars"`
	Cellvars []string `json:"cellvars"`
	Kind     string   `json:"kind"`
	// NoCode says why the scope has no code object, if it has none.
	NoCode   string   `json:"no_code,omitempty"`
	Symbols  []Symbol `json:"symbols"`
	Children []*Scope `json:"children"`

	Code *code.Code  `json:"-"`
	Span source.Span `json:"-"`
}

// A Symbol is a name in a scope: where it is stored, and why.
type Symbol struct {
	Name    string `json:"name"`
	Storage string `json:"storage"`
	Reason  string `json:"reason"`

	IsParameter bool `json:"-"`
}

// Scopes returns the module's scope.
func (p *Program) Scopes() *Scope { return p.scope(p.module) }

func (p *Program) scope(s *symtable.Scope) *Scope {
	c := p.codes[s]
	shown := &Scope{Kind: s.Kind.String(), Code: c, Span: s.Node.Pos(), Symbols: []Symbol{}, Children: []*Scope{}}
	if c == nil {
		c = &code.Code{Name: s.Name, FirstLine: int(max(shown.Span.Line, 0))}
		shown.NoCode = "never compiled"
		if s.Inlined {
			shown.NoCode = "inlined"
		}
	}
	shown.Name, shown.Line = code.Printable(p.nameOf(s)), c.FirstLine
	shown.Varnames, shown.Freevars, shown.Cellvars = printable(c.Varnames()), printable(c.Freevars()), printable(c.Cellvars())
	for i := range s.Symbols {
		shown.Symbols = append(shown.Symbols, p.symbol(s, &s.Symbols[i]))
	}
	for _, name := range shown.Cellvars {
		if reason, ok := implicitCells[name]; ok && !slices.ContainsFunc(shown.Symbols, func(listed Symbol) bool {
			return listed.Name == name && listed.Storage == Cell
		}) {
			shown.Symbols = append(shown.Symbols, Symbol{Name: name, Storage: Cell, Reason: reason})
		}
	}
	listed := map[*symtable.Scope]bool{}
	for _, child := range slices.Concat(s.Children, p.annotations[s]) {
		if !listed[child] && (p.codes[child] != nil || !isVacant(child)) {
			listed[child] = true
			shown.Children = append(shown.Children, p.scope(child))
		}
	}
	return shown
}

// isVacant reports whether s is the scope that some targets open for the
// annotations of every function, where the function has none.
func isVacant(s *symtable.Scope) bool {
	return s.Kind == symtable.Annotation && len(s.Children) == 0 && !slices.ContainsFunc(s.Symbols, func(symbol symtable.Symbol) bool {
		return symbol.Name.Text != symtable.Format && symbol.Name.Text != symtable.ClassDict
	})
}

func (p *Program) nameOf(s *symtable.Scope) string {
	if c := p.codes[s]; c != nil {
		return c.Name
	}
	return s.Name
}

// The values of [Symbol.Storage].
const (
	Local  = "local"
	Cell   = "cell"
	Free   = "free"
	Global = "global"
)

var implicitCells = map[string]string{
	symtable.ClassCell:              "holds the class, for super() and __class__ within it",
	symtable.ClassDict:              "holds the class's namespace, for annotations and type parameters",
	symtable.ConditionalAnnotations: "records which annotated statements have run",
}

func (p *Program) symbol(s *symtable.Scope, symbol *symtable.Symbol) Symbol {
	shown := Symbol{Name: code.Printable(symbol.Name.Text), IsParameter: symbol.Uses&symtable.Parameter != 0}
	switch symbol.Storage {
	case symtable.Cell:
		shown.Storage, shown.Reason = Cell, "used by a function within an inlined comprehension"
		if symbol.Partner != nil {
			shown.Reason = "used by " + p.nameOf(symbol.Partner) + onLine(symbol.PartnerAt)
		}
	case symtable.Free:
		shown.Storage, shown.Reason = Free, p.whyFree(symbol)
	case symtable.GlobalExplicit:
		shown.Storage, shown.Reason = Global, "declared global"
		if s.Kind == symtable.Module {
			shown.Reason = "declared global in this file"
		}
	case symtable.GlobalImplicit:
		shown.Storage, shown.Reason = Global, "read but not bound here"+onLine(symbol.ReadAt)
	default:
		shown.Storage, shown.Reason = Local, whyLocal(symbol)
	}
	if symbol.Uses&symtable.PassedThrough != 0 {
		shown.Reason += "; an outer one is passed on to inner scopes"
	}
	return shown
}

func (p *Program) whyFree(symbol *symtable.Symbol) string {
	origin := "bound in an outer scope"
	if symbol.Partner != nil {
		origin = "bound in " + p.nameOf(symbol.Partner) + onLine(symbol.PartnerAt)
	}
	switch {
	case symbol.Uses&symtable.DeclaredNonlocal != 0:
		return "declared nonlocal; " + origin
	case symbol.Uses == 0:
		return origin + "; only passed on to an inner scope"
	default:
		return origin
	}
}

func whyLocal(symbol *symtable.Symbol) string {
	reason := "assigned"
	switch uses := symbol.Uses; {
	case strings.HasPrefix(symbol.Name.Text, "."):
		return "made by the compiler"
	case uses&symtable.Parameter != 0:
		reason = "parameter"
	case uses&symtable.TypeParameter != 0:
		reason = "type parameter"
	case uses&symtable.IterationVariable != 0:
		reason = "variable of a comprehension"
	case uses&symtable.Imported != 0:
		reason = "imported"
	case uses&symtable.Annotated != 0:
		reason = "annotated"
	}
	return reason + onLine(symbol.BoundAt)
}

func onLine(line int32) string {
	if line <= 0 {
		return ""
	}
	return fmt.Sprint(", line ", line)
}

// WriteScopes prints the scopes from root down as a tree.
func WriteScopes(w io.Writer, root *Scope) error {
	out := bufio.NewWriter(w)
	root.write(out, "", "")
	return out.Flush()
}

// Title returns a line that introduces the scope.
func (s *Scope) Title() string {
	title := s.Kind + " " + s.Name + onLine(int32(s.Line))
	if s.NoCode != "" {
		title += " (" + s.NoCode + ")"
	}
	return title
}

// write prints s with branch before its title, and indent before what is below it.
func (s *Scope) write(w io.Writer, branch, indent string) {
	fmt.Fprintln(w, branch+s.Title())
	margin := indent + "  "
	if len(s.Children) > 0 {
		margin = indent + "│ "
	}
	for i, names := range [...][]string{s.Varnames, s.Freevars, s.Cellvars} {
		if len(names) > 0 {
			fmt.Fprintf(w, "%s%s: %s\n", margin, [...]string{"varnames", "freevars", "cellvars"}[i], strings.Join(names, ", "))
		}
	}
	width := 0
	for _, symbol := range s.Symbols {
		width = max(width, utf8.RuneCountInString(symbol.Name))
	}
	for _, symbol := range s.Symbols {
		fmt.Fprintf(w, "%s  %-*s  %s: %s\n", margin, min(width, widestColumn), symbol.Name, symbol.Storage, symbol.Reason)
	}
	for i, child := range s.Children {
		if i == len(s.Children)-1 {
			child.write(w, indent+"└─ ", indent+"   ")
		} else {
			child.write(w, indent+"├─ ", indent+"│  ")
		}
	}
}
