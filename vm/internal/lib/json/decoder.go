package json

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

const whitespace = " \t\n\r"

var (
	errorType       = core.PlanException("json.decoder.JSONDecodeError", &core.ValueError)
	baseDecoderType = core.Plan("json.decoder._JSONDecoder", core.Struct[core.Object], &core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)
	scannerType     = core.Plan("_json.Scanner", core.Struct[scanner], &core.ObjectType, 0)
)

// Decoder defines json.decoder.
func Decoder() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "json.decoder",
		Setup: setup.Do,
		Doc:   "The JSONDecoder class.",
		Types: []*core.Type{errorType},
		Funcs: []core.Def{
			scanStringDef("py_scanstring"),
			{Sig: "JSONObject(s_and_end, strict: bool, scan_once, object_hook, object_pairs_hook, memo=None)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return parseRest(t, args[0], &hooks{strict: args[1].Bool(), scan: args[2], onObject: given(args[3]), onPairs: given(args[4])}, (*parser).object)
			}},
			{Sig: "JSONArray(s_and_end, scan_once)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return parseRest(t, args[0], &hooks{scan: args[1]}, (*parser).array)
			}},
			lazyPatterns("json.decoder", map[string]string{"WHITESPACE": `[ \t\n\r]*`, "STRINGCHUNK": `(?s)(.*?)(["\\\x00-\x1f])`}),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			byName := t.NewDict()
			for i, name := range []string{"NaN", "PosInf", "NegInf"} {
				m.Set(t, name, floatNamed(constants[i]))
				byName.SetStr(t.Intern(constants[i]), floatNamed(constants[i]))
			}
			scanners, err := t.Import("json.scanner")
			if err != nil {
				return err
			}
			m.SetAll(t, map[string]core.Value{
				"scanner": scanners, "_CONSTANTS": byName.Value(), "WHITESPACE_STR": t.Text(whitespace),
				"__all__": t.NewList([]core.Value{nameDecoder.Str().Value(), t.Text("JSONDecodeError")}).Value(),
			})
			core.State[state](t).decoderGlobals = m.Dict(t)
			return cmp.Or(accelerate(t, m, "scanstring"), defineClass(t, m, baseDecoderType))
		},
	}
}

// Scanner defines json.scanner.
func Scanner() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "json.scanner",
		Setup: setup.Do,
		Doc:   "The scanner of JSON values.",
		Funcs: []core.Def{
			{Sig: "py_make_scanner(context)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return newScanner(t, args[0], true) }},
			lazyPatterns("json.scanner", map[string]string{"NUMBER_RE": `(-?(?:0|[1-9][0-9]*))(\.[0-9]+)?([eE][-+]?[0-9]+)?`}),
		},
		Init: func(t *core.Thread, m *core.Module) error { return accelerate(t, m, "make_scanner") },
	}
}

// given returns v, or an absent value for None.
func given(v core.Value) core.Value {
	if v.IsNone() {
		return core.Value{}
	}
	return v
}

func documentArgument(v core.Value) (*core.Str, error) {
	if v.Str() == nil {
		return nil, core.TypeError.Errorf("first argument must be a string, not %s", v.TypeName())
	}
	return v.Str(), nil
}

// parseAt runs read on a str from a position, and returns the value and its end.
func (h *hooks) parseAt(t *core.Thread, v core.Value, start int, read func(*parser) (core.Value, error)) (core.Value, error) {
	document, err := documentArgument(v)
	if err != nil {
		return core.Value{}, err
	}
	value, end, err := h.parse(t, document, start, read)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(value, core.Int(end)), nil
}

func scanStringDef(name string) core.Def {
	return core.Def{
		Sig: name + "(s, end: int, strict: bool = True)",
		Doc: "Decode the string whose opening quote is just before end. Return it, and the index after it.",
		Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			if s, start := args[0].Str(), args[1].Int(); s != nil && (start < 0 || start > s.Len()) {
				return core.Value{}, core.ValueError.Errorf("end is out of bounds")
			}
			return (&hooks{strict: args[2].Bool()}).parseAt(t, args[0], args[1].Int(), (*parser).string)
		},
	}
}

// parseRest parses the rest of an array or object, and calls h.scan for its items.
func parseRest(t *core.Thread, place core.Value, h *hooks, read func(*parser) (core.Value, error)) (core.Value, error) {
	document, start, err := unpackPair(t, place)
	if err != nil {
		return core.Value{}, err
	}
	h.scanItems = true
	result, err := h.parseAt(t, document, start, read)
	return result, expectingValue(t, err, document)
}

// expectingValue turns a scanner's StopIteration into a JSONDecodeError.
func expectingValue(t *core.Thread, err error, document core.Value) error {
	if !core.Raised(err, core.StopIteration) {
		return err
	}
	err = t.Raise(errorType, t.Text("Expecting value"), document, core.AsException(err).Field("value").Or(core.Int(0)))
	if e := core.AsException(err); e != nil {
		e.SuppressContext = true
	}
	return err
}

// unpackPair splits a value and an index.
func unpackPair(t *core.Thread, pair core.Value) (core.Value, int, error) {
	items, err := t.Collect(pair)
	if err != nil || len(items) != 2 {
		return core.Value{}, 0, cmp.Or(err, core.ValueError.Errorf("expected a value and an index, got %d items", len(items)))
	}
	index, err := t.ToInt(items[1])
	return items[0], index, err
}

func unpackResult(t *core.Thread, fn core.Value, args ...core.Value) (core.Value, int, error) {
	result, err := t.Call(fn, args...)
	if err != nil {
		return core.Value{}, 0, err
	}
	return unpackPair(t, result)
}

// A scanner is a decoder's scan_once.
type scanner struct {
	core.Object
	hooks
}

// scannerOptions are the attributes of a decoder that a scanner reads.
var scannerOptions = nameList{text: "strict object_hook object_pairs_hook parse_float parse_int parse_constant parse_object parse_array parse_string"}

// usualOptions returns the values that JSONDecoder gives to scannerOptions
// when it is not told otherwise.
func usualOptions(t *core.Thread) [9]core.Value {
	usual := [9]core.Value{core.True, core.None, core.None, core.FloatType.Value(), core.IntType.Value(), parseConstant.Get().Value()}
	for i, name := range parserNames.strs() {
		if globals := core.State[state](t).decoderGlobals; globals != nil {
			usual[6+i] = globals.GetStr(name).Or(core.None)
		}
	}
	return usual
}

var (
	parserNames   = nameList{text: "JSONObject JSONArray scanstring"}
	nameScanOnce  = core.Name{Text: "scan_once"}
	parseConstant = core.Lazy[*core.Builtin]{Make: func() *core.Builtin {
		return core.NewBuiltin(core.Def{Sig: "parse_constant(name: str, /)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
			for _, constant := range constants {
				if constant == args[0].Str().String() {
					return floatNamed(constant), nil
				}
			}
			return core.Value{}, core.KeyError.New(args[0])
		}})
	}}
)

func newScanner(t *core.Thread, context core.Value, heedsParsers bool) (core.Value, error) {
	s, usual := core.New[scanner](t, scannerType), usualOptions(t)
	var strict core.Value
	options := []*core.Value{&strict, &s.onObject, &s.onPairs, &s.parseFloat, &s.parseInt, &s.parseConstant}
	if heedsParsers {
		options = append(options, &s.parseObject, &s.parseArray, &s.parseString)
	}
	for i, option := range options {
		value, err := t.GetAttr(context, scannerOptions.strs()[i])
		if err != nil {
			return core.Value{}, err
		}
		if i == 0 {
			if s.strict, err = t.Truth(value); err != nil {
				return core.Value{}, err
			}
		} else if value != usual[i] {
			*option = value
		}
	}
	s.scan = s.Value()
	return s.Value(), nil
}

var scanOnce = core.Lazy[*core.Builtin]{Make: func() *core.Builtin {
	return core.NewBuiltin(core.Def{Sig: "scan_once(scanner, /, string, idx: int)", Fn: scanAt})
}}

func scanAt(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[2].Int() < 0 {
		return core.Value{}, core.ValueError.Errorf("idx cannot be negative")
	}
	return core.As[scanner](args[0]).parseAt(t, args[1], args[2].Int(), (*parser).value)
}

func initDecoder(t *core.Thread, args []core.Value) (core.Value, error) {
	self, values := args[0], usualOptions(t)
	values[0], values[1], values[2] = args[5], args[1], args[6]
	for i, parse := range args[2:5] {
		if parse.Given() {
			values[3+i] = parse
		}
	}
	for i, name := range scannerOptions.strs() {
		if err := t.SetAttr(self, name, values[i]); err != nil {
			return core.Value{}, err
		}
	}
	scan, err := newScanner(t, self, false)
	if err != nil {
		return core.Value{}, err
	}
	return core.None, cmp.Or(t.SetAttr(self, t.Intern("memo"), t.NewDict().Value()), t.SetAttr(self, nameScanOnce.Str(), scan))
}

func rawDecode(t *core.Thread, args []core.Value) (core.Value, error) {
	result, err := t.CallMethod(args[0], nameScanOnce.Str(), args[1], args[2])
	return result, expectingValue(t, err, args[1])
}

var indexKeyword = nameList{text: "idx"}

func decode(t *core.Thread, args []core.Value) (core.Value, error) {
	document := args[1].Str()
	if document == nil {
		return core.Value{}, core.TypeError.Errorf("expected a str, got '%s'", args[1].TypeName())
	}
	value, end, err := decodeFrom(t, args[0], document, skipSpace(document, 0))
	if end = skipSpace(document, end); err == nil && end != document.Len() {
		err = t.Raise(errorType, t.Text("Extra data"), args[1], core.Int(end))
	}
	return value, err
}

func skipSpace(document *core.Str, index int) int {
	p := parser{document: document, s: document.String()}
	p.seek(index)
	from := p.pos
	p.peek()
	return index + p.pos - from
}

// decodeFrom is decoder.raw_decode, without the calls if nothing has been replaced.
func decodeFrom(t *core.Thread, decoder core.Value, document *core.Str, start int) (core.Value, int, error) {
	if decoder.Type().Inherits(baseDecoderType, nameRawDecode.Str()) {
		scan, err := t.GetAttr(decoder, nameScanOnce.Str())
		if s := core.As[scanner](scan); err == nil && s != nil {
			value, end, err := s.parse(t, document, start, (*parser).value)
			return value, end, expectingValue(t, err, document.Value())
		}
	}
	method, err := t.GetAttr(decoder, nameRawDecode.Str())
	if err != nil {
		return core.Value{}, 0, err
	}
	result, err := t.CallNamed(method, []core.Value{document.Value(), core.Int(start)}, indexKeyword.strs())
	if err != nil {
		return core.Value{}, 0, err
	}
	return unpackPair(t, result)
}

func initError(t *core.Thread, args []core.Value) (core.Value, error) {
	message, err := t.Str(args[1])
	if err != nil {
		return core.Value{}, err
	}
	document, pos := args[2].Str(), args[3].Int()
	before := document.String()[:document.Offset(min(max(pos, 0), document.Len()))]
	lineStart := text.Len(before[:strings.LastIndexByte(before, '\n')+1])
	line, column := strings.Count(before, "\n")+1, pos-lineStart+1
	e := args[0].Exception().SetAttributes(t, "msg doc pos lineno colno", args[1], args[2], args[3], core.Int(line), core.Int(column))
	e.Args = t.NewTuple(t.Text(fmt.Sprintf("%s: line %d column %d (char %d)", message, line, column, pos))).Tuple()
	return core.None, nil
}

func reduceError(t *core.Thread, args []core.Value) (core.Value, error) {
	s, e := t.Script(), args[0]
	return s.Result(t.NewTuple(e.Type().Value(), t.NewTuple(s.Attr(e, "msg"), s.Attr(e, "doc"), s.Attr(e, "pos"))))
}

func defineDecoder() {
	errorType.Define(&core.Spec{
		Doc: "The error for text that is not JSON. It has msg, doc, pos, lineno and colno.",
		Methods: []core.Def{
			{Sig: "__init__(self, msg, doc: str, pos: int)", Fn: initError},
			{Sig: "__reduce__(self)", Fn: reduceError},
		},
	})
	baseDecoderType.Define(&core.Spec{
		Doc: "A decoder of JSON, with hooks for objects and numbers.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, *, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, strict=True, object_pairs_hook=None)", Fn: initDecoder},
			{Sig: "decode(self, s, _w=None)", Fn: decode, Doc: "Return the value of a str that holds one JSON document."},
			{Sig: "raw_decode(self, s, idx=0)", Fn: rawDecode, Doc: "Return the value that starts at idx, and the index after it."},
		},
	})
	scannerType.Define(&core.Spec{
		Slots: core.Slots{Call: func(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
			return t.CallWithSelf(scanOnce.Get().Value(), self, args, names)
		}},
		Methods: []core.Def{{Sig: "__new__(cls, context)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return newScanner(t, args[1], false)
		}}},
	})
}
