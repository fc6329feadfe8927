package importer

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// missing raises the error for a module that no finder knows. A note says what
// pyc would need, so that the message itself stays CPython's.
func (im importer) missing(name string, path core.Value) core.Value {
	if im.Err != nil {
		return core.None
	}
	note := im.explainMissing(name, path)
	im.notFound(name, "No module named '"+name+"'")
	if exc := core.AsException(im.Err); exc != nil && note != "" {
		im.T.Script().Method(exc.Value(), "add_note", im.T.Text(note))
	}
	return core.None
}

// LibAdvice tells how to get the modules that are not built in.
const LibAdvice = "Set PYTHONHOME to a CPython 3.13 installation, VIRTUAL_ENV to one of its environments, or PYTHONPATH to its Lib."

// absentNames are the standard modules that no Lib makes work, since they rest on C.
const absentNames = "curses msvcrt nt readline sqlite3 syslog tkinter tracemalloc turtle winreg winsound"

func (im importer) explainMissing(name string, path core.Value) string {
	top, _, _ := strings.Cut(name, ".")
	_, last := splitName(name)
	switch {
	case !IsStandard(top):
		if slices.ContainsFunc(im.entries(path), func(entry core.Value) bool { return im.holdsExtension(im.folderOf(entry), last) }) {
			return "'" + name + "' is a C extension, which pyc cannot load."
		}
	case im.findFolder(libFolder) != "" || hasWord(absentNames, top):
		if top == name {
			return "'" + name + "' is a standard module that CPython writes in C, or has only on some systems. pyc does not have it."
		}
	case im.findFolder(otherLib) != "":
		return "The standard library in " + im.findFolder(otherLib) + " is of another version of Python. " + LibAdvice
	default:
		return "'" + name + "' is in Python's standard library, but is not built into pyc. " + LibAdvice
	}
	return ""
}

// holdsExtension lists a folder only once, since programs try for optional modules often.
func (im importer) holdsExtension(folder, name string) bool {
	names, known := im.extensions[folder]
	if !known {
		entries, _ := im.T.Host.ReadDir(folder) // one that cannot be read holds nothing
		for _, entry := range entries {
			if suffix := filepath.Ext(entry.Name()); suffix == ".so" || suffix == ".pyd" {
				module, _, _ := strings.Cut(entry.Name(), ".")
				names = append(names, module)
			}
		}
		im.extensions[folder] = names
	}
	return slices.Contains(names, name)
}

// SetProgramFolder notes the folder that a main program has put first on sys.path.
func SetProgramFolder(t *core.Thread, folder string) {
	begin(t).programFolder = host.Abs(t.Host, folder)
}

// RenamingAdvice is [core.Library.RenamingAdvice]. Only a module beside the program gets any.
func RenamingAdvice(t *core.Thread, name, file string, isInitializing bool) string {
	folder := filepath.Dir(file)
	if filepath.Base(file) == "__init__.py" {
		folder = filepath.Dir(folder)
	}
	switch {
	case folder != core.State[state](t).programFolder:
	case IsStandard(name):
		return "consider renaming '" + file + "' since it has the same name as the standard library module named '" + name +
			"' and prevents importing that standard library module"
	case isInitializing:
		return "consider renaming '" + file + "' if it has the same name as a library you intended to import"
	}
	return ""
}
