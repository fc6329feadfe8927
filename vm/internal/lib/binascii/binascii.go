// Package binascii is the binascii module.
package binascii

import (
	"encoding/base64"
	"encoding/hex"
	"hash/crc32"
	"strings"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

// Error is binascii.Error.
var Error = core.PlanException("binascii.Error", &core.ValueError)

// A Converter gets the bytes of its first argument, and the other arguments.
type Converter func(t *core.Thread, data []byte, options []core.Value) ([]byte, error)

// From makes a function whose first argument read turns into bytes.
func (c Converter) From(read func(*core.Thread, core.Value) ([]byte, error)) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		data, err := read(t, args[0])
		if err == nil {
			data, err = c(t, data, args[1:])
		}
		if err != nil {
			return core.Value{}, err
		}
		return t.TakeBytes(data), nil
	}
}

func encoder(c Converter) core.Func { return c.From((*core.Thread).Buffer) }
func decoder(c Converter) core.Func { return c.From(ASCII) }

// ASCII returns the bytes of a bytes-like object or of an ASCII str, for reading.
func ASCII(t *core.Thread, v core.Value) ([]byte, error) {
	if s := v.Str(); s != nil {
		if !s.IsASCII() {
			return nil, core.ValueError.Errorf("string argument should contain only ASCII characters")
		}
		return core.ReadOnlyBytes(s.String()), nil
	}
	data, err := t.Buffer(v)
	if err != nil {
		return nil, core.TypeError.Errorf("argument should be bytes, buffer or ASCII string, not '%s'", v.TypeName())
	}
	return data, nil
}

func toHex(t *core.Thread, args []core.Value) (core.Value, error) {
	if _, err := t.Buffer(args[0]); err != nil { // unlike the method, this refuses a view with gaps
		return core.Value{}, err
	}
	return memview.Hex(t, args[0], args[1], args[2].Int(), (*core.Thread).MakeBytes)
}

// FromHex decodes pairs of hexadecimal digits.
func FromHex(_ *core.Thread, digits []byte, _ []core.Value) ([]byte, error) {
	if len(digits)%2 != 0 {
		return nil, Error.Errorf("Odd-length string")
	}
	data, err := hex.AppendDecode(nil, digits)
	if err != nil {
		return nil, Error.Errorf("Non-hexadecimal digit found")
	}
	return data, nil
}

func toBase64(_ *core.Thread, data []byte, options []core.Value) ([]byte, error) {
	out := base64.StdEncoding.AppendEncode(make([]byte, 0, base64.StdEncoding.EncodedLen(len(data))+1), data)
	if options[0].Bool() {
		out = append(out, '\n')
	}
	return out, nil
}

// FromBase64 decodes base 64. Unless it is strict, it skips what does not belong.
func FromBase64(in []byte, strict bool) ([]byte, error) {
	if data, err := base64.StdEncoding.AppendDecode(nil, in); err == nil && (!strict || !strings.ContainsAny(core.ViewString(in), "\r\n")) {
		return data, nil
	}
	digits, padding := make([]byte, 0, len(in)), 0
	for i, c := range in {
		problem, used := "", len(digits)%4
		switch {
		case c == '=' && i == 0:
			problem = "Leading padding not allowed"
		case c == '=' && used == 0:
			problem = "Excess padding not allowed"
		case c == '=' && used == 1 && strict:
			return FromBase64(digits, false)
		case c == '=':
			if padding++; used >= 2 && used+padding > 4 {
				problem = "Excess padding not allowed"
			}
		case num.DigitValue(c) == 36 && c != '+' && c != '/':
			problem = "Only base64 data is allowed"
		case padding > 0 && used >= 2 && used+padding >= 4:
			problem, digits, padding = "Excess data after padding", append(digits, c), 0
		case padding > 0:
			problem, digits, padding = "Discontinuous padding not allowed", append(digits, c), 0
		default:
			digits = append(digits, c)
		}
		if strict && problem != "" {
			return nil, Error.Errorf("%s", problem)
		}
	}
	switch used := len(digits) % 4; {
	case used == 1:
		return nil, Error.Errorf("Invalid base64-encoded string: "+
			"number of data characters (%d) cannot be 1 more than a multiple of 4", len(digits))
	case used > 0 && used+padding < 4:
		return nil, Error.Errorf("Incorrect padding")
	}
	return base64.RawStdEncoding.AppendDecode(nil, digits)
}

const uuLineSize = 45

func toUU(_ *core.Thread, data []byte, options []core.Value) ([]byte, error) {
	if len(data) > uuLineSize {
		return nil, Error.Errorf("At most %d bytes at once", uuLineSize)
	}
	out := make([]byte, 0, 2+(len(data)+2)/3*4)
	put := func(sixBits int) {
		if sixBits &= 0x3F; sixBits == 0 && options[0].Bool() {
			sixBits = '`' - ' '
		}
		out = append(out, byte(' '+sixBits))
	}
	put(len(data))
	for ; len(data) > 0; data = data[min(3, len(data)):] {
		var group [3]byte
		copy(group[:], data)
		for shift := 18; shift >= 0; shift -= 6 {
			put((int(group[0])<<16 | int(group[1])<<8 | int(group[2])) >> shift)
		}
	}
	return append(out, '\n'), nil
}

func fromUU(_ *core.Thread, line []byte, _ []core.Value) ([]byte, error) {
	next := func() (c byte) {
		if len(line) > 0 {
			c, line = line[0], line[1:]
			return c
		}
		return '\n' // mail may have lost the spaces at the end of a line
	}
	if len(line) == 0 {
		return nil, Error.Errorf("Missing length byte")
	}
	size := int((next() - ' ') & 0x3F)
	out := make([]byte, 0, size)
	for pending, count := 0, 0; len(out) < size; {
		c := next()
		if c == '\n' || c == '\r' {
			c = ' '
		} else if c < ' ' || c > '`' {
			return nil, Error.Errorf("Illegal char")
		}
		if pending, count = pending<<6|int((c-' ')&0x3F), count+6; count >= 8 {
			count -= 8
			out = append(out, byte(pending>>count))
		}
	}
	if strings.Trim(string(line), " `\r\n") != "" {
		return nil, Error.Errorf("Trailing garbage")
	}
	return out, nil
}

// Checksum makes a built-in that carries a sum, its second argument, over the data in its first.
func Checksum(update func(crc uint32, data []byte) uint32) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		data, err := t.Buffer(args[0])
		if err != nil {
			return core.Value{}, err
		}
		crc, err := t.Index(args[1])
		if err != nil {
			return core.Value{}, err
		}
		start := uint64(crc.Int64())
		if !crc.IsSmallInt() {
			start = num.LowBits(crc.BigInt())
		}
		return core.Int64(int64(update(uint32(start), data))), nil
	}
}

func updateCRC32(crc uint32, data []byte) uint32 { return crc32.Update(crc, crc32.IEEETable, data) }

// updateCCITT divides by the polynomial x¹⁶ + x¹² + x⁵ + 1, a byte at a time.
func updateCCITT(crc uint32, data []byte) uint32 {
	for _, c := range data {
		x := crc>>8&0xFF ^ uint32(c)
		x ^= x >> 4
		crc = crc<<8 ^ x<<12 ^ x<<5 ^ x
	}
	return crc & 0xFFFF
}

// Module defines the binascii module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "binascii",
		Doc:   "Conversions between binary data and ASCII.",
		Types: []*core.Type{Error, core.PlanException("binascii.Incomplete", &core.ExceptionType)},
		Funcs: []core.Def{
			{Sig: "a2b_hex(hexstr, /)", Fn: decoder(FromHex), Doc: "Decode hexadecimal."},
			{Sig: "unhexlify(hexstr, /)", Fn: decoder(FromHex), Doc: "Decode hexadecimal."},
			{Sig: "b2a_hex(data, sep=?, bytes_per_sep: int = 1)", Fn: toHex, Doc: "Encode as hexadecimal."},
			{Sig: "hexlify(data, sep=?, bytes_per_sep: int = 1)", Fn: toHex, Doc: "Encode as hexadecimal."},
			{
				Sig: "a2b_base64(data, /, *, strict_mode: bool = False)", Doc: "Decode base 64.",
				Fn: decoder(func(_ *core.Thread, data []byte, options []core.Value) ([]byte, error) {
					return FromBase64(data, options[0].Bool())
				}),
			},
			{Sig: "b2a_base64(data, /, *, newline: bool = True)", Fn: encoder(toBase64), Doc: "Encode as a line of base 64."},
			{Sig: "a2b_uu(data, /)", Fn: decoder(fromUU), Doc: "Decode a uuencoded line."},
			{Sig: "b2a_uu(data, /, *, backtick: bool = False)", Fn: encoder(toUU), Doc: "Uuencode a line."},
			{Sig: "a2b_qp(data, header: bool = False)", Fn: decoder(fromQuoted), Doc: "Decode quoted-printable."},
			{
				Sig: "b2a_qp(data, quotetabs: bool = False, istext: bool = True, header: bool = False)",
				Fn:  encoder(toQuoted), Doc: "Encode as quoted-printable.",
			},
			{Sig: "crc32(data, crc=0, /)", Fn: Checksum(updateCRC32), Doc: "Carry a CRC-32 over some data."},
			{Sig: "crc_hqx(data, crc, /)", Fn: Checksum(updateCCITT), Doc: "Carry a CRC-CCITT over some data."},
		},
	}
}
