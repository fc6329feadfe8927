package vm

import (
	"math"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"github.com/pyc/pyc/vm/internal/core"
)

// A heapLimit backs up the memory limit in a process that runs nothing else. The
// size of Go's heap also shows what a built-in holds out of the interpreter's sight.
type heapLimit struct {
	ceiling uint64        // the live size at which the program is stopped
	ballast atomic.Uint64 // of the heap's size, and not real
	isOver  atomic.Bool
	thread  *core.Thread
}

// newHeapLimit returns nil if the interpreter has no memory limit.
func newHeapLimit(t *core.Thread) *heapLimit {
	if t.Limits.Memory <= 0 || t.Limits.Memory >= math.MaxInt64/4 {
		return nil
	}
	l := &heapLimit{ceiling: 2*uint64(t.Limits.Memory) + heapFloor, thread: t}
	check := t.OnPoll
	t.OnPoll = func() error {
		if l.isOver.Load() {
			return core.ErrMemoryLimit
		}
		return check()
	}
	l.setBallast(0)
	return l
}

func (l *heapLimit) setBallast(size uint64) {
	if l != nil {
		l.ballast.Store(size)
		debug.SetMemoryLimit(int64(l.ceiling + heapFloor + size))
	}
}

// note takes the live size after a collection.
func (l *heapLimit) note(live uint64) {
	if live > l.ceiling {
		l.isOver.Store(true)
		l.thread.Wake()
	}
}

// watch is for the built-in that neither reports its memory nor checks the limits.
// It calls abort if the heap goes on growing after the program was told to stop.
func (l *heapLimit) watch(done <-chan struct{}, abort func()) {
	alarming := l.ceiling + 2*heapFloor
	net := func(size uint64) uint64 { return size - min(size, l.ballast.Load()) }
	watchHeap(done, func(size uint64) {
		if net(size) < alarming {
			return
		}
		runtime.GC()
		live := net(heapSize())
		if live >= alarming {
			abort()
		}
		l.note(live)
	})
}
