package pyast

import (
	"sync"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/vm/internal/core"
)

// arenas serve short sources, for which fresh memory costs more than the parsing.
var arenas = sync.Pool{New: func() any { return new(parser.Arena) }}

const shortSource = 4 << 10

// Compile is compile() for a source that is a tree, or flags that ask for one.
func Compile(t *core.Thread, source core.Value, filename string, opts pyc.Options, flags int) (core.Value, error) {
	known, err := classesOf(t)
	if err != nil {
		return core.Value{}, err
	}
	opts = t.CompilerOptions(opts)
	var file *ast.File
	switch optimized := flags&core.OptimizedAST == core.OptimizedAST; {
	case !source.Is(nodeType):
		var arena *parser.Arena
		if text := source.Str(); text != nil && text.Len() <= shortSource {
			arena = arenas.Get().(*parser.Arena) //nolint:forcetypeassert // nothing else is put there
			defer arenas.Put(arena)
		}
		file, err = parse(t, source, filename, opts, flags, arena)
	case flags&core.OnlyAST != 0 && !optimized:
		return source, nil
	default:
		file, err = readTree(t, known, source, opts.Mode)
	}
	if err != nil {
		return core.Value{}, t.CompileError(err)
	}
	if flags&core.OnlyAST == 0 {
		compiled, err := pyc.CompileTree(filename, file, opts)
		if err != nil {
			return core.Value{}, t.CompileError(err)
		}
		return t.LoadCode(compiled).Value(), nil
	}
	if flags&core.OptimizedAST == core.OptimizedAST {
		if err := pyc.Simplify(filename, file, opts); err != nil {
			return core.Value{}, t.CompileError(err)
		}
	}
	w := treeWriter{Script: t.Script(), classes: known}
	return w.Result(w.value(file.Root))
}

func parse(t *core.Thread, source core.Value, filename string, opts pyc.Options, flags int, arena *parser.Arena) (*ast.File, error) {
	src, decoded, err := t.SourceText(source, "compile", "AST")
	if err == nil {
		err = t.ReserveForSource(src)
	}
	if err != nil {
		return nil, err
	}
	return parser.Parse(filename, src, parser.Options{
		Target: opts.Target, Mode: opts.Mode, Warn: opts.Warn, Decoded: decoded,
		MaxDigits: opts.MaxIntDigits, TypeComments: flags&core.TypeComments != 0, Arena: arena,
	})
}

// A treeWriter turns a tree into Python objects.
type treeWriter struct {
	*core.Script
	*classes
}

// value converts what [ast.Get] returns.
func (w *treeWriter) value(value any) core.Value {
	switch value := value.(type) {
	case ast.Node:
		return w.node(value)
	case ast.Enum:
		return w.enums[value]
	case []any:
		items := make([]core.Value, len(value))
		for i, item := range value {
			items[i] = w.value(item)
		}
		return w.T.NewList(items).Value()
	case string:
		return w.T.Intern(value).Value()
	case int:
		return core.Int(value)
	case code.Const:
		return w.Check(w.T.FromConst(value))
	}
	return core.None
}

func (w *treeWriter) node(n ast.Node) core.Value {
	if !w.Going() {
		return core.None
	}
	class := n.Class()
	made := core.New[core.Object](w.T, w.byName[class.Name]).Value()
	for i := range class.Fields {
		if field := &class.Fields[i]; shows(w.T, field) {
			w.SetAttr(made, field.Name, w.value(ast.Get(n, i)))
		}
	}
	if at := n.Pos(); class.Positioned {
		for i, value := range [...]int32{at.Line, at.Col, at.EndLine, at.EndCol} {
			w.SetAttr(made, positionNames[i], core.Int(int(value)))
		}
	}
	return made
}
