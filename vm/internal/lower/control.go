package lower

import (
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

func (l *lowerer) translateControl(in code.Instruction) bool {
	switch in.Op {
	case op.JumpAbsolute, op.JumpForward, op.JumpBackward, op.JumpBackwardNoInterrupt:
		l.jump(Instr{Op: Jump}, in.Target, 0)
	case op.PopJumpIfFalse, op.PopJumpForwardIfFalse, op.PopJumpBackwardIfFalse:
		l.branch(in.Target, false)
	case op.PopJumpIfTrue, op.PopJumpForwardIfTrue, op.PopJumpBackwardIfTrue:
		l.branch(in.Target, true)
	case op.PopJumpIfNone, op.PopJumpForwardIfNone, op.PopJumpBackwardIfNone:
		l.jump(Instr{Op: JumpIfNone, B: l.pop()}, in.Target, 0)
	case op.PopJumpIfNotNone, op.PopJumpForwardIfNotNone, op.PopJumpBackwardIfNotNone:
		l.jump(Instr{Op: JumpIfNotNone, B: l.pop()}, in.Target, 0)
	case op.JumpIfFalseOrPop, op.JumpIfTrueOrPop:
		l.copy(1)
		l.branch(in.Target, in.Op == op.JumpIfTrueOrPop)
		l.drop(1)
	case op.GetIter:
		const forYieldFrom = 2 // and above
		if in.Arg >= forYieldFrom {
			l.apply(Instr{Op: GetYieldFromIter}, 1, 1, 1)
		} else {
			l.produce(Instr{Op: GetIter, B: l.pop()})
		}
		for range l.target.IteratorSlots - 1 {
			l.pushNull()
		}
	case op.ForIter:
		l.forIter(in)
	case op.ReturnGenerator:
		if l.code.Flags&code.Resumable == 0 {
			l.fail("the code's flags do not allow a generator")
		}
		l.flush()
		l.produce(Instr{Op: MakeGenerator})
	case op.YieldValue:
		l.yield()
	case op.YieldFrom:
		l.yieldFrom()
	case op.Send:
		l.send(in)
	default:
		return false
	}
	return true
}
