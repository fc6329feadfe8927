package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// simpleEscapes holds what a backslash and one character stand for.
var simpleEscapes = [256]byte{
	'\\': '\\', '\'': '\'', '"': '"', 'a': '\a', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v',
}

// An unescaper decodes the text of one literal.
type unescaper struct {
	*parser
	body  string
	bytes bool
	out   []byte
	// dubious is the first sequence after a backslash that draws a warning,
	// and dubiousAt is the offset of that backslash.
	dubious   string
	dubiousAt int
}

// unescape returns the value of body, which is the text of a literal with the
// given prefix. Warnings are placed as if it began at offset in the current token.
func (p *parser) unescape(body string, prefix scanner.Prefix, offset int) string {
	verbatim := prefix&scanner.Raw != 0 || strings.IndexByte(body, '\\') < 0
	if !utf8.ValidString(body) {
		p.badUTF8(body, verbatim && prefix&(scanner.Format|scanner.Raw) != scanner.Format)
	}
	if verbatim {
		return body
	}
	u := unescaper{parser: p, body: body, bytes: prefix&scanner.Bytes != 0, out: p.arena.scratch[:0]}
	for i := 0; i < len(body); {
		n := strings.IndexByte(body[i:], '\\')
		if n < 0 || i+n+1 == len(body) { // in an f-string, a brace can follow the backslash
			u.out = append(u.out, body[i:]...)
			break
		}
		u.out = append(u.out, body[i:i+n]...)
		i = u.escape(i + n)
	}
	if u.dubious != "" {
		u.warnOfEscape(offset)
	}
	p.arena.scratch = u.out
	return p.arena.constants.Text(len(u.out), func(text []byte) []byte { return append(text, u.out...) })
}

// escape decodes the sequence whose backslash is at i, and returns its end.
func (u *unescaper) escape(i int) int {
	switch c := u.body[i+1]; {
	case simpleEscapes[c] != 0:
		u.out = append(u.out, simpleEscapes[c])
	case c == '\n':
	case '0' <= c && c <= '7':
		return u.octal(i)
	case c == 'x':
		return u.hexadecimal(i, 2)
	case c == 'u' && !u.bytes:
		return u.hexadecimal(i, 4)
	case c == 'U' && !u.bytes:
		return u.hexadecimal(i, 8)
	case c == 'N' && !u.bytes:
		return u.named(i)
	default:
		u.out = append(u.out, '\\', c)
		if c < utf8.RuneSelf {
			u.doubt(i, i+2)
		}
	}
	return i + 2
}

func (u *unescaper) doubt(start, end int) {
	if u.dubious == "" {
		u.dubious, u.dubiousAt = u.body[start+1:end], start
	}
}

func (u *unescaper) add(value int) {
	if u.bytes {
		u.out = append(u.out, byte(value))
	} else {
		u.out = text.AppendRune(u.out, rune(value))
	}
}

func (u *unescaper) octal(i int) int {
	value, end := num.DigitsAt(u.body, i+1, 3, 8)
	if value > 0o377 && u.errors.OctalEscapeWarning {
		u.doubt(i, end)
	}
	u.add(value)
	return end
}

func (u *unescaper) hexadecimal(i, n int) int {
	value, end := num.DigitsAt(u.body, i+2, n, 16)
	switch {
	case end < i+2+n && u.bytes:
		u.errorAtFurthest(`(value error) invalid \x escape at position %d`, i)
	case end < i+2+n:
		u.malformed(i, end, "truncated "+u.body[i:i+2]+strings.Repeat("X", n)+" escape")
	case value > unicode.MaxRune:
		u.malformed(i, end, "illegal Unicode character")
	}
	u.add(value)
	return end
}

func (u *unescaper) named(i int) int {
	const malformed = `malformed \N character escape`
	rest, ok := strings.CutPrefix(u.body[i+2:], "{")
	if !ok {
		u.malformed(i, i+2, malformed)
	}
	name, _, closed := strings.Cut(rest, "}")
	end := i + 3 + len(name)
	if !closed || name == "" {
		u.malformed(i, end, malformed)
	}
	r, ok := text.Unicode(u.Target.Unicode).Lookup(name)
	if !ok {
		u.malformed(i, end+1, "unknown Unicode character name")
	}
	u.add(int(r))
	return end + 1
}

func (u *unescaper) malformed(start, end int, reason string) {
	u.errorAtFurthest("(unicode error) 'unicodeescape' codec can't decode bytes in position %d-%d: %s",
		escapedLength(u.body[:start]), escapedLength(u.body[:end])-1, reason)
}

// escapedLength returns the length of s in the form that CPython decodes, which
// spells each character outside ASCII, and a backslash before one, as an escape.
func escapedLength(s string) int {
	length, escaped := 0, false
	for _, r := range s {
		switch {
		case r < utf8.RuneSelf:
			length++
		case escaped:
			length += len(`u005c\U00000000`)
		default:
			length += len(`\U00000000`)
		}
		escaped = r == '\\' && !escaped
	}
	return length
}

func (u *unescaper) warnOfEscape(offset int) {
	t := u.token()
	if t.Kind != token.String && (u.dubious == "{" || u.dubious == "}") {
		return // the scanner has warned
	}
	at := t.Position()
	if u.errors.EscapeWarningShown {
		before := u.body[:u.dubiousAt]
		at.Line += strings.Count(before, "\n")
		if lineBreak := strings.LastIndexByte(before, '\n'); lineBreak >= 0 {
			at.Offset = len(before) - lineBreak
		} else {
			at.Offset += offset + len(before)
		}
		at = source.Position{Line: at.Line, Offset: at.Offset, EndLine: at.Line, EndOffset: at.Offset + 2}
	}
	class, message := scanner.EscapeWarning(u.Target, u.dubious)
	u.warn(class, at, message)
}

// badUTF8 reports malformed bytes in a literal. Unless CPython decodes it whole,
// it counts from the run of bytes outside ASCII that holds them.
func (p *parser) badUTF8(body string, whole bool) {
	if !whole {
		start, _, _ := text.BadUTF8(body)
		end := start
		for start > 0 && body[start-1] >= utf8.RuneSelf {
			start--
		}
		for end < len(body) && body[end] >= utf8.RuneSelf {
			end++
		}
		body = body[start:end]
	}
	at := p.tokenPosition(&p.tokens[p.furthest()])
	p.err = p.newError(source.SyntaxError, at, "(unicode error) "+scanner.UTF8Problem(body))
	p.err.Note = scanner.EncodingNote
	p.fail()
}
