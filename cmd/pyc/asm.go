package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/internal/report"
)

func newAsmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "asm [FILE | - | -c CODE]",
		Short: "Assemble bytecode from text into a .pyc",
		Example: `  pyc dis --asm app.py > app.pyasm
  pyc asm app.pyasm -o app.pyc`,
	}
	fallback := addTargetFlag(cmd)
	addCodeFlag(cmd)
	output := cmd.Flags().StringP("output", "o", "", "write to `PATH`, or - for standard output (default: FILE with the extension .pyc)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := loadUncompiled(cmd, args)
		if err != nil {
			return err
		}
		path := cmp.Or(*output, outputBeside(args, ".pyc"))
		if path == "-" && report.IsTerminal(cmd.OutOrStdout()) {
			return usageErrorf("a .pyc is not text: name a file with -o")
		}
		file, err := listing.Assemble(in.name, in.data, fallback.Target)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("target") && file.Header.Target != fallback.Target {
			return fmt.Errorf("%s says .python %s, which is not --target %s", in.name, file.Header.Target, fallback)
		}
		data, err := file.Bytes()
		if err != nil {
			return fmt.Errorf("%s: %w", in.name, err)
		}
		return writeOutput(cmd, in, path, data)
	}
	return cmd
}
