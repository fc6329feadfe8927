package expat

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner reads the tokens of the input, or of an entity's text. Once it is
// broken it stays where it is, so a token is checked only at its end.
type scanner struct {
	text             string
	start, at        int // of the token, and of what comes next
	isInput, isFinal bool
	isBroken         bool
	ranOut           bool // more input may mend the token
}

func scannerOf(text string) *scanner { return &scanner{text: text, isFinal: true} }

// peek returns the next byte, or 0.
func (s *scanner) peek() byte {
	if s.isBroken {
		return 0
	}
	if s.at == len(s.text) {
		s.ranOut = true
		return 0
	}
	return s.text[s.at]
}

func (s *scanner) skip(word string) bool {
	rest := s.text[s.at:]
	switch {
	case s.isBroken:
	case strings.HasPrefix(rest, word):
		s.at += len(word)
		return true
	case strings.HasPrefix(word, rest):
		s.ranOut = true
	}
	return false
}

func (s *scanner) require(holds bool) { s.isBroken = s.isBroken || !holds }

// skipByte is skip for one byte.
func (s *scanner) skipByte(b byte) bool {
	if s.peek() != b {
		return false
	}
	s.at++
	return true
}

func (s *scanner) expect(word string) {
	if len(word) == 1 {
		s.require(s.skipByte(word[0]))
	} else {
		s.require(s.skip(word))
	}
}

func (s *scanner) space() bool {
	start := s.at
	for isSpace(s.peek()) {
		s.at++
	}
	return s.at > start
}

// indexEither is strings.IndexAny for two bytes, without the set that that builds at each call.
func indexEither(s string, a, b byte) int {
	for i := range len(s) {
		if s[i] == a || s[i] == b {
			return i
		}
	}
	return -1
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }

// The characters beyond ASCII that can start a name, and those that can only go on with one.
var (
	nameStarts = &unicode.RangeTable{
		R16: []unicode.Range16{
			{0xC0, 0xD6, 1}, {0xD8, 0xF6, 1}, {0xF8, 0x2FF, 1}, {0x370, 0x37D, 1}, {0x37F, 0x1FFF, 1}, {0x200C, 0x200D, 1},
			{0x2070, 0x218F, 1}, {0x2C00, 0x2FEF, 1}, {0x3001, 0xD7FF, 1}, {0xF900, 0xFDCF, 1}, {0xFDF0, 0xFFFC, 1},
		},
		R32: []unicode.Range32{{0x10000, 0xEFFFF, 1}},
	}
	nameRests = &unicode.RangeTable{R16: []unicode.Range16{{0xB7, 0xB7, 1}, {0x300, 0x36F, 1}, {0x203F, 0x2040, 1}}}
)

func startsName(r rune) bool {
	return 'a' <= r|0x20 && r|0x20 <= 'z' || r == '_' || r == ':' || r >= utf8.RuneSelf && unicode.Is(nameStarts, r)
}

// word reads the characters that a name can hold.
func (s *scanner) word() string {
	start := s.at
	for s.skipPlainName(); s.peek() != 0; s.skipPlainName() {
		if s.text[s.at] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if !startsName(r) && !unicode.Is(nameRests, r) {
			break
		}
		s.at += size
	}
	s.require(s.at > start)
	return s.text[start:s.at]
}

// skipPlainName skips the ASCII characters that a name can hold.
func (s *scanner) skipPlainName() {
	const belowLetters uint64 = 1<<'-' | 1<<'.' | 1<<':' | (1<<10-1)<<'0'
	text, at := s.text, s.at
	for !s.isBroken && at < len(text) && (text[at]|0x20-'a' < 26 || belowLetters>>text[at]&1 != 0 || text[at] == '_') {
		at++
	}
	s.at = at
}

func (s *scanner) name() string {
	if c := s.peek(); c|0x20-'a' >= 26 {
		first, _ := utf8.DecodeRuneInString(s.text[s.at:])
		s.require(c != 0 && startsName(first))
	}
	return s.word()
}

func isCharacter(r rune) bool {
	return r >= ' ' && r <= unicode.MaxRune && utf8.ValidRune(r) && r != 0xFFFE && r != 0xFFFF || r == '\n' || r == '\t' || r == '\r'
}

// take reads n bytes, which must be characters of XML.
func (s *scanner) take(n int) string {
	start := s.at
	for end := start + n; s.at < end && !s.isBroken; {
		if plain := printablePrefix(s.text[s.at:end]); plain > 0 {
			s.at += plain
		} else if size := characterSize(s.text[s.at:]); size > 0 {
			s.at += size
		} else {
			s.isBroken, s.ranOut = true, false
		}
	}
	return s.text[start:s.at]
}

// skipText skips characters of XML, up to a tab, a line end, "<", "&" or one more byte.
func (s *scanner) skipText(stop byte) {
	text, at := s.text, s.at
	for at < len(text) {
		if c := text[at]; c < utf8.RuneSelf {
			if c < ' ' || c == '<' || c == '&' || c == stop {
				break
			}
			at++
		} else if size := characterSize(text[at:]); size > 0 {
			at += size
		} else {
			break
		}
	}
	s.at = at
}

// characterSize returns the size of the character of XML that starts text, or 0 if none does.
func characterSize(text string) int {
	if r, size := utf8.DecodeRuneInString(text); isCharacter(r) && (r != utf8.RuneError || size > 1) {
		return size
	}
	return 0
}

// referent reads what follows an "&": the digits of a number in a base, or a name, for which base is 0.
func (s *scanner) referent() (spelled string, base int) {
	if s.skipByte('#') {
		digits := "0123456789"
		if base = 10; s.skip("x") {
			base, digits = 16, "0123456789abcdefABCDEF"
		}
		spelled = s.take(len(s.text) - s.at - len(strings.TrimLeft(s.text[s.at:], digits)))
		s.peek()
		s.require(spelled != "")
	} else {
		spelled = s.name()
	}
	s.expect(";")
	return spelled, base
}

// printablePrefix counts the bytes at the start of text that are ASCII, and no control characters.
func printablePrefix(text string) (n int) {
	for n < len(text) && text[n]-' ' < utf8.RuneSelf-' ' {
		n++
	}
	return n
}

// until reads characters up to end, and skips that.
func (s *scanner) until(end string) string {
	n := strings.Index(s.text[s.at:], end)
	if n < 0 {
		n = len(s.text) - s.at
	}
	text := s.take(n)
	s.expect(end)
	return text
}

func (s *scanner) atQuote() bool { return s.peek() == '"' || s.peek() == '\'' }

func (s *scanner) quoted() string {
	if s.require(s.atQuote()); s.isBroken {
		return ""
	}
	s.at++
	return s.until(s.text[s.at-1 : s.at])
}

// quotedValue reads the value of an attribute. A plain one has no reference, tab or line end.
func (s *scanner) quotedValue() (value string, isPlain bool) {
	quote := s.peek()
	if s.require(s.atQuote()); s.isBroken {
		return "", false
	}
	s.at++
	start, isPlain := s.at, true
	for !s.isBroken {
		s.skipText(quote)
		switch s.peek() {
		case quote:
			s.at++
			return s.text[start : s.at-1], isPlain
		case '&':
			s.at++
			s.referent()
		case '\t', '\n', '\r':
			s.at++
		default:
			s.isBroken = true
		}
		isPlain = false
	}
	return "", false
}

// equals reads the "=" of an attribute, with any space around it.
func (s *scanner) equals() {
	s.space()
	s.expect("=")
	s.space()
}

// close reads the end of a tag or a declaration, and reports whether the whole token is sound.
func (s *scanner) close() bool {
	s.space()
	s.expect(">")
	return !s.isBroken
}

func withNewlines(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
