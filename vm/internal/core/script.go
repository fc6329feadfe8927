package core

// A Script runs a series of operations on Python objects and keeps the first
// error, for built-ins that CPython writes in Python and that do little but call
// back into it. After an error each operation does nothing and gives None, zero
// or false, so only the end of the series needs a check.
type Script struct {
	T   *Thread
	Err error
}

// Script starts a series of operations.
func (t *Thread) Script() *Script { return &Script{T: t} }

// BorrowScript is Script without an allocation, for a short built-in that is
// called often. End the series with [Script.Return].
func (t *Thread) BorrowScript() *Script {
	s := t.spares[0]
	if s == nil {
		return t.Script()
	}
	t.spares[0], t.spares[1] = t.spares[1], nil
	return s
}

// Return is Result for a borrowed Script, which must not be used again.
func (s *Script) Return(v Value) (Value, error) {
	v, err := s.Result(v)
	s.Err, s.T.spares[0], s.T.spares[1] = nil, s, s.T.spares[0]
	return v, err
}

// Result ends the series with v, unless it has failed.
func (s *Script) Result(v Value) (Value, error) {
	if s.Err != nil {
		return Value{}, s.Err
	}
	return v, nil
}

// Check takes the result of an operation that Script does not have itself.
func (s *Script) Check(v Value, err error) Value {
	if s.Fail(err); s.Err != nil {
		return None
	}
	return v
}

// Fail records err, unless it is nil or comes after another.
func (s *Script) Fail(err error) {
	if s.Err == nil {
		s.Err = err
	}
}

// Raise fails with a message as [Thread.Errorf] words it, and returns None.
func (s *Script) Raise(typ *Type, format string, args ...any) Value {
	if s.Err == nil {
		s.Err = s.T.Errorf(typ, format, args...)
	}
	return None
}

// Catch reports whether the series failed with an exception of a type, and if so forgets it.
func (s *Script) Catch(typ *Type) bool {
	caught := Raised(s.Err, typ)
	if caught {
		s.Err = nil
	}
	return caught
}

// succeeded takes the error of an operation, and reports whether the series goes on.
func (s *Script) succeeded(err error) bool {
	return err == nil && !s.T.woken.Load() || s.settle(err) // a series may be long, and take no step
}

func (s *Script) settle(err error) bool {
	if s.Err = err; err == nil {
		s.Err = s.T.checkBetweenSteps()
	}
	return s.Err == nil
}

// Throw fails with cls(*args), and returns None.
func (s *Script) Throw(cls *Type, args ...Value) Value {
	if s.OK() {
		s.Err = s.T.Raise(cls, args...)
	}
	return None
}

// Finally runs cleanup even if something has failed. As in a finally clause, its own
// exception wins, and has the earlier one as its context.
func (s *Script) Finally(cleanup func()) {
	failure := s.Err
	s.Err = nil
	cleanup()
	switch earlier, later := AsException(failure), AsException(s.Err); {
	case s.Err == nil, failure != nil && earlier == nil:
		s.Err = failure
	case earlier != nil && later != nil && later != earlier:
		later.Context = earlier
	}
}

// OK reports whether nothing has failed.
func (s *Script) OK() bool { return s.Err == nil }

// Going counts a turn of a loop, and reports whether nothing has failed.
func (s *Script) Going() bool {
	s.Fail(s.T.Step())
	return s.OK()
}

// Reserve is [Thread.Reserve]. It reports whether nothing has failed.
func (s *Script) Reserve(count, size int) bool {
	s.Fail(s.T.Reserve(count, size))
	return s.OK()
}

// Enter is [Thread.Enter]. If it returns true, call T.Leave afterwards.
func (s *Script) Enter(where string) bool {
	if s.OK() {
		s.Err = s.T.Enter(where)
	}
	return s.OK()
}

// Scripted makes a built-in of a function that works through a Script, and does not use it afterwards.
//
//go:noinline
func Scripted(body func(s *Script, args []Value) Value) Func {
	return func(t *Thread, args []Value) (Value, error) {
		s := t.BorrowScript()
		return s.Return(body(s, args))
	}
}
