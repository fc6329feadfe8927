package core

import "time"

// A finalizer runs long after its object was dropped. It may want a lock that was free then,
// or be the one to release what a thread waits for. So locks tell the collector of themselves.

// A LockHold says who holds a lock. Its zero value is for a free lock.
type LockHold struct {
	holder *Thread
	era    int
}

// freshLocks counts the locks that a thread holds, and has taken since it last walked. Collecting
// is put off for those. One that is held for long, or is dropped while held, so delays only one walk.
type freshLocks struct{ count, era int }

// Take says that t has taken the lock.
func (h *LockHold) Take(t *Thread) {
	h.holder, h.era = t, t.locks.era
	t.locks.count++
}

// Drop undoes [LockHold.Take], if there was one.
func (h *LockHold) Drop() {
	if h.holder != nil && h.era == h.holder.locks.era {
		h.holder.locks.count--
	}
	h.holder = nil
}

// IsBy reports whether t holds the lock.
func (h *LockHold) IsBy(t *Thread) bool { return h.holder == t }

// NoteHold is for the Walk slot of a lock that its holder cannot take again.
func (w *Walker) NoteHold(h *LockHold) {
	if h.holder != nil && h.holder == w.walking {
		w.holdsLock = true
	}
}

// ReceiveOrCollect is [Thread.Receive] for what a finalizer might send. It collects at once if nothing
// else could end the wait, and otherwise at growing intervals.
func (t *Thread) ReceiveOrCollect(from <-chan struct{}, timeout time.Duration) (bool, error) {
	if timeout == Forever && len(t.threads) == 1 {
		if err := t.collectWhileBlocked(); err != nil {
			return false, err
		}
	}
	for pause := time.Second; timeout == Forever || timeout > pause; pause *= 2 {
		start := time.Now()
		if done, err := t.Receive(from, pause); done || err != nil {
			return done, err
		}
		if time.Now().After(t.restedAt) {
			if err := t.collectWhileBlocked(); err != nil {
				return false, err
			}
		}
		if timeout != Forever {
			timeout = max(timeout-time.Since(start), 0)
		}
	}
	return t.Receive(from, timeout)
}

func (t *Thread) collectWhileBlocked() error {
	const restPerWork = 30
	if t.AutoCollectOff || t.isBusy() || !t.watchesAny() {
		return nil
	}
	start := time.Now()
	_, err := t.collect(max(t.hiddenUpTo(1), t.hiddenByOthers()), true)
	t.restedAt = time.Now().Add(max(time.Second/2, restPerWork*time.Since(start)))
	return err
}
