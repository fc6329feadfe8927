package core

// The eval loop's second line: cases that are common, but too long to be in it.

import (
	"math"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/lower"
)

// arithmetic applies the operator in an instruction's X.
func (t *Thread) arithmetic(operator int32, a, b Value) (Value, error) {
	op := BinaryOp(operator &^ lower.InPlace)
	switch {
	case a.p == &intHeader && b.p == &intHeader:
		if op == TrueDiv && b.n != 0 {
			return Float(num.TrueDiv(a.Int64(), b.Int64())), nil
		}
		if n, ok := intArithmetic(op, a.Int64(), b.Int64()); ok {
			return Int64(n), nil
		}
	case a.p == &intHeader && b.p == &boolHeader && op == Add && a.fitsHalf():
		return Int64(a.Int64() + b.Int64()), nil
	case a.isPlainNumber() && b.isPlainNumber():
		switch x, y := a.plainFloat(), b.plainFloat(); {
		case op == Add:
			return Float(x + y), nil
		case op == Sub:
			return Float(x - y), nil
		case op == Mul:
			return Float(x * y), nil
		case op == TrueDiv && y != 0:
			return Float(x / y), nil
		case op == Pow && y == 2 && !math.IsInf(x*x, 0):
			return Float(x * x), nil
		case op == Pow && y == 0.5 && x > 0:
			return Float(math.Sqrt(x)), nil
		}
	case op == Add && a.IsStr() && b.IsStr():
		return t.ConcatStr(cast[Str](a.p), cast[Str](b.p))
	}
	if fn := a.Type().operatorMethod(operator); fn != nil && (a.Type() == b.Type() || b.Type().class == nil) {
		if err := t.pushCall(fn, a, []Value{b}, nil); err != nil {
			return Value{}, err
		}
		t.frame.flags |= returnsOperand
		return Value{}, nil
	}
	if operator&lower.InPlace != 0 {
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

func (t *Thread) compareValues(a, b Value, test lower.Test) (Value, error) {
	if a.p == b.p && a.isPlainNumber() || a.IsStr() && b.IsStr() {
		truth, err := t.Test(a, b, operatorOf(test))
		return Bool(truth), err
	}
	return t.Compare(a, b, operatorOf(test))
}

func (t *Thread) takesJump(a, b Value, test lower.Test) (bool, error) {
	op, negated := operatorOf(test), test&lower.Negated != 0
	switch {
	case op.IsEquality() && a.IsStr() && b.IsStr():
		return (cast[Str](a.p).s == cast[Str](b.p).s) == (op == Eq) != negated, nil
	case a.IsStr() && b.IsStr():
		if x, y := cast[Str](a.p).s, cast[Str](b.p).s; x != "" && y != "" && x[0] != y[0] {
			return op.Holds(int(x[0])-int(y[0])) != negated, nil
		}
	case a.p == &floatHeader && b.p == &intHeader && b.fitsHalf():
		return holds(op, a.Float(), float64(b.Int64())) != negated, nil
	}
	truth, err := t.Test(a, b, op)
	return truth != negated, err
}

func (t *Thread) subscript(v, key Value) (Value, error) {
	switch typ := v.Type(); {
	case typ == DictType:
		item, err := cast[Dict](v.p).Get(t, key)
		if item.p == nil && err == nil {
			err = KeyError.New(key)
		}
		return item, err
	case typ == StrType && key.IsSmallInt():
		if s := cast[Str](v.p); key.n < uint64(len(s.s)) && s.IsASCII() {
			return asciiChars[s.s[key.n]&0x7f].Value(), nil
		}
	case typ.class != nil:
		if fn := typ.Lookup(nameGetItem).function(); fn != nil {
			return Value{}, t.pushCall(fn, v, []Value{key}, nil)
		}
	}
	return t.GetItem(v, key)
}

func (t *Thread) assignItem(v, key, value Value) error {
	if v.Type() == DictType {
		return cast[Dict](v.p).Set(t, key, value)
	}
	return t.SetItem(v, key, value)
}

// listOf returns a list that holds a copy of items.
func (t *Thread) listOf(items []Value) Value {
	own := t.MakeValues(len(items))
	copyValues(own, items)
	return t.NewList(own).Value()
}

// iterateInLoop is Iter for a list or a tuple and the ForIter that follows. No
// Python code sees that iterator, so the loop hands it back when it ends.
func (t *Thread) iterateInLoop(sequence Value) Value {
	it := t.spareIterator
	if t.spareIterator = nil; it == nil {
		t.Charge(ListIteratorType.size)
		it = t.batches.sequenceIterators.take(&t.batches)
		it.shape, it.isPrivate = &ListIteratorType.root, true
	}
	it.Sequence, it.Items, it.Index = sequence, &cast[List](sequence.p).Items, 0
	return it.Value()
}

func (t *Thread) unpackPair(v Value, first, second *Value) error {
	var pair [2]Value
	err := t.unpack(v, pair[:], -1)
	if err == nil {
		*first = pair[1]
		*second = pair[0]
	}
	return err
}

// unpack fills targets, from the last to the first, with the items of v. If
// star is not negative, the item with that number is a list of the spare ones.
func (t *Thread) unpack(v Value, targets []Value, star int) error {
	last := len(targets) - 1
	if items, ok := v.Items(); ok && len(items) == len(targets) && star < 0 {
		for i, item := range items {
			targets[last-i] = item
		}
		return nil
	}
	if !v.IsIterable() {
		return TypeError.Errorf("cannot unpack non-iterable %s object", v.TypeName())
	}
	it, err := t.Iter(v)
	if err != nil {
		return err
	}
	t.Keep(it)
	defer t.Release()
	for i := 0; i != star; i++ {
		item, err := t.Next(it)
		switch {
		case err != nil:
			return err
		case i > last && item.Absent():
			return nil
		case i > last:
			return ValueError.Errorf("too many values to unpack (expected %d)", len(targets))
		case item.Absent() && star < 0:
			return ValueError.Errorf("not enough values to unpack (expected %d, got %d)", len(targets), i)
		case item.Absent():
			return ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", last, i)
		}
		targets[last-i] = item
	}
	rest, err := t.Collect(it)
	if err != nil {
		return err
	}
	after := last - star
	if len(rest) < after {
		return ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", last, star+len(rest))
	}
	for i := range after {
		targets[i] = rest[len(rest)-1-i]
	}
	targets[after] = t.NewList(rest[:len(rest)-after]).Value()
	return nil
}

// callOther makes a call for the eval loop. Where the work is that of a Python
// function, it only pushes the frame, and its result is absent.
func (t *Thread) callOther(callee Value, args []Value, names []*Str) (Value, error) {
	switch callee.Type() {
	case MethodDescriptorType:
		if b := cast[Builtin](callee.p); len(args) > len(names) && args[0].Type() == b.owner {
			if len(args) == b.arity && len(names) == 0 {
				return b.fn(t, args)
			}
			return b.call(t, args, names)
		}
	case BuiltinFunctionType:
		if b := cast[Builtin](callee.p); b.owner == nil && b.self.p == nil {
			if len(args) == b.arity && len(names) == 0 {
				return b.fn(t, args)
			}
			return b.call(t, args, names)
		}
		return callBuiltin(t, callee, args, names)
	case FunctionType:
		return Value{}, t.pushCall(cast[Function](callee.p), Value{}, args, names)
	case MethodType:
		method := cast[Method](callee.p)
		if fn := method.Func.function(); fn != nil {
			return Value{}, t.pushCall(fn, method.Self, args, names)
		}
	default:
		if callee.p == &RangeType.Object && len(names) == 0 {
			if it := t.loopOverRange(args); it.p != nil {
				return it, nil
			}
		}
		if cls := callee.AsType(); cls != nil && cls.class != nil && cls.class.plainInit != nil {
			var instance Value
			if cls.Flags&isException != 0 {
				instance = t.exceptionWith(cls, args[:len(args)-len(names)])
			} else {
				instance = t.newInstance(cls)
			}
			if err := t.pushCall(cls.class.plainInit, instance, args, names); err != nil {
				return Value{}, err
			}
			t.frame.flags |= returnsInstance
			t.frame.namespace = instance
			return Value{}, nil
		}
	}
	return t.CallNamed(callee, args, names)
}

// pushInit starts a call of a class whose plainInit takes just the arguments of
// the running Call, on their registers. It fails if the usual way is needed.
func (t *Thread) pushInit(cls *Type) bool {
	f, fn := t.frame, cls.class.plainInit
	c, g, first, count := fn.code, f.next, f.pc.C.Index()-1, int(f.pc.X)+1
	if c.arity != count || int(f.room)-first <= c.registers || g == nil || int(f.depth) >= t.RecursionLimit ||
		t.fuel <= 0 || cls.Flags&isException != 0 {
		return false
	}
	t.fuel--
	instance, regs := t.newInstance(cls), f.regs.from(first)
	*regs.local(0) = instance
	for ; count < c.locals; count++ {
		regs.local(count).p = nil
	}
	g.save(c.entry)
	g.room, g.depth, g.flags = f.room-int32(first), f.depth+1, returnsInstance
	g.regs, g.code, g.fn, g.back, g.namespace, t.frame = regs, c, fn, f, instance, g
	return true
}

// A callSite remembers the keyword names that a call had the last time.
type callSite struct {
	tuple Value
	names []*Str
}

func (t *Thread) callWithNames(f *frame) (Value, error) {
	pc, regs := f.pc, f.regs
	args := regs.run(pc.C, int(pc.X)+1)
	site, tuple := &f.code.callSites[pc.Y], args[pc.X]
	if site.tuple != tuple {
		names, ok := strsOf(tuple)
		if !ok || len(names) > int(pc.X) {
			return Value{}, wrongOperand("tuple of keyword names")
		}
		*site = callSite{tuple, names}
	}
	args = args[:pc.X]
	if self := pc.C - lower.RegStride; pc.Op == lower.CallMethodKw && regs.at(self).p != nil {
		args = regs.run(self, len(args)+1)
	}
	return t.callOther(*regs.at(pc.B), args, site.names)
}

// strsOf returns the items of v if that is a tuple of strs.
func strsOf(v Value) ([]*Str, bool) {
	tuple := v.Tuple()
	if tuple == nil {
		return nil, false
	}
	strs := make([]*Str, len(tuple.Items))
	for i, item := range tuple.Items {
		if strs[i] = item.Str(); strs[i] == nil {
			return nil, false
		}
	}
	return strs, true
}

// leave ends a frame that has flags. Unless that was the one that the eval
// loop was started for, the result is as the loop's "store" wants it.
func (t *Thread) leave(result Value) (_ Value, done bool, err error) {
	f := t.frame
	flags, instance := f.flags, f.namespace
	if flags&isPlain != 0 && f.pc.Op == lower.Return {
		err = t.traceReturn(f, result)
	}
	t.popFrame()
	switch {
	case err != nil:
		return Value{}, flags&returnsToGo != 0, err
	case flags&returnsToGo != 0:
		return result, true, nil
	case flags&returnsInstance != 0:
		return instance, false, checkInitResult(result)
	case flags&returnsOperand != 0 && result == NotImplemented:
		result, err = t.reflectOperator()
		return result, false, err
	case flags&inGenerator != 0:
		t.frame.endIteration(result)
		return Value{}, false, nil
	}
	return result, false, nil
}

// endIteration takes the jump of the ForIter or Send at which the frame waits.
func (f *frame) endIteration(result Value) {
	if f.pc.Op == lower.Send {
		*f.regs.at(f.pc.C) = result
	}
	f.pc = f.pc.skip(f.pc.X)
}
