//go:build unix

package posix

import (
	"slices"
	"strconv"
	"syscall"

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
			if osconv.Get(c, func(h core.Host) (host.Stat, error) { return h.Fstat(fd) }); c.Err == nil {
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
