package pyos

import (
	"cmp"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// tryOnPath calls start with each place where a program may be, until that succeeds.
// If it never does, the first failure that is not for a missing file wins.
func tryOnPath(c *call, file, environ core.Value, start func(program core.Value)) {
	if strings.Contains(pathOf(c, file).text, "/") {
		start(file)
		return
	}
	var refused, missing error
	for folder := range c.Each(c.Run("get_exec_path", environ)) {
		start(c.Method(c.Global("path"), "join", c.Run("fsencode", folder), c.Run("fsencode", file)))
		switch failure := c.Err; {
		case c.Catch(core.FileNotFoundError) || c.Catch(core.NotADirectoryError):
			missing = failure
		case c.Catch(core.OSError):
			refused = cmp.Or(refused, failure)
		default:
			return
		}
	}
	c.Fail(cmp.Or(refused, missing))
}

func execOnPath(c *call, args []core.Value) core.Value {
	tryOnPath(c, args[0], args[2], func(program core.Value) {
		if args[2].Given() {
			c.Run("execve", program, args[1], args[2])
		} else {
			c.Run("execv", program, args[1])
		}
	})
	return core.None
}

// exitCode waits for a child.
func exitCode(c *call, pid core.Value) core.Value {
	return c.Run("waitstatus_to_exitcode", c.Item(c.Run("waitpid", pid, core.Int(0)), core.Int(1)))
}

func spawn(c *call, args []core.Value) core.Value {
	const cannotRun = 127
	waits, words, environ := !c.Equal(args[0], c.Global("P_NOWAIT")), args[2], args[3]
	if !words.Is(core.TupleType) && !words.Is(core.ListType) {
		return c.Raise(core.TypeError, "argv must be a tuple or a list")
	} else if !c.Truth(words) || !c.Truth(c.Item(words, core.Int(0))) {
		return c.Raise(core.ValueError, "argv first element cannot be empty")
	}
	var pid core.Value
	start := func(program core.Value) { pid = c.Run("posix_spawn", program, words, environ) }
	if c.Truth(args[4]) {
		tryOnPath(c, args[1], environ, start)
	} else {
		start(args[1])
	}
	switch isRefused := !host.GrantsRaw(c.T.Host); {
	case !waits || isRefused:
		return pid
	case c.Catch(core.OSError) || c.Catch(core.ValueError):
		return core.Int(cannotRun)
	}
	return exitCode(c, pid)
}

func openPipe(c *call, args []core.Value) core.Value {
	command, mode := args[0], args[1]
	switch {
	case command.Str() == nil:
		return c.Raise(core.TypeError, "invalid cmd type (%s, expected string)", command.Type().Value())
	case !c.Equal(mode, c.Str("r")) && !c.Equal(mode, c.Str("w")):
		return c.Raise(core.ValueError, "invalid mode %s", mode)
	case !c.Truth(args[2]):
		return c.Raise(core.ValueError, "popen() does not support unbuffered streams")
	}
	ends, childs := c.Unpack(c.Run("pipe"), 2), 1 // the child's end of the pipe has the number of the stream that it becomes
	if !c.OK() {
		return core.None
	} else if c.Text(mode) == "w" {
		childs = 0
	}
	shell := c.Str("/bin/sh")
	actions := c.T.NewTuple(c.T.NewTuple(c.Global("POSIX_SPAWN_DUP2"), ends[childs], core.Int(childs)))
	pid := c.Named(c.Global("posix_spawn"), []core.Value{shell, c.T.NewTuple(shell, c.Str("-c"), command), core.None, actions}, "file_actions")
	if c.Finally(func() { c.Run("close", ends[childs]) }); !c.OK() {
		c.Finally(func() { c.Run("close", ends[1-childs]) })
	}
	return c.Run("_wrap_close", c.Run("fdopen", ends[1-childs], mode, args[2]), pid)
}

func closePipe(c *call, args []core.Value) core.Value {
	self := args[0]
	if c.Method(c.Attr(self, "_stream"), "close"); c.Attr(self, "_status").IsNone() {
		c.SetAttr(self, "_status", exitCode(c, c.Attr(self, "_pid")))
	}
	if code := c.Int(c.Attr(self, "_status")); code != 0 {
		return core.Int(code << 8)
	}
	return core.None
}
