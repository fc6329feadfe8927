// Package memview defines memoryview, and the part of the buffer protocol that
// goes beyond plain bytes: formats, shapes, strides and release.
package memview

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

// Type is memoryview.
var Type = core.Declare[view]("memoryview", core.ObjectType, core.WeakRefs|core.MatchSequence)

// A view shows items of another object. Casting and slicing are the only ways to
// shape one, so every dimension but the first is contiguous.
type view struct {
	core.Object
	*loan    // nil once it is released
	format   string
	item     packed.Item
	shape    []int
	room     [1]int // for the shape of most
	offset   int    // of the first item
	stride   int    // from one index of the first dimension to the next
	readOnly bool
	pinning  bool
	hash     int64 // 0 until it is asked for
}

// A loan is what the views that derive from one memoryview(object) share.
type loan struct {
	object  core.Value
	storage *core.Storage
	views   int
	lent    core.Value // the view that a __buffer__ in Python returned, if any
}

var (
	nameBuffer        = core.Intern("__buffer__")
	nameReleaseBuffer = core.Intern("__release_buffer__")
)

// The flags of __buffer__.
const (
	wantWritable = 0x001
	wantAnything = 0x11C
)

var exporters = map[*core.Type]func(core.Value) (*core.Storage, string){}

// Export tells memoryview how to find the storage and the item format of a type
// whose instances can change size. Call it only from an init function.
func Export(typ *core.Type, find func(self core.Value) (storage *core.Storage, format string)) {
	exporters[typ] = find
}

// open returns the view that self is, unless it was released.
func open(self core.Value) (*view, error) {
	v := core.As[view](self)
	if v.loan == nil {
		return nil, core.ValueError.Errorf("operation forbidden on released memoryview object")
	}
	if end := max(v.offset, v.offset+(v.rows()-1)*v.stride) + v.rowSize(); v.rows() > 0 && end > len(v.storage.Data) {
		return nil, core.BufferError.Errorf("memoryview: the underlying object has shrunk")
	}
	return v, nil
}

func (v *view) rows() int {
	if len(v.shape) == 0 {
		return 1
	}
	return v.shape[0]
}

// strideOf returns the size of what the first n indexes select.
func (v *view) strideOf(n int) int {
	size := v.item.Size
	for _, length := range v.shape[min(n, len(v.shape)):] {
		size *= length
	}
	return size
}

func (v *view) rowSize() int {
	if len(v.shape) <= 1 {
		return v.item.Size
	}
	return v.strideOf(1)
}

func (v *view) isContiguous() bool { return v.rows() == 1 || v.stride == v.rowSize() }

func (v *view) row(i int) []byte { return v.storage.Data[v.offset+i*v.stride:][:v.rowSize()] }

// bytes returns the items in order. They are a copy only if they are not contiguous.
func (v *view) bytes() []byte {
	size := v.strideOf(0)
	if size > 0 && v.isContiguous() {
		return v.storage.Data[v.offset:][:size:size]
	}
	out := make([]byte, 0, size)
	for i := range v.rows() {
		out = append(out, v.row(i)...)
	}
	return out
}

// derive returns a new view of the same items.
func (v *view) derive(t *core.Thread) *view {
	other := core.New[view](t, Type)
	*other = *v
	other.Object, other.pinning, other.hash = Type.Header(), false, 0
	if len(v.shape) == len(v.room) {
		other.shape = append(other.room[:0], v.shape...)
	}
	v.views++
	v.storage.Views++
	return other
}

// of returns memoryview(object).
func of(t *core.Thread, object core.Value) (*view, error) {
	return ofWithFlags(t, object, core.Int(wantAnything))
}

// override returns a method of an object unless it is built in or missing.
func override(object core.Value, name *core.Str) core.Value {
	method := object.Type().Lookup(name)
	if method.Absent() || method.Type() == core.MethodDescriptorType || method.Type() == core.WrapperDescriptorType {
		return core.Value{}
	}
	return method
}

func ofWithFlags(t *core.Thread, object, flags core.Value) (*view, error) {
	method := override(object, nameBuffer)
	if method.Absent() && override(object, nameReleaseBuffer).Absent() {
		return ofBuiltin(t, object)
	}
	lent, err := t.CallFound(method.Or(object.Type().Lookup(nameBuffer)).Or(core.None), object, flags)
	if err == nil && lent.Type() != Type {
		err = core.TypeError.Errorf("__buffer__ returned non-memoryview object")
	}
	if err != nil {
		return nil, err
	}
	v, err := open(lent)
	if err != nil {
		return nil, err
	}
	v = v.derive(t)
	v.views--
	v.loan = &loan{object: object, storage: v.storage, views: 1, lent: lent}
	return v, nil
}

func ofBuiltin(t *core.Thread, object core.Value) (*view, error) {
	typ := object.Type()
	switch {
	case typ == PickleBufferType:
		v, err := viewIn(object)
		if err != nil {
			return nil, err
		}
		return v.derive(t), nil
	case typ == Type:
		v, err := open(object)
		if err != nil {
			return nil, err
		}
		return v.derive(t), nil
	case typ.Buffer == nil:
		return nil, core.TypeError.Errorf("memoryview: a bytes-like object is required, not '%s'", typ.Name)
	}
	v := view{Object: Type.Header(), format: "B", loan: &loan{object: object}}
	for ; typ != nil && v.storage == nil; typ = typ.Base {
		if find := exporters[typ]; find != nil {
			v.storage, v.format = find(object)
		}
	}
	data, writable, err := object.Type().Buffer(t, object)
	if err != nil {
		return nil, err
	}
	if v.readOnly = !writable; v.storage == nil {
		v.storage = &core.Storage{Data: data}
	}
	if v.item = packed.Native(v.format[0]); v.item.Kind == packed.Invalid {
		v.item.Size = 4 // an array of characters
	}
	v.shape, v.stride = []int{len(v.storage.Data) / v.item.Size}, v.item.Size
	return v.derive(t), nil
}

func (v *view) release(t *core.Thread) error {
	ended := v.loan
	if ended == nil {
		return nil
	}
	if v.storage.Views = max(v.storage.Views-1, 0); v.pinning {
		v.storage.Pins--
	}
	v.loan = nil
	if ended.views--; ended.views > 0 || ended.lent.Absent() {
		return nil
	}
	if method := override(ended.object, nameReleaseBuffer); !method.Absent() {
		if _, err := t.CallFound(method, ended.object, ended.lent); err != nil {
			return t.Unraisable(err, "Exception ignored in __release_buffer__ of "+ended.object.TypeName(), core.Value{})
		}
	}
	if lent := core.As[view](ended.lent); lent.loan != nil && lent.object == ended.object {
		return lent.release(t) // it came from the built-in base class
	}
	return nil
}

// Contents is [core.Thread.Buffer] that also takes a view whose items are not contiguous.
func Contents(t *core.Thread, object core.Value) ([]byte, error) {
	if object.Type() != Type {
		return t.Buffer(object)
	}
	v, err := open(object)
	if err != nil {
		return nil, err
	}
	return v.bytes(), nil
}

func viewBuffer(_ *core.Thread, self core.Value) ([]byte, bool, error) {
	v, err := open(self)
	if err != nil {
		return nil, false, err
	}
	if !v.isContiguous() {
		return nil, false, core.BufferError.Errorf("memoryview: underlying buffer is not C-contiguous")
	}
	return v.bytes(), !v.readOnly, nil
}

// The methods through which Python code uses the buffer protocol of a built-in type.
var (
	BufferMethod  = core.Def{Sig: "__buffer__(self, flags: int, /)", Fn: bufferMethod}
	ReleaseMethod = core.Def{Sig: "__release_buffer__(self, buffer, /)", Fn: releaseMethod}
)

func bufferMethod(t *core.Thread, args []core.Value) (core.Value, error) {
	v, err := ofBuiltin(t, args[0])
	switch {
	case err != nil:
		return core.Value{}, err
	case v.readOnly && args[1].Int()&wantWritable != 0:
		return core.Value{}, core.BufferError.Errorf("Object is not writable.")
	}
	return v.Value(), nil
}

func releaseMethod(t *core.Thread, args []core.Value) (core.Value, error) {
	switch v := core.As[view](args[1]); {
	case v == nil:
		return core.Value{}, core.TypeError.Errorf("expected a memoryview object")
	case v.loan != nil && v.object != args[0] && args[0].Type() != Type:
		return core.Value{}, core.ValueError.Errorf("memoryview's buffer is not this object")
	default:
		return core.None, v.release(t)
	}
}

// method makes a method that needs a view that is not released.
//
//go:noinline
func method(f func(t *core.Thread, v *view, args []core.Value) (core.Value, error)) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		v, err := open(args[0])
		if err != nil {
			return core.Value{}, err
		}
		return f(t, v, args[1:])
	}
}

func getter(name string, get func(t *core.Thread, v *view) core.Value) core.Getter {
	return core.Getter{Name: name, Get: func(t *core.Thread, self core.Value) (core.Value, error) {
		v, err := open(self)
		if err != nil {
			return core.Value{}, err
		}
		return get(t, v), nil
	}}
}

// perDimension makes a getter of a tuple with a number for each dimension.
func perDimension(name string, get func(v *view, dimension int) int) core.Getter {
	return getter(name, func(t *core.Thread, v *view) core.Value {
		tuple := t.MakeTuple(len(v.shape))
		for i := range tuple.Items {
			tuple.Items[i] = core.Int(get(v, i))
		}
		return tuple.Value()
	})
}

func (v *view) isFortranContiguous() bool {
	long := slices.DeleteFunc(slices.Clone(v.shape), func(length int) bool { return length == 1 })
	return v.isContiguous() && len(long) <= 1
}

func viewNew(t *core.Thread, args []core.Value) (core.Value, error) {
	flags := core.Int(wantAnything)
	if len(args) > 2 {
		flags = args[2]
	}
	v, err := ofWithFlags(t, args[1], flags)
	if err != nil {
		return core.Value{}, err
	}
	return v.Value(), nil
}

func viewWalk(w *core.Walker, self core.Value) {
	if v := core.As[view](self); v.loan != nil {
		w.Visit(v.object, v.lent)
		w.Shows(v.storage)
	}
}

func viewRepr(t *core.Thread, self core.Value) (core.Value, error) {
	if core.As[view](self).loan == nil {
		return t.Sprintf("<released memory at %#x>", self.ID())
	}
	return t.Sprintf("<memory at %#x>", self.ID())
}

func viewRelease(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.None, core.As[view](args[0]).release(t)
}

func viewEnter(_ *core.Thread, v *view, _ []core.Value) (core.Value, error) {
	if !v.pinning {
		v.pinning = true
		v.storage.Pins++
	}
	return v.Value(), nil
}

func toReadOnly(t *core.Thread, v *view, _ []core.Value) (core.Value, error) {
	v = v.derive(t)
	v.readOnly = true
	return v.Value(), nil
}

func init() { core.BeforeFirstInterp(defineView) }

func defineView() {
	contiguous := func(_ *core.Thread, v *view) core.Value { return core.Bool(v.isContiguous()) }
	Type.Define(&core.Spec{
		Doc: "A view of the memory of another object, without a copy.",
		Slots: core.Slots{
			Repr: viewRepr, Hash: viewHash, Compare: viewCompare, Buffer: viewBuffer,
			Len: viewLen, GetItem: viewGetItem, SetItem: viewSetItem, Iter: viewIter, Walk: viewWalk,
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, object)", Fn: viewNew},
			{Sig: "_from_flags(cls, /, object, flags: int)", Fn: viewNew},
			{Sig: "__enter__(self)", Fn: method(viewEnter)},
			{Sig: "__exit__(self, /, *exc_info)", Fn: viewRelease},
			{Sig: "release(self)", Fn: viewRelease, Doc: "Give the memory back to the object."},
			{Sig: "cast(self, /, format: str, shape=?)", Fn: cast, Doc: "View the same memory in another format or shape."},
			{Sig: "tobytes(self, /, order: str|None = 'C')", Fn: method(toBytes), Doc: "Copy the items to bytes."},
			{Sig: "tolist(self)", Fn: method(toList), Doc: "Copy the items to a list."},
			{Sig: "toreadonly(self)", Fn: method(toReadOnly), Doc: "Return a view that cannot be written to."},
			HexMethod, BufferMethod, ReleaseMethod,
		},
		Getters: []core.Getter{
			getter("obj", func(_ *core.Thread, v *view) core.Value { return v.object }),
			getter("nbytes", func(_ *core.Thread, v *view) core.Value { return core.Int(v.strideOf(0)) }),
			getter("readonly", func(_ *core.Thread, v *view) core.Value { return core.Bool(v.readOnly) }),
			getter("itemsize", func(_ *core.Thread, v *view) core.Value { return core.Int(v.item.Size) }),
			getter("format", func(t *core.Thread, v *view) core.Value { return t.Text(v.format) }),
			getter("ndim", func(_ *core.Thread, v *view) core.Value { return core.Int(len(v.shape)) }),
			getter("suboffsets", func(t *core.Thread, _ *view) core.Value { return t.NewTuple() }),
			getter("contiguous", contiguous),
			getter("c_contiguous", contiguous),
			getter("f_contiguous", func(_ *core.Thread, v *view) core.Value { return core.Bool(v.isFortranContiguous()) }),
			perDimension("shape", func(v *view, i int) int { return v.shape[i] }),
			perDimension("strides", func(v *view, i int) int {
				if i == 0 {
					return v.stride
				}
				return v.strideOf(i + 1)
			}),
		},
	})
}
