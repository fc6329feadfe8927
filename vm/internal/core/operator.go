package core

import (
	"cmp"
	"strings"

	"github.com/pyc/pyc/internal/text"
)

// Truth returns bool(v).
func (t *Thread) Truth(v Value) (bool, error) {
	switch v.p {
	case &boolHeader, &intHeader, &noneHeader:
		return v.n != 0, nil
	}
	typ := v.Type()
	switch {
	case typ == ListType || typ == TupleType:
		return len(cast[List](v.p).Items) > 0, nil
	case typ == StrType:
		return cast[Str](v.p).length > 0, nil
	case typ == DictType:
		return cast[Dict](v.p).used > 0, nil
	case typ == IntType: // a large one
		return true, nil
	case typ.Bool != nil:
		return typ.Bool(t, v)
	case typ.Len != nil:
		n, err := typ.Len(t, v)
		return n > 0, err
	}
	return true, nil
}

// Repr returns repr(v).
func (t *Thread) Repr(v Value) (*Str, error) {
	return t.toText(v, v.Type().Repr, "__repr__", " while getting the repr of an object")
}

// Str returns str(v).
func (t *Thread) Str(v Value) (*Str, error) {
	if v.IsStr() {
		return cast[Str](v.p), nil
	}
	return t.toText(v, v.Type().Str, "__str__", " while getting the str of an object")
}

// ASCII returns ascii(v).
func (t *Thread) ASCII(v Value) (*Str, error) {
	repr, err := t.Repr(v)
	if err != nil || repr.IsASCII() {
		return repr, err
	}
	return t.NewStr(text.EscapeNonASCII(repr.s)), nil
}

func (t *Thread) toText(v Value, slot UnaryFunc, method, where string) (*Str, error) {
	if err := t.Step(); err != nil {
		return nil, err
	}
	if err := t.Enter(where); err != nil {
		return nil, err
	}
	result, err := slot(t, v)
	t.Leave()
	s := result.Str()
	if s == nil && err == nil {
		err = TypeError.Errorf("%s returned non-string (type %s)", method, result.TypeName())
	}
	return s, err
}

// Format returns format(v, spec). A nil spec is empty.
func (t *Thread) Format(v Value, spec *Str) (*Str, error) {
	if spec == nil || spec.s == "" {
		if v.IsStr() || v.IsSmallInt() || v.IsFloat() {
			return t.Str(v)
		}
		spec = emptyStr
	}
	method := t.lookup(v.Type(), nameFormat)
	if method.Absent() {
		return nil, TypeError.Errorf("Type %s doesn't define __format__", v.TypeName())
	}
	result, err := t.CallFound(method, v, spec.Value())
	s := result.Str()
	if s == nil && err == nil {
		err = TypeError.Errorf("__format__ must return a str, not %s", result.TypeName())
	}
	return s, err
}

// Compare returns the result of a rich comparison.
func (t *Thread) Compare(a, b Value, op CompareOp) (Value, error) {
	if t.fuel > 0 && t.nesting < maxNesting && !t.woken.Load() { // Enter, without the calls
		t.fuel--
		t.nesting++
	} else if err := t.Enter(" in comparison"); err != nil {
		return Value{}, err
	}
	left, right, first := a, b, op
	if a.Type() != b.Type() && b.Type().IsSubtype(a.Type()) { // a subclass has the first say
		left, right, first = b, a, op.Swapped()
	}
	result, err := left.Type().Compare(t, left, right, first)
	if result == NotImplemented {
		result, err = right.Type().Compare(t, right, left, first.Swapped())
	}
	t.Leave()
	switch {
	case result != NotImplemented:
		return result, err
	case op.IsEquality():
		return Bool((a == b) == (op == Eq)), nil
	}
	return Value{}, TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'",
		op, a.TypeName(), b.TypeName())
}

// Test returns the truth of a rich comparison.
func (t *Thread) Test(a, b Value, op CompareOp) (bool, error) {
	switch {
	case a.p == b.p && a.IsSmallInt():
		return holds(op, a.Int64(), b.Int64()), nil
	case a.p == b.p && a.IsFloat():
		return holds(op, a.Float(), b.Float()), nil
	case t.woken.Load(): // a search or a sort may compare huge operands without end, and take no step
		if err := t.checkBetweenSteps(); err != nil {
			return false, err
		}
	case a.IsStr() && b.IsStr():
		return holds(op, cast[Str](a.p).s, cast[Str](b.p).s), nil
	case a.p.shape == &IntType.root && b.p.shape == &IntType.root:
		return op.Holds(orderOfInts(a, b)), nil
	case a.p.shape == b.p.shape && a.p.shape.kind == kindSequence && len(a.p.items()) < bytesPerStep:
		if order, ok := OrderOfFlat(a.p.items(), b.p.items()); ok {
			return op.Holds(order), nil
		}
	}
	result, err := t.Compare(a, b, op)
	if result.IsBool() || err != nil {
		return result == True, err
	}
	return t.Truth(result)
}

// OrderOfFlat compares two tuples or two lists if ints, floats, strs and bytes settle that.
func OrderOfFlat(a, b []Value) (order int, ok bool) {
	for i := range min(len(a), len(b)) {
		switch x, y := a[i], b[i]; {
		case x == y:
		case x.p == y.p && (x.IsSmallInt() || x.IsBool()):
			return cmp.Compare(x.Int64(), y.Int64()), true
		case x.p == y.p && x.IsFloat() && x.Float() < y.Float():
			return -1, true
		case x.p == y.p && x.IsFloat() && x.Float() > y.Float():
			return 1, true
		case x.IsStr() && y.IsStr() && len(cast[Str](x.p).s) < bytesPerStep:
			if order = strings.Compare(cast[Str](x.p).s, cast[Str](y.p).s); order != 0 {
				return order, true
			}
		case x.p.shape == &IntType.root && y.p.shape == &IntType.root:
			if order = orderOfInts(x, y); order != 0 {
				return order, true
			}
		case x.p.shape == &BytesType.root && y.p.shape == &BytesType.root && len(cast[Bytes](x.p).S) < bytesPerStep:
			if order = strings.Compare(cast[Bytes](x.p).S, cast[Bytes](y.p).S); order != 0 {
				return order, true
			}
		default:
			return 0, false
		}
	}
	return len(a) - len(b), true
}

func holds[T int64 | float64 | string](op CompareOp, a, b T) bool {
	switch op {
	case Lt:
		return a < b
	case Le:
		return a <= b
	case Eq:
		return a == b
	case Ne:
		return a != b
	case Gt:
		return a > b
	default:
		return a >= b
	}
}

// Equal reports whether a is b or a == b, which is how containers compare items.
func (t *Thread) Equal(a, b Value) (bool, error) {
	if a == b {
		return true, nil
	}
	return t.Test(a, b, Eq)
}

// Binary returns a op b.
func (t *Thread) Binary(op BinaryOp, a, b Value) (Value, error) {
	if a.p == &intHeader && b.p == &intHeader {
		if n, ok := intArithmetic(op, a.Int64(), b.Int64()); ok {
			return Int64(n), nil
		}
	}
	if kind := a.p.shape.kind; op == Add && a.p.shape == b.p.shape && (kind == kindSequence || kind == kindStr) {
		return a.Type().Concat(t, a, b)
	}
	if slot := soleSlot(op, a, b); slot != nil {
		if result, err := slot(t, a, b); result != NotImplemented {
			return result, err
		}
	}
	result, err := t.tryBinary(op, a, b)
	if result == NotImplemented {
		result, err = t.trySequence(op, a, b, a.Type().Concat, a.Type().Repeat)
	}
	if result != NotImplemented {
		return result, err
	}
	return Value{}, unsupportedOperands(op, false, a, b)
}

// soleSlot returns the slot of a built-in a, if b can have no prior claim. To ask it twice does no harm.
func soleSlot(op BinaryOp, a, b Value) BinaryFunc {
	if typ := a.Type(); typ.class == nil && (b.Type() == typ || b.p == &intHeader) {
		return typ.Binary[op]
	}
	return nil
}

func unsupportedOperands(op BinaryOp, inPlace bool, a, b Value) error {
	symbol := op.String()
	if inPlace {
		symbol += "="
	} else if op == Pow {
		symbol += " or pow()"
	}
	hint := ""
	if fn := As[Builtin](a); symbol == ">>" && fn != nil && fn.name == "print" {
		hint = `. Did you mean "print(<message>, file=<output_stream>)"?`
	}
	return TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'%s", symbol, a.TypeName(), b.TypeName(), hint)
}

// InPlace returns the result of a op= b.
func (t *Thread) InPlace(op BinaryOp, a, b Value) (Value, error) {
	typ := a.Type()
	if inPlace := typ.InPlace[op]; inPlace != nil {
		if result, err := inPlace(t, a, b); result != NotImplemented {
			return result, err
		}
	} else if slot := soleSlot(op, a, b); slot != nil {
		if result, err := slot(t, a, b); result != NotImplemented {
			return result, err
		}
	}
	concat, repeat := typ.Concat, typ.Repeat
	if typ.InPlaceConcat != nil {
		concat = typ.InPlaceConcat
		if op == Add && typ.class != nil { // an inherited __iadd__ goes before the class's own __add__
			return concat(t, a, b)
		}
	}
	if typ.InPlaceRepeat != nil {
		repeat = typ.InPlaceRepeat
	}
	result, err := t.tryBinary(op, a, b)
	if result == NotImplemented {
		result, err = t.trySequence(op, a, b, concat, repeat)
	}
	if result != NotImplemented {
		return result, err
	}
	return Value{}, unsupportedOperands(op, true, a, b)
}

// tryBinary asks both operands. The right one goes first if its type is a
// subclass that overrides the reflected method.
func (t *Thread) tryBinary(op BinaryOp, a, b Value) (Value, error) {
	left, right := a.Type(), b.Type()
	first, second := left.Binary[op], right.reflected[op]
	switch {
	case left == right:
		second = nil
	case second != nil && right.IsSubtype(left) && !right.Inherits(left, specialMethods().reflected[op]):
		first, second = second, first
	}
	if first != nil {
		if result, err := first(t, a, b); result != NotImplemented {
			return result, err
		}
	}
	if second != nil {
		return second(t, a, b)
	}
	return NotImplemented, nil
}

func (t *Thread) trySequence(op BinaryOp, a, b Value, concat BinaryFunc,
	repeat func(*Thread, Value, int) (Value, error),
) (Value, error) {
	if op == Add && concat != nil {
		return concat(t, a, b)
	}
	if repeat == nil {
		repeat, a, b = b.Type().Repeat, b, a
	}
	if op != Mul || repeat == nil {
		return NotImplemented, nil
	}
	if !b.has(isInt) && b.Type().Index == nil {
		return Value{}, TypeError.Errorf("can't multiply sequence by non-int of type '%s'", b.TypeName())
	}
	count, err := t.ToIndex(b, OverflowError)
	if err != nil {
		return Value{}, err
	}
	return repeat(t, a, count)
}

// PowMod returns pow(a, b, modulus). The modulus may be None.
func (t *Thread) PowMod(a, b, modulus Value) (Value, error) {
	if modulus.IsNone() {
		return t.Binary(Pow, a, b)
	}
	for i, v := range [...]Value{a, b} {
		if pow := v.Type().PowMod; pow != nil && (i == 0 || v.Type().builtin != nil) {
			if result, err := pow(t, a, b, modulus); result != NotImplemented {
				return result, err
			}
		}
	}
	return Value{}, TypeError.Errorf("unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'",
		a.TypeName(), b.TypeName(), modulus.TypeName())
}

// Neg returns -v.
func (t *Thread) Neg(v Value) (Value, error) { return t.unary(v, v.Type().Neg, "unary -") }

// Pos returns +v.
func (t *Thread) Pos(v Value) (Value, error) { return t.unary(v, v.Type().Pos, "unary +") }

// Invert returns ~v.
func (t *Thread) Invert(v Value) (Value, error) { return t.unary(v, v.Type().Invert, "unary ~") }

// Abs returns abs(v).
func (t *Thread) Abs(v Value) (Value, error) { return t.unary(v, v.Type().Abs, "abs()") }

func (t *Thread) unary(v Value, slot UnaryFunc, symbol string) (Value, error) {
	if slot == nil {
		return Value{}, TypeError.Errorf("bad operand type for %s: '%s'", symbol, v.TypeName())
	}
	return slot(t, v)
}
