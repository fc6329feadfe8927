package core

// The operators, for the operands that the eval loop does not take itself.

import (
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/lower"
)

// operate applies the operator in an instruction's X.
func (t *Thread) operate(operator int32, a, b Value) (Value, error) {
	op, isInPlace := BinaryOp(operator&^lower.InPlace), operator&lower.InPlace != 0
	switch typ := a.Type(); {
	case a.p == &intHeader && (b.p == &intHeader || b.p == &boolHeader) || a.p == &boolHeader && b.p == &intHeader:
		if op == TrueDiv && b.n != 0 {
			return Float(num.TrueDiv(a.Int64(), b.Int64())), nil
		}
		if n, ok := intArithmetic(op, a.Int64(), b.Int64()); ok {
			return Int64(n), nil
		}
	case typ.class != nil || typ != b.Type() && !b.isPlainNumber() || isInPlace && (typ.InPlace[op] != nil || typ.InPlaceConcat != nil):
	case typ.Binary[op] != nil: // b is no subclass, so it has no say before this
		if result, err := typ.Binary[op](t, a, b); result != NotImplemented {
			return result, err
		}
	case op == Add && typ == b.Type() && typ.Concat != nil:
		return typ.Concat(t, a, b)
	case op == Mul && b.p == &intHeader && typ.Repeat != nil:
		return typ.Repeat(t, a, b.Int())
	}
	if fn := a.Type().operatorMethod(operator); fn != nil && (a.Type() == b.Type() || b.Type().class == nil) {
		if err := t.pushCall(fn, a, []Value{b}, nil); err != nil {
			return Value{}, err
		}
		t.frame.flags |= returnsOperand
		return Value{}, nil
	}
	if isInPlace {
		return t.InPlace(op, a, b)
	}
	return t.Binary(op, a, b)
}

// operatorMethod returns the Python function that an operator tries first on an
// instance of a class, if that is not an in-place method.
func (typ *Type) operatorMethod(operator int32) *Function {
	op := BinaryOp(operator &^ lower.InPlace)
	if typ.class == nil || operator&lower.InPlace != 0 && (typ.InPlace[op] != nil || typ.builtinBase() != ObjectType) {
		return nil
	}
	return typ.class.operators[op]
}

// reflectOperator finishes the instruction at which the running frame waits,
// after the left operand's method has returned NotImplemented.
func (t *Thread) reflectOperator() (Value, error) {
	f := t.frame
	op, a, b := BinaryOp(f.pc.X&^lower.InPlace), *f.regs.at(f.pc.B), Int(int(f.pc.Y))
	if f.pc.Op < lower.AddInt {
		b = *f.regs.at(f.pc.C)
	}
	result, err := NotImplemented, error(nil)
	if reflected := b.Type().reflected[op]; reflected != nil && a.Type() != b.Type() {
		result, err = reflected(t, a, b)
	}
	if result == NotImplemented {
		result, err = t.trySequence(op, a, b, nil, nil)
	}
	if result == NotImplemented {
		return Value{}, unsupportedOperands(op, f.pc.X&lower.InPlace != 0, a, b)
	}
	return result, err
}

func (v Value) isPlainNumber() bool { return v.p == &floatHeader || v.p == &intHeader }

func (v Value) plainFloat() float64 {
	if v.p == &intHeader {
		return float64(v.Int64())
	}
	return v.Float()
}

// intArithmetic fails if the result is not a small int.
func intArithmetic(op BinaryOp, x, y int64) (int64, bool) {
	switch op {
	case Add:
		return num.Add(x, y)
	case Sub:
		return num.Sub(x, y)
	case Mul:
		return num.Mul(x, y)
	case And:
		return x & y, true
	case Or:
		return x | y, true
	case Xor:
		return x ^ y, true
	case FloorDiv:
		if y != 0 {
			return num.FloorDiv(x, y)
		}
	case Mod:
		if y != 0 {
			return num.Mod(x, y), true
		}
	case Pow:
		if y == 2 {
			return num.Mul(x, x)
		}
	case LShift:
		if y >= 0 {
			return num.Shl(x, y)
		}
	case RShift:
		if y >= 0 {
			return x >> y, true
		}
	default:
	}
	return 0, false
}

func operatorOf(test lower.Test) CompareOp { return CompareOp(test >> lower.OperatorShift) }

// Add returns a + b, by the eval loop's shortcuts for numbers.
func (t *Thread) Add(a, b Value) (Value, error) {
	if a.p == &floatHeader && b.isPlainNumber() || a.p == &intHeader && b.p == &floatHeader {
		return Float(a.plainFloat() + b.plainFloat()), nil
	}
	return t.Binary(Add, a, b)
}

// quickTest compares the operands whose result is sure to be a bool.
func quickTest(a, b Value, op CompareOp) (truth, ok bool) {
	switch {
	case a.p == b.p && (a.p == &intHeader || a.p == &boolHeader):
		return holds(op, a.Int64(), b.Int64()), true
	case a.p.shape.kind == kindStr && b.p.shape.kind == kindStr:
		if op.IsEquality() {
			return (cast[Str](a.p).s == cast[Str](b.p).s) == (op == Eq), true
		}
		return holds(op, cast[Str](a.p).s, cast[Str](b.p).s), true
	case a.isExactFloat() && b.isExactFloat():
		return holds(op, a.plainFloat(), b.plainFloat()), true
	case a.p.shape == &BytesType.root && b.p.shape == &BytesType.root:
		return holds(op, cast[Bytes](a.p).S, cast[Bytes](b.p).S), true
	case a.p.shape == &IntType.root && b.p.shape == &IntType.root:
		return op.Holds(orderOfInts(a, b)), true
	case op.IsEquality() && IsComparedByIdentity(a, b):
		return (a == b) == (op == Eq), true
	}
	return false, false
}

// orderOfInts compares two exact ints, of which at most one is small.
func orderOfInts(a, b Value) int {
	switch {
	case a.p == &intHeader:
		return -cast[bigInt](b.p).n.Sign()
	case b.p == &intHeader:
		return cast[bigInt](a.p).n.Sign()
	}
	return cast[bigInt](a.p).n.Cmp(&cast[bigInt](b.p).n)
}

// isExactFloat reports whether plainFloat loses nothing of v.
func (v Value) isExactFloat() bool { return v.p == &floatHeader || v.p == &intHeader && v.fitsHalf() }

// isAtom reports whether v is a number or a str, which know nothing of other types.
func (v Value) isAtom() bool { return v.isPlainNumber() || v.p.shape.kind == kindStr }

// isOnlyItself reports whether v is known to leave == and != to object.
func (v Value) isOnlyItself() bool {
	class := v.Type().class
	return v.p == &noneHeader || class != nil && class.isOnlyItself
}

func (t *Thread) compareValues(a, b Value, test lower.Test) (Value, error) {
	if truth, ok := quickTest(a, b, operatorOf(test)); ok {
		return Bool(truth), nil
	}
	if a.p.shape == &TupleType.root && b.p.shape == &TupleType.root && operatorOf(test).IsEquality() {
		return BoolResult(t.Test(a, b, operatorOf(test)))
	}
	return t.Compare(a, b, operatorOf(test))
}

func (t *Thread) takesJump(a, b Value, test lower.Test) (takes bool, err error) {
	if class := a.Type().class; class != nil && class.isOnlyItself && b.Type() == a.Type() && operatorOf(test).IsEquality() {
		return (a == b) == (operatorOf(test) == Eq) != (test&lower.Negated != 0), nil
	}
	truth, ok := quickTest(a, b, operatorOf(test))
	switch {
	case ok:
	case a.p.shape == b.p.shape && a.Type().class == nil && a.p.shape.kind == kindOther:
		truth, err = t.testAlike(a, b, operatorOf(test))
	default:
		truth, err = t.Test(a, b, operatorOf(test))
	}
	return truth != (test&lower.Negated != 0), err
}

// testAlike is Test for two objects of one built-in type, where the eval loop does the checks of limits.
func (t *Thread) testAlike(a, b Value, op CompareOp) (bool, error) {
	switch result, err := a.Type().Compare(t, a, b, op); {
	case err != nil || result.IsBool():
		return result == True, err
	case result == NotImplemented:
		return t.Test(a, b, op)
	default:
		return t.Truth(result)
	}
}

// fitsHalf reports whether a small int fits in 32 bits, so that a product of two cannot overflow.
func (v *Value) fitsHalf() bool { return int64(int32(v.n)) == int64(v.n) }
