package binascii

import (
	"strings"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

func fromQuoted(_ *core.Thread, data []byte, options []core.Value) ([]byte, error) {
	out, header := make([]byte, 0, len(data)), options[0].Bool()
	for s := core.ViewString(data); s != ""; {
		c := s[0]
		switch s = s[1:]; {
		case c == '_' && header:
			out = append(out, ' ')
		case c != '=':
			out = append(out, c)
		case s == "" || s[0] == '\n' || s[0] == '\r':
			_, s, _ = strings.Cut(s, "\n")
		case len(s) >= 2 && num.DigitValue(s[0]) < 16 && num.DigitValue(s[1]) < 16:
			out, s = append(out, byte(num.DigitValue(s[0])<<4|num.DigitValue(s[1]))), s[2:]
		default:
			out, s = append(out, '='), strings.TrimPrefix(s, "=")
		}
	}
	return out, nil
}

const quotedLineSize = 76

// A quoter writes quoted-printable text.
type quoter struct {
	out                       []byte
	column                    int
	newline                   string // as the input's first line ends
	quoteTabs, isText, header bool
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func (q *quoter) needsEscape(c byte, rest string) bool {
	switch {
	case c == '\r' || c == '\n':
		return !q.isText
	case isBlank(c):
		return rest == "" || q.quoteTabs
	case c == '.': // alone on a line, it would end a mail
		return q.column == 0 && (rest == "" || rest[0] == '\n' || rest[0] == '\r' || rest[0] == 0)
	}
	return c < ' ' || c > '~' || c == '=' || c == '_' && q.header
}

// makeRoom breaks the line softly if size more characters would not fit.
func (q *quoter) makeRoom(size int) {
	if q.column+size >= quotedLineSize {
		q.out, q.column = append(append(q.out, '='), q.newline...), 0
	}
}

func (q *quoter) endLine() {
	if last := len(q.out) - 1; last >= 0 && isBlank(q.out[last]) {
		q.out = appendEscape(q.out[:last], q.out[last])
	}
	q.out, q.column = append(q.out, q.newline...), 0
}

func toQuoted(_ *core.Thread, data []byte, options []core.Value) ([]byte, error) {
	s := core.ViewString(data)
	q := quoter{out: make([]byte, 0, len(s)+len(s)/8+8), newline: "\n", quoteTabs: options[0].Bool(), isText: options[1].Bool(), header: options[2].Bool()}
	if first, _, found := strings.Cut(s, "\n"); found && strings.HasSuffix(first, "\r") {
		q.newline = "\r\n"
	}
	for ; s != ""; s = s[1:] {
		switch c, rest := s[0], s[1:]; {
		case c-'A' <= 'z'-'A' && c != '_' && q.column+1 < quotedLineSize: // as most are
			q.out, q.column = append(q.out, c), q.column+1
		case q.needsEscape(c, rest):
			q.makeRoom(3)
			q.out, q.column = appendEscape(q.out, c), q.column+3
		case strings.HasPrefix(s, "\r\n"):
		case c == '\n':
			q.endLine()
		default:
			if rest != "" && rest[0] != '\n' {
				q.makeRoom(1)
			}
			if c == ' ' && q.header {
				c = '_'
			}
			q.out, q.column = append(q.out, c), q.column+1
		}
	}
	return q.out, nil
}

func appendEscape(out []byte, c byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(out, '=', digits[c>>4], digits[c&15])
}
