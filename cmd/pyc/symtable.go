package main

import (
	"github.com/spf13/cobra"

	"github.com/pyc/pyc/internal/view"
)

func newSymtableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "symtable [FILE | - | -c CODE]",
		Short: "Print each scope with its variables, and why each is local, a cell, free or global",
		Example: `  pyc symtable app.py
  pyc symtable --json -c 'f = lambda x: lambda: x'`,
	}
	f := addCompileFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the tree of scopes as JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := loadUncompiled(cmd, args)
		if err != nil {
			return err
		}
		program, err := view.Compile(in.name, in.data, f.options(cmd, in))
		if err != nil {
			return err
		}
		if *asJSON {
			return view.WriteJSON(cmd.OutOrStdout(), program.Scopes())
		}
		return view.WriteScopes(cmd.OutOrStdout(), program.Scopes())
	}
	return cmd
}
