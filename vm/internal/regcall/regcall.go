// Package regcall calls a func whose type is known only at run time, in a tenth
// of the time that [reflect.Value.Call] takes.
//
// Go's calling convention (src/cmd/compile/abi-internal.md) hands out integer
// and floating-point registers to the words of the arguments, each kind in
// order, and the caller leaves room to spill them. So any func whose arguments
// all fit can be called as one that takes every register. Results are declared
// with their true layout, so the collector always knows which are pointers.
//
// [Prepare] refuses every other func, and all of them on other architectures,
// under the build tag "checked", and with a Go whose convention these tests have
// not been run on. The caller then falls back on reflection.
package regcall

import (
	"context"
	"reflect"
	"runtime"
	"unsafe"
)

const (
	maxWords  = 9 // amd64 has no more, and arm64 has 16
	maxFloats = 4
	wordSize  = unsafe.Sizeof(uintptr(0))
)

// These are structs because an array would be passed on the stack.
type (
	words  struct{ W0, W1, W2, W3, W4, W5, W6, W7, W8 uintptr }
	floats struct{ F0, F1, F2, F3 float64 }
)

// A class is how a type lies in registers.
type class uint8

const (
	unsupported class = iota
	integer
	float
	pointer
	text
	iface
	slice
)

func classOf(typ reflect.Type) class {
	switch kind := typ.Kind(); {
	case kind >= reflect.Bool && kind <= reflect.Uintptr:
		return integer
	case kind == reflect.Float64:
		return float
	case kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Func:
		return pointer
	case kind == reflect.String:
		return text
	case kind == reflect.Interface:
		return iface
	case kind == reflect.Slice:
		return slice
	}
	return unsupported
}

// A Func is a func that returns at most one result, and then perhaps an error.
type Func struct {
	closure unsafe.Pointer
	result  reflect.Type // nil if there is none
	fails   bool
}

// Prepare returns nil if fn cannot be called through registers.
func Prepare(fn reflect.Value) *Func {
	typ, f := fn.Type(), new(Func)
	var wordCount, floatCount uintptr
	for param := range typ.Ins() {
		switch classOf(param) {
		case unsupported:
			return nil
		case float:
			floatCount++
		default:
			wordCount += max(param.Size()/wordSize, 1)
		}
	}
	results := typ.NumOut()
	if f.fails = results > 0 && typ.Out(results-1) == reflect.TypeFor[error](); f.fails {
		results--
	}
	if results > 0 {
		f.result = typ.Out(0)
	}
	if !isAvailable || wordCount > maxWords || floatCount > maxFloats || results > 1 || results == 1 && classOf(f.result) == unsupported {
		return nil
	}
	reflect.NewAt(typ, unsafe.Pointer(&f.closure)).Elem().Set(fn)
	return f
}

// Args are the arguments of one call. Add one for each parameter, in order, by
// a method that suits its type. The rest of a variadic func's are one slice.
type Args struct {
	words                 [maxWords]uintptr
	floats                [maxFloats]float64
	alive                 [maxWords]unsafe.Pointer // the words that are pointers, for the collector to see
	wordCount, floatCount int
}

// Int adds an integer, or a bool as 0 or 1.
func (a *Args) Int(n int64) {
	a.words[a.wordCount] = uintptr(n)
	a.wordCount++
}

// Float adds a float64.
func (a *Args) Float(f float64) {
	a.floats[a.floatCount] = f
	a.floatCount++
}

// pointer makes p escape to the heap, where it does not move.
func (a *Args) pointer(p unsafe.Pointer) {
	a.words[a.wordCount], a.alive[a.wordCount] = uintptr(p), p
	a.wordCount++
}

// String adds a string.
func (a *Args) String(s string) {
	a.pointer(unsafe.Pointer(unsafe.StringData(s)))
	a.Int(int64(len(s)))
}

type ifaceWords struct{ table, data unsafe.Pointer }

func (a *Args) iface(v ifaceWords) {
	a.pointer(v.table)
	a.pointer(v.data)
}

// Any adds an empty interface.
func (a *Args) Any(v any) { a.iface(*(*ifaceWords)(unsafe.Pointer(&v))) }

// Context adds a context.
func (a *Args) Context(ctx context.Context) { a.iface(*(*ifaceWords)(unsafe.Pointer(&ctx))) }

// Value adds a variable of exactly the parameter's type. Only a pointer need not be addressable.
func (a *Args) Value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Map:
		a.pointer(v.UnsafePointer())
	case kind == reflect.Func:
		a.pointer(*(*unsafe.Pointer)(v.Addr().UnsafePointer()))
	case kind == reflect.Interface:
		a.iface(*(*ifaceWords)(v.Addr().UnsafePointer()))
	case kind == reflect.Slice:
		a.pointer(v.UnsafePointer())
		a.Int(int64(v.Len()))
		a.Int(int64(v.Cap()))
	case kind == reflect.String:
		a.String(v.String())
	case kind == reflect.Float64:
		a.Float(v.Float())
	case v.CanInt():
		a.Int(v.Int())
	case v.CanUint():
		a.Int(int64(v.Uint()))
	case v.Bool():
		a.Int(1)
	default:
		a.Int(0)
	}
}

// Call calls f, whose result must have the layout of R. If it has none, R is struct{}.
func Call[R any](f *Func, a *Args) (result R, err error) {
	w, x := (*words)(unsafe.Pointer(&a.words)), (*floats)(unsafe.Pointer(&a.floats))
	if f.fails {
		result, err = (*(*func(words, floats) (R, error))(unsafe.Pointer(&f.closure)))(*w, *x)
	} else {
		result = (*(*func(words, floats) R)(unsafe.Pointer(&f.closure)))(*w, *x)
	}
	runtime.KeepAlive(a)
	return result, err
}

// CallValue is [Call] for a result of any type.
func CallValue(f *Func, a *Args) (reflect.Value, error) {
	to := reflect.New(f.result)
	var err error
	switch classOf(f.result) {
	case float:
		*(*float64)(to.UnsafePointer()), err = Call[float64](f, a)
	case pointer:
		*(*unsafe.Pointer)(to.UnsafePointer()), err = Call[unsafe.Pointer](f, a)
	case text:
		*(*string)(to.UnsafePointer()), err = Call[string](f, a)
	case iface:
		*(*ifaceWords)(to.UnsafePointer()), err = Call[ifaceWords](f, a)
	case slice:
		*(*[]byte)(to.UnsafePointer()), err = Call[[]byte](f, a)
	default:
		var word uint64 // of which only the low bytes are defined, and they come first
		word, err = Call[uint64](f, a)
		copy(unsafe.Slice((*byte)(to.UnsafePointer()), f.result.Size()), (*[8]byte)(unsafe.Pointer(&word))[:])
	}
	return to.Elem(), err
}
