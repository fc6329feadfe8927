// Package pytokenize is the _tokenize module, on which CPython's tokenize stands.
// Like the rest of the library it follows the default target.
package pytokenize

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/tokenize"
	"github.com/pyc/pyc/vm/internal/core"
)

// Module defines the _tokenize module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "_tokenize", Setup: defineIterator, Types: []*core.Type{iteratorType}}
}

// typeNames holds the names of the token module, by number.
var typeNames = []string{
	"ENDMARKER", "NAME", "NUMBER", "STRING", "NEWLINE", "INDENT", "DEDENT", "LPAR", "RPAR", "LSQB", "RSQB", "COLON",
	"COMMA", "SEMI", "PLUS", "MINUS", "STAR", "SLASH", "VBAR", "AMPER", "LESS", "GREATER", "EQUAL", "DOT",
	"PERCENT", "LBRACE", "RBRACE", "EQEQUAL", "NOTEQUAL", "LESSEQUAL", "GREATEREQUAL", "TILDE", "CIRCUMFLEX",
	"LEFTSHIFT", "RIGHTSHIFT", "DOUBLESTAR", "PLUSEQUAL", "MINEQUAL", "STAREQUAL", "SLASHEQUAL", "PERCENTEQUAL",
	"AMPEREQUAL", "VBAREQUAL", "CIRCUMFLEXEQUAL", "LEFTSHIFTEQUAL", "RIGHTSHIFTEQUAL", "DOUBLESTAREQUAL",
	"DOUBLESLASH", "DOUBLESLASHEQUAL", "AT", "ATEQUAL", "RARROW", "ELLIPSIS", "COLONEQUAL", "EXCLAMATION", "OP",
	"TYPE_IGNORE", "TYPE_COMMENT", "SOFT_KEYWORD", "FSTRING_START", "FSTRING_MIDDLE", "FSTRING_END", "COMMENT",
	"NL", "ERRORTOKEN", "ENCODING",
}

// An iterator reads all its lines when it is first asked for a token. An error in
// them is raised only after the tokens before it, which may be all that is wanted.
type iterator struct {
	core.Object
	readline core.Value // absent once the lines are read
	encoding core.Value // absent if the lines are strs
	extra    bool       // comments are wanted, and OP for each operator

	lines   []core.Value
	tokens  []tokenize.Token
	failure error
}

var iteratorType = core.Plan("_tokenize.TokenizerIter", core.Struct[iterator], &core.ObjectType, 0)

func defineIterator() {
	iteratorType.Define(&core.Spec{
		Slots: core.Slots{Iter: core.SelfIter, Next: next},
		Methods: []core.Def{{
			Sig: "__new__(cls, readline, /, *, extra_tokens: bool, encoding=?)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				it := core.New[iterator](t, args[0].AsType())
				it.readline, it.extra, it.encoding = args[1], args[2].Bool(), args[3]
				return it.Value(), nil
			},
		}},
	})
}

// readLine returns a str, which is empty at the end.
func (it *iterator) readLine(s *core.Script, readline core.Value) core.Value {
	switch line := s.Call(readline); {
	case s.Catch(core.StopIteration), s.Err != nil:
	case it.encoding.Absent() && line.Str() != nil:
		return line
	case it.encoding.Absent():
		s.Raise(core.TypeError, "readline() returned a non-string object")
	case line.Bytes() == nil:
		s.Raise(core.TypeError, "readline() returned a non-bytes object")
	default:
		if line = s.Method(line, "decode", it.encoding, s.T.Text("replace")); line.Str() != nil {
			return line
		}
	}
	return s.T.Text("")
}

func (it *iterator) read(s *core.Script) {
	const bytesPerSourceByte = 32 // about what its tokens take
	readline := it.readline
	it.readline = core.Value{}
	var src []byte
	for line := it.readLine(s, readline); line.Str().Len() > 0; line = it.readLine(s, readline) {
		if len(src) > 0 && src[len(src)-1] != '\n' {
			src = append(src, '\n') // what readline gives is a line, however it ends
		}
		src = append(src, line.Str().String()...)
		s.Fail(s.T.Step())
		s.Reserve(line.Str().Len(), bytesPerSourceByte)
	}
	if s.Err != nil {
		return
	}
	for line := range strings.Lines(string(src)) {
		it.lines = append(it.lines, s.T.Text(line))
	}
	it.tokens, it.failure = tokenize.Text("<string>", src, target.Default())
}

func next(t *core.Thread, self core.Value) (core.Value, error) {
	it, s := core.As[iterator](self), t.Script()
	if it.readline.Given() {
		it.read(s)
	}
	for s.Err == nil && len(it.tokens) > 0 {
		tok := it.tokens[0]
		if it.tokens = it.tokens[1:]; it.extra || tok.Type != "COMMENT" && tok.Type != "NL" {
			return s.Result(it.tuple(s, tok))
		}
	}
	if failure := it.failure; failure != nil {
		it.failure = nil
		s.Fail(t.CompileError(failure))
	}
	return s.Result(core.Value{})
}

// tuple returns the type, text, start, end and whole lines of a token.
func (it *iterator) tuple(s *core.Script, tok tokenize.Token) core.Value {
	t, name := s.T, tok.Type
	if !it.extra {
		name = tok.ExactType
	}
	lines := it.lines[min(tok.Line-1, len(it.lines)):min(tok.EndLine, len(it.lines))]
	var whole core.Value
	if len(lines) == 1 {
		whole = lines[0]
	} else {
		whole = s.Method(t.Text(""), "join", t.NewTuple(lines...))
	}
	start, end := t.NewTuple(core.Int(tok.Line), core.Int(tok.Col)), t.NewTuple(core.Int(tok.EndLine), core.Int(tok.EndCol))
	return t.NewTuple(core.Int(slices.Index(typeNames, name)), t.Text(tok.Text), start, end, whole)
}
