package asyncio

import "github.com/pyc/pyc/vm/internal/core"

// A waiter is the iterator that awaits a future. It yields the future to the task, once.
type waiter struct {
	core.Object
	future *future // nil once it is closed
}

var waiterType = core.Plan("_asyncio.FutureIter", core.Struct[waiter], &core.ObjectType, 0)

func await(t *core.Thread, self core.Value) (core.Value, error) {
	s, w := t.BorrowScript(), core.New[waiter](t, waiterType)
	w.future = core.As[future](self)
	w.future.isReady(s)
	return s.Return(w.Value())
}

func nextOfWaiter(t *core.Thread, self core.Value) (core.Value, error) {
	switch f := core.As[waiter](self).future; {
	case f == nil:
		return core.Value{}, nil
	case f.status != pending:
		s := t.BorrowScript()
		result, err := s.Return(f.getResult(s, nil))
		if result.Given() {
			err = core.StopIteration.New(result)
		}
		return core.Value{}, err
	case f.isBlocking:
		return core.Value{}, core.RuntimeError.Errorf("await wasn't used with future")
	default:
		f.isBlocking = true
		return f.Value(), nil
	}
}

func defineWaiter() {
	waiterType.Define(&core.Spec{
		Slots: core.Slots{Iter: core.SelfIter, Next: nextOfWaiter},
		Methods: []core.Def{
			method("send(self, value, /)", "", func(w *waiter, s *core.Script, _ []core.Value) core.Value {
				return s.Method(w.Value(), "__next__")
			}),
			{Sig: "throw(self, type, value=?, traceback=?, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				exc, _, err := t.ParseThrow(args)
				if err != nil {
					return core.Value{}, err
				}
				core.As[waiter](args[0]).future = nil
				return core.Value{}, exc
			}},
			method("close(self)", "", func(w *waiter, _ *core.Script, _ []core.Value) core.Value {
				w.future = nil
				return core.None
			}),
		},
	})
}
