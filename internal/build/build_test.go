package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pyc/pyc/code/marshal"
)

const treeSize = 60

func makeTree(t *testing.T) (root string, options *Options) {
	root, options = t.TempDir(), &Options{Workers: 4, Force: true, Levels: []int{0, 1}, HardlinkDupes: true}
	for i := range treeSize {
		if err := os.WriteFile(filepath.Join(root, fmt.Sprintf("m%02d.py", i)), fmt.Appendf(nil, "x = %d\n", i), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := options.Check(); err != nil {
		t.Fatal(err)
	}
	return root, options
}

// checkCache checks that the cache holds n whole files and nothing else.
func checkCache(t *testing.T, root string, n int) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(root, cacheFolder))
	if err != nil || len(entries) != n {
		t.Fatalf("%d files, want %d: %v", len(entries), n, err)
	}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(root, cacheFolder, entry.Name()))
		if _, _, err := marshal.ReadFile(data); err != nil {
			t.Errorf("%s: %v", entry.Name(), err)
		}
	}
}

func TestBuildsAtOnce(t *testing.T) {
	root, options := makeTree(t)
	var builds sync.WaitGroup
	for range 3 {
		builds.Go(func() {
			var order []string
			summary, err := Run(t.Context(), []string{root}, options, func(r Result) { order = append(order, r.Path) })
			if err != nil || summary.Compiled != treeSize || !slices.IsSorted(order) {
				t.Errorf("%+v, %v, in the order %v", summary, err, order)
			}
		})
	}
	builds.Wait()
	checkCache(t, root, 2*treeSize)
}

func TestInterruptionLeavesWholeFiles(t *testing.T) {
	root, options := makeTree(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	summary, err := Run(ctx, []string{root}, options, func(Result) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	checkCache(t, root, 2*summary.Compiled)
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	root, full := t.TempDir(), errors.New("no space left")
	err := newReplacer().replace(filepath.Join(root, cacheFolder, "a.pyc"), nil, func(temporary string) error {
		if err := os.WriteFile(temporary, []byte("half"), 0o644); err != nil {
			return err
		}
		return full
	})
	if _, statErr := os.Stat(filepath.Join(root, cacheFolder)); !errors.Is(err, full) || !errors.Is(statErr, fs.ErrNotExist) {
		t.Errorf("got %v, and for the folder %v", err, statErr)
	}
}

func TestProgressBar(t *testing.T) {
	var out strings.Builder
	bar, now := progressBar{out: &out, total: 3}, time.Now()
	bar.advance(now)
	bar.advance(now) // too soon to draw again
	bar.clear()
	line := "[==========                    ] 1/3"
	if want := "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
}

func TestDecodePath(t *testing.T) {
	if got := DecodePath("é\xff.py"); got != "é\xed\xb3\xbf.py" {
		t.Errorf("got %q", got)
	}
}
