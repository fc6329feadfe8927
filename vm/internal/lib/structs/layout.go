package structs

import (
	"math"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

// A layout is a compiled format.
type layout struct {
	format string
	fields []field
	size   int
	values int
	native bool
}

// A field is a run of like items. For the string codes s and p, it is one
// value and Size is its length.
type field struct {
	packed.Item
	offset, count int
}

func compile(format string) (*layout, error) {
	if strings.IndexByte(format, 0) >= 0 {
		return nil, structError.Errorf("embedded null character")
	}
	l, order, rest := &layout{format: format}, byte('@'), format
	if rest != "" && strings.IndexByte("@=<>!", rest[0]) >= 0 {
		order, rest = rest[0], rest[1:]
	}
	l.native = order == '@'
	for {
		if rest = strings.TrimLeft(rest, " \t\n\v\f\r"); rest == "" {
			return l, nil
		}
		count, digits := 0, len(rest)-len(strings.TrimLeft(rest, "0123456789"))
		for _, digit := range []byte(rest[:digits]) {
			if count > (math.MaxInt-int(digit-'0'))/10 {
				return nil, tooLong()
			}
			count = count*10 + int(digit-'0')
		}
		if digits == len(rest) {
			return nil, structError.Errorf("repeat count given without format specifier")
		} else if digits == 0 {
			count = 1
		}
		item := packed.Native(rest[digits])
		if !l.native {
			item = packed.Standard(rest[digits], order == '>' || order == '!')
		}
		if err := l.add(item, count); err != nil {
			return nil, err
		}
		rest = rest[digits+1:]
	}
}

func tooLong() error { return structError.Errorf("total struct size too long") }

func (l *layout) add(item packed.Item, count int) error {
	switch {
	case item.Code == 's' || item.Code == 'p' || item.Code == 'x':
		item.Size, count = count, 1
	case item.Kind == packed.Invalid:
		return structError.Errorf("bad char in struct format")
	case l.native:
		l.size += -l.size & (item.Size - 1)
	}
	if l.size < 0 || count > 0 && item.Size > (math.MaxInt-l.size)/count {
		return tooLong()
	}
	if item.Code != 'x' {
		l.fields, l.values = append(l.fields, field{item, l.size, count}), l.values+count
	}
	l.size += count * item.Size
	return nil
}

// pack writes values, of which there are as many as it needs, over data.
func (l *layout) pack(t *core.Thread, data []byte, values []core.Value) error {
	clear(data)
	for i := range l.fields {
		f := &l.fields[i]
		for n, value := range values[:f.count] {
			if err := packOne(t, f.Item, data[f.offset+n*f.Size:][:f.Size], value); err != nil {
				return err
			}
		}
		values = values[f.count:]
	}
	return nil
}

func packOne(t *core.Thread, item packed.Item, data []byte, value core.Value) (err error) {
	var word uint64
	switch item.Kind {
	case packed.Signed, packed.Unsigned:
		word, err = intBits(t, item, value)
	case packed.Float:
		word, err = floatBits(t, item, value)
	case packed.Bool:
		var truth bool
		truth, err = t.Truth(value)
		word = uint64(core.Bool(truth).Int())
	case packed.Char:
		if b := value.Bytes(); b == nil || len(b.S) != 1 {
			return structError.Errorf("char format requires a bytes object of length 1")
		}
		word = uint64(value.Bytes().S[0])
	default:
		return packString(t, item.Code, data, value)
	}
	item.PutBits(data, word)
	return err
}

func intBits(t *core.Thread, item packed.Item, value core.Value) (uint64, error) {
	if value.Type().Index == nil {
		return 0, structError.Errorf("required argument is not an integer")
	}
	n, err := t.Index(value)
	if err != nil {
		return 0, err
	}
	word, fits := item.IntBits(n)
	if !fits {
		least, greatest := item.Range()
		return 0, structError.Errorf("'%c' format requires %d <= number <= %d", item.Code, least, greatest)
	}
	return word, nil
}

func floatBits(t *core.Thread, item packed.Item, value core.Value) (uint64, error) {
	f, err := t.ToFloat(value)
	word, fits := item.FloatBits(f)
	switch {
	case core.AsException(err) != nil:
		err = structError.Errorf("required argument is not a float")
	case !fits && value.Is(core.IntType):
		err = structError.Errorf("int too large to convert")
	case !fits:
		err = core.OverflowError.Errorf("float too large to pack with %c format", item.Code)
	}
	return word, err
}

func packString(t *core.Thread, code byte, data []byte, value core.Value) error {
	if value.Bytes() == nil && !value.Is(core.ByteArrayType) {
		return structError.Errorf("argument for '%c' must be a bytes object", code)
	}
	s, err := t.Buffer(value)
	if code == 's' {
		copy(data, s)
	} else if len(data) > 0 { // a Pascal string starts with its length
		data[0] = byte(min(copy(data[1:], s), math.MaxUint8))
	}
	return err
}

func (l *layout) unpack(t *core.Thread, data []byte) (core.Value, error) {
	if err := t.Reserve(l.values, 16); err != nil {
		return core.Value{}, err
	}
	tuple := t.MakeTuple(l.values)
	values := tuple.Items
	for i := range l.fields {
		f := &l.fields[i]
		switch part := data[f.offset:][:f.count*f.Size]; {
		case f.Kind != packed.Invalid:
			for n := range f.count {
				values[n] = f.Load(t, part[n*f.Size:])
			}
		case f.Code == 'p' && f.Size > 0:
			values[0] = t.CopyBytes(part[1:min(1+int(part[0]), f.Size)])
		default:
			values[0] = t.CopyBytes(part)
		}
		values = values[f.count:]
	}
	return tuple.Value(), nil
}
