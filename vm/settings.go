package vm

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/lib/pyio"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// getenv returns one of the variables that configure Python, unless they are ignored.
func (c *Command) getenv(t *core.Thread, name string) string {
	if c.IgnoreEnvironment || c.Isolated {
		return ""
	}
	return t.Host.Getenv(name)
}

func (c *Command) hasSafePath(t *core.Thread) bool {
	return c.SafePath || c.Isolated || c.getenv(t, "PYTHONSAFEPATH") != ""
}

// configure applies the options and the environment to a new interpreter.
func (c *Command) configure(t *core.Thread) error {
	if t.Optimize = c.Optimize; c.getenv(t, "PYTHONOPTIMIZE") != "" {
		level, _ := strconv.Atoi(c.getenv(t, "PYTHONOPTIMIZE")) // any other text counts as 1
		t.Optimize = max(c.Optimize, min(level, 2), core.Bool(c.getenv(t, "PYTHONOPTIMIZE") != "0").Int())
	}
	t.Builtins.SetStr(t.Intern("__debug__"), core.Bool(t.Optimize == 0))
	s, options := t.Script(), sys.Get(t, "_xoptions").Dict()
	for _, option := range c.XOptions {
		name, value, hasValue := strings.Cut(option, "=")
		if options.SetStr(t.Intern(name), core.True); hasValue {
			options.SetStr(t.Intern(name), osconv.Text(t, value))
		}
	}
	if digits, ok := c.setting(t, "int_max_str_digits", "PYTHONINTMAXSTRDIGITS"); ok {
		if limit, err := strconv.Atoi(digits); err != nil || numbers.SetMaxStrDigits(t, limit) != nil {
			s.Fail(fmt.Errorf("-X int_max_str_digits, PYTHONINTMAXSTRDIGITS: invalid limit; must be >= %d or 0 for unlimited", numbers.MinStrDigits))
		}
	}
	if prefix, _ := c.setting(t, "pycache_prefix", "PYTHONPYCACHEPREFIX"); prefix != "" {
		sys.Set(t, "pycache_prefix", osconv.Text(t, prefix))
	}
	_, devMode := c.setting(t, "dev", "PYTHONDEVMODE")
	sys.SetFlags(t, sys.Flags{
		Isolated: c.Isolated, IgnoreEnvironment: c.IgnoreEnvironment || c.Isolated, NoSite: c.NoSite,
		SafePath: c.hasSafePath(t), DevMode: devMode, Inspect: c.Then != nil,
	})
	warnings := strings.FieldsFunc(c.getenv(t, "PYTHONWARNINGS"), func(r rune) bool { return r == ',' })
	if devMode {
		warnings = slices.Insert(warnings, 0, "default")
	}
	sys.Set(t, "warnoptions", osconv.Texts(t, append(warnings, c.Warnings...)))
	sys.Set(t, "orig_argv", osconv.Texts(t, c.CommandLine))
	sys.Set(t, "executable", osconv.Text(t, c.Executable))
	sys.Set(t, "_base_executable", osconv.Text(t, c.Executable))
	startupLines := c.findLibraries(t)
	encoding, errors, _ := strings.Cut(c.getenv(t, "PYTHONIOENCODING"), ":")
	s.Fail(pyio.OpenStandard(t, encoding, errors, c.Unbuffered || c.getenv(t, "PYTHONUNBUFFERED") != ""))
	if len(warnings)+len(c.Warnings) > 0 && s.Err == nil {
		s.Check(t.Import("warnings")) // it applies the options
	}
	for _, line := range startupLines {
		line.run(s)
	}
	return s.Err
}

// setting returns the value of an option that -X or else a variable can give, and whether one does.
func (c *Command) setting(t *core.Thread, option, variable string) (string, bool) {
	for _, given := range slices.Backward(c.XOptions) {
		if name, value, _ := strings.Cut(given, "="); name == option {
			return value, true
		}
	}
	value := c.getenv(t, variable)
	return value, value != ""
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

// enter sets sys.argv, and puts the program's folder at the front of sys.path.
func (c *Command) enter(t *core.Thread, name, folder string) {
	sys.Set(t, "argv", osconv.Texts(t, slices.Concat([]string{name}, c.Args)))
	if !c.hasSafePath(t) {
		prependPath(t, folder)
	}
}

func prependPath(t *core.Thread, folder string) {
	path := sys.Get(t, "path").List()
	path.Items = slices.Insert(path.Items, 0, osconv.Text(t, folder))
}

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
