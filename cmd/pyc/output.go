package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// writeOutput writes data to path, or to standard output if path is "-". It
// refuses to replace the input.
func writeOutput(cmd *cobra.Command, in input, path string, data []byte) error {
	if path == "-" {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	from, fromErr := os.Stat(in.name)
	to, toErr := os.Stat(path)
	if fromErr == nil && toErr == nil && os.SameFile(from, to) {
		return usageErrorf("%s is the input: name another file with -o", path)
	}
	return os.WriteFile(path, data, 0o666)
}

// outputBeside returns the path of the input with another extension, or "-" if
// the input is not a file.
func outputBeside(args []string, extension string) string {
	if len(args) == 0 || args[0] == "-" {
		return "-"
	}
	return strings.TrimSuffix(args[0], filepath.Ext(args[0])) + extension
}
