package pyos

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/outline"
)

var (
	//go:embed genericpath.py
	genericSource string
	//go:embed path.py
	pathSource string // what posixpath and ntpath declare alike
	//go:embed posixpath.py
	posixSource string
	//go:embed ntpath.py
	windowsSource string
)

// GenericPath defines the genericpath module.
func GenericPath() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "genericpath", Source: genericSource, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{"_kind": kindOf, "commonprefix": commonPrefix}
	}})
}

// Path defines the posixpath module.
func Path() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "posixpath", Source: posixSource, More: []string{pathSource}, Lazy: true, Bodies: func() outline.Bodies {
		bodies := posix.bodies()
		bodies["expanduser"], bodies["expandvars"] = rewrite(expandUser), rewrite(expandVariables)
		bodies["ismount"], bodies["realpath"] = isMount, realPath
		return bodies
	}})
}

// WindowsPath defines the ntpath module.
func WindowsPath() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "ntpath", Source: windowsSource, More: []string{pathSource}, Lazy: true, Bodies: func() outline.Bodies {
		bodies := windows.bodies()
		bodies["expanduser"], bodies["expandvars"] = rewrite(expandWindowsUser), rewrite(expandWindowsVariables)
		bodies["ismount"], bodies["realpath"] = isWindowsMount, bodies["abspath"]
		bodies["isreserved"] = func(c *call, args []core.Value) core.Value {
			return core.Bool(windows.hasReserved(pathOf(c, args[0]).text))
		}
		return bodies
	}})
}

func (s *syntax) bodies() outline.Bodies {
	splitDrive := func(p string) (drive, rest string) {
		drive, _, _ = s.splitRoot(p)
		return drive, p[len(drive):]
	}
	return outline.Bodies{
		"abspath":    rewrite(s.absolute),
		"basename":   rewrite(func(_ *call, p path) string { _, name := s.split(p.text); return name }),
		"commonpath": s.commonPath,
		"dirname":    rewrite(func(_ *call, p path) string { head, _ := s.split(p.text); return head }),
		"isabs":      func(c *call, args []core.Value) core.Value { return core.Bool(s.isAbsolute(pathOf(c, args[0]).text)) },
		"join":       s.joinAll,
		"normcase":   rewrite(func(_ *call, p path) string { return s.folded(p.text) }),
		"normpath":   rewrite(func(_ *call, p path) string { return s.normalize(p.text) }),
		"relpath":    s.relativePath,
		"split":      divide(s.split),
		"splitdrive": divide(splitDrive),
		"splitext":   divide(s.splitExtension),
		"splitroot": func(c *call, args []core.Value) core.Value {
			p := pathOf(c, args[0])
			drive, root, rest := s.splitRoot(p.text)
			return c.T.NewTuple(p.with(c, drive), p.with(c, root), p.with(c, rest))
		},
	}
}

// A path is the contents of a str or of bytes. The results of an operation are of the same type.
type path struct {
	text    string
	isBytes bool
}

func fsPath(c *call, v core.Value) core.Value {
	if !c.OK() {
		return core.None
	}
	return c.Check(osconv.FSPath(c.T, v))
}

func pathOf(c *call, v core.Value) path {
	if v = fsPath(c, v); v.Str() != nil {
		return path{text: v.Str().String()}
	} else if v.Bytes() != nil {
		return path{v.Bytes().S, true}
	}
	return path{}
}

func (p path) with(c *call, text string) core.Value {
	if p.isBytes {
		return c.T.NewBytes(text)
	}
	return c.T.Text(text)
}

// fromHost returns a name from the host in the form of the path's text.
func (p path) fromHost(c *call, name string) string {
	if p.isBytes {
		return name
	}
	return c.Text(osconv.Text(c.T, name))
}

// hostPath returns a path as the host takes it.
func hostPath(c *call, v core.Value) string {
	if !c.OK() {
		return ""
	}
	name, err := osconv.Path(c.T, v)
	c.Fail(err)
	return name
}

// alike returns the text of another argument of a function, which must be of the same type.
func (p path) alike(c *call, function string, v core.Value) string {
	if v.Str() == nil && v.Bytes() == nil && !c.HasAttr(v.Type().Value(), "__fspath__") {
		c.Raise(core.TypeError, "%s() argument must be str, bytes, or os.PathLike object, not '%s'", function, c.ClassName(v))
	}
	other := pathOf(c, v)
	if other.isBytes != p.isBytes {
		c.Raise(core.TypeError, "Can't mix strings and bytes in path components")
	}
	return other.text
}

//go:noinline
func rewrite(change func(c *call, p path) string) outline.Body {
	return func(c *call, args []core.Value) core.Value {
		p := pathOf(c, args[0])
		if text := change(c, p); text != p.text || !args[0].IsStr() {
			return p.with(c, text)
		}
		return args[0]
	}
}

//go:noinline
func divide(cut func(text string) (head, tail string)) outline.Body {
	return func(c *call, args []core.Value) core.Value {
		p := pathOf(c, args[0])
		head, tail := cut(p.text)
		if args[0].IsStr() && args[0].Str().IsASCII() { // which spares counting the characters
			return c.T.NewTuple(c.T.TextOfLength(head, len(head)), c.T.TextOfLength(tail, len(tail)))
		}
		return c.T.NewTuple(p.with(c, head), p.with(c, tail))
	}
}

const bytesForAStep = 64

// addWithin is add, within the limits on time and memory.
func (j *joiner) addWithin(c *call, next string) {
	if c.Fail(cmp.Or(c.T.Steps(len(next)/bytesForAStep), c.T.ReserveGrowth(len(j.text), len(next)))); c.OK() {
		if j.text == nil {
			j.text = make([]byte, 0, len(next)+32) // which mostly holds the rest too
		}
		j.add(next)
	}
}

func (s *syntax) joinAll(c *call, args []core.Value) core.Value {
	p := pathOf(c, args[0])
	j := joiner{syntax: s}
	j.addWithin(c, p.text)
	for next := range c.Each(args[1]) {
		j.addWithin(c, p.alike(c, "join", next))
	}
	return p.with(c, j.String())
}

// anchored returns a path behind the current folder, unless it is absolute.
func (s *syntax) anchored(c *call, p path) string {
	if s.isAbsolute(p.text) {
		return p.text
	}
	getter := "getcwd"
	if p.isBytes {
		getter = "getcwdb"
	}
	return s.join(pathOf(c, c.Method(c.Global("os"), getter)).text, p.text)
}

func (s *syntax) absolute(c *call, p path) string { return s.normalize(s.anchored(c, p)) }

func (s *syntax) relativePath(c *call, args []core.Value) core.Value {
	p := pathOf(c, args[0])
	start := path{".", p.isBytes}
	if p.text == "" {
		c.Raise(core.ValueError, "no path specified")
	} else if args[1].Given() {
		start.text = p.alike(c, "relpath", fsPath(c, args[1]))
	}
	drive, _, to := s.splitRoot(s.absolute(c, p))
	startDrive, _, from := s.splitRoot(s.absolute(c, start))
	if s.folded(drive) != s.folded(startDrive) {
		c.Raise(core.ValueError, "path is on mount %s, start on mount %s", p.with(c, drive), p.with(c, startDrive))
	}
	return p.with(c, cmp.Or(strings.Join(s.way(s.names(from), s.names(to)), s.sep), "."))
}

func (s *syntax) commonPath(c *call, args []core.Value) core.Value {
	paths := c.Collect(args[0])
	if len(paths) == 0 {
		return c.Raise(core.ValueError, "commonpath() arg is an empty sequence")
	}
	first := pathOf(c, paths[0])
	drive, root, rest := s.splitRoot(s.native(first.text))
	common, sameDrive, sameRoot := s.names(rest), true, true
	for _, other := range paths[1:] {
		if !c.Going() {
			return core.None
		}
		otherDrive, otherRoot, rest := s.splitRoot(first.alike(c, "commonpath", fsPath(c, other)))
		c.Fail(c.T.Steps(len(rest) / bytesForAStep))
		common = common[:s.shared(common, s.names(rest))]
		sameDrive, sameRoot = sameDrive && s.folded(drive) == s.folded(otherDrive), sameRoot && (root == "") == (otherRoot == "")
	}
	switch {
	case !sameDrive:
		c.Raise(core.ValueError, "Paths don't have the same drive")
	case !sameRoot && s == windows && drive == "":
		c.Raise(core.ValueError, "Can't mix rooted and not-rooted paths")
	case !sameRoot:
		c.Raise(core.ValueError, "Can't mix absolute and relative paths")
	}
	return first.with(c, drive+root[:min(len(root), 1)]+strings.Join(common, s.sep))
}

func commonPrefix(c *call, args []core.Value) core.Value {
	if !c.Truth(args[0]) {
		return core.EmptyStr
	}
	items := c.Collect(args[0])
	for i, item := range items {
		if !item.Is(core.ListType) && !item.Is(core.TupleType) {
			items[i] = fsPath(c, item)
		}
	}
	least, most, n := c.Run("min", c.List(items)), c.Run("max", c.List(items)), 0
	for n < c.Len(least) && c.Equal(c.Item(least, core.Int(n)), c.Item(most, core.Int(n))) {
		n++
	}
	return c.Slice(least, core.None, core.Int(n))
}

// isUnreadable forgets a failure to get the status of a file, and reports whether there was one.
func isUnreadable(c *call) bool { return c.Catch(core.OSError) || c.Catch(core.ValueError) }

func kindIn(c *call, status core.Value) int { return c.Int(c.Attr(status, "st_mode")) & host.KindMask }

// quickKind asks the host for the kind of a file, which saves making a result or an
// exception. The kind is None if that fails, and absent if a function such as os.stat has been patched.
func quickKind(c *call, status, name core.Value, follows bool) (core.Value, error) {
	if status.Type() != core.BuiltinFunctionType || !name.IsStr() {
		return core.Value{}, nil
	}
	file := hostPath(c, name)
	if isUnreadable(c) || !c.OK() {
		return core.None, nil
	}
	found, err := c.T.Host.Stat(file, follows)
	if err != nil {
		return core.None, err
	}
	return core.Int(int(found.Mode & host.KindMask)), nil
}

// kindOf returns the kind of file that a function such as os.stat finds at a path, or None.
func kindOf(c *call, args []core.Value) core.Value {
	if kind, _ := quickKind(c, args[0], args[1], args[2].Bool()); !kind.Absent() { // any failure means that there is none
		return kind
	}
	if status := c.Call(args[0], args[1]); !isUnreadable(c) {
		return core.Int(kindIn(c, status))
	}
	return core.None
}

func isMount(c *call, args []core.Value) core.Value {
	os, p := c.Global("os"), pathOf(c, args[0])
	own := c.Method(os, "lstat", args[0])
	if isUnreadable(c) || kindIn(c, own) == host.Symlink {
		return core.False
	}
	parent := c.Method(os, "lstat", c.Run("realpath", p.with(c, posix.join(p.text, ".."))))
	same := func(field string) bool { return c.Equal(c.Attr(own, field), c.Attr(parent, field)) }
	return core.Bool(!isUnreadable(c) && (!same("st_dev") || same("st_ino")))
}

func isWindowsMount(c *call, args []core.Value) core.Value {
	drive, root, rest := windows.splitRoot(windows.absolute(c, pathOf(c, args[0])))
	return core.Bool(rest == "" && (root != "" || strings.HasPrefix(drive, `\`)))
}
