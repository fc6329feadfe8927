package strs

import (
	"bytes"
	"slices"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

var nameGetState = core.Intern("__getstate__")

func storageOf(self core.Value) *core.Storage { return &core.As[core.ByteArray](self).Storage }

func byteArrayInit(t *core.Thread, args []core.Value) (core.Value, error) {
	b := storageOf(args[0])
	if err := b.Replace(t, 0, len(b.Data), nil); err != nil {
		return core.Value{}, err
	}
	data, err := byteArrayKind.construct(t, args[1:])
	if err == nil {
		t.Charge(cap(data))
		b.Data = data
	}
	return core.Done(err)
}

func byteArraySetItem(t *core.Thread, self, key, value core.Value) error {
	if b := storageOf(self); key.IsSmallInt() && value.IsSmallInt() && uint(key.Int()) < uint(len(b.Data)) && uint(value.Int()) <= 0xFF {
		b.Data[key.Int()] = byte(value.Int())
		return nil
	}
	if slice := key.Slice(); slice != nil {
		return byteArraySetSlice(t, self, slice, value)
	}
	var c byte
	if !value.Absent() && key.Type().Index != nil {
		var err error
		if c, err = toByte(t, value); err != nil {
			return err
		}
	}
	i, err := position(t, self, key)
	switch b := storageOf(self); {
	case err != nil:
		return err
	case value.Absent():
		return b.Replace(t, i, i+1, nil)
	default:
		b.Data[i] = c
		return nil
	}
}

func byteArraySetSlice(t *core.Thread, self core.Value, slice *core.Slice, value core.Value) error {
	start, stop, step, err := slice.Unpack(t)
	var data []byte
	switch {
	case err != nil || value.Absent():
	case value.Str() != nil || value.Type().Index != nil || value.Type().Float != nil:
		err = core.TypeError.Errorf("can assign only bytes, buffers, or iterables of ints in range(0, 256)")
	case value != self && isBytesOrArray(value):
		data = core.ReadOnlyBytes(view(value).s)
	default:
		data, err = byteArrayKind.collect(t, value)
	}
	if err != nil {
		return err
	}
	b := storageOf(self)
	start, _, count := num.ClampSlice(start, stop, step, len(b.Data))
	switch {
	case step == 1:
		return b.Replace(t, start, start+count, data)
	case len(data) == 0:
		return b.DeleteEvery(t, start, step, count, 1)
	case len(data) != count:
		return core.ValueError.Errorf("attempt to assign bytes of size %d to extended slice of size %d", len(data), count)
	}
	for i, c := range data {
		b.Data[start+i*step] = c
	}
	return nil
}

func byteArrayCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if other.Type().Buffer == nil {
		return core.NotImplemented, nil
	}
	data, err := t.Buffer(other)
	if err != nil {
		return core.NotImplemented, nil //nolint:nilerr // the other operand gets its turn
	}
	return compare(view(self).s, core.ViewString(data), op), nil
}

func byteArrayInPlaceConcat(t *core.Thread, self, other core.Value) (core.Value, error) {
	tail, err := tailToConcat(t, self, other)
	if err == nil {
		err = storageOf(self).Append(t, tail)
	}
	if err != nil {
		return core.Value{}, err
	}
	return self, nil
}

func byteArrayInPlaceRepeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	if err := storageOf(self).Repeat(t, count); err != nil {
		return core.Value{}, err
	}
	return self, nil
}

func byteArrayAppend(t *core.Thread, args []core.Value) (core.Value, error) {
	c, err := toByte(t, args[1])
	if err != nil {
		return core.Value{}, err
	}
	return core.Done(storageOf(args[0]).Append(t, []byte{c}))
}

func byteArrayExtend(t *core.Thread, args []core.Value) (core.Value, error) {
	var tail []byte
	var err error
	switch source := args[1]; {
	case source.Type().Buffer != nil:
		if tail, err = t.Buffer(source); err != nil {
			err = core.TypeError.Errorf("can't set bytearray slice from %s", source.TypeName())
		}
	case !source.IsIterable():
		err = core.TypeError.Errorf("can't extend bytearray with %s", source.TypeName())
	case source.Str() != nil && source.Str().Len() > 0:
		err = core.TypeError.Errorf("expected iterable of integers; got: 'str'")
	default:
		if _, err = t.LengthHint(source, 0); err == nil { // a program can tell that CPython asks
			tail, err = byteArrayKind.collect(t, source)
		}
	}
	if err != nil {
		return core.Value{}, err
	}
	return core.Done(storageOf(args[0]).Append(t, tail))
}

func byteArrayInsert(t *core.Thread, args []core.Value) (core.Value, error) {
	c, err := toByte(t, args[2])
	if err != nil {
		return core.Value{}, err
	}
	b := storageOf(args[0])
	i, _, _ := num.ClampSlice(args[1].Int(), 0, 1, len(b.Data))
	return core.Done(b.Replace(t, i, i, []byte{c}))
}

func byteArrayPop(t *core.Thread, args []core.Value) (core.Value, error) {
	b, i := storageOf(args[0]), args[1].Int()
	if i < 0 {
		i += len(b.Data)
	}
	switch {
	case len(b.Data) == 0:
		return core.Value{}, core.IndexError.Errorf("pop from empty bytearray")
	case i < 0 || i >= len(b.Data):
		return core.Value{}, core.IndexError.Errorf("pop index out of range")
	}
	c := b.Data[i]
	if err := b.Replace(t, i, i+1, nil); err != nil {
		return core.Value{}, err
	}
	return core.Int(int(c)), nil
}

func byteArrayRemove(t *core.Thread, args []core.Value) (core.Value, error) {
	c, err := toByte(t, args[1])
	if err != nil {
		return core.Value{}, err
	}
	b := storageOf(args[0])
	i := bytes.IndexByte(b.Data, c)
	if i < 0 {
		return core.Value{}, core.ValueError.Errorf("value not found in bytearray")
	}
	return core.Done(b.Replace(t, i, i+1, nil))
}

func byteArrayReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	state, err := t.CallMethod(args[0], nameGetState)
	if err != nil {
		return core.Value{}, err
	}
	const firstProtocolWithBytes = 3
	data, arguments := t.NewBytes(string(storageOf(args[0]).Data)), t.NewTuple()
	switch {
	case data.Bytes().S == "":
	case len(args) > 1 && args[1].Int() >= firstProtocolWithBytes:
		arguments = t.NewTuple(data)
	default:
		asText, err := codec.Decode(t, data, "latin-1", "strict")
		if err != nil {
			return core.Value{}, err
		}
		arguments = t.NewTuple(asText, t.Text("latin-1"))
	}
	return t.NewTuple(args[0].Type().Value(), arguments, state), nil
}

func init() { core.BeforeFirstInterp(defineByteArray) }

func defineByteArray() {
	typ := core.ByteArrayType
	memview.Export(typ, func(self core.Value) (*core.Storage, string) { return storageOf(self), "B" })
	typ.Define(sharedSpec(byteArrayKind), binarySpec(byteArrayKind, typ), &core.Spec{
		Doc: "bytearray(source[, encoding[, errors]])\n\nA mutable sequence of bytes, made from numbers, a buffer, a size, or text and an encoding.",
		Slots: core.Slots{
			Repr: byteArrayRepr, Str: byteArrayRepr, Hash: core.Unhashable, Compare: byteArrayCompare,
			Len:     func(_ *core.Thread, self core.Value) (int, error) { return len(storageOf(self).Data), nil },
			SetItem: byteArraySetItem, InPlaceConcat: byteArrayInPlaceConcat, InPlaceRepeat: byteArrayInPlaceRepeat,
			Buffer: func(_ *core.Thread, self core.Value) ([]byte, bool, error) { return storageOf(self).Data, true, nil },
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, source=?, encoding: str = ?, errors: str = ?)", Fn: byteArrayInit},
			{Sig: "__reduce__(self)", Fn: byteArrayReduce},
			{Sig: "__reduce_ex__(self, proto: int = 0, /)", Fn: byteArrayReduce},
			{Sig: "__alloc__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				size := cap(storageOf(args[0]).Data)
				return core.Int(size + min(size, 1)), nil // CPython counts a final NUL
			}},
			memview.BufferMethod, memview.ReleaseMethod,
			{Sig: "append(self, item, /)", Fn: byteArrayAppend, Doc: "Add a byte at the end."},
			{Sig: "extend(self, iterable_of_ints, /)", Fn: byteArrayExtend, Doc: "Add bytes at the end."},
			{Sig: "insert(self, index: int, item, /)", Fn: byteArrayInsert, Doc: "Add a byte before an index."},
			{Sig: "pop(self, index: int = -1, /)", Fn: byteArrayPop, Doc: "Remove and return the byte at an index."},
			{Sig: "remove(self, value, /)", Fn: byteArrayRemove, Doc: "Remove the first byte with a value."},
			{Sig: "clear(self)", Doc: "Remove every byte.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				b := storageOf(args[0])
				return core.Done(b.Replace(t, 0, len(b.Data), nil))
			}},
			{Sig: "copy(self)", Doc: "Return a copy.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return plainCopy(t, args[0])
			}},
			{Sig: "reverse(self)", Doc: "Reverse in place.", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				slices.Reverse(storageOf(args[0]).Data)
				return core.None, nil
			}},
		},
	})
}
