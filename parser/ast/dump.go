package ast

import (
	"bufio"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/text"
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
	var out strings.Builder
	_ = Fprint(&out, n, opts) // a Builder does not fail
	return out.String()
}

// Fprint writes what [Dump] returns.
func Fprint(w io.Writer, n Node, opts DumpOptions) error {
	if opts.Target == nil {
		opts.Target = target.Default()
	}
	opts.Lines = opts.Lines || opts.Indent > 0
	d := dumper{DumpOptions: opts, out: bufio.NewWriterSize(w, 1<<15), unicode: text.Unicode(opts.Target.Unicode)}
	d.node(n, 1)
	return d.out.Flush()
}

// An Entry is the name and the value of a field, as [Get] gives it, or of a position.
type Entry struct {
	Name  string
	Value any
}

// Entries returns what a dump of n shows, in order. The Target must be set.
func Entries(n Node, opts DumpOptions) []Entry {
	d := dumper{DumpOptions: opts}
	d.push(n)
	entries := make([]Entry, len(d.stack))
	for i, field := range d.stack {
		entries[i] = Entry{field.name, plain(field.slot)}
	}
	return entries
}

type dumper struct {
	DumpOptions
	unicode *text.Database
	out     *bufio.Writer // which keeps any error until it is flushed
	stack   []shownField  // of the nodes that are being written
	spaces  string
}

// A shownField is a field that a dump does not leave out. Working on slots, and
// not on what [Get] returns, spares it most allocations.
type shownField struct {
	name string
	slot reflect.Value
}

// push adds the fields of n that are shown to the stack, and returns where they start.
func (d *dumper) push(n Node) int {
	start, class := len(d.stack), n.Class()
	for i := range class.Fields {
		if field, slot := &class.Fields[i], Slot(n, i); field.ExistsIn(d.Target) && !d.omits(field, slot) {
			d.stack = append(d.stack, shownField{field.Name, slot})
		}
	}
	if at := n.Pos(); d.Attributes && class.Positioned {
		for i, value := range [...]int32{at.Line, at.Col, at.EndLine, at.EndCol} {
			d.stack = append(d.stack, shownField{positionNames[i], reflect.ValueOf(int(value))})
		}
	}
	return start
}

var positionNames = [...]string{"lineno", "col_offset", "end_lineno", "end_col_offset"}

func (d *dumper) omits(field *Field, slot reflect.Value) bool {
	switch slot.Kind() {
	case reflect.Pointer, reflect.Interface:
		return slot.IsNil()
	case reflect.Slice:
		return slot.Len() == 0 && d.Target.DumpOmitsEmptyLists && !d.ShowEmpty
	}
	return field.Type == "expr_context" && slot.IsZero() && d.Target.DumpOmitsLoad && !d.ShowEmpty
}

func (d *dumper) node(n Node, level int) {
	start := d.push(n)
	end := len(d.stack)
	spread := end-start > 3
	for i := start; i < end && !spread; i++ {
		spread = !d.isLeaf(d.stack[i].slot)
	}
	d.write(n.Class().Name, "(")
	for i := start; i < end; i++ {
		d.separate(i-start, level, spread)
		d.write(d.stack[i].name, "=")
		d.value(d.stack[i].slot, level+1)
	}
	d.write(")")
	d.stack = d.stack[:start]
}

// isLeaf reports whether slot holds nothing that has parts to show.
func (d *dumper) isLeaf(slot reflect.Value) bool {
	switch slot.Kind() {
	case reflect.Slice:
		return slot.Len() == 0
	case reflect.Pointer, reflect.Interface:
		if n, ok := slot.Interface().(Node); ok {
			start := d.push(n)
			empty := len(d.stack) == start
			d.stack = d.stack[:start]
			return empty
		}
	}
	return true
}

func (d *dumper) write(parts ...string) {
	for _, part := range parts {
		_, _ = d.out.WriteString(part)
	}
}

// separate starts item i of a node or a list.
func (d *dumper) separate(i, level int, spread bool) {
	if i > 0 {
		d.write(",")
	}
	switch width := level * d.Indent; {
	case spread && d.Lines:
		if width > len(d.spaces) {
			d.spaces = strings.Repeat(" ", 2*width)
		}
		d.write("\n", d.spaces[:max(width, 0)])
	case i > 0:
		d.write(" ")
	}
}

func (d *dumper) value(slot reflect.Value, level int) {
	if slot.Kind() == reflect.Slice {
		d.write("[")
		for i := range slot.Len() {
			d.separate(i, level, true)
			d.value(slot.Index(i), level+1)
		}
		d.write("]")
		return
	}
	switch value := plain(slot).(type) {
	case nil:
		d.write("None")
	case Node:
		d.node(value, level)
	case Enum:
		d.write(value.String(), "()")
	case int:
		d.write(strconv.Itoa(value))
	case string:
		_, _ = d.out.Write(d.unicode.AppendRepr(d.out.AvailableBuffer(), value))
	case code.Const:
		d.write(code.Repr(value, d.Target))
	}
}
