package osconv

import (
	"maps"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A Call is one call of a built-in that works through the host. It keeps the
// first error, and once there is one it has no more effects.
type Call struct {
	*core.Script
	Args  []core.Value
	Host  core.Host    // if set, it stands in for the interpreter's
	files []core.Value // that an OSError names

	name          string // of the function
	takesOpenFile bool
}

// Func defines a built-in that is a [Call]. Its body must not use that afterwards.
//
// Were it inlined, Go would copy the closure for each use and inline nothing inside the copies.
//
//go:noinline
func Func(sig string, body func(c *Call) core.Value) core.Def {
	name, _, _ := strings.Cut(sig, "(")
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		idle := core.State[idleCall](t)
		c := idle.call
		if idle.call = nil; c == nil {
			c = &Call{Script: new(core.Script)}
		}
		c.T, c.Args, c.name = t, args, name
		result, err := c.Result(body(c))
		if len(c.files) > 0 {
			clear(c.files)
			c.files = c.files[:0]
		}
		c.T, c.Err, c.Args, c.Host, c.takesOpenFile, idle.call = nil, nil, nil, nil, false, c
		return result, err
	}}
}

// An idleCall spares the next call an allocation, which would cost more than many bodies do.
type idleCall struct{ call *Call }

// N returns an argument that the signature has made an int.
func (c *Call) N(i int) int { return c.Args[i].Int() }

// Name converts a str, bytes or os.PathLike as [Path] does.
func (c *Call) Name(v core.Value) string {
	if c.Err != nil {
		return ""
	}
	name, err := Path(c.T, v)
	c.Fail(err)
	return name
}

// Path returns an argument as a path, which an OSError then names.
func (c *Call) Path(i int) string {
	if v := c.Args[i]; v.Str() == nil && v.Bytes() == nil && !v.Type().Lookup(c.T.Named("__fspath__")).Given() {
		kinds := "string, bytes or os.PathLike"
		if c.takesOpenFile {
			kinds = "string, bytes, os.PathLike or integer"
		}
		c.Raise(core.TypeError, "%s: path should be %s, not %s", c.name, kinds, v.Type().ShortName())
	}
	path := c.Check(FSPath(c.T, c.Args[i]))
	c.files = append(c.files, path)
	return c.Name(path)
}

// Descriptor returns an argument that is a number or has a fileno method.
func (c *Call) Descriptor(i int) int { return Descriptor(c.Script, c.Args[i]) }

// OpenFile returns an argument that is a descriptor in the place of a path, and whether it is one.
func (c *Call) OpenFile(i int) (fd int, ok bool) {
	if c.takesOpenFile = true; c.Args[i].Type().Index == nil {
		return 0, false
	}
	_ = FlushFiles(c.T) // as for a path
	c.files = append(c.files, c.Args[i])
	return Number(c.Script, c.Args[i]), true
}

// Like returns a name as bytes if the call's first path was bytes, and otherwise as a str.
func (c *Call) Like(name string) core.Value {
	if len(c.files) > 0 && c.files[0].Bytes() != nil {
		return c.T.NewBytes(name)
	}
	return Text(c.T, name)
}

// Bytes returns the data of a bytes-like argument.
func (c *Call) Bytes(i int) []byte { return c.Buffer(c.Args[i]) }

// Do has the host do something, and raises OSError if that fails. It returns None.
func (c *Call) Do(effect func(h core.Host) error) core.Value {
	if c.Err == nil {
		host := c.Host
		if host == nil {
			host = c.T.Host
		}
		if err := effect(host); err != nil {
			c.Fail(Error(c.T, err, c.files...))
		}
	}
	return core.None
}

// Raw is Do for system calls that need the host's consent.
func (c *Call) Raw(calls func() error) core.Value {
	return c.Do(func(h core.Host) error {
		if err := h.AllowRaw(); err != nil {
			return err
		}
		return calls()
	})
}

// Get is [Call.Do] for an effect that has a result.
func Get[T any](c *Call, effect func(h core.Host) (T, error)) (result T) {
	c.Do(func(h core.Host) (err error) {
		result, err = effect(h)
		return err
	})
	return result
}

// GetRaw is [Call.Raw] for system calls that have a result.
func GetRaw[T any](c *Call, calls func() (T, error)) (result T) {
	c.Raw(func() (err error) {
		result, err = calls()
		return err
	})
	return result
}

// RawInt is [GetRaw] for a number that goes straight to Python.
func (c *Call) RawInt(calls func() (int, error)) core.Value { return core.Int(GetRaw(c, calls)) }

// SetInts adds constants to a module.
func SetInts(t *core.Thread, m *core.Module, constants map[string]int) {
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		m.Set(t, name, core.Int(constants[name]))
	}
}

// Method is [Func] for a method of the type whose struct is T. It is not inlined either.
//
//go:noinline
func Method[T any](sig string, body func(self *T, c *Call) core.Value) core.Def {
	return Func(sig, func(c *Call) core.Value { return body(core.As[T](c.Args[0]), c) })
}
