package scanner

import (
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// word passes the ASCII letters and digits at i, and tells which keyword they are.
func (s *scanner) word(i int) (end int, kind token.Kind) {
	const longestKeyword = 8
	if end = skipWord(s.src, i+1); end-i > longestKeyword {
		return end, token.Name
	}
	return end, token.Lookup(s.src[i:end])
}

// unusualWord scans on from the ASCII letters between start and end, which are
// followed by a quote or by a character outside ASCII.
func (s *scanner) unusualWord(start, end int) int {
	if classes[s.src[end]] == nonASCII {
		return s.unicodeName(start)
	}
	prefix, ok := ParsePrefix(s.src[start:end])
	if ok && (prefix&Template == 0 || s.Target.TemplateStrings) {
		switch first, second := prefix.conflict(); {
		case first == 0 && prefix&(Format|Template) != 0 && s.Target.TokenizedFStrings:
			return s.startFString(start, end, prefix)
		case first == 0:
			return s.string(start, end)
		case s.Target.Errors.PrefixConflicts:
			return s.failAt(start+1-s.lineStart, end+1-s.lineStart, "'%c' and '%c' prefixes are incompatible", first, second)
		}
	}
	s.emit(token.Lookup(s.src[start:end]), start, end)
	return end
}

// unicodeName scans a name that has characters outside ASCII.
func (s *scanner) unicodeName(start int) int {
	end := start
	for classes[s.src[end]] <= nonASCII {
		end++
	}
	name := s.src[start:end]
	if problem := UTF8Problem(name); problem != "" {
		s.failAt(s.column(end), -1, "(unicode error) %s", problem)
		s.Fault.Note = EncodingNote
		return stop
	}
	db, want := text.Unicode(s.Target.Unicode), text.IdentifierStart
	for i, r := range name {
		if !db.Is(r, want) && !s.Comments {
			return s.badCharacter(start + i)
		}
		want = text.IdentifierContinue
	}
	s.emit(token.Name, start, end)
	s.last().Plain = false
	return end
}

func (s *scanner) controlCharacter(i int) int {
	if s.Target.Errors.ControlCharacters {
		return s.badCharacter(i)
	}
	s.emit(token.Unknown, i, i+1)
	return i + 1
}

func (s *scanner) badCharacter(i int) int {
	r, size := utf8.DecodeRuneInString(s.src[i:])
	if text.Unicode(s.Target.Unicode).Is(r, text.Printable) {
		return s.fail(i+size, "invalid character '%c' (U+%04X)", r, r)
	}
	return s.fail(i+size, "invalid non-printable character U+%04X", r)
}

// number scans:
//
//	number   = based | ( digits [ "." [ digits ] ] | "." digits ) [ exponent ] [ "j" ]
//	exponent = "e" [ "+" | "-" ] digits
func (s *scanner) number(start int) int {
	src := s.src
	if next := src[start+1]; classes[next] > nonASCII && next != '.' { // most are one digit
		s.emit(token.Number, start, start+1)
		return start + 1
	}
	if src[start] == '0' {
		switch lower(src[start+1]) {
		case 'x':
			return s.basedInteger(start, 16, "hexadecimal")
		case 'o':
			return s.basedInteger(start, 8, "octal")
		case 'b':
			return s.basedInteger(start, 2, "binary")
		}
	}
	i := s.digits(start)
	if i == stop {
		return stop
	}
	if c := lower(src[i]); src[i] != '.' && c != 'e' && c != 'j' && src[start] == '0' && !s.Comments {
		if rest := strings.TrimLeft(src[start:i], "0_"); rest != "" {
			return s.failAt(start+1-s.lineStart, i-len(rest)+1-s.lineStart,
				"leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
		}
	}
	if src[i] == '.' {
		if i = s.digits(i + 1); i == stop {
			return stop
		}
	}
	if lower(src[i]) == 'e' {
		if i = s.exponent(i); i == stop {
			return stop
		}
	}
	if lower(src[i]) == 'j' {
		return s.endNumber(start, i+1, "imaginary")
	}
	return s.endNumber(start, i, "decimal")
}

// lower returns the small form of an ASCII letter.
func lower(c byte) byte { return c | ' ' }

// digits passes any decimal digits at i, and single underscores between them.
func (s *scanner) digits(i int) int {
	for classes[s.src[i]] == digit {
		if i++; s.src[i] == '_' {
			if i++; classes[s.src[i]] != digit {
				return s.fail(i, "invalid decimal literal")
			}
		}
	}
	return i
}

// exponent passes the "e" at i and its digits, if it has any.
func (s *scanner) exponent(i int) int {
	switch c := s.src[i+1]; {
	case classes[c] == digit:
		return s.digits(i + 1)
	case c != '+' && c != '-':
		return i
	case classes[s.src[i+2]] != digit:
		return s.fail(i+2, "invalid decimal literal")
	}
	return s.digits(i + 2)
}

func (s *scanner) basedInteger(start, base int, name string) int {
	i := start + 2
	for {
		if s.src[i] == '_' {
			i++
		}
		first := i
		for num.DigitValue(s.src[i]) < base {
			i++
		}
		switch {
		case classes[s.src[i]] == digit:
			return s.fail(i+1, "invalid digit '%c' in %s literal", s.src[i], name)
		case i == first:
			return s.fail(i, "invalid %s literal", name)
		case s.src[i] != '_':
			return s.endNumber(start, i, name)
		}
	}
}

// endNumber emits a number, unless a letter runs on from it. A keyword that
// could follow a number in a valid program draws only a warning.
func (s *scanner) endNumber(start, end int, name string) int {
	next := classes[s.src[end]]
	if !s.Comments && (next <= digit || next == nonASCII && s.Target.Errors.NonASCIIJoinsNumber) {
		if !startsWithKeyword(s.src[end:]) {
			return s.fail(end, "invalid %s literal", name)
		}
		s.warn(end, warningClass(s.Target.Errors.NumberWarningShown), "invalid "+name+" literal")
	}
	s.emit(token.Number, start, end)
	return end
}

func startsWithKeyword(rest string) bool {
	if rest[0] == 'i' {
		return rest[1] == 'f' || rest[1] == 'n' || rest[1] == 's'
	}
	for _, keyword := range [...]string{"and", "else", "for", "not", "or"} {
		if strings.HasPrefix(rest, keyword) {
			return classes[rest[len(keyword)]] > nonASCII
		}
	}
	return false
}

func warningClass(shown bool) source.Class {
	if shown {
		return source.SyntaxWarning
	}
	return source.DeprecationWarning
}
