package tokenize

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// The expected tokens are those of each target's tokenize module.
func TestFile(t *testing.T) {
	for _, c := range []struct{ name, target, src, want string }{
		{"characters", "3.13", "é = '''é\né''' # é\n",
			`NAME"é"1,0-1,1 OP"="1,2-1,3 STRING"'''é\né'''"1,4-2,4 COMMENT"# é"2,5-2,8 NEWLINE"\n"2,8-2,9 ENDMARKER""3,0-3,0`},
		{"CRLF", "3.10", "'''a\r\n'''\r\n\r\n", `STRING"'''a\r\n'''"1,0-2,3 NEWLINE"\r\n"2,3-2,5 NL"\r\n"3,0-3,2 ENDMARKER""4,0-4,0`},
		{"no last line break", "3.13", "if a:\n b",
			`NAME"if"1,0-1,2 NAME"a"1,3-1,4 OP":"1,4-1,5 NEWLINE"\n"1,5-1,6 INDENT" "2,0-2,1 NAME"b"2,1-2,2 NEWLINE""2,2-2,3 DEDENT""3,0-3,0 ENDMARKER""3,0-3,0`},
		{"last line is a comment", "3.13", "#", `COMMENT"#"1,0-1,1 NL""1,1-1,2 ENDMARKER""2,0-2,0`},
		{"last comment had no width after it", "3.10", "#", `COMMENT"#"1,0-1,1 NL""1,1-1,1 ENDMARKER""2,0-2,0`},
		{"last line is spaces", "3.13", "\n ", `NL"\n"1,0-1,1 NL""2,1-2,2 ENDMARKER""3,0-3,0`},
		{"last line was not counted", "3.11", "\n ", `NL"\n"1,0-1,1 ENDMARKER""2,0-2,0`},
		{"doubled brace", "3.12", `f"{{a"`,
			`FSTRING_START"f\""1,0-1,2 FSTRING_MIDDLE"{"1,2-1,3 FSTRING_MIDDLE"a"1,4-1,5 FSTRING_END"\""1,5-1,6 NEWLINE""1,6-1,7 ENDMARKER""2,0-2,0`},
		{"invalid syntax", "3.13", "07 )\n", `NUMBER"07"1,0-1,2 OP")"1,3-1,4 NEWLINE"\n"1,4-1,5 ENDMARKER""2,0-2,0`},
		{"empty", "3.13", "", `ENDMARKER""1,0-1,0`},
	} {
		version, _ := target.Lookup(c.target)
		tokens, err := File("test.py", []byte(c.src), version)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		var got []string
		for _, tok := range tokens[1:] {
			got = append(got, fmt.Sprintf("%s%q%d,%d-%d,%d", tok.Type, tok.Text, tok.Line, tok.Col, tok.EndLine, tok.EndCol))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

// TestLines compares Lines with Text, on seeded mixtures of all that can span lines or be cut short.
func TestLines(t *testing.T) {
	parts := []string{"a", " ", "\n", "\n", "\r\n", "\n  ", "\t", "\\\n", `"""`, `f"""`, `f"`, `"`, "{", "}", "{{", ":", "(", ")", "#", "é", `\N{`}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		src := text.String()
		want, wantErr := Text("test.py", []byte(src), target.Default())
		var got []Token
		var gotErr error
		for tok, err := range Lines("test.py", lineReader(src), target.Default()) {
			if gotErr = err; err == nil {
				got = append(got, tok)
			}
		}
		if !slices.Equal(got, want) || !reflect.DeepEqual(gotErr, wantErr) {
			t.Fatalf("%q:\n got %v, %v\nwant %v, %v", src, got, gotErr, want, wantErr)
		}
	}
}

func TestLinesRefusesNullByte(t *testing.T) {
	var texts []string
	var last error
	for tok, err := range Lines("test.py", lineReader("a\n(\x00\nb\n"), target.Default()) {
		texts, last = append(texts, tok.Text), err
	}
	if e, ok := errors.AsType[*source.Error](last); !ok || !strings.Contains(e.Note, "line 2") || !slices.Equal(texts, []string{"a", "\n", ""}) {
		t.Errorf("got %q and %#v", texts, last)
	}
}

func lineReader(src string) func() string {
	lines := bufio.NewReader(strings.NewReader(src))
	return func() string {
		line, _ := lines.ReadString('\n')
		return line
	}
}
