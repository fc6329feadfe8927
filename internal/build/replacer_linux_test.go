package build

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// TestRebuildKeepsOnlyWhatWouldComeOutTheSame changes a .pyc in each way, and builds again.
func TestRebuildKeepsOnlyWhatWouldComeOutTheSame(t *testing.T) {
	for name, change := range map[string]func(path string, data []byte) error{
		"nothing": func(string, []byte) error { return nil },
		"mode":    func(path string, _ []byte) error { return os.Chmod(path, 0o777) },
		"links":   func(path string, _ []byte) error { return os.Link(path, path+".other") },
		"a byte": func(path string, data []byte) error {
			return os.WriteFile(path, append(data[:len(data)-1:len(data)-1], 7), 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			root, options := makeTree(t)
			options.Levels, options.HardlinkDupes, options.Beside = []int{0}, false, true
			path := filepath.Join(root, "m00.pyc")
			build := func() (os.FileInfo, []byte) {
				summary, err := Run(t.Context(), []string{filepath.Join(root, "m00.py")}, options, func(Result) {})
				data, readErr := os.ReadFile(path)
				if err != nil || readErr != nil || summary.Compiled != 1 {
					t.Fatal(summary, err, readErr)
				}
				return lookAt(path), data
			}
			before, want := build()
			past := time.Now().Add(-time.Hour)
			if err := change(path, want); err != nil || os.Chtimes(path, past, past) != nil {
				t.Fatal(err)
			}
			after, got := build()
			if string(got) != string(want) || after.Mode() != before.Mode() || after.ModTime().Before(before.ModTime()) {
				t.Errorf("got %v, %v, %q\nwant %v, %v, %q", after.Mode(), after.ModTime(), got, before.Mode(), before.ModTime(), want)
			}
			if kept := os.SameFile(before, after); kept != (name == "nothing") {
				t.Errorf("the file is kept: %t", kept)
			}
		})
	}
}
