package num

import "math/bits"

// A Uint128 is an int from zero up that fits in two words. Hashes and random number
// generators work with such, where math/big would spend far longer than the arithmetic takes.
//
// Each operation reports false if its result is no Uint128.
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

// DivMod returns x // y and x % y. y must not be zero.
func (x Uint128) DivMod(y Uint128) (quotient, remainder Uint128) {
	if y.High == 0 {
		rest := x.High
		if rest >= y.Low {
			quotient.High, rest = rest/y.Low, rest%y.Low
		}
		quotient.Low, remainder.Low = bits.Div64(rest, x.Low, y.Low)
		return quotient, remainder
	}
	// Half of x over the leading word of y gives the quotient, or one more.
	shift := bits.LeadingZeros64(y.High)
	estimate, _ := bits.Div64(x.High>>1, x.High<<63|x.Low>>1, y.High<<shift|y.Low>>(64-shift))
	quotient.Low = max(estimate>>(63-shift), 1) - 1
	product, _ := y.Mul(quotient)
	remainder, _ = x.Sub(product)
	if less, fits := remainder.Sub(y); fits {
		quotient.Low, remainder = quotient.Low+1, less
	}
	return quotient, remainder
}

// Div returns x // y.
func (x Uint128) Div(y Uint128) (Uint128, bool) {
	if y == (Uint128{}) {
		return x, false
	}
	quotient, _ := x.DivMod(y)
	return quotient, true
}

// Mod returns x % y.
func (x Uint128) Mod(y Uint128) (Uint128, bool) {
	if y == (Uint128{}) {
		return x, false
	}
	_, remainder := x.DivMod(y)
	return remainder, true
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
