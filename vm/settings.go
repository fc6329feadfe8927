package vm

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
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
	t.Optimize = max(c.Optimize, optimizationLevel(c.getenv(t, "PYTHONOPTIMIZE")))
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

// optimizationLevel reads PYTHONOPTIMIZE, in which any text but a level counts as 1.
func optimizationLevel(text string) int {
	if level, err := strconv.Atoi(cmp.Or(text, "0")); err == nil && level >= 0 {
		return min(level, 2)
	}
	return 1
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

// enter sets sys.argv, and puts the program's folder at the front of sys.path.
func (c *Command) enter(t *core.Thread, name, folder string) {
	sys.Set(t, "argv", osconv.Texts(t, slices.Concat([]string{name}, c.Args)))
	if !c.hasSafePath(t) {
		prependPath(t, folder)
		importer.SetProgramFolder(t, folder)
	}
}

func prependPath(t *core.Thread, folder string) {
	path := sys.Get(t, "path").List()
	path.Items = slices.Insert(path.Items, 0, osconv.Text(t, folder))
}
