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
	s := t.spare
	if s == nil {
		return t.Script()
	}
	t.spare = nil
	return s
}

// Return is Result for a borrowed Script, which must not be used again.
func (s *Script) Return(v Value) (Value, error) {
	v, err := s.Result(v)
	s.Err, s.T.spare = nil, s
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
	if err == nil && s.T.woken.Load() { // a series may be long, and take no step
		err = s.T.checkBetweenSteps()
	}
	s.Err = err
	return err == nil
}

// Call returns fn(*args).
func (s *Script) Call(fn Value, args ...Value) Value {
	if s.Err == nil {
		if result, err := s.T.Call(fn, args...); s.succeeded(err) {
			return result
		}
	}
	return None
}

// Method returns v.name(*args).
func (s *Script) Method(v Value, name string, args ...Value) Value {
	if s.Err == nil {
		if result, err := s.T.CallMethod(v, s.T.Intern(name), args...); s.succeeded(err) {
			return result
		}
	}
	return None
}

// Attr returns v.name.
func (s *Script) Attr(v Value, name string) Value {
	if s.Err == nil {
		if result, err := s.T.GetAttr(v, s.T.Intern(name)); s.succeeded(err) {
			return result
		}
	}
	return None
}

// SetAttr sets v.name.
func (s *Script) SetAttr(v Value, name string, value Value) {
	if s.Err == nil {
		s.Err = s.T.SetAttr(v, s.T.Intern(name), value)
	}
}

// Import is "from module import name".
func (s *Script) Import(module, name string) Value {
	if s.Err == nil {
		if result, err := s.T.ImportAttr(module, name); s.succeeded(err) {
			return result
		}
	}
	return None
}

// Item returns v[key].
func (s *Script) Item(v, key Value) Value {
	if s.Err == nil {
		if result, err := s.T.GetItem(v, key); s.succeeded(err) {
			return result
		}
	}
	return None
}

// Slice returns v[start:stop].
func (s *Script) Slice(v, start, stop Value) Value { return s.Item(v, s.T.NewSlice(start, stop, None)) }

// Binary returns a op b.
func (s *Script) Binary(op BinaryOp, a, b Value) Value {
	if s.Err == nil {
		if result, err := s.T.Binary(op, a, b); s.succeeded(err) {
			return result
		}
	}
	return None
}

// Test returns the truth of a rich comparison.
func (s *Script) Test(a Value, op CompareOp, b Value) bool {
	if s.Err == nil {
		if result, err := s.T.Test(a, b, op); s.succeeded(err) {
			return result
		}
	}
	return false
}

// Truth returns bool(v).
func (s *Script) Truth(v Value) bool {
	if s.Err == nil {
		if result, err := s.T.Truth(v); s.succeeded(err) {
			return result
		}
	}
	return false
}

// IsInstance returns isinstance(v, classes).
func (s *Script) IsInstance(v, classes Value) bool {
	if s.Err == nil {
		if result, err := s.T.IsInstance(v, classes); s.succeeded(err) {
			return result
		}
	}
	return false
}

// Len returns len(v).
func (s *Script) Len(v Value) int {
	if s.Err == nil {
		if result, err := s.T.Len(v); s.succeeded(err) {
			return result
		}
	}
	return 0
}

// Int converts v with __index__.
func (s *Script) Int(v Value) int {
	if s.Err == nil {
		if result, err := s.T.ToInt(v); s.succeeded(err) {
			return result
		}
	}
	return 0
}

// Float converts a real number.
func (s *Script) Float(v Value) float64 {
	if s.Err == nil {
		if result, err := s.T.ToFloat(v); s.succeeded(err) {
			return result
		}
	}
	return 0
}

// Text returns str(v).
func (s *Script) Text(v Value) string {
	if s.Err == nil {
		if result, err := s.T.Str(v); s.succeeded(err) {
			return result.s
		}
	}
	return ""
}

// Collect returns the items of an iterable in a new slice.
func (s *Script) Collect(iterable Value) []Value {
	if s.Err == nil {
		if result, err := s.T.Collect(iterable); s.succeeded(err) {
			return result
		}
	}
	return nil
}

// Unpack returns the items of an iterable that must have n of them.
func (s *Script) Unpack(iterable Value, n int) []Value {
	items := s.Collect(iterable)
	if len(items) > n {
		s.Raise(ValueError, "too many values to unpack (expected %d)", n)
	} else if len(items) < n {
		s.Raise(ValueError, "not enough values to unpack (expected %d, got %d)", n, len(items))
	}
	for len(items) < n {
		items = append(items, None)
	}
	return items
}

// ForEach calls visit with each item of an iterable, until the series fails.
func (s *Script) ForEach(iterable Value, visit func(item Value)) {
	if s.Err == nil {
		s.Err = s.T.ForEach(iterable, func(item Value) error {
			visit(item)
			return s.Err
		})
	}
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

// LookupAttr returns v.name, which is absent if there is none or the series has failed.
func (s *Script) LookupAttr(v Value, name string) Value {
	if s.Err == nil {
		if result, err := s.T.LookupAttr(v, s.T.Intern(name)); s.succeeded(err) {
			return result
		}
	}
	return Value{}
}

// HasAttr returns hasattr(v, name).
func (s *Script) HasAttr(v Value, name string) bool { return !s.LookupAttr(v, name).Absent() }
