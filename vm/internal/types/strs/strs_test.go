package strs

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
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
	for how, mapping := range map[recasing]func(rune) rune{toLower: unicode.ToLower, toUpper: unicode.ToUpper} {
		var out [len(all)]byte
		how.mapASCII(out[:], string(all[:]))
		for c, got := range out {
			want := byte(c)
			if c < utf8.RuneSelf {
				want = byte(mapping(rune(c)))
			}
			if got != want {
				t.Errorf("recasing %d maps %#x to %#x, want %#x", how, c, got, want)
			}
		}
	}
}
