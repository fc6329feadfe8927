package pyc_test

// Snapshots of every stage, one construct to a file. Run "go test -run Stages -update ."
// to refresh them, and read the diff. They record what pyc does, so that a change
// shows where it acts; internal/conform checks that CPython does the same.

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/tokenize"
)

var update = flag.Bool("update", false, "rewrite the snapshots in testdata/stages")

const sourceName = "source.py"

// A stage prints what one step of the compiler makes of a source.
type stage struct {
	name  string
	print func(out *bytes.Buffer, src []byte, t *target.Target) error
}

var stages = []stage{
	{"tokens", printTokens},
	{"ast", printTree},
	{"scopes", printScopes},
	{"emitted", printInstructions(func(stages []view.Stage) view.Stage { return stages[0] })},
	{"optimized", printInstructions(func(stages []view.Stage) view.Stage { return stages[len(stages)-1] })},
}

func TestStages(t *testing.T) {
	paths, _ := filepath.Glob("testdata/stages/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no snapshots")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			archive := txtar.Parse(want)
			archive.Files = append(archive.Files[:1], snapshot(t, archive.Files[0].Data)...)
			got := txtar.Format(archive)
			if *update {
				if err := os.WriteFile(path, got, 0o600); err != nil {
					t.Fatal(err)
				}
			} else if difference := udiff.Unified(path, "now", string(want), string(got)); difference != "" {
				t.Error(difference)
			}
		})
	}
}

// snapshot returns a file for each stage and each run of targets that agree on
// it, and then the listing for the default target or the first after it that can.
func snapshot(t *testing.T, src []byte) []txtar.File {
	var refusals, listings sections
	var accepting []*target.Target
	pastDefault := false
	for _, version := range target.All() {
		pastDefault = pastDefault || version == target.Default()
		c, err := pyc.Compile(sourceName, src, pyc.Options{Target: version})
		if err != nil {
			refusals.add("error", version, []byte(err.Error()+"\n"))
			continue
		}
		accepting = append(accepting, version)
		if pastDefault && listings.files == nil {
			var out bytes.Buffer
			if err := listing.Write(&out, c, listing.Options{}); err != nil {
				t.Fatal(err)
			}
			listings.add("listing", version, out.Bytes())
		}
	}
	files := refusals.files
	for _, s := range stages {
		var printed sections
		for _, version := range accepting {
			var out bytes.Buffer
			if err := s.print(&out, src, version); err != nil {
				t.Fatal(err)
			}
			printed.add(s.name, version, out.Bytes())
		}
		files = append(files, printed.files...)
	}
	return append(files, listings.files...)
}

// sections merges equal files of neighbouring targets, under a name such as "ast 3.10-3.12".
type sections struct{ files []txtar.File }

func (s *sections) add(name string, t *target.Target, data []byte) {
	if n := len(s.files); n > 0 && bytes.Equal(s.files[n-1].Data, data) {
		first, _, _ := strings.Cut(s.files[n-1].Name, "-")
		s.files[n-1].Name = first + "-" + t.Name
		return
	}
	s.files = append(s.files, txtar.File{Name: name + " " + t.Name, Data: data})
}

// printTokens prints a line for each logical line. An operator stands for itself.
func printTokens(out *bytes.Buffer, src []byte, t *target.Target) error {
	tokens, err := tokenize.File(sourceName, src, t)
	for _, token := range tokens[min(1, len(tokens)):] {
		switch {
		case token.Type == "NEWLINE", token.Type == "ENDMARKER":
			fmt.Fprintln(out, token.Type)
		case token.Type == "OP":
			fmt.Fprint(out, token.Text, " ")
		case strings.TrimSpace(token.Text) == "":
			fmt.Fprint(out, token.Type, " ")
		default:
			fmt.Fprintf(out, "%s(%s) ", token.Type, token.Text)
		}
	}
	return err
}

// printTree dumps every target's tree in the newest one's style, so that only real differences show.
func printTree(out *bytes.Buffer, src []byte, t *target.Target) error {
	file, err := parser.Parse(sourceName, src, parser.Options{Target: t})
	if err == nil {
		all := target.All()
		fmt.Fprintln(out, ast.Dump(file.Root, ast.DumpOptions{Target: all[len(all)-1], Indent: 1, Lines: true}))
	}
	return err
}

func printScopes(out *bytes.Buffer, src []byte, t *target.Target) error {
	program, err := view.Compile(sourceName, src, pyc.Options{Target: t})
	if err != nil {
		return err
	}
	return view.WriteScopes(out, program.Scopes())
}

// printInstructions prints one stage of each code object. The instructions that
// share a block, a source line and a handler share a line.
func printInstructions(choose func([]view.Stage) view.Stage) func(*bytes.Buffer, []byte, *target.Target) error {
	return func(out *bytes.Buffer, src []byte, t *target.Target) error {
		histories, err := view.Passes(sourceName, src, pyc.Options{Target: t})
		for _, history := range histories {
			fmt.Fprint(out, history.Name, ":")
			for _, block := range choose(history.Stages).Blocks {
				printBlock(out, block)
			}
			fmt.Fprintln(out)
		}
		return err
	}
}

func printBlock(out *bytes.Buffer, block view.StageBlock) {
	label, previous := "", ""
	if block.IsTarget {
		label = block.Label + ":"
	}
	if len(block.Steps) == 0 {
		fmt.Fprintf(out, "\n%5s", label)
	}
	for _, step := range block.Steps {
		place := fmt.Sprintf("%2s", step.Place())
		if step.Handler != "" {
			place += " [except " + step.Handler + "]"
		}
		if place == previous {
			out.WriteString(";")
		} else {
			fmt.Fprintf(out, "\n%5s %s", label, place)
		}
		out.WriteString(strings.TrimRight(" "+step.Name+" "+step.Operand, " "))
		label, previous = "", place
	}
}
