package vm

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// An installation is a CPython whose Lib this runtime can load.
type installation struct{ prefix, lib string }

// libUnder returns the places where a prefix keeps its Lib, on Unix and on Windows.
func libUnder(prefix string) []string {
	return []string{filepath.Join(prefix, "lib", "python"+target.Default().Name), filepath.Join(prefix, "Lib")}
}

// findInstallation returns the first of the prefixes that holds one.
func findInstallation(t *core.Thread, prefixes ...string) installation {
	for _, prefix := range prefixes {
		for _, lib := range libUnder(prefix) {
			if lib = host.Abs(t.Host, lib); prefix != "" && importer.IsLib(t, lib) {
				return installation{host.Abs(t.Host, prefix), lib}
			}
		}
	}
	return installation{}
}

// findLibraries fills sys.path from PYTHONPATH, and from the installation that
// PYTHONHOME or VIRTUAL_ENV names. It sets sys.prefix and its kin.
func (c *Command) findLibraries(t *core.Thread) (startupLines []startupLine) {
	var path []string
	for _, folder := range filepath.SplitList(c.getenv(t, "PYTHONPATH")) {
		path = append(path, host.Abs(t.Host, folder))
	}
	// -E and -I leave the installation alone: a real python finds it without the environment.
	base := findInstallation(t, t.Host.Getenv("PYTHONHOME"))
	prefixes := []string{base.prefix}
	if venv := t.Host.Getenv("VIRTUAL_ENV"); venv != "" && base.lib == "" {
		config := readVenvConfig(t.Host, venv)
		if home := config["home"]; home != "" {
			base = findInstallation(t, filepath.Dir(home), home)
		}
		if base.lib != "" {
			if prefixes = []string{venv}; strings.EqualFold(config["include-system-site-packages"], "true") {
				prefixes = append(prefixes, base.prefix)
			}
		}
	}
	for _, folder := range filepath.SplitList(t.Host.Getenv("PYTHONPATH")) {
		if folder = host.Abs(t.Host, folder); base.lib == "" && importer.IsLib(t, folder) {
			base = installation{filepath.Dir(filepath.Dir(folder)), folder}
		}
	}
	if base.lib != "" {
		sys.Set(t, "_stdlib_dir", osconv.Text(t, base.lib))
		if !slices.Contains(path, base.lib) {
			path = append(path, base.lib)
		}
	}
	for _, prefix := range prefixes {
		if prefix != "" && !c.NoSite {
			folders, lines := siteFolders(t.Host, prefix)
			path, startupLines = append(path, folders...), append(startupLines, lines...)
		}
	}
	sys.Set(t, "path", osconv.Texts(t, path))
	for _, name := range []string{"prefix", "exec_prefix"} {
		sys.Set(t, name, osconv.Text(t, cmp.Or(prefixes[0], base.prefix)))
		sys.Set(t, "base_"+name, osconv.Text(t, base.prefix))
	}
	return startupLines
}

// linesOf returns the lines of a small text file, which has none if it cannot be read.
func linesOf(h host.Host, path string) []string {
	data, _ := host.ReadFile(h, path)
	return strings.FieldsFunc(strings.TrimPrefix(string(data), "\uFEFF"), func(r rune) bool { return r == '\n' || r == '\r' })
}

func readVenvConfig(h host.Host, venv string) map[string]string {
	config := map[string]string{}
	for _, line := range linesOf(h, filepath.Join(venv, "pyvenv.cfg")) {
		key, value, _ := strings.Cut(line, "=")
		config[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	return config
}

// siteFolders returns a prefix's site-packages, and the folders and the code in its .pth files.
func siteFolders(h host.Host, prefix string) (folders []string, lines []startupLine) {
	for _, lib := range libUnder(prefix) {
		site := host.Abs(h, filepath.Join(lib, "site-packages"))
		entries, err := h.ReadDir(site)
		if err != nil {
			continue
		}
		folders = append(folders, site)
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) })
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), ".pth") {
				continue
			}
			for _, line := range linesOf(h, filepath.Join(site, entry.Name())) {
				if strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "import\t") {
					lines = append(lines, startupLine{filepath.Join(site, entry.Name()), line})
					continue
				}
				if line = strings.TrimSpace(line); !filepath.IsAbs(line) {
					line = filepath.Join(site, line)
				}
				if host.IsKind(h, line, host.Directory) && !slices.Contains(folders, line) {
					folders = append(folders, line)
				}
			}
		}
	}
	return folders, lines
}

// A startupLine is an import line of a .pth file, such as an editable install leaves.
type startupLine struct{ file, code string }

func (line startupLine) run(s *core.Script) {
	// Such lines look for the variable sitedir in the frame that runs them.
	runner := s.Call(s.Import("builtins", "eval"), s.T.Text("lambda sitedir, line: exec(line)"), s.T.NewDict().Value())
	s.Call(runner, osconv.Text(s.T, filepath.Dir(line.file)), osconv.Text(s.T, line.code))
	if exc := core.AsException(s.Err); s.Catch(core.ExceptionType) {
		s.Fail(cmp.Or(sys.WriteError(s.T, "Error processing "+line.file+":\n"), sys.Display(s.T, exc)))
	}
}
