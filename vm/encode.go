package vm

import (
	"cmp"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
)

// maxValueDepth is how deeply a value that is converted may nest. It is what stops a cycle.
const maxValueDepth = 1000

func errTooDeep() error {
	return core.ValueError.Errorf("cannot convert a value that holds itself, or nests more than %d deep", maxValueDepth)
}

// encode converts a Go value to a Python one.
func (in *Interpreter) encode(value any) (core.Value, error) { return encoder{in: in}.encode(value) }

// encodeNamed is encode for a value that is bound to a name, which a function takes for its own.
func (in *Interpreter) encodeNamed(name string, value any) (core.Value, error) {
	if _, err := in.key(name); err != nil {
		return core.Value{}, err
	}
	v, err := in.encode(value)
	if f := core.As[goFunc](v); f != nil && reflect.TypeOf(value) != objectType {
		f.name = name
	}
	return v, err
}

func (in *Interpreter) encodeString(s string) (core.Value, error) {
	if !utf8.ValidString(s) {
		return core.Value{}, core.ValueError.Errorf("cannot convert a Go string that is not UTF-8")
	}
	return in.t.Text(s), nil
}

// key is encodeString for a name or the key of a map. The same few come again and
// again, so the last ones are kept, with their hashes.
func (in *Interpreter) key(s string) (*core.Str, error) {
	const maxKept = 64
	n := len(s)
	if n == 0 || n > maxKept {
		v, err := in.encodeString(s)
		return v.Str(), err
	}
	kept := &in.keys[uint(n*31+int(s[0])*7+int(s[n/2])*3+int(s[n-1]))%uint(len(in.keys))]
	if *kept == nil || (*kept).String() != s {
		v, err := in.encodeString(strings.Clone(s))
		if err != nil {
			return nil, err
		}
		*kept = v.Str()
	}
	return *kept, nil
}

type encoder struct {
	in    *Interpreter
	depth int
	// frozen makes tuples and read-only mappings. The copy of a struct's field is
	// frozen, since a change to it would be lost.
	frozen bool
}

// encode takes the types that JSON has without reflection.
func (e encoder) encode(value any) (core.Value, error) {
	switch value := value.(type) {
	case int:
		return core.Int(value), nil
	case int64:
		return core.Int64(value), nil
	case float64:
		return core.Float(value), nil
	case bool:
		return core.Bool(value), nil
	case string:
		return e.in.encodeString(value)
	case map[string]any:
		return e.record(value)
	case Keywords:
		return e.record(value)
	}
	return e.reflected(reflect.ValueOf(value))
}

func (e encoder) reflected(v reflect.Value) (core.Value, error) {
	t := e.in.t
	if v.Kind() == reflect.Interface {
		return e.encode(v.Interface())
	}
	if e.depth++; e.depth > maxValueDepth {
		return core.Value{}, errTooDeep()
	}
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		return core.None, nil
	case kind == reflect.Bool:
		return core.Bool(v.Bool()), nil
	case v.CanInt():
		return core.Int64(v.Int()), nil
	case v.CanUint():
		return t.NewUint(v.Uint()), nil
	case v.CanFloat():
		return core.Float(v.Float()), nil
	case v.CanComplex():
		return t.NewComplex(v.Complex()), nil
	case kind == reflect.String:
		return e.in.encodeString(v.String())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return t.CopyBytes(v.Bytes()), nil
	case kind == reflect.Slice || kind == reflect.Array:
		return e.sequence(v)
	case kind == reflect.Map:
		return e.mapping(v)
	case kind == reflect.Struct:
		return e.in.wrapStruct(v), nil
	case kind == reflect.Chan || kind == reflect.UnsafePointer:
		return core.Value{}, core.TypeError.Errorf("cannot convert a Go %s", v.Type())
	case v.IsNil():
		return core.None, nil
	case kind == reflect.Func:
		// A copy, since v may be a field that will change.
		return e.in.wrapFunc("function", newCallee(reflect.ValueOf(v.Interface()), -1), reflect.Value{}), nil
	case v.Type() == objectType:
		o, _ := reflect.TypeAssert[*Object](v)
		if o.in != e.in || o.value().Absent() {
			return core.Value{}, core.ValueError.Errorf("cannot use an object that was released, or is another interpreter's")
		}
		return o.value(), nil
	case v.Type() == bigIntType:
		n, _ := reflect.TypeAssert[*big.Int](v)
		return t.NewInt(new(big.Int).Set(n)), nil
	}
	return e.reflected(v.Elem())
}

var (
	objectType = reflect.TypeFor[*Object]()
	bigIntType = reflect.TypeFor[*big.Int]()
)

func (e encoder) sequence(v reflect.Value) (_ core.Value, err error) {
	t := e.in.t
	if err := t.Reserve(v.Len(), core.ValueSize); err != nil {
		return core.Value{}, err
	}
	items := make([]core.Value, v.Len())
	for i := range items {
		if items[i], err = e.reflected(v.Index(i)); err != nil {
			return core.Value{}, err
		}
	}
	if e.frozen {
		return t.TakeTuple(items), nil
	}
	return t.NewList(items).Value(), nil
}

// record is mapping for the commonest type of map.
func (e encoder) record(fields map[string]any) (core.Value, error) {
	if e.depth++; e.depth > maxValueDepth {
		return core.Value{}, errTooDeep()
	}
	sorted, err := e.in.sortFields(make([]recordField, 0, 4), fields)
	if err != nil {
		return core.Value{}, err
	}
	dict := e.in.t.NewDictSized(len(sorted))
	for _, f := range sorted {
		value, err := e.encode(f.value)
		if err != nil {
			return core.Value{}, err
		}
		dict.Insert(e.in.t, f.key.Value(), f.key.Hash(), value)
	}
	return e.finish(dict), nil
}

type recordField struct {
	key   *core.Str
	value any
}

// sortFields appends the fields in the order of their keys, so that Go's random order does not reach a program.
func (in *Interpreter) sortFields(sorted []recordField, fields map[string]any) ([]recordField, error) {
	for i := 0; len(in.lastKeys) == len(fields) && i < len(fields); i++ {
		value, found := fields[in.lastKeys[i].String()]
		if !found {
			break
		}
		sorted = append(sorted, recordField{in.lastKeys[i], value})
	}
	if len(sorted) == len(fields) {
		return sorted, nil
	}
	const maxKeptBytes = 1024
	sorted, size := sorted[:0], 0
	for name, value := range fields {
		key, err := in.key(name)
		if err != nil {
			return nil, err
		}
		sorted, size = append(sorted, recordField{key, value}), size+core.ValueSize+len(name)
	}
	slices.SortFunc(sorted, func(a, b recordField) int { return strings.Compare(a.key.String(), b.key.String()) })
	for i := 0; size <= maxKeptBytes && i < len(sorted); i++ {
		in.lastKeys = append(in.lastKeys[:i], sorted[i].key)
	}
	return sorted, nil
}

func (e encoder) finish(dict *core.Dict) core.Value {
	if t := e.in.t; e.frozen {
		return t.Library.NewMappingProxy(t, dict.Value())
	}
	return dict.Value()
}

func (e encoder) mapping(v reflect.Value) (core.Value, error) {
	t, keyEncoder := e.in.t, encoder{e.in, e.depth, true}
	entries := make([]core.DictEntry, 0, v.Len())
	for entry := v.MapRange(); entry.Next(); {
		key, err := keyEncoder.reflected(entry.Key())
		if err != nil {
			return core.Value{}, err
		}
		value, err := e.reflected(entry.Value())
		if err != nil {
			return core.Value{}, err
		}
		entries = append(entries, core.DictEntry{Key: key, Value: value})
	}
	slices.SortFunc(entries, func(a, b core.DictEntry) int { return compareKeys(a.Key, b.Key) })
	dict := t.NewDictSized(len(entries))
	for _, entry := range entries {
		if err := dict.Set(t, entry.Key, entry.Value); err != nil {
			return core.Value{}, err
		}
	}
	if dict.Len() < len(entries) {
		return core.Value{}, core.ValueError.Errorf("two keys of a Go %s are equal in Python", v.Type())
	}
	return e.finish(dict), nil
}

// compareKeys orders strs and small ints, so that Go's random order does not reach a program.
func compareKeys(a, b core.Value) int {
	switch {
	case a.IsStr() && b.IsStr():
		return cmp.Compare(a.Str().String(), b.Str().String())
	case a.IsSmallInt() && b.IsSmallInt():
		return cmp.Compare(a.Int64(), b.Int64())
	}
	return cmp.Compare(a.TypeName(), b.TypeName())
}
