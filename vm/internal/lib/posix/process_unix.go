//go:build unix

package posix

import (
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func statusFunc(name string, read func(unix.WaitStatus) core.Value) core.Def {
	return osconv.Func(name+"(status: int)", func(c *call) core.Value { return read(unix.WaitStatus(c.N(0))) })
}

func processFuncs() []core.Def {
	return []core.Def{
		// The three that give a number read its bits, as C does, whichever way the process ended.
		statusFunc("WCOREDUMP", func(s unix.WaitStatus) core.Value { return core.Bool(s.CoreDump()) }),
		statusFunc("WEXITSTATUS", func(s unix.WaitStatus) core.Value { return core.Int(int(s >> 8 & 0xFF)) }),
		statusFunc("WIFCONTINUED", func(s unix.WaitStatus) core.Value { return core.Bool(s.Continued()) }),
		statusFunc("WIFEXITED", func(s unix.WaitStatus) core.Value { return core.Bool(s.Exited()) }),
		statusFunc("WIFSIGNALED", func(s unix.WaitStatus) core.Value { return core.Bool(s.Signaled()) }),
		statusFunc("WIFSTOPPED", func(s unix.WaitStatus) core.Value { return core.Bool(s.Stopped()) }),
		statusFunc("WSTOPSIG", func(s unix.WaitStatus) core.Value { return core.Int(int(s >> 8 & 0xFF)) }),
		statusFunc("WTERMSIG", func(s unix.WaitStatus) core.Value { return core.Int(int(s & 0x7F)) }),
		osconv.Func("waitstatus_to_exitcode(status: int)", exitCode),
		osconv.Func("kill(pid: int, signal: int, /)", func(c *call) core.Value { return kill(c, c.N(0)) }),
		osconv.Func("killpg(pgid: int, signal: int, /)", func(c *call) core.Value { return kill(c, -c.N(0)) }),
		osconv.Func("getpgid(pid: int)", func(c *call) core.Value { return c.RawInt(func() (int, error) { return unix.Getpgid(c.N(0)) }) }),
		osconv.Func("getsid(pid: int, /)", func(c *call) core.Value { return c.RawInt(func() (int, error) { return unix.Getsid(c.N(0)) }) }),
		osconv.Func("execv(path, argv, /)", func(c *call) core.Value { return replaceProcess(c, c.T.Host.Environ()) }),
		osconv.Func("execve(path, argv, env)", func(c *call) core.Value { return replaceProcess(c, environment(c, c.Args[2])) }),
		osconv.Func("getpriority(which: int, who: int)", func(c *call) core.Value { return core.Int(priority(c, c.N(0), c.N(1))) }),
		osconv.Func("nice(increment: int, /)", func(c *call) core.Value {
			wanted := priority(c, unix.PRIO_PROCESS, 0) + c.N(0)
			c.Raw(func() error { return unix.Setpriority(unix.PRIO_PROCESS, ownID.Get(), wanted) })
			return core.Int(priority(c, unix.PRIO_PROCESS, 0))
		}),
		osconv.Func("sched_yield()", func(c *call) core.Value {
			c.T.Blocking(runtime.Gosched)
			return core.None
		}),
		// Go would answer the signal with a dump of its goroutines, so a shell takes the process over and dies of it.
		rawFunc("abort()", func(*call) error { return unix.Exec("/bin/sh", []string{"sh", "-c", "kill -ABRT $$"}, nil) }),
		rawFunc("setpgid(pid: int, pgrp: int, /)", func(c *call) error { return unix.Setpgid(c.N(0), c.N(1)) }),
		rawFunc("setpgrp()", func(*call) error { return unix.Setpgid(0, 0) }),
		rawFunc("setpriority(which: int, who: int, priority: int)", func(c *call) error {
			return unix.Setpriority(c.N(0), whose(c.N(0), c.N(1)), c.N(2))
		}),
		rawFunc("setsid()", func(*call) error {
			_, err := unix.Setsid()
			return err
		}),
		osconv.Func("wait3(options: int)", func(c *call) core.Value { return waitWithUsage(c, -1, c.N(0)) }),
		osconv.Func("wait4(pid: int, options: int)", func(c *call) core.Value { return waitWithUsage(c, c.N(0), c.N(1)) }),
		osconv.Func("system(command)", system),
		osconv.Func("wait()", func(c *call) core.Value { return c.T.NewTuple(wait(c, -1, 0, nil)) }),
		osconv.Func("waitpid(pid: int, options: int, /)", func(c *call) core.Value { return c.T.NewTuple(wait(c, c.N(0), c.N(1), nil)) }),
	}
}

func exitCode(c *call) core.Value {
	switch status := unix.WaitStatus(c.N(0)); {
	case status.Exited():
		return core.Int(status.ExitStatus())
	case status.Signaled():
		return core.Int(-int(status.Signal()))
	case status.Stopped():
		return c.Raise(core.ValueError, "process stopped by delivery of signal %d", int(status.StopSignal()))
	}
	return c.Raise(core.ValueError, "unknown wait status: %d", c.N(0))
}

func kill(c *call, pid int) core.Value {
	c.Raw(func() error { return unix.Kill(pid, syscall.Signal(c.N(1))) })
	if c.Err == nil && pid == unix.Getpid() && c.N(1) != 0 {
		// The program expects its handler to have run, but Go delivers the signal on another goroutine.
		_, c.Err = c.T.Receive(nil, 10*time.Millisecond)
	}
	return core.None
}

// wait asks again and again, since Go restarts a wait that a signal interrupts.
func wait(c *call, pid, options int, usage *unix.Rusage) (ended, status core.Value) {
	var state unix.WaitStatus
	var found int
	for pause := 50 * time.Microsecond; c.Err == nil; pause = min(2*pause, 10*time.Millisecond) {
		found = osconv.GetRaw(c, func() (int, error) { return unix.Wait4(pid, &state, options|unix.WNOHANG, usage) })
		if found != 0 || c.Err != nil || options&unix.WNOHANG != 0 {
			break
		}
		_, c.Err = c.T.Receive(nil, pause)
	}
	return core.Int(found), core.Int(int(state))
}

func waitWithUsage(c *call, pid, options int) core.Value {
	var usage unix.Rusage
	ended, status := wait(c, pid, options, &usage)
	return c.T.NewTuple(ended, status, newUsage(c.T, &usage))
}

// ownID never changes, since a Go process cannot fork.
var ownID = core.Lazy[int]{Make: unix.Getpid}

// whose names the process, since Linux takes 0 for whichever thread runs the goroutine.
func whose(which, who int) int {
	if which == unix.PRIO_PROCESS && who == 0 {
		return ownID.Get()
	}
	return who
}

func priority(c *call, which, who int) int {
	return niceness(osconv.GetRaw(c, func() (int, error) { return unix.Getpriority(which, whose(which, who)) }))
}

func environment(c *call, mapping core.Value) (environ []string) {
	c.ForEach(c.Method(mapping, "keys"), func(key core.Value) {
		name := c.Name(key)
		if name == "" || strings.Contains(name[1:], "=") {
			c.Raise(core.ValueError, "illegal environment variable name")
		}
		environ = append(environ, name+"="+c.Name(c.Item(mapping, key)))
	})
	return environ
}

// programWords returns the arguments that a program is started with.
func programWords(c *call, argv core.Value) []string {
	if argv.List() == nil && argv.Tuple() == nil {
		c.Raise(core.TypeError, "argv must be a tuple or list")
	}
	words := names(c, argv)
	if len(words) == 0 {
		c.Raise(core.ValueError, "argv must not be empty")
	} else if words[0] == "" {
		c.Raise(core.ValueError, "argv first element cannot be empty")
	}
	return words
}

func names(c *call, iterable core.Value) (all []string) {
	c.ForEach(iterable, func(item core.Value) { all = append(all, c.Name(item)) })
	return all
}

func replaceProcess(c *call, environ []string) core.Value {
	path, words := c.Path(0), programWords(c, c.Args[1])
	return c.Raw(func() error { return unix.Exec(path, words, environ) })
}

func system(c *call) core.Value {
	words := []string{"sh", "-c", c.Name(c.Args[0])}
	pid := c.RawInt(func() (int, error) {
		return syscall.ForkExec("/bin/sh", words, &syscall.ProcAttr{Env: c.T.Host.Environ(), Files: []uintptr{0, 1, 2}})
	})
	_, status := wait(c, pid.Int(), 0, nil)
	return status
}
