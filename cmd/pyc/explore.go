package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc/internal/explore"
	"github.com/pyc/pyc/internal/report"
)

func init() { register(newExploreCommand) }

func newExploreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explore [FILE | - | -c CODE]",
		Short: "Write one HTML page that shows every stage, linked, for every target",
		Example: `  pyc explore app.py
  pyc explore --target 3.10 -c 'print(1 + 2)' -o sum.html`,
	}
	f := addCompileFlags(cmd)
	output := cmd.Flags().StringP("output", "o", "", "write to `PATH`, or - for standard output (default: FILE.html)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := loadUncompiled(cmd, args)
		if err != nil {
			return err
		}
		page, err := explore.Page(in.name, in.data, f.options(cmd, in))
		if err != nil {
			return err
		}
		path := *output
		if path == "" && len(args) == 1 && args[0] != "-" {
			path = args[0] + ".html" // app.html may well be the program's own
		}
		path = cmp.Or(path, "-")
		if err := writeOutput(cmd, in, path, page); err != nil || path == "-" {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), report.Printable(path))
		return err
	}
	return cmd
}
