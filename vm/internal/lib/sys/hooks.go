package sys

import (
	"cmp"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/tracebacks"
	"github.com/pyc/pyc/vm/internal/types/record"
)

func hookFuncs() []core.Def {
	return []core.Def{
		{Sig: "breakpointhook(*args, **kwargs)", Fn: core.Scripted(breakpointHook)},
		{Sig: "displayhook(object, /)", Fn: core.Scripted(displayHook)},
		{Sig: "excepthook(exctype, value, traceback, /)", Fn: exceptHook},
		{Sig: "unraisablehook(unraisable, /)", Fn: unraisableHook},
	}
}

var unraisableType = record.Plan("UnraisableHookArgs", 5, "exc_type exc_value exc_traceback err_msg object")

// WriteError writes to sys.stderr, or straight to the host's if that fails. It
// returns only an error that cannot be caught.
func WriteError(t *core.Thread, text string) error {
	s, stream := t.Script(), Get(t, "stderr").Or(core.Ellipsis)
	if stream.IsNone() {
		return nil
	}
	if s.Method(stream, "write", t.Text(text)); s.Catch(core.BaseException) {
		_, _ = t.Host.Write(2, []byte(text)) // there is nowhere left to complain
		return nil
	}
	s.Method(stream, "flush")
	s.Catch(core.BaseException)
	return s.Err
}

// Display writes an exception's report to sys.stderr.
func Display(t *core.Thread, exc *core.Exception) error {
	parts, err := tracebacks.Options{}.Report(t, exc, exc.Traceback)
	return cmp.Or(err, WriteError(t, strings.Join(parts, "")))
}

// Report hands an exception that nothing caught to sys.excepthook. It returns
// the error with which the hook ended the program, if it did.
func Report(t *core.Thread, exc *core.Exception) error {
	triple := Triple(exc)
	for i, name := range []string{"last_type", "last_value", "last_traceback"} {
		Set(t, name, triple[i])
	}
	Set(t, "last_exc", exc.Value())
	hook := Get(t, "excepthook")
	if hook.Absent() {
		return cmp.Or(WriteError(t, "sys.excepthook is missing\n"), Display(t, exc))
	}
	_, err := t.Call(hook, triple...)
	failure := core.AsException(err)
	if failure == nil || core.Raised(err, core.SystemExit) {
		return err
	}
	return cmp.Or(WriteError(t, "Error in sys.excepthook:\n"), Display(t, failure),
		WriteError(t, "\nOriginal exception was:\n"), Display(t, exc))
}

func exceptHook(t *core.Thread, args []core.Value) (core.Value, error) {
	exc := args[1].Exception()
	if exc == nil {
		return core.Done(WriteError(t, "TypeError: print_exception(): Exception expected for value, "+args[1].TypeName()+" found\n"))
	}
	if exc.Traceback == nil {
		exc.Traceback = core.As[core.Traceback](args[2])
	}
	return core.Done(Display(t, exc))
}

// Unraisable hands an exception that has nowhere to go to sys.unraisablehook.
func Unraisable(t *core.Thread, exc *core.Exception, message string, object core.Value) {
	describe := func(exc *core.Exception, message string, object core.Value) core.Value {
		text := core.None
		if message != "" && message != defaultUnraisable {
			text = t.Text(message)
		}
		return unraisableType.Make(t, append(Triple(exc), text, object.Or(core.None))...)
	}
	unraisable := describe(exc, message, object)
	if hook := Get(t, "unraisablehook"); hook.Given() {
		_, err := t.Call(hook, unraisable)
		if core.AsException(err) == nil {
			return
		}
		unraisable = describe(core.AsException(err), "Exception ignored in sys.unraisablehook", hook)
	}
	_, _ = unraisableHook(t, []core.Value{unraisable}) // a limit that was hit is hit again at the next step
}

const defaultUnraisable = "Exception ignored in"

func unraisableHook(t *core.Thread, args []core.Value) (core.Value, error) {
	fields := unraisableType.Fields(args[0])
	if fields == nil {
		return core.Value{}, core.TypeError.Errorf("sys.unraisablehook argument type must be UnraisableHookArgs")
	}
	exc, tb, message, object := fields[1].Exception(), core.As[core.Traceback](fields[2]), fields[3], fields[4]
	s, heading := t.Script(), ""
	switch {
	case object.Given():
		if !message.Given() {
			message = t.Text(defaultUnraisable)
		}
		repr := s.Repr(object)
		if s.Catch(core.BaseException) {
			repr = "<object repr() failed>"
		}
		heading = s.Text(message) + ": " + repr + "\n"
	case message.Given():
		heading = s.Text(message) + ":\n"
	}
	if exc != nil {
		parts, err := tracebacks.Options{Unchained: true}.Report(t, exc, tb)
		s.Fail(err)
		heading += strings.Join(parts, "")
	}
	return core.Done(cmp.Or(s.Err, WriteError(t, heading)))
}

func displayHook(s *core.Script, args []core.Value) core.Value {
	t, stream := s.T, Get(s.T, "stdout")
	switch {
	case args[0].IsNone():
		return core.None
	case !stream.Given():
		return s.Raise(core.RuntimeError, "lost sys.stdout")
	}
	last := t.Intern("_")
	t.Builtins.SetStr(last, core.None)
	if s.Method(stream, "write", s.Check(core.TextResult(t.Repr(args[0])))); s.Catch(core.UnicodeEncodeError) {
		s.Method(stream, "write", s.Check(core.TextResult(t.ASCII(args[0]))))
	}
	if s.Method(stream, "write", t.Text("\n")); s.Err == nil {
		t.Builtins.SetStr(last, args[0])
	}
	return core.None
}

func breakpointHook(s *core.Script, args []core.Value) core.Value {
	name := cmp.Or(s.T.Host.Getenv("PYTHONBREAKPOINT"), "pdb.set_trace")
	if name == "0" {
		return core.None
	}
	module, function := "builtins", name
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		module, function = name[:dot], name[dot+1:]
	}
	hook := s.Import(module, function)
	if s.Catch(core.ImportError) || s.Catch(core.AttributeError) || s.Catch(core.ValueError) {
		s.Fail(s.T.Warn(core.RuntimeWarning, `Ignoring unimportable $PYTHONBREAKPOINT: "`+name+`"`))
	} else if s.Err == nil {
		return s.Check(s.T.CallDict(hook, args[1:], args[0].Dict()))
	}
	return core.None
}

// Breakpoint is the built-in breakpoint.
var Breakpoint = core.Def{Sig: "breakpoint(*args, **kws)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
	hook := Get(t, "breakpointhook")
	if hook.Absent() {
		return core.Value{}, core.RuntimeError.Errorf("lost sys.breakpointhook")
	}
	return t.CallDict(hook, args[1:], args[0].Dict())
}}
