package token

import "testing"

func TestLookup(t *testing.T) {
	for k := False; k <= Yield; k++ {
		if got := Lookup(keywords[k]); got != k {
			t.Errorf("Lookup(%q) = %d, want %d", keywords[k], got, k)
		}
	}
	for _, word := range []string{"a", "match", "If", "nut", "yields"} {
		if Lookup(word) != Name {
			t.Errorf("%q is taken for a keyword", word)
		}
	}
}

func TestAugmented(t *testing.T) {
	for k := Plus; k <= DoubleSlash; k++ {
		want := k.String() + "EQUAL"
		if k == Minus {
			want = "MINEQUAL"
		}
		if got := k.Augmented(); got.String() != want || !got.IsAugmented() || got.Unaugmented() != k {
			t.Errorf("%s is augmented to %s", k, got)
		}
	}
}
