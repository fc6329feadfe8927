package weakrefs

import "github.com/pyc/pyc/vm/internal/core"

// registryOf returns the dict that holds what each living finalizer is to do, oldest first.
func registryOf(c *call, finalizer core.Value) core.Value { return c.Attr(finalizer, "_registry") }

func initFinalizer(c *call, args []core.Value) core.Value {
	self := args[0]
	if !c.Truth(c.Attr(self, "_registered_with_atexit")) {
		c.Method(c.Global("atexit"), "register", c.Attr(self, "_exitfunc"))
		c.SetAttr(c.Global("finalize"), "_registered_with_atexit", core.True)
	}
	info, index := c.Method(self, "_Info"), c.Run("next", c.Attr(self, "_index_iter"))
	c.Store(info, []core.Value{c.Run("ref", args[1], self), args[2], args[3], args[4], core.True, index},
		"weakref", "func", "args", "kwargs", "atexit", "index")
	return c.SetItem(registryOf(c, self), self, info)
}

func runFinalizer(c *call, args []core.Value) core.Value {
	info := c.Method(registryOf(c, args[0]), "pop", args[0], core.None)
	if info.IsNone() || c.Truth(c.Attr(args[0], "_shutdown")) {
		return core.None
	}
	return c.Apply(c.Attr(info, "func"), c.Attr(info, "args"), c.Attr(info, "kwargs"))
}

// watched returns what a finalizer is to do, and its object. The object is absent if the finalizer is dead.
func watched(c *call, finalizer core.Value) (info, object core.Value) {
	if info = c.Find(registryOf(c, finalizer), finalizer); info.Given() {
		object = living(c.Attr(info, "weakref"))
	}
	return info, object
}

func peek(c *call, args []core.Value) core.Value {
	info, object := watched(c, args[0])
	if object.Absent() {
		return core.None
	}
	return c.T.NewTuple(object, c.Attr(info, "func"), c.Attr(info, "args"), c.Attr(info, "kwargs"))
}

func detach(c *call, args []core.Value) core.Value {
	details := peek(c, args)
	if details.Given() {
		c.DelItem(registryOf(c, args[0]), args[0])
	}
	return details
}

func setAtExit(c *call, args []core.Value) core.Value {
	if info, _ := watched(c, args[0]); info.Given() {
		c.SetAttr(info, "atexit", core.Bool(c.Truth(args[1])))
	}
	return core.None
}

func describeFinalizer(c *call, args []core.Value) core.Value {
	self := args[0]
	if _, object := watched(c, self); object.Given() {
		return c.Check(c.T.Sprintf("<%s object at %#x; for '%s' at %#x>", c.ClassName(self), self.ID(), object.Type().ShortName(), object.ID()))
	}
	return c.Check(c.T.Sprintf("<%s object at %#x; dead>", c.ClassName(self), self.ID()))
}

// lastDue returns the newest finalizer that is to run at exit, or an absent value.
func lastDue(c *call, registry core.Value) core.Value {
	for finalizer := range c.Each(c.Run("reversed", registry)) {
		if c.Truth(c.Attr(finalizer, "atexit")) {
			return finalizer
		}
	}
	return core.Value{}
}

// finalizeAtExit runs the finalizers from the newest back, those that they make included.
func finalizeAtExit(c *call, args []core.Value) core.Value {
	class, registry := args[0], registryOf(c, args[0])
	defer func(wasOff bool) { c.T.AutoCollectOff = wasOff }(c.T.AutoCollectOff)
	c.T.AutoCollectOff = true // a collection would run them out of turn
	for finalizer := lastDue(c, registry); finalizer.Given(); finalizer = lastDue(c, registry) {
		c.Call(finalizer)
		if failure := core.AsException(c.Err); c.Catch(core.ExceptionType) {
			c.Method(c.Global("sys"), "excepthook", failure.Type().Value(), failure.Value(), core.OrNone(failure.Traceback))
		}
		c.Method(registry, "pop", finalizer, core.None)
	}
	c.Finally(func() { c.SetAttr(class, "_shutdown", core.True) })
	return core.None
}
