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

// intSlot makes a slot of an operator. Unless wide is nil, that is tried first.
//
//go:noinline
func intSlot(f intFunc, wide func(x, y num.Uint128) (num.Uint128, bool)) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		if x, ok := a.Uint128(); ok && wide != nil {
			if y, ok := b.Uint128(); ok {
				if z, ok := wide(x, y); ok {
					return t.NewUint128(z), nil
				}
			}
		}
		x, xOK := a.AsInt()
		y, yOK := b.AsInt()
		if !xOK || !yOK {
			return core.NotImplemented, nil
		}
		return f(t, x, y)
	}
}

var intOperators = core.BinarySlots{
	core.Add: intSlot(intAdd, num.Uint128.Add), core.Sub: intSlot(intSub, num.Uint128.Sub), core.Mul: intSlot(intMul, num.Uint128.Mul),
	core.FloorDiv: intSlot(intFloorDiv, num.Uint128.Div), core.Mod: intSlot(intMod, num.Uint128.Mod),
	core.LShift: intSlot(intShl, num.Uint128.Shl), core.RShift: intSlot(intShr, num.Uint128.Shr),
	core.And: intSlot(intAnd, num.Uint128.And), core.Or: intSlot(intOr, num.Uint128.Or), core.Xor: intSlot(intXor, num.Uint128.Xor),
	core.Pow: intSlot(intPow, nil), core.TrueDiv: intSlot(intTrueDiv, nil), core.DivMod: intSlot(intDivMod, nil),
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

const wordProductsPerStep = 64

// chargeProduct counts the steps of multiplying or dividing, which cannot be interrupted.
func chargeProduct(t *core.Thread, x, y core.Value) error {
	if x.IsSmallInt() || y.IsSmallInt() {
		return nil
	}
	xWords, yWords := len(x.BigInt().Bits()), len(y.BigInt().Bits())
	if xWords*yWords < wordProductsPerStep {
		return nil
	}
	return cmp.Or(ExpectProducts(t, 1, xWords, yWords), t.Steps(xWords*yWords/wordProductsPerStep))
}

func intAdd(t *core.Thread, x, y core.Value) (core.Value, error) {
	if z, ok := num.Add(x.Int64(), y.Int64()); ok && bothSmall(x, y) {
		return core.Int64(z), nil
	}
	_, a, b := t.BigOperands(x, y)
	return t.BigResult(max(len(a.Bits()), len(b.Bits()))+1, (*big.Int).Add, a, b), nil
}

func intSub(t *core.Thread, x, y core.Value) (core.Value, error) {
	if z, ok := num.Sub(x.Int64(), y.Int64()); ok && bothSmall(x, y) {
		return core.Int64(z), nil
	}
	_, a, b := t.BigOperands(x, y)
	return t.BigResult(max(len(a.Bits()), len(b.Bits()))+1, (*big.Int).Sub, a, b), nil
}

func intMul(t *core.Thread, x, y core.Value) (core.Value, error) {
	if z, ok := num.Mul(x.Int64(), y.Int64()); ok && bothSmall(x, y) {
		return core.Int64(z), nil
	}
	if err := chargeProduct(t, x, y); err != nil {
		return core.Value{}, err
	}
	_, a, b := t.BigOperands(x, y)
	return t.BigResult(len(a.Bits())+len(b.Bits())+1, (*big.Int).Mul, a, b), nil
}

func intTrueDiv(t *core.Thread, x, y core.Value) (core.Value, error) {
	switch {
	case y == core.Int(0):
		return core.Value{}, core.ZeroDivisionError.Errorf("division by zero")
	case bothSmall(x, y):
		return core.Float(num.TrueDiv(x.Int64(), y.Int64())), nil
	}
	const copies = 8 // that scaling and math/big's division make
	if err := ReserveBits(t, max(BitLen(x), BitLen(y)), copies); err != nil {
		return core.Value{}, err
	}
	f, ok := num.BigTrueDiv(x.BigInt(), y.BigInt())
	if !ok {
		return core.Value{}, core.OverflowError.Errorf("integer division result too large for a float")
	}
	return core.Float(f), nil
}

// divide leaves x // y and x % y in the thread's scratch space.
func divide(t *core.Thread, x, y core.Value) (*core.BigScratch, error) {
	if y == core.Int(0) {
		return nil, core.ZeroDivisionError.Errorf("integer division or modulo by zero")
	}
	if err := chargeProduct(t, x, y); err != nil {
		return nil, err
	}
	s, a, b := t.BigOperands(x, y)
	num.BigDivMod(&s.Result, &s.Remainder, a, b)
	return s, nil
}

func smallQuotient(x, y core.Value) (int64, bool) {
	if !bothSmall(x, y) || y.Int64() == 0 {
		return 0, false
	}
	return num.FloorDiv(x.Int64(), y.Int64())
}

func intFloorDiv(t *core.Thread, x, y core.Value) (core.Value, error) {
	if q, ok := smallQuotient(x, y); ok {
		return core.Int64(q), nil
	}
	if !x.IsSmallInt() && !y.IsSmallInt() {
		if q, ok := num.ShortQuotient(x.BigInt(), y.BigInt()); ok {
			return core.Int64(q), nil
		}
	}
	s, err := divide(t, x, y)
	if err != nil {
		return core.Value{}, err
	}
	return t.TakeInt(&s.Result), nil
}

func intMod(t *core.Thread, x, y core.Value) (core.Value, error) {
	switch {
	case y == core.Int(0):
		return core.Value{}, core.ZeroDivisionError.Errorf("integer modulo by zero")
	case bothSmall(x, y):
		return core.Int64(num.Mod(x.Int64(), y.Int64())), nil
	case y.IsSmallInt():
		return core.Int64(num.BigModSmall(x.BigInt(), y.Int64())), nil
	case y.BigInt().BitLen() == 65 && y.BigInt().TrailingZeroBits() == 64 && Sign(y) > 0: // wrapping as C does
		return t.NewUint(lowBits(x)), nil
	}
	s, err := divide(t, x, y)
	if err != nil {
		return core.Value{}, err
	}
	return t.TakeInt(&s.Remainder), nil
}

// lowBits returns the last 64 bits of an exact int, in two's complement.
func lowBits(n core.Value) uint64 {
	if n.IsSmallInt() {
		return uint64(n.Int64())
	}
	return num.LowBits(n.BigInt())
}

func intDivMod(t *core.Thread, x, y core.Value) (core.Value, error) {
	if q, ok := smallQuotient(x, y); ok {
		return t.NewTuple(core.Int64(q), core.Int64(x.Int64()-q*y.Int64())), nil
	}
	dividend, xFits := x.Uint128()
	if divisor, yFits := y.Uint128(); xFits && yFits && y != core.Int(0) {
		q, r := dividend.DivMod(divisor)
		return t.NewTuple(t.NewUint128(q), t.NewUint128(r)), nil
	}
	s, err := divide(t, x, y)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(t.TakeInt(&s.Result), t.TakeInt(&s.Remainder)), nil
}

// shortPowerBits is the size of a result up to which math/big's Exp spends most of its time on allocating.
const shortPowerBits = 2048

func shortPower(t *core.Thread, x core.Value, count int) (z core.Value, err error) {
	z = x
	for bit := bits.Len(uint(count)) - 2; bit >= 0 && err == nil; bit-- {
		if z, err = intMul(t, z, z); count>>bit&1 != 0 && err == nil {
			z, err = intMul(t, z, x)
		}
	}
	return z, err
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
	if count > 0 && count <= shortPowerBits/BitLen(x) {
		return shortPower(t, x, count)
	}
	if err := ReserveBits(t, count, BitLen(x)); err != nil {
		return core.Value{}, err
	}
	// The factors of two cost only a shift.
	twos := x.BigInt().TrailingZeroBits()
	z := new(big.Int).Rsh(x.BigInt(), twos)
	halfWords := count * (z.BitLen() - 1) / 128 // the last squaring is most of the work
	if err := cmp.Or(ExpectProducts(t, 1, halfWords, halfWords), t.Steps(halfWords*halfWords/wordProductsPerStep)); err != nil {
		return core.Value{}, err
	}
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
	err := cmp.Or(ExpectProducts(t, 3*BitLen(y), words, words), ExpectProducts(t, 2, Words(x), words))
	if err == nil && y.BigInt().Sign() < 0 {
		err = expectGCD(t, m, m)
	}
	if err := cmp.Or(err, t.Steps(BitLen(y)*(1+words*words/wordProductsPerStep))); err != nil {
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
	_, a, _ := t.BigOperands(x, x)
	return t.BigResult(len(a.Bits())+count/64+1, func(z, a, _ *big.Int) *big.Int { return z.Lsh(a, uint(count)) }, a, nil), nil
}

func intShr(t *core.Thread, x, y core.Value) (core.Value, error) {
	count, err := shiftCount(t, y)
	switch {
	case err != nil:
		return core.Value{}, err
	case x.IsSmallInt():
		return core.Int64(x.Int64() >> count), nil
	}
	s, a, _ := t.BigOperands(x, y)
	return t.TakeInt(s.Result.Rsh(a, uint(count))), nil
}

func intAnd(t *core.Thread, x, y core.Value) (core.Value, error) {
	if x.IsSmallInt() {
		x, y = y, x
	}
	switch {
	case x.IsSmallInt():
		return core.Int64(x.Int64() & y.Int64()), nil
	case Sign(y) >= 0 && BitLen(y) <= 64: // a mask, as in hash functions
		return t.NewUint(lowBits(x) & lowBits(y)), nil
	}
	s, a, b := t.BigOperands(x, y)
	return t.TakeInt(s.Result.And(a, b)), nil
}

func intOr(t *core.Thread, x, y core.Value) (core.Value, error) {
	if bothSmall(x, y) {
		return core.Int64(x.Int64() | y.Int64()), nil
	}
	s, a, b := t.BigOperands(x, y)
	return t.TakeInt(s.Result.Or(a, b)), nil
}

func intXor(t *core.Thread, x, y core.Value) (core.Value, error) {
	if bothSmall(x, y) {
		return core.Int64(x.Int64() ^ y.Int64()), nil
	}
	s, a, b := t.BigOperands(x, y)
	return t.TakeInt(s.Result.Xor(a, b)), nil
}

func intNeg(t *core.Thread, self core.Value) (core.Value, error) {
	n := exactInt(self)
	if n.IsSmallInt() {
		return intSub(t, core.Int(0), n)
	}
	shared := *n.BigInt()                              // ints never change, so two can have the same words
	if shared.Neg(&shared); Words(n) < quickWords/16 { // but one flat object costs less
		return t.TakeInt(&shared), nil
	}
	return t.NewInt(&shared), nil
}

func intInvert(t *core.Thread, self core.Value) (core.Value, error) {
	n := exactInt(self)
	if n.IsSmallInt() {
		return core.Int64(^n.Int64()), nil
	}
	return t.BigResult(len(n.BigInt().Bits())+1, func(z, x, _ *big.Int) *big.Int { return z.Not(x) }, n.BigInt(), nil), nil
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

// ShortNearestQuotient returns x / unit as [RoundToMultiple] rounds it, if both are well within 64 bits.
func ShortNearestQuotient(x, unit core.Value) (q int64, ok bool) {
	if !bothSmall(x, unit) || BitLen(x) >= 62 || BitLen(unit) >= 62 {
		return 0, false
	}
	q, _ = num.FloorDiv(x.Int64(), unit.Int64())
	if twice := 2 * (x.Int64() - q*unit.Int64()); twice > unit.Int64() || twice == unit.Int64() && q&1 != 0 {
		q++
	}
	return q, true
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
	if unit, ok := num.IntPow(10, int64(-digits)); ok {
		if q, ok := ShortNearestQuotient(x, core.Int64(unit)); ok {
			return core.Int64(q * unit), nil
		}
	}
	if err := ExpectProducts(t, 4, Words(x), -digits/19); err != nil { // a word holds 19 digits
		return core.Value{}, err
	}
	return t.NewInt(RoundToMultiple(x.BigInt(), PowerOfTen(-digits))), nil
}

// GCD returns the greatest common divisor of two exact ints.
func GCD(t *core.Thread, x, y core.Value) (core.Value, error) {
	if !x.IsSmallInt() || !y.IsSmallInt() {
		if err := expectGCD(t, x, y); err != nil {
			return core.Value{}, err
		}
		s, a, b := t.BigOperands(x, y)
		return t.TakeInt(s.Result.GCD(nil, nil, a, b)), nil
	}
	a, b := num.Magnitude(x.Int64()), num.Magnitude(y.Int64())
	for b != 0 {
		a, b = b, a%b
	}
	return t.NewUint(a), nil
}
