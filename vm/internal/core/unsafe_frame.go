//go:build !checked

package core

// The eval loop reaches registers and instructions without bounds checks, which
// the lowerer has made needless. The build tag "checked" puts them back.

import (
	"unsafe"

	"github.com/pyc/pyc/vm/internal/lower"
)

// A window is the registers of a frame.
type window struct{ base unsafe.Pointer }

// windowOn returns a window at the start of values.
func windowOn(values []Value) window { return window{unsafe.Pointer(unsafe.SliceData(values))} }

func (w window) at(r lower.Reg) *Value { return (*Value)(unsafe.Add(w.base, uintptr(r)*8)) }

func (w window) local(i int) *Value { return (*Value)(unsafe.Add(w.base, i*valueSize)) }

// from returns the window that starts at register i.
func (w window) from(i int) window { return window{unsafe.Add(w.base, i*valueSize)} }

// above returns the window that starts at register r.
func (w window) above(r lower.Reg) window { return window{unsafe.Add(w.base, uintptr(r)*8)} }

func (w window) is(other window) bool { return w == other }

// run returns n registers, starting at r.
func (w window) run(r lower.Reg, n int) []Value {
	return (*[1 << 16]Value)(unsafe.Add(w.base, uintptr(r)*8))[:n:n]
}

// nth returns the address of an item whose index is known to be in range.
func nth[T any](items []T, i int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(items)), i*int(unsafe.Sizeof(items[0]))))
}

// A cursor points at an instruction.
type cursor struct{ *lower.Instr }

const instrSize = int(unsafe.Sizeof(lower.Instr{}))

func cursorAt(p *lower.Program, i int) cursor { return cursor{&p.Instrs[i]} }

func (c cursor) skip(n int32) cursor {
	return cursor{(*lower.Instr)(unsafe.Add(unsafe.Pointer(c.Instr), int(n)*instrSize))}
}

// before returns a cursor that is fit only to be stepped on.
func (c cursor) before() cursor {
	return cursor{(*lower.Instr)(unsafe.Add(unsafe.Pointer(c.Instr), -instrSize))}
}

func (c cursor) index(p *lower.Program) int {
	return int(address(c.Instr)-address(&p.Instrs[0])) / instrSize
}

// save stores the position without a write barrier: the frame's code keeps its
// programs alive.
func (f *frame) save(pc cursor) {
	*(*uintptr)(unsafe.Pointer(&f.pc)) = uintptr(unsafe.Pointer(pc.Instr))
}

// leaveBehind is called when the position that was saved goes out of date.
func (f *frame) leaveBehind() {}

// panicsPropagate is set where a Go panic should fail a test, with its stack.
const panicsPropagate = false
