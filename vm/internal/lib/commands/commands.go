// Package commands holds what "pyc run -m" runs for the built-in modules that
// have a command line, when there is no Lib to supply CPython's own.
package commands

import "embed"

//go:embed options.py programs
var files embed.FS

// Source returns the program for a module, or nil if it has none.
func Source(module string) []byte {
	program, err := files.ReadFile("programs/" + module + ".py")
	if err != nil {
		return nil
	}
	options, _ := files.ReadFile("options.py") // it is embedded
	return append(options, program...)
}
