package core

import "slices"

// A collector finalizes objects and clears weak references, once a walk has
// found that nothing refers to them. Until then it keeps them in memory.
type collector struct {
	// AutoCollectOff is set by gc.disable.
	AutoCollectOff bool

	tracked    []watched
	referents  []*referent
	byObject   map[*Object]*referent
	serial     int // how many objects were ever watched
	collecting bool

	// What decides when the next walk is due:
	unexamined   int   // objects that were watched since the last
	garbage      int64 // bytes allocated since the last
	newClasses   int   // made since the last
	descriptors  int   // opened since the last
	patience     int64
	liveCount    int
	tries        int  // see seeksLoop
	wasFruitless bool // the last had many objects to examine, and found nearly all alive
	isCrowded    bool // garbage is taking up the memory limit, or classes or descriptors are piling up, so the next loop must collect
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

const (
	minPatience   = 32 << 20
	minUnexamined = 256
	minNewClasses = 1024 // more than most programs define
)

func (c *collector) watch(o *Object) watched {
	c.serial++
	c.unexamined++
	return watched{o, c.serial}
}

// noteClass sees to it that dead classes are found, since their bases keep them until then.
func (c *collector) noteClass(cls *Type) {
	c.serial++
	cls.class.serial = c.serial
	if c.newClasses++; c.newClasses >= max(minNewClasses, c.liveCount/16) {
		c.isCrowded = true
	}
}

// NoteDescriptor is for a new object that closes fd when it is finalized. It sees to it that
// dead ones are found before they hold more descriptors than are left.
func (t *Thread) NoteDescriptor(fd int) {
	const few = 16
	t.descriptors++
	if mostDead := min(t.descriptors, fd); mostDead >= few && mostDead >= t.Host.DescriptorLimit()-fd {
		t.isCrowded = true
		t.pollSoon()
	}
}

// Track has v's Finalize slot called once v is unreachable, or at Close.
func (t *Thread) Track(v Value) {
	// A generator often ends soon after it was made, and then needs nothing.
	if last := len(t.tracked) - 1; last >= 0 && isSpent(t.tracked[last]) {
		t.tracked, t.unexamined = t.tracked[:last], max(0, t.unexamined-1)
	}
	if len(t.tracked) == cap(t.tracked) { // no walk comes by itself while other threads run
		t.dropSpent()
		t.tracked = slices.Grow(t.tracked, len(t.tracked))
	}
	t.tracked = append(t.tracked, t.watch(v.p))
}

// Untrack says that v no longer needs its Finalize slot. That saves walks if v is
// among the objects tracked last, as a file in a with statement is, which it reports.
func (t *Thread) Untrack(v Value) bool {
	const recent = 16
	for i := len(t.tracked) - 1; i >= max(len(t.tracked)-recent, 0) && !t.collecting; i-- {
		if t.tracked[i].object == v.p {
			t.tracked, t.unexamined = slices.Delete(t.tracked, i, i+1), max(0, t.unexamined-1)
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

// seeksLoop reports whether the next step should poll too. Otherwise all the polls
// of a loop may fall in its calls, and none where it can collect.
func (t *Thread) seeksLoop() bool {
	const mostTries = 32
	switch {
	case t.tries > 0:
		t.tries--
	case t.unexamined >= t.enough() && t.mayCollect():
		t.tries = mostTries
	}
	return t.tries > 0
}

func (t *Thread) mayCollect() bool { return !t.AutoCollectOff && len(t.threads) <= 1 }

// enough is how many unexamined objects are worth a walk.
func (c *collector) enough() int {
	if c.wasFruitless {
		return max(minUnexamined, c.liveCount)
	}
	return max(minUnexamined, c.liveCount/4)
}

// pollInLoop is poll at the end of a loop's body, where collecting is safe too.
func (t *Thread) pollInLoop() error {
	isCrowded := t.isCrowded
	t.isCrowded = false
	err := t.poll()
	if t.tries = min(t.tries, 1); err != nil || !t.isDue(isCrowded, t.enough()) {
		return err
	}
	// A built-in further out may hold, out of sight, what was there before it called Python code.
	f := t.frame
	for f.flags&returnsToGo == 0 {
		f = f.back
	}
	recent := int(uint32(t.serial) - f.serial)
	if recent < t.unexamined/2 || !t.isStillDue(isCrowded) {
		return nil
	}
	_, err = t.collect(t.serial - recent)
	return err
}

func (t *Thread) isDue(isCrowded bool, enough int) bool {
	return t.mayCollect() && (isCrowded || t.unexamined >= enough || t.unexamined > 0 && t.garbage >= max(minPatience, t.patience))
}

// isStillDue leaves out the objects that are spent. That takes a pass over all, so the caller must be ready to collect.
func (t *Thread) isStillDue(isCrowded bool) bool {
	enough := t.enough()
	if t.unexamined < enough {
		return true
	}
	t.dropSpent()
	return t.isDue(isCrowded, enough-enough/4) // or else that would soon be done again
}

// CollectIfDue is for a thread that is running nothing. A host may call a function
// that has no loop, and so never collects, any number of times.
func (t *Thread) CollectIfDue() error {
	if t.unexamined == 0 && !t.isCrowded {
		return nil
	}
	return t.collectBetweenCalls()
}

func (t *Thread) collectBetweenCalls() (err error) {
	isCrowded := t.isCrowded
	if t.isCrowded = false; t.isDue(isCrowded, t.enough()) && t.isStillDue(isCrowded) {
		_, err = t.collect(0)
	}
	return err
}

// CollectGarbage is gc.collect. It returns how many objects it has finalized, or
// cleared the weak references to.
func (t *Thread) CollectGarbage() (int, error) { return t.collect(0) }

// collect spares the objects that were watched up to a serial number.
func (t *Thread) collect(spared int) (int, error) {
	if t.collecting {
		return 0, nil
	}
	t.collecting = true
	defer func() { t.collecting = false }()

	w := newWalker()
	w.isRough = t.Limits.Memory == 0
	w.visitRoots(t.Interp)
	t.dropSpent()
	examined := t.unexamined
	for _, item := range t.tracked {
		if item.serial <= spared {
			w.visit(item.object)
		}
	}
	for _, r := range t.referents {
		if r.serial <= spared {
			w.visit(r.object)
		}
	}
	w.drain()
	t.live, t.allocated, t.liveCount = w.bytes, 0, w.objects
	t.unexamined, t.newClasses, t.descriptors, t.garbage = 0, 0, 0, 0

	before := len(t.referents)
	callbacks := t.clearWeakRefs(w, spared)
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
	// Garbage calls for walks since what waits to be finalized may hold much memory. So they get rarer while it does not.
	if len(t.referents) == before && w.bytes-t.live < minPatience/32 {
		t.patience = min(2*max(t.patience, minPatience), 4*(t.live+minPatience))
	} else {
		t.patience = 4 * t.live
	}
	t.wasFruitless = examined >= minUnexamined && found < examined/16
	for _, ref := range callbacks {
		callback := ref.Callback
		ref.Callback = Value{}
		_, err := t.Call(callback, ref.Value())
		if err := t.Unraisable(err, "Exception ignored in", callback); err != nil {
			t.tracked = append(t.tracked, doomed...)
			return found, err
		}
	}
	return found, t.finalize(doomed)
}

// clearWeakRefs returns the references whose callbacks are due. It also forgets
// the references that are themselves dead, unless they are old enough to be spared.
func (t *Thread) clearWeakRefs(w *Walker, spared int) (callbacks []*WeakRef) {
	t.referents = slices.DeleteFunc(t.referents, func(r *referent) bool {
		isShared := r.object.Value().AsType() != nil && cast[Type](r.object).builtin != nil
		if w.isLive(r.object) || isShared {
			r.refs = slices.DeleteFunc(r.refs, func(ref *WeakRef) bool { return ref.serial > spared && !w.isLive(&ref.Object) })
			return false
		}
		for _, ref := range slices.Backward(r.refs) {
			if ref.Referent = (Value{}); !ref.Callback.Absent() && w.isLive(&ref.Object) {
				callbacks = append(callbacks, ref)
			}
		}
		delete(t.byObject, r.object)
		return true
	})
	return callbacks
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

// finalize runs Python's finalizers from the oldest on, and then the built-in
// ones from the newest back: so a file is still open for a __del__ that writes
// to it, and a buffer is flushed before the file under it is closed.
// After a limit only the built-in ones run, since they free what Go will not.
func (t *Thread) finalize(doomed []watched) (stop error) {
	var python, builtin []*Object
	for _, item := range doomed {
		if typ := item.object.Type(); typ.builtinBase().Finalize == nil || typ.layout == GeneratorType.layout {
			python = append(python, item.object)
		} else {
			builtin = append(builtin, item.object)
		}
	}
	slices.Reverse(builtin)
	var done IdentityMap[struct{}]
	for i, o := range append(python, builtin...) {
		typ, culprit := o.Type(), o.Value()
		if _, isNew := done.Place(culprit); !isNew || typ.Finalize == nil || stop != nil && (i < len(python) || typ.class != nil) {
			continue
		}
		if typ.class != nil {
			culprit = typ.Lookup(nameDel)
		}
		if err := typ.Finalize(t, o.Value()); stop == nil {
			stop = t.Unraisable(err, "Exception ignored in", culprit)
		}
	}
	return stop
}

// Close runs every finalizer that has not run yet. Call it when the program ends.
func (t *Thread) Close() error {
	const rounds = 4 // a finalizer can make another object that has one
	t.collecting = true
	for range rounds {
		doomed := t.tracked
		t.tracked = nil
		if err := t.Guard(func() error { return t.finalize(doomed) }); err != nil {
			return err
		}
	}
	return nil
}
