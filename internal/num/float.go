package num

import (
	"errors"
	"math"

	"github.com/pyc/pyc/internal/num/libm"
)

// The ways in which a power fails.
var (
	ErrZeroDivision = errors.New("zero to a negative or complex power")
	ErrOverflow     = errors.New("result out of range")
	ErrComplex      = errors.New("the result is complex")
)

// FloatAdd returns x + y. It and its three siblings differ from Go's operators
// only in the sign of a NaN, which a .pyc records and processors disagree on.
// They give x86's: that of a NaN operand, or else negative.
func FloatAdd(x, y float64) float64 { return settleNaN(x+y, x, y) }

// FloatSub returns x - y.
func FloatSub(x, y float64) float64 { return settleNaN(x-y, x, y) }

// FloatMul returns x * y.
func FloatMul(x, y float64) float64 { return settleNaN(float64(x*y), x, y) }

// FloatDiv returns x / y.
func FloatDiv(x, y float64) float64 { return settleNaN(x/y, x, y) }

func settleNaN(z, x, y float64) float64 {
	switch {
	case !math.IsNaN(z):
		return z
	case math.IsNaN(x):
		return x
	case math.IsNaN(y):
		return y
	}
	return math.Float64frombits(0xFFF8 << 48)
}

// IsFinite reports whether f is neither infinite nor a NaN.
func IsFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// Fmod returns the remainder that has the sign of x, as C's fmod does.
func Fmod(x, y float64) float64 {
	// math.Mod takes a step for each bit of the quotient. While the quotient is
	// an exact integer, one fused step gives the exact remainder.
	size, modulus := math.Abs(x), math.Abs(y)
	if q := math.Trunc(size / modulus); q < 0x1p52 && IsFinite(y) {
		r := math.FMA(-q, modulus, size)
		if r < 0 {
			r = math.FMA(1-q, modulus, size)
		}
		return math.Copysign(r, x)
	}
	return settleNaN(math.Mod(x, y), x, y)
}

// FloatMod returns x % y. y must not be zero.
func FloatMod(x, y float64) float64 {
	switch r := Fmod(x, y); {
	case r == 0:
		return math.Copysign(0, y)
	case (r < 0) != (y < 0):
		return FloatAdd(r, y)
	default:
		return r
	}
}

// FloatFloorDiv returns x // y. y must not be zero.
func FloatFloorDiv(x, y float64) float64 {
	r := Fmod(x, y)
	q := FloatDiv(FloatSub(x, r), y)
	if math.IsNaN(q) {
		return q
	}
	if r != 0 && (r < 0) != (y < 0) {
		q--
	}
	if q == 0 {
		return math.Copysign(0, x/y)
	}
	// q is an integer but for rounding error.
	whole := math.Floor(q)
	if q-whole > 0.5 {
		whole++
	}
	return whole
}

// FloatPow returns x ** y. After [ErrComplex], [ComplexRules.Pow] has the answer.
func FloatPow(x, y float64) (float64, error) {
	z := libm.Pow(x, y)
	switch {
	case IsFinite(z):
		return z, nil
	case !IsFinite(x) || !IsFinite(y):
		return settleNaN(z, x, y), nil
	case x == 0:
		return 0, ErrZeroDivision
	case math.IsNaN(z):
		return 0, ErrComplex
	}
	return 0, ErrOverflow
}
