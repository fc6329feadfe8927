package codec

import (
	"fmt"
	"slices"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

var errorTypes = [...]*core.Type{core.UnicodeEncodeError, core.UnicodeDecodeError, core.UnicodeTranslateError}

// A problem is what a Unicode exception says, checked. Python code can set its
// fields to anything.
type problem struct {
	exc        *core.Exception
	typ        *core.Type // one of errorTypes
	data       string     // all the text or bytes
	length     int
	start, end int    // brought within the length
	part       string // from start to end
}

func problemOf(v core.Value) (p problem, err error) {
	i := slices.IndexFunc(errorTypes[:], v.Is)
	if i < 0 {
		return p, cannotHandle(v)
	}
	p.exc, p.typ = v.Exception(), errorTypes[i]
	object, offset := p.exc.Field("object"), func(i int) int { return i }
	switch {
	case object.Absent():
		return p, core.TypeError.Errorf("object attribute not set")
	case p.typ == core.UnicodeDecodeError && object.Bytes() == nil:
		return p, core.TypeError.Errorf("object attribute must be bytes")
	case p.typ == core.UnicodeDecodeError:
		p.data, p.length = object.Bytes().S, len(object.Bytes().S)
	case object.Str() == nil:
		return p, core.TypeError.Errorf("object attribute must be unicode")
	default:
		p.data, p.length, offset = object.Str().String(), object.Str().Len(), object.Str().Offset
	}
	p.start = max(min(position(p.exc, "start"), p.length-1), 0)
	p.end = min(max(position(p.exc, "end"), 1), p.length)
	if p.start < p.end {
		p.part = p.data[offset(p.start):offset(p.end)]
	}
	return p, nil
}

func position(exc *core.Exception, field string) int { return exc.Field(field).Or(core.Int(0)).Int() }

// positionGetter keeps start or end a small int.
func positionGetter(field string) core.Getter {
	return core.Getter{
		Name: field,
		Get: func(_ *core.Thread, self core.Value) (core.Value, error) {
			return core.Int(position(self.Exception(), field)), nil
		},
		Set: func(t *core.Thread, self, value core.Value) error {
			switch {
			case value.Absent():
				return core.TypeError.Errorf("can't delete numeric/char attribute")
			case !value.Is(core.IntType):
				return core.TypeError.Errorf("an integer is required")
			}
			n, err := t.ToInt(value)
			if err == nil {
				self.Exception().SetField(field, core.Int(n))
			}
			return err
		},
	}
}

// initializer makes the __init__ of an exception type that takes some fields.
func initializer(typ *core.Type, fields ...string) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		exc, args := args[0].Exception(), args[1:]
		exc.Args = t.NewTuple(args...).Tuple()
		if len(args) != len(fields) {
			return core.Value{}, core.TypeError.Errorf("function takes exactly %d arguments (%d given)", len(fields), len(args))
		}
		for i, value := range args {
			var err error
			switch field := fields[i]; {
			case field == "start" || field == "end":
				var n int
				n, err = t.ToInt(value)
				value = core.Int(n)
			case field == "object" && typ == core.UnicodeDecodeError:
				if value.Bytes() == nil {
					var data []byte
					data, err = t.Buffer(value)
					value = t.NewBytes(string(data))
				}
			case value.IsNone():
				err = core.TypeError.Errorf("argument %d must be str, not None", i+1)
			case value.Str() == nil:
				err = core.TypeError.Errorf("argument %d must be str, not %s", i+1, value.TypeName())
			}
			if err != nil {
				return core.Value{}, err
			}
			exc.SetField(fields[i], value)
		}
		return core.None, nil
	}
}

func describe(t *core.Thread, self core.Value) (core.Value, error) {
	exc := self.Exception()
	if exc.Field("object").Absent() {
		return core.EmptyStr, nil
	}
	reason, err := t.Str(exc.Field("reason").Or(core.None))
	if err != nil {
		return core.Value{}, err
	}
	encoding, err := t.Str(exc.Field("encoding").Or(core.None))
	if err != nil {
		return core.Value{}, err
	}
	p, err := problemOf(self)
	if err != nil {
		return core.Value{}, err
	}
	action, noun := "can't translate", "character"
	switch p.typ {
	case core.UnicodeEncodeError:
		action = fmt.Sprintf("'%s' codec can't encode", encoding)
	case core.UnicodeDecodeError:
		action, noun = fmt.Sprintf("'%s' codec can't decode", encoding), "byte"
	}
	start, end := position(exc, "start"), position(exc, "end")
	what := fmt.Sprintf("s in position %d-%d", start, end-1)
	if start >= 0 && start < p.length && end == start+1 {
		r, _ := text.DecodeRune(p.part)
		if what = fmt.Sprintf(" '%s' in position %d", text.AppendHexEscape(nil, r), start); noun == "byte" {
			what = fmt.Sprintf(" 0x%02x in position %d", p.part[0], start)
		}
	}
	return t.Text(action + " " + noun + what + ": " + reason.String()), nil
}

func init() { core.BeforeFirstInterp(defineExceptions) }

func defineExceptions() {
	for _, typ := range errorTypes {
		fields := []string{"encoding", "object", "start", "end", "reason"}
		if typ == core.UnicodeTranslateError {
			fields = fields[1:]
		}
		typ.Define(&core.Spec{
			Slots:   core.Slots{Str: describe},
			Methods: []core.Def{{Sig: "__init__(self, /, *args)", Fn: initializer(typ, fields...)}},
			Getters: []core.Getter{positionGetter("start"), positionGetter("end")},
		})
	}
}
