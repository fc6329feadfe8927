package scanner

import "github.com/pyc/pyc/parser/token"

// A class says which kind of token a byte starts. Those that can go on a name
// come first.
type class uint8

const (
	letter class = iota
	digit
	nonASCII
	space
	quote
	delimiter // always a token by itself
	opener
	closer
	operator
	lineBreak
	hash
	backslash
	control
)

var classes = func() (table [256]class) {
	for c := range table {
		switch {
		case c >= 0x80:
			table[c] = nonASCII
		case c < ' ' || c == 0x7f:
			table[c] = control
		}
	}
	for each, members := range [...]string{
		digit: "0123456789", space: " \t\f", quote: `'"`, delimiter: ",;~$?`", opener: "([{", closer: ")]}",
		operator: "+-*@/%<>|^&=!:.", lineBreak: "\n", hash: "#", backslash: `\`,
	} {
		for _, c := range []byte(members) {
			table[c] = class(each)
		}
	}
	return table
}()

// punctuation holds the token that each character is when it stands alone.
var punctuation = [256]token.Kind{
	'(': token.LParen, ')': token.RParen, '[': token.LBracket, ']': token.RBracket, '{': token.LBrace, '}': token.RBrace,
	',': token.Comma, ';': token.Semicolon, '~': token.Tilde, '$': token.Unknown, '?': token.Unknown, '`': token.Unknown,
	'+': token.Plus, '-': token.Minus, '*': token.Star, '@': token.At, '/': token.Slash, '%': token.Percent,
	'<': token.Less, '>': token.Greater, '|': token.Bar, '^': token.Caret, '&': token.Ampersand,
	'=': token.Equal, '!': token.Exclamation, ':': token.Colon, '.': token.Dot,
}

// doubled holds the token that two of a character make.
var doubled = [256]token.Kind{'*': token.DoubleStar, '/': token.DoubleSlash, '<': token.LeftShift, '>': token.RightShift}

// withEqual holds the token that "=" makes of one that is no binary operator.
var withEqual = [...]token.Kind{
	token.Less: token.LessEqual, token.Greater: token.GreaterEqual, token.Equal: token.EqualEqual,
	token.Exclamation: token.NotEqual, token.Colon: token.ColonEqual,
}

// operator scans the longest operator at i.
func (s *scanner) operator(i int) int {
	src := s.src
	c, next := src[i], src[i+1]
	kind, end := punctuation[c], i+1
	switch {
	case c == '.':
		if classes[next] == digit {
			return s.number(i)
		}
		if next == '.' && src[i+2] == '.' {
			kind, end = token.Ellipsis, i+3
		}
	case c == ':' && s.atFieldLevel():
		return s.formatSpec(i)
	case classes[next] != operator:
	case next == '>' && c == '-':
		kind, end = token.Arrow, i+2
	case next == '>' && c == '<':
		kind, end = token.NotEqual, i+2
	default:
		if next == c && doubled[c] != 0 {
			kind, end = doubled[c], i+2
		}
		if src[end] != '=' {
			break
		}
		end++
		if kind >= token.Plus {
			kind = kind.Augmented()
		} else {
			kind = withEqual[kind]
		}
	}
	s.emit(kind, i, end)
	return end
}

func (s *scanner) innermost() *token.Token { return &s.Tokens[s.brackets[s.depth-1]] }

func (s *scanner) open(i int) int {
	if s.depth == maxBrackets {
		return s.fail(i+1, "too many nested parentheses")
	}
	s.emit(s.nest(punctuation[s.src[i]]), i, i+1)
	return i + 1
}

// nest notes that the next token is an opening bracket, and returns its kind.
func (s *scanner) nest(kind token.Kind) token.Kind {
	depth := s.depth
	s.brackets[depth], s.openers[depth+1], s.depth = int32(len(s.Tokens)), kind, depth+1
	return kind
}

func (s *scanner) close(i int) int {
	c := s.src[i]
	kind := punctuation[c]
	if len(s.fstrings) > 0 && s.depth <= s.fstring().fieldDepth() {
		return s.closeField(i)
	}
	switch {
	case s.depth > 0 && (s.openers[s.depth] == kind-1 || s.Comments):
		s.depth--
	case s.depth > 0:
		const mismatch = "closing parenthesis '%c' does not match opening parenthesis '%c'"
		open := s.innermost()
		if open.Line != s.line {
			return s.fail(i+1, mismatch+" on line %d", c, s.src[open.Start], open.Line)
		}
		return s.fail(i+1, mismatch, c, s.src[open.Start])
	case !s.Comments:
		return s.fail(i+1, "unmatched '%c'", c)
	}
	s.emit(kind, i, i+1)
	return i + 1
}
