package outline

import "github.com/pyc/pyc/vm/internal/core"

// Str returns a str.
func (c *Call) Str(s string) core.Value { return c.T.Text(s) }

// Strs returns a str for each string, in a new slice.
func (c *Call) Strs(all []string) []core.Value {
	items := make([]core.Value, len(all))
	for i, s := range all {
		items[i] = c.T.Text(s)
	}
	return items
}

// Texts returns str(item) for each item of an iterable.
func (c *Call) Texts(iterable core.Value) (all []string) {
	for item := range c.Each(iterable) {
		all = append(all, c.Text(item))
	}
	return all
}

// Named calls fn. The last len(names) of args are keyword arguments.
func (c *Call) Named(fn core.Value, args []core.Value, names ...string) core.Value {
	if !c.OK() {
		return core.None
	}
	keywords := make([]*core.Str, len(names))
	for i, name := range names {
		keywords[i] = c.T.Intern(name)
	}
	return c.Check(c.T.CallNamed(fn, args, keywords))
}

// Store sets an attribute of self for each name, to the value in the same place.
func (c *Call) Store(self core.Value, values []core.Value, names ...string) core.Value {
	for i, name := range names {
		c.SetAttr(self, name, values[i])
	}
	return core.None
}

// Finally runs cleanup even if something has failed. As in a finally clause, its own failure wins.
func (c *Call) Finally(cleanup func()) {
	failure := c.Err
	c.Err = nil
	if cleanup(); c.OK() || core.AsException(failure) == nil && failure != nil {
		c.Err = failure
	}
}

// Loaded returns a module if it is in sys.modules, and otherwise None.
func (c *Call) Loaded(module string) core.Value {
	return c.T.Modules.GetStr(c.T.Intern(module)).Or(core.None)
}
