package scanner

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/internal/text/charset"
	"github.com/pyc/pyc/source"
)

// MaxSize is the size in bytes of the largest source that [Decode] accepts.
const MaxSize = 64 << 20

const (
	byteOrderMark = "\ufeff"
	// EncodingNote is the note for an error about bytes that are not UTF-8.
	EncodingNote = "the file is not valid UTF-8: save it as UTF-8, or name its encoding " +
		"in a comment on the first line, such as \"# coding: cp1252\""
)

// A Text is a decoded source.
type Text struct {
	// Source is in UTF-8, where the target checks that. Each of its lines,
	// even the last, ends with "\n".
	Source string
	// Encoding is what a byte-order mark or a coding comment named, or "".
	Encoding string
	// Marked is set if the file began with a byte-order mark.
	Marked bool
	// Unterminated is set if the last line had no line break.
	Unterminated bool
}

// Decode reads the bytes of a source file as t does. The error is a
// *[source.Error] with no file name.
func Decode(data []byte, t *target.Target) (Text, error) { return DecodeString(string(data), t) }

// DecodeString is [Decode] for bytes in a string. It copies them only to change them.
func DecodeString(data string, t *target.Target) (Text, error) {
	decoded, err := Normalize(data, t)
	if err != nil {
		return Text{}, err
	}
	src, marked := strings.CutPrefix(decoded.Source, byteOrderMark)
	encoding, line := findCookie(src)
	switch {
	case marked && encoding != "" && encoding != "utf-8":
		return Text{}, markConflict(src, encoding, line, t)
	case marked:
		encoding = "utf-8"
	case encoding != "" && encoding != "utf-8":
		if src, err = transcode(src, encoding, line); err != nil {
			return Text{}, err
		}
	}
	if t.Errors.WholeFileIsUTF8 && !utf8.ValidString(src) {
		return Text{}, notUTF8(src)
	}
	decoded.Source, decoded.Encoding, decoded.Marked = src, encoding, marked
	return decoded, nil
}

// transcode decodes src from the encoding that is named on the given line.
func transcode(src, encoding string, line int) (string, error) {
	codec := charset.Find(encoding)
	if codec == nil {
		return "", decodingError("unknown encoding: "+encoding,
			fmt.Sprintf("line %d names an encoding that pyc cannot read: save the file as UTF-8, and remove that comment", line))
	}
	decoded, problem := decodeFrom(codec, src)
	if problem != "" {
		return "", decodingError(problem, fmt.Sprintf("line %d says that the file is in %s, and it is not", line, encoding))
	}
	return endLastLine(decoded), nil
}

// Normalize is [Decode] for text that is already in UTF-8: it checks the size,
// refuses null bytes and ends every line with "\n".
func Normalize(src string, t *target.Target) (Text, error) {
	if len(src) > MaxSize {
		return Text{}, &source.Error{Class: source.MemoryError, Message: fmt.Sprintf("source is larger than the limit of %d MiB", MaxSize>>20)}
	}
	if strings.IndexByte(src, 0) >= 0 {
		return Text{}, nullBytes(src, t)
	}
	if strings.IndexByte(src, '\r') >= 0 {
		if t.Errors.BlankLineAfterCRLF && strings.HasSuffix(src, "\r\n") {
			src += "\n"
		}
		src = strings.ReplaceAll(strings.ReplaceAll(src, "\r\n", "\n"), "\r", "\n")
	}
	return Text{Source: endLastLine(src), Encoding: "utf-8", Unterminated: !strings.HasSuffix(src, "\n")}, nil
}

func endLastLine(src string) string {
	if src != "" && src[len(src)-1] != '\n' {
		return src + "\n"
	}
	return src
}

// findCookie returns the encoding that a comment on the first two lines names,
// and the number of its line.
func findCookie(src string) (encoding string, line int) {
	for line = 1; line <= 2; line++ {
		var first string
		first, src, _ = strings.Cut(src, "\n")
		comment := strings.TrimLeft(first, " \t\f")
		if comment != "" && comment[0] != '#' {
			break
		}
		for _, rest, found := strings.Cut(comment, "coding"); found; _, rest, found = strings.Cut(rest, "coding") {
			if rest == "" || rest[0] != ':' && rest[0] != '=' {
				continue
			}
			name := strings.TrimLeft(rest[1:], " \t")
			end := 0
			for end < len(name) && (classes[name[end]] <= digit || name[end] == '-' || name[end] == '.') {
				end++
			}
			if end > 0 {
				return commonName(name[:end]), line
			}
		}
	}
	return "", 0
}

// commonName folds the spellings of the two encodings that CPython's tokenizer
// knows by name, with any suffix such as Emacs's "-unix".
func commonName(name string) string {
	folded := strings.ReplaceAll(strings.ToLower(name), "_", "-") + "-"
	if strings.HasPrefix(folded, "utf-8-") {
		return "utf-8"
	}
	for _, latin1 := range [...]string{"latin-1-", "iso-8859-1-", "iso-latin-1-"} {
		if strings.HasPrefix(folded, latin1) {
			return "iso-8859-1"
		}
	}
	return name
}

func decodingError(message, note string) *source.Error {
	return &source.Error{Class: source.SyntaxError, Message: message, Position: source.Position{Offset: -1}, Note: note}
}

func markConflict(src, encoding string, line int, t *target.Target) error {
	err := decodingError("encoding problem: "+encoding+" with BOM",
		"the file starts with the byte-order mark of UTF-8, but a comment names another encoding")
	if t.Errors.WholeFileIsUTF8 {
		err.Text = Line(src, line)
		err.Position = source.Position{Line: line, EndLine: line, EndOffset: CountCharacters(err.Text) + line - 1}
	}
	return err
}

func nullBytes(data string, t *target.Target) error {
	err := &source.Error{Class: source.SyntaxError, Message: "source code string cannot contain null bytes"}
	if t.Errors.NullByteIsValueError {
		err.Class = source.ValueError
	}
	if strings.HasPrefix(data, "\xff\xfe") || strings.HasPrefix(data, "\xfe\xff") {
		err.Note = "the file has the byte-order mark of UTF-16 or UTF-32, which Python does not read: save it as UTF-8"
		return err
	}
	line := 1 + strings.Count(data[:strings.IndexByte(data, 0)], "\n")
	err.Note = fmt.Sprintf("the first is on line %d; if the file is in UTF-16, save it as UTF-8", line)
	return err
}

func notUTF8(src string) error {
	at, _, _ := text.BadUTF8(src)
	line := 1 + strings.Count(src[:at], "\n")
	column := CountCharacters(src[strings.LastIndexByte(src[:at], '\n')+1:at]) + 1
	return &source.Error{
		Class: source.SyntaxError,
		Message: fmt.Sprintf(`Non-UTF-8 code starting with '\x%02x' on line %d, but no encoding declared; `+
			"see https://peps.python.org/pep-0263/ for details", src[at], line),
		Position:     source.Position{Line: line, Offset: column, EndLine: line, EndOffset: column},
		Text:         Line(src, line),
		InCharacters: true,
		Note:         EncodingNote,
	}
}

// UTF8Problem returns the message of the UnicodeDecodeError that decoding s
// would raise, or "".
func UTF8Problem(s string) string {
	start, end, reason := text.BadUTF8(s)
	if reason == "" {
		return ""
	}
	return codecProblem("utf-8", s, start, end, reason)
}

// codecProblem words a UnicodeDecodeError about s[start:end].
func codecProblem(codec, s string, start, end int, reason string) string {
	if end == start+1 {
		return fmt.Sprintf("'%s' codec can't decode byte 0x%02x in position %d: %s", codec, s[start], start, reason)
	}
	return fmt.Sprintf("'%s' codec can't decode bytes in position %d-%d: %s", codec, start, end-1, reason)
}

// Repair replaces each malformed sequence in s with U+FFFD, as Python does.
func Repair(s string) string {
	var repaired strings.Builder
	for {
		start, end, reason := text.BadUTF8(s)
		if reason == "" {
			return repaired.String() + s
		}
		repaired.WriteString(s[:start])
		repaired.WriteRune(utf8.RuneError)
		s = s[end:]
	}
}

// CountCharacters returns the length that s has in Python, once it is repaired.
func CountCharacters(s string) int { return utf8.RuneCountInString(Repair(s)) }

// Line returns a copy of line n of src without its line break, or "" if there is none.
func Line(src string, n int) string {
	for line := range strings.Lines(src) {
		if n--; n == 0 {
			return strings.Clone(strings.TrimSuffix(line, "\n"))
		}
	}
	return ""
}
