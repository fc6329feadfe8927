package core

import (
	"github.com/pyc/pyc/vm/internal/lower"
)

// A frame is a call in progress. A thread reuses its frames, so a call
// allocates nothing; Python code sees one through a [Frame], made on demand.
type frame struct {
	pc    cursor // the instruction that is running
	regs  window
	code  *Code
	fn    *Function
	back  *frame // the caller
	next  *frame // the frame for a callee; nil at the recursion limit, and until it is needed
	room  int32  // from regs to the end of their chunk, in the units of a Reg; 0 in a generator
	depth int32
	flags frameFlags

	// When Go code started the frame:
	nesting uint16 // the thread's
	serial  uint32 // the low bits of the collector's

	handled   *Exception // what an except clause of this frame is handling
	namespace Value      // the locals of a module or a class; the instance, for returnsInstance
	object    *Frame
	generator *Generator
}

// frameFlags say how a frame differs from one that Python code has called. A
// frame without flags has nothing to clean up.
type frameFlags uint16

const (
	returnsToGo     frameFlags = 1 << iota // it is the first of a run of the eval loop
	returnsInstance                        // it runs __init__ for a call of a class
	returnsOperand                         // it runs an operator's method, which may yet give way to the reflected one
	inGenerator
	isPlain   // it runs the plain program
	hasExtras // it has a namespace or an object
	startsChunk
	collects // it is a generator whose yields go to its sink
	skims    // likewise, for only some values: see generator_sink.go
)

// A stack is a thread's frames and their registers. The registers lie in
// chunks that never move, since frames and built-ins point into them.
type stack struct {
	frame             *frame
	base              frame // below the first frame; it runs no code
	chunks            [][]Value
	inUse             int // of chunks
	spareIterator     *SequenceIterator
	spareRange        *RangeIterator
	lentSlice         Slice        // see sliceFor
	spareGenerators   []*Generator // see generator_private.go
	spareSink         *List        // see generator_sink.go
	lastRow, spareRow *Tuple       // see MakeRow
	tracer
}

const (
	firstChunkSize = 256
	clearedAtOnce  = 4 // of the locals of a call, even if that passes the last
	stride         = int(lower.RegStride)
)

// spare returns the registers above those that are in use, and their room.
func (f *frame) spare() (window, int) {
	if f.generator != nil {
		return f.generator.spare, int(f.generator.spareRoom)
	}
	if f.code == nil {
		return window{}, 0
	}
	return f.regs.from(f.code.registers), int(f.room) - f.code.room
}

// dropStale clears what finished calls have left above the running one, which
// would keep Go from freeing it.
func (t *Thread) dropStale(mostRegisters int) {
	clear(t.scratch[len(t.scratch):cap(t.scratch)])
	clear(t.spareGenerators[:cap(t.spareGenerators)])
	t.spareGenerators = t.spareGenerators[:0]
	if regs, room := t.frame.spare(); room > 0 {
		clear(regs.run(0, min(room/stride, mostRegisters)))
	}
	for f, n := t.frame.next, 0; f != nil && n < firstChunkSize; f, n = f.next, n+1 {
		f.fn = nil
	}
}

func (f *frame) callee() *frame {
	if f.next == nil {
		f.next = &frame{depth: f.depth + 1}
	}
	return f.next
}

// dropFramesPastLimit keeps the eval loop from making a call that the recursion limit forbids.
func (t *Thread) dropFramesPastLimit() {
	for _, f := range [...]*frame{&t.base, t.frame} {
		for ; f != nil; f = f.next {
			if int(f.depth) >= t.RecursionLimit {
				f.next = nil
			}
		}
	}
}

// nextChunk returns registers for a frame that needs at least size.
func (t *Thread) nextChunk(size int) []Value {
	if t.inUse == len(t.chunks) {
		t.chunks = append(t.chunks, nil)
	}
	if len(t.chunks[t.inUse]) <= size {
		size = max(size+1, firstChunkSize<<min(t.inUse, 8))
		t.Charge(size * valueSize)
		t.chunks[t.inUse] = make([]Value, size)
	}
	t.inUse++
	return t.chunks[t.inUse-1]
}

// pushCall makes a frame for a call of fn the running one. self is absent or the first argument.
func (t *Thread) pushCall(fn *Function, self Value, args []Value, names []*Str) error {
	c, caller := fn.code, t.frame
	regs, room := caller.spare()
	f, given := caller.next, 0
	if self.p != nil {
		given = 1
	}
	if c.arity != given+len(args) || len(names) > 0 || room <= c.room || f == nil || t.fuel <= 0 {
		return t.pushAnyCall(fn, self, args, names)
	}
	t.fuel--
	f.save(c.entry)
	f.room = int32(room)
	f.regs, f.code, f.fn, f.back, t.frame, *regs.local(0) = regs, c, fn, caller, f, self
	for i := range args {
		*regs.local(given + i) = args[i]
	}
	for i := c.arity; i < c.locals; i++ {
		regs.local(i).p = nil
	}
	return nil
}

// pushAnyCall is pushCall where the arguments are not simply the first locals, or something is amiss.
func (t *Thread) pushAnyCall(fn *Function, self Value, args []Value, names []*Str) error {
	c, caller := fn.code, t.frame
	if t.fuel--; t.fuel < 0 || c.fast == nil || caller.next == nil {
		if err := t.prepareCall(c); err != nil {
			return err
		}
	}
	regs, room := caller.spare()
	var flags frameFlags
	if room <= c.room {
		chunk := t.nextChunk(c.registers)
		regs, room, flags = windowOn(chunk), len(chunk)*stride, startsChunk
	}
	if err := t.bindArguments(fn, c, regs, self, args, names); err != nil {
		if flags != 0 {
			t.inUse--
		}
		return err
	}
	f := caller.callee()
	f.save(c.entry)
	f.room, f.flags = int32(room), flags
	f.regs, f.code, f.fn, f.back, t.frame = regs, c, fn, caller, f
	if !c.isOptimized {
		f.namespace, f.flags = fn.scope.globals.Value(), flags|hasExtras
	}
	if t.tracing {
		t.startTraced(f)
	}
	return nil
}

// prepareCall does what a call seldom needs.
func (t *Thread) prepareCall(c *Code) error {
	if t.Limits.Depth > 0 && t.Depth() >= t.Limits.Depth {
		return ErrDepthLimit
	}
	if t.Depth() >= t.RecursionLimit {
		return recursionError("")
	}
	if t.fuel < 0 {
		if err := t.poll(); err != nil {
			return err
		}
	}
	if c.fast == nil {
		return t.prepare(c)
	}
	return nil
}

// popFrame ends the running frame.
func (t *Thread) popFrame() {
	f := t.frame
	t.frame = f.back
	if f.object != nil {
		f.object.detach(t)
	}
	if f.flags&startsChunk != 0 {
		t.inUse--
	}
	if f.generator != nil {
		f.generator.finish()
		return
	}
	f.flags, f.handled, f.namespace.p = 0, nil, nil
}

func (f *frame) program() *lower.Program {
	if f.flags&isPlain != 0 {
		return f.code.plain
	}
	return f.code.fast
}

func (f *frame) origin() *lower.Origin {
	p := f.program()
	return &p.Origins[f.pc.index(p)]
}

// locals returns the namespace of a module or a class, or an absent value.
func (f *frame) locals() Value {
	if f.flags&returnsInstance != 0 {
		return Value{}
	}
	return f.namespace
}

// Depth returns the number of Python frames that are running.
func (t *Thread) Depth() int { return int(t.frame.depth) }

// Handled returns the exception that is being handled, or nil.
func (t *Thread) Handled() *Exception {
	for f := t.frame; f != nil; f = f.back {
		if f.handled != nil {
			return f.handled
		}
	}
	return nil
}

// callFunction is the Call slot of functions.
func callFunction(t *Thread, self Value, args []Value, names []*Str) (Value, error) {
	return t.runCall(cast[Function](self.p), Value{}, args, names)
}

// runCall calls fn from Go. self is absent or the first argument.
func (t *Thread) runCall(fn *Function, self Value, args []Value, names []*Str) (Value, error) {
	if err := t.pushCall(fn, self, args, names); err != nil {
		return Value{}, err
	}
	return t.run(t.frame, nil)
}
