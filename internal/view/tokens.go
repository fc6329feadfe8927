package view

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// A Token is a token as Python's tokenize module gives it. Its columns count
// characters, and its text has the line breaks of the file.
type Token struct {
	Type      string `json:"type"`
	ExactType string `json:"exact_type"`
	Text      string `json:"text"`
	Line      int    `json:"line"`
	Col       int    `json:"col"`
	EndLine   int    `json:"end_line"`
	EndCol    int    `json:"end_col"`
}

// Tokens returns what t's tokenize module makes of a file. The first token
// names the encoding.
func Tokens(filename string, data []byte, t *target.Target) ([]Token, error) {
	decoded, err := scanner.Decode(data, t)
	if err != nil {
		if e, ok := errors.AsType[*source.Error](err); ok {
			e.Filename = filename
		}
		return nil, err
	}
	file := tokenFile{src: decoded.Source, breaks: lineBreaks(data), target: t}
	if strings.Count(file.src, "\n") > len(file.breaks) { // the compiler counts one line more than the file has
		file.src = strings.TrimSuffix(file.src, "\n")
	}
	scanned := scanner.Scan(file.src, scanner.Options{Target: t, Comments: true}, nil)
	if fault := scanned.Fault; fault != nil {
		fault.Filename, fault.Text, fault.InCharacters = filename, scanner.Line(file.src, fault.Line), !fault.Weak
		return nil, &fault.Error
	}
	tokens := make([]Token, 1, len(scanned.Tokens)+1)
	tokens[0] = Token{Type: "ENCODING", ExactType: "ENCODING", Text: cmp.Or(decoded.Encoding, "utf-8")}
	for i := range scanned.Tokens {
		tokens = append(tokens, file.convert(&scanned.Tokens[i]))
	}
	return file.trimLastLine(tokens), nil
}

// lineBreaks returns what ends each line of data. The last may be empty.
func lineBreaks(data []byte) []string {
	var breaks []string
	for data = bytes.TrimPrefix(data, []byte("\ufeff")); len(data) > 0; {
		i, lineBreak := bytes.IndexAny(data, "\r\n"), "\n"
		switch {
		case i < 0:
			return append(breaks, "")
		case bytes.HasPrefix(data[i:], []byte("\r\n")):
			lineBreak = "\r\n"
		case data[i] == '\r':
			lineBreak = "\r"
		}
		breaks, data = append(breaks, lineBreak), data[i+len(lineBreak):]
	}
	return breaks
}

// A tokenFile turns the scanner's tokens, in order, into Tokens.
type tokenFile struct {
	src    string
	breaks []string
	target *target.Target
	// The offset counted is so many characters into the line that starts at lineStart.
	lineStart, counted, characters int
}

// column returns the number of characters in the given bytes before offset.
func (f *tokenFile) column(offset, bytes int32) int {
	if start := int(offset - bytes); start != f.lineStart || int(offset) < f.counted {
		f.lineStart, f.counted, f.characters = start, start, 0
	}
	f.characters += utf8.RuneCountInString(f.src[f.counted:offset])
	f.counted = int(offset)
	return f.characters
}

func (f *tokenFile) convert(t *token.Token) Token {
	out := Token{
		Type: t.Kind.Type(), ExactType: t.Kind.String(), Text: t.Text(f.src),
		Line: int(t.Line), Col: f.column(t.Start, t.Col), EndLine: int(t.EndLine),
	}
	lastLine := out.Text[strings.LastIndexByte(out.Text, '\n')+1:]
	switch {
	case t.Kind == token.Newline || t.Kind == token.NL:
		out.Text = f.breaks[min(out.Line, len(f.breaks))-1]
		out.EndCol = out.Col + len(out.Text)
		if out.Text == "" && (t.Kind == token.Newline || f.target.TokenizedFStrings) {
			out.EndCol++ // for the line break that the file lacks
		}
	case t.EndLine == t.Line:
		out.EndCol = out.Col + utf8.RuneCountInString(out.Text)
	default:
		out.Text, out.EndCol = f.restoreBreaks(out.Text, out.Line), utf8.RuneCountInString(lastLine)
	}
	return out
}

// restoreBreaks puts the file's own line breaks into s, which starts on the given line.
func (f *tokenFile) restoreBreaks(s string, line int) string {
	var restored strings.Builder
	for part := range strings.Lines(s) {
		content, ended := strings.CutSuffix(part, "\n")
		restored.WriteString(content)
		if ended {
			restored.WriteString(f.breaks[min(line, len(f.breaks))-1])
		}
		line++
	}
	return restored.String()
}

// trimLastLine drops a last line of only spaces, with no line break, for the
// targets whose tokenize module does not count it.
func (f *tokenFile) trimLastLine(tokens []Token) []Token {
	last := len(f.breaks)
	if f.target.TokenizedFStrings || last == 0 || f.breaks[last-1] != "" || strings.TrimSpace(scanner.Line(f.src, last)) != "" {
		return tokens
	}
	kept := tokens[:0]
	for _, t := range tokens {
		if t.Line > last {
			t.Line, t.EndLine = last, last
		} else if t.Line == last {
			continue
		}
		kept = append(kept, t)
	}
	return kept
}

// WriteTokens prints tokens as "python -m tokenize" does. With exact, it names
// each operator.
func WriteTokens(w io.Writer, tokens []Token, t *target.Target, exact bool) error {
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

// WriteTokensJSON prints tokens as one JSON array.
func WriteTokensJSON(w io.Writer, tokens []Token) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(tokens)
}
