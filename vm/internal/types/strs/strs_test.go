package strs

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pyc/pyc/internal/text"
)

func TestLastIndexAgreesWithStrings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		sub := strings.Repeat("b", r.IntN(3)) + strings.Repeat("c", r.IntN(2)*r.IntN(90))
		s := strings.Repeat("a", r.IntN(99)) + strings.Repeat(sub, r.IntN(3)) + strings.Repeat("a", r.IntN(1<<r.IntN(14)))
		if got, want := lastIndex(s, sub), strings.LastIndex(s, sub); got != want {
			t.Fatalf("lastIndex of %q in %d bytes = %d, want %d", sub, len(s), got, want)
		}
	}
}

func TestWordsMapAsBytesDo(t *testing.T) {
	all := identityTable()
	for _, to := range []text.Case{text.ToLower, text.ToUpper} {
		var out [len(all)]byte
		mapBytes(out[:], string(all[:]), to)
		for c, got := range out {
			if want := mapByte(byte(c), to); got != want {
				t.Errorf("case %d maps %#x to %#x, want %#x", to, c, got, want)
			}
		}
	}
}
