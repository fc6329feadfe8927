// Package math is the math module.
package math

import (
	"math"
	"math/big"
	"math/cmplx"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/num/libm"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// DomainError returns the error for an argument at which a function is not defined.
func DomainError() error { return core.ValueError.Errorf("math domain error") }

// RangeError returns the error for a result that is too large.
func RangeError() error { return core.OverflowError.Errorf("math range error") }

// checked returns the result z of a function of x and y, unless it signals an error.
// An infinity from finite arguments is a pole, if isPole is set, or else an overflow.
func checked(z, x, y float64, isPole bool) (core.Value, error) {
	switch {
	case num.IsFinite(z) || math.IsNaN(x) || math.IsNaN(y):
	case math.IsNaN(z):
		return core.Value{}, DomainError()
	case !num.IsFinite(x) || !num.IsFinite(y):
	case isPole:
		return core.Value{}, DomainError()
	default:
		return core.Value{}, RangeError()
	}
	return core.Float(z), nil
}

func toFloat(t *core.Thread, v core.Value) (float64, error) {
	if v.IsFloat() {
		return v.Float(), nil
	}
	return t.ToFloat(v)
}

// ofFloat defines a function of one float. It converts the argument itself,
// which spares the call the general binding.
//
//go:noinline
func ofFloat(name, doc string, f func(t *core.Thread, x float64) (core.Value, error)) core.Def {
	return core.Def{Sig: name + "(x, /)", Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		x, err := toFloat(t, args[0])
		if err != nil {
			return core.Value{}, err
		}
		return f(t, x)
	}}
}

// unary defines a function from floats to floats. Its poles are at whole numbers up to lastPole.
//
//go:noinline
func unary(name string, f func(float64) float64, lastPole float64, doc string) core.Def {
	return core.Def{Sig: name + "(x, /)", Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		x, err := toFloat(t, args[0])
		if err != nil {
			return core.Value{}, err
		}
		z := f(x)
		if num.IsFinite(z) {
			return core.Float(z), nil
		}
		return checked(z, x, 0, x <= lastPole && x == math.Trunc(x))
	}}
}

func noPoles() float64 { return math.Inf(-1) }

//go:noinline
func binary(sig string, f func(x, y float64) float64, doc string) core.Def {
	return core.Def{Sig: sig, Doc: doc, Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
		x, y := args[0].Float(), args[1].Float()
		return checked(f(x, y), x, y, x == 0)
	}}
}

//go:noinline
func predicate(name string, test func(float64) bool, doc string) core.Def {
	return ofFloat(name, doc, func(_ *core.Thread, x float64) (core.Value, error) { return core.Bool(test(x)), nil })
}

func scaling(name string, factor float64, doc string) core.Def {
	return ofFloat(name, doc, func(_ *core.Thread, x float64) (core.Value, error) { return core.Float(x * factor), nil })
}

// rounding defines floor, ceil or trunc, which ask the argument first.
func rounding(name string, round func(float64) float64, doc string) core.Def {
	special := core.Intern("__" + name + "__")
	return core.Def{Sig: name + "(x, /)", Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		if x := args[0]; !x.IsFloat() {
			if found := x.Type().Lookup(special); !found.Absent() {
				return t.CallFound(found, x)
			}
			if name == "trunc" {
				return core.Value{}, core.TypeError.Errorf("type %s doesn't define __trunc__ method", x.TypeName())
			}
		}
		x, err := toFloat(t, args[0])
		if err != nil {
			return core.Value{}, err
		}
		return numbers.Truncate(t, round(x))
	}}
}

// logOf takes a logarithm, even of an int that is too large for a float.
func logOf(t *core.Thread, v core.Value, log func(float64) float64) (float64, error) {
	x, err := toFloat(t, v)
	if n, isInt := v.AsInt(); isInt && err != nil {
		if numbers.Sign(n) < 0 {
			return 0, DomainError()
		}
		fraction := new(big.Float).SetPrec(53).SetInt(n.BigInt())
		exp := fraction.MantExp(fraction)
		x, _ = fraction.Float64()
		return log(x) + float64(log(2)*float64(exp)), nil
	}
	if err == nil && x <= 0 {
		err = DomainError()
	}
	return log(x), err
}

//go:noinline
func logarithm(log func(float64) float64) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		z, err := logOf(t, args[0], log)
		switch {
		case err != nil:
			return core.Value{}, err
		case len(args) == 1 || args[1].Absent():
			return core.Float(z), nil
		}
		base, err := logOf(t, args[1], log)
		if err != nil {
			return core.Value{}, err
		}
		return t.Binary(core.TrueDiv, core.Float(z), core.Float(base))
	}
}

func lgamma(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Inf(1)
	}
	if size := math.Abs(x); size < 1e-20 { // where Go's logarithm misreads subnormals
		return -libm.Log(size)
	}
	z, _ := math.Lgamma(x)
	return z
}

func ulp(x float64) float64 {
	if x = math.Abs(x); x == math.MaxFloat64 {
		return x - math.Nextafter(x, 0)
	} else if !num.IsFinite(x) {
		return x
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

func frexp(t *core.Thread, x float64) (core.Value, error) {
	fraction, exp := math.Frexp(x)
	return t.NewTuple(core.Float(fraction), core.Int(exp)), nil
}

func modf(t *core.Thread, x float64) (core.Value, error) {
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return t.NewTuple(core.Float(fraction), core.Float(whole)), nil
}

func ldexp(t *core.Thread, args []core.Value) (core.Value, error) {
	if !args[1].Is(core.IntType) {
		return core.Value{}, core.TypeError.Errorf("Expected an int as second argument to ldexp.")
	}
	const beyondAnyFloat = 1 << 12
	exp, _ := t.ToIndex(args[1], nil)
	x := args[0].Float()
	return checked(math.Ldexp(x, min(max(exp, -beyondAnyFloat), beyondAnyFloat)), x, 0, false)
}

func fma(_ *core.Thread, args []core.Value) (core.Value, error) {
	x, y, z := args[0].Float(), args[1].Float(), args[2].Float()
	switch result := math.FMA(x, y, z); {
	case math.IsNaN(result) && !math.IsNaN(x) && !math.IsNaN(y) && !math.IsNaN(z):
		return core.Value{}, core.ValueError.Errorf("invalid operation in fma")
	case math.IsInf(result, 0) && num.IsFinite(x) && num.IsFinite(y) && num.IsFinite(z):
		return core.Value{}, core.OverflowError.Errorf("overflow in fma")
	default:
		return core.Float(result), nil
	}
}

func nextAfter(t *core.Thread, args []core.Value) (core.Value, error) {
	x, y, steps := args[0].Float(), args[1].Float(), uint64(1)
	if !args[2].IsNone() {
		n, err := t.Index(args[2])
		switch {
		case err != nil:
			return core.Value{}, err
		case numbers.Sign(n) < 0:
			return core.Value{}, core.ValueError.Errorf("steps must be a non-negative integer")
		case n.BigInt().IsUint64():
			steps = n.BigInt().Uint64()
		default:
			steps = math.MaxUint64
		}
	}
	// Floats are in the order of their bits, taken as a sign and a magnitude.
	rank := func(f float64) int64 { return int64(math.Float64bits(math.Abs(f))) * int64(math.Copysign(1, f)) }
	from, to := rank(x), rank(y)
	switch {
	case steps == 0 || math.IsNaN(x):
		return core.Float(x), nil
	case math.IsNaN(y) || from == to && x == 0 || steps > uint64(max(from, to)-min(from, to)):
		return core.Float(y), nil
	case from > to:
		steps = -steps
	}
	reached := from + int64(steps)
	if reached != 0 {
		x = float64(reached)
	}
	return core.Float(math.Copysign(math.Float64frombits(num.Magnitude(reached)), x)), nil
}

// IsClose compares two numbers as isclose does. Its tolerances are floats.
func IsClose(a, b complex128, relative, absolute core.Value) (core.Value, error) {
	size := func(z complex128) float64 {
		if imag(z) == 0 {
			return math.Abs(real(z))
		}
		return libm.Hypot(real(z), imag(z))
	}
	switch {
	case relative.Float() < 0 || absolute.Float() < 0:
		return core.Value{}, core.ValueError.Errorf("tolerances must be non-negative")
	case a == b || cmplx.IsInf(a) || cmplx.IsInf(b):
		return core.Bool(a == b), nil
	}
	gap := size(a - b)
	return core.Bool(gap <= relative.Float()*max(size(a), size(b)) || gap <= absolute.Float()), nil
}

// Tolerances are the last parameters of isclose.
const Tolerances = "*, rel_tol: float = 1e-09, abs_tol: float = 0.0"

// Constants returns the floats that math and cmath both have.
func Constants() map[string]core.Value {
	return map[string]core.Value{
		"pi": core.Float(math.Pi), "e": core.Float(math.E), "tau": core.Float(2 * math.Pi),
		"inf": core.Float(math.Inf(1)), "nan": core.Float(num.NaN()),
	}
}

// Module defines the math module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "math",
		Doc:  "Mathematical functions of real numbers.",
		Init: func(t *core.Thread, m *core.Module) error {
			m.SetAll(t, Constants())
			return nil
		},
		Funcs: []core.Def{
			unary("acos", libm.Acos, noPoles(), "Return the arc cosine of x, in radians."),
			unary("acosh", libm.Acosh, noPoles(), "Return the inverse hyperbolic cosine of x."),
			unary("asin", libm.Asin, noPoles(), "Return the arc sine of x, in radians."),
			unary("asinh", libm.Asinh, noPoles(), "Return the inverse hyperbolic sine of x."),
			unary("atan", libm.Atan, noPoles(), "Return the arc tangent of x, in radians."),
			unary("atanh", math.Atanh, 1, "Return the inverse hyperbolic tangent of x."),
			unary("cbrt", math.Cbrt, noPoles(), "Return the cube root of x."),
			unary("cos", libm.Cos, noPoles(), "Return the cosine of x radians."),
			unary("cosh", libm.Cosh, noPoles(), "Return the hyperbolic cosine of x."),
			unary("erf", math.Erf, noPoles(), "Return the error function at x."),
			unary("erfc", math.Erfc, noPoles(), "Return the complementary error function at x."),
			unary("exp", libm.Exp, noPoles(), "Return e to the power x."),
			unary("exp2", func(x float64) float64 { return libm.Pow(2, x) }, noPoles(), "Return 2 to the power x."),
			unary("expm1", math.Expm1, noPoles(), "Return exp(x) - 1, accurately for a small x."),
			unary("fabs", math.Abs, noPoles(), "Return the absolute value of x, as a float."),
			unary("gamma", libm.Gamma, 0, "Return the gamma function at x."),
			unary("lgamma", lgamma, 0, "Return the logarithm of the absolute value of gamma(x)."),
			unary("log1p", math.Log1p, -1, "Return log(1 + x), accurately for a small x."),
			unary("sin", libm.Sin, noPoles(), "Return the sine of x radians."),
			unary("sinh", libm.Sinh, noPoles(), "Return the hyperbolic sine of x."),
			unary("sqrt", math.Sqrt, noPoles(), "Return the square root of x."),
			unary("tan", libm.Tan, noPoles(), "Return the tangent of x radians."),
			unary("tanh", libm.Tanh, noPoles(), "Return the hyperbolic tangent of x."),
			unary("ulp", ulp, noPoles(), "Return the value of the last bit of x."),
			scaling("degrees", 180/math.Pi, "Convert radians to degrees."),
			scaling("radians", math.Pi/180, "Convert degrees to radians."),
			rounding("ceil", math.Ceil, "Return the least integer that is at least x."),
			rounding("floor", math.Floor, "Return the greatest integer that is at most x."),
			rounding("trunc", math.Trunc, "Return x without its fraction, as an integer."),
			predicate("isfinite", num.IsFinite, "Test that x is neither infinite nor a NaN."),
			predicate("isinf", func(x float64) bool { return math.IsInf(x, 0) }, "Test that x is infinite."),
			predicate("isnan", math.IsNaN, "Test that x is a NaN."),
			ofFloat("frexp", "Return m and e such that x == m * 2**e, with 0.5 <= abs(m) < 1.", frexp),
			ofFloat("modf", "Return the fraction and the whole part of x.", modf),
			binary("atan2(y: float, x: float, /)", libm.Atan2, "Return the angle of the point (x, y), in radians."),
			binary("copysign(x: float, y: float, /)", math.Copysign, "Return x with the sign of y."),
			binary("fmod(x: float, y: float, /)", num.Fmod, "Return the remainder that has the sign of x."),
			binary("pow(x: float, y: float, /)", libm.Pow, "Return x to the power y, as a float."),
			binary("remainder(x: float, y: float, /)", math.Remainder, "Return x less the nearest multiple of y."),
			{Sig: "log(x, base=?, /)", Fn: logarithm(libm.Log), Doc: "Return the logarithm of x, to the base e by default."},
			{Sig: "log2(x, /)", Fn: logarithm(libm.Log2), Doc: "Return the logarithm of x to the base 2."},
			{Sig: "log10(x, /)", Fn: logarithm(libm.Log10), Doc: "Return the logarithm of x to the base 10."},
			{Sig: "ldexp(x: float, i, /)", Fn: ldexp, Doc: "Return x * 2**i."},
			{Sig: "fma(x: float, y: float, z: float, /)", Fn: fma, Doc: "Return x * y + z, rounded once."},
			{Sig: "nextafter(x: float, y: float, /, *, steps=None)", Fn: nextAfter, Doc: "Return the next float from x towards y."},
			{
				Sig: "isclose(a: float, b: float, " + Tolerances + ")", Doc: "Test that a and b differ by no more than either tolerance.",
				Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
					return IsClose(complex(args[0].Float(), 0), complex(args[1].Float(), 0), args[2], args[3])
				},
			},

			{Sig: "dist(p, q, /)", Fn: dist, Doc: "Return the distance between two points."},
			{Sig: "fsum(seq, /)", Fn: fsum, Doc: "Return the sum of some numbers, rounded once."},
			{Sig: "hypot(*coordinates)", Fn: hypot, Doc: "Return the distance of a point from the origin."},
			{Sig: "prod(iterable, /, *, start=1)", Fn: prod, Doc: "Return the product of start and the items."},
			{Sig: "sumprod(p, q, /)", Fn: sumProd, Doc: "Return the sum of the products of corresponding items."},

			{Sig: "comb(n, k, /)", Fn: comb, Doc: "Count the ways to choose k of n items, without order."},
			{Sig: "factorial(n, /)", Fn: factorial, Doc: "Return n!."},
			{Sig: "gcd(*integers)", Fn: reducer(0, numbers.GCD), Doc: "Return the greatest common divisor."},
			{Sig: "isqrt(n, /)", Fn: isqrt, Doc: "Return the whole part of the square root of n."},
			{Sig: "lcm(*integers)", Fn: reducer(1, lcm), Doc: "Return the least common multiple."},
			{Sig: "perm(n, k=None, /)", Fn: perm, Doc: "Count the ways to choose k of n items, in order."},
		},
	}
}
