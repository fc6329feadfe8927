package core

import (
	"slices"
	"time"
)

// A collector finalizes objects and clears weak references, once a walk has
// found that nothing refers to them. Until then it keeps them in memory.
type collector struct {
	// AutoCollectOff is set by gc.disable.
	AutoCollectOff bool

	tracked   []watched
	referents []*referent
	byObject  map[*Object]*referent
	serial    int // how many objects were ever watched

	unfinished []*finalization
	latest     *finalization // nil if it has ended, or was set aside
	restedAt   time.Time     // when a thread that is blocked may walk again

	schedule
}

type watched struct {
	object *Object
	serial int
}

// A referent is an object that has weak references.
type referent struct {
	watched
	refs []*WeakRef
}

// A WeakRef is the struct of a weak reference or a weak proxy.
type WeakRef struct {
	Object
	Referent Value // absent once it is gone
	Callback Value // absent if there is none
	Hash     int64 // 0 until it is asked for
	serial   int   // of the last object that was watched before it was made
}

// IsShared reports whether all who want such a reference or proxy can have this one.
func (ref *WeakRef) IsShared() bool { return ref.Callback.Absent() && ref.Type().Flags&Heap == 0 }

func (t *Thread) watch(o *Object) watched {
	t.serial++
	t.unexamined++
	t.produced++
	return watched{o, t.serial}
}

func (t *Thread) unwatch(i int) {
	t.tracked = slices.Delete(t.tracked, i, i+1)
	t.unexamined, t.produced = max(0, t.unexamined-1), t.produced-1
}

func (c *collector) watchesAny() bool { return len(c.tracked)+len(c.referents) > 0 }

// Track has v's Finalize slot called once v is unreachable, or at Close.
func (t *Thread) Track(v Value) {
	// A generator often ends soon after it was made, and then needs nothing.
	if last := len(t.tracked) - 1; last >= 0 && isSpent(t.tracked[last]) {
		t.unwatch(last)
	}
	if len(t.tracked) == cap(t.tracked) { // a walk may be long in coming
		t.dropSpent()
		t.tracked = slices.Grow(t.tracked, len(t.tracked))
	}
	t.tracked = append(t.tracked, t.watch(v.p))
}

// Untrack says that v no longer needs its Finalize slot. That saves walks if v is
// among the objects tracked last, as a file in a with statement is, which it reports.
func (t *Thread) Untrack(v Value) bool {
	const recent = 16
	for i := len(t.tracked) - 1; i >= max(len(t.tracked)-recent, 0) && t.finalizing == nil; i-- {
		if t.tracked[i].object == v.p {
			t.unwatch(i)
			return true
		}
	}
	return false
}

func isSpent(w watched) bool {
	typ := w.object.Type()
	if base := typ.builtinBase(); base != typ && base.IsSpent != nil && typ.Inherits(base, nameDel) {
		typ = base
	}
	return typ.builtin != nil && typ.IsSpent != nil && typ.IsSpent(w.object.Value())
}

func (c *collector) dropSpent() {
	before := len(c.tracked)
	c.tracked = slices.DeleteFunc(c.tracked, isSpent)
	c.unexamined = max(0, c.unexamined-(before-len(c.tracked)))
}

// AddWeakRef makes ref a weak reference to v.
func (t *Thread) AddWeakRef(ref *WeakRef, v Value) error {
	if !v.has(WeakRefs) {
		return TypeError.Errorf("cannot create weak reference to '%s' object", v.TypeName())
	}
	r := t.byObject[v.p]
	if r == nil {
		if t.byObject == nil {
			t.byObject = map[*Object]*referent{}
		}
		r = &referent{watched: t.watch(v.p)}
		t.byObject[v.p], t.referents = r, append(t.referents, r)
	}
	// Only a walk finds the references that are dead, and to an object that lives long they can pile up.
	const refsForAnObject = 32
	if len(r.refs)%refsForAnObject == refsForAnObject-1 {
		t.watch(v.p)
	}
	ref.serial = t.serial
	place := len(r.refs)
	if ref.IsShared() {
		place = 0
	}
	ref.Referent, r.refs = v, slices.Insert(r.refs, place, ref)
	return nil
}

// WeakRefs returns the weak references to v: the shared ones, and then the others
// from the oldest on. The caller must not change the slice.
func (t *Thread) WeakRefs(v Value) []*WeakRef {
	if r := t.byObject[v.p]; r != nil {
		return r.refs
	}
	return nil
}

var weakrefGetter = Getter{Name: "__weakref__", Doc: "list of weak references to the object", Get: func(t *Thread, self Value) (Value, error) {
	if refs := t.WeakRefs(self); len(refs) > 0 {
		return refs[0].Value(), nil
	}
	return None, nil
}}

// collect spares the objects that were watched up to a serial number.
func (t *Thread) collect(spared int, isUnasked bool) (int, error) {
	w := t.walkFromRoots()
	holdsLock, isBystander := w.holdsLock, t.isBystander()
	t.locks, t.produced = freshLocks{era: t.locks.era + 1}, 0
	t.dropSpent()
	examined := t.unexamined
	unseen, seenBytes := 0, w.bytes
	spare := func(item watched) {
		if item.serial <= spared && !w.isLive(item.object) {
			unseen++
			w.visit(item.object)
		}
	}
	for _, item := range t.tracked {
		spare(item)
	}
	for _, r := range t.referents {
		spare(r.watched)
	}
	w.drain()
	t.live, t.allocated, t.liveCount = w.bytes, 0, w.objects
	t.restart(spared, unseen >= minUnexamined || w.bytes-seenBytes >= minPatience/4)

	before := len(t.referents)
	callbacks, stranded := t.clearWeakRefs(w, spared)
	var doomed []watched
	t.tracked = slices.DeleteFunc(t.tracked, func(item watched) bool {
		if !w.isLive(item.object) {
			doomed = append(doomed, item)
		}
		return !w.isLive(item.object)
	})
	for _, item := range doomed {
		w.visit(item.object) // a finalizer can bring back whatever its object refers to
	}
	w.drain()
	t.forgetDeadClasses(w, spared)

	found := before - len(t.referents) + len(doomed)
	t.wasFruitless = examined >= minUnexamined && found < examined/16
	f := &finalization{
		callbacks: callbacks, doomed: doomed, stranded: stranded, isUnasked: isUnasked, hasFound: found > 0,
		heldLittle: len(t.referents) == before && w.bytes-t.live < minPatience/32, ended: make(chan struct{}),
	}
	t.unfinished, t.latest = append(t.unfinished, f), f
	if t.needsStandIn(f, holdsLock) {
		return found, t.finalizeByStandIn(f, isBystander)
	}
	return found, t.finish(f)
}

// clearWeakRefs returns the references whose callbacks are due. It also forgets
// the references that are themselves dead, unless they are old enough to be spared.
// The stranded ones are dead references to dead objects, which a finalizer may still need.
func (t *Thread) clearWeakRefs(w *Walker, spared int) (callbacks, stranded []*WeakRef) {
	t.referents = slices.DeleteFunc(t.referents, func(r *referent) bool {
		isShared := r.object.Value().AsType() != nil && cast[Type](r.object).builtin != nil
		if w.isLive(r.object) || isShared {
			r.refs = slices.DeleteFunc(r.refs, func(ref *WeakRef) bool { return ref.serial > spared && !w.isLive(&ref.Object) })
			return false
		}
		for _, ref := range slices.Backward(r.refs) {
			if !w.isLive(&ref.Object) {
				stranded = append(stranded, ref)
			} else if ref.Referent = (Value{}); !ref.Callback.Absent() {
				callbacks = append(callbacks, ref)
			}
		}
		delete(t.byObject, r.object)
		return true
	})
	return callbacks, stranded
}

func (t *Thread) forgetDeadClasses(w *Walker, spared int) {
	isDead := func(cls *Type) bool { return cls.class.serial > spared && !w.isLive(&cls.Object) }
	for base, classes := range t.subclasses {
		t.subclasses[base] = slices.DeleteFunc(classes, isDead)
		for _, cls := range t.subclasses[base] {
			cls.forEachDescendant(func(typ *Type) { typ.subclasses = slices.DeleteFunc(typ.subclasses, isDead) })
		}
	}
}
