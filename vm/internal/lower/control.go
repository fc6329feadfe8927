package lower

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// jump emits a jump to an offset, on which the stack has extra more slots.
func (l *lowerer) jump(in Instr, offset, extra int) {
	l.flush()
	l.emit(in)
	s := l.state()
	if s.depth += extra; s.depth < 0 {
		l.fail("the stack is empty")
	}
	l.region.out[len(l.region.out)-1].jump = l.reach(offset, s)
}

// branch pops a value, and jumps if its truth is when. It takes over the
// instructions that have computed the value, where one instruction can do both.
func (l *lowerer) branch(offset int, when bool) {
	test, origin := Instr{Op: JumpIf}, l.offset
	if last, _ := l.producer(); last != nil && last.Op == ToBool {
		l.handler = last.Handler // the branch cannot raise, and in a comprehension it has no handler
	}
	for {
		last, _ := l.producer()
		if last == nil || last.Handler != l.handler || fusedJumps[last.Op] == 0 {
			break
		}
		fused := last.Instr
		l.region.out, l.offset = l.region.out[:len(l.region.out)-1], int(last.Offset)
		if fused.Op != Not && fused.Op != ToBool {
			test = fused
			test.Op = fusedJumps[fused.Op]
			break
		}
		if when = when != (fused.Op == Not); fused.B != l.home(1) {
			*l.peek(1) = slot{load: Instr{Op: Move, B: fused.B}, lazy: true}
		}
	}
	switch test.Op {
	case JumpIf:
		test.B = l.read(1)
	case JumpCompare:
		test.A = Test(test.Y)
	case JumpCompareInt:
		test.A = test.C
	default:
	}
	switch {
	case when:
	case test.Op == JumpCompare || test.Op == JumpCompareInt:
		test.A ^= IfLess | IfEqual | IfGreater | IfUnordered | Negated
	default:
		test.Y ^= 1
	}
	l.drop(1)
	l.jump(test, offset, 0)
	l.offset = origin
}

var fusedJumps = [NumOps]Op{
	Not: JumpIf, ToBool: JumpIf, Compare: JumpCompare, CompareInt: JumpCompareInt, Is: JumpIs, Contains: JumpContains,
}

// outcomes lists on which outcomes each of < <= == != > >= is true.
var outcomes = []Test{IfLess, IfLess | IfEqual, IfEqual, IfLess | IfGreater | IfUnordered, IfGreater, IfGreater | IfEqual}

func (l *lowerer) compare(arg int) {
	operator := arg >> l.target.CompareShift
	if operator >= len(outcomes) {
		l.fail("there is no comparison %d", operator)
	}
	test := outcomes[operator] | Test(operator)<<OperatorShift
	if n, ok := l.immediate(); ok {
		l.drop(1)
		l.produce(Instr{Op: CompareInt, B: l.pop(), C: test, Y: n})
	} else {
		l.binary(Instr{Op: Compare, Y: int32(test)})
	}
	const coerce = 16
	if l.target.CompareCanCoerce && arg&coerce != 0 {
		l.produce(Instr{Op: ToBool, B: l.pop()})
	}
}

func (l *lowerer) forIter(in code.Instruction) {
	l.flush()
	iterator := l.read(l.target.IteratorSlots)
	l.jump(Instr{Op: ForIter, A: l.home(0), B: iterator}, in.Target, int(l.target.Info(op.ForIter).JumpEffect))
	l.push(1)
}

func (l *lowerer) send(in code.Instruction) {
	l.flush()
	effect := int(l.target.Info(op.Send).JumpEffect)
	l.jump(Instr{Op: Send, A: l.read(1), B: l.read(1 + l.target.IteratorSlots), C: l.home(1 - effect)}, in.Target, effect)
}

func (l *lowerer) yield() {
	if l.code.Flags&code.Resumable == 0 {
		l.fail("a yield outside a generator")
	}
	value := l.pop()
	l.flush()
	in := Instr{Op: Yield, B: value}
	if l.at > l.region.start && l.source[l.at-1].Op == op.Send {
		in.Op = YieldFrom
		for in.X = -1; l.region.out[len(l.region.out)+int(in.X)].Op != Send; {
			in.X--
		}
	}
	l.produce(in)
}

// yieldFrom spells out the loop that YIELD_FROM runs by itself:
//
//	again: Send       done
//	       YieldFrom
//	       Jump       again
//	done:
func (l *lowerer) yieldFrom() {
	if l.code.Flags&code.Resumable == 0 {
		l.fail("a yield outside a generator")
	}
	l.flush()
	value, receiver := l.read(1), l.read(2)
	l.emit(Instr{Op: Send, A: value, B: receiver, C: receiver, X: 3})
	l.emit(Instr{Op: YieldFrom, A: value, B: value, X: -1})
	again := Instr{Op: Jump, X: -2}
	if l.mode == Plain {
		again.X-- // to the Trace, which reports that the frame has resumed
	}
	l.emit(again)
	l.drop(1)
}

// A block is an entry of the block stack, which is known at each instruction
// of a target that has no exception table.
type block struct {
	outer *block
	level int // the depth of the stack below it
	// A try block has a handler, which runs inside the except block.
	target int
	except *block
}

const tripleSize = 3

func (l *lowerer) setUpBlock(target, level int) {
	b := l.blocks[l.at]
	if b == nil {
		b = &block{outer: l.block, level: level, target: target, except: &block{outer: l.block, level: level}}
		if l.blocks == nil {
			l.blocks = map[int]*block{}
		}
		l.blocks[l.at] = b
	}
	const maxBlocks = 64
	for depth, outer := 0, b; outer != nil; depth, outer = depth+1, outer.outer {
		if depth > maxBlocks {
			l.fail("too many nested blocks")
		}
	}
	l.block = b
}

func (l *lowerer) popBlock(isTry bool) {
	if l.block == nil || (l.block.except != nil) != isTry {
		l.fail("there is no such block to pop")
	}
	l.block = l.block.outer
}

// popExcept goes back to the exception that was being handled before.
func (l *lowerer) popExcept() {
	if l.target.HasExceptionTable {
		l.emit(Instr{Op: PopExcept, B: l.pop()})
		return
	}
	l.popBlock(false)
	l.emit(Instr{Op: PopExcept, B: l.read(2)})
	l.drop(tripleSize)
}

// exception returns the register of the exception on top of the stack, and the
// number of slots that it takes.
func (l *lowerer) exception() (Reg, int) {
	if l.target.HasExceptionTable {
		return l.read(1), 1
	}
	return l.read(2), tripleSize
}

type handler struct {
	Handler
	region *region
}

// findHandler settles where an exception of the instruction at hand goes.
func (l *lowerer) findHandler() {
	l.handler = NoHandler
	if l.target.HasExceptionTable {
		i, _ := slices.BinarySearchFunc(l.table, l.offset+1, func(h code.Handler, end int) int { return h.End - end })
		if i == len(l.table) || l.table[i].Start > l.offset {
			return
		}
		entry, h, pushes := l.table[i], Handler{Form: PushException}, 1
		if entry.Lasti {
			h.Form, pushes = PushLastiAndException, 2
		}
		l.useHandler(h, entry.Target, entry.Depth, state{depth: entry.Depth + pushes})
		return
	}
	h := Handler{Form: PushTriples}
	for b := l.block; b != nil; b = b.outer {
		if b.except != nil {
			l.useHandler(h, b.target, b.level, state{depth: b.level + 2*tripleSize, block: b.except})
			return
		}
		h.Restore, h.Restores = l.register(b.level+1), true
		l.settle(0, min(b.level+tripleSize, len(l.stack)))
	}
}

func (l *lowerer) useHandler(h Handler, target, level int, s state) {
	// CPython's own tables can claim more than there is, at instructions that cannot raise.
	l.settle(0, min(level, len(l.stack)))
	s.bound, h.Base = l.bound, l.register(level)
	key := handler{h, l.reach(target, s)}
	index, ok := l.known[key]
	if !ok {
		if l.known == nil {
			l.known = map[handler]int32{}
		}
		index, l.handlers = int32(len(l.handlers)), append(l.handlers, key)
		l.known[key] = index
	}
	l.handler = index
}
