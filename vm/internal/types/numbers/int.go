package numbers

import (
	"errors"
	"math/bits"
	"slices"
	"strconv"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

var (
	nameTrunc = core.Intern("__trunc__")
	nameBytes = core.Intern("__bytes__")
)

func exactInt(self core.Value) core.Value {
	n, _ := self.AsInt()
	return n
}

func plainInt(_ *core.Thread, self core.Value) (core.Value, error) { return exactInt(self), nil }

// digitLimit is kept as a difference, so that a new interpreter has the default.
type digitLimit struct{ aboveDefault int }

// MinStrDigits is the lowest limit on digits, below which none is looked up.
const MinStrDigits = 640

// MaxStrDigits returns sys.get_int_max_str_digits().
func MaxStrDigits(t *core.Thread) int { return num.MaxDigits + core.State[digitLimit](t).aboveDefault }

// SetMaxStrDigits is sys.set_int_max_str_digits.
func SetMaxStrDigits(t *core.Thread, limit int) error {
	if limit != 0 && limit < MinStrDigits {
		return core.ValueError.Errorf("maxdigits must be 0 or larger than %d", MinStrDigits)
	}
	core.State[digitLimit](t).aboveDefault = limit - num.MaxDigits
	return nil
}

// AppendDigits appends the magnitude of an exact int, in base 2, 8, 10 or 16.
func AppendDigits(t *core.Thread, dst []byte, n core.Value, base int) ([]byte, error) {
	if n.IsSmallInt() {
		return strconv.AppendUint(dst, num.Magnitude(n.Int64()), base), nil
	}
	magnitude := n.BigInt()
	limit := 0
	if base == 10 && magnitude.BitLen() > MinStrDigits {
		limit = MaxStrDigits(t)
	}
	// Nearly always the bits show that there are too many digits, without converting.
	if limit == 0 || (magnitude.BitLen()-1)*30102/100000 < limit {
		if err := t.Reserve(magnitude.BitLen()/(bits.Len(uint(base))-1), 1); err != nil {
			return nil, err
		}
		if base == 10 {
			if err := ExpectProducts(t, 3, Words(n), Words(n)/2); err != nil {
				return nil, err
			}
		}
		if out := num.AppendMagnitude(dst, magnitude, base); limit == 0 || len(out)-len(dst) <= limit {
			return out, nil
		}
	}
	return nil, core.ValueError.Errorf("Exceeds the limit (%d digits) for integer string conversion; "+
		"use sys.set_int_max_str_digits() to increase the limit", limit)
}

func intRepr(t *core.Thread, self core.Value) (core.Value, error) {
	n, out := exactInt(self), make([]byte, 0, scratchSize)
	if n.IsSmallInt() {
		return t.ASCIIFromBytes(strconv.AppendInt(out, n.Int64(), 10)), nil
	}
	if Sign(n) < 0 {
		out = append(out, '-')
	}
	out, err := AppendDigits(t, out, n, 10)
	if err != nil {
		return core.Value{}, err
	}
	return t.TextFromBytes(out), nil
}

func intHash(_ *core.Thread, self core.Value) (int64, error) {
	n := exactInt(self)
	if n.IsSmallInt() {
		return num.HashInt(n.Int64()), nil
	}
	return num.HashBig(n.BigInt()), nil
}

// intToFloat converts an exact int.
func intToFloat(n core.Value) (float64, error) {
	if n.IsSmallInt() {
		return float64(n.Int64()), nil
	}
	f, ok := num.BigToFloat(n.BigInt())
	if !ok {
		return 0, core.OverflowError.Errorf("int too large to convert to float")
	}
	return f, nil
}

func intNew(t *core.Thread, args []core.Value) (n core.Value, err error) {
	switch x, base := args[1], args[2]; {
	case base.Absent():
		n, err = ToInt(t, x.Or(core.Int(0)))
	case x.Absent():
		err = core.TypeError.Errorf("int() missing string argument")
	default:
		n, err = parseInBase(t, x, base)
	}
	if err != nil {
		return core.Value{}, err
	}
	return t.NewNumberOf(args[0].AsType(), n), nil
}

func intOfOne(t *core.Thread, args []core.Value) (core.Value, error) {
	if len(args) != 2 || args[0] != core.IntType.Value() {
		return core.Value{}, nil
	}
	return ToInt(t, args[1])
}

// ToInt returns int(x).
func ToInt(t *core.Thread, x core.Value) (core.Value, error) {
	typ := x.Type()
	switch {
	case typ == core.IntType:
		return x, nil
	case typ == core.FloatType:
		return Truncate(t, x.Float())
	case typ == core.StrType:
		return parseInt(t, x, NumberText(x.Str()), 10)
	case typ.Int != nil:
		result, err := typ.Int(t, x)
		if err != nil {
			return core.Value{}, err
		}
		n, ok := result.AsInt()
		if !ok {
			return core.Value{}, core.TypeError.Errorf("__int__ returned non-int (type %s)", result.TypeName())
		}
		return n, warnOfSubclass(t, "__int__", result, core.IntType)
	case typ.Index != nil:
		return t.Index(x)
	}
	if trunc := typ.Lookup(nameTrunc); !trunc.Absent() {
		return intByTrunc(t, trunc, x)
	}
	if s, ok := textOf(t, x); ok {
		return parseInt(t, x, s, 10)
	}
	return core.Value{}, core.TypeError.Errorf(
		"int() argument must be a string, a bytes-like object or a real number, not '%s'", typ.Name)
}

func intByTrunc(t *core.Thread, trunc, x core.Value) (core.Value, error) {
	if err := t.Warn(core.DeprecationWarning, "The delegation of int() to __trunc__ is deprecated."); err != nil {
		return core.Value{}, err
	}
	result, err := t.CallFound(trunc, x)
	switch {
	case err != nil:
		return core.Value{}, err
	case result.Type().Index == nil:
		return core.Value{}, core.TypeError.Errorf("__trunc__ returned non-Integral (type %s)", result.TypeName())
	}
	return t.Index(result)
}

func parseInBase(t *core.Thread, x, baseValue core.Value) (core.Value, error) {
	base, err := t.ToIndex(baseValue, nil)
	switch {
	case err != nil:
		return core.Value{}, err
	case base != 0 && base < 2 || base > 36:
		return core.Value{}, core.ValueError.Errorf("int() base must be >= 2 and <= 36, or 0")
	case x.Str() == nil && x.Bytes() == nil && !x.Is(core.ByteArrayType):
		return core.Value{}, core.TypeError.Errorf("int() can't convert non-string with explicit base")
	}
	s, _ := textOf(t, x)
	return parseInt(t, x, s, base)
}

func parseInt(t *core.Thread, source core.Value, s string, base int) (core.Value, error) {
	limit := 0
	if len(s) > MinStrDigits {
		limit = MaxStrDigits(t)
	}
	if words := len(s) / 19; words > quickWords && (limit == 0 || len(s) <= limit) && (base == 0 || base&(base-1) != 0) {
		if err := ExpectProducts(t, 2, words, words/2); err != nil {
			return core.Value{}, err
		}
	}
	scratch, _, _ := t.BigOperands(core.Int(0), core.Int(0))
	small, large, err := num.ParseIntInto(&scratch.Result, s, base, limit)
	switch {
	case err == nil && large == nil:
		return core.Int64(small), nil
	case err == nil:
		return t.TakeInt(large), nil
	case !errors.Is(err, num.ErrSyntax):
		return core.Value{}, core.ValueError.Errorf("%s", err)
	}
	if !source.IsStr() { // asking for its buffer would make an exception
		if data, err := t.Buffer(source); err == nil {
			source = t.NewBytes(string(data[:min(len(data), 200)]))
		}
	}
	return core.Value{}, t.Errorf(core.ValueError, "invalid literal for int() with base %d: %.200s", base, source)
}

func isLittleEndian(order core.Value) (bool, error) {
	name := order.Str().String()
	if name != "little" && name != "big" {
		return false, core.ValueError.Errorf("byteorder must be either 'little' or 'big'")
	}
	return name == "little", nil
}

func intToBytes(t *core.Thread, args []core.Value) (core.Value, error) {
	n, size, signed := exactInt(args[0]), args[1].Int(), args[3].Bool()
	little, err := isLittleEndian(args[2])
	negative := Sign(n) < 0
	switch {
	case err != nil:
		return core.Value{}, err
	case size < 0:
		return core.Value{}, core.ValueError.Errorf("length argument must be non-negative")
	case negative && !signed:
		return core.Value{}, core.OverflowError.Errorf("can't convert negative int to unsigned")
	}
	if err := t.Reserve(size, 1); err != nil {
		return core.Value{}, err
	}
	if negative {
		n, _ = intInvert(t, n)
	}
	needed := BitLen(n)
	if signed && (negative || needed > 0) {
		needed++
	}
	if needed > 8*size {
		return core.Value{}, core.OverflowError.Errorf("int too big to convert")
	}
	result, out := t.MakeBytes(size)
	if n.BigInt().FillBytes(out); negative {
		invert(out)
	}
	if little {
		slices.Reverse(out)
	}
	return result, nil
}

func invert(data []byte) {
	for i := range data {
		data[i] = ^data[i]
	}
}

func intFromBytes(t *core.Thread, args []core.Value) (core.Value, error) {
	little, err := isLittleEndian(args[2])
	if err != nil {
		return core.Value{}, err
	}
	source := args[1]
	if source.Type() != core.BytesType {
		if source.Type().Lookup(nameBytes).Absent() && (source.Str() != nil || source.Type().Index != nil) {
			return core.Value{}, core.TypeError.Errorf("cannot convert '%s' object to bytes", source.TypeName())
		}
		if source, err = t.Call(core.BytesType.Value(), source); err != nil {
			return core.Value{}, err
		}
	}
	data := append(make([]byte, 0, 32), source.Bytes().S...)
	if little {
		slices.Reverse(data)
	}
	negative := args[3].Bool() && len(data) > 0 && data[0] >= 0x80
	if negative {
		invert(data)
	}
	s, _, _ := t.BigOperands(core.Int(0), core.Int(0))
	n := t.TakeInt(s.Result.SetBytes(data))
	if negative {
		n, _ = intInvert(t, n)
	}
	return construct(t, args[0], n)
}

func intBitCount(_ *core.Thread, args []core.Value) (core.Value, error) {
	count := 0
	for _, word := range exactInt(args[0]).BigInt().Bits() {
		count += bits.OnesCount(uint(word))
	}
	return core.Int(count), nil
}

func init() { core.BeforeFirstInterp(defineInt) }

func defineInt() {
	core.IntType.Define(&core.Spec{
		Doc: "int([x]) -> integer\nint(x, base=10) -> integer\n\nAn integer of any size, made from a number or from text.",
		Slots: core.Slots{
			Repr: intRepr, Hash: intHash, Compare: intCompare, Binary: intOperators, PowMod: intPowMod,
			Neg: intNeg, Pos: plainInt, Abs: intAbs, Invert: intInvert, Index: plainInt, Int: plainInt,
			Bool: func(_ *core.Thread, self core.Value) (bool, error) { return exactInt(self) != core.Int(0), nil },
			Float: func(_ *core.Thread, self core.Value) (core.Value, error) {
				f, err := intToFloat(exactInt(self))
				if err != nil {
					return core.Value{}, err
				}
				return core.Float(f), nil
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, x=?, /, base=?)", Fn: intNew, Quick: intOfOne},
			{Sig: "__format__(self, format_spec: str, /)", Fn: formatNumber},
			{Sig: "__round__(self, ndigits=None, /)", Fn: intRound},
			{Sig: "__trunc__(self)", Fn: method(plainInt)},
			{Sig: "__floor__(self)", Fn: method(plainInt)},
			{Sig: "__ceil__(self)", Fn: method(plainInt)},
			newArgs(plainInt),
			{Sig: "conjugate(self)", Fn: method(plainInt), Doc: "Return the integer itself."},
			{Sig: "is_integer(self)", Fn: method(constant(core.True)), Doc: "Return True."},
			{Sig: "bit_count(self)", Fn: intBitCount, Doc: "Count the ones in the absolute value, in binary."},
			{
				Sig: "bit_length(self)", Doc: "Count the binary digits of the absolute value.",
				Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
					return core.Int(BitLen(exactInt(args[0]))), nil
				},
			},
			{
				Sig: "as_integer_ratio(self)", Doc: "Return the pair (self, 1).",
				Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
					return t.NewTuple(exactInt(args[0]), core.Int(1)), nil
				},
			},
			{
				Sig: "to_bytes(self, /, length: int = 1, byteorder: str = 'big', *, signed: bool = False)",
				Fn:  intToBytes, Doc: "Return the integer as bytes, in two's complement if signed.",
			},
			{
				Sig: "from_bytes(cls, /, bytes, byteorder: str = 'big', *, signed: bool = False)",
				Fn:  intFromBytes, Doc: "Return the integer that the bytes hold, in two's complement if signed.",
			},
		},
		Getters: []core.Getter{
			{Name: "real", Get: plainInt},
			{Name: "imag", Get: constant(core.Int(0))},
			{Name: "numerator", Get: plainInt},
			{Name: "denominator", Get: constant(core.Int(1))},
		},
	})
}
