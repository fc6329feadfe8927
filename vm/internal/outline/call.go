package outline

import (
	"iter"

	"github.com/pyc/pyc/vm/internal/core"
)

// A Call is one run of a [Body]. Like any Script, it does nothing after an error.
type Call struct {
	core.Script
	globals *core.Dict
}

// OK reports whether nothing has failed.
func (c *Call) OK() bool { return c.Err == nil }

// Going counts a turn of a loop, and reports whether nothing has failed.
func (c *Call) Going() bool {
	c.Fail(c.T.Step())
	return c.OK()
}

// Global returns a global of the outline, or else a builtin.
func (c *Call) Global(name string) core.Value {
	key := c.T.Intern(name)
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
func (c *Call) Made(name string) core.Value { return c.globals.GetStr(c.T.Intern(name)) }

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

// Apply returns fn(*first, *args, **kwargs). args is a tuple, and kwargs a dict or None.
func (c *Call) Apply(fn, args, kwargs core.Value, first ...core.Value) core.Value {
	rest, ok := args.Items()
	if !ok {
		rest = c.Collect(args)
	}
	if !c.OK() {
		return core.None
	}
	if len(first) > 0 {
		var room [8]core.Value
		rest = append(append(room[:0], first...), rest...)
	}
	return c.Check(c.T.CallDict(fn, rest, kwargs.Dict()))
}

// New calls the class of self.
func (c *Call) New(self core.Value, args ...core.Value) core.Value {
	return c.Call(c.Attr(self, "__class__"), args...)
}

// Contains returns item in container.
func (c *Call) Contains(container, item core.Value) bool {
	return c.OK() && c.Check(core.BoolResult(c.T.Contains(container, item))) == core.True
}

// Equal reports whether a is b or a == b.
func (c *Call) Equal(a, b core.Value) bool { return a == b || c.Test(a, core.Eq, b) }

// Compare returns the result of a rich comparison, whatever its type.
func (c *Call) Compare(a core.Value, op core.CompareOp, b core.Value) core.Value {
	if !c.OK() {
		return core.None
	}
	return c.Check(c.T.Compare(a, b, op))
}

// IsSubclass returns issubclass(cls, classes).
func (c *Call) IsSubclass(cls, classes core.Value) bool {
	return c.OK() && c.Check(core.BoolResult(c.T.IsSubclass(cls, classes))) == core.True
}

// Find returns v[key], or an absent value in place of KeyError.
func (c *Call) Find(v, key core.Value) core.Value {
	if !c.OK() {
		return core.None
	}
	return c.Check(c.T.LookupItem(v, key))
}

// SetItem sets v[key], and returns None.
func (c *Call) SetItem(v, key, value core.Value) core.Value {
	if c.OK() {
		c.Err = c.T.SetItem(v, key, value)
	}
	return core.None
}

// DelItem deletes v[key], and returns None.
func (c *Call) DelItem(v, key core.Value) core.Value { return c.SetItem(v, key, core.Value{}) }

// Iter returns iter(v).
func (c *Call) Iter(v core.Value) core.Value {
	if !c.OK() {
		return core.None
	}
	return c.Check(c.T.Iter(v))
}

// Each iterates over v until it ends or something fails.
func (c *Call) Each(v core.Value) iter.Seq[core.Value] {
	return func(yield func(core.Value) bool) { c.each(v, yield) }
}

// each is apart from Each so that Each is inlined, and a loop over it allocates nothing.
func (c *Call) each(v core.Value, yield func(core.Value) bool) {
	if _, isSequence := v.Items(); isSequence {
		for i := 0; c.Going(); i++ {
			if items, _ := v.Items(); i >= len(items) || !yield(items[i]) {
				return
			}
		}
	}
	for it := c.Iter(v); c.OK(); {
		if item := c.Check(c.T.Next(it)); item.Absent() || !c.OK() || !yield(item) {
			return
		}
	}
}

// Pairs is Each for items that are pairs.
func (c *Call) Pairs(v core.Value) iter.Seq2[core.Value, core.Value] {
	return func(yield func(a, b core.Value) bool) { c.pairs(v, yield) }
}

func (c *Call) pairs(v core.Value, yield func(a, b core.Value) bool) {
	for item := range c.Each(v) {
		pair, ok := item.Items()
		if !ok || len(pair) != 2 {
			pair = c.Unpack(item, 2)
		}
		if !c.OK() || !yield(pair[0], pair[1]) {
			return
		}
	}
}

// Entries is Pairs for mapping.items().
func (c *Call) Entries(mapping core.Value) iter.Seq2[core.Value, core.Value] {
	return func(yield func(key, value core.Value) bool) { c.entries(mapping, yield) }
}

func (c *Call) entries(mapping core.Value, yield func(key, value core.Value) bool) {
	dict := mapping.Dict()
	if dict == nil || !mapping.Type().Inherits(core.DictType, c.T.Intern("items")) {
		c.pairs(c.Method(mapping, "items"), yield)
		return
	}
	size := dict.Len()
	for key, value := range dict.All() {
		if !c.OK() || !yield(key, value) {
			return
		}
		if dict.Len() != size {
			c.Raise(core.RuntimeError, "dictionary changed size during iteration")
		}
	}
}

// Repr returns repr(v).
func (c *Call) Repr(v core.Value) string {
	if !c.OK() {
		return ""
	}
	return c.Text(c.Check(core.TextResult(c.T.Repr(v))))
}

// ClassName returns self.__class__.__name__.
func (c *Call) ClassName(self core.Value) string {
	if cls := c.Attr(self, "__class__").AsType(); cls != nil {
		return cls.ShortName()
	}
	return self.Type().ShortName()
}

// Throw fails with cls(*args), and returns None.
func (c *Call) Throw(cls *core.Type, args ...core.Value) core.Value {
	if c.OK() {
		c.Err = c.T.Raise(cls, args...)
	}
	return core.None
}

// List returns a list that owns items.
func (c *Call) List(items []core.Value) core.Value { return c.T.NewList(items).Value() }

// SetGlobal binds a global of the outline.
func (c *Call) SetGlobal(name string, value core.Value) { c.globals.SetStr(c.T.Intern(name), value) }

// Warn issues a warning against the caller of the outline's function.
func (c *Call) Warn(category *core.Type, message string) {
	const callerLevel = 2
	c.Call(c.Import("_warnings", "warn"), c.T.Text(message), category.Value(), core.Int(callerLevel))
}

// Enter is [core.Thread.Enter]. If it returns true, call T.Leave afterwards.
func (c *Call) Enter(where string) bool {
	if c.OK() {
		c.Err = c.T.Enter(where)
	}
	return c.OK()
}
