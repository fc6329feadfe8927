package decimals

// Most operations are on short numbers at a modest precision, and trap nothing.
// They can neither fail nor take long, so they need no call to guard them.

import (
	"github.com/pyc/pyc/internal/decimal"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/contextvars"
)

// A basic is an operation whose cost is bounded by the precision and the size of its operands.
type basic func(ctx *decimal.Context, x, y decimal.Number) decimal.Number

// installed returns the current context, or nil if there is none yet.
func installed(t *core.Thread) *context {
	return core.As[context](contextvars.Bound(t, core.State[state](t).current))
}

// short returns v as a number, if it is a small int or a Decimal that is no matter for a meter.
// A small int is put in room.
func short(v core.Value, room *decimal.Number) *decimal.Number {
	if n := core.As[number](v); n != nil && n.IsShort() {
		return &n.Number
	}
	if v.IsSmallInt() {
		*room = decimal.FromInt(v.Int64())
		return room
	}
	return nil
}

// quickly returns the result of op, or an absent value if that takes a call.
func (op basic) quickly(t *core.Thread, ctx *context, a, b core.Value) core.Value {
	var room [2]decimal.Number
	x, y := short(a, &room[0]), short(b, &room[1])
	if x == nil || y == nil || ctx == nil || ctx.Precision > decimal.QuickDigits {
		return core.Value{}
	}
	flags := ctx.Status
	ctx.Status = 0
	result := op(&ctx.Context, *x, *y)
	if ctx.Status&ctx.traps != 0 {
		ctx.Status = flags
		return core.Value{}
	}
	ctx.Status |= flags
	return wrap(t, result)
}

// slot makes an operator of op.
//
//go:noinline
func (op basic) slot() core.BinaryFunc {
	guarded := binary(op)
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		if result := op.quickly(t, installed(t), a, b); !result.Absent() {
			return result, nil
		}
		return guarded(t, a, b)
	}
}

// contextMethod makes a method of Context of op.
//
//go:noinline
func (op basic) contextMethod(name string) core.Def {
	guarded := contextMethod(name+"(self, x, other, /)", func(c *call, ctx *context, operands []core.Value) core.Value {
		return c.compute(ctx, core.None, of2(op), operands...)
	})
	return core.Def{Sig: guarded.Sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		if result := op.quickly(t, core.As[context](args[0]), args[1], args[2]); !result.Absent() {
			return result, nil
		}
		return guarded.Fn(t, args)
	}}
}

// quickQuantize is quantize in the current context, with or without a rounding.
func quickQuantize(t *core.Thread, args []core.Value) (result core.Value, _ error) {
	ctx := installed(t)
	if ctx == nil || len(args) < 2 || len(args) > 3 {
		return result, nil
	}
	usual, mode, ok := ctx.Rounding, ctx.Rounding, true
	if len(args) == 3 {
		mode, ok = roundingNamed(args[2])
	}
	if ok {
		ctx.Rounding = mode
		result = basic((*decimal.Context).Quantize).quickly(t, ctx, args[0], args[1])
		ctx.Rounding = usual
	}
	return result, nil
}

// quickNew is Decimal(v) for a small int, or a short str that is nothing but a number.
func quickNew(t *core.Thread, args []core.Value) (core.Value, error) {
	if len(args) != 2 || args[0] != numberType.Value() || installed(t) == nil {
		return core.Value{}, nil
	}
	if args[1].IsSmallInt() {
		return wrap(t, decimal.FromInt(args[1].Int64())), nil
	}
	if s := args[1].Str(); s != nil && s.Len() <= decimal.QuickDigits {
		if x, ok := decimal.Parse(s.String()); ok && max(x.Exponent, -x.Exponent) < decimal.Limit/2 {
			return wrap(t, x), nil
		}
	}
	return core.Value{}, nil
}

// text makes a slot that shows a number between two ASCII texts.
//
//go:noinline
func text(before, after string) core.UnaryFunc {
	show := func(t *core.Thread, x *decimal.Number, ctx *context) core.Value {
		return t.ASCIIFromBytes(append(x.AppendText(append(make([]byte, 0, 64), before...), ctx.letter(), false), after...))
	}
	guarded := unary(func(c *call, self core.Value) core.Value {
		x := c.operand(self)
		return show(c.T, &x, c.context(core.None))
	})
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		if n, ctx := core.As[number](self), installed(t); ctx != nil && n.IsShort() {
			return show(t, &n.Number, ctx), nil
		}
		return guarded(t, self)
	}
}
