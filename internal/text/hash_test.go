package text_test

import (
	"strings"
	"testing"

	"github.com/pyc/pyc/internal/text"
)

func TestEveryByteAndTheLengthChangeTheHash(t *testing.T) {
	seen := map[uint64]string{}
	note := func(s string) {
		if other, taken := seen[text.Hash(s)]; taken {
			t.Errorf("%q and %q have one hash", s, other)
		}
		seen[text.Hash(strings.Clone(s))] = s
	}
	for length := range 40 {
		note(strings.Repeat("a", length))
		for i := range length {
			note(strings.Repeat("a", i) + "b" + strings.Repeat("a", length-i-1))
		}
	}
}
