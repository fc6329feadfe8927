// Package structs is the struct module, and its accelerator name _struct.
package structs

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
)

type compiled struct {
	core.Object
	layout *layout // nil until __init__
}

type iterator struct {
	core.Object
	layout *layout
	buffer core.Value // absent once the end was reached
	offset int
}

var (
	structType   = core.Plan("_struct.Struct", core.Struct[compiled], &core.ObjectType, core.BaseType|core.WeakRefs)
	iteratorType = core.Plan("_struct.unpack_iterator", core.Struct[iterator], &core.ObjectType, 0)
	structError  = core.PlanException("struct.error", &core.ExceptionType)
)

type cache struct {
	layouts map[string]*layout
	last    *layout
}

const maxCached = 100

func layoutOf(t *core.Thread, format core.Value) (*layout, error) {
	var source string
	switch s := format.Str(); {
	case s != nil && s.IsASCII():
		source = s.String()
	case s != nil:
		_, err := codec.ASCII.Encode(t, s, "strict")
		return nil, err
	case format.Bytes() != nil:
		source = format.Bytes().S
	default:
		return nil, core.TypeError.Errorf("Struct() argument 1 must be a str or bytes object, not %s", format.TypeName())
	}
	c := core.State[cache](t)
	if c.last != nil && c.last.format == source {
		return c.last, nil
	}
	if c.last = c.layouts[source]; c.last != nil {
		return c.last, nil
	}
	l, err := compile(source)
	if c.layouts == nil || len(c.layouts) >= maxCached {
		c.layouts = map[string]*layout{}
	}
	c.layouts[source] = l
	return l, err
}

func (l *layout) checkCount(name string, values []core.Value) error {
	if len(values) != l.values {
		return structError.Errorf("%s expected %d items for packing (got %d)", name, l.values, len(values))
	}
	return nil
}

func pack(t *core.Thread, l *layout, values []core.Value) (core.Value, error) {
	err := l.checkCount("pack", values)
	if err == nil {
		err = t.Reserve(l.size, 1)
	}
	if err != nil {
		return core.Value{}, err
	}
	result, data := t.MakeBytes(l.size)
	if err := l.pack(t, data, values); err != nil {
		return core.Value{}, err
	}
	return result, nil
}

// span returns the part of data at an offset, which counts from the end if it is negative.
func (l *layout) span(data []byte, offset int, verb string) ([]byte, error) {
	switch {
	case offset < 0 && offset+l.size > 0:
		lacking := map[string]string{"pack": "no space", "unpack": "not enough data"}[verb]
		return nil, structError.Errorf("%s to %s %d bytes at offset %d", lacking, verb, l.size, offset)
	case offset < -len(data):
		return nil, structError.Errorf("offset %d out of range for %d-byte buffer", offset, len(data))
	case offset < 0:
		offset += len(data)
	case len(data)-offset < l.size:
		name := map[string]string{"pack": "pack_into", "unpack": "unpack_from"}[verb]
		return nil, structError.Errorf("%s requires a buffer of at least %d bytes for %sing %d bytes at offset %d "+
			"(actual buffer size is %d)", name, uint(l.size)+uint(offset), verb, l.size, offset, len(data))
	}
	return data[offset:][:l.size], nil
}

func packInto(t *core.Thread, l *layout, args []core.Value) (core.Value, error) {
	if len(args) < 2 {
		return core.Value{}, structError.Errorf("pack_into expected %s argument", [...]string{"buffer", "offset"}[len(args)])
	}
	if err := l.checkCount("pack_into", args[2:]); err != nil {
		return core.Value{}, err
	}
	offset, err := t.ToIndex(args[1], core.IndexError)
	if err != nil {
		return core.Value{}, err
	}
	var data []byte
	var writable bool
	if buffer := args[0].Type().Buffer; buffer != nil {
		data, writable, _ = buffer(t, args[0])
	}
	if !writable {
		return core.Value{}, core.TypeError.Errorf("argument must be read-write bytes-like object, not %s", args[0].TypeName())
	}
	if data, err = l.span(data, offset, "pack"); err != nil {
		return core.Value{}, err
	}
	return core.Done(l.pack(t, data, args[2:]))
}

func unpack(t *core.Thread, l *layout, args []core.Value) (core.Value, error) {
	data, err := t.Buffer(args[0])
	switch {
	case err != nil:
	case len(args) > 1:
		data, err = l.span(data, args[1].Int(), "unpack")
	case len(data) != l.size:
		err = structError.Errorf("unpack requires a buffer of %d bytes", l.size)
	}
	if err != nil {
		return core.Value{}, err
	}
	return l.unpack(t, data)
}

func iterUnpack(t *core.Thread, l *layout, args []core.Value) (core.Value, error) {
	switch data, err := t.Buffer(args[0]); {
	case l.size == 0:
		return core.Value{}, structError.Errorf("cannot iteratively unpack with a struct of length 0")
	case err != nil:
		return core.Value{}, err
	case len(data)%l.size != 0:
		return core.Value{}, structError.Errorf("iterative unpacking requires a buffer of a multiple of %d bytes", l.size)
	}
	it := core.New[iterator](t, iteratorType)
	it.layout, it.buffer = l, args[0]
	return it.Value(), nil
}

func (it *iterator) rest(t *core.Thread) ([]byte, error) {
	if it.buffer.Absent() {
		return nil, nil
	}
	data, err := t.Buffer(it.buffer)
	return data[min(it.offset, len(data)):], err
}

func iteratorNext(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[iterator](self)
	rest, err := it.rest(t)
	if len(rest) < it.layout.size {
		it.buffer = core.Value{}
		return core.Value{}, err
	}
	it.offset += it.layout.size
	return it.layout.unpack(t, rest)
}

func iteratorLengthHint(t *core.Thread, args []core.Value) (core.Value, error) {
	it := core.As[iterator](args[0])
	rest, err := it.rest(t)
	return core.Int(len(rest) / it.layout.size), err
}

// An operation is both a function that takes a format and a method of Struct.
type operation struct {
	sig, doc string
	run      func(t *core.Thread, l *layout, args []core.Value) (core.Value, error)
}

var operations = []operation{
	{"pack(format, /, *values)", "Return the values as bytes.", pack},
	{"pack_into(format, /, *args)", "Write values into a buffer, at an offset.", packInto},
	{"unpack(format, buffer, /)", "Return a tuple of the values that fill a buffer.", unpack},
	{"unpack_from(format, /, buffer, offset: int = 0)", "Return a tuple of the values at an offset.", unpack},
	{"iter_unpack(format, buffer, /)", "Iterate over the tuples that fill a buffer.", iterUnpack},
}

func (op operation) function(t *core.Thread, args []core.Value) (core.Value, error) {
	l, err := layoutOf(t, args[0])
	if err != nil {
		return core.Value{}, err
	}
	return op.run(t, l, args[1:])
}

func (op operation) method(t *core.Thread, args []core.Value) (core.Value, error) {
	l := core.As[compiled](args[0]).layout
	if l == nil {
		return core.Value{}, core.RuntimeError.Errorf("Struct object is not initialized")
	}
	return op.run(t, l, args[1:])
}

func sizeOf(_ *core.Thread, l *layout, _ []core.Value) (core.Value, error) {
	return core.Int(l.size), nil
}

func structRepr(t *core.Thread, self core.Value) (core.Value, error) {
	format, err := attribute(formatOf)(t, self)
	if err != nil {
		return core.Value{}, err
	}
	return t.Sprintf("%s(%s)", self.Type().ShortName(), format)
}

func formatOf(t *core.Thread, l *layout, _ []core.Value) (core.Value, error) {
	return t.Text(l.format), nil
}

func attribute(get func(*core.Thread, *layout, []core.Value) (core.Value, error)) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		return operation{run: get}.method(t, []core.Value{self})
	}
}

func define(name string) *core.ModuleDef {
	def := &core.ModuleDef{
		Name:  name,
		Setup: defineTypes,
		Doc:   "Conversions between Python values and C structs, held as bytes.",
		Types: []*core.Type{structType, structError},
		Funcs: []core.Def{
			{Sig: "calcsize(format, /)", Fn: operation{run: sizeOf}.function, Doc: "Return the size in bytes of a format."},
			{Sig: "_clearcache()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) {
				*core.State[cache](t) = cache{}
				return core.None, nil
			}},
		},
	}
	for _, op := range operations {
		def.Funcs = append(def.Funcs, core.Def{Sig: op.sig, Fn: op.function, Doc: op.doc})
	}
	return def
}

// Module defines the struct module.
func Module() *core.ModuleDef { return define("struct") }

// Native defines the _struct module.
func Native() *core.ModuleDef { return define("_struct") }

func defineTypes() {
	spec := &core.Spec{
		Doc:   "A compiled format.",
		Slots: core.Slots{Repr: structRepr},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, format)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				l, err := layoutOf(t, args[1])
				if err == nil {
					core.As[compiled](args[0]).layout = l
				}
				return core.Done(err)
			}},
		},
		Getters: []core.Getter{{Name: "format", Get: attribute(formatOf)}, {Name: "size", Get: attribute(sizeOf)}},
	}
	for _, op := range operations {
		spec.Methods = append(spec.Methods, core.Def{Sig: strings.Replace(op.sig, "format", "self", 1), Fn: op.method, Doc: op.doc})
	}
	structType.Define(spec)
	iteratorType.Define(&core.Spec{
		Slots:   core.Slots{Iter: core.SelfIter, Next: iteratorNext},
		Methods: []core.Def{{Sig: "__length_hint__(self)", Fn: iteratorLengthHint}},
	})
}
