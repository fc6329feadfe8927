package text

import (
	"fmt"
	"strings"
	"testing"
)

const loneSurrogate = "\xed\xa0\x80"

func TestVersionsDiffer(t *testing.T) {
	for _, test := range []struct {
		name, before, since string
		char                rune
	}{
		{"MELTING FACE", "13.0.0", "14.0.0", 0x1FAE0},
		{"CJK UNIFIED IDEOGRAPH-2EBF0", "15.0.0", "15.1.0", 0x2EBF0},
		{"SAUDI RIYAL SIGN", "16.0.0", "17.0.0", 0x20C1},
	} {
		for version, want := range map[string]bool{test.before: false, test.since: true} {
			db := Unicode(version)
			_, found := db.Lookup(test.name)
			if found != want || db.Is(test.char, Printable) != want || (db.Name(test.char) == test.name) != want {
				t.Errorf("Unicode %s: presence of %s is not %v", version, test.name, want)
			}
		}
	}
}

func TestLookup(t *testing.T) {
	db := Unicode("15.1.0")
	for name, want := range map[string]rune{
		"ABACUS": 0x1F9EE, "zombie": 0x1F9DF, "LINE FEED": '\n', "NBSP": 0xA0, "HANGUL SYLLABLE GAG": 0xAC01,
		"CJK UNIFIED IDEOGRAPH-4E00": 0x4E00, "CJK UNIFIED IDEOGRAPH-0041": 0, "CJK UNIFIED IDEOGRAPH-": 0,
		"KEYCAP DIGIT ONE": 0, "LATIN SMALL LETTER": 0, "ABACUS;N": 0, "ZZZ": 0, "": 0,
	} {
		if got, ok := db.Lookup(name); got != want || ok != (want != 0) {
			t.Errorf("Lookup(%q) = %U, %v, want %U", name, got, ok, want)
		}
	}
	if got, _ := db.LookupSequence("KEYCAP DIGIT ONE"); got != "1\ufe0f\u20e3" {
		t.Errorf("the named sequence is %+q", got)
	}
}

func TestStrings(t *testing.T) {
	db := Unicode("15.1.0")
	for _, test := range [][2]string{
		{db.Repr("it's"), `"it's"`},
		{db.Repr(`'"\`), `'\'"\\'`},
		{db.Repr("é\n\x7f\u00a0" + loneSurrogate + "\U000e0001"), `'é\n\x7f\xa0\ud800\U000e0001'`},
		{EscapeNonASCII("'é€'"), `'\xe9\u20ac'`},
		{BytesRepr("a\t\xff'"), `b"a\t\xff'"`},
		{db.NFKC("ﬁµ"), "fiμ"},
		{db.NFKC("s\u0307\u0323\u1100\u1161\u11a8"), "\u1e69\uac01"},
		{db.Normalize(Form{}, "\u1e69ﬁ"), "s\u0323\u0307ﬁ"},
		{string(db.AppendCase(nil, 'ß', ToTitle)), "Ss"},
		{fmt.Sprint(db.IsIdentifier("_é1"), db.IsIdentifier("1"), db.IsIdentifier("")), "true false false"},
		{fmt.Sprint(Len(strings.Repeat("aé€😀"+loneSurrogate, 7))), "35"},
		{fmt.Sprint(Valid(loneSurrogate), Valid("\xed\xa0")), "true false"},
		{fmt.Sprint(BadUTF8("a\xff")), "1 2invalid start byte"},
		{fmt.Sprint(BadUTF8("\xf0\x9f\x98a")), "0 3invalid continuation byte"},
		{fmt.Sprint(BadUTF8(loneSurrogate)), "0 1invalid continuation byte"},
		{fmt.Sprint(BadUTF8("é\xe2\x82")), "2 4unexpected end of data"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %+q, want %+q", test[0], test[1])
		}
	}
}

func TestIsASCIISeesEveryByte(t *testing.T) {
	for size := range 70 {
		plain := strings.Repeat("a", size)
		if !IsASCII(plain) {
			t.Errorf("%d letters are not ASCII", size)
		}
		for at := range size {
			if IsASCII(plain[:at] + "\x80" + plain[at+1:]) {
				t.Errorf("byte %d of %d is missed", at, size)
			}
		}
	}
}

func TestLenAndOffsetFindAWideCharacterAnywhere(t *testing.T) {
	for size := range 70 {
		for before := range size + 1 {
			s := strings.Repeat("a", before) + "é" + strings.Repeat("z", size-before)
			if got := Len(s); got != size+1 {
				t.Fatalf("Len(%q) = %d", s, got)
			}
			if at, after := Offset(s, before), Offset(s, before+1); at != before || after != before+2 {
				t.Fatalf("in %q, é lies from %d to %d", s, at, after)
			}
		}
	}
}
