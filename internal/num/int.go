// Package num holds Python's rules for numbers: how they are parsed, printed,
// hashed and combined. It knows no VM type, so that constant folding and the VM
// give the same answers from the same code.
//
// Results do not depend on the machine. Go may fuse a multiplication with an
// addition, so every product whose rounding matters is wrapped in a conversion,
// which forbids that.
package num

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// Add returns x + y, and whether it fits.
func Add(x, y int64) (int64, bool) {
	z := x + y
	return z, (z^x)&(z^y) >= 0
}

// Sub returns x - y, and whether it fits.
func Sub(x, y int64) (int64, bool) {
	z := x - y
	return z, (x^y)&(z^x) >= 0
}

// Mul returns x * y, and whether it fits.
func Mul(x, y int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	return int64(lo), int64(hi)-(x>>63)&y-(y>>63)&x == int64(lo)>>63
}

// FloorDiv returns x // y, and whether it fits. y must not be zero.
func FloorDiv(x, y int64) (int64, bool) {
	q := x / y
	if x^y < 0 && q*y != x {
		q--
	}
	return q, x != math.MinInt64 || y != -1
}

// Mod returns x % y, which has the sign of y. y must not be zero.
func Mod(x, y int64) int64 {
	r := x % y
	if r != 0 && r^y < 0 {
		r += y
	}
	return r
}

// Shl returns x << n, and whether it fits. n must not be negative.
func Shl(x, n int64) (int64, bool) {
	z := x << uint64(n)
	return z, z>>uint64(n) == x
}

// IntPow returns x ** n, and whether it fits. n must not be negative.
func IntPow(x, n int64) (z int64, ok bool) {
	for z = 1; ; {
		if n&1 != 0 {
			if z, ok = Mul(z, x); !ok {
				return 0, false
			}
		}
		if n >>= 1; n == 0 {
			return z, true
		}
		if x, ok = Mul(x, x); !ok {
			return 0, false
		}
	}
}

// Magnitude returns the absolute value of x, which always fits unsigned.
func Magnitude(x int64) uint64 {
	if x < 0 {
		return -uint64(x)
	}
	return uint64(x)
}

// PowMod returns pow(x, n, m), for n >= 0 and m > 0.
func PowMod(x, n, m int64) int64 {
	times := func(a, b int64) int64 {
		hi, lo := bits.Mul64(uint64(a), uint64(b))
		_, r := bits.Div64(hi, lo, uint64(m))
		return int64(r)
	}
	z := 1 % m
	for x = Mod(x, m); n != 0; n, x = n>>1, times(x, x) {
		if n&1 != 0 {
			z = times(z, x)
		}
	}
	return z
}

// ModInverse returns pow(x, -1, m), for 0 < x < m that have no common factor.
func ModInverse(x, m int64) int64 {
	inverse, next := int64(0), int64(1)
	for a, b := m, x; b != 0; a, b = b, a%b {
		inverse, next = next, inverse-a/b*next
	}
	return Mod(inverse, m)
}

// BigDivMod sets q to x // y and r to x % y. y must not be zero.
func BigDivMod(q, r, x, y *big.Int) {
	if q.QuoRem(x, y, r); r.Sign() != 0 && r.Sign() != y.Sign() {
		q.Sub(q, big.NewInt(1))
		r.Add(r, y)
	}
}

// ShortQuotient returns x // y if their leading bits settle it, as they nearly
// always do when it is small and not exact. y must not be zero.
func ShortQuotient(x, y *big.Int) (int64, bool) {
	const divisorBits, quotientBits = 63, 48
	dropped := y.BitLen() - divisorBits
	if dropped <= 0 || x.BitLen() > y.BitLen()+quotientBits {
		return 0, false
	}
	divisor := wordAt(y, dropped)
	q, r := bits.Div64(wordAt(x, dropped+64), wordAt(x, dropped), divisor)
	// What was dropped adds less than 1 to each, so it changes the remainder by more than -q and less than 1.
	if r <= q {
		return 0, false
	}
	if x.Sign() != y.Sign() {
		return -int64(q) - 1, true
	}
	return int64(q), true
}

// wordAt returns the 64 bits of the magnitude of x from a bit on.
func wordAt(x *big.Int, bit int) (word uint64) {
	words := x.Bits()
	for i := bit / bits.UintSize; i < len(words) && i*bits.UintSize < bit+64; i++ {
		if shift := i*bits.UintSize - bit; shift < 0 {
			word = uint64(words[i]) >> -shift
		} else {
			word |= uint64(words[i]) << shift
		}
	}
	return word
}

// BigModSmall returns x % y without allocating. y must not be zero.
func BigModSmall(x *big.Int, y int64) int64 {
	var r uint64
	for _, word := range slices.Backward(x.Bits()) {
		_, r = bits.Div64(r>>(64-bits.UintSize), r<<(bits.UintSize-1)<<1|uint64(word), Magnitude(y))
	}
	return Mod(int64(r)*int64(x.Sign()), y)
}

// LowBits returns the last 64 bits of x in two's complement.
func LowBits(x *big.Int) uint64 { return uint64(x.Int64()) }

// exactInts bounds the range in which every integer is a float.
const exactInts = 1 << 53

// TrueDiv returns x / y, correctly rounded. y must not be zero.
func TrueDiv(x, y int64) float64 {
	if Magnitude(x) <= exactInts && Magnitude(y) <= exactInts {
		return float64(x) / float64(y)
	}
	f, _ := BigTrueDiv(big.NewInt(x), big.NewInt(y))
	return f
}

// BigTrueDiv returns x / y, correctly rounded, and whether it is finite.
// y must not be zero.
func BigTrueDiv(x, y *big.Int) (float64, bool) {
	// Take 64 bits of quotient and let the last stand for any remainder, so
	// that only the final conversion rounds.
	shift := 66 - (x.BitLen() - y.BitLen())
	n, d := new(big.Int).Abs(x), new(big.Int).Abs(y)
	if shift > 0 {
		n.Lsh(n, uint(shift))
	} else {
		d.Lsh(d, uint(-shift))
	}
	if _, r := n.QuoRem(n, d, new(big.Int)); r.Sign() != 0 {
		n.SetBit(n, 0, 1)
	}
	q := new(big.Float).SetInt(n)
	f, _ := q.SetMantExp(q, -shift).Float64()
	if (x.Sign() < 0) != (y.Sign() < 0) {
		f = -f
	}
	return f, !math.IsInf(f, 0)
}

// BigToFloat returns the float nearest to x, and whether it is finite.
func BigToFloat(x *big.Int) (float64, bool) {
	words := x.Bits()
	switch len(words) {
	case 0:
		return 0, true
	case 1:
		return float64(x.Sign()) * float64(words[0]), true
	}
	// Take the first 64 bits and let the last stand for all that follow, so that only the conversion rounds.
	high, low, dropped := uint64(words[len(words)-1]), uint64(words[len(words)-2]), x.BitLen()-64
	spare := bits.LeadingZeros64(high)
	first := high<<spare | low>>(64-spare)
	if x.TrailingZeroBits() < uint(dropped) {
		first |= 1
	}
	f := math.Ldexp(float64(x.Sign())*float64(first), dropped)
	return f, !math.IsInf(f, 0)
}

// FloatToInt returns f rounded towards zero, and whether that fits.
func FloatToInt(f float64) (int64, bool) {
	return int64(f), f >= -0x1p63 && f < 0x1p63
}

// FloatToBig returns f rounded towards zero. f must be finite.
func FloatToBig(f float64) *big.Int {
	z, _ := big.NewFloat(f).Int(nil)
	return z
}

// CompareIntFloat returns the sign of x - f, exactly. f must not be a NaN.
func CompareIntFloat(x int64, f float64) int {
	whole, ok := FloatToInt(f)
	if !ok {
		return cmp.Compare(0, f)
	}
	if x != whole {
		return cmp.Compare(x, whole)
	}
	return cmp.Compare(float64(whole), f)
}

// CompareBigFloat returns the sign of x - f, exactly. f must not be a NaN.
func CompareBigFloat(x *big.Int, f float64) int {
	return new(big.Float).SetInt(x).Cmp(big.NewFloat(f))
}
