package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm"
)

func compile(t *testing.T, src string, version *target.Target) *code.Code {
	t.Helper()
	module, err := pyc.Compile("f.py", []byte(src), pyc.Options{Target: version})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func noSource(int) string { return "" }

func events(t *testing.T, src string, version *target.Target) []Event {
	t.Helper()
	var out bytes.Buffer
	module := compile(t, src, version)
	log := NewLog(&out, module, noSource, true)
	if status, err := (&vm.Command{Stdout: log, Unbuffered: true}).Trace(module, nil, log.Step); status != 0 || err != nil {
		t.Fatalf("status %d, error %v", status, err)
	}
	var all []Event
	for decoder := json.NewDecoder(&out); decoder.More(); {
		var e Event
		if err := decoder.Decode(&e); err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	return all
}

func TestStory(t *testing.T) {
	const src = `
def outer(n):
    def inner():
        nonlocal n
        n += 1
        yield n
    return inner
x, = outer(1)()
del x
`
	want := []string{
		"call 1 module", "function 1 outer function 1", "bind 1 outer <function 1 outer>",
		"call 2 outer function 1", "function 2 inner function 2", "bind 2 inner <function 2 inner>", "resume 1 module",
		"call 3 inner function 2", "bind 3 n <cell 1: 2>", "bind 1 x 2", "unbind 1 x",
	}
	for _, version := range target.All() {
		var story []string
		for _, e := range events(t, src, version) {
			if e.Kind != Instruction {
				story = append(story, strings.Join(strings.Fields(fmt.Sprintln(e.Kind, e.Frame, e.Code, e.Function, e.Name, e.Value)), " "))
			}
		}
		rest := story
		for _, line := range want {
			i := slices.Index(rest, line)
			if i < 0 {
				t.Fatalf("%s: no %q in its place in\n%s", version, line, strings.Join(story, "\n"))
			}
			rest = rest[i+1:]
		}
	}
}

func TestStackIsTheTargetsOwn(t *testing.T) {
	const src = `
class Guard:
    def __enter__(self): return self
    def __exit__(self, *details): return True
def each(items):
    yield from items
for i in each([1, 0]):
    with Guard():
        try:
            y = [f"{j / i:>3}" for j in range(2)]
        finally:
            z = dict(a=i).get("a")
`
	for _, version := range target.All() {
		module, steps := compile(t, src, version), 0
		_, err := (&vm.Command{}).Trace(module, nil, func(frame vm.TracedFrame) error {
			steps++
			flow := listing.Disassemble(frame.Code()).Flow()
			row, ok := flow.RowAt(frame.Offset())
			// The compiler counts a generator's first value early, and PRECALL's pops before they happen.
			early := flow.Rows[row].Op == op.ReturnGenerator || flow.Rows[row].Op == op.Call && version.Has(op.Precall)
			if !ok || !early && flow.Depths[row] != len(frame.Stack()) {
				t.Errorf("%s, %s at %d: %d values on the stack, want %d", version, flow.Rows[row].Name, frame.Offset(), len(frame.Stack()), flow.Depths[row])
			}
			return nil
		})
		if err != nil || steps < 100 {
			t.Errorf("%s: %d steps, error %v", version, steps, err)
		}
	}
}

func TestValuesAreShownWithoutRunningCode(t *testing.T) {
	got := map[string]string{}
	for _, e := range events(t, `
class Loud(int):
    def __repr__(self): print("ran")
loud = [Loud(1)]
loop = []; loop.append(loop)
text = "\x1b" + "a" * 99
many = {i: (i,) for i in range(9)}
huge = 10 ** 9000
`, target.Default()) {
		if e.Kind == Output {
			t.Errorf("the trace made the program print %q", e.Text)
		}
		got[e.Name] = e.Value
	}
	for name, want := range map[string]string{
		"loud": "[<Loud object>]", "loop": "[[[…]]]", "text": `'\x1b` + strings.Repeat("a", 31) + "…'",
		"many": "{0: (0,), 1: (1,), 2: (2,), 3: (3,), 4: (4,), 5: (5,), …}", "huge": "<int object>",
	} {
		if got[name] != want {
			t.Errorf("%s: got %s, want %s", name, got[name], want)
		}
	}
}

func TestClosedOutputStopsTheProgram(t *testing.T) {
	reader, writer := io.Pipe()
	_ = reader.Close()
	module := compile(t, "while True: pass", target.Default())
	if _, err := (&vm.Command{}).Trace(module, nil, NewLog(writer, module, noSource, false).Step); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestRecordingIsBounded(t *testing.T) {
	recording := Record(vm.Command{}, compile(t, "while True:\n try: print('😀')\n except BaseException: pass", target.Default()), nil)
	last := recording.Steps[len(recording.Steps)-1]
	if len(recording.Steps) != maxSteps || !strings.Contains(recording.Ending, "stopped") || last.Printed != 3*strings.Count(recording.Output, "\n") {
		t.Errorf("%d steps, %d units printed, ending %q", len(recording.Steps), last.Printed, recording.Ending)
	}
}
