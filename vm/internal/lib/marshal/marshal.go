// Package marshal provides the marshal module. It converts between values and
// the object graphs of package code/marshal, which knows the format.
package marshal

import (
	"cmp"
	"errors"
	"io"

	format "github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/vm/internal/core"
)

const (
	version = 4
	// sharingVersion is the first that can refer back to an object. Older
	// versions differ here in nothing else, since any Python 3 reads them all.
	sharingVersion = 3
)

// Module defines marshal.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "marshal",
		Doc:  "Read and write values in the format of .pyc files.",
		Funcs: []core.Def{
			{Sig: "dumps(value, version: int = 4, /, *, allow_code: bool = True)", Fn: dumps, Doc: "Return value as bytes."},
			{Sig: "dump(value, file, version: int = 4, /, *, allow_code: bool = True)", Fn: dump, Doc: "Write value to a binary file."},
			{Sig: "loads(bytes, /, *, allow_code: bool = True)", Fn: loads, Doc: "Return the value at the start of a bytes-like object."},
			{Sig: "load(file, /, *, allow_code: bool = True)", Fn: load, Doc: "Read one value from a binary file."},
		},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "version", core.Int(version))
			return nil
		},
	}
}

func dumps(t *core.Thread, args []core.Value) (core.Value, error) {
	d := newDumper(t, args[2].Bool(), args[1].Int() >= sharingVersion)
	defer d.release()
	root, err := d.object(args[0], 1)
	if err != nil {
		return core.Value{}, err
	}
	data, err := format.Encode(make([]byte, 0, 16+d.size/16), root)
	return t.TakeBytes(data), raise(err)
}

func dump(t *core.Thread, args []core.Value) (core.Value, error) {
	data, err := dumps(t, []core.Value{args[0], args[2], args[3]})
	if err != nil {
		return core.Value{}, err
	}
	return t.CallMethod(args[1], t.Intern("write"), data)
}

// bytesPerObject is roughly what one object of a graph costs.
const bytesPerObject = 128

func loads(t *core.Thread, args []core.Value) (core.Value, error) {
	data, err := t.Buffer(args[0])
	if err != nil {
		return core.Value{}, err
	}
	if err := t.Reserve(len(data), 1); err != nil {
		return core.Value{}, err
	}
	var result core.Value
	flaw := format.Inspect(t.Target, data, func(root *format.Object) { result, err = valueOf(t, root, args[1].Bool()) })
	return result, cmp.Or(raise(flaw), err)
}

func load(t *core.Thread, args []core.Value) (core.Value, error) {
	root, err := format.DecodeFrom(t.Target, fileReader{t, args[0]})
	if failure, ok := errors.AsType[readFailure](err); ok {
		return core.Value{}, failure.error
	} else if err != nil {
		return core.Value{}, raise(err)
	}
	return valueOf(t, root, args[1].Bool())
}

// A fileReader reads a Python file.
type fileReader struct {
	t    *core.Thread
	file core.Value
}

// A readFailure is an error of the file's, and not of its contents.
type readFailure struct{ error }

func (r fileReader) Read(p []byte) (int, error) {
	data, err := r.t.CallMethod(r.file, r.t.Intern("read"), core.Int(len(p)))
	switch {
	case err != nil:
	case data.Bytes() == nil:
		err = core.TypeError.Errorf("file.read() returned not bytes but %s", data.TypeName())
	case len(data.Bytes().S) > len(p):
		err = core.ValueError.Errorf("read() returned too much data: %d bytes requested, %d returned", len(p), len(data.Bytes().S))
	case data.Bytes().S == "":
		return 0, io.EOF
	default:
		return copy(p, data.Bytes().S), nil
	}
	return 0, readFailure{err}
}

// raise turns an error of the format into an exception.
func raise(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, format.ErrTruncated), errors.Is(err, format.ErrNoObject):
		return core.EOFError.Errorf("%v", err)
	case errors.Is(err, format.ErrNull):
		return core.TypeError.Errorf("%v", err)
	default:
		return core.ValueError.Errorf("%v", err)
	}
}
