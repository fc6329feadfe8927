package pyos

import (
	"cmp"
	_ "embed"
	slashed "path"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed posixpath.py
var pathSource string

// Path is the posixpath module.
var Path = outline.Define(outline.Module{Name: "posixpath", Source: pathSource, Bodies: func() outline.Bodies {
	return outline.Bodies{
		"_kind":        kindOf,
		"abspath":      rewrite(absolute),
		"commonpath":   commonPath,
		"commonprefix": commonPrefix,
		"expanduser":   rewrite(expandUser),
		"expandvars":   rewrite(expandVariables),
		"isabs":        func(c *call, args []core.Value) core.Value { return core.Bool(slashed.IsAbs(pathOf(c, args[0]).text)) },
		"ismount":      isMount,
		"join":         join,
		"normpath":     rewrite(func(_ *call, p path) string { return normalize(p.text) }),
		"realpath":     realPath,
		"relpath":      relativePath,
		"split":        divide(split),
		"splitext":     divide(splitExtension),
		"splitroot": func(c *call, args []core.Value) core.Value {
			p := pathOf(c, args[0])
			root, rest := splitRoot(p.text)
			return c.T.NewTuple(p.with(c, ""), p.with(c, root), p.with(c, rest))
		},
	}
}}).AsStandIn()

// A path is the contents of a str or of bytes. The results of an operation are of the same type.
type path struct {
	text    string
	isBytes bool
}

func pathOf(c *call, v core.Value) path {
	if v = c.Check(osconv.FSPath(c.T, v)); v.Bytes() != nil {
		return path{v.Bytes().S, true}
	}
	return path{text: c.Text(v)}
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

// alike returns the text of another path, which must be of the same type.
func (p path) alike(c *call, v core.Value) string {
	other := pathOf(c, v)
	if other.isBytes != p.isBytes {
		c.Raise(core.TypeError, "Can't mix strings and bytes in path components")
	}
	return other.text
}

func rewrite(change func(c *call, p path) string) outline.Body {
	return func(c *call, args []core.Value) core.Value {
		p := pathOf(c, args[0])
		return p.with(c, change(c, p))
	}
}

func divide(cut func(text string) (head, tail string)) outline.Body {
	return func(c *call, args []core.Value) core.Value {
		p := pathOf(c, args[0])
		head, tail := cut(p.text)
		return c.T.NewTuple(p.with(c, head), p.with(c, tail))
	}
}

func split(text string) (head, tail string) {
	head, tail = slashed.Split(text)
	return cmp.Or(strings.TrimRight(head, "/"), head), tail
}

func splitExtension(text string) (root, extension string) {
	_, name := slashed.Split(text)
	extension = slashed.Ext(strings.TrimLeft(name, "."))
	return text[:len(text)-len(extension)], extension
}

// splitRoot keeps exactly two leading slashes, to which POSIX lets a system give a meaning.
func splitRoot(text string) (root, rest string) {
	slashes := len(text) - len(strings.TrimLeft(text, "/"))
	if slashes > 2 {
		slashes = 1
	}
	return text[:slashes], text[slashes:]
}

func normalize(text string) string {
	if root, _ := splitRoot(text); root == "//" {
		return "/" + slashed.Clean(text)
	}
	return slashed.Clean(text)
}

func joined(text, next string) string {
	switch {
	case slashed.IsAbs(next):
		return next
	case text == "" || strings.HasSuffix(text, "/"):
		return text + next
	}
	return text + "/" + next
}

func join(c *call, args []core.Value) core.Value {
	p := pathOf(c, args[0])
	for _, next := range args[1].Tuple().Items {
		p.text = joined(p.text, p.alike(c, next))
	}
	return p.with(c, p.text)
}

// anchored returns a path behind the current folder, unless it is absolute.
func anchored(c *call, p path) string {
	if slashed.IsAbs(p.text) {
		return p.text
	}
	folder, err := c.T.Host.Getwd()
	c.Fail(osconv.Error(c.T, err))
	return joined(p.fromHost(c, folder), p.text)
}

func absolute(c *call, p path) string { return normalize(anchored(c, p)) }

func partsOf(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "/"), func(part string) bool { return part == "" || part == "." })
}

func sharedParts(a, b []string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func relativePath(c *call, args []core.Value) core.Value {
	p := pathOf(c, args[0])
	start := path{".", p.isBytes}
	if p.text == "" {
		c.Raise(core.ValueError, "no path specified")
	} else if args[1].Given() {
		start.text = p.alike(c, args[1])
	}
	to, from := partsOf(absolute(c, p)), partsOf(absolute(c, start))
	shared := sharedParts(to, from)
	return p.with(c, cmp.Or(strings.Join(append(slices.Repeat([]string{".."}, len(from)-shared), to[shared:]...), "/"), "."))
}

func commonPath(c *call, args []core.Value) core.Value {
	paths := c.Collect(args[0])
	if len(paths) == 0 {
		return c.Raise(core.ValueError, "commonpath() arg is an empty sequence")
	}
	first, root := pathOf(c, paths[0]), ""
	common := partsOf(first.text)
	for _, other := range paths {
		text := first.alike(c, other)
		if common = common[:sharedParts(common, partsOf(text))]; slashed.IsAbs(text) != slashed.IsAbs(first.text) {
			c.Raise(core.ValueError, "Can't mix absolute and relative paths")
		}
	}
	if slashed.IsAbs(first.text) {
		root = "/"
	}
	return first.with(c, root+strings.Join(common, "/"))
}

func commonPrefix(c *call, args []core.Value) core.Value {
	items := slices.Clone(c.Collect(args[0]))
	if len(items) == 0 {
		return core.EmptyStr
	}
	for i, item := range items {
		if _, isList := item.Items(); !isList {
			items[i] = c.Check(osconv.FSPath(c.T, item))
		}
	}
	least, most, n := c.Run("min", c.List(items)), c.Run("max", c.List(items)), 0
	for n < c.Len(least) && c.Equal(c.Item(least, core.Int(n)), c.Item(most, core.Int(n))) {
		n++
	}
	return c.Slice(least, core.None, core.Int(n))
}

// variable looks a name up in os.environ, where a program may have changed it.
func variable(c *call, p path, name string) (value string, found bool) {
	environ := "environ"
	if p.isBytes {
		environ = "environb"
	}
	if v := c.Find(c.Import("os", environ), p.with(c, name)); v.Given() {
		return pathOf(c, v).text, true
	}
	return "", false
}

func expandUser(c *call, p path) string {
	user, _, _ := strings.Cut(p.text, "/")
	if !strings.HasPrefix(user, "~") {
		return p.text
	}
	home, found := variable(c, p, "HOME")
	if user != "~" || !found {
		var entry core.Value
		if user == "~" {
			entry = c.Call(c.Import("pwd", "getpwuid"), c.Call(c.Import("posix", "getuid")))
		} else {
			entry = c.Call(c.Import("pwd", "getpwnam"), osconv.Text(c.T, user[1:]))
		}
		if home = c.Text(c.Attr(entry, "pw_dir")); c.Catch(core.ExceptionType) {
			return p.text
		}
	}
	return cmp.Or(strings.TrimRight(home, "/")+p.text[len(user):], "/")
}

const wordCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

func expandVariables(c *call, p path) string {
	var out strings.Builder
	for rest := p.text; ; {
		literal, after, more := strings.Cut(rest, "$")
		if out.WriteString(literal); !more {
			return out.String()
		}
		rest = strings.TrimLeft(after, wordCharacters)
		name := after[:len(after)-len(rest)]
		if strings.HasPrefix(after, "{") && strings.Contains(after, "}") {
			name, rest, _ = strings.Cut(after[1:], "}")
		}
		value, found := variable(c, p, name)
		if !found {
			value = "$" + after[:len(after)-len(rest)]
		}
		out.WriteString(value)
	}
}

// kindOf returns the kind of file at a path or a descriptor, or None.
func kindOf(c *call, args []core.Value) core.Value {
	var stat host.Stat
	var err error
	if args[0].Is(core.IntType) {
		stat, err = c.T.Host.Fstat(osconv.Number(&c.Script, args[0]))
	} else {
		name, invalid := osconv.Path(c.T, args[0])
		c.Fail(invalid)
		stat, err = c.T.Host.Stat(name, args[1].Bool())
	}
	if c.Catch(core.ValueError) || err != nil {
		return core.None
	}
	return core.Int(int(stat.Mode & host.KindMask))
}

func isMount(c *call, args []core.Value) core.Value {
	name, err := osconv.Path(c.T, args[0])
	if c.Fail(err); c.Catch(core.ValueError) {
		return core.False
	}
	own, err := c.T.Host.Stat(name, false)
	parent, failure := c.T.Host.Stat(name+"/..", false)
	return core.Bool(err == nil && failure == nil && !own.Is(host.Symlink) && (own.Device != parent.Device || own.Inode == parent.Inode))
}

func realPath(c *call, args []core.Value) core.Value {
	p := pathOf(c, args[0])
	name, err := osconv.Path(c.T, p.with(c, anchored(c, p)))
	c.Fail(err)
	resolved, err := host.Resolve(c.T.Host, name)
	if c.Truth(args[1]) {
		c.Fail(osconv.Error(c.T, err, p.with(c, p.fromHost(c, resolved))))
	}
	return p.with(c, p.fromHost(c, resolved))
}
