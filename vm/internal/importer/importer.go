// Package importer finds and loads modules.
//
// It follows Python's protocol of finders, specs and loaders, so sys.meta_path
// and sys.path_hooks work, but it does the standard steps in Go: start-up runs
// no Python code, and needs no importlib.
//
// A built-in module stands where the standard library stands on sys.path:
// behind the program's own folders, and ahead of CPython's Lib.
package importer

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

var (
	nameFile         = core.Intern("__file__")
	nameInitializing = core.Intern("_initializing")
	nameName         = core.Intern("__name__")
	namePackage      = core.Intern("__package__")
	namePath         = core.Intern("__path__")
	nameSpec         = core.Intern("__spec__")
)

// A state is one interpreter's import system.
type state struct {
	classes
	folders      map[string]folderKind
	plainFolders map[string]bool     // the entries of paths that are known to be no archives
	extensions   map[string][]string // the C extensions in each folder that was listed
	zipHook      core.Value          // absent until zipimport is loaded
	loading      map[string]*load
	waiting      map[*core.Thread]*load
	lockCount    int
	spare        []byte // the memory into which the last .pyc was read
	// programFolder is what a main program put first on sys.path, or "".
	programFolder string
}

// A load is an import that is under way.
type load struct {
	thread *core.Thread
	done   chan struct{}
}

// An importer is a series of import steps on one thread.
type importer struct {
	*core.Script
	*state
}

func begin(t *core.Thread) importer {
	st := core.State[state](t)
	if st.loading == nil {
		st.folders, st.loading, st.waiting = map[string]folderKind{}, map[string]*load{}, map[*core.Thread]*load{}
		st.classes, st.plainFolders, st.extensions = ownClasses(), map[string]bool{}, map[string][]string{}
	}
	return importer{t.Script(), st}
}

// Import returns the module with an absolute name, which it loads if need be.
func Import(t *core.Thread, name string) (core.Value, error) {
	im := begin(t)
	return im.Result(im.module(name))
}

// Builtin is __import__.
var Builtin = core.Def{
	Sig: "__import__(name, globals=None, locals=None, fromlist=(), level: int = 0)",
	Doc: "Import a module, as the import statement does.",
	Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		if args[0].Str() == nil {
			return core.Value{}, core.TypeError.Errorf("module name must be a string")
		}
		im := begin(t)
		return im.Result(im.statement(args[0].Str().String(), args[1], args[3], args[4].Int()))
	},
}

// IsBootstrap reports whether a file is importlib's own machinery, whose frames are never blamed for a warning or a log record.
func IsBootstrap(file string) bool {
	return strings.Contains(file, "importlib") && strings.Contains(file, "_bootstrap")
}

// lookup returns an attribute, or None if there is none.
func (im importer) lookup(v core.Value, name *core.Str) core.Value {
	if im.Err != nil {
		return core.None
	}
	return im.Check(im.T.LookupAttr(v, name)).Or(core.None)
}

func (im importer) sys(name string) core.Value {
	return im.T.Sys.GetStr(im.T.Intern(name)).Or(core.None)
}

func (im importer) cached(name string) core.Value { return im.T.Modules.GetStr(im.T.Intern(name)) }

// absolute returns the full name for an import that starts with some dots.
func (im importer) absolute(name string, globals core.Value, level int) string {
	switch {
	case level < 0:
		im.Raise(core.ValueError, "level must be >= 0")
	case level > 0:
		return im.resolve(name, globals, level)
	case name == "":
		im.Raise(core.ValueError, "Empty module name")
	}
	return name
}

func (im importer) statement(name string, globals, fromlist core.Value, level int) core.Value {
	full := im.absolute(name, globals, level)
	module := im.module(full)
	if im.Truth(fromlist) {
		if im.lookup(module, namePath).Given() {
			im.submodules(module, fromlist, false)
		}
		return module
	}
	if dot := strings.IndexByte(name, '.'); dot >= 0 && im.Err == nil {
		return im.module(full[:len(full)-len(name)+dot])
	}
	return module
}

// resolve returns the absolute name for a relative import.
func (im importer) resolve(name string, globals core.Value, level int) string {
	if globals.IsNone() {
		globals = im.T.NewDict().Value()
	} else if globals.Dict() == nil {
		im.Raise(core.TypeError, "globals must be a dict")
		return ""
	}
	base := im.packageOf(globals.Dict())
	if base == "" {
		im.Raise(core.ImportError, "attempted relative import with no known parent package")
	}
	for range min(level-1, len(base)) {
		if base, _ = splitName(base); base == "" {
			im.Raise(core.ImportError, "attempted relative import beyond top-level package")
		}
	}
	return strings.TrimSuffix(base+"."+name, ".")
}

func (im importer) packageOf(globals *core.Dict) string {
	pkg := globals.GetStr(namePackage)
	if spec := globals.GetStr(nameSpec); !pkg.Given() && spec.Given() {
		pkg = im.Attr(spec, "parent")
	}
	if spec := globals.GetStr(nameSpec); pkg.Str() != nil && spec.Given() && !im.Test(pkg, core.Eq, im.Attr(spec, "parent")) {
		im.Fail(im.T.Warn(core.DeprecationWarning, "__package__ != __spec__.parent"))
	}
	if pkg.Given() {
		if pkg.Str() == nil {
			im.Raise(core.TypeError, "package must be a string")
		}
		return im.Text(pkg)
	}
	im.Fail(im.T.Warn(core.ImportWarning, "can't resolve package from __spec__ or __package__, falling back on __name__ and __path__"))
	name := globals.GetStr(nameName)
	if name.Absent() {
		im.Raise(core.KeyError, "'__name__' not in globals")
		return ""
	}
	if !globals.GetStr(namePath).Absent() {
		return im.Text(name)
	}
	parent, _ := splitName(im.Text(name))
	return parent
}

// splitName splits a dotted name before its last part.
func splitName(name string) (parent, last string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// submodules imports those names of a from-import that are modules of the package.
func (im importer) submodules(pkg, names core.Value, fromAll bool) {
	im.ForEach(names, func(item core.Value) {
		name := item.Str()
		switch {
		case name == nil && fromAll:
			im.Raise(core.TypeError, "Item in %s.__all__ must be str, not %s", im.Text(im.Attr(pkg, "__name__")), item.TypeName())
		case name == nil:
			im.Raise(core.TypeError, "Item in ``from list'' must be str, not %s", item.TypeName())
		case name.String() == "*":
			if all := im.lookup(pkg, im.T.Intern("__all__")); all.Given() && !fromAll {
				im.submodules(pkg, all, true)
			}
		case im.Check(im.T.LookupAttr(pkg, name)).Absent():
			full := im.Text(im.Attr(pkg, "__name__")) + "." + name.String()
			im.module(full)
			if missing := core.AsException(im.Err); core.Raised(im.Err, core.ModuleNotFoundError) && !im.cached(full).IsNone() {
				if about := missing.Field("name").Str(); about != nil && about.String() == full {
					im.Err = nil
				}
			}
		}
	})
}

func (im importer) module(name string) core.Value {
	if im.await(name); im.Err != nil {
		return core.None
	}
	switch module := im.cached(name); {
	case module.IsNone():
		return im.notFound(name, "import of "+name+" halted; None in sys.modules")
	case !module.Absent():
		return module
	}
	if !im.Enter(" while importing a module") {
		return core.None
	}
	defer im.T.Leave()
	parent, path := core.None, core.None
	parentName, last := splitName(name)
	if parentName != "" {
		if parent = im.module(parentName); im.Err != nil {
			return core.None
		}
		if !im.cached(name).Absent() {
			return im.module(name)
		}
		if path = im.lookup(parent, namePath); path.IsNone() {
			return im.notFound(name, "No module named '"+name+"'; '"+parentName+"' is not a package")
		}
	}
	if strings.HasPrefix(name, "_frozen_importlib") && im.cached("importlib").Absent() {
		im.module("importlib") // noteLoaded enters its parts under these names
		return im.module(name)
	}
	if im.loading[name] == nil {
		current := &load{im.T, make(chan struct{})}
		im.loading[name] = current
		defer close(current.done)
		defer delete(im.loading, name)
	}
	spec := im.findSpec(name, path)
	if spec.IsNone() {
		return im.missing(name, path)
	}
	module := im.load(name, spec)
	if parentName != "" && im.Err == nil {
		im.SetAttr(im.cached(parentName).Or(parent), last, module)
		im.Catch(core.AttributeError)
	}
	return module
}

// await waits for another thread to finish a module, unless that thread is
// waiting for this one. As in a circular import, the module is then used as it is.
func (im importer) await(name string) {
	for im.Err == nil && im.loading[name] != nil {
		current := im.loading[name]
		for next := current; next != nil; next = im.waiting[next.thread] {
			if next.thread == im.T {
				return
			}
		}
		im.waiting[im.T] = current
		_, im.Err = im.T.Receive(current.done, core.Forever)
		delete(im.waiting, im.T)
	}
}

func (im importer) notFound(name, message string) core.Value {
	im.Fail(core.ModuleNotFoundError.Newf("%s", message).SetField("name", im.T.Text(name)))
	return core.None
}

// findSpec asks each finder of sys.meta_path. The result may be None.
func (im importer) findSpec(name string, path core.Value) core.Value {
	for _, finder := range slices.Clone(im.Collect(im.sys("meta_path"))) {
		spec := core.None
		if finder == im.pathFinder {
			spec = im.findOnPath(name, path)
		} else if find := im.lookup(finder, im.T.Intern("find_spec")); find.Given() {
			spec = im.Call(find, im.T.Text(name), path, core.None)
		}
		if spec.Given() {
			return spec
		}
	}
	return core.None
}

// load makes and runs the module of a spec, and returns what sys.modules then holds.
func (im importer) load(name string, spec core.Value) core.Value {
	key, loader := im.T.Intern(name), im.Attr(spec, "loader")
	if loader.Given() && im.lookup(loader, im.T.Intern("exec_module")).IsNone() {
		im.Method(loader, "load_module", key.Value())
		return im.cached(name).Or(core.None)
	}
	module := im.newModule(name, spec, loader)
	if im.SetAttr(spec, nameInitializing.String(), core.True); im.Err != nil {
		return core.None
	}
	im.T.Modules.SetStr(key, module)
	im.execute(loader, module)
	im.Fail(im.T.SetAttr(spec, nameInitializing, core.False))
	if module = im.T.Modules.DeleteStr(key); module.Absent() {
		im.Fail(core.KeyError.New(key.Value()))
	}
	if im.Err != nil {
		return core.None
	}
	im.T.Modules.SetStr(key, module)
	im.noteLoaded(name, module)
	return module
}

func (im importer) newModule(name string, spec, loader core.Value) core.Value {
	module := core.None
	if loader.Given() && !im.isFileLoader(loader) && !im.isBuiltinLoader(loader) {
		module = im.Method(loader, "create_module", spec)
	}
	if module.IsNone() {
		module = im.T.NewModule(name).Value()
	}
	im.describe(module, spec)
	return module
}

// describe sets the attributes that a module takes from its spec.
func (im importer) describe(module, spec core.Value) {
	fill := func(name, field string) {
		if value := im.Attr(spec, field); value.Given() && im.lookup(module, im.T.Intern(name)).IsNone() && im.Err == nil {
			im.SetAttr(module, name, value)
			im.Catch(core.AttributeError)
		}
	}
	fill("__loader__", "loader")
	fill("__package__", "parent")
	im.SetAttr(module, "__spec__", spec)
	fill("__path__", "submodule_search_locations")
	if im.Truth(im.Attr(spec, "has_location")) {
		fill("__file__", "origin")
		fill("__cached__", "cached")
	}
}

func (im importer) execute(loader, module core.Value) {
	switch {
	case loader.IsNone(): // a namespace package
		im.SetAttr(module, nameFile.String(), core.None)
		im.giveNamespaceLoader(module)
	case im.isBuiltinLoader(loader):
		im.fillBuiltin(module)
	case im.isFileLoader(loader):
		im.runFile(loader, module)
	default:
		im.Method(loader, "exec_module", module)
	}
}

// method defines a built-in that is a series of import steps.
func method(sig string, body func(im importer, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		im := begin(t)
		return im.Result(body(im, args))
	}}
}
