package vm

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/lower"
)

var damagedFiles = flag.Int("damaged-files", 1000, "how many files TestDamagedFiles runs")

// soundFiles returns the language tests as .pyc files, for every target.
func soundFiles(tb testing.TB) (files [][]byte) {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/language/*.py")
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		for _, tgt := range target.All() {
			if module, err := pyc.Compile(path, src, pyc.Options{Target: tgt}); err == nil {
				data, err := new(marshal.Writer).AppendFile(nil, marshal.Header{Target: tgt}, module)
				if err != nil {
					tb.Fatal(err)
				}
				files = append(files, data)
			}
		}
	}
	return files
}

// runFile returns the Go fault that a .pyc causes, unless that is the use of a
// NULL, which becomes a SystemError by design. It reports whether the file loads.
func runFile(data []byte) (fault string, loads bool) {
	defer func() {
		if failure := recover(); failure != nil { // as it does under the build tag "checked"
			fault = fmt.Sprint(failure)
		}
		if strings.Contains(fault, "nil pointer dereference") {
			fault = ""
		}
	}()
	program, err := Load(data)
	if err != nil {
		return "", false
	}
	in, err := New(Config{Limits: Limits{Steps: 20_000, Memory: 16 << 20, Time: time.Second}})
	if err != nil {
		return err.Error(), true
	}
	for _, err := range []error{in.Run(context.Background(), nil, program), in.Close()} {
		if err != nil && strings.Contains(err.Error(), "internal error") || errors.As(err, new(*PanicError)) {
			return err.Error(), true
		}
	}
	return "", true
}

// TestDamagedFiles changes random bytes of .pyc files. Each must be refused, fail or run.
func TestDamagedFiles(t *testing.T) {
	files, loaded := soundFiles(t), 0
	for seed := range *damagedFiles {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		data := slices.Clone(files[random.IntN(len(files))])
		for range 1 + random.IntN(4) {
			switch at := random.IntN(len(data)); random.IntN(4) {
			case 0:
				data[at] = byte(random.IntN(256))
			case 1:
				data[at] ^= 1 << random.IntN(8)
			case 2:
				data[at] += byte(random.IntN(5) - 2)
			default:
				from := random.IntN(len(data))
				copy(data[at:], data[from:min(from+2, len(data))])
			}
		}
		fault, loads := runFile(data)
		if fault != "" {
			t.Errorf("seed %d: %s", seed, fault)
		}
		if loads {
			loaded++
		}
	}
	if t.Logf("%d of %d were loaded and run", loaded, *damagedFiles); loaded < *damagedFiles/10 {
		t.Error("too few reached the VM")
	}
}

func addSeeds(f *testing.F) {
	f.Helper()
	for i, data := range soundFiles(f) {
		if i%7 == 0 { // which takes each target in turn
			f.Add(data)
		}
	}
}

func FuzzVerify(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		program, err := Load(data)
		if err != nil {
			return
		}
		for c := range program.code.All() {
			_, fast := lower.Lower(c, lower.Fast)
			if _, plain := lower.Lower(c, lower.Plain); (fast == nil) != (plain == nil) {
				t.Errorf("the two forms disagree on %s: %v and %v", c.Name, fast, plain)
			}
		}
	})
}

func FuzzRun(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		if fault, _ := runFile(data); fault != "" {
			t.Error(fault)
		}
	})
}
