package traceback

import (
	_ "embed"
	"path/filepath"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

//go:embed linecache.py
var cacheSource string

// LineCache defines the linecache module, for when there is no Lib to supply it. The private
// names that Lib's prompts call differ between its releases.
func LineCache() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "linecache", Source: cacheSource, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"checkcache":  forgetChanged,
			"lazycache":   func(c *call, args []core.Value) core.Value { return core.Bool(noteLoader(c, args[0], args[1])) },
			"updatecache": readLines,
		}
	}})
}

// isFileName is false for a name such as "<string>".
func isFileName(c *call, name core.Value) bool {
	return c.Truth(name) && !(strings.HasPrefix(c.Text(name), "<") && strings.HasSuffix(c.Text(name), ">"))
}

// stampOf returns the size and the time of a regular file, or nil.
func stampOf(c *call, path string) []core.Value {
	stat, err := c.T.Host.Stat(path, true)
	if err != nil || !stat.Is(host.Regular) {
		return nil
	}
	return []core.Value{core.Int64(stat.Size), core.Float(float64(stat.Modified.UnixNano()) / 1e9)}
}

// pathOf returns "" for a name that no file can have.
func pathOf(c *call, name core.Value) string {
	path, err := osconv.Path(c.T, name)
	c.Fail(err)
	c.Catch(core.ValueError)
	return path
}

func readLines(c *call, args []core.Value) core.Value {
	name, cache := args[0], c.Global("cache")
	if entry := c.Find(cache, name); entry.Given() && c.Len(entry) != 1 {
		c.DelItem(cache, name)
	}
	if !isFileName(c, name) {
		return c.List(nil)
	}
	path := pathOf(c, name)
	stamp := stampOf(c, path)
	if stamp == nil && noteLoader(c, name, args[1]) {
		text := c.Call(c.Item(c.Item(cache, name), core.Int(0)))
		if !c.Catch(core.ImportError) && !c.Catch(core.OSError) && text.Given() {
			return keep(c, name, name, []core.Value{core.Int(c.Len(text)), core.None}, c.Texts(c.Method(text, "splitlines")))
		}
	}
	if stamp == nil && !filepath.IsAbs(path) {
		path, stamp = searchFor(c, path)
	}
	if stamp != nil {
		if src, err := host.ReadFile(c.T.Host, path); err == nil {
			return keep(c, name, osconv.Text(c.T, path), stamp, tracebacks.Lines(src))
		}
	}
	return c.List(nil)
}

// searchFor looks for a file in the folders of sys.path.
func searchFor(c *call, relative string) (path string, stamp []core.Value) {
	for folder := range c.Each(c.Import("sys", "path")) {
		if folder.Str() != nil {
			path = filepath.Join(pathOf(c, folder), relative)
			if stamp = stampOf(c, path); stamp != nil {
				break
			}
		}
	}
	return path, stamp
}

func keep(c *call, name, path core.Value, stamp []core.Value, lines []string) core.Value {
	items, ended := c.T.MakeValues(len(lines)), []byte(nil)
	for i, line := range lines {
		ended = append(append(ended[:0], line...), '\n')
		items[i] = c.T.TextFromBytes(ended)
	}
	list := c.List(items)
	c.SetItem(c.Global("cache"), name, c.T.TakeTuple(append(stamp, list, path)))
	return list
}

func noteLoader(c *call, name, globals core.Value) bool {
	if entry := c.Find(c.Global("cache"), name); entry.Given() {
		return c.Len(entry) == 1
	}
	if !isFileName(c, name) || !c.Truth(globals) {
		return false
	}
	global := func(name string) core.Value { return c.Find(globals, c.Str(name)).Or(core.None) }
	module := c.LookupAttr(global("__spec__"), "name").Or(global("__name__"))
	getSource := c.LookupAttr(c.LookupAttr(global("__spec__"), "loader").Or(global("__loader__")), "get_source")
	if module.IsNone() || !getSource.Given() {
		return false
	}
	c.SetItem(c.Global("cache"), name, c.Run("_loader_of", module, getSource))
	return true
}

func forgetChanged(c *call, args []core.Value) core.Value {
	cache, names := c.Global("cache"), args[:1]
	if args[0].IsNone() {
		names = c.Collect(cache)
	}
	for _, name := range names {
		entry := c.Find(cache, name)
		if !entry.Given() || c.Len(entry) == 1 {
			continue
		}
		if known := c.Unpack(entry, 4); known[1].Given() {
			if now := stampOf(c, pathOf(c, known[3])); now == nil || !c.Equal(now[0], known[0]) || !c.Equal(now[1], known[1]) {
				c.DelItem(cache, name)
			}
		}
	}
	return core.None
}
