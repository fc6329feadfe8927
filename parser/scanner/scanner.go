// Package scanner turns the bytes of a Python source into tokens.
//
// [Decode] gives the text, and [Scan] splits it. The tokens always end with an
// EndMarker, or with an Error at the first fault, so a reader needs no other
// check for the end. Before an EndMarker, brackets and indents are balanced.
package scanner

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// CPython's limits.
const (
	maxBrackets = 200
	maxIndents  = 99
	tabSize     = 8
)

// Options says how to scan.
type Options struct {
	Target *target.Target
	// Comments asks for the tokens of Python's tokenize module, which include
	// Comment and NL, and which tolerate faults that do not stop scanning.
	Comments bool
	// TypeComments asks for a TypeComment for each "# type:" comment.
	TypeComments bool
	// LinesBefore is added to every line number.
	LinesBefore int32
	// More, if set, is called with the tokens so far whenever the text is used up. It returns
	// the text with whole lines added, or unchanged at its end. MaxTokens then does not apply.
	More func([]token.Token) string
}

// A Result holds what [Scan] found.
type Result struct {
	Tokens      []token.Token
	TypeIgnores []token.Token // the text after each "# type: ignore"
	Warnings    []Warning
	Fault       *Fault // set when the last token is an Error
}

// A Warning is a warning and the index of the token that drew it.
type Warning struct {
	source.Warning
	Token int
}

// A Fault is the reason that scanning stopped.
type Fault struct {
	source.Error
	// Weak marks a fault that CPython reports only if its parser gets that far.
	// Any other replaces an earlier syntax error. The offsets of a weak fault
	// count bytes.
	Weak bool
	// AtEnd is set when more input could cure the fault.
	AtEnd bool
	// InFString is set when an f-string or a t-string was open.
	InFString bool
	// Unclosed is the innermost open bracket, if there was one.
	Unclosed *token.Token
}

type indentation struct {
	width     int // with tabs to multiples of 8
	tabsAsOne int // the two must order lines alike, or the tabs are ambiguous
}

type scanner struct {
	Options
	Result
	src string

	line      int32
	lineStart int
	// joinStart is where the last line began that did not continue a token or
	// follow a backslash.
	joinStart int
	blank     bool // the line has no token that the grammar sees

	depth    uint8
	brackets [maxBrackets]int32 // indexes of the open brackets' tokens
	openers  [256]token.Kind    // their kinds, by the depth within them
	level    int
	indents  [maxIndents + 1]indentation
	fstrings []fstring

	counting  bool // tokens are wanted only for their number
	discarded int  // while counting
}

// stop is the offset that a scanning method returns after a fault.
const stop = int(^uint(0) >> 1)

// Scan splits src, which must come from [Decode], into tokens. It appends them
// to buffer[:0].
func Scan(src string, opts Options, buffer []token.Token) Result {
	s := scanner{Options: opts, src: src, line: opts.LinesBefore + 1}
	s.Tokens = buffer[:0]
	isCounted := len(src) > countedSize && opts.More == nil
	if !isCounted && cap(buffer) < spareTokens {
		s.makeRoom(0)
	}
	if !isCounted || s.reserve() {
		s.run()
	}
	if s.Fault == nil {
		s.finish()
	}
	return s.Result
}

func (s *scanner) run() {
	for i := s.beginLine(0); i < len(s.src); {
		i = s.runFrom(i)
	}
}

// runFrom is the main loop, through the text that there is now. That ends with a line break,
// which ends every token, so only the methods that pass a line break check for the end.
// The commonest form of each token is taken here, to spare a call.
func (s *scanner) runFrom(i int) int {
	src := s.src
	for i < len(src) {
		if len(s.Tokens)+spareTokens > cap(s.Tokens) && !s.makeRoom(i) {
			return stop
		}
		c := src[i]
		if c == ' ' {
			i++
			c = src[i]
		}
		switch classes[c] {
		case space:
			i++
		case letter:
			var end int
			var kind token.Kind
			if i+8 > len(src) {
				end, kind = s.word(i)
			} else if word := load8(src, i); endsWord(word) == 0 {
				end, kind = s.word(i)
			} else {
				ends := endsWord(word)
				end, kind = i+bits.TrailingZeros64(ends)/8, token.Word(word&((ends^(ends-1))>>8)).Kind()
			}
			if next := classes[src[end]]; next == quote || next == nonASCII {
				i = s.unusualWord(i, end)
				continue
			}
			s.emit(kind, i, end)
			i = end
		case nonASCII:
			i = s.unicodeName(i)
		case digit:
			i = s.number(i)
		case quote:
			i = s.string(i, i)
		case delimiter:
			s.emit(punctuation[c], i, i+1)
			i++
		case opener:
			if s.depth == maxBrackets {
				i = s.open(i)
				continue
			}
			s.emit(s.nest(punctuation[c]), i, i+1)
			i++
		case closer:
			if len(s.fstrings) > 0 || s.openers[s.depth] != punctuation[c]-1 {
				i = s.close(i)
				continue
			}
			s.depth--
			s.emit(punctuation[c], i, i+1)
			i++
		case operator:
			if next := classes[src[i+1]]; next == operator || next == digit && c == '.' || len(s.fstrings) > 0 {
				i = s.operator(i)
				continue
			}
			s.emit(punctuation[c], i, i+1)
			i++
		case lineBreak:
			i = s.endLine(i, i)
		case hash:
			i = s.comment(i)
		case backslash:
			i = s.continueLine(i)
		default:
			i = s.controlCharacter(i)
		}
	}
	return i
}

// emit adds a token that lies on the current line. There must be room: see spareTokens.
func (s *scanner) emit(kind token.Kind, start, end int) {
	// Filling the slot in place is twice as fast as copying a literal into it.
	n := len(s.Tokens)
	t := &s.Tokens[:cap(s.Tokens)][n]
	s.Tokens = s.Tokens[:n+1]
	t.Span = source.Span{Line: s.line, Col: int32(start - s.lineStart), EndLine: s.line, EndCol: int32(end - s.lineStart)}
	t.Start, t.End = int32(start), int32(end)
	t.Kind, t.Depth, t.Plain = kind, s.depth, true
}

func (s *scanner) last() *token.Token { return &s.Tokens[len(s.Tokens)-1] }

// nextLine notes that a line starts at offset i. As in CPython, the end of the
// text belongs to the last line. The text may be longer afterwards.
func (s *scanner) nextLine(i int) {
	if i < len(s.src) || s.extend() {
		s.line++
		s.lineStart = i
	}
}

// extend asks for more text, and reports whether there is any.
func (s *scanner) extend() bool {
	if s.More == nil {
		return false
	}
	before := len(s.src)
	if s.src = s.More(s.Tokens); len(s.src) == before {
		s.More = nil
	}
	return s.More != nil
}

// endLine handles the line break at i. A Newline covers the comment before it,
// which starts at from.
func (s *scanner) endLine(from, i int) int {
	switch {
	case !s.blank && s.depth == 0:
		s.emit(token.Newline, from, i+1)
	case s.Comments:
		s.emit(token.NL, i, i+1)
	}
	s.nextLine(i + 1)
	return s.beginLine(i + 1)
}

// beginLine passes the indentation at i, and emits what its change calls for.
func (s *scanner) beginLine(i int) int {
	src, start := s.src, i
	s.joinStart = i
	if i == len(src) {
		return i
	}
	i = skipSpaces(src, i)
	indent := indentation{i - start, i - start}
	if c := classes[src[i]]; c == space || c == backslash {
		if indent, i = s.measureIndent(start); i == stop {
			return stop
		}
		src = s.src
	}
	s.blank = src[i] == '\n' || src[i] == '#'
	if s.blank || s.depth > 0 || indent == s.indents[s.level] {
		return i
	}
	return s.changeIndent(indent, i)
}

// measureIndent reads indentation that has tabs, form feeds or backslashes.
func (s *scanner) measureIndent(i int) (indentation, int) {
	var indent indentation
	beforeBackslash := 0
	for i != stop {
		switch s.src[i] {
		case ' ':
			indent = indentation{indent.width + 1, indent.tabsAsOne + 1}
		case '\t':
			indent = indentation{(indent.width/tabSize + 1) * tabSize, indent.tabsAsOne + 1}
		case '\f':
			indent = indentation{}
		case '\\':
			if s.Comments && !s.Target.TokenizedFStrings {
				return indent, i // the tokenize module was then a tokenizer of its own
			}
			if beforeBackslash == 0 {
				beforeBackslash = indent.width
			}
			i = s.continueLine(i)
			continue
		default:
			if beforeBackslash > 0 {
				indent = indentation{beforeBackslash, beforeBackslash}
			}
			return indent, i
		}
		i++
	}
	return indent, stop
}

func (s *scanner) changeIndent(indent indentation, i int) int {
	level := s.level
	if outer := s.indents[level]; indent.width > outer.width {
		if level == maxIndents {
			return s.failWeakly(source.IndentationError, 1, 0, "too many levels of indentation")
		}
		if indent.tabsAsOne <= outer.tabsAsOne {
			return s.ambiguousTabs()
		}
		s.level++
		s.indents[s.level] = indent
		s.emit(token.Indent, s.lineStart, i)
		return i
	}
	for indent.width < s.indents[level].width {
		level--
	}
	if indent.width != s.indents[level].width {
		return s.failWeakly(source.IndentationError, s.lineEnd(i)+1-s.lineStart, -1,
			"unindent does not match any outer indentation level")
	}
	if indent != s.indents[level] {
		return s.ambiguousTabs()
	}
	for ; s.level > level; s.level-- {
		s.emit(token.Dedent, i, i)
	}
	return i
}

func (s *scanner) ambiguousTabs() int {
	return s.failWeakly(source.TabError, 1, 0, "inconsistent use of tabs and spaces in indentation")
}

// lineEnd returns the offset of the first line break at or after i.
func (s *scanner) lineEnd(i int) int { return i + strings.IndexByte(s.src[i:], '\n') }

// continueLine passes the backslash at i and the line break after it.
func (s *scanner) continueLine(i int) int {
	if s.src[i+1] != '\n' {
		return s.failWeakly(source.SyntaxError, i+2-s.joinStart, 0, "unexpected character after line continuation character")
	}
	if i+2 == len(s.src) && !s.extend() {
		return s.unexpectedEnd()
	}
	s.nextLine(i + 2)
	return i + 2
}

func (s *scanner) comment(i int) int {
	end := s.lineEnd(i)
	switch {
	case s.Comments:
		s.emit(token.Comment, i, end)
		return end
	case s.TypeComments && s.typeComment(i, end):
		return end
	}
	return s.endLine(i, end)
}

// typeComment handles the comment from i to end if it starts with "type:".
func (s *scanner) typeComment(i, end int) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(s.src[i+1:end], " \t"), "type:")
	if !ok {
		return false
	}
	rest = strings.TrimLeft(rest, " \t")
	tag, ignore := strings.CutPrefix(rest, "ignore")
	if ignore && (tag == "" || tag[0] == '_' || classes[tag[0]] > nonASCII) {
		t := token.Token{Span: source.Span{Line: s.line}, Start: int32(end - len(tag)), End: int32(end)}
		if s.blank && s.Target.TypeIgnoreKeepsBreak {
			t.End++
		}
		s.TypeIgnores = append(s.TypeIgnores, t)
		return true
	}
	s.emit(token.TypeComment, end-len(rest), end)
	s.blank = false
	return true
}

// finish closes the open blocks at the end of the text.
func (s *scanner) finish() {
	if s.depth > 0 {
		s.unexpectedEnd()
		return
	}
	end := len(s.src)
	if end == 0 {
		s.line = 0
	}
	if s.Comments {
		s.line, s.lineStart = s.line+1, end
	}
	for ; s.level > 0; s.level-- {
		s.emit(token.Dedent, end, end)
	}
	s.emit(token.EndMarker, end, end)
}

// fail stops with a SyntaxError at the character before offset i.
func (s *scanner) fail(i int, format string, args ...any) int {
	column := s.column(i)
	return s.failAt(column, column, format, args...)
}

// column returns the number of characters on the line before offset i.
func (s *scanner) column(i int) int { return CountCharacters(s.src[s.lineStart:i]) }

func (s *scanner) failAt(offset, endOffset int, format string, args ...any) int {
	line := int(s.line)
	s.Fault = &Fault{
		Error: source.Error{
			Class:    source.SyntaxError,
			Message:  fmt.Sprintf(format, args...),
			Position: source.Position{Line: line, Offset: offset, EndLine: line, EndOffset: endOffset},
		},
		InFString: len(s.fstrings) > 0,
	}
	if s.depth > 0 {
		s.Fault.Unclosed = new(*s.innermost())
	}
	s.Tokens = slices.Grow(s.Tokens, 1)
	s.emit(token.Error, len(s.src), len(s.src))
	return stop
}

func (s *scanner) failWeakly(class source.Class, offset, endOffset int, message string) int {
	s.failAt(offset, endOffset, "%s", message)
	s.Fault.Class, s.Fault.Weak = class, true
	return stop
}

func (s *scanner) unexpectedEnd() int {
	s.failWeakly(source.SyntaxError, len(s.src)-s.lineStart, -1, "unexpected EOF while parsing")
	s.Fault.AtEnd = true
	return stop
}

// warn notes a warning about the token that is being scanned, at offset i.
func (s *scanner) warn(i int, class source.Class, message string) {
	line, column := int(s.line), i-s.lineStart
	at := source.Position{Line: line, Offset: column, EndLine: line, EndOffset: column}
	s.Warnings = append(s.Warnings, Warning{source.Warning{Class: class, Message: message, Position: at}, len(s.Tokens)})
}
