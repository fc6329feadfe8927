package lower

import (
	"math"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// A slot is what is known of a place on the value stack. The zero slot holds
// its value in its own register.
type slot struct {
	// load, if lazy is set, is the instruction that would put the value in its
	// register. It was put off, since most users can do without.
	load Instr
	lazy bool
	// present is set if the value is known not to be NULL.
	present bool
}

func (s slot) isNull() bool { return s.lazy && s.load.Op == Clear }

func (l *lowerer) local(i int) Reg {
	if i >= len(l.code.Locals) {
		l.fail("there is no local %d", i)
	}
	return Reg(i) * RegStride
}

// index returns the position of the nth slot from the top, which is the first.
func (l *lowerer) index(n int) int {
	if n < 0 || n > len(l.stack) {
		l.fail("the stack has %d items, not %d", len(l.stack), n)
	}
	return len(l.stack) - n
}

// home returns the register of the nth slot from the top; 0 is the next one.
func (l *lowerer) home(n int) Reg { return l.register(l.index(n)) }

func (l *lowerer) register(position int) Reg { return Reg(len(l.code.Locals)+position) * RegStride }

func (l *lowerer) peek(n int) *slot {
	if n < 1 {
		l.fail("the argument must not be zero")
	}
	return &l.stack[l.index(n)]
}

func (l *lowerer) emit(in Instr) {
	origin := Origin{Offset: int32(l.offset), Handler: l.handler, Depth: int32(len(l.stack))}
	for i, s := range l.stack[:min(len(l.stack), 32)] {
		if s.lazy {
			origin.Stale |= 1 << i
		}
	}
	l.region.out = append(l.region.out, emitted{Instr: in, Origin: origin})
}

// settle puts the slots from position start up to end in their registers.
func (l *lowerer) settle(start, end int) {
	for i := start; i < end; i++ {
		if s := &l.stack[i]; s.lazy {
			s.load.A = l.register(i)
			l.emit(s.load)
			s.lazy = false
		}
	}
}

func (l *lowerer) flush() { l.settle(0, len(l.stack)) }

// run puts the top n slots in their registers, and returns the first.
func (l *lowerer) run(n int) Reg {
	l.settle(l.index(n), len(l.stack))
	return l.home(n)
}

// read returns a register that holds the nth slot from the top.
func (l *lowerer) read(n int) Reg {
	if s := l.peek(n); s.lazy && s.load.Op == Move {
		return s.load.B
	}
	l.settle(l.index(n), l.index(n)+1)
	return l.home(n)
}

func (l *lowerer) drop(n int) { l.stack = l.stack[:l.index(n)] }

// pop is read and drop for the top slot.
func (l *lowerer) pop() Reg {
	r := l.read(1)
	l.drop(1)
	return r
}

// immediate returns the top slot's value if that is a small constant int.
func (l *lowerer) immediate() (int32, bool) {
	s := l.peek(1)
	return s.load.Y, s.lazy && s.load.Op == LoadInt
}

// push adds n slots that an instruction has filled.
func (l *lowerer) push(n int) {
	l.needDepth(len(l.stack) + n)
	for range n {
		l.stack = append(l.stack, slot{present: true})
	}
}

func (l *lowerer) pushLazy(load Instr) {
	l.push(1)
	*l.peek(1) = slot{load: load, lazy: true, present: load.Op != Clear}
}

func (l *lowerer) pushNull() { l.pushLazy(Instr{Op: Clear}) }

func (l *lowerer) pushConst(i int) {
	if i >= len(l.code.Consts) {
		l.fail("there is no constant %d", i)
	}
	load := Instr{Op: LoadConst, X: int32(i)}
	if n, ok := l.code.Consts[i].(code.Int); ok && math.MinInt32 <= n && n <= math.MaxInt32 {
		load = Instr{Op: LoadInt, Y: int32(n)}
	}
	l.pushLazy(load)
}

// produce emits an instruction whose result is pushed.
func (l *lowerer) produce(in Instr) {
	in.A = l.home(0)
	l.emit(in)
	l.push(1)
}

// apply emits an instruction that reads the top slots as B…, pops some of them,
// and pushes its results as A….
func (l *lowerer) apply(in Instr, reads, pops, pushes int) {
	in.B, in.A = l.run(reads), l.home(pops)
	l.emit(in)
	l.drop(pops)
	l.push(pushes)
}

// producer returns the last instruction, if it has just computed the top slot
// and could as well have put it elsewhere, and the field that says where.
func (l *lowerer) producer() (*emitted, *Reg) {
	out := l.region.out
	if l.mode == Plain || len(out) == 0 || l.peek(1).lazy {
		return nil, nil
	}
	last := &out[len(out)-1]
	switch {
	case last.Op == UnpackPair && last.C == l.home(1):
		return last, &last.C
	case last.A != l.home(1) || !movableResult[last.Op]:
		return nil, nil
	}
	return last, &last.A
}

// movableResult marks the instructions that write A once, as their last act.
var movableResult = [NumOps]bool{
	Move: true, LoadConst: true, LoadInt: true, LoadDeref: true, LoadGlobal: true, LoadName: true, LoadAttr: true,
	Add: true, Sub: true, Mul: true, TrueDiv: true, Binary: true, AddInt: true, SubInt: true, MulInt: true,
	FloorDiv: true, Mod: true, And: true, Or: true, Xor: true, LShift: true, RShift: true,
	FloorDivInt: true, ModInt: true, AndInt: true, RShiftInt: true, Neg: true, Not: true, ToBool: true,
	Compare: true, CompareInt: true, Is: true, Contains: true, GetItem: true, GetItemInt: true, GetSlice: true, BuildSlice: true,
	ForIter: true, BuildTuple: true, BuildList: true, BuildDict: true, BuildString: true, UnpackPair: true,
	Call: true, CallMethod: true, CallKw: true, CallMethodKw: true,
}

// detach settles the lazy slots below the top n that are copies of register r.
func (l *lowerer) detach(r Reg, n int) {
	for i, s := range l.stack[:l.index(n)] {
		if s.lazy && s.load.Op == Move && s.load.B == r {
			l.settle(i, i+1)
		}
	}
}

func (l *lowerer) checkBound(i int) {
	if l.bound&bit(i) == 0 {
		l.emit(Instr{Op: CheckBound, B: l.local(i)})
		l.bound |= bit(i)
	}
}

func (l *lowerer) loadLocal(i int) {
	l.checkBound(i)
	l.pushLazy(Instr{Op: Move, B: l.local(i)})
}

func (l *lowerer) storeLocal(i int) {
	r, top := l.local(i), *l.peek(1)
	l.detach(r, 1)
	switch last, result := l.producer(); {
	case top.lazy:
		top.load.A = r
		l.emit(top.load)
	case last != nil && last.Handler == l.handler:
		*result = r
	default:
		l.noteUnpackedStore()
		l.emit(Instr{Op: Move, A: r, B: l.home(1)})
	}
	l.drop(1)
	if l.bound |= bit(i); !top.present {
		l.bound &^= bit(i) & l.cleared
	}
}

// noteUnpackedStore tells an Unpack that the top slot is about to be popped by
// a Move, if that is its next item and nothing else has come between.
func (l *lowerer) noteUnpackedStore() {
	if out := l.region.out; l.mode == Fast && l.unpackAt < len(out) {
		unpack := &out[l.unpackAt]
		if unpack.Op == Unpack && unpack.Y < unpack.X && l.unpackAt+1+int(unpack.Y) == len(out) &&
			l.home(1) == unpack.A+Reg(unpack.X-1-unpack.Y)*RegStride {
			unpack.Y++
		}
	}
}

func (l *lowerer) unbind(i int) {
	l.detach(l.local(i), 0)
	l.emit(Instr{Op: Clear, A: l.local(i)})
	l.bound &^= bit(i)
}

func (l *lowerer) copy(n int) {
	s := *l.peek(n)
	if !s.lazy {
		s.load, s.lazy = Instr{Op: Move, B: l.home(n)}, true
	}
	l.push(1)
	*l.peek(1) = s
}

// swap exchanges the top slot with the nth.
func (l *lowerer) swap(n int) {
	top, other := l.peek(1), l.peek(n)
	for i := l.index(n); i < len(l.stack); i++ {
		// A copy of a stack slot is good only while it lies above that slot.
		if s := l.stack[i]; s.lazy && s.load.Op == Move && s.load.B >= l.register(0) {
			l.settle(i, i+1)
		}
	}
	switch last, result := l.producer(); {
	case top.lazy && other.lazy:
	case top.lazy:
		l.emit(Instr{Op: Move, A: l.home(1), B: l.home(n)})
	case !other.lazy:
		l.emit(Instr{Op: Swap, A: l.home(1), B: l.home(n)})
	case last != nil && last.Op != UnpackPair:
		*result = l.home(n)
	default:
		l.emit(Instr{Op: Move, A: l.home(n), B: l.home(1)})
	}
	*top, *other = *other, *top
}

// rotate moves the top slot down to be the nth.
func (l *lowerer) rotate(n int) {
	if n > 3 {
		l.apply(Instr{Op: Rotate, X: int32(n)}, n, n, n)
		return
	}
	for ; n > 1; n-- {
		l.swap(n)
	}
}

// skipReordering goes straight to a store, past the instructions that would move
// its value from the top of the stack to below its target, as those of "a[i] += x" do.
func (l *lowerer) skipReordering() {
	is := func(i int, o op.Op, arg int) bool {
		at := l.at + i
		return at < len(l.source) && (i == 0 || l.regions[at] == nil) && l.source[at].Op == o && (arg < 0 || l.source[at].Arg == arg)
	}
	skipped := 0
	switch first := l.source[l.at].Op; {
	case l.mode == Plain || first != op.Swap && first != op.RotTwo && first != op.RotThree:
	case is(0, op.Swap, 3) && is(1, op.Swap, 2) && is(2, op.StoreSubscr, -1):
		skipped = 2
	case first == op.RotThree && is(1, op.StoreSubscr, -1),
		(first == op.RotTwo || is(0, op.Swap, 2)) && is(1, op.StoreAttr, -1):
		skipped = 1
	}
	l.at, l.valueOnTop = l.at+skipped, skipped > 0
}
