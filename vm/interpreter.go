package vm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/lib/pyio"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A Config says what an [Interpreter] may reach. The zero value grants only the
// clock and random numbers, under the default limits.
type Config struct {
	// A nil Stdin is empty, and what is written to a nil Stdout or Stderr is dropped.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Modules are the Go values that Python can import, by the module's name, which has no dot.
	Modules map[string]Module
	// Imports holds Python modules and packages, as source or .pyc files. Python sees it at /imports.
	Imports fs.FS
	// Folders are the files that Python can reach. Its current folder starts as /.
	Folders []Folder
	// Env is copied to be Python's environment.
	Env    map[string]string
	Limits Limits
}

// A Module is the names of a module that is written in Go.
type Module map[string]any

// Keywords are the keyword arguments of a call, if they are its last argument.
type Keywords map[string]any

const importsPath = "/imports"

// An Interpreter runs Python code in a module __main__ that lasts from call to
// call. It is for one goroutine at a time, and a Go function that it calls may
// use it. Interpreters share nothing that Python can change, so they run in parallel.
//
// A method's result argument is a pointer to the variable that the value is
// converted into, or nil to drop the value.
type Interpreter struct {
	t       *core.Thread // nil once it is closed
	globals *core.Dict
	world   *host.Sandbox
	held    *held
	keys    [64]*core.Str // see key
	// A host asks for one global, and passes records with the same keys, again and again.
	lastGlobal int         // its position in globals
	lastKeys   []*core.Str // sorted
	limiter
}

// held is what the host holds of an interpreter's objects, where the walk of live objects finds it.
type held struct {
	programs map[*Program]*core.Code
	objects  map[*Object]core.Value
	// passing is the last exception that a Go function got from Python, and may hand back.
	passing   *core.Exception
	passingAs *Exception
}

// New returns an interpreter. Close it to run finalizers, and to close the files that Python left open.
func New(config Config) (*Interpreter, error) {
	in := new(Interpreter)
	folders := config.Folders
	if config.Imports != nil {
		folders = append(slices.Clip(folders), Folder{Path: importsPath, FS: config.Imports})
	}
	streams := &host.Streams{
		Host:   host.Closed,
		Stdin:  cmp.Or[io.Reader](config.Stdin, strings.NewReader("")),
		Stdout: cmp.Or(config.Stdout, io.Discard),
		Stderr: cmp.Or(config.Stderr, io.Discard),
	}
	var err error
	in.limits = config.Limits.orDefaults()
	if in.world, err = in.confine(streams, folders, "/"); err != nil {
		return nil, err
	}
	in.world.Variables = maps.Clone(config.Env)
	t, err := core.NewInterp(library, in.world, target.Default())
	if err != nil {
		return nil, err
	}
	in.t, in.globals, in.held = t, addMain(t).Dict(t), core.State[held](t)
	if config.Imports != nil {
		prependPath(t, importsPath)
	}
	if err := cmp.Or(pyio.OpenStandard(t, "", "", true), in.addModules(config.Modules)); err != nil {
		return nil, err
	}
	in.attach(t)
	return in, nil
}

func (in *Interpreter) addModules(modules map[string]Module) error {
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		if name == "" || strings.Contains(name, ".") || in.t.Modules.GetStr(in.t.Intern(name)).Given() {
			return fmt.Errorf("vm: a Go module cannot be called %q", name)
		}
		module := in.t.NewModule(name)
		for _, key := range slices.Sorted(maps.Keys(modules[name])) {
			v, err := in.encodeNamed(key, modules[name][key])
			if err != nil {
				return fmt.Errorf("vm: %s.%s: %w", name, key, in.export(err))
			}
			module.Set(in.t, key, v)
		}
		in.t.Modules.SetStr(in.t.Intern(name), module.Value())
	}
	return nil
}

// Exec compiles and runs statements.
func (in *Interpreter) Exec(ctx context.Context, src string) error {
	return in.evaluate(ctx, nil, src, parser.Exec)
}

// Eval compiles and evaluates an expression.
func (in *Interpreter) Eval(ctx context.Context, result any, expr string) error {
	return in.evaluate(ctx, result, strings.TrimLeft(expr, " \t"), parser.Eval)
}

func (in *Interpreter) evaluate(ctx context.Context, result any, src string, mode parser.Mode) error {
	return in.do(ctx, result, func(t *core.Thread) (core.Value, error) {
		c, err := t.CompileWith("<string>", []byte(src), pyc.Options{Mode: mode, Decoded: true})
		if err != nil {
			return core.Value{}, err
		}
		return t.Exec(c, in.globals)
	})
}

// Run runs a program. Its value is None, unless it is from [CompileExpr].
func (in *Interpreter) Run(ctx context.Context, result any, p *Program) error {
	return in.do(ctx, result, func(t *core.Thread) (core.Value, error) { return t.Exec(in.load(p), in.globals) })
}

// Call calls the global or built-in function with a name.
func (in *Interpreter) Call(ctx context.Context, result any, name string, args ...any) error {
	return in.do(ctx, result, func(*core.Thread) (core.Value, error) {
		fn, err := in.lookup(name)
		if err != nil {
			return core.Value{}, err
		}
		return in.call(fn, args)
	})
}

// Get reads a global or built-in name.
func (in *Interpreter) Get(ctx context.Context, result any, name string) error {
	return in.do(ctx, result, func(*core.Thread) (core.Value, error) { return in.lookup(name) })
}

// Set binds a global name.
func (in *Interpreter) Set(name string, value any) error {
	return in.do(context.Background(), nil, func(t *core.Thread) (core.Value, error) {
		v, err := in.encodeNamed(name, value)
		if err == nil {
			in.globals.SetStr(t.Intern(name), v)
		}
		return core.None, err
	})
}

// Close runs what Python left to be done at exit, under the limits, and closes its files.
func (in *Interpreter) Close() error {
	switch {
	case in.t == nil:
		return nil
	case len(in.calls) > 0:
		return errors.New("vm: Close of an interpreter that is running")
	}
	in.t.AutoCollectOff = true // or a limit in a finalizer would come before the rest
	err := in.do(context.Background(), nil, func(t *core.Thread) (core.Value, error) { return core.None, shutDown(t) })
	err = cmp.Or(err, in.world.CloseAll())
	in.detach()
	in.t, in.globals, in.world, in.held, in.alarm = nil, nil, nil, nil, nil
	return err
}

func (in *Interpreter) lookup(name string) (core.Value, error) {
	if entries := in.globals.Entries(); in.lastGlobal < len(entries) {
		if e := &entries[in.lastGlobal]; !e.Key.Absent() && e.Key.IsStr() && e.Key.Str().String() == name {
			return e.Value, nil
		}
	}
	key, err := in.key(name)
	if err != nil {
		return core.Value{}, core.NameError.Errorf("name %q is not defined", name)
	}
	if i, err := in.globals.Find(in.t, key.Value(), key.Hash()); err != nil {
		return core.Value{}, err
	} else if i >= 0 {
		in.lastGlobal = i
		return in.globals.Entries()[i].Value, nil
	}
	if v := in.t.Builtins.GetStr(key); !v.Absent() {
		return v, nil
	}
	return core.Value{}, core.NameError.Errorf("name '%s' is not defined", name)
}

func (in *Interpreter) call(fn core.Value, args []any) (core.Value, error) {
	values := make([]core.Value, 0, 4)
	for i, arg := range args {
		if n, ok := arg.(int); ok {
			values = append(values, core.Int(n))
			continue
		}
		v, err := in.encode(arg)
		if err != nil {
			return core.Value{}, err
		}
		if _, isKeywords := arg.(Keywords); isKeywords && i == len(args)-1 {
			return in.t.CallDict(fn, values, v.Dict())
		}
		values = append(values, v)
	}
	return in.t.Call(fn, values...)
}

// do is the one way into the interpreter. It runs body under the limits, and converts what comes of it.
func (in *Interpreter) do(ctx context.Context, result any, body func(*core.Thread) (core.Value, error)) (err error) {
	t := in.t
	if t == nil {
		return ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	in.begin(ctx)
	start, hasReturned := t.Checkpoint(), false
	defer func() {
		if !hasReturned {
			err = t.Recover(start, recover())
		}
		if err != nil {
			err = in.export(err)
		}
		if in.end(); in.held.passing != nil && len(in.calls) == 0 {
			in.held.passing, in.held.passingAs = nil, nil
		}
	}()
	var v core.Value
	if len(in.calls) == 1 {
		err = t.CollectIfDue()
	}
	if err == nil {
		v, err = body(t)
	}
	if in.world.HasOpenFiles() {
		err = cmp.Or(err, osconv.FlushFiles(t))
	}
	if err == nil {
		err = in.overdraft()
	}
	if err == nil && result != nil {
		err = in.decode(result, v)
	}
	hasReturned = true
	return err
}

// addMain gives a new interpreter an empty __main__.
func addMain(t *core.Thread) *core.Module {
	main := t.NewModule("__main__")
	main.Set(t, "__annotations__", t.NewDict().Value())
	main.Set(t, "__builtins__", t.Modules.GetStr(t.Intern("builtins")))
	t.Modules.SetStr(t.Intern("__main__"), main.Value())
	sys.AddSiteBuiltins(t)
	return main
}
