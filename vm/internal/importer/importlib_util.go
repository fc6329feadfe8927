package importer

// The Go bodies of importlib's abc, machinery and util.

import (
	"path"
	"strings"

	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func (im importer) resolveName(name, pkg core.Value) string {
	if strings.HasPrefix(im.Text(name), ".") && !im.Truth(pkg) {
		im.Raise(core.ImportError, "no package specified for %s (required for relative module names)", name)
	}
	return im.relativeTo(pkg, im.Text(name))
}

func specByName(im importer, args []core.Value) core.Value {
	name := im.resolveName(args[0], args[1])
	switch module := im.cached(name); {
	case im.Err != nil || module.IsNone():
		return core.None
	case module.Absent():
		return im.findUnloaded(name)
	case im.lookup(module, nameSpec).IsNone():
		return im.Raise(core.ValueError, "%s.__spec__ is None", name)
	default:
		return im.lookup(module, nameSpec)
	}
}

// claimsPackage asks a loader whether a module is a package, if it can tell.
func (im importer) claimsPackage(loader, name core.Value) bool {
	isPackage := im.HasAttr(loader, "is_package") && im.Truth(im.Method(loader, "is_package", name))
	return !im.Catch(core.ImportError) && isPackage
}

func (im importer) specOfLoader(name, loader, origin, isPackage core.Value) core.Value {
	if !im.Truth(origin) && im.HasAttr(loader, "get_filename") {
		locations := core.NotImplemented
		if isPackage.Given() {
			locations = locationsIf(im.T, im.Truth(isPackage))
		}
		return im.specOfFile(name, core.None, loader, locations)
	}
	if isPackage.IsNone() {
		isPackage = core.Bool(im.claimsPackage(loader, name))
	}
	return im.newSpec(im.Text(name), loader, origin, locationsIf(im.T, im.Truth(isPackage)))
}

func locationsIf(t *core.Thread, isPackage bool) core.Value {
	if isPackage {
		return t.NewList(nil).Value()
	}
	return core.None
}

// specOfFile asks the loader for the file if that is None, and for the locations if they are NotImplemented.
func (im importer) specOfFile(name, file, loader, locations core.Value) core.Value {
	if file.Given() {
		file = im.Call(im.Import("posixpath", "abspath"), file)
	} else if file = im.Method(loader, "get_filename", name); im.Catch(core.ImportError) || im.Catch(core.AttributeError) {
		file = im.T.Text("<unknown>")
	}
	cache := core.None
	switch suffix := path.Ext(im.Text(file)); suffix {
	case ".py":
		cache = im.T.Text(cachePath(im.T, im.Text(file)))
	case ".pyc":
		cache = file
	}
	if loader.IsNone() && cache.IsNone() {
		return core.None
	} else if loader.IsNone() {
		loader = NewLoader(im.T, im.Text(name), im.Text(file), cache == file)
	}
	if locations == core.NotImplemented {
		locations = locationsIf(im.T, im.claimsPackage(loader, name))
	}
	if locations.Given() && !im.Truth(locations) {
		im.Method(locations, "append", im.T.Text(path.Dir(im.Text(file))))
	}
	spec := im.newSpec(im.Text(name), loader, file, locations)
	im.SetAttr(spec, "has_location", core.True)
	im.SetAttr(spec, "cached", cache)
	return spec
}

func findInFolder(c *outline.Call, args []core.Value) core.Value {
	im, name := begin(c.T), args[1]
	_, last := splitName(c.Text(name))
	base := path.Join(c.Text(c.Attr(args[0], "path")), last)
	for _, stem := range []string{path.Join(base, "__init__"), base} {
		for suffix, loader := range c.Pairs(c.Attr(args[0], "_loaders")) {
			if file := c.Str(stem + c.Text(suffix)); im.isFile(c.Text(file)) {
				return c.Check(im.Result(im.specOfFile(name, file, c.Call(loader, name, file), locationsIf(c.T, stem != base))))
			}
		}
	}
	if isFolder(c, c.Str(base)) { // a portion of a namespace package
		return c.Check(im.Result(im.newSpec(c.Text(name), core.None, core.None, c.List([]core.Value{c.Str(base)}))))
	}
	return core.None
}

func isFolder(c *outline.Call, name core.Value) bool {
	return c.Truth(c.Method(c.Attr(c.Global("os"), "path"), "isdir", name))
}

func finderForFolder(c *outline.Call, args []core.Value) core.Value {
	if folder := args[2]; c.Truth(folder) && !isFolder(c, folder) {
		c.Fail(core.ImportError.Newf("only directories are supported").SetField("path", folder))
	}
	return c.Apply(args[0], args[1], core.None, args[2])
}

func cacheFromSource(c *outline.Call, args []core.Value) core.Value {
	level := args[2]
	if level.IsNone() {
		level = c.Str(optimization(c.T))
	}
	if level = c.Run("str", level); c.Truth(level) && !c.Truth(c.Method(level, "isalnum")) {
		return c.Raise(core.ValueError, "%s is not alphanumeric", level)
	}
	return c.Str(cachePathAt(c.T, c.Text(c.Call(c.Import("posix", "fspath"), args[0])), c.Text(level)))
}

func sourceFromCache(c *outline.Call, args []core.Value) core.Value {
	whole := c.Call(c.Import("posix", "fspath"), args[0])
	folder, file := path.Split(c.Text(whole))
	above, isCached := strings.CutSuffix("/"+folder, "/__pycache__/")
	if parts := strings.Split(file, "."); !isCached {
		return c.Raise(core.ValueError, "__pycache__ not bottom-level directory in %s", whole)
	} else if len(parts) != 3 && len(parts) != 4 {
		return c.Raise(core.ValueError, "expected only 2 or 3 dots in %s", c.Str(file))
	}
	stem, _, _ := strings.Cut(file, ".")
	return c.Str((above + "/" + stem + ".py")[1:])
}

func (im importer) decodeSource(data core.Value) core.Value {
	src := im.Buffer(data)
	if im.Err != nil {
		return core.None
	}
	decoded, err := scanner.Decode(src, im.T.Target)
	if err != nil {
		im.Fail(im.T.CompileError(err))
	}
	if decoded.Unterminated || len(src) == 0 {
		return im.T.Text(strings.TrimSuffix(decoded.Source, "\n"))
	}
	return im.T.Text(decoded.Source)
}

func execThroughLoader(im importer, args []core.Value) core.Value {
	name := im.Attr(args[1], "__name__")
	code := im.Method(args[0], "get_code", name)
	if code.IsNone() {
		return im.Raise(core.ImportError, "cannot load module %s when get_code() returns None", name)
	}
	return im.Call(im.Import("builtins", "exec"), code, im.Attr(args[1], "__dict__"))
}

func loadThroughLoader(im importer, args []core.Value) core.Value {
	if !im.HasAttr(args[0], "exec_module") {
		im.Fail(core.ImportError.New())
	}
	im.Fail(im.T.Warn(core.DeprecationWarning,
		"the load_module() method is deprecated and slated for removal in Python 3.15; use exec_module() instead"))
	name := args[1]
	if name.IsNone() {
		name = im.Attr(args[0], "name")
	}
	return im.load(im.Text(name), im.specOfLoader(name, args[0], core.None, core.None))
}

func loadsPackage(im importer, args []core.Value) core.Value {
	file := path.Base(im.Text(im.Method(args[0], "get_filename", args[1])))
	_, last := splitName(im.Text(args[1]))
	return core.Bool(strings.TrimSuffix(file, path.Ext(file)) == "__init__" && last != "__init__")
}

// putOff notes in a module's spec what the module is like before its run.
func putOff(c *outline.Call, args []core.Value) core.Value {
	module, loader := args[1], c.Attr(args[0], "loader")
	spec := c.Attr(module, "__spec__")
	c.SetAttr(module, "__loader__", loader)
	c.Store(spec, []core.Value{loader, c.T.NewTuple(module.Type().Value(), c.Run("dict", c.Attr(module, "__dict__")))}, "loader", "loader_state")
	c.SetAttr(module, "__class__", c.Global("_LazyModule"))
	return core.None
}

// runPutOff runs a module at the first read of an attribute, and keeps those that were set before.
func runPutOff(c *outline.Call, args []core.Value) core.Value {
	module, globals := args[0], c.T.DictOf(args[0])
	spec := globals.GetStr(nameSpec).Or(core.None)
	state, changed := c.Unpack(c.Attr(spec, "loader_state"), 2), c.T.NewDict().Value()
	for name, value := range c.Entries(globals.Value()) {
		if c.Find(state[1], name) != value {
			c.SetItem(changed, name, value)
		}
	}
	c.SetAttr(module, "__class__", state[0])
	c.Method(c.Attr(spec, "loader"), "exec_module", module)
	c.Method(globals.Value(), "update", changed)
	return c.Attr(module, c.Text(args[1]))
}
