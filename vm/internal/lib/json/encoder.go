package json

import (
	"cmp"
	"math"

	"github.com/pyc/pyc/vm/internal/core"
)

var (
	baseEncoderType = core.Plan("json.encoder._JSONEncoder", core.Struct[core.Object], &core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)
	encoderType     = core.Plan("_json.Encoder", core.Struct[encoder], &core.ObjectType, 0)
)

// Encoder defines json.encoder.
func Encoder() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "json.encoder",
		Setup: setup.Do,
		Doc:   "The JSONEncoder class.",
		Funcs: []core.Def{
			quoteDef("py_encode_basestring", false),
			quoteDef("py_encode_basestring_ascii", true),
			{
				Sig: "_make_iterencode(markers, _default, _encoder, _indent, _floatstr, _key_separator: str, _item_separator: str, _sort_keys: bool, _skipkeys: bool, _one_shot, **kw)",
				Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
					e, err := newEncoder(t, [9]core.Value{args[0], args[1], args[2], args[3], args[5], args[6], args[7], args[8], core.True})
					e.formatFloating, e.chunked = args[4], true
					return e.Value(), err
				},
			},
			lazyPatterns("json.encoder", map[string]string{"ESCAPE": `[\x00-\x1f\\"]`, "ESCAPE_ASCII": `([\\"]|[^ -~])`}),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			table := t.NewDict()
			for c, letter := range escapes {
				if letter != 0 {
					quoted := appendQuoted(nil, string(rune(c)), true)
					table.SetStr(t.NewStr(string(rune(c))), t.TextFromBytes(quoted[1:len(quoted)-1]))
				}
			}
			m.SetAll(t, map[string]core.Value{"ESCAPE_DCT": table.Value(), "INFINITY": core.Float(math.Inf(1))})
			return cmp.Or(accelerate(t, m, "encode_basestring", "encode_basestring_ascii", "make_encoder"), defineClass(t, m, baseEncoderType))
		},
	}
}

func quoteDef(name string, ascii bool) core.Def {
	return core.Def{Sig: name + "(s)", Doc: "Return a str as a JSON string.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		s, err := documentArgument(args[0])
		if err != nil {
			return core.Value{}, err
		}
		return quote(t, s.String(), ascii)
	}}
}

func quote(t *core.Thread, s string, ascii bool) (core.Value, error) {
	out, err := t.GrowBytes(make([]byte, 0, 128), len(s)+len(s)/4)
	if err != nil {
		return core.Value{}, err
	}
	return t.TextFromBytes(appendQuoted(out, s, ascii)), nil
}

var nameEnsureASCII = core.Name{Text: "ensure_ascii"}

// An encoder is what make_encoder and _make_iterencode return.
type encoder struct {
	core.Object
	style
	chunked bool
}

// newEncoder takes the arguments of make_encoder.
func newEncoder(t *core.Thread, args [9]core.Value) (*encoder, error) {
	e := core.New[encoder](t, encoderType)
	e.style = style{
		checkCycles: !args[0].IsNone(), fallback: args[1], quoteString: args[2],
		keySeparator: args[4].Str().String(), itemSeparator: args[5].Str().String(),
		sortKeys: args[6].Bool(), skipKeys: args[7].Bool(), allowNaN: args[8].Bool(),
	}
	if e.checkCycles && args[0].Dict() == nil {
		return e, core.TypeError.Errorf("make_encoder() argument 1 must be dict or None, not %s", args[0].TypeName())
	}
	return e, e.setIndent(t, args[3])
}

func (s *style) setIndent(t *core.Thread, indent core.Value) (err error) {
	if s.indented = !indent.IsNone(); !s.indented {
		return nil
	}
	if indent.Str() == nil {
		if indent, err = t.Binary(core.Mul, t.Text(" "), indent); err != nil {
			return err
		}
	}
	s.indent, err = textOf(indent, "indent")
	return err
}

func textOf(v core.Value, name string) (string, error) {
	if v.Str() == nil {
		return "", core.TypeError.Errorf("%s must be str, not %s", name, v.TypeName())
	}
	return v.Str().String(), nil
}

var callEncoder = core.Lazy[*core.Builtin]{Make: func() *core.Builtin {
	return core.NewBuiltin(core.Def{Sig: "_iterencode(encoder, /, obj, _current_indent_level: int)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		e := core.As[encoder](args[0])
		chunks, err := e.encode(t, args[1], args[2].Int(), e.chunked)
		return t.TakeTuple(chunks), err
	}})
}}

// encoderAttributes are those of a JSONEncoder: five flags, then the rest.
var encoderAttributes = nameList{text: "skipkeys ensure_ascii check_circular allow_nan sort_keys indent item_separator key_separator default"}

func initEncoder(t *core.Thread, args []core.Value) (core.Value, error) {
	var values [9]core.Value
	copy(values[:], args[1:7])
	values[8] = given(args[8])
	if indent, separators := args[6], args[7]; separators.Given() {
		pair, err := t.Collect(separators)
		if err != nil || len(pair) != 2 {
			return core.Value{}, cmp.Or(err, core.ValueError.Errorf("separators must be an item separator and a key separator"))
		}
		copy(values[6:], pair)
	} else if indent.Given() {
		values[6] = t.Text(",")
	}
	for i, value := range values {
		if value.Absent() {
			continue
		}
		if err := t.SetAttr(args[0], encoderAttributes.strs()[i], value); err != nil {
			return core.Value{}, err
		}
	}
	return core.None, nil
}

// encodeWith encodes v as the attributes of a JSONEncoder now say.
func encodeWith(t *core.Thread, self, v core.Value, chunked bool) (chunks []core.Value, err error) {
	var values [9]core.Value
	var s style
	flags := [...]*bool{&s.skipKeys, &s.ascii, &s.checkCycles, &s.allowNaN, &s.sortKeys}
	for i, name := range encoderAttributes.strs() {
		if values[i], err = t.GetAttr(self, name); err == nil && i < len(flags) {
			*flags[i], err = t.Truth(values[i])
		}
		if err != nil {
			return nil, err
		}
	}
	var itemErr, keyErr error
	s.itemSeparator, itemErr = textOf(values[6], "item_separator")
	s.keySeparator, keyErr = textOf(values[7], "key_separator")
	s.fallback = values[8]
	if err := cmp.Or(itemErr, keyErr, s.setIndent(t, values[5])); err != nil {
		return nil, err
	}
	return s.encode(t, v, 0, chunked)
}

func iterEncode(t *core.Thread, args []core.Value) (core.Value, error) {
	chunks, err := encodeWith(t, args[0], args[1], !args[2].Bool())
	if err != nil {
		return core.Value{}, err
	}
	return t.Iter(t.TakeTuple(chunks))
}

// hasOwnIterEncode reports whether the encoder's class has not replaced iterencode.
func hasOwnIterEncode(encoder core.Value) bool {
	return encoder.Type().Inherits(baseEncoderType, nameIterEncode.Str())
}

var oneShotKeyword = nameList{text: "_one_shot"}

func encode(t *core.Thread, args []core.Value) (core.Value, error) {
	if s := args[1].Str(); s != nil { // the other options have no bearing on it
		ascii, err := t.GetAttr(args[0], nameEnsureASCII.Str())
		var escapes bool
		if err == nil {
			escapes, err = t.Truth(ascii)
		}
		if err != nil {
			return core.Value{}, err
		}
		return quote(t, s.String(), escapes)
	}
	if hasOwnIterEncode(args[0]) {
		chunks, err := encodeWith(t, args[0], args[1], false)
		if err != nil {
			return core.Value{}, err
		}
		return chunks[0], nil
	}
	method, err := t.GetAttr(args[0], nameIterEncode.Str())
	if err != nil {
		return core.Value{}, err
	}
	chunks, err := t.CallNamed(method, []core.Value{args[1], core.True}, oneShotKeyword.strs())
	if err != nil {
		return core.Value{}, err
	}
	return t.CallMethod(core.EmptyStr, t.Intern("join"), chunks)
}

func defineEncoder() {
	baseEncoderType.Define(&core.Spec{
		Doc: "An encoder of JSON. Override default to encode other types.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, *, skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, sort_keys=False, indent=None, separators=None, default=None)", Fn: initEncoder},
			{Sig: "encode(self, o)", Fn: encode, Doc: "Return o as a str of JSON."},
			{Sig: "iterencode(self, o, _one_shot: bool = False)", Fn: iterEncode, Doc: "Return an iterator over the pieces of the JSON for o."},
			{Sig: "default(self, o)", Doc: "Return something that can be encoded in place of o.", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.Value{}, core.TypeError.Errorf("Object of type %s is not JSON serializable", args[1].Type().ShortName())
			}},
		},
		Attrs: func(dict *core.Dict) {
			dict.SetStr(core.Intern("item_separator"), core.Intern(", ").Value())
			dict.SetStr(core.Intern("key_separator"), core.Intern(": ").Value())
		},
	})
	encoderType.Define(&core.Spec{
		Slots: core.Slots{Call: func(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
			return t.CallWithSelf(callEncoder.Get().Value(), self, args, names)
		}},
		Methods: []core.Def{{
			Sig: "__new__(cls, markers, default, encoder, indent, key_separator: str, item_separator: str, sort_keys: bool, skipkeys: bool, allow_nan: bool)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				e, err := newEncoder(t, [9]core.Value(args[1:]))
				return e.Value(), err
			},
		}},
	})
}
