package main

import (
	"github.com/spf13/cobra"

	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/parser/tokenize"
)

func newTokensCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tokens [FILE | - | -c CODE]",
		Short: "Print the tokens of a source, as python -m tokenize does",
		Example: `  pyc tokens app.py
  pyc tokens --target 3.11 -c 'f"{x!r}"'`,
	}
	t := addTargetFlag(cmd)
	addCodeFlag(cmd)
	exact := cmd.Flags().BoolP("exact", "e", false, "name each operator, in place of OP")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON array")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := loadUncompiled(cmd, args)
		if err != nil {
			return err
		}
		tokens, err := tokenize.File(in.name, in.data, t.Target)
		if err != nil {
			return err
		}
		if len(args) == 0 || args[0] == "-" {
			tokens = tokens[1:] // Python names the encoding only of a file
		}
		if *asJSON {
			return view.WriteJSON(cmd.OutOrStdout(), tokens)
		}
		return view.WriteTokens(cmd.OutOrStdout(), tokens, t.Target, *exact)
	}
	return cmd
}
