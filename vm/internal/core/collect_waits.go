package core

import "time"

// A dropped object may hold what a thread waits for, as a generator can hold a lock. But a finalizer that runs in the
// middle of a wait can take what the wait was for. So it is a last resort, for when all the threads wait without a timeout.

// waits is what the collector knows of the waits for locks, queues and threads that have no timeout.
type waits struct {
	waiting  int // threads
	begun    int
	walkedAt int // how many had begun at the last walk in one
}

// A Receiver waits for a value from a channel, as [Thread.Receive] does, but may give up early.
type Receiver func(from <-chan struct{}) (bool, error)

// WaitOrCollect is for a wait that a finalizer might end. attempt waits with the Receiver that it gets, and reports
// success. If no thread can go on, it is repeated after a collection. At exit, a wait that may never end raises.
func (s *Script) WaitOrCollect(timeout time.Duration, attempt func(Receiver) bool) bool {
	t := s.T
	within := func(timeout time.Duration) Receiver {
		return func(from <-chan struct{}) (bool, error) { return t.Receive(from, timeout) }
	}
	switch {
	case timeout != Forever, t.stage == closing && len(t.threads) > 1: // a finalizer has started those
		return attempt(within(timeout))
	case t.stage != underWay:
		if t.stage == ending && attempt(within(longestAtExit)) {
			return true
		}
		s.Raise(PythonFinalizationError, "cannot acquire lock at interpreter finalization")
		return false
	}
	t.waits.begun++
	triedAt := 0
	for !attempt(func(from <-chan struct{}) (bool, error) { return t.receiveUnlessStuck(from, triedAt) }) {
		if s.Err != nil {
			return false
		}
		triedAt, t.waits.walkedAt = t.waits.begun, t.waits.begun
		spared := max(t.hiddenUpTo(1), t.hiddenByOthers())
		if locks := &t.maker.locks; locks.outermost != nil && locks.outermost.IsBy(t) {
			spared = max(spared, locks.outerSerial)
		}
		if _, err := t.collect(spared, ownGarbage); err != nil {
			s.Fail(err)
			return false
		}
	}
	return true
}

func (t *Thread) receiveUnlessStuck(from <-chan struct{}, triedAt int) (bool, error) {
	mayHelp := func() bool {
		isWorthAWalk := t.waits.walkedAt != t.waits.begun || t.maker.left.objects > 0
		return triedAt != t.waits.begun && isWorthAWalk && t.watchesAny() && !t.AutoCollectOff
	}
	if len(t.threads) == 1 && mayHelp() {
		return false, nil
	}
	t.waits.waiting++
	for {
		// A thread that has been served still counts until it wakes, so nothing must have happened for a while.
		begun, threads := t.waits.begun, len(t.threads)
		done, err := t.Receive(from, time.Second)
		isStuck := t.waits.begun == begun && len(t.threads) == threads && t.waits.waiting == threads
		if done || err != nil || isStuck && mayHelp() {
			t.waits.waiting--
			return done, err
		}
	}
}
