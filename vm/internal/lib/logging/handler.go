package logging

import (
	"fmt"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

func initHandler(c *call, args []core.Value) core.Value {
	self := args[0]
	c.Store(self, []core.Value{c.List(nil), core.None, checkLevel(c, args[1]), core.None, core.False},
		"filters", "_name", "level", "formatter", "_closed")
	c.Run("_addHandlerRef", self)
	c.Method(self, "createLock")
	return core.None
}

// forgetName takes a handler's name out of the table of handlers.
func forgetName(c *call, handler core.Value) {
	c.Method(c.Global("_handlers"), "pop", c.Attr(handler, "_name"), core.None)
}

func renameHandler(c *call, args []core.Value) core.Value {
	return exclusively(c, func() {
		forgetName(c, args[0])
		if c.SetAttr(args[0], "_name", args[1]); c.Truth(args[1]) {
			c.SetItem(c.Global("_handlers"), args[1], args[0])
		}
	})
}

func closeHandler(c *call, args []core.Value) core.Value {
	return exclusively(c, func() {
		c.SetAttr(args[0], "_closed", core.True)
		forgetName(c, args[0])
	})
}

func reportError(c *call, args []core.Value) core.Value {
	if !isOn(c, "raiseExceptions") || !c.Truth(stderr(c)) {
		return core.None
	}
	record, exc := args[1], c.T.Handled()
	write := func(text string) { c.Method(stderr(c), "write", c.Str(text)) }
	write(printed(c, "--- Logging error ---\n", "print_exception", core.OrNone(exc)))
	write("Call stack:\n")
	if frame := blamed(c, exc); frame != nil {
		write(printed(c, "", "print_stack", frame.Value()))
	} else {
		write(fmt.Sprintf("Logged from file %s, line %s\n", c.Text(c.Attr(record, "filename")), c.Text(c.Attr(record, "lineno"))))
	}
	if c.OK() {
		write(fmt.Sprintf("Message: %s\nArguments: %s\n", c.Repr(c.Attr(record, "msg")), c.Text(c.Attr(record, "args"))))
		if !core.Raised(c.Err, core.RecursionError) && c.Catch(core.ExceptionType) {
			write("Unable to print the message and arguments - possible formatting error.\n" +
				"Use the traceback above to help find the error.\n")
		}
	}
	c.Catch(core.OSError)
	return core.None
}

// blamed returns the first frame outside the package that led to where exc was caught, or nil.
func blamed(c *call, exc *core.Exception) *core.Frame {
	if exc == nil || exc.Traceback == nil {
		return nil
	}
	frame := exc.Traceback.Frame
	for ; frame != nil; frame = frame.Back(c.T) {
		name := frame.Globals().GetStr(c.T.Intern("__name__")).Or(core.None)
		if top, _, _ := strings.Cut(c.Text(name), "."); top != "logging" {
			break
		}
	}
	return frame
}

func setStream(c *call, args []core.Value) core.Value {
	self, old := args[0], c.Attr(args[0], "stream")
	if old == args[1] {
		return core.None
	}
	holding(c, c.Attr(self, "lock"), func() {
		c.Method(self, "flush")
		c.SetAttr(self, "stream", args[1])
	})
	return old
}

func describeStreamHandler(c *call, args []core.Value) core.Value {
	self := args[0]
	name := c.Text(c.LookupAttr(c.Attr(self, "stream"), "name").Or(core.EmptyStr))
	if name != "" {
		name += " "
	}
	return c.Str(fmt.Sprintf("<%s %s(%s)>", c.ClassName(self), name, c.Text(c.Run("getLevelName", c.Attr(self, "level")))))
}

func initFileHandler(c *call, args []core.Value) core.Value {
	self, mode, encoding, delay := args[0], args[2], args[3], args[4]
	path := c.Method(c.Attr(c.Global("os"), "path"), "abspath", args[1])
	if !strings.Contains(c.Text(mode), "b") {
		encoding = c.Method(c.Global("io"), "text_encoding", encoding)
	}
	c.Store(self, []core.Value{path, mode, encoding, args[5], delay, c.Global("open")},
		"baseFilename", "mode", "encoding", "errors", "delay", "_builtin_open")
	if !c.Truth(delay) {
		return c.Method(c.Global("StreamHandler"), "__init__", self, c.Method(self, "_open"))
	}
	c.Method(c.Global("Handler"), "__init__", self)
	c.SetAttr(self, "stream", core.None)
	return core.None
}

func emitToFile(c *call, args []core.Value) core.Value {
	self := args[0]
	// To open the file again after close would, in mode "w", lose what it holds.
	if c.Attr(self, "stream").IsNone() && (c.Text(c.Attr(self, "mode")) != "w" || !c.Truth(c.Attr(self, "_closed"))) {
		c.SetAttr(self, "stream", c.Method(self, "_open"))
	}
	if c.Truth(c.Attr(self, "stream")) {
		c.Method(c.Global("StreamHandler"), "emit", self, args[1])
	}
	return core.None
}

func closeFileHandler(c *call, args []core.Value) core.Value {
	self := args[0]
	return holding(c, c.Attr(self, "lock"), func() {
		if stream := c.Attr(self, "stream"); c.Truth(stream) {
			c.Method(self, "flush")
			c.Finally(func() {
				if c.SetAttr(self, "stream", core.None); c.HasAttr(stream, "close") {
					c.Method(stream, "close")
				}
			})
		}
		c.Finally(func() { c.Method(c.Global("StreamHandler"), "close", self) })
	})
}
