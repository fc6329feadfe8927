//go:build !checked

package core

// Go guards each store of a pointer with a test for a collection in progress, and the eval
// loop spends a tenth of its time on those tests. So it has a generated twin, which stores
// the same bits as integers. That is sound only if no collection ever runs beside it.

import "unsafe"

//go:generate go run ../../../internal/gen/loopgen

// DropWriteBarriers speeds up the interpreter. The caller must see to it that from
// now on Go collects only within calls that the interpreter's running thread makes.
func (in *Interp) DropWriteBarriers() { in.loop = (*Thread).interpretBare }

type bareValue struct {
	p uintptr
	n uint64
}

func valueAt(v *Value) *bareValue { return (*bareValue)(unsafe.Pointer(v)) }
func valueBits(v Value) bareValue { return bareValue{uintptr(unsafe.Pointer(v.p)), v.n} }

func pointerAt[T any](p **T) *uintptr { return (*uintptr)(unsafe.Pointer(p)) }
func pointerBits[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

func windowAt(w *window) *uintptr { return (*uintptr)(unsafe.Pointer(w)) }
func windowBits(w window) uintptr { return uintptr(w.base) }
