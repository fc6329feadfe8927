package conform_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/conform"
)

var record = flag.Bool("record", false, "rewrite testdata from the interpreters in PYC_PYTHONS")

const casesFolder = "../../testdata/cases"

// cases returns the sources by name: the files of the folders, and the parts of corners.txt.
func cases(t *testing.T) map[string][]byte {
	sources := map[string][]byte{}
	paths, err := filepath.Glob(casesFolder + "/*/*.py")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range append(paths, casesFolder+"/corners.txt") {
		if sources[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			t.Fatal(err)
		}
	}
	line := 1
	for part := range strings.SplitSeq(string(sources["corners.txt"]), "##\n") {
		sources[fmt.Sprintf("corners.txt:%04d", line)] = []byte(part)
		line += strings.Count(part, "\n") + 1
	}
	delete(sources, "corners.txt")
	return sources
}

// A recording is what CPython made of one case at each level, without repeats at the end.
type recording struct {
	Case   string
	Levels []conform.Summary
}

func recordingPath(t *target.Target) string { return filepath.Join("testdata", t.Name+".jsonl") }

// TestRecorded needs no CPython: it compares with what each one gave for our cases.
func TestRecorded(t *testing.T) {
	sources := cases(t)
	if *record {
		t.Run("record", func(t *testing.T) { forEachPython(t, func(p *pair) { p.record(sources) }) })
	}
	for _, version := range target.All() {
		t.Run(version.Name, func(t *testing.T) {
			text, err := os.ReadFile(recordingPath(version))
			if err != nil {
				t.Fatal(err)
			}
			if recorded := strings.Count(string(text), "\n"); recorded != len(sources) {
				t.Fatalf("%d of %d cases are recorded: run with -record", recorded, len(sources))
			}
			for line := range strings.Lines(string(text)) {
				var want recording
				if err := json.Unmarshal([]byte(line), &want); err != nil {
					t.Fatal(err)
				}
				for level := range levels {
					got := conform.Compile(version, "case.py", sources[want.Case], level)
					if difference := want.Levels[min(level, len(want.Levels)-1)].Difference(got); difference != "" {
						t.Errorf("%s, level %d: %s", want.Case, level, difference)
					}
				}
			}
		})
	}
}

func (p *pair) record(sources map[string][]byte) {
	var text []byte
	path := filepath.Join(p.TempDir(), "case.py")
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		p.check(os.WriteFile(path, sources[name], 0o600))
		r := recording{Case: name}
		for level := range levels {
			outcome, err := p.python.Compile(path, level)
			p.check(err)
			r.Levels = append(r.Levels, conform.Summarize(outcome))
		}
		for n := len(r.Levels); n > 1 && r.Levels[n-1].Equal(r.Levels[n-2]); n-- {
			r.Levels = r.Levels[:n-1]
		}
		line, err := json.Marshal(r)
		p.check(err)
		text = append(append(text, strings.ReplaceAll(string(line), path, "case.py")...), '\n')
	}
	p.check(os.WriteFile(recordingPath(p.python.Target), text, 0o600))
}
