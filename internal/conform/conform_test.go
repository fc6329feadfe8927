package conform_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pyc/pyc/internal/conform"
	"github.com/pyc/pyc/internal/pygen"
)

var (
	programs  = flag.Uint64("programs", 500, "how many programs to generate for each target")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first generated program")
	tolerated = flag.Int("failures", 5, "stop a test after this many differences")
	folder    = flag.String("folder", "", "also compare the files in this folder")
)

const levels = 3

// A pair is pyc and one CPython.
type pair struct {
	*testing.T
	python   *conform.CPython
	failures int
}

// forEachPython runs test beside each interpreter in PYC_PYTHONS.
func forEachPython(t *testing.T, test func(*pair)) {
	paths := filepath.SplitList(os.Getenv("PYC_PYTHONS"))
	if len(paths) == 0 {
		t.Skip("skipped the comparison with CPython: PYC_PYTHONS names no interpreter")
	}
	for _, path := range paths {
		python, err := conform.Start(path, t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			if err := python.Close(); err != nil {
				t.Error(err)
			}
		})
		t.Run(python.Target.Name, func(t *testing.T) {
			t.Parallel()
			test(&pair{T: t, python: python})
		})
	}
}

func (p *pair) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// compare returns the difference over a file, and whether CPython compiles it.
func (p *pair) compare(path string, level int) (difference string, valid bool) {
	src, err := os.ReadFile(path)
	p.check(err)
	want, err := p.python.Compile(path, level)
	p.check(err)
	return conform.Difference(want, conform.Compile(p.python.Target, path, src, level)), want.Pyc != nil
}

func (p *pair) fail(format string, args ...any) {
	p.Helper()
	p.Errorf(format, args...)
	if p.failures++; p.failures >= *tolerated {
		p.FailNow()
	}
}

func (p *pair) compareTree(root string) {
	files := 0
	p.check(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(path, ".py") {
			files++
			for level := range levels {
				if difference, _ := p.compare(path, level); difference != "" {
					p.fail("%s, level %d: %s", path, level, difference)
					break
				}
			}
		}
		return err
	}))
	if p.Logf("compared %d files", files); files == 0 {
		p.Errorf("no Python files in %s", root)
	}
}

// TestOwnFiles covers every Python file in the project, valid or not.
func TestOwnFiles(t *testing.T) {
	forEachPython(t, func(p *pair) { p.compareTree("../..") })
}

func TestStandardLibrary(t *testing.T) {
	forEachPython(t, func(p *pair) { p.compareTree(p.python.Library) })
}

func TestFolder(t *testing.T) {
	if *folder == "" {
		t.Skip("skipped: no -folder")
	}
	forEachPython(t, func(p *pair) { p.compareTree(*folder) })
}

func TestGeneratedPrograms(t *testing.T) {
	forEachPython(t, func(p *pair) {
		path, refused := filepath.Join(p.TempDir(), "generated.py"), uint64(0)
		for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
			level := int(seed % levels)
			try := func(program pygen.Program) (string, bool) {
				p.check(os.WriteFile(path, []byte(program.Text), 0o600))
				return p.compare(path, level)
			}
			program := pygen.Generate(p.python.Target, seed)
			difference, valid := try(program)
			if !valid {
				refused++
			}
			if difference != "" {
				program = program.Shrink(func(smaller pygen.Program) bool {
					difference, stillValid := try(smaller)
					return difference != "" && stillValid == valid
				})
				difference, _ = try(program)
				p.fail("seed %d, level %d: %s\n%s", seed, level, difference, program.Text)
			}
		}
		if refused > *programs/10 {
			p.Errorf("CPython refuses %d of %d generated programs", refused, *programs)
		}
	})
}

// TestMistakes drops, swaps or adds a token in each generated program. One in a
// hundred may differ: some of CPython's reports depend on its parser's caches.
func TestMistakes(t *testing.T) {
	forEachPython(t, func(p *pair) {
		path := filepath.Join(p.TempDir(), "mistaken.py")
		var differences []string
		for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
			p.check(os.WriteFile(path, []byte(pygen.Mistake(pygen.Generate(p.python.Target, seed).Text, seed)), 0o600))
			if difference, _ := p.compare(path, 0); difference != "" {
				differences = append(differences, fmt.Sprintf("seed %d: %s", seed, difference))
			}
		}
		if p.Log(strings.Join(differences, "\n")); uint64(len(differences)) > *programs/100 {
			p.Errorf("%d of %d differ", len(differences), *programs)
		}
	})
}
