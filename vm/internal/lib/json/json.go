// Package json provides the json package, with its modules decoder, encoder
// and scanner, and their accelerator _json. All lead to one decoder and one
// encoder.
package json

import (
	"slices"
	"strings"
	"sync"

	"github.com/pyc/pyc/vm/internal/core"
)

var setup = core.Once{Func: func() {
	defineDecoder()
	defineEncoder()
}}

const (
	encoderOptions = "skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, cls=None, indent=None, separators=None, default=None, sort_keys=False, **kw"
	decoderOptions = "cls=None, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, object_pairs_hook=None, **kw"
)

// Module defines json.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "json",
		Setup: setup.Do,
		Doc:   "Encode Python objects as JSON, and decode them from it.",
		Funcs: []core.Def{
			{Sig: "dumps(obj, *, " + encoderOptions + ")", Fn: dumps, Doc: "Return obj as a str of JSON."},
			{Sig: "dump(obj, fp, *, " + encoderOptions + ")", Fn: dump, Doc: "Write obj as JSON to a text file."},
			{Sig: "loads(s, *, " + decoderOptions + ")", Fn: loads, Doc: "Decode JSON from a str, bytes or bytearray."},
			{Sig: "load(fp, *, " + decoderOptions + ")", Fn: load, Doc: "Decode JSON from a file."},
			{Sig: "detect_encoding(b)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				data, err := t.Buffer(args[0])
				return t.Text(detectEncoding(string(data[:min(len(data), 5)]))), err
			}},
		},
		Init: func(t *core.Thread, m *core.Module) error {
			var exported []core.Value
			for name := range strings.FieldsSeq("dump dumps load loads JSONDecoder JSONDecodeError JSONEncoder") {
				exported = append(exported, t.Text(name))
			}
			m.SetAll(t, map[string]core.Value{"__version__": t.Text("2.0.9"), "__all__": t.NewList(exported).Value(), "JSONDecodeError": errorType.Value()})
			for _, part := range [][2]string{{"decoder", "JSONDecoder"}, {"encoder", "JSONEncoder"}} {
				class, err := t.ImportAttr("json."+part[0], part[1])
				if err != nil {
					return err
				}
				instance, err := t.Call(class)
				if err != nil {
					return err
				}
				m.SetAll(t, map[string]core.Value{part[1]: class, "_default_" + part[0]: instance})
			}
			core.State[state](t).globals = m.Dict(t)
			return nil
		},
	}
}

// Accelerator defines _json.
func Accelerator() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_json",
		Setup: setup.Do,
		Doc:   "The parts of json that CPython writes in C.",
		Funcs: []core.Def{scanStringDef("scanstring"), quoteDef("encode_basestring", false), quoteDef("encode_basestring_ascii", true)},
		Init: func(t *core.Thread, m *core.Module) error {
			m.SetAll(t, map[string]core.Value{"make_scanner": scannerType.Value(), "make_encoder": encoderType.Value()})
			return nil
		},
	}
}

// state is what an interpreter keeps for the package.
type state struct {
	// A program may replace the classes and functions in these.
	globals, decoderGlobals *core.Dict
	keys                    keyCache
	idle                    *parser
	buffer                  []byte // for the next writer
}

// global returns a variable of the json module.
func global(t *core.Thread, name *core.Str) (core.Value, error) {
	if v := core.State[state](t).globals.GetStr(name); !v.Absent() {
		return v, nil
	}
	return core.Value{}, core.NameError.Errorf("name '%s' is not defined", name)
}

// accelerate binds c_name to the accelerator's function, or to None if a test
// has blocked it, and name to that or else to py_name.
func accelerate(t *core.Thread, m *core.Module, names ...string) error {
	for _, name := range names {
		fast, err := t.ImportAttr("_json", name)
		if core.Raised(err, core.ImportError) {
			fast = core.None
		} else if err != nil {
			return err
		}
		m.Set(t, "c_"+name, fast)
		if plain := m.Dict(t).GetStr(t.Intern("py_" + name)); !plain.Absent() {
			if m.Set(t, name, plain); fast.Given() {
				m.Set(t, name, fast)
			}
		}
	}
	return nil
}

// defineClass adds a class that derives from a built-in one. Built-in types
// are frozen, and programs do assign to JSONEncoder.default and the like.
func defineClass(t *core.Thread, m *core.Module, base *core.Type) error {
	name, attributes := strings.TrimPrefix(base.ShortName(), "_"), t.NewDict()
	attributes.SetStr(t.Intern("__doc__"), base.Lookup(t.Intern("__doc__")))
	class, err := t.NewClass(name, base.ModuleName(), []*core.Type{base}, attributes)
	if err == nil {
		m.Set(t, name, class.Value())
	}
	return err
}

// lazyPatterns defines a module's __getattr__, which compiles the regular
// expressions that only other packages use, so that json need not import re.
func lazyPatterns(module string, patterns map[string]string) core.Def {
	return core.Def{Sig: "__getattr__(name: str)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		source, ok := patterns[args[0].Str().String()]
		if !ok {
			return core.Value{}, t.Errorf(core.AttributeError, "module '%s' has no attribute %s", module, args[0])
		}
		compile, err := t.ImportAttr("re", "compile")
		if err != nil {
			return core.Value{}, err
		}
		return t.Call(compile, t.Text(source))
	}}
}

// A nameList is names with spaces between them, which are interned when they are first needed.
type nameList struct {
	text     string
	once     sync.Once
	interned []*core.Str
}

func (l *nameList) strs() []*core.Str {
	l.once.Do(func() {
		for name := range strings.FieldsSeq(l.text) {
			l.interned = append(l.interned, core.Intern(name))
		}
	})
	return l.interned
}

var (
	nameDefaultEncoder, nameDefaultDecoder = core.Name{Text: "_default_encoder"}, core.Name{Text: "_default_decoder"}
	nameEncoder, nameDecoder               = core.Name{Text: "JSONEncoder"}, core.Name{Text: "JSONDecoder"}
	nameEncode, nameDecode                 = core.Name{Text: "encode"}, core.Name{Text: "decode"}
	nameIterEncode, nameRawDecode          = core.Name{Text: "iterencode"}, core.Name{Text: "raw_decode"}
	nameRead, nameWrite                    = core.Name{Text: "read"}, core.Name{Text: "write"}

	// These are in the order of encoderOptions and decoderOptions, without cls.
	encoderKeywords = nameList{text: "skipkeys ensure_ascii check_circular allow_nan indent separators default sort_keys"}
	decoderKeywords = nameList{text: "object_hook parse_float parse_int parse_constant object_pairs_hook"}
)

// instantiate calls class, or else the module's class of that name, with
// keyword arguments and those in the dict extra, which may be absent.
func instantiate(t *core.Thread, class core.Value, otherwise *core.Str, names []*core.Str, values []core.Value, extra core.Value) (core.Value, error) {
	if class.IsNone() {
		var err error
		if class, err = global(t, otherwise); err != nil {
			return core.Value{}, err
		}
	}
	if !extra.Absent() {
		names = slices.Clone(names)
		for name, value := range extra.Dict().All() {
			names, values = append(names, name.Str()), append(values, value)
		}
	}
	return t.CallNamed(class, values, names)
}

// encoderFor returns the JSONEncoder that options, which follow encoderOptions, ask for.
func encoderFor(t *core.Thread, options []core.Value) (core.Value, error) {
	const class, extra = 4, 9
	defaults := [...]core.Value{core.False, core.True, core.True, core.True, core.None, core.None, core.None, core.None, core.False, {}}
	if slices.Equal(options, defaults[:]) {
		return global(t, nameDefaultEncoder.Str())
	}
	return instantiate(t, options[class], nameEncoder.Str(), encoderKeywords.strs(), slices.Concat(options[:class], options[class+1:extra]), options[extra])
}

func dumps(t *core.Thread, args []core.Value) (core.Value, error) {
	encoder, err := encoderFor(t, args[1:])
	if err != nil {
		return core.Value{}, err
	}
	return t.CallMethod(encoder, nameEncode.Str(), args[0])
}

func dump(t *core.Thread, args []core.Value) (core.Value, error) {
	encoder, err := encoderFor(t, args[2:])
	if err != nil {
		return core.Value{}, err
	}
	arguments := args[:1]
	if hasOwnIterEncode(encoder) {
		arguments = []core.Value{args[0], core.True} // one write in place of thousands
	}
	chunks, err := t.CallMethod(encoder, nameIterEncode.Str(), arguments...)
	if err != nil {
		return core.Value{}, err
	}
	return core.None, t.ForEach(chunks, func(chunk core.Value) error {
		_, err := t.CallMethod(args[1], nameWrite.Str(), chunk)
		return err
	})
}

func load(t *core.Thread, args []core.Value) (core.Value, error) {
	document, err := t.CallMethod(args[0], nameRead.Str())
	if err != nil {
		return core.Value{}, err
	}
	return loads(t, slices.Concat([]core.Value{document}, args[1:]))
}

func loads(t *core.Thread, args []core.Value) (core.Value, error) {
	document, err := documentOf(t, args[0])
	if err != nil {
		return core.Value{}, err
	}
	var names []*core.Str
	var values []core.Value
	for i, name := range decoderKeywords.strs() {
		if value := args[2+i]; !value.IsNone() {
			names, values = append(names, name), append(values, value)
		}
	}
	var decoder core.Value
	if class, extra := args[1], args[len(args)-1]; class.IsNone() && names == nil && extra.Absent() {
		decoder, err = global(t, nameDefaultDecoder.Str())
	} else {
		decoder, err = instantiate(t, class, nameDecoder.Str(), names, values, extra)
	}
	if err != nil {
		return core.Value{}, err
	}
	return t.CallMethod(decoder, nameDecode.Str(), document)
}

// documentOf returns the argument of loads as a str.
func documentOf(t *core.Thread, v core.Value) (core.Value, error) {
	if s := v.Str(); s != nil {
		if strings.HasPrefix(s.String(), "\ufeff") {
			return core.Value{}, t.Raise(errorType, t.Text("Unexpected UTF-8 BOM (decode using utf-8-sig)"), v, core.Int(0))
		}
		return v, nil
	}
	if v.Bytes() == nil && !v.Is(core.ByteArrayType) {
		return core.Value{}, core.TypeError.Errorf("the JSON object must be str, bytes or bytearray, not %s", v.Type().ShortName())
	}
	data, err := t.Buffer(v)
	if err != nil {
		return core.Value{}, err
	}
	return t.CallMethod(v, nameDecode.Str(), t.Text(detectEncoding(string(data[:min(len(data), 5)]))), t.Text("surrogatepass"))
}

// detectEncoding tells the encoding from the first bytes, as RFC 4627 does: a
// document starts with an ASCII character, whose other bytes are zero.
func detectEncoding(start string) string {
	has := func(mark string) bool { return strings.HasPrefix(start, mark) }
	switch {
	case has("\x00\x00\xfe\xff"), has("\xff\xfe\x00\x00"):
		return "utf-32"
	case has("\xfe\xff"), has("\xff\xfe"):
		return "utf-16"
	case has("\xef\xbb\xbf"):
		return "utf-8-sig"
	case len(start) != 2 && len(start) < 4, start[0] != 0 && start[1] != 0:
		return "utf-8"
	case len(start) > 2 && has("\x00\x00"):
		return "utf-32-be"
	case start[0] == 0:
		return "utf-16-be"
	case strings.HasPrefix(start[1:], "\x00\x00\x00"):
		return "utf-32-le"
	default:
		return "utf-16-le"
	}
}
