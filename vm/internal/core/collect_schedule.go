package core

// A schedule decides when a walk for garbage is due.
type schedule struct {
	sinceWalk
	patience     int64 // how much garbage calls for a walk
	settled      int64 // live bytes, when no finalizer was about to let go of any
	liveCount    int
	spared       int  // by the last walk, as a serial
	hasBacklog   bool // that walk spared much that it could not see, and more than the one before
	wasFruitless bool // it had many objects to examine, and found nearly all alive
	isCrowded    bool // garbage is taking up the memory limit, or classes or descriptors are piling up, so the next loop must collect
	tries        int  // see seeksLoop
}

// sinceWalk counts what has happened since the last walk.
type sinceWalk struct {
	unexamined  int   // objects that were watched
	garbage     int64 // bytes allocated
	descriptors int   // opened
	newClasses  int
	classSpells int   // times that a class was made after much garbage
	spellAt     int64 // the garbage at the last of those
	soughtAt    int64 // the garbage at the last long search for a loop
	isHindered  bool  // a walk was due, but would have had to spare too much
}

const (
	minPatience   = 32 << 20
	minUnexamined = 256
	minNewClasses = 1024 // more than most programs define
	// Most programs define their classes at the start. One that goes on may be dropping them, with what they hold.
	minClassSpells = 8
)

func (s *schedule) restart(spared int, hasSparedMuch bool) {
	s.hasBacklog = hasSparedMuch && spared > s.spared
	s.sinceWalk, s.spared = sinceWalk{}, spared
}

// noteClass sees to it that dead classes are found, since their bases keep them until then.
func (c *collector) noteClass(cls *Type) {
	c.serial++
	cls.class.serial = c.serial
	if c.garbage >= c.spellAt+minPatience/minClassSpells {
		c.classSpells, c.spellAt = c.classSpells+1, c.garbage
	}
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

// seeksLoop reports whether the next step should poll too. Otherwise all the polls of a
// loop may fall in its calls, or in the loops of callbacks, and none where it can collect.
func (t *Thread) seeksLoop() bool {
	const fewTries = stepsPerPoll / 32
	switch {
	case t.tries > 0:
		t.tries--
	case t.isDue(false, t.enough()) && t.garbage >= t.soughtAt+minPatience:
		t.tries, t.soughtAt = stepsPerPoll, t.garbage
	case !t.AutoCollectOff && (t.unexamined >= t.enough() || t.maker.owesWalk || t.seeksOuterLoop()):
		t.tries = fewTries
	}
	return t.tries > 0
}

func (s *schedule) seeksOuterLoop() bool { return s.isHindered || s.hasBacklog }

// enough is how many unexamined objects are worth a walk.
func (c *collector) enough() int {
	if c.wasFruitless {
		return max(minUnexamined, c.liveCount)
	}
	return max(minUnexamined, c.liveCount/4)
}

// enoughGarbage is how many allocated bytes are worth a walk.
func (s *schedule) enoughGarbage() int64 { return max(minPatience, s.patience) }

// pollInLoop is poll at the end of a loop's body, where collecting is safe too.
func (t *Thread) pollInLoop() error {
	isCrowded := t.isCrowded
	t.isCrowded = false
	err := t.poll()
	if t.owesTurn() && err == nil {
		t.giveTurn(t.hiddenUpTo(0))
	}
	if !t.seeksOuterLoop() {
		t.tries = min(t.tries, 1)
	}
	if err != nil || !t.hasBacklog && !t.isDue(isCrowded, t.enough()) {
		return err
	}
	return t.collectAfter(t.hiddenUpTo(0), isCrowded)
}

// collectAfter collects if that is worth it. It spares the objects up to a serial, and what other threads may hide.
func (t *Thread) collectAfter(spared int, isCrowded bool) (err error) {
	if t.finalizing != nil {
		return nil
	}
	spared = max(spared, t.hiddenByOthers())
	if locked := t.maker.locks.outerSerial; !isCrowded || !t.sparesTooMuch(locked) {
		spared = max(spared, locked)
	}
	reach := ownGarbage
	if isCrowded {
		reach = allGarbage
	}
	switch {
	case t.hasBacklog && spared < t.spared && !t.AutoCollectOff && !t.maker.locks.delaysBacklog():
		_, err = t.collect(spared, reach)
	case !t.isDue(isCrowded, t.enough()):
	case t.sparesTooMuch(spared), !isCrowded && t.putsOffForLock():
		t.isHindered = true
	case t.isStillDue(isCrowded):
		_, err = t.collect(spared, reach)
	default:
		t.isHindered = false
	}
	if t.seeksOuterLoop() {
		for _, other := range t.threads {
			if other != t && other.mayHide == spared {
				other.pollNext() // the loop further out is in that thread, which may take few steps
			}
		}
	}
	return err
}

func (c *collector) sparesTooMuch(spared int) bool { return c.serial-spared < c.unexamined/2 }

func (t *Thread) isDue(isCrowded bool, enough int) bool {
	mayPinMemory := t.unexamined > 0 || t.classSpells >= minClassSpells
	return !t.AutoCollectOff && (isCrowded || t.maker.owesWalk || t.unexamined >= enough || mayPinMemory && t.garbage >= t.enoughGarbage())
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
	if t.unexamined == 0 && t.classSpells == 0 && !t.isCrowded && !t.hasBacklog {
		return nil
	}
	isCrowded := t.isCrowded
	t.isCrowded = false
	return t.collectAfter(0, isCrowded)
}

// settlePatience follows a walk, and sets how much garbage calls for the next.
func (t *Thread) settlePatience(hasFinalized, heldLittle bool) {
	switch {
	case !hasFinalized:
		t.settled = t.live
	case t.live > 2*t.settled+minPatience/4:
		// Callbacks may have let go of much, such as the values of a WeakKeyDictionary. To
		// count that as live would make each wait longer than the last.
		t.live = t.walkFromRoots().bytes
		t.settled = t.live
	}
	// Garbage calls for walks since what waits to be finalized may hold much memory. So they get rarer while it does not.
	if heldLittle {
		t.patience = min(2*t.enoughGarbage(), 4*(t.live+minPatience))
	} else {
		t.patience = 4 * t.live
	}
}
