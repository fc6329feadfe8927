package vm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

func open(t *testing.T, config Config) *Interpreter {
	t.Helper()
	in, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close() })
	return in
}

func must(t *testing.T, err error) {
	t.Helper()
	if e, ok := errors.AsType[*Exception](err); ok {
		t.Fatal(e.Traceback)
	} else if err != nil {
		t.Fatal(err)
	}
}

func wantRaised(t *testing.T, what string, err error, typ string) {
	t.Helper()
	if e, ok := errors.AsType[*Exception](err); !ok || e.Type != typ {
		t.Errorf("%s: got %v, want %s", what, err, typ)
	}
}

func wantLimit(t *testing.T, err error, resource Resource) {
	t.Helper()
	if e, ok := errors.AsType[*LimitError](err); !ok || e.Resource != resource {
		t.Errorf("got %v, want the %s limit", err, resource)
	}
}

type point struct{ X, Y int }

type account struct {
	point
	sync.Mutex `py:"-"`
	UserID     int8
	Name       string `py:"title"`
	Secret     string `py:"-"`
	Tags       []string
	Scores     map[string]int
}

func (a *account) Deposit(n int8) int8 { a.UserID += n; return a.UserID }

func TestValuesToGo(t *testing.T) {
	in := open(t, Config{})
	for expr, want := range map[string]any{
		"2**63":                           uint64(1 << 63),
		"-128":                            int8(-128),
		"2**80":                           new(big.Int).Lsh(big.NewInt(1), 80),
		"3":                               3.0,
		"0.5":                             float32(0.5),
		"1j":                              1i,
		"'é'":                             "é",
		"bytearray(b'a')":                 []byte("a"),
		"(1, 2)":                          [2]int{1, 2},
		"None":                            (*point)(nil),
		"{'x': 1}":                        &point{X: 1},
		"{1: {2}}":                        map[int][]int{1: {2}},
		"type('P', (), {'x': 1, 'y': 2})": point{1, 2},
		"[None, True, 1, 1.5, 'a', b'b', {'k': ()}, {1: 2}]": []any{
			nil, true, int64(1), 1.5, "a", []byte("b"), map[string]any{"k": []any{}}, map[any]any{int64(1): int64(2)},
		},
	} {
		got := reflect.New(reflect.TypeOf(want))
		if err := in.Eval(t.Context(), got.Interface(), expr); err != nil || !reflect.DeepEqual(got.Elem().Interface(), want) {
			t.Errorf("%s: got %#v, %v; want %#v", expr, got.Elem(), err, want)
		}
	}
}

func TestNothingIsLostSilently(t *testing.T) {
	in := open(t, Config{Limits: Limits{Memory: 1 << 20}})
	must(t, in.Exec(t.Context(), "cycle = []; cycle.append(cycle)\nwide = []\nfor _ in range(60): wide = [wide, wide]"))
	for _, c := range []struct {
		expr   string
		result any
		raises string
	}{
		{"128", new(int8), "OverflowError"},
		{"-1", new(uint), "OverflowError"},
		{"2**63", new(int), "OverflowError"},
		{"2**53 + 1", new(float64), "OverflowError"},
		{"0.1", new(float32), "OverflowError"},
		{"1.0", new(int), "TypeError"},
		{"1", new(bool), "TypeError"},
		{"None", new(string), "TypeError"},
		{`'\ud800'`, new(string), "ValueError"},
		{"'ab'", new([]string), "TypeError"},
		{"[1]", new([2]int), "ValueError"},
		{"{'z': 1}", new(point), "TypeError"},
		{"1", new(point), "TypeError"},
		{"1", new(time.Time), "TypeError"},
		{"{(1, 2): 3}", new(any), "TypeError"},
		{"len", new(any), "TypeError"},
		{"cycle", new(any), "ValueError"},
	} {
		wantRaised(t, c.expr, in.Eval(t.Context(), c.result, c.expr), c.raises)
		if !reflect.ValueOf(c.result).Elem().IsZero() {
			t.Errorf("%s: the result was changed", c.expr)
		}
	}
	wantLimit(t, in.Eval(t.Context(), new(any), "wide"), Memory)

	cycle := []any{nil}
	cycle[0] = cycle
	wantRaised(t, "cycle", in.Set("x", cycle), "ValueError")
	wantRaised(t, "not UTF-8", in.Set("x", "\xff"), "ValueError")
	wantRaised(t, "equal keys", in.Set("x", map[any]int{1: 1, 1.0: 2}), "ValueError")
	wantRaised(t, "channel", in.Set("x", make(chan int)), "TypeError")
	if err := in.Eval(t.Context(), 0, "1"); err == nil {
		t.Error("a result that is no pointer was accepted")
	}
}

func TestValuesToPython(t *testing.T) {
	var got string
	value := []any{nil, true, uint64(math.MaxUint64), big.NewInt(7), float32(0.5), []byte("b"), map[string]int{"b": 1, "a": 2}, new(3)}
	must(t, open(t, Config{}).Call(t.Context(), &got, "repr", value))
	if want := "[None, True, 18446744073709551615, 7, 0.5, b'b', {'a': 2, 'b': 1}, 3]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStructs(t *testing.T) {
	in, a := open(t, Config{}), &account{Tags: []string{"t"}, Scores: map[string]int{}}
	must(t, errors.Join(in.Set("a", a), in.Set("copy", point{1, 2})))
	must(t, in.Exec(t.Context(), `
assert dir(a) == ['deposit', 'scores', 'tags', 'title', 'user_id', 'x', 'y'], dir(a)
a.x, a.title, a.tags = copy.y, 'Ann', [*a.tags, 'u']
assert a.deposit(5) == a.user_id == 5`))
	var back *account
	if must(t, in.Get(t.Context(), &back, "a")); back != a || a.X != 2 || a.Name != "Ann" || len(a.Tags) != 2 {
		t.Errorf("got %+v", back)
	}
	for src, raises := range map[string]string{
		"a.secret": "AttributeError", "a.lock()": "AttributeError", "del a.x": "AttributeError", "copy.x = 5": "AttributeError",
		"a.tags.append('lost')": "AttributeError", "a.scores['lost'] = 1": "TypeError", "a.user_id = 300": "OverflowError",
		"type(a)()": "TypeError", "type(a.deposit)()": "TypeError", "object.__new__(type(a))": "TypeError",
	} {
		wantRaised(t, src, in.Exec(t.Context(), src), raises)
	}
}

func TestGoFunctions(t *testing.T) {
	errDown := errors.New("the database is down")
	var in *Interpreter
	in = open(t, Config{Limits: Limits{Steps: 100_000}, Modules: map[string]Module{"go": {
		"sprint": fmt.Sprint,
		"cut":    strings.Cut,
		"add":    func(a, b int) int { return a + b },
		"fail":   func() error { return errDown },
		"miss":   func() error { return &Exception{Type: "KeyError", Message: "k"} },
		"absent": func() error { return &fs.PathError{Op: "open", Path: "p", Err: fs.ErrNotExist} },
		"crash":  func(int, int) int { panic("boom") },
		"run":    func(ctx context.Context, src string) error { return in.Exec(ctx, src) },
	}}})
	must(t, in.Exec(t.Context(), `
import go
assert go.sprint(1, 2) == '1 2' and go.cut('a=b', '=') == ('a', 'b', True) and go.add(1, 2) == 3
for call, raises in (go.fail, RuntimeError), (go.miss, KeyError), (go.absent, FileNotFoundError), (go.cut, TypeError):
    try: call()
    except raises: pass
    else: assert False, call
go.run('inner = 1')
assert inner == 1`))
	wantRaised(t, "add", in.Exec(t.Context(), "go.add(1, 2**70)"), "OverflowError")
	if err := in.Exec(t.Context(), "go.fail()"); !errors.Is(err, errDown) {
		t.Errorf("got %v, want the Go error", err)
	}
	err := in.Exec(t.Context(), "try: go.crash(1, 2)\nexcept BaseException: pass")
	if e, ok := errors.AsType[*PanicError](err); !ok || e.Value != "boom" {
		t.Errorf("got %v, want the panic", err)
	}
	wantLimit(t, in.Exec(t.Context(), "try: go.run('while 1: pass')\nexcept BaseException: pass"), Steps)
	must(t, in.Exec(t.Context(), "assert inner == 1"))
}

func TestDirectCalls(t *testing.T) {
	in := open(t, Config{Modules: map[string]Module{"go": {
		"upper": strings.ToUpper, "contains": strings.Contains, "sqrt": math.Sqrt, "max": math.Max,
		"first": func(s string) string { return s[:1] },
	}}})
	must(t, in.Exec(t.Context(), `
import go
assert go.upper('a') + go.upper('é') == 'AÉ' and go.contains('ab', 'b') and not go.contains('b', 'ab')
assert go.sqrt(4.0) == go.sqrt(4) == go.max(1.0, 2.0) == 2`))
	for src, raises := range map[string]string{"go.upper(1)": "TypeError", "go.max(1.0)": "TypeError", "go.first('é')": "ValueError"} {
		wantRaised(t, src, in.Exec(t.Context(), src), raises)
	}
}

type meter struct{ total float64 }

func (m *meter) Add(ctx context.Context, name string, by float64, more ...int8) (float64, error) {
	m.total += by * float64(len(name)+len(more))
	return m.total, ctx.Err()
}

func (m meter) Total() float64 { return m.total }

// Some of these go through registers, and some through reflection.
func TestSignatures(t *testing.T) {
	type label string
	m := new(meter)
	in := open(t, Config{Modules: map[string]Module{"go": {
		"nothing": func() {},
		"small": func(a int8, b uint16, negate bool) (int32, error) {
			return map[bool]int32{true: -1, false: 1}[negate] * int32(a) * int32(b), nil
		},
		"named":   func(l label, d time.Duration) label { return l + label(d.String()) },
		"any":     func(values ...any) any { return values },
		"record":  func(r map[string]any) map[string]any { return r },
		"bytes":   bytes.ToUpper,
		"swap":    func(p point) point { return point{p.Y, p.X} },
		"pointer": func(p *point) *point { return p },
		"twice":   func(f func(int) int, n int) int { return f(f(n)) },
		"double":  func(n int) int { return 2 * n },
		"many":    func(a, b, c, d, e string) string { return a + b + c + d + e },
		"single":  func(f float32) float32 { return f },
		"meter":   m,
		"copy":    meter{2},
	}}})
	must(t, in.Exec(t.Context(), `
import go
assert go.nothing() is None and go.small(-3, 60000, True) == 180000 and go.named('é', 10**9) == 'é1s'
assert go.any() == [] and go.any(1, 'é', None, [2.5], {'k': True}) == [1, 'é', None, [2.5], {'k': True}]
assert list(go.record({'b': 1, 'a': {'c': ()}}).items()) == [('a', {'c': []}), ('b', 1)] and go.bytes(b'a') == b'A'
assert go.swap({'x': 1}).y == go.pointer({'x': 1}).x == 1 and go.pointer(None) is None
assert go.twice(go.double, 3) == 12 and go.many(*'abcde') == 'abcde' and go.single(0.5) == 0.5
assert go.meter.add('ab', 1.5, 1, 2) == go.meter.total() == 6 and go.copy.total() == 2 and not hasattr(go.copy, 'add')`))
	for src, raises := range map[string]string{
		"go.small(128, 1, True)": "OverflowError", "go.small(1, 1, 1)": "TypeError", "go.meter.add('a')": "TypeError", "go.meter.add('', 1, 300)": "OverflowError",
	} {
		wantRaised(t, src, in.Exec(t.Context(), src), raises)
	}
	var total func() float64
	if must(t, in.Eval(t.Context(), &total, "go.meter.total")); total() != 6 {
		t.Errorf("the method gives %v", total())
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{"UserID": "user_id", "HTTPCode": "http_code", "UserIDs": "user_ids", "URLsSeen": "urls_seen", "IsOK": "is_ok", "HTTPUsage": "http_usage"} {
		if got := snakeCase(name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestExceptionPassesThroughGo(t *testing.T) {
	in := open(t, Config{})
	must(t, in.Set("each", func(ctx context.Context, f *Object, _ int) error {
		defer f.Release()
		return f.Call(ctx, nil)
	}))
	must(t, in.Exec(t.Context(), `
class Own(Exception): pass
own = Own(1, 2)
def fail(): raise own
try: each(fail, 0)
except Own as e: assert e is own
else: assert False`))
	if wantRaised(t, "each", in.Exec(t.Context(), "each(fail, '')"), "TypeError"); len(in.held.objects) > 0 {
		t.Error("a call that failed to convert its arguments keeps one")
	}
}

type panickyWriter struct{}

func (panickyWriter) Write([]byte) (int, error) { panic("full") }

func TestPanicInAStream(t *testing.T) {
	in := open(t, Config{Stdout: panickyWriter{}})
	err := in.Exec(t.Context(), "def f(): print('a')\ntry: f()\nexcept BaseException: pass")
	if e, ok := errors.AsType[*PanicError](err); !ok || e.Value != "full" {
		t.Errorf("got %v, want the panic", err)
	}
	must(t, in.Exec(t.Context(), "import sys; assert sys._getframe().f_back is None"))
}

func TestObjects(t *testing.T) {
	in, ctx := open(t, Config{}), t.Context()
	var numbers *Object
	var n int
	must(t, in.Eval(ctx, &numbers, "(n for n in range(5, 9))"))
	must(t, in.Exec(ctx, "import gc; gc.collect()"))
	if must(t, in.Call(ctx, &n, "next", numbers)); n != 5 {
		t.Errorf("got %d, want 5", n)
	}
	var running bool
	must(t, numbers.Get(ctx, &running, "gi_running"))
	wantRaised(t, "another's", open(t, Config{}).Set("x", numbers), "ValueError")
	numbers.Release()
	must(t, in.Close())
	for _, err := range []error{numbers.Call(ctx, nil), in.Exec(ctx, "1")} {
		if !errors.Is(err, ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	}
}

func TestStreamsAndClose(t *testing.T) {
	var out, errs bytes.Buffer
	in := open(t, Config{Stdin: strings.NewReader("Ann\n"), Stdout: &out, Stderr: &errs, Env: map[string]string{"K": "v"}})
	must(t, in.Exec(t.Context(), "import sys, os, atexit; print(input(), os.environ['K']); atexit.register(print, 'bye', file=sys.stderr)"))
	if must(t, in.Close()); out.String() != "Ann v\n" || errs.String() != "bye\n" {
		t.Errorf("got %q and %q", &out, &errs)
	}
}

func TestContextStopsACall(t *testing.T) {
	for _, src := range []string{"while True: pass", "import time; time.sleep(1e6)", "7 ** 50_000_000"} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		in := open(t, Config{Limits: Limits{Time: Unlimited, Steps: Unlimited}})
		if err := in.Exec(ctx, src); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", src, err)
		}
		cancel()
	}
}

func TestCloseAtALimitLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	for range 20 {
		in := open(t, Config{Limits: Limits{Steps: 1_000_000}})
		must(t, in.Exec(t.Context(), `
import _bz2, itertools
class Endless:
    def __del__(self): sum(itertools.count())
endless, waiting = Endless(), _bz2.BZ2Decompressor()
waiting.decompress(b'BZh9')`))
		wantLimit(t, in.Close(), Steps)
	}
	for tries := 0; runtime.NumGoroutine() > before+10; tries++ {
		if tries == 500 {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// TestInterpretersRunInParallel means most under -race.
func TestInterpretersRunInParallel(t *testing.T) {
	const count = 1000
	program, err := Compile("shared.py", `
import builtins, json, re, sys, _imp
assert not hasattr(builtins, 'mark') and not hasattr(json, 'mark')
builtins.mark = json.mark = n
_imp._fix_co_filename(sys._getframe().f_code, str(n))
class Own(int): pass
wait()
assert mark == n and [c for c in int.__subclasses__() if c.__name__ == 'Own'] == [Own]
assert sys._getframe().f_code.co_filename == 'shared.py'
assert json.loads(json.dumps(re.findall(r'\w', 'é€a'))) == ['é', 'a']`)
	must(t, err)
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	goroutines, before := runtime.NumGoroutine(), heap()
	var started, done sync.WaitGroup
	started.Add(count)
	for n := range count {
		done.Go(func() {
			arrive := sync.OnceFunc(started.Done)
			defer arrive()
			in, _ := New(Config{Limits: Limits{Time: Unlimited}})
			wait := func() { arrive(); started.Wait() }
			if err := errors.Join(in.Set("n", n), in.Set("wait", wait), in.Run(t.Context(), nil, program), in.Close()); err != nil {
				t.Error(err)
			}
		})
	}
	done.Wait()
	for tries := 0; runtime.NumGoroutine() > goroutines || heap() > before+8<<20; tries++ {
		if tries == 100 {
			t.Fatalf("%d goroutines and %d bytes are left", runtime.NumGoroutine()-goroutines, heap()-before)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
