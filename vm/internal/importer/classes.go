package importer

import (
	"path/filepath"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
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

// noteLoaded fits those modules of Lib to pyc that need it.
func (im importer) noteLoaded(name string, module core.Value) {
	switch name {
	case "importlib":
		im.adoptClasses(module)
	case "zipimport":
		im.noteZipImport(module)
	case "multiprocessing.context": // there is no fork, so processes start as they do on macOS
		im.SetAttr(im.Attr(module, "_default_context"), "_default_context", im.Item(im.Attr(module, "_concrete_contexts"), im.T.Text("spawn")))
	}
}

// adoptClasses takes on importlib's classes when Lib has just supplied them.
func (im importer) adoptClasses(importlib core.Value) {
	if im.spec != specType.Value() || im.lookup(importlib, im.T.Intern("_bootstrap_external")).IsNone() {
		return
	}
	own, external := im.classes, im.Attr(importlib, "_bootstrap_external")
	adopted := classes{
		spec:          im.Attr(im.Attr(importlib, "_bootstrap"), "ModuleSpec"),
		builtinLoader: im.Attr(im.Attr(importlib, "_bootstrap"), "BuiltinImporter"),
		namespacePath: im.Attr(external, "_NamespacePath"), namespaceLoader: im.Attr(external, "NamespaceLoader"),
		sourceLoader: im.Attr(external, "SourceFileLoader"), compiledLoader: im.Attr(external, "SourcelessFileLoader"),
		pathFinder: im.Attr(external, "PathFinder"), folderFinder: im.Attr(external, "FileFinder"),
	}
	adopted.folderHook = im.Method(adopted.folderFinder, "path_hook", im.Collect(im.Method(external, "_get_supported_file_loaders"))...)
	if im.Err != nil || adopted.spec.AsType() == nil || adopted.sourceLoader.AsType() == nil || adopted.compiledLoader.AsType() == nil {
		return
	}
	im.classes = adopted
	// These are the names under which CPython freezes the two.
	im.T.Modules.SetStr(im.T.Intern("_frozen_importlib"), im.Attr(importlib, "_bootstrap"))
	im.T.Modules.SetStr(im.T.Intern("_frozen_importlib_external"), external)
	im.Method(im.sys("path_hooks"), "append", adopted.folderHook)
	finders, _ := im.sys("meta_path").Items()
	for i, finder := range finders {
		if finder == own.pathFinder && im.sys("meta_path").List() != nil {
			finders[i] = adopted.pathFinder
		}
	}
	successors := map[core.Value]core.Value{
		own.spec: adopted.spec, own.sourceLoader: adopted.sourceLoader, own.compiledLoader: adopted.compiledLoader,
	}
	for _, module := range im.T.Modules.Copy(im.T).All() {
		if module.Is(core.ModuleType) {
			im.adopt(im.T.DictOf(module), successors)
			im.adoptLoader(module)
		}
	}
}

// adopt gives a module a spec and a loader of importlib's classes. Each shares
// the __dict__ of the old one, which an import under way may still write to.
func (im importer) adopt(globals *core.Dict, successors map[core.Value]core.Value) {
	for _, name := range []*core.Str{nameSpec, im.T.Intern("__loader__")} {
		old := globals.GetStr(name).Or(core.None)
		cls, ok := successors[old.Type().Value()]
		if !ok {
			continue
		}
		successor := im.instance(cls, attr{"__dict__", im.T.DictOf(old).Value()})
		if globals.SetStr(name, successor); name != nameSpec && globals.GetStr(nameSpec).Given() {
			im.SetAttr(globals.GetStr(nameSpec), "loader", successor)
		}
	}
}

// adoptLoader gives importlib's loader to a namespace package, or to a module that importlib too knows as built in.
func (im importer) adoptLoader(module core.Value) {
	spec := im.T.DictOf(module).GetStr(nameSpec)
	if !spec.Given() || spec.Type().Value() != im.spec {
		return
	}
	switch loader := im.Attr(spec, "loader"); {
	case loader.IsNone() && im.isPackage(spec):
		im.giveNamespaceLoader(module)
	case loader == builtinImporterType.Value() && isCore(im.Text(im.Attr(spec, "name"))):
		im.SetAttr(spec, "loader", im.builtinLoader)
		im.SetAttr(module, "__loader__", im.builtinLoader)
	}
}

// method defines a built-in that is a series of import steps.
func method(sig string, body func(im importer, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		im := begin(t)
		return im.Result(body(im, args))
	}}
}

func constant(sig string, result core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(*core.Thread, []core.Value) (core.Value, error) { return result, nil }}
}

func alias(name, stored string) core.Getter {
	return core.Getter{
		Name: name,
		Get:  func(t *core.Thread, self core.Value) (core.Value, error) { return t.GetAttr(self, t.Intern(stored)) },
		Set:  func(t *core.Thread, self, value core.Value) error { return t.SetAttr(self, t.Intern(stored), value) },
	}
}

func specParent(t *core.Thread, self core.Value) (core.Value, error) {
	s := t.Script()
	name := s.Text(s.Attr(self, "name"))
	if s.Attr(self, "submodule_search_locations").IsNone() {
		name, _ = splitName(name)
	}
	return s.Result(t.Text(name))
}

func specRepr(t *core.Thread, self core.Value) (core.Value, error) {
	s := t.Script()
	var parts []string
	for i, name := range []string{"name", "loader", "origin", "submodule_search_locations"} {
		if value := s.Attr(self, name); i < 2 || value.Given() {
			parts = append(parts, s.Text(s.Check(t.Sprintf("%s=%s", name, value))))
		}
	}
	return s.Result(t.Text("ModuleSpec(" + strings.Join(parts, ", ") + ")"))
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

func init() { core.BeforeFirstInterp(defineClasses) }

func defineClasses() {
	specType.Define(&core.Spec{
		Slots:   core.Slots{Repr: specRepr},
		Getters: []core.Getter{{Name: "parent", Get: specParent}, alias("cached", "_cached"), alias("has_location", "_set_fileattr")},
	}, specMethods())
	builtinImporterType.Define(&core.Spec{Methods: []core.Def{
		method("find_spec(cls, fullname: str, path=None, target=None)", func(im importer, args []core.Value) core.Value {
			return im.findBuiltin(im.Text(args[1]))
		}),
		method("exec_module(cls, module)", func(im importer, args []core.Value) core.Value { return im.fillBuiltin(args[1]) }),
		constant("create_module(cls, spec)", core.None),
		constant("get_code(cls, fullname)", core.None),
		constant("get_source(cls, fullname)", core.None),
		method("is_package(cls, fullname: str)", func(im importer, args []core.Value) core.Value {
			return core.Bool(im.isPackage(im.findBuiltin(im.Text(args[1]))))
		}),
	}})
	pathFinderType.Define(&core.Spec{Methods: []core.Def{
		method("find_spec(cls, fullname: str, path=None, target=None)", func(im importer, args []core.Value) core.Value {
			return im.findOnPath(im.Text(args[1]), args[2])
		}),
		constant("invalidate_caches(cls)", core.None),
	}})
	loader := &core.Spec{Methods: []core.Def{
		constant("create_module(self, spec)", core.None),
		method("exec_module(self, module)", func(im importer, args []core.Value) core.Value {
			if !im.isFileLoader(args[0]) {
				return execThroughLoader(im, args)
			}
			im.runFile(args[0], args[1])
			return core.None
		}),
		method("get_code(self, fullname)", func(im importer, args []core.Value) core.Value {
			if !im.isFileLoader(args[0]) && args[0].Is(sourceLoaderType) {
				return im.codeThroughMethods(args[0], args[1])
			}
			return core.OrNone(im.codeOf(args[0]))
		}),
		method("get_filename(self, name=None)", func(im importer, args []core.Value) core.Value { return im.Attr(args[0], "path") }),
		method("get_data(self, path)", func(im importer, args []core.Value) core.Value {
			path, err := osconv.Path(im.T, args[1])
			im.Fail(err)
			data, err := host.ReadFile(im.T.Host, path)
			return im.Check(im.T.TakeBytes(data), osconv.Error(im.T, err, args[1]))
		}),
	}}
	sourceLoaderType.Define(loader, loaderMethods())
	compiledLoaderType.Define(loader, loaderMethods())
}
