// Package array is the array module.
package array

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
	"unicode"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

const typeCodes = "bBuwhHiIlLqQfd"

type array struct {
	core.Object
	core.Storage
	item packed.Item
}

var arrayType = core.Plan("array.array", core.Struct[array], &core.ObjectType, core.BaseType|core.WeakRefs|core.MatchSequence)

func arrayOf(v core.Value) *array { return core.As[array](v) }

func itemOf(code byte) packed.Item {
	if code == 'u' || code == 'w' {
		return packed.Item{Code: code, Kind: packed.Char, Size: 4}
	}
	return packed.Native(code)
}

func (a *array) isText() bool { return a.item.Kind == packed.Char }
func (a *array) len() int     { return len(a.Data) / a.item.Size }

// at returns the bytes of the items from start up to end.
func (a *array) at(start, end int) []byte { return a.Data[start*a.item.Size : end*a.item.Size] }

// sibling returns a plain array of the same type code that owns data.
func (a *array) sibling(t *core.Thread, data []byte) core.Value {
	b := core.New[array](t, arrayType)
	b.item, b.Data = a.item, data
	t.Charge(cap(data))
	return b.Value()
}

// char returns an item of an array of text.
func (a *array) char(i int) (rune, error) {
	r := binary.NativeEndian.Uint32(a.Data[i*a.item.Size:])
	if r > unicode.MaxRune {
		return 0, core.ValueError.Errorf("character U+%x is not in range [U+0000; U+10ffff]", r)
	}
	return rune(r), nil
}

func (a *array) load(t *core.Thread, i int) (core.Value, error) {
	if !a.isText() {
		return a.item.Load(t, a.Data[i*a.item.Size:]), nil
	}
	r, err := a.char(i)
	if err != nil {
		return core.Value{}, err
	}
	return t.Chr(r), nil
}

// bitsOf converts a value to an item.
func (a *array) bitsOf(t *core.Thread, value core.Value) (uint64, error) {
	switch a.item.Kind {
	case packed.Float:
		f, err := t.ToFloat(value)
		word, _ := a.item.FloatBits(f)
		return word, err
	case packed.Char:
		if s := value.Str(); s != nil && s.Len() == 1 {
			r, _ := text.DecodeRune(s.String())
			return uint64(r), nil
		}
		return 0, core.TypeError.Errorf("array item must be unicode character")
	}
	n, err := t.Index(value)
	if err != nil {
		return 0, err
	}
	word, fits := a.item.IntBits(n)
	if !fits {
		return 0, outOfRange(a.item.Code, n)
	}
	return word, nil
}

func outOfRange(code byte, n core.Value) error {
	negative := numbers.Sign(n) < 0
	name, isNarrow := map[byte]string{
		'b': "signed char", 'B': "unsigned byte integer", 'h': "signed short integer",
		'H': "unsigned short", 'i': "signed integer", 'I': "unsigned int",
	}[code]
	switch {
	case negative && code == 'Q':
		return core.OverflowError.Errorf("can't convert negative int to unsigned")
	case negative && (code == 'I' || code == 'L'):
		return core.OverflowError.Errorf("can't convert negative value to unsigned int")
	case code == 'q' || code == 'Q':
		return core.OverflowError.Errorf("int too big to convert")
	case code == 'L':
		return core.OverflowError.Errorf("Python int too large to convert to C unsigned long")
	case !isNarrow || !n.IsSmallInt():
		return core.OverflowError.Errorf("Python int too large to convert to C long")
	case negative:
		return core.OverflowError.Errorf("%s is less than minimum", name)
	}
	return core.OverflowError.Errorf("%s is greater than maximum", name)
}

// splice puts bytes in the place of the items from start up to end.
func (a *array) splice(t *core.Thread, start, end int, with []byte) error {
	return resizeError(a.Replace(t, start*a.item.Size, end*a.item.Size, with))
}

func resizeError(err error) error {
	if core.Raised(err, core.BufferError) {
		return core.BufferError.Errorf("cannot resize an array that is exporting buffers")
	}
	return err
}

func (a *array) appendBytes(t *core.Thread, data []byte) error { return resizeError(a.Append(t, data)) }

func (a *array) appendBits(t *core.Thread, word uint64) error {
	var data [8]byte
	a.item.PutBits(data[:], word)
	return a.appendBytes(t, data[:a.item.Size])
}

func (a *array) append(t *core.Thread, value core.Value) error {
	word, err := a.bitsOf(t, value)
	if err != nil {
		return err
	}
	return a.appendBits(t, word)
}

func (a *array) appendAll(t *core.Thread, iterable core.Value) error {
	return t.ForEach(iterable, func(item core.Value) error { return a.append(t, item) })
}

func arrayNew(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, code, source := args[0].AsType(), args[1].Str(), args[2]
	switch {
	case arrayType.RefuseKeywords(cls, args[3]) != nil:
		return core.Value{}, core.TypeError.Errorf("array.array() takes no keyword arguments")
	case code == nil || code.Len() != 1:
		return core.Value{}, core.TypeError.Errorf("array() argument 1 must be a unicode character, not %s", args[1].TypeName())
	case !strings.Contains(typeCodes, code.String()):
		return core.Value{}, core.ValueError.Errorf("bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)")
	case code.String() == "u":
		const message = "The 'u' type code is deprecated and will be removed in Python 3.16"
		if err := t.Warn(core.DeprecationWarning, message); err != nil {
			return core.Value{}, err
		}
	}
	a := core.New[array](t, cls)
	a.item = itemOf(code.String()[0])
	t.Keep(a.Value())
	defer t.Release()
	if err := a.fill(t, source); err != nil {
		return core.Value{}, err
	}
	return a.Value(), nil
}

func (a *array) fill(t *core.Thread, source core.Value) error {
	const mismatch = "cannot use a %s to initialize an array with typecode '%c'"
	switch other := arrayOf(source); {
	case source.Absent():
		return nil
	case source.Bytes() != nil || source.Is(core.ByteArrayType):
		return fromBytes(t, a, source)
	case source.Str() != nil && !a.isText():
		return core.TypeError.Errorf(mismatch, "str", a.item.Code)
	case source.IsStr():
		return a.appendText(t, source.Str())
	case other != nil && other.isText() && !a.isText():
		return core.TypeError.Errorf(mismatch, "unicode array", a.item.Code)
	case other != nil && other.item == a.item:
		return a.appendBytes(t, other.Data)
	}
	return a.appendAll(t, source)
}

func (a *array) position(t *core.Thread, key core.Value, what string) (int, error) {
	if key.Type().Index == nil {
		return 0, core.TypeError.Errorf("array indices must be integers")
	}
	i, err := t.ToIndex(key, core.IndexError)
	if i < 0 {
		i += a.len()
	}
	if err == nil && (uint(i) >= uint(len(a.Data)) || i*a.item.Size >= len(a.Data)) {
		err = core.IndexError.Errorf("%s index out of range", what)
	}
	return i, err
}

func (a *array) selection(t *core.Thread, slice *core.Slice) (start, step, count int, err error) {
	start, stop, step, err := slice.Unpack(t)
	start, _, count = num.ClampSlice(start, stop, step, a.len())
	return start, step, count, err
}

// offsetOf returns where the item is if key is a small int in range, and else a negative number.
func (a *array) offsetOf(key core.Value) int {
	if i := key.Int(); key.IsSmallInt() && uint(i) < uint(len(a.Data)) && i*a.item.Size < len(a.Data) {
		return i * a.item.Size
	}
	return -1
}

func getItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	a := arrayOf(self)
	if at := a.offsetOf(key); at >= 0 && !a.isText() {
		return a.item.Load(t, a.Data[at:]), nil
	}
	if key.Slice() == nil {
		i, err := a.position(t, key, "array")
		if err != nil {
			return core.Value{}, err
		}
		return a.load(t, i)
	}
	start, step, count, err := a.selection(t, key.Slice())
	switch {
	case err != nil:
		return core.Value{}, err
	case step == 1:
		return a.sibling(t, bytes.Clone(a.at(start, start+count))), nil
	}
	data := make([]byte, 0, count*a.item.Size)
	for i := range count {
		data = append(data, a.at(start+i*step, start+i*step+1)...)
	}
	return a.sibling(t, data), nil
}

func setItem(t *core.Thread, self, key, value core.Value) error {
	a := arrayOf(self)
	if at := a.offsetOf(key); at >= 0 && value.IsFloat() && a.item.Code == 'd' {
		a.item.PutBits(a.Data[at:], math.Float64bits(value.Float()))
		return nil
	}
	if key.Slice() != nil {
		return a.setSlice(t, key.Slice(), value)
	}
	i, err := a.position(t, key, "array assignment")
	switch {
	case err != nil:
		return err
	case value.Absent():
		return a.splice(t, i, i+1, nil)
	}
	word, err := a.bitsOf(t, value)
	if err == nil && i*a.item.Size >= len(a.Data) { // converting may have shortened the array
		err = core.IndexError.Errorf("array assignment index out of range")
	}
	if err == nil {
		a.item.PutBits(a.Data[i*a.item.Size:], word)
	}
	return err
}

func badArgument() error { return core.TypeError.Errorf("bad argument type for built-in operation") }

func (a *array) setSlice(t *core.Thread, slice *core.Slice, value core.Value) error {
	start, step, count, err := a.selection(t, slice)
	var data []byte
	switch other := arrayOf(value); {
	case err != nil:
		return err
	case value.Absent():
	case other == nil:
		return core.TypeError.Errorf(`can only assign array (not "%s") to array slice`, value.TypeName())
	case other.item != a.item:
		return badArgument()
	default:
		data = bytes.Clone(other.Data)
	}
	switch {
	case step == 1:
		return a.splice(t, start, start+count, data)
	case len(data) == 0:
		return resizeError(a.DeleteEvery(t, start, step, count, a.item.Size))
	case len(data) != count*a.item.Size:
		return core.ValueError.Errorf("attempt to assign array of size %d to extended slice of size %d", len(data)/a.item.Size, count)
	}
	for i := range count {
		data = data[copy(a.at(start+i*step, start+i*step+1), data):]
	}
	return nil
}

// find returns the first index from start up to end of an item that equals value, or -1.
func (a *array) find(t *core.Thread, value core.Value, start, end int) (int, error) {
	for i := start; i < end && i*a.item.Size < len(a.Data); i++ {
		item, err := a.load(t, i)
		var equal bool
		if err == nil {
			equal, err = t.Test(item, value, core.Eq)
		}
		if equal || err != nil {
			return i, err
		}
	}
	return -1, nil
}

func compare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := arrayOf(self), arrayOf(other)
	switch {
	case b == nil:
		return core.NotImplemented, nil
	case op.IsEquality() && a.item == b.item && a.item.Kind != packed.Float:
		return core.Bool(bytes.Equal(a.Data, b.Data) == (op == core.Eq)), nil
	}
	for i := range min(a.len(), b.len()) {
		x, err := a.load(t, i)
		if err != nil {
			return core.Value{}, err
		}
		switch at, err := b.find(t, x, i, i+1); {
		case err != nil:
			return core.Value{}, err
		case at < 0:
			y, _ := b.load(t, i)
			return t.Compare(x, y, op)
		}
	}
	return core.Bool(op.Holds(a.len() - b.len())), nil
}

func concat(t *core.Thread, self, other core.Value) (core.Value, error) {
	a, b := arrayOf(self), arrayOf(other)
	switch {
	case b == nil:
		return core.Value{}, core.TypeError.Errorf(`can only append array (not "%s") to array`, other.TypeName())
	case b.item != a.item:
		return core.Value{}, badArgument()
	}
	if err := t.Reserve(len(a.Data)+len(b.Data), 1); err != nil {
		return core.Value{}, err
	}
	return a.sibling(t, bytes.Join([][]byte{a.Data, b.Data}, nil)), nil
}

func inPlaceConcat(t *core.Thread, self, other core.Value) (core.Value, error) {
	if arrayOf(other) == nil {
		return core.Value{}, core.TypeError.Errorf(`can only extend array with array (not "%s")`, other.TypeName())
	}
	if err := extend(t, arrayOf(self), other); err != nil {
		return core.Value{}, err
	}
	return self, nil
}

func repeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	a := arrayOf(self)
	if err := t.Reserve(count, len(a.Data)); err != nil {
		return core.Value{}, err
	}
	return a.sibling(t, bytes.Repeat(a.Data, max(count, 0))), nil
}

func inPlaceRepeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	if err := arrayOf(self).Repeat(t, count); err != nil {
		return core.Value{}, resizeError(err)
	}
	return self, nil
}

func repr(t *core.Thread, self core.Value) (core.Value, error) {
	a, contents := arrayOf(self), toList
	if len(a.Data) == 0 {
		return t.Sprintf("%s('%c')", self.Type().ShortName(), a.item.Code)
	}
	if a.isText() {
		contents = toUnicode
	}
	items, err := contents(t, []core.Value{self})
	if err != nil {
		return core.Value{}, err
	}
	return t.Sprintf("%s('%c', %s)", self.Type().ShortName(), a.item.Code, items)
}
