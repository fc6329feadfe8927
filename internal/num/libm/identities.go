package libm

// The C libraries do not round these functions correctly: they use identities
// on exp, expm1, log and log1p. The same identities gave glibc's last digit for
// 99.9% of random arguments, where the correctly rounded result did for 80%.
// Go's own Expm1, Log1p and Atanh agree as often.

import "math"

// Beyond lopsided, e**-x vanishes beside e**x.
const lopsided = 22

// halfExp returns e**x / 2, which is finite a little further than e**x is.
func halfExp(x float64) float64 {
	if e := Exp(x); finite(e) {
		return e / 2
	}
	root := Exp(x / 2)
	return root / 2 * root
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	if size >= lopsided {
		return math.Copysign(halfExp(size), x)
	}
	e := math.Expm1(size)
	if size < 1 {
		return math.Copysign((2*e-e*e/(e+1))/2, x)
	}
	return math.Copysign((e+e/(e+1))/2, x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case x < math.Ln2/2:
		e := math.Expm1(x)
		return 1 + e*e/(2*(1+e))
	case x < lopsided:
		e := Exp(x)
		return e/2 + 0.5/e
	}
	return halfExp(x)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if math.Abs(x) >= 1 {
		return math.Copysign(1-2/(math.Expm1(2*math.Abs(x))+2), x)
	}
	e := math.Expm1(-2 * math.Abs(x))
	return math.Copysign(e/(e+2), x)
}

// Beyond huge, 1 vanishes beside x².
const huge = 0x1p28

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size > huge:
		return math.Copysign(Log(size)+math.Ln2, x)
	case size > 2:
		return math.Copysign(Log(2*size+1/(math.Sqrt(float64(x*x)+1)+size)), x)
	}
	return math.Asinh(x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	switch {
	case x > huge:
		return Log(x) + math.Ln2
	case x > 2:
		return Log(2*x - 1/(math.Sqrt(float64(x*x)-1)+x))
	}
	return math.Acosh(x)
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	const high = 0x1.34413509f6p-2 // of log10(2), short enough for an exact product
	fraction, exp := math.Frexp(x)
	if exp > 0 {
		fraction, exp = 2*fraction, exp-1
	}
	return float64(float64(exp)*(math.Ln2/math.Ln10-high)) + float64(math.Log10E*Log(fraction)) + float64(exp)*high
}
