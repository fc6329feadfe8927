// Bench measures pyc beside CPython in one run, and prints the ratios. It
// builds pyc from the module that it is run in.
//
//	go run ./internal/cmd/bench build -python PYTHON FOLDER
//	go run ./internal/cmd/bench methods -python PYTHON [REGEXP]
//	go run ./internal/cmd/bench limits
//	go run ./internal/cmd/bench profile FOLDER
//	go run ./internal/cmd/bench run -python PYTHON [-peer PYPY]
//	go run ./internal/cmd/bench start -python PYTHON [-installed PYTHON_3_13]
//	go run ./internal/cmd/bench views -python PYTHON
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// A benchmark is a subcommand. It has the path of pyc, and a folder to use.
type benchmark func(pyc, scratch string, args []string) error

// benchmarks holds the subcommands by name. Each file adds its own.
var benchmarks = map[string]benchmark{}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || benchmarks[os.Args[1]] == nil {
		log.Fatalf("usage: bench %v [-h]", slices.Sorted(maps.Keys(benchmarks)))
	}
	if err := withPyc(benchmarks[os.Args[1]], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func withPyc(run benchmark, args []string) error {
	scratch, err := os.MkdirTemp("", "pyc-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // The system clears what is left.
	pyc := filepath.Join(scratch, "pyc.exe")
	if out, err := exec.Command("go", "build", "-o", pyc, "github.com/pyc/pyc/cmd/pyc").CombinedOutput(); err != nil {
		return fmt.Errorf("building pyc: %w\n%s", err, out)
	}
	return run(pyc, scratch, args)
}

// A cost is what one run of a command took.
type cost struct {
	wall, cpu time.Duration
	memory    int64 // the peak of its largest process in bytes, or 0 if unknown
}

// measure runs cmd.
func measure(cmd *exec.Cmd) (cost, error) {
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		return cost{}, err
	}
	state := cmd.ProcessState
	return cost{time.Since(start), state.UserTime() + state.SystemTime(), peakMemory(state)}, nil
}

// versionOf returns the target that a CPython stands for.
func versionOf(python string) (string, error) {
	version, err := exec.Command(python, "-c", "import sys; print(end='%d.%d' % sys.version_info[:2])").Output()
	if err != nil {
		return "", fmt.Errorf("running %s: %w", python, err)
	}
	return string(version), nil
}
