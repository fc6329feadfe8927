package lower

import (
	"fmt"
	"slices"
	"sync"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/slab"
)

// A Mode is a way to lower. Both give a frame the same registers.
type Mode uint8

// The modes.
const (
	// Fast reads locals and constants where they are, and fuses instructions.
	Fast Mode = iota
	// Plain keeps the value stack exact, and has a Trace before the work of
	// each bytecode instruction.
	Plain
)

// An Error is a reason that bytecode is unsafe to run.
type Error struct {
	Offset int
	Reason string
}

func (e *Error) Error() string {
	return fmt.Sprintf("invalid bytecode at offset %d: %s", e.Offset, e.Reason)
}

// A lowerer interprets bytecode abstractly, one region at a time. That proves
// it sound and emits its translation at once.
type lowerer struct {
	code   *code.Code
	target *target.Target
	mode   Mode
	*scratch

	regions  []*region // by the index in source at which each starts
	pending  []*region
	table    []code.Handler
	blocks   map[int]*block // by the index of the instruction that sets each up
	handlers []handler
	known    map[handler]int32
	cleared  uint64 // the locals that a comprehension may unbind by storing to them
	maxDepth int

	// The state within the region at hand.
	region     *region
	at         int // an index into source
	offset     int
	stack      []slot
	block      *block
	bound      uint64
	handler    int32
	keywords   int  // the constant that KW_NAMES has named, or -1
	valueOnTop bool // see skipReordering
	unpackAt   int  // where in the output the last Unpack is
}

// scratch is the memory that one lowering leaves to the next. Most code that an
// import runs is lowered for that one run, so this is much of an import's garbage.
type scratch struct {
	source   []code.Instruction
	draft    []emitted // of the region at hand, and at last of the whole program
	finished slab.Slab[emitted]
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// A region is a run of instructions that control enters only at the top.
type region struct {
	start int // an index into source
	state
	reached, queued bool
	out             []emitted
	position        int // of its first instruction in the program
	waysIn          int // the jumps to it
}

// A state is what all paths into a region agree on.
type state struct {
	depth int
	block *block
	bound uint64 // the first locals that are surely bound
}

type emitted struct {
	Instr
	Origin
	jump *region
}

// Lower verifies c and translates it. The error is an *[Error].
func Lower(c *code.Code, mode Mode) (program *Program, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	l := &lowerer{code: c, target: c.Target, mode: mode, scratch: scratches.Get().(*scratch), table: c.Handlers()}
	defer scratches.Put(l.scratch)
	l.finished.Recycle()
	const unitsPerInstruction = 3 // with the caches. This spares a new scratch most of its growing.
	expected := len(c.Bytecode) / code.UnitSize / unitsPerInstruction
	l.source, l.draft = c.AppendInstructions(slices.Grow(l.source[:0], expected)), slices.Grow(l.draft[:0], expected)
	l.findRegions()
	prologue := l.prologue()
	for len(l.pending) > 0 {
		// Taking the earliest first makes a second visit rare.
		r := l.pending[len(l.pending)-1]
		l.pending, r.queued = l.pending[:len(l.pending)-1], false
		l.translateRegion(r)
	}
	return l.layOut(prologue), nil
}

func (l *lowerer) fail(format string, args ...any) {
	panic(&Error{max(l.offset, 0), fmt.Sprintf(format, args...)})
}

func (l *lowerer) findRegions() {
	c := l.code
	switch {
	case len(l.source) == 0:
		l.fail("no instructions")
	case len(c.Locals) > maxRegisters:
		l.fail("more than %d locals", maxRegisters)
	case min(c.PosOnlyArgCount, c.KwOnlyArgCount) < 0 || c.ArgCount < c.PosOnlyArgCount ||
		max(c.ArgCount, c.KwOnlyArgCount, c.ParameterCount()) > len(c.Locals):
		l.fail("the argument counts do not fit the locals")
	}
	l.regions = make([]*region, len(l.source))
	l.regions[0] = &region{}
	mark := func(offset int) {
		if i, ok := l.indexOf(offset); ok && l.regions[i] == nil {
			l.regions[i] = &region{start: i}
		}
	}
	for _, in := range l.source {
		if in.Target != code.NoTarget && in.Op != op.EndAsyncFor {
			mark(in.Target)
		}
		if in.Op == op.LoadFastAndClear {
			l.cleared |= bit(in.Arg)
		}
	}
	for i, h := range l.table {
		if mark(h.Target); i > 0 && h.Start < l.table[i-1].End {
			l.fail("the exception table is out of order")
		}
	}
}

// bit returns the mask of a local, which is zero for all but the first 64.
func bit(local int) uint64 { return 1 << uint(local) }

func (l *lowerer) indexOf(offset int) (int, bool) {
	return slices.BinarySearchFunc(l.source, offset, func(in code.Instruction, offset int) int { return in.Start - offset })
}

// reach notes that control can come to an offset in some state.
func (l *lowerer) reach(offset int, s state) *region {
	i, ok := l.indexOf(offset)
	if !ok {
		l.fail("offset %d is not the start of an instruction", offset)
	}
	l.needDepth(s.depth)
	r := l.regions[i]
	switch {
	case !r.reached:
		r.state, r.reached = s, true
	case r.depth != s.depth:
		l.fail("offset %d is reached with stack depths %d and %d", offset, r.depth, s.depth)
	case r.block != s.block:
		l.fail("offset %d is reached from different blocks", offset)
	case r.bound&^s.bound == 0:
		return r
	}
	r.bound &= s.bound
	if !r.queued {
		at, _ := slices.BinarySearchFunc(l.pending, r, func(a, b *region) int { return b.start - a.start })
		l.pending, r.queued = slices.Insert(l.pending, at, r), true
	}
	return r
}

func (l *lowerer) needDepth(depth int) {
	if len(l.code.Locals)+depth > maxRegisters {
		l.fail("more than %d locals and stack slots", maxRegisters)
	}
	l.maxDepth = max(l.maxDepth, depth)
}

// leave moves the instructions of the region at hand out of the draft.
func (l *lowerer) leave() {
	if r := l.region; r != nil {
		l.draft, r.out = r.out, l.finished.Clone(r.out)
	}
}

func (l *lowerer) enter(r *region) {
	l.leave()
	l.region, r.out = r, l.draft[:0]
	l.block, l.bound, l.handler, l.keywords = r.block, r.bound, NoHandler, -1
	l.stack = slices.Grow(l.stack[:0], r.depth)[:r.depth]
	clear(l.stack)
}

// prologue does what a target without localsplus leaves to the call itself.
func (l *lowerer) prologue() *region {
	c := l.code
	r := &region{state: state{bound: bit(c.ParameterCount()) - 1}}
	l.enter(r)
	l.offset = -1
	if !l.target.HasLocalsPlus {
		parameters := c.Locals[:c.ParameterCount()]
		for i, local := range c.Locals {
			if local.Kind&code.Cell == 0 {
				continue
			}
			from := slices.IndexFunc(parameters, func(p code.Local) bool { return p.Name == local.Name })
			if from < 0 {
				from = i
			}
			l.emit(Instr{Op: MakeCell, A: l.local(i), B: l.local(from)})
			if l.bound |= bit(i); from != i {
				l.unbind(from)
			}
		}
		l.copyFreeVars(len(c.Freevars()))
		if c.Flags&code.Resumable != 0 {
			l.produce(Instr{Op: MakeGenerator})
		}
	}
	l.reach(0, l.state())
	return r
}

func (l *lowerer) state() state { return state{len(l.stack), l.block, l.bound} }

func (l *lowerer) translateRegion(r *region) {
	l.enter(r)
	for l.at = r.start; ; l.at++ {
		if l.at == len(l.source) {
			l.fail("control runs off the end")
		}
		if l.at > r.start && l.regions[l.at] != nil {
			l.flush()
			l.reach(l.source[l.at].Start, l.state())
			return
		}
		l.skipReordering()
		in := l.source[l.at]
		l.offset = in.Offset
		l.findHandler()
		if l.mode == Plain {
			l.flush()
			l.emit(Instr{Op: Trace, X: int32(in.Op)})
		}
		if l.translate(in); !in.Op.FallsThrough() {
			return
		}
	}
}

// layOut joins the regions in their order, and settles jumps and caches.
func (l *lowerer) layOut(prologue *region) *Program {
	l.leave()
	all := l.draft[:0]
	all = append(all, prologue.out...)
	for _, r := range l.regions {
		if r != nil && r.reached {
			r.position = len(all)
			all = append(all, r.out...)
			for _, e := range r.out {
				if e.jump != nil {
					e.jump.waysIn++
				}
			}
		}
	}
	// The result of a call may need the register after the stack, for a moment.
	p := &Program{Registers: len(l.code.Locals) + l.maxDepth + 1}
	for i := 0; i < len(all); i++ {
		e := &all[i]
		if e.Op.HasAttrSite() {
			e.Y = int32(p.AttrSites)
			p.AttrSites++
		}
		switch e.Op {
		case GetIter:
			if l.onlyLoopsOver(all[i+1:], e.A) {
				e.Y = 1
			}
		case GetAwaitable, GetYieldFromIter, GetANext:
			if l.mode == Fast && delegates(all[i+1:], e.A) {
				e.Y = 1
			}
		case CallKw, CallMethodKw:
			e.Y = int32(p.CallSites)
			p.CallSites++
		default:
		}
		if e.jump == nil {
			continue
		}
		e.X = int32(e.jump.position - i)
		switch head := all[e.jump.position]; {
		case e.X > 0:
		case e.Op != Jump: // every way back must count a step
			e.X = int32(len(all) - i)
			loop := emitted{Instr{Op: Jump}, e.Origin, e.jump}
			loop.Depth = int32(e.jump.depth)
			all = append(all, loop)
		case head.Op == ForIter:
			if e.Op, e.A, e.B = LoopFor, head.A, head.B; e.jump.waysIn == 1 {
				e.Y = 1
			}
		default:
			e.Op = Loop
		}
	}
	l.draft = all
	// The eval loop may point just before the first instruction.
	p.Instrs, p.Origins = make([]Instr, 1+len(all))[1:], make([]Origin, len(all))
	for i, e := range all {
		p.Instrs[i], p.Origins[i] = e.Instr, e.Origin
	}
	for _, h := range l.handlers {
		h.Target = h.region.position
		p.Handlers = append(p.Handlers, h.Handler)
	}
	return p
}

// delegates reports whether code starts by running the iterator in a register
// to its end, as await and "yield from" do.
func delegates(code []emitted, iterator Reg) bool {
	for len(code) > 0 && code[0].A > iterator && (code[0].Op == Clear || code[0].Op == LoadConst || code[0].Op == LoadNone) {
		code = code[1:]
	}
	return len(code) > 2 && code[0].Op == Send && code[0].B == iterator &&
		code[1].Op == YieldFrom && code[1].X == -1 && code[2].Op == Jump
}

// onlyLoopsOver reports whether code hands the iterator in a register to a ForIter, and
// to nothing else, as a for statement and a comprehension do.
func (l *lowerer) onlyLoopsOver(code []emitted, iterator Reg) bool {
	const longestPrologue = 16
	for _, e := range code[:min(len(code), longestPrologue)] {
		switch {
		case iterator < l.register(0):
			return false
		case e.Op == ForIter:
			return e.B == iterator
		case (e.Op == Move || e.Op == Swap || e.Op == GetIter) && e.B == iterator:
			iterator = e.A
		case e.Op == Swap && e.A == iterator:
			iterator = e.B
		case e.Op == Move, e.Op == Swap, e.Op == Clear, (e.Op == BuildList || e.Op == BuildSet || e.Op == BuildDict) && e.X == 0:
		default:
			return false
		}
	}
	return false
}
