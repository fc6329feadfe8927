package random

// Each method consumes random numbers as its published algorithm does, which
// fixes the sequence for a seed. Conversions keep products from being fused.

import (
	"math"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/num/libm"
	"github.com/pyc/pyc/vm/internal/core"
)

const (
	normalRatio  = 1.7155277699214135 // 4 * exp(-1/2) / sqrt(2)
	gammaSqueeze = 2.504077396776274  // 1 + log(4.5)
	turn         = 2 * math.Pi
)

// variate makes a method of a distribution with two parameters.
//
//go:noinline
func variate(draw func(s source, a, b float64) float64) core.Func {
	return method(func(s source, args []core.Value) core.Value {
		return core.Float(draw(s, args[0].Float(), args[1].Float()))
	})
}

// line returns base + slope*x.
func line(base, slope, x float64) float64 { return base + float64(slope*x) }

func (s source) divide(x, y float64) float64 {
	return s.Float(s.Binary(core.TrueDiv, core.Float(x), core.Float(y)))
}

// exponential draws with a mean of one.
func (s source) exponential() float64 { return -libm.Log(1 - s.float()) }

// between returns a + (b - a) * fraction, for any kind of number.
func (s source) between(a, b core.Value, fraction float64) core.Value {
	width := s.Binary(core.Sub, b, a)
	if (a.IsFloat() || a.IsSmallInt()) && (width.IsFloat() || width.IsSmallInt()) {
		return core.Float(s.Float(a) + float64(s.Float(width)*fraction))
	}
	return s.Binary(core.Add, a, s.Binary(core.Mul, width, core.Float(fraction)))
}

func uniform(s source, args []core.Value) core.Value { return s.between(args[0], args[1], s.float()) }

func triangular(s source, args []core.Value) core.Value {
	low, high, u, peak := args[0], args[1], s.float(), 0.5
	if !args[2].IsNone() {
		peak = s.Float(s.Binary(core.TrueDiv, s.Binary(core.Sub, args[2], low), s.Binary(core.Sub, high, low)))
		if s.Catch(core.ZeroDivisionError) {
			return low
		}
	}
	if u > peak {
		return s.between(high, low, math.Sqrt((1-u)*(1-peak)))
	}
	return s.between(low, high, math.Sqrt(u*peak))
}

func expoVariate(s source, args []core.Value) core.Value {
	return core.Float(s.divide(s.exponential(), args[0].Float()))
}

func paretoVariate(s source, args []core.Value) core.Value {
	return s.Binary(core.Pow, core.Float(1-s.float()), core.Float(s.divide(-1, args[0].Float())))
}

func weibull(s source, scale, shape float64) float64 {
	return scale * libm.Pow(s.exponential(), s.divide(1, shape))
}

// gauss is the Box-Muller transform.
func gauss(s source, mean, deviation float64) float64 {
	spare := &core.As[random](s.self).gaussNext
	if z := *spare; z.Given() {
		*spare = core.None
		return line(mean, deviation, s.Float(z))
	}
	angle := s.float() * turn
	radius := math.Sqrt(2 * s.exponential())
	*spare = core.Float(libm.Sin(angle) * radius)
	return line(mean, deviation, libm.Cos(angle)*radius)
}

// normal is Kinderman and Monahan's ratio of uniforms.
func normal(s source, mean, deviation float64) float64 {
	for s.Going() {
		u, v := s.float(), 1-s.float()
		if z := normalRatio * (u - 0.5) / v; z*z/4 <= -libm.Log(v) {
			return line(mean, deviation, z)
		}
	}
	return 0
}

func logNormal(s source, mean, deviation float64) float64 {
	return libm.Exp(normal(s, mean, deviation))
}

// vonMises is Best and Fisher's method.
func vonMises(s source, mean, concentration float64) float64 {
	if concentration <= 1e-6 {
		return turn * s.float()
	}
	half := 0.5 / concentration
	r := half + math.Sqrt(line(1, half, half))
	for s.Going() {
		z := libm.Cos(math.Pi * s.float())
		if d, u := z/(r+z), s.float(); u < line(1, -d, d) || u <= (1-d)*libm.Exp(d) {
			offset := libm.Acos((1/r + z) / line(1, 1/r, z))
			if s.float() <= 0.5 {
				offset = -offset
			}
			return num.FloatMod(mean+offset, turn)
		}
	}
	return 0
}

func gamma(s source, shape, scale float64) float64 {
	switch {
	case shape <= 0 || scale <= 0:
		s.Raise(core.ValueError, "gammavariate: alpha and beta must be > 0.0")
		return 0
	case shape > 1:
		return s.gammaByCheng(shape) * scale
	case shape == 1:
		return s.exponential() * scale
	}
	return s.gammaByAhrensDieter(shape) * scale
}

func (s source) gammaByCheng(shape float64) float64 {
	root := math.Sqrt(2*shape - 1)
	for s.Going() {
		u := s.float()
		if u <= 1e-7 || u >= 0.9999999 {
			continue
		}
		z, v := u*u*(1-s.float()), libm.Log(u/(1-u))/root
		x := float64(shape * libm.Exp(v))
		if r := line(shape-2*math.Ln2, shape+root, v) - x; line(r+gammaSqueeze, -4.5, z) >= 0 || r >= libm.Log(z) {
			return x
		}
	}
	return 0
}

func (s source) gammaByAhrensDieter(shape float64) float64 {
	for bound := (math.E + shape) / math.E; s.Going(); {
		if p := float64(bound * s.float()); p <= 1 {
			if x := libm.Pow(p, 1/shape); s.float() <= libm.Exp(-x) {
				return x
			}
		} else if x := -libm.Log((bound - p) / shape); s.float() <= libm.Pow(x, shape-1) {
			return x
		}
	}
	return 0
}

func beta(s source, a, b float64) float64 {
	draw := func(shape float64) float64 {
		return s.Float(s.Method(s.self, "gammavariate", core.Float(shape), core.Float(1)))
	}
	x := draw(a)
	if x == 0 {
		return 0
	}
	return x / (x + draw(b))
}

// binomialVariate takes any number for n, such as 1e6, and the result may have its type.
func binomialVariate(s source, args []core.Value) core.Value {
	n, p := args[0], args[1].Float()
	successes := func(p float64) core.Value {
		return s.Call(core.IntType.Value(), core.Float(s.binomial(s.Float(n), p)))
	}
	switch {
	case s.Test(n, core.Lt, core.Int(0)):
		return s.Raise(core.ValueError, "n must be non-negative")
	case p < 0 || p > 1 || math.IsNaN(p):
		return s.Raise(core.ValueError, "p must be in the range 0.0 <= p <= 1.0")
	case p == 0:
		return core.Int(0)
	case p == 1:
		return n
	case s.Equal(n, core.Int(1)):
		return core.Int(core.Bool(s.float() < p).Int())
	case p > 0.5:
		return s.Binary(core.Sub, n, successes(1-p))
	default:
		return successes(p)
	}
}

// binomial skips from one success to the next while few are expected (Devroye).
func (s source) binomial(n, p float64) (successes float64) {
	if n*p >= 10 {
		return s.binomialByHormann(n, p)
	}
	for trials, rate := 0.0, libm.Log2(1-p); rate != 0 && s.Going(); successes++ {
		if trials += math.Floor(libm.Log2(s.float())/rate) + 1; trials > n {
			break
		}
	}
	return successes
}

// binomialByHormann is transformed rejection with a squeeze.
func (s source) binomialByHormann(n, p float64) float64 {
	deviation, mode := math.Sqrt(n*p*(1-p)), math.Floor((n+1)*p)
	b := line(1.15, 2.53, deviation)
	a := line(line(-0.0873, 0.0248, b), 0.01, p)
	logWays := func(k float64) float64 {
		chosen, _ := math.Lgamma(k + 1)
		others, _ := math.Lgamma(n - k + 1)
		return -chosen - others
	}
	for s.Going() {
		u := s.float() - 0.5
		edge := 0.5 - math.Abs(u)
		k := math.Floor(line(line(0.5, n, p), 2*a/edge+b, u))
		if k < 0 || k > n {
			continue
		}
		v := s.float()
		if edge >= 0.07 && v <= 0.92-4.2/b {
			return k
		}
		v *= (2.83 + 5.1/b) * deviation / (a/(edge*edge) + b)
		if libm.Log(v) <= line(logWays(k)-logWays(mode), k-mode, libm.Log(p/(1-p))) {
			return k
		}
	}
	return 0
}
