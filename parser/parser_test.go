package parser

import (
	"errors"
	"strings"
	"testing"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

func lookup(t testing.TB, name string) *target.Target {
	t.Helper()
	version, err := target.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return version
}

func mustFail(t *testing.T, src string, opts Options) *source.Error {
	t.Helper()
	_, err := Parse("test.py", []byte(src), opts)
	e, ok := errors.AsType[*source.Error](err)
	if !ok {
		t.Fatalf("%.80q: got %v, want an error", src, err)
	}
	return e
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		name, src string
		opts      Options
		want      string // a dump, or a message
	}{
		{"eval", "a,\n\n", Options{Mode: Eval}, "Expression(body=Tuple(elts=[Name(id='a', ctx=Load())], ctx=Load()))"},
		{"eval of a statement", "a = 1", Options{Mode: Eval}, "invalid syntax"},
		{"eval of a star", "*a,", Options{Mode: Eval}, "invalid syntax"},
		{"eval of an indent", " a", Options{Mode: Eval}, "unexpected indent"},
		{"single", "pass; pass\n# more\n", Options{Mode: Single}, "Interactive(body=[Pass(), Pass()])"},
		{"single of two lines", "a\nb\n", Options{Mode: Single}, "multiple statements found while compiling a single statement"},
		{"single after a block", "if a: b\nc\n", Options{Mode: Single}, "invalid syntax"},
		{"function type", "(*a) -> None", Options{Mode: FuncType}, "FunctionType(argtypes=[Name(id='a', ctx=Load())], returns=Constant(value=None))"},
		{"decoded", "# coding: latin-1\n'é'", Options{Decoded: true}, "Module(body=[Expr(value=Constant(value='é'))])"},
		{"no digit limit", strings.Repeat("1", 5000) + " +", Options{MaxDigits: -1}, "invalid syntax"},
		{"digit limit", "1234", Options{MaxDigits: 3}, "Exceeds the limit (3 digits) for integer string conversion: value has 4 digits; " +
			"use sys.set_int_max_str_digits() to increase the limit - Consider hexadecimal for huge integer literals to avoid decimal conversion limits."},
		{
			"type comments", "def f(a, # type: A\n):\n  # type: F\n  pass # type: ignore[x]\n", Options{TypeComments: true},
			"Module(body=[FunctionDef(name='f', args=arguments(args=[arg(arg='a', type_comment='A')]), body=[Pass()], type_comment='F')], " +
				"type_ignores=[TypeIgnore(lineno=4, tag='[x]')])",
		},
		{"name for a constant", "Ｎｏｎｅ = 1", Options{}, "identifier field can't represent 'None' constant"},
		{"misplaced type comment", "pass # type: int\n", Options{TypeComments: true}, "invalid syntax"},
	} {
		var got string
		file, err := Parse("test.py", []byte(c.src), c.opts)
		if e, ok := errors.AsType[*source.Error](err); ok {
			got = e.Message
		} else {
			got = ast.Dump(file.Root, ast.DumpOptions{})
		}
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestErrorHasFileAndLine(t *testing.T) {
	err := mustFail(t, "# coding: latin-1\r\n\xe9 = = 1\r\n", Options{})
	if err.Filename != "test.py" || err.Text != "é = = 1" || !err.InCharacters || err.Offset != 5 {
		t.Errorf("got %+v", *err)
	}
	if got := Line([]byte("# coding: latin-1\r\xe9\r"), 2, Options{}); got != "é" {
		t.Errorf("Line = %q", got)
	}
}

func TestNotes(t *testing.T) {
	for _, c := range []struct{ src, target, want string }{
		{"try: a\nexcept* b: c\n", "3.10", "needs Python 3.11 or later"},
		{`f"{"a"}"`, "3.11", "needs Python 3.12 or later"},
		{"type X[T = int] = T\n", "3.10", "needs Python 3.13 or later"},
		{`t"a"`, "3.13", "needs Python 3.14 or later"},
		{"lazy import a\n", "3.14", "needs Python 3.15 or later"},
		{"\xff\xfea\x00", "3.13", "UTF-16"},
		{"a\x00=\x00", "3.10", "UTF-16"},
		{"'caf\xe9'", "3.13", "not valid UTF-8"},
		{"'caf\xe9'", "3.14", "not valid UTF-8"},
		{"# coding: ascii\n'é'", "3.13", "line 1 says that the file is in ascii"},
		{"a b\n", "3.10", ""},
	} {
		note := mustFail(t, c.src, Options{Target: lookup(t, c.target)}).Note
		if !strings.Contains(note, c.want) || c.want == "" && note != "" {
			t.Errorf("%q on %s: note is %q, want %q", c.src, c.target, note, c.want)
		}
	}
}

func TestWarningsComeOnceAndInOrder(t *testing.T) {
	var lines []int
	record := func(w source.Warning) error {
		lines = append(lines, w.Line)
		return nil
	}
	// The with statement is parsed twice, and so is everything before an error.
	_ = mustFail(t, "with ('\\d').a: pass\n1if a else b\n'\\d'\na b\n", Options{Warn: record})
	if len(lines) != 3 || lines[0] != 1 || lines[1] != 2 || lines[2] != 3 {
		t.Errorf("warnings on lines %v", lines)
	}
}

func TestWarningHandlerCanStop(t *testing.T) {
	stop := errors.New("stop")
	if _, err := Parse("test.py", []byte(`"\d"`), Options{Warn: func(source.Warning) error { return stop }}); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func TestIncomplete(t *testing.T) {
	for src, want := range map[string]bool{
		"": false, "# comment": false, "a = 1": false, "a b": false, "a +": false, "'a": false, "a)": false,
		"f(a,": true, "f(a,\n": true, "f(a b": false, "'''a": true, "f'''{a": true, "'a\\": true, "a + \\": true,
		"if a:": true, "if a:\n": false, "if a: b": true, "if a:\n  b": true, "if a:\n  b\n": false, "if a:\n  b\n  ": false,
		"if a:\n  b\nelse:": true, "try:\n  a": true, "@a": true, "if a:\nb": false, "def f():\n  '''a\n": true,
	} {
		if got := Incomplete([]byte(src), Options{}); got != want {
			t.Errorf("Incomplete(%q) = %v", src, got)
		}
	}
}

func TestUnfinished(t *testing.T) {
	for _, c := range []struct {
		src  string
		mode Mode
		want bool
	}{
		{"if a:\n", Single, true}, {"if a: b", Single, true}, {"if a: b\n", Single, false}, {"if a: b\n ", Single, true},
		{"if a:\n", Exec, true}, {"if a: b", Exec, false}, {"", Eval, true}, {"(a", Eval, true}, {"a", Eval, false},
	} {
		if got := Unfinished([]byte(c.src), Options{Mode: c.mode}); got != c.want {
			t.Errorf("Unfinished(%q) in mode %d = %v", c.src, c.mode, got)
		}
	}
}

func TestStringsOutliveTheArena(t *testing.T) {
	src, opts := []byte(`name = "plain", "a\tb"`), Options{Arena: new(Arena)}
	file, err := Parse("first.py", src, opts)
	if err != nil {
		t.Fatal(err)
	}
	assign := file.Root.(*ast.Module).Body[0].(*ast.Assign)
	name, items := assign.Targets[0].(*ast.Name).ID.Text, assign.Value.(*ast.Tuple).Elts
	plain, escaped := items[0].(*ast.Constant).Value, items[1].(*ast.Constant).Value
	copy(src, `zzzz = "zzzzz", "z\nz"`)
	if _, err := Parse("second.py", src, opts); err != nil {
		t.Fatal(err)
	}
	if name != "name" || plain != code.Str("plain") || escaped != code.Str("a\tb") {
		t.Errorf("got %q, %q, %q", name, plain, escaped)
	}
}

func TestErrorsOutliveABorrowedSource(t *testing.T) {
	src := []byte("a = 'b' c\n")
	_, err := Parse("test.py", src, Options{BorrowSource: true})
	clear(src)
	if e, ok := errors.AsType[*source.Error](err); !ok || e.Text != "a = 'b' c" {
		t.Errorf("got %#v", err)
	}
}

// benchmarkSource repeats the recorded cases that the default target accepts.
func benchmarkSource(b *testing.B) []byte {
	var src strings.Builder
	for _, c := range recordedCases(b) {
		if _, err := Parse("", []byte(c.src), Options{Decoded: true}); err == nil && !strings.Contains(c.src, "barry") {
			src.WriteString(c.src + "\n")
		}
	}
	return []byte(strings.Repeat(src.String(), 20))
}

func BenchmarkParse(b *testing.B) {
	src, opts := benchmarkSource(b), Options{Arena: new(Arena)}
	b.SetBytes(int64(len(src)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse("bench.py", src, opts); err != nil {
			b.Fatal(err)
		}
	}
}
