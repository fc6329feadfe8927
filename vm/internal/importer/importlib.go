package importer

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// Module is the importlib module, without its submodules, for when there is no Lib to supply it.
var Module = &core.ModuleDef{Name: "importlib", Doc: "Imports by name.", StandIn: true, Funcs: []core.Def{
	Builtin,
	method("import_module(name: str, package: str|None = None)", importModule),
	method("reload(module)", reload),
	constant("invalidate_caches()", core.None), // no listing of a folder is kept
}}

func importModule(im importer, args []core.Value) core.Value {
	name := strings.TrimLeft(im.Text(args[0]), ".")
	level, globals := len(im.Text(args[0]))-len(name), im.T.NewDict()
	if level > 0 && args[1].IsNone() {
		return im.Raise(core.TypeError, "the 'package' argument is required to perform a relative import for %s", args[0])
	}
	globals.SetStr(namePackage, args[1])
	return im.module(im.absolute(name, globals.Value(), level))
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
