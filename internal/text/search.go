package text

import (
	"math/bits"
	"strings"
)

// Index is strings.Index, which takes long to get going if sub has several bytes. So the
// first places are tried here, eight at a time, by the first and the last of those.
func Index(s, sub string) int {
	const near = 64
	at, last := 0, len(sub)-1
	if last == 0 {
		return strings.IndexByte(s, sub[0])
	}
	if last > 0 && len(s) >= last+8 {
		heads, tails := lowBits*uint64(sub[0]), lowBits*uint64(sub[last])
		for ends := s[last:min(len(s), last+near)]; at+8 <= len(ends); at += 8 {
			differences := (Word(s[at:at+8]) ^ heads) | (Word(ends[at:at+8]) ^ tails)
			found := (differences - lowBits) &^ differences & highBits // only the first is sure
			if found == 0 {
				continue
			}
			if at += bits.TrailingZeros64(found) / 8; last == 1 || s[at:at+len(sub)] == sub {
				return at
			}
			break
		}
	}
	// In text that is not ASCII few first bytes differ, and strings.Index goes by those.
	for start, misses := at, 0; last > 0 && sub[0] >= 0xC2 && at+last < len(s) && misses*len(sub) <= 8+(at-start)/4; misses++ {
		i := strings.IndexByte(s[at+last:], sub[last])
		if i < 0 {
			return -1
		}
		if at += i; s[at] == sub[0] && s[at:at+len(sub)] == sub {
			return at
		}
		at++
	}
	if i := strings.Index(s[at:], sub); i >= 0 {
		return at + i
	}
	return -1
}

// LastIndex is strings.LastIndex at the speed of strings.Index, which uses vector
// instructions: it searches forwards in ever larger windows at the end.
func LastIndex(s, sub string) int {
	const shortText = 64
	if near := max(len(s)-shortText, 0); sub != "" { // mostly it is near the end
		for i := len(s) - len(sub); i >= near; i-- {
			if s[i] == sub[0] && (len(sub) == 1 || s[i:i+len(sub)] == sub) {
				return i
			}
		}
		s = s[:min(len(s), near+len(sub)-1)]
	}
	for size := max(shortText, 2*len(sub)); len(s) > size; size = min(2*size, max(size, 4096)) {
		if start := len(s) - size; strings.Contains(s[start:], sub) {
			return start + strings.LastIndex(s[start:], sub)
		}
		s = s[:len(s)-size+len(sub)-1]
	}
	return strings.LastIndex(s, sub)
}
