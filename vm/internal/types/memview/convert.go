package memview

import (
	"encoding/hex"
	"strings"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

const maxDimensions = 64

func cast(t *core.Thread, args []core.Value) (core.Value, error) {
	format, shape := args[1].Str().String(), args[2]
	v, err := open(args[0])
	switch {
	case err != nil:
		return core.Value{}, err
	case !v.isContiguous():
		return core.Value{}, core.TypeError.Errorf("memoryview: casts are restricted to C-contiguous views")
	case (!shape.Absent() || len(v.shape) != 1) && v.rows() == 0:
		return core.Value{}, core.TypeError.Errorf("memoryview: cannot cast view with zeros in shape or strides")
	}
	result, size := *v, v.strideOf(0)
	result.format, result.item = format, packed.Item{}
	if code := strings.TrimPrefix(format, "@"); len(code) == 1 {
		result.item = packed.Native(code[0])
	}
	switch {
	case result.item.Kind == packed.Invalid:
		err = core.ValueError.Errorf(
			"memoryview: destination format must be a native single character format prefixed with an optional '@'")
	case !isByteItem(v.item) && !isByteItem(result.item):
		err = core.TypeError.Errorf("memoryview: cannot cast between two non-byte formats")
	case size%result.item.Size != 0:
		err = core.TypeError.Errorf("memoryview: length is not a multiple of itemsize")
	case shape.Absent():
		result.shape = []int{size / result.item.Size}
	default:
		result.shape, err = v.reshape(t, shape, size/result.item.Size)
	}
	if err != nil {
		return core.Value{}, err
	}
	result.stride = result.rowSize()
	return result.derive(t).Value(), nil
}

// reshape reads the shape argument of cast, which must hold count items.
func (v *view) reshape(t *core.Thread, given core.Value, count int) ([]int, error) {
	var lengths []core.Value
	switch {
	case given.List() != nil:
		lengths = given.List().Items
	case given.Tuple() != nil:
		lengths = given.Tuple().Items
	default:
		return nil, core.TypeError.Errorf("shape must be a list or a tuple")
	}
	switch {
	case len(lengths) > maxDimensions:
		return nil, core.ValueError.Errorf("memoryview: number of dimensions must not exceed %d", maxDimensions)
	case len(lengths) != 1 && len(v.shape) != 1:
		return nil, core.TypeError.Errorf("memoryview: cast must be 1D -> ND or ND -> 1D")
	}
	shape, product := make([]int, len(lengths)), int64(1)
	for i, length := range lengths {
		if !length.Is(core.IntType) {
			return nil, core.TypeError.Errorf("memoryview.cast(): elements of shape must be integers")
		}
		n, err := t.ToInt(length)
		if err != nil {
			return nil, err
		}
		if n <= 0 {
			return nil, core.ValueError.Errorf("memoryview.cast(): elements of shape must be integers > 0")
		}
		var fits bool
		if product, fits = num.Mul(product, int64(n)); !fits {
			return nil, core.ValueError.Errorf("memoryview.cast(): product(shape) > SSIZE_MAX")
		}
		shape[i] = n
	}
	if product != int64(count) {
		return nil, core.TypeError.Errorf("memoryview: product(shape) * itemsize != buffer size")
	}
	return shape, nil
}

func toBytes(t *core.Thread, v *view, args []core.Value) (core.Value, error) {
	order := "C"
	if args[0].Given() {
		order = args[0].Str().String()
	}
	switch data := v.bytes(); {
	case order == "F" && len(v.shape) > 1:
		return t.TakeBytes(v.transpose(data)), nil
	case order == "C" || order == "A" || order == "F":
		return t.CopyBytes(data), nil
	}
	return core.Value{}, core.ValueError.Errorf("order must be 'C', 'F' or 'A'")
}

// transpose reorders the items so that the first index varies fastest.
func (v *view) transpose(data []byte) []byte {
	out, size := make([]byte, 0, len(data)), v.item.Size
	for n := range len(data) / size {
		offset, rest := 0, n
		for dimension, length := range v.shape {
			offset, rest = offset+rest%length*v.strideOf(dimension+1), rest/length
		}
		out = append(out, data[offset:offset+size]...)
	}
	return out
}

func toList(t *core.Thread, v *view, _ []core.Value) (core.Value, error) {
	if err := v.checkFormat(); err != nil {
		return core.Value{}, err
	}
	if err := t.Reserve(v.strideOf(0)/v.item.Size, 16*len(v.shape)); err != nil {
		return core.Value{}, err
	}
	return v.nest(t, v.bytes(), 0), nil
}

func (v *view) nest(t *core.Thread, data []byte, dimension int) core.Value {
	if dimension == len(v.shape) {
		return v.item.Load(t, data)
	}
	items, stride := t.MakeValues(v.shape[dimension]), v.strideOf(dimension+1)
	isLast := dimension+1 == len(v.shape)
	for i := range items {
		switch {
		case !isLast:
			items[i] = v.nest(t, data[i*stride:], dimension+1)
		case v.item.Code == 'B':
			items[i] = core.Int(int(data[i]))
		default:
			items[i] = v.item.Load(t, data[i*stride:])
		}
	}
	return t.NewList(items).Value()
}

// HexMethod is the hex method of any bytes-like type.
var HexMethod = core.Def{
	Sig: "hex(self, /, sep=?, bytes_per_sep: int = 1)",
	Doc: "Return two hexadecimal digits for each byte, with sep between groups counted from the right.",
	Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		return Hex(t, args[0], args[1], args[2].Int(), func(t *core.Thread, size int) (core.Value, []byte) {
			s, digits := t.NewASCII(size)
			return s.Value(), digits
		})
	},
}

// Hex spells a bytes-like object in hexadecimal, in what alloc makes. Unless sep is absent, it stands
// between groups of bytes, which count from the left if group is negative.
func Hex(t *core.Thread, object, sep core.Value, group int, alloc func(t *core.Thread, size int) (core.Value, []byte)) (core.Value, error) {
	separator, err := hexSeparator(t, sep)
	if err != nil {
		return core.Value{}, err
	}
	data, err := Contents(t, object)
	if err != nil {
		return core.Value{}, err
	}
	size := max(group, -group)
	if separator == "" || size <= 0 || size >= len(data) {
		result, digits := alloc(t, 2*len(data))
		hex.Encode(digits, data)
		return result, nil
	}
	first := size
	if group > 0 {
		first = (len(data)-1)%group + 1
	}
	result, digits := alloc(t, 2*len(data)+(len(data)-1)/size)
	at, left := 0, first
	for _, c := range data {
		if left == 0 {
			digits[at], at, left = separator[0], at+1, size
		}
		const spelled = "0123456789abcdef"
		digits[at+1], digits[at], at, left = spelled[c&15], spelled[c>>4], at+2, left-1
	}
	return result, nil
}

func hexSeparator(t *core.Thread, sep core.Value) (s string, err error) {
	if sep.Absent() {
		return "", nil
	}
	switch length, err := t.Len(sep); {
	case err != nil:
		return "", err
	case length != 1:
		return "", core.ValueError.Errorf("sep must be length 1.")
	case sep.Str() != nil:
		s = sep.Str().String()
	case sep.Bytes() != nil:
		s = sep.Bytes().S
	default:
		return "", core.TypeError.Errorf("sep must be str or bytes.")
	}
	if len(s) != 1 || s[0] >= 0x80 {
		return "", core.ValueError.Errorf("sep must be ASCII.")
	}
	return s, nil
}
