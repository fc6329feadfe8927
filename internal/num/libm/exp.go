package libm

import (
	"math"

	"github.com/pyc/pyc/internal/lazy"
)

var (
	ln2   = wide{0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1}
	log2E = wide{0x1.71547652b82fep0, math.Log2E - 0x1.71547652b82fep0}
)

// steps is the number of table entries for each unit of a reduced argument.
const steps = 256

// expLimit is past the arguments whose exponentials are finite and not zero.
const expLimit = 750

// slowExp returns e**x as a fraction and a power of two, to about 95 bits.
func slowExp(x wide) (wide, int) {
	exp := nearest(x.hi * math.Log2E)
	r, series := x.add(ln2.times(-exp)), one
	for n := 24.0; n > 0; n-- {
		series = series.mul(r).div(wide{hi: n}).plus(1)
	}
	return series, int(exp)
}

// slowLog returns the logarithm of a number near 1, to about 100 bits.
func slowLog(x float64) wide {
	s := sum(x, -1).div(sum(x, 1))
	square, series := s.mul(s), wide{}
	for n := 45.0; n > 0; n -= 2 {
		series = series.mul(square).add(one.div(wide{hi: n}))
	}
	return series.mul(s).scale(2)
}

// expTable holds 2**(i/steps).
var expTable = lazy.Value[*[steps]wide]{Make: func() *[steps]wide {
	table := new([steps]wide)
	for i := range table {
		fraction, exp := slowExp(ln2.times(float64(i) / steps))
		table[i] = fraction.scale(powerOfTwo(exp))
	}
	return table
}}

// A logEntry holds the rough inverse of i/steps, and minus its logarithm.
type logEntry struct {
	inverse float64
	log     wide
}

var logTable = lazy.Value[*[steps*3/2 + 1]logEntry]{Make: func() *[steps*3/2 + 1]logEntry {
	table := new([steps*3/2 + 1]logEntry)
	for i := steps * 3 / 4; i < len(table); i++ {
		inverse := steps / float64(i)
		table[i] = logEntry{inverse, slowLog(inverse).neg()}
	}
	return table
}}

// wideExp returns e**x as a fraction and a power of two, to about 70 bits.
func wideExp(x wide) (wide, int) {
	k := nearest(x.hi * (steps * math.Log2E))
	r := sum(math.FMA(-k, ln2.hi/steps, x.hi), math.FMA(-k, ln2.lo/steps, x.lo))
	curve := math.FMA(horner4(r.hi, 1.0/6, 1.0/24, 1.0/120, 1.0/720), r.hi, 0.5)
	tail := math.FMA(r.hi*r.hi, curve, r.lo)
	base := expTable.Get()[int(k)&(steps-1)]
	linear := product(base.hi, r.hi)
	head := orderedSum(base.hi, linear.hi)
	small := head.lo + linear.lo + math.FMA(base.lo, r.hi, base.lo)
	return orderedSum(head.hi, math.FMA(base.hi, tail, small)), int(k) >> 8
}

// split writes a positive x as fraction * 2**exp, with the fraction in [0.75, 1.5).
func split(x float64) (fraction, exp float64) {
	if x < 0x1p-1022 {
		x, exp = x*0x1p54, -54
	}
	bits := int64(math.Float64bits(x))
	shift := (bits - int64(math.Float64bits(0.75))) >> 52
	return math.Float64frombits(uint64(bits - shift<<52)), exp + float64(shift)
}

// wideLog returns the logarithm of a positive, finite x, to about 69 bits.
func wideLog(x float64) wide {
	fraction, exp := split(x)
	entry := &logTable.Get()[int(math.FMA(fraction, steps, 0.5))]
	near1 := product(fraction, entry.inverse)
	r := orderedSum(near1.hi-1, near1.lo)
	square := product(r.hi, r.hi)
	curve := horner4(r.hi, 1.0/3, -1.0/4, 1.0/5, horner4(r.hi, -1.0/6, 1.0/7, -1.0/8, 1.0/9))
	head := orderedSum(r.hi, float64(-0.5*square.hi))
	small := math.FMA(-0.5, square.lo, math.FMA(-r.hi, r.lo, r.lo)) + head.lo
	series := wide{head.hi, math.FMA(square.hi*r.hi, curve, small)}
	return ln2.times(exp).add(entry.log).add(series)
}

func (x wide) log() wide { return wideLog(x.hi).plus(x.lo / x.hi) }

// Pow returns x**y, with the special cases of C's pow.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case x == 0 || x == 1 || y == 0 || !finite(x) || !finite(y) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Abs(y) < 0x1p53 && int64(y)&1 != 0:
		return -Pow(-x, y)
	case x < 0:
		return Pow(-x, y)
	}
	log := wideLog(x)
	if rough := log.hi * y; math.Abs(rough) > expLimit {
		return math.Exp(rough)
	}
	z := log.times(y)
	fraction, exp := wideExp(z)
	doubt := math.FMA(math.Abs(z.hi), 0x1p-66, 0x1p-66)
	if fraction.hi+(fraction.lo+doubt) == fraction.hi+(fraction.lo-doubt) && exp > -1022 {
		return fraction.ldexp(exp)
	}
	return slowPow(x, y)
}

// slowPow settles results that lie close to halfway between two floats.
func slowPow(x, y float64) float64 {
	near1, shift := split(x)
	fraction, exp := slowExp(ln2.times(shift).add(slowLog(near1)).times(y))
	// Either neighbour of a true tie is as near, and C libraries pick by accident.
	// Rounding up agrees with glibc on the tie that programs meet, 10.0**23.
	return fraction.plus(0x1p-90).ldexp(exp)
}

// Exp returns e**x.
func Exp(x float64) float64 {
	if math.Abs(x) < expLimit {
		fraction, exp := wideExp(wide{hi: x})
		return fraction.ldexp(exp)
	}
	return math.Exp(x)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 { return scaledLog(x, one) }

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 { return scaledLog(x, log2E) }

func scaledLog(x float64, factor wide) float64 {
	if x > 0 && finite(x) {
		return wideLog(x).mul(factor).hi
	}
	return math.Log(x)
}
