package core

import "github.com/pyc/pyc/vm/internal/lower"

var (
	asyncSendType  = Declare[asyncStep]("async_generator_asend", ObjectType, 0)
	asyncThrowType = Declare[asyncStep]("async_generator_athrow", ObjectType, 0)
)

// AsyncGeneratorHooks are the functions of sys.set_asyncgen_hooks.
type AsyncGeneratorHooks struct{ FirstIter, Finalizer Value }

// An asyncStep is the awaitable that runs an asynchronous generator up to its next yield.
type asyncStep struct {
	Object
	generator *Generator
	sent      Value
	thrown    []Value // the arguments of athrow
	closes    bool    // it comes from aclose
	started   bool
	done      bool
	isShown   bool // to Python code
}

// An asyncUse is what an asynchronous generator has from its first step on.
type asyncUse struct {
	finalizer Value     // from sys.set_asyncgen_hooks
	loopStep  asyncStep // serves each turn of an "async for", for as long as only that sees it
}

func (t *Thread) newAsyncStep(typ *Type, self, sent Value, thrown []Value, closes bool) (Value, error) {
	g := cast[Generator](self.p)
	if g.use == nil {
		hooks := State[AsyncGeneratorHooks](t)
		g.use = &asyncUse{hooks.Finalizer, asyncStep{Object: asyncSendType.Header(), generator: g, sent: None, done: true}}
		if t.Charge(sizeOf[asyncUse]()); hooks.FirstIter.Given() {
			if _, err := t.Call(hooks.FirstIter, self); err != nil {
				return Value{}, err
			}
		}
	}
	t.Charge(typ.size)
	made := t.batches.asyncSteps.take(&t.batches)
	made.shape, made.generator, made.sent, made.thrown, made.closes = &typ.root, g, sent, thrown, closes
	return made.Value(), nil
}

// begin checks that the step may run the generator.
func (s *asyncStep) begin() error {
	if s.done || !s.started && s.generator.awaited {
		return s.refuse()
	}
	return nil
}

func (s *asyncStep) refuse() error {
	method, pair := "anext(): ", "__anext__()/asend()"
	if s.Type() == asyncThrowType {
		if method, pair = "athrow(): ", "aclose()/athrow()"; s.closes {
			method = "aclose(): "
		}
	}
	if s.done {
		return RuntimeError.Errorf("cannot reuse already awaited %s", pair)
	}
	s.done = true
	return RuntimeError.Errorf("%sasynchronous generator is already running", method)
}

// step is send for an asend or for what has started, with done in place of the StopIteration of a yield.
func (s *asyncStep) step(t *Thread, sent Value) (result Value, done bool, err error) {
	if err := s.begin(); err != nil {
		return Value{}, false, err
	}
	g := s.generator
	if !s.started && sent.IsNone() {
		sent = s.sent
	}
	g.awaited = true
	if result, err = g.send(t, sent); err == nil && g.state == suspended && g.frame.pc.Op == lower.Yield && !s.closes {
		s.started, s.done, g.awaited = true, true, false
		return result, true, nil
	}
	result, err = s.settle(result, err)
	return result, false, err
}

// settle turns what the generator did into the result of send or throw.
func (s *asyncStep) settle(result Value, err error) (Value, error) {
	g := s.generator
	s.started = true
	if err == nil && g.state == suspended && g.frame.pc.Op == lower.YieldFrom {
		return result, nil // it is passing on what an await has yielded
	}
	s.done, g.awaited = true, false
	switch {
	case err == nil && g.state == suspended && s.closes:
		return Value{}, RuntimeError.Errorf("async generator ignored GeneratorExit")
	case err == nil && g.state == suspended:
		return Value{}, stopIteration(result)
	case err == nil:
		err = StopAsyncIteration.New()
	}
	if Raised(err, StopAsyncIteration) || Raised(err, GeneratorExit) {
		if g.closed = true; s.closes {
			err = StopIteration.New()
		}
	}
	return Value{}, err
}

func (s *asyncStep) send(t *Thread, sent Value) (Value, error) {
	if s.started || s.Type() == asyncSendType {
		result, done, err := s.step(t, sent)
		if done {
			return Value{}, stopIteration(result)
		}
		return result, err
	}
	if err := s.begin(); err != nil {
		return Value{}, err
	}
	g := s.generator
	switch {
	case g.state == finished:
		s.done = true
		return Value{}, StopIteration.New()
	case g.closed:
		s.done = true
		return Value{}, StopAsyncIteration.New()
	case !sent.IsNone():
		return Value{}, RuntimeError.Errorf("can't send non-None value to a just-started coroutine")
	}
	exc, given, err := t.exceptionToThrow(s.thrown)
	if err != nil {
		return Value{}, err
	}
	g.awaited, g.closed = true, s.closes
	return s.settle(g.throw(t, exc, given, false))
}

func asyncStepThrow(t *Thread, args []Value) (Value, error) {
	s := cast[asyncStep](args[0].p)
	if err := s.begin(); err != nil {
		return Value{}, err
	}
	exc, given, err := t.ParseThrow(args)
	if err != nil {
		return Value{}, err
	}
	s.generator.awaited = true
	return s.settle(s.generator.throw(t, exc, given, true))
}

func asyncStepClose(t *Thread, args []Value) (Value, error) {
	if cast[asyncStep](args[0].p).done {
		return None, nil
	}
	_, err := asyncStepThrow(t, []Value{args[0], GeneratorExit.Value(), {}, {}})
	switch {
	case err == nil:
		return Value{}, RuntimeError.Errorf("coroutine ignored GeneratorExit")
	case Raised(err, StopIteration) || Raised(err, StopAsyncIteration) || Raised(err, GeneratorExit):
		return None, nil
	}
	return Value{}, err
}

func getAIter(t *Thread, o operands) (Value, error) {
	v := o.b(0)
	if v.Type().AIter == nil {
		return Value{}, TypeError.Errorf("'async for' requires an object with __aiter__ method, got %s", v.TypeName())
	}
	it, err := v.Type().AIter(t, v)
	if err == nil && it.Type().ANext == nil {
		err = TypeError.Errorf("'async for' received an object from __aiter__ that does not implement __anext__: %s", it.TypeName())
	}
	return it, err
}

func getANext(t *Thread, o operands) (Value, error) {
	it := o.b(0)
	if it.p.shape == &AsyncGeneratorType.root && o.Y != 0 {
		if use := cast[Generator](it.p).use; use != nil && use.loopStep.done && !use.loopStep.isShown {
			use.loopStep.started, use.loopStep.done = false, false
			return use.loopStep.Value(), nil
		}
	}
	if g := t.delegateTo(o, nameANext, CoroutineType); g != nil {
		return g.Value(), nil
	}
	if it.Type().ANext == nil {
		return Value{}, TypeError.Errorf("'async for' requires an iterator with __anext__ method, got %s", it.TypeName())
	}
	next, err := it.Type().ANext(t, it)
	if err != nil {
		return Value{}, err
	}
	awaitable, err := t.Awaitable(next)
	if err != nil {
		err = TypeError.Newf("'async for' received an invalid object from __anext__: %s", next.TypeName()).CausedBy(err)
	}
	return awaitable, err
}

func init() {
	AsyncGeneratorType.Define(generatorSpec("ag_", "await"), &Spec{
		Slots: Slots{AIter: SelfIter, ANext: func(t *Thread, self Value) (Value, error) {
			return t.newAsyncStep(asyncSendType, self, None, nil, false)
		}},
		Methods: []Def{
			{Sig: "asend(self, value, /)", Fn: func(t *Thread, args []Value) (Value, error) {
				return t.newAsyncStep(asyncSendType, args[0], args[1], nil, false)
			}},
			{Sig: "athrow(self, type, value=?, traceback=?, /)", Fn: func(t *Thread, args []Value) (Value, error) {
				if err := t.checkThrowForm("athrow", args); err != nil {
					return Value{}, err
				}
				return t.newAsyncStep(asyncThrowType, args[0], Value{}, []Value{args[1], args[2], args[3]}, false)
			}},
			{Sig: "aclose(self)", Fn: func(t *Thread, args []Value) (Value, error) {
				return t.newAsyncStep(asyncThrowType, args[0], Value{}, []Value{GeneratorExit.Value(), {}, {}}, true)
			}},
		},
	})
	step := &Spec{
		Slots: Slots{Iter: SelfIter, Await: SelfIter, Next: func(t *Thread, self Value) (Value, error) {
			return cast[asyncStep](self.p).send(t, None)
		}},
		Methods: []Def{
			{Sig: "send(self, value, /)", Fn: func(t *Thread, args []Value) (Value, error) {
				return cast[asyncStep](args[0].p).send(t, args[1])
			}},
			{Sig: "throw(self, type, value=?, traceback=?, /)", Fn: asyncStepThrow},
			{Sig: "close(self)", Fn: asyncStepClose},
		},
	}
	asyncSendType.Define(step)
	asyncThrowType.Define(step)
}
