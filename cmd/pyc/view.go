package main

// What the commands that show a compiled program have in common.

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/internal/report"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/vm"
)

// compileFlags say how a view compiles its input.
type compileFlags struct {
	target   *targetFlag
	optimize int
}

func addCompileFlags(cmd *cobra.Command) *compileFlags {
	f := &compileFlags{target: addTargetFlag(cmd)}
	addCodeFlag(cmd)
	cmd.Flags().IntVar(&f.optimize, "optimize", 0, "the `level`: 1 drops assertions, and 2 docstrings too")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.optimize < 0 || f.optimize > 2 {
			return usageErrorf("--optimize must be 0, 1 or 2")
		}
		// A view keeps most of what it allocates until it exits, so collecting early only costs time.
		debug.SetGCPercent(800)
		return nil
	}
	return f
}

// options returns how to compile in, with its warnings going to standard error.
func (f *compileFlags) options(cmd *cobra.Command, in input) pyc.Options {
	warn := printWarnings(cmd, in, parser.Options{Target: f.target.Target})
	return pyc.Options{Target: f.target.Target, Optimize: f.optimize, Warn: warn}
}

// printWarnings returns a function that prints each SyntaxWarning about in, with its line.
func printWarnings(cmd *cobra.Command, in input, opts parser.Options) func(source.Warning) error {
	return report.New(cmd.ErrOrStderr()).SyntaxWarnings(parser.Lines(in.data, opts))
}

// load returns the code of a source or a .pyc. A .pyc decides its own target.
func (f *compileFlags) load(cmd *cobra.Command, in input) (*code.Code, error) {
	if !in.isPyc() {
		return pyc.Compile(in.name, in.data, f.options(cmd, in))
	}
	header, c, err := marshal.ReadFile(in.data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.name, err)
	}
	if cmd.Flags().Changed("target") && header.Target != f.target.Target {
		report.New(cmd.ErrOrStderr()).Note("%s was compiled for Python %s, so --target has no effect", in.name, header.Target)
	}
	return c, nil
}

// command returns how to run the program that args name, if any do.
func (f *compileFlags) command(args []string) vm.Command {
	command := vm.Command{Optimize: f.optimize}
	command.Executable, _ = os.Executable() // it may stay empty
	if len(args) > 0 {
		command.File = args[0]
	}
	debug.SetGCPercent(100) // a running program makes garbage
	return command
}

// A nameFlag is the value of --name, which picks code objects out of a program.
type nameFlag string

func addNameFlag(cmd *cobra.Command) *nameFlag {
	return (*nameFlag)(cmd.Flags().String("name", "", "show only the code with this `name` or qualified name"))
}

func (name nameFlag) matches(c *code.Code) bool {
	return name == "" || string(name) == c.Name || string(name) == c.Qualname
}

// pick returns the code objects of module that match, of which there must be one.
func (name nameFlag) pick(module *code.Code) ([]*code.Code, error) {
	picked := slices.DeleteFunc(slices.Collect(module.All()), func(c *code.Code) bool { return !name.matches(c) })
	if len(picked) == 0 {
		return nil, fmt.Errorf("%s has no code named %q", module.Filename, name)
	}
	return picked, nil
}
