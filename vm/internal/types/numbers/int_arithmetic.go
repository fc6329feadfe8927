package numbers

import (
	"cmp"
	"math/big"
	"math/bits"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

// An intFunc is an operator whose operands are exact ints.
type intFunc = core.BinaryFunc

func intSlot(f intFunc) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		x, xOK := a.AsInt()
		y, yOK := b.AsInt()
		if !xOK || !yOK {
			return core.NotImplemented, nil
		}
		return f(t, x, y)
	}
}

var intOperators = core.BinarySlots{
	core.Add: intSlot(intAdd), core.Sub: intSlot(intSub), core.Mul: intSlot(intMul), core.Pow: intSlot(intPow),
	core.TrueDiv: intSlot(intTrueDiv), core.FloorDiv: intSlot(intFloorDiv), core.Mod: intSlot(intMod),
	core.DivMod: intSlot(intDivMod), core.LShift: intSlot(intShl), core.RShift: intSlot(intShr),
	core.And: intSlot(intAnd), core.Or: intSlot(intOr), core.Xor: intSlot(intXor),
}

func bothSmall(x, y core.Value) bool { return x.IsSmallInt() && y.IsSmallInt() }

// Sign returns -1, 0 or 1 for an exact int.
func Sign(n core.Value) int {
	if n.IsSmallInt() {
		return cmp.Compare(n.Int64(), 0)
	}
	return n.BigInt().Sign()
}

// BitLen returns the number of bits in the magnitude of an exact int.
func BitLen(n core.Value) int {
	if n.IsSmallInt() {
		return bits.Len64(num.Magnitude(n.Int64()))
	}
	return n.BigInt().BitLen()
}

// ReserveBits accounts for a result of count*size bits, before it is computed.
func ReserveBits(t *core.Thread, count, size int) error { return t.Reserve(count/8+1, size) }

// chargeProduct counts the steps of multiplying or dividing, which cannot be interrupted.
func chargeProduct(t *core.Thread, x, y *big.Int) error {
	const wordProductsPerStep = 64
	return t.Steps(len(x.Bits()) * len(y.Bits()) / wordProductsPerStep)
}

func intAdd(t *core.Thread, x, y core.Value) (core.Value, error) {
	if z, ok := num.Add(x.Int64(), y.Int64()); ok && bothSmall(x, y) {
		return core.Int64(z), nil
	}
	return t.NewInt(new(big.Int).Add(x.BigInt(), y.BigInt())), nil
}

func intSub(t *core.Thread, x, y core.Value) (core.Value, error) {
	if z, ok := num.Sub(x.Int64(), y.Int64()); ok && bothSmall(x, y) {
		return core.Int64(z), nil
	}
	return t.NewInt(new(big.Int).Sub(x.BigInt(), y.BigInt())), nil
}

func intMul(t *core.Thread, x, y core.Value) (core.Value, error) {
	if z, ok := num.Mul(x.Int64(), y.Int64()); ok && bothSmall(x, y) {
		return core.Int64(z), nil
	}
	a, b := x.BigInt(), y.BigInt()
	if err := chargeProduct(t, a, b); err != nil {
		return core.Value{}, err
	}
	return t.NewInt(new(big.Int).Mul(a, b)), nil
}

func intTrueDiv(_ *core.Thread, x, y core.Value) (core.Value, error) {
	switch {
	case y == core.Int(0):
		return core.Value{}, core.ZeroDivisionError.Errorf("division by zero")
	case bothSmall(x, y):
		return core.Float(num.TrueDiv(x.Int64(), y.Int64())), nil
	}
	f, ok := num.BigTrueDiv(x.BigInt(), y.BigInt())
	if !ok {
		return core.Value{}, core.OverflowError.Errorf("integer division result too large for a float")
	}
	return core.Float(f), nil
}

func divMod(t *core.Thread, x, y core.Value) (q, r core.Value, err error) {
	if y == core.Int(0) {
		return q, r, core.ZeroDivisionError.Errorf("integer division or modulo by zero")
	}
	if bothSmall(x, y) {
		if z, ok := num.FloorDiv(x.Int64(), y.Int64()); ok {
			return core.Int64(z), core.Int64(x.Int64() - z*y.Int64()), nil
		}
	}
	a, b := x.BigInt(), y.BigInt()
	if err := chargeProduct(t, a, b); err != nil {
		return q, r, err
	}
	var quotient, rest big.Int
	num.BigDivMod(&quotient, &rest, a, b)
	return t.NewInt(&quotient), t.NewInt(&rest), nil
}

func intFloorDiv(t *core.Thread, x, y core.Value) (core.Value, error) {
	q, _, err := divMod(t, x, y)
	return q, err
}

func intMod(t *core.Thread, x, y core.Value) (core.Value, error) {
	switch {
	case y == core.Int(0):
		return core.Value{}, core.ZeroDivisionError.Errorf("integer modulo by zero")
	case !x.IsSmallInt() && y.IsSmallInt():
		return core.Int64(num.BigModSmall(x.BigInt(), y.Int64())), nil
	}
	_, r, err := divMod(t, x, y)
	return r, err
}

func intDivMod(t *core.Thread, x, y core.Value) (core.Value, error) {
	q, r, err := divMod(t, x, y)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(q, r), nil
}

func intPow(t *core.Thread, x, y core.Value) (core.Value, error) {
	switch {
	case Sign(y) < 0:
		return floatOperators[core.Pow](t, x, y)
	case y.IsSmallInt() && x.IsSmallInt():
		if z, ok := num.IntPow(x.Int64(), y.Int64()); ok {
			return core.Int64(z), nil
		}
	case BitLen(x) <= 1: // only the exponent's parity matters
		return intPow(t, x, core.Int(2+int(y.BigInt().Bit(0))))
	}
	count, _ := t.ToIndex(y, nil)
	if err := ReserveBits(t, count, BitLen(x)); err != nil {
		return core.Value{}, err
	}
	// The factors of two cost only a shift.
	twos := x.BigInt().TrailingZeroBits()
	z := new(big.Int).Rsh(x.BigInt(), twos)
	z.Exp(z, y.BigInt(), nil)
	return t.NewInt(z.Lsh(z, twos*uint(count))), nil
}

func intPowMod(t *core.Thread, a, b, c core.Value) (core.Value, error) {
	x, xOK := a.AsInt()
	y, yOK := b.AsInt()
	m, mOK := c.AsInt()
	switch {
	case xOK && yOK && c.Is(core.FloatType):
		return core.FloatType.PowMod(t, a, b, c)
	case !xOK || !yOK || !mOK:
		return core.NotImplemented, nil
	case m == core.Int(0):
		return core.Value{}, core.ValueError.Errorf("pow() 3rd argument cannot be 0")
	case bothSmall(x, y) && m.IsSmallInt() && y.Int64() >= 0 && m.Int64() > 0:
		return core.Int64(num.PowMod(x.Int64(), y.Int64(), m.Int64())), nil
	}
	modulus := new(big.Int).Abs(m.BigInt())
	words := len(modulus.Bits())
	if err := t.Steps(BitLen(y) * (1 + words*words/64)); err != nil {
		return core.Value{}, err
	}
	z := new(big.Int).Mod(x.BigInt(), modulus)
	if z.Exp(z, y.BigInt(), modulus) == nil {
		return core.Value{}, core.ValueError.Errorf("base is not invertible for the given modulus")
	}
	return intMod(t, t.NewInt(z), m)
}

func shiftCount(t *core.Thread, y core.Value) (int, error) {
	if Sign(y) < 0 {
		return 0, core.ValueError.Errorf("negative shift count")
	}
	return t.ToIndex(y, nil)
}

func intShl(t *core.Thread, x, y core.Value) (core.Value, error) {
	count, err := shiftCount(t, y)
	if err != nil {
		return core.Value{}, err
	}
	if z, ok := num.Shl(x.Int64(), int64(count)); ok && x.IsSmallInt() {
		return core.Int64(z), nil
	}
	if BitLen(y) > 66 {
		return core.Value{}, core.OverflowError.Errorf("too many digits in integer")
	}
	if err := ReserveBits(t, count, 1); err != nil {
		return core.Value{}, err
	}
	return t.NewInt(new(big.Int).Lsh(x.BigInt(), uint(count))), nil
}

func intShr(t *core.Thread, x, y core.Value) (core.Value, error) {
	count, err := shiftCount(t, y)
	switch {
	case err != nil:
		return core.Value{}, err
	case x.IsSmallInt():
		return core.Int64(x.Int64() >> count), nil
	}
	return t.NewInt(new(big.Int).Rsh(x.BigInt(), uint(count))), nil
}

func intAnd(t *core.Thread, x, y core.Value) (core.Value, error) {
	if x.IsSmallInt() {
		x, y = y, x
	}
	switch {
	case x.IsSmallInt():
		return core.Int64(x.Int64() & y.Int64()), nil
	case y.IsSmallInt() && y.Int64() >= 0: // a mask, as in hash functions
		return core.Int64(int64(num.LowBits(x.BigInt())) & y.Int64()), nil
	}
	return t.NewInt(new(big.Int).And(x.BigInt(), y.BigInt())), nil
}

func intOr(t *core.Thread, x, y core.Value) (core.Value, error) {
	if bothSmall(x, y) {
		return core.Int64(x.Int64() | y.Int64()), nil
	}
	return t.NewInt(new(big.Int).Or(x.BigInt(), y.BigInt())), nil
}

func intXor(t *core.Thread, x, y core.Value) (core.Value, error) {
	if bothSmall(x, y) {
		return core.Int64(x.Int64() ^ y.Int64()), nil
	}
	return t.NewInt(new(big.Int).Xor(x.BigInt(), y.BigInt())), nil
}

func intNeg(t *core.Thread, self core.Value) (core.Value, error) {
	return intSub(t, core.Int(0), exactInt(self))
}

func intInvert(t *core.Thread, self core.Value) (core.Value, error) {
	return intSub(t, core.Int(-1), exactInt(self))
}

func intAbs(t *core.Thread, self core.Value) (core.Value, error) {
	if n := exactInt(self); Sign(n) >= 0 {
		return n, nil
	}
	return intNeg(t, self)
}

// CompareInts returns the sign of x - y, for exact ints.
func CompareInts(x, y core.Value) int {
	switch {
	case bothSmall(x, y):
		return cmp.Compare(x.Int64(), y.Int64())
	case x.IsSmallInt():
		return -Sign(y)
	case y.IsSmallInt():
		return Sign(x)
	}
	return x.BigInt().Cmp(y.BigInt())
}

func intCompare(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	y, ok := other.AsInt()
	if !ok {
		return core.NotImplemented, nil
	}
	return core.Bool(op.Holds(CompareInts(exactInt(self), y))), nil
}

// RoundToMultiple returns the multiple of a positive unit that is nearest to x, ties to even.
func RoundToMultiple(x, unit *big.Int) *big.Int {
	var q, r big.Int
	num.BigDivMod(&q, &r, x, unit)
	if order := r.Lsh(&r, 1).Cmp(unit); order > 0 || order == 0 && q.Bit(0) != 0 {
		q.Add(&q, big.NewInt(1))
	}
	return q.Mul(&q, unit)
}

// PowerOfTen returns 10**n.
func PowerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

func intRound(t *core.Thread, args []core.Value) (core.Value, error) {
	x := exactInt(args[0])
	if args[1].IsNone() {
		return x, nil
	}
	digits, err := t.ToIndex(args[1], nil)
	switch {
	case err != nil:
		return core.Value{}, err
	case digits >= 0:
		return x, nil
	case digits < -BitLen(x):
		return core.Int(0), nil
	}
	return t.NewInt(RoundToMultiple(x.BigInt(), PowerOfTen(-digits))), nil
}

// GCD returns the greatest common divisor of two exact ints.
func GCD(t *core.Thread, x, y core.Value) (core.Value, error) {
	if !x.IsSmallInt() || !y.IsSmallInt() {
		return t.NewInt(new(big.Int).GCD(nil, nil, x.BigInt(), y.BigInt())), nil
	}
	a, b := num.Magnitude(x.Int64()), num.Magnitude(y.Int64())
	for b != 0 {
		a, b = b, a%b
	}
	return t.NewUint(a), nil
}
