// Package tokenize gives the tokens of a source as Python's tokenize module does,
// comments and all, for tools that show or rewrite source. The parser reads those
// of package scanner.
package tokenize

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/code/target"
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

// File returns the tokens of a file, after one that names its encoding. With an
// error, which is a *[source.Error], come the tokens before it.
func File(filename string, data []byte, t *target.Target) ([]Token, error) {
	decoded, err := scanner.Decode(data, t)
	if err != nil {
		return nil, named(err, filename)
	}
	first := Token{Type: "ENCODING", ExactType: "ENCODING", Text: cmp.Or(decoded.Encoding, "utf-8")}
	tokens, err := scan([]Token{first}, decoded.Source, bytes.TrimPrefix(data, []byte("\ufeff")), t)
	return tokens, named(err, filename)
}

// Text is like [File] for text in UTF-8, which has no token for its encoding.
func Text(filename string, data []byte, t *target.Target) ([]Token, error) {
	decoded, err := scanner.Normalize(string(data), t)
	if err != nil {
		return nil, named(err, filename)
	}
	tokens, err := scan(nil, decoded.Source, data, t)
	return tokens, named(err, filename)
}

func named(err error, filename string) error {
	if e, ok := errors.AsType[*source.Error](err); ok {
		e.Filename = filename
	}
	return err
}

// scan appends the tokens of src, which was decoded from data.
func scan(tokens []Token, src string, data []byte, t *target.Target) ([]Token, error) {
	file := tokenFile{target: t}
	file.add(src, data)
	scanned := scanner.Scan(file.text.String(), scanner.Options{Target: t, Comments: true}, nil)
	tokens = slices.AppendSeq(slices.Grow(tokens, len(scanned.Tokens)), file.newAmong(scanned.Tokens))
	if scanned.Fault != nil {
		return tokens, file.errorFor(scanned.Fault)
	}
	return file.trimLastLine(tokens), nil
}

// Lines is like [Text] for the lines that readLine returns, up to an empty one. It asks for
// a line only after yielding the tokens before it. A last line of only spaces always counts.
func Lines(filename string, readLine func() string, t *target.Target) iter.Seq2[Token, error] {
	return func(yield func(Token, error) bool) {
		file, isWanted := tokenFile{target: t}, true
		var err error
		deliver := func(tokens []token.Token) {
			for each := range file.newAmong(tokens) {
				isWanted = isWanted && (err != nil || yield(each, nil))
			}
		}
		more := func(tokens []token.Token) string {
			if deliver(tokens); isWanted {
				err = file.addLine(readLine())
			}
			return file.text.String()
		}
		scanned := scanner.Scan(more(nil), scanner.Options{Target: t, Comments: true, More: more}, nil)
		if deliver(scanned.Tokens); err == nil && scanned.Fault != nil {
			err = file.errorFor(scanned.Fault)
		}
		if isWanted && err != nil {
			yield(Token{}, named(err, filename))
		}
	}
}

// lineBreaks returns what ends each line of data. The last may be empty.
func lineBreaks(data []byte) []string {
	var breaks []string
	for len(data) > 0 {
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
	text      strings.Builder
	breaks    []string
	target    *target.Target
	converted int // tokens
	// The offset counted is so many characters into the line that starts at lineStart.
	lineStart, counted, characters int
}

// add appends src, which was decoded from data.
func (f *tokenFile) add(src string, data []byte) {
	breaks := lineBreaks(data)
	if strings.Count(src, "\n") > len(breaks) { // the compiler counts one line more than the file has
		src = strings.TrimSuffix(src, "\n")
	}
	f.text.WriteString(src)
	f.breaks = append(f.breaks, breaks...)
}

func (f *tokenFile) addLine(line string) error {
	decoded, err := scanner.Normalize(line, f.target)
	if err != nil || f.text.Len()+len(line) > scanner.MaxSize {
		_, err = scanner.Normalize(f.text.String()+line, f.target) // the error is about the whole text
		return err
	}
	f.add(decoded.Source, []byte(line))
	return nil
}

// newAmong yields those of the file's tokens that it has not yielded before, up to any fault.
func (f *tokenFile) newAmong(tokens []token.Token) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for f.converted < len(tokens) && tokens[f.converted].Kind != token.Error {
			if f.converted++; !yield(f.convert(&tokens[f.converted-1])) {
				return
			}
		}
	}
}

func (f *tokenFile) errorFor(fault *scanner.Fault) error {
	fault.Text, fault.InCharacters = scanner.Line(f.text.String(), fault.Line), !fault.Weak
	if fault.Weak && fault.AtEnd {
		fault.Message = "unexpected EOF in multi-line statement"
	}
	return &fault.Error
}

// column returns the number of characters in the given bytes before offset.
func (f *tokenFile) column(offset, bytes int32) int {
	if start := int(offset - bytes); start != f.lineStart || int(offset) < f.counted {
		f.lineStart, f.counted, f.characters = start, start, 0
	}
	f.characters += utf8.RuneCountInString(f.text.String()[f.counted:offset])
	f.counted = int(offset)
	return f.characters
}

func (f *tokenFile) convert(t *token.Token) Token {
	out := Token{
		Type: t.Kind.Type(), ExactType: t.Kind.String(), Text: t.Text(f.text.String()),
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
	if f.target.TokenizedFStrings || last == 0 || f.breaks[last-1] != "" || strings.TrimSpace(scanner.Line(f.text.String(), last)) != "" {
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
