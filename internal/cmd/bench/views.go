package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func init() { benchmarks["views"] = benchViews }

// viewsSample is 20 lines of ordinary code. Each copy of it gets its own number for @.
const viewsSample = `class Queue@:
    """Jobs, in order of their cost."""

    def __init__(self, limit=@):
        self.jobs, self.limit = [], limit

    def add(self, name: str, cost: float) -> None:
        if len(self.jobs) >= self.limit or cost < 0:
            raise ValueError(f"no room for {name!r} in queue @")
        self.jobs.append((cost, name))  # sorted when drained

    def drain(self, log):
        try:
            for cost, name in sorted(self.jobs):
                with log.section(name, weight=cost * 1.5):
                    yield {"name": name, "parts": [p.strip() for p in name.split(",")]}
        finally:
            self.jobs.clear()


`

func benchViews(pyc, scratch string, args []string) error {
	flags := flag.NewFlagSet("bench views [flags]", flag.ContinueOnError)
	python := flags.String("python", "python3", "the CPython to compare with, which also sets the target")
	runs := flags.Int("runs", 11, "report the median of this many runs")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 0 || *runs < 1 {
		return errors.New("give only flags, and at least one run")
	}
	version, err := versionOf(*python)
	if err != nil {
		return err
	}
	fmt.Printf("Python %s, median of %d runs\n\n| View | Lines | CPython | pyc | Ratio |\n|---|--:|--:|--:|--:|\n", version, *runs)
	for _, copies := range []int{1, 500} {
		var text strings.Builder
		for i := range copies {
			text.WriteString(strings.ReplaceAll(viewsSample, "@", fmt.Sprint(i)))
		}
		path := filepath.Join(scratch, "sample.py")
		if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
			return err
		}
		for _, names := range [][2]string{{"tokens", "tokenize"}, {"ast", "ast"}, {"dis", "dis"}} {
			theirs, ours, err := medianTimes(*runs, func() (theirs, ours *exec.Cmd) {
				return exec.Command(*python, "-m", names[1], path), exec.Command(pyc, names[0], "--target", version, path)
			})
			if err != nil {
				return err
			}
			fmt.Printf("| %s | %d | %s |\n", names[0], strings.Count(text.String(), "\n"), timeCells(theirs, ours))
		}
	}
	return nil
}
