package pyos

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A globber yields the paths that match a pattern, and lists a folder only when it gets to it.
type globber struct {
	core.Object
	pattern     []namePattern // it ends in an empty one if only folders are wanted
	listsAlways bool          // a name with no wildcard is looked for in a listing too, to find its real case
	followLinks bool          // under anyFolders
	pending     []lead        // the last is next
}

var globberType = core.Plan("pathlib._Globber", core.Struct[globber], &core.ObjectType, 0)

func defineGlobber() {
	globberType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextMatch}})
}

// A lead is a path that matches the start of the pattern.
type lead struct {
	path     string
	matched  int  // parts of the pattern
	exists   bool // it comes from a listing
	descends bool // the next part is anyFolders, and only what is below the path is left to try
}

func glob(c *call, args []core.Value) core.Value {
	self := args[0]
	p, written := pureOf(c, self), c.Text(segmentText(c, args[1]))
	pattern := p.parse(written)
	if pattern.drive+pattern.root != "" {
		return c.Raise(core.NotImplementedError, "Non-relative patterns are unsupported")
	} else if pattern.rest == "" {
		return c.Raise(core.ValueError, "Unacceptable pattern: %s", derive(c, self, args[1]))
	}
	names := slices.CompactFunc(p.names(hostPath(c, c.Str(pattern.rest))), func(a, b string) bool { return a == anyFolders && b == anyFolders })
	if strings.HasSuffix(written, "/") {
		names = append(names, "")
	}
	g := core.New[globber](c.T, globberType)
	g.pattern, g.listsAlways, g.followLinks = compile(names, p.ignoresCase(c, args[2])), args[2].Given(), c.Truth(args[3])
	g.pending = []lead{{path: hostPath(c, self)}}
	if c.Catch(core.ValueError) { // no file can have such a name
		g.pending = nil
	}
	return c.Run("map", c.Attr(self, "_from_parsed_string"), g.Value())
}

func nextMatch(t *core.Thread, self core.Value) (core.Value, error) {
	g, s := core.As[globber](self), t.BorrowScript()
	for len(g.pending) > 0 && s.Err == nil {
		at := g.pending[len(g.pending)-1]
		g.pending = g.pending[:len(g.pending)-1]
		if s.Fail(t.Step()); at.matched < len(g.pattern) {
			g.advance(s, at)
		} else if at.exists || exists(t, at.path) {
			return s.Return(osconv.Text(t, at.path))
		}
	}
	return s.Return(core.Value{})
}

func exists(t *core.Thread, path string) bool {
	_, err := t.Host.Stat(path, false)
	return err == nil
}

func isFolder(t *core.Thread, path string, entry fs.DirEntry, followLinks bool) bool {
	return entry.IsDir() || followLinks && entry.Type()&fs.ModeSymlink != 0 && host.IsKind(t.Host, path, host.Directory)
}

// advance tries the next part of the pattern on a lead.
func (g *globber) advance(s *core.Script, at lead) {
	part, next := g.pattern[at.matched], at.matched+1
	switch {
	case part.source == anyFolders && !at.descends:
		g.pending = append(g.pending, lead{at.path, at.matched, at.exists, true}, lead{posix.join(at.path, ""), next, at.exists, false})
		return
	case part.source == "" || part.source == "..":
		g.pending = append(g.pending, lead{path: posix.join(at.path, part.source), matched: next, exists: at.exists})
		return
	case !g.listsAlways && !strings.ContainsAny(part.source, "*?["):
		g.pending = append(g.pending, lead{path: posix.join(at.path, part.source), matched: next})
		return
	}
	var found []lead
	entries, _ := s.T.Host.ReadDir(at.path) // what cannot be listed holds no match
	for _, entry := range entries {
		if !at.descends && !part.matches(s, entry.Name()) {
			continue
		}
		path, isLast := posix.join(at.path, entry.Name()), next == len(g.pattern)
		s.T.Charge(len(path))
		opens := (at.descends || !isLast) && isFolder(s.T, path, entry, !at.descends || g.followLinks)
		if opens || isLast {
			found = append(found, lead{path: path, matched: next, exists: true})
		}
		if opens && at.descends {
			g.pending = append(g.pending, lead{path, at.matched, true, true})
		}
	}
	slices.Reverse(found)
	g.pending = append(g.pending, found...)
}
