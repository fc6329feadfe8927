package exceptions

import (
	"syscall"

	"github.com/pyc/pyc/vm/internal/core"
)

var (
	nameInit = core.Intern("__init__")
	nameNew  = core.Intern("__new__")
)

// classForErrno returns the subclass that OSError(number, …) makes.
func classForErrno(number syscall.Errno) *core.Type {
	switch number { //nolint:exhaustive // the others are plain OSErrors
	case syscall.EAGAIN, syscall.EALREADY, syscall.EINPROGRESS:
		return core.BlockingIOError
	case syscall.ECHILD:
		return core.ChildProcessError
	case syscall.EPIPE, syscall.ESHUTDOWN:
		return core.BrokenPipeError
	case syscall.ECONNABORTED:
		return core.ConnectionAbortedError
	case syscall.ECONNREFUSED:
		return core.ConnectionRefusedError
	case syscall.ECONNRESET:
		return core.ConnectionResetError
	case syscall.EEXIST:
		return core.FileExistsError
	case syscall.ENOENT:
		return core.FileNotFoundError
	case syscall.EINTR:
		return core.InterruptedError
	case syscall.EISDIR:
		return core.IsADirectoryError
	case syscall.ENOTDIR:
		return core.NotADirectoryError
	case syscall.EACCES, syscall.EPERM:
		return core.PermissionError
	case syscall.ESRCH:
		return core.ProcessLookupError
	case syscall.ETIMEDOUT:
		return core.TimeoutError
	}
	return core.OSError
}

// leavesToInit reports whether a subclass of OSError overrides __init__ and not
// __new__, so that __new__ gets arguments which were not meant for it.
func leavesToInit(cls *core.Type) bool {
	return !cls.Inherits(core.OSError, nameInit) && cls.Inherits(core.OSError, nameNew)
}

func hasErrno(args []core.Value) bool { return len(args) >= 2 && len(args) <= 5 }

func newOSError(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, kwargs, args := args[0].AsType(), args[1].Dict(), args[2:]
	if cls == core.OSError && hasErrno(args) {
		if number, ok := args[0].AsInt(); ok && number.IsSmallInt() {
			cls = classForErrno(syscall.Errno(number.Int()))
		}
	}
	exc := core.New[core.Exception](t, cls)
	if leavesToInit(cls) {
		return exc.Value(), nil
	}
	return exc.Value(), fillOSError(t, exc, args, kwargs)
}

func initOSError(t *core.Thread, args []core.Value) (core.Value, error) {
	if !leavesToInit(args[0].Type()) {
		return core.None, nil
	}
	return core.Done(fillOSError(t, args[0].Exception(), args[2:], args[1].Dict()))
}

// fillOSError reads (errno, strerror, filename, winerror, filename2).
func fillOSError(t *core.Thread, exc *core.Exception, args []core.Value, kwargs *core.Dict) error {
	if err := setKeywords(exc, kwargs, nil); err != nil {
		return err
	}
	if setArgs(t, exc, args); !hasErrno(args) {
		return nil
	}
	exc.SetField("errno", args[0]).SetField("strerror", args[1])
	switch third := first(args[2:]); {
	case !third.Given():
	case exc.Type() == core.BlockingIOError && (third.Type().Index != nil || third.Type().Float != nil):
		return setWritten(t, exc.Value(), third)
	default:
		if exc.SetField("filename", third); len(args) == 5 && !args[4].IsNone() {
			exc.SetField("filename2", args[4])
		}
		setArgs(t, exc, args[:2])
	}
	return nil
}

func osErrorStr(t *core.Thread, self core.Value) (core.Value, error) {
	exc := self.Exception()
	number, reason, name, name2 := exc.Field("errno"), exc.Field("strerror"), exc.Field("filename"), exc.Field("filename2")
	if name.Absent() && (number.Absent() || reason.Absent()) {
		return baseStr(t, self)
	}
	numberText, err := t.Str(number.Or(core.None))
	if err != nil {
		return core.Value{}, err
	}
	reasonText, err := t.Str(reason.Or(core.None))
	switch {
	case err != nil:
		return core.Value{}, err
	case name.Absent():
		return t.Sprintf("[Errno %s] %s", numberText, reasonText)
	case name2.Absent():
		return t.Sprintf("[Errno %s] %s: %s", numberText, reasonText, name)
	}
	return t.Sprintf("[Errno %s] %s: %s -> %s", numberText, reasonText, name, name2)
}

func reduceOSError(t *core.Thread, args []core.Value) (core.Value, error) {
	exc := args[0].Exception()
	all := exc.Arguments()
	if name := exc.Field("filename"); len(all) == 2 && !name.Absent() {
		if all = append(all[:2:2], name); !exc.Field("filename2").Absent() {
			all = append(all, core.None, exc.Field("filename2"))
		}
	}
	return reduce(t, args[0], t.NewTuple(all...)), nil
}

const writtenField = "characters_written"

func getWritten(_ *core.Thread, self core.Value) (core.Value, error) {
	if count := self.Exception().Field(writtenField); !count.Absent() {
		return count, nil
	}
	return core.Value{}, core.AttributeError.Errorf(writtenField)
}

func setWritten(t *core.Thread, self, value core.Value) (err error) {
	if value.Absent() {
		_, err = getWritten(t, self)
	} else {
		value, err = t.Index(value)
	}
	if err == nil {
		self.Exception().SetField(writtenField, value)
	}
	return err
}

func init() { core.BeforeFirstInterp(defineOSError) }

func defineOSError() {
	core.OSError.Define(&core.Spec{
		Slots: core.Slots{Str: osErrorStr},
		Methods: []core.Def{
			{Sig: newSig, Fn: newOSError},
			{Sig: initSig, Fn: initOSError},
			{Sig: "__reduce__(self)", Fn: reduceOSError},
		},
		Getters: []core.Getter{{Name: writtenField, Get: getWritten, Set: setWritten}},
	})
}
