package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
)

var parserModes = map[string]parser.Mode{"exec": parser.Exec, "single": parser.Single, "eval": parser.Eval, "func_type": parser.FuncType}

type astFlags struct {
	target         *targetFlag
	mode           string
	featureVersion string
	optimize       int
	noTypeComments bool
	asJSON         bool
	dump           ast.DumpOptions
}

func newASTCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ast [FILE | - | -c CODE]",
		Short: "Print the syntax tree of a source, as python -m ast does",
		Example: `  pyc ast app.py
  pyc ast -a -m eval -c 'a + b * 2'`,
	}
	f := astFlags{target: addTargetFlag(cmd)}
	addCodeFlag(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.mode, "mode", "m", "exec", "the `kind` of code: exec, single, eval or func_type")
	flags.BoolVar(&f.noTypeComments, "no-type-comments", false, `treat "# type:" comments like any other`)
	flags.BoolVarP(&f.dump.Attributes, "include-attributes", "a", false, "show the lines and columns of each node")
	flags.IntVarP(&f.dump.Indent, "indent", "i", 3, "indent each level by so many `spaces`")
	flags.BoolVar(&f.dump.ShowEmpty, "show-empty", false, "show the empty lists and Load contexts that newer targets leave out")
	flags.StringVar(&f.featureVersion, "feature-version", "", "refuse syntax that this older `version` lacks")
	flags.IntVarP(&f.optimize, "optimize", "O", -1, "at `level` 1 or 2, show the tree as the compiler simplifies it")
	flags.BoolVar(&f.asJSON, "json", false, "print the tree as JSON, with positions")
	completeFlag(cmd, "mode", slices.Sorted(maps.Keys(parserModes))...)
	cmd.RunE = f.run
	return cmd
}

func (f *astFlags) run(cmd *cobra.Command, args []string) error {
	mode, ok := parserModes[f.mode]
	if !ok {
		return usageErrorf("unknown mode %q: use exec, single, eval or func_type", f.mode)
	}
	in, err := loadUncompiled(cmd, args)
	if err != nil {
		return err
	}
	opts := parser.Options{Target: f.target.Target, Mode: mode, TypeComments: !f.noTypeComments}
	if f.featureVersion != "" {
		older := opts
		if older.Target, err = target.Lookup(f.featureVersion); err != nil {
			return usageErrorf("--feature-version: %v", err)
		}
		if _, err := parser.Parse(in.name, in.data, older); err != nil {
			return err
		}
	}
	opts.Warn = printWarnings(cmd, in, opts)
	file, err := parser.Parse(in.name, in.data, opts)
	if err != nil {
		return err
	}
	if f.optimize > 0 {
		if err := pyc.Simplify(in.name, file, pyc.Options{Target: opts.Target, Optimize: f.optimize, Warn: opts.Warn}); err != nil {
			return err
		}
	}
	if f.asJSON {
		return view.WriteTreeJSON(cmd.OutOrStdout(), file.Root, opts.Target)
	}
	f.dump.Target, f.dump.Lines = opts.Target, true
	if err := ast.Fprint(cmd.OutOrStdout(), file.Root, f.dump); err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout())
	return err
}
