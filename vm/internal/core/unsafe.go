package core

// The files named unsafe*.go hold every use of package unsafe in core.
//
// Casts rest on one invariant: an object whose type was declared with the Go
// struct T, or inherits from such a type, starts with a T. If the type has
// attributes of its own (see hasAttrs), an attrs lies just before the header,
// in the same allocation.

import (
	"math/big"
	"reflect"
	"unsafe"
)

const (
	valueSize = int(unsafe.Sizeof(Value{}))
	attrsSize = int(unsafe.Sizeof(attrs{}))
	strSize   = int(unsafe.Sizeof(Str{}))
)

func address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

// cast views an object as the struct that its type is known to have.
func cast[T any](o *Object) *T { return (*T)(unsafe.Pointer(o)) }

// headerOf is the inverse of cast.
func headerOf[T any](object *T) *Object { return (*Object)(unsafe.Pointer(object)) }

// As returns v as a *T if its type is, or inherits from, one that was declared
// with the struct T. Otherwise, and if v is absent, it returns nil.
func As[T any](v Value) *T {
	if v.p == nil {
		return nil
	}
	for typ := v.Type(); typ != nil; typ = typ.Base {
		if _, ok := typ.layout.(*T); ok {
			return cast[T](v.p)
		}
	}
	return nil
}

// withAttrs is the allocation of an object that has attributes of its own.
type withAttrs[T any] struct {
	attrs  attrs
	object T
}

// allocate returns the header of a zero T, the struct of typ.
func allocate[T any](from *batches, typ *Type) *Object {
	if typ.Flags&hasAttrs != 0 {
		return (*Object)(unsafe.Pointer(&takeOther[withAttrs[T]](from, typ.batchIndex+1).object))
	}
	return (*Object)(unsafe.Pointer(takeOther[T](from, typ.batchIndex)))
}

// attrs returns the attributes of an object whose type has them.
func (o *Object) attrs() *attrs { return (*attrs)(unsafe.Add(unsafe.Pointer(o), -attrsSize)) }

// allocateFlat returns a zero T followed by n > 0 items, for the caller to fill
// in. Both share one allocation that the Go collector does not scan, so the T may
// point only to its own items and to a built-in type, which is never freed.
func allocateFlat[T any, Item byte | big.Word](from *batches, n int) (*T, []Item) {
	size := int(unsafe.Sizeof(*new(T)))
	memory := from.takeFlat(size + n*int(unsafe.Sizeof(Item(0))))
	return (*T)(memory), unsafe.Slice((*Item)(unsafe.Add(memory, size)), n)
}

// takeFlat returns size > 0 zero bytes that are aligned for any object.
func (from *batches) takeFlat(size int) unsafe.Pointer {
	b, need := &from.flat, (size+7)&^7
	if !b.has(need) {
		return unsafe.Pointer(unsafe.SliceData(carve(from, b, need)))
	}
	b.used += uint(need)
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b.objects)), b.used-uint(need))
}

// allocateStr is allocateFlat for a str that needs no index.
func allocateStr(from *batches, size, length int) (*Str, []byte) {
	memory := from.takeFlat(strSize + size)
	s, data := (*Str)(memory), unsafe.Slice((*byte)(unsafe.Add(memory, strSize)), size)
	s.shape, s.s, s.length = &StrType.root, *(*string)(unsafe.Pointer(&data)), length
	return s, data
}

// NewFlat is [New] for an exact instance of a built-in type that has no attributes of its own. It is
// much cheaper, but the Go collector does not look inside, so the T must never point to the heap.
// Small ints, floats, bools and None do not.
func NewFlat[T any](t *Thread, typ *Type) *T {
	t.Charge(typ.size)
	memory := t.batches.takeFlat(int(unsafe.Sizeof(*new(T))))
	(*Object)(memory).shape = &typ.root
	return (*T)(memory)
}

// extension returns the rest of a str whose extended field is set.
func (s *Str) extension() *extendedStr { return (*extendedStr)(unsafe.Pointer(s)) }

// frozen views bytes that will never change again as a string.
func frozen(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// ReadOnlyBytes views s as bytes, which nothing may write to.
func ReadOnlyBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// funcs views the slots, which are all funcs, as an array.
func (s *Slots) funcs() *[unsafe.Sizeof(Slots{}) / unsafe.Sizeof(uintptr(0))]unsafe.Pointer {
	return (*[unsafe.Sizeof(Slots{}) / unsafe.Sizeof(uintptr(0))]unsafe.Pointer)(unsafe.Pointer(s))
}

// reflectObject returns the struct of an object.
func reflectObject(o *Object) reflect.Value {
	return reflect.NewAt(reflect.TypeOf(o.Type().layout).Elem(), unsafe.Pointer(o)).Elem()
}

// objectAt returns the object that a pointer to a struct with a header points to.
func objectAt(pointer reflect.Value) *Object { return (*Object)(pointer.UnsafePointer()) }
