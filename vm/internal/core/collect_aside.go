package core

import "cmp"

// A finalizer runs long after its object was dropped, and so may want a lock that was free then.
// If it waited on top of the program's frames, the holder might never get to release that lock.

// A LockHold tells the collector that a lock is held. Its zero value is for a free lock.
type LockHold struct{ holder uintptr }

// NoteLocked says that t has taken the lock.
func (t *Thread) NoteLocked(h *LockHold) { h.holder, t.heldLocks = address(t), t.heldLocks+1 }

// NoteUnlocked undoes [Thread.NoteLocked], if there was one.
func (t *Thread) NoteUnlocked(h *LockHold) {
	if h.holder != 0 {
		h.holder, t.heldLocks = 0, t.heldLocks-1
	}
}

// IsBy reports whether t has taken the lock.
func (h *LockHold) IsBy(t *Thread) bool { return h.holder == address(t) }

func (t *Thread) mayFinalizeAside() bool {
	return t.Library.MayStartThread != nil && t.Library.MayStartThread(t)
}

// shouldAwaitUnlock reports whether collecting had better wait: a with statement will soon end, and
// without threads there is no other way.
func (t *Thread) shouldAwaitUnlock() bool {
	return t.LockedBlocks > 0 || t.heldLocks > 0 && !t.mayFinalizeAside()
}

// finalizeAside runs finish on a new thread, in the name of t, and waits while that makes headway.
func (t *Thread) finalizeAside(finish func(*Thread) error) error {
	var stop error
	t.collecting = t.Go(func(aside *Thread) {
		stop = cmp.Or(aside.Guard(func() error { return finish(aside) }), aside.checkLimits())
	})
	t.collecting.principal = t
	err := t.followHeadway()
	return cmp.Or(err, stop)
}
