package core

// A finalizer runs long after its object was dropped. It may want a lock that was free then,
// so locks tell the collector who holds them.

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
	fresh  [2]int
	era    int // how often it has walked
	delays int // of a walk for the backlog, in this era
	// outermost is that of the first with statement. What was dropped before it may want that lock, so
	// the objects up to the serial outerSerial are spared.
	outermost   *LockHold
	outerSerial int
}

func (l *heldLocks) anyFresh() bool { return l.fresh != [2]int{} }

func (l *heldLocks) noteWalk() { l.fresh, l.era, l.delays = [2]int{}, l.era+1, 0 }

// delaysBacklog gives way in the end, since this may be the only thread that can see the backlog, and never walk otherwise.
func (l *heldLocks) delaysBacklog() bool {
	const most = 256
	l.delays++
	return l.anyFresh() && l.delays <= most
}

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
	if h.holder != nil && h.era == h.holder.era {
		h.holder.fresh[h.kind]--
	}
	h.holder = nil
}

// Exit says that t leaves a with statement on the lock. Until then it may release it and take it again, as a Condition does.
func (h *LockHold) Exit(t *Thread) {
	if l := &t.maker.locks; l.outermost == h {
		l.outermost, l.outerSerial = nil, 0
	}
}

// IsBy reports whether t holds the lock.
func (h *LockHold) IsBy(t *Thread) bool { return h.holder == &t.maker.locks }

// IsCallBy reports whether t holds the lock, and not by a with statement.
func (h *LockHold) IsCallBy(t *Thread) bool { return h.IsBy(t) && h.kind == ByCall }

// putsOffForLock reports whether a walk that is due should wait for the thread to release its locks.
func (t *Thread) putsOffForLock() bool {
	const times = 16
	garbageTimes := int64(times)
	if t.maker.locks.fresh[ByWith] == 0 {
		garbageTimes = 2
	}
	return t.maker.locks.anyFresh() && t.unexamined < times*t.enough() && t.garbage < garbageTimes*t.enoughGarbage()
}
