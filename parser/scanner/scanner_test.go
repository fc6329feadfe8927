package scanner

import (
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/token"
)

var scanCases = []struct{ src, target, want string }{
	{"if a:\n  b # c\n\nd", "3.13", "NAME NAME COLON NEWLINE INDENT NAME NEWLINE DEDENT NAME NEWLINE ENDMARKER"},
	{"(a,\n b) \\\n.c", "3.13", "LPAR NAME COMMA NAME RPAR DOT NAME NEWLINE ENDMARKER"},
	{"**= // >>= <> -> := ... .. !", "3.13",
		"DOUBLESTAREQUAL DOUBLESLASH RIGHTSHIFTEQUAL NOTEQUAL RARROW COLONEQUAL ELLIPSIS DOT DOT EXCLAMATION NEWLINE ENDMARKER"},
	{"1.e3.a .5j", "3.13", "NUMBER DOT NAME NUMBER NEWLINE ENDMARKER"},
	{`f"a{b:=c}"`, "3.11", "STRING NEWLINE ENDMARKER"},
	{`f"a{b:=c}"`, "3.12", "FSTRING_START FSTRING_MIDDLE LBRACE NAME COLON FSTRING_MIDDLE RBRACE FSTRING_END NEWLINE ENDMARKER"},
	{`t"a"`, "3.13", "NAME STRING NEWLINE ENDMARKER"},
	{`t"a"`, "3.14", "TSTRING_START TSTRING_MIDDLE TSTRING_END NEWLINE ENDMARKER"},
	{"a (", "3.13", "NAME LPAR ERRORTOKEN"},
	{"", "3.13", "ENDMARKER"},
}

func TestScan(t *testing.T) {
	for _, c := range scanCases {
		version, _ := target.Lookup(c.target)
		text, err := Decode([]byte(c.src), version)
		if err != nil {
			t.Fatal(err)
		}
		var kinds []string
		for _, tok := range Scan(text.Source, Options{Target: version}, nil).Tokens {
			kinds = append(kinds, tok.Kind.String())
		}
		if got := strings.Join(kinds, " "); got != c.want {
			t.Errorf("%q on %s:\n got %s\nwant %s", c.src, c.target, got, c.want)
		}
	}
}

// FuzzScan checks what the parser relies on: tokens are in order and inside the
// text, and the last, and only the last, is an EndMarker or an Error.
func FuzzScan(f *testing.F) {
	for i, c := range scanCases {
		f.Add([]byte(c.src), uint8(i))
	}
	f.Add([]byte("# coding: sjis\r\nif a:\n\t\\\n\frf'''{b:{c}\\N{d}}}}''' # type: ignore"), uint8(3))
	targets := target.All()
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		opts := Options{Target: targets[int(choice)%len(targets)], Comments: choice&64 != 0, TypeComments: choice&128 != 0}
		text, err := Decode(data, opts.Target)
		if err != nil {
			return
		}
		result := Scan(text.Source, opts, nil)
		var end int32
		for i, tok := range result.Tokens {
			if tok.Start < end || tok.End < tok.Start || int(tok.End) > len(text.Source) {
				t.Fatalf("token %d is at %d-%d, after %d", i, tok.Start, tok.End, end)
			}
			end = tok.End
			if isLast := i == len(result.Tokens)-1; isLast != (tok.Kind == token.EndMarker || tok.Kind == token.Error) {
				t.Fatalf("token %d of %d is %s", i, len(result.Tokens), tok.Kind)
			}
		}
		if (result.Fault != nil) != (result.Tokens[len(result.Tokens)-1].Kind == token.Error) {
			t.Fatalf("the fault %v does not fit the last token", result.Fault)
		}
	})
}

// Every byte is tried at every place in a word.
func TestSkips(t *testing.T) {
	for c := range byte(255) {
		for at := range 12 {
			text := func(filler string) string {
				return strings.Repeat(filler, at) + string([]byte{c}) + "\n" + strings.Repeat(filler, 8)
			}
			check := func(name string, got int, passed bool) {
				if got != at && !passed || got != at+1 && passed {
					t.Errorf("%s stops at %d, with %q at %d", name, got, c, at)
				}
			}
			check("skipSpaces", skipSpaces(text(" "), 0), c == ' ')
			check("skipWord", skipWord(text("z"), 0), classes[c] <= digit)
			check("skipText", skipText(text("z"), 0, '"'), c < 0x80 && c != '"' && c != '\\' && c != '\n')
		}
	}
}

// TestRoomIsKept ends the buffer at every place in the runs of tokens that one turn of the main loop gives.
func TestRoomIsKept(t *testing.T) {
	var nested strings.Builder
	for level := range maxIndents {
		nested.WriteString(strings.Repeat(" ", level) + "if a:\n")
	}
	deepest := nested.String() + strings.Repeat(" ", maxIndents)
	for _, src := range []string{deepest + "a\n", deepest + "a\nb\n", deepest + "(\n", `f"` + strings.Repeat("{{", 300) + "{a}\"\n"} {
		opts := Options{Target: target.Default()}
		want := Scan(src, opts, nil).Tokens
		for room := range len(want) + spareTokens {
			if got := Scan(src, opts, make([]token.Token, 0, room)).Tokens; !slices.Equal(got, want) {
				t.Fatalf("with room for %d, got %d tokens, want %d", room, len(got), len(want))
			}
		}
	}
}
