package sre

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
)

// classes is a set of escapes such as \d, in the order of classLetters.
type classes uint8

const classLetters = "dDsSwW"

const (
	digit classes = 1 << iota
	notDigit
	space
	notSpace
	word
	notWord
)

// A folding says which characters differ only in case.
type folding uint8

const (
	exactCase folding = iota
	foldASCII
	foldUnicode
)

// next steps round the characters that differ from r only in case.
func (f folding) next(r rune) rune {
	switch {
	case f == foldASCII && isLetter(r):
		return r ^ 0x20
	case f != foldUnicode:
		return r
	}
	// Python also joins characters whose full upper cases are equal.
	switch r {
	case 'i':
		return 'İ'
	case 'İ':
		return 'ı'
	case 'ı':
		return 'I'
	case 0x390, 0x1fd3:
		return r ^ 0x390 ^ 0x1fd3
	case 0x3b0, 0x1fe3:
		return r ^ 0x3b0 ^ 0x1fe3
	case 0xfb05, 0xfb06:
		return r ^ 0xfb05 ^ 0xfb06
	}
	return unicode.SimpleFold(r)
}

type charRange struct{ low, high rune }

// A verdict is what the first byte of a character says about its being in a set.
type verdict uint8

const (
	no verdict = iota
	yes
	decode // the character is longer, and must be looked up
)

// A charSet is a set of characters.
type charSet struct {
	ranges  []charRange
	classes classes
	negated bool
	folding folding
	db      *text.Database // nil when the classes are ASCII's

	// These are set by prepare.
	verdicts *[256]verdict
	// only is the one byte that the set lacks, when it lacks nothing else.
	// It is everything when there is none, and -1 for other sets.
	only int
	// pages remembers the answers for the Basic Multilingual Plane, 256
	// characters at a time, as they are first needed.
	pages *[256]atomic.Pointer[byteSet]
}

const everything = 256

func (s *charSet) add(r rune, class classes) {
	if s.classes |= class; class == 0 {
		s.ranges = append(s.ranges, charRange{r, r})
	}
}

// prepare makes s ready to match.
func (s *charSet) prepare(bytes bool) *charSet {
	slices.SortFunc(s.ranges, func(a, b charRange) int { return cmp.Compare(a.low, b.low) })
	merged := s.ranges[:0]
	for _, r := range s.ranges {
		if last := len(merged) - 1; last >= 0 && r.low <= merged[last].high+1 {
			merged[last].high = max(merged[last].high, r.high)
		} else {
			merged = append(merged, r)
		}
	}
	s.ranges, s.verdicts, s.only = merged, new([256]verdict), -1

	allASCII := len(merged) == 0 || merged[len(merged)-1].high < utf8.RuneSelf
	mayBeWide := s.negated || !allASCII || s.classes&(notDigit|notSpace|notWord) != 0 || s.classes != 0 && s.db != nil ||
		s.folding == foldUnicode && (s.inRanges('İ') || s.inRanges('K') || s.inRanges('ſ'))
	for b := range rune(256) {
		switch {
		case b < utf8.RuneSelf || bytes:
			if s.contains(b) {
				s.verdicts[b] = yes
			}
		case mayBeWide && utf8.RuneStart(byte(b)):
			s.verdicts[b] = decode
		}
	}
	if mayBeWide && !bytes {
		s.pages = new([256]atomic.Pointer[byteSet])
	}
	if !s.negated && s.classes&(s.classes>>1)&(digit|space|word) != 0 { // such as [\s\S]
		s.only = everything
	}
	if s.negated && s.classes == 0 && s.folding == exactCase && allASCII {
		if len(merged) == 0 {
			s.only = everything
		} else if len(merged) == 1 && merged[0].low == merged[0].high {
			s.only = int(merged[0].low)
		}
	}
	return s
}

func (s *charSet) contains(r rune) bool { return (s.inRanges(r) || s.inClasses(r)) != s.negated }

func (s *charSet) inRanges(r rune) bool {
	if len(s.ranges) == 0 {
		return false
	}
	for other := r; ; {
		low, high := 0, len(s.ranges)
		for low < high {
			if middle := (low + high) / 2; s.ranges[middle].high < other {
				low = middle + 1
			} else {
				high = middle
			}
		}
		if low < len(s.ranges) && s.ranges[low].low <= other {
			return true
		}
		if other = s.folding.next(other); other == r {
			return false
		}
	}
}

func (s *charSet) inClasses(r rune) bool {
	if s.classes == 0 {
		return false
	}
	var isDigit, isSpace, isWord bool
	if s.db != nil {
		class := s.db.Char(r).Class
		isDigit, isSpace, isWord = class&text.Decimal != 0, class&text.Space != 0, class&text.Alnum != 0
	} else {
		isDigit, isSpace = '0' <= r && r <= '9', strings.ContainsRune(whitespace, r)
		isWord = isDigit || isLetter(r)
	}
	return s.classes&(either(isDigit, digit)|either(isSpace, space)|either(isWord || r == '_', word)) != 0
}

// either returns class if is holds, and otherwise its opposite.
func either(is bool, class classes) classes {
	if is {
		return class
	}
	return class << 1
}

// step returns the position after the character at pos if s has it, or else -1.
func (s *charSet) step(subject string, pos int) int {
	if pos >= len(subject) {
		return -1
	}
	switch s.verdicts[subject[pos]] {
	case yes:
		return pos + 1
	case decode:
		return s.stepWide(subject, pos)
	}
	return -1
}

func (s *charSet) stepWide(subject string, pos int) int {
	var r rune
	size := 3
	if rest := subject[pos:]; len(rest) >= size && rest[0]&0xf0 == 0xe0 { // the commonest case, and every surrogate
		r = rune(rest[0]&0x0f)<<12 | rune(rest[1]&0x3f)<<6 | rune(rest[2]&0x3f)
	} else {
		r, size = utf8.DecodeRuneInString(rest)
	}
	if number := int(r >> 8); number < len(s.pages) && s.page(number).has(byte(r)) || number >= len(s.pages) && s.contains(r) {
		return pos + size
	}
	return -1
}

func (s *charSet) page(number int) *byteSet {
	if page := s.pages[number].Load(); page != nil {
		return page
	}
	return s.makePage(number)
}

func (s *charSet) makePage(number int) *byteSet {
	page := new(byteSet)
	for low := range 256 {
		if s.contains(rune(number<<8 | low)) {
			page.add(low)
		}
	}
	s.pages[number].Store(page)
	return page
}

// span steps over at most limit characters of s. It returns where it stopped,
// and how many of the limit are left, unless that is MaxRepeat.
func (s *charSet) span(subject string, pos, limit int) (stop, left int) {
	if s.only >= 0 && limit == MaxRepeat {
		if s.only != everything {
			if i := strings.IndexByte(subject[pos:], byte(s.only)); i >= 0 {
				return pos + i, limit
			}
		}
		return len(subject), limit
	}
	for verdicts := s.verdicts; ; limit-- {
		start, bound := pos, subject[:min(len(subject), pos+limit)]
		for pos < len(bound) && verdicts[bound[pos]] == yes {
			pos++
		}
		limit -= pos - start
		if pos == len(bound) || verdicts[bound[pos]] == no {
			return pos, limit
		}
		next := s.stepWide(subject, pos)
		if next < 0 {
			return pos, limit
		}
		pos = next
	}
}
