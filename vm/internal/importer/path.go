package importer

import (
	_ "embed" // for standard.txt
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// standardNames is sys.stdlib_module_names of CPython 3.13.
//
//go:embed standard.txt
var standardNames string

// StandardNames returns the names of the top-level modules of Python's standard library.
func StandardNames() []string { return strings.Fields(standardNames) }

// IsStandard reports whether name is one of [StandardNames].
func IsStandard(name string) bool { return hasWord(standardNames, name) }

func hasWord(words, word string) bool {
	for each := range strings.FieldsSeq(words) {
		if each == word {
			return true
		}
	}
	return false
}

// coreNames are the public modules that CPython builds in or freezes.
var coreNames = strings.Fields("abc atexit builtins codecs errno faulthandler gc genericpath io itertools marshal " +
	"ntpath os posix posixpath pwd runpy site stat sys time")

// isCore reports whether the built-in module with a name wins over any file.
func isCore(name string) bool {
	return strings.HasPrefix(name, "_") || slices.Contains(coreNames, name)
}

// BuiltinNames returns sys.builtin_module_names.
func BuiltinNames(t *core.Thread) (names []string) {
	for _, entry := range t.Library.Modules {
		if isCore(entry.Name) && !entry.StandIn {
			names = append(names, entry.Name)
		}
	}
	slices.Sort(names)
	return names
}

// A folderKind says what an entry of sys.path is.
type folderKind uint8

const (
	ownFolder  folderKind = iota // the program's modules
	libFolder                    // the Lib of the CPython whose object model this is
	otherLib                     // the Lib of another version, which is passed over
	siteFolder                   // installed packages
)

func (im importer) kindOf(folder string) folderKind {
	kind, known := im.folders[folder]
	if known {
		return kind
	}
	has := func(name string) bool { return im.isFile(filepath.Join(folder, name)) }
	switch {
	case filepath.Base(folder) == "site-packages":
		kind = siteFolder
	case !has("_collections_abc.py") || !has("os.py"):
	case has("_colorize.py") && !has("annotationlib.py"): // one came with 3.13, and the other with 3.14
		kind = libFolder
	default:
		kind = otherLib
	}
	im.folders[folder] = kind
	return kind
}

// IsLib reports whether a folder holds a standard library that this runtime can load.
func IsLib(t *core.Thread, folder string) bool { return begin(t).kindOf(folder) == libFolder }

// isInLib reports whether a file is part of a Lib that has been searched.
func (im importer) isInLib(path string) bool {
	for folder := filepath.Dir(path); folder != path; path, folder = folder, filepath.Dir(folder) {
		if kind, known := im.folders[folder]; known {
			return kind == libFolder
		}
	}
	return false
}

func (im importer) isFile(path string) bool { return im.exists(path, host.Regular) }

func (im importer) exists(path string, kind uint32) bool {
	if !host.IsKind(im.T.Host, path, kind) {
		return false
	}
	// Module names keep their case, even where file names do not.
	if runtime.GOOS == "linux" {
		return true
	}
	entries, _ := im.T.Host.ReadDir(filepath.Dir(path)) // one that cannot be read holds nothing
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(path) })
}

// entries returns the items of a package's __path__, or of sys.path for None, that are str.
func (im importer) entries(path core.Value) []core.Value {
	if path.IsNone() {
		path = im.sys("path")
	}
	return slices.DeleteFunc(slices.Clone(im.Collect(path)), func(entry core.Value) bool { return entry.Str() == nil })
}

// folderOf returns the absolute path of an entry, or "".
func (im importer) folderOf(entry core.Value) string {
	folder, err := osconv.Path(im.T, entry)
	if err != nil {
		return ""
	}
	return host.Abs(im.T.Host, folder)
}

// findFolder returns the first folder of a kind on sys.path, or "".
func (im importer) findFolder(kind folderKind) string {
	for _, entry := range im.entries(core.None) {
		if folder := im.folderOf(entry); im.kindOf(folder) == kind {
			return folder
		}
	}
	return ""
}

// findFile looks in a folder for the file of a module or a package. If there is
// none, the package's folder may still be a portion of a namespace package.
func (im importer) findFile(folder, name string) (file, packageFolder string) {
	if folder == "" || name == "" || strings.ContainsAny(name, `/\`) {
		return "", ""
	}
	base := filepath.Join(folder, name)
	if im.exists(base, host.Directory) {
		if file := im.withSuffix(filepath.Join(base, "__init__")); file != "" {
			return file, base
		}
		packageFolder = base
	}
	if file := im.withSuffix(base); file != "" {
		return file, ""
	}
	return "", packageFolder
}

func (im importer) withSuffix(base string) string {
	for _, suffix := range []string{".py", ".pyc"} {
		if im.isFile(base + suffix) {
			return base + suffix
		}
	}
	return ""
}

// findOnPath is PathFinder.find_spec.
func (im importer) findOnPath(name string, path core.Value) core.Value {
	var portions []core.Value
	_, last := splitName(name)
	for _, entry := range im.entries(path) {
		if finder := im.hookedFinder(entry); finder.Given() {
			spec := im.Method(finder, "find_spec", im.T.Text(name), core.None)
			if spec.Given() && im.Attr(spec, "loader").Given() {
				return spec
			} else if spec.Given() {
				portions = append(portions, im.Collect(im.Attr(spec, "submodule_search_locations"))...)
			}
			continue
		}
		folder := im.folderOf(entry)
		if path.IsNone() && im.kindOf(folder) == otherLib {
			continue
		}
		if file, packageFolder := im.findFile(folder, last); file != "" {
			return im.fileSpec(name, file, packageFolder)
		} else if packageFolder != "" && im.holdsExtension(folder, last) {
			return core.None // the folder has only the stubs of a module that pyc cannot load
		} else if packageFolder != "" {
			portions = append(portions, osconv.Text(im.T, packageFolder))
		}
	}
	if portions == nil {
		return core.None
	}
	locations := im.T.NewList(portions).Value()
	if im.namespacePath.Given() { // it follows changes to the parent's path
		locations = im.Call(im.namespacePath, im.T.Text(name), locations, im.Attr(im.pathFinder, "_get_spec"))
	}
	return im.newSpec(name, core.None, core.None, locations)
}

// hookedFinder returns the finder that the program has set up for an entry, or None.
func (im importer) hookedFinder(entry core.Value) core.Value {
	hooks := slices.Clone(im.Collect(im.sys("path_hooks")))
	unhooked := !slices.ContainsFunc(hooks, func(hook core.Value) bool {
		return hook != im.folderHook && hook != archiveHook && hook != im.zipHook
	})
	cache := im.sys("path_importer_cache")
	if finder := im.Find(cache, entry); !finder.Absent() {
		if unhooked && finder.Type().Value() == im.folderFinder {
			return core.None
		}
		return finder
	}
	if unhooked && !im.isArchive(im.folderOf(entry)) || im.Err != nil {
		return core.None
	}
	for _, hook := range hooks {
		if finder := im.Call(hook, entry); !im.Catch(core.ImportError) {
			im.SetItem(cache, entry, finder)
			return finder
		}
	}
	return core.None
}

// findBuiltin is BuiltinImporter.find_spec.
func (im importer) findBuiltin(name string) core.Value {
	entry := im.T.Library.Entry(name)
	if entry == nil || entry.StandIn && im.findFolder(libFolder) != "" || im.isShadowed(name) {
		return core.None
	}
	if isCore(name) && !entry.StandIn {
		return im.newSpec(name, im.builtinLoader, im.T.Text("built-in"), core.None)
	}
	return im.newSpec(name, builtinImporterType.Value(), im.T.Text("built-in"), im.builtinLocations(name))
}

// builtinLocations returns the __path__ of a built-in package, or None for a
// plain module. It leads to those of the package's modules that only Lib has.
func (im importer) builtinLocations(name string) core.Value {
	if lib := im.findFolder(libFolder); lib != "" {
		if folder := filepath.Join(lib, strings.ReplaceAll(name, ".", "/")); im.exists(folder, host.Directory) {
			return osconv.Texts(im.T, []string{folder})
		}
	}
	if slices.ContainsFunc(im.T.Library.Modules, func(entry *core.ModuleEntry) bool { return strings.HasPrefix(entry.Name, name+".") }) {
		return im.T.NewList(nil).Value()
	}
	return core.None
}

// isShadowed reports whether the program has its own module in the place of a built-in one.
func (im importer) isShadowed(name string) bool {
	top, _, _ := strings.Cut(name, ".")
	if isCore(top) {
		return false
	}
	for _, entry := range im.entries(core.None) {
		folder := im.folderOf(entry)
		if im.kindOf(folder) != ownFolder {
			break
		}
		if file, _ := im.findFile(folder, top); file != "" {
			return true
		}
	}
	return false
}
