// Package pytokenize is the _tokenize module, on which CPython's tokenize stands.
// Like the rest of the library it follows the default target.
package pytokenize

import (
	"iter"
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

// An iterator reads a line only when it needs it: linters go by how many it has read.
type iterator struct {
	core.Object
	readline core.Value
	encoding core.Value // absent if the lines are strs
	extra    bool       // comments are wanted, and OP for each operator

	lines   []core.Value
	pending string // the line that the scanner has asked for
	scanned int    // bytes
	resume  func() (step, bool)
	stop    func()
}

// A step is what the scanner has stopped for.
type step struct {
	wantsLine bool
	token     tokenize.Token
	err       error
}

// What the scanner's coroutine holds, where the walk cannot see it:
const (
	stackSize          = 16 << 10
	bytesPerSourceByte = 32 // about what its tokens take
)

func walk(w *core.Walker, self core.Value) {
	it := core.As[iterator](self)
	w.Visit(it.readline, it.encoding)
	w.Visit(it.lines...)
	w.Count(stackSize + it.scanned*bytesPerSourceByte)
}

var iteratorType = core.Plan("_tokenize.TokenizerIter", core.Struct[iterator], &core.ObjectType, 0)

func defineIterator() {
	iteratorType.Define(&core.Spec{
		Slots: core.Slots{Iter: core.SelfIter, Next: next, Walk: walk, Finalize: func(_ *core.Thread, self core.Value) error {
			core.As[iterator](self).stop()
			return nil
		}},
		Methods: []core.Def{{
			Sig: "__new__(cls, readline, /, *, extra_tokens: bool, encoding=?)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				it := core.New[iterator](t, args[0].AsType())
				it.readline, it.extra, it.encoding = args[1], args[2].Bool(), args[3]
				it.resume, it.stop = iter.Pull(it.scan)
				t.Charge(stackSize)
				return it.Value(), nil
			},
		}},
	})
}

// scan runs as a coroutine, and leaves all that touches the interpreter to its caller.
func (it *iterator) scan(yield func(step) bool) {
	nextLine := func() string {
		if !yield(step{wantsLine: true}) {
			return ""
		}
		return it.pending
	}
	for token, err := range tokenize.Lines("<string>", nextLine, target.Default()) {
		if !yield(step{token: token, err: err}) {
			return
		}
	}
}

// readLine returns a str, which is empty at the end.
func (it *iterator) readLine(s *core.Script) core.Value {
	switch line := s.Call(it.readline); {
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

func (it *iterator) supplyLine(s *core.Script) {
	it.pending = it.readLine(s).Str().String()
	s.Fail(s.T.Step())
	s.Reserve(len(it.pending), bytesPerSourceByte)
	it.scanned += len(it.pending)
	for line := range strings.Lines(it.pending) {
		it.lines = append(it.lines, s.T.Text(line))
	}
}

func next(t *core.Thread, self core.Value) (core.Value, error) {
	it, s := core.As[iterator](self), t.Script()
	for step, ok := it.resume(); ok; step, ok = it.resume() {
		switch {
		case step.wantsLine:
			it.supplyLine(s)
		case step.err != nil:
			s.Fail(t.CompileError(step.err))
		case it.extra || step.token.Type != "COMMENT" && step.token.Type != "NL":
			return s.Result(it.tuple(s, step.token))
		}
		if s.Err != nil {
			it.stop()
		}
	}
	t.Untrack(self)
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
