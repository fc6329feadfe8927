package vm

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

// ErrClosed is the error of an [Interpreter] that was closed, or an [Object] that was released.
var ErrClosed = errors.New("vm: use of a closed interpreter or a released object")

// An Exception is a Python exception that nothing caught. A value that cannot be
// converted is one too: a TypeError, a ValueError or an OverflowError.
//
// A Go function may return one, to raise the built-in exception that Type names.
// One that it got by calling back into Python is raised again as it was.
// Of its other errors, an [fs.PathError] is raised as OSError, and the rest as RuntimeError.
type Exception struct {
	Type      string // such as "KeyError" or "json.decoder.JSONDecodeError"
	Message   string
	Traceback string // as python prints it
	Err       error  // the Go function's error that it was raised for, or nil
}

func (e *Exception) Error() string {
	if e.Message == "" {
		return e.Type
	}
	return e.Type + ": " + e.Message
}

// Unwrap returns Err.
func (e *Exception) Unwrap() error { return e.Err }

// A PanicError says that Go code which Python called has panicked: a function, or
// one of the streams or file systems. Python cannot catch it.
type PanicError struct {
	Value any
	Stack string
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic in a Go function: %v", e.Value) }

// An origin is the Go error behind an exception, which keeps it in its __dict__.
// The closure hides the host's data from the walk of live objects.
type origin struct {
	core.Object
	err func() error
}

var originType = core.Declare[origin]("go_error", core.ObjectType, 0)

const originKey = "__go_error__"

// export returns an error as the host gets it.
func (in *Interpreter) export(err error) error {
	t, exc := in.t, core.AsException(err)
	if exc == nil {
		return in.explain(err)
	}
	e := &Exception{Type: strings.TrimPrefix(exc.Type().FullName(), "__main__."), Message: "<exception str() failed>"}
	if o := core.As[origin](t.DictOf(exc.Value()).GetStr(t.Intern(originKey))); o != nil {
		e.Err = o.err()
	}
	err = t.Guard(func() error {
		message, err := t.Str(exc.Value())
		if err == nil {
			e.Message = message.String()
		} else if core.AsException(err) == nil {
			return err
		}
		parts, err := tracebacks.Options{}.Report(t, exc, exc.Traceback)
		e.Traceback = strings.Join(parts, "")
		return err
	})
	if err != nil && core.AsException(err) == nil {
		return in.explain(err)
	}
	if len(in.calls) > 1 {
		in.held.passing, in.held.passingAs = exc, e
	}
	return e
}

// raise returns the error of a Go function as Python gets it.
func (in *Interpreter) raise(err error) error {
	t := in.t
	if stop := t.CheckInterrupts(); stop != nil { // if that is why it failed, Python must not catch it
		return stop
	}
	if errors.As(err, new(*LimitError)) || errors.As(err, new(*PanicError)) {
		return err
	}
	if e, ok := err.(*Exception); ok && e == in.held.passingAs { //nolint:errorlint // a wrapper has more to say
		return in.held.passing
	}
	text := func(s string) core.Value { return t.Text(strings.ToValidUTF8(s, "\uFFFD")) }
	var raised error
	if e, ok := errors.AsType[*Exception](err); ok && builtinException(e.Type) != nil {
		raised = t.Raise(builtinException(e.Type), text(e.Message))
	} else if e, ok := errors.AsType[*fs.PathError](err); ok {
		raised = osconv.Error(t, e, text(e.Path))
	} else {
		raised = core.RuntimeError.New(text(err.Error()))
	}
	if exc := core.AsException(raised); exc != nil {
		o := core.New[origin](t, originType)
		o.err = func() error { return err }
		t.DictOf(exc.Value()).SetStr(t.Intern(originKey), o.Value())
	}
	return raised
}

func builtinException(name string) *core.Type {
	for _, typ := range core.BuiltinExceptions() {
		if typ.Name == name {
			return typ
		}
	}
	return nil
}
