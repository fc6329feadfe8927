// Pyc compiles Python source to CPython's .pyc files, shows each stage of the
// compiler, and runs the result. Run "pyc help" for its commands.
//
// It exits with 0 on success, 1 when the input is at fault, and 2 when it is
// called wrongly.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc/internal/report"
	_ "github.com/pyc/pyc/internal/warmup" // it runs before the other initializers
)

const (
	exitFailure exitStatus = 1
	exitUsage   exitStatus = 2
)

// An exitStatus is an error that ends pyc with that status and prints nothing.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// A usageError says that pyc was called wrongly.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// commands holds a constructor for each command.
var commands = []struct {
	name string
	make func() *cobra.Command
}{
	{"asm", newAsmCommand}, {"ast", newASTCommand}, {"build", newBuildCommand}, {"cfg", newCFGCommand},
	{"dis", newDisCommand}, {"explore", newExploreCommand}, {"run", newRunCommand}, {"symtable", newSymtableCommand},
	{"tokens", newTokensCommand}, {"trace", newTraceCommand}, {"version", newVersionCommand},
}

// addCommands adds the command that args start with, or else all of them.
// To make them all takes as long as a view of a short file.
func addCommands(root *cobra.Command, args []string) {
	for _, command := range commands {
		if len(args) > 0 && args[0] == command.name {
			root.AddCommand(command.make())
			root.CompletionOptions.DisableDefaultCmd = true
			return
		}
	}
	root.Version = version()
	addPrompt(root)
	for _, command := range commands {
		root.AddCommand(command.make())
	}
}

// addHelp adds the two commands that cobra supplies, each with an example.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "completion":
			command.Example = "  source <(pyc completion bash)\n  pyc completion zsh > \"${fpath[1]}/_pyc\""
		case "help":
			command.Example = "  pyc help dis"
			command.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		}
	}
}

func main() {
	fitAddressSpace()
	os.Exit(execute(os.Args[1:]))
}

// execute runs pyc with args, and returns its exit status.
func execute(args []string) int {
	root := &cobra.Command{
		Use:                "pyc",
		Short:              "Compile, inspect and run Python, with no Python installed",
		SilenceErrors:      true,
		SilenceUsage:       true,
		DisableSuggestions: true,
	}
	args = asPython(args)
	addCommands(root, args)
	if command, _, _ := root.Find(args); command == root && len(args) > 0 && isFile(args[0]) {
		args = append([]string{"run"}, args...) // a script with no suffix
	}
	// An error that comes before any command has started is about the call.
	started := false
	for _, command := range append(slices.Clone(root.Commands()), root) {
		run := command.RunE
		command.RunE = func(cmd *cobra.Command, args []string) error {
			started = true
			return run(cmd, args)
		}
	}
	if !root.CompletionOptions.DisableDefaultCmd {
		addHelp(root)
	}
	root.SetArgs(args)
	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	report.New(os.Stderr).Error(err)
	if started && !errors.As(err, new(usageError)) {
		return int(exitFailure)
	}
	fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	return int(exitUsage)
}

// version returns the module version that the go command stamped on the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
