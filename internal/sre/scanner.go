package sre

import (
	"fmt"
	"strings"

	"github.com/pyc/pyc/internal/text"
)

// A token is a character, or a backslash and the character after it.
type token rune

const (
	escaped token = 1 << 24 // added to a character that follows a backslash
	end     token = -1
)

func (t token) isEscape() bool { return t >= escaped }
func (t token) char() rune     { return rune(t &^ escaped) }
func (t token) in(chars string) bool {
	return 0 <= t && t < 0x80 && strings.IndexByte(chars, byte(t)) >= 0
}

const (
	octalDigits   = "01234567"
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

// A scanner reads the tokens of a pattern or a template.
type scanner struct {
	*Options
	chars []rune
	pos   int   // where next starts
	next  token // the token that take will return
}

func newScanner(options *Options, source string) scanner {
	s := scanner{Options: options, chars: make([]rune, 0, len(source))}
	if options.Bytes {
		for i := range len(source) {
			s.chars = append(s.chars, rune(source[i]))
		}
	} else {
		for _, r := range text.Runes(source) {
			s.chars = append(s.chars, r)
		}
	}
	s.seek(0)
	return s
}

func (s *scanner) seek(pos int) {
	switch s.pos = pos; {
	case pos == len(s.chars):
		s.next = end
	case s.chars[pos] != '\\':
		s.next = token(s.chars[pos])
	case pos+1 == len(s.chars):
		s.failAt(pos, "bad escape (end of pattern)")
	default:
		s.next = escaped | token(s.chars[pos+1])
	}
}

func (s *scanner) take() token {
	t := s.next
	if t.isEscape() {
		s.seek(s.pos + 2)
	} else if t != end {
		s.seek(s.pos + 1)
	}
	return t
}

func (s *scanner) accept(t token) bool {
	if s.next != t {
		return false
	}
	s.take()
	return true
}

// takeWhile takes at most n tokens that are among chars.
func (s *scanner) takeWhile(n int, chars string) string {
	start := s.pos
	for ; n > 0 && s.next.in(chars); n-- {
		s.take()
	}
	return s.since(start)
}

// takeName takes a name and its terminator.
func (s *scanner) takeName(terminator token, what string) string {
	start := s.pos
	for s.next != terminator && s.next != end {
		s.take()
	}
	name := s.since(start)
	closed := s.accept(terminator)
	if name == "" {
		s.failAt(start, "missing %s", what)
	} else if !closed {
		s.failAt(start, "missing %c, unterminated name", terminator)
	}
	return name
}

// checkGroupName refuses a name, which starts at pos, that is no identifier.
func (s *scanner) checkGroupName(name string, pos int) {
	if s.Bytes && !text.IsASCII(name) || !s.Unicode.IsIdentifier(name) {
		s.failAt(pos, "bad character in group name %s", s.Unicode.Repr(name))
	}
}

// since returns the text from start to the next token, as a str.
func (s *scanner) since(start int) string {
	var out []byte
	for _, r := range s.chars[start:s.pos] {
		out = text.AppendRune(out, r)
	}
	return string(out)
}

func (s *scanner) failAt(pos int, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if s.Bytes {
		message = text.EscapeNonASCII(message)
	}
	panic(&Error{Class: PatternError, Message: message, Pos: pos})
}

// appendChar appends r as a subject holds it.
func (o *Options) appendChar(dst []byte, r rune) []byte {
	if o.Bytes {
		return append(dst, byte(r))
	}
	return text.AppendRune(dst, r)
}
