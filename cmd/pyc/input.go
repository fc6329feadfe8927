package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
)

// A targetFlag is the value of --target.
type targetFlag struct{ *target.Target }

// addTargetFlag gives cmd a --target flag that starts at the default target.
func addTargetFlag(cmd *cobra.Command) *targetFlag {
	flag := &targetFlag{target.Default()}
	cmd.Flags().Var(flag, "target", "the `version` of CPython to match")
	completeFlag(cmd, "target", targetNames()...)
	return flag
}

func (f *targetFlag) Set(name string) error {
	t, err := target.Lookup(name)
	if err == nil {
		f.Target = t
	}
	return err
}

func (*targetFlag) Type() string { return "version" }

func targetNames() (names []string) {
	for _, t := range target.All() {
		names = append(names, t.Name)
	}
	return names
}

// completeFlag has the shell offer a flag's values.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// An input is a program that a command was given: source text or a .pyc.
type input struct {
	name string // the path as typed, "<stdin>" or "<string>"
	data []byte
}

// isPyc reports whether the input is compiled already, whatever its name.
func (in input) isPyc() bool { return marshal.IsPyc(in.data) }

// addCodeFlag gives cmd the -c flag that [loadInput] reads.
func addCodeFlag(cmd *cobra.Command) {
	cmd.Flags().StringP("code", "c", "", "take the program from `CODE`, not from a file")
}

// loadInput returns the one program that a command was given: FILE, "-" for
// standard input, or -c CODE.
func loadInput(cmd *cobra.Command, args []string) (input, error) {
	flag := cmd.Flags().Lookup("code")
	inline := flag != nil && flag.Changed
	switch {
	case inline && len(args) == 0:
		return input{name: "<string>", data: []byte(flag.Value.String())}, nil
	case !inline && len(args) == 1:
		return readInput(cmd, args[0])
	case flag == nil:
		return input{}, usageErrorf("name one FILE, or - for standard input")
	default:
		return input{}, usageErrorf("name one FILE, or - for standard input, or give -c CODE")
	}
}

// readInput reads the file at path, or standard input if path is "-".
func readInput(cmd *cobra.Command, path string) (input, error) {
	if path == "-" {
		data, err := io.ReadAll(cmd.InOrStdin())
		return input{name: "<stdin>", data: data}, err
	}
	data, err := os.ReadFile(path)
	return input{name: path, data: data}, err
}

// excludeEachOther lets a call have at most one of the flags.
func excludeEachOther(cmd *cobra.Command, flags ...string) {
	cmd.MarkFlagsMutuallyExclusive(flags...) // this serves completion, but its own message is obscure
	check := func(cmd *cobra.Command, _ []string) error {
		given := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return !cmd.Flags().Changed(flag) })
		if len(given) > 1 {
			return fmt.Errorf("--%s cannot be combined with --%s", given[0], given[1])
		}
		return nil
	}
	if cmd.Args != nil {
		check = cobra.MatchAll(cmd.Args, check)
	}
	cmd.Args = check
}
