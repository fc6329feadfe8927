package logging

import (
	"path"
	"strings"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/importer"
)

func initRecord(c *call, args []core.Value) core.Value {
	self, name, level, pathname, line, message, values := args[0], args[1], args[2], args[3], args[4], args[5], args[6]
	now := int64(c.Int(c.Method(c.Global("time"), "time_ns")))
	if c.Truth(values) && c.Len(values) == 1 { // a lone mapping fills in fields such as %(name)s
		if only := c.Item(values, core.Int(0)); !only.IsStr() && !only.IsSmallInt() && c.Is(only, "Mapping") && c.Truth(only) {
			values = only
		}
	}
	file, module := fileAndModule(c, pathname)
	c.Store(self, []core.Value{name, message, values, c.Run("getLevelName", level), level, pathname, file, module},
		"name", "msg", "args", "levelname", "levelno", "pathname", "filename", "module")
	c.Store(self, []core.Value{args[7], core.None, args[9], line, args[8]}, "exc_info", "exc_text", "stack_info", "lineno", "funcName")
	stamp(c, self, now)
	noteThread(c, self)
	noteProcess(c, self)
	c.SetAttr(self, "taskName", taskName(c))
	return core.None
}

func fileAndModule(c *call, pathname core.Value) (file, module core.Value) {
	if s := pathname.Str(); s != nil {
		_, name := path.Split(s.String())
		return c.T.Intern(name).Value(), c.T.Intern(strings.TrimSuffix(name, path.Ext(strings.TrimLeft(name, ".")))).Value()
	}
	paths := c.Attr(c.Global("os"), "path")
	file = c.Method(paths, "basename", pathname)
	if module = c.Item(c.Method(paths, "splitext", file), core.Int(0)); c.Catch(core.TypeError) {
		return pathname, c.Str("Unknown module")
	}
	return file, module
}

// stamp notes the time, which is in nanoseconds.
func stamp(c *call, record core.Value, now int64) {
	const second, millisecond = int64(time.Second), int64(time.Millisecond)
	created, milliseconds := float64(now)/float64(second), now%second/millisecond
	if int64(created) > now/second { // the float is rounded up to the next second
		milliseconds = 0
	}
	elapsed := float64(now-int64(c.Int(c.Global("_startTime")))) / float64(millisecond)
	c.Store(record, []core.Value{core.Float(created), core.Float(float64(milliseconds)), core.Float(elapsed)}, "created", "msecs", "relativeCreated")
}

func noteThread(c *call, record core.Value) {
	ident, name := core.None, core.None
	if isOn(c, "logThreads") {
		ident, name = core.Int(c.T.Ident()), c.T.Intern("MainThread").Value()
		if current := c.LookupAttr(c.Loaded("threading"), "current_thread"); current.Given() {
			name = c.Attr(c.Call(current), "name")
		} else if !c.T.IsMain() {
			name = c.Str("Dummy-1")
		}
	}
	c.Store(record, []core.Value{ident, name}, "thread", "threadName")
}

// process holds the answer of os.getpid, which cannot change since there is no fork.
type process struct{ getpid, id core.Value }

func noteProcess(c *call, record core.Value) {
	name, id := core.None, core.None
	if isOn(c, "logMultiprocessing") {
		name = c.T.Intern("MainProcess").Value()
		if module := c.Loaded("multiprocessing"); module.Given() {
			if own := c.Attr(c.Method(module, "current_process"), "name"); !c.Catch(core.ExceptionType) {
				name = own
			}
		}
	}
	if getpid := c.LookupAttr(c.Global("os"), "getpid"); getpid.Given() && isOn(c, "logProcesses") {
		known := core.State[process](c.T)
		if known.getpid != getpid || !getpid.Is(core.BuiltinFunctionType) {
			*known = process{getpid, c.Call(getpid)}
			c.Catch(core.OSError) // a sandbox does not tell
		}
		id = known.id
	}
	c.Store(record, []core.Value{name, id}, "processName", "process")
}

func taskName(c *call) core.Value {
	asyncio := c.Loaded("asyncio")
	if asyncio.IsNone() || !isOn(c, "logAsyncioTasks") {
		return core.None
	}
	name := c.Method(c.Method(asyncio, "current_task"), "get_name")
	c.Catch(core.ExceptionType) // no task is running
	return name
}

func recordFromDict(c *call, args []core.Value) core.Value {
	record := c.Run("_logRecordFactory", core.None, core.None, core.EmptyStr, core.Int(0), core.EmptyStr, core.EmptyTuple.Value(), core.None, core.None)
	c.Method(c.Attr(record, "__dict__"), "update", args[0])
	return record
}

func makeRecord(c *call, args []core.Value) core.Value {
	extra := args[9]
	record := c.Run("_logRecordFactory", args[1], args[2], args[3], args[4], args[5], args[6], args[7], args[8], args[10])
	if extra.IsNone() {
		return record
	}
	attributes := c.Attr(record, "__dict__")
	for key := range c.Each(extra) {
		if c.Equal(key, c.Str("message")) || c.Equal(key, c.Str("asctime")) || c.Contains(attributes, key) {
			c.Raise(core.KeyError, "Attempt to overwrite %s in LogRecord", key)
		}
		c.SetItem(attributes, key, c.Item(extra, key))
	}
	return record
}

func applyFilters(c *call, args []core.Value) core.Value {
	record := args[1]
	for filter := range c.Each(c.Attr(args[0], "filters")) {
		verdict := c.Call(c.LookupAttr(filter, "filter").Or(filter), record)
		if !c.Truth(verdict) {
			return core.False
		}
		record = c.Run("_replaced", record, verdict)
	}
	return record
}

func unknownCaller(c *call) core.Value {
	return c.T.NewTuple(c.Str("(unknown file)"), core.Int(0), c.Str("(unknown function)"), core.None)
}

func findCaller(c *call, args []core.Value) core.Value {
	ownFile, level, reached := c.Text(c.Global("_srcfile")), c.Int(args[2]), 0
	for depth, code := range c.T.Callers() {
		if reached = depth; depth > 0 && code.Source.Filename != ownFile && !importer.IsBootstrap(code.Source.Filename) {
			level--
		}
		if level <= 0 {
			break
		}
	}
	frame := c.T.Frame(reached)
	stack, code := core.None, frame.Code().Source
	if c.Truth(args[1]) {
		stack = c.Str(strings.TrimSuffix(printed(c, "Stack (most recent call last):\n", "print_stack", frame.Value()), "\n"))
	}
	return c.T.NewTuple(c.T.Intern(code.Filename).Value(), core.Int(frame.Line()), c.T.Intern(code.Name).Value(), stack)
}

// printed returns a heading, and what a function of the traceback module prints.
func printed(c *call, heading, function string, subject core.Value) string {
	file := c.Method(c.Global("io"), "StringIO")
	c.Method(file, "write", c.Str(heading))
	c.Named(c.Attr(c.Global("traceback"), function), []core.Value{subject, file}, "file")
	return c.Text(c.Method(file, "getvalue"))
}
