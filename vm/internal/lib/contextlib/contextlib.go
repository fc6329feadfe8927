// Package contextlib is the contextlib module.
package contextlib

import (
	_ "embed"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed contextlib.py
var source string

// Module defines the contextlib module.
func Module() *core.ModuleDef {
	defineUnwinding()
	return outline.Define(outline.Module{Name: "contextlib", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"AbstractContextManager.__subclasshook__":      recognize("AbstractContextManager", blocking),
			"AbstractAsyncContextManager.__subclasshook__": recognize("AbstractAsyncContextManager", asynchronous),

			"_GeneratorContextManagerBase.__init__":     initGenerator,
			"_GeneratorContextManagerBase._recreate_cm": recreate,
			"_GeneratorContextManager.__enter__":        enterGenerator,
			"_GeneratorContextManager.__exit__":         exitGenerator,
			"_async_verdict":                            asyncVerdict,

			"_RedirectStream.__enter__": redirect,
			"_RedirectStream.__exit__":  restoreStream,
			"chdir.__enter__":           changeDirectory,
			"chdir.__exit__":            restoreDirectory,
			"suppress.__exit__":         suppress,

			"_BaseExitStack._push_exit_callback": pushCallback,
			"_BaseExitStack.pop_all":             popAll,
			"_BaseExitStack.push":                blocking.push,
			"_BaseExitStack.callback":            blocking.pushCall,
			"_BaseExitStack.enter_context":       enterContext,
			"_on_exit._exit_wrapper":             callOnExit,
			"ExitStack.__exit__":                 exitStack,
			"AsyncExitStack.push_async_exit":     asynchronous.push,
			"AsyncExitStack.push_async_callback": asynchronous.pushCall,
			"_async_methods":                     asyncMethods,
			"_unwinding":                         func(c *outline.Call, args []core.Value) core.Value { return startUnwinding(c.T, args[0]).Value() },
			"_finish":                            finish,
		}
	}})
}

// A protocol is that of "with", or of "async with".
type protocol struct {
	name, enter, exit string
	wrapCall          string // the function that makes an exit of a call
	isSync            bool
}

var (
	blocking     = protocol{"context manager", "__enter__", "__exit__", "_on_exit", true}
	asynchronous = protocol{"asynchronous context manager", "__aenter__", "__aexit__", "_on_async_exit", false}
)

func recognize(class string, p protocol) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		if args[0] != c.Global(class) {
			return core.NotImplemented
		}
		return c.Run("_check_methods", args[1], c.T.Text(p.enter), c.T.Text(p.exit))
	}
}

// recipe names the attributes from which a manager makes a fresh generator.
var recipe = [...]string{"func", "args", "kwds"}

func initGenerator(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	c.SetAttr(self, "gen", c.Apply(args[1], args[2], args[3]))
	c.Store(self, args[1:], recipe[:]...)
	doc := c.LookupAttr(args[1], "__doc__")
	if !doc.Given() {
		doc = c.Attr(self.Type().Value(), "__doc__")
	}
	c.SetAttr(self, "__doc__", doc)
	return core.None
}

func recreate(c *outline.Call, args []core.Value) core.Value {
	return c.New(args[0], c.Attr(args[0], recipe[0]), c.Attr(args[0], recipe[1]), c.Attr(args[0], recipe[2]))
}

func enterGenerator(c *outline.Call, args []core.Value) core.Value {
	for _, name := range recipe { // the arguments need not live as long as the block
		c.SetAttr(args[0], name, core.None)
	}
	for entered := range c.Each(c.Attr(args[0], "gen")) {
		return entered
	}
	return c.Raise(core.RuntimeError, "generator didn't yield")
}

func exitGenerator(c *outline.Call, args []core.Value) core.Value {
	generator, class, thrown, traceback := c.Attr(args[0], "gen"), args[1], args[2], args[3]
	complaint := "generator didn't stop"
	if class.IsNone() {
		if c.OK() && c.Check(c.T.Next(generator)).Absent() {
			return core.False
		}
	} else {
		if thrown.IsNone() {
			thrown = c.Call(class)
		}
		c.Method(generator, "throw", thrown)
		if raised := core.AsException(c.Err); raised != nil {
			if answer := verdict(raised, thrown, traceback, core.StopIteration); !answer.IsNone() {
				c.Err = nil
				return answer
			}
		}
		complaint += " after throw()"
	}
	c.Method(generator, "close")
	return c.Raise(core.RuntimeError, "%s", complaint)
}

// verdict returns what __exit__ should when its generator raised an exception,
// after it was thrown one or None. It is None if the exception must propagate.
func verdict(raised *core.Exception, thrown, traceback core.Value, stop *core.Type) core.Value {
	original := thrown.Exception()
	// A generator turns a StopIteration that passes through it into a RuntimeError.
	isStopInDisguise := original != nil && raised.Cause == original && raised.Value().Is(core.RuntimeError) &&
		(thrown.Is(core.StopIteration) || thrown.Is(stop))
	switch {
	case raised.Value().Is(stop):
		return core.Bool(original != nil && raised != original)
	case raised == original || isStopInDisguise:
		original.Traceback = core.As[core.Traceback](traceback) // without the generator's frame
		return core.False
	}
	return core.None
}

func asyncVerdict(_ *outline.Call, args []core.Value) core.Value {
	if raised := args[0].Exception(); raised != nil {
		return verdict(raised, args[1], args[2], core.StopAsyncIteration)
	}
	return core.None
}

func redirect(c *outline.Call, args []core.Value) core.Value {
	sys, stream, target := c.Check(c.T.Import("sys")), c.Text(c.Attr(args[0], "_stream")), c.Attr(args[0], "_new_target")
	c.Method(c.Attr(args[0], "_old_targets"), "append", c.Attr(sys, stream))
	c.SetAttr(sys, stream, target)
	return target
}

func restoreStream(c *outline.Call, args []core.Value) core.Value {
	c.SetAttr(c.Check(c.T.Import("sys")), c.Text(c.Attr(args[0], "_stream")), c.Method(c.Attr(args[0], "_old_targets"), "pop"))
	return core.None
}

func changeDirectory(c *outline.Call, args []core.Value) core.Value {
	c.Method(c.Attr(args[0], "_old_cwd"), "append", c.Call(c.Import("posix", "getcwd")))
	return c.Call(c.Import("posix", "chdir"), c.Attr(args[0], "path"))
}

func restoreDirectory(c *outline.Call, args []core.Value) core.Value {
	return c.Call(c.Import("posix", "chdir"), c.Method(c.Attr(args[0], "_old_cwd"), "pop"))
}

func suppress(c *outline.Call, args []core.Value) core.Value {
	class, exc := args[1], args[2]
	if class.IsNone() {
		return core.None
	}
	quiet := c.Attr(args[0], "_exceptions")
	if c.IsSubclass(class, quiet) {
		return core.True
	}
	if !exc.Is(core.BaseExceptionGroup) {
		return core.False
	}
	if rest := c.Unpack(c.Method(exc, "split", quiet), 2)[1].Exception(); rest != nil {
		c.Fail(rest)
	}
	return core.True
}
