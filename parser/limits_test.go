package parser

import (
	"runtime"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// chains make a tree that is about n levels deep.
var chains = map[string]func(n int) string{
	"sum":         func(n int) string { return "a" + strings.Repeat("+a", n) },
	"attribute":   func(n int) string { return "a" + strings.Repeat(".a", n) },
	"call":        func(n int) string { return "a" + strings.Repeat("()", n) },
	"power":       func(n int) string { return "a" + strings.Repeat("**a", n) },
	"negation":    func(n int) string { return strings.Repeat("-", n) + "a" },
	"not":         func(n int) string { return strings.Repeat("not ", n) + "a" },
	"conditional": func(n int) string { return strings.Repeat("a if a else ", n) + "a" },
	"lambda":      func(n int) string { return strings.Repeat("lambda:", n) + "a" },
	"default":     func(n int) string { return strings.Repeat("lambda a=", n/2) + "a" + strings.Repeat(":a", n/2) },
	"elif":        func(n int) string { return "if a:a\n" + strings.Repeat("elif a:a\n", n) },
	"field":       func(n int) string { return "f'{a" + strings.Repeat("+a", n) + "}'" },
	"sums in brackets": func(n int) string {
		return strings.Repeat("(", 100) + "a" + strings.Repeat(strings.Repeat("+a", n/100)+")", 100)
	},
}

func TestDepthLimit(t *testing.T) {
	opts := Options{Target: target.All()[0], Arena: new(Arena)}
	for name, chain := range chains {
		t.Run(name, func(t *testing.T) {
			if _, err := Parse("deep.py", []byte(chain(50_000)), opts); err != nil {
				t.Errorf("refused: %v", err)
			}
			if err := mustFail(t, chain(MaxDepth+100), opts); err.Class != source.RecursionError || len(err.Error()) > 100 {
				t.Errorf("got %.200v", err)
			}
		})
	}
}

func TestSizeLimits(t *testing.T) {
	if err := mustFail(t, strings.Repeat("a\n", MaxTokens/2+100), Options{}); err.Class != source.MemoryError {
		t.Errorf("got %.200v", err)
	}
	if _, err := Parse("huge.py", make([]byte, MaxSize+1), Options{}); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
		t.Errorf("got %v", err)
	}
}

func TestTooManyTokensTakeNoMemory(t *testing.T) {
	src := []byte("[" + strings.Repeat("(a),", MaxTokens/4) + "]\n")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Parse("huge.py", src, Options{BorrowSource: true})
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; err == nil || taken > uint64(len(src)) {
		t.Errorf("took %d bytes, and gave %v", taken, err)
	}
}

// The tokens of a large source are counted first, by a scan that forgets most of them.
func TestLargeSourceKeepsItsBrackets(t *testing.T) {
	items := strings.Repeat("(f'{a_long_name_for_few_tokens}', [1]),\n", 60_000)
	if _, err := Parse("large.py", []byte("[{\n"+items+"}]\n"), Options{}); err != nil {
		t.Error(err)
	}
	const want = "closing parenthesis ']' does not match opening parenthesis '{' on line 1"
	if err := mustFail(t, "[{\n"+items+"]\n", Options{}); err.Message != want {
		t.Errorf("got %v", err)
	}
}

func TestCPythonLimits(t *testing.T) {
	blocks := func(n int) (src string) {
		for i := range n {
			src += strings.Repeat(" ", i) + "if a:\n"
		}
		return src + strings.Repeat(" ", n) + "a\n"
	}
	for _, c := range []struct {
		nest    func(n int) string
		limit   int
		message string
	}{
		{func(n int) string { return strings.Repeat("(", n) + strings.Repeat(")", n) }, 200, "too many nested parentheses"},
		{func(n int) string { return strings.Repeat("f'{", n) + "a" + strings.Repeat("}'", n) }, 149, "too many nested f-strings"},
		{blocks, 99, "too many levels of indentation"},
	} {
		if _, err := Parse("nested.py", []byte(c.nest(c.limit)), Options{}); err != nil {
			t.Errorf("refused at the limit: %v", err)
		}
		if err := mustFail(t, c.nest(c.limit+1), Options{}); err.Message != c.message {
			t.Errorf("got %q, want %q", err.Message, c.message)
		}
	}
}

// Work that doubled with each bracket would never end, and work that ran out of
// fuel would not find the mistake.
func TestMistakeInsideManyBrackets(t *testing.T) {
	const depth = 90
	for _, pair := range [][2]string{
		{"f(", ")"}, {"f(a, b=", ")"}, {"f(*", ")"}, {"(", ",)"}, {"(*", ",)"}, {"[", "]"}, {"[*", "]"}, {"a[", "]"}, {"{", "}"},
		{"{**", "}"}, {"{a: ", "}"}, {"(a or b + ", ")"}, {"(a if ", " else b)"}, {"[a for a in ", "]"}, {"[a for a[", "] in b]"},
		{"(lambda a=", ": a)"},
	} {
		for _, version := range target.All() {
			src := strings.Repeat(pair[0], depth) + "[1 2]" + strings.Repeat(pair[1], depth)
			if err := mustFail(t, src, Options{Target: version}); err.Message == "invalid syntax" {
				t.Errorf("%s…%s on %s: the mistake is not named", pair[0], pair[1], version)
			}
		}
	}
}

// Work that doubled with each bracket would never end.
func TestValidNestingIsLinear(t *testing.T) {
	const depth = 90
	for _, pair := range [][2]string{{"(*", " for a in b)"}, {"(*", " or a for a in b)"}, {"{**", " for a in b}"}, {"{**", " or a for a in b}"}} {
		src := strings.Repeat(pair[0], depth) + "a" + strings.Repeat(pair[1], depth)
		if _, err := Parse("nested.py", []byte(src), Options{Target: lookup(t, "3.15")}); err != nil {
			t.Errorf("%s…%s: %v", pair[0], pair[1], err)
		}
	}
}
