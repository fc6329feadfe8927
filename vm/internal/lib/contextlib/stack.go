package contextlib

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/outline"
)

// callbacks is the attribute of a stack that holds its pairs of is_sync and an exit.
const callbacks = "_exit_callbacks"

func pushCallback(c *outline.Call, args []core.Value) core.Value {
	return c.Method(c.Attr(args[0], callbacks), "append", c.T.NewTuple(args[2], args[1]))
}

func (p protocol) pushExit(c *outline.Call, stack, exit core.Value) {
	c.Method(stack, "_push_exit_callback", exit, core.Bool(p.isSync))
}

func popAll(c *outline.Call, args []core.Value) core.Value {
	heir := c.Call(args[0].Type().Value())
	c.SetAttr(heir, callbacks, c.Attr(args[0], callbacks))
	c.SetAttr(args[0], callbacks, c.Run("deque"))
	return heir
}

// method binds a method of the class of a manager. The result may be absent.
func method(c *outline.Call, manager core.Value, name string) core.Value {
	if found := c.LookupAttr(manager.Type().Value(), name); found.Given() {
		return c.T.NewMethod(found, manager)
	}
	return core.Value{}
}

func (p protocol) methods(c *outline.Call, manager core.Value) (enter, exit core.Value) {
	if enter, exit = method(c, manager, p.enter), method(c, manager, p.exit); enter.Absent() || exit.Absent() {
		cls := manager.Type()
		c.Raise(core.TypeError, "'%s.%s' object does not support the %s protocol", cls.ModuleName(), cls.Qualname(), p.name)
		return core.None, core.None
	}
	return enter, exit
}

func asyncMethods(c *outline.Call, args []core.Value) core.Value {
	return c.T.NewTuple(asynchronous.methods(c, args[0]))
}

func enterContext(c *outline.Call, args []core.Value) core.Value {
	enter, exit := blocking.methods(c, args[1])
	entered := c.Call(enter)
	blocking.pushExit(c, args[0], exit)
	return entered
}

func (p protocol) push(c *outline.Call, args []core.Value) core.Value {
	p.pushExit(c, args[0], method(c, args[1], p.exit).Or(args[1]))
	return args[1]
}

func (p protocol) pushCall(c *outline.Call, args []core.Value) core.Value {
	exit := c.Run(p.wrapCall, args[1:]...)
	c.SetAttr(exit, "__wrapped__", args[1])
	p.pushExit(c, args[0], exit)
	return args[1]
}

func callOnExit(c *outline.Call, args []core.Value) core.Value {
	c.Apply(args[0], args[1], args[2])
	return core.None
}

// An unwinding is the state of a stack that is being exited, as nested with statements would be.
type unwinding struct {
	core.Object
	handled    *core.Exception // by the code around the stack
	current    *core.Exception // what the next exit is told of
	received   bool            // the block raised an exception
	suppressed bool
	isPending  bool // current came from an exit
}

var unwindingType = core.Plan("contextlib._Unwinding", core.Struct[unwinding], &core.ObjectType, 0)

func startUnwinding(t *core.Thread, exc core.Value) *unwinding {
	u := core.New[unwinding](t, unwindingType)
	u.handled, u.current = t.Handled(), exc.Exception()
	u.received = u.current != nil
	return u
}

// details returns the arguments for an exit.
func (u *unwinding) details() []core.Value { return sys.Triple(u.current) }

func (u *unwinding) returned(suppresses bool) {
	if suppresses {
		u.current, u.suppressed, u.isPending = nil, true, false
	}
}

// raised makes exc the current exception. Its chain of contexts ends in the one
// being handled, where nested statements would have had the one that it replaces.
func (u *unwinding) raised(t *core.Thread, exc *core.Exception) error {
	for link := exc; link.Context != nil && link.Context != u.current && link != u.current; link = link.Context {
		if link.Context == u.handled {
			link.Context = u.current
			break
		}
		if err := t.Step(); err != nil { // a program can make the chain a cycle
			return err
		}
	}
	u.current, u.isPending = exc, true
	return nil
}

func finish(c *outline.Call, args []core.Value) core.Value {
	u := core.As[unwinding](args[0])
	switch {
	case u == nil:
		return c.Raise(core.TypeError, "expected the state of an exit stack")
	case u.isPending:
		return c.Run("_raise_keeping_context", u.current.Value(), core.OrNone(u.current.Context))
	}
	return core.Bool(u.received && u.suppressed)
}

func exitStack(c *outline.Call, args []core.Value) core.Value {
	stack, u := args[0], startUnwinding(c.T, c.Item(args[1], core.Int(1)))
	for c.Truth(c.Attr(stack, callbacks)) && c.Going() {
		exit := c.Unpack(c.Method(c.Attr(stack, callbacks), "pop"), 2)[1]
		u.returned(c.Truth(c.Call(exit, u.details()...)))
		if exc := core.AsException(c.Err); exc != nil {
			c.Err = u.raised(c.T, exc)
		}
	}
	return finish(c, []core.Value{u.Value()})
}

func defineUnwinding() {
	unwindingType.Define(&core.Spec{Methods: []core.Def{
		{Sig: "details(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return t.TakeTuple(core.As[unwinding](args[0]).details()), nil
		}},
		{Sig: "returned(self, suppresses: bool, /)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
			core.As[unwinding](args[0]).returned(args[1].Bool())
			return core.None, nil
		}},
		{Sig: "raised(self, exc, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			if exc := args[1].Exception(); exc != nil {
				return core.Done(core.As[unwinding](args[0]).raised(t, exc))
			}
			return core.Value{}, core.TypeError.Errorf("exceptions must derive from BaseException")
		}},
	}})
}
