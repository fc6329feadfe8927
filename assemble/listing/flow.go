package listing

import (
	"fmt"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// Unreached is the depth of the stack where control never arrives.
const Unreached = -1

// An EdgeKind is a way from one block to another.
type EdgeKind string

// The kinds of edge.
const (
	Next      EdgeKind = "next"
	Jump      EdgeKind = "jump"
	Exception EdgeKind = "exception"
)

// An Edge leads to the block with index To.
type Edge struct {
	Kind EdgeKind
	To   int
}

// A Block is a run of rows that control enters only at the top, and that all
// have the same handler.
type Block struct {
	First, End int // indexes of rows; End is exclusive
	Edges      []Edge
}

// A Flow is the flow graph of finished bytecode.
type Flow struct {
	*Disassembly
	Blocks []Block
	// Depths holds the depth of the stack before each row, or Unreached.
	Depths []int
	// MaxDepth is the deepest that the stack gets.
	MaxDepth int
	// Fault is the first sign that the code cannot run, or nil.
	Fault *Fault

	handlers []*code.Handler // by row
	pending  []int           // rows that have a depth, and whose successors do not yet
}

// A Fault is a flaw in bytecode, at the row with the given index.
type Fault struct {
	Row    int
	Reason string
}

// Flow follows every path through the code.
func (d *Disassembly) Flow() *Flow {
	f := &Flow{Disassembly: d, Depths: slices.Repeat([]int{Unreached}, len(d.Rows)), handlers: make([]*code.Handler, len(d.Rows))}
	row := 0 // never goes back, as the interpreter's search of the table does not
	for i, h := range d.Handlers {
		for ; row < len(d.Rows) && d.Rows[row].Offset < h.End; row++ {
			if d.Rows[row].Offset >= h.Start {
				f.handlers[row] = &d.Handlers[i]
			}
		}
	}
	if len(d.Rows) > 0 {
		f.measure()
		f.split()
	}
	return f
}

// RowAt returns the index of the row at offset, if one starts there.
func (d *Disassembly) RowAt(offset int) (int, bool) {
	return slices.BinarySearchFunc(d.Rows, offset, func(row Row, offset int) int { return row.Offset - offset })
}

// jumps reports whether control can pass from the row to its target.
// END_ASYNC_FOR only points back at its loop.
func (r *Row) jumps() bool { return r.Target != code.NoTarget && r.Op != op.EndAsyncFor }

// DepthAfter returns the depth of the stack when row i passes to the next, or Unreached.
func (f *Flow) DepthAfter(i int) int {
	if f.Depths[i] == Unreached {
		return Unreached
	}
	return f.Depths[i] + f.Code.Target.Info(f.Rows[i].Op).StackEffect(f.Rows[i].Arg)
}

func (f *Flow) measure() {
	t := f.Code.Target
	start := 0
	if f.Code.Flags&code.Resumable != 0 && t.Info(op.ReturnGenerator).Base == 0 {
		start = 1 // the first value sent, which no instruction accounts for
	}
	f.reach(0, 0, start)
	for len(f.pending) > 0 {
		i := f.pending[len(f.pending)-1]
		f.pending = f.pending[:len(f.pending)-1]
		row, depth, after := &f.Rows[i], f.Depths[i], f.DepthAfter(i)
		if h := f.handlers[i]; h != nil {
			pushed := 1
			if h.Lasti {
				pushed++
			}
			if h.Depth > depth {
				f.fault(i, "the stack has depth %d here, but the handler keeps %d", depth, h.Depth)
			}
			f.reach(i, h.Target, h.Depth+pushed)
		}
		if row.jumps() {
			f.reach(i, row.Target, depth+int(t.Info(row.Op).JumpEffect))
		}
		switch {
		case after < 0 || depth == 0 && row.Op == op.ReturnValue:
			f.fault(i, "%s takes more values than the %d on the stack", row.Name, depth)
		case !row.Op.FallsThrough():
		case i+1 == len(f.Rows):
			f.fault(i, "control runs past the last instruction: end with a return, a raise or a jump")
		default:
			f.reach(i, f.Rows[i+1].Offset, after)
		}
	}
}

// reach records that control passes from a row to offset with the given depth.
func (f *Flow) reach(from, offset, depth int) {
	to, ok := f.RowAt(offset)
	switch {
	case !ok:
		f.fault(from, "no instruction starts at offset %d", offset)
	case depth < 0:
		f.fault(from, "%s takes more values than are on the stack", f.Rows[from].Name)
	case f.Depths[to] == Unreached:
		f.Depths[to], f.MaxDepth = depth, max(f.MaxDepth, depth)
		f.pending = append(f.pending, to)
	case f.Depths[to] != depth:
		f.fault(from, "this path reaches %s with stack depth %d, and another with %d", f.Rows[to].Name, depth, f.Depths[to])
	}
}

func (f *Flow) fault(row int, format string, args ...any) {
	if f.Fault == nil {
		f.Fault = &Fault{row, fmt.Sprintf(format, args...)}
	}
}

// split cuts the rows into blocks, and links them.
func (f *Flow) split() {
	leads := make([]bool, len(f.Rows)+1)
	lead := func(offset int) {
		if i, ok := f.RowAt(offset); ok {
			leads[i] = true
		}
	}
	for i := range f.Rows {
		row := &f.Rows[i]
		if row.jumps() {
			lead(row.Target)
		}
		if row.jumps() || !row.Op.FallsThrough() || i+1 == len(f.Rows) || f.handlers[i] != f.handlers[i+1] {
			leads[i+1] = true
		}
	}
	for _, h := range f.Handlers {
		lead(h.Target)
	}
	blockOf, first := make([]int, len(f.Rows)), 0
	for i := range f.Rows {
		blockOf[i] = len(f.Blocks)
		if leads[i+1] {
			f.Blocks = append(f.Blocks, Block{First: first, End: i + 1})
			first = i + 1
		}
	}
	for i := range f.Blocks {
		block := &f.Blocks[i]
		link := func(kind EdgeKind, offset int) {
			if to, ok := f.RowAt(offset); ok {
				block.Edges = append(block.Edges, Edge{kind, blockOf[to]})
			}
		}
		last := &f.Rows[block.End-1]
		if last.Op.FallsThrough() && block.End < len(f.Rows) {
			link(Next, f.Rows[block.End].Offset)
		}
		switch {
		case last.Op == op.SetupFinally, last.Op == op.SetupWith, last.Op == op.SetupAsyncWith:
			link(Exception, last.Target)
		case last.jumps():
			link(Jump, last.Target)
		}
		if h := f.handlers[block.First]; h != nil {
			link(Exception, h.Target)
		}
	}
}
