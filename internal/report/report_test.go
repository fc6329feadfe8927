package report_test

import (
	"strings"
	"testing"

	"github.com/pyc/pyc/internal/report"
	"github.com/pyc/pyc/source"
)

func TestError(t *testing.T) {
	at := func(offset, end int) source.Position {
		return source.Position{Line: 7, Offset: offset, EndLine: 7, EndOffset: end}
	}
	for name, test := range map[string]struct {
		err  source.Error
		want string
	}{
		"bytes":      {source.Error{Text: "é = 日本\n", Position: at(6, 12)}, "    7 | é = 日本\n      |     ^^^^\n"},
		"characters": {source.Error{Text: "é = 日本", Position: at(5, 6), InCharacters: true}, "    7 | é = 日本\n      |     ^^\n"},
		"controls":   {source.Error{Text: "\t\x1b[2J\xff\u202e x", Position: at(11, 0)}, `    7 |     \x1b[2J\xff\u202e x` + "\n      | " + strings.Repeat(" ", 22) + "^\n"},
		"past end":   {source.Error{Text: "if x", Position: at(99, 0), Note: "a\nb"}, "    7 | if x\n      |     ^\nnote: a\\x0ab\n"},
		"long line":  {source.Error{Text: strings.Repeat("x", 1e6), Position: at(5e5, 0)}, "    7 | ..." + strings.Repeat("x", 200) + "...\n      | " + strings.Repeat(" ", 103) + "^\n"},
	} {
		var out strings.Builder
		test.err.Filename = "a\x07.py"
		report.New(&out).Error(&test.err)
		if heading, got, _ := strings.Cut(out.String(), "\n"); got != test.want || !strings.HasPrefix(heading, `a\x07.py:7:`) {
			t.Errorf("%s: got\n%swant\n%s", name, out.String(), test.want)
		}
	}
}
