package parser

import (
	"unsafe"

	"github.com/pyc/pyc/code"
)

// A box turns values into constants. Go allocates for each value that it puts in
// an interface, which was a third of all that a build allocated. A box allocates
// for many at once, and points each interface into that array.
//
// This relies on an interface being a type word and a pointer to a value that
// never changes. A slot is written once, and the array is never reused.
type box[T interface {
	code.Const
	code.Str | code.Float
}] struct{ free []T }

const boxSize = 32

func (b *box[T]) constant(value T) code.Const {
	if len(b.free) == 0 {
		b.free = make([]T, boxSize)
	}
	slot := &b.free[0]
	*slot, b.free = value, b.free[1:]
	var zero T
	var c code.Const = zero // which does not allocate
	(*[2]unsafe.Pointer)(unsafe.Pointer(&c))[1] = unsafe.Pointer(slot)
	return c
}

// borrow returns src as a string, which is valid until src is changed.
func borrow(src []byte) string { return unsafe.String(unsafe.SliceData(src), len(src)) }
