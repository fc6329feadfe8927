package listing

import (
	"maps"
	"slices"
	"strconv"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/source"
)

// A Row is an instruction as dis shows it, where each EXTENDED_ARG prefix is an
// instruction of its own.
type Row struct {
	Offset     int
	Op         op.Op
	Name       string
	HasArg     bool
	Arg        int
	Detail     string // what the argument stands for
	Target     int    // where it jumps, or code.NoTarget
	Label      int    // counts from 1; 0 if it has none
	Span       source.Span
	StartsLine bool
	IsCurrent  bool // it gets an arrow; only a caller sets this
}

// A Disassembly is one code object, decoded for showing.
type Disassembly struct {
	Code     *code.Code
	Rows     []Row
	Handlers []code.Handler
	labels   map[int]int // by offset
}

// Disassemble decodes c, but not the code objects within it.
func Disassemble(c *code.Code) *Disassembly {
	t := c.Target
	instructions, spans, operands := c.Instructions(), c.Positions(), NewOperands(c)
	d := &Disassembly{Code: c, Handlers: c.Handlers(), Rows: make([]Row, 0, len(instructions))}
	d.numberLabels(instructions)

	const beforeAnyLine = -2
	line := int32(beforeAnyLine)
	add := func(row Row) {
		row.Name, row.Label, row.Span = opName(c, row.Op, row.Offset), d.labels[row.Offset], spans[row.Offset/code.UnitSize]
		if row.Span.Line != line && (row.Span.Known() || t.ListsLabels) {
			row.StartsLine, line = true, row.Span.Line
		}
		d.Rows = append(d.Rows, row)
	}
	for _, in := range instructions {
		for offset, arg := in.Start, 0; offset < in.Offset; offset += code.UnitSize {
			arg = arg<<8 | int(c.Bytecode[offset+1])
			add(Row{Offset: offset, Op: op.ExtendedArg, HasArg: true, Arg: arg, Target: code.NoTarget})
		}
		row := Row{Offset: in.Offset, Op: in.Op, HasArg: t.Info(in.Op).Operand != op.None, Arg: in.Arg, Target: in.Target}
		switch {
		case in.Target == code.NoTarget:
			row.Detail = operands.Describe(in.Op, in.Arg)
		case in.Op == op.EndAsyncFor: // it only points back at its loop
			row.Detail = "from " + d.Place(in.Target)
		default:
			row.Detail = "to " + d.Place(in.Target)
		}
		add(row)
	}
	return d
}

func (d *Disassembly) numberLabels(instructions []code.Instruction) {
	d.labels = map[int]int{}
	for _, in := range instructions {
		if in.Target != code.NoTarget {
			d.labels[in.Target] = 0
		}
	}
	for _, h := range d.Handlers {
		d.labels[h.Target] = 0
		if d.Code.Target.ListsLabels {
			d.labels[h.Start], d.labels[h.End] = 0, 0
		}
	}
	for i, offset := range slices.Sorted(maps.Keys(d.labels)) {
		d.labels[offset] = i + 1
	}
}

// Place returns what the listing calls an offset that a jump or a handler leads
// to: a label such as "L3", or the offset itself on a target that has no labels.
func (d *Disassembly) Place(offset int) string {
	if d.Code.Target.ListsLabels {
		return "L" + strconv.Itoa(d.labels[offset])
	}
	return strconv.Itoa(offset)
}
