// Package stringlib is the string module, and _string, which parses templates for it.
package stringlib

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
)

var setup = core.Once{Func: func() {
	defineFormatter()
	defineString()
	defineTemplate()
}}

const (
	lowercase   = "abcdefghijklmnopqrstuvwxyz"
	uppercase   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits      = "0123456789"
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	whitespace  = " \t\n\r\v\f"
)

// Module defines the string module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "string",
		Setup: setup.Do,
		Doc:   "Sets of ASCII characters, and two kinds of template.",
		Types: []*core.Type{formatterType, templateType},
		Funcs: []core.Def{{Sig: "capwords(s, sep=None)", Fn: core.Scripted(capWords), Doc: "Split, capitalize each word and join again."}},
		Init: func(t *core.Thread, m *core.Module) error {
			all := t.NewList([]core.Value{t.Text("capwords"), t.Text("Formatter"), t.Text("Template")})
			for _, constant := range [...][2]string{
				{"ascii_letters", lowercase + uppercase}, {"ascii_lowercase", lowercase}, {"ascii_uppercase", uppercase},
				{"digits", digits}, {"hexdigits", digits + "abcdefABCDEF"}, {"octdigits", digits[:8]},
				{"punctuation", punctuation}, {"whitespace", whitespace},
				{"printable", digits + lowercase + uppercase + punctuation + whitespace},
			} {
				m.Set(t, constant[0], t.Text(constant[1]))
				all.Append(t, t.Text(constant[0]))
			}
			m.Set(t, "__all__", all.Value())
			return nil
		},
	}
}

func capWords(s *core.Script, args []core.Value) core.Value {
	words := s.T.NewList(nil)
	s.ForEach(s.Method(args[0], "split", args[1]), func(word core.Value) { words.Append(s.T, s.Method(word, "capitalize")) })
	separator := args[1]
	if !s.Truth(separator) {
		separator = s.T.Text(" ")
	}
	return s.Method(separator, "join", words.Value())
}

// A scanner iterates over the chunks of a template, or the accessors of a field's name.
type scanner struct {
	core.Object
	fmtspec.Scanner
}

var (
	chunkIteratorType    = core.Plan("formatteriterator", core.Struct[scanner], &core.ObjectType, 0)
	accessorIteratorType = core.Plan("fieldnameiterator", core.Struct[scanner], &core.ObjectType, 0)
)

func newScanner(t *core.Thread, typ *core.Type, source core.Value) (*scanner, error) {
	if source.Str() == nil {
		return nil, core.TypeError.Errorf("expected str, got %s", source.TypeName())
	}
	s := core.New[scanner](t, typ)
	s.Rest = source.Str().String()
	return s, nil
}

func parse(t *core.Thread, args []core.Value) (core.Value, error) {
	s, err := newScanner(t, chunkIteratorType, args[len(args)-1])
	if err != nil {
		return core.Value{}, err
	}
	return s.Value(), nil
}

func nextChunk(t *core.Thread, self core.Value) (core.Value, error) {
	s := core.As[scanner](self)
	if s.Rest == "" {
		return core.Value{}, nil
	}
	var chunk fmtspec.Chunk
	switch err := s.Chunk(&chunk); {
	case err != nil:
		return core.Value{}, err
	case !chunk.HasField:
		return t.NewTuple(t.Text(chunk.Literal), core.None, core.None, core.None), nil
	case chunk.Conversion == 0:
		return t.NewTuple(t.Text(chunk.Literal), t.Text(chunk.Name), t.Text(chunk.Spec), core.None), nil
	default:
		return t.NewTuple(t.Text(chunk.Literal), t.Text(chunk.Name), t.Text(chunk.Spec), t.Chr(chunk.Conversion)), nil
	}
}

func splitFieldName(t *core.Thread, args []core.Value) (core.Value, error) {
	s, err := newScanner(t, accessorIteratorType, args[0])
	if err != nil {
		return core.Value{}, err
	}
	first, err := fmtspec.Key(t, s.Word())
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(first, s.Value()), nil
}

func nextAccessor(t *core.Thread, self core.Value) (core.Value, error) {
	s := core.As[scanner](self)
	if s.Rest == "" {
		return core.Value{}, nil
	}
	key, isAttribute, err := s.Accessor(t)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(core.Bool(isAttribute), key), nil
}

// Native defines the _string module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{Name: "_string", Setup: setup.Do, Funcs: []core.Def{
		{Sig: "formatter_parser(template, /)", Fn: parse, Doc: "Iterate over (literal, name, spec, conversion)."},
		{Sig: "formatter_field_name_split(name, /)", Fn: splitFieldName, Doc: "Split a field's name into its key and its accessors."},
	}}
}

func defineString() {
	chunkIteratorType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextChunk}})
	accessorIteratorType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextAccessor}})
}
