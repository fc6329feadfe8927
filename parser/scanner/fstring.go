package scanner

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/parser/token"
)

// CPython's limits.
const (
	maxFStrings = 149 // one inside another
	maxFields   = 3   // each inside the format specification of the last
)

// An fstring is an open f-string or t-string. The main loop scans the
// expressions in its fields, and fstringText scans the rest.
type fstring struct {
	start  mark
	quotes string
	prefix Prefix
	depth  uint8 // brackets open outside it
	fields uint8 // open replacement fields
}

// fieldDepth is the depth of brackets just inside the innermost open field.
func (f *fstring) fieldDepth() uint8 { return f.depth + f.fields }

func (f *fstring) name() string {
	if f.prefix&Template != 0 {
		return "t-string"
	}
	return "f-string"
}

// kind turns the kind of an f-string's token into that of a t-string, if f is one.
func (f *fstring) kind(k token.Kind) token.Kind {
	if f.prefix&Template != 0 {
		return k - token.FStringStart + token.TStringStart
	}
	return k
}

func (s *scanner) fstring() *fstring { return &s.fstrings[len(s.fstrings)-1] }

// atFieldLevel reports whether the innermost open bracket is a field's.
func (s *scanner) atFieldLevel() bool {
	return len(s.fstrings) > 0 && s.depth == s.fstring().fieldDepth()
}

func (s *scanner) startFString(start, i int, prefix Prefix) int {
	f := fstring{start: s.mark(start), quotes: Quotes(s.src[i:]), prefix: prefix, depth: s.depth}
	i += len(f.quotes)
	if len(s.fstrings) == maxFStrings {
		if s.Target.TemplateStrings {
			return s.fail(i, "too many nested f-strings or t-strings")
		}
		return s.fail(i, "too many nested f-strings")
	}
	s.fstrings = append(s.fstrings, f)
	s.emit(f.kind(token.FStringStart), start, i)
	return s.fstringText(i, false)
}

// formatSpec scans the colon at i and the text after it.
func (s *scanner) formatSpec(i int) int {
	s.emit(token.Colon, i, i+1)
	return s.fstringText(i+1, true)
}

// closeField scans the closing bracket at i, which ought to be a field's "}".
func (s *scanner) closeField(i int) int {
	f := s.fstring()
	switch c := s.src[i]; {
	case c != '}':
		return s.fail(i+1, "%s: unmatched '%c'", f.name(), c)
	case f.fields == 0:
		return s.fail(i+1, "%s: single '}' is not allowed", f.name())
	}
	f.fields--
	s.depth--
	s.emit(token.RBrace, i, i+1)
	// After a field inside a format specification, CPython reads the rest of
	// it as ordinary text, in which "{{" is one brace.
	return s.fstringText(i+1, false)
}

// fstringText scans from i until a field opens or closes, or the string ends.
func (s *scanner) fstringText(i int, inSpec bool) int {
	f, src := s.fstring(), s.src
	for {
		s.Tokens = slices.Grow(s.Tokens, spareTokens) // each "{{" ends a token
		if src[i] == '{' && src[i+1] != '{' {
			return s.openField(i)
		}
		if strings.HasPrefix(src[i:], f.quotes) {
			s.emit(f.kind(token.FStringEnd), i, i+len(f.quotes))
			s.fstrings = s.fstrings[:len(s.fstrings)-1]
			return i + len(f.quotes)
		}
		from := s.mark(i)
		end, plain, named := s.fstringRun(i)
		if src = s.src; end == len(src) || src[end] == '\n' && !named {
			return s.brokenFString(from, end, inSpec)
		}
		i = end
		c := src[i]
		escaped := !named && !inSpec && (c == '{' || c == '}' && f.fields == 0) && src[i+1] == c
		if escaped {
			// The token's text has one brace, and its span has both.
			i += 2
			s.emitFrom(from, f.kind(token.FStringMiddle), i, plain)
			s.last().End--
			continue
		}
		s.emitFrom(from, f.kind(token.FStringMiddle), i, plain)
		switch {
		case named:
		case c == '{':
			return s.openField(i)
		case c == '}':
			return i
		}
	}
}

// fstringRun passes literal text. It stops at a brace, the closing quotes or a
// line break that is not allowed, or after \N{name}, in which case named is set.
func (s *scanner) fstringRun(i int) (end int, plain, named bool) {
	f, src := s.fstring(), s.src
	plain = true
	for inName := false; i < len(src); i++ {
		for inert[src[i]] {
			i++
		}
		switch c := src[i]; {
		case c == '}' && inName:
			return i + 1, false, true
		case c == '{', c == '}', c == '\n' && len(f.quotes) == 1, strings.HasPrefix(src[i:], f.quotes):
			return i, plain, false
		case c == '\n':
			s.nextLine(i + 1)
			src = s.src
		case c >= 0x80:
			plain = false
		case c == '\\':
			plain = false
			switch next, raw := src[i+1], f.prefix&Raw != 0; {
			case next == '{' || next == '}':
				if !raw && !s.Comments {
					class, message := EscapeWarning(s.Target, src[i+1:i+2])
					s.warn(i+2, class, message)
				}
			case next == 'N' && !raw && src[i+2] == '{':
				inName = true
				i += 2
			case next == '\n':
				i++
				s.nextLine(i + 1)
				src = s.src
			default:
				i++
			}
		}
	}
	return i, plain, false
}

func (s *scanner) openField(i int) int {
	f := s.fstring()
	if f.fields == maxFields {
		return s.fail(i, "%s: expressions nested too deeply", f.name())
	}
	f.fields++
	return s.open(i)
}

// brokenFString handles the line break, or the end of the source, at i.
func (s *scanner) brokenFString(from mark, i int, inSpec bool) int {
	f := s.fstring()
	switch atEnd := i == len(s.src); {
	case atEnd || !inSpec:
		return s.unterminated(f.start, f.quotes, f.name(), atEnd)
	case s.Target.Errors.NewlineInFormatSpec:
		return s.fail(i+1, "%s: newlines are not allowed in format specifiers for single quoted %[1]ss", f.name())
	}
	s.emitFrom(from, f.kind(token.FStringMiddle), i, false)
	return i
}
