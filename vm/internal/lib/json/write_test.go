package json

import "testing"

func TestPlainPrefix(t *testing.T) {
	for b := range 256 {
		for at := range 20 {
			for _, ascii := range []bool{false, true} {
				s, want := []byte("abcdefghijklmnopqrst"), 20
				if s[at] = byte(b); b < ' ' || b == '"' || b == '\\' || ascii && b > '~' {
					want = at
				}
				if got := plainPrefix(string(s), ascii); got != want {
					t.Fatalf("plainPrefix(%q, %t) = %d, want %d", s, ascii, got, want)
				}
			}
		}
	}
}
