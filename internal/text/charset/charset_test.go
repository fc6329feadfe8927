package charset

import (
	"testing"
	"unicode/utf8"
)

func TestBytes(t *testing.T) {
	for _, test := range []struct {
		name string
		b    byte
		want rune
	}{{"Windows-1252", 0x80, '€'}, {"cp1252", 0x81, 0xFFFD}, {"latin9", 0x81, 0x81}, {"KOI8-R", 0xD1, 'я'}} {
		if got := Find(test.name).Bytes()[test.b]; got != test.want {
			t.Errorf("%s decodes %#x as %U, want %U", test.name, test.b, got, test.want)
		}
	}
}

func TestCorrectionsGoBothWays(t *testing.T) {
	c := Find("sjis")
	if got := c.FromLibrary().Replace("～") + c.ToLibrary().Replace("〜"); got != "〜～" || c.Bytes() != nil {
		t.Errorf("%s gives %q", c.Name(), got)
	}
}

func TestCorrectionsArePaired(t *testing.T) {
	for _, c := range charsets.Get() {
		for _, pairs := range c.corrections {
			if utf8.RuneCountInString(pairs.from) != utf8.RuneCountInString(pairs.to) {
				t.Errorf("%s: %q and %q differ in length", c.names, pairs.from, pairs.to)
			}
		}
	}
}
