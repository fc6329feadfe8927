package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
)

func TestEachFileOfABatchGetsItsOwnContentsAndErrors(t *testing.T) {
	const blocked, broken = 7, 8
	root, options := makeTree(t)
	options.Workers = 1
	// Some fill a batch together, and some outgrow its buffer alone.
	textOf := func(i int) string {
		return strings.Repeat(string(rune('a'+i%26)), [...]int{2, 9, maxKept / 5, 3, maxKept + 1}[i%5])
	}
	sourceOf := func(i int) string { return filepath.Join(root, fmt.Sprintf("m%02d.py", i)) }
	outputOf := func(i, level int) string { return options.outputPath(sourceOf(i), target.Default(), level) }
	for i := range treeSize {
		src := fmt.Sprintf("x = %q\n", textOf(i))
		if i == broken {
			src = "x ="
		}
		if err := os.WriteFile(sourceOf(i), []byte(src), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.MkdirAll(outputOf(blocked, 0), 0o777); err != nil {
		t.Fatal(err)
	}
	var failed []string
	if _, err := Run(t.Context(), []string{root}, options, func(r Result) {
		if r.Status == Failed {
			failed = append(failed, r.Path)
		}
	}); err != nil || !slices.Equal(failed, []string{sourceOf(blocked), sourceOf(broken)}) {
		t.Errorf("%v failed: %v", failed, err)
	}
	for i := range treeSize {
		data, err := os.ReadFile(outputOf(i, 1))
		if i == blocked || i == broken {
			if err == nil {
				t.Errorf("%s has a later level, though its first failed", sourceOf(i))
			}
		} else if _, c, err := marshal.ReadFile(data); err != nil || c.Consts[0] != code.Str(textOf(i)) {
			t.Errorf("%s has the wrong contents: %v", outputOf(i, 1), err)
		}
	}
}
