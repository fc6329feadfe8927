package main

import (
	"bytes"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func init() { benchmarks["run"] = benchRun }

// programs are what "bench run" runs. Each prints a result, which must be CPython's.
//
//go:embed programs/*.py
var programs embed.FS

// writePrograms copies the programs to a folder, and returns their paths.
func writePrograms(folder string) ([]string, error) {
	paths, err := fs.Glob(programs, "programs/*.py")
	for i := range paths {
		paths[i] = filepath.Join(folder, paths[i])
	}
	return paths, errors.Join(err, os.CopyFS(folder, programs))
}

func benchRun(pyc, scratch string, args []string) error {
	flags := flag.NewFlagSet("bench run [flags] [PROGRAM...]", flag.ContinueOnError)
	python := flags.String("python", "python3", "the CPython to compare with")
	peer := flags.String("peer", "", "another Python to show in a column, such as PyPy")
	runs := flags.Int("runs", 3, "report the fastest of this many runs")
	if err := flags.Parse(args); err != nil {
		return err
	}
	paths, err := writePrograms(scratch)
	if err != nil {
		return err
	}
	fmt.Printf("%-14s %9s %9s %7s %10s %10s", "CPU time", "CPython", "pyc", "speed", "CPython MB", "pyc MB")
	if *peer != "" {
		fmt.Printf(" %10s", "peer speed")
	}
	fmt.Println()
	var ours, peers speeds
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".py")
		if flags.NArg() > 0 && !slices.Contains(flags.Args(), name) {
			continue
		}
		costs, err := race(max(*runs, 1), []string{*python, path}, []string{pyc, "run", path})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		cpython, own := costs[0], costs[1]
		fmt.Printf("%-14s %8.3fs %8.3fs %6.2fx %10d %10d",
			name, cpython.cpu.Seconds(), own.cpu.Seconds(), ours.add(cpython, own), cpython.memory>>20, own.memory>>20)
		if *peer != "" {
			// An older Python lacks some of the syntax, and may print other digits, so it only has to finish.
			if costs, err := race(max(*runs, 1), []string{*peer, path}); err == nil {
				fmt.Printf(" %9.2fx", peers.add(cpython, costs[0]))
			} else {
				fmt.Printf(" %10s", "fails")
			}
		}
		fmt.Println()
	}
	if len(ours) == 0 {
		return errors.New("no program has such a name")
	}
	fmt.Printf("%-34s %6.2fx", "geometric mean", ours.mean())
	if len(peers) > 0 {
		fmt.Printf(" %31.2fx", peers.mean())
	}
	fmt.Println()
	return nil
}

// speeds are those of one Python on several programs, against CPython.
type speeds []float64

func (s *speeds) add(cpython, own cost) float64 {
	speed := cpython.cpu.Seconds() / own.cpu.Seconds()
	*s = append(*s, speed)
	return speed
}

func (s *speeds) mean() float64 {
	logSum := 0.0
	for _, speed := range *s {
		logSum += math.Log(speed)
	}
	return math.Exp(logSum / float64(len(*s)))
}

// race runs the commands in turn, checks that they print the same, and returns the best cost of each.
func race(runs int, commands ...[]string) ([]cost, error) {
	best := make([]cost, len(commands))
	var want []byte
	for run := range runs {
		for i, command := range commands {
			var out, complaint bytes.Buffer
			cmd := exec.Command(command[0], command[1:]...)
			cmd.Stdout, cmd.Stderr = &out, &complaint
			spent, err := measure(cmd)
			switch {
			case err != nil:
				return nil, err
			case !cmd.ProcessState.Success():
				return nil, fmt.Errorf("%s: %s\n%s", command[0], cmd.ProcessState, &complaint)
			case want == nil:
				want = out.Bytes()
			case !bytes.Equal(out.Bytes(), want):
				return nil, fmt.Errorf("%s printed\n%sand not\n%s", command[0], &out, want)
			}
			if run == 0 || spent.cpu < best[i].cpu {
				best[i] = spent
			}
		}
	}
	return best, nil
}
