package codec

import (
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
	isPunctuation := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' }
	if !strings.ContainsFunc(name, isPunctuation) {
		return name
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isPunctuation), "_")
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
