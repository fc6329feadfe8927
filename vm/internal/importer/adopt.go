package importer

import (
	"github.com/pyc/pyc/vm/internal/core"
)

// noteLoaded fits those modules of Lib to pyc that need it.
func (im importer) noteLoaded(name string, module core.Value) {
	switch name {
	case "importlib":
		im.adoptClasses(module)
	case "ctypes": // packages take pythonapi to mean that CPython's C functions can be called
		if globals := im.T.DictOf(module); globals != nil {
			im.Check(globals.Delete(im.T, im.T.Intern("pythonapi").Value()))
		}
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
		// To set the attribute would make all that the module has put off.
		im.T.DictOf(module).SetStr(im.T.Intern("__loader__"), im.builtinLoader)
	}
}
