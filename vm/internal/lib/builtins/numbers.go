package builtins

import (
	"cmp"
	"math"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

var numberFuncs = []core.Def{
	{Sig: "abs(x, /)", Fn: abs, Doc: "Return the magnitude of a number."},
	{
		Sig: "bin(number, /)", Fn: inBase("0b", 2),
		Doc: "Return an int as a binary literal.\n\n>>> bin(-6)\n'-0b110'",
	},
	{Sig: "divmod(x, y, /)", Fn: divmod, Doc: "Return the pair (x // y, x % y)."},
	{
		Sig: "hex(number, /)", Fn: inBase("0x", 16),
		Doc: "Return an int as a hexadecimal literal.\n\n>>> hex(250)\n'0xfa'",
	},
	{
		Sig: "oct(number, /)", Fn: inBase("0o", 8),
		Doc: "Return an int as an octal literal.\n\n>>> oct(64)\n'0o100'",
	},
	{Sig: "pow(base, exp, mod=None)", Fn: pow, Doc: "Return base ** exp, or that modulo mod."},
	{Sig: "round(number, ndigits=None)", Fn: round, Quick: quickRound, Doc: "Round to ndigits after the point, or to an int. A tie goes to even."},
	{Sig: "sum(iterable, /, start=0)", Fn: sum, Doc: "Return start plus all the items."},
}

var nameRound = core.Intern("__round__")

func abs(t *core.Thread, args []core.Value) (core.Value, error) {
	if n := args[0].Int64(); args[0].IsSmallInt() && n != math.MinInt64 {
		return core.Int64(max(n, -n)), nil
	}
	return t.Abs(args[0])
}

func divmod(t *core.Thread, args []core.Value) (core.Value, error) {
	return t.Binary(core.DivMod, args[0], args[1])
}

func pow(t *core.Thread, args []core.Value) (core.Value, error) {
	return t.PowMod(args[0], args[1], args[2])
}

//go:noinline
func inBase(prefix string, base int) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		n, err := t.Index(args[0])
		if err != nil {
			return core.Value{}, err
		}
		out := make([]byte, 0, 72)
		if numbers.Sign(n) < 0 {
			out = append(out, '-')
		}
		if out, err = numbers.AppendDigits(t, append(out, prefix[0], prefix[1]), n, base); err != nil {
			return core.Value{}, err
		}
		return t.ASCIIFromBytes(out), nil
	}
}

// quickRound is round of a small int, or of a float to one.
func quickRound(_ *core.Thread, args []core.Value) (core.Value, error) {
	switch {
	case len(args) != 1:
	case args[0].IsSmallInt():
		return args[0], nil
	case args[0].IsFloat() && math.Abs(args[0].Float()) < 1<<62:
		return core.Int64(int64(math.RoundToEven(args[0].Float()))), nil
	}
	return core.Value{}, nil
}

func round(t *core.Thread, args []core.Value) (core.Value, error) {
	switch method := args[0].Type().Lookup(nameRound); {
	case method.Absent():
		return core.Value{}, core.TypeError.Errorf("type %s doesn't define __round__ method", args[0].TypeName())
	case args[1].IsNone():
		return t.CallFound(method, args[0])
	default:
		return t.CallFound(method, args[0], args[1])
	}
}

// A total is a running sum. While it is a float, what rounding has lost is
// gathered apart, by Neumaier's method.
type total struct {
	value  core.Value
	lost   float64
	keeper core.Keeper // of value
	plain  bool        // something other than ints and floats was met, which ends that care
}

func (s *total) add(t *core.Thread, item core.Value) (err error) {
	switch {
	case s.plain || !s.value.IsFloat():
	case item.IsSmallInt() || item.IsBool():
		s.value = core.Float(s.value.Float() + float64(item.Int64()))
		return nil
	case item.IsFloat():
		large, small := s.value.Float(), item.Float()
		if math.Abs(large) < math.Abs(small) {
			large, small = small, large
		}
		s.value = core.Float(large + small)
		s.lost += large - s.value.Float() + small
		return nil
	}
	wasInt := s.value.IsSmallInt()
	s.value, err = t.Binary(core.Add, s.result(), item)
	s.keeper.Set(t, s.value)
	s.lost, s.plain = 0, s.plain || !wasInt
	return err
}

func (s *total) result() core.Value {
	if s.lost != 0 && num.IsFinite(s.lost) {
		return core.Float(s.value.Float() + s.lost)
	}
	return s.value
}

func sum(t *core.Thread, args []core.Value) (core.Value, error) {
	switch start := args[1]; {
	case start.IsSmallInt() || !args[0].IsIterable():
	case start.Str() != nil:
		return core.Value{}, core.TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]")
	case start.Bytes() != nil:
		return core.Value{}, core.TypeError.Errorf("sum() can't sum bytes [use b''.join(seq) instead]")
	case start.Is(core.ByteArrayType):
		return core.Value{}, core.TypeError.Errorf("sum() can't sum bytearray [use b''.join(seq) instead]")
	}
	if typ := args[0].Type(); (typ == core.BytesType || typ == core.ByteArrayType) && args[1] == core.Int(0) {
		return sumOfBytes(t, args[0])
	}
	s := total{value: args[1], keeper: t.NewKeeper()}
	add := func(item core.Value) error {
		if n, ok := num.Add(s.value.Int64(), item.Int64()); ok && s.value.IsSmallInt() && (item.IsSmallInt() || item.IsBool()) {
			s.value = core.Int64(n)
			return nil
		}
		return s.add(t, item)
	}
	var err error
	if s.value.IsSmallInt() || s.value.IsFloat() {
		err = t.ForEachAhead(args[0], add)
	} else {
		err = t.ForEach(args[0], add)
	}
	if t.Release(); err != nil {
		return core.Value{}, err
	}
	return s.result(), nil
}

// sumOfBytes is the simplest checksum.
func sumOfBytes(t *core.Thread, v core.Value) (core.Value, error) {
	data, err := t.Buffer(v)
	checksum := 0
	for _, b := range data {
		checksum += int(b)
	}
	return core.IntResult(checksum, cmp.Or(err, t.Steps(len(data)+1)))
}
