package codec

// Applying a codec, as a Python function or by its name.

import (
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
)

// ErrorsOr returns the name in an optional errors argument.
func ErrorsOr(v core.Value) string {
	if v.Given() {
		return v.Str().String()
	}
	return "strict"
}

// EncodeResult is [Codec.Encode] with the result that a codec function gives.
func (c *Codec) EncodeResult(t *core.Thread, s, errors core.Value) (core.Value, error) {
	encoded, err := c.Encode(t, s.Str(), ErrorsOr(errors))
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(encoded, core.Int(s.Str().Len())), nil
}

// DecodeResult is [Codec.Decode] with the result that a codec function gives.
func (c *Codec) DecodeResult(t *core.Thread, data, errors core.Value, final bool) (core.Value, error) {
	decoded, err := c.Decode(t, data, ErrorsOr(errors), final)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(decoded.Text, core.Int(decoded.Consumed)), nil
}

// EncodeFunc returns the codec's encoder as a Python function.
func (c *Codec) EncodeFunc(name string) core.Def {
	return core.Def{
		Sig: name + "(str: str, errors: str|None = None, /)",
		Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return c.EncodeResult(t, args[0], args[1])
		},
	}
}

// DecodeFunc returns the codec's decoder as a Python function. Unless final is
// empty, it is the default of a third parameter that says whether input has ended.
func (c *Codec) DecodeFunc(name, final string) core.Def {
	if final != "" {
		final = "final: bool = " + final + ", "
	}
	return core.Def{
		Sig: name + "(data, errors: str|None = None, " + final + "/)",
		Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return c.DecodeResult(t, args[0], args[1], len(args) < 3 || args[2].Bool())
		},
	}
}

// A Direction is the place of the encoder or the decoder in codec info.
type Direction int

// The directions.
const (
	Encoding Direction = iota
	Decoding
)

// Apply runs any codec, as codecs.encode and codecs.decode do.
func (way Direction) Apply(t *core.Thread, v core.Value, encoding, errors string) (core.Value, error) {
	info, err := Lookup(t, encoding)
	if err != nil {
		return core.Value{}, err
	}
	return way.call(t, info, v, encoding, errors)
}

func (way Direction) call(t *core.Thread, info, v core.Value, encoding, errors string) (core.Value, error) {
	args := []core.Value{v, t.Text(errors)}
	if errors == "strict" {
		args = args[:1]
	}
	result, err := t.Call(info.Tuple().Items[way], args...)
	if exc := core.AsException(err); exc != nil {
		note := fmt.Sprintf("%s with '%s' codec failed", [...]string{"encoding", "decoding"}[way], encoding)
		if _, err := t.CallMethod(exc.Value(), nameAddNote, t.Text(note)); err != nil {
			return core.Value{}, err
		}
	}
	switch {
	case err != nil:
		return core.Value{}, err
	case result.Tuple() == nil || len(result.Tuple().Items) != 2:
		return core.Value{}, core.TypeError.Errorf("%s", [...]string{
			"encoder must return a tuple (object, integer)", "decoder must return a tuple (object,integer)",
		}[way])
	}
	return result.Tuple().Items[0], nil
}

// applyToText runs a registered codec that must be between str and bytes.
func (way Direction) applyToText(t *core.Thread, v core.Value, encoding, errors string) (core.Value, error) {
	verb, want := [...]string{"encode", "decode"}[way], [...]*core.Type{core.BytesType, core.StrType}[way]
	info, err := Lookup(t, encoding)
	if err != nil {
		return core.Value{}, err
	}
	isText, err := t.LookupAttr(info, nameIsText)
	if err != nil {
		return core.Value{}, err
	}
	if isText == core.False {
		return core.Value{}, core.LookupError.Errorf(
			"'%s' is not a text encoding; use codecs.%s() to handle arbitrary codecs", encoding, verb)
	}
	result, err := way.call(t, info, v, encoding, errors)
	if err != nil || result.Is(want) {
		return result, err
	}
	return core.Value{}, core.TypeError.Errorf("'%s' %sr returned '%s' instead of '%s'; use codecs.%[2]s() to %[2]s to arbitrary types",
		encoding, verb, result.TypeName(), want.Name)
}

// Encode returns s.encode(encoding, errors).
func Encode(t *core.Thread, s *core.Str, encoding, errors string) (core.Value, error) {
	if c := standard(encoding); c != nil {
		return c.Encode(t, s, errors)
	}
	return Encoding.applyToText(t, s.Value(), encoding, errors)
}

// Decode returns str(data, encoding, errors), for a bytes-like object.
func Decode(t *core.Thread, data core.Value, encoding, errors string) (core.Value, error) {
	if c := standard(encoding); c != nil {
		decoded, err := c.Decode(t, data, errors, true)
		return decoded.Text, err
	}
	if contents, err := t.Buffer(data); err == nil && len(contents) == 0 {
		return core.EmptyStr, nil
	}
	return Decoding.applyToText(t, data, encoding, errors)
}
