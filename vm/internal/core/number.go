package core

import (
	"math"
	"math/big"
)

// The number types.
var (
	IntType     = Declare[boxedNumber]("int", ObjectType, BaseType|MatchSelf|VarSize|isInt)
	BoolType    = Declare[boxedNumber]("bool", IntType, 0)
	FloatType   = Declare[boxedNumber]("float", ObjectType, BaseType|MatchSelf|isFloat)
	ComplexType = Declare[Complex]("complex", ObjectType, BaseType)
)

// A boxedNumber is an instance of a subclass of int or float. The exact types
// do not have this struct: their instances are immediate, or a bigInt.
type boxedNumber struct {
	Object
	number Value
}

// A bigInt is an int that does not fit in 64 bits.
type bigInt struct {
	Object
	n big.Int
}

// A Complex is a complex number.
type Complex struct {
	Object
	C complex128
}

// NewComplex returns c as a complex.
func (t *Thread) NewComplex(c complex128) Value {
	z := NewFlat[Complex](t, ComplexType)
	z.C = c
	return z.Value()
}

// NewInt returns n as an int, small if it fits. The caller must not change n afterwards.
func (t *Thread) NewInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int64(n.Int64())
	}
	t.Charge(sizeOf[bigInt]() + 8*cap(n.Bits()))
	return (&bigInt{Object{&IntType.root}, *n}).Value()
}

// A BigScratch holds the numbers that one operation on big ints works with, so
// that only its result is allocated.
type BigScratch struct {
	Result, Remainder big.Int
	operands          [2]big.Int
	inRoom            big.Int // see BigResult
}

// BigOperands returns the thread's scratch space, and two exact ints as numbers
// that the caller must not change. All are valid until the next call.
func (t *Thread) BigOperands(a, b Value) (scratch *BigScratch, x, y *big.Int) {
	return &t.big, a.bigIn(&t.big.operands[0]), b.bigIn(&t.big.operands[1])
}

func (v Value) bigIn(scratch *big.Int) *big.Int {
	if v.IsSmallInt() {
		return scratch.SetInt64(v.Int64())
	}
	return &cast[bigInt](v.p).n
}

const maxFlatWords = 750

// BigResult is for an operation whose result takes at most so many words. It calls
// compute with a number to set, whose words are already where the new int needs them.
func (t *Thread) BigResult(words int, compute func(z, x, y *big.Int) *big.Int, x, y *big.Int) Value {
	if words > maxFlatWords {
		return t.TakeInt(compute(&t.big.Result, x, y))
	}
	t.Charge(sizeOf[bigInt]() + 8*words)
	result, room := allocateFlat[bigInt, big.Word](&t.batches, words)
	z := compute(t.big.inRoom.SetBits(room[:0]), x, y)
	if z.IsInt64() || &z.Bits()[0] != &room[0] { // the result must not point to memory of math/big's
		return t.TakeInt(z)
	}
	result.shape, result.n = &IntType.root, *z
	return result.Value()
}

// TakeInt is NewInt for a result in scratch space, which it leaves fit for reuse.
func (t *Thread) TakeInt(n *big.Int) Value {
	words := n.Bits()
	switch {
	case n.IsInt64():
		return Int64(n.Int64())
	case len(words) > maxFlatWords:
		result := t.NewInt(n)
		*n = big.Int{}
		return result
	}
	t.Charge(sizeOf[bigInt]() + 8*len(words))
	result, room := allocateFlat[bigInt, big.Word](&t.batches, len(words))
	result.shape, room[len(room)-1] = &IntType.root, 1 // SetBits reads that word, and would have to wait for the copy
	if result.n.SetBits(room); n.Sign() < 0 {
		result.n.Neg(&result.n)
	}
	copy(room, words)
	return result.Value()
}

// NewUint returns n as an int.
func (t *Thread) NewUint(n uint64) Value {
	if n <= math.MaxInt64 {
		return Int64(int64(n))
	}
	return t.TakeInt(t.big.Result.SetUint64(n))
}

// NewNumberOf returns an instance of cls, which is int, float or a subclass,
// that holds number, an exact int or float to match.
func (t *Thread) NewNumberOf(cls *Type, number Value) Value {
	if cls.builtin != nil {
		return number
	}
	box := New[boxedNumber](t, cls)
	box.number = number
	return box.Value()
}

// AsInt returns the exact int that an int, a bool or an instance of a subclass
// of int holds. It runs no Python code.
func (v Value) AsInt() (exact Value, ok bool) {
	switch {
	case v.p == &intHeader || v.p == &boolHeader:
		return Value{&intHeader, v.n}, true
	case !v.has(isInt):
		return Value{}, false
	case v.p.shape == &IntType.root:
		return v, true
	}
	return cast[boxedNumber](v.p).number.Or(Int(0)), true
}

// AsFloat returns the number in a float or an instance of a subclass of float.
func (v Value) AsFloat() (f float64, ok bool) {
	switch {
	case v.p == &floatHeader:
		return v.Float(), true
	case v.has(isFloat):
		return cast[boxedNumber](v.p).number.Float(), true
	}
	return 0, false
}

// BigInt returns the number in an exact int of any size. The caller must not change it.
func (v Value) BigInt() *big.Int {
	if v.p != &intHeader && v.p.shape == &IntType.root {
		return &cast[bigInt](v.p).n
	}
	return big.NewInt(v.Int64())
}

// Index returns operator.index(v), an exact int.
func (t *Thread) Index(v Value) (Value, error) {
	if n, ok := v.AsInt(); ok {
		return n, nil
	}
	index := v.Type().Index
	if index == nil {
		return Value{}, TypeError.Errorf("'%s' object cannot be interpreted as an integer", v.TypeName())
	}
	result, err := index(t, v)
	if err != nil {
		return Value{}, err
	}
	n, ok := result.AsInt()
	if !ok {
		return Value{}, TypeError.Errorf("__index__ returned non-int (type %s)", result.TypeName())
	}
	if result.Type() != IntType {
		err = t.Warn(DeprecationWarning, "__index__ returned non-int (type "+result.TypeName()+").  "+
			"The ability to return an instance of a strict subclass of int is deprecated, "+
			"and may be removed in a future version of Python.")
	}
	return n, err
}

// ToInt converts v with __index__, and raises OverflowError if it does not fit.
func (t *Thread) ToInt(v Value) (int, error) {
	if v.IsSmallInt() {
		return v.Int(), nil
	}
	n, err := t.Index(v)
	if err == nil && !n.IsSmallInt() {
		err = OverflowError.Errorf("Python int too large to convert to C ssize_t")
	}
	return n.Int(), err
}

// ToIndex converts v with __index__. If it does not fit, ToIndex raises
// overflow, or if that is nil returns the nearest int that does.
func (t *Thread) ToIndex(v Value, overflow *Type) (int, error) {
	if v.IsSmallInt() {
		return v.Int(), nil
	}
	n, err := t.Index(v)
	switch {
	case err != nil || n.IsSmallInt():
		return n.Int(), err
	case overflow != nil:
		return 0, overflow.Errorf("cannot fit '%s' into an index-sized integer", v.TypeName())
	case n.BigInt().Sign() < 0:
		return math.MinInt, nil
	}
	return math.MaxInt, nil
}

// ToFloat converts a real number with __float__ or __index__.
func (t *Thread) ToFloat(v Value) (float64, error) {
	if f, ok := v.AsFloat(); ok {
		return f, nil
	}
	if v.IsSmallInt() {
		return float64(v.Int64()), nil
	}
	typ := v.Type()
	if typ.Float == nil {
		if typ.Index == nil {
			return 0, TypeError.Errorf("must be real number, not %s", typ.Name)
		}
		n, err := t.Index(v)
		if err != nil {
			return 0, err
		}
		return t.ToFloat(n)
	}
	result, err := typ.Float(t, v)
	if err != nil {
		return 0, err
	}
	f, ok := result.AsFloat()
	if !ok {
		return 0, TypeError.Errorf("%s.__float__ returned non-float (type %s)", typ.Name, result.TypeName())
	}
	if !result.IsFloat() {
		err = t.Warn(DeprecationWarning, typ.Name+".__float__ returned non-float (type "+result.TypeName()+").  "+
			"The ability to return an instance of a strict subclass of float is deprecated, "+
			"and may be removed in a future version of Python.")
	}
	return f, err
}
