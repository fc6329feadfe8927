package base64

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A base85 writes each four bytes as five digits.
type base85 struct{ name, digits string }

var (
	ascii85  = base85{"Ascii85", "!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstu"}
	git85    = base85{"base85", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"}
	zeroMQ85 = base85{"z85", "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"}
)

// appendGroup encodes up to four bytes. Unless it pads them, fewer take fewer digits.
func (b base85) appendGroup(out, group []byte, pad bool) []byte {
	var padded [4]byte
	var digits [5]byte
	copy(padded[:], group)
	for i, n := 4, binary.BigEndian.Uint32(padded[:]); i >= 0; i, n = i-1, n/85 {
		digits[i] = b.digits[n%85]
	}
	if pad {
		return append(out, digits[:]...)
	}
	return append(out, digits[:len(group)+1]...)
}

// appendBytes decodes one to five valid digits, and reports whether they fit four bytes.
func (b base85) appendBytes(out, digits []byte) ([]byte, bool) {
	var n uint64
	for i := range 5 {
		if n = n*85 + 84; i < len(digits) {
			n -= uint64(84 - strings.IndexByte(b.digits, digits[i]))
		}
	}
	return binary.BigEndian.AppendUint32(out, uint32(n))[:len(out)+len(digits)-1], n <= math.MaxUint32
}

func (b base85) encode(_ *core.Thread, data []byte, options []core.Value) (out []byte, _ error) {
	for group := range slices.Chunk(data, 4) {
		out = b.appendGroup(out, group, len(options) > 0 && options[0].Bool())
	}
	return out, nil
}

func (b base85) decode(_ *core.Thread, data []byte, _ []core.Value) (out []byte, _ error) {
	if rest := bytes.TrimLeft(data, b.digits); len(rest) > 0 {
		return nil, core.ValueError.Errorf("bad %s character at position %d", b.name, len(data)-len(rest))
	}
	for start := 0; start < len(data); start += 5 {
		var fits bool
		if out, fits = b.appendBytes(out, data[start:min(start+5, len(data))]); !fits {
			return nil, core.ValueError.Errorf("%s overflow in hunk starting at byte %d", b.name, start)
		}
	}
	return out, nil
}

// What Ascii85 abbreviates as z and y, and Adobe's brackets around it.
const (
	zeros, spaces         = "\x00\x00\x00\x00", "    "
	adobeStart, adobeStop = "<~", "~>"
)

func encodeASCII85(_ *core.Thread, data []byte, options []core.Value) (out []byte, _ error) {
	foldSpaces, width, pad, adobe := options[0].Bool(), options[1].Int(), options[2].Bool(), options[3].Bool()
	if adobe {
		out = append(out, adobeStart...)
	}
	for group := range slices.Chunk(data, 4) {
		switch {
		case string(group) == zeros || pad && strings.HasPrefix(zeros, string(group)):
			out = append(out, 'z')
		case string(group) == spaces && foldSpaces:
			out = append(out, 'y')
		default:
			out = ascii85.appendGroup(out, group, pad)
		}
	}
	if width != 0 {
		if width = max(width, 1); adobe {
			width = max(width, len(adobeStop))
		}
		lines := slices.Collect(slices.Chunk(out, width))
		if adobe && len(lines[len(lines)-1])+len(adobeStop) > width {
			lines = append(lines, nil)
		}
		out = bytes.Join(lines, []byte{'\n'})
	}
	if adobe {
		out = append(out, adobeStop...)
	}
	return out, nil
}

func decodeASCII85(t *core.Thread, data []byte, options []core.Value) (out []byte, _ error) {
	ignored, err := t.Buffer(options[2])
	if err != nil {
		return nil, err
	}
	if options[1].Bool() {
		var closed bool
		if data, closed = bytes.CutSuffix(data, []byte(adobeStop)); !closed {
			return nil, core.ValueError.Errorf("Ascii85 encoded byte sequences must end with b'%s'", adobeStop)
		}
		data = bytes.TrimPrefix(data, []byte(adobeStart))
	}
	group, fits := make([]byte, 0, 5), true
	for _, c := range data {
		switch abbreviation := c == 'z' || c == 'y' && options[0].Bool(); {
		case c >= '!' && c <= 'u':
			if group = append(group, c); len(group) == 5 {
				out, fits = ascii85.appendBytes(out, group)
				group = group[:0]
			}
		case abbreviation && len(group) > 0:
			return nil, core.ValueError.Errorf("%c inside Ascii85 5-tuple", c)
		case c == 'z':
			out = append(out, zeros...)
		case abbreviation:
			out = append(out, spaces...)
		case !slices.Contains(ignored, c):
			return nil, core.ValueError.Errorf("Non-Ascii85 digit found: %c", c)
		}
		if !fits {
			break
		}
	}
	if len(group) > 0 {
		out, fits = ascii85.appendBytes(out, group)
	}
	if !fits {
		return nil, core.ValueError.Errorf("Ascii85 overflow")
	}
	return out, nil
}
