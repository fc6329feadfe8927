package strs

import (
	"slices"
	"strconv"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
)

// A braceFormatter fills in the fields of str.format and str.format_map.
type braceFormatter struct {
	args      []core.Value
	keywords  core.Value // absent if there are none
	onlyNames bool       // it is format_map
	automatic int        // how many fields had no number
	numbered  bool       // some field had one
}

func strFormat(t *core.Thread, args []core.Value) (core.Value, error) {
	f := braceFormatter{keywords: args[1], args: args[2:]}
	return f.run(t, args[0].Str().String(), true)
}

func strFormatMap(t *core.Thread, args []core.Value) (core.Value, error) {
	f := braceFormatter{keywords: args[1], onlyNames: true}
	return f.run(t, args[0].Str().String(), true)
}

// run fills in a template. Only in the outermost may a field's spec have fields itself.
func (f *braceFormatter) run(t *core.Thread, template string, outermost bool) (core.Value, error) {
	out := make([]byte, 0, scratchSize)
	for in := (fmtspec.Scanner{Rest: template}); in.Rest != ""; {
		var chunk fmtspec.Chunk
		if err := in.Chunk(&chunk); err != nil {
			return core.Value{}, err
		}
		if len(chunk.Literal) == 1 {
			out = append(out, chunk.Literal[0])
		} else if chunk.Literal != "" {
			out = append(out, chunk.Literal...)
		}
		if !chunk.HasField {
			continue
		}
		v, err := f.lookUp(t, chunk.Name)
		if err != nil {
			return core.Value{}, err
		}
		if v.IsSmallInt() && chunk.Spec == "" && chunk.Conversion == 0 {
			out = strconv.AppendInt(out, v.Int64(), 10)
			continue
		}
		field := v.Str()
		if !v.IsStr() || chunk.Spec != "" || chunk.Conversion != 0 {
			field, err = f.field(t, v, &chunk, outermost)
		}
		if err == nil {
			out, err = t.GrowBytes(out, len(field.String())+min(len(in.Rest), scratchSize/4))
		}
		if err != nil {
			return core.Value{}, err
		}
		out = append(out, field.String()...)
	}
	return t.TextFromBytes(out), nil
}

func (f *braceFormatter) field(t *core.Thread, v core.Value, chunk *fmtspec.Chunk, outermost bool) (_ *core.Str, err error) {
	if chunk.Conversion != 0 {
		if v, err = fmtspec.Convert(t, v, string(chunk.Conversion)); err == nil && v.Absent() {
			err = core.ValueError.Errorf("Unknown conversion specifier %s", fmtspec.ShowCode(chunk.Conversion))
		}
	}
	switch {
	case err != nil:
		return nil, err
	case chunk.Spec == "" && v.IsStr():
		return v.Str(), nil
	case !slices.Contains(core.ReadOnlyBytes(chunk.Spec), '{'):
		return t.Format(v, t.NewStr(chunk.Spec))
	case !outermost:
		return nil, core.ValueError.Errorf("Max string recursion exceeded")
	}
	spec, err := f.run(t, chunk.Spec, false)
	if err != nil {
		return nil, err
	}
	return t.Format(v, spec.Str())
}

func (f *braceFormatter) lookUp(t *core.Thread, name string) (core.Value, error) {
	if name == "" && f.automatic < len(f.args) && !f.numbered {
		f.automatic++
		return f.args[f.automatic-1], nil
	}
	in := fmtspec.Scanner{Rest: name}
	v, err := f.argument(t, in.Word())
	for err == nil && in.Rest != "" {
		var key core.Value
		var isAttribute bool
		if key, isAttribute, err = in.Accessor(t); err == nil && isAttribute {
			v, err = t.GetAttr(v, key.Str())
		} else if err == nil {
			v, err = t.GetItem(v, key)
		}
	}
	return v, err
}

func (f *braceFormatter) argument(t *core.Thread, word string) (key core.Value, err error) {
	if word == "" {
		key = core.Int(f.automatic)
		f.automatic++
	} else if key, err = fmtspec.Key(t, word); err != nil {
		return core.Value{}, err
	}
	switch {
	case !key.IsSmallInt() && f.keywords.Absent():
		return core.Value{}, core.KeyError.New(key)
	case !key.IsSmallInt():
		return t.GetItem(f.keywords, key)
	case word == "" && f.numbered:
		return core.Value{}, core.ValueError.Errorf("cannot switch from manual field specification to automatic field numbering")
	case word != "" && f.automatic > 0:
		return core.Value{}, core.ValueError.Errorf("cannot switch from automatic field numbering to manual field specification")
	case f.onlyNames:
		return core.Value{}, core.ValueError.Errorf("Format string contains positional fields")
	case key.Int() >= len(f.args):
		return core.Value{}, core.IndexError.Errorf("Replacement index %d out of range for positional args tuple", key.Int())
	}
	f.numbered = word != ""
	return f.args[key.Int()], nil
}
