package core

// What a Script does with any object: calls, attributes, operators and conversions.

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
	if s.Err != nil {
		return None
	}
	var result Value
	var err error
	known := s.T.spelled(name)
	if e := s.T.loadEntryFor(known, v.p); e != nil && e.kind == attrMethod {
		result, err = s.T.CallFound(e.value, v, args...)
	} else {
		result, err = s.T.CallMethod(v, known.str, args...)
	}
	if !s.succeeded(err) {
		return None
	}
	return result
}

// Apply returns fn(*first, *args, **kwargs). args is a tuple, and kwargs a dict or None.
func (s *Script) Apply(fn, args, kwargs Value, first ...Value) Value {
	rest, ok := args.Items()
	if !ok {
		rest = s.Collect(args)
	}
	if !s.OK() {
		return None
	}
	if len(first) > 0 {
		var room [8]Value
		rest = append(append(room[:0], first...), rest...)
	}
	return s.Check(s.T.CallDict(fn, rest, kwargs.Dict()))
}

// Named calls fn. The last len(names) of args are keyword arguments.
func (s *Script) Named(fn Value, args []Value, names ...string) Value {
	if !s.OK() {
		return None
	}
	keywords := make([]*Str, len(names))
	for i, name := range names {
		keywords[i] = s.T.Named(name)
	}
	return s.Check(s.T.CallNamed(fn, args, keywords))
}

// New calls the class of self.
func (s *Script) New(self Value, args ...Value) Value {
	return s.Call(s.Attr(self, "__class__"), args...)
}

// Attr returns v.name.
func (s *Script) Attr(v Value, name string) Value {
	if s.Err == nil {
		known := s.T.spelled(name)
		if result := s.T.loadEntryFor(known, v.p).atHand(v.p); result.p != nil {
			return result
		}
		if result, err := s.T.GetAttr(v, known.str); s.succeeded(err) {
			return result
		}
	}
	return None
}

// LookupAttr returns v.name, which is absent if there is none or the series has failed.
func (s *Script) LookupAttr(v Value, name string) Value {
	if s.Err == nil {
		if result, err := s.T.LookupAttr(v, s.T.Named(name)); s.succeeded(err) {
			return result
		}
	}
	return Value{}
}

// HasAttr returns hasattr(v, name).
func (s *Script) HasAttr(v Value, name string) bool { return !s.LookupAttr(v, name).Absent() }

// Flag returns the truth of v.name, which is false if there is none.
func (s *Script) Flag(v Value, name string) bool { return s.Truth(s.LookupAttr(v, name).Or(False)) }

// Own returns what a class itself defines under a name, or an absent value.
func (s *Script) Own(cls Value, name string) Value {
	return s.Find(s.Attr(cls, "__dict__"), s.T.Text(name))
}

// SetAttr sets v.name.
func (s *Script) SetAttr(v Value, name string, value Value) {
	if known := s.T.spelled(name); s.Err == nil && !s.T.storeAtHand(known, v.p, value) {
		s.Err = s.T.SetAttr(v, known.str, value)
	}
}

// Store sets an attribute of self for each name, to the value in the same place.
func (s *Script) Store(self Value, values []Value, names ...string) Value {
	for i, name := range names {
		s.SetAttr(self, name, values[i])
	}
	return None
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

// Loaded returns a module if it is in sys.modules, and otherwise None.
func (s *Script) Loaded(module string) Value {
	return s.T.Modules.GetStr(s.T.Named(module)).Or(None)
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

// IsSubclass returns issubclass(cls, classes).
func (s *Script) IsSubclass(cls, classes Value) bool {
	return s.OK() && s.Check(BoolResult(s.T.IsSubclass(cls, classes))) == True
}

// ClassName returns self.__class__.__name__.
func (s *Script) ClassName(self Value) string {
	if cls := s.Attr(self, "__class__").AsType(); cls != nil {
		return cls.ShortName()
	}
	return self.Type().ShortName()
}

// Binary returns a op b.
func (s *Script) Binary(op BinaryOp, a, b Value) Value {
	if s.Err == nil {
		if result, err := s.T.Binary(op, a, b); s.succeeded(err) {
			return result
		}
	}
	return None
}

// Compare returns the result of a rich comparison, whatever its type.
func (s *Script) Compare(a Value, op CompareOp, b Value) Value {
	if !s.OK() {
		return None
	}
	return s.Check(s.T.Compare(a, b, op))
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

// Equal reports whether a is b or a == b.
func (s *Script) Equal(a, b Value) bool { return a == b || s.Test(a, Eq, b) }

// Truth returns bool(v).
func (s *Script) Truth(v Value) bool {
	if s.Err == nil {
		if result, err := s.T.Truth(v); s.succeeded(err) {
			return result
		}
	}
	return false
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

// Index is Int for a number of any size. It gives an exact int, even after an error.
func (s *Script) Index(v Value) Value {
	if s.Err == nil {
		if result, err := s.T.Index(v); s.succeeded(err) {
			return result
		}
	}
	return Int(0)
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

// Buffer returns the data of a bytes-like object.
func (s *Script) Buffer(v Value) []byte {
	if s.Err == nil {
		if result, err := s.T.Buffer(v); s.succeeded(err) {
			return result
		}
	}
	return nil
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

// Repr returns repr(v).
func (s *Script) Repr(v Value) string {
	if !s.OK() {
		return ""
	}
	return s.Text(s.Check(TextResult(s.T.Repr(v))))
}

// Str makes a str.
func (s *Script) Str(text string) Value { return s.T.Text(text) }
