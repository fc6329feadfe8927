package view

import (
	"bufio"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/tokenize"
)

// WriteTokens prints tokens as "python -m tokenize" does. With exact, it names
// each operator.
func WriteTokens(w io.Writer, tokens []tokenize.Token, t *target.Target, exact bool) error {
	const placeWidth, typeWidth, textWidth = 20, 15, 15
	out, db := bufio.NewWriter(w), text.Unicode(t.Unicode)
	var line []byte
	pad := func(from, width int) {
		for range width - utf8.RuneCount(line[from:]) {
			line = append(line, ' ')
		}
	}
	for _, tok := range tokens {
		line = line[:0]
		for i, n := range [...]int{tok.Line, tok.Col, tok.EndLine, tok.EndCol} {
			line = append(strconv.AppendInt(line, int64(n), 10), ",-,:"[i])
		}
		pad(0, placeWidth)
		name, from := tok.Type, len(line)
		if exact {
			name = tok.ExactType
		}
		line = append(line, name...)
		pad(from, typeWidth)
		from = len(line)
		line = db.AppendRepr(line, tok.Text)
		pad(from, textWidth)
		line = append(line, '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}
