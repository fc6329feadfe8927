package logging

import (
	"iter"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

func initLogger(c *call, args []core.Value) core.Value {
	return c.Store(args[0],
		[]core.Value{c.List(nil), args[1], checkLevel(c, args[2]), core.None, core.True, c.List(nil), core.False, c.T.NewDict().Value()},
		"filters", "name", "level", "parent", "propagate", "handlers", "disabled", "_cache")
}

func checkLoggerClass(c *call, args []core.Value) core.Value {
	if !c.IsSubclass(args[0], c.Global("Logger")) {
		c.Raise(core.TypeError, "logger not derived from logging.Logger: %s", c.Text(c.Attr(args[0], "__name__")))
	}
	return args[0]
}

func reduceLogger(c *call, args []core.Value) core.Value {
	name := c.Attr(args[0], "name")
	if c.Run("getLogger", name) != args[0] {
		if class := c.Import("pickle", "PicklingError").AsType(); class != nil {
			c.Raise(class, "logger cannot be pickled")
		}
	}
	return c.T.NewTuple(c.Global("getLogger"), c.T.NewTuple(name))
}

// reached yields a logger, and those above it that its records propagate to.
func reached(c *call, logger core.Value) iter.Seq[core.Value] {
	return func(yield func(core.Value) bool) {
		for logger.Given() && c.Going() && yield(logger) && c.Truth(c.Attr(logger, "propagate")) {
			logger = c.Attr(logger, "parent")
		}
	}
}

func hasHandlers(c *call, args []core.Value) core.Value {
	for logger := range reached(c, args[0]) {
		if c.Truth(c.Attr(logger, "handlers")) {
			return core.True
		}
	}
	return core.False
}

// removeHandler makes a new list, since another thread may be going through the old one.
func removeHandler(c *call, args []core.Value) core.Value {
	return exclusively(c, func() {
		if handlers := c.Attr(args[0], "handlers"); c.Contains(handlers, args[1]) {
			handlers = c.Method(handlers, "copy")
			c.Method(handlers, "remove", args[1])
			c.SetAttr(args[0], "handlers", handlers)
		}
	})
}

func effectiveLevel(c *call, args []core.Value) core.Value {
	for logger := args[0]; logger.Given() && c.Going(); logger = c.Attr(logger, "parent") {
		if level := c.Attr(logger, "level"); c.Truth(level) {
			return level
		}
	}
	return core.Int(0)
}

// isEnabledFor answers for a level that is not in the cache.
func isEnabledFor(c *call, args []core.Value) core.Value {
	self, level := args[0], args[1]
	if c.Truth(c.Attr(self, "disabled")) {
		return core.False
	}
	isEnabled := core.False
	exclusively(c, func() {
		isEnabled = core.Bool(!c.Test(c.Attr(c.Attr(self, "manager"), "disable"), core.Ge, level) &&
			c.Test(level, core.Ge, c.Method(self, "getEffectiveLevel")))
		c.SetItem(c.Attr(self, "_cache"), level, isEnabled)
	})
	return isEnabled
}

func logAtLevel(c *call, args []core.Value) core.Value {
	switch self, level := args[0], args[1]; {
	case !level.Is(core.IntType):
		if isOn(c, "raiseExceptions") {
			c.Raise(core.TypeError, "level must be an integer")
		}
	case c.Truth(c.Method(self, "isEnabledFor", level)):
		c.Apply(c.Attr(self, "_log"), core.EmptyTuple.Value(), args[4], level, args[2], args[3])
	}
	return core.None
}

func logEvent(c *call, args []core.Value) core.Value {
	self, info := args[0], args[4]
	var caller core.Value
	if isOn(c, "_srcfile") {
		caller = c.Method(self, "findCaller", args[6], args[7])
	}
	if caller.Absent() || c.Catch(core.ValueError) {
		caller = unknownCaller(c)
	}
	if c.Truth(info) && !info.Is(core.TupleType) {
		if exc := info.Exception(); exc != nil {
			info = c.T.NewTuple(exc.Type().Value(), info, core.OrNone(exc.Traceback))
		} else {
			info = c.Method(c.Global("sys"), "exc_info")
		}
	}
	at := c.Unpack(caller, 4)
	record := c.Method(self, "makeRecord", c.Attr(self, "name"), args[1], at[0], at[1], args[2], args[3], info, at[2], args[5], at[3])
	c.Method(self, "handle", record)
	return core.None
}

func callHandlers(c *call, args []core.Value) core.Value {
	self, record, found := args[0], args[1], false
	offer := func(handler core.Value) {
		if found = true; c.Test(c.Attr(record, "levelno"), core.Ge, c.Attr(handler, "level")) {
			c.Method(handler, "handle", record)
		}
	}
	for logger := range reached(c, self) {
		for handler := range c.Each(c.Attr(logger, "handlers")) {
			offer(handler)
		}
	}
	switch {
	case found:
	case isOn(c, "lastResort"):
		offer(c.Global("lastResort"))
	case isOn(c, "raiseExceptions") && !c.Truth(c.Attr(c.Attr(self, "manager"), "emittedNoHandlerWarning")):
		c.Method(stderr(c), "write", c.Str(`No handlers could be found for logger "`+c.Text(c.Attr(self, "name"))+"\"\n"))
		c.SetAttr(c.Attr(self, "manager"), "emittedNoHandlerWarning", core.True)
	}
	return core.None
}

func logAdapted(c *call, args []core.Value) core.Value {
	if self, level := args[0], args[1]; c.Truth(c.Method(self, "isEnabledFor", level)) {
		processed := c.Unpack(c.Method(self, "process", args[2], args[4]), 2)
		c.Apply(c.Attr(c.Attr(self, "logger"), "log"), args[3], c.Run("dict", processed[1]), level, processed[0])
	}
	return core.None
}

func addExtra(c *call, args []core.Value) core.Value {
	keywords, key, extra := args[2], c.T.Named("extra").Value(), c.Attr(args[0], "extra")
	if own := c.Find(keywords, key); own.Given() && c.Truth(c.Attr(args[0], "merge_extra")) {
		if extra.IsNone() {
			return c.T.NewTuple(args[1], keywords)
		}
		extra = c.Run("dict", extra)
		c.Method(extra, "update", own)
	}
	c.SetItem(keywords, key, extra)
	return c.T.NewTuple(args[1], keywords)
}

func initManager(c *call, args []core.Value) core.Value {
	return c.Store(args[0], []core.Value{args[1], core.Int(0), core.False, c.T.NewDict().Value(), core.None, core.None},
		"root", "disable", "emittedNoHandlerWarning", "loggerDict", "loggerClass", "logRecordFactory")
}

// loggersOf returns the loggers of a manager, but for the root.
func loggersOf(c *call, manager core.Value) (loggers []core.Value) {
	for _, node := range c.Collect(c.Method(c.Attr(manager, "loggerDict"), "values")) {
		if c.Is(node, "Logger") {
			loggers = append(loggers, node)
		}
	}
	return loggers
}

func clearCaches(c *call, args []core.Value) core.Value {
	return exclusively(c, func() {
		for _, logger := range append(loggersOf(c, args[0]), c.Attr(args[0], "root")) {
			c.Method(c.Attr(logger, "_cache"), "clear")
		}
	})
}

func nameOf(c *call, logger core.Value) string { return c.Text(c.Attr(logger, "name")) }

func children(c *call, args []core.Value) core.Value {
	self, manager, found := args[0], c.Attr(args[0], "manager"), c.Run("set")
	dots := strings.Count(nameOf(c, self), ".") + 1
	if self == c.Attr(manager, "root") {
		dots = 0
	}
	for _, logger := range loggersOf(c, manager) {
		if c.Attr(logger, "parent") == self && strings.Count(nameOf(c, logger), ".") == dots {
			c.Method(found, "add", logger)
		}
	}
	return found
}

func getLogger(c *call, args []core.Value) core.Value {
	manager, name, logger := args[0], args[1], core.None
	if name.Str() == nil {
		return c.Raise(core.TypeError, "A logger name must be a string")
	}
	nodes := c.Attr(manager, "loggerDict")
	// A logger gets its parent last, so one that has a parent needs no lock.
	if known := c.Find(nodes, name); known.Given() && c.LookupAttr(known, "parent").Given() {
		return known
	}
	exclusively(c, func() {
		node := c.Find(nodes, name)
		if logger = node; node.Given() && !c.Is(node, "PlaceHolder") {
			return
		}
		class := c.Attr(manager, "loggerClass")
		if class.IsNone() {
			class = c.Global("_loggerClass")
		}
		logger = c.Call(class, name)
		c.SetAttr(logger, "manager", manager)
		if c.SetItem(nodes, name, logger); node.Given() {
			c.Method(manager, "_fixupChildren", node, logger)
		}
		c.Method(manager, "_fixupParents", logger)
	})
	return logger
}

// findParent links a new logger to the nearest one above it, and lists it in each placeholder on the way.
func findParent(c *call, args []core.Value) core.Value {
	logger, nodes := args[1], c.Attr(args[0], "loggerDict")
	name := nameOf(c, logger)
	for dot := strings.LastIndexByte(name, '.'); dot > 0 && c.Going(); dot = strings.LastIndexByte(name[:dot-1], '.') {
		above := c.Str(name[:dot])
		switch node := c.Find(nodes, above); {
		case node.Absent():
			c.SetItem(nodes, above, c.Run("PlaceHolder", logger))
		case c.Is(node, "Logger"):
			c.SetAttr(logger, "parent", node)
			return core.None
		default:
			c.Method(node, "append", logger)
		}
	}
	c.SetAttr(logger, "parent", c.Attr(args[0], "root"))
	return core.None
}

// adoptChildren puts a new logger above those of its placeholder that have no nearer parent.
func adoptChildren(c *call, args []core.Value) core.Value {
	logger, root := args[2], c.Attr(args[0], "root")
	for child := range c.Each(c.Attr(args[1], "loggerMap")) {
		if parent := c.Attr(child, "parent"); parent == root || !strings.HasPrefix(nameOf(c, parent), nameOf(c, logger)) {
			c.SetAttr(logger, "parent", parent)
			c.SetAttr(child, "parent", logger)
		}
	}
	return core.None
}
