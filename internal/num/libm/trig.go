package libm

import (
	"math"
	"math/big"

	"github.com/pyc/pyc/internal/lazy"
)

// π/2 in three parts.
const (
	halfPi1 = 0x1.921fb54442d18p0
	halfPi2 = 0x1.1a62633145c07p-54
	halfPi3 = math.Pi/2 - halfPi1 - halfPi2
)

// trigTable holds the sine and cosine of i/steps, up to π/4.
var trigTable = lazy.Value[*[steps * 4 / 5][2]wide]{Make: func() *[steps * 4 / 5][2]wide {
	table := new([steps * 4 / 5][2]wide)
	for i := range table {
		x, sin, cos := float64(i)/steps, one, one
		for n := 26.0; n > 0; n -= 2 {
			sin = sin.times(-x * x).div(wide{hi: n * (n + 1)}).plus(1)
			cos = cos.times(-x * x).div(wide{hi: n * (n - 1)}).plus(1)
		}
		table[i] = [2]wide{sin.times(x), cos}
	}
	return table
}}

// piBits is enough to reduce the largest float and keep 150 bits.
const piBits = 1280

// longHalfPi computes π/2 by the Gauss-Legendre iteration.
var longHalfPi = lazy.Value[*big.Float]{Make: func() *big.Float {
	long := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(piBits) }
	a, b, t := long(1), long(0).Sqrt(long(0.5)), long(0.25)
	for round := range 10 {
		mean := long(0).Add(a, b)
		mean.SetMantExp(mean, -1)
		b.Sqrt(b.Mul(a, b))
		a.Sub(a, mean)
		t.Sub(t, a.SetMantExp(a.Mul(a, a), round))
		a = mean
	}
	return a.SetMantExp(a.Quo(a.Mul(a, a), t), -1)
}}

// reduce writes a positive x as quadrant * π/2 + r, with r within π/4 of zero.
func reduce(x float64) (r wide, quadrant int) {
	if x < 0.75 {
		return wide{hi: x}, 0
	}
	if x < 0x1p40 {
		k := nearest(x * (2 / math.Pi))
		r = product(-k, halfPi2).plus(math.FMA(-k, halfPi1, x))
		return r.plus(float64(-k * halfPi3)), int(int64(k) & 3)
	}
	turns := new(big.Float).Quo(big.NewFloat(x), longHalfPi.Get())
	k, _ := new(big.Float).Add(turns, big.NewFloat(0.5)).Int(nil)
	rest := turns.Mul(turns.Sub(turns, new(big.Float).SetInt(k)), longHalfPi.Get())
	r.hi, _ = rest.Float64()
	r.lo, _ = rest.Sub(rest, big.NewFloat(r.hi)).Float64()
	return r, int(k.Bit(1)<<1 | k.Bit(0))
}

// shiftedSin returns sin(r + quadrant * π/2).
func shiftedSin(r wide, quadrant int) wide {
	if r.hi < 0 {
		return shiftedSin(r.neg(), 2-quadrant)
	}
	i := nearest(r.hi * steps)
	entry := &trigTable.Get()[int(i)]
	value, slope := entry[0], entry[1]
	if quadrant&1 != 0 {
		value, slope = slope, value.neg()
	}
	d := math.FMA(i, -1.0/steps, r.hi)
	square := d * d
	sinTail := math.FMA(d*square, horner4(square, -1.0/6, 1.0/120, -1.0/5040, 0), r.lo)
	cosTail := math.FMA(square, horner4(square, -1.0/2, 1.0/24, -1.0/720, 0), -d*r.lo)
	linear := product(slope.hi, d)
	head := orderedSum(value.hi, linear.hi)
	rest := math.FMA(slope.lo, d, value.lo) + linear.lo + head.lo
	z := orderedSum(head.hi, math.FMA(value.hi, cosTail, math.FMA(slope.hi, sinTail, rest)))
	if quadrant&2 != 0 {
		return z.neg()
	}
	return z
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Sin(x)
	}
	return shiftedSin(reduce(math.Abs(x))).hi * math.Copysign(1, x)
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.Cos(x)
	}
	r, quadrant := reduce(math.Abs(x))
	return shiftedSin(r, quadrant+1).hi
}

// SinCos returns Sin(x) and Cos(x).
func SinCos(x float64) (sin, cos float64) {
	if x == 0 || !finite(x) {
		return math.Sin(x), math.Cos(x)
	}
	r, quadrant := reduce(math.Abs(x))
	return shiftedSin(r, quadrant).hi * math.Copysign(1, x), shiftedSin(r, quadrant+1).hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Tan(x)
	}
	r, quadrant := reduce(math.Abs(x))
	return shiftedSin(r, quadrant).div(shiftedSin(r, quadrant+1)).hi * math.Copysign(1, x)
}

const atanSteps = 64

// atanTable holds the arc tangent of each multiple of 1/atanSteps up to 1, by Euler's series.
var atanTable = lazy.Value[*[atanSteps + 1]wide]{Make: func() *[atanSteps + 1]wide {
	var table [atanSteps + 1]wide
	for i := range table {
		x := float64(i) / atanSteps
		term := wide{hi: x}.div(wide{hi: math.FMA(x, x, 1)})
		ratio := term.times(x)
		for n := 2.0; term.hi > 0x1p-85; n += 2 {
			table[i], term = table[i].add(term), term.mul(ratio).times(n).div(wide{hi: n + 1})
		}
	}
	return &table
}}

// angle returns the angle of the point (x, y), for a positive y. It mirrors the point into the first
// octant, turns it back by the nearest angle in the table, and adds the small one that is left.
func angle(y, x wide) float64 {
	short, long, axis, sign := y, x, wide{}, 1.0
	if x.hi < 0 {
		long, axis, sign = x.neg(), pi, -1
	}
	if short.hi > long.hi {
		short, long, axis, sign = long, short, wide{halfPi1, halfPi2}, -sign
	}
	i := nearest(short.hi / long.hi * atanSteps)
	if !(i <= atanSteps) {
		return math.NaN()
	}
	slope := i / atanSteps
	t := short.add(long.times(-slope)).div(long.add(short.times(slope)))
	square := t.hi * t.hi
	t.lo = math.FMA(t.hi*square, horner4(square, -1.0/3, 1.0/5, -1.0/7, 1.0/9), math.FMA(-square, t.lo, t.lo))
	return axis.add(atanTable.Get()[int(i)].add(t).scale(sign)).hi
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	height, width := math.Abs(y), math.Abs(x)
	if ratio := height / width; ratio < 0x1p-60 || ratio > 0x1p60 || math.IsNaN(ratio) {
		return math.Copysign(math.Atan2(height, x), y)
	}
	scale := 1.0
	if width > 0x1p500 {
		scale = 0x1p-500
	} else if width < 0x1p-500 {
		scale = 0x1p500
	}
	return math.Copysign(angle(wide{hi: height * scale}, wide{hi: x * scale}), y)
}

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns sqrt(1 - x²).
func otherLeg(x float64) wide { return product(x, -x).plus(1).sqrt() }

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	if size := math.Abs(x); 0x1p-54 < size && size < 1 {
		return math.Copysign(angle(wide{hi: size}, otherLeg(x)), x)
	}
	return math.Asin(x)
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	if math.Abs(x) < 1 {
		return angle(otherLeg(x), wide{hi: x})
	}
	return math.Acos(x)
}
