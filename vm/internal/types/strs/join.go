package strs

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

func (k kind) join(t *core.Thread, args []core.Value) (core.Value, error) {
	items, err := t.ItemsOf(args[1], "can only join an iterable")
	if err != nil {
		return core.Value{}, err
	}
	if k != strKind {
		return k.joinBuffers(t, args[0], items)
	}
	if len(items) == 1 && items[0].IsStr() {
		return items[0], nil
	}
	sep, gaps := args[0].Str(), max(len(items)-1, 0)
	size, length := gaps*len(sep.String()), gaps*sep.Len()
	for i, item := range items {
		s := item.Str()
		if s == nil {
			return core.Value{}, core.TypeError.Errorf("sequence item %d: expected str instance, %s found", i, item.TypeName())
		}
		size, length = size+len(s.String()), length+s.Len()
	}
	if err := t.Reserve(size, 1); err != nil {
		return core.Value{}, err
	}
	result, out := k.alloc(t, size, length)
	for i, item := range items {
		if i > 0 && sep.Len() > 0 {
			out = put(out, sep.String())
		}
		out = put(out, item.Str().String())
	}
	return result, nil
}

// put copies s to the start of out, and returns the rest of out.
func put(out []byte, s string) []byte {
	if len(s) == 1 {
		out[0] = s[0]
	} else if s != "" {
		copy(out, s)
	}
	return out[len(s):]
}

func (k kind) joinBuffers(t *core.Thread, self core.Value, items []core.Value) (core.Value, error) {
	sep := view(self).s
	var others []string // the contents of what is not bytes, which might be others if asked for again
	size, isOwn := max(len(items)-1, 0)*len(sep), false
	for i := range items {
		item := items[i]
		if b := item.Bytes(); b != nil {
			size += len(b.S)
			continue
		}
		if others == nil {
			others = make([]string, 0, len(items)-i)
		}
		if !isOwn && item.Type().Flags&core.Heap != 0 {
			items, isOwn = slices.Clone(items), true // __buffer__ may change the list
		}
		data, err := t.Buffer(item)
		if err != nil {
			return core.Value{}, core.TypeError.Errorf("sequence item %d: expected a bytes-like object, %s found", i, item.TypeName())
		}
		others, size = append(others, core.ViewString(data)), size+len(data)
	}
	if err := t.Reserve(size, 1); err != nil {
		return core.Value{}, err
	}
	result, out := k.alloc(t, size, size)
	for i, item := range items {
		if i > 0 {
			out = put(out, sep)
		}
		if b := item.Bytes(); b != nil {
			out = put(out, b.S)
		} else {
			out, others = put(out, others[0]), others[1:]
		}
	}
	return result, nil
}
