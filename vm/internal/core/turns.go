package core

import (
	"runtime"
	"slices"
	"time"
)

// turns is the lock under which an interpreter's threads take turns. It costs
// nothing until a second thread starts.
type turns struct {
	token   chan struct{} // holds a value while no thread runs
	stopped chan struct{}
	forMain []func(*Thread) error // interrupts that came while another thread ran
}

const (
	// SwitchInterval is how long a thread waits before it asks for a turn.
	SwitchInterval = 5 * time.Millisecond
	// waitSlice is the longest that a waiting thread takes to notice an interrupt.
	waitSlice = 50 * time.Millisecond
	// Forever is the timeout of a wait that has none.
	Forever time.Duration = -1
)

// IsMain reports whether t is the interpreter's first thread.
func (t *Thread) IsMain() bool { return t == t.threads[0] }

// Threads returns the interpreter's threads. The caller must not change the slice.
func (in *Interp) Threads() []*Thread { return in.threads }

// Ident returns the number that identifies the thread.
func (t *Thread) Ident() int { return int(address(t)) }

// Go runs body on a new thread, which it returns. The caller keeps what body needs in sight of the walk.
func (t *Thread) Go(body func(*Thread)) *Thread {
	lock := State[turns](t)
	if lock.token == nil {
		lock.token, lock.stopped = make(chan struct{}, 1), make(chan struct{})
	}
	thread := t.NewThread()
	go func() {
		lock.acquire(thread)
		body(thread)
		thread.maker.hasEnded = true
		thread.threads = slices.DeleteFunc(thread.threads, func(other *Thread) bool { return other == thread })
		lock.token <- struct{}{}
	}()
	return thread
}

// StopThreads ends all the other threads where they stand, without unwinding them.
func (t *Thread) StopThreads() {
	if lock := State[turns](t); lock.token != nil {
		close(lock.stopped)
		t.states = slices.DeleteFunc(t.states, func(state any) bool { _, ok := state.(*turns); return ok })
		t.threads = []*Thread{t}
	}
}

func (lock *turns) acquire(t *Thread) {
	lock.wait(t)
	t.running.Store(t)
}

func (lock *turns) wait(t *Thread) {
	select {
	case <-lock.token:
		return
	default:
	}
	ticker := time.NewTicker(SwitchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-lock.token:
			return
		case <-lock.stopped:
			t.isStopped = true
			runtime.Goexit()
		case <-ticker.C:
			if !t.interrupted.Load() {
				t.Interrupt(yieldTurn)
			}
		}
	}
}

// yieldTurn lets the thread go on for a few steps, in the hope that it can pause at the end of a
// loop's body. Anywhere else it may hold objects out of sight, which keeps other threads from collecting.
func yieldTurn(t *Thread) error {
	const mostPolls = 64
	if t.turnDueIn > 0 { // its steps are long
		t.giveTurn(t.serial)
	} else {
		t.turnDueIn = mostPolls
		t.pollNext()
	}
	return nil
}

// giveTurn lets the threads that are waiting run first.
func (t *Thread) giveTurn(mayHide int) { t.pause(mayHide, func() {}) }

func (t *Thread) owesTurn() bool { return t.turnDueIn > 0 && !t.isAtomic }

func (t *Thread) countDownTurn() {
	if t.turnDueIn--; t.turnDueIn == 0 {
		t.giveTurn(t.serial)
	} else {
		t.pollNext()
	}
}

// InterruptAtOnce is [Interp.Interrupt] for the very next step.
func (in *Interp) InterruptAtOnce(fn func(*Thread) error) {
	in.Interrupt(fn)
	in.running.Load().Wake()
}

// InterruptMain is [Interp.Interrupt] for what only the main thread may run.
func (in *Interp) InterruptMain(fn func(*Thread) error) {
	in.Interrupt(func(t *Thread) error {
		if t.IsMain() {
			return fn(t)
		}
		lock := State[turns](t)
		lock.forMain = append(lock.forMain, fn)
		return nil
	})
}

// Blocking lets other threads run during call, which must touch no Python object.
// They may collect meanwhile, so the built-in must [Thread.Keep] what it alone holds.
func (t *Thread) Blocking(call func()) { t.pause(t.hiddenWhileBlocked(), call) }

func (t *Thread) hiddenWhileBlocked() int {
	if len(t.threads) == 1 {
		return t.serial
	}
	return t.hiddenUpTo(1)
}

func (t *Thread) pause(mayHide int, call func()) {
	if t.mayHide, t.turnDueIn = mayHide, 0; len(t.threads) == 1 {
		call()
		return
	}
	lock := State[turns](t)
	lock.token <- struct{}{}
	call()
	if lock.acquire(t); t.IsMain() {
		for _, fn := range lock.forMain {
			t.InterruptMain(fn)
		}
		lock.forMain = nil
	}
}

// Wait repeats attempt, as a [Thread.Blocking] call that may take as long as it
// is told, until it succeeds, the time runs out or an interrupt raises an error.
func (t *Thread) Wait(timeout time.Duration, attempt func(patience time.Duration) bool) (done bool, err error) {
	var start time.Time
	patience := waitSlice
	if timeout != Forever {
		patience = max(min(patience, timeout), 0)
	}
	if timeout > 0 {
		start = time.Now()
	}
	mayHide := t.hiddenWhileBlocked()
	for {
		if t.pause(mayHide, func() { done = attempt(patience) }); done {
			return true, nil
		}
		if err := t.CheckInterrupts(); err != nil || patience == 0 {
			return false, err
		}
		if timeout != Forever {
			if patience = min(waitSlice, timeout-time.Since(start)); patience <= 0 {
				return false, nil
			}
		}
	}
}

// Receive waits for a value from a channel, as [Thread.Wait] waits.
func (t *Thread) Receive(from <-chan struct{}, timeout time.Duration) (bool, error) {
	select {
	case <-from:
		return true, nil
	default:
	}
	return t.Wait(timeout, func(patience time.Duration) bool {
		if patience == 0 {
			runtime.Gosched() // a thread that was just woken is not yet waiting for its turn
		}
		timer := time.NewTimer(patience)
		defer timer.Stop()
		select {
		case <-from:
			return true
		case <-timer.C:
			return false
		}
	})
}
