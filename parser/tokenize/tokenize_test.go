package tokenize

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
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
