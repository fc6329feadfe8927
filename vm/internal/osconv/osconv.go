// Package osconv converts between Python's values and what a host takes and
// gives: paths, names, descriptors, durations and errors.
package osconv

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
)

// The encoding of file names, arguments and the environment.
const (
	Encoding = "utf-8"
	Errors   = "surrogateescape"
)

// Text returns a name from the host as a str, as os.fsdecode does.
func Text(t *core.Thread, name string) core.Value {
	if utf8.ValidString(name) {
		return t.Text(name)
	}
	if decoded, err := codec.UTF8.Decode(t, t.NewBytes(name), Errors, true); err == nil {
		return decoded.Text
	}
	return t.Text(strings.ToValidUTF8(name, "\uFFFD"))
}

// Texts returns names from the host as a list of str.
func Texts(t *core.Thread, names []string) core.Value {
	items := make([]core.Value, len(names))
	for i, name := range names {
		items[i] = Text(t, name)
	}
	return t.NewList(items).Value()
}

// FSPath returns os.fspath(v).
func FSPath(t *core.Thread, v core.Value) (core.Value, error) {
	if v.Str() != nil || v.Bytes() != nil {
		return v, nil
	}
	method := v.Type().Lookup(t.Named("__fspath__"))
	if !method.Given() {
		return core.Value{}, core.TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", v.Type().ShortName())
	}
	path, err := t.CallFound(method, v)
	if err == nil && path.Str() == nil && path.Bytes() == nil {
		err = core.TypeError.Errorf("expected %s.__fspath__() to return str or bytes, not %s",
			v.Type().ShortName(), path.Type().ShortName())
	}
	return path, err
}

// Path returns a str, bytes or os.PathLike as the host takes it. It calls [FlushFiles].
func Path(t *core.Thread, v core.Value) (string, error) {
	_ = FlushFiles(t) // a file that fails does so again when it is closed
	v, err := FSPath(t, v)
	if err == nil && v.Str() != nil && !v.Str().IsASCII() {
		v, err = codec.UTF8.Encode(t, v.Str(), Errors)
	}
	var path string
	switch {
	case err != nil:
		return "", err
	case v.Str() != nil:
		path = v.Str().String()
	default:
		path = v.Bytes().S
	}
	if strings.IndexByte(path, 0) >= 0 {
		return "", core.ValueError.Errorf("embedded null byte")
	}
	return path, nil
}

// Strerror returns the C library's words for an errno.
func Strerror(number syscall.Errno) string {
	message := number.Error()
	if digits, unknown := strings.CutPrefix(message, "errno "); unknown {
		return "Unknown error " + digits
	}
	return strings.ToUpper(message[:1]) + message[1:]
}

// Error returns the OSError for an error from the host, about up to two files.
// It returns nil, a Python exception and a limit as they are.
func Error(t *core.Thread, err error, files ...core.Value) error {
	if err == nil || core.AsException(err) != nil || errors.Is(err, core.ErrOutputLimit) {
		return err
	}
	number, ok := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		number = syscall.ENOENT
	case errors.Is(err, fs.ErrExist) && !errors.Is(err, syscall.ENOTEMPTY):
		number = syscall.EEXIST
	case errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EPERM):
		number = syscall.EACCES
	case !ok:
		return core.OSError.Errorf("%v", err)
	}
	args := []core.Value{core.Int(int(number)), t.Text(Strerror(number))}
	if args = append(args, files...); len(files) == 2 {
		args = append(args[:3], core.None, files[1])
	}
	return t.Raise(core.OSError, args...)
}
