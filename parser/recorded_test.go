package parser

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// A recordedCase is a source and what each CPython made of it. See testdata/record.py.
type recordedCase struct {
	place string
	src   string
	want  map[string]string // by target
}

func recordedCases(t testing.TB) []recordedCase {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.cases")
	var cases []recordedCase
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(data), "\n") {
			switch head, rest, _ := strings.Cut(line, " "); head {
			case "", "#":
			case ">>>":
				src, err := strconv.Unquote(rest)
				if err != nil {
					t.Fatalf("%s:%d: %v", path, i+1, err)
				}
				cases = append(cases, recordedCase{fmt.Sprintf("%s:%d", path, i+1), src, map[string]string{}})
			default:
				for name := range strings.SplitSeq(head, ",") {
					cases[len(cases)-1].want[name] = rest
				}
			}
		}
	}
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	return cases
}

var dumpedPosition = regexp.MustCompile(`lineno=(\d+), col_offset=(\d+), end_lineno=(\d+), end_col_offset=(\d+)`)

// outcome describes a parse as record.py does.
func outcome(src string, opts Options) string {
	var warnings []string
	opts.Warn = func(w source.Warning) error {
		warnings = append(warnings, fmt.Sprintf(" [%s %d %s]", w.Class, w.Line, w.Message))
		return nil
	}
	file, err := Parse("case.py", []byte(src), opts)
	if e, ok := errors.AsType[*source.Error](err); ok {
		text := fmt.Sprintf("%s: %s", e.Class, e.Message)
		if e.Line > 0 {
			text += fmt.Sprintf(" %d:%d", e.Line, e.Offset)
			if e.EndLine > 0 && e.EndOffset > 0 {
				text += fmt.Sprintf("-%d:%d", e.EndLine, e.EndOffset)
			}
		}
		return text
	}
	var dumps []string
	for _, stmt := range file.Root.(*ast.Module).Body {
		dumps = append(dumps, ast.Dump(stmt, ast.DumpOptions{Target: opts.Target, Attributes: true}))
	}
	slices.Sort(warnings)
	return dumpedPosition.ReplaceAllString(strings.Join(dumps, "; "), "$1:$2-$3:$4") + strings.Join(slices.Compact(warnings), "")
}

func TestRecordedCases(t *testing.T) {
	cases := recordedCases(t)
	for _, version := range target.All() {
		t.Run(version.Name, func(t *testing.T) {
			for _, arena := range []*Arena{nil, new(Arena)} {
				for _, c := range cases {
					if got, want := outcome(c.src, Options{Target: version, Arena: arena}), c.want[version.Name]; got != want {
						t.Errorf("%s: %q\n got %s\nwant %s", c.place, c.src, got, want)
					}
				}
			}
		})
	}
}
