package importer

import (
	"fmt"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// FindMain returns the code that "-m name" runs, and describes it in the module
// __main__.
func FindMain(t *core.Thread, name string, main core.Value) (*core.Code, error) {
	im := begin(t)
	if strings.HasPrefix(name, ".") {
		return nil, &NoMainError{"Relative module names not supported"}
	}
	if source := t.Library.Command(name); source != nil && im.findFolder(libFolder) == "" && !im.isShadowed(name) {
		return t.Compile("<frozen "+name+">", source)
	}
	spec := im.findRunnable(name)
	if im.isPackage(spec) {
		if spec = im.findUnloaded(name + ".__main__"); spec.IsNone() {
			im.refuse("No module named %s.__main__; '%[1]s' is a package and cannot be directly executed", name)
		} else if im.isPackage(spec) {
			im.refuse("Cannot use package as __main__ module; '%s' is a package and cannot be directly executed", name)
		}
	} else if spec.IsNone() && im.Err == nil {
		im.refuse("No module named %s\n%s", name, im.explainMissing(name, core.None))
	}
	loader := im.Attr(spec, "loader")
	im.SetAttr(main, "__loader__", loader)
	im.describe(main, spec)
	if im.isFileLoader(loader) {
		return im.codeOf(loader), im.Err
	}
	if loader == builtinImporterType.Value() && !isCore(name) { // CPython's is in Python, and runs to no effect
		return t.Compile("<frozen "+name+">", nil)
	}
	c := core.As[core.Code](im.Method(loader, "get_code", im.Attr(spec, "name")))
	if c == nil {
		im.refuse("No code object available for %s", name)
	}
	return c, im.Err
}

// A NoMainError says that there is no module to run.
type NoMainError struct{ Message string }

func (e *NoMainError) Error() string { return e.Message }

func (im importer) refuse(format string, args ...any) {
	im.Fail(&NoMainError{strings.TrimSpace(fmt.Sprintf(format, args...))})
}

func (im importer) isPackage(spec core.Value) bool {
	return spec.Given() && im.Attr(spec, "submodule_search_locations").Given()
}

// findUnloaded returns the spec of a module, or None. It imports only the module's package.
func (im importer) findUnloaded(name string) core.Value {
	path := core.None
	if parent, _ := splitName(name); parent != "" {
		if path = im.lookup(im.module(parent), namePath); path.IsNone() {
			return im.notFound(name, "__path__ attribute not found on '"+parent+"' while trying to find '"+name+"'")
		}
	}
	return im.findSpec(name, path)
}

// findRunnable is findUnloaded, but prefers Lib's file to a built-in module, which has no main program.
func (im importer) findRunnable(name string) core.Value {
	spec := im.findUnloaded(name)
	im.explainUnfound(name)
	if parent, _ := splitName(name); spec.Given() && parent == "" && im.isBuiltinLoader(im.Attr(spec, "loader")) {
		if inLib := im.findOnPath(name, core.None); inLib.Given() {
			return inLib
		}
	}
	return spec
}

// explainUnfound turns an ImportError about the module's own packages into a
// message. One that a package's code has raised keeps its traceback.
func (im importer) explainUnfound(name string) {
	exc := core.AsException(im.Err)
	if !core.Raised(im.Err, core.ImportError) || exc.Traceback != nil {
		return
	}
	advice := ""
	if stem, ok := strings.CutSuffix(name, ".py"); ok {
		advice = fmt.Sprintf(". Try using '%s' instead of '%s' as the module name.", stem, name)
	}
	im.Err = nil
	im.refuse("Error while finding module specification for '%s' (%s: %s)%s", name, exc.Type().Name, im.Text(exc.Value()), advice)
}
