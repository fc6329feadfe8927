package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// runWithLib runs a program of testdata/lib on the CPython 3.13 Lib that PYC_LIB names, and returns what it prints.
func runWithLib(t *testing.T, needs, program string, args ...string) string {
	t.Helper()
	lib := os.Getenv("PYC_LIB")
	if _, err := os.Stat(filepath.Join(lib, needs)); lib == "" || err != nil {
		t.Skipf("skipped: PYC_LIB does not name a Lib of CPython 3.13 that has %s", needs)
	}
	path, err := filepath.Abs(filepath.Join("testdata", "lib", program))
	if err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "pyc", append([]string{"run", path}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = t.TempDir(), append(os.Environ(), "PYTHONPATH="+lib), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return string(stdout)
}

// TestLibLoads uses the modules of Lib that need most of the system. Its answer was recorded from CPython.
func TestLibLoads(t *testing.T) {
	got := runWithLib(t, "os.py", "tour.py")
	want, err := os.ReadFile(filepath.Join("testdata", "lib", "tour.out"))
	if err != nil || got != string(want) {
		t.Errorf("got\n%s\nwant\n%s%v", got, want, err)
	}
}

// TestLibSuite runs a quick part of CPython's own tests. A test that is skipped does not count.
func TestLibSuite(t *testing.T) {
	const leastPercent = 90
	for module := range strings.FieldsSeq("grammar scope generators exception_group except_star raise with patma " +
		"int float dict list contextlib memoryio posixpath heapq struct") {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			report := runWithLib(t, "test/test_"+module+".py", "score.py", "test.test_"+module)
			var passed, counted int
			if _, err := fmt.Sscanf(report, "%d of %d", &passed, &counted); err != nil || passed == 0 || 100*passed < leastPercent*counted {
				t.Errorf("under %d%% passed: %s", leastPercent, report)
			}
		})
	}
}
