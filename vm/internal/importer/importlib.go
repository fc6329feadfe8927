package importer

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// Module defines the importlib module, for when there is no Lib to supply it.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "importlib", Doc: "Imports by name.", Funcs: []core.Def{
		Builtin,
		method("import_module(name: str, package: str|None = None)", importModule),
		method("reload(module)", reload),
		method("invalidate_caches()", invalidateCaches),
	}}
}

// invalidateCaches is for a program's own finders. Those of this package keep no listing of a folder.
func invalidateCaches(im importer, _ []core.Value) core.Value {
	for _, finder := range append(im.Collect(im.sys("meta_path")), im.Collect(im.Method(im.sys("path_importer_cache"), "values"))...) {
		if im.HasAttr(finder, "invalidate_caches") {
			im.Method(finder, "invalidate_caches")
		}
	}
	return core.None
}

func importModule(im importer, args []core.Value) core.Value {
	if strings.HasPrefix(im.Text(args[0]), ".") && args[1].IsNone() {
		return im.Raise(core.TypeError, "the 'package' argument is required to perform a relative import for %s", args[0])
	}
	return im.module(im.relativeTo(args[1], im.Text(args[0])))
}

// relativeTo returns the absolute name for one that may start with dots.
func (im importer) relativeTo(pkg core.Value, name string) string {
	bare, globals := strings.TrimLeft(name, "."), im.T.NewDict()
	globals.SetStr(namePackage, pkg)
	return im.absolute(bare, globals.Value(), len(name)-len(bare))
}

func reload(im importer, args []core.Value) core.Value {
	module := args[0]
	if !module.Is(core.ModuleType) {
		return im.Raise(core.TypeError, "reload() argument must be a module")
	}
	name := im.Text(im.Attr(module, "__name__"))
	if im.cached(name) != module {
		return im.Raise(core.ImportError, "module %s not in sys.modules", name)
	}
	spec := im.findUnloaded(name)
	if spec.IsNone() {
		return im.notFound(name, "spec not found for the module '"+name+"'")
	}
	im.describe(module, spec)
	im.execute(im.Attr(spec, "loader"), module)
	return im.cached(name).Or(module)
}
