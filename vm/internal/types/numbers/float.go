package numbers

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

func floatOf(self core.Value) float64 {
	f, _ := self.AsFloat()
	return f
}

func plainFloat(_ *core.Thread, self core.Value) (core.Value, error) {
	return core.Float(floatOf(self)), nil
}

// asReal returns the value of a float or an int. It runs no Python code.
func asReal(v core.Value) (f float64, ok bool, err error) {
	if f, ok = v.AsFloat(); ok {
		return f, true, nil
	}
	n, ok := v.AsInt()
	if ok {
		f, err = intToFloat(n)
	}
	return f, ok, err
}

// floatSlot makes an operator. Unless it is empty, ifZero is the error for a right operand of zero.
//
//go:noinline
func floatSlot(ifZero string, f func(t *core.Thread, x, y float64) (core.Value, error)) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		x, xOK, xErr := asReal(a)
		y, yOK, yErr := asReal(b)
		switch {
		case !xOK || !yOK:
			return core.NotImplemented, nil
		case xErr != nil || yErr != nil:
			return core.Value{}, cmp.Or(xErr, yErr)
		case y == 0 && ifZero != "":
			return core.Value{}, core.ZeroDivisionError.Errorf("%s", ifZero)
		}
		return f(t, x, y)
	}
}

//go:noinline
func plainFloatSlot(ifZero string, f func(x, y float64) float64) core.BinaryFunc {
	return floatSlot(ifZero, func(_ *core.Thread, x, y float64) (core.Value, error) { return core.Float(f(x, y)), nil })
}

var floatOperators = core.BinarySlots{
	core.Add:      plainFloatSlot("", num.FloatAdd),
	core.Sub:      plainFloatSlot("", num.FloatSub),
	core.Mul:      plainFloatSlot("", num.FloatMul),
	core.TrueDiv:  plainFloatSlot("float division by zero", num.FloatDiv),
	core.FloorDiv: plainFloatSlot("float floor division by zero", num.FloatFloorDiv),
	core.Mod:      plainFloatSlot("float modulo by zero", num.FloatMod),
	core.Pow:      floatSlot("", floatPow),
	core.DivMod: floatSlot("float divmod()", func(t *core.Thread, x, y float64) (core.Value, error) {
		return t.NewTuple(core.Float(num.FloatFloorDiv(x, y)), core.Float(num.FloatMod(x, y))), nil
	}),
}

func floatPow(t *core.Thread, x, y float64) (core.Value, error) {
	switch z, err := num.FloatPow(x, y); {
	case err == nil:
		return core.Float(z), nil
	case errors.Is(err, num.ErrComplex):
		return complexPow(t, complex(x, 0), complex(y, 0))
	case errors.Is(err, num.ErrZeroDivision):
		return core.Value{}, core.ZeroDivisionError.Errorf("0.0 cannot be raised to a negative power")
	}
	const erange = 34
	return core.Value{}, core.OverflowError.New(core.Int(erange), t.Text("Numerical result out of range"))
}

// compareReal compares f with an int or a float, exactly.
func compareReal(f float64, other core.Value, op core.CompareOp) core.Value {
	g, isFloat := other.AsFloat()
	n, isInt := other.AsInt()
	switch {
	case !isFloat && !isInt:
		return core.NotImplemented
	case math.IsNaN(f) || math.IsNaN(g):
		return core.Bool(op == core.Ne)
	case isFloat:
		return core.Bool(op.Holds(cmp.Compare(f, g)))
	case n.IsSmallInt():
		return core.Bool(op.Holds(-num.CompareIntFloat(n.Int64(), f)))
	}
	return core.Bool(op.Holds(-num.CompareBigFloat(n.BigInt(), f)))
}

// hashFloat hashes a part of self. A NaN hashes as the object that holds it.
func hashFloat(t *core.Thread, self core.Value, f float64) int64 {
	if math.IsNaN(f) {
		hash, _ := core.ObjectType.Hash(t, self)
		return hash
	}
	return num.HashFloat(f)
}

// Truncate returns int(f).
func Truncate(t *core.Thread, f float64) (core.Value, error) {
	if n, ok := num.FloatToInt(f); ok {
		return core.Int64(n), nil
	}
	switch {
	case math.IsNaN(f):
		return core.Value{}, core.ValueError.Errorf("cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		return core.Value{}, core.OverflowError.Errorf("cannot convert float infinity to integer")
	}
	return t.NewInt(num.FloatToBig(f)), nil
}

// rounder makes a slot that rounds a float to an int.
//
//go:noinline
func rounder(round func(float64) float64) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) { return Truncate(t, round(floatOf(self))) }
}

// Rounding to more digits changes no float, and to fewer leaves none but zero.
const mostDigits, fewestDigits = 323, -308

func floatRound(t *core.Thread, args []core.Value) (core.Value, error) {
	f := floatOf(args[0])
	if args[1].IsNone() {
		return Truncate(t, math.RoundToEven(f))
	}
	digits, err := t.ToIndex(args[1], nil)
	switch {
	case err != nil:
		return core.Value{}, err
	case !num.IsFinite(f) || digits > mostDigits:
		return core.Float(f), nil
	case digits < fewestDigits:
		return core.Float(0 * f), nil
	case digits >= 0:
		return core.Float(roundFraction(f, digits)), nil
	}
	// Keep a fraction as one half, since it only breaks ties.
	halves := num.FloatToBig(math.Abs(f))
	if halves.Lsh(halves, 1); f != math.Trunc(f) {
		halves.SetBit(halves, 0, 1)
	}
	unit := PowerOfTen(-digits)
	halves = RoundToMultiple(halves, unit.Lsh(unit, 1))
	rounded, ok := num.BigToFloat(halves.Rsh(halves, 1))
	if !ok {
		return core.Value{}, core.OverflowError.Errorf("rounded value too large to represent")
	}
	return core.Float(math.Copysign(rounded, f)), nil
}

// roundFraction rounds the exact value of f to a number of decimal places.
func roundFraction(f float64, digits int) float64 {
	// With an exact scale, only a product that lands on a half can be on the wrong side of it.
	scale := math.Pow10(digits)
	scaled := float64(f * scale)
	if whole := math.RoundToEven(scaled); digits <= 22 && math.Abs(scaled) < 0x1p52 && math.Abs(scaled-whole) != 0.5 {
		return whole / scale
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'f', digits, 64), 64)
	return rounded
}

func floatOfNumber(_ *core.Thread, args []core.Value) (core.Value, error) {
	switch {
	case len(args) != 2 || args[0] != core.FloatType.Value():
	case args[1].IsSmallInt():
		return core.Float(float64(args[1].Int64())), nil
	case args[1].IsFloat():
		return args[1], nil
	}
	return core.Value{}, nil
}

func floatNew(t *core.Thread, args []core.Value) (core.Value, error) {
	if err := core.FloatType.RefuseKeywords(args[0].AsType(), args[2]); err != nil {
		return core.Value{}, err
	}
	f, err := ToFloat(t, args[1])
	if err != nil {
		return core.Value{}, err
	}
	return t.NewNumberOf(args[0].AsType(), core.Float(f)), nil
}

// ToFloat returns float(x).
func ToFloat(t *core.Thread, x core.Value) (float64, error) {
	typ := x.Type()
	if _, isFloat := x.AsFloat(); isFloat && typ != core.FloatType { // its __float__ may be overridden
		result, err := typ.Float(t, x)
		if err != nil {
			return 0, err
		}
		f, ok := result.AsFloat()
		if !ok {
			return 0, core.TypeError.Errorf("%s.__float__ returned non-float (type %s)", typ.Name, result.TypeName())
		}
		return f, warnOfSubclass(t, typ.Name+".__float__", result, core.FloatType)
	}
	if typ.Float != nil || typ.Index != nil {
		return t.ToFloat(x)
	}
	s, ok := textOf(t, x)
	if !ok {
		return 0, core.TypeError.Errorf("float() argument must be a string or a real number, not '%s'", typ.Name)
	}
	f, ok := num.ParseFloat(s)
	if !ok {
		return 0, t.Errorf(core.ValueError, "could not convert string to float: %s", x)
	}
	return f, nil
}

func floatAsIntegerRatio(t *core.Thread, args []core.Value) (core.Value, error) {
	switch f := floatOf(args[0]); {
	case math.IsNaN(f):
		return core.Value{}, core.ValueError.Errorf("cannot convert NaN to integer ratio")
	case math.IsInf(f, 0):
		return core.Value{}, core.OverflowError.Errorf("cannot convert Infinity to integer ratio")
	case f == 0:
		return t.NewTuple(core.Int(0), core.Int(1)), nil
	default:
		fraction, exp := math.Frexp(f)
		mantissa := int64(fraction * 0x1p53)
		zeros := bits.TrailingZeros64(uint64(mantissa))
		exp += zeros - 53
		top, topErr := intShl(t, core.Int64(mantissa>>zeros), core.Int(max(exp, 0)))
		bottom, bottomErr := intShl(t, core.Int(1), core.Int(max(-exp, 0)))
		if err := cmp.Or(topErr, bottomErr); err != nil {
			return core.Value{}, err
		}
		return t.NewTuple(top, bottom), nil
	}
}

func floatHex(t *core.Thread, args []core.Value) (core.Value, error) {
	f, sign := floatOf(args[0]), ""
	if math.Signbit(f) {
		sign = "-"
	}
	switch {
	case !num.IsFinite(f):
		return t.Text(num.FloatRepr(f)), nil
	case f == 0:
		return t.Text(sign + "0x0.0p+0"), nil
	}
	word := math.Float64bits(math.Abs(f))
	exp := int(word >> 52)
	return t.Text(fmt.Sprintf("%s0x%d.%013xp%+d", sign, min(exp, 1), word&(1<<52-1), max(exp, 1)-1023)), nil
}

// parseHexFloat reads what float.hex writes, in which the 0x and the exponent may be missing.
func parseHexFloat(s string) (float64, error) {
	start, hasExponent := 0, false
	for i := range len(s) {
		switch c := s[i]; {
		case c == '_': // which Go allows
			return 0, strconv.ErrSyntax
		case i == start && (c == '+' || c == '-'):
			start++
		case c == 'p' || c == 'P':
			hasExponent = true
		}
	}
	if len(s) < start+2 || s[start] != '0' || s[start+1]|0x20 != 'x' {
		s = s[:start] + "0x" + s[start:]
	}
	if !hasExponent {
		s += "p0"
	}
	return strconv.ParseFloat(s, 64)
}

func floatFromHex(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].Str() == nil {
		return core.Value{}, core.TypeError.Errorf("bad argument type for built-in operation")
	}
	s := trimSpace(args[1].Str().String())
	f, err := parseHexFloat(s)
	if errors.Is(err, strconv.ErrRange) {
		return core.Value{}, core.OverflowError.Errorf("hexadecimal value too large to represent as a float")
	}
	if err != nil {
		var ok bool
		if f, ok = num.ParseFloat(s); !ok || !strings.ContainsAny(s, "nN") { // of decimal floats, only inf and nan will do
			return core.Value{}, core.ValueError.Errorf("invalid hexadecimal floating-point string")
		}
	}
	return construct(t, args[0], core.Float(f))
}

func floatGetFormat(t *core.Thread, args []core.Value) (core.Value, error) {
	if kind := args[1].Str().String(); kind != "double" && kind != "float" {
		return core.Value{}, core.ValueError.Errorf("__getformat__() argument 1 must be 'double' or 'float'")
	}
	return t.Text("IEEE, little-endian"), nil
}

func init() { core.BeforeFirstInterp(defineFloat) }

func defineFloat() {
	core.FloatType.Define(&core.Spec{
		Doc: "A double-precision floating-point number, made from a number or from text.",
		Slots: core.Slots{
			Binary: floatOperators, Pos: plainFloat, Float: plainFloat, Int: rounder(math.Trunc),
			Neg: func(_ *core.Thread, self core.Value) (core.Value, error) { return core.Float(-floatOf(self)), nil },
			Abs: func(_ *core.Thread, self core.Value) (core.Value, error) {
				return core.Float(math.Abs(floatOf(self))), nil
			},
			Bool: func(_ *core.Thread, self core.Value) (bool, error) { return floatOf(self) != 0, nil },
			Hash: func(t *core.Thread, self core.Value) (int64, error) { return hashFloat(t, self, floatOf(self)), nil },
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				return t.TextFromBytes(num.AppendFloatRepr(make([]byte, 0, 32), floatOf(self))), nil
			},
			Compare: func(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				return compareReal(floatOf(self), other, op), nil
			},
			PowMod: func(*core.Thread, core.Value, core.Value, core.Value) (core.Value, error) {
				return core.Value{}, core.TypeError.Errorf("pow() 3rd argument not allowed unless all arguments are integers")
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, x=0, /, **kwargs)", Fn: floatNew, Quick: floatOfNumber},
			{Sig: "__format__(self, format_spec: str, /)", Fn: formatNumber},
			{Sig: "__round__(self, ndigits=None, /)", Fn: floatRound},
			{Sig: "__trunc__(self)", Fn: method(rounder(math.Trunc))},
			{Sig: "__floor__(self)", Fn: method(rounder(math.Floor))},
			{Sig: "__ceil__(self)", Fn: method(rounder(math.Ceil))},
			{Sig: "__getformat__(cls, typestr: str, /)", Fn: floatGetFormat},
			newArgs(plainFloat),
			{Sig: "conjugate(self)", Fn: method(plainFloat), Doc: "Return the float itself."},
			{Sig: "as_integer_ratio(self)", Fn: floatAsIntegerRatio, Doc: "Return the exact value as a fraction in lowest terms."},
			{Sig: "hex(self)", Fn: floatHex, Doc: "Return the exact value in hexadecimal."},
			{Sig: "fromhex(cls, string, /)", Fn: floatFromHex, Doc: "Read a float in hexadecimal."},
			{
				Sig: "is_integer(self)", Doc: "Report whether the float is a whole number.",
				Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
					f := floatOf(args[0])
					return core.Bool(f-math.Trunc(f) == 0), nil
				},
			},
		},
		Getters: []core.Getter{{Name: "real", Get: plainFloat}, {Name: "imag", Get: constant(core.Float(0))}},
	})
}
