package main

import (
	"github.com/spf13/cobra"

	"github.com/pyc/pyc/internal/trace"
	"github.com/pyc/pyc/parser"
)

func newTraceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace [FILE | - | -c CODE] [-- ARG...]",
		Short: "Run a program, and print each instruction with its frame and its stack",
		Example: `  pyc trace app.py -- --port 80
  pyc trace --target 3.10 -c 'print((lambda x: x + 1)(2))'`,
	}
	f := addCompileFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print a line of JSON for each event")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var programArgs []string
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, programArgs = args[:dash], args[dash:]
		}
		in, err := loadInput(cmd, args)
		if err != nil {
			return err
		}
		module, err := f.load(cmd, in)
		if err != nil {
			return err
		}
		src := in.data
		if in.isPyc() {
			src = nil
		}
		log := trace.NewLog(cmd.OutOrStdout(), module, parser.Lines(src, parser.Options{Target: module.Target}), *asJSON)
		python := f.command(args)
		python.Args, python.Stdout, python.Unbuffered = programArgs, log, true
		status, err := python.Trace(module, src, log.Step)
		if err != nil {
			return err
		}
		return exitAs(status)
	}
	return cmd
}
