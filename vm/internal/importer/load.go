package importer

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func (im importer) runFile(loader, module core.Value) {
	if c := im.codeOf(loader); im.Err == nil {
		globals := im.T.DictOf(module)
		if globals == nil {
			im.Raise(core.TypeError, "exec_module() needs a module, not %s", module.TypeName())
			return
		}
		im.Check(im.T.Exec(c, globals))
	}
}

// codeOf returns the code in the file of a loader.
func (im importer) codeOf(loader core.Value) *core.Code {
	file := im.Attr(loader, "path")
	path, err := osconv.Path(im.T, file)
	if im.Fail(err); im.Err != nil {
		return nil
	}
	isSource := loader.Type().Value() != im.compiledLoader
	if isSource {
		if c := im.currentCache(path); c != nil {
			relocate(c, im.Text(file))
			return im.T.LoadCode(c)
		}
	}
	data, err := host.ReadFile(im.T.Host, path)
	if im.Fail(osconv.Error(im.T, err, file)); im.Err != nil {
		return nil
	}
	if isSource {
		c, err := im.T.Compile(im.Text(file), data)
		im.Fail(err)
		return c
	}
	_, c, err := marshal.ReadFile(data)
	if err != nil {
		im.Fail(core.ImportError.Newf("%s: %v", path, err).SetField("name", im.Attr(loader, "name")).SetField("path", file))
		return nil
	}
	return im.T.LoadCode(c)
}

// cachePath returns where the .pyc of a source file belongs.
func cachePath(t *core.Thread, path string) string {
	folder, file := filepath.Split(path)
	name := strings.TrimSuffix(file, filepath.Ext(file)) + "." + t.Target.CacheTag()
	if t.Optimize > 0 {
		name += ".opt-" + strconv.Itoa(t.Optimize)
	}
	return filepath.Join(folder, "__pycache__", name+".pyc")
}

// currentCache returns the code in a source file's .pyc, or nil if that is missing, stale or damaged.
func (im importer) currentCache(path string) *code.Code {
	data, err := host.ReadFile(im.T.Host, cachePath(im.T, path))
	if err != nil {
		return nil
	}
	header, err := marshal.ReadHeader(data)
	if err != nil || header.Target != im.T.Target || !im.isCurrent(header, path) {
		return nil
	}
	_, c, err := marshal.ReadFile(data)
	if err != nil {
		return nil
	}
	return c
}

func (im importer) isCurrent(header marshal.Header, path string) bool {
	switch header.Invalidation {
	case marshal.Timestamp:
		stat, err := im.T.Host.Stat(path, true)
		return err == nil && uint32(stat.Modified.Unix()) == header.ModTime && uint32(stat.Size) == header.Size
	case marshal.CheckedHash:
		src, err := host.ReadFile(im.T.Host, path)
		return err == nil && marshal.SourceHash(header.Target, src) == header.Hash
	default:
		return true
	}
}

// relocate makes code that was just read name the file where its source is now.
func relocate(c *code.Code, filename string) {
	if c.Filename == filename {
		return
	}
	c.Filename = filename
	for _, constant := range c.Consts {
		if inner, ok := constant.(*code.Code); ok {
			relocate(inner, filename)
		}
	}
}

// FindMain returns the code that "-m name" runs, and describes it in the module
// __main__.
func FindMain(t *core.Thread, name string, main core.Value) (*core.Code, error) {
	im := begin(t)
	if strings.HasPrefix(name, ".") {
		return nil, core.ImportError.Errorf("Relative module names not supported")
	}
	if source := t.Library.Command(name); source != nil && im.findFolder(libFolder) == "" && !im.isShadowed(name) {
		return t.Compile("<frozen "+name+">", source)
	}
	spec := im.findRunnable(name)
	if spec.Given() && im.Attr(spec, "submodule_search_locations").Given() {
		if spec = im.findUnloaded(name + ".__main__"); spec.IsNone() {
			im.Fail(&NoMainError{"No module named " + name + ".__main__; '" + name + "' is a package and cannot be directly executed"})
		}
	} else if spec.IsNone() && im.Err == nil {
		im.Fail(&NoMainError{strings.TrimSpace("No module named " + name + "\n" + im.explainMissing(name, core.None))})
	}
	loader := im.Attr(spec, "loader")
	im.SetAttr(main, "__loader__", loader)
	im.describe(main, spec)
	if im.isFileLoader(loader) {
		return im.codeOf(loader), im.Err
	}
	if loader == builtinImporterType.Value() && !isCore(name) { // CPython's is in Python, and runs to no effect
		return t.Compile("<frozen "+name+">", nil)
	}
	c := core.As[core.Code](im.Method(loader, "get_code", im.Attr(spec, "name")))
	if c == nil {
		im.Fail(&NoMainError{"No code object available for " + name})
	}
	return c, im.Err
}

// A NoMainError says that there is no module to run.
type NoMainError struct{ Message string }

func (e *NoMainError) Error() string { return e.Message }

// findUnloaded returns the spec of a module, or None. It imports only the module's package.
func (im importer) findUnloaded(name string) core.Value {
	path := core.None
	if parent, _ := splitName(name); parent != "" {
		if path = im.lookup(im.module(parent), namePath); path.IsNone() {
			return core.None
		}
	}
	return im.findSpec(name, path)
}

// findRunnable is findUnloaded, but prefers Lib's file to a built-in module, which has no main program.
func (im importer) findRunnable(name string) core.Value {
	spec := im.findUnloaded(name)
	if parent, _ := splitName(name); spec.Given() && parent == "" && im.Attr(spec, "loader") == builtinImporterType.Value() {
		if inLib := im.findOnPath(name, core.None); inLib.Given() {
			return inLib
		}
	}
	return spec
}
