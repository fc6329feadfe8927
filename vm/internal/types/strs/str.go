package strs

import (
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
)

// codecNames returns the encoding and errors arguments, either of which may be absent.
func codecNames(encoding, errors core.Value) (string, string) {
	return textOr(encoding, "utf-8"), textOr(errors, "strict")
}

func textOr(v core.Value, fallback string) string {
	if v.Absent() {
		return fallback
	}
	return v.Str().String()
}

func strNew(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, object := args[0].AsType(), args[1]
	var result core.Value
	var err error
	switch {
	case object.Absent():
		result = core.EmptyStr
	case args[2].Absent() && args[3].Absent():
		result, err = core.TextResult(t.Str(object))
	case object.Str() != nil:
		err = core.TypeError.Errorf("decoding str is not supported")
	case object.Type().Buffer == nil:
		err = core.TypeError.Errorf("decoding to str: need a bytes-like object, %s found", object.TypeName())
	default:
		result, err = decode(t, args[1:])
	}
	if err != nil || cls == core.StrType {
		return result, err
	}
	return t.NewStrOf(cls, result.Str()), nil
}

func plainCopy(t *core.Thread, self core.Value) (core.Value, error) {
	q := view(self)
	return q.whole(t), nil
}

func strRepr(t *core.Thread, self core.Value) (core.Value, error) {
	s := self.Str().String()
	if len(s) > scratchSize/2 {
		if err := reserveEscaped(t, s, 0xff); err != nil {
			return core.Value{}, err
		}
		return t.Text(core.UCD.Repr(s)), nil
	}
	return t.TextFromBytes(core.UCD.AppendRepr(make([]byte, 0, scratchSize), s)), nil
}

// reserveEscaped accounts for the repr of a long text, in which the control
// characters and the bytes above a limit take four characters each.
func reserveEscaped(t *core.Thread, s string, lastPlain byte) error {
	const long = 64 << 10
	if len(s) < long || t.Limits.Memory == 0 {
		return nil
	}
	size := len(s)
	for i := range len(s) {
		if s[i] < '\t' || s[i] > '\r' && s[i] < ' ' || s[i] > lastPlain {
			size += 3
		}
	}
	return t.Reserve(size, 1)
}

func strCompare(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if other.Str() == nil {
		return core.NotImplemented, nil
	}
	return compare(self.Str().String(), other.Str().String(), op), nil
}

func compare(a, b string, op core.CompareOp) core.Value {
	if op.IsEquality() {
		return core.Bool((a == b) == (op == core.Eq))
	}
	return core.Bool(op.Holds(strings.Compare(a, b)))
}

func strConcat(t *core.Thread, a, b core.Value) (core.Value, error) {
	if b.Str() == nil {
		return core.Value{}, core.TypeError.Errorf(`can only concatenate str (not "%s") to str`, b.TypeName())
	}
	return t.ConcatStr(a.Str(), b.Str())
}

func strFormatMethod(t *core.Thread, args []core.Value) (core.Value, error) {
	self, source := args[0], args[1].Str().String()
	if source == "" {
		return core.TextResult(t.Str(self))
	}
	var spec fmtspec.Spec
	err := spec.Parse(t, source, self)
	var refused string
	switch {
	case err != nil:
		return core.Value{}, err
	case spec.Type != 's':
		return core.Value{}, spec.UnknownType(self)
	case spec.Sign == ' ':
		refused = "Space"
	case spec.Sign != 0:
		refused = "Sign"
	case spec.PositiveZero:
		refused = "Negative zero coercion (z)"
	case spec.Alternate:
		refused = "Alternate form (#)"
	case spec.Align == '=':
		refused = "'=' alignment"
	default:
		q := view(self)
		if spec.Width <= q.length && (spec.Precision < 0 || spec.Precision >= q.length) {
			return self, nil
		}
		return t.TextFromBytes(q.appendField(make([]byte, 0, scratchSize), &spec)), nil
	}
	return core.Value{}, core.ValueError.Errorf("%s not allowed in string format specifier", refused)
}

// scratchSize holds most formatted text, on the stack.
const scratchSize = 128

// appendField appends q, cut to the precision and padded to the width.
func (q *seq) appendField(dst []byte, spec *fmtspec.Spec) []byte {
	if spec.Precision >= 0 && spec.Precision < q.length {
		return spec.AppendPadded(dst, q.s[:q.offset(spec.Precision)], spec.Precision)
	}
	return spec.AppendPadded(dst, q.s, q.length)
}

func encode(t *core.Thread, args []core.Value) (core.Value, error) {
	encoding, errors := codecNames(args[1], args[2])
	return codec.Encode(t, args[0].Str(), encoding, errors)
}

func decode(t *core.Thread, args []core.Value) (core.Value, error) {
	encoding, errors := codecNames(args[1], args[2])
	return codec.Decode(t, args[0], encoding, errors)
}

var getNewArgs = core.Def{Sig: "__getnewargs__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
	q := view(args[0])
	return t.NewTuple(q.kind.make(t, q.s)), nil
}}

func init() { core.BeforeFirstInterp(defineStr) }

func defineStr() {
	core.StrType.Define(sharedSpec(strKind), &core.Spec{
		Doc: "str(object='') -> str\nstr(bytes_or_buffer[, encoding[, errors]]) -> str\n\n" +
			"Text: the str() of an object, or decoded bytes.",
		Slots: core.Slots{
			Repr: strRepr, Str: plainCopy, Compare: strCompare, Concat: strConcat,
			Len:    func(_ *core.Thread, self core.Value) (int, error) { return self.Str().Len(), nil },
			Hash:   func(_ *core.Thread, self core.Value) (int64, error) { return self.Str().Hash(), nil },
			Binary: core.BinarySlots{core.Mod: percentSlot(core.StrType)},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, object=?, encoding: str = ?, errors: str = ?)", Fn: strNew},
			{Sig: "__format__(self, format_spec: str, /)", Fn: strFormatMethod},
			getNewArgs,
			{Sig: "encode(self, /, encoding: str = 'utf-8', errors: str = 'strict')", Fn: encode, Doc: "Encode the text as bytes."},
			{Sig: "format(self, /, *args, **kwargs)", Fn: strFormat, Doc: "Fill the fields in braces from the arguments."},
			{Sig: "format_map(self, mapping, /)", Fn: strFormatMap, Doc: "Fill the fields in braces from a mapping."},
			{Sig: "maketrans(x, y: str = ?, z: str = ?, /)", Fn: strMakeTrans, Doc: "Make a table for translate."},
			{Sig: "translate(self, table, /)", Fn: strTranslate, Doc: "Replace each character by its entry in a table."},
			{Sig: "casefold(self)", Fn: toFolded.method, Doc: "Convert for comparing without regard to case."},
			{Sig: "isdecimal(self)", Fn: classTest(text.Decimal), Doc: "Test for one or more decimal digits."},
			{Sig: "isnumeric(self)", Fn: classTest(text.Numeric), Doc: "Test for one or more numeric characters."},
			{Sig: "isprintable(self)", Fn: classTest(text.Printable), Doc: "Test that repr would escape no character as unprintable."},
			{
				Sig: "isidentifier(self)", Doc: "Test for a valid name, which may be a keyword.",
				Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
					return core.Bool(core.UCD.IsIdentifier(args[0].Str().String())), nil
				},
			},
		},
	})
}
