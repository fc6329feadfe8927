package pyast

import (
	"strings"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/symtable"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// Symtable defines the _symtable module.
func Symtable() *core.ModuleDef {
	entryType.Complete()
	return &core.ModuleDef{
		Name:  "_symtable",
		Funcs: []core.Def{osconv.Func("symtable(source, filename, startstr: str, /)", buildTable)},
		Init: func(t *core.Thread, m *core.Module) error {
			for _, f := range useFlags {
				m.Set(t, f.name, core.Int(f.flag))
			}
			osconv.SetInts(t, m, map[string]int{
				"DEF_BOUND": flagsOf(symtable.Bound), "DEF_FREE": 32, "SCOPE_OFF": storageShift, "SCOPE_MASK": 15,
				"LOCAL": 1, "GLOBAL_EXPLICIT": 2, "GLOBAL_IMPLICIT": 3, "FREE": 4, "CELL": 5,
				"TYPE_FUNCTION": 0, "TYPE_CLASS": 1, "TYPE_MODULE": 2, "TYPE_ANNOTATION": 3,
				"TYPE_TYPE_ALIAS": 4, "TYPE_TYPE_PARAMETERS": 5, "TYPE_TYPE_VARIABLE": 6,
			})
			return nil
		},
	}
}

// These are CPython's numbers for the parts of a table.
var (
	useFlags = []struct {
		name string
		flag int
		use  symtable.Use
	}{
		{"DEF_GLOBAL", 1, symtable.DeclaredGlobal}, {"DEF_LOCAL", 2, symtable.Assigned}, {"DEF_PARAM", 4, symtable.Parameter},
		{"DEF_NONLOCAL", 8, symtable.DeclaredNonlocal}, {"USE", 16, symtable.Read}, {"DEF_FREE_CLASS", 64, symtable.PassedThrough},
		{"DEF_IMPORT", 128, symtable.Imported}, {"DEF_ANNOT", 256, symtable.Annotated}, {"DEF_COMP_ITER", 512, symtable.IterationVariable},
		{"DEF_TYPE_PARAM", 1024, symtable.TypeParameter}, {"DEF_COMP_CELL", 2048, symtable.InlinedCell},
	}
	storageNumbers = [...]int{symtable.Local: 1, symtable.GlobalExplicit: 2, symtable.GlobalImplicit: 3, symtable.Free: 4, symtable.Cell: 5}
	kindNumbers    = [...]int{
		symtable.Class: 1, symtable.Module: 2, symtable.Annotation: 3, symtable.TypeAlias: 4,
		symtable.TypeParameters: 5, symtable.TypeBound: 6, symtable.TypeDefault: 6,
	}
)

const storageShift = 12

func flagsOf(uses symtable.Use) (flags int) {
	for _, f := range useFlags {
		if uses&f.use != 0 {
			flags |= f.flag
		}
	}
	return flags
}

var entryType = core.Plan("symtable entry", core.Struct[core.Object], &core.ObjectType, core.HasDict)

func buildTable(c *osconv.Call) core.Value {
	mode, known := map[string]parser.Mode{"exec": parser.Exec, "eval": parser.Eval, "single": parser.Single}[c.Text(c.Args[2])]
	if !known {
		return c.Raise(core.ValueError, "symtable() arg 3 must be 'exec' or 'eval' or 'single'")
	}
	filename, opts := c.Text(osconv.Text(c.T, c.Name(c.Args[1]))), c.T.CompilerOptions(pyc.Options{Mode: mode})
	opts.Target = target.Default() // whose scopes Lib's symtable knows
	file, err := parse(c.T, c.Args[0], filename, opts, 0, nil)
	if err != nil {
		return c.Check(core.None, c.T.CompileError(err))
	}
	table, err := symtable.Build(file, symtable.Options{Target: opts.Target, MaxExpansion: opts.MaxExpansion})
	if err != nil {
		err = c.T.CompileError(err)
		if exc := core.AsException(err); exc != nil {
			exc.SetField("filename", c.T.Text(filename))
		}
		return c.Check(core.None, err)
	}
	return newEntry(c.Script, table.Module)
}

func newEntry(s *core.Script, scope *symtable.Scope) core.Value {
	t, entry, symbols, parameters := s.T, core.New[core.Object](s.T, entryType).Value(), s.T.NewDict(), s.T.NewList(nil)
	for _, symbol := range scope.Symbols {
		name := t.Intern(symbol.Name.String())
		if symbols.SetStr(name, core.Int(flagsOf(symbol.Uses)|storageNumbers[symbol.Storage]<<storageShift)); symbol.Uses&symtable.Parameter != 0 {
			parameters.Append(t, name.Value())
		}
	}
	name, line := "top", 0
	if scope.Kind != symtable.Module {
		name, line = strings.Trim(strings.TrimPrefix(scope.Name, "<generic parameters of "), "<>"), int(scope.Node.Pos().Line)
	}
	s.SetAttr(entry, "name", t.Text(name))
	s.SetAttr(entry, "id", t.NewUint(entry.ID()))
	s.SetAttr(entry, "type", core.Int(kindNumbers[scope.Kind]))
	s.SetAttr(entry, "lineno", core.Int(line))
	s.SetAttr(entry, "nested", core.Int(core.Bool(scope.Nested).Int()))
	s.SetAttr(entry, "symbols", symbols.Value())
	s.SetAttr(entry, "varnames", parameters.Value())
	s.SetAttr(entry, "children", t.NewList(childEntries(s, scope)).Value())
	return entry
}

// childEntries has, in the place of an inlined comprehension, the scopes inside it.
func childEntries(s *core.Script, scope *symtable.Scope) (entries []core.Value) {
	for _, child := range scope.Children {
		if child.Inlined {
			entries = append(entries, childEntries(s, child)...)
		} else {
			entries = append(entries, newEntry(s, child))
		}
	}
	return entries
}
