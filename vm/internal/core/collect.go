package core

import "slices"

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
	waits      waits

	schedule
}

type watched struct {
	object *Object
	serial int
	maker  *maker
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
	return watched{o, t.serial, t.maker}
}

func (t *Thread) unwatch(i int) {
	t.tracked = slices.Delete(t.tracked, i, i+1)
	t.unexamined = max(0, t.unexamined-1)
}

func (c *collector) watchesAny() bool { return len(c.tracked)+len(c.referents) > 0 }

func (c *collector) forEachWatched(visit func(watched)) {
	for _, item := range c.tracked {
		visit(item)
	}
	for _, r := range c.referents {
		visit(r.watched)
	}
}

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

// CollectGarbage is gc.collect. It returns how many objects it has finalized, or
// cleared the weak references to.
func (t *Thread) CollectGarbage() (int, error) { return t.collect(0, askedFor) }

// A reach is whose garbage a walk takes.
type reach uint8

const (
	ownGarbage reach = iota // and that of threads which have ended
	allGarbage
	askedFor // all
)

// collect spares the objects that were watched up to a serial number.
func (t *Thread) collect(spared int, reach reach) (int, error) {
	if t.finalizing != nil {
		return 0, nil
	}
	w := t.walkFromRoots()
	t.dropSpent()
	examined, descriptors := t.unexamined, t.descriptors
	unseen, seenBytes := 0, w.bytes
	t.forEachWatched(func(item watched) {
		if item.serial <= spared && !w.isLive(item.object) {
			unseen++
			w.visit(item.object)
		}
	})
	w.drain()
	t.live, t.allocated, t.liveCount = w.bytes, 0, w.objects
	hasSparedMuch := unseen >= minUnexamined || w.bytes-seenBytes >= minPatience/4

	left := 0
	if reach == ownGarbage && len(t.threads) > 1 {
		var areTooMany bool
		if left, areTooMany = t.leaveToMakers(w, seenBytes); areTooMany {
			return t.collect(spared, allGarbage)
		}
	}
	t.restart(spared, hasSparedMuch)
	if reach == ownGarbage && left+unseen > 0 {
		t.descriptors = descriptors // they may be among those
	}
	t.maker.owesWalk = false
	t.maker.locks.noteWalk()

	before := len(t.referents)
	f := &finalization{isUnasked: reach != askedFor}
	f.callbacks, f.stranded = t.clearWeakRefs(w, spared)
	t.tracked = slices.DeleteFunc(t.tracked, func(item watched) bool {
		if !w.isLive(item.object) {
			f.doomed = append(f.doomed, item)
		}
		return !w.isLive(item.object)
	})
	for _, item := range f.doomed {
		w.visit(item.object) // a finalizer can bring back whatever its object refers to
	}
	w.drain()
	t.forgetDeadClasses(w, spared)

	found := before - len(t.referents) + len(f.doomed)
	heldLittle := len(t.referents) == before && w.bytes-t.live < minPatience/32
	t.wasFruitless = examined >= minUnexamined && found+left < examined/16
	err := t.finish(f)
	t.settlePatience(found > 0, heldLittle)
	return found, err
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
