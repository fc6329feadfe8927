package vm

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/lib/pyio"
	"github.com/pyc/pyc/vm/internal/lib/signals"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A confinement is the limits and the grants of a command that is running.
type confinement struct {
	limiter
	sandbox   *host.Sandbox // nil if there is none
	roots     []*os.Root
	isStopped bool          // by a limit
	released  chan struct{} // nil if nothing waits for that
}

// newInterp makes the command's interpreter, in its sandbox and under its limits.
func (c *Command) newInterp() (*core.Thread, error) {
	var world host.Host = &host.Streams{Host: host.OS, Stdin: c.Stdin, Stdout: c.Stdout, Stderr: c.Stderr}
	bounds := &confinement{limiter: limiter{limits: c.Limits}}
	if c.bounds = bounds; c.Sandbox != nil {
		folders, roots, err := c.Sandbox.open()
		if bounds.roots = roots; err != nil {
			return nil, err
		}
		bounds.limits = c.Limits.orDefaults()
		if bounds.sandbox, err = bounds.confine(world, folders, host.Abs(host.OS, "")); err != nil {
			return nil, err
		}
		world = bounds.sandbox
	}
	t, err := core.NewInterp(library, world, cmp.Or(c.Target, target.Default()))
	if err == nil && bounds.limits != (Limits{}) {
		bounds.attach(t)
		bounds.begin(context.Background())
	}
	return t, err
}

// takeProcess tunes the Go runtime for the program, and watches the size of its heap.
func (c *Command) takeProcess(t *core.Thread) {
	policy := newHeapPolicy()
	c.bounds.released = make(chan struct{})
	if policy.govern(t, c.bounds.released); policy.limit == nil {
		return
	}
	limit := &LimitError{Memory, t.Limits.Memory}
	go policy.limit.watch(c.bounds.released, func() { os.Exit(complain(&host.Streams{Host: host.OS, Stderr: c.Stderr}, limit)) })
}

// stopAtLimit ends a program that has hit a limit, and reports whether it had. What
// the program wrote is flushed, but its finalizers and exit functions do not run.
func (c *Command) stopAtLimit(t *core.Thread, outcome error) bool {
	const grace = 100 * time.Millisecond // for a flush that is written in Python
	bounds := c.bounds
	limit, ok := errors.AsType[*LimitError](bounds.explain(outcome))
	if !ok {
		return false
	}
	bounds.isStopped = true
	t.StopThreads()
	signals.Stop(t)
	if limit.Resource != Output {
		written := bounds.written
		bounds.end()
		bounds.limits.Time = grace
		bounds.begin(context.Background())
		bounds.written, t.OnPoll = written, bounds.check
		_ = t.Guard(func() error { // the limit is the error to report
			pyio.FlushStandard(t, false)
			return osconv.FlushFiles(t)
		})
	}
	complain(&host.Streams{Host: host.OS, Stderr: c.Stderr}, limit)
	return true
}

func (bounds *confinement) release() {
	bounds.detach()
	if bounds.released != nil {
		close(bounds.released)
	}
	if bounds.sandbox != nil {
		_ = bounds.sandbox.CloseAll() // as at a process's exit
	}
	for _, root := range bounds.roots {
		_ = root.Close() // nothing is written through it
	}
}
