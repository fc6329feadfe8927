package cmath

// The finite cases use the formulas of Kahan's "Branch Cuts for Complex
// Elementary Functions", and the others follow Annex G of the C standard.

import (
	"math"
	"math/cmplx"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/num/libm"
	realmath "github.com/pyc/pyc/vm/internal/lib/math"
)

func inf() float64 { return math.Inf(1) }

const (
	large     = math.MaxFloat64 / 4
	sqrtLarge = 0x1p511
	logLarge  = 708.3964185322641
	normal    = 0x1p-1022
)

func isInf(x float64) bool      { return math.IsInf(x, 0) }
func finite(x, y float64) bool  { return num.IsFinite(x) && num.IsFinite(y) }
func isLarge(x, y float64) bool { return math.Abs(x) > large || math.Abs(y) > large }

// cross returns a*b + c*d, without fusing.
func cross(a, b, c, d float64) float64 { return float64(a*b) + float64(c*d) }

// logOfTwice returns log(abs(2z)) for a large z. Any infinite part makes it infinite.
func logOfTwice(x, y float64) float64 { return libm.Log(libm.Hypot(x/2, y/2)) + 2*math.Ln2 }

func sqrt(x, y float64) complex128 {
	width, height := math.Abs(x), math.Abs(y)
	var long float64
	switch {
	case isInf(y):
		return complex(inf(), y)
	case x == 0 && y == 0:
		return complex(0, y)
	case width < normal && height < normal:
		long = math.Sqrt(width*0x1p53+libm.Hypot(width*0x1p53, height*0x1p53)) * 0x1p-27
	default:
		long = 2 * math.Sqrt(width/8+libm.Hypot(width/8, height/8))
	}
	short := height / (2 * long)
	if x < 0 {
		long, short = short, long
	}
	return complex(long, math.Copysign(short, y))
}

func log(x, y float64) (complex128, error) {
	long, short := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	var size float64
	switch radius := libm.Hypot(x, y); {
	case radius == 0:
		return 0, realmath.DomainError()
	case long > large:
		size = libm.Log(libm.Hypot(x/2, y/2)) + math.Ln2
	case long < normal:
		size = libm.Log(libm.Hypot(x*0x1p53, y*0x1p53)) - 53*math.Ln2
	case 0.71 <= radius && radius <= 1.73:
		size = math.Log1p(cross(long-1, long+1, short, short)) / 2
	default:
		size = libm.Log(radius)
	}
	return complex(size, libm.Atan2(y, x)), nil
}

func log10(x, y float64) (complex128, error) {
	z, err := log(x, y)
	return num.ComplexOverReal(z, math.Ln10), err
}

func acos(x, y float64) (complex128, error) {
	switch {
	case math.IsNaN(y) && x == 0:
		return complex(math.Pi/2, num.NaN()), nil
	case math.IsNaN(y) && isInf(x):
		return complex(num.NaN(), inf()), nil
	case isLarge(x, y):
		return complex(libm.Atan2(math.Abs(y), x), math.Copysign(logOfTwice(x, y), -y)), nil
	}
	a, b := sqrt(1-x, -y), sqrt(1+x, y)
	return complex(2*libm.Atan2(real(a), real(b)), libm.Asinh(cross(real(b), imag(a), -imag(b), real(a)))), nil
}

func acosh(x, y float64) (complex128, error) {
	if isLarge(x, y) {
		return complex(logOfTwice(x, y), libm.Atan2(y, x)), nil
	}
	a, b := sqrt(x-1, y), sqrt(x+1, y)
	return complex(libm.Asinh(cross(real(a), real(b), imag(a), imag(b))), 2*libm.Atan2(imag(a), real(b))), nil
}

func asinh(x, y float64) (complex128, error) {
	switch {
	case math.IsNaN(x) && y == 0:
		return complex(num.NaN(), y), nil
	case math.IsNaN(x) && isInf(y):
		return complex(inf(), num.NaN()), nil
	case isLarge(x, y):
		return complex(math.Copysign(logOfTwice(x, y), x), libm.Atan2(y, math.Abs(x))), nil
	}
	a, b := sqrt(1+y, -x), sqrt(1-y, x)
	return complex(
		libm.Asinh(cross(real(a), imag(b), -real(b), imag(a))),
		libm.Atan2(y, cross(real(a), real(b), -imag(a), imag(b))),
	), nil
}

func atanh(x, y float64) (complex128, error) {
	switch height := math.Abs(y); {
	case math.IsNaN(y) && (x == 0 || isInf(x)):
		return complex(math.Copysign(0, x), num.NaN()), nil
	case math.IsNaN(x) && isInf(y):
		return complex(0, math.Copysign(math.Pi/2, y)), nil
	case isInf(x) || isInf(y):
		return complex(math.Copysign(0, x), math.Copysign(math.Pi/2, y)), nil
	case !finite(x, y):
		return complex(num.NaN(), num.NaN()), nil
	case x < 0:
		z, err := atanh(-x, -y)
		return -z, err
	case x > sqrtLarge || height > sqrtLarge:
		half := libm.Hypot(x/2, y/2)
		return complex(x/4/half/half, math.Copysign(math.Pi/2, y)), nil
	case x == 1 && y == 0:
		return 0, realmath.DomainError()
	case x == 1 && height < 1/sqrtLarge:
		size := -libm.Log(math.Sqrt(height) / math.Sqrt(libm.Hypot(height, 2)))
		return complex(size, math.Copysign(libm.Atan2(2, -height)/2, y)), nil
	}
	return complex(math.Log1p(4*x/cross(1-x, 1-x, y, y))/4, libm.Atan2(2*y, cross(1-x, 1+x, -y, y))/2), nil
}

// fromPolar returns the number with a length and an angle. A length that is zero
// or infinite outweighs an angle that is not known.
func fromPolar(radius, angle float64) complex128 {
	switch {
	case angle == 0 && math.IsNaN(radius):
		return complex(num.NaN(), 0)
	case angle == 0:
		return complex(radius, angle*math.Copysign(1, radius))
	case num.IsFinite(angle):
		sin, cos := libm.SinCos(angle)
		return complex(radius*cos, radius*sin)
	case radius == 0:
		return 0
	case isInf(radius):
		return complex(inf(), num.NaN())
	}
	return complex(num.NaN(), num.NaN())
}

// growing returns cos(y) re + i sin(y) im, where re and im are functions of x that grow as
// e**x does. The products may be finite a little further than the functions are.
func growing(x, y float64, factors func(x float64) (re, im float64)) (complex128, error) {
	re, im := factors(x)
	scale := 1.0
	if math.Abs(x) > logLarge && re != 0 {
		re, im = factors(x - math.Copysign(1, x))
		scale = math.E
	}
	sin, cos := libm.SinCos(y)
	z := complex(cos*re*scale, sin*im*scale)
	switch {
	case isInf(y) && !math.IsNaN(x):
		return 0, realmath.DomainError()
	case finite(x, y) && (cmplx.IsInf(z) || cmplx.IsNaN(z)):
		return 0, realmath.RangeError()
	case y == 0 && isInf(x):
		return complex(re, y*math.Copysign(1, im)), nil
	case y == 0 && math.IsNaN(x):
		return complex(num.NaN(), y), nil
	case math.IsNaN(y) && isInf(x):
		return complex(inf(), num.NaN()), nil
	}
	return z, nil
}

func exp(x, y float64) (complex128, error) {
	if x < 0 && (isInf(x) || finite(x, y)) {
		return fromPolar(libm.Exp(x), y), nil
	}
	return growing(x, y, func(x float64) (re, im float64) {
		power := libm.Exp(x)
		return power, power
	})
}

func cosh(x, y float64) (complex128, error) {
	if x == 0 && math.IsNaN(y) || y == 0 && math.IsNaN(x) {
		return complex(num.NaN(), 0), nil
	}
	return growing(x, y, func(x float64) (re, im float64) { return libm.Cosh(x), libm.Sinh(x) })
}

func sinh(x, y float64) (complex128, error) {
	if x == 0 && math.IsNaN(y) {
		return complex(0, num.NaN()), nil
	}
	return growing(x, y, func(x float64) (re, im float64) { return libm.Sinh(x), libm.Cosh(x) })
}

func tanh(x, y float64) (complex128, error) {
	switch {
	case isInf(x) && !num.IsFinite(y):
		return complex(math.Copysign(1, x), 0), nil
	case isInf(y) && !math.IsNaN(x):
		return 0, realmath.DomainError()
	case math.IsNaN(x) && y == 0:
		return complex(num.NaN(), y), nil
	case math.Abs(x) > logLarge && !math.IsNaN(y):
		return complex(math.Copysign(1, x), 4*libm.Sin(y)*libm.Cos(y)*libm.Exp(-2*math.Abs(x))), nil
	}
	a, b, sech := libm.Tanh(x), libm.Tan(y), 1/libm.Cosh(x)
	divisor := cross(1, 1, a*b, a*b)
	return complex(a*cross(1, 1, b, b)/divisor, b/divisor*sech*sech), nil
}
