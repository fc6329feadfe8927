package strs

import (
	"bytes"
	"encoding/hex"
	"slices"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

var nameBytes = core.Intern("__bytes__")

func isBytesOrArray(v core.Value) bool { return v.Bytes() != nil || core.As[core.ByteArray](v) != nil }

func toByte(t *core.Thread, v core.Value) (byte, error) { return byteArrayKind.toItem(t, v) }

func (k kind) toItem(t *core.Thread, v core.Value) (byte, error) {
	n, err := t.ToIndex(v, nil)
	if err == nil && uint(n) > 0xFF {
		err = core.ValueError.Errorf("%s must be in range(0, 256)", [...]string{bytesKind: "bytes", byteArrayKind: "byte"}[k])
	}
	return byte(n), err
}

func (k kind) typeName() string { return [...]string{"str", "bytes", "bytearray"}[k] }

// callBytesMethod returns v.__bytes__(), or an absent value if there is no such method.
func callBytesMethod(t *core.Thread, v core.Value) (core.Value, error) {
	found := v.Type().Lookup(nameBytes)
	if found.Absent() {
		return found, nil
	}
	result, err := t.CallFound(found, v)
	if err == nil && result.Bytes() == nil {
		return core.Value{}, core.TypeError.Errorf("__bytes__ returned non-bytes (type %s)", result.TypeName())
	}
	return result, err
}

// construct returns, in a new slice, the bytes that the arguments of bytes() or bytearray() describe.
func (k kind) construct(t *core.Thread, args []core.Value) ([]byte, error) {
	source, encoding, errors := args[0], args[1], args[2]
	switch isText := source.Str() != nil; {
	case isText && encoding.Absent():
		return nil, core.TypeError.Errorf("string argument without an encoding")
	case isText:
		encoded, err := encode(t, args)
		if err != nil {
			return nil, err
		}
		return []byte(encoded.Bytes().S), nil
	case !encoding.Absent():
		return nil, core.TypeError.Errorf("encoding without a string argument")
	case !errors.Absent():
		return nil, core.TypeError.Errorf("errors without a string argument")
	case source.Absent():
		return nil, nil
	case source.Type().Index == nil:
		return k.collect(t, source)
	}
	switch size, err := t.ToIndex(source, core.OverflowError); {
	case core.Raised(err, core.TypeError):
		return k.collect(t, source)
	case err != nil:
		return nil, err
	case size < 0:
		return nil, core.ValueError.Errorf("negative count")
	default:
		if err := t.Reserve(size, 1); err != nil {
			return nil, err
		}
		return make([]byte, size), nil
	}
}

// collect copies a bytes-like object, or an iterable of numbers.
func (k kind) collect(t *core.Thread, source core.Value) ([]byte, error) {
	if source.Type().Buffer != nil {
		data, err := memview.Contents(t, source)
		return append([]byte(nil), data...), err
	}
	if !source.IsIterable() {
		return nil, core.TypeError.Errorf("cannot convert '%s' object to %s", source.TypeName(), k.typeName())
	}
	if out, ok := appendPlainBytes(nil, source); ok {
		return out, nil
	}
	var out []byte
	err := t.ForEach(source, func(item core.Value) error {
		c, err := k.toItem(t, item)
		if out = append(out, c); err != nil || len(out) < cap(out) {
			return err
		}
		return t.Reserve(len(out), 2)
	})
	return out, err
}

// appendPlainBytes converts a list or a tuple that holds nothing but ints in range.
func appendPlainBytes(out []byte, source core.Value) ([]byte, bool) {
	items, ok := source.Items()
	out = slices.Grow(out, len(items))
	for _, item := range items {
		if !item.IsSmallInt() || uint(item.Int()) > 0xFF {
			return nil, false
		}
		out = append(out, byte(item.Int()))
	}
	return out, ok
}

// bytesOfFew is bytes of a short list or tuple.
func bytesOfFew(t *core.Thread, args []core.Value) (result core.Value, _ error) {
	const few = 32
	if len(args) != 2 || args[0] != core.BytesType.Value() {
		return result, nil
	}
	if items, _ := args[1].Items(); len(items) <= few {
		if out, ok := appendPlainBytes(make([]byte, 0, few), args[1]); ok {
			result = t.CopyBytes(out)
		}
	}
	return result, nil
}

func bytesNew(t *core.Thread, args []core.Value) (result core.Value, err error) {
	cls := args[0].AsType()
	if !args[1].Absent() && args[2].Absent() && args[3].Absent() {
		result, err = callBytesMethod(t, args[1])
	}
	if err == nil && result.Absent() {
		var data []byte
		data, err = bytesKind.construct(t, args[1:])
		result = t.TakeBytes(data)
	}
	switch {
	case err != nil:
		return core.Value{}, err
	case cls == core.BytesType:
		return result, nil
	}
	b := core.New[core.Bytes](t, cls)
	b.S = result.Bytes().S
	return b.Value(), nil
}

func bytesConcat(t *core.Thread, a, b core.Value) (core.Value, error) {
	if a.Type() == core.BytesType && b.Type() == core.BytesType && a.Bytes().S == "" {
		return b, nil
	}
	tail, err := tailToConcat(t, a, b)
	if err != nil {
		return core.Value{}, err
	}
	if head := a.Bytes(); head != nil {
		return t.ConcatBytes(head, tail)
	}
	q := view(a)
	size := len(q.s) + len(tail)
	if err := t.Reserve(size, 1); err != nil {
		return core.Value{}, err
	}
	if size >= longResult {
		return q.kind.take(t, bytes.Join([][]byte{core.ReadOnlyBytes(q.s), tail}, nil)), nil
	}
	result, out := q.kind.alloc(t, size, size)
	copy(put(out, q.s), tail)
	return result, nil
}

func tailToConcat(t *core.Thread, a, b core.Value) ([]byte, error) {
	tail, err := t.Buffer(b)
	if err != nil {
		return nil, core.TypeError.Errorf("can't concat %s to %s", b.TypeName(), a.TypeName())
	}
	return tail, nil
}

func (k kind) fromHex(t *core.Thread, args []core.Value) (core.Value, error) {
	s := args[1].Str().String()
	fail := func(i int) (core.Value, error) {
		return core.Value{}, core.ValueError.Errorf("non-hexadecimal number found in fromhex() arg at position %d", i)
	}
	if !args[1].Str().IsASCII() {
		return fail(text.ASCIIPrefix(s))
	}
	out := make([]byte, len(s)/2)
	n, _ := hex.Decode(out, core.ReadOnlyBytes(s)) // as far as the first space or flaw
	out = out[:n]
	for i := 2 * n; i < len(s); i++ {
		high := num.DigitValue(s[i])
		switch {
		case high < 16 && (i+1 == len(s) || num.DigitValue(s[i+1]) >= 16):
			return fail(i + 1)
		case high < 16:
			i++
			out = append(out, byte(high<<4|num.DigitValue(s[i])))
		case byteClasses[s[i]]&text.Space == 0:
			return fail(i)
		}
	}
	if cls := args[0].AsType(); cls != core.BytesType && cls != core.ByteArrayType {
		return t.Call(args[0], k.take(t, out))
	}
	return k.take(t, out), nil
}

// binarySpec returns what bytes and bytearray have in common.
func binarySpec(k kind, typ *core.Type) *core.Spec {
	return &core.Spec{
		Slots: core.Slots{Concat: bytesConcat, Binary: core.BinarySlots{core.Mod: percentSlot(typ)}},
		Methods: []core.Def{
			{Sig: "decode(self, /, encoding: str = 'utf-8', errors: str = 'strict')", Fn: decode, Doc: "Decode the bytes as text."},
			{Sig: "fromhex(cls, string: str, /)", Fn: k.fromHex, Doc: "Read pairs of hexadecimal digits."},
			{Sig: "maketrans(frm, to, /)", Fn: bytesMakeTrans, Doc: "Make a table for translate."},
			{Sig: "translate(self, table, /, delete=b'')", Fn: bytesTranslate, Doc: "Drop some bytes, and map the rest through a table."},
			memview.HexMethod,
		},
	}
}

func bytesRepr(t *core.Thread, self core.Value) (core.Value, error) {
	if err := reserveEscaped(t, self.Bytes().S, '~'); err != nil {
		return core.Value{}, err
	}
	return t.ASCIIFromBytes(text.AppendBytesRepr(make([]byte, 0, scratchSize), self.Bytes().S)), nil
}

func byteArrayRepr(t *core.Thread, self core.Value) (core.Value, error) {
	s := view(self).s
	if err := reserveEscaped(t, s, '~'); err != nil {
		return core.Value{}, err
	}
	start := append(append(make([]byte, 0, scratchSize), self.Type().ShortName()...), '(')
	repr := text.AppendBytesRepr(start, s)
	if literal := repr[len(start):]; literal[1] == '"' { // CPython escapes single quotes even between double ones
		repr = append(repr[:len(start)], bytes.ReplaceAll(literal, []byte("'"), []byte(`\'`))...)
	}
	return t.TextFromBytes(append(repr, ')')), nil
}

func init() { core.BeforeFirstInterp(defineBytes) }

func defineBytes() {
	core.BytesType.Define(sharedSpec(bytesKind), binarySpec(bytesKind, core.BytesType), &core.Spec{
		Doc: "bytes(source[, encoding[, errors]])\n\nAn immutable sequence of bytes, made from numbers, a buffer, a size, or text and an encoding.",
		Slots: core.Slots{
			Repr: bytesRepr, Str: bytesRepr,
			Len:  func(_ *core.Thread, self core.Value) (int, error) { return len(self.Bytes().S), nil },
			Hash: func(_ *core.Thread, self core.Value) (int64, error) { return self.Bytes().Hash(), nil },
			Compare: func(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				if other.Bytes() == nil {
					return core.NotImplemented, nil
				}
				return compare(self.Bytes().S, other.Bytes().S, op), nil
			},
			Buffer: func(_ *core.Thread, self core.Value) ([]byte, bool, error) {
				return core.ReadOnlyBytes(self.Bytes().S), false, nil
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, source=?, encoding: str = ?, errors: str = ?)", Fn: bytesNew, Quick: bytesOfFew},
			{Sig: "__bytes__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return plainCopy(t, args[0])
			}},
			getNewArgs,
			memview.BufferMethod,
		},
	})
}
