// Package fractions is the fractions module.
package fractions

import (
	"math"
	"math/big"
	"regexp"
	"strings"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// A ratio is two exact ints. In a fraction they are coprime, and bottom is positive.
type ratio struct{ top, bottom core.Value }

type fraction struct {
	core.Object
	ratio
}

// Type is Fraction.
var Type = core.Plan("fractions.Fraction", core.Struct[fraction], &core.ObjectType, core.BaseType)

func ratioOf(self core.Value) ratio {
	r := core.As[fraction](self).ratio
	return ratio{r.top.Or(core.Int(0)), r.bottom.Or(core.Int(1))}
}

// A calc does arithmetic on ints. After an error every result is 1.
type calc struct{ core.Script }

//go:noinline
func method(body func(c *calc, args []core.Value) core.Value) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		c := calc{core.Script{T: t}}
		return c.Result(body(&c, args))
	}
}

//go:noinline
func slot(body func(c *calc, r ratio) core.Value) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		c := calc{core.Script{T: t}}
		return c.Result(body(&c, ratioOf(self)))
	}
}

//go:noinline
func simple(body func(c *calc, r ratio) core.Value) core.Func {
	return method(func(c *calc, args []core.Value) core.Value { return body(c, ratioOf(args[0])) })
}

func (c *calc) exact(n core.Value, err error) core.Value {
	if c.Fail(err); c.Err != nil {
		return core.Int(1)
	}
	return n
}

func (c *calc) do(x core.Value, op core.BinaryOp, y core.Value) core.Value {
	return c.exact(core.IntType.Binary[op](c.T, x, y))
}

func (c *calc) mul(x, y core.Value) core.Value { return c.do(x, core.Mul, y) }
func (c *calc) div(x, y core.Value) core.Value { return c.do(x, core.FloorDiv, y) }
func (c *calc) neg(x core.Value) core.Value    { return c.do(core.Int(0), core.Sub, x) }
func (c *calc) gcd(x, y core.Value) core.Value { return c.exact(numbers.GCD(c.T, x, y)) }
func (c *calc) index(v core.Value) core.Value  { return c.exact(c.T.Index(v)) }

func (c *calc) reduce(top, bottom core.Value) ratio {
	if bottom == core.Int(0) {
		c.Raise(core.ZeroDivisionError, "Fraction(%s, 0)", top)
		return ratio{core.Int(1), core.Int(1)}
	}
	g := c.gcd(top, bottom)
	if numbers.Sign(bottom) < 0 {
		g = c.neg(g)
	}
	return ratio{c.div(top, g), c.div(bottom, g)}
}

func (c *calc) make(cls *core.Type, r ratio) core.Value {
	f := core.New[fraction](c.T, cls)
	f.ratio = r
	return f.Value()
}

func (c *calc) fraction(r ratio) core.Value { return c.make(Type, r) }

// is reports whether v is an instance of a class of the numbers module.
func (c *calc) is(v core.Value, class string) bool {
	return c.IsInstance(v, c.Import("numbers", class))
}

// plainRatio returns the value of an int or a Fraction.
func plainRatio(v core.Value) (ratio, bool) {
	if core.As[fraction](v) != nil {
		return ratioOf(v), true
	}
	n, ok := v.AsInt()
	return ratio{n, core.Int(1)}, ok
}

// rational returns the value of any numbers.Rational.
func (c *calc) rational(v core.Value) (ratio, bool) {
	if r, ok := plainRatio(v); ok || v.IsFloat() || !c.is(v, "Rational") {
		return r, ok
	}
	return ratio{c.index(c.Attr(v, "numerator")), c.index(c.Attr(v, "denominator"))}, true
}

func (c *calc) integerRatio(v core.Value) ratio {
	pair := c.Unpack(c.Method(v, "as_integer_ratio"), 2)
	return ratio{c.index(pair[0]), c.index(pair[1])}
}

func (c *calc) isDecimal(v core.Value) bool {
	module := c.Loaded("decimal")
	return module.Given() && c.IsInstance(v, c.Attr(module, "Decimal"))
}

func newFraction(c *calc, args []core.Value) core.Value {
	cls, first, second := args[0].AsType(), args[1], args[2]
	if first.Str() != nil && second.IsNone() {
		return c.make(cls, c.parse(first))
	}
	x, ok := c.rational(first)
	switch {
	case !second.IsNone():
		y, alsoOK := c.rational(second)
		if !ok || !alsoOK {
			return c.Raise(core.TypeError, "both arguments should be Rational instances")
		}
		x = c.reduce(c.mul(x.top, y.bottom), c.mul(y.top, x.bottom))
	case ok:
	case first.Is(core.FloatType) || c.isDecimal(first):
		x = c.integerRatio(first)
	default:
		return c.Raise(core.TypeError, "argument should be a string or a Rational instance")
	}
	return c.make(cls, x)
}

var literal = core.Lazy[*regexp.Regexp]{Make: func() *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(`^([-+]?)(N)?(?:\s*/\s*(N)|(?:\.(N)?)?(?:[eE]([-+]?N))?)$`, "N", `\d+(?:_\d+)*`))
}}

func (c *calc) parse(source core.Value) ratio {
	parts := literal.Get().FindStringSubmatch(numbers.NumberText(source.Str()))
	if parts == nil || parts[2]+parts[4] == "" {
		c.Raise(core.ValueError, "Invalid literal for Fraction: %s", source)
		return ratio{}
	}
	number := func(digits string, missing core.Value) core.Value {
		if digits == "" {
			return missing
		}
		return c.exact(numbers.ToInt(c.T, c.T.Text(digits)))
	}
	decimals := core.Int(len(strings.ReplaceAll(parts[4], "_", "")))
	top := c.do(c.mul(number(parts[2], core.Int(0)), c.do(core.Int(10), core.Pow, decimals)), core.Add, number(parts[4], core.Int(0)))
	if parts[1] == "-" {
		top = c.neg(top)
	}
	r := c.scaled(ratio{top, number(parts[3], core.Int(1))}, c.do(number(parts[5], core.Int(0)), core.Sub, decimals))
	return c.reduce(r.top, r.bottom)
}

// scaled returns r * 10**exp, not reduced.
func (c *calc) scaled(r ratio, exp core.Value) ratio {
	if numbers.Sign(exp) < 0 {
		return ratio{r.top, c.mul(r.bottom, c.do(core.Int(10), core.Pow, c.neg(exp)))}
	}
	return ratio{c.mul(r.top, c.do(core.Int(10), core.Pow, exp)), r.bottom}
}

// converter makes from_float or from_decimal.
func converter(name, kind string, accepts func(*calc, core.Value) bool) core.Func {
	return method(func(c *calc, args []core.Value) core.Value {
		switch cls, x := args[0].AsType(), args[1]; {
		case accepts(c, x):
			return c.make(cls, c.integerRatio(x))
		case c.is(x, "Integral"):
			return c.Call(args[0], x)
		default:
			return c.Raise(core.TypeError, "%s.%s() only takes %s, not %s (%s)", cls.ShortName(), name, kind, x, x.Type().ShortName())
		}
	})
}

// limitDenominator follows the continued fraction as far as it may, and then
// picks between that convergent and the last semiconvergent.
func limitDenominator(c *calc, args []core.Value) core.Value {
	r, limit := ratioOf(args[0]), args[1]
	switch {
	case c.Test(limit, core.Lt, core.Int(1)):
		return c.Raise(core.ValueError, "max_denominator should be at least 1")
	case c.Test(r.bottom, core.Le, limit) || c.Err != nil:
		return c.fraction(r)
	case limit.Type() != core.IntType: // such as 1e6
		limit = c.index(c.Call(core.IntType.Value(), limit))
	}
	older, best, rest := ratio{core.Int(0), core.Int(1)}, ratio{core.Int(1), core.Int(0)}, r
	extend := func(term core.Value) ratio {
		return ratio{c.do(older.top, core.Add, c.mul(term, best.top)), c.do(older.bottom, core.Add, c.mul(term, best.bottom))}
	}
	for c.Err == nil {
		next := extend(c.div(rest.top, rest.bottom))
		if numbers.CompareInts(next.bottom, limit) > 0 {
			break
		}
		older, best, rest = best, next, ratio{rest.bottom, c.do(rest.top, core.Mod, rest.bottom)}
	}
	other := extend(c.div(c.do(limit, core.Sub, older.bottom), best.bottom))
	if numbers.CompareInts(c.mul(core.Int(2), c.mul(rest.bottom, other.bottom)), r.bottom) > 0 {
		best = other
	}
	return c.fraction(best)
}

func floor(c *calc, r ratio) core.Value { return c.div(r.top, r.bottom) }
func ceil(c *calc, r ratio) core.Value  { return c.neg(c.div(c.neg(r.top), r.bottom)) }

func trunc(c *calc, r ratio) core.Value {
	if numbers.Sign(r.top) < 0 {
		return ceil(c, r)
	}
	return floor(c, r)
}

// nearest rounds to an int, ties to even.
func nearest(c *calc, r ratio) core.Value {
	if q, ok := numbers.ShortNearestQuotient(r.top, r.bottom); ok {
		return core.Int64(q)
	}
	return c.div(c.T.NewInt(numbers.RoundToMultiple(r.top.BigInt(), r.bottom.BigInt())), r.bottom)
}

func round(c *calc, args []core.Value) core.Value {
	r := ratioOf(args[0])
	if args[1].IsNone() {
		return nearest(c, r)
	}
	digits := c.index(args[1])
	r = c.scaled(ratio{nearest(c, c.scaled(r, digits)), core.Int(1)}, c.neg(digits))
	return c.fraction(c.reduce(r.top, r.bottom))
}

func toFloat(c *calc, r ratio) core.Value { return c.Binary(core.TrueDiv, r.top, r.bottom) }

// hash divides in the field that numbers hash into.
func hash(_ *core.Thread, self core.Value) (int64, error) {
	r := ratioOf(self)
	bottom := num.BigModSmall(r.bottom.BigInt(), num.HashModulus)
	if bottom == 0 {
		return num.HashFloat(math.Inf(numbers.Sign(r.top))), nil
	}
	inverse := big.NewInt(num.ModInverse(bottom, num.HashModulus))
	return num.HashBig(inverse.Mul(inverse, r.top.BigInt())), nil
}

func str(c *calc, r ratio) core.Value {
	if r.bottom == core.Int(1) {
		return c.T.Text(c.Text(r.top))
	}
	return c.T.Text(c.Text(r.top) + "/" + c.Text(r.bottom))
}

func repr(t *core.Thread, self core.Value) (core.Value, error) {
	r := ratioOf(self)
	return t.Sprintf("%s(%s, %s)", self.Type().ShortName(), r.top, r.bottom)
}

func pair(c *calc, r ratio) core.Value { return c.T.NewTuple(r.top, r.bottom) }

func clone(c *calc, args []core.Value) core.Value {
	if r := ratioOf(args[0]); args[0].Type() != Type {
		return c.Call(args[0].Type().Value(), r.top, r.bottom)
	}
	return args[0]
}

// Module defines the fractions module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "fractions",
		Setup: Setup.Do,
		Doc:   "Rational numbers.",
		Types: []*core.Type{Type},
		Init: func(t *core.Thread, m *core.Module) error {
			s := t.Script()
			s.Method(s.Import("numbers", "Rational"), "register", Type.Value())
			m.Set(t, "__all__", t.NewList([]core.Value{t.Text("Fraction")}).Value())
			return s.Err
		},
	}
}

// Setup readies [Type], for a module that makes fractions without importing this one.
var Setup = core.Once{Func: defineFraction}

func defineFraction() {
	Type.Unqualified()
	top := slot(func(_ *calc, r ratio) core.Value { return r.top })
	bottom := slot(func(_ *calc, r ratio) core.Value { return r.bottom })
	Type.Define(&core.Spec{
		Doc: "An exact ratio of integers, made from two of them, from another number or from text.",
		Slots: core.Slots{
			Repr: repr, Str: slot(str), Hash: hash, Compare: compare, Binary: operators(),
			Int: slot(trunc), Float: slot(toFloat), Pos: slot((*calc).fraction),
			Neg:  slot(func(c *calc, r ratio) core.Value { return c.fraction(ratio{c.neg(r.top), r.bottom}) }),
			Abs:  slot(func(c *calc, r ratio) core.Value { return c.fraction(ratio{c.exact(c.T.Abs(r.top)), r.bottom}) }),
			Bool: func(_ *core.Thread, self core.Value) (bool, error) { return ratioOf(self).top != core.Int(0), nil },
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, numerator=0, denominator=None)", Fn: method(newFraction)},
			{Sig: "__format__(self, format_spec: str, /)", Fn: method(format)},
			{Sig: "__round__(self, ndigits=None)", Fn: method(round)},
			{Sig: "__trunc__(self)", Fn: simple(trunc)},
			{Sig: "__floor__(self)", Fn: simple(floor)},
			{Sig: "__ceil__(self)", Fn: simple(ceil)},
			{Sig: "__complex__(self)", Fn: simple(func(c *calc, r ratio) core.Value {
				return c.T.NewComplex(complex(c.Float(toFloat(c, r)), 0))
			})},
			{Sig: "__copy__(self)", Fn: method(clone)},
			{Sig: "__deepcopy__(self, memo)", Fn: method(clone)},
			{Sig: "__reduce__(self)", Fn: method(func(c *calc, args []core.Value) core.Value {
				return c.T.NewTuple(args[0].Type().Value(), pair(c, ratioOf(args[0])))
			})},
			{
				Sig: "from_float(cls, f)", Doc: "Convert a float exactly.",
				Fn: converter("from_float", "floats", func(_ *calc, v core.Value) bool { return v.Is(core.FloatType) }),
			},
			{Sig: "from_decimal(cls, dec)", Fn: converter("from_decimal", "Decimals", (*calc).isDecimal), Doc: "Convert a Decimal exactly."},
			{Sig: "as_integer_ratio(self)", Fn: simple(pair), Doc: "Return the numerator and the denominator."},
			{Sig: "conjugate(self)", Fn: simple((*calc).fraction), Doc: "Return the fraction itself."},
			{Sig: "is_integer(self)", Doc: "Test that the denominator is 1.", Fn: simple(func(_ *calc, r ratio) core.Value {
				return core.Bool(r.bottom == core.Int(1))
			})},
			{
				Sig: "limit_denominator(self, max_denominator=1000000)", Fn: method(limitDenominator),
				Doc: "Return the nearest fraction whose denominator is at most max_denominator.",
			},
		},
		Getters: []core.Getter{
			{Name: "numerator", Get: top}, {Name: "_numerator", Get: top},
			{Name: "denominator", Get: bottom}, {Name: "_denominator", Get: bottom},
			{Name: "real", Get: slot((*calc).fraction)},
			{Name: "imag", Get: slot(func(*calc, ratio) core.Value { return core.Int(0) })},
		},
	})
}
