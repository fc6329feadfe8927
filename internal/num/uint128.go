package num

import "math/bits"

// A Uint128 is an int from zero up that fits in two words. Hashes and random number
// generators work with such, where math/big would spend far longer than the arithmetic takes.
//
// Each operation reports false if its result is no Uint128, or is not quick to find.
type Uint128 struct{ High, Low uint64 }

// Add returns x + y.
func (x Uint128) Add(y Uint128) (Uint128, bool) {
	low, carry := bits.Add64(x.Low, y.Low, 0)
	high, carry := bits.Add64(x.High, y.High, carry)
	return Uint128{high, low}, carry == 0
}

// Sub returns x - y.
func (x Uint128) Sub(y Uint128) (Uint128, bool) {
	low, borrow := bits.Sub64(x.Low, y.Low, 0)
	high, borrow := bits.Sub64(x.High, y.High, borrow)
	return Uint128{high, low}, borrow == 0
}

// Mul returns x * y.
func (x Uint128) Mul(y Uint128) (Uint128, bool) {
	if y.High != 0 {
		x, y = y, x
	}
	high, low := bits.Mul64(x.Low, y.Low)
	over, upper := bits.Mul64(x.High, y.Low)
	high, carry := bits.Add64(high, upper, 0)
	return Uint128{high, low}, y.High|over|carry == 0
}

// Div returns x // y.
func (x Uint128) Div(y Uint128) (Uint128, bool) {
	if y.High != 0 || y.Low == 0 {
		return x, false
	}
	low, _ := bits.Div64(x.High%y.Low, x.Low, y.Low)
	return Uint128{x.High / y.Low, low}, true
}

// Mod returns x % y.
func (x Uint128) Mod(y Uint128) (Uint128, bool) {
	if y.High != 0 || y.Low == 0 {
		return x, false
	}
	return Uint128{Low: bits.Rem64(x.High, x.Low, y.Low)}, true
}

// And returns x & y.
func (x Uint128) And(y Uint128) (Uint128, bool) { return Uint128{x.High & y.High, x.Low & y.Low}, true }

// Or returns x | y.
func (x Uint128) Or(y Uint128) (Uint128, bool) { return Uint128{x.High | y.High, x.Low | y.Low}, true }

// Xor returns x ^ y.
func (x Uint128) Xor(y Uint128) (Uint128, bool) { return Uint128{x.High ^ y.High, x.Low ^ y.Low}, true }

// Shl returns x << y. Here and in Shr, a term whose count wraps round is zero.
func (x Uint128) Shl(y Uint128) (Uint128, bool) {
	n, room := y.Low, bits.LeadingZeros64(x.High)
	if x.High == 0 {
		room += bits.LeadingZeros64(x.Low)
	}
	return Uint128{x.High<<n | x.Low>>(64-n) | x.Low<<(n-64), x.Low << n}, y.High == 0 && n <= uint64(room)
}

// Shr returns x >> y.
func (x Uint128) Shr(y Uint128) (Uint128, bool) {
	n := y.Low
	return Uint128{x.High >> n, x.Low>>n | x.High<<(64-n) | x.High>>(n-64)}, y.High == 0 && n < 128
}
