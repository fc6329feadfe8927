package strs

import (
	"unicode/utf8"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

func seqSlice(t *core.Thread, self core.Value, slice *core.Slice) (core.Value, error) {
	start, stop, step, err := slice.Unpack(t)
	if err != nil {
		return core.Value{}, err
	}
	q := view(self)
	start, _, count := num.ClampSlice(start, stop, step, q.length)
	switch {
	case step == 1 && count == q.length:
		return q.whole(t), nil
	case step == 1 && q.kind == strKind:
		return t.Substr(self.Str(), start, start+count), nil
	case step == 1:
		return q.part(t, q.s[start:start+count]), nil
	case q.isNarrow():
		result, data := q.kind.alloc(t, count, count)
		pick(data, q.s, start, step)
		return result, nil
	case count == 0:
		return core.EmptyStr, nil
	case count == 1:
		return t.Substr(self.Str(), start, start+1), nil
	}
	last := start + (count-1)*step
	part := q.s[q.offset(min(start, last)):q.offset(max(start, last)+1)]
	if stride := max(step, -step); stride > 1 {
		var scratch [scratchSize]byte
		out := scratch[:]
		if most := min(len(part), utf8.UTFMax*count) + 1; most > len(out) {
			out = make([]byte, most)
		}
		part = core.ViewString(out[:q.gather(out, part, min(start, last), stride)])
	}
	if step < 0 {
		return q.reversed(t, part, count), nil
	}
	result, data := q.kind.alloc(t, len(part), count)
	copy(data, part)
	return result, nil
}

// gather is thin for any step, and a part of a str that starts at a position and ends with a character to be copied.
func (q *seq) gather(out []byte, part string, start, step int) (size int) {
	const near = 64 // characters, up to which to walk costs less than to ask the index
	if step <= utf8.UTFMax {
		return thin(out, part, step)
	}
	for first, at := q.offset(start), 0; ; start += step {
		end := at + q.width(part[at])
		for _, c := range core.ReadOnlyBytes(part[at:end]) {
			out[size] = c
			size++
		}
		switch {
		case end == len(part):
			return size
		case step <= near:
			at += text.Offset(part[at:], step)
		default:
			at = q.offset(start+step) - first
		}
	}
}

func pick(out []byte, s string, at, step int) {
	for i := range out {
		out[i] = s[at]
		at += step
	}
}

// thin copies every step-th character of s to out, which needs a byte to spare, and returns their size.
// It does not branch on the widths, which could not be predicted.
func thin(out []byte, s string, step int) (size int) {
	// Bit n of wanted says if the n-th character of a round is. A round is a multiple of every step.
	wanted := [...]uint64{1: 1<<64 - 1, 2: 0x5555555555555555, 3: 0x9249249249249249, 4: 0x1111111111111111}[step]
	const round = 12
	for n := round - 1; s != ""; n %= round {
		part := s[:min(len(s), 64-round)]
		for i := range len(part) {
			c := uint(part[i])
			n += int(0b1011 >> (c >> 6) & 1) // by its top bits, a byte starts a character or not
			out[size] = byte(c)
			size += int(wanted >> (n & 63) & 1)
		}
		s = s[len(part):]
	}
	return size
}

// reversed returns a part of a str, with count characters, backwards.
func (q *seq) reversed(t *core.Thread, s string, count int) core.Value {
	result, out := q.kind.alloc(t, len(s), count)
	for i, end := 0, len(out); i < len(s); {
		switch c := s[i]; {
		case c < utf8.RuneSelf:
			out[end-1] = c
			i, end = i+1, end-1
		case c < 0xE0:
			out[end-2], out[end-1] = c, s[i+1]
			i, end = i+2, end-2
		case c < 0xF0:
			out[end-3], out[end-2], out[end-1] = c, s[i+1], s[i+2]
			i, end = i+3, end-3
		default:
			copy(out[end-4:end], s[i:])
			i, end = i+4, end-4
		}
	}
	return result
}
