package importer

import (
	"path/filepath"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// archiveHook stands in sys.path_hooks for zipimporter, which is large, until the first archive turns up.
var archiveHook core.Value

func init() { core.BeforeFirstInterp(defineArchive) }

func defineArchive() {
	archiveHook = core.NewBuiltin(method("zipimporter(path, /)", func(im importer, args []core.Value) core.Value {
		if !im.isArchive(im.folderOf(args[0])) {
			return im.Raise(core.ImportError, "not a Zip file")
		}
		return im.Call(im.Import("zipimport", "zipimporter"), args[0])
	})).Value()
}

// isArchive reports whether an entry of a path is a file, or a folder inside one, and Lib is there to read it.
func (im importer) isArchive(entry string) bool {
	if im.plainFolders[entry] || im.loading["zipimport"] != nil { // its own imports pass the archive by
		return false
	}
	for path := entry; path != filepath.Dir(path); path = filepath.Dir(path) {
		if stat, err := im.T.Host.Stat(path, true); err == nil {
			im.plainFolders[entry] = path == entry && stat.Is(host.Directory)
			return stat.Is(host.Regular) && (im.zipHook.Given() || im.findFolder(libFolder) != "")
		}
	}
	return false
}

// noteZipImport puts the real hook in the place of archiveHook.
func (im importer) noteZipImport(zipimport core.Value) {
	im.zipHook = im.Attr(zipimport, "zipimporter")
	if hooks := im.sys("path_hooks").List(); hooks != nil {
		if i := slices.Index(hooks.Items, archiveHook); i >= 0 {
			hooks.Items[i] = im.zipHook
		}
	}
}

// HoldsModules reports whether a program's path is a folder or a zip file, whose __main__ is to be run.
func HoldsModules(t *core.Thread, path string) bool {
	if host.IsKind(t.Host, path, host.Directory) {
		return true
	}
	if extension := filepath.Ext(path); extension == ".py" || extension == ".pyc" {
		return false
	}
	im := begin(t)
	return im.isArchive(path) && im.Call(archiveHook, t.Text(path)).Given()
}
