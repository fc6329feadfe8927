package core

import "time"

// headway lets other threads wait for the one that runs finalizers, but not while it may be waiting for them.
type headway struct {
	halted   chan struct{} // closed when that thread ends or is held up. It is nil from then until the next finalizer.
	begun    int           // how many finalizers and callbacks
	awaiting int           // threads that wait for the collection to end
}

func (h *headway) noteHeadway() {
	if h.begun++; h.halted == nil {
		h.halted = make(chan struct{})
	}
}

func (h *headway) noteHalt() {
	if h.halted != nil {
		close(h.halted)
		h.halted = nil
	}
}

// followHeadway returns when the collection ends, or a finalizer waits for another thread or takes long.
func (t *Thread) followHeadway() error {
	for halted := t.halted; halted != nil; {
		before := t.begun
		if hasHalted, err := t.Receive(halted, waitSlice); hasHalted || err != nil {
			return err
		}
		if t.begun == before {
			t.noteHalt()
		}
	}
	return nil
}

// awaitCollection waits for a collection that another thread has begun by itself, and keeps the next
// from starting. It gives up if one finalizer takes too long.
func (t *Thread) awaitCollection(longest time.Duration) (err error) {
	t.awaiting++
	for begun, since := t.begun, time.Now(); t.isCollectingUnasked && t.collecting != t && err == nil && time.Since(since) < longest; {
		if _, err = t.Receive(t.halted, time.Millisecond); t.begun != begun {
			begun, since = t.begun, time.Now()
		}
	}
	t.awaiting--
	return err
}

// AwaitFinalizers lets another thread finish the finalizers that it has taken on by itself, since they may
// be for this thread's objects. No more walks come by themselves. Call it before [Thread.StopThreads].
func (t *Thread) AwaitFinalizers() error {
	const longest = 10 * time.Second // a daemon's own finalizer may never end
	t.AutoCollectOff = true
	if err := t.awaitCollection(longest); err != nil || len(t.threads) == 1 || t.heldLocks == 0 {
		return err
	}
	// A stopped thread keeps its locks, so what has been dropped must get them now.
	if _, err := t.collect(t.hiddenByOthers(), true); err != nil {
		return err
	}
	return t.awaitCollection(longest)
}
