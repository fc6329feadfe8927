package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/build"
	"github.com/pyc/pyc/internal/sole"
	"github.com/pyc/pyc/vm"
)

func init() { benchmarks["profile"] = benchProfile }

// benchProfile writes the profile that guides Go's optimizer when it builds cmd/pyc.
// The compiler and the VM get the same time, and so the same weight.
func benchProfile(_, scratch string, args []string) error {
	flags := flag.NewFlagSet("bench profile [flags] FOLDER", flag.ContinueOnError)
	output := flags.String("o", filepath.Join("cmd", "pyc", "default.pgo"), "the `file` to write")
	duration := flags.Duration("time", 40*time.Second, "how long to run the compiler, and then the VM")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 1 {
		return errors.New("name one folder of Python sources to compile")
	}
	paths, err := writePrograms(scratch)
	if err != nil {
		return err
	}
	var samples bytes.Buffer
	if err := pprof.StartCPUProfile(&samples); err != nil {
		return err
	}
	// The VM goes last, since it takes over the pacing of the collector.
	err = repeat(*duration, func() error { return compileFolder(flags.Arg(0)) })
	if err == nil {
		err = repeat(*duration, func() error { return runPrograms(paths) })
	}
	if pprof.StopCPUProfile(); err != nil {
		return err
	}
	return writeProfile(*output, &samples)
}

func repeat(duration time.Duration, work func() error) (err error) {
	for start := time.Now(); err == nil && time.Since(start) < duration; {
		err = work()
	}
	return err
}

func compileFolder(folder string) error {
	options := build.Options{Targets: target.All(), Workers: 1, CheckOnly: true, MaxDepth: math.MaxInt}
	if err := options.Check(); err != nil {
		return err
	}
	summary, err := build.Run(context.Background(), []string{folder}, &options, func(build.Result) {})
	if err == nil && summary.Compiled == 0 {
		err = fmt.Errorf("%s has no Python sources that compile", folder)
	}
	return err
}

func runPrograms(paths []string) error {
	sole.Collector = true // as in the command
	for _, path := range paths {
		command := vm.Command{File: path, OwnsProcess: true, Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: os.Stderr}
		if status := command.Run(); status != 0 {
			return fmt.Errorf("%s: exit status %d", filepath.Base(path), status)
		}
	}
	return nil
}

// writeProfile keeps what the optimizer reads: the names and lines of each caller and
// callee. Addresses, times and the paths of this machine are left out.
func writeProfile(path string, samples io.Reader) error {
	p, err := profile.Parse(samples)
	if err != nil {
		return err
	}
	p.Mapping, p.TimeNanos = nil, 0
	for _, function := range p.Function {
		function.Filename = ""
	}
	for _, location := range p.Location {
		location.Mapping, location.Address = nil, 0
	}
	var out bytes.Buffer
	if err := p.Compact().Write(&out); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o666)
}
