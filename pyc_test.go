package pyc_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/pygen"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// TestCompilerReuse has one Compiler take programs for all targets in turn, valid or not.
func TestCompilerReuse(t *testing.T) {
	var compiler pyc.Compiler
	var fresh, reused []*code.Code
	targets := target.All()
	for seed := range uint64(600) {
		opts := pyc.Options{Target: targets[seed%uint64(len(targets))]}
		text := pygen.Generate(opts.Target, seed).Text
		if seed%7 == 0 {
			text += "def f():\n    for x in y: [(x := 1) for x in x]\n"
		}
		want, wantErr := pyc.Compile("f.py", []byte(text), opts)
		opts.Transient = seed%5 >= 2
		got, gotErr := compiler.Compile("f.py", []byte(text), opts)
		if !reflect.DeepEqual(gotErr, wantErr) {
			t.Fatalf("seed %d: got %v, want %v", seed, gotErr, wantErr)
		}
		if opts.Transient {
			if !reflect.DeepEqual(got, want) {
				t.Errorf("seed %d: recycled memory gives other code", seed)
			}
			got = want
		}
		fresh, reused = append(fresh, want), append(reused, got)
	}
	for seed := range fresh { // only now, to show that later calls left the results alone
		if !reflect.DeepEqual(fresh[seed], reused[seed]) {
			t.Errorf("seed %d: a used Compiler gives other code", seed)
		}
	}
}

// A graphChecker checks what every pass must leave true.
type graphChecker struct {
	*testing.T
	target *target.Target
}

func (graphChecker) Code(*symtable.Scope, *code.Code) {}

func (c graphChecker) Pass(scope *symtable.Scope, pass target.Pass, _ *assemble.Unit, blocks []assemble.Block) {
	placed := map[assemble.Label]bool{0: true}
	for _, b := range blocks {
		placed[b.Label] = true
	}
	for _, b := range blocks {
		for i, in := range b.Instrs {
			info := c.target.Info(in.Op)
			switch endsBlock := i == len(b.Instrs)-1 || b.Instrs[i+1].Op == op.NotTaken; {
			case !info.Exists:
				c.Fatalf("%s after %q: the target has no %s", scope.Name, pass, in.Op)
			case info.Operand.IsJump() && !placed[assemble.Label(in.Arg)], !placed[in.Handler]:
				c.Fatalf("%s after %q: %s leads to no block", scope.Name, pass, in.Op)
			case !endsBlock && (info.Operand.IsJump() && !strings.HasPrefix(in.Op.String(), "SETUP_") || in.Op.LeavesScope()):
				c.Fatalf("%s after %q: %s is in the middle of a block", scope.Name, pass, in.Op)
			}
		}
	}
}

func TestEveryPassKeepsTheGraphWhole(t *testing.T) {
	for _, version := range target.All() {
		for seed := range uint64(100) {
			t.Run(fmt.Sprint(version, "/", seed), func(t *testing.T) {
				text := pygen.Generate(version, seed).Text
				_, err := pyc.Compile("f.py", []byte(text), pyc.Options{Target: version, Observer: graphChecker{t, version}})
				if _, isSyntax := errors.AsType[*source.Error](err); err != nil && !isSyntax {
					t.Fatal(err)
				}
			})
		}
	}
}

func TestOptions(t *testing.T) {
	for name, test := range map[string]struct {
		src  string
		opts pyc.Options
		ok   func(*code.Code) bool
	}{
		"an expression returns its value": {"x", pyc.Options{Mode: parser.Eval}, func(c *code.Code) bool { return len(c.Consts) == 0 }},
		"a prompt prints": {"x\n", pyc.Options{Mode: parser.Single}, func(c *code.Code) bool {
			return c.Instructions()[2].Op == op.CallIntrinsic1
		}},
		"top-level await": {"await x", pyc.Options{TopLevelAwait: true}, func(c *code.Code) bool { return c.Flags == code.Coroutine }},
		"inherited future": {"x: y", pyc.Options{Future: code.FutureAnnotations}, func(c *code.Code) bool {
			return c.Consts[0] == code.Str("y")
		}},
		"no columns": {"x", pyc.Options{NoColumns: true}, func(c *code.Code) bool {
			return c.SpanAt(code.UnitSize) == source.Span{Line: 1, Col: -1, EndLine: 1, EndCol: -1}
		}},
	} {
		if c, err := pyc.Compile("f.py", []byte(test.src), test.opts); err != nil || !test.ok(c) {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}
}

func TestWarningCanStopCompilation(t *testing.T) {
	stop := errors.New("stop")
	if _, err := pyc.Compile("f.py", []byte("x is 1"), pyc.Options{Warn: func(source.Warning) error { return stop }}); !errors.Is(err, stop) {
		t.Errorf("got %v, want the handler's error", err)
	}
}

func TestRunawayOutputIsRefused(t *testing.T) {
	newest := target.All()[len(target.All())-1]
	var clauses strings.Builder
	clauses.WriteString("def f():\n")
	for depth := range 18 {
		fmt.Fprintf(&clauses, "%[1]stry:\n%[1]s if a: return\n%[1]sfinally:\n", strings.Repeat(" ", depth+1))
	}
	clauses.WriteString(strings.Repeat(" ", 19) + "pass\n")
	for _, src := range []string{
		clauses.String(),
		strings.Repeat("any(", 60) + "x" + strings.Repeat(" for x in y)", 60),
		strings.Repeat("lambda:", 5000) + "x",
	} {
		_, err := pyc.Compile("f.py", []byte(src), pyc.Options{Target: newest})
		if failure, ok := errors.AsType[*source.Error](err); !ok || failure.Class != source.MemoryError {
			t.Errorf("%.30q: got %v, want a MemoryError", src, err)
		}
	}
}

func TestLaterStagesNameTheTargetThatIsNeeded(t *testing.T) {
	for _, c := range []struct{ src, target, note string }{
		{"async def f(): [[x async for x in y] for y in z]", "3.10", "this syntax needs Python 3.11 or later, and the target is 3.10"},
		{"class C: type X = lambda: 1", "3.12", "this syntax needs Python 3.13 or later, and the target is 3.12"},
		{"def f(): [x async for x in y]", "3.10", ""},
	} {
		version, err := target.Lookup(c.target)
		if err != nil {
			t.Fatal(err)
		}
		_, err = pyc.Compile("f.py", []byte(c.src), pyc.Options{Target: version})
		if failure, ok := errors.AsType[*source.Error](err); !ok || failure.Note != c.note {
			t.Errorf("%q: got %#v, want the note %q", c.src, err, c.note)
		}
	}
}
