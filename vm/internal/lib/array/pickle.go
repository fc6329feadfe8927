package array

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

// machineFormats gives the type code of each layout that a pickle names by number.
// After the first two, they come in pairs: little-endian, then big-endian. The
// codes u and w stand for UTF-16 and UTF-32.
const machineFormats = "BbHHhhIIiiQQqqffdduuww"

func reduce(t *core.Thread, args []core.Value) (core.Value, error) {
	const firstProtocolWithBytes = 3
	a, cls := arrayOf(args[0]), args[0].Type().Value()
	state, err := t.LookupAttr(args[0], t.Intern("__dict__"))
	if err != nil {
		return core.Value{}, err
	}
	if args[1].Int() < firstProtocolWithBytes {
		items, err := toList(t, args)
		if err != nil {
			return core.Value{}, err
		}
		return t.NewTuple(cls, t.NewTuple(a.typeCode(t), items), state.Or(core.None)), nil
	}
	reconstructor, err := t.ImportAttr("array", "_array_reconstructor")
	if err != nil {
		return core.Value{}, err
	}
	format := strings.Index(machineFormats, strings.NewReplacer("l", "q", "L", "Q", "u", "w").Replace(string(a.item.Code)))
	return t.NewTuple(reconstructor, t.NewTuple(cls, a.typeCode(t), core.Int(format), t.NewBytes(string(a.Data))), state.Or(core.None)), nil
}

func reconstruct(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, format, data := args[0].AsType(), args[2].Int(), args[3]
	switch {
	case cls == nil:
		return core.Value{}, core.TypeError.Errorf("first argument must be a type object, not %s", args[0].TypeName())
	case !cls.IsSubtype(arrayType):
		return core.Value{}, core.TypeError.Errorf("%s is not a subtype of array.array", cls.Name)
	case args[1].Str().Len() == 1 && !strings.Contains(typeCodes, args[1].Str().String()):
		return core.Value{}, core.ValueError.Errorf("second argument must be a valid type code")
	case format < 0 || format >= len(machineFormats):
		return core.Value{}, core.ValueError.Errorf("third argument must be a valid machine format code.")
	case data.Bytes() == nil:
		return core.Value{}, core.TypeError.Errorf("fourth argument should be bytes, not %s", data.TypeName())
	}
	items, err := decodeItems(t, format, data)
	if err != nil {
		return core.Value{}, err
	}
	return arrayNew(t, []core.Value{args[0], args[1], items, {}})
}

func decodeItems(t *core.Thread, format int, data core.Value) (core.Value, error) {
	code, bigEndian := machineFormats[format], format > 1 && format%2 == 1
	if i := strings.IndexByte("uw", code); i >= 0 {
		order := codec.LittleEndian
		if bigEndian {
			order = codec.BigEndian
		}
		decoded, err := codec.WideUTF(2<<i, order).Decode(t, data, "surrogatepass", true)
		return decoded.Text, err
	}
	item, items := packed.Standard(code, bigEndian), t.NewList(nil)
	if len(data.Bytes().S)%item.Size != 0 {
		return core.Value{}, core.ValueError.Errorf("bytes length is not a multiple of itemsize")
	}
	for part := range slices.Chunk(core.ReadOnlyBytes(data.Bytes().S), item.Size) {
		items.Append(t, item.Load(t, part))
	}
	return items.Value(), nil
}
