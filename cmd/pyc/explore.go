package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/explore"
	"github.com/pyc/pyc/internal/report"
	"github.com/pyc/pyc/internal/trace"
)

func newExploreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explore [FILE | - | -c CODE]",
		Short: "Write one HTML page that shows every stage, linked, for every target",
		Example: `  pyc explore app.py
  pyc explore --run app.py
  pyc explore --target 3.10 -c 'print(1 + 2)' -o sum.html`,
	}
	f := addCompileFlags(cmd)
	output := cmd.Flags().StringP("output", "o", "", "write to `PATH`, or - for standard output (default: FILE.html)")
	run := cmd.Flags().Bool("run", false, "run the program, and add a stepper for its frames, functions and cells")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := loadUncompiled(cmd, args)
		if err != nil {
			return err
		}
		debug.SetGCPercent(100) // each target leaves its whole compilation behind
		var record func(*code.Code) *trace.Recording
		if *run {
			record = func(module *code.Code) *trace.Recording { return trace.Record(f.command(args), module, in.data) }
		}
		page, err := explore.Page(in.name, in.data, f.options(cmd, in), record)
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
