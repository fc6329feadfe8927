// Package cmath is the cmath module.
package cmath

import (
	"cmp"
	"math"
	"math/cmplx"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/num/libm"
	"github.com/pyc/pyc/vm/internal/core"
	realmath "github.com/pyc/pyc/vm/internal/lib/math"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// A function takes the real and the imaginary part of its argument.
type function func(x, y float64) (complex128, error)

// withPlainNaNs drops the sign and the payload of a NaN, which arithmetic leaves to the processor.
func withPlainNaNs(z complex128) complex128 {
	if math.IsNaN(real(z)) {
		z = complex(num.NaN(), imag(z))
	}
	if math.IsNaN(imag(z)) {
		z = complex(real(z), num.NaN())
	}
	return z
}

//go:noinline
func ofComplex(name, doc string, f func(t *core.Thread, x, y float64) (core.Value, error)) core.Def {
	return core.Def{Sig: name + "(z, /)", Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		z, err := numbers.ToComplex(t, args[0])
		if err != nil {
			return core.Value{}, err
		}
		return f(t, real(z), imag(z))
	}}
}

//go:noinline
func unary(name string, f function, doc string) core.Def {
	return ofComplex(name, doc, func(t *core.Thread, x, y float64) (core.Value, error) {
		z, err := f(x, y)
		if err != nil {
			return core.Value{}, err
		}
		return t.NewComplex(withPlainNaNs(z)), nil
	})
}

// circular defines -i f(iz), for a hyperbolic function f.
//
//go:noinline
func circular(name string, f function, doc string) core.Def {
	return ofComplex(name, doc, func(t *core.Thread, x, y float64) (core.Value, error) {
		z, err := f(-y, x)
		if err != nil {
			return core.Value{}, err
		}
		z = withPlainNaNs(z)
		return t.NewComplex(complex(imag(z), -real(z))), nil
	})
}

func predicate(name string, test func(x, y float64) bool, doc string) core.Def {
	return ofComplex(name, doc, func(_ *core.Thread, x, y float64) (core.Value, error) { return core.Bool(test(x, y)), nil })
}

func logOf(t *core.Thread, v core.Value) (complex128, error) {
	z, err := numbers.ToComplex(t, v)
	if err != nil {
		return 0, err
	}
	z, err = log(real(z), imag(z))
	return withPlainNaNs(z), err
}

func logarithm(t *core.Thread, args []core.Value) (core.Value, error) {
	z, err := logOf(t, args[0])
	if !args[1].Absent() && err == nil {
		var base complex128
		if base, err = logOf(t, args[1]); err == nil && base == 0 {
			err = realmath.DomainError()
		}
		z = num.ComplexRules{}.Div(z, base)
	}
	if err != nil {
		return core.Value{}, err
	}
	return t.NewComplex(z), nil
}

func polar(t *core.Thread, x, y float64) (core.Value, error) {
	radius := libm.Hypot(x, y)
	if isInf(radius) && finite(x, y) {
		return core.Value{}, realmath.RangeError()
	}
	return t.NewTuple(core.Float(radius), core.Float(libm.Atan2(y, x))), nil
}

func rect(t *core.Thread, args []core.Value) (core.Value, error) {
	radius, angle := args[0].Float(), args[1].Float()
	if isInf(angle) && radius != 0 && !math.IsNaN(radius) {
		return core.Value{}, realmath.DomainError()
	}
	return t.NewComplex(withPlainNaNs(fromPolar(radius, angle))), nil
}

func isClose(t *core.Thread, args []core.Value) (core.Value, error) {
	a, aErr := numbers.ToComplex(t, args[0])
	b, bErr := numbers.ToComplex(t, args[1])
	if err := cmp.Or(aErr, bErr); err != nil {
		return core.Value{}, err
	}
	return realmath.IsClose(a, b, args[2], args[3])
}

// Module defines the cmath module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "cmath",
		Doc:  "Mathematical functions of complex numbers.",
		Init: func(t *core.Thread, m *core.Module) error {
			m.SetAll(t, realmath.Constants())
			m.Set(t, "infj", t.NewComplex(complex(0, inf())))
			m.Set(t, "nanj", t.NewComplex(complex(0, num.NaN())))
			return nil
		},
		Funcs: []core.Def{
			unary("acos", acos, "Return the arc cosine of z."),
			unary("acosh", acosh, "Return the inverse hyperbolic cosine of z."),
			circular("asin", asinh, "Return the arc sine of z."),
			unary("asinh", asinh, "Return the inverse hyperbolic sine of z."),
			circular("atan", atanh, "Return the arc tangent of z."),
			unary("atanh", atanh, "Return the inverse hyperbolic tangent of z."),
			unary("cos", func(x, y float64) (complex128, error) { return cosh(-y, x) }, "Return the cosine of z."),
			unary("cosh", cosh, "Return the hyperbolic cosine of z."),
			unary("exp", exp, "Return e to the power z."),
			unary("log10", log10, "Return the logarithm of z to the base 10."),
			circular("sin", sinh, "Return the sine of z."),
			unary("sinh", sinh, "Return the hyperbolic sine of z."),
			unary("sqrt", func(x, y float64) (complex128, error) { return sqrt(x, y), nil }, "Return the square root of z."),
			circular("tan", tanh, "Return the tangent of z."),
			unary("tanh", tanh, "Return the hyperbolic tangent of z."),
			predicate("isfinite", finite, "Test that both parts of z are finite."),
			predicate("isinf", func(x, y float64) bool { return cmplx.IsInf(complex(x, y)) }, "Test that a part of z is infinite."),
			predicate("isnan", func(x, y float64) bool { return math.IsNaN(x) || math.IsNaN(y) }, "Test that a part of z is a NaN."),
			ofComplex("polar", "Return the length and the angle of z.", polar),
			ofComplex("phase", "Return the angle of z.", func(_ *core.Thread, x, y float64) (core.Value, error) {
				return core.Float(libm.Atan2(y, x)), nil
			}),
			{Sig: "log(z, base=?, /)", Fn: logarithm, Doc: "Return the logarithm of z, to the base e by default."},
			{Sig: "rect(r: float, phi: float, /)", Fn: rect, Doc: "Return the number with a length and an angle."},
			{Sig: "isclose(a, b, " + realmath.Tolerances + ")", Fn: isClose, Doc: "Test that a and b differ by no more than either tolerance."},
		},
	}
}
