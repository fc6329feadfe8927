package lower

import (
	"math/bits"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// call emits a call with count arguments, and above them their names if named
// is set. Below them is the callable, and a slot for self if hasSelfSlot is set.
func (l *lowerer) call(count int, named, hasSelfSlot bool) {
	in, operands := Instr{Op: Call, X: int32(count)}, count
	if named {
		in.Op, operands = CallKw, count+1
	}
	in.C = l.run(operands)
	total := operands + 1
	if hasSelfSlot {
		total++
	}
	l.settle(0, l.index(total))
	switch {
	case !hasSelfSlot || l.peek(total-1).isNull():
		in.B = l.read(total)
	case l.peek(total).isNull():
		in.B = l.read(total - 1)
	default:
		in.Op, in.B = in.Op+CallMethod-Call, l.run(total)
		if !l.target.NullLiesAboveCallable && !l.peek(total).present {
			l.emit(Instr{Op: OrderCall, B: in.B})
		}
	}
	in.A = l.home(total)
	l.emit(in)
	l.drop(total)
	l.push(1)
}

// callEx emits f(*args, **kwargs).
func (l *lowerer) callEx(arg int) {
	keywords := arg & 1
	if l.target.CallExAlwaysHasKeywords {
		keywords = 1
	}
	l.flush()
	total := 2 + keywords
	if l.target.CallHasSelfSlot {
		total++
	}
	l.emit(Instr{Op: CallEx, A: l.home(total), B: l.callableBelow(1 + keywords), C: l.home(1 + keywords), X: int32(keywords)})
	l.drop(total)
	l.push(1)
}

// skipCopyOfKeywords translates the DICT_MERGE of f(**keywords) without the
// new dict below it, since the call copies the items itself. It reports whether it could.
func (l *lowerer) skipCopyOfKeywords() bool {
	if l.mode == Plain || l.peek(2).lazy || !l.isNext(func(in code.Instruction) bool { return in.Op == op.CallFunctionEx }) {
		return false
	}
	dict, out := l.home(2), l.region.out
	i := len(out) - 1
	for i >= 0 && out[i].A > dict && isLoad[out[i].Op] {
		i--
	}
	if i < 0 || out[i].Op != BuildDict || out[i].A != dict || out[i].X != 0 {
		return false
	}
	if out[i].Op = Clear; i == len(out)-1 {
		l.region.out = out[:i]
	}
	l.keepTop(1)
	return true
}

var isLoad = [NumOps]bool{LoadAttr: true, LoadDeref: true, LoadGlobal: true, LoadName: true, GetItem: true, GetItemInt: true}

// callableBelow returns the register of a callable that has no self, and lies
// below n slots of arguments.
func (l *lowerer) callableBelow(n int) Reg {
	if l.target.NullLiesAboveCallable {
		n++
	}
	return l.read(n + 1)
}

// loadCallable pushes what load produces, with the NULL that a call needs.
func (l *lowerer) loadCallable(load Instr) {
	if !l.target.NullLiesAboveCallable {
		l.pushNull()
	}
	l.produce(load)
	if l.target.NullLiesAboveCallable {
		l.pushNull()
	}
}

// loadMethod replaces the top slot with a callable, and self or NULL above it.
// The lower slot is never NULL, so this order suits every target's calls.
func (l *lowerer) loadMethod(in Instr) {
	in.B = l.pop()
	l.produce(in)
	l.push(1)
}

func (l *lowerer) makeFunction(flags int) {
	operands := -int(l.target.Info(op.MakeFunction).Base) + 1 // the code, and perhaps its qualified name
	l.apply(Instr{Op: MakeFunction, X: int32(operands - 1)}, operands, operands, 1)
	for flags &= AttrAnnotate - 1; flags != 0; {
		attribute := 1 << (bits.Len(uint(flags)) - 1)
		l.setFunctionAttr(attribute)
		flags -= attribute
	}
}

func (l *lowerer) setFunctionAttr(attribute int) {
	l.binary(Instr{Op: SetFunctionAttr, X: int32(attribute)})
}

func (l *lowerer) copyFreeVars(n int) {
	first := len(l.code.Locals) - n
	if first < 0 {
		l.fail("there are not %d free variables", n)
	}
	if n > 0 {
		l.flush()
		l.emit(Instr{Op: CopyFreeVars, A: l.local(first), X: int32(n)})
		l.bound |= bit(first+n) - bit(first)
	}
}

func (l *lowerer) translateCall(in code.Instruction) bool {
	switch in.Op {
	case op.KwNames:
		l.keywords = in.Arg
	case op.Call:
		if l.keywords >= 0 {
			l.pushConst(l.keywords)
		}
		l.call(in.Arg, l.keywords >= 0, true)
		l.keywords = -1
	case op.CallKw, op.CallMethod:
		l.call(in.Arg, in.Op == op.CallKw, true)
	case op.CallFunction, op.CallFunctionKw:
		l.call(in.Arg, in.Op == op.CallFunctionKw, false)
	case op.CallFunctionEx:
		l.callEx(in.Arg)
	case op.MakeFunction:
		l.makeFunction(in.Arg)
	case op.SetFunctionAttribute:
		l.setFunctionAttr(in.Arg)
	case op.ReturnConst:
		l.pushConst(in.Arg)
		fallthrough
	case op.ReturnValue:
		l.emit(Instr{Op: Return, B: l.pop()})
	default:
		return false
	}
	return true
}
