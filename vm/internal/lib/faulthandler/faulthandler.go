// Package faulthandler is the faulthandler module. It dumps stacks on request
// and after a timeout. Python code cannot crash the VM, so enable has nothing to catch.
package faulthandler

import (
	"fmt"
	"slices"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type call = osconv.Call

// Module defines the faulthandler module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "faulthandler", Doc: "The stacks of all threads, written straight to a file.", Funcs: []core.Def{
		osconv.Func("enable(file=None, all_threads=True)", func(c *call) core.Value {
			descriptor(c, c.Args[0])
			core.State[state](c.T).enabled = c.Err == nil
			return core.None
		}),
		osconv.Func("disable()", func(c *call) core.Value {
			st := core.State[state](c.T)
			defer func() { st.enabled = false }()
			return core.Bool(st.enabled)
		}),
		osconv.Func("is_enabled()", func(c *call) core.Value { return core.Bool(core.State[state](c.T).enabled) }),
		osconv.Func("dump_traceback(file=None, all_threads: bool = True)", func(c *call) core.Value {
			fd, text := descriptor(c, c.Args[0]), "Stack"+stack(c.T)
			if c.Args[1].Bool() {
				text = allStacks(c.T)
			}
			return write(c, fd, text)
		}),
		osconv.Func("dump_traceback_later(timeout, repeat: bool = False, file=None, exit: bool = False)", dumpLater),
		osconv.Func("cancel_dump_traceback_later()", cancel),
	}}
}

type state struct {
	enabled bool
	timer   *time.Timer
}

func descriptor(c *call, file core.Value) int {
	if file.IsNone() {
		file = c.Import("sys", "stderr")
	}
	fd := osconv.Descriptor(c.Script, file)
	if c.HasAttr(file, "flush") {
		c.Method(file, "flush")
	}
	return fd
}

func write(c *call, fd int, text string) core.Value {
	return c.Do(func(h core.Host) error {
		_, err := h.Write(fd, []byte(text))
		return err
	})
}

func stack(t *core.Thread) string {
	const maxFrames = 100
	text := " (most recent call first):\n"
	for n, frame := 0, t.Frame(0); frame != nil; n, frame = n+1, frame.Back(t) {
		if n == maxFrames {
			return text + "  ...\n"
		}
		text += fmt.Sprintf("  File \"%s\", line %d in %s\n", frame.Code().Source.Filename, frame.Line(), frame.Code().Source.Name)
	}
	return text
}

func allStacks(t *core.Thread) (text string) {
	for _, thread := range slices.Backward(t.Threads()) {
		title := "Thread"
		if thread == t {
			title = "Current thread"
		}
		text += fmt.Sprintf("\n%s %#016x%s", title, thread.Ident(), stack(thread))
	}
	return text[1:]
}

func cancel(c *call) core.Value {
	if st := core.State[state](c.T); st.timer != nil {
		st.timer.Stop()
		st.timer = nil
	}
	return core.None
}

func dumpLater(c *call) core.Value {
	timeout := osconv.Duration(c.Script, c.Args[0])
	if timeout <= 0 {
		return c.Raise(core.ValueError, "timeout must be greater than 0")
	}
	st, in, fd, repeat, exit := core.State[state](c.T), c.T.Interp, descriptor(c, c.Args[2]), c.Args[1].Bool(), c.Args[3].Bool()
	dump := func(t *core.Thread) error {
		later := &call{Script: t.Script()}
		if write(later, fd, fmt.Sprintf("Timeout (%v)!\n%s", timeout, allStacks(t))); exit {
			later.Call(later.Import("posix", "_exit"), core.Int(1))
		}
		if repeat && st.timer != nil {
			st.timer.Reset(timeout)
		}
		return nil
	}
	if cancel(c); c.Err == nil {
		st.timer = time.AfterFunc(timeout, func() { in.Interrupt(dump) })
	}
	return core.None
}
