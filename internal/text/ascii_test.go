package text

import (
	"testing"
	"unicode/utf8"
)

func TestASCIIClassAgreesWithTheDatabase(t *testing.T) {
	db := Unicode("15.1.0")
	for c := range byte(utf8.RuneSelf) {
		if got, want := ASCIIClass(c), db.Char(rune(c)).Class&^(CaseIgnorable|Mirrored); got != want {
			t.Errorf("the class of %q is %b, want %b", c, got, want)
		}
	}
}
