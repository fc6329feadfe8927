package core

// In "await f()" and "yield from f()" only the calling generator sees the new
// one, which is then private to it. Its root is the nearest generator further
// out that is not private. That allows two things.
//
// A yield suspends the root alone, and makes the generator that has yielded its
// leaf. The frames from the root to the leaf stay linked as if they ran, so a
// value passes through any number of them in constant time.
//
// And a private generator that has returned can be used again. So can one that
// is only lent to a for loop, or to a built-in as in "sum(x for x in xs)".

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

// delegateTo calls __await__, __iter__ or __anext__ for an await or a "yield from", if that
// is a function whose calls resume as kind. Otherwise it returns nil.
func (t *Thread) delegateTo(o operands, method *Str, kind *Type) *Generator {
	typ := o.b(0).Type()
	if typ.class == nil || o.Y == 0 {
		return nil
	}
	fn := typ.Lookup(method).function()
	if fn == nil || fn.code.resumesAs != kind || !t.startsAtOnce(fn, 1) || fn.code.Source.Flags&code.IterableCoroutine != 0 {
		return nil
	}
	return t.startAtOnce(fn, o.run(1), o.f.generator, false)
}

// returnFromGenerator ends the running frame, which has no flag but inGenerator.
func (t *Thread) returnFromGenerator(result Value) {
	f := t.frame
	g, caller := f.generator, f.back
	t.frame = caller
	caller.endIteration(result)
	if g.isReusable && (!f.code.guarded || g.root != nil && g.root.guardsInner || t.Untrack(g.Value())) {
		t.recycle(g)
	} else {
		g.finish()
	}
}

// guardFrom tracks a coroutine in the place of the private ones within it that have
// handlers. To close it closes them, and they can be used again when they return.
func (t *Thread) guardFrom(root *Generator) {
	if !root.guardsInner {
		root.guardsInner = true
		t.Track(root.Value())
	}
}

// recycle keeps a generator that nothing refers to any more.
func (t *Thread) recycle(g *Generator) {
	g.state, g.frame.handled = finished, nil
	if len(t.spareGenerators) < maxSpareGenerators {
		t.spareGenerators = append(t.spareGenerators, g)
	}
}

// callGenerator makes the generator of a call that starts at once. If that is only lent
// to the next instruction, it does the work of that too.
func (t *Thread) callGenerator(fn *Function, args []Value) (Value, error) {
	f := t.frame
	if parent := f.adopt(fn.code); parent != nil || fn.code.resumesAs != GeneratorType {
		return t.startAtOnce(fn, args, parent, false).Value(), nil
	}
	next := f.pc.skip(1)
	if next.Op == lower.GetIter && next.Y != 0 && f.isOnlyUse(next) {
		f.save(next)
		return t.startAtOnce(fn, args, nil, true).Value(), nil
	}
	borrowed := f.borrowedBy(next)
	g := t.startAtOnce(fn, args, nil, borrowed != nil)
	if borrowed == nil {
		return g.Value(), nil
	}
	borrowed[len(borrowed)-1] = g.Value()
	f.save(next)
	result, err := t.callOther(*f.regs.at(next.B), borrowed, nil)
	if g.isReusable && (g.state == finished || g.leaf == nil && g.frame.pc.Op == lower.Yield) {
		t.recycle(g)
	}
	return result, err
}

// borrowedBy returns the arguments of next, if that calls a built-in with the result of
// the running instruction alone, and the built-in keeps no reference to it.
func (f *frame) borrowedBy(next cursor) []Value {
	if next.Op != lower.Call && next.Op != lower.CallMethod || next.X != 1 || next.C != f.pc.A {
		return nil
	}
	callee, self := f.regs.at(next.B).p, next.C-lower.RegStride
	switch {
	case callee == nil:
	case next.Op == lower.CallMethod && f.regs.at(self).p != nil:
		if callee.shape.kind == kindBuiltin && cast[Builtin](callee).owner == StrType && cast[Builtin](callee).name == "join" {
			return f.regs.run(self, 2)
		}
	case onlyIterates(callee):
		return f.regs.run(next.C, 1)
	}
	return nil
}

func onlyIterates(callee *Object) bool {
	switch callee.shape.kind {
	case kindClass:
		cls := cast[Type](callee)
		return cls == ListType || cls == TupleType || cls == DictType || cls.class == nil && cls.Name == "set"
	case kindBuiltin:
		switch b := cast[Builtin](callee); b.name {
		case "all", "any", "max", "min", "next", "sorted", "sum":
			return b.module == "builtins"
		}
	default:
	}
	return false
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
	if g.isReusable = false; g.root != nil {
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
	switch g := v.delegable(); {
	case g != nil:
		g.expose()
	case v.Type() == asyncSendType:
		cast[asyncStep](v.p).isShown = true
	case v.p.shape.kind == kindRangeIterator:
		cast[RangeIterator](v.p).isPrivate = false
	case v.p.shape.kind == kindSequenceIterator:
		cast[SequenceIterator](v.p).isPrivate = false
	}
	return v
}
