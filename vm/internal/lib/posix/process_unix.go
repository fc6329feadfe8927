//go:build unix

package posix

import (
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// Subprocess defines the _posixsubprocess module.
func Subprocess() *core.ModuleDef {
	return &core.ModuleDef{Name: "_posixsubprocess", Funcs: []core.Def{
		osconv.Func("fork_exec(args, executables, close_fds, pass_fds, cwd, env, p2cread: int, p2cwrite, c2pread, c2pwrite: int, "+
			"errread, errwrite: int, errpipe_read, errpipe_write: int, restore_signals, call_setsid: bool, pgid: int, "+
			"gid, extra_groups, uid, umask: int, preexec_fn, allow_vfork, /)", forkExec),
	}}
}

// The arguments of fork_exec that it uses.
const (
	argWords, argExecutables, argCloseOthers, argKept, argFolder, argEnviron = 0, 1, 2, 3, 4, 5
	argStdin, argStdout, argStderr, argErrorPipe                             = 6, 9, 11, 13
	argSession, argProcessGroup                                              = 15, 16
	argGroup, argGroups, argUser, argUmask, argHook                          = 17, 18, 19, 20, 21
)

func statusFunc(name string, read func(unix.WaitStatus) core.Value) core.Def {
	return osconv.Func(name+"(status: int)", func(c *call) core.Value { return read(unix.WaitStatus(c.N(0))) })
}

func processFuncs() []core.Def {
	return []core.Def{
		statusFunc("WCOREDUMP", func(s unix.WaitStatus) core.Value { return core.Bool(s.CoreDump()) }),
		statusFunc("WEXITSTATUS", func(s unix.WaitStatus) core.Value { return core.Int(s.ExitStatus()) }),
		statusFunc("WIFCONTINUED", func(s unix.WaitStatus) core.Value { return core.Bool(s.Continued()) }),
		statusFunc("WIFEXITED", func(s unix.WaitStatus) core.Value { return core.Bool(s.Exited()) }),
		statusFunc("WIFSIGNALED", func(s unix.WaitStatus) core.Value { return core.Bool(s.Signaled()) }),
		statusFunc("WIFSTOPPED", func(s unix.WaitStatus) core.Value { return core.Bool(s.Stopped()) }),
		statusFunc("WSTOPSIG", func(s unix.WaitStatus) core.Value { return core.Int(int(s.StopSignal())) }),
		statusFunc("WTERMSIG", func(s unix.WaitStatus) core.Value { return core.Int(int(s.Signal())) }),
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
			c.Raw(func() error { return unix.Setpriority(unix.PRIO_PROCESS, unix.Getpid(), wanted) })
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
		found = c.RawInt(func() (int, error) { return unix.Wait4(pid, &state, options|unix.WNOHANG, usage) }).Int()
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

// whose names the process, since Linux takes 0 for whichever thread runs the goroutine.
func whose(which, who int) int {
	if which == unix.PRIO_PROCESS && who == 0 {
		return unix.Getpid()
	}
	return who
}

func priority(c *call, which, who int) int {
	return niceness(ask(c, func() (int, error) { return unix.Getpriority(which, whose(which, who)) }))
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

// forkExec starts a process. It raises a failure to start at once, so it has
// no use for the pipe through which CPython's child reports one.
func forkExec(c *call) core.Value {
	if c.Args[argHook].Given() {
		return c.Raise(core.RuntimeError, "preexec_fn is not supported: a Go program cannot run code between fork and exec")
	}
	attr := &syscall.ProcAttr{Env: c.T.Host.Environ(), Files: childFiles(c), Sys: childSettings(c)}
	if c.Args[argEnviron].Given() {
		attr.Env = names(c, c.Args[argEnviron])
	}
	if c.Args[argFolder].Given() {
		about := &call{Script: c.Script, Args: c.Args}
		attr.Dir = about.Path(argFolder)
		about.Do(func(h core.Host) error { return h.Access(attr.Dir+"/.", unix.X_OK) })
	}
	words, executables := names(c, c.Args[argWords]), names(c, c.Args[argExecutables])
	program := &call{Script: c.Script, Args: []core.Value{c.Item(c.Args[argWords], core.Int(0))}}
	program.Path(0)
	return program.RawInt(func() (int, error) {
		if mask := c.N(argUmask); mask >= 0 {
			defer unix.Umask(unix.Umask(mask))
		}
		return startFirst(c.T.Host, executables, words, attr)
	})
}

// startFirst starts the first of the executables that can be started.
func startFirst(h core.Host, executables, words []string, attr *syscall.ProcAttr) (int, error) {
	var failure error = syscall.ENOENT
	for _, path := range executables {
		if len(executables) > 1 && filepath.IsAbs(path) && !host.IsKind(h, path, host.Regular) {
			continue
		}
		pid, err := syscall.ForkExec(path, words, attr)
		if err == nil {
			return pid, nil
		}
		if errors.Is(failure, syscall.ENOENT) {
			failure = err
		}
	}
	return 0, failure
}

// closed stands for a descriptor that a child does not get.
const closed = ^uintptr(0)

// childFiles returns, for each descriptor of the child, the one that it copies.
func childFiles(c *call) []uintptr {
	files := []uintptr{0, 1, 2}
	for fd, arg := range []int{argStdin, argStdout, argStderr} {
		if c.N(arg) >= 0 {
			files[fd] = uintptr(c.N(arg))
		} else if _, err := c.T.Host.Fstat(fd); err != nil {
			files[fd] = closed
		}
	}
	closesOthers := c.Truth(c.Args[argCloseOthers])
	for _, fd := range inheritable(c) {
		for len(files) <= fd {
			files = append(files, closed)
		}
		if !closesOthers {
			files[fd] = uintptr(fd)
		}
	}
	c.ForEach(c.Args[argKept], func(item core.Value) {
		if fd := c.Int(item); fd > 2 && fd != c.N(argErrorPipe) {
			if get(c, func(h core.Host) (host.Stat, error) { return h.Fstat(fd) }); c.Err == nil {
				files = append(files, slices.Repeat([]uintptr{closed}, max(fd+1-len(files), 0))...)
				files[fd] = uintptr(fd)
			}
		}
	})
	return files
}

// inheritable returns the descriptors beyond the standard streams that a child gets unless they are closed for it.
func inheritable(c *call) (fds []int) {
	c.Raw(func() error {
		entries, _ := c.T.Host.ReadDir("/dev/fd") // without it, they stay open
		for _, entry := range entries {
			if fd, _ := strconv.Atoi(entry.Name()); fd > 2 && inherited(fd) != closed {
				fds = append(fds, fd)
			}
		}
		return nil
	})
	return fds
}

func childSettings(c *call) *syscall.SysProcAttr {
	settings := &syscall.SysProcAttr{Setsid: c.Args[argSession].Bool(), Setpgid: c.N(argProcessGroup) >= 0, Pgid: max(c.N(argProcessGroup), 0)}
	user, group, groups := c.Args[argUser], c.Args[argGroup], c.Args[argGroups]
	if !user.Given() && !group.Given() && !groups.Given() {
		return settings
	}
	who := &syscall.Credential{Uid: uint32(unix.Getuid()), Gid: uint32(unix.Getgid()), NoSetGroups: !groups.Given()}
	if user.Given() {
		who.Uid = uint32(c.Int(user))
	}
	if group.Given() {
		who.Gid = uint32(c.Int(group))
	}
	if groups.Given() {
		c.ForEach(groups, func(id core.Value) { who.Groups = append(who.Groups, uint32(c.Int(id))) })
	}
	settings.Credential = who
	return settings
}
