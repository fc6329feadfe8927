package assemble_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
)

// TestSkippedPassesHaveNothingToDo compiles functions so small that most traits
// are absent, or come only from an earlier pass.
func TestSkippedPassesHaveNothingToDo(t *testing.T) {
	values := []string{"a", "g", "0", "1", "(1,\n2)", "-\\\n1", "not g", "g is None", "1 or g", "0 and g", "g if 1 else a", "(yield)", "[b for b in g]"}
	statements := []string{
		"@", "return @", "a = a = @", "a, b = @, a", "del a; @", "assert @", "return lambda: (a, @)", "if @: pass", "if @: g()\n return a",
		"while @: pass", "while @: break", "for a in @: return", "with @: pass", "try: @\n finally: a", "try: @\n except g as a: pass",
	}
	compile := func(t *testing.T, version *target.Target, src string) *code.Code {
		t.Helper()
		c, err := pyc.Compile("f.py", []byte(src), pyc.Options{Target: version})
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	for _, version := range target.All() {
		for _, statement := range statements {
			t.Run(version.String()+" "+statement, func(t *testing.T) {
				var text strings.Builder
				for _, value := range values {
					text.WriteString("def f(a):\n " + strings.Replace(statement, "@", value, 1) + "\n")
				}
				src := text.String()
				got := compile(t, version, src)
				assemble.SkipNoPass(t)
				if want := compile(t, version, src); !reflect.DeepEqual(got, want) {
					t.Errorf("a pass that was skipped changes the code of:\n%s", src)
				}
			})
		}
	}
}
