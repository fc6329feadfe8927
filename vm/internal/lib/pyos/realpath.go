package pyos

import (
	"cmp"
	"strings"
	"syscall"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A resolver follows the symbolic links in a path.
type resolver struct {
	*call
	path
	strict   core.Value
	resolved map[string]string // where each link leads; "" while it is being followed
}

func realPath(c *call, args []core.Value) core.Value {
	p := pathOf(c, args[0])
	r := resolver{c, p, args[1], map[string]string{}}
	return p.with(c, p.fromHost(c, r.follow("", hostPath(c, p.with(c, posix.anchored(c, p))))))
}

// note fails with an error about a file, if there is one and it matters.
func (r *resolver) note(err error, file string) {
	if err != nil && r.Truth(r.strict) {
		missingIsFine := r.strict == r.Global("ALLOW_MISSING")
		r.Fail(osconv.Error(r.T, err, r.with(r.call, r.fromHost(r.call, file))))
		if missingIsFine {
			r.Catch(core.FileNotFoundError)
		}
	}
}

// follow returns where a path leads from a folder that has no links in it. A link that leads to itself stays.
func (r *resolver) follow(at, p string) string {
	if !r.Enter(" while resolving a path") {
		return at
	}
	defer r.T.Leave()
	if strings.HasPrefix(p, "/") {
		at = "/"
	}
	names := strings.Split(p, "/")
	for i, name := range names {
		switch {
		case !r.Going():
			return at
		case name == "..":
			at, _ = posix.split(at)
		case name != "" && name != ".":
			j := joiner{syntax: posix}
			j.addWithin(r.call, at)
			j.addWithin(r.call, name)
			at = r.step(at, j.String(), i < len(names)-1)
		}
	}
	return at
}

func (r *resolver) step(folder, next string, hasMore bool) string {
	status, err := r.T.Host.Stat(next, false)
	if err == nil && hasMore && !status.Is(host.Directory) && !status.Is(host.Symlink) {
		err = syscall.ENOTDIR
	}
	if r.note(err, next); err != nil || !status.Is(host.Symlink) {
		return next
	}
	if known, isMet := r.resolved[next]; isMet {
		if known == "" {
			r.note(syscall.ELOOP, next)
		}
		return cmp.Or(known, next)
	}
	target, err := r.T.Host.Readlink(next)
	if r.note(err, next); err != nil {
		return next
	}
	r.resolved[next] = ""
	r.resolved[next] = r.follow(folder, target)
	return r.resolved[next]
}
