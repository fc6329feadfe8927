package main

import (
	"github.com/spf13/cobra"

	"github.com/pyc/pyc/internal/view"
)

func newCFGCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cfg [FILE | - | -c CODE]",
		Short: "Draw the flow graph of a source or a .pyc, with the stack's depth",
		Example: `  pyc cfg --svg --name main app.py > main.svg
  pyc cfg app.py | dot -Tpng > app.png`,
	}
	f := addCompileFlags(cmd)
	asSVG := cmd.Flags().Bool("svg", false, "draw a picture, in place of Graphviz DOT")
	asJSON := cmd.Flags().Bool("json", false, "print the graphs as JSON")
	name := addNameFlag(cmd)
	excludeEachOther(cmd, "svg", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := loadInput(cmd, args)
		if err != nil {
			return err
		}
		c, err := f.load(cmd, in)
		if err != nil {
			return err
		}
		codes, err := name.pick(c)
		switch graphs := view.Graphs(codes); {
		case err != nil:
			return err
		case *asJSON:
			return view.WriteJSON(cmd.OutOrStdout(), graphs)
		case *asSVG:
			return view.WriteSVG(cmd.OutOrStdout(), graphs)
		default:
			return view.WriteDOT(cmd.OutOrStdout(), graphs)
		}
	}
	return cmd
}
