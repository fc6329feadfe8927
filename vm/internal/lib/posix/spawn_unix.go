//go:build unix

package posix

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// The file actions of posix_spawn.
const (
	spawnOpen = iota
	spawnClose
	spawnDup
)

const spawnParameters = "(path, argv, env, /, *, file_actions=None, setpgroup=?, resetids: bool = False, setsid: bool = False, " +
	"setsigmask=?, setsigdef=?, scheduler=None)"

func spawnFuncs() []core.Def {
	return []core.Def{
		osconv.Func("posix_spawn"+spawnParameters, func(c *call) core.Value { return spawn(c, []string{c.Path(0)}) }),
		osconv.Func("posix_spawnp"+spawnParameters, func(c *call) core.Value { return spawn(c, onSearchPath(c, c.Path(0))) }),
	}
}

// onSearchPath returns the places where a program with a name may be.
func onSearchPath(c *call, name string) []string {
	if strings.Contains(name, "/") {
		return []string{name}
	}
	paths := filepath.SplitList(c.T.Host.Getenv("PATH"))
	for i, folder := range paths {
		paths[i] = filepath.Join(folder, name)
	}
	return paths
}

// spawn starts a process. Go gives every child the default action for each signal, which is what setsigdef asks for.
func spawn(c *call, executables []string) core.Value {
	env, actions, group, resetIDs, session := c.Args[2], c.Args[3], c.Args[4], c.Args[5], c.Args[6]
	if c.Len(c.Args[7].Or(core.EmptyStr)) > 0 || c.Args[9].Given() {
		return c.Raise(core.NotImplementedError, "posix_spawn: setsigmask and scheduler are unavailable on this platform")
	}
	words, attr := programWords(c, c.Args[1]), &syscall.ProcAttr{Env: c.T.Host.Environ(), Sys: &syscall.SysProcAttr{Setsid: session.Bool()}}
	if env.Given() {
		attr.Env = environment(c, env)
	}
	if !group.Absent() {
		attr.Sys.Setpgid, attr.Sys.Pgid = true, c.Int(group)
	}
	if resetIDs.Bool() {
		attr.Sys.Credential = &syscall.Credential{Uid: uint32(unix.Getuid()), Gid: uint32(unix.Getgid()), NoSetGroups: true}
	}
	files := &childTable{files: []uintptr{0, 1, 2}}
	defer files.release()
	if actions.Given() {
		c.ForEach(actions, func(action core.Value) { files.apply(c, action) })
	}
	attr.Files = files.files
	return c.RawInt(func() (int, error) { return startFirst(c.T.Host, executables, words, attr) })
}

// A childTable works out, before a child starts, what its file actions would leave it with.
type childTable struct {
	files  []uintptr
	opened []int
}

func (table *childTable) apply(c *call, action core.Value) {
	const mostDescriptors = 1 << 20
	var parts []core.Value
	if action.Tuple() != nil {
		parts = action.Tuple().Items
	}
	if len(parts) == 0 || !parts[0].IsSmallInt() || len(parts) != map[int]int{spawnOpen: 5, spawnClose: 2, spawnDup: 3}[parts[0].Int()] {
		c.Raise(core.TypeError, "Each file_actions element must be a tuple of an action and its arguments")
		return
	}
	fd, source := c.Int(parts[1]), closed
	switch parts[0].Int() {
	case spawnOpen:
		path, flags, mode := c.Name(parts[2]), c.Int(parts[3]), uint32(c.Int(parts[4]))
		if opened := osconv.GetRaw(c, func() (int, error) { return c.T.Host.Open(path, flags, mode) }); c.Err == nil {
			table.opened, source = append(table.opened, opened), uintptr(opened)
		}
	case spawnDup:
		if source = uintptr(fd); fd >= 0 && fd < len(table.files) {
			source = table.files[fd]
		}
		fd = c.Int(parts[2])
	}
	if fd < 0 || fd >= mostDescriptors {
		c.Raw(func() error { return unix.EBADF })
		return
	}
	for next := len(table.files); next <= fd; next++ {
		table.files = append(table.files, inherited(next))
	}
	table.files = slices.Replace(table.files, fd, fd+1, source)
}

// inherited returns what a child has under a number if nothing is done about it.
func inherited(fd int) uintptr {
	if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err != nil || flags&unix.FD_CLOEXEC != 0 {
		return closed
	}
	return uintptr(fd)
}

func (table *childTable) release() {
	for _, fd := range table.opened {
		_ = unix.Close(fd) // nothing was written here
	}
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
