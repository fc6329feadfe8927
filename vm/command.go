package vm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/lib/atexit"
	"github.com/pyc/pyc/vm/internal/lib/pyio"
	"github.com/pyc/pyc/vm/internal/lib/signals"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

// A Command runs a main program as the python command does, with all the
// rights of the process: its files, its environment and its signals.
type Command struct {
	// File is a source file, a .pyc, a folder with a __main__.py, or "-" for standard input.
	File string
	// Module, if there is no File, is run as "python -m" runs it.
	Module string
	// Code is the program's source, if there is neither.
	Code string
	// Args are sys.argv[1:].
	Args []string

	// Target is what source is compiled for. If it is nil, it is that of a
	// .pyc File, or else the default.
	Target *target.Target
	// Optimize is the number of python's -O options.
	Optimize int
	// Each of these is python's option of that name: -I, -E, -S, -P and -u.
	Isolated, IgnoreEnvironment, NoSite, SafePath, Unbuffered bool
	// Warnings and XOptions are the values of -W and -X.
	Warnings, XOptions []string
	// Then, if set, is lent the interpreter when the program has ended, as with python's -i.
	Then func(*Prompt) error
	// Executable is sys.executable.
	Executable string
	// CommandLine is sys.orig_argv.
	CommandLine []string
	// OwnsProcess says that the process has nothing else to do, and lets Run tune
	// the Go runtime for the program, and end the process if nothing else holds it to its memory limit.
	OwnsProcess bool

	// A stream that is nil is the process's own.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Sandbox, if set, takes away the rights of the process.
	Sandbox *Sandbox
	// Limits are for the whole run. Without a Sandbox, those that are zero are off,
	// as Output always is, and none is proof against a program that means to evade it.
	Limits Limits

	bounds *confinement
}

// The exit statuses that a program does not choose itself.
const (
	statusFailed     = 1
	statusNoProgram  = 2
	statusLostOutput = 120
	// StatusInterrupted is the exit status after a KeyboardInterrupt that nothing
	// caught. A command should then end by the signal, for its shell to see.
	StatusInterrupted = -2
)

// Run runs the program to its end, and returns its exit status. It reports any
// failure on the program's standard error.
func (c *Command) Run() int {
	t, err := c.start()
	if err == nil {
		err = c.execute(t)
		if c.Then != nil {
			err = c.inspect(t, err)
		}
	}
	return c.finish(t, err)
}

// start makes an interpreter with an empty __main__. It is nil only after an error.
func (c *Command) start() (*core.Thread, error) {
	t, err := c.newInterp()
	if err != nil {
		return nil, err
	}
	if c.OwnsProcess {
		c.takeProcess(t)
	}
	addMain(t)
	signals.CatchInterrupts(t)
	return t, c.configure(t)
}

func mainModule(t *core.Thread) *core.Module {
	return core.As[core.Module](t.Modules.GetStr(t.Intern("__main__")))
}

func (c *Command) execute(t *core.Thread) error {
	main := mainModule(t)
	program, err := c.load(t, main)
	if err == nil {
		_, err = t.Exec(program, main.Dict(t))
	}
	return err
}

// load returns the program's code, having set what depends on where it is from.
func (c *Command) load(t *core.Thread, main *core.Module) (*core.Code, error) {
	switch path := host.Abs(t.Host, c.File); {
	case c.File == "-":
		c.enter(t, "-", "")
		src, err := host.AppendRest(nil, t.Host, 0)
		if err != nil {
			return nil, osconv.Error(t, err)
		}
		main.Set(t, "__file__", t.Text("<stdin>"))
		return c.compile(t, "<stdin>", src)
	case c.File != "" && importer.HoldsModules(t, path):
		c.enter(t, c.File, path)
		if c.hasSafePath(t) {
			prependPath(t, path)
		}
		program, err := importer.FindMain(t, "__main__", main.Value())
		if errors.As(err, new(*importer.NoMainError)) {
			err = fmt.Errorf("can't find '__main__' module in '%s'", path)
		}
		return program, err
	case c.File != "":
		return c.loadFile(t, main, path)
	case c.Module != "":
		c.enter(t, "-m", host.Abs(t.Host, ""))
		program, err := importer.FindMain(t, c.Module, main.Value())
		if argv := sys.Get(t, "argv").List(); argv != nil && len(argv.Items) > 0 {
			argv.Items[0] = main.Dict(t).GetStr(t.Intern("__file__")).Or(argv.Items[0])
		}
		return program, err
	}
	c.enter(t, "-c", "")
	program, err := t.Compile("<string>", []byte(c.Code))
	if err == nil {
		tracebacks.Remember(t, program.Source, []byte(c.Code))
	}
	return program, err
}

// An openError says that the program's file cannot be read.
type openError struct{ error }

// zipEnd starts the last record of a zip file.
const zipEnd = "PK\x05\x06"

func (c *Command) loadFile(t *core.Thread, main *core.Module, path string) (*core.Code, error) {
	resolved, _ := host.Resolve(t.Host, path) // reading the file meets the same error
	c.enter(t, c.File, filepath.Dir(resolved))
	data, err := host.ReadFile(host.OS, path) // a sandbox need not grant its own program
	if err != nil {
		reason := t.Script().Text(core.AsException(osconv.Error(t, err)).Value())
		return nil, openError{fmt.Errorf("can't open file '%s': %s", path, reason)}
	}
	main.Set(t, "__file__", osconv.Text(t, path))
	main.Set(t, "__cached__", core.None)
	main.Set(t, "__loader__", importer.NewLoader(t, "__main__", path, marshal.IsPyc(data)))
	program, err := c.compile(t, osconv.Text(t, path).Str().String(), data)
	if err != nil && bytes.Contains(data, []byte(zipEnd)) {
		return nil, fmt.Errorf("can't run '%s': a zip file needs zipimport, which is not built into pyc. %s", path, importer.LibAdvice)
	}
	if err == nil && c.Sandbox != nil && !marshal.IsPyc(data) {
		tracebacks.Remember(t, program.Source, data)
	}
	return program, err
}

// compile returns the code for source, or for the contents of a .pyc.
func (c *Command) compile(t *core.Thread, filename string, data []byte) (*core.Code, error) {
	if !marshal.IsPyc(data) {
		return t.Compile(filename, data)
	}
	header, program, err := marshal.ReadFile(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filename, err)
	}
	t.Target = cmp.Or(c.Target, header.Target)
	return t.LoadCode(program), nil
}

// finish reports how the program ended, closes the interpreter and returns the exit status.
func (c *Command) finish(t *core.Thread, outcome error) int {
	defer c.bounds.release()
	if t == nil {
		return complain(&host.Streams{Host: host.OS, Stderr: c.Stderr}, outcome)
	}
	if c.stopAtLimit(t, outcome) {
		return statusFailed
	}
	if outcome == nil && len(t.Threads()) == 1 && !atexit.IsPending(t) {
		signals.Forgo(t)
	}
	pyio.FlushStandard(t, false)
	status := c.exitStatus(t, outcome)
	if c.bounds.isStopped {
		return status
	}
	err := shutDown(t)
	if c.stopAtLimit(t, cmp.Or(err, c.bounds.overdraft())) {
		return statusFailed
	}
	if err != nil && outcome == nil {
		status = complain(t.Host, err)
	}
	if !pyio.FlushStandard(t, true) {
		if status = statusLostOutput; c.stopAtLimit(t, t.CheckInterrupts()) {
			return statusFailed
		}
	}
	return status
}

// exitStatus reports the error that ended a program, if it needs a report.
func (c *Command) exitStatus(t *core.Thread, err error) int {
	exc := core.AsException(err)
	switch {
	case err == nil:
		return 0
	case c.stopAtLimit(t, err):
		return statusFailed
	case exc == nil:
		return complain(t.Host, err)
	case exc.Value().Is(core.SystemExit):
		return c.requestedStatus(t, exc)
	}
	if err := sys.Report(t, exc); err != nil {
		return c.exitStatus(t, err)
	}
	if exc.Value().Is(core.KeyboardInterrupt) {
		return StatusInterrupted
	}
	return statusFailed
}

func (c *Command) requestedStatus(t *core.Thread, exit *core.Exception) int {
	s := t.Script()
	code := s.Attr(exit.Value(), "code")
	if code.IsNone() {
		return 0
	}
	if n, ok := code.AsInt(); ok && n.IsSmallInt() {
		return int(uint8(n.Int()))
	} else if ok {
		return 0xff
	}
	if message := s.Text(code); s.Err == nil {
		s.Fail(sys.WriteError(t, message+"\n"))
	}
	c.stopAtLimit(t, s.Err)
	return statusFailed
}

// complain reports an error that is not a Python exception.
func complain(h host.Host, err error) int {
	_, _ = h.Write(2, fmt.Appendf(nil, "pyc: %v\n", err)) // there is nowhere left to complain
	if errors.As(err, new(openError)) {
		return statusNoProgram
	}
	return statusFailed
}

// shutDown waits for the program's threads, and runs what it left to be done at exit.
func shutDown(t *core.Thread) error {
	defer signals.Stop(t)
	s := t.Script()
	if threading := s.Loaded("threading"); threading.Given() {
		s.Method(threading, "_shutdown")
		s.Err = t.Unraisable(s.Err, "Exception ignored on threading shutdown", core.Value{})
	}
	s.Fail(t.Guard(func() error { return atexit.Run(t) }))
	s.Fail(t.AwaitFinalizers())
	t.StopThreads()
	sys.SetFinalizing(t)
	return cmp.Or(s.Err, t.Close())
}
