// Package base64 is the base64 module.
package base64

import (
	"bytes"
	"encoding/base32"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/binascii"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

func encoder(c binascii.Converter) core.Func { return c.From(memview.Contents) }
func decoder(c binascii.Converter) core.Func { return c.From(encodedText) }

func encodedText(t *core.Thread, v core.Value) ([]byte, error) {
	if v.Str() == nil && v.Type().Buffer == nil {
		return nil, core.TypeError.Errorf("argument should be a bytes-like object or ASCII string, not '%s'", v.TypeName())
	}
	return binascii.ASCII(t, v)
}

func plain(appendEncoded func(dst, src []byte) []byte) core.Func {
	return encoder(func(_ *core.Thread, data []byte, _ []core.Value) ([]byte, error) {
		return appendEncoded(nil, data), nil
	})
}

// swap returns data with each byte of from replaced by that of to.
func swap(data []byte, from, to string) []byte {
	out := bytes.Clone(data)
	for at := len(from) - 1; at >= 0; at-- { // the first of equal ones wins
		for i := 0; ; i++ {
			skipped := bytes.IndexByte(data[i:], from[at])
			if skipped < 0 {
				break
			}
			i += skipped
			out[i] = to[at]
		}
	}
	return out
}

// substitutes checks an argument that gives other spellings for some digits.
func substitutes(t *core.Thread, v core.Value, count int, read func(*core.Thread, core.Value) ([]byte, error)) (string, error) {
	chars, err := read(t, v)
	if err == nil && len(chars) != count {
		err = t.Errorf(core.AssertionError, "%s", v)
	}
	return string(chars), err
}

func encode64(t *core.Thread, data []byte, options []core.Value) ([]byte, error) {
	out := base64.StdEncoding.AppendEncode(nil, data)
	if options[0].IsNone() {
		return out, nil
	}
	chars, err := substitutes(t, options[0], 2, memview.Contents)
	if err != nil {
		return nil, err
	}
	return swap(out, "+/", chars), nil
}

func decode64(t *core.Thread, data []byte, options []core.Value) ([]byte, error) {
	if len(options) > 0 && !options[0].IsNone() {
		chars, err := substitutes(t, options[0], 2, encodedText)
		if err != nil {
			return nil, err
		}
		data = swap(data, chars, "+/")
	}
	return binascii.FromBase64(data, len(options) > 0 && options[1].Bool())
}

func decodeURLSafe(_ *core.Thread, data []byte, _ []core.Value) ([]byte, error) {
	return binascii.FromBase64(swap(data, "-_", "+/"), false)
}

func upper(data []byte) []byte {
	return swap(data, "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
}

func decode32(encoding *base32.Encoding) core.Func {
	return decoder(func(t *core.Thread, data []byte, options []core.Value) ([]byte, error) {
		if len(options) > 1 && !options[1].IsNone() {
			one, err := substitutes(t, options[1], 1, encodedText)
			if err != nil {
				return nil, err
			}
			data = swap(data, "01", "O"+one)
		}
		if options[0].Bool() {
			data = upper(data)
		}
		digits := bytes.TrimRight(data, "=")
		out, err := encoding.WithPadding(base32.NoPadding).AppendDecode(nil, digits)
		switch {
		case len(data)%8 == 0 && (err != nil || bytes.ContainsAny(digits, "\r\n") || slices.Contains(digits, 0xFF)):
			return nil, binascii.Error.Errorf("Non-base32 digit found")
		case len(data) != encoding.EncodedLen(len(out)) || len(digits) != (8*len(out)+4)/5:
			return nil, binascii.Error.Errorf("Incorrect padding")
		}
		return out, nil
	})
}

func decode16(t *core.Thread, data []byte, options []core.Value) ([]byte, error) {
	if options[0].Bool() {
		data = upper(data)
	}
	decoded, err := binascii.FromHex(t, data, nil)
	isLower := func(letter rune) bool { return bytes.IndexByte(data, byte(letter)) >= 0 }
	if err == nil && strings.ContainsFunc("abcdef", isLower) || err != nil && len(bytes.TrimLeft(data, digits16)) > 0 {
		return nil, binascii.Error.Errorf("Non-base16 digit found")
	}
	return decoded, err
}

const digits16 = "0123456789ABCDEF"

func append16(dst, src []byte) []byte {
	dst = slices.Grow(dst, 2*len(src))
	for _, c := range src {
		dst = append(dst, digits16[c>>4], digits16[c&15])
	}
	return dst
}

// The size of a line of MIME, in characters and in bytes.
const lineSize, lineBytes = 76, 57

func encodeLines(_ *core.Thread, data []byte, _ []core.Value) (out []byte, _ error) {
	for line := range slices.Chunk(data, lineBytes) {
		out = append(base64.StdEncoding.AppendEncode(out, line), '\n')
	}
	return out, nil
}

// singleBytes accepts only a flat buffer of bytes.
func singleBytes(t *core.Thread, v core.Value) ([]byte, error) {
	if v.Bytes() != nil {
		return t.Buffer(v)
	}
	s := t.Script()
	switch view := s.Call(memview.Type.Value(), v); {
	case s.Catch(core.TypeError):
		s.Raise(core.TypeError, "expected bytes-like object, not %s", v.TypeName())
	case !slices.Contains([]string{"c", "b", "B"}, s.Text(s.Attr(view, "format"))):
		s.Raise(core.TypeError, "expected single byte elements, not %s from %s", s.Attr(view, "format"), v.TypeName())
	case s.Attr(view, "ndim") != core.Int(1):
		s.Raise(core.TypeError, "expected 1-D data, not %s-D data from %s", s.Attr(view, "ndim"), v.TypeName())
	default:
		s.Method(view, "release")
		return memview.Contents(t, v)
	}
	return nil, s.Err
}

// copier makes a function that converts one file into another, a piece at a time.
func copier(convert core.Func, read func(s *core.Script, file core.Value) core.Value) core.Func {
	return core.Scripted(func(s *core.Script, args []core.Value) core.Value {
		for piece := read(s, args[0]); s.Truth(piece); piece = read(s, args[0]) {
			s.Method(args[1], "write", s.Check(convert(s.T, []core.Value{piece})))
		}
		return core.None
	})
}

func readLineBytes(s *core.Script, file core.Value) core.Value {
	data := s.Method(file, "read", core.Int(lineBytes))
	for more := data; s.Truth(more) && s.Len(data) < lineBytes; data = s.Binary(core.Add, data, more) {
		more = s.Method(file, "read", core.Int(lineBytes-s.Len(data)))
	}
	return data
}

func readLine(s *core.Script, file core.Value) core.Value { return s.Method(file, "readline") }

func funcs() []core.Def {
	return []core.Def{
		{Sig: "b64encode(s, altchars=None)", Fn: encoder(encode64), Doc: "Encode as base 64."},
		{Sig: "b64decode(s, altchars=None, validate: bool = False)", Fn: decoder(decode64), Doc: "Decode base 64."},
		{Sig: "standard_b64encode(s)", Fn: plain(base64.StdEncoding.AppendEncode), Doc: "Encode as base 64."},
		{Sig: "standard_b64decode(s)", Fn: decoder(decode64), Doc: "Decode base 64."},
		{Sig: "urlsafe_b64encode(s)", Fn: plain(base64.URLEncoding.AppendEncode), Doc: "Encode as base 64 with - and _."},
		{Sig: "urlsafe_b64decode(s)", Fn: decoder(decodeURLSafe), Doc: "Decode base 64 with - and _."},
		{Sig: "b32encode(s)", Fn: plain(base32.StdEncoding.AppendEncode), Doc: "Encode as base 32."},
		{Sig: "b32decode(s, casefold: bool = False, map01=None)", Fn: decode32(base32.StdEncoding), Doc: "Decode base 32."},
		{Sig: "b32hexencode(s)", Fn: plain(base32.HexEncoding.AppendEncode), Doc: "Encode as base 32 with the digits 0 to V."},
		{Sig: "b32hexdecode(s, casefold: bool = False)", Fn: decode32(base32.HexEncoding), Doc: "Decode base 32 with the digits 0 to V."},
		{Sig: "b16encode(s)", Fn: plain(append16), Doc: "Encode as base 16."},
		{Sig: "b16decode(s, casefold: bool = False)", Fn: decoder(decode16), Doc: "Decode base 16."},
		{
			Sig: "a85encode(b, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False)",
			Fn:  encoder(encodeASCII85), Doc: "Encode as Ascii85.",
		},
		{
			Sig: `a85decode(b, *, foldspaces: bool = False, adobe: bool = False, ignorechars=b' \t\n\r\v')`,
			Fn:  decoder(decodeASCII85), Doc: "Decode Ascii85.",
		},
		{Sig: "b85encode(b, pad: bool = False)", Fn: encoder(git85.encode), Doc: "Encode as git's base 85."},
		{Sig: "b85decode(b)", Fn: decoder(git85.decode), Doc: "Decode git's base 85."},
		{Sig: "z85encode(s)", Fn: encoder(zeroMQ85.encode), Doc: "Encode as ZeroMQ's base 85."},
		{Sig: "z85decode(s)", Fn: decoder(zeroMQ85.decode), Doc: "Decode ZeroMQ's base 85."},
		{Sig: "encodebytes(s)", Fn: binascii.Converter(encodeLines).From(singleBytes), Doc: "Encode as lines of base 64."},
		{Sig: "decodebytes(s)", Fn: binascii.Converter(decode64).From(singleBytes), Doc: "Decode lines of base 64."},
		{Sig: "encode(input, output)", Fn: copier(encoder(encodeLines), readLineBytes), Doc: "Encode a binary file into another."},
		{Sig: "decode(input, output)", Fn: copier(decoder(decode64), readLine), Doc: "Decode a binary file into another."},
	}
}

// Module defines the base64 module.
func Module() *core.ModuleDef {
	binascii.Error.Complete()
	return &core.ModuleDef{
		Name:  "base64",
		Doc:   "Binary data as text in base 16, 32, 64 and 85.",
		Funcs: funcs(),
		Init: func(t *core.Thread, m *core.Module) error {
			all := t.NewList(nil)
			for _, def := range funcs() {
				all.Append(t, t.Text(def.Sig[:strings.IndexByte(def.Sig, '(')]))
			}
			module, err := t.Import("binascii") // which callers reach for its Error
			if err == nil {
				m.SetAll(t, map[string]core.Value{
					"__all__": all.Value(), "binascii": module, "MAXLINESIZE": core.Int(lineSize), "MAXBINSIZE": core.Int(lineBytes),
				})
			}
			return err
		},
	}
}
