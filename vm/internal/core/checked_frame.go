//go:build checked

package core

// This is the twin of unsafe_frame.go that checks every access, for the tests
// and the fuzzers.

import "github.com/pyc/pyc/vm/internal/lower"

type window struct{ values []Value }

func windowOn(values []Value) window { return window{values} }

func (w window) at(r lower.Reg) *Value { return &w.values[r.Index()] }

func (w window) local(i int) *Value { return &w.values[i] }

func (w window) from(i int) window { return window{w.values[i:]} }

func (w window) above(r lower.Reg) window { return w.from(r.Index()) }

func nth[T any](items []T, i int) *T { return &items[i] }

func (w window) is(other window) bool {
	return len(w.values) == len(other.values) && (len(w.values) == 0 || w.local(0) == other.local(0))
}

func (w window) run(r lower.Reg, n int) []Value { return w.values[r.Index():][:n:n] }

type cursor struct {
	*lower.Instr
	program *lower.Program
	i       int
}

func cursorAt(p *lower.Program, i int) cursor { return cursor{&p.Instrs[i], p, i} }

func (c cursor) skip(n int32) cursor { return cursorAt(c.program, c.i+int(n)) }

func (c cursor) before() cursor { return cursor{nil, c.program, c.i - 1} }

func (c cursor) index(*lower.Program) int { return c.i }

func (f *frame) save(pc cursor) { f.pc = pc }

// leaveBehind makes a slow path fail if it has not saved the position.
func (f *frame) leaveBehind() { f.pc = cursor{} }

const panicsPropagate = true

// DropWriteBarriers does nothing in this build.
func (*Interp) DropWriteBarriers() {}
