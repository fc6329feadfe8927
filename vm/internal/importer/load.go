package importer

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/source"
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
	isSource := loader.Type().Value() != im.compiledLoader && !loader.Is(compiledLoaderType)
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
		opts := pyc.Options{Optimize: im.T.Optimize}
		if im.isInLib(path) { // a later target warns of code that is right for this Lib
			opts.Warn = func(source.Warning) error { return nil }
		}
		c, err := im.T.CompileWith(im.Text(file), data, opts)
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
func cachePath(t *core.Thread, path string) string { return cachePathAt(t, path, optimization(t)) }

// optimization returns the level of -O as the name of a .pyc has it.
func optimization(t *core.Thread) string {
	if t.Optimize == 0 {
		return ""
	}
	return strconv.Itoa(t.Optimize)
}

func cachePathAt(t *core.Thread, path, level string) string {
	folder, file := filepath.Split(path)
	name := strings.TrimSuffix(file, filepath.Ext(file)) + "." + t.Target.CacheTag()
	if level != "" {
		name += ".opt-" + level
	}
	if prefix := t.Sys.GetStr(t.Intern("pycache_prefix")).Or(core.None).Str(); prefix != nil {
		return filepath.Join(prefix.String(), folder, name+".pyc")
	}
	return filepath.Join(folder, "__pycache__", name+".pyc")
}

const largestSpare = 256 << 10

// currentCache returns the code in a source file's .pyc, or nil if that is missing, stale or damaged.
func (im importer) currentCache(path string) *code.Code {
	data, err := host.AppendFile(im.spare[:0], im.T.Host, cachePath(im.T, path))
	if err != nil {
		return nil
	}
	if cap(data) <= largestSpare {
		im.spare = data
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
	for inner := range c.All() {
		inner.Filename = filename
	}
}

func (im importer) fillBuiltin(module core.Value) core.Value {
	def, m := im.T.Library.Module(im.Text(im.Attr(module, "__name__"))), core.As[core.Module](module)
	if def == nil || m == nil {
		return im.Raise(core.ImportError, "%s is not a built-in module", module)
	}
	// Programs find the standard library by the file of one of its modules.
	if lib := im.findFolder(libFolder); lib != "" && !strings.HasPrefix(def.Name, "_") {
		parent, last := splitName(def.Name)
		if file, _ := im.findFile(filepath.Join(lib, parent), last); file != "" {
			m.Set(im.T, "__file__", osconv.Text(im.T, file))
		}
	}
	im.Fail(def.Fill(im.T, m))
	return core.None
}
