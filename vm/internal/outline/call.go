package outline

import "github.com/pyc/pyc/vm/internal/core"

// A Call is one run of a [Body]. Like any Script, it does nothing after an error.
type Call struct {
	core.Script
	globals *core.Dict
}

// Global returns a global of the outline, or else a builtin.
func (c *Call) Global(name string) core.Value {
	key := c.T.Named(name)
	if v := c.globals.GetStr(key); !v.Absent() {
		return v
	}
	if v := c.Check(c.T.Global(c.globals, key)).Or(c.T.Builtins.GetStr(key)); !v.Absent() {
		return v
	}
	return c.Raise(core.NameError, "name '%s' is not defined", name)
}

// Made returns a global of a lazy outline if it has been made, and else an absent
// value. No value can be, or derive from, what has not been made.
func (c *Call) Made(name string) core.Value { return c.globals.GetStr(c.T.Named(name)) }

// Run calls a global.
func (c *Call) Run(name string, args ...core.Value) core.Value {
	return c.Call(c.Global(name), args...)
}

// Is reports whether v is an instance of the class in a global.
func (c *Call) Is(v core.Value, class string) bool { return c.IsInstance(v, c.Global(class)) }

// Super returns super(class, self), for the class in a global.
func (c *Call) Super(class string, self core.Value) core.Value {
	return c.Call(core.SuperType.Value(), c.Global(class), self)
}

// SetGlobal binds a global of the outline.
func (c *Call) SetGlobal(name string, value core.Value) { c.globals.SetStr(c.T.Named(name), value) }

// Warn issues a warning against the caller of the outline's function.
func (c *Call) Warn(category *core.Type, message string) {
	const callerLevel = 2
	c.Call(c.Import("_warnings", "warn"), c.T.Text(message), category.Value(), core.Int(callerLevel))
}
