package builtins

import "github.com/pyc/pyc/vm/internal/core"

func aiter(t *core.Thread, args []core.Value) (core.Value, error) {
	slot := args[0].Type().AIter
	if slot == nil {
		return core.Value{}, core.TypeError.Errorf("'%s' object is not an async iterable", args[0].TypeName())
	}
	it, err := slot(t, args[0])
	if err == nil && it.Type().ANext == nil {
		return core.Value{}, core.TypeError.Errorf("aiter() returned not an async iterator of type '%s'", it.TypeName())
	}
	return it, err
}

// An awaitNext awaits the next item of an asynchronous iterator, and gives a
// fallback in place of StopAsyncIteration.
type awaitNext struct {
	core.Object
	awaitable, fallback core.Value
	iterator            core.Value // of awaitable, once it was asked for
}

var awaitNextType = core.Declare[awaitNext]("anext_awaitable", core.ObjectType, 0)

func anext(t *core.Thread, args []core.Value) (core.Value, error) {
	slot := args[0].Type().ANext
	if slot == nil {
		return core.Value{}, core.TypeError.Errorf("'%s' object is not an async iterator", args[0].TypeName())
	}
	awaitable, err := slot(t, args[0])
	if err != nil || args[1].Absent() {
		return awaitable, err
	}
	a := core.New[awaitNext](t, awaitNextType)
	a.awaitable, a.fallback = awaitable, args[1]
	return a.Value(), nil
}

// resume calls a method of the iterator that is being awaited.
func (a *awaitNext) resume(t *core.Thread, method string, args ...core.Value) (core.Value, error) {
	if a.iterator.Absent() {
		it, err := t.Awaitable(a.awaitable)
		if err == nil && it.Type() == core.CoroutineType {
			it, err = it.Type().Await(t, it) // a coroutine has no __next__ of its own
		}
		if err != nil {
			return core.Value{}, err
		}
		a.iterator = it
	}
	result, err := t.CallMethod(a.iterator, t.Intern(method), args...)
	if core.Raised(err, core.StopAsyncIteration) {
		err = core.StopIteration.New(a.fallback)
	}
	return result, err
}

func init() { core.BeforeFirstInterp(defineAsync) }

func defineAsync() {
	forward := func(name, parameters string) core.Def {
		return core.Def{Sig: name + parameters, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return core.As[awaitNext](args[0]).resume(t, name, args[1:]...)
		}}
	}
	awaitNextType.Define(&core.Spec{
		Slots: core.Slots{
			Await: core.SelfIter, Iter: core.SelfIter,
			Next: func(t *core.Thread, self core.Value) (core.Value, error) {
				return core.As[awaitNext](self).resume(t, "__next__")
			},
		},
		Methods: []core.Def{forward("send", "(self, value, /)"), forward("throw", "(self, *exception)"), forward("close", "(self)")},
	})
}
