package numbers

import (
	"math"
	"strings"
	"unicode"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
)

// formatNumber is the __format__ method of int, float and complex.
func formatNumber(t *core.Thread, args []core.Value) (core.Value, error) {
	self, source := args[0], args[1].Str().String()
	if source == "" {
		return core.TextResult(t.Str(self))
	}
	var spec fmtspec.Spec
	if err := spec.Parse(t, source, self); err != nil {
		return core.Value{}, err
	}
	if _, ok := self.AsInt(); ok {
		return formatInt(t, &spec, self)
	}
	if _, ok := self.AsFloat(); ok {
		return formatFloat(t, &spec, self)
	}
	return formatComplex(t, &spec, self)
}

// scratchSize holds nearly any formatted number, on the stack.
const scratchSize = 64

func formatInt(t *core.Thread, spec *fmtspec.Spec, self core.Value) (core.Value, error) {
	switch isDecimal := spec.Type == 0 || spec.Type == 'd'; {
	case !isDecimal && spec.Is("eEfFgG%"):
		f, err := ToFloat(t, self)
		if err != nil {
			return core.Value{}, err
		}
		return formatFloat(t, spec, core.Float(f))
	case !isDecimal && !spec.Is("xXbcon"):
		return core.Value{}, spec.UnknownType(self)
	case spec.Precision >= 0:
		return core.Value{}, core.ValueError.Errorf("Precision not allowed in integer format specifier")
	case spec.PositiveZero:
		return core.Value{}, core.ValueError.Errorf("Negative zero coercion (z) not allowed in integer format specifier")
	case spec.Type == 'c':
		return formatChar(t, spec, exactInt(self))
	}
	out, err := AppendInt(t, make([]byte, 0, scratchSize), spec, exactInt(self))
	if err != nil {
		return core.Value{}, err
	}
	return t.TextFromBytes(out), nil
}

func formatChar(t *core.Thread, spec *fmtspec.Spec, n core.Value) (core.Value, error) {
	switch {
	case spec.Sign != 0:
		return core.Value{}, core.ValueError.Errorf("Sign not allowed with integer format specifier 'c'")
	case spec.Alternate:
		return core.Value{}, core.ValueError.Errorf("Alternate form (#) not allowed with integer format specifier 'c'")
	case !n.IsSmallInt():
		return core.Value{}, core.OverflowError.Errorf("Python int too large to convert to C long")
	case n.Int64() < 0 || n.Int64() > unicode.MaxRune:
		return core.Value{}, core.OverflowError.Errorf("%%c arg not in range(0x110000)")
	}
	return t.TextFromBytes(spec.AppendPadded(nil, string(text.AppendRune(nil, rune(n.Int()))), 1)), nil
}

// AppendInt appends an exact int as spec asks. A precision is the least number of digits.
func AppendInt(t *core.Thread, dst []byte, spec *fmtspec.Spec, n core.Value) ([]byte, error) {
	base, prefix := 10, ""
	switch spec.Type {
	case 'b':
		base, prefix = 2, "0b"
	case 'o':
		base, prefix = 8, "0o"
	case 'x':
		base, prefix = 16, "0x"
	case 'X':
		base, prefix = 16, "0X"
	}
	if !spec.Alternate {
		prefix = ""
	}
	digits, err := AppendDigits(t, make([]byte, 0, scratchSize), n, base)
	if err != nil {
		return nil, err
	}
	if missing := spec.Precision - len(digits); missing > 0 {
		digits = append(fmtspec.AppendRepeated(nil, '0', missing), digits...)
	}
	if spec.Type == 'X' {
		capitalize(digits)
	}
	return spec.AppendNumber(dst, Sign(n) < 0, prefix, digits, nil), nil
}

func capitalize(number []byte) {
	for i, c := range number {
		if c >= 'a' {
			number[i] = c - 'a' + 'A'
		}
	}
}

func checkPrecision(t *core.Thread, spec *fmtspec.Spec) error {
	if spec.Precision > math.MaxInt32 {
		return core.ValueError.Errorf("precision too big")
	}
	return t.Reserve(spec.Precision, 1)
}

func formatFloat(t *core.Thread, spec *fmtspec.Spec, self core.Value) (core.Value, error) {
	if !spec.Is("f\x00egEFGn%") {
		return core.Value{}, spec.UnknownType(self)
	}
	if err := checkPrecision(t, spec); err != nil {
		return core.Value{}, err
	}
	return t.TextFromBytes(AppendFloat(make([]byte, 0, scratchSize), spec, floatOf(self))), nil
}

// AppendFloat appends f as spec asks.
func AppendFloat(dst []byte, spec *fmtspec.Spec, f float64) []byte {
	return appendFloat(dst, spec, f, spec.Type == 0)
}

func appendFloat(dst []byte, spec *fmtspec.Spec, f float64, dotZero bool) []byte {
	format := num.FloatFormat{Verb: 'g', Precision: spec.Precision, Alternate: spec.Alternate, DotZero: dotZero}
	switch spec.Type {
	case 'e', 'E':
		format.Verb = 'e'
	case 'f', 'F':
		format.Verb = 'f'
	case '%':
		format.Verb, f = 'f', f*100
	}
	if spec.Precision < 0 {
		if format.Precision = 6; spec.Type == 0 {
			format.Verb = 'r'
		}
	}
	number := format.Append(make([]byte, 0, scratchSize), math.Abs(f))
	negative := num.IsNegative(f) && !(spec.PositiveZero && printsAsZero(number))
	if spec.Type == '%' {
		number = append(number, '%')
	} else if spec.Type < 'a' && spec.Type != 0 {
		capitalize(number)
	}
	whole := 0
	for whole < len(number) && '0' <= number[whole] && number[whole] <= '9' {
		whole++
	}
	return spec.AppendNumber(dst, negative, "", number[:whole], number[whole:])
}

func printsAsZero(number []byte) bool {
	rest := strings.TrimLeft(string(number), "0.")
	return rest == "" || rest[0] == 'e'
}

func formatComplex(t *core.Thread, spec *fmtspec.Spec, self core.Value) (core.Value, error) {
	switch {
	case !spec.Is("\x00eEfFgGn"):
		return core.Value{}, spec.UnknownType(self)
	case spec.Fill == '0':
		return core.Value{}, core.ValueError.Errorf("Zero padding is not allowed in complex format specifier")
	case spec.Align == '=':
		return core.Value{}, core.ValueError.Errorf("'=' alignment flag is not allowed in complex format specifier")
	}
	if err := checkPrecision(t, spec); err != nil {
		return core.Value{}, err
	}
	z, part := complexOf(self), *spec
	part.Width = 0
	var out []byte
	// Without a type it looks like the repr.
	if spec.Type != 0 || math.Float64bits(real(z)) != 0 {
		out = appendFloat(out, &part, real(z), false)
		part.Sign = '+'
	}
	number := string(appendFloat(out, &part, imag(z), false)) + "j"
	if spec.Type == 0 && out != nil {
		number = "(" + number + ")"
	}
	return t.TextFromBytes(spec.AppendPadded(nil, number, len(number))), nil
}
