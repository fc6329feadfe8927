package decimals

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/pyc/pyc/internal/decimal"
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

type number struct {
	core.Object
	decimal.Number
	hash int64 // of its magnitude, once that is known not to be 0
}

var numberType = core.Plan("decimal.Decimal", core.Struct[number], &core.ObjectType, core.BaseType)

func (c *call) wrapAs(cls *core.Type, x decimal.Number) core.Value {
	if cls == numberType {
		return c.wrap(x)
	}
	c.T.Charge(x.Size())
	n := core.New[number](c.T, cls)
	n.Number = x
	return n.Value()
}

func (c *call) wrap(x decimal.Number) core.Value { return wrap(c.T, x) }

func wrap(t *core.Thread, x decimal.Number) core.Value {
	if x.Size() == 0 { // it points to nothing
		n := core.NewFlat[number](t, numberType)
		n.Number = x
		return n.Value()
	}
	t.Charge(x.Size())
	n := core.New[number](t, numberType)
	n.Number = x
	return n.Value()
}

// exactOperand reads a Decimal or an int.
func exactOperand(v core.Value) (decimal.Number, bool) {
	if v.IsSmallInt() {
		return decimal.FromInt(v.Int64()), true
	}
	if n := core.As[number](v); n != nil {
		return n.Number, true
	}
	n, ok := v.AsInt()
	switch {
	case !ok:
		return decimal.Number{}, false
	case n.IsSmallInt():
		return decimal.FromInt(n.Int64()), true
	}
	return decimal.FromBig(n.BigInt()), true
}

func (c *call) operand(v core.Value) decimal.Number {
	x, ok := exactOperand(v)
	if !ok {
		c.Raise(core.TypeError, "conversion from %s to Decimal is not supported", v.TypeName())
	}
	c.expectUse(x)
	return x
}

// tupleText spells out a sign, digits and an exponent.
func (c *call) tupleText(parts []core.Value) string {
	if len(parts) != 3 {
		c.Raise(core.ValueError, "argument must be a sequence of length 3")
		return ""
	}
	isDigit := func(v core.Value, most int) bool {
		n, ok := v.AsInt()
		return ok && n.IsSmallInt() && n.Int() >= 0 && n.Int() <= most
	}
	if !isDigit(parts[0], 1) {
		c.Raise(core.ValueError, "sign must be an integer with the value 0 or 1")
	}
	sign, special, exponent := strings.Repeat("-", c.Int(parts[0])), "", ""
	switch {
	case parts[2].Str() != nil:
		if special = map[string]string{"F": "Inf", "n": "NaN", "N": "sNaN"}[parts[2].Str().String()]; special == "" {
			c.Raise(core.ValueError, "string argument in the third position must be 'F', 'n' or 'N'")
		}
	case !parts[2].Is(core.IntType):
		c.Raise(core.ValueError, "exponent must be an integer")
	default:
		exponent = "E" + strconv.Itoa(c.Int(parts[2]))
	}
	if parts[1].Tuple() == nil && parts[1].List() == nil {
		c.Raise(core.ValueError, "coefficient must be a tuple of digits")
	}
	digits := []byte{'0'}
	for _, digit := range c.Collect(parts[1]) {
		if !isDigit(digit, 9) {
			c.Raise(core.ValueError, "coefficient must be a tuple of digits")
		}
		digits = append(digits, '0'+byte(c.Int(digit)))
	}
	if special == "Inf" {
		return sign + special
	}
	return sign + special + string(digits) + exponent
}

// convert reads whatever a constructor takes. Decimal allows spaces and underscores, and create_decimal does not.
func (c *call) convert(v core.Value, ctx *context, isLenient bool) decimal.Number {
	var source string
	switch f, isFloat := v.AsFloat(); {
	case isFloat:
		c.signal(ctx, decimal.FloatOperation)
		return decimal.FromFloat(f)
	case v.Str() != nil:
		source = numbers.NumberText(v.Str())
		if isLenient {
			source = strings.ReplaceAll(source, "_", "")
		} else if len(source) != v.Str().Len() {
			source = ""
		}
	case v.Tuple() != nil || v.List() != nil:
		source = c.tupleText(c.Collect(v))
	default:
		return c.operand(v)
	}
	c.Expect(4, min(int64(len(source)), decimal.MaxDigits))
	x, ok := decimal.Parse(source)
	if !ok {
		c.signal(ctx, decimal.ConversionSyntax)
		return decimal.Number{Kind: decimal.QuietNaN}
	}
	return x
}

func newNumber(c *call, args []core.Value) core.Value {
	cls, v, ctx := args[0].AsType(), args[1], c.context(args[2])
	if cls == numberType && v.Type() == numberType {
		return v
	}
	widest := decimal.Context{Precision: decimal.Limit, Emin: -decimal.Limit, Emax: decimal.Limit, Rounding: decimal.HalfEven}
	x := widest.Round(c.convert(v, ctx, true))
	if widest.Status&(decimal.Inexact|decimal.Rounded|decimal.Clamped) != 0 {
		x = decimal.Number{Kind: decimal.QuietNaN}
		c.signal(ctx, decimal.InvalidOperation)
	}
	return c.wrapAs(cls, x)
}

func (c *call) floatOrInt(v core.Value) decimal.Number {
	if f, ok := v.AsFloat(); ok {
		return decimal.FromFloat(f)
	}
	if !v.Is(core.IntType) {
		c.Raise(core.TypeError, "argument must be int or float")
	}
	return c.operand(v)
}

// letter returns what starts an exponent.
func (ctx *context) letter() byte {
	if ctx.capitals {
		return 'E'
	}
	return 'e'
}

// isFinite raises an error unless x is.
func (c *call) isFinite(x decimal.Number, wanted string) bool {
	if x.IsNaN() {
		c.Raise(core.ValueError, "cannot convert NaN to %s", wanted)
	} else if x.Kind == decimal.Infinite {
		c.Raise(core.OverflowError, "cannot convert Infinity to %s", wanted)
	}
	return c.Err == nil
}

func (c *call) integer(x decimal.Number, mode decimal.Rounding) core.Value {
	if !c.isFinite(x, "integer") {
		return core.None
	}
	if !x.IsZero() {
		c.Expect(1, x.Exponent)
	}
	x = x.Rescaled(0, mode)
	if n, ok := x.SmallInteger(); ok {
		return core.Int64(n)
	}
	return c.T.NewInt(x.Integer())
}

func (c *call) float(x decimal.Number) float64 {
	switch {
	case x.Kind == decimal.SignalingNaN:
		c.Raise(core.ValueError, "cannot convert signaling NaN to float")
	case x.IsNaN() && x.Negative:
		return math.Copysign(num.NaN(), -1)
	case x.IsNaN():
		return num.NaN()
	}
	f, _ := num.ParseFloat(x.Text('e', false))
	return f
}

func (c *call) asTuple(x decimal.Number) core.Value {
	digits, exponent := x.Digits(), core.Int64(x.Exponent)
	if x.Kind != decimal.Finite {
		exponent = c.T.Chr(rune(" FNn"[x.Kind]))
	}
	if x.IsNaN() && digits == "0" {
		digits = ""
	}
	items := c.T.MakeTuple(len(digits))
	for i := range digits {
		items.Items[i] = core.Int(int(digits[i] - '0'))
	}
	return c.Call(c.globals["DecimalTuple"], core.Int(core.Bool(x.Negative).Int()), items.Value(), exponent)
}

// hash is that of the int, float or Fraction of the same value.
func hash(t *core.Thread, self core.Value) (int64, error) {
	x, h := core.As[number](self), int64(num.HashInf)
	switch x.Kind {
	case decimal.SignalingNaN:
		return 0, core.TypeError.Errorf("Cannot hash a signaling NaN value")
	case decimal.QuietNaN:
		return core.ObjectType.Hash(t, self)
	case decimal.Finite:
		if x.hash == 0 {
			x.hash = x.Hash()
		}
		h = x.hash
	case decimal.Infinite:
	}
	if x.Negative {
		h = -h
	}
	return core.ValidHash(h), nil
}

func compare(c *call, x decimal.Number, other core.Value, op core.CompareOp) core.Value {
	y, ok := exactOperand(other)
	c.expectUse(y)
	f, isFloat := other.AsFloat()
	if z := core.As[core.Complex](other); z != nil && op.IsEquality() && imag(z.C) == 0 {
		f, isFloat = real(z.C), true
	}
	switch {
	case ok:
	case isFloat && op.IsEquality():
		c.context(core.None).Status |= decimal.FloatOperation
		y = decimal.FromFloat(f)
	case isFloat:
		y = c.convert(other, c.context(core.None), false)
	case c.IsInstance(other, c.Import("numbers", "Rational")):
		y = c.operand(c.Attr(other, "numerator"))
		if denominator := c.operand(c.Attr(other, "denominator")); x.Kind == decimal.Finite {
			x = x.Times(denominator.Coefficient())
		}
	default:
		return core.NotImplemented
	}
	if !x.IsNaN() && !y.IsNaN() {
		return core.Bool(op.Holds(x.Cmp(y)))
	}
	if !op.IsEquality() || x.Kind == decimal.SignalingNaN || y.Kind == decimal.SignalingNaN {
		c.signal(c.context(core.None), decimal.InvalidOperation)
	}
	return core.Bool(op == core.Ne)
}

// layOut appends a finite x, but for its sign. It also returns how many digits come before the point.
func layOut(out []byte, x decimal.Number, spec *fmtspec.Spec, mode decimal.Rounding) (_ []byte, whole int, negative bool) {
	kind, places := spec.Type|0x20, int64(spec.Precision)
	isFixed := kind == 'f' || spec.Type == '%'
	if spec.Type == '%' {
		x.Exponent += 2
	}
	switch {
	case places < 0:
	case isFixed:
		x = x.Rescaled(-places, mode)
	case kind != 'e':
		x = x.Shortened(max(places, 1), mode)
	case !x.IsZero():
		x = x.Shortened(places+1, mode)
		x = x.Rescaled(x.Adjusted()-places, mode)
	}
	if isFixed && x.IsZero() {
		x.Exponent = min(x.Exponent, 0)
	}
	leading, point := x.Adjusted()+1, int64(1)
	if isFixed || kind != 'e' && x.IsPlain() {
		point = leading
	} else if kind == 'e' && x.IsZero() && places >= 0 {
		point = 1 - places
	}
	out, whole = x.AppendDigits(out, point), int(max(point, 1))
	if spec.Alternate && len(out) == whole {
		out = append(out, '.')
	}
	if leading != point || kind == 'e' {
		out = decimal.AppendExponent(out, byte('E'|spec.Type&0x20), leading-point)
	}
	return out, whole, x.Negative && !(spec.PositiveZero && x.IsZero())
}

func format(c *call, args []core.Value) core.Value {
	x, ctx := c.operand(args[0]), c.context(core.None)
	var spec fmtspec.Spec
	err := spec.Parse(c.T, args[1].Str().String(), args[0])
	if core.Raised(err, core.ValueError) || spec.StrayZero || !spec.Is("\x00eEfFgGn%") {
		return c.Raise(core.ValueError, "invalid format string")
	}
	if c.Fail(err); err != nil {
		return core.None
	}
	if spec.Type = cmp.Or(spec.Type, 'g'); spec.Type == 'g' && ctx.capitals && !strings.HasSuffix(args[1].Str().String(), "g") {
		spec.Type = 'G'
	}
	out, whole, negative := make([]byte, 0, 64), 0, x.Negative
	if x.Kind == decimal.Finite {
		if spec.Precision >= 0 { // the zeros are multiplied in
			c.Expect(4, int64(spec.Precision))
		}
		if spec.Precision >= 0 && (spec.Type|0x20 == 'f' || spec.Type == '%') {
			c.Expect(4, x.Exponent)
		}
		out, whole, negative = layOut(out, x, &spec, ctx.Rounding)
	} else if out = x.Signed(false).AppendText(out, 0, false); spec.Fill == '0' && spec.Align == '=' {
		spec.Fill, spec.Align = ' ', '>'
	}
	if spec.Type == '%' {
		out = append(out, '%')
	}
	return c.T.TextFromBytes(spec.AppendNumber(make([]byte, 0, 64), negative, "", out[:whole], out[whole:]))
}
