package fmtspec

import (
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A Chunk is a part of a template for str.format: literal text, then perhaps
//
//	"{" name ["!" conversion] [":" spec] "}"
type Chunk struct {
	Literal    string
	HasField   bool
	Name       string
	Conversion rune // 0 if there is none
	Spec       string
}

// Chunk consumes the next part of a template, which must not be at its end, into a zero chunk.
func (s *Scanner) Chunk(chunk *Chunk) (err error) {
	i := 0
	for i < len(s.Rest) && s.Rest[i] != '{' && s.Rest[i] != '}' {
		i++
	}
	switch all := s.Rest; {
	case i == len(all):
		chunk.Literal, s.Rest = all, ""
	case i+1 < len(all) && all[i+1] == all[i]:
		chunk.Literal, s.Rest = all[:i+1], all[i+2:]
	case all[i] == '}' || i+1 == len(all):
		err = core.ValueError.Errorf("Single '%c' encountered in format string", all[i])
	case all[i+1] == '}':
		chunk.Literal, chunk.HasField, s.Rest = all[:i], true, all[i+2:]
	default:
		chunk.Literal, chunk.HasField, s.Rest = all[:i], true, all[i+1:]
		err = s.field(chunk)
	}
	return err
}

func (s *Scanner) field(chunk *Chunk) error {
	end, inBrackets := 0, false
	for ; end < len(s.Rest); end++ {
		if c := s.Rest[end]; c == '[' || c == ']' {
			inBrackets = c == '['
		} else if !inBrackets && (c == '{' || c == '}' || c == ':' || c == '!') {
			break
		}
	}
	chunk.Name, s.Rest = s.Rest[:end], s.Rest[end:]
	switch s.Take("{}:!") {
	case '{':
		return core.ValueError.Errorf("unexpected '{' in field name")
	case 0:
		return core.ValueError.Errorf("expected '}' before end of string")
	case '}':
		return nil
	case '!':
		if s.Rest == "" {
			return core.ValueError.Errorf("end of string while looking for conversion specifier")
		}
		conversion, size := text.DecodeRune(s.Rest)
		if chunk.Conversion, s.Rest = conversion, s.Rest[size:]; s.Take("}") != 0 {
			return nil
		}
		if s.Rest != "" && s.Take(":") == 0 {
			return core.ValueError.Errorf("expected ':' after conversion specifier")
		}
	}
	var closed bool
	if chunk.Spec, closed = s.Enclosed('{', '}'); !closed {
		return core.ValueError.Errorf("unmatched '{' in format spec")
	}
	return nil
}

// Enclosed consumes text up to and with the bracket that closes one already
// consumed, and returns what is between the two.
func (s *Scanner) Enclosed(opening, closing byte) (inside string, closed bool) {
	for i, depth := 0, 1; i < len(s.Rest); i++ {
		switch s.Rest[i] {
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				inside, s.Rest = s.Rest[:i], s.Rest[i+1:]
				return inside, true
			}
		}
	}
	return "", false
}

// Word consumes the part of a field's name up to the next "." or "[".
func (s *Scanner) Word() (word string) {
	end := 0
	for end < len(s.Rest) && s.Rest[end] != '.' && s.Rest[end] != '[' {
		end++
	}
	word, s.Rest = s.Rest[:end], s.Rest[end:]
	return word
}

// Key returns a word as an int if it is all digits, and otherwise as a str.
func Key(t *core.Thread, word string) (core.Value, error) {
	in := Scanner{word}
	switch n, err := in.Number(); {
	case err != nil:
		return core.Value{}, err
	case n >= 0 && in.Rest == "":
		return core.Int(n), nil
	}
	return t.Text(word), nil
}

// Accessor consumes a ".attribute" or an "[index]" of a field's name.
func (s *Scanner) Accessor(t *core.Thread) (key core.Value, isAttribute bool, err error) {
	var word string
	switch s.Take(".[") {
	case '.':
		word, isAttribute = s.Word(), true
	case '[':
		var closed bool
		if word, s.Rest, closed = strings.Cut(s.Rest, "]"); !closed {
			return key, false, core.ValueError.Errorf("Missing ']' in format string")
		}
	default:
		return key, false, core.ValueError.Errorf("Only '.' or '[' may follow ']' in format field specifier")
	}
	switch {
	case word == "":
		err = core.ValueError.Errorf("Empty attribute in format string")
	case isAttribute:
		key = t.Text(word)
	default:
		key, err = Key(t, word)
	}
	return key, isAttribute, err
}

// Convert applies the conversion "s", "r" or "a". For any other the result is absent.
func Convert(t *core.Thread, v core.Value, conversion string) (core.Value, error) {
	switch conversion {
	case "s":
		return core.TextResult(t.Str(v))
	case "r":
		return core.TextResult(t.Repr(v))
	case "a":
		return core.TextResult(t.ASCII(v))
	}
	return core.Value{}, nil
}
