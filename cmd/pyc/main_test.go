package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pyc/pyc/code/marshal"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pyc": main}) }

// TestScripts runs each testdata/*.txtar. Beside testscript's commands, they have:
//
//	status N PROGRAM ARG...   run a program, which must exit with N
//	describe FILE.pyc         print its target, mode, stored path and first constant
//	mtime SECONDS FILE        set a file's time
//	truncate SIZE FILE        cut a file short
//	samefile A B              check that two names are one file
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
					got = exit.ExitCode()
				}
				if got != number(ts, args[0]) {
					ts.Fatalf("exit status %d", got)
				}
			},
			"describe": func(ts *testscript.TestScript, _ bool, args []string) {
				header, c, err := marshal.ReadFile([]byte(ts.ReadFile(args[0])))
				ts.Check(err)
				fmt.Fprintln(ts.Stdout(), header.Target, header.Invalidation, c.Filename, c.Consts[0])
			},
			"mtime": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Chtimes(ts.MkAbs(args[1]), time.Time{}, time.Unix(int64(number(ts, args[0])), 0)))
			},
			"truncate": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Truncate(ts.MkAbs(args[1]), int64(number(ts, args[0]))))
			},
			"samefile": func(ts *testscript.TestScript, negated bool, args []string) {
				a, errA := os.Stat(ts.MkAbs(args[0]))
				b, errB := os.Stat(ts.MkAbs(args[1]))
				ts.Check(errors.Join(errA, errB))
				if os.SameFile(a, b) == negated {
					ts.Fatalf("same file: %t", negated)
				}
			},
		},
	})
}

func number(ts *testscript.TestScript, digits string) int {
	n, err := strconv.Atoi(digits)
	ts.Check(err)
	return n
}

// TestLanguagePrograms runs the VM's own cases on the command, which has an eval loop of its own.
func TestLanguagePrograms(t *testing.T) {
	paths, err := filepath.Glob("../../vm/testdata/language/*.py")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			want, err := os.ReadFile(strings.TrimSuffix(path, ".py") + ".out")
			if err != nil {
				t.Fatal(err)
			}
			command := exec.Command("pyc", "run", "--target", "3.15", filepath.Base(path))
			command.Dir, command.Env = filepath.Dir(path), append(os.Environ(), "PYTHONPATH=..")
			if got, err := command.Output(); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%v\n%s", err, udiff.Unified("want", "got", string(want), string(got)))
			}
		})
	}
}
