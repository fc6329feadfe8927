package conform_test

import (
	"testing"

	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/conform"
	"github.com/pyc/pyc/internal/pygen"
)

// FuzzCompile needs no CPython: any text must give an error, or a file that can be read.
func FuzzCompile(f *testing.F) {
	targets := target.All()
	for seed := range 40 * len(targets) {
		f.Add([]byte(pygen.Generate(targets[seed%len(targets)], uint64(seed)).Text), uint8(seed))
	}
	f.Fuzz(func(t *testing.T, src []byte, options uint8) {
		outcome := conform.Compile(targets[int(options)%len(targets)], "fuzz.py", src, int(options)/len(targets)%levels)
		if outcome.Pyc == nil {
			return
		}
		if _, _, err := marshal.ReadFile(outcome.Pyc); err != nil {
			t.Error(err)
		}
	})
}
