package asyncio

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/contextvars"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

type future struct {
	core.Object
	loop      core.Value // absent until __init__ has run
	result    core.Value
	callbacks []callback
	first     [1]callback // where callbacks start out
	rare      *particulars

	status       status
	isBlocking   bool // an await has yielded it, and no task has taken it yet
	isUnreported bool // nothing has asked for its exception
}

// particulars are what most futures never have.
type particulars struct {
	exception     *core.Exception
	traceback     *core.Traceback // that the exception had, since each raise adds to it
	cancellation  *core.Exception // that ended a task, until it is raised again
	cancelMessage core.Value
	origin        core.Value // the stack at which it was made, in debug mode
}

type callback struct{ fn, context core.Value }

type status uint8

const (
	pending status = iota
	cancelled
	finished
)

func (s status) String() string { return [...]string{"PENDING", "CANCELLED", "FINISHED"}[s] }

var futureType = core.Plan("_asyncio.Future", core.Struct[future], &core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)

const uninitialized = "Future object is not initialized."

// known returns the particulars, to read.
func (f *future) known() particulars {
	if f.rare == nil {
		return particulars{}
	}
	return *f.rare
}

// more returns the particulars, to write.
func (f *future) more() *particulars {
	if f.rare == nil {
		f.rare = new(particulars)
	}
	return f.rare
}

func (f *future) initialize(s *core.Script, args []core.Value) core.Value {
	loop := args[0]
	if loop.IsNone() {
		loop = eventLoop(s, nil)
	}
	if !s.OK() {
		return core.None
	}
	*f = future{Object: f.Object, loop: loop}
	if s.Truth(s.Method(loop, "get_debug")) {
		f.more().origin = s.Call(s.Import("traceback", "extract_stack"))
	}
	return core.None
}

// isReady fails unless __init__ has run.
func (f *future) isReady(s *core.Script) bool {
	if f.loop.Absent() {
		s.Raise(core.RuntimeError, uninitialized)
	}
	return s.OK()
}

func invalidState(s *core.Script, message string) core.Value {
	return s.Throw(exceptionType(s, "InvalidStateError"), s.Str(message))
}

func (f *future) canFinish(s *core.Script) bool {
	if f.isReady(s) && f.status != pending {
		invalidState(s, "invalid state")
	}
	return s.OK()
}

// callWithContext is v.name(*args, context=context).
func callWithContext(s *core.Script, v core.Value, name string, context core.Value, args ...core.Value) {
	if s.OK() {
		var room [3]core.Value
		s.Check(s.T.CallMethodNamed(v, s.T.Named(name), append(append(room[:0], args...), context), stateOf(s).contextKeyword))
	}
}

// end sets the status, and has the loop run the callbacks.
func (f *future) end(s *core.Script, how status) {
	if k := core.As[task](f.Value()); k != nil {
		stateOf(s).scheduled.remove(k)
	}
	callbacks := f.callbacks
	f.status, f.callbacks = how, nil
	for _, c := range callbacks {
		callWithContext(s, f.loop, "call_soon", c.context, c.fn, f.Value())
	}
	clear(f.first[:])
}

func (f *future) setResult(s *core.Script, args []core.Value) core.Value {
	if f.canFinish(s) {
		f.result = args[0]
		f.end(s, finished)
	}
	return core.None
}

func (f *future) setException(s *core.Script, args []core.Value) core.Value {
	given := args[0]
	if cls := given.AsType(); f.canFinish(s) && cls != nil && cls.IsSubtype(core.BaseException) {
		given = s.Call(given)
	}
	exc := given.Exception()
	switch {
	case !f.canFinish(s):
		return core.None
	case exc == nil:
		return s.Raise(core.TypeError, "invalid exception object")
	case given.Is(core.StopIteration):
		stop := exc
		exc = core.RuntimeError.Newf("StopIteration interacts badly with generators and cannot be raised into a Future")
		exc.Cause, exc.Context, exc.SuppressContext = stop, stop, true
	}
	f.more().exception, f.more().traceback, f.isUnreported = exc, exc.Traceback, true
	if core.As[task](f.Value()) == nil { // a task is tracked from its start
		s.T.Track(f.Value())
	}
	f.end(s, finished)
	return core.None
}

func (f *future) cancel(s *core.Script, args []core.Value) core.Value {
	if f.isUnreported = false; !f.isReady(s) || f.status != pending {
		return core.False
	}
	f.more().cancelMessage = args[0]
	f.end(s, cancelled)
	return core.True
}

func (f *future) cancelledError(s *core.Script, _ []core.Value) core.Value {
	known := f.known()
	switch {
	case known.cancellation != nil:
		f.rare.cancellation = nil
		return known.cancellation.Value()
	case known.cancelMessage.Given():
		return s.Call(exceptionType(s, "CancelledError").Value(), known.cancelMessage)
	}
	return s.Call(exceptionType(s, "CancelledError").Value())
}

// hasFinished fails unless there is a result or an exception to give. what is the one that was asked for.
func (f *future) hasFinished(s *core.Script, what string) bool {
	switch {
	case f.loop.Absent():
		invalidState(s, uninitialized)
	case f.status == pending:
		invalidState(s, what+" is not set.")
	case f.status == cancelled:
		if exc := f.cancelledError(s, nil).Exception(); exc != nil {
			s.Fail(exc)
		}
	default:
		f.isUnreported = false
	}
	return s.OK()
}

func (f *future) getResult(s *core.Script, _ []core.Value) core.Value {
	if f.hasFinished(s, "Result") && f.rare != nil && f.rare.exception != nil {
		f.rare.exception.Traceback = f.rare.traceback
		s.Fail(f.rare.exception)
	}
	return f.result.Or(core.None)
}

func (f *future) getException(s *core.Script, _ []core.Value) core.Value {
	f.hasFinished(s, "Exception")
	return core.OrNone(f.known().exception)
}

func (f *future) addCallback(s *core.Script, args []core.Value) core.Value {
	c := callback{args[0], args[1]}
	if c.context.Absent() {
		c.context = contextvars.Copy(s.T)
	}
	switch {
	case f.loop.Absent():
		s.Raise(core.RuntimeError, "uninitialized Future object")
	case f.status != pending:
		callWithContext(s, f.loop, "call_soon", c.context, c.fn, f.Value())
	case f.callbacks == nil:
		f.callbacks = append(f.first[:0], c)
	default:
		s.T.Charge(2 * core.ValueSize)
		f.callbacks = append(f.callbacks, c)
	}
	return core.None
}

func (f *future) removeCallback(s *core.Script, args []core.Value) core.Value {
	isEqual := map[core.Value]bool{}
	for _, c := range slices.Clone(f.callbacks) { // a comparison may change them
		if s.Equal(c.fn, args[0]) {
			isEqual[c.fn] = true
		}
	}
	before := len(f.callbacks)
	if f.isReady(s) {
		f.callbacks = slices.DeleteFunc(f.callbacks, func(c callback) bool { return isEqual[c.fn] })
	}
	return core.Int(before - len(f.callbacks))
}

// complain tells the loop's exception handler of a future that is being finalized.
func (f *future) complain(s *core.Script, message string, details ...core.Value) {
	details = append([]core.Value{s.Str("message"), s.Str(message)}, details...)
	if origin := f.known().origin; !origin.Absent() {
		details = append(details, s.Str("source_traceback"), origin)
	}
	s.Method(f.loop, "call_exception_handler", s.T.NewDictOfNames(details).Value())
}

func finalizeFuture(t *core.Thread, self core.Value) error {
	s, f := t.Script(), core.As[future](self)
	if f.isUnreported {
		f.isUnreported = false
		f.complain(s, self.Type().ShortName()+" exception was never retrieved", s.Str("exception"), f.rare.exception.Value(), s.Str("future"), self)
	}
	return s.Err
}

func walkFuture(w *core.Walker, self core.Value) {
	f := core.As[future](self)
	w.Visit(f.loop, f.result)
	w.Count(2 * core.ValueSize * max(cap(f.callbacks)-len(f.first), 0))
	for _, c := range f.callbacks {
		w.Visit(c.fn, c.context)
	}
	if r := f.rare; r != nil {
		w.Visit(core.OrNone(r.exception), core.OrNone(r.traceback), core.OrNone(r.cancellation), r.cancelMessage, r.origin)
	}
}

// reprBy returns a Repr slot that leaves the wording to a function of asyncio.
func reprBy(module, function string) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		s := t.Script()
		core.As[future](self).isReady(s)
		return s.Result(s.Call(s.Import(module, function), self))
	}
}

// attribute defines one that needs __init__ to have run. set may be nil.
func attribute(name string, get func(t *core.Thread, f *future) core.Value, set func(s *core.Script, f *future, value core.Value)) core.Getter {
	getter := core.Getter{Name: name, Get: func(t *core.Thread, self core.Value) (core.Value, error) {
		if f := core.As[future](self); !f.loop.Absent() {
			return get(t, f).Or(core.None), nil
		}
		return core.Value{}, core.RuntimeError.Errorf(uninitialized)
	}}
	if set != nil {
		getter.Set = func(t *core.Thread, self, value core.Value) error {
			s := t.BorrowScript()
			if f := core.As[future](self); value.Absent() {
				s.Raise(core.AttributeError, "cannot delete attribute")
			} else if f.isReady(s) {
				set(s, f, value)
			}
			_, err := s.Return(core.None)
			return err
		}
	}
	return getter
}

func listCallbacks(t *core.Thread, f *future) core.Value {
	if len(f.callbacks) == 0 {
		return core.None
	}
	pairs := t.NewList(nil)
	for _, c := range f.callbacks {
		pairs.Append(t, t.NewTuple(c.fn, c.context))
	}
	return pairs.Value()
}

func futureAttributes() []core.Getter {
	blocking := attribute("_asyncio_future_blocking", nil, func(s *core.Script, f *future, v core.Value) { f.isBlocking = s.Truth(v) })
	blocking.Get = core.Field("", func(_ *core.Thread, f *future) core.Value { return core.Bool(f.isBlocking) }).Get
	return []core.Getter{
		blocking,
		core.DictGetter(),
		core.Field("_loop", func(_ *core.Thread, f *future) core.Value { return f.loop.Or(core.None) }),
		core.Field("_source_traceback", func(_ *core.Thread, f *future) core.Value { return f.known().origin.Or(core.None) }),
		attribute("_state", func(t *core.Thread, f *future) core.Value { return t.Named(f.status.String()).Value() }, nil),
		attribute("_callbacks", listCallbacks, nil),
		attribute("_result", func(_ *core.Thread, f *future) core.Value { return f.result }, nil),
		attribute("_exception", func(_ *core.Thread, f *future) core.Value { return core.OrNone(f.known().exception) }, nil),
		attribute("_cancel_message", func(_ *core.Thread, f *future) core.Value { return f.known().cancelMessage },
			func(_ *core.Script, f *future, v core.Value) { f.more().cancelMessage = v }),
		attribute("_log_traceback", func(_ *core.Thread, f *future) core.Value { return core.Bool(f.isUnreported) },
			func(s *core.Script, f *future, v core.Value) {
				if s.Truth(v) {
					s.Raise(core.ValueError, "_log_traceback can only be set to False")
				} else {
					f.isUnreported = false
				}
			}),
	}
}

func defineFuture() {
	test := func(name, doc string, holds func(status) bool) core.Def {
		return core.Def{Sig: name + "(self)", Doc: doc, Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
			return core.Bool(holds(core.As[future](args[0]).status)), nil
		}}
	}
	futureType.Define(&core.Spec{
		Doc: "A result that an event loop will have later. It is not safe for threads.",
		Slots: core.Slots{
			Repr: reprBy("asyncio.base_futures", "_future_repr"), Iter: await, Await: await, Finalize: finalizeFuture, Walk: walkFuture,
			IsSpent: func(self core.Value) bool {
				f := core.As[future](self)
				return !f.isUnreported && (f.status != pending || core.As[task](self) == nil)
			},
		},
		Getters: futureAttributes(),
		Methods: []core.Def{
			{Sig: "__new__(cls, /, *args, **kwargs)", Fn: core.NewAny},
			generics.ClassGetItem,
			method("__init__(self, /, *, loop=None)", "", (*future).initialize),
			method("result(self)", "Return the result, or raise the exception.", (*future).getResult),
			method("exception(self)", "Return the exception, or None.", (*future).getException),
			method("set_result(self, result, /)", "Finish with a result.", (*future).setResult),
			method("set_exception(self, exception, /)", "Finish with an exception.", (*future).setException),
			method("add_done_callback(self, fn, /, *, context=?)", "Have the loop call fn with the future, once that is done.", (*future).addCallback),
			method("remove_done_callback(self, fn, /)", "Remove each callback that equals fn, and return how many.", (*future).removeCallback),
			method("cancel(self, /, msg=None)", "Cancel the future unless it is done, and return whether that happened.", (*future).cancel),
			method("_make_cancelled_error(self)", "", (*future).cancelledError),
			method("get_loop(self)", "Return the event loop.", func(f *future, s *core.Script, _ []core.Value) core.Value {
				f.isReady(s)
				return f.loop
			}),
			test("cancelled", "Return whether it was cancelled.", func(s status) bool { return s == cancelled }),
			test("done", "Return whether it has finished or was cancelled.", func(s status) bool { return s != pending }),
		},
	})
}
