package core

import (
	"cmp"
	"slices"
	"time"
)

// A finalizer that waited on top of a thread's frames might wait for that very thread. So where that
// can happen, a walk's finalizers run on a thread of their own, a stand-in. The thread that walked is its
// principal, and waits for it only while it makes headway.

const (
	// mostFinalizations is how many may be unfinished before no more walks come by themselves.
	mostFinalizations = 16
	// stallUnasked, stallAsked and stallAtExit are how long one finalizer is waited for.
	stallUnasked = waitSlice
	stallAsked   = time.Second
	stallAtExit  = 10 * time.Second
)

// IsStandIn reports whether t is a thread that only runs finalizers.
func (t *Thread) IsStandIn() bool { return t.isStandIn }

// Principal returns the thread that waits while t runs finalizers in its place, or else t.
func (t *Thread) Principal() *Thread {
	return cmp.Or(t.principal, t)
}

func (t *Thread) needsStandIn(f *finalization, holdsLock bool) bool {
	mayWait := holdsLock || f.isUnasked && len(t.threads) > 1
	return mayWait && len(f.callbacks)+len(f.doomed) > 0 && t.mayStartStandIn()
}

func (t *Thread) mayStartStandIn() bool {
	return t.Library.MayStartThread != nil && t.Library.MayStartThread(t)
}

func (t *Thread) finalizeByStandIn(f *finalization, isBystander bool) error {
	var stop error
	standIn := t.Go(func(standIn *Thread) {
		stop = cmp.Or(standIn.Guard(func() error { return standIn.finish(f) }), standIn.checkLimits())
		standIn.steps -= int64(standIn.fuel)
	})
	f.hasStandIn, standIn.isStandIn, standIn.Context = true, true, t.Context
	stall := stallAsked
	if f.isUnasked {
		if stall = stallUnasked; isBystander {
			return nil
		}
	}
	standIn.principal = t
	_, err := t.follow(f, stall)
	standIn.principal = nil
	return cmp.Or(err, stop)
}

// follow waits for a finalization to end. If one finalizer stalls, it sets that finalization aside, so that walks go on.
func (t *Thread) follow(f *finalization, stall time.Duration) (hasEnded bool, err error) {
	for begun := -1; begun != f.begun; {
		begun = f.begun
		if hasEnded, err = t.Receive(f.ended, stall); hasEnded || err != nil {
			return hasEnded, err
		}
	}
	if t.latest == f {
		t.latest = nil
	}
	return false, nil
}

// isBusy reports whether a walk that comes by itself must wait for finalizers.
func (t *Thread) isBusy() bool {
	return t.finalizing != nil || t.latest != nil || len(t.unfinished) >= mostFinalizations
}

// isBystander reports whether the garbage is other threads', so that t should not be held up for it.
func (t *Thread) isBystander() bool {
	const few = 16
	return len(t.threads) > 1 && t.produced < few
}

// keepPace holds back a thread that could make garbage faster than another finalizes it.
func (t *Thread) keepPace(isCrowded bool) error {
	if t.finalizing != nil || t.latest == nil || t.isBystander() && !isCrowded {
		return nil
	}
	t.produced = 0
	_, err := t.follow(t.latest, stallUnasked)
	return err
}

// CollectGarbage is gc.collect. It returns how many objects it has finalized, or cleared the
// weak references to. It waits for what earlier walks have found too.
func (t *Thread) CollectGarbage() (int, error) {
	if t.finalizing != nil {
		return 0, nil
	}
	earlier, latest := slices.Clone(t.unfinished), t.latest
	found, err := t.collect(0, false)
	for _, f := range earlier {
		stall := stallUnasked // it has stalled before
		if f == latest {
			stall = stallAsked
		}
		if err == nil {
			_, err = t.follow(f, stall)
		}
	}
	return found, err
}

// AwaitFinalizers finalizes what has been dropped while other threads can still release their
// locks. No more walks come by themselves. Call it before [Thread.StopThreads].
func (t *Thread) AwaitFinalizers() error {
	if t.AutoCollectOff = true; len(t.threads) > 1 && t.watchesAny() {
		if _, err := t.collect(0, true); err != nil {
			return err
		}
	}
	for _, f := range slices.Clone(t.unfinished) {
		if !f.hasStandIn { // a daemon has asked for it, and stops as it would in any other call
			continue
		}
		if hasEnded, err := t.follow(f, stallAtExit); !hasEnded {
			err = cmp.Or(err, PythonFinalizationError.Errorf("a finalizer did not end within %v", stallAtExit))
			return t.Unraisable(err, "Exception ignored at exit", Value{})
		}
	}
	return nil
}
