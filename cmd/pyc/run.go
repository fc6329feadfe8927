package main

import (
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/pyc/pyc/internal/sole"
	"github.com/pyc/pyc/vm"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [flags] FILE | -c CODE | -m MODULE | - [ARG...]",
		Short: "Run a Python program, from source or a .pyc",
		Long: `Run a Python program, from source or a .pyc, and exit as python would.

Whatever follows the program is the program's own. Standard modules that pyc
does not have load from the CPython 3.13 that PYTHONHOME, VIRTUAL_ENV or
PYTHONPATH leads to.`,
		Example: "  pyc run app.py --port 80\n  pyc run --target 3.10 -c 'print(6 * 7)'\n  pyc run -m json.tool data.json\n" +
			"  pyc run --sandbox --max-memory 64MiB --timeout 1s --allow-read data plugin.py",
		DisableFlagParsing: true, // it must stop after -c CODE and -m MODULE
	}
	var program vm.Command
	target, flags := addTargetFlag(cmd), cmd.Flags()
	addPythonFlags(flags, &program)
	confine := addSandboxFlags(flags, &program)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if program.Args, err = parseUntilProgram(flags, args); err != nil {
			return usageError{err}
		}
		if help, _ := flags.GetBool("help"); help {
			return pflag.ErrHelp
		}
		if flags.Changed("python-version") {
			cmd.SetOut(os.Stdout)
			cmd.Println("Python", target.Release)
			return nil
		}
		if flags.Changed("interactive") {
			program.Then = func(prompt *vm.Prompt) error { return converse(prompt, target.Target) }
		}
		switch {
		case flags.Changed("code") || flags.Changed("module"):
		case len(program.Args) == 0 && program.Then != nil: // an empty program comes first
		case len(program.Args) == 0 && flags.NFlag() > 0 && !term.IsTerminal(int(os.Stdin.Fd())):
			program.File = "-"
		default:
			if len(program.Args) == 0 || program.Args[0] == "" {
				return usageErrorf("name a FILE, or - for standard input, or give -c CODE or -m MODULE")
			}
			program.File, program.Args = program.Args[0], program.Args[1:]
		}
		if flags.Changed("target") {
			program.Target = target.Target
		}
		confine()
		return runProgram(&program)
	}
	return cmd
}

func addPythonFlags(flags *pflag.FlagSet, program *vm.Command) {
	flags.SetInterspersed(false)
	flags.StringVarP(&program.Code, "code", "c", "", "run `CODE`")
	flags.StringVarP(&program.Module, "module", "m", "", "run the `MODULE` that sys.path leads to")
	flags.CountVarP(&program.Optimize, "optimize", "O", "drop assertions; twice, drop docstrings too")
	flags.BoolVarP(&program.Isolated, "isolated", "I", false, "the same as -E -P")
	flags.BoolVarP(&program.IgnoreEnvironment, "ignore-environment", "E", false, "ignore the PYTHON* variables")
	flags.BoolVarP(&program.SafePath, "safe-path", "P", false, "keep the program's folder off sys.path")
	flags.BoolVarP(&program.NoSite, "no-site", "S", false, "keep site-packages off sys.path")
	flags.BoolVarP(&program.Unbuffered, "unbuffered", "u", false, "write standard output at once")
	addList(flags, &program.Warnings, "warn", "W", "add a warning `FILTER`")
	addList(flags, &program.XOptions, "x-option", "X", "add an `OPTION` to sys._xoptions")
	flags.BoolP("interactive", "i", false, "prompt for statements when the program has ended")
	flags.BoolP("python-version", "V", false, "print the version of Python, and exit")
	// Programs pass these to sys.executable. They ask for what pyc always does.
	for name, letter := range map[string]string{"no-bytecode": "B", "no-user-site": "s", "quiet": "q", "random-hashes": "R"} {
		flags.BoolP(name, letter, false, "")
		flags.Lookup(name).Hidden = true
	}
}

// addList adds a flag that may be repeated. It does without the CSV writer that pflag's own sets up.
func addList(flags *pflag.FlagSet, list *[]string, name, letter, usage string) {
	flags.FuncP(name, letter, usage, func(item string) error {
		*list = append(*list, item)
		return nil
	})
}

// parseUntilProgram parses the flags up to the one that names the program, and returns the other arguments.
func parseUntilProgram(flags *pflag.FlagSet, args []string) ([]string, error) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") && args[0] != "-" && !flags.Changed("code") && !flags.Changed("module") {
		if args[0] == "--" {
			return args[1:], nil
		}
		used, err := 1, flags.Parse(args[:1])
		if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok && len(args) > 1 {
			used, err = 2, flags.Set(missing.GetFlag().Name, args[1])
		}
		if err != nil {
			return nil, err
		}
		args = args[used:]
	}
	return args, nil
}

func runProgram(program *vm.Command) error {
	program.Executable, _ = os.Executable() // Python too leaves it empty if it is unknown
	program.CommandLine = os.Args
	program.OwnsProcess, sole.Collector = os.Getenv("GOGC") == "", true
	enforceTimeout(program.Limits.Time)
	return exitAs(program.Run())
}

// exitAs ends pyc as a program that finished with status ends python.
func exitAs(status int) error {
	if status == vm.StatusInterrupted {
		return endByInterrupt()
	}
	if status != 0 {
		return exitStatus(status)
	}
	return nil
}

// endByInterrupt ends the process as Ctrl-C does, so that a shell script that started it stops too.
func endByInterrupt() error {
	signal.Reset(os.Interrupt)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
		time.Sleep(time.Second) // the signal arrives on another thread
	}
	return exitStatus(130)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// asPython lets pyc stand in for python, as sys.executable must: arguments that
// start with one of python's options, or with a program's file, are those of run.
// They may follow a --target.
func asPython(args []string) []string {
	rest := args
	switch {
	case len(rest) > 1 && rest[0] == "--target":
		rest = rest[2:]
	case len(rest) > 0 && strings.HasPrefix(rest[0], "--target="):
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return args
	}
	first := rest[0]
	isOption := first == "-" || len(first) > 1 && first[0] == '-' && strings.ContainsAny(first[1:2], "BEIOPRSVWXcimqsu")
	isPath := first != filepath.Base(first) || strings.HasPrefix(filepath.Ext(first), ".py")
	if isOption || isPath && first != "" && first[0] != '-' {
		return append([]string{"run"}, args...)
	}
	return args
}
