package pygen_test

import (
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/pygen"
)

func TestShrinkKeepsTheFailure(t *testing.T) {
	fails := func(p pygen.Program) bool { return strings.Contains(p.Text, "finally") }
	for seed := range uint64(20) {
		p := pygen.Generate(target.Default(), seed)
		if p.Text != pygen.Generate(target.Default(), seed).Text {
			t.Fatalf("seed %d gave two programs", seed)
		}
		if !fails(p) {
			continue
		}
		if small := p.Shrink(fails); !fails(small) || len(small.Text) > 150 {
			t.Errorf("seed %d shrank to:\n%s", seed, small.Text)
		}
	}
}
