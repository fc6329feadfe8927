package text

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLastIndexAgreesWithStrings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		sub := strings.Repeat("b", r.IntN(3)) + strings.Repeat("c", r.IntN(2)*r.IntN(90))
		s := strings.Repeat("a", r.IntN(99)) + strings.Repeat(sub, r.IntN(3)) + strings.Repeat("a", r.IntN(1<<r.IntN(14)))
		if got, want := LastIndex(s, sub), strings.LastIndex(s, sub); got != want {
			t.Fatalf("LastIndex of %q in %d bytes = %d, want %d", sub, len(s), got, want)
		}
	}
}

func TestIndexAgreesWithStrings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	draw := func(most int) string {
		letters := make([]byte, r.IntN(most))
		for i := range letters {
			letters[i] = "\x00\x01ab\x80\xff"[r.IntN(6)]
		}
		return string(letters)
	}
	for range 20_000 {
		s, sub := draw(120), draw(6)
		if got, want := Index(s, sub), strings.Index(s, sub); got != want {
			t.Fatalf("Index(%q, %q) = %d, want %d", s, sub, got, want)
		}
	}
}
