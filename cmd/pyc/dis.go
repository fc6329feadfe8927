package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/report"
	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/parser"
)

type disFlags struct {
	*compileFlags
	name                      *nameFlag
	listing                   listing.Options
	passes, diff, asm, asJSON bool
}

func newDisCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dis [--diff VERSION VERSION] [FILE | - | -c CODE]",
		Short: "Print the bytecode of a source or a .pyc, as python -m dis does",
		Example: `  pyc dis app.py
  pyc dis --info __pycache__/app.cpython-310.pyc
  pyc dis --passes -c 'x = 1 if a and b else 2'
  pyc dis --diff 3.10 3.13 app.py
  pyc dis --asm app.pyc > app.pyasm`,
	}
	f := disFlags{compileFlags: addCompileFlags(cmd), name: addNameFlag(cmd)}
	flags := cmd.Flags()
	flags.BoolVarP(&f.listing.Caches, "show-caches", "C", false, "show inline caches")
	flags.BoolVarP(&f.listing.Offsets, "show-offsets", "O", false, "show the offset of each instruction")
	flags.BoolVarP(&f.listing.Positions, "show-positions", "P", false, "show the lines and columns of each instruction")
	flags.BoolVarP(&f.listing.Specialized, "specialized", "S", false, "show caches as the interpreter starts them")
	flags.BoolVar(&f.listing.Info, "info", false, "show every field of each code object, and decode its line table")
	flags.BoolVar(&f.passes, "passes", false, "show the instructions after each pass that changed them")
	flags.BoolVar(&f.diff, "diff", false, "set two targets side by side, by source line")
	flags.BoolVar(&f.asm, "asm", false, "print text that pyc asm turns back into the same .pyc")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	excludeEachOther(cmd, "info", "passes", "diff", "asm")
	excludeEachOther(cmd, "name", "asm")
	excludeEachOther(cmd, "asm", "json")
	excludeEachOther(cmd, "diff", "target")
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if f.diff && len(args) < 2 {
			return targetNames(), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case f.passes:
			return f.showPasses(cmd, args)
		case f.diff:
			return f.showDiff(cmd, args)
		default:
			return f.show(cmd, args)
		}
	}
	return cmd
}

func (f *disFlags) show(cmd *cobra.Command, args []string) error {
	in, err := loadInput(cmd, args)
	if err != nil {
		return err
	}
	c, err := f.load(cmd, in)
	switch {
	case err != nil:
		return err
	case f.asm:
		return showAssembly(cmd, in, c)
	case *f.name == "":
		return f.list(cmd.OutOrStdout(), c)
	}
	codes, err := f.name.pick(c)
	for i := 0; i < len(codes) && err == nil; i++ {
		if i > 0 && !f.asJSON {
			fmt.Fprintln(cmd.OutOrStdout())
		}
		err = f.list(cmd.OutOrStdout(), codes[i])
	}
	return err
}

func (f *disFlags) list(out io.Writer, c *code.Code) error {
	if f.asJSON {
		return view.WriteJSON(out, view.Bytecode(c))
	}
	return listing.Write(out, c, f.listing)
}

func showAssembly(cmd *cobra.Command, in input, c *code.Code) error {
	var file *listing.File
	var text []byte
	var err error
	if in.isPyc() {
		file, err = listing.ReadFile(in.data)
	} else {
		file, err = listing.NewFile(c)
	}
	if err == nil {
		text, err = listing.Format(file)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return writeOutput(cmd, in, "-", text)
}

func (f *disFlags) showPasses(cmd *cobra.Command, args []string) error {
	in, err := loadUncompiled(cmd, args)
	if err != nil {
		return err
	}
	histories, err := view.Passes(in.name, in.data, f.options(cmd, in))
	if err != nil {
		return err
	}
	if _, err := f.name.pick(histories[0].Code); err != nil {
		return err
	}
	histories = slices.DeleteFunc(histories, func(h *view.History) bool { return !f.name.matches(h.Code) })
	out := cmd.OutOrStdout()
	if f.asJSON {
		return view.WriteJSON(out, histories)
	}
	return view.WritePasses(out, histories, view.Palette(report.WantsColour(out)))
}

func (f *disFlags) showDiff(cmd *cobra.Command, args []string) error {
	var sides [2][]*code.Code
	if len(args) < len(sides) {
		return usageErrorf("--diff takes two versions before the program")
	}
	var targets [2]targetFlag
	for i := range targets {
		if err := targets[i].Set(args[i]); err != nil {
			return usageErrorf("--diff: %v", err)
		}
	}
	in, err := loadUncompiled(cmd, args[len(sides):])
	if err != nil {
		return err
	}
	for i := range sides {
		f.target = &targets[i]
		module, err := f.load(cmd, in)
		if err == nil {
			sides[i], err = f.name.pick(module)
		}
		if err != nil {
			return err
		}
	}
	out := cmd.OutOrStdout()
	comparison := view.Compare(sides[0], sides[1], parser.Lines(in.data, parser.Options{Target: f.target.Target}))
	if f.asJSON {
		return view.WriteJSON(out, comparison)
	}
	return view.WriteComparison(out, comparison, view.Palette(report.WantsColour(out)))
}
