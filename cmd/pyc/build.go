package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/build"
	"github.com/pyc/pyc/internal/report"
	"github.com/pyc/pyc/internal/sre"
	"github.com/pyc/pyc/internal/text"
)

type buildCommand struct {
	options build.Options
	output  build.Output

	targets               []string
	invalidation, exclude string
	list                  string
	shallow               bool
}

func newBuildCommand() *cobra.Command {
	var b buildCommand
	cmd := &cobra.Command{
		Use:   "build PATH...",
		Short: "Compile files and folders to .pyc files, as python -m compileall does",
		Long: `Compile files and folders to .pyc files, as python -m compileall does.

Without --target, each file is built for the version in a lib/python3.X part of
its path, in the nearest pyvenv.cfg above it, or in that of $VIRTUAL_ENV, and
otherwise for ` + target.Default().Name + `.

It heeds SOURCE_DATE_EPOCH, PYTHONPYCACHEPREFIX, PYTHONOPTIMIZE, PYTHONWARNINGS,
PYTHONNODEBUGRANGES and PYTHONINTMAXSTRDIGITS.`,
		Example: "  pyc build .venv\n  pyc build --target 3.12 --invalidation-mode unchecked-hash -s build -p /app build",
		RunE:    b.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.SetNormalizeFunc(expandAbbreviation)
	flags.StringSliceVar(&b.targets, "target", nil, "the `version` of CPython to build for; can be repeated")
	flags.IntSliceVarP(&b.options.Levels, "optimize", "o", nil, "`level` 1 drops asserts, and 2 docstrings too; can be repeated")
	flags.StringVar(&b.invalidation, "invalidation-mode", "", "`mode` is timestamp (the default), checked-hash or unchecked-hash")
	flags.BoolVarP(&b.options.Force, "force", "f", false, "rebuild files that are up to date")
	flags.BoolVar(&b.options.CheckOnly, "check", false, "report errors, and write nothing")
	flags.IntVarP(&b.options.Workers, "workers", "j", 0, "use `N` workers (default one for each core)")
	flags.CountVarP(&b.output.Quiet, "quiet", "q", "print no summary; given twice, no errors either")
	flags.BoolVar(&b.output.JSON, "json", false, "print diagnostics and the summary as lines of JSON")
	flags.StringVarP(&b.list, "list", "i", "", "also build the paths listed in `FILE`; - is standard input")
	flags.StringVarP(&b.exclude, "exclude", "x", "", "skip files whose paths match `REGEX`, in Python's syntax")
	flags.StringVarP(&b.options.LinksBelow, "links-below", "e", "", "skip links to files outside `DIR`")
	flags.IntVarP(&b.options.MaxDepth, "depth", "r", 0, "enter at most `N` levels of folders")
	flags.BoolVarP(&b.shallow, "shallow", "l", false, "enter no folders below the named ones")
	flags.BoolVarP(&b.options.Beside, "beside", "b", false, "write x.pyc beside x.py, not in __pycache__")
	flags.BoolVar(&b.options.HardlinkDupes, "hardlink-dupes", false, "hard-link the files of levels that come out equal")
	flags.FuncP("replace", "d", "store `DIR` in place of the named folder in each path", setOptional(&b.options.Replace))
	flags.FuncP("strip", "s", "drop `PREFIX` from each stored path", setOptional(&b.options.Strip))
	flags.FuncP("prepend", "p", "put `PREFIX` before each stored path", setOptional(&b.options.Prepend))
	completeFlag(cmd, "target", targetNames()...)
	completeFlag(cmd, "invalidation-mode", "timestamp", "checked-hash", "unchecked-hash")
	return cmd
}

func setOptional(option **string) func(string) error {
	return func(value string) error {
		*option = &value
		return nil
	}
}

// expandAbbreviation lets compileall's long flags be shortened, as argparse does.
func expandAbbreviation(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	for _, full := range []string{"help", "hardlink-dupes", "invalidation-mode", "workers"} {
		if strings.HasPrefix(full, name) {
			return pflag.NormalizedName(full)
		}
	}
	return pflag.NormalizedName(name)
}

// settle turns the flags and the environment into options.
func (b *buildCommand) settle(cmd *cobra.Command) error {
	env, complaints, err := build.ReadEnvironment(os.Getenv)
	if err != nil {
		return err
	}
	for _, complaint := range complaints {
		report.New(cmd.ErrOrStderr()).Note("%s", complaint)
	}
	b.options.Environment = env
	for _, name := range b.targets {
		t, err := target.Lookup(name)
		if err != nil {
			return err
		}
		b.options.Targets = append(b.options.Targets, t)
	}
	if cmd.Flags().Changed("invalidation-mode") {
		if b.options.Invalidation, err = marshal.ParseInvalidation(b.invalidation); err != nil {
			return err
		}
	} else if env.Reproducible {
		b.options.Invalidation = marshal.CheckedHash
	}
	if !b.shallow && !cmd.Flags().Changed("depth") {
		b.options.MaxDepth = math.MaxInt
	}
	if b.exclude != "" {
		b.options.Exclude, err = sre.Compile(build.DecodePath(b.exclude), sre.Options{Unicode: text.Unicode(target.Default().Unicode)})
		if err != nil {
			return usageErrorf("-x %s: %w", b.exclude, err)
		}
	}
	b.output.Results, b.output.Messages, b.output.CheckOnly = cmd.OutOrStdout(), cmd.ErrOrStderr(), b.options.CheckOnly
	return b.options.Check()
}

func (b *buildCommand) run(cmd *cobra.Command, paths []string) error {
	start := time.Now()
	if err := b.settle(cmd); err != nil {
		return usageError{err}
	}
	if b.list != "" {
		list, err := readInput(cmd, b.list)
		if err != nil {
			return err
		}
		paths = append(paths, build.ParseList(string(list.data))...)
	} else if len(paths) == 0 {
		return usageErrorf("name at least one file or folder, or give -i FILE")
	}

	// A signal lets each worker finish its file, so that no temporary one is
	// left. A second signal is not caught.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	context.AfterFunc(ctx, stop)

	b.options.Workers = cmp.Or(b.options.Workers, runtime.GOMAXPROCS(0))
	defer runtime.KeepAlive(tuneForBuilding(b.options.Workers))

	b.output.ShowProgress(func() int { return build.Count(ctx, paths, &b.options) })
	summary, interrupted := build.Run(ctx, paths, &b.options, b.output.Report)
	switch err := b.output.Finish(summary, time.Since(start)); {
	case interrupted != nil:
		return errors.New("interrupted")
	case summary.Failed > 0:
		return exitFailure
	default:
		return err
	}
}

// tuneForBuilding sets up the Go runtime. The result must be kept alive.
func tuneForBuilding(workers int) (ballast []byte) {
	// With processors to spare, the runtime does not take one away from each
	// worker that makes a system call.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	// An untouched block counts as live but takes no memory. So the heap may grow
	// by half of it, plus half of what the workers hold, between collections.
	// Few workers hold little, but a memory limit would count the block.
	if workers <= 2 && debug.SetMemoryLimit(-1) == math.MaxInt64 {
		return make([]byte, 128<<20)
	}
	return make([]byte, 64<<20)
}
