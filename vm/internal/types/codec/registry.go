package codec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A registry holds what Python code has added to an interpreter's codecs.
type registry struct {
	searchers []core.Value
	found     map[string]core.Value // codec info by normalized name
	spelled   map[string]core.Value // the same by some names as they were given
	handlers  map[string]core.Value
	imported  bool // the encodings package was tried
}

var (
	nameIsText  = core.Intern("_is_text_encoding")
	nameAddNote = core.Intern("add_note")
)

// Register adds a function that finds codecs by name.
func Register(t *core.Thread, searcher core.Value) error {
	if !searcher.IsCallable() {
		return core.TypeError.Errorf("argument must be callable")
	}
	r := core.State[registry](t)
	r.searchers = append(r.searchers, searcher)
	return nil
}

// Unregister undoes [Register].
func Unregister(t *core.Thread, searcher core.Value) {
	r := core.State[registry](t)
	if i := slices.Index(r.searchers, searcher); i >= 0 {
		r.searchers, r.found, r.spelled = slices.Concat(r.searchers[:i], r.searchers[i+1:]), nil, nil
	}
}

// normalize lowers a name, and turns each inner run of punctuation into an underscore.
func normalize(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.'
	}), "_")
}

// standard returns the codec for a name that no search function can take over, or nil.
func standard(name string) *Codec {
	if isUTF8(name) {
		return UTF8
	}
	switch name {
	case "UTF-8", "UTF8": // which are too common to wait for normalize
		return UTF8
	case "ascii", "ASCII", "us-ascii", "us_ascii", "646", "us":
		return ASCII
	case "latin-1", "latin_1", "latin1", "iso-8859-1", "ISO-8859-1", "iso_8859_1", "iso8859_1", "8859", "latin", "l1", "cp819":
		return Latin1
	case "utf_8_sig", "utf-8-sig":
		return utf8Signed
	case "utf_7", "utf7", "u7":
		return UTF7
	case "unicode_escape":
		return UnicodeEscape
	case "raw_unicode_escape":
		return RawUnicodeEscape
	}
	if w, ok := parseWideUTF(name); ok {
		return WideUTF(w.unit, w.order)
	}
	if normal := normalize(name); normal != name {
		return standard(normal)
	}
	return nil
}

func isUTF8(name string) bool {
	return name == "utf-8" || name == "utf_8" || name == "utf8" || name == "u8" || name == "utf" || name == "cp65001"
}

func parseWideUTF(name string) (wideUTF, bool) {
	switch name {
	case "utf-16", "utf_16", "utf16", "u16":
		return wideUTF{2, Marked}, true
	case "utf-16-le", "utf_16_le", "utf_16le", "utf16le":
		return wideUTF{2, LittleEndian}, true
	case "utf-16-be", "utf_16_be", "utf_16be", "utf16be":
		return wideUTF{2, BigEndian}, true
	case "utf-32", "utf_32", "utf32", "u32":
		return wideUTF{4, Marked}, true
	case "utf-32-le", "utf_32_le", "utf_32le", "utf32le":
		return wideUTF{4, LittleEndian}, true
	case "utf-32-be", "utf_32_be", "utf_32be", "utf32be":
		return wideUTF{4, BigEndian}, true
	}
	return wideUTF{}, false
}

// search asks the search functions, among them that of CPython's encodings package
// if it is on the path, and last that of the built-in codecs. The result may be absent.
func search(t *core.Thread, name string) (core.Value, error) {
	r := core.State[registry](t)
	if !r.imported {
		r.imported = true
		if _, err := t.Import("encodings"); err != nil && !core.Raised(err, core.ImportError) {
			return core.Value{}, err
		}
	}
	if info, ok := r.found[name]; ok {
		return info, nil
	}
	builtin, err := t.ImportAttr("_codecs", "_builtin_info")
	if err != nil {
		return core.Value{}, err
	}
	for _, searcher := range append(slices.Clone(r.searchers), builtin) {
		switch info, err := t.Call(searcher, t.Text(name)); {
		case err != nil:
			return core.Value{}, err
		case info.IsNone():
		case info.Tuple() == nil || len(info.Tuple().Items) != 4:
			return core.Value{}, core.TypeError.Errorf("codec search functions must return 4-tuples")
		default:
			if r.found == nil {
				r.found = map[string]core.Value{}
			}
			r.found[name] = info
			return info, nil
		}
	}
	return core.Value{}, nil
}

// Lookup returns the codec info for an encoding: its encoder, decoder, stream reader and stream writer.
func Lookup(t *core.Thread, encoding string) (core.Value, error) {
	r := core.State[registry](t)
	if info, ok := r.spelled[encoding]; ok {
		return info, nil
	}
	if strings.IndexByte(encoding, 0) >= 0 {
		return core.Value{}, core.ValueError.Errorf("embedded null character")
	}
	if err := t.Reserve(len(encoding), 16); err != nil { // for its words
		return core.Value{}, err
	}
	info, err := search(t, normalize(encoding))
	const mostSpellings, longest = 64, 32
	switch {
	case err != nil:
	case info.Absent():
		err = core.LookupError.Errorf("unknown encoding: %s", encoding)
	case r.spelled == nil:
		r.spelled = map[string]core.Value{}
		fallthrough
	default:
		if len(r.spelled) < mostSpellings && len(encoding) <= longest {
			r.spelled[encoding] = info
		}
	}
	return info, err
}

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
