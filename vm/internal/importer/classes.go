package importer

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// classes are what the standard specs, loaders and finders are made of. They
// start as this package's own, and become importlib's once Lib has supplied
// that, since programs test them with isinstance and call their many methods.
type classes struct {
	spec, sourceLoader, compiledLoader core.Value
	pathFinder, builtinLoader          core.Value
	// These are absent without importlib.
	folderFinder, folderHook, namespacePath, namespaceLoader core.Value
}

// The attributes of these types are in their instances' __dict__, under the
// names that importlib's classes use.
type (
	moduleSpec struct{ core.Object }
	fileLoader struct{ core.Object }
)

var (
	specType            = core.Declare[moduleSpec]("_frozen_importlib.ModuleSpec", core.ObjectType, core.HasDict|core.BaseType)
	sourceLoaderType    = core.Declare[fileLoader]("_frozen_importlib_external.SourceFileLoader", core.ObjectType, core.HasDict|core.BaseType)
	compiledLoaderType  = core.Declare[fileLoader]("_frozen_importlib_external.SourcelessFileLoader", core.ObjectType, core.HasDict|core.BaseType)
	pathFinderType      = core.Declare[core.Object]("_frozen_importlib_external.PathFinder", core.ObjectType, 0)
	builtinImporterType = core.Declare[core.Object]("_frozen_importlib.BuiltinImporter", core.ObjectType, 0)
)

func ownClasses() classes {
	return classes{
		spec: specType.Value(), sourceLoader: sourceLoaderType.Value(), compiledLoader: compiledLoaderType.Value(),
		pathFinder: pathFinderType.Value(), builtinLoader: builtinImporterType.Value(),
	}
}

// Install gives sys the attributes of the import system.
func Install(t *core.Thread, sys *core.Module) {
	sys.SetAll(t, map[string]core.Value{
		"meta_path":           t.NewList([]core.Value{builtinImporterType.Value(), pathFinderType.Value()}).Value(),
		"modules":             t.Modules.Value(),
		"path":                t.NewList(nil).Value(),
		"path_hooks":          t.NewList([]core.Value{archiveHook}).Value(),
		"path_importer_cache": t.NewDict().Value(),
	})
	im := begin(t)
	for name, module := range t.Modules.All() {
		// This is describe, without the lookups that would make the types' dicts at start-up.
		loader := builtinImporterType.Value()
		core.As[core.Module](module).SetAll(t, map[string]core.Value{
			"__loader__": loader, "__package__": core.EmptyStr, "__spec__": im.newSpec(name.Str().String(), loader, t.Text("built-in"), core.None),
		})
	}
}

// instance makes an instance of a class that keeps its attributes in its
// __dict__, without running __init__.
func (im importer) instance(cls core.Value, attrs ...attr) core.Value {
	v := core.New[core.Object](im.T, cls.AsType()).Value()
	for _, a := range attrs {
		if v.Type().Flags&core.Heap == 0 {
			im.T.DictOf(v).SetStr(im.T.Intern(a.name), a.value)
		} else {
			im.SetAttr(v, a.name, a.value)
		}
	}
	return v
}

type attr struct {
	name  string
	value core.Value
}

func (im importer) newSpec(name string, loader, origin, locations core.Value) core.Value {
	return im.instance(im.spec, attr{"name", im.T.Text(name)}, attr{"loader", loader}, attr{"origin", origin},
		attr{"loader_state", core.None}, attr{"submodule_search_locations", locations},
		attr{"_uninitialized_submodules", im.T.NewList(nil).Value()},
		attr{"_set_fileattr", core.False}, attr{"_cached", core.None})
}

// NewLoader returns the loader of a source or .pyc file.
func NewLoader(t *core.Thread, name, file string, compiled bool) core.Value {
	im := begin(t)
	cls := im.sourceLoader
	if compiled {
		cls = im.compiledLoader
	}
	return im.instance(cls, attr{"name", t.Text(name)}, attr{"path", osconv.Text(t, file)})
}

func (im importer) fileSpec(name, file, packageFolder string) core.Value {
	locations, compiled, cache := core.None, strings.HasSuffix(file, ".pyc"), file
	if packageFolder != "" {
		locations = osconv.Texts(im.T, []string{packageFolder})
	}
	if !compiled {
		cache = cachePath(im.T, file)
	}
	spec := im.newSpec(name, NewLoader(im.T, name, file, compiled), osconv.Text(im.T, file), locations)
	im.SetAttr(spec, "_set_fileattr", core.True)
	im.SetAttr(spec, "_cached", osconv.Text(im.T, cache))
	return spec
}

func (im importer) isFileLoader(loader core.Value) bool {
	cls := loader.Type().Value()
	return cls == im.sourceLoader || cls == im.compiledLoader || cls == sourceLoaderType.Value()
}

func (im importer) isBuiltinLoader(loader core.Value) bool {
	return loader == im.builtinLoader || loader == builtinImporterType.Value()
}

// giveNamespaceLoader gives a namespace package the loader through which importlib.resources reads it.
func (im importer) giveNamespaceLoader(module core.Value) {
	if !im.namespaceLoader.Given() {
		return
	}
	spec := im.Attr(module, nameSpec.String())
	loader := im.Call(im.namespaceLoader, im.Attr(spec, "name"), im.Attr(module, namePath.String()), im.Attr(im.pathFinder, "_get_spec"))
	im.SetAttr(spec, "loader", loader)
	im.SetAttr(module, "__loader__", loader)
}
