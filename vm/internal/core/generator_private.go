package core

// In "await f()" and "yield from f()" only the calling generator sees the new
// one, which is then private to it. Its root is the nearest generator further
// out that is not private. That allows two things.
//
// A yield suspends the root alone, and makes the generator that has yielded its
// leaf. The frames from the root to the leaf stay linked as if they ran, so a
// value passes through any number of them in constant time.
//
// And a private generator that has returned can be used again.

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/lower"
)

// Reusable generators have this many registers, so that any can stand in for another.
const (
	reusableRegisters  = 16
	maxSpareGenerators = 64
)

// adopt returns the frame's generator if it is at a call of c, whose result it
// only awaits or yields from. It then skips the test of that result's type.
func (f *frame) adopt(c *Code) *Generator {
	if f.generator == nil || f.pc.Op < lower.Call || f.pc.Op > lower.CallMethodKw {
		return nil
	}
	next := f.pc.skip(1)
	if next.Y == 0 || !f.isOnlyUse(next) ||
		(next.Op != lower.GetAwaitable || c.resumesAs != CoroutineType) && (next.Op != lower.GetYieldFromIter || c.resumesAs != GeneratorType) {
		return nil
	}
	f.save(next)
	return f.generator
}

// delegateTo calls __await__ or __iter__ for an await or a "yield from", if that
// is a generator function. Otherwise it returns nil.
func (t *Thread) delegateTo(o operands, method *Str) *Generator {
	typ := o.b(0).Type()
	if typ.class == nil || o.Y == 0 {
		return nil
	}
	fn := typ.Lookup(method).function()
	if fn == nil || fn.code.resumesAs != GeneratorType || !t.startsAtOnce(fn.code, 1) || fn.code.Source.Flags&code.IterableCoroutine != 0 {
		return nil
	}
	return t.newGenerator(fn, fn.code, fn.code.entry, o.run(1), o.f.generator)
}

// returnFromGenerator ends the running frame, which has no flag but inGenerator.
func (t *Thread) returnFromGenerator(result Value) {
	f := t.frame
	g, caller := f.generator, f.back
	t.frame = caller
	caller.endIteration(result)
	if n := len(t.spareGenerators); g.isReusable && n < cap(t.spareGenerators) {
		g.state, f.handled = finished, nil
		t.spareGenerators = t.spareGenerators[:n+1]
		t.spareGenerators[n] = g
		return
	}
	if g.finish(); g.isReusable && t.spareGenerators == nil {
		t.spareGenerators = make([]*Generator, 0, maxSpareGenerators)
	}
}

// unpark suspends each generator from the root g to its leaf, as separate yields would have.
func (g *Generator) unpark() {
	for inner := g.leaf; inner != nil && inner != g; {
		outer := inner.frame.back.generator
		if inner != g.leaf {
			inner.frame.save(inner.frame.pc.skip(1))
		}
		inner.state, inner.frame.back, inner = suspended, nil, outer
	}
	g.leaf = nil
}

// expose makes g, and the generators that it waits for, fit to be seen by other code.
func (g *Generator) expose() {
	if g.root != nil {
		g.root.unpark()
	}
	for g != nil && g.root != nil {
		g.root, g.isReusable = nil, false
		inner := g.delegate()
		if f := &g.frame; g.state == running && f.pc.Op == lower.Send {
			inner = *f.regs.at(f.pc.B)
		}
		g = inner.Or(None).delegable()
	}
}

// shown returns v, which Python code is about to see by a way that it usually does not.
func (v Value) shown() Value {
	if g := v.delegable(); g != nil {
		g.expose()
	}
	return v
}
