package strs

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
	"github.com/pyc/pyc/vm/internal/types/memview"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// A percentFormatter works through format % values. Each field is
//
//	"%" ["(" key ")"] {flag} [width] ["." precision] [length] type
type percentFormatter struct {
	fmtspec.Scanner
	format  seq
	mapping core.Value   // absent unless the operand may be one
	single  core.Value   // the next argument, if it is not from a tuple
	args    []core.Value // those that are left
}

//go:noinline
func percentSlot(typ *core.Type) core.BinaryFunc {
	return func(t *core.Thread, format, operand core.Value) (core.Value, error) {
		if !format.Is(typ) {
			return core.NotImplemented, nil
		}
		var f percentFormatter
		f.format.of(format)
		if f.Rest = f.format.s; f.format.kind == byteArrayKind {
			f.Rest = strings.Clone(f.Rest)
		}
		if tuple := operand.Tuple(); tuple != nil {
			f.args = tuple.Items
		} else if f.single = operand; operand.Type().GetItem != nil && operand.Str() == nil && (f.isText() || !isBytesOrArray(operand)) {
			f.mapping = operand
		}
		return f.run(t)
	}
}

func (f *percentFormatter) isText() bool { return f.format.kind == strKind }

func (f *percentFormatter) run(t *core.Thread) (_ core.Value, err error) {
	out := make([]byte, 0, scratchSize)
	for {
		if out, err = t.GrowBytes(out, scratchSize/4); err != nil {
			return core.Value{}, err
		}
		if out, f.Rest = appendUntil(out, f.Rest, '%'); f.Rest == "" {
			break
		}
		if f.Rest = f.Rest[1:]; f.Rest != "" && f.Rest[0] == '%' {
			out, f.Rest = append(out, '%'), f.Rest[1:]
		} else if out, err = f.appendField(t, out); err != nil {
			return core.Value{}, err
		}
	}
	if (len(f.args) > 0 || !f.single.Absent()) && f.mapping.Absent() {
		return core.Value{}, core.TypeError.Errorf("not all arguments converted during %s formatting",
			[...]string{"string", "bytes", "bytes"}[f.format.kind])
	}
	return f.format.kind.copy(t, out), nil
}

// appendUntil moves the text before the first stop, if there is one, from s to out.
func appendUntil(out []byte, s string, stop byte) (_ []byte, rest string) {
	const near = 4 // fields mostly are, and then a search and a copy cost more than a loop
	for range near {
		if s == "" || s[0] == stop {
			return out, s
		}
		out, s = append(out, s[0]), s[1:]
	}
	end := strings.IndexByte(s, stop)
	if end < 0 {
		end = len(s)
	}
	return append(out, s[:end]...), s[end:]
}

func (f *percentFormatter) next() (arg core.Value, err error) {
	switch {
	case len(f.args) > 0:
		arg, f.args = f.args[0], f.args[1:]
	case f.single.Absent():
		err = core.TypeError.Errorf("not enough arguments for format string")
	default:
		arg, f.single = f.single, arg
	}
	return arg, err
}

// scanKey reads a key, after its opening parenthesis, and makes its value the next argument.
func (f *percentFormatter) scanKey(t *core.Thread) (err error) {
	if f.mapping.Absent() {
		return core.TypeError.Errorf("format requires a mapping")
	}
	key, closed := f.Enclosed('(', ')')
	if !closed {
		return core.ValueError.Errorf("incomplete format key")
	}
	f.single, err = t.GetItem(f.mapping, min(f.format.kind, bytesKind).make(t, key)) // a bytearray's keys are bytes
	return err
}

// scanSize reads a width or a precision, which is 0 if it is missing.
func (f *percentFormatter) scanSize(t *core.Thread, name string, limit int) (int, error) {
	if f.Take("*") != 0 {
		arg, err := f.next()
		switch {
		case err != nil:
			return 0, err
		case !arg.Is(core.IntType):
			return 0, core.TypeError.Errorf("* wants int")
		}
		n, err := t.ToInt(arg)
		if limit == math.MaxInt32 && (err != nil || n != int(int32(n))) {
			err = core.OverflowError.Errorf("Python int too large to convert to C int")
		}
		return n, err
	}
	n := 0
	for ; f.Rest != "" && f.Rest[0]-'0' < 10; f.Rest = f.Rest[1:] {
		digit := f.Rest[0]
		if n > (limit-int(digit-'0'))/10 {
			return 0, core.ValueError.Errorf("%s too big", name)
		}
		n = n*10 + int(digit-'0')
	}
	return n, nil
}

func (f *percentFormatter) scanSpec(t *core.Thread) (spec fmtspec.Spec, err error) {
	spec.Fill, spec.Precision = ' ', -1
	const flags uint64 = 1<<'-' | 1<<'+' | 1<<' ' | 1<<'#' | 1<<'0'
	for ; f.Rest != "" && flags>>f.Rest[0]&1 != 0; f.Rest = f.Rest[1:] {
		switch flag := f.Rest[0]; flag {
		case '-':
			spec.Align = '<'
		case '#':
			spec.Alternate = true
		case '0':
			spec.Fill = '0'
		default:
			spec.Sign = max(spec.Sign, flag) // a plus wins over a space
		}
	}
	if spec.Width, err = f.scanSize(t, "width", math.MaxInt); spec.Width < 0 {
		spec.Align, spec.Width = '<', -spec.Width
	}
	if err == nil && f.Take(".") != 0 {
		name := "prec"
		if f.isText() {
			name = "precision"
		}
		spec.Precision, err = f.scanSize(t, name, math.MaxInt32)
		spec.Precision = max(spec.Precision, 0)
	}
	if f.Take("hlL"); err != nil {
		return spec, err
	}
	if f.Rest == "" {
		return spec, core.ValueError.Errorf("incomplete format")
	}
	size := 1
	if spec.Type = rune(f.Rest[0]); f.isText() {
		spec.Type, size = text.DecodeRune(f.Rest)
	}
	f.Rest = f.Rest[size:]
	if spec.Align == 0 && spec.Fill == '0' && !spec.Is("sbrac") {
		spec.Align = '='
	} else {
		spec.Fill = ' '
	}
	return spec, nil
}

// appendPlainField handles the commonest fields: a bare %s or %d of a small int, and %s of a short str.
func (f *percentFormatter) appendPlainField(out []byte) ([]byte, bool) {
	arg := f.single
	if len(f.args) > 0 {
		arg = f.args[0]
	}
	switch {
	case f.Rest == "" || arg.Absent():
		return nil, false
	case arg.IsSmallInt() && (f.Rest[0] == 'd' || f.Rest[0] == 's' && f.isText()):
		out = strconv.AppendInt(out, arg.Int64(), 10)
	case arg.IsStr() && f.Rest[0] == 's' && f.isText() && arg.Str().Len() <= scratchSize:
		out = append(out, arg.Str().String()...)
	default:
		return nil, false
	}
	f.Rest = f.Rest[1:]
	_, err := f.next()
	return out, err == nil
}

func (f *percentFormatter) appendField(t *core.Thread, out []byte) ([]byte, error) {
	if done, ok := f.appendPlainField(out); ok {
		return done, nil
	}
	if f.Take("(") != 0 {
		if err := f.scanKey(t); err != nil {
			return nil, err
		}
	}
	spec, err := f.scanSpec(t)
	if err != nil {
		return nil, err
	}
	arg, err := f.next()
	if err == nil {
		err = t.ReserveGrowth(len(out), max(spec.Width, spec.Precision))
	}
	if err != nil {
		return nil, err
	}
	switch spec.Type {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		if arg, err = f.toInt(t, arg, spec.Type); err != nil {
			return nil, err
		}
		return numbers.AppendInt(t, out, &spec, arg)
	case 'e', 'E', 'f', 'F', 'g', 'G':
		number, err := t.ToFloat(arg)
		if err != nil && !f.isText() {
			err = core.TypeError.Errorf("float argument required, not %s", arg.TypeName())
		}
		return numbers.AppendFloat(out, &spec, number), err
	case 'c':
		spec.Precision = -1
	}
	if arg, err = f.toText(t, arg, spec.Type); err != nil {
		return nil, err
	}
	field := view(arg)
	if out, err = t.GrowBytes(out, len(field.s)); err != nil {
		return nil, err
	}
	return field.appendField(out, &spec), nil
}

func (f *percentFormatter) toInt(t *core.Thread, arg core.Value, code rune) (n core.Value, err error) {
	if n, ok := arg.AsInt(); ok {
		return n, nil
	}
	want := "a real number"
	if code == 'o' || code == 'x' || code == 'X' {
		want = "an integer"
		n, err = t.Index(arg)
	} else if typ := arg.Type(); typ.Int != nil || typ.Index != nil {
		n, err = numbers.ToInt(t, arg)
	}
	if n.Absent() && (err == nil || core.Raised(err, core.TypeError)) {
		if code == 'i' && !f.isText() {
			code = 'd'
		}
		err = core.TypeError.Errorf("%%%c format: %s is required, not %s", code, want, arg.TypeName())
	}
	return n, err
}

// toText converts the argument of any field that is not a number.
func (f *percentFormatter) toText(t *core.Thread, arg core.Value, code rune) (core.Value, error) {
	switch {
	case code == 's' && f.isText():
		return core.TextResult(t.Str(arg))
	case code == 'r' && f.isText():
		return core.TextResult(t.Repr(arg))
	case code == 'r' || code == 'a':
		return core.TextResult(t.ASCII(arg))
	case code == 'c' && f.isText():
		return percentChar(t, arg)
	case code == 'c':
		return percentByte(t, arg)
	case (code == 's' || code == 'b') && !f.isText():
		return percentBytes(t, arg)
	}
	shown := code
	if f.isText() && (code < 0x1F || code > '~') {
		shown = '?'
	}
	index := f.format.count(f.format.s[:len(f.format.s)-len(f.Rest)]) - 1
	return core.Value{}, core.ValueError.Errorf("unsupported format character '%c' (%#x) at index %d", shown, code, index)
}

// charCode converts the argument of %c that is not text.
func charCode(t *core.Thread, arg core.Value, limit int, wrongType, outOfRange string) (int, error) {
	n, err := t.ToIndex(arg, nil)
	if core.Raised(err, core.TypeError) {
		err = core.TypeError.Errorf("%%c requires %s", wrongType)
	} else if err == nil && (n < 0 || n > limit) {
		err = core.OverflowError.Errorf("%%c arg not in range(%s)", outOfRange)
	}
	return n, err
}

func percentChar(t *core.Thread, arg core.Value) (core.Value, error) {
	if s := arg.Str(); s != nil && s.Len() == 1 {
		return arg, nil
	}
	n, err := charCode(t, arg, unicode.MaxRune, "int or char", "0x110000")
	return t.Chr(rune(n)), err
}

func percentByte(t *core.Thread, arg core.Value) (core.Value, error) {
	if isBytesOrArray(arg) && view(arg).length == 1 {
		return arg, nil
	}
	n, err := charCode(t, arg, 0xFF, "an integer in range(256) or a single byte", "256")
	return t.TakeBytes([]byte{byte(n)}), err
}

func percentBytes(t *core.Thread, arg core.Value) (core.Value, error) {
	if isBytesOrArray(arg) {
		return arg, nil
	}
	if result, err := callBytesMethod(t, arg); err != nil || !result.Absent() {
		return result, err
	}
	if arg.Type().Buffer == nil {
		return core.Value{}, core.TypeError.Errorf(
			"%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", arg.TypeName())
	}
	data, err := memview.Contents(t, arg)
	return t.CopyBytes(data), err
}
