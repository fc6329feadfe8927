package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/repl"
	"github.com/pyc/pyc/vm"
)

// addPrompt makes pyc with no command do what python does with no program.
func addPrompt(root *cobra.Command) {
	root.Long = root.Short + `.

With no command, pyc prompts for Python at a terminal, and otherwise runs its standard input.`
	root.Example = `  pyc build src
  pyc dis -c 'a + b'
  pyc run app.py
  pyc`
	target := addTargetFlag(root)
	root.RunE = func(*cobra.Command, []string) error {
		python := vm.Command{Target: target.Target}
		if !term.IsTerminal(int(os.Stdin.Fd())) {
			python.File = "-"
			return runProgram(&python)
		}
		python.Executable, _ = os.Executable() // it may stay empty
		return exitAs(python.Interact(func(prompt *vm.Prompt) error { return converse(prompt, target.Target) }))
	}
}

// converse takes statements from standard input until that ends.
func converse(prompt *vm.Prompt, t *target.Target) error {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return prompt.ReadStandardInput()
	}
	return repl.Run(prompt, t, historyPath())
}

// historyPath returns the file that keeps the prompt's lines, or "" for none.
func historyPath() string {
	if path, ok := os.LookupEnv("PYC_HISTORY"); ok {
		return path
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".pyc_history")
	}
	return ""
}
