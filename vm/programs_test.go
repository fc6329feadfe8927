package vm

import (
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

var programs = flag.String("programs", "testdata/*/*.py", "a pattern for the programs that TestPrograms runs")

var needsTarget = regexp.MustCompile(`(?m)^# needs: (3\.\d+)$`)

// TestPrograms runs each NAME.py on every target, and compares what it prints
// with what CPython printed: NAME.TARGET.out if there is one, else NAME.out. A
// line "# needs: 3.12" leaves out the older targets.
func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob(*programs)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs match %s: %v", *programs, err)
	}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		targets, stem := target.All(), strings.TrimSuffix(path, ".py")
		if match := needsTarget.FindSubmatch(src); match != nil {
			targets = targets[slices.IndexFunc(targets, func(t *target.Target) bool { return t.Name == string(match[1]) }):]
		}
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(stem), func(t *testing.T) {
			t.Parallel()
			for _, tgt := range targets {
				want, err := os.ReadFile(stem + "." + tgt.Name + ".out")
				if err != nil {
					if want, err = os.ReadFile(stem + ".out"); err != nil {
						continue
					}
				}
				if difference := firstDifference(runProgram(filepath.Base(path), src, tgt), string(want)); difference != "" {
					t.Errorf("%s: %s", tgt, difference)
				}
			}
		})
	}
}

func firstDifference(got, want string) string {
	if got == want {
		return ""
	}
	gotLines, wantLines := strings.Split(got+"\n(the end)", "\n"), strings.Split(want+"\n(the end)", "\n")
	i := 0
	for i < min(len(gotLines), len(wantLines))-1 && gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("line %d\n got: %s\nwant: %s", i+1, gotLines[i], wantLines[i])
}

// A capture stands in for sys.stdout.
type capture struct {
	core.Object
	text []byte
}

var captureType = core.Declare[capture]("test.Capture", core.ObjectType, 0)

func init() {
	captureType.Define(&core.Spec{Methods: []core.Def{
		{Sig: "write(self, text: str, /)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
			c := core.As[capture](args[0])
			c.text = append(c.text, args[1].Str().String()...)
			return core.Int(args[1].Str().Len()), nil
		}},
		{Sig: "flush(self)", Fn: func(*core.Thread, []core.Value) (core.Value, error) { return core.None, nil }},
	}})
}

//go:embed testdata/outcomes.py
var outcomes []byte

// runModule runs src as a module that can then be imported.
func runModule(t *core.Thread, name, filename string, src []byte) error {
	module := t.NewModule(name)
	t.Modules.SetStr(t.Intern(name), module.Value())
	code, err := t.Compile(filename, src)
	if err == nil {
		_, err = t.Exec(code, module.Dict(t))
	}
	return err
}

// newTestInterp returns an interpreter in which a program can import outcomes.
func newTestInterp(tgt *target.Target) (*core.Thread, error) {
	t, err := core.NewInterp(library, host.Closed, tgt)
	if err != nil {
		return nil, err
	}
	return t, runModule(t, "outcomes", "outcomes.py", outcomes)
}

// runProgram returns what a program prints, followed by the error that ends it, if one does.
func runProgram(filename string, src []byte, tgt *target.Target) string {
	t, err := newTestInterp(tgt)
	if err != nil {
		return err.Error()
	}
	const enough = 500_000_000
	t.Limits.Steps = enough
	stdout := core.New[capture](t, captureType)
	t.Sys.SetStr(core.Intern("stdout"), stdout.Value())
	if err = runModule(t, "__main__", filename, src); err == nil {
		err = t.Close()
	}
	if err == nil {
		return string(stdout.text)
	}
	report := fmt.Appendf(stdout.text, "uncaught %v", err)
	if exc := core.AsException(err); exc != nil {
		for tb := exc.Traceback; tb != nil; tb = tb.Next {
			report = fmt.Appendf(report, " < %s:%d", tb.Frame.Code().Source.Name, tb.Line())
		}
	}
	return string(report)
}
