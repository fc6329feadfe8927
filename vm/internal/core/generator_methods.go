package core

// What Python code sees of generators and coroutines.

// A coroutineWrapper is what a coroutine's __await__ returns.
type coroutineWrapper struct {
	Object
	coroutine *Generator
}

// generatorOf returns the generator that self is or wraps.
func generatorOf(self Value) *Generator {
	if self.Type() == coroutineWrapperType {
		return cast[coroutineWrapper](self.p).coroutine
	}
	return cast[Generator](self.p)
}

func generatorNext(t *Thread, self Value) (Value, error) {
	g := generatorOf(self)
	if g.state > suspended {
		return Value{}, g.checkResumable(None)
	}
	item, returned, err := g.next(t)
	if returned.Given() {
		err = stopIteration(returned)
	}
	return item, err
}

func generatorSend(t *Thread, args []Value) (Value, error) {
	g := generatorOf(args[0])
	return g.outcome(g.send(t, args[1]))
}

func generatorThrow(t *Thread, args []Value) (Value, error) {
	exc, given, err := t.ParseThrow(args)
	if err != nil {
		return Value{}, err
	}
	g := generatorOf(args[0])
	return g.outcome(g.throw(t, exc, given, true))
}

func generatorIsSpent(self Value) bool {
	g := cast[Generator](self.p)
	return g.state == finished || g.state != created && !g.frame.code.guarded && !g.guardsInner
}

func finalizeGenerator(t *Thread, self Value) error {
	g := cast[Generator](self.p)
	if g.use != nil && g.use.finalizer.Given() && !g.closed && g.state != finished {
		_, err := t.Call(g.use.finalizer, self)
		return err
	}
	if err := g.warnIfNeverAwaited(t); err != nil {
		return err
	}
	_, err := g.close(t)
	return err
}

func (g *Generator) warnIfNeverAwaited(t *Thread) error {
	if g.state != created || g.Type() != CoroutineType {
		return nil
	}
	if g.origin != nil {
		return t.warnWithOrigin(g)
	}
	return t.Warn(RuntimeWarning, "coroutine '"+g.qualname.s+"' was never awaited")
}

// generatorSpec returns what all three types have, with their own names for it.
func generatorSpec(prefix, delegate string) *Spec {
	return &Spec{
		Slots: Slots{Finalize: finalizeGenerator, IsSpent: generatorIsSpent, Repr: func(t *Thread, self Value) (Value, error) {
			return t.Sprintf("<%s object %s at %#x>", self.TypeName(), As[Generator](self).qualname, self.ID())
		}},
		Methods: []Def{{Sig: "__class_getitem__(cls, item, /)", Fn: func(t *Thread, args []Value) (Value, error) {
			return t.Library.NewGenericAlias(t, args[0], args[1])
		}}},
		Getters: []Getter{
			nameGetter("__name__", func(g *Generator) **Str { return &g.name }),
			nameGetter("__qualname__", func(g *Generator) **Str { return &g.qualname }),
			Field(prefix+"code", func(_ *Thread, g *Generator) Value { return g.frame.code.Value() }),
			Field(prefix+"running", func(_ *Thread, g *Generator) Value { return Bool(g.state == running || g.awaited) }),
			Field(prefix+"suspended", func(_ *Thread, g *Generator) Value { return Bool(g.state == suspended) }),
			Field(prefix+delegate, func(_ *Thread, g *Generator) Value { return g.delegate().Or(None).shown() }),
			Field(prefix+"frame", func(t *Thread, g *Generator) Value {
				if g.state == finished {
					return None
				}
				return t.frameObject(&g.frame).Value()
			}),
		},
	}
}

func init() {
	iterator := &Spec{Slots: Slots{Iter: SelfIter, Next: generatorNext}}
	methods := &Spec{Methods: []Def{
		{Sig: "send(self, value, /)", Fn: generatorSend},
		{Sig: "throw(self, type, value=?, traceback=?, /)", Fn: generatorThrow},
		{Sig: "close(self)", Fn: func(t *Thread, args []Value) (Value, error) { return generatorOf(args[0]).close(t) }},
	}}
	GeneratorType.Define(generatorSpec("gi_", "yieldfrom"), iterator, methods)
	coroutineWrapperType.Define(iterator, methods)
	CoroutineType.Define(generatorSpec("cr_", "await"), methods, &Spec{
		Slots: Slots{Await: func(_ *Thread, self Value) (Value, error) {
			return (&coroutineWrapper{coroutineWrapperType.Header(), cast[Generator](self.p)}).Value(), nil
		}},
		Getters: []Getter{Field("cr_origin", func(_ *Thread, g *Generator) Value { return OrNone(g.origin) })},
	})
}

// ParseThrow takes the arguments of "throw(self, type, value=?, traceback=?, /)". It returns
// the exception that they describe, and those after self that were given.
func (t *Thread) ParseThrow(args []Value) (exc *Exception, given []Value, err error) {
	if err := t.checkThrowForm("throw", args); err != nil {
		return nil, nil, err
	}
	return t.exceptionToThrow(args[1:])
}

// checkThrowForm warns if a throw method has more arguments than self and an exception.
func (t *Thread) checkThrowForm(method string, args []Value) error {
	if args[2].Absent() {
		return nil
	}
	return t.Warn(DeprecationWarning, "the (type, exc, tb) signature of "+method+"() is deprecated, use the single-arg signature instead.")
}

// exceptionToThrow makes the exception that the arguments of a throw method describe.
func (t *Thread) exceptionToThrow(args []Value) (exc *Exception, given []Value, err error) {
	kind, value, traceback := args[0], args[1], args[2]
	for given = args; given[len(given)-1].Absent(); {
		given = given[:len(given)-1]
	}
	switch exc = kind.Exception(); {
	case traceback.Given() && As[Traceback](traceback) == nil:
		err = TypeError.Errorf("throw() third argument must be a traceback object")
	case exc != nil && value.Given():
		err = TypeError.Errorf("instance exception may not have a separate value")
	case exc != nil:
	case !isExceptionClass(kind):
		err = TypeError.Errorf("exceptions must be classes or instances deriving from BaseException, not %s", kind.TypeName())
	case value.Given() && value.Is(kind.AsType()):
		exc = value.Exception()
	case value.Tuple() != nil:
		exc, err = t.newException(kind, value.Tuple().Items...)
	case value.Given():
		exc, err = t.newException(kind, value)
	default:
		exc, err = t.newException(kind)
	}
	if failure := AsException(err); failure != nil && isExceptionClass(kind) && (!traceback.Given() || As[Traceback](traceback) != nil) {
		return failure, []Value{failure.Value()}, nil // what the class has raised is thrown in its place
	}
	if err == nil && traceback.Given() {
		exc.Traceback = As[Traceback](traceback)
	}
	return exc, given, err
}
