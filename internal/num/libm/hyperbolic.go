package libm

import "math"

// halfExp returns e**x / 2, which is finite a little further than e**x is.
func halfExp(x float64) float64 {
	if x < expLimit {
		fraction, exp := wideExp(wide{hi: x})
		return fraction.ldexp(exp - 1)
	}
	return math.Exp(x)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	if size := math.Abs(x); size < tiny {
		return x
	} else if size < lopsided {
		e := wideExpm1(size)
		return math.Copysign(e.add(e.div(e.plus(1))).hi/2, x)
	}
	return math.Copysign(halfExp(math.Abs(x)), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	if x = math.Abs(x); x < lopsided {
		e := wideExpm1(x).plus(1)
		return e.add(one.div(e)).hi / 2
	}
	return halfExp(x)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if size := math.Abs(x); tiny < size && size < lopsided {
		e := wideExpm1(2 * size)
		return math.Copysign(e.div(e.plus(2)).hi, x)
	}
	return math.Tanh(x)
}

// Below small, an odd function is its first two terms.
const small = 0x1p-16

// logOfSum returns log(x + sqrt(x² + offset)) for a positive x.
func logOfSum(x, offset float64) float64 {
	if x > 0x1p60 {
		return wideLog(x).add(ln2).hi
	}
	return product(x, x).plus(offset).sqrt().plus(x).log().hi
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	switch {
	case x == 0 || !finite(x):
		return x
	case math.Abs(x) < small:
		return math.FMA(x*x/-6, x, x)
	}
	return math.Copysign(logOfSum(math.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	if x > 1 && finite(x) {
		return logOfSum(x, -1)
	}
	return math.Acosh(x)
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < small:
		return math.FMA(x*x/3, x, x)
	case size < 1:
		return sum(1, x).div(sum(1, -x)).log().hi / 2
	}
	return math.Atanh(x)
}
