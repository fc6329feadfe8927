package datetime

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

const maxDays = 999_999_999

// A span is a duration: whole days, and less than a day more.
type span struct{ days, micros int64 }

func spanOf(micros int64) span {
	days, rest := floorDivMod(micros, fullDay)
	return span{days, rest}
}

func (a span) plus(b span) span {
	sum := spanOf(a.micros + b.micros)
	sum.days += a.days + b.days
	return sum
}

func (a span) negated() span { return span{}.plus(span{-a.days, -a.micros}) }

// short returns the span in microseconds, unless it is far longer than the calendar.
func (a span) short() (micros int64, ok bool) {
	const mostDays = math.MaxInt64 / fullDay / 4
	return a.days*fullDay + a.micros, -mostDays < a.days && a.days < mostDays
}

// total returns the span in microseconds, as an int of any size.
func (a span) total(s *core.Script) core.Value {
	if micros, ok := a.short(); ok {
		return core.Int64(micros)
	}
	return s.Binary(core.Add, s.Binary(core.Mul, core.Int64(a.days), core.Int64(fullDay)), core.Int64(a.micros))
}

// parts returns the days, the seconds and the microseconds.
func (a span) parts() []core.Value {
	return []core.Value{core.Int64(a.days), core.Int64(a.micros / second), core.Int64(a.micros % second)}
}

type delta struct {
	core.Object
	span
}

var deltaType = core.Plan("datetime.timedelta", core.Struct[delta], &core.ObjectType, core.BaseType)

func makeDelta(t *core.Thread, cls *core.Type, length span) (core.Value, error) {
	switch {
	case length.days != int64(int32(length.days)):
		return core.Value{}, errTooManyDays()
	case length.days < -maxDays || length.days > maxDays:
		return core.Value{}, core.OverflowError.Errorf("days=%d; must have magnitude <= %d", length.days, maxDays)
	}
	return allocDelta(t, cls, length), nil
}

func allocDelta(t *core.Thread, cls *core.Type, length span) core.Value {
	var d *delta
	if cls == deltaType {
		d = core.NewFlat[delta](t, cls)
	} else {
		d = core.New[delta](t, cls)
	}
	d.span = length
	return d.Value()
}

func errTooManyDays() error {
	return core.OverflowError.Errorf("Python int too large to convert to C int")
}

// shortDelta returns a timedelta that is known to be in range.
func shortDelta(t *core.Thread, micros int64) core.Value {
	return allocDelta(t, deltaType, spanOf(micros))
}

// deltaOfTotal returns the timedelta for an int of microseconds.
func deltaOfTotal(s *core.Script, cls *core.Type, total core.Value) (core.Value, error) {
	if total.IsSmallInt() && s.Err == nil {
		return makeDelta(s.T, cls, spanOf(total.Int64()))
	}
	days, rest := divMod(s, total, core.Int64(fullDay))
	switch {
	case s.Err != nil:
		return core.Value{}, s.Err
	case !days.IsSmallInt() || !rest.IsSmallInt():
		return core.Value{}, errTooManyDays()
	}
	return makeDelta(s.T, cls, span{days: days.Int64()}.plus(spanOf(rest.Int64())))
}

func divMod(s *core.Script, a, b core.Value) (quotient, remainder core.Value) {
	pair := s.Binary(core.DivMod, a, b)
	if tuple := pair.Tuple(); tuple != nil && len(tuple.Items) == 2 {
		return tuple.Items[0], tuple.Items[1]
	}
	return s.Raise(core.TypeError, "divmod() returned non-tuple (type %s)", pair.TypeName()), core.None
}

// roundedQuotient divides ints, and rounds a half to the even side.
func roundedQuotient(s *core.Script, a, b core.Value) core.Value {
	quotient, remainder := divMod(s, a, b)
	twice, beyond := s.Binary(core.Add, remainder, remainder), core.Gt
	if s.Test(b, core.Lt, core.Int(0)) {
		beyond = core.Lt
	}
	if s.Test(twice, beyond, b) || s.Test(twice, core.Eq, b) && s.Truth(s.Binary(core.And, quotient, core.Int(1))) {
		return s.Binary(core.Add, quotient, core.Int(1))
	}
	return quotient
}

// units are the constructor's arguments from the smallest up, which is the
// order in which CPython adds their fractions.
var units = [...]struct {
	name     string
	position int
	micros   int64
}{
	{"microseconds", 3, 1}, {"milliseconds", 4, 1000}, {"seconds", 2, second}, {"minutes", 5, minute},
	{"hours", 6, hour}, {"days", 1, fullDay}, {"weeks", 7, 7 * fullDay},
}

func newDelta(t *core.Thread, args []core.Value) (core.Value, error) {
	s, total, leftover := t.Script(), core.Int(0), 0.0
	add := func(count core.Value, unit int64) {
		if count.IsSmallInt() && total.IsSmallInt() {
			product, productFits := num.Mul(count.Int64(), unit)
			if sum, sumFits := num.Add(total.Int64(), product); productFits && sumFits {
				total = core.Int64(sum)
				return
			}
		}
		total = s.Binary(core.Add, total, s.Binary(core.Mul, count, core.Int64(unit)))
	}
	for i := range units {
		unit := &units[i]
		amount := args[unit.position]
		if amount.Absent() {
			continue
		}
		if _, ok := amount.AsInt(); ok {
			add(amount, unit.micros)
			continue
		}
		f, ok := amount.AsFloat()
		if !ok {
			return core.Value{}, core.TypeError.Errorf("unsupported type for timedelta %s component: %s", unit.name, amount.TypeName())
		}
		add(s.Check(numbers.Truncate(t, f)), unit.micros)
		_, fraction := math.Modf(f)
		whole, fraction := math.Modf(fraction * float64(unit.micros))
		add(core.Int64(int64(whole)), 1)
		leftover += fraction
	}
	if leftover != 0 {
		odd := s.Float(s.Binary(core.And, total, core.Int(1)))
		rounded := math.Round(leftover)
		if math.Abs(rounded-leftover) == 0.5 {
			rounded = math.RoundToEven(leftover+odd) - odd
		}
		add(core.Int64(int64(rounded)), 1)
	}
	return deltaOfTotal(s, args[0].AsType(), total)
}

// ratio returns the exact fraction that a float is.
func ratio(s *core.Script, f core.Value) (numerator, denominator core.Value) {
	pair := s.Method(f, "as_integer_ratio")
	switch tuple := pair.Tuple(); {
	case tuple == nil:
		s.Raise(core.TypeError, "unexpected return type from as_integer_ratio(): expected tuple, got '%s'", pair.TypeName())
	case len(tuple.Items) != 2:
		s.Raise(core.ValueError, "as_integer_ratio() must return a 2-tuple")
	default:
		return tuple.Items[0], tuple.Items[1]
	}
	return core.None, core.None
}

func deltaMul(t *core.Thread, a, factor core.Value) (core.Value, error) {
	if !a.Is(deltaType) {
		a, factor = factor, a
	}
	s := t.Script()
	total := core.As[delta](a).total(s)
	switch {
	case factor.Is(core.IntType):
		return deltaOfTotal(s, deltaType, s.Binary(core.Mul, factor, total))
	case factor.Is(core.FloatType):
		numerator, denominator := ratio(s, factor)
		return deltaOfTotal(s, deltaType, roundedQuotient(s, s.Binary(core.Mul, total, numerator), denominator))
	}
	return core.NotImplemented, nil
}

// deltaDivision makes the slot for /, //, % or divmod.
//
//go:noinline
func deltaDivision(op core.BinaryOp) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		dividend, divisor := core.As[delta](a), core.As[delta](b)
		if dividend == nil {
			return core.NotImplemented, nil
		}
		s := t.Script()
		total := dividend.total(s)
		switch {
		case divisor != nil && op == core.Mod:
			return deltaOfTotal(s, deltaType, s.Binary(op, total, divisor.total(s)))
		case divisor != nil && op == core.DivMod:
			quotient, remainder := divMod(s, total, divisor.total(s))
			return s.Result(t.NewTuple(quotient, s.Check(deltaOfTotal(s, deltaType, remainder))))
		case divisor != nil:
			return s.Result(s.Binary(op, total, divisor.total(s)))
		case op == core.FloorDiv && b.Is(core.IntType):
			return deltaOfTotal(s, deltaType, s.Binary(op, total, b))
		case op == core.TrueDiv && b.Is(core.IntType):
			return deltaOfTotal(s, deltaType, roundedQuotient(s, total, b))
		case op == core.TrueDiv && b.Is(core.FloatType):
			numerator, denominator := ratio(s, b)
			return deltaOfTotal(s, deltaType, roundedQuotient(s, s.Binary(core.Mul, total, denominator), numerator))
		}
		return core.NotImplemented, nil
	}
}

//go:noinline
func deltaBinary(combine func(a, b span) span) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		x, y := core.As[delta](a), core.As[delta](b)
		if x == nil || y == nil {
			return core.NotImplemented, nil
		}
		return makeDelta(t, deltaType, combine(x.span, y.span))
	}
}

//go:noinline
func deltaUnary(change func(span) span) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		return makeDelta(t, deltaType, change(core.As[delta](self).span))
	}
}

func deltaRepr(t *core.Thread, self core.Value) (core.Value, error) {
	var shown []string
	for i, part := range core.As[delta](self).parts() {
		if part.Int() != 0 {
			shown = append(shown, fmt.Sprint([]string{"days=", "seconds=", "microseconds="}[i], part.Int()))
		}
	}
	return t.Text(self.TypeName() + "(" + cmp.Or(strings.Join(shown, ", "), "0") + ")"), nil
}

func deltaStr(t *core.Thread, self core.Value) (core.Value, error) {
	d := core.As[delta](self)
	text := make([]byte, 0, 40)
	switch d.days {
	case 0:
	case 1, -1:
		text = fmt.Appendf(text, "%d day, ", d.days)
	default:
		text = fmt.Appendf(text, "%d days, ", d.days)
	}
	var scratch [16]byte
	rest := appendClock(scratch[:0], d.micros, ":", autoWidth(d.micros))
	if rest[0] == '0' {
		rest = rest[1:]
	}
	return t.TextFromBytes(append(text, rest...)), nil
}

func defineTimedelta() {
	shared := func(length span) core.Value { return (&delta{deltaType.Header(), length}).Value() }
	deltaType.Define(&core.Spec{
		Doc: "A duration: the difference between two dates or datetimes.",
		Slots: core.Slots{
			Repr: deltaRepr,
			Str:  deltaStr,
			Bool: func(_ *core.Thread, self core.Value) (bool, error) { return core.As[delta](self).span != span{}, nil },
			Hash: func(t *core.Thread, self core.Value) (int64, error) {
				return t.HashItems(core.As[delta](self).parts())
			},
			Rank: func(self, _ core.Value) (int64, bool) {
				d := core.As[delta](self)
				return d.days*fullDay + d.micros, max(d.days, -d.days) < math.MaxInt64/fullDay
			},
			Compare: func(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				a, b := core.As[delta](self), core.As[delta](other)
				if b == nil {
					return core.NotImplemented, nil
				}
				return core.Bool(op.Holds(cmp.Or(cmp.Compare(a.days, b.days), cmp.Compare(a.micros, b.micros)))), nil
			},
			Pos: deltaUnary(func(a span) span { return a }),
			Neg: deltaUnary(span.negated),
			Abs: deltaUnary(func(a span) span {
				if a.days < 0 {
					return a.negated()
				}
				return a
			}),
			Binary: core.BinarySlots{
				core.Add:      deltaBinary(span.plus),
				core.Sub:      deltaBinary(func(a, b span) span { return a.plus(b.negated()) }),
				core.Mul:      deltaMul,
				core.TrueDiv:  deltaDivision(core.TrueDiv),
				core.FloorDiv: deltaDivision(core.FloorDiv),
				core.Mod:      deltaDivision(core.Mod),
				core.DivMod:   deltaDivision(core.DivMod),
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, days=?, seconds=?, microseconds=?, milliseconds=?, minutes=?, hours=?, weeks=?)", Fn: newDelta},
			{Sig: "total_seconds(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				s := t.Script()
				return s.Result(s.Binary(core.TrueDiv, core.As[delta](args[0]).total(s), core.Int(second)))
			}},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.NewTuple(args[0].Type().Value(), t.TakeTuple(core.As[delta](args[0]).parts())), nil
			}},
		},
		Getters: []core.Getter{
			intField("days", func(d *delta) int { return int(d.days) }),
			intField("seconds", func(d *delta) int { return int(d.micros / second) }),
			intField("microseconds", func(d *delta) int { return int(d.micros % second) }),
		},
		Attrs: limits(shared(span{days: -maxDays}), shared(span{maxDays, fullDay - 1}), span{micros: 1}),
	})
}
