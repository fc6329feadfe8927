package libm

import "math"

var (
	pi        = wide{2 * halfPi1, 2 * halfPi2}
	rootTwoPi = wide{0x1.40d931ff62706p1, math.Sqrt2*math.SqrtPi - 0x1.40d931ff62706p1}

	twelfth       = wide{1.0 / 12, 1.0/12 - 0x1.5555555555555p-4}
	minusOne360th = wide{-1.0 / 360, 0x1.6c16c16c16c17p-9 - 1.0/360}
)

// Gamma returns the gamma function at x.
func Gamma(x float64) float64 {
	const outOfRange = 200
	switch {
	case x <= 0 && x == math.Trunc(x) || math.Abs(x) < 0x1p-60 || !(x < outOfRange):
		return math.Gamma(x)
	case x > 0:
		fraction, exp := wideGamma(x)
		return fraction.ldexp(exp)
	}
	// Γ(x) Γ(-x) = -π / (x sin πx)
	turns := math.Round(2 * x)
	sin := shiftedSin(pi.times(x-turns/2), int(int64(turns)&3))
	if x < -outOfRange {
		return math.Copysign(0, sin.hi)
	}
	fraction, exp := wideGamma(-x)
	fraction = pi.div(fraction.mul(sin).times(-x * math.Copysign(1, sin.hi)))
	return math.Copysign(fraction.normalized(-exp), sin.hi)
}

// normalized is ldexp for an x of any size.
func (x wide) normalized(exp int) float64 {
	shift := math.Ilogb(x.hi)
	return x.scale(powerOfTwo(-shift)).ldexp(exp + shift)
}

// wideGamma steps a positive x up to where Stirling's series is accurate.
func wideGamma(x float64) (wide, int) {
	z, skipped := wide{hi: x}, one
	for n := 0.0; z.hi < 12; z = sum(x, n) { // two steps at a time, which the processor overlaps
		skipped, n = skipped.mul(z.mul(sum(x, n+1))), n+2
	}
	inverse := one.div(z)
	square := inverse.mul(inverse)
	s := square.hi
	tail := horner4(s, 1.0/1260, -1.0/1680, 1.0/1188, horner4(s, -691.0/360360, 1.0/156, -3617.0/122400,
		horner4(s, 43867.0/244188, -174611.0/125400, 77683.0/5796, -236364091.0/1506960)))
	series := twelfth.add(minusOne360th.plus(float64(s * tail)).mul(square)).mul(inverse)
	fraction, exp := wideExp(z.plus(-0.5).mul(z.log()).add(z.neg()).add(series))
	fraction = fraction.mul(rootTwoPi).div(skipped)
	shift := math.Ilogb(fraction.hi)
	return fraction.scale(powerOfTwo(-shift)), exp + shift
}
