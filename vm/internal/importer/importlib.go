package importer

import (
	_ "embed"
	"encoding/binary"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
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

var (
	//go:embed abc.py
	abcSource string
	//go:embed machinery.py
	machinerySource string
	//go:embed util.py
	utilSource string
)

// ABC defines the module importlib.abc, for when there is no Lib.
func ABC() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "importlib.abc", Source: abcSource, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"InspectLoader.exec_module": steps(execThroughLoader),
			"Loader.load_module":        steps(loadThroughLoader),
			"SourceLoader.is_package":   steps(loadsPackage),
		}
	}})
}

// Machinery defines the module importlib.machinery, for when there is no Lib.
func Machinery() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "importlib.machinery", Source: machinerySource, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"FileFinder.find_spec":                          findInFolder,
			"FileFinder.path_hook.path_hook_for_FileFinder": finderForFolder,
			"_own": ownClass,
		}
	}})
}

// Util defines the module importlib.util, for when there is no Lib.
func Util() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "importlib.util", Source: utilSource, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"LazyLoader.exec_module":       putOff,
			"_LazyModule.__getattribute__": runPutOff,
			"_magic": func(c *outline.Call, _ []core.Value) core.Value {
				return c.T.TakeBytes(append(binary.LittleEndian.AppendUint16(nil, c.T.Target.Magic), "\r\n"...))
			},
			"cache_from_source": cacheFromSource,
			"decode_source":     steps(func(im importer, args []core.Value) core.Value { return im.decodeSource(args[0]) }),
			"find_spec":         steps(specByName),
			"module_from_spec": steps(func(im importer, args []core.Value) core.Value {
				return im.newModule(im.Text(im.Attr(args[0], "name")), args[0], im.Attr(args[0], "loader"))
			}),
			"resolve_name":      steps(func(im importer, args []core.Value) core.Value { return im.T.Text(im.resolveName(args[0], args[1])) }),
			"source_from_cache": sourceFromCache,
			"spec_from_file_location": steps(func(im importer, args []core.Value) core.Value {
				return im.specOfFile(args[0], args[1], args[2], args[3])
			}),
			"spec_from_loader": steps(func(im importer, args []core.Value) core.Value {
				return im.specOfLoader(args[0], args[1], args[2], args[3])
			}),
		}
	}})
}

// steps makes a body of a series of import steps.
func steps(body func(im importer, args []core.Value) core.Value) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		im := begin(c.T)
		return c.Check(im.Result(body(im, args)))
	}
}

func ownClass(c *outline.Call, args []core.Value) core.Value {
	for _, class := range []*core.Type{builtinImporterType, compiledLoaderType, pathFinderType, sourceLoaderType, specType} {
		if class.ShortName() == c.Text(args[0]) {
			return class.Value()
		}
	}
	return core.None
}
