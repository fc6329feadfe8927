package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pyc/pyc/code/target"
)

func init() { benchmarks["limits"] = benchLimits }

// What a runaway script may take under the limits that runaway sets.
const (
	runawayTime   = 2 * time.Second
	runawayMemory = 256 << 20
)

func benchLimits(pyc, scratch string, args []string) error {
	flags := flag.NewFlagSet("bench limits [flags] [REGEXP]", flag.ContinueOnError)
	path := flags.String("scripts", "vm/testdata/runaways.txtar", "the archive of runaway scripts")
	version := flags.String("target", target.Default().Name, "the version to compile them for")
	if err := flags.Parse(args); err != nil {
		return err
	}
	wanted, err := regexp.Compile(flags.Arg(0))
	if err != nil {
		return err
	}
	archive, err := txtar.ParseFile(*path)
	if err != nil {
		return err
	}
	fmt.Printf("%-32s %6s %5s  %s\n", "script", "wall", "MiB", "last words")
	var worst cost
	count, failures := 0, 0
	for _, script := range archive.Files {
		if !wanted.MatchString(script.Name) {
			continue
		}
		spent, message, stopped, err := runaway(pyc, filepath.Join(scratch, "runaway.py"), *version, script.Data)
		if err != nil {
			return err
		}
		if count++; !stopped || spent.wall > runawayTime || spent.memory > runawayMemory {
			failures, message = failures+1, "FAILED: "+message
		}
		fmt.Printf("%-32s %5.2fs %5d  %.70s\n", script.Name, spent.wall.Seconds(), spent.memory>>20, message)
		worst.wall, worst.memory = max(worst.wall, spent.wall), max(worst.memory, spent.memory)
	}
	fmt.Printf("%-32s %5.2fs %5d\n", fmt.Sprintf("worst of %d", count), worst.wall.Seconds(), worst.memory>>20)
	if failures > 0 {
		return fmt.Errorf("%d did not end at a limit within %v and %d MiB", failures, runawayTime, runawayMemory>>20)
	}
	return nil
}

// runaway runs a script in the sandbox. It returns the last line of its standard
// error, and whether a limit stopped it.
func runaway(pyc, path, version string, src []byte) (spent cost, message string, stopped bool, err error) {
	if err := os.WriteFile(path, append([]byte("SCALE = 16\n"), src...), 0o600); err != nil {
		return cost{}, "", false, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*runawayTime)
	defer cancel()
	cmd := exec.CommandContext(ctx, pyc, "run", "--target", version, "--sandbox", "--max-memory", "64MiB", "--timeout", "1s", path)
	var stderr lastBytes
	cmd.Stderr = &stderr
	if spent, err = measure(cmd); err != nil {
		return cost{}, "", false, err
	}
	text := bytes.TrimSpace(stderr)
	message = string(text[max(bytes.LastIndexByte(text, '\n')+1, bytes.LastIndex(text, []byte("pyc: "))):])
	atLimit := strings.Contains(message, " limit of ") || strings.HasPrefix(message, "RecursionError: maximum recursion depth")
	return spent, message, cmd.ProcessState.ExitCode() == 1 && atLimit, nil
}

// lastBytes keeps the end of what is written. Were this process to grow, the next
// child would inherit its peak.
type lastBytes []byte

func (b *lastBytes) Write(p []byte) (int, error) {
	const kept = 1024
	*b = append(*b, p...)
	*b = append((*b)[:0], (*b)[max(len(*b)-kept, 0):]...)
	return len(p), nil
}
