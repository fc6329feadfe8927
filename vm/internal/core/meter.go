package core

import (
	"errors"
	"math/bits"
	"sync"
	"sync/atomic"
)

// Limits bound what an interpreter may use. Zero means no limit.
type Limits struct {
	Steps  int64 // calls, loop iterations and the like inside built-ins
	Memory int64 // bytes of live data
}

// The errors of a limit that was hit. Python code cannot catch them.
var (
	ErrStepLimit   = errors.New("step limit exceeded")
	ErrMemoryLimit = errors.New("memory limit exceeded")
)

// A meter counts an interpreter's steps and allocations. The hot paths only
// count down a thread's fuel and allowance; poll does the rest.
type meter struct {
	Limits Limits
	// OnAllocate, if set, is called each time that some more has been allocated.
	OnAllocate func()
	unreported int64
	steps      int64
	allocated  int64 // bytes since the last walk of live objects
	live       int64 // bytes at that walk

	interrupted atomic.Bool
	mu          sync.Mutex
	interrupts  []func(*Thread) error
}

const (
	stepsPerPoll   = 4096
	bytesPerPoll   = 256 << 10
	bytesPerReport = 512 << 10
	// maxAllocation is the size from which Reserve raises MemoryError, since
	// the Go runtime ends the process if the system refuses it memory.
	maxAllocation = 1 << 35
)

// Step counts one unit of work. A built-in calls it in each loop whose length
// is not bounded by the size of its inputs, and returns its error: that is how
// limits and Ctrl-C reach it.
func (t *Thread) Step() error {
	if t.fuel--; t.fuel < 0 {
		return t.poll()
	}
	return nil
}

// Steps counts n units of work.
func (t *Thread) Steps(n int) error {
	t.fuel -= min(n, 1<<40) - 1
	return t.Step()
}

// Charge counts an allocation that is small, or no larger than data that
// exists. The constructors of this package call it.
func (t *Thread) Charge(bytes int) {
	if t.allowance -= bytes; t.allowance < 0 {
		t.pollSoon()
	}
}

func (t *Thread) pollSoon() {
	t.steps -= int64(t.fuel)
	t.fuel = 0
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
	if bytes < bytesPerPoll {
		t.Charge(int(bytes))
		return nil
	}
	if err := t.checkMemory(int64(bytes)); err != nil {
		return err
	}
	t.book(int64(bytes))
	return t.Steps(int(bytes >> 8))
}

func (t *Thread) book(bytes int64) {
	t.allocated += bytes
	t.garbage += bytes
	if t.unreported += bytes; t.unreported >= bytesPerReport && t.OnAllocate != nil {
		t.unreported = 0
		t.OnAllocate()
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
	for t.interrupted.Load() {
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

// poll settles the accounts. Steps and bytes are booked when they are handed
// out, and what is left of them is taken back here.
func (t *Thread) poll() error {
	t.steps -= int64(t.fuel)
	t.book(int64(bytesPerPoll - t.allowance))
	t.fuel, t.allowance = stepsPerPoll, bytesPerPoll
	if limit := t.Limits.Steps; limit > 0 {
		if t.steps > limit {
			t.fuel = 0
			return ErrStepLimit
		}
		t.fuel = int(min(stepsPerPoll, limit-t.steps))
	}
	if t.tracing {
		t.fuel = 0
	}
	t.steps += int64(t.fuel)
	if err := t.checkMemory(0); err != nil {
		return err
	}
	return t.CheckInterrupts()
}

// checkMemory fails if the live data and extra more bytes are over the limit.
// It walks the live objects only when what was allocated leaves that open.
func (t *Thread) checkMemory(extra int64) error {
	limit := t.Limits.Memory
	// The slack keeps a program that sits just under the limit from walking all the time.
	if limit == 0 || t.live+t.allocated+extra <= limit || t.allocated+extra < limit/8 {
		return nil
	}
	if t.measure(); t.live+extra > limit {
		return ErrMemoryLimit
	}
	return nil
}
