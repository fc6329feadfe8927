package num

import (
	"math"
	"math/cmplx"

	"github.com/pyc/pyc/internal/num/libm"
)

// ComplexRules selects between the forms of complex arithmetic that CPython has had.
type ComplexRules struct {
	// RecoversInfinities makes a product or a quotient infinite or zero where the
	// plain formula gives two NaNs, as Annex G of the C standard asks.
	RecoversInfinities bool
	// PowerDividesByExp makes a power divide its length by e**t where it would
	// multiply by e**-t, which rounds differently.
	PowerDividesByExp bool
	// NegativeNaN sets the sign bits of the result of dividing by a NaN.
	NegativeNaN bool
}

// ComplexAdd returns x + y.
func ComplexAdd(x, y complex128) complex128 {
	return complex(FloatAdd(real(x), real(y)), FloatAdd(imag(x), imag(y)))
}

// ComplexSub returns x - y.
func ComplexSub(x, y complex128) complex128 {
	return complex(FloatSub(real(x), real(y)), FloatSub(imag(x), imag(y)))
}

func plainProduct(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	if re, im := float64(a*c)-float64(b*d), float64(a*d)+float64(b*c); !math.IsNaN(re + im) {
		return complex(re, im)
	}
	return complex(FloatSub(FloatMul(a, c), FloatMul(b, d)), FloatAdd(FloatMul(a, d), FloatMul(b, c)))
}

// Mul returns x * y.
func (rules ComplexRules) Mul(x, y complex128) complex128 {
	z := plainProduct(x, y)
	if !rules.RecoversInfinities || !bothNaN(z) {
		return z
	}
	overflowed := cmplx.IsInf(ComplexTimesReal(x, real(y))) || cmplx.IsInf(ComplexTimesReal(x, imag(y)))
	if !overflowed && !cmplx.IsInf(x) && !cmplx.IsInf(y) {
		return z
	}
	return ComplexTimesReal(plainProduct(direction(x), direction(y)), math.Inf(1))
}

// Div returns x / y by Smith's method, which avoids overflow. y must not be zero.
func (rules ComplexRules) Div(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	z := complex(NaN(), NaN())
	if rules.NegativeNaN {
		z = -z
	}
	if math.Abs(c) >= math.Abs(d) {
		ratio := FloatDiv(d, c)
		z = complex(FloatAdd(a, FloatMul(b, ratio)), FloatSub(b, FloatMul(a, ratio)))
		z = ComplexOverReal(z, FloatAdd(c, FloatMul(d, ratio)))
	} else if math.Abs(d) >= math.Abs(c) {
		ratio := FloatDiv(c, d)
		z = complex(FloatAdd(FloatMul(a, ratio), b), FloatSub(FloatMul(b, ratio), a))
		z = ComplexOverReal(z, FloatAdd(FloatMul(c, ratio), d))
	}
	switch {
	case !rules.RecoversInfinities || !bothNaN(z):
		return z
	case cmplx.IsInf(x) && IsFinite(c) && IsFinite(d):
		return ComplexTimesReal(plainProduct(direction(x), cmplx.Conj(y)), math.Inf(1))
	case cmplx.IsInf(y) && IsFinite(a) && IsFinite(b):
		return ComplexTimesReal(plainProduct(x, cmplx.Conj(direction(y))), 0)
	}
	return z
}

// ComplexOverReal returns z / f without giving f an imaginary part.
func ComplexOverReal(z complex128, f float64) complex128 {
	return complex(FloatDiv(real(z), f), FloatDiv(imag(z), f))
}

// RealOverComplex returns f / z without giving f an imaginary part. z must not be zero.
func RealOverComplex(f float64, z complex128) complex128 {
	c, d := real(z), imag(z)
	q := complex(NaN(), NaN())
	if math.Abs(c) >= math.Abs(d) {
		ratio := FloatDiv(d, c)
		q = ComplexOverReal(complex(f, FloatMul(-f, ratio)), FloatAdd(c, FloatMul(d, ratio)))
	} else if math.Abs(d) >= math.Abs(c) {
		ratio := FloatDiv(c, d)
		q = ComplexOverReal(complex(FloatMul(f, ratio), -f), FloatAdd(FloatMul(c, ratio), d))
	}
	if bothNaN(q) && IsFinite(f) && cmplx.IsInf(z) {
		return ComplexTimesReal(ComplexTimesReal(cmplx.Conj(direction(z)), f), 0)
	}
	return q
}

// ComplexTimesReal returns z * f without giving f an imaginary part.
func ComplexTimesReal(z complex128, f float64) complex128 {
	return complex(FloatMul(real(z), f), FloatMul(imag(z), f))
}

func bothNaN(z complex128) bool { return math.IsNaN(real(z)) && math.IsNaN(imag(z)) }

// direction shrinks an infinite z to ones and zeros, and clears the NaNs of any other.
func direction(z complex128) complex128 {
	part := func(f float64) float64 {
		switch {
		case math.IsInf(f, 0):
			return math.Copysign(1, f)
		case math.IsNaN(f) || cmplx.IsInf(z):
			return math.Copysign(0, f)
		}
		return f
	}
	return complex(part(real(z)), part(imag(z)))
}

// maxRepeatedProduct is the largest exponent that is worked out by multiplying.
const maxRepeatedProduct = 100

// Pow returns x ** y, or [ErrZeroDivision] or [ErrOverflow].
func (rules ComplexRules) Pow(x, y complex128) (z complex128, err error) {
	if n := real(y); imag(y) == 0 && n == math.Trunc(n) && math.Abs(n) <= maxRepeatedProduct {
		z, err = rules.intPow(x, int(n))
	} else {
		z, err = rules.polarPow(x, y)
	}
	if err == nil && cmplx.IsInf(z) {
		err = ErrOverflow
	}
	return z, err
}

func (rules ComplexRules) intPow(x complex128, n int) (complex128, error) {
	z := complex(1, 0)
	for bits := max(n, -n); bits != 0; bits >>= 1 {
		if bits&1 != 0 {
			z = rules.Mul(z, x)
		}
		x = rules.Mul(x, x)
	}
	switch {
	case n > 0:
		return z, nil
	case z == 0:
		return 0, ErrZeroDivision
	}
	return rules.Div(1, z), nil
}

func (rules ComplexRules) polarPow(x, y complex128) (complex128, error) {
	if x == 0 {
		if imag(y) != 0 || real(y) < 0 {
			return 0, ErrZeroDivision
		}
		return 0, nil
	}
	re, im := real(x), imag(x)
	radius, angle := settleNaN(libm.Hypot(re, im), re, im), settleNaN(libm.Atan2(im, re), re, im)
	length, phase := settleNaN(libm.Pow(radius, real(y)), radius, real(y)), FloatMul(angle, real(y))
	if imag(y) != 0 {
		if rules.PowerDividesByExp {
			length = FloatDiv(length, keepNaN(libm.Exp, FloatMul(angle, imag(y))))
		} else {
			length = FloatMul(length, keepNaN(libm.Exp, FloatMul(-angle, imag(y))))
		}
		phase = FloatAdd(phase, FloatMul(imag(y), keepNaN(libm.Log, radius)))
	}
	if math.IsInf(phase, 0) {
		return 0, ErrZeroDivision // CPython reads the cosine's domain error as this one
	}
	return complex(FloatMul(length, keepNaN(libm.Cos, phase)), FloatMul(length, keepNaN(libm.Sin, phase))), nil
}

func keepNaN(f func(float64) float64, x float64) float64 { return settleNaN(f(x), x, x) }
