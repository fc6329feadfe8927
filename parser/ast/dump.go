package ast

import (
	"fmt"
	"strconv"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
)

// DumpOptions are the arguments of Python's ast.dump.
type DumpOptions struct {
	// Target decides which fields exist and which are left out. Nil means the default.
	Target *target.Target
	// Indent spreads the tree over lines, with so many spaces to a level.
	Indent int
	// Lines does that even if Indent is 0.
	Lines bool
	// Attributes adds the position of each node.
	Attributes bool
	// ShowEmpty keeps the empty lists and Load contexts that newer targets omit.
	ShowEmpty bool
}

// Dump returns the text that the target's ast.dump gives for n.
func Dump(n Node, opts DumpOptions) string {
	if opts.Target == nil {
		opts.Target = target.Default()
	}
	opts.Lines = opts.Lines || opts.Indent > 0
	d := dumper{DumpOptions: opts}
	d.node(n, 1)
	return string(d.out)
}

type dumper struct {
	DumpOptions
	out []byte
}

// An Entry is the name and the value of a field, as [Get] gives it, or of a position.
type Entry struct {
	Name  string
	Value any
}

// Entries returns what a dump of n shows, in order. The Target must be set.
func Entries(n Node, opts DumpOptions) []Entry {
	class := n.Class()
	entries := make([]Entry, 0, len(class.Fields))
	for i := range class.Fields {
		if field := &class.Fields[i]; field.ExistsIn(opts.Target) {
			if value := Get(n, i); !opts.omits(value) {
				entries = append(entries, Entry{field.Name, value})
			}
		}
	}
	if at := n.Pos(); opts.Attributes && class.Positioned {
		entries = append(entries, Entry{"lineno", int(at.Line)}, Entry{"col_offset", int(at.Col)},
			Entry{"end_lineno", int(at.EndLine)}, Entry{"end_col_offset", int(at.EndCol)})
	}
	return entries
}

func (opts *DumpOptions) omits(value any) bool {
	switch value := value.(type) {
	case nil:
		return true
	case []any:
		return len(value) == 0 && opts.Target.DumpOmitsEmptyLists && !opts.ShowEmpty
	case ExprContext:
		return value == Load && opts.Target.DumpOmitsLoad && !opts.ShowEmpty
	}
	return false
}

func (d *dumper) node(n Node, level int) {
	entries := Entries(n, d.DumpOptions)
	spread := len(entries) > 3
	for _, entry := range entries {
		spread = spread || !d.isLeaf(entry.Value)
	}
	d.out = append(append(d.out, n.Class().Name...), '(')
	for i, entry := range entries {
		d.separate(i, level, spread)
		d.out = append(append(d.out, entry.Name...), '=')
		d.value(entry.Value, level+1)
	}
	d.out = append(d.out, ')')
}

// isLeaf reports whether value has nothing inside it to show.
func (d *dumper) isLeaf(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case *Name, *Constant, *Attribute, *Call:
		return false // common enough to be worth not listing their entries
	case Node:
		return len(Entries(value, d.DumpOptions)) == 0
	}
	return true
}

// separate starts item i of a node or a list.
func (d *dumper) separate(i, level int, spread bool) {
	if i > 0 {
		d.out = append(d.out, ',')
	}
	switch {
	case spread && d.Lines:
		d.out = append(d.out, '\n')
		for range level * d.Indent {
			d.out = append(d.out, ' ')
		}
	case i > 0:
		d.out = append(d.out, ' ')
	}
}

func (d *dumper) value(value any, level int) {
	switch value := value.(type) {
	case nil:
		d.out = append(d.out, "None"...)
	case Node:
		d.node(value, level)
	case []any:
		d.out = append(d.out, '[')
		for i, item := range value {
			d.separate(i, level, true)
			d.value(item, level+1)
		}
		d.out = append(d.out, ']')
	case Enum:
		d.out = append(append(d.out, value.String()...), "()"...)
	case int:
		d.out = strconv.AppendInt(d.out, int64(value), 10)
	case string:
		d.out = append(d.out, code.Repr(code.Str(value), d.Target)...)
	case code.Const:
		d.out = append(d.out, code.Repr(value, d.Target)...)
	default:
		panic(fmt.Sprintf("ast: field of type %T", value))
	}
}
