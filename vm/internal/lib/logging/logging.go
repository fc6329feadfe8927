// Package logging is the logging module. Its handlers and config modules load from a Lib.
//
// Programs override, patch and assign to every part of it, so its state is in
// plain attributes, and each step calls the next through its method.
package logging

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

type call = outline.Call

//go:embed logging.py
var source string

// Module defines the logging module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "logging", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"_checkLevel":         func(c *call, args []core.Value) core.Value { return checkLevel(c, args[0]) },
			"_checkLoggerClass":   checkLoggerClass,
			"_exclude":            func(c *call, args []core.Value) core.Value { return exclude(c, args[0], args[1]) },
			"_include":            include,
			"_showwarning":        logWarning,
			"_warnOfWarn":         warnOfWarn,
			"basicConfig":         configure,
			"captureWarnings":     captureWarnings,
			"getLevelName":        levelName,
			"makeLogRecord":       recordFromDict,
			"setLogRecordFactory": func(c *call, args []core.Value) core.Value { return assign(c, "_logRecordFactory", args[0]) },
			"setLoggerClass": func(c *call, args []core.Value) core.Value {
				return assign(c, "_loggerClass", checkLoggerClass(c, args))
			},
			"shutdown": shutdown,

			"LogRecord.__init__": initRecord,
			"Filterer.filter":    applyFilters,

			"Formatter.__init__":           initFormatter,
			"Formatter.format":             formatRecord,
			"Formatter.formatTime":         formatTime,
			"PercentStyle.format":          fillFields,
			"PercentStyle.validate":        validatePercent,
			"StrFormatStyle.validate":      validateBraces,
			"StringTemplateStyle.validate": validateTemplate,

			"FileHandler.__init__":    initFileHandler,
			"FileHandler.close":       closeFileHandler,
			"FileHandler.emit":        emitToFile,
			"Handler.__init__":        initHandler,
			"Handler.close":           closeHandler,
			"Handler.handleError":     reportError,
			"Handler.set_name":        renameHandler,
			"StreamHandler.__repr__":  describeStreamHandler,
			"StreamHandler.setStream": setStream,

			"Logger.__init__":          initLogger,
			"Logger.__reduce__":        reduceLogger,
			"Logger._log":              logEvent,
			"Logger.callHandlers":      callHandlers,
			"Logger.findCaller":        findCaller,
			"Logger.getChildren":       children,
			"Logger.getEffectiveLevel": effectiveLevel,
			"Logger.hasHandlers":       hasHandlers,
			"Logger.isEnabledFor":      isEnabledFor,
			"Logger.log":               logAtLevel,
			"Logger.makeRecord":        makeRecord,
			"Logger.removeHandler":     removeHandler,
			"LoggerAdapter.log":        logAdapted,
			"LoggerAdapter.process":    addExtra,

			"Manager.__init__":       initManager,
			"Manager._clear_cache":   clearCaches,
			"Manager._fixupChildren": adoptChildren,
			"Manager._fixupParents":  findParent,
			"Manager.getLogger":      getLogger,
		}
	}})
}

// holding runs work inside "with lock".
func holding(c *call, lock core.Value, work func()) core.Value {
	if lock.IsNone() {
		work()
	} else if c.Method(lock, "__enter__"); c.OK() {
		work()
		c.Finally(func() { c.Method(lock, "__exit__", core.None, core.None, core.None) })
	}
	return core.None
}

// exclusively runs work under the module's lock.
func exclusively(c *call, work func()) core.Value { return holding(c, c.Global("_lock"), work) }

func assign(c *call, global string, value core.Value) core.Value {
	if c.OK() {
		c.SetGlobal(global, value)
	}
	return core.None
}

func isOn(c *call, setting string) bool { return c.Truth(c.Global(setting)) }

func stderr(c *call) core.Value { return c.Attr(c.Global("sys"), "stderr") }

func include(c *call, args []core.Value) core.Value {
	return exclusively(c, func() {
		if !c.Contains(args[0], args[1]) {
			c.Method(args[0], "append", args[1])
		}
	})
}

func exclude(c *call, items, item core.Value) core.Value {
	return exclusively(c, func() {
		if c.Contains(items, item) {
			c.Method(items, "remove", item)
		}
	})
}

func checkLevel(c *call, level core.Value) core.Value {
	if level.Is(core.IntType) {
		return level
	}
	if !c.Equal(c.Run("str", level), level) {
		return c.Raise(core.TypeError, "Level not an integer or a valid string: %s", level)
	}
	if number := c.Find(c.Global("_nameToLevel"), level); !number.Absent() {
		return number
	}
	return c.Raise(core.ValueError, "Unknown level: %s", level)
}

func levelName(c *call, args []core.Value) core.Value {
	for _, table := range [...]string{"_levelToName", "_nameToLevel"} {
		if found := c.Find(c.Global(table), args[0]); found.Given() {
			return found
		}
	}
	return c.Str("Level " + c.Text(args[0]))
}

func warnOfWarn(c *call, args []core.Value) core.Value {
	const callerOfWarn = 3
	message := "The 'warn' " + c.Text(args[0]) + " is deprecated, use 'warning' instead"
	return c.Method(c.Global("warnings"), "warn", c.Str(message), core.DeprecationWarning.Value(), core.Int(callerOfWarn))
}

// options are the keywords of basicConfig that have not been read yet.
type options struct {
	*call
	unread *core.Dict
}

func (o options) has(name string) bool { return !o.unread.GetStr(o.T.Intern(name)).Absent() }

func (o options) take(name string, fallback core.Value) core.Value {
	return o.unread.DeleteStr(o.T.Intern(name)).Or(fallback)
}

func configure(c *call, args []core.Value) core.Value {
	o, root := options{c, args[0].Dict()}, c.Global("root")
	return exclusively(c, func() {
		if c.Truth(o.take("force", core.False)) {
			for _, handler := range c.Collect(c.Attr(root, "handlers")) {
				c.Method(root, "removeHandler", handler)
				c.Method(handler, "close")
			}
		}
		if c.Len(c.Attr(root, "handlers")) > 0 {
			return
		}
		handlers, formatter := o.handlers(), o.formatter()
		for handler := range c.Each(handlers) {
			if c.Attr(handler, "formatter").IsNone() {
				c.Method(handler, "setFormatter", formatter)
			}
			c.Method(root, "addHandler", handler)
		}
		if level := o.take("level", core.None); level.Given() {
			c.Method(root, "setLevel", level)
		}
		if o.unread.Len() > 0 {
			c.Raise(core.ValueError, "Unrecognised argument(s): %s", strings.Join(c.Texts(args[0]), ", "))
		}
	})
}

func (o options) handlers() core.Value {
	encoding, errors := o.take("encoding", core.None), o.take("errors", o.Str("backslashreplace"))
	if handlers := o.take("handlers", core.None); handlers.Given() {
		if o.has("stream") || o.has("filename") {
			o.Raise(core.ValueError, "'stream' or 'filename' should not be specified together with 'handlers'")
		}
		return handlers
	}
	if o.has("stream") && o.has("filename") {
		o.Raise(core.ValueError, "'stream' and 'filename' should not be specified together")
	}
	file, mode := o.take("filename", core.None), o.take("filemode", o.Str("a"))
	if !o.Truth(file) {
		return o.T.NewTuple(o.Run("StreamHandler", o.take("stream", core.None)))
	}
	if strings.Contains(o.Text(mode), "b") {
		errors = core.None
	}
	return o.T.NewTuple(o.Named(o.Global("FileHandler"), []core.Value{file, mode, encoding, errors}, "encoding", "errors"))
}

func (o options) formatter() core.Value {
	style := o.take("style", o.Str("%"))
	_, basic := styleOf(o.call, style)
	return o.Run("Formatter", o.take("format", basic), o.take("datefmt", core.None), style)
}

func shutdown(c *call, args []core.Value) core.Value {
	for _, reference := range slices.Backward(c.Collect(args[0])) {
		handler := c.Call(reference)
		if !c.Truth(handler) {
			continue
		}
		c.Method(handler, "acquire")
		if c.OK() && c.Truth(c.LookupAttr(handler, "flushOnClose").Or(core.True)) {
			c.Method(handler, "flush")
		}
		c.Method(handler, "close")
		_ = c.Catch(core.OSError) || c.Catch(core.ValueError) // its stream may be closed already
		c.Finally(func() { c.Method(handler, "release") })
		if failure := c.Err; c.Catch(core.BaseException) && isOn(c, "raiseExceptions") {
			c.Fail(failure)
		}
	}
	return core.None
}

func captureWarnings(c *call, args []core.Value) core.Value {
	warnings, saved := c.Global("warnings"), c.Global("_warnings_showwarning")
	switch capture := c.Truth(args[0]); {
	case capture && saved.IsNone():
		assign(c, "_warnings_showwarning", c.Attr(warnings, "showwarning"))
		c.SetAttr(warnings, "showwarning", c.Global("_showwarning"))
	case !capture && saved.Given():
		c.SetAttr(warnings, "showwarning", saved)
		assign(c, "_warnings_showwarning", core.None)
	}
	return core.None
}

func logWarning(c *call, args []core.Value) core.Value {
	if file, show := args[4], c.Global("_warnings_showwarning"); file.Given() {
		if show.Given() {
			c.Call(show, args...)
		}
		return core.None
	}
	logger := c.Run("getLogger", c.Str("py.warnings"))
	if !c.Truth(c.Attr(logger, "handlers")) {
		c.Method(logger, "addHandler", c.Run("NullHandler"))
	}
	return c.Method(logger, "warning", c.Method(c.Global("warnings"), "formatwarning", args[0], args[1], args[2], args[3], args[5]))
}
