package core

import (
	"errors"
	"math/bits"
	"sync"
	"sync/atomic"
	"time"
)

// Limits bound what an interpreter may use. Zero means no limit.
type Limits struct {
	Steps  int64 // calls, loop iterations and the like inside built-ins
	Memory int64 // bytes of live data
	Depth  int   // nested calls, whatever the recursion limit is set to
}

// The errors of a limit that was hit. Python code cannot catch them.
var (
	ErrStepLimit   = errors.New("step limit exceeded")
	ErrMemoryLimit = errors.New("memory limit exceeded")
	ErrDepthLimit  = errors.New("recursion limit exceeded")
	ErrTimeLimit   = errors.New("time limit exceeded")
	ErrOutputLimit = errors.New("output limit exceeded")
)

// A meter counts an interpreter's steps and allocations. The hot paths only
// count down a thread's fuel and allowance; poll does the rest.
type meter struct {
	Limits Limits
	// OnAllocate, if set, is called each time that some more has been allocated, and
	// before a large allocation with its size.
	OnAllocate func(coming int64)
	// OnPoll, if set, is asked now and then whether to go on, and soon after [Thread.Wake].
	OnPoll func() error
	// OnExpect, if set, is asked whether there is time for work that cannot be interrupted.
	OnExpect   func(time.Duration) error
	unreported int64
	steps      int64
	allocated  int64 // bytes since the last walk of live objects
	live       int64 // bytes at that walk
	// isSwollen says that call after call has gone on adding to data that was over the
	// limit. Python code is then stopped at once, until the host lets go of some.
	isSwollen  bool
	isAuditDue bool
	nextAudit  time.Time // the earliest

	interrupted atomic.Bool
	mu          sync.Mutex
	interrupts  []func(*Thread) error
}

const (
	stepsPerPoll   = 4096
	bytesPerStep   = 256
	bytesPerPoll   = 256 << 10
	bytesPerReport = 512 << 10
	auditsApart    = 30 // in the durations of one
	// maxAllocation is the size from which Reserve raises MemoryError, since
	// the Go runtime ends the process if the system refuses it memory.
	maxAllocation = 1 << 35
)

// Step counts one unit of work. A built-in calls it in each loop whose length
// is not bounded by the size of its inputs, and returns its error: that is how
// limits and Ctrl-C reach it.
func (t *Thread) Step() error {
	if t.fuel--; t.fuel < 0 || t.woken.Load() {
		return t.poll()
	}
	return nil
}

// Steps counts n units of work.
func (t *Thread) Steps(n int) error {
	t.fuel -= min(n, 1<<40) - 1
	return t.Step()
}

// Expect announces work that cannot be interrupted, and that takes about so many
// nanoseconds. It fails if the work would outlast the time that is left.
func (t *Thread) Expect(nanoseconds float64) error {
	if t.OnExpect == nil || nanoseconds < float64(time.Millisecond) {
		return nil
	}
	return t.OnExpect(time.Duration(min(nanoseconds, 1<<62)))
}

// Charge counts an allocation that is small, or no larger than data that
// exists. The constructors of this package call it.
func (t *Thread) Charge(bytes int) {
	if t.allowance -= bytes; t.allowance < 0 {
		t.pollSoon()
	}
}

// pollNext has the next step poll.
func (t *Thread) pollNext() {
	t.steps -= int64(t.fuel)
	t.fuel = 0
}

func (t *Thread) pollSoon() {
	if t.pollNext(); t.Limits.Memory > 0 {
		t.Wake()
	}
}

// Wake has the thread check its limits after the operation that it is in. Steps
// alone would not do: one can scan a huge string, and code with no loop takes
// none. Any goroutine may call it.
func (t *Thread) Wake() { t.woken.Store(true) }

// Restart starts the count of steps again, for a new call from the host.
func (t *Thread) Restart() {
	if t.isSwollen {
		t.Wake()
	}
	if t.fuel = max(t.fuel, 0); t.Limits.Steps > 0 {
		t.fuel = int(min(int64(t.fuel), t.Limits.Steps))
	}
	t.steps = int64(t.fuel)
}

// SetRecursionLimit is sys.setrecursionlimit, which cannot lift Limits.Depth.
func (t *Thread) SetRecursionLimit(n int) {
	if t.RecursionLimit = n; t.Limits.Depth > 0 {
		t.RecursionLimit = min(n, t.Limits.Depth)
	}
	for _, thread := range t.threads {
		thread.dropFramesPastLimit()
	}
}

// Reserve counts count*size bytes before they are allocated, and fails if they
// are too many. Call it when Python code chooses the size.
func (t *Thread) Reserve(count, size int) error {
	high, bytes := bits.Mul64(uint64(max(count, 0)), uint64(size))
	if high != 0 || bytes >= maxAllocation {
		if t.Limits.Memory > 0 {
			return ErrMemoryLimit
		}
		return MemoryError.New()
	}
	if bytes >= minHold && t.Limits.Memory > 0 {
		if err := t.hold(int64(bytes)); err != nil {
			return err
		}
	}
	return t.reserve(int64(bytes))
}

func (t *Thread) reserve(bytes int64) error {
	if bytes < bytesPerPoll {
		if t.Charge(int(bytes)); t.woken.Load() {
			return t.checkBetweenSteps()
		}
		return nil
	}
	if err := t.checkMemory(bytes); err != nil {
		return err
	}
	t.book(bytes, bytes)
	return t.Steps(int(bytes / bytesPerStep))
}

// book counts bytes, of which some are still to be allocated.
func (t *Thread) book(bytes, coming int64) {
	t.allocated += bytes
	t.garbage += bytes
	if t.unreported += bytes; t.unreported >= bytesPerReport && t.OnAllocate != nil {
		t.unreported = 0
		t.dropStale(firstChunkSize)
		t.OnAllocate(coming)
	}
}

// Interrupt asks the interpreter to call fn soon, between two steps, and to
// raise its error there. Any goroutine may call it.
func (in *Interp) Interrupt(fn func(*Thread) error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.interrupts = append(in.interrupts, fn)
	in.interrupted.Store(true)
}

// CheckInterrupts runs what Interrupt has queued. A built-in that blocks calls
// it when it wakes.
func (t *Thread) CheckInterrupts() error {
	if err := t.checkWithHost(); err != nil {
		return err
	}
	return t.runInterrupts()
}

func (t *Thread) checkWithHost() error {
	if t.OnPoll == nil {
		return nil
	}
	return t.OnPoll()
}

func (t *Thread) runInterrupts() error {
	for t.interrupted.Load() && !t.isAtomic {
		t.mu.Lock()
		fn := t.interrupts[0]
		t.interrupts = t.interrupts[1:]
		t.interrupted.Store(len(t.interrupts) > 0)
		t.mu.Unlock()
		if err := fn(t); err != nil {
			return err
		}
	}
	return nil
}

func (t *Thread) poll() error {
	if err := t.checkLimits(); err != nil {
		return err
	}
	err := t.runInterrupts()
	if t.owesTurn() {
		t.countDownTurn()
	}
	return err
}

// checkBetweenSteps is what a thread does when it is woken. It runs no Python
// code, and leaves the interrupts and the collector to the next step.
func (t *Thread) checkBetweenSteps() error {
	err := t.checkLimits()
	t.pollNext()
	return err
}

// checkLimits settles the accounts. Steps and bytes are booked when they are
// handed out, and what is left of them is taken back here.
func (t *Thread) checkLimits() error {
	t.woken.Store(false)
	if err := t.checkWithHost(); err != nil {
		return err
	}
	t.steps -= int64(t.fuel)
	t.book(int64(bytesPerPoll-t.allowance), 0)
	t.fuel, t.allowance = stepsPerPoll, bytesPerPoll
	if limit := t.Limits.Steps; limit > 0 {
		if t.steps > limit {
			t.fuel = 0
			return ErrStepLimit
		}
		t.fuel = int(min(stepsPerPoll, limit-t.steps))
	}
	if t.tracing || t.isCrowded || t.seeksLoop() {
		t.fuel = 0
	}
	t.steps += int64(t.fuel)
	return t.checkMemory(0)
}

// Audit has the next poll measure the live data, whatever was counted. It declines
// if that would take more than a small share of the time.
func (t *Thread) Audit() bool {
	t.isAuditDue = t.live <= t.Limits.Memory && time.Now().After(t.nextAudit)
	return t.isAuditDue
}

// checkMemory fails if the live data and extra more bytes are over the limit.
// It walks the live objects only when what was allocated leaves that open.
func (t *Thread) checkMemory(extra int64) error {
	limit := t.Limits.Memory
	// The slack keeps a program that sits just under the limit from walking all the
	// time. One that is over it gets only enough to delete something.
	slack := limit / 8
	if t.live > limit {
		slack = min(slack, bytesPerPoll)
	}
	if limit == 0 || !t.isSwollen && !t.isAuditDue && (t.live+t.allocated+extra <= limit || t.allocated+extra < slack) {
		return nil
	}
	wasOver, start := t.live > limit, time.Now()
	pending := t.measure()
	t.isAuditDue, t.nextAudit = false, start.Add(auditsApart*time.Since(start))
	t.isCrowded, t.isSwollen = pending > limit/8, wasOver && t.live/2 > limit
	if t.live+extra > limit || pending > limit {
		return ErrMemoryLimit
	}
	return nil
}
