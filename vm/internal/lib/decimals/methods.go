package decimals

import (
	"maps"
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/decimal"
	"github.com/pyc/pyc/vm/internal/core"
)

// An operation takes as many numbers as it needs.
type operation func(ctx *decimal.Context, x, y, z decimal.Number) decimal.Number

func of1(f func(*decimal.Context, decimal.Number) decimal.Number) operation {
	return func(ctx *decimal.Context, x, _, _ decimal.Number) decimal.Number { return f(ctx, x) }
}

func of2(f func(*decimal.Context, decimal.Number, decimal.Number) decimal.Number) operation {
	return func(ctx *decimal.Context, x, y, _ decimal.Number) decimal.Number { return f(ctx, x, y) }
}

// compute runs an operation in a context, with a rounding unless that is None.
func (c *call) compute(ctx *context, rounding core.Value, op operation, operands ...core.Value) core.Value {
	var x [3]decimal.Number
	for i, v := range operands {
		x[i] = c.operand(v)
	}
	if c.begin(ctx); !rounding.IsNone() {
		c.scratch.Rounding = c.rounding(rounding)
	}
	if c.Err != nil {
		return core.None
	}
	return c.finish(ctx, op(&c.scratch, x[0], x[1], x[2]))
}

// begin returns the settings of ctx, without its flags, for one operation to work in.
func (c *call) begin(ctx *context) *decimal.Context {
	c.scratch = ctx.Context
	c.scratch.Status, c.scratch.Meter = 0, c
	return &c.scratch
}

// finish signals what happened in the operation, and returns its result.
func (c *call) finish(ctx *context, result decimal.Number) core.Value {
	if c.scratch.Status != 0 {
		c.signal(ctx, c.scratch.Status)
	}
	return c.wrap(result)
}

func (c *call) divMod(ctx *context, a, b core.Value) core.Value {
	var rest decimal.Number
	quotient := c.compute(ctx, core.None, func(ctx *decimal.Context, x, y, _ decimal.Number) decimal.Number {
		rest = ctx.Remainder(x, y)
		return ctx.DivideInt(x, y)
	}, a, b)
	return c.T.NewTuple(quotient, c.wrap(rest))
}

func (c *call) power(ctx *context, a, b, modulus core.Value) core.Value {
	if modulus.IsNone() {
		return c.compute(ctx, core.None, of2((*decimal.Context).Power), a, b)
	}
	return c.compute(ctx, core.None, (*decimal.Context).PowerMod, a, b, modulus)
}

// A methods collects what Decimal and Context both have, each in its own form.
type methods struct{ ofNumber, ofContext []core.Def }

// add defines a method for each of the space-separated names. Decimal has it too
// unless it starts with a dot. others lists the operands after the first.
func (m *methods) add(names, others string, body func(c *call, ctx *context, operands []core.Value) core.Value) {
	for name := range strings.FieldsSeq(names) {
		name, isContextOnly := strings.CutPrefix(name, ".")
		m.ofContext = append(m.ofContext, contextMethod(name+"(self, x, "+others+"/)", body))
		if !isContextOnly {
			m.ofNumber = append(m.ofNumber, core.Def{Sig: name + "(self, " + others + "context=None)", Fn: builtin(func(c *call, args []core.Value) core.Value {
				return body(c, c.context(args[len(args)-1]), args[:len(args)-1])
			})})
		}
	}
}

func (m *methods) compute(others string, operations map[string]operation) {
	for _, names := range slices.Sorted(maps.Keys(operations)) {
		op := operations[names]
		m.add(names, others, func(c *call, ctx *context, operands []core.Value) core.Value {
			return c.compute(ctx, core.None, op, operands...)
		})
	}
}

func (m *methods) query(names string, answer func(c *call, ctx *context, x decimal.Number) core.Value) {
	m.add(names, "", func(c *call, ctx *context, operands []core.Value) core.Value {
		return answer(c, ctx, c.operand(operands[0]))
	})
}

func (m *methods) predicate(name string, holds func(ctx *context, x decimal.Number) bool) {
	m.query(name, func(_ *call, ctx *context, x decimal.Number) core.Value { return core.Bool(holds(ctx, x)) })
}

// property is predicate for what does not depend on a context.
func (m *methods) property(name string, holds func(x decimal.Number) bool) {
	m.predicate("."+name, func(_ *context, x decimal.Number) bool { return holds(x) })
	m.ofNumber = append(m.ofNumber, core.Def{Sig: name + "(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
		return core.Bool(holds(core.As[number](args[0]).Number)), nil
	}})
}

func (m *methods) addArithmetic() {
	type (
		ctx = decimal.Context
		num = decimal.Number
	)
	m.compute("", map[string]operation{
		".abs": of1((*ctx).Abs), ".minus": of1((*ctx).Minus), ".plus": of1((*ctx).Plus), "._apply": of1((*ctx).Accept),
		"exp": of1((*ctx).Exp), "ln": of1((*ctx).Ln), "log10": of1((*ctx).Log10), "logb": of1((*ctx).Logb), "sqrt": of1((*ctx).Sqrt),
		"next_minus": of1((*ctx).NextMinus), "next_plus": of1((*ctx).NextPlus), "normalize": of1((*ctx).Normalize),
		"logical_invert":                  of1((*ctx).LogicalInvert),
		".to_integral .to_integral_value": of1((*ctx).ToIntegral), ".to_integral_exact": of1((*ctx).ToIntegralExact),
		".copy_decimal": of1(func(_ *ctx, x num) num { return x }),
		"copy_abs":      of1(func(_ *ctx, x num) num { return x.Signed(false) }),
		"copy_negate":   of1(func(_ *ctx, x num) num { return x.Signed(!x.Negative) }),
	})
	m.compute("other, ", map[string]operation{
		"remainder_near": of2((*ctx).RemainderNear), "compare": of2((*ctx).Compare), "compare_signal": of2((*ctx).CompareSignal),
		"max": of2(decimal.Extreme(1, false)), "max_mag": of2(decimal.Extreme(1, true)),
		"min": of2(decimal.Extreme(-1, false)), "min_mag": of2(decimal.Extreme(-1, true)),
		"next_toward": of2((*ctx).NextToward), "rotate": of2((*ctx).Rotate), "scaleb": of2((*ctx).Scaleb), "shift": of2((*ctx).Shift),
		"logical_and":       of2(decimal.Logical(func(a, b byte) byte { return a & b })),
		"logical_or":        of2(decimal.Logical(func(a, b byte) byte { return a | b })),
		"logical_xor":       of2(decimal.Logical(func(a, b byte) byte { return a ^ b })),
		"copy_sign":         of2(func(_ *ctx, x, y num) num { return x.Signed(y.Negative) }),
		"compare_total":     of2(func(_ *ctx, x, y num) num { return decimal.FromInt(int64(x.CmpTotal(y))) }),
		"compare_total_mag": of2(func(_ *ctx, x, y num) num { return decimal.FromInt(int64(x.Signed(false).CmpTotal(y.Signed(false)))) }),
	})
	m.ofContext = append(m.ofContext,
		basic((*ctx).Add).contextMethod("add"), basic((*ctx).Subtract).contextMethod("subtract"),
		basic((*ctx).Multiply).contextMethod("multiply"), basic((*ctx).Divide).contextMethod("divide"),
		basic((*ctx).DivideInt).contextMethod("divide_int"), basic((*ctx).Remainder).contextMethod("remainder"),
		basic((*ctx).Quantize).contextMethod("quantize"))
	m.compute("other, third, ", map[string]operation{"fma": (*ctx).FMA})
	m.add(".divmod", "other, ", func(c *call, ctx *context, args []core.Value) core.Value { return c.divMod(ctx, args[0], args[1]) })

	// On a Decimal these take a rounding too.
	rounded := func(sig string, op operation, quick core.Func) {
		m.ofNumber = append(m.ofNumber, core.Def{Sig: sig + ", rounding=None, context=None)", Quick: quick, Fn: builtin(func(c *call, args []core.Value) core.Value {
			n := len(args) - 2
			return c.compute(c.context(args[n+1]), args[n], op, args[:n]...)
		})})
	}
	rounded("quantize(self, exp", of2((*ctx).Quantize), quickQuantize)
	rounded("to_integral(self", of1((*ctx).ToIntegral), nil)
	rounded("to_integral_value(self", of1((*ctx).ToIntegral), nil)
	rounded("to_integral_exact(self", of1((*ctx).ToIntegralExact), nil)
}

func (m *methods) addQueries() {
	for kind, name := range [...]string{"is_finite", "is_infinite", "is_snan", "is_qnan"} {
		m.property(name, func(x decimal.Number) bool { return x.Kind == decimal.Kind(kind) })
	}
	m.property("is_nan", decimal.Number.IsNaN)
	m.property("is_zero", decimal.Number.IsZero)
	m.property("is_signed", func(x decimal.Number) bool { return x.Negative })
	m.predicate("is_normal", (*context).IsNormal)
	m.predicate("is_subnormal", (*context).IsSubnormal)
	m.query("number_class", func(c *call, ctx *context, x decimal.Number) core.Value { return c.T.Text(ctx.Class(x)) })
	m.query("to_eng_string", func(c *call, ctx *context, x decimal.Number) core.Value { return c.T.Text(x.Text(ctx.letter(), true)) })
	m.query(".to_sci_string", func(c *call, ctx *context, x decimal.Number) core.Value { return c.T.Text(x.Text(ctx.letter(), false)) })
	m.add("same_quantum", "other, ", func(c *call, _ *context, args []core.Value) core.Value {
		x, y := c.operand(args[0]), c.operand(args[1])
		return core.Bool(x.IsNaN() && y.IsNaN() || x.Kind == y.Kind && x.Exponent == y.Exponent)
	})
	canonical := func(c *call, _ *context, args []core.Value) core.Value {
		if !args[0].Is(numberType) {
			return c.Raise(core.TypeError, "argument must be a Decimal")
		}
		return args[0]
	}
	m.add(".canonical", "", canonical)
	m.add(".is_canonical", "", func(c *call, ctx *context, args []core.Value) core.Value {
		return core.Bool(canonical(c, ctx, args).Given())
	})
}

func numberMethod(sig string, body func(c *call, x decimal.Number) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: builtin(func(c *call, args []core.Value) core.Value { return body(c, c.operand(args[0])) })}
}

// binary makes a slot that takes Decimals and ints.
//
//go:noinline
func binary(f func(*decimal.Context, decimal.Number, decimal.Number) decimal.Number) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (result core.Value, err error) {
		x, xOK := exactOperand(a)
		y, yOK := exactOperand(b)
		if !xOK || !yOK {
			return core.NotImplemented, nil
		}
		c, err := enter(t)
		if err != nil {
			return result, err
		}
		defer c.leave(&result, &err)
		c.expectUse(x)
		c.expectUse(y)
		ctx := c.context(core.None)
		return c.finish(ctx, f(c.begin(ctx), x, y)), nil
	}
}

func divModSlot(t *core.Thread, a, b core.Value) (core.Value, error) {
	if !isOperand(a) || !isOperand(b) {
		return core.NotImplemented, nil
	}
	return run(t, func(c *call) core.Value { return c.divMod(c.context(core.None), a, b) })
}

func isOperand(v core.Value) bool { return v.Is(numberType) || v.Is(core.IntType) }

func slots() core.Slots {
	signed := func(f func(*decimal.Context, decimal.Number) decimal.Number) core.UnaryFunc {
		slot := basic(func(ctx *decimal.Context, x, _ decimal.Number) decimal.Number { return f(ctx, x) }).slot()
		return func(t *core.Thread, self core.Value) (core.Value, error) { return slot(t, self, self) }
	}
	type ctx = decimal.Context
	return core.Slots{
		Repr: text("Decimal('", "')"), Str: text("", ""), Hash: hash,
		Neg: signed((*ctx).Minus), Pos: signed((*ctx).Plus), Abs: signed((*ctx).Abs),
		Bool:  func(_ *core.Thread, self core.Value) (bool, error) { return !core.As[number](self).IsZero(), nil },
		Int:   unary(func(c *call, self core.Value) core.Value { return c.integer(c.operand(self), decimal.Down) }),
		Float: unary(func(c *call, self core.Value) core.Value { return core.Float(c.float(c.operand(self))) }),
		Compare: func(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
			x := core.As[number](self)
			if y, ok := exactOperand(other); ok && !x.IsNaN() && !y.IsNaN() && x.Size()+y.Size() < decimal.QuickDigits {
				return core.Bool(op.Holds(x.Cmp(y))), nil
			}
			return run(t, func(c *call) core.Value { return compare(c, c.operand(self), other, op) })
		},
		Binary: core.BinarySlots{
			core.Add: basic((*ctx).Add).slot(), core.Sub: basic((*ctx).Subtract).slot(), core.Mul: basic((*ctx).Multiply).slot(),
			core.TrueDiv: basic((*ctx).Divide).slot(), core.FloorDiv: basic((*ctx).DivideInt).slot(), core.Mod: basic((*ctx).Remainder).slot(),
			core.Pow: binary((*ctx).Power), core.DivMod: divModSlot,
		},
		PowMod: func(t *core.Thread, a, b, modulus core.Value) (core.Value, error) {
			if !isOperand(a) || !isOperand(b) || !modulus.IsNone() && !isOperand(modulus) {
				return core.NotImplemented, nil
			}
			return run(t, func(c *call) core.Value { return c.power(c.context(core.None), a, b, modulus) })
		},
	}
}

func round(c *call, args []core.Value) core.Value {
	switch {
	case args[1].Absent():
		return c.integer(c.operand(args[0]), decimal.HalfEven)
	case !args[1].Is(core.IntType):
		return c.Raise(core.TypeError, "optional arg must be an integer")
	}
	unit := decimal.Number{Exponent: -max(int64(c.Int(args[1])), -2*decimal.Limit)}
	return c.compute(c.context(core.None), core.None, of2((*decimal.Context).Quantize), args[0], c.wrap(unit))
}

func conversions() []core.Def {
	itself := func(_ *core.Thread, args []core.Value) (core.Value, error) { return args[0], nil }
	toward := func(mode decimal.Rounding) func(*call, decimal.Number) core.Value {
		return func(c *call, x decimal.Number) core.Value { return c.integer(x, mode) }
	}
	return []core.Def{
		{Sig: "__new__(cls, value='0', context=None)", Fn: builtin(newNumber), Quick: quickNew},
		{Sig: "from_float(cls, f, /)", Fn: builtin(func(c *call, args []core.Value) core.Value { return c.Call(args[0], c.wrap(c.floatOrInt(args[1]))) })},
		{Sig: "__format__(self, spec: str, /)", Fn: builtin(format)},
		{Sig: "__round__(self, places=?, /)", Fn: builtin(round)},
		{Sig: "__copy__(self)", Fn: itself},
		{Sig: "__deepcopy__(self, memo, /)", Fn: itself},
		{Sig: "conjugate(self)", Fn: itself},
		{Sig: "canonical(self)", Fn: itself},
		{Sig: "is_canonical(self)", Fn: func(*core.Thread, []core.Value) (core.Value, error) { return core.True, nil }},
		{Sig: "__reduce__(self)", Fn: builtin(func(c *call, args []core.Value) core.Value {
			return c.T.NewTuple(args[0].Type().Value(), c.T.NewTuple(c.T.Text(c.operand(args[0]).Text('E', false))))
		})},
		numberMethod("__trunc__(self)", toward(decimal.Down)),
		numberMethod("__floor__(self)", toward(decimal.Floor)),
		numberMethod("__ceil__(self)", toward(decimal.Ceiling)),
		numberMethod("__complex__(self)", func(c *call, x decimal.Number) core.Value { return c.T.NewComplex(complex(c.float(x), 0)) }),
		{Sig: "adjusted(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			if n := core.As[number](args[0]); n.IsShort() {
				return core.Int64(n.Adjusted()), nil
			}
			return run(t, func(c *call) core.Value { return core.Int64(c.operand(args[0]).Adjusted()) })
		}},
		numberMethod("as_tuple(self)", (*call).asTuple),
		numberMethod("as_integer_ratio(self)", func(c *call, x decimal.Number) core.Value {
			if !c.isFinite(x, "integer ratio") {
				return core.None
			}
			c.Expect(2, max(x.Exponent, -x.Exponent))
			ratio := x.Ratio()
			return c.T.NewTuple(c.T.NewInt(ratio.Num()), c.T.NewInt(ratio.Denom()))
		}),
	}
}

func defineTypes() {
	var m methods
	m.addArithmetic()
	m.addQueries()
	accept := func(c *call, ctx *context, x decimal.Number) core.Value {
		return c.compute(ctx, core.None, of1((*decimal.Context).Accept), c.wrap(x))
	}
	radix := core.Def{Sig: "radix(self)", Fn: builtin(func(c *call, _ []core.Value) core.Value { return c.wrap(decimal.FromInt(10)) })}
	numberType.Define(&core.Spec{Methods: m.ofNumber}, &core.Spec{
		Doc: "A decimal floating-point number, made exactly from an int, a string, a tuple or a float.", Slots: slots(), Methods: append(conversions(), radix),
		Getters: []core.Getter{
			core.Field("real", func(_ *core.Thread, n *number) core.Value { return n.Value() }),
			{Name: "imag", Get: unary(func(c *call, _ core.Value) core.Value { return c.wrap(decimal.Number{}) })},
		},
	})
	contextType.Define(&core.Spec{Methods: m.ofContext}, &core.Spec{Methods: []core.Def{
		radix,
		contextMethod("power(self, a, b, modulo=None)", func(c *call, ctx *context, args []core.Value) core.Value {
			return c.power(ctx, args[0], args[1], args[2])
		}),
		contextMethod("create_decimal(self, num='0', /)", func(c *call, ctx *context, args []core.Value) core.Value {
			return accept(c, ctx, c.convert(args[0], ctx, false))
		}),
		contextMethod("create_decimal_from_float(self, f, /)", func(c *call, ctx *context, args []core.Value) core.Value {
			return accept(c, ctx, c.floatOrInt(args[0]))
		}),
	}})
	defineContext()
	defineSignals()
}
