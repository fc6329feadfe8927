package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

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
