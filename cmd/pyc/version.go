package main

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pyc/pyc/code/target"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print pyc's version, and the release of CPython that each target matches",
		Example: "  pyc version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var text strings.Builder
			fmt.Fprintf(&text, "pyc %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			for _, t := range target.All() {
				fmt.Fprintf(&text, "target %s: CPython %s, magic %d, Unicode %s", t, t.Release, t.Magic, t.Unicode)
				if t == target.Default() {
					text.WriteString(" (default)")
				}
				text.WriteByte('\n')
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), text.String())
			return err
		},
	}
}
