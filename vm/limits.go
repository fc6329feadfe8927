package vm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
)

// Limits bound what Python code may use. Zero is the default, and [Unlimited] is
// no limit. Steps, Time and Output are counted afresh for each call from the host.
type Limits struct {
	Memory    int64         // bytes of live data; 64 MiB
	Steps     int64         // calls, turns of a loop, and like work in built-ins; a billion
	Time      time.Duration // by the wall clock; 10 seconds
	Recursion int           // nested calls, whatever sys.setrecursionlimit says; 10,000
	Output    int64         // bytes written to the standard streams and to files; 16 MiB
}

// Unlimited turns off one of the [Limits].
const Unlimited = -1

func (l Limits) orDefaults() Limits {
	return Limits{
		Memory:    cmp.Or(l.Memory, 64<<20),
		Steps:     cmp.Or(l.Steps, 1e9),
		Time:      cmp.Or(l.Time, 10*time.Second),
		Recursion: cmp.Or(l.Recursion, 10_000),
		Output:    cmp.Or(l.Output, 16<<20),
	}
}

// A Resource is what one of the [Limits] bounds.
type Resource string

// The resources.
const (
	Memory    Resource = "memory"
	Steps     Resource = "step"
	Time      Resource = "time"
	Recursion Resource = "recursion"
	Output    Resource = "output"
)

// A LimitError says that Python code was stopped at a limit. No except or finally clause has seen it.
type LimitError struct {
	Resource Resource
	Limit    int64 // in the unit of its field of [Limits]
}

func (e *LimitError) Error() string {
	var limit any = e.Limit
	switch isSize := e.Resource == Memory || e.Resource == Output; {
	case e.Resource == Time:
		limit = time.Duration(e.Limit)
	case isSize && e.Limit%(1<<20) == 0:
		limit = fmt.Sprintf("%d MiB", e.Limit>>20)
	case isSize:
		limit = fmt.Sprintf("%d bytes", e.Limit)
	}
	return fmt.Sprintf("%s limit of %v exceeded", e.Resource, limit)
}

// A limiter holds an interpreter to its limits and to the contexts of its calls.
//
// A short call must not pay for a timer of its own, or for reading the clock. So
// one timer wakes the interpreter now and then, for as long as calls keep setting it.
type limiter struct {
	limits   Limits // those that are not positive are off
	thread   *core.Thread
	calls    []context.Context // of the calls that are running, the outermost first
	deadline time.Time         // zero until the outermost call is first checked
	written  int64
	audited  uint64 // what the process had allocated at the last audit
	alarm    *time.Timer
	isSet    atomic.Bool
	rangAt   atomic.Pointer[time.Time]
}

const alarmInterval = 10 * time.Millisecond

func (l *limiter) attach(t *core.Thread) {
	l.thread = t
	t.Limits = core.Limits{Steps: max(l.limits.Steps, 0), Memory: max(l.limits.Memory, 0), Depth: max(l.limits.Recursion, 0)}
	t.SetRecursionLimit(t.RecursionLimit)
	t.OnPoll, t.OnExpect = l.check, l.expect
}

func (l *limiter) begin(ctx context.Context) {
	if len(l.calls) == 0 {
		l.written, l.deadline = 0, time.Time{}
		l.thread.Restart()
	} else if !l.isSet.Load() {
		l.startClock()
	}
	if l.calls = append(l.calls, ctx); !l.isSet.Load() {
		l.setAlarm()
	}
}

// startClock sets the deadline, if there is none yet. The call's first operation may
// have been a long one, so its time counts from the alarm if that has rung.
func (l *limiter) startClock() {
	if l.limits.Time <= 0 || !l.deadline.IsZero() {
		return
	}
	start := time.Now()
	if !l.isSet.Load() {
		start = *l.rangAt.Load()
	}
	l.deadline = start.Add(l.limits.Time)
}

func (l *limiter) end() {
	last := len(l.calls) - 1
	l.calls[last], l.calls = nil, l.calls[:last]
}

// context returns that of the innermost call.
func (l *limiter) context() context.Context { return l.calls[len(l.calls)-1] }

func (l *limiter) setAlarm() {
	if l.isSet.Store(true); l.alarm != nil {
		l.alarm.Reset(alarmInterval)
		return
	}
	t := l.thread
	l.alarm = time.AfterFunc(alarmInterval, func() {
		l.rangAt.Store(new(time.Now()))
		l.isSet.Store(false)
		t.Wake()
	})
}

func (l *limiter) detach() {
	if l.thread = nil; l.alarm != nil {
		l.alarm.Stop()
	}
}

// check returns the reason why the interpreter must stop, if there is one.
func (l *limiter) check() error {
	if l.startClock(); !l.isSet.Load() {
		l.setAlarm()
		l.audit()
	}
	for _, ctx := range l.calls {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if l.limits.Time > 0 && time.Until(l.deadline) <= 0 {
		return core.ErrTimeLimit
	}
	return l.overdraft()
}

// audit has the live data measured whenever the process has allocated as much as
// the limit, in case that was a built-in's doing and it did not say so.
func (l *limiter) audit() {
	if l.limits.Memory <= 0 {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	if total := sample[0].Value.Uint64(); l.audited == 0 || total-l.audited > uint64(l.limits.Memory) && l.thread.Audit() {
		l.audited = total
	}
}

// expect fails if work that takes a time would end after a deadline.
func (l *limiter) expect(work time.Duration) error {
	if err := l.check(); err != nil {
		return err
	}
	for _, ctx := range l.calls {
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < work {
			return context.DeadlineExceeded
		}
	}
	if l.limits.Time > 0 && time.Until(l.deadline) < work {
		return core.ErrTimeLimit
	}
	return nil
}

// overdraft is the error of output that was refused, in case a built-in has dropped it.
func (l *limiter) overdraft() error {
	if l.limits.Output > 0 && l.written > l.limits.Output {
		return core.ErrOutputLimit
	}
	return nil
}

// spend counts output, and returns how much of it is within the limit.
func (l *limiter) spend(bytes int64) (int64, error) {
	if l.limits.Output <= 0 {
		return bytes, nil
	}
	if left := l.limits.Output - l.written; bytes > left {
		l.written = l.limits.Output + 1
		return max(left, 0), core.ErrOutputLimit
	}
	l.written += bytes
	return bytes, nil
}

// explain returns err as a [LimitError] or a [PanicError] if it stands for one, and otherwise as it is.
func (l *limiter) explain(err error) error {
	if p, ok := errors.AsType[*core.Panic](err); ok {
		return &PanicError{Value: p.Value, Stack: p.Stack}
	}
	switch {
	case errors.Is(err, core.ErrMemoryLimit):
		return &LimitError{Memory, l.limits.Memory}
	case errors.Is(err, core.ErrStepLimit):
		return &LimitError{Steps, l.limits.Steps}
	case errors.Is(err, core.ErrTimeLimit):
		return &LimitError{Time, int64(l.limits.Time)}
	case errors.Is(err, core.ErrDepthLimit):
		return &LimitError{Recursion, int64(l.limits.Recursion)}
	case errors.Is(err, core.ErrOutputLimit):
		return &LimitError{Output, l.limits.Output}
	}
	return err
}
