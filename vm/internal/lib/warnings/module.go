package warnings

import (
	_ "embed"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/outline"
)

type call = outline.Call

//go:embed warnings.py
var source string

// Module defines the warnings module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "warnings", Source: source, Extends: "_warnings", Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"WarningMessage.__init__": initMessage,
			"_formatwarnmsg":          formatThroughHook,
			"_formatwarnmsg_impl":     formatMessage,
			"_showwarnmsg":            showThroughHook,
			"_showwarnmsg_impl":       showMessage,

			"_add_filter":     func(c *call, args []core.Value) core.Value { return addFilter(c, args[0], args[1]) },
			"_getaction":      actionNamed,
			"_getcategory":    categoryNamed,
			"_processoptions": applyOptions,
			"_setoption":      applyOption,
			"filterwarnings":  addPatternFilter,
			"simplefilter":    addSimpleFilter,

			"catch_warnings.__enter__": startCatching,
			"catch_warnings.__exit__":  stopCatching,
			"catch_warnings.__repr__":  describeCatcher,

			"_deprecated":               warnOfRemoval,
			"_warn_unawaited_coroutine": warnOfUnawaited,
			"_warning_call.wrapper":     callDeprecated,
			"_warning_new.__new__":      newDeprecated,
			"deprecated.__call__":       deprecate,
			"deprecated.__init__":       initDeprecated,
		}
	}})
}

func initMessage(c *call, args []core.Value) core.Value {
	name := core.None
	if category := args[2]; c.Truth(category) {
		name = c.Attr(category, "__name__")
	}
	c.Store(args[0], args[1:], "message", "category", "filename", "lineno", "file", "line", "source")
	c.SetAttr(args[0], "_category_name", name)
	return core.None
}

// details returns the first attributes of a WarningMessage, and then those named.
func details(c *call, message core.Value, more ...string) (values []core.Value) {
	for _, name := range append([]string{"message", "category", "filename", "lineno"}, more...) {
		values = append(values, c.Attr(message, name))
	}
	return values
}

// replacement returns the function that a program has put in the place of one of the module's, or an absent value.
func replacement(c *call, name string) core.Value {
	if original, hook := c.Global("_"+name+"_orig"), c.Made(name); hook != original {
		return hook
	}
	return core.Value{}
}

func showThroughHook(c *call, args []core.Value) core.Value {
	switch hook := replacement(c, "showwarning"); {
	case hook.Absent():
		c.Run("_showwarnmsg_impl", args[0])
	case !hook.IsCallable():
		c.Raise(core.TypeError, "warnings.showwarning() must be set to a function or method")
	default:
		c.Call(hook, details(c, args[0], "file", "line")...)
	}
	return core.None
}

func showMessage(c *call, args []core.Value) core.Value {
	file := c.Attr(args[0], "file")
	if file.IsNone() {
		file = sys.Get(c.T, "stderr")
	}
	if file.Given() {
		c.Method(file, "write", c.Run("_formatwarnmsg", args[0]))
		c.Catch(core.OSError)
	}
	return core.None
}

func formatThroughHook(c *call, args []core.Value) core.Value {
	if hook := replacement(c, "formatwarning"); !hook.Absent() {
		return c.Call(hook, details(c, args[0], "line")...)
	}
	return c.Run("_formatwarnmsg_impl", args[0])
}

func formatMessage(c *call, args []core.Value) core.Value {
	d := details(c, args[0], "line")
	return c.Str(format(&c.Script, d[0], d[1], d[2], d[3], d[4]))
}

func describeCatcher(c *call, args []core.Value) core.Value {
	var shown []string
	if c.Truth(c.Attr(args[0], "_record")) {
		shown = append(shown, "record=True")
	}
	if module := c.Attr(args[0], "_module"); module != c.Loaded("warnings") {
		shown = append(shown, "module="+c.Repr(module))
	}
	return c.Str(c.ClassName(args[0]) + "(" + strings.Join(shown, ", ") + ")")
}

// caught are the globals that catch_warnings puts back, each with the attribute in which it keeps that.
var caught = [...][2]string{{"filters", "_filters"}, {"showwarning", "_showwarning"}, {"_showwarnmsg_impl", "_showwarnmsg_impl"}}

func startCatching(c *call, args []core.Value) core.Value {
	self, module := args[0], c.Attr(args[0], "_module")
	if c.Truth(c.Attr(self, "_entered")) {
		return c.Raise(core.RuntimeError, "Cannot enter %s twice", self)
	}
	c.SetAttr(self, "_entered", core.True)
	for _, names := range caught {
		c.SetAttr(self, names[1], c.Attr(module, names[0]))
	}
	c.SetAttr(module, "filters", c.Run("list", c.Attr(module, "filters")))
	c.Method(module, "_filters_mutated")
	if filter := c.Attr(self, "_filter"); filter.Given() {
		c.Apply(c.Global("simplefilter"), filter, core.None)
	}
	if !c.Truth(c.Attr(self, "_record")) {
		return core.None
	}
	log := c.List(nil)
	c.Store(module, []core.Value{c.Attr(log, "append"), c.Attr(module, "_showwarning_orig")}, "_showwarnmsg_impl", "showwarning")
	return log
}

func stopCatching(c *call, args []core.Value) core.Value {
	self, module := args[0], c.Attr(args[0], "_module")
	if !c.Truth(c.Attr(self, "_entered")) {
		return c.Raise(core.RuntimeError, "Cannot exit %s without entering first", self)
	}
	for _, names := range caught {
		c.SetAttr(module, names[0], c.Attr(self, names[1]))
	}
	c.Method(module, "_filters_mutated")
	return core.None
}
