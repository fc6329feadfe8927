package core

import (
	"math/rand/v2"
	"testing"
)

func TestStrsThatAreExtendedInPlaceKeepTheirText(t *testing.T) {
	r, from := rand.New(rand.NewPCG(1, 2)), &batches{flatOn: true}
	strs, texts, extended := []*Str{makeStrOfLength(from, "ab", 2)}, []string{"ab"}, 0
	for range 5000 {
		i := max(len(strs)-1-r.IntN(8)/6, 0) // mostly the last, and else the one before
		tail := []string{"", "x", "\x00", "y\x00", "12345678", "123456789"}[r.IntN(6)]
		want := texts[i] + tail
		got := extendInPlace(&from.flat.batch, strs[i], makeStr(tail))
		if got != nil {
			extended++
		} else {
			want = want[max(len(want)-40, 0):]
			got = makeStrOfLength(from, want, len(want))
		}
		strs, texts = append(strs, got), append(texts, want)
	}
	for i, s := range strs {
		if s.String() != texts[i] || s.Len() != len(texts[i]) || s.Type() != StrType {
			t.Fatalf("str %d is %q, want %q", i, s, texts[i])
		}
	}
	if extended < len(strs)/4 {
		t.Errorf("only %d strs were extended in place", extended)
	}
}
