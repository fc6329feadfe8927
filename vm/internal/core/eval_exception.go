package core

import "github.com/pyc/pyc/vm/internal/lower"

// reraised is an exception that goes on its way without a new traceback entry.
type reraised struct{ *Exception }

// unwind looks for a handler of err, from the top frame down. It returns nil if
// the top frame is then at one, and the error to return if it has left the
// frame that the eval loop was started for.
func (t *Thread) unwind(err error) error {
	for {
		f := t.frame
		if again, ok := err.(reraised); ok { //nolint:errorlint // it is never wrapped
			err = again.Exception
		} else if exc := AsException(err); exc != nil {
			t.setContext(exc)
			exc.Traceback = t.newTraceback(f, exc.Traceback)
			if f.flags&isPlain != 0 {
				err = t.traceException(f, exc)
			}
		}
		if exc, index := AsException(err), f.origin().Handler; exc != nil && index != lower.NoHandler {
			// A cycle of handlers is a loop too.
			if err = t.Step(); err == nil {
				t.enterHandler(f, &f.program().Handlers[index], exc)
				return nil
			}
			if AsException(err) != nil {
				continue
			}
		}
		flags := f.flags
		if flags&isPlain != 0 && AsException(err) != nil {
			if failure := t.traceReturn(f, None); failure != nil {
				err = failure
			}
		}
		t.popFrame()
		if flags&inGenerator != 0 {
			err = f.generator.leak(err)
		}
		if flags&returnsToGo != 0 {
			return err
		}
	}
}

// setContext links an exception that has just been raised to the one being handled.
func (t *Thread) setContext(exc *Exception) {
	if exc.raising {
		return
	}
	exc.raising = true
	handled := t.Handled()
	if handled == nil || handled == exc {
		return
	}
	// Cut the link that would close a cycle. The slow walker stops at one that is there already.
	for link, slow, step := handled, handled, 0; link.Context != nil; step++ {
		if link.Context == exc {
			link.Context = nil
			break
		}
		if link = link.Context; link == slow {
			break
		}
		if step%2 == 1 {
			slow = slow.Context
		}
	}
	exc.Context = handled
}

func (t *Thread) enterHandler(f *frame, h *lower.Handler, exc *Exception) {
	exc.raising = false
	switch h.Form {
	case lower.PushException:
		*f.regs.at(h.Base) = exc.Value()
	case lower.PushLastiAndException:
		values := f.regs.run(h.Base, 2)
		values[0], values[1] = Int(f.lastiOfRaise()), exc.Value()
	case lower.PushTriples:
		if h.Restores {
			f.handled = f.regs.at(h.Restore).Exception()
		}
		copy(f.regs.run(h.Base, 6),
			[]Value{None, OrNone(f.handled), None, OrNone(exc.Traceback), exc.Value(), exc.Type().Value()})
		f.handled = exc
	}
	f.pc = cursorAt(f.program(), h.Target)
}

func pushExcInfo(_ *Thread, o operands) error {
	exc := o.b(0).Exception()
	if exc == nil {
		return wrongOperand("exception")
	}
	results := o.results(2)
	results[0], results[1], o.f.handled = OrNone(o.f.handled), exc.Value(), exc
	return nil
}

func popExcept(_ *Thread, o operands) error {
	o.f.handled = o.b(0).Exception()
	return nil
}

func raise(t *Thread, o operands) error {
	if o.X == 0 {
		if exc := t.Handled(); exc != nil {
			exc.raising = true
			return reraised{exc}
		}
		return RuntimeError.Errorf("No active exception to reraise")
	}
	exc, err := t.toException(o.b(0), "exceptions must derive from BaseException")
	if err != nil {
		return err
	}
	if o.X == 2 {
		var cause *Exception
		if !o.b(1).IsNone() {
			if cause, err = t.toException(o.b(1), "exception causes must derive from BaseException"); err != nil {
				return err
			}
		}
		exc.Cause, exc.SuppressContext = cause, true
	}
	exc.raising = false
	return exc
}

// toException returns v if it is an exception, or an instance if it is an exception class.
func (t *Thread) toException(v Value, otherwise string) (*Exception, error) {
	if exc := v.Exception(); exc != nil {
		return exc, nil
	}
	if !isExceptionClass(v) {
		return nil, TypeError.Errorf("%s", otherwise)
	}
	return t.newException(v)
}

func (t *Thread) newException(cls Value, args ...Value) (*Exception, error) {
	if typ := cls.AsType(); typ.Type() == TypeType && (typ.isPlainException() || typ == StopIteration && len(args) == 0) {
		return cast[Exception](t.exceptionWith(typ, args).p), nil
	}
	instance, err := t.Call(cls, args...)
	if err == nil && instance.Exception() == nil {
		err = t.Errorf(TypeError, "calling %s should have returned an instance of BaseException, not %s",
			cls, instance.Type().Value())
	}
	return instance.Exception(), err
}

func isExceptionClass(v Value) bool {
	cls := v.AsType()
	return cls != nil && cls.Flags&isException != 0
}

func reraise(_ *Thread, o operands) error {
	exc := o.b(0).Exception()
	if exc == nil {
		return wrongOperand("exception")
	}
	if frame := o.f.object; frame != nil && o.Op == lower.Reraise && o.X != 0 && o.c().IsSmallInt() {
		frame.reraisedAt, frame.raisedAt = o.Instr, o.c().Int()
	}
	exc.raising = true
	return reraised{exc}
}

// exceptClasses returns the classes that an except clause names.
func exceptClasses(pattern []Value) ([]Value, error) {
	if tuple := pattern[0].Tuple(); tuple != nil {
		pattern = tuple.Items
	}
	for _, cls := range pattern {
		if !isExceptionClass(cls) {
			return nil, TypeError.Errorf("catching classes that do not inherit from BaseException is not allowed")
		}
	}
	return pattern, nil
}

func matchException(_ *Thread, o operands) (Value, error) {
	if cls := o.b(1); isExceptionClass(cls) && o.b(0).has(isException) {
		return Bool(o.b(0).Is(cast[Type](cls.p))), nil
	}
	classes, err := exceptClasses(o.run(2)[1:])
	raised := o.b(0).AsType() // a target with a block stack tests the class
	if raised == nil {
		raised = o.b(0).Type()
	}
	for _, cls := range classes {
		if raised.IsSubtype(cls.AsType()) {
			return True, nil
		}
	}
	return False, err
}

func matchGroup(t *Thread, o operands) error {
	classes, err := exceptClasses(o.run(2)[1:])
	if err != nil {
		return err
	}
	for _, cls := range classes {
		if cls.AsType().IsSubtype(BaseExceptionGroup) {
			return TypeError.Errorf("catching ExceptionGroups with except* is not allowed. Use except instead.")
		}
	}
	match, rest, err := t.Library.MatchGroup(t, o.b(0), o.b(1))
	if err != nil {
		return err
	}
	copy(o.results(2), []Value{rest, match})
	if exc := match.Exception(); exc != nil {
		o.f.handled = exc
	}
	return nil
}

func endAsyncFor(t *Thread, o operands) error {
	if o.b(0).Is(StopAsyncIteration) {
		return nil
	}
	return reraise(t, o)
}

func cleanUpThrow(t *Thread, o operands) (Value, error) {
	if o.b(0).Is(StopIteration) {
		return o.b(0).Exception().Field("value").Or(None), nil
	}
	return Value{}, reraise(t, o)
}

// contextMethod returns the special method of a context manager, bound.
func (t *Thread) contextMethod(manager Value, name *Str) (Value, error) {
	method, err := t.LookupSpecial(manager, name)
	if method.p != nil || err != nil {
		return method, err
	}
	kind, enter, missed := "context", nameEnter, ""
	if name == nameAEnter || name == nameAExit {
		kind, enter = "asynchronous context", nameAEnter
	}
	if name != enter && !manager.Type().Lookup(enter).Absent() {
		missed = " (missed " + name.s + " method)"
	}
	return Value{}, TypeError.Errorf("'%s' object does not support the %s manager protocol%s", manager.TypeName(), kind, missed)
}

func enterWith(t *Thread, o operands) error {
	enterName, exitName := nameEnter, nameExit
	if o.X != 0 {
		enterName, exitName = nameAEnter, nameAExit
	}
	manager := o.b(0)
	enter := t.lookup(manager.Type(), enterName)
	if enter.Absent() {
		_, err := t.contextMethod(manager, enterName)
		return err
	}
	exit, err := t.contextMethod(manager, exitName)
	if err != nil {
		return err
	}
	results := o.results(2)
	results[0] = exit
	results[1], err = t.CallFound(enter, manager)
	return err
}

func loadSpecial(t *Thread, o operands) error {
	owner, name := o.b(0), t.Intern(o.f.code.Source.Target.SpecialMethods[o.X])
	method, err := owner.Type().Lookup(name), error(nil)
	if !isMethod(method) {
		method, err = t.contextMethod(owner, name)
		owner = Value{}
	}
	copy(o.results(2), []Value{method, owner})
	return err
}

func exitWith(t *Thread, o operands) (Value, error) {
	exc := o.c().Exception()
	if exc == nil {
		return Value{}, wrongOperand("exception")
	}
	args := []Value{{}, exc.Type().Value(), exc.Value(), OrNone(exc.Traceback)}
	if o.X != 0 {
		args[0] = o.b(1)
	}
	if args[0].Absent() {
		args = args[1:]
	}
	pushed := t.prepend(args[0], args[1:])
	result, err := t.callOther(o.b(0), pushed, nil)
	t.pop(len(pushed))
	return result, err
}
