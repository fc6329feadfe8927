// Package fmtspec reads the format specification that str, int, float and
// complex share, and lays text and digits out as one asks.
package fmtspec

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A Spec is a parsed format specification:
//
//	[[fill]align][sign]["z"]["#"]["0"][width][grouping]["." precision][type]
//
// A byte or rune that was left out is zero.
type Spec struct {
	Fill         rune
	Align        byte // '<', '>', '^' or '='
	Sign         byte // '+', '-' or ' '
	PositiveZero bool
	Alternate    bool
	StrayZero    bool // "0" follows an alignment or another "0", which only a Decimal refuses
	Grouping     byte // ',' or '_'
	Width        int
	Precision    int // -1 if it was left out
	Type         rune
}

// A Scanner reads a format from left to right.
type Scanner struct{ Rest string }

// Take consumes and returns the next byte if it is in set, and otherwise returns 0.
func (s *Scanner) Take(set string) byte {
	for i := 0; i < len(set) && s.Rest != ""; i++ {
		if set[i] == s.Rest[0] {
			s.Rest = s.Rest[1:]
			return set[i]
		}
	}
	return 0
}

// Number consumes decimal digits of any script. It returns -1 if there are none.
func (s *Scanner) Number() (int, error) {
	n := -1
	for s.Rest != "" && (s.Rest[0]-'0' <= 9 || s.Rest[0] >= utf8.RuneSelf) {
		digit, size := int(s.Rest[0]-'0'), 1
		if digit > 9 {
			var r rune
			if r, size = text.DecodeRune(s.Rest); !core.UCD.Is(r, text.Decimal) {
				break
			}
			digit = int(core.UCD.Char(r).Digit)
		}
		if n > math.MaxInt32 && n > (math.MaxInt-digit)/10 {
			return 0, core.ValueError.Errorf("Too many decimal digits in format string")
		}
		n, s.Rest = max(n, 0)*10+digit, s.Rest[size:]
	}
	return n, nil
}

// Is reports whether the type is among codes, in which "\x00" stands for none.
func (spec *Spec) Is(codes string) bool {
	for i := range len(codes) {
		if rune(codes[i]) == spec.Type {
			return true
		}
	}
	return false
}

// Parse fills a zero Spec from the specification with which v is to be formatted,
// and reserves the memory that its width asks for.
func (spec *Spec) Parse(t *core.Thread, source string, v core.Value) error {
	isText := v.Str() != nil
	in := Scanner{source}
	hasFill := spec.scanFlags(&in)
	spec.StrayZero = spec.Align != 0 && strings.HasPrefix(in.Rest, "0") || strings.HasPrefix(in.Rest, "00")
	if !hasFill && in.skip('0') {
		if spec.Fill = '0'; spec.Align == 0 && !isText {
			spec.Align = '='
		}
	}
	if err := spec.scanSizes(&in); err != nil {
		return err
	}
	r, size := rune(0), len(in.Rest)
	if size == 1 {
		r = rune(in.Rest[0])
	} else if size > 1 {
		r, size = text.DecodeRune(in.Rest)
	}
	switch {
	case size < len(in.Rest):
		return core.ValueError.Errorf("Invalid format specifier '%s' for object of type '%s'", source, v.TypeName())
	case size > 0:
		spec.Type = r
	case isText:
		spec.Type = 's'
	}
	if spec.Align == 0 && isText {
		spec.Align = '<'
	}
	if spec.Grouping != 0 && !spec.Is("\x00deEfFgG%") && (spec.Grouping == ',' || spec.groupSize() == 3) {
		return core.ValueError.Errorf("Cannot specify '%c' with '%s'.", spec.Grouping, ShowCode(spec.Type))
	}
	const modest = 256
	if spec.Width < modest {
		return nil
	}
	return t.Reserve(spec.Width, 1)
}

// skip consumes the next byte if it is c.
func (s *Scanner) skip(c byte) bool {
	found := s.Rest != "" && s.Rest[0] == c
	if found {
		s.Rest = s.Rest[1:]
	}
	return found
}

func isAlign(c byte) bool { return c-'<' <= '>'-'<' || c == '^' }

func (spec *Spec) scanFlags(in *Scanner) (hasFill bool) {
	s := in.Rest
	if spec.Fill = ' '; s == "" {
		return false
	}
	fill, size := rune(s[0]), 1
	if fill >= utf8.RuneSelf {
		fill, size = text.DecodeRune(s)
	}
	if hasFill = size < len(s) && isAlign(s[size]); hasFill {
		spec.Fill, s = fill, s[size:]
	}
	if isAlign(s[0]) {
		spec.Align, s = s[0], s[1:]
	}
	if s != "" && (s[0] == '+' || s[0] == '-' || s[0] == ' ') {
		spec.Sign, s = s[0], s[1:]
	}
	in.Rest = s
	spec.PositiveZero = in.skip('z')
	spec.Alternate = in.skip('#')
	return hasFill
}

func (spec *Spec) scanSizes(in *Scanner) (err error) {
	if spec.Width, err = in.Number(); err != nil {
		return err
	}
	if in.skip(',') {
		spec.Grouping = ','
	} else if in.skip('_') {
		spec.Grouping = '_'
	}
	if spec.Grouping == ',' && in.skip('_') || spec.Grouping == '_' && in.skip(',') {
		return core.ValueError.Errorf("Cannot specify both ',' and '_'.")
	}
	if spec.Precision = -1; !in.skip('.') {
		return nil
	}
	if spec.Precision, err = in.Number(); err == nil && spec.Precision < 0 {
		return core.ValueError.Errorf("Format specifier missing precision")
	}
	return err
}

// ShowCode spells a format code for a message.
func ShowCode(code rune) string {
	if code > ' ' && code < 0x80 {
		return string(code)
	}
	return fmt.Sprintf(`\x%x`, code)
}

// UnknownType returns the error for a type that cannot format v.
func (spec *Spec) UnknownType(v core.Value) error {
	return core.ValueError.Errorf("Unknown format code '%s' for object of type '%s'", ShowCode(spec.Type), v.TypeName())
}

func (spec *Spec) groupSize() int {
	if spec.Is("boxX") {
		return 4
	}
	return 3
}

// AppendPadded appends s, which has length characters, aligned in the width.
func (spec *Spec) AppendPadded(dst []byte, s string, length int) []byte {
	before, after := spec.padding(length)
	return AppendRepeated(append(AppendRepeated(dst, spec.Fill, before), s...), spec.Fill, after)
}

func (spec *Spec) padding(length int) (before, after int) {
	switch room := max(spec.Width-length, 0); spec.Align {
	case '<':
		return 0, room
	case '^':
		return room / 2, room - room/2
	default:
		return room, 0
	}
}

// AppendRepeated appends n copies of r.
func AppendRepeated(dst []byte, r rune, n int) []byte {
	if n <= 0 {
		return dst
	}
	return appendRepeated(dst, r, n)
}

func appendRepeated(dst []byte, r rune, n int) []byte {
	if n <= 16 && r < utf8.RuneSelf {
		for range n {
			dst = append(dst, byte(r))
		}
		return dst
	}
	start := len(dst)
	dst = text.AppendRune(dst, r)
	for end := start + n*(len(dst)-start); len(dst) < end; {
		dst = append(dst, dst[start:start+min(len(dst)-start, end-len(dst))]...)
	}
	return dst
}

// AppendNumber appends a number in its width. The prefix, such as "0x", follows
// the sign; whole holds the digits to group, and rest whatever ASCII comes after.
func (spec *Spec) AppendNumber(dst []byte, negative bool, prefix string, whole, rest []byte) []byte {
	sign := spec.Sign
	if negative {
		sign = '-'
	} else if sign == '-' {
		sign = 0
	}
	length := len(prefix) + len(rest)
	if sign != 0 {
		length++
	}
	digits, group := len(whole), 0
	if spec.Grouping != 0 && digits > 0 {
		group = spec.groupSize()
		if room := spec.Width - length; spec.Fill == '0' && spec.Align == '=' {
			digits = max(digits, room-(room-1)/(group+1)) // leading zeros are grouped too
		}
		length += (digits - 1) / group
	}
	before, after := spec.padding(length + digits)
	if spec.Align != '=' {
		dst, before = AppendRepeated(dst, spec.Fill, before), 0
	}
	if sign != 0 {
		dst = append(dst, sign)
	}
	dst = AppendRepeated(append(dst, prefix...), spec.Fill, before)
	if group == 0 {
		dst = append(dst, whole...)
	} else {
		dst = spec.appendGrouped(dst, whole, digits, group)
	}
	return AppendRepeated(append(dst, rest...), spec.Fill, after)
}

func (spec *Spec) appendGrouped(dst, whole []byte, digits, group int) []byte {
	for left := digits; left > 0; left-- {
		if left < digits && left%group == 0 {
			dst = append(dst, spec.Grouping)
		}
		if left > len(whole) {
			dst = append(dst, '0')
		} else {
			dst = append(dst, whole[len(whole)-left])
		}
	}
	return dst
}
