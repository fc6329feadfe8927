// Package box turns values into constants without an allocation for each.
//
// Go allocates for each value that it puts in an interface. A [Constants]
// allocates for many at once, and points each interface into that array. This
// relies on an interface being a type word and a pointer to a value that does
// not change while the interface is in use.
package box

import (
	"math"
	"unsafe"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/slab"
)

// Constants makes constants. The zero value is ready.
type Constants struct {
	strs   slab.Slab[code.Str]
	ints   slab.Slab[code.Int]
	floats slab.Slab[code.Float]
	tuples slab.Slab[code.Tuple]
	items  slab.Slab[code.Const]
	text   slab.Slab[byte]

	transient bool // of the current job
}

// Str returns s as a constant.
func (c *Constants) Str(s string) code.Const {
	slot := c.strs.New() // Put is too long to be inlined
	*slot = code.Str(s)
	return pointing(code.Str(""), unsafe.Pointer(slot))
}

// Int returns n as a constant.
func (c *Constants) Int(n int64) code.Const {
	if uint64(n) <= math.MaxUint8 {
		return code.Int(n) // Go keeps these
	}
	return pointing(code.Int(0), unsafe.Pointer(c.ints.Put(code.Int(n))))
}

// Float returns f as a constant.
func (c *Constants) Float(f float64) code.Const {
	return pointing(code.Float(0), unsafe.Pointer(c.floats.Put(code.Float(f))))
}

// Items returns n items to fill in, for [Constants.Tuple].
func (c *Constants) Items(n int) code.Tuple { return c.items.Make(n) }

// Tuple returns items as a constant.
func (c *Constants) Tuple(items code.Tuple) code.Const {
	return pointing(code.Tuple(nil), unsafe.Pointer(c.tuples.Put(items)))
}

// Text returns the string of at most size bytes that write appends to an empty buffer.
func (c *Constants) Text(size int, write func([]byte) []byte) string {
	text := write(c.text.Make(size)[:0])
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// Join returns the parts as one string.
func (c *Constants) Join(parts ...string) string {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	return c.Text(size, func(text []byte) []byte {
		for _, part := range parts {
			text = append(text, part...)
		}
		return text
	})
}

// Begin starts a job. The constants of one that is transient must not be used after the
// next call, which takes their memory back. Those of any other share it with no other job.
// It reports whether this job has the memory of the last.
func (c *Constants) Begin(transient bool) (reuses bool) {
	if reuses = transient && c.transient; !reuses {
		*c = Constants{transient: transient}
	}
	if !transient {
		return false
	}
	c.strs.Recycle()
	c.ints.Recycle()
	c.floats.Recycle()
	c.tuples.Recycle()
	c.items.Recycle()
	c.text.Recycle()
	return reuses
}

// pointing returns a constant of the type of like, whose value is in slot.
func pointing(like code.Const, slot unsafe.Pointer) code.Const {
	(*[2]unsafe.Pointer)(unsafe.Pointer(&like))[1] = slot
	return like
}
