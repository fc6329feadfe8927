package numbers

import (
	"cmp"
	"errors"
	"math"
	"math/cmplx"
	"strings"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/num/libm"
	"github.com/pyc/pyc/vm/internal/core"
)

var (
	nameComplex  = core.Intern("__complex__")
	complexRules num.ComplexRules // the zero rules are those of the runtime's CPython
)

func complexOf(self core.Value) complex128 { return core.As[core.Complex](self).C }

func plainComplex(t *core.Thread, self core.Value) (core.Value, error) {
	if self.Type() == core.ComplexType {
		return self, nil
	}
	return t.NewComplex(complexOf(self)), nil
}

// asComplex returns the value of a complex, a float or an int. It runs no Python code.
func asComplex(v core.Value) (z complex128, ok bool, err error) {
	if c := core.As[core.Complex](v); c != nil {
		return c.C, true, nil
	}
	f, ok, err := asReal(v)
	return complex(f, 0), ok, err
}

//go:noinline
func complexSlot(f func(t *core.Thread, x, y complex128) (core.Value, error)) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		x, xOK, xErr := asComplex(a)
		y, yOK, yErr := asComplex(b)
		switch {
		case !xOK || !yOK:
			return core.NotImplemented, nil
		case xErr != nil || yErr != nil:
			return core.Value{}, cmp.Or(xErr, yErr)
		}
		return f(t, x, y)
	}
}

//go:noinline
func plainComplexSlot(f func(x, y complex128) complex128) core.BinaryFunc {
	mixed := complexSlot(func(t *core.Thread, x, y complex128) (core.Value, error) { return t.NewComplex(f(x, y)), nil })
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		if a.Type() != core.ComplexType || b.Type() != core.ComplexType {
			return mixed(t, a, b)
		}
		return t.NewComplex(f(complexOf(a), complexOf(b))), nil
	}
}

func complexDiv(t *core.Thread, x, y complex128) (core.Value, error) {
	if y == 0 {
		return core.Value{}, core.ZeroDivisionError.Errorf("complex division by zero")
	}
	return t.NewComplex(complexRules.Div(x, y)), nil
}

func complexPow(t *core.Thread, x, y complex128) (core.Value, error) {
	switch z, err := complexRules.Pow(x, y); {
	case err == nil:
		return t.NewComplex(z), nil
	case errors.Is(err, num.ErrZeroDivision):
		return core.Value{}, core.ZeroDivisionError.Errorf("0.0 to a negative or complex power")
	}
	return core.Value{}, core.OverflowError.Errorf("complex exponentiation")
}

func complexAbs(_ *core.Thread, self core.Value) (core.Value, error) {
	z := complexOf(self)
	size := libm.Hypot(real(z), imag(z))
	if math.IsInf(size, 0) && !cmplx.IsInf(z) {
		return core.Value{}, core.OverflowError.Errorf("absolute value too large")
	}
	return core.Float(size), nil
}

func complexCompare(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if !op.IsEquality() {
		return core.NotImplemented, nil
	}
	z := complexOf(self)
	if c := core.As[core.Complex](other); c != nil {
		return core.Bool((z == c.C) == (op == core.Eq)), nil
	}
	if imag(z) != 0 {
		return compareReal(math.NaN(), other, op), nil // which equals no real number either
	}
	return compareReal(real(z), other, op), nil
}

// complexMethod returns x.__complex__(), or an absent value if there is no such method.
func complexMethod(t *core.Thread, x core.Value) (core.Value, error) {
	if x.Type() == core.ComplexType {
		return x, nil
	}
	found := x.Type().Lookup(nameComplex)
	if found.Absent() {
		return found, nil
	}
	result, err := t.CallFound(found, x)
	switch {
	case err != nil:
		return core.Value{}, err
	case !result.Is(core.ComplexType):
		return core.Value{}, core.TypeError.Errorf("__complex__ returned non-complex (type %s)", result.TypeName())
	}
	return result, warnOfSubclass(t, "__complex__", result, core.ComplexType)
}

// ToComplex converts a number with __complex__, __float__ or __index__.
func ToComplex(t *core.Thread, x core.Value) (complex128, error) {
	if !x.Is(core.ComplexType) {
		converted, err := complexMethod(t, x)
		if err != nil {
			return 0, err
		}
		x = converted.Or(x)
	}
	if c := core.As[core.Complex](x); c != nil {
		return c.C, nil
	}
	f, err := t.ToFloat(x)
	return complex(f, 0), err
}

func complexNew(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, re, im := args[0].AsType(), args[1], args[2]
	var z complex128
	var err error
	switch {
	case cls == core.ComplexType && re.Type() == cls && im.Absent():
		return re, nil
	case re.Str() != nil && !im.Absent():
		err = core.TypeError.Errorf("complex() can't take second arg if first is a string")
	case re.Str() != nil:
		z, err = parseComplex(t, re)
	case im.Str() != nil:
		err = core.TypeError.Errorf("complex() second arg can't be a string")
	default:
		z, err = complexFromParts(t, re, im)
	}
	if err != nil {
		return core.Value{}, err
	}
	c := core.New[core.Complex](t, cls)
	c.C = z
	return c.Value(), nil
}

func parseComplex(t *core.Thread, source core.Value) (complex128, error) {
	s := NumberText(source.Str())
	if strings.HasPrefix(s, "(") && strings.HasSuffix(s, ")") {
		s = trimSpace(s[1 : len(s)-1])
	}
	z, ok := num.ParseComplex(s)
	switch {
	case ok:
		return z, nil
	case strings.Contains(s, "_"):
		return 0, t.Errorf(core.ValueError, "could not convert string to complex: %s", source)
	}
	return 0, core.ValueError.Errorf("complex() arg is a malformed string")
}

func isNumber(v core.Value) bool {
	return v.Type().Float != nil || v.Type().Index != nil || v.Is(core.ComplexType)
}

// complexFromParts returns re + im*1j. Parts that are real add no zeros, which would lose signs.
func complexFromParts(t *core.Thread, re, im core.Value) (complex128, error) {
	converted, err := complexMethod(t, re)
	switch re = converted.Or(re); {
	case err != nil:
		return 0, err
	case !isNumber(re):
		return 0, core.TypeError.Errorf("complex() first argument must be a string or a number, not '%s'", re.TypeName())
	case !im.Absent() && !isNumber(im):
		return 0, core.TypeError.Errorf("complex() second argument must be a number, not '%s'", im.TypeName())
	}
	x, xIsComplex, err := complexPart(t, re)
	if err != nil || im.Absent() {
		return x, err
	}
	y, yIsComplex, err := complexPart(t, im)
	a, b := real(x), real(y)
	if yIsComplex {
		a -= imag(y)
	}
	if xIsComplex {
		b += imag(x)
	}
	return complex(a, b), err
}

func complexPart(t *core.Thread, v core.Value) (z complex128, isComplex bool, err error) {
	if c := core.As[core.Complex](v); c != nil {
		return c.C, true, nil
	}
	f, err := ToFloat(t, v)
	return complex(f, 0), false, err
}

func init() { core.BeforeFirstInterp(defineComplex) }

func defineComplex() {
	core.ComplexType.Define(&core.Spec{
		Doc: "A complex number, made from text or from a real and an imaginary part.",
		Slots: core.Slots{
			Binary: core.BinarySlots{
				core.Add: plainComplexSlot(num.ComplexAdd), core.Sub: plainComplexSlot(num.ComplexSub),
				core.Mul:     plainComplexSlot(complexRules.Mul),
				core.TrueDiv: complexSlot(complexDiv), core.Pow: complexSlot(complexPow),
			},
			Compare: complexCompare, Pos: plainComplex, Abs: complexAbs,
			Neg:  func(t *core.Thread, self core.Value) (core.Value, error) { return t.NewComplex(-complexOf(self)), nil },
			Bool: func(_ *core.Thread, self core.Value) (bool, error) { return complexOf(self) != 0, nil },
			Hash: func(t *core.Thread, self core.Value) (int64, error) {
				z := complexOf(self)
				return num.HashParts(hashFloat(t, self, real(z)), hashFloat(t, self, imag(z))), nil
			},
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				return t.Text(num.ComplexRepr(complexOf(self))), nil
			},
			PowMod: func(*core.Thread, core.Value, core.Value, core.Value) (core.Value, error) {
				return core.Value{}, core.ValueError.Errorf("complex modulo")
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, real=0, imag=?)", Shown: "(cls, real=0, imag=0)", Fn: complexNew},
			{Sig: "__format__(self, format_spec: str, /)", Fn: formatNumber},
			{Sig: "__complex__(self)", Fn: method(plainComplex)},
			{Sig: "__getnewargs__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				z := complexOf(args[0])
				return t.NewTuple(core.Float(real(z)), core.Float(imag(z))), nil
			}},
			{
				Sig: "conjugate(self)", Doc: "Return the number with its imaginary part negated.",
				Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
					return t.NewComplex(cmplx.Conj(complexOf(args[0]))), nil
				},
			},
		},
		Getters: []core.Getter{
			core.Field("real", func(_ *core.Thread, z *core.Complex) core.Value { return core.Float(real(z.C)) }),
			core.Field("imag", func(_ *core.Thread, z *core.Complex) core.Value { return core.Float(imag(z.C)) }),
		},
	})
}
