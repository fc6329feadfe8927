package scanner

import (
	"fmt"
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// A Prefix is the set of letters before the quote of a string.
type Prefix uint8

// The letters of a prefix, in the order of prefixLetters.
const (
	Unicode Prefix = 1 << iota
	Bytes
	Raw
	Format
	Template
)

const prefixLetters = "ubrft"

// ParsePrefix reads letters as a prefix, and reports whether each is one of a
// prefix's letters and none is repeated.
func ParsePrefix(letters string) (Prefix, bool) {
	var prefix Prefix
	for _, c := range []byte(letters) {
		i := strings.IndexByte(prefixLetters, lower(c))
		if i < 0 || prefix&(1<<i) != 0 {
			return 0, false
		}
		prefix |= 1 << i
	}
	return prefix, true
}

// conflict returns two letters of p that cannot go together, or zeros.
func (p Prefix) conflict() (first, second byte) {
	if p&Unicode == 0 {
		p &^= Raw
	}
	for i, c := range []byte(prefixLetters) {
		switch {
		case p&(1<<i) == 0:
		case first != 0:
			return first, c
		default:
			first = c
		}
	}
	return 0, 0
}

// Unquote splits the text of a String token. The body starts at offset in it.
func Unquote(literal string) (prefix Prefix, body string, offset int) {
	for classes[literal[offset]] != quote {
		offset++
	}
	if offset > 0 {
		prefix, _ = ParsePrefix(literal[:offset])
	}
	quotes := len(Quotes(literal[offset:]))
	return prefix, literal[offset+quotes : len(literal)-quotes], offset + quotes
}

// Quotes returns the one or three quotes at the start of s.
func Quotes(s string) string {
	if len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		return s[:3]
	}
	return s[:1]
}

// inert marks the bytes that mean nothing special in any string.
var inert = func() (table [256]bool) {
	for c := range 0x80 {
		table[c] = !strings.ContainsRune("'\"\\\n{}", rune(c))
	}
	return table
}()

// A mark is the place where a token that may span lines began.
type mark struct {
	offset, lineStart int
	line              int32
}

func (s *scanner) mark(i int) mark { return mark{i, s.lineStart, s.line} }

// emitFrom adds a token that runs from m to the offset end, on the current line.
func (s *scanner) emitFrom(m mark, kind token.Kind, end int, plain bool) {
	s.emit(kind, m.offset, end)
	t := s.last()
	t.Line, t.Col, t.Plain = m.line, int32(m.offset-m.lineStart), plain
}

// string scans a string whose prefix is at start and whose first quote is at i.
func (s *scanner) string(start, i int) int {
	src, from := s.src, s.mark(start)
	quotes := Quotes(src[i:])
	plain, escapedQuote := true, false
	if i += len(quotes); len(quotes) == 3 {
		i, plain = s.skipLines(i, quotes)
	}
	for ; i < len(src); i++ {
		i = skipText(src, i, quotes[0])
		switch c := src[i]; {
		case c == quotes[0]:
			if len(quotes) == 1 || len(Quotes(src[i:])) == 3 {
				s.emitFrom(from, token.String, i+len(quotes), plain)
				return i + len(quotes)
			}
		case c == '\n':
			if len(quotes) == 1 {
				return s.unterminatedString(from, quotes, escapedQuote, false)
			}
			s.nextLine(i + 1)
			src = s.src
		case c == '\\':
			plain = false
			i++
			escapedQuote = escapedQuote || src[i] == quotes[0]
			if src[i] == '\n' {
				s.nextLine(i + 1)
				src = s.src
			}
		case c >= 0x80:
			plain = false
		}
	}
	return s.unterminatedString(from, quotes, escapedQuote, true)
}

// skipLines passes the text at i up to the first backslash, or the given three quotes, and reports
// whether it is ASCII. On a long docstring the library's searches are much faster than skipText.
func (s *scanner) skipLines(i int, quotes string) (end int, ascii bool) {
	body, _, closed := strings.Cut(s.src[i:], quotes)
	if !closed {
		return i, true
	}
	body, _, _ = strings.Cut(body, `\`)
	if last := strings.LastIndexByte(body, '\n'); last >= 0 {
		s.line, s.lineStart = s.line+int32(strings.Count(body, "\n")), i+last+1
	}
	return i + len(body), text.IsASCII(body)
}

func (s *scanner) unterminatedString(from mark, quotes string, escapedQuote, atEnd bool) int {
	if len(s.fstrings) > 0 && s.fstring().quotes == quotes {
		// The quote was surely meant to end the f-string.
		s.line, s.lineStart = from.line, from.lineStart
		f := s.fstring()
		if open := s.Tokens[s.brackets[f.fieldDepth()-1]]; f.fields > 0 && open.Line != s.line && s.Target.Errors.UnclosedFieldLine {
			return s.fail(from.offset+1, "%s: expecting '}' to close '{' on line %d", f.name(), open.Line)
		}
		return s.fail(from.offset+1, "%s: expecting '}'", f.name())
	}
	s.unterminated(from, quotes, "string", atEnd)
	if escapedQuote && len(quotes) == 1 && s.Target.Errors.EscapedQuote {
		s.Fault.Message += "; perhaps you escaped the end quote?"
	}
	return stop
}

func (s *scanner) unterminated(from mark, quotes, what string, atEnd bool) int {
	if len(quotes) == 3 {
		what = "triple-quoted " + what
	}
	detected := s.line
	s.line, s.lineStart = from.line, from.lineStart
	s.fail(from.offset+1, "unterminated %s literal (detected at line %d)", what, detected)
	s.Fault.AtEnd = atEnd
	return stop
}

// EscapeWarning words t's warning about a backslash before sequence, which is
// one character that has no meaning there, or three octal digits above 377.
func EscapeWarning(t *target.Target, sequence string) (source.Class, string) {
	class, kind := warningClass(t.Errors.EscapeWarningShown), "escape sequence"
	if len(sequence) == 3 {
		kind = "octal " + kind
	}
	if !t.Errors.EscapeAdvice {
		return class, fmt.Sprintf(`invalid %s '\%s'`, kind, sequence)
	}
	return class, fmt.Sprintf(`"\%[2]s" is an invalid %[1]s. Such sequences will not work in the future. `+
		`Did you mean "\\%[2]s"? A raw string is also an option.`, kind, sequence)
}
