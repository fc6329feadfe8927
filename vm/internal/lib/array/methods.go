package array

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/generics"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

var setup = core.Once{Func: func() {
	defineIterator()
	defineTypes()
}}

// changer makes a method that changes an array by its one argument, if it takes one.
func changer(change func(t *core.Thread, a *array, arg core.Value) error) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		return core.Done(change(t, arrayOf(args[0]), args[len(args)-1]))
	}
}

func extend(t *core.Thread, a *array, iterable core.Value) error {
	switch other := arrayOf(iterable); {
	case other == nil:
		return a.appendAll(t, iterable)
	case other.item != a.item:
		return core.TypeError.Errorf("can only extend with array of same kind")
	default:
		return a.appendBytes(t, other.Data)
	}
}

func fromBytes(t *core.Thread, a *array, source core.Value) error {
	data, err := t.Buffer(source)
	switch other := arrayOf(source); {
	case err != nil:
		return err
	case other != nil && other.item.Size != 1:
		return core.TypeError.Errorf("a bytes-like object is required")
	case len(data)%a.item.Size != 0:
		return core.ValueError.Errorf("bytes length not a multiple of item size")
	}
	return a.appendBytes(t, data)
}

// fromList adds all of a list's items, or none.
func fromList(t *core.Thread, a *array, source core.Value) error {
	list := source.List()
	if list == nil {
		return core.TypeError.Errorf("arg must be list")
	}
	added := array{item: a.item}
	added.Data = make([]byte, 0, len(list.Items)*a.item.Size) // which is less than the list takes
	for _, item := range list.Items {
		size := len(list.Items)
		if err := added.append(t, item); err != nil {
			return err
		}
		if len(list.Items) != size {
			return core.RuntimeError.Errorf("list changed size during iteration")
		}
	}
	return a.appendBytes(t, added.Data)
}

func (a *array) needText(method string) error {
	if a.isText() {
		return nil
	}
	return core.ValueError.Errorf("%s() may only be called on unicode type arrays ('u' or 'w')", method)
}

func fromUnicode(t *core.Thread, a *array, s core.Value) error {
	if err := a.needText("fromunicode"); err != nil {
		return err
	}
	return a.appendText(t, s.Str())
}

// appendText adds the code points of s to an array of text.
func (a *array) appendText(t *core.Thread, s *core.Str) error {
	if err := t.Reserve(s.Len(), a.item.Size); err != nil {
		return err
	}
	data := make([]byte, s.Len()*a.item.Size)
	if text.PutUnits(data, s.String(), a.item.Size); isBigEndian() {
		text.SwapUnits(data, a.item.Size)
	}
	if len(a.Data) == 0 && !a.IsViewed(t) {
		a.Data = data
		return nil
	}
	return a.Append(t, data)
}

func fromFile(t *core.Thread, args []core.Value) (core.Value, error) {
	a, count := arrayOf(args[0]), args[2].Int()
	if count < 0 {
		return core.Value{}, core.ValueError.Errorf("negative count")
	}
	if err := t.Reserve(count, a.item.Size); err != nil {
		return core.Value{}, err
	}
	data, err := t.CallMethod(args[1], t.Intern("read"), core.Int(count*a.item.Size))
	if err == nil && data.Bytes() == nil {
		err = core.TypeError.Errorf("read() didn't return bytes")
	}
	if err == nil {
		err = fromBytes(t, a, data)
	}
	if err == nil && len(data.Bytes().S) != count*a.item.Size {
		err = core.EOFError.Errorf("read() didn't return enough bytes")
	}
	return core.Done(err)
}

func toFile(t *core.Thread, a *array, file core.Value) (err error) {
	if len(a.Data) > 0 {
		_, err = t.CallMethod(file, t.Named("write"), t.CopyBytes(a.Data))
	}
	return err
}

func toBytes(t *core.Thread, args []core.Value) (core.Value, error) {
	return t.CopyBytes(arrayOf(args[0]).Data), nil
}

func toList(t *core.Thread, args []core.Value) (_ core.Value, err error) {
	a := arrayOf(args[0])
	if err := t.Reserve(a.len(), core.ValueSize); err != nil {
		return core.Value{}, err
	}
	items := t.MakeValues(a.len())
	for i := range items {
		if items[i], err = a.load(t, i); err != nil {
			return core.Value{}, err
		}
	}
	return t.NewList(items).Value(), nil
}

func toUnicode(t *core.Thread, args []core.Value) (core.Value, error) {
	if err := arrayOf(args[0]).needText("tounicode"); err != nil {
		return core.Value{}, err
	}
	a := arrayOf(args[0])
	out := make([]byte, 0, a.len())
	for rest := core.ViewString(a.Data); ; rest = rest[a.item.Size:] {
		if out, rest = text.AppendUnits(out, rest, a.item.Size, isBigEndian()); len(rest) < a.item.Size {
			break
		}
		r, err := a.char(a.len() - len(rest)/a.item.Size)
		if err != nil {
			return core.Value{}, err
		}
		out = text.AppendRune(out, r)
	}
	return t.TextOfLength(core.ViewString(out), a.len()), nil
}

func insert(t *core.Thread, args []core.Value) (core.Value, error) {
	a := arrayOf(args[0])
	added := array{item: a.item}
	if err := added.append(t, args[2]); err != nil {
		return core.Value{}, err
	}
	i, _, _ := num.ClampSlice(args[1].Int(), 0, 1, a.len())
	return core.Done(a.splice(t, i, i, added.Data))
}

func pop(t *core.Thread, args []core.Value) (core.Value, error) {
	a := arrayOf(args[0])
	if len(a.Data) == 0 {
		return core.Value{}, core.IndexError.Errorf("pop from empty array")
	}
	i, err := a.position(t, args[1], "pop")
	if err != nil {
		return core.Value{}, err
	}
	item, err := a.load(t, i)
	if err == nil {
		err = a.splice(t, i, i+1, nil)
	}
	if err != nil {
		return core.Value{}, err
	}
	return item, nil
}

func (a *array) mustFind(t *core.Thread, method string, value core.Value, start, end int) (int, error) {
	i, err := a.find(t, value, start, end)
	if err == nil && i < 0 {
		err = core.ValueError.Errorf("array.%s(x): x not in array", method)
	}
	return i, err
}

func remove(t *core.Thread, a *array, value core.Value) error {
	i, err := a.mustFind(t, "remove", value, 0, math.MaxInt)
	if err != nil {
		return err
	}
	return a.splice(t, min(i, a.len()), min(i+1, a.len()), nil)
}

func index(t *core.Thread, args []core.Value) (core.Value, error) {
	a := arrayOf(args[0])
	start, end, _ := num.ClampSlice(args[2].Int(), args[3].Int(), 1, a.len())
	i, err := a.mustFind(t, "index", args[1], start, end)
	if err != nil {
		return core.Value{}, err
	}
	return core.Int(i), nil
}

func count(t *core.Thread, args []core.Value) (_ core.Value, err error) {
	for a, i, n := arrayOf(args[0]), -1, 0; ; n++ {
		if i, err = a.find(t, args[1], i+1, math.MaxInt); err != nil {
			return core.Value{}, err
		} else if i < 0 {
			return core.Int(n), nil
		}
	}
}

func byteSwap(_ *core.Thread, a *array, _ core.Value) error {
	text.SwapUnits(a.Data, a.item.Size)
	return nil
}

func reverse(t *core.Thread, a *array, _ core.Value) error {
	slices.Reverse(a.Data)
	return byteSwap(t, a, core.None)
}

func clone(t *core.Thread, args []core.Value) (core.Value, error) {
	a := arrayOf(args[0])
	return a.sibling(t, bytes.Clone(a.Data)), nil
}

func (a *array) typeCode(t *core.Thread) core.Value { return t.Chr(rune(a.item.Code)) }

// Module defines the array module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "array",
		Setup: setup.Do,
		Doc:   "Compact sequences of numbers or characters.",
		Types: []*core.Type{arrayType},
		Funcs: []core.Def{{Sig: "_array_reconstructor(arraytype, typecode: str, mformat_code: int, items, /)", Fn: reconstruct}},
		Init: func(t *core.Thread, m *core.Module) error {
			m.SetAll(t, map[string]core.Value{"ArrayType": arrayType.Value(), "typecodes": t.Text(typeCodes)})
			s := t.Script()
			s.Method(s.Import("collections.abc", "MutableSequence"), "register", arrayType.Value())
			return s.Err
		},
	}
}

func defineTypes() {
	memview.Export(arrayType, func(self core.Value) (*core.Storage, string) {
		a := arrayOf(self)
		if a.isText() {
			return &a.Storage, "w"
		}
		return &a.Storage, string(a.item.Code)
	})
	arrayType.Define(&core.Spec{
		Doc: "array(typecode[, initializer])\n\nA mutable sequence whose items all have one C type.",
		Slots: core.Slots{
			Repr: repr, Hash: core.Unhashable, Compare: compare, GetItem: getItem, SetItem: setItem, Iter: iterate,
			Concat: concat, InPlaceConcat: inPlaceConcat, Repeat: repeat, InPlaceRepeat: inPlaceRepeat,
			Len:    func(_ *core.Thread, self core.Value) (int, error) { return arrayOf(self).len(), nil },
			Buffer: func(_ *core.Thread, self core.Value) ([]byte, bool, error) { return arrayOf(self).Data, true, nil },
			Contains: func(t *core.Thread, self, item core.Value) (bool, error) {
				i, err := arrayOf(self).find(t, item, 0, math.MaxInt)
				return i >= 0 && err == nil, err
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, typecode, initializer=?, /, **kwargs)", Fn: arrayNew},
			{Sig: "__copy__(self)", Fn: clone},
			{Sig: "__deepcopy__(self, memo, /)", Fn: clone},
			{Sig: "__reduce_ex__(self, protocol: int, /)", Fn: reduce},
			generics.ClassGetItem,
			memview.BufferMethod, memview.ReleaseMethod,
			{Sig: "append(self, v, /)", Doc: "Add an item at the end.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.Done(arrayOf(args[0]).append(t, args[1]))
			}},
			{Sig: "buffer_info(self)", Doc: "Return an address and the length.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				length := arrayOf(args[0]).len()
				return t.NewTuple(t.NewUint(args[0].ID()*uint64(min(length, 1))), core.Int(length)), nil
			}},
			{Sig: "byteswap(self)", Fn: changer(byteSwap), Doc: "Reverse the bytes of each item."},
			{Sig: "clear(self)", Doc: "Remove every item.", Fn: changer(func(t *core.Thread, a *array, _ core.Value) error {
				return a.splice(t, 0, a.len(), nil)
			})},
			{Sig: "count(self, v, /)", Fn: count, Doc: "Count the items that equal v."},
			{Sig: "extend(self, bb, /)", Fn: changer(extend), Doc: "Add items at the end."},
			{Sig: "frombytes(self, buffer, /)", Fn: changer(fromBytes), Doc: "Add the items that some bytes hold."},
			{Sig: "fromfile(self, f, n: int, /)", Fn: fromFile, Doc: "Add n items from a file."},
			{Sig: "fromlist(self, list, /)", Fn: changer(fromList), Doc: "Add all the items of a list, or none."},
			{Sig: "fromunicode(self, ustr: str, /)", Fn: changer(fromUnicode), Doc: "Add the characters of a str."},
			{Sig: "index(self, v, start: int = 0, stop: int = 9223372036854775807, /)", Fn: index, Doc: "Return the first index of v."},
			{Sig: "insert(self, i: int, v, /)", Fn: insert, Doc: "Add an item before an index."},
			{Sig: "pop(self, i: int = -1, /)", Fn: pop, Doc: "Remove and return the item at an index."},
			{Sig: "remove(self, v, /)", Fn: changer(remove), Doc: "Remove the first item that equals v."},
			{Sig: "reverse(self)", Fn: changer(reverse), Doc: "Reverse in place."},
			{Sig: "tobytes(self)", Fn: toBytes, Doc: "Return the items as bytes."},
			{Sig: "tofile(self, f, /)", Fn: changer(toFile), Doc: "Write the items to a file, as bytes."},
			{Sig: "tolist(self)", Fn: toList, Doc: "Return the items as a list."},
			{Sig: "tounicode(self)", Fn: toUnicode, Doc: "Return the characters as a str."},
		},
		Getters: []core.Getter{
			core.Field("typecode", func(t *core.Thread, a *array) core.Value { return a.typeCode(t) }),
			core.Field("itemsize", func(_ *core.Thread, a *array) core.Value { return core.Int(a.item.Size) }),
		},
	})
}

func isBigEndian() bool { return binary.NativeEndian.Uint16([]byte{0, 1}) == 1 }
