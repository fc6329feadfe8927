package urlparse

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

const hexDigits = "0123456789ABCDEF"

// escape writes as %XX each byte that is neither unreserved nor an ASCII one in safe.
func escape(data []byte, safe string, spaceIsPlus bool) []byte {
	out := make([]byte, 0, len(data)+len(data)/4)
	for _, b := range data {
		switch {
		case isLetter(b) || isDigit(b) || b == '_' || b == '.' || b == '-' || b == '~':
			out = append(out, b)
		case b == ' ' && spaceIsPlus:
			out = append(out, '+')
		case b < utf8.RuneSelf && strings.IndexByte(safe, b) >= 0:
			out = append(out, b)
		default:
			out = append(out, '%', hexDigits[b>>4], hexDigits[b&15])
		}
	}
	return out
}

// unescape replaces each %XX by its byte, and keeps any other percent sign.
func unescape(s string) []byte {
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		b := s[i]
		if b == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				b, i = byte(n), i+2
			}
		}
		out = append(out, b)
	}
	return out
}

func isBinary(v core.Value) bool { return v.Is(core.BytesType) || v.Is(core.ByteArrayType) }

func or(c *call, v core.Value, fallback string) core.Value {
	if v.IsNone() {
		return c.T.Intern(fallback).Value()
	}
	return v
}

func quote(c *call, args []core.Value, spaceIsPlus bool) core.Value {
	data, encoding, errors := args[0], args[2], args[3]
	switch s := data.Str(); {
	case s != nil && s.IsASCII() && encoding.IsNone():
		return quoted(c, core.ReadOnlyBytes(s.String()), args[1], spaceIsPlus)
	case s != nil:
		data = c.Method(data, "encode", or(c, encoding, "utf-8"), or(c, errors, "strict"))
	case encoding.Given():
		return c.Raise(core.TypeError, "quote() doesn't support 'encoding' for bytes")
	case errors.Given():
		return c.Raise(core.TypeError, "quote() doesn't support 'errors' for bytes")
	}
	return quoteBytes(c, data, args[1], spaceIsPlus)
}

func quoteBytes(c *call, v, safe core.Value, spaceIsPlus bool) core.Value {
	if !isBinary(v) {
		return c.Raise(core.TypeError, "quote_from_bytes() expected bytes")
	}
	data := c.Buffer(v)
	return quoted(c, data, safe, spaceIsPlus)
}

func quoted(c *call, data []byte, safe core.Value, spaceIsPlus bool) core.Value {
	if len(data) == 0 {
		return core.EmptyStr
	}
	if safe.Str() == nil && !isBinary(safe) {
		safe = c.Run("bytes", c.Run("list", safe))
	}
	_, kept := contents(c, safe)
	if !c.Reserve(len(data), len("%XX")) {
		return core.None
	}
	return c.T.TextFromBytes(escape(data, kept, spaceIsPlus))
}

func decode(c *call, data []byte, encoding, errors core.Value) string {
	encoding = or(c, encoding, "utf-8")
	if name := encoding.Str(); name != nil && name.String() == "utf-8" && utf8.Valid(data) {
		return string(data)
	}
	return c.Text(c.Method(c.T.TakeBytes(data), "decode", encoding, or(c, errors, "replace")))
}

// unquoteText decodes each run of ASCII on its own, and keeps the characters between them.
func unquoteText(c *call, s string, encoding, errors core.Value) string {
	if !strings.Contains(s, "%") {
		return s
	}
	var out strings.Builder
	for s != "" {
		run := text.ASCIIPrefix(s)
		end := run
		for end < len(s) && s[end] >= utf8.RuneSelf {
			end++
		}
		out.WriteString(decode(c, unescape(s[:run]), encoding, errors))
		out.WriteString(s[run:end])
		s = s[end:]
	}
	return out.String()
}

// splittable returns the contents of a str or of bytes. Other types fail as they do on CPython.
func splittable(c *call, v core.Value) (form, string) {
	if v.Str() == nil && !isBinary(v) {
		c.Attr(v, "split")
	}
	return contents(c, v)
}

func unquote(c *call, args []core.Value) core.Value {
	if args[0].Str() == nil && !isBinary(args[0]) {
		c.Contains(args[0], c.Str("%"))
	}
	f, s := splittable(c, args[0])
	if f.isBytes {
		return c.Str(decode(c, unescape(s), args[1], args[2]))
	}
	return c.Str(unquoteText(c, s, args[1], args[2]))
}

func unquoteToBytes(c *call, args []core.Value) core.Value {
	data := args[0]
	if data.Str() != nil {
		data = c.Method(data, "encode")
	}
	_, s := splittable(c, data)
	return c.T.TakeBytes(unescape(s))
}

func encodeQuery(c *call, args []core.Value) core.Value {
	query, asSequences, safe, via := args[0], c.Truth(args[1]), args[2], args[5]
	if c.HasAttr(query, "items") {
		query = c.Method(query, "items")
	} else if isBad := c.Len(query) > 0 && !c.Item(query, core.Int(0)).Is(core.TupleType); c.Catch(core.TypeError) || isBad {
		return c.Raise(core.TypeError, "not a valid non-string sequence or mapping object")
	}
	encode := func(v core.Value) string {
		if v.Is(core.BytesType) {
			return c.Text(c.Call(via, v, safe))
		} else if !v.IsStr() {
			v = c.Run("str", v)
		}
		return c.Text(c.Call(via, v, safe, args[3], args[4]))
	}
	var out []byte
	for key, value := range c.Pairs(query) {
		name, values := encode(key), []core.Value{value}
		if asSequences && value.Str() == nil && !value.Is(core.BytesType) {
			if c.Len(value); !c.Catch(core.TypeError) {
				values = c.Collect(value)
			}
		}
		for _, value := range values {
			if c.Fail(c.T.ReserveGrowth(len(out), len(name))); !c.OK() {
				break
			} else if len(out) > 0 {
				out = append(out, '&')
			}
			out = append(append(append(out, name...), '='), encode(value)...)
		}
	}
	return c.T.TextFromBytes(out)
}

func parseQuery(c *call, args []core.Value) (pairs []core.Value) {
	keepsBlanks, isStrict, encoding, errors, limit, separator := c.Truth(args[1]), c.Truth(args[2]), args[3], args[4], args[5], args[6]
	if !c.Truth(separator) || separator.Str() == nil && !separator.Is(core.BytesType) {
		c.Raise(core.ValueError, "Separator must be of type string or bytes.")
	}
	if !c.Truth(args[0]) {
		return nil
	}
	f, query := contents(c, args[0])
	if f.isBytes && separator.Str() != nil {
		separator = c.Method(separator, "encode", c.Str("ascii"))
	} else if !f.isBytes && separator.Str() == nil {
		separator = c.Method(separator, "decode", c.Str("ascii"))
	}
	_, between := contents(c, separator)
	if limit.Given() && c.Test(limit, core.Lt, core.Int(1+strings.Count(query, between))) {
		c.Raise(core.ValueError, "Max number of fields exceeded")
	}
	read := func(s string) core.Value {
		if s = strings.ReplaceAll(s, "+", " "); f.isBytes {
			return c.T.TakeBytes(unescape(s))
		}
		return c.Str(unquoteText(c, s, encoding, errors))
	}
	for field := range strings.SplitSeq(query, between) {
		name, value, hasValue := strings.Cut(field, "=")
		if isStrict && !hasValue {
			c.Raise(core.ValueError, "bad query field: %s", f.value(field))
		}
		if !c.Going() {
			break
		} else if value != "" || keepsBlanks && field != "" {
			pairs = append(pairs, c.T.NewTuple(read(name), read(value)))
		}
	}
	return pairs
}

func parseQueryToDict(c *call, args []core.Value) core.Value {
	fields := c.T.NewDict().Value()
	for name, value := range c.Pairs(c.List(parseQuery(c, args))) {
		if values := c.Find(fields, name); values.Given() {
			values.List().Append(c.T, value)
		} else {
			c.SetItem(fields, name, c.List([]core.Value{value}))
		}
	}
	return fields
}
