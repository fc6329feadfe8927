package core

import (
	"fmt"
	"slices"
	"strings"
)

// An Exception is an instance of BaseException, and the error that raises it.
// What subclasses add, such as OSError.errno, is in fields: see [Exception.Field].
type Exception struct {
	Object
	Args            *Tuple     // nil is the same as empty
	Traceback       *Traceback // may be nil, as may the next two
	Cause, Context  *Exception
	SuppressContext bool

	// raising is set while the exception propagates, from when its context is
	// settled until a handler takes it.
	raising bool
}

// Error returns the type's name, and the message if that is a plain str.
func (e *Exception) Error() string {
	if args := e.Arguments(); len(args) == 1 && args[0].Str() != nil {
		return e.Type().Name + ": " + args[0].Str().s
	}
	return e.Type().Name
}

// Arguments returns the items of args.
func (e *Exception) Arguments() []Value {
	if e.Args == nil {
		return nil
	}
	return e.Args.Items
}

// Field returns one of the fields that a built-in exception type declares. It
// is absent if it was never set, or if the type has no such field.
func (e *Exception) Field(name string) Value {
	if i := slices.Index(e.Type().fields, name); i >= 0 {
		return e.attrs().values[i]
	}
	return Value{}
}

// SetField sets a field, if the type has it, and returns e.
func (e *Exception) SetField(name string, value Value) *Exception {
	if i := slices.Index(e.Type().fields, name); i >= 0 {
		e.attrs().values[i] = value
	}
	return e
}

// SetAttributes gives e the attributes with some space-separated names, and returns e. They
// suit an exception that CPython writes in Python: unlike fields, they let it share a subclass with OSError.
func (e *Exception) SetAttributes(t *Thread, names string, values ...Value) *Exception {
	for i, name := range strings.Fields(names) {
		t.DictOf(e.Value()).SetStr(Intern(name), values[i])
	}
	return e
}

// CausedBy makes e read as "raise e from cause", and returns e. If cause is not
// a Python exception, it returns cause.
func (e *Exception) CausedBy(cause error) error {
	exc := AsException(cause)
	if exc == nil {
		return cause
	}
	exc.raising = false
	e.Cause, e.Context, e.SuppressContext, e.raising = exc, exc, true, true
	return e
}

// Caught is for a built-in that keeps an exception, as an except clause would. It returns e.
func (e *Exception) Caught() Value {
	e.raising = false
	return e.Value()
}

// New returns an instance of a built-in exception type, without running its
// __init__. Use [Thread.Raise] for a type whose __init__ matters.
func (typ *Type) New(args ...Value) *Exception {
	var e *Exception
	if len(args) == 1 && len(typ.fields) <= len(briefException{}.fields) && typ.layout == BaseException.layout {
		m := new(briefException)
		e, m.attrs.values = &m.object, m.fields[:len(typ.fields)]
		e.shape, e.Args = &typ.root, &m.args.object
		e.Args.shape, e.Args.Items = &TupleType.root, m.args.values[:]
	} else if e = As[Exception](typ.instantiate(&singly).Value()); len(args) > 0 {
		e.Args = makeTuple(&singly, len(args))
	}
	if copyValues(e.Arguments(), args); len(args) > 0 && len(typ.fields) > 0 {
		e.SetField("msg", args[0]).SetField("value", args[0])
	}
	return e
}

// A briefException is one allocation for an exception that has one argument, as most do.
type briefException struct {
	withAttrs[Exception]
	args   inline[Tuple, [1]Value]
	fields [2]Value
}

// Errorf returns an instance of a built-in exception type with a message.
func (typ *Type) Errorf(format string, args ...any) error {
	return typ.Newf(format, args...)
}

// Newf is Errorf for callers that go on to set fields or a cause.
func (typ *Type) Newf(format string, args ...any) *Exception {
	if len(args) > 0 || strings.Contains(format, "%") {
		format = fmt.Sprintf(format, args...)
	}
	return typ.New(makeStr(format).Value())
}

// Raise returns the error of "raise cls(*args)", for any exception class.
func (t *Thread) Raise(cls *Type, args ...Value) error {
	v, err := t.Call(cls.Value(), args...)
	if err != nil {
		return err
	}
	if exc := v.Exception(); exc != nil {
		return exc
	}
	return t.Errorf(TypeError, "calling %s should have returned an instance of BaseException, not %s",
		cls.Value(), v.TypeName())
}

// Errorf is [Type.Errorf] for a message that shows values: each argument that is
// a Value stands for its repr, so its verb is %s.
func (t *Thread) Errorf(typ *Type, format string, args ...any) error {
	message, err := t.Sprintf(format, args...)
	if err != nil {
		return err
	}
	return typ.New(message)
}

// Sprintf formats a str as [Thread.Errorf] formats a message.
func (t *Thread) Sprintf(format string, args ...any) (Value, error) {
	shown := make([]any, len(args))
	for i, arg := range args {
		shown[i] = arg
		if v, ok := arg.(Value); ok {
			repr, err := t.Repr(v)
			if err != nil {
				return Value{}, err
			}
			shown[i] = repr.s
		}
	}
	return t.Text(fmt.Sprintf(format, shown...)), nil
}

// AsException returns err if it is a Python exception, and otherwise nil.
func AsException(err error) *Exception {
	exc, _ := err.(*Exception) //nolint:errorlint // a wrapped exception is no longer raised
	return exc
}

// Raised reports whether err is a Python exception of type typ or a subclass.
func Raised(err error, typ *Type) bool {
	exc := AsException(err)
	return exc != nil && exc.Type().IsSubtype(typ)
}

// Exception returns v if it is an instance of BaseException, and otherwise nil.
func (v Value) Exception() *Exception {
	if v.has(isException) {
		return cast[Exception](v.p)
	}
	return nil
}

// DeclareException makes a built-in exception type. Each field is an attribute
// that is None until it is set.
func DeclareException(name string, base *Type, fields ...string) *Type {
	typ := Declare[Exception](name, base, BaseType)
	typ.fields = slices.Concat(base.fields, fields)
	return typ
}

// alsoDerivesFrom gives a built-in type a second base, which adds no behaviour.
func (typ *Type) alsoDerivesFrom(base *Type) *Type {
	typ.Bases = []*Type{typ.Base, base}
	typ.MRO = slices.Insert(typ.MRO, slices.Index(typ.MRO, base.Base), base)
	return typ
}

// The built-in exception types.
var (
	BaseException      = Declare[Exception]("BaseException", ObjectType, BaseType|HasDict|isException)
	BaseExceptionGroup = DeclareException("BaseExceptionGroup", BaseException, "message", "exceptions")
	GeneratorExit      = DeclareException("GeneratorExit", BaseException)
	KeyboardInterrupt  = DeclareException("KeyboardInterrupt", BaseException)
	SystemExit         = DeclareException("SystemExit", BaseException, "code")
	ExceptionType      = DeclareException("Exception", BaseException)
	ExceptionGroup     = DeclareException("ExceptionGroup", BaseExceptionGroup).alsoDerivesFrom(ExceptionType)

	ArithmeticError         = DeclareException("ArithmeticError", ExceptionType)
	FloatingPointError      = DeclareException("FloatingPointError", ArithmeticError)
	OverflowError           = DeclareException("OverflowError", ArithmeticError)
	ZeroDivisionError       = DeclareException("ZeroDivisionError", ArithmeticError)
	AssertionError          = DeclareException("AssertionError", ExceptionType)
	AttributeError          = DeclareException("AttributeError", ExceptionType, "name", "obj")
	BufferError             = DeclareException("BufferError", ExceptionType)
	EOFError                = DeclareException("EOFError", ExceptionType)
	ImportError             = DeclareException("ImportError", ExceptionType, "msg", "name", "path", "name_from")
	ModuleNotFoundError     = DeclareException("ModuleNotFoundError", ImportError)
	LookupError             = DeclareException("LookupError", ExceptionType)
	IndexError              = DeclareException("IndexError", LookupError)
	KeyError                = DeclareException("KeyError", LookupError)
	MemoryError             = DeclareException("MemoryError", ExceptionType)
	NameError               = DeclareException("NameError", ExceptionType, "name")
	UnboundLocalError       = DeclareException("UnboundLocalError", NameError)
	ReferenceError          = DeclareException("ReferenceError", ExceptionType)
	RuntimeError            = DeclareException("RuntimeError", ExceptionType)
	NotImplementedError     = DeclareException("NotImplementedError", RuntimeError)
	PythonFinalizationError = DeclareException("PythonFinalizationError", RuntimeError)
	RecursionError          = DeclareException("RecursionError", RuntimeError)
	StopAsyncIteration      = DeclareException("StopAsyncIteration", ExceptionType)
	StopIteration           = DeclareException("StopIteration", ExceptionType, "value")
	SyntaxError             = DeclareException("SyntaxError", ExceptionType,
		"msg", "filename", "lineno", "offset", "text", "end_lineno", "end_offset", "print_file_and_line")
	IndentationError      = DeclareException("IndentationError", SyntaxError)
	TabError              = DeclareException("TabError", IndentationError)
	IncompleteInputError  = DeclareException("_IncompleteInputError", SyntaxError)
	SystemError           = DeclareException("SystemError", ExceptionType)
	TypeError             = DeclareException("TypeError", ExceptionType)
	ValueError            = DeclareException("ValueError", ExceptionType)
	UnicodeError          = DeclareException("UnicodeError", ValueError)
	UnicodeDecodeError    = DeclareException("UnicodeDecodeError", UnicodeError, unicodeErrorFields...)
	UnicodeEncodeError    = DeclareException("UnicodeEncodeError", UnicodeError, unicodeErrorFields...)
	UnicodeTranslateError = DeclareException("UnicodeTranslateError", UnicodeError, unicodeErrorFields...)

	OSError                = DeclareException("OSError", ExceptionType, osErrorFields...)
	BlockingIOError        = DeclareException("BlockingIOError", OSError)
	ChildProcessError      = DeclareException("ChildProcessError", OSError)
	ConnectionError        = DeclareException("ConnectionError", OSError)
	BrokenPipeError        = DeclareException("BrokenPipeError", ConnectionError)
	ConnectionAbortedError = DeclareException("ConnectionAbortedError", ConnectionError)
	ConnectionRefusedError = DeclareException("ConnectionRefusedError", ConnectionError)
	ConnectionResetError   = DeclareException("ConnectionResetError", ConnectionError)
	FileExistsError        = DeclareException("FileExistsError", OSError)
	FileNotFoundError      = DeclareException("FileNotFoundError", OSError)
	InterruptedError       = DeclareException("InterruptedError", OSError)
	IsADirectoryError      = DeclareException("IsADirectoryError", OSError)
	NotADirectoryError     = DeclareException("NotADirectoryError", OSError)
	PermissionError        = DeclareException("PermissionError", OSError)
	ProcessLookupError     = DeclareException("ProcessLookupError", OSError)
	TimeoutError           = DeclareException("TimeoutError", OSError)

	Warning                   = DeclareException("Warning", ExceptionType)
	BytesWarning              = DeclareException("BytesWarning", Warning)
	DeprecationWarning        = DeclareException("DeprecationWarning", Warning)
	EncodingWarning           = DeclareException("EncodingWarning", Warning)
	FutureWarning             = DeclareException("FutureWarning", Warning)
	ImportWarning             = DeclareException("ImportWarning", Warning)
	PendingDeprecationWarning = DeclareException("PendingDeprecationWarning", Warning)
	ResourceWarning           = DeclareException("ResourceWarning", Warning)
	RuntimeWarning            = DeclareException("RuntimeWarning", Warning)
	SyntaxWarning             = DeclareException("SyntaxWarning", Warning)
	UnicodeWarning            = DeclareException("UnicodeWarning", Warning)
	UserWarning               = DeclareException("UserWarning", Warning)

	osErrorFields      = []string{"errno", "strerror", "filename", "filename2", "characters_written"}
	unicodeErrorFields = []string{"encoding", "object", "start", "end", "reason"}
)

// BuiltinExceptions returns the exception types of the builtins module.
func BuiltinExceptions() []*Type {
	all := []*Type{BaseException}
	for i := 0; i < len(all); i++ {
		for _, sub := range all[i].subclasses {
			if sub.ModuleName() == "builtins" {
				all = append(all, sub)
			}
		}
	}
	return all
}

// DictGetter returns __dict__, for a built-in type with the flag HasDict.
func DictGetter() Getter { return *dictGetter() }
