package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc/code/marshal"
)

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
	switch {
	case flag.Changed && len(args) == 0:
		return input{name: "<string>", data: []byte(flag.Value.String())}, nil
	case !flag.Changed && len(args) == 1:
		return readInput(cmd, args[0])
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

// loadUncompiled is [loadInput] for a command that has no use for a .pyc.
func loadUncompiled(cmd *cobra.Command, args []string) (input, error) {
	in, err := loadInput(cmd, args)
	if err == nil && in.isPyc() {
		err = fmt.Errorf("%s is compiled, and this command needs its source", in.name)
	}
	return in, err
}
