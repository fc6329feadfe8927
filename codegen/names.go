package codegen

import (
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/symtable"
)

// A nameTable holds what each name means in the unit that is being written. It
// is one array for the file, which stays in the processor's cache as a table for
// each scope would not. A unit's changes are logged, and undone when it is left.
type nameTable struct {
	meanings []meaning // by Ident.Index
	hidden   []hiddenMeaning
	depth    int32 // of the current unit, from 1
}

type meaning struct {
	depth         int32 // of the unit that it belongs to
	varname, name int32 // its places in co_varnames and co_names, plus one; 0 until it has one
	storage       symtable.Storage
	imported      bool // by the module, whatever it means in the unit
}

type hiddenMeaning struct {
	index int32
	was   meaning
}

func (t *nameTable) reset(names *ast.Names, module *symtable.Scope) {
	t.meanings, t.hidden, t.depth = append(t.meanings[:0], make([]meaning, names.Len())...), t.hidden[:0], 0
	for i := range module.Symbols {
		t.noteGlobal(&module.Symbols[i])
	}
}

// noteGlobal takes in a symbol of the module.
func (t *nameTable) noteGlobal(symbol *symtable.Symbol) {
	t.meanings[symbol.Name.Index].imported = symbol.Uses&symtable.Imported != 0
}

// enter starts a unit, in which no name means anything yet. The result is for leave.
func (t *nameTable) enter() (mark int) {
	t.depth++
	return len(t.hidden)
}

func (t *nameTable) leave(mark int) {
	for _, h := range t.hidden[mark:] {
		t.meanings[h.index] = h.was
	}
	t.hidden = t.hidden[:mark]
	t.depth--
}

// of returns the meaning of a mangled name, which is valid until the next call.
func (t *nameTable) of(name *ast.Ident) *meaning {
	if i := int(name.Index); uint(i) < uint(len(t.meanings)) && t.meanings[i].depth == t.depth {
		return &t.meanings[i]
	}
	return t.claim(name.Index)
}

func (t *nameTable) claim(index int32) *meaning {
	for int(index) >= len(t.meanings) { // a name that the compiler has made up
		t.meanings = append(t.meanings, meaning{})
	}
	m := &t.meanings[index]
	t.hidden = append(t.hidden, hiddenMeaning{index, *m})
	*m = meaning{depth: t.depth, imported: m.imported}
	return m
}

func (t *nameTable) isImported(name *ast.Ident) bool {
	return int(name.Index) < len(t.meanings) && t.meanings[name.Index].imported
}

// placeIn returns the index of name in list, to which it is added unless place has that already.
func placeIn(list *[]string, place *int32, name *ast.Ident) int {
	if *place == 0 {
		*list = append(*list, name.Text)
		*place = int32(len(*list))
	}
	return int(*place - 1)
}

// nameIndex returns the place of a mangled name in co_names.
func (g *generator) nameIndex(name *ast.Ident) int {
	return placeIn(&g.u.Names, &g.meanings.of(name).name, name)
}

// varnameIndex returns the slot of a mangled name.
func (g *generator) varnameIndex(name *ast.Ident) int {
	return placeIn(&g.u.Varnames, &g.meanings.of(name).varname, name)
}

func (g *generator) storageOf(name *ast.Ident) symtable.Storage { return g.meanings.of(name).storage }
