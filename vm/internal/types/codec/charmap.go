package codec

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

const (
	unmapped = "character maps to <undefined>"
	// Undefined marks a byte that has no character in a decoding table.
	Undefined = 0xFFFE
)

// Charmap returns the codec that looks each code point or byte up in a Python object.
func Charmap(mapping core.Value) *Codec {
	if !mapping.Given() {
		return Latin1
	}
	return &Codec{
		name: "charmap",
		encode: func(e *encoder) error {
			var failure error
			put := func(out []byte, r rune) (_ []byte, ok bool) {
				if failure == nil {
					out, ok, failure = putMapped(e.t, out, mapping, r)
				}
				return out, ok || failure != nil
			}
			err := alphabet{put: put, reason: unmapped, unit: 1}.encode(e)
			return cmp.Or(failure, err)
		},
		decode: func(d *decoder) error {
			if mapping.IsStr() && len(d.in) > 256 {
				return step(newByteTable(unpackTable(mapping.Str())).step).decode(d)
			}
			return step(func(d *decoder, rest string) flaw { return stepMapped(d, mapping, rest[0]) }).decode(d)
		},
	}
}

// unpackTable returns the character that a str gives for each byte.
func unpackTable(mapping *core.Str) []rune {
	table := slices.Repeat([]rune{Undefined}, 256)[:0]
	for _, r := range text.Runes(mapping.String()[:mapping.Offset(min(mapping.Len(), 256))]) {
		table = append(table, r)
	}
	return table[:256]
}

// entryOf returns mapping[key], or None if there is none.
func entryOf(t *core.Thread, mapping core.Value, key int) (core.Value, error) {
	entry, err := t.LookupItem(mapping, core.Int(key))
	if core.Raised(err, core.LookupError) {
		err = nil
	}
	return entry.Or(core.None), err
}

func putMapped(t *core.Thread, out []byte, mapping core.Value, r rune) (_ []byte, ok bool, err error) {
	entry, err := entryOf(t, mapping, int(r))
	n, isInt := entry.AsInt()
	switch {
	case entry.IsNone():
		return out, false, err
	case entry.Bytes() != nil:
		return append(out, entry.Bytes().S...), true, t.ReserveGrowth(len(out), len(entry.Bytes().S))
	case !isInt:
		return out, false, core.TypeError.Errorf("character mapping must return integer, bytes or None, not %s", entry.TypeName())
	case !n.IsSmallInt() || n.Int64() < 0 || n.Int64() > 0xFF:
		return out, false, core.TypeError.Errorf("character mapping must be in range(256)")
	}
	return append(out, byte(n.Int())), true, nil
}

func stepMapped(d *decoder, mapping core.Value, c byte) flaw {
	r := rune(Undefined)
	if table := mapping.Str(); mapping.IsStr() {
		if int(c) < table.Len() {
			r, _ = text.DecodeRune(table.String()[table.Offset(int(c)):])
		}
		return emitMapped(d, r)
	}
	entry, err := entryOf(d.t, mapping, int(c))
	n, isInt := entry.AsInt()
	switch s := entry.Str(); {
	case err != nil:
		return flaw{err: err}
	case entry.IsNone():
	case s != nil && s.Len() == 1:
		r, _ = text.DecodeRune(s.String())
	case s != nil:
		d.out, d.at = append(d.out, s.String()...), d.at+1
		return flaw{err: d.t.ReserveGrowth(len(d.out), len(s.String()))}
	case !isInt:
		return flaw{err: core.TypeError.Errorf("character mapping must return integer, None or str")}
	case !n.IsSmallInt() || n.Int64() < 0 || n.Int64() > unicode.MaxRune:
		return flaw{err: core.TypeError.Errorf("character mapping must be in range(0x110000)")}
	default:
		r = rune(n.Int())
	}
	return emitMapped(d, r)
}

func emitMapped(d *decoder, r rune) flaw {
	if r == Undefined {
		return flaw{size: 1, reason: unmapped}
	}
	d.emit(r, 1)
	return flaw{}
}
