// Package codecs is the codecs module, and _codecs, which holds its functions.
package codecs

import (
	"fmt"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
)

func str(v core.Value) string { return v.Str().String() }

func apply(way codec.Direction) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		return way.Apply(t, args[0], str(args[1]), str(args[2]))
	}
}

// rawBytes returns a bytes-like object, or the UTF-8 of a str.
func rawBytes(t *core.Thread, v core.Value) (_ string, err error) {
	if s := v.Str(); s != nil {
		if v, err = codec.UTF8.Encode(t, s, "strict"); err != nil {
			return "", err
		}
	}
	data, err := t.Buffer(v)
	return string(data), err
}

func escapeEncode(t *core.Thread, args []core.Value) (core.Value, error) {
	b := args[0].Bytes()
	if b == nil {
		return core.Value{}, core.TypeError.Errorf("escape_encode() argument 1 must be bytes, not %s", args[0].TypeName())
	}
	return t.NewTuple(t.TakeBytes(text.AppendEscapedBytes(nil, b.S, '\'')), core.Int(len(b.S))), nil
}

func escapeDecode(t *core.Thread, args []core.Value) (core.Value, error) {
	data, err := rawBytes(t, args[0])
	if err != nil {
		return core.Value{}, err
	}
	result, err := codec.UnescapeBytes(t, data, codec.ErrorsOr(args[1]))
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(result, core.Int(len(data))), nil
}

func readBufferEncode(t *core.Thread, args []core.Value) (core.Value, error) {
	data, err := rawBytes(t, args[0])
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(t.NewBytes(data), core.Int(len(data))), nil
}

// acceptingText lets a decoder take a str for its UTF-8.
func acceptingText(def core.Def) core.Def {
	decode := def.Fn
	def.Fn = func(t *core.Thread, args []core.Value) (core.Value, error) {
		data, err := rawBytes(t, args[0])
		if err != nil {
			return core.Value{}, err
		}
		return decode(t, append([]core.Value{t.NewBytes(data)}, args[1:]...))
	}
	return def
}

func charmapBuild(t *core.Thread, args []core.Value) (core.Value, error) {
	table, code := t.NewDict(), 0
	for _, r := range text.Runes(str(args[0])) {
		if r != codec.Undefined && code <= 0xFF {
			if err := table.Set(t, core.Int(int(r)), core.Int(code)); err != nil {
				return core.Value{}, err
			}
		}
		code++
	}
	return table.Value(), nil
}

// wideFuncs returns the functions of UTF-16 or UTF-32.
func wideFuncs(unit int) []core.Def {
	name := fmt.Sprint("utf_", 8*unit)
	inOrder := func(order core.Value) *codec.Codec {
		return codec.WideUTF(unit, codec.ByteOrder(min(max(order.Int(), -1), 1)))
	}
	little, big := codec.WideUTF(unit, codec.LittleEndian), codec.WideUTF(unit, codec.BigEndian)
	return []core.Def{
		little.EncodeFunc(name + "_le_encode"), little.DecodeFunc(name+"_le_decode", "False"),
		big.EncodeFunc(name + "_be_encode"), big.DecodeFunc(name+"_be_decode", "False"),
		codec.WideUTF(unit, codec.Marked).DecodeFunc(name+"_decode", "False"),
		{
			Sig: name + "_encode(str: str, errors: str|None = None, byteorder: int = 0, /)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return inOrder(args[2]).EncodeResult(t, args[0], args[1])
			},
		},
		{
			Sig: name + "_ex_decode(data, errors: str|None = None, byteorder: int = 0, final: bool = False, /)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				decoded, err := inOrder(args[2]).Decode(t, args[0], codec.ErrorsOr(args[1]), args[3].Bool())
				if err != nil {
					return core.Value{}, err
				}
				return t.NewTuple(decoded.Text, core.Int(decoded.Consumed), core.Int(int(decoded.Order))), nil
			},
		},
	}
}

func nativeFuncs() []core.Def {
	return append(append(wideFuncs(2), wideFuncs(4)...), []core.Def{
		{
			Sig: "register(search_function, /)", Doc: "Add a function that returns the codec info for a name, or None.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.Done(codec.Register(t, args[0]))
			},
		},
		{
			Sig: "unregister(search_function, /)", Doc: "Remove a search function.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				codec.Unregister(t, args[0])
				return core.None, nil
			},
		},
		{
			Sig: "lookup(encoding: str, /)", Doc: "Return the codec info for an encoding.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return codec.Lookup(t, str(args[0])) },
		},
		{
			Sig: "register_error(errors: str, handler, /)", Doc: "Give an error handler a name.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.Done(codec.RegisterError(t, str(args[0]), args[1]))
			},
		},
		{
			Sig: "lookup_error(name: str, /)", Doc: "Return the error handler with a name.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return codec.LookupError(t, str(args[0])) },
		},
		{Sig: "encode(obj, encoding: str = 'utf-8', errors: str = 'strict')", Fn: apply(codec.Encoding), Doc: "Encode with any codec."},
		{Sig: "decode(obj, encoding: str = 'utf-8', errors: str = 'strict')", Fn: apply(codec.Decoding), Doc: "Decode with any codec."},
		{Sig: "escape_encode(data, errors: str|None = None, /)", Fn: escapeEncode},
		{Sig: "escape_decode(data, errors: str|None = None, /)", Fn: escapeDecode},
		{Sig: "readbuffer_encode(data, errors: str|None = None, /)", Fn: readBufferEncode},
		def("_builtin_info(name: str, /)", builtinInfo),
		{Sig: "charmap_build(map: str, /)", Fn: charmapBuild},
		{
			Sig: "charmap_encode(str: str, errors: str|None = None, mapping=None, /)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return codec.Charmap(args[2]).EncodeResult(t, args[0], args[1])
			},
		},
		{
			Sig: "charmap_decode(data, errors: str|None = None, mapping=None, /)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return codec.Charmap(args[2]).DecodeResult(t, args[0], args[1], true)
			},
		},
		codec.UTF8.EncodeFunc("utf_8_encode"), codec.UTF8.DecodeFunc("utf_8_decode", "False"),
		codec.UTF7.EncodeFunc("utf_7_encode"), codec.UTF7.DecodeFunc("utf_7_decode", "False"),
		codec.ASCII.EncodeFunc("ascii_encode"), codec.ASCII.DecodeFunc("ascii_decode", ""),
		codec.Latin1.EncodeFunc("latin_1_encode"), codec.Latin1.DecodeFunc("latin_1_decode", ""),
		codec.UnicodeEscape.EncodeFunc("unicode_escape_encode"),
		acceptingText(codec.UnicodeEscape.DecodeFunc("unicode_escape_decode", "True")),
		codec.RawUnicodeEscape.EncodeFunc("raw_unicode_escape_encode"),
		acceptingText(codec.RawUnicodeEscape.DecodeFunc("raw_unicode_escape_decode", "True")),
	}...)
}

// Native defines the _codecs module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{Name: "_codecs", Setup: setup.Do, Funcs: nativeFuncs()}
}
