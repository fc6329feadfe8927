package listing

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/source"
)

// AssemblyError is the class of every mistake in assembler text.
const AssemblyError source.Class = "AssemblyError"

// A statement is one line of assembler text. Its head is an instruction or,
// with a leading dot, a directive.
type statement struct {
	Label    *lexer.Token `parser:"@Label?"`
	Head     *lexer.Token `parser:"( @Word"`
	Operands []*operand   `parser:"  ( @@ ( ',' @@ )* )?"`
	Columns  *lexer.Token `parser:"  @Columns? )?"`
}

// An operand is one of: 12  'text'  name  name(…)  (…)  {…}  +  *name.
type operand struct {
	Pos lexer.Position

	Number   string `parser:"  @Number"`
	String   string `parser:"| @String"`
	Word     string `parser:"| @Word"`
	Call     *items `parser:"  ( '(' @@ ')' )?"`
	Tuple    *items `parser:"| '(' @@ ')'"`
	Set      *items `parser:"| '{' @@ '}'"`
	Operator string `parser:"| @Operator"`
	Starred  string `parser:"  @( Word | String )?"`

	EndPos lexer.Position
}

type items struct {
	Items []*operand `parser:"( @@ ( ',' @@? )* )?"`
}

const (
	wordPattern   = `[\pL_.][\pL\pM\pN_.]*`
	numberPattern = `[-+]?\d(?:[eE][-+]\d|[\w.])*`
)

var grammar = sync.OnceValue(func() *participle.Parser[statement] {
	return participle.MustBuild[statement](participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `[ \t\f]+|#.*`},
		{Name: "Columns", Pattern: `@(?:\d+|\?)-(?:\d+:)?(?:\d+|\?)`},
		{Name: "Number", Pattern: numberPattern},
		{Name: "String", Pattern: `b?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`},
		{Name: "Label", Pattern: wordPattern + `:`},
		{Name: "Word", Pattern: wordPattern},
		{Name: "Punctuation", Pattern: `[,(){}]`},
		{Name: "Operator", Pattern: `[-+*/%&|^<>=!@]+|\[\]`},
	})))
})

// A place is a run of bytes on one line of the text.
type place struct{ line, from, to int }

// A mistake is a *source.Error on its way, by panic, to Assemble.
type mistake struct {
	place
	reason string
}

func (p place) failf(format string, args ...any) { panic(mistake{p, fmt.Sprintf(format, args...)}) }

func tokenPlace(line int, token *lexer.Token) place {
	return place{line, token.Pos.Offset, token.Pos.Offset + len(token.Value)}
}

// parseStatement parses the line with the given number.
func parseStatement(line int, text string) *statement {
	if strings.Count(text, "(")+strings.Count(text, "{") > marshal.MaxDepth {
		checkNesting(line, text)
	}
	s, err := grammar().ParseString("", text)
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		at := tokenPlace(line, &unexpected.Unexpected)
		if unexpected.Unexpected.EOF() {
			at.failf("the line ends too soon")
		}
		at.failf("unexpected %q: a line is a label, an instruction or a directive, with commas between operands", unexpected.Unexpected.Value)
	}
	if bad, ok := errors.AsType[participle.Error](err); ok {
		at := place{line, bad.Position().Offset, bad.Position().Offset + 1}
		if rest := text[min(at.from, len(text)):]; strings.HasPrefix(rest, "'") || strings.HasPrefix(rest, `"`) {
			at.failf("unterminated string")
		}
		if errors.As(err, new(*lexer.Error)) {
			stray, _ := utf8.DecodeRuneInString(text[min(at.from, len(text)):])
			at.failf("unexpected character %q", stray)
		}
		at.failf("%s", bad.Message())
	}
	for _, o := range s.Operands {
		o.setLine(line, text)
	}
	return s
}

// checkNesting keeps the parser's recursion within what a .pyc can hold.
func checkNesting(line int, text string) {
	tokens, _ := grammar().Lex("", strings.NewReader(text)) // the parser reports what this cannot read
	depth := 0
	for i := range tokens {
		switch tokens[i].Value {
		case "(", "{":
			if depth++; depth > marshal.MaxDepth {
				tokenPlace(line, &tokens[i]).failf("constants nest more than %d deep", marshal.MaxDepth)
			}
		case ")", "}":
			depth--
		}
	}
}

// setLine places o, which was parsed from one line alone, in the whole text.
func (o *operand) setLine(line int, text string) {
	o.Pos.Line = line
	o.EndPos.Offset = len(strings.TrimRight(text[:min(o.EndPos.Offset, len(text))], " \t"))
	for _, inner := range [...]*items{o.Call, o.Tuple, o.Set} {
		if inner != nil {
			for _, item := range inner.Items {
				item.setLine(line, text)
			}
		}
	}
}

func (o *operand) place() place { return place{o.Pos.Line, o.Pos.Offset, o.EndPos.Offset} }

func (o *operand) failf(format string, args ...any) { o.place().failf(format, args...) }

// atom returns the text of an operand that is a single unquoted token, or "".
func (o *operand) atom() string {
	if o.Call != nil || o.Starred != "" {
		return ""
	}
	return o.Number + o.Word + o.Operator
}

// arguments returns the n operands in the parentheses of name(…).
func (o *operand) arguments(n int) []*operand {
	if len(o.Call.Items) != n {
		o.failf("%s(…) takes %s", o.Word, count(n, "value"))
	}
	return o.Call.Items
}

// integer returns o's value, which must lie between zero and highest.
func (o *operand) integer(highest uint64) uint64 {
	n, err := strconv.ParseUint(o.Number, 0, 64)
	if err != nil || n > highest {
		o.failf("expected a whole number from 0 to %d", highest)
	}
	return n
}

// maxArg is the largest number that a field or an argument may be.
const maxArg = 1<<28 - 1

func (o *operand) number() int { return int(o.integer(maxArg)) }

// name returns the name that o spells, bare or in quotes.
func (o *operand) name() string {
	if o.Word != "" && o.Call == nil {
		return o.Word
	}
	if o.String == "" || o.String[0] == 'b' {
		o.failf("expected a name, bare or in quotes")
	}
	return unquote(o.String, o.place())
}

func (o *operand) bytes() []byte {
	if !strings.HasPrefix(o.String, "b") {
		o.failf("expected bytes, such as b'\\x00'")
	}
	return []byte(unquote(o.String, o.place()))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
