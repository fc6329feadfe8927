// Package assemble turns instructions into a code object.
//
// A [Unit] collects the instructions of one scope, with labels for jumps and
// indices for constants and names. [Unit.Assemble] runs the target's passes
// over their flow graph, which optimize it, give every instruction a location
// and a handler and measure the stack. It then sizes the jumps, and encodes
// the bytecode, the line table and the exception table.
//
// The result is CPython's to the byte, so the passes reproduce what its
// optimizer does and leaves undone.
package assemble

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// A Label names a place in a [Unit]. The zero Label is no place.
type Label int32

// An Instr is one instruction. It holds no pointers.
type Instr struct {
	Op op.Op
	// Arg is a Label if the operand is a jump. Until the cells are placed, a
	// cell operand counts through the cellvars and then the freevars.
	Arg  int32
	Span source.Span
	// Handler is where an exception goes, once handlers have been assigned.
	Handler Label
}

// An instruction with [source.NoSpan] takes the location of what leads to it,
// where that is unambiguous. These two ask for something else.
var (
	// NextSpan is the location of the successor in the finished code.
	NextSpan = source.Span{Line: -2, Col: -2, EndLine: -2, EndCol: -2}
	// NeverSpan is no location, whatever comes before.
	NeverSpan = source.Span{Line: -3, Col: -3, EndLine: -3, EndCol: -3}
)

// A Header is what a code object says of a scope, apart from its instructions
// and constants.
type Header struct {
	Name, Qualname, Filename string
	FirstLine                int
	Flags                    code.Flags

	ArgCount, PosOnlyArgCount, KwOnlyArgCount int

	Names                        []string
	Varnames, Cellvars, Freevars []string
	// Hidden lists the varnames, by index, that only inlined comprehensions use
	// in a scope that has no fast locals of its own.
	Hidden []int
}

// Options adjust [Unit.Assemble].
type Options struct {
	// NoColumns leaves columns out of the line table.
	NoColumns bool
	// Memory, if set, is what the result is made of.
	Memory *Memory
	// Folded, if set, is told of each constant that an operation is folded into.
	Folded func(code.Const)
	// Observe, if set, is shown the flow graph as it was emitted, with an
	// empty pass, and again after each pass.
	Observe func(pass target.Pass, blocks []Block)
}

// A Unit is the code of one scope while it is being written. Call [Unit.Reset]
// before each use; a Unit that is used again keeps its buffers.
type Unit struct {
	Header
	Consts Pool

	graph
	emitted []Instr // the blocks are ranges of this until assembly starts
	length  int     // of the part that is in use
	room    int     // the length of emitted, or 0 if the last instruction ends its block
	current *block
	last    traits // the pairs that the last instruction may start
	bound   int    // the length at the last label
	labels  int32
}

// Reset empties u, to write code for t.
func (u *Unit) Reset(t *target.Target) {
	u.Header = Header{Names: u.Names[:0], Varnames: u.Varnames[:0], Cellvars: u.Cellvars[:0], Freevars: u.Freevars[:0]}
	u.Consts.reset()
	u.graph.reset(t, u)
	u.entry = u.newBlock()
	u.order = append(u.order, u.entry)
	u.length, u.room, u.current, u.last, u.bound, u.labels = 0, len(u.emitted), u.entry, 0, 0, 0
}

// NewLabel returns a label for [Unit.Bind] to place.
func (u *Unit) NewLabel() Label {
	b := u.newBlock()
	u.labels++
	b.number = u.labels
	return b.label
}

// Bind places label at the next instruction.
func (u *Unit) Bind(label Label) {
	b := u.blocks[label]
	b.labelled, u.bound = true, u.length
	u.startBlock(b)
}

// Emit appends an instruction. The argument of a jump is its Label.
func (u *Unit) Emit(o op.Op, arg int, span source.Span) {
	n, ops := u.length, u.ops
	if n >= u.room {
		u.prepareAndEmit(o, arg, span) // kept apart, so that the usual path saves no registers
		return
	}
	in, found := &u.emitted[n], ops.traits[o]
	in.Op, in.Arg, in.Span, in.Handler = o, int32(arg), span, 0
	u.current.holds |= found&^paired | u.last&ops.allows[o] | traits(span.Line>>31)&unlocated
	u.length, u.last = n+1, found&paired
	if found&(branches|exits) != 0 {
		if u.room = 0; u.target.EagerBlocks && o != op.ForIter {
			u.startBlock(u.newBlock())
		}
	}
}

// EmitConst appends the instruction that pushes value.
func (u *Unit) EmitConst(value code.Const, span source.Span) {
	o, arg := u.loadOf(value)
	if len(u.Consts.values) == 0 {
		u.Consts.Add(value) // CPython keeps the first constant, whether or not it is loaded from there
	}
	u.Emit(o, int(arg), span)
}

func (u *Unit) prepareAndEmit(o op.Op, arg int, span source.Span) {
	if u.room < len(u.emitted) {
		u.startBlock(u.newBlock())
	}
	if u.length == len(u.emitted) {
		u.emitted = append(u.emitted, make([]Instr, max(u.length, 16))...) // append alone would grow it in many small steps
		u.room = len(u.emitted)
	}
	u.Emit(o, arg, span)
}

// EndsInReturn reports whether the last instruction is a return, with no label after it.
func (u *Unit) EndsInReturn() bool {
	return u.length > u.bound && u.emitted[u.length-1].Op == op.ReturnValue
}

// Len returns the number of instructions so far.
func (u *Unit) Len() int { return u.length }

// Hoist moves the instructions from the given one on, which must not jump, to
// an earlier position that no jump or label precedes.
func (u *Unit) Hoist(from, to int) {
	moved := slices.Clone(u.emitted[from:u.length])
	copy(u.emitted[to+len(moved):], u.emitted[to:from])
	copy(u.emitted[to:], moved)
	u.entry.holds |= u.current.holds | paired
	u.current.holds |= paired
	for b := u.entry; b.next != nil; b = b.next {
		b.end += len(moved)
		b.next.start += len(moved)
	}
}

func (u *Unit) startBlock(b *block) {
	u.current.end = u.length
	u.current.next = b
	b.start = u.length
	u.order = append(u.order, b)
	u.current, u.room = b, len(u.emitted)
}

// Assemble optimizes and encodes u, whose last instruction must not fall
// through. The result shares no memory with u.
func (u *Unit) Assemble(opts Options) *code.Code {
	u.current.end = u.length
	for _, b := range u.blocks[1:] {
		b.instrs = u.emitted[b.start:b.end:b.end]
		if b.holds&isNop != 0 {
			b.holds |= paired // see erase
		}
		u.holds |= b.holds
	}
	if u.Consts.loose {
		u.holds |= orphans
	}
	m := opts.Memory
	if m == nil {
		m = new(Memory)
	}
	u.memory = m
	u.folded = opts.Folded
	if u.cellSlots = u.cellSlots[:0]; len(u.Cellvars)+len(u.Freevars) > 0 {
		u.cellSlots = u.appendCellSlots(u.cellSlots, u.target)
	}
	u.runPasses(opts.Observe)

	c := m.codes.New()
	c.Target, c.Name, c.Qualname, c.Filename, c.FirstLine, c.Flags = u.target, u.Name, u.Qualname, u.Filename, u.FirstLine, u.Flags
	c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.StackSize = u.ArgCount, u.PosOnlyArgCount, u.KwOnlyArgCount, u.stackSize
	c.Consts, c.Names = m.consts.Clone(u.Consts.values), m.names.Clone(u.Names)
	c.Locals = u.fillLocals(m.locals.Make(u.mostSlots()), u.cellSlots, u.target)
	u.encode(c, opts.NoColumns)
	return c
}
