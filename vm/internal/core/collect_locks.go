package core

import "time"

// A finalizer runs long after its object was dropped. It may want a lock that was free then,
// or be the one to release what a thread waits for. So locks tell the collector of themselves.

// A LockHold says who holds a lock. Its zero value is for a free lock.
type LockHold struct {
	holder *heldLocks
	era    int
	kind   HoldKind
}

// A HoldKind is how a lock was taken.
type HoldKind uint8

// The kinds of hold.
const (
	ByCall HoldKind = iota // which may never be undone
	ByWith
)

// heldLocks is what a thread holds.
type heldLocks struct {
	// fresh counts, by their kind, those that it has taken since it last walked. Collecting is put off
	// for them. One that is held for long, or is dropped while held, so delays only one walk.
	fresh [2]int
	era   int // how often it has walked
	// outermost is that of the first with statement. What was dropped before it may want that lock, so
	// the objects up to the serial outerSerial are spared.
	outermost   *LockHold
	outerSerial int
}

func (l *heldLocks) anyFresh() bool { return l.fresh != [2]int{} }

func (l *heldLocks) noteWalk() { l.fresh, l.era = [2]int{}, l.era+1 }

// Take says that t has taken the lock.
func (h *LockHold) Take(t *Thread, kind HoldKind) {
	l := &t.maker.locks
	*h = LockHold{l, l.era, kind}
	l.fresh[kind]++
	if kind == ByWith && l.outermost == nil && t.frame.generator == nil { // a generator may never go on
		l.outermost, l.outerSerial = h, t.serial
	}
}

// Drop undoes [LockHold.Take], if there was one.
func (h *LockHold) Drop() {
	l := h.holder
	if h.holder = nil; l == nil {
		return
	}
	if h.era == l.era {
		l.fresh[h.kind]--
	}
	if l.outermost == h {
		l.outermost, l.outerSerial = nil, 0
	}
}

// IsBy reports whether t holds the lock.
func (h *LockHold) IsBy(t *Thread) bool { return h.holder == &t.maker.locks }

// putsOffForLock reports whether a walk that is due should wait for the thread to release its locks.
func (t *Thread) putsOffForLock() bool {
	const times = 16
	garbageTimes := int64(times)
	if t.maker.locks.fresh[ByWith] == 0 {
		garbageTimes = 2
	}
	return t.maker.locks.anyFresh() && t.unexamined < times*t.enough() && t.garbage < garbageTimes*t.enoughGarbage()
}

// WaitOrCollect is for a wait that a finalizer might end. It repeats attempt, which may take as long as
// it is told, until that succeeds or the time runs out. It collects at once if nothing else could end the
// wait, and otherwise at growing intervals. At exit it gives up a wait that may never end.
func (s *Script) WaitOrCollect(timeout time.Duration, attempt func(timeout time.Duration) bool) bool {
	t := s.T
	switch {
	case t.isEnding && timeout == Forever:
		if len(t.threads) > 1 && attempt(longestAtExit) {
			return true
		}
		s.Raise(PythonFinalizationError, "cannot acquire lock at interpreter finalization")
		return false
	case len(t.threads) == 1 && timeout == Forever:
		s.Fail(t.collectWhileBlocked())
	}
	for pause := time.Second; s.Err == nil && (timeout == Forever || timeout > pause); pause *= 2 {
		start := time.Now()
		if attempt(pause) {
			return true
		}
		holdsLock := t.maker.locks.anyFresh() || t.maker.locks.outermost != nil
		if s.Err == nil && !holdsLock && (t.maker.left.objects > 0 || time.Now().After(t.restedAt)) {
			s.Fail(t.collectWhileBlocked())
		}
		if timeout != Forever {
			timeout = max(timeout-time.Since(start), 0)
		}
	}
	return s.Err == nil && attempt(timeout)
}

func (t *Thread) collectWhileBlocked() error {
	const restPerWork = 30
	if t.AutoCollectOff || !t.watchesAny() {
		return nil
	}
	start := time.Now()
	_, err := t.collect(max(t.hiddenUpTo(1), t.hiddenByOthers()), ownGarbage)
	t.restedAt = time.Now().Add(restPerWork * time.Since(start))
	return err
}
