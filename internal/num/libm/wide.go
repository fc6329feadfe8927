// Package libm computes elementary functions to the last bit.
//
// Go's math package is often a unit in the last place away from the C libraries
// that CPython calls, and Python prints every digit. Those libraries round
// correctly nearly always, so this package aims at the correctly rounded result.
// [Pow] always gives it. The others carry about 68 bits, and so misround less
// than one argument in 10,000. The hyperbolic functions and [Log10] are exceptions.
//
// Every fused multiply-add here is an explicit [math.FMA], which is exact on any
// machine, and no product is left for the compiler to fuse.
package libm

import "math"

// A wide is the unevaluated sum of two floats, which holds about 106 bits.
// lo is at most half a unit in the last place of hi, so hi is the rounded value.
type wide struct{ hi, lo float64 }

var one = wide{hi: 1}

// sum returns x + y exactly.
func sum(x, y float64) wide {
	hi := x + y
	yPart := hi - x
	return wide{hi, (x - (hi - yPart)) + (y - yPart)}
}

// orderedSum returns x + y exactly, given that x is zero or the larger.
func orderedSum(x, y float64) wide {
	hi := x + y
	return wide{hi, y - (hi - x)}
}

// product returns x * y exactly.
func product(x, y float64) wide {
	hi := float64(x * y)
	return wide{hi, math.FMA(x, y, -hi)}
}

func (x wide) neg() wide { return wide{-x.hi, -x.lo} }

// scale multiplies by a power of two.
func (x wide) scale(by float64) wide { return wide{float64(x.hi * by), float64(x.lo * by)} }

func (x wide) plus(y float64) wide {
	s := sum(x.hi, y)
	return orderedSum(s.hi, s.lo+x.lo)
}

func (x wide) times(y float64) wide {
	p := product(x.hi, y)
	return orderedSum(p.hi, math.FMA(x.lo, y, p.lo))
}

func (x wide) add(y wide) wide {
	s := sum(x.hi, y.hi)
	return orderedSum(s.hi, s.lo+(x.lo+y.lo))
}

func (x wide) mul(y wide) wide {
	p := product(x.hi, y.hi)
	return orderedSum(p.hi, math.FMA(x.hi, y.lo, math.FMA(x.lo, y.hi, p.lo)))
}

func (x wide) div(y wide) wide {
	q := x.hi / y.hi
	rest := math.FMA(-q, y.lo, math.FMA(-q, y.hi, x.hi)+x.lo)
	return orderedSum(q, rest/y.hi)
}

func (x wide) sqrt() wide {
	root := math.Sqrt(x.hi)
	if root == 0 {
		return wide{}
	}
	return orderedSum(root, (math.FMA(-root, root, x.hi)+x.lo)/(2*root))
}

// ldexp returns x * 2**exp, rounded once even when the result is subnormal.
// x must be positive.
func (x wide) ldexp(exp int) float64 {
	if -1000 < exp && exp < 1000 {
		return x.hi * powerOfTwo(exp)
	}
	if z := math.Ldexp(x.hi, exp); z > 0x1p-1022 || exp < -2000 {
		return z
	}
	// Floats from 1 to 2 are spaced as subnormals are below 2**-1022.
	return (x.scale(powerOfTwo(exp+1022)).plus(1).hi - 1) * 0x1p-1022
}

func powerOfTwo(exp int) float64 { return math.Float64frombits(uint64(exp+1023) << 52) }

// nearest rounds a float below 2**51 to an integer.
func nearest(x float64) float64 { return float64(x) + 0x1.8p52 - 0x1.8p52 }

// horner4 returns a + bx + cx² + dx³.
func horner4(x, a, b, c, d float64) float64 {
	return math.FMA(math.FMA(math.FMA(d, x, c), x, b), x, a)
}

func finite(x float64) bool { return x-x == 0 }

// Hypot returns the length of a vector. It is infinite if any coordinate is.
func Hypot(coordinates ...float64) float64 {
	largest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	if largest == 0 || math.IsNaN(largest) {
		return math.Abs(largest)
	}
	exp := 0
	if largest > 0x1p400 {
		exp = 700
	} else if largest < 0x1p-400 {
		exp = -700
	}
	var squares wide
	for _, x := range coordinates {
		x *= powerOfTwo(-exp)
		squares = squares.add(product(x, x))
	}
	return squares.sqrt().hi * powerOfTwo(exp)
}
