package strs

import (
	"testing"
	"unicode"
	"unicode/utf8"
)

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
