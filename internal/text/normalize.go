package text

import (
	"cmp"
	_ "embed" // for the tables
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/lazy"
)

//go:embed data/decompositions.txt.gz
var packedDecompositions string

// A Form is a normalization form. The x/text package has them too, but for one
// version of Unicode only, and it inserts joiners into long runs of marks.
type Form struct{ Compatible, Composed bool }

// Hangul syllables are composed by arithmetic on three letters.
const (
	hangulBase, hangulCount = 0xAC00, leadCount * vowelCount * tailCount
	leadBase, leadCount     = 0x1100, 19
	vowelBase, vowelCount   = 0x1161, 21
	tailBase, tailCount     = 0x11A7, 28 // the first stands for no tail
)

type decomposition struct {
	row
	compatible bool
	parts      []rune
}

type decompositionIndex struct {
	byCode map[rune][]decomposition
	byPair map[[2]rune]row
}

var decompositions = lazy.Value[decompositionIndex]{Make: func() decompositionIndex {
	byCode, byPair := make(map[rune][]decomposition), make(map[[2]rune]row)
	for r := range rows(unpack(packedDecompositions)) {
		code, tagEnd := hexRune(r.key), strings.IndexByte(r.value, '>')
		parts := hexRunes(r.value[tagEnd+1:])
		byCode[code] = append(byCode[code], decomposition{r, tagEnd >= 0, parts})
		if r.kind == 'c' && len(parts) == 2 {
			byPair[[2]rune(parts)] = r
		}
	}
	return decompositionIndex{byCode, byPair}
}}

func (db *Database) decomposition(r rune) decomposition {
	for _, d := range decompositions.Get().byCode[r] {
		if db.has(d.row) {
			return d
		}
	}
	return decomposition{}
}

// Decomposition returns the mapping of r as unicodedata.decomposition prints it.
func (db *Database) Decomposition(r rune) string {
	if within(r, hangulBase, hangulCount) {
		return strings.Trim(fmt.Sprintf("%04X", db.decompose(nil, r, false)), "[]")
	}
	return db.decomposition(r).value
}

// NFKC returns s in the form in which Python compares identifiers.
func (db *Database) NFKC(s string) string {
	return db.Normalize(Form{Compatible: true, Composed: true}, s)
}

// Normalize returns s in a normal form.
func (db *Database) Normalize(form Form, s string) string {
	var out []byte // the normal form of s[:done], unless that is s[:done] itself
	done, runes := 0, make([]rune, 0, 32)
	for run := db.nextDoubt(form, s, 0); run.start < run.end; run = db.nextDoubt(form, s, run.end) {
		start, end := run.start, run.end
		if runes = db.normalRunes(runes[:0], form, s[start:end]); out == nil && spells(runes, s[start:end]) {
			continue
		}
		if out == nil {
			out = make([]byte, 0, len(s)+len(s)/4)
		}
		out, done = append(out, s[done:start]...), end
		for _, r := range runes {
			out = AppendRune(out, r)
		}
	}
	if out == nil {
		return s
	}
	return string(append(out, s[done:]...))
}

// IsNormal reports whether s is in a normal form.
func (db *Database) IsNormal(form Form, s string) bool {
	var runes []rune
	for run := db.nextDoubt(form, s, 0); run.start < run.end; run = db.nextDoubt(form, s, run.end) {
		if run.isAbnormal {
			return false
		}
		if runes = db.normalRunes(runes[:0], form, s[run.start:run.end]); !spells(runes, s[run.start:run.end]) {
			return false
		}
	}
	return true
}

// normalRunes fills an empty slice with the normal form of s.
func (db *Database) normalRunes(runes []rune, form Form, s string) []rune {
	for _, r := range Runes(s) {
		runes = db.decompose(runes, r, form.Compatible)
	}
	if db.orderMarks(runes); form.Composed {
		return db.compose(runes)
	}
	return runes
}

func spells(runes []rune, s string) bool {
	for _, r := range Runes(s) {
		if len(runes) == 0 || runes[0] != r {
			return false
		}
		runes = runes[1:]
	}
	return len(runes) == 0
}

// A doubt is a part of a text that a form may change: a run of characters that are
// not stable, with the one before it.
type doubt struct {
	start, end int
	isAbnormal bool // for certain
}

// nextDoubt returns the first doubt from an offset on. It is empty if there is none.
func (db *Database) nextDoubt(form Form, s string, at int) (run doubt) {
	if IsASCII(s[at:]) {
		return run
	}
	sets, isDoubtful, lastClass := db.setsFor(form), false, uint8(0)
	for run.start = at; at < len(s); {
		r, size := rune(s[at]), 1
		switch {
		case r < utf8.RuneSelf:
		case r < 0xE0 && at+1 < len(s): // which spares most alphabets a call
			r, size = r&0x1F<<6|rune(s[at+1]&0x3F), 2
		default:
			r, size = DecodeRune(s[at:])
		}
		switch {
		case r < utf8.RuneSelf || !sets.unstable.has(r):
			if isDoubtful {
				run.end = at
				return run
			}
			run.start, lastClass = at, 0
		case sets.changing.has(r):
			isDoubtful, run.isAbnormal = true, run.isAbnormal || !form.Composed && r <= 0xFFFF
		default: // it is a mark that can only be out of order
			class := db.Char(r).Combining
			isDoubtful, lastClass = isDoubtful || class < lastClass, class
		}
		at += size
	}
	if isDoubtful {
		run.end = at
	}
	return run
}

// A runeSet has a bit for each code point of the Basic Multilingual Plane, and holds all the others.
type runeSet [0x10000 / 64]uint64

func (set *runeSet) has(r rune) bool {
	return uint32(r)/64 >= uint32(len(set)) || set[uint32(r)/64]>>(uint32(r)%64)&1 != 0
}

func (set *runeSet) add(r rune) {
	if !set.has(r) {
		set[r/64] |= 1 << (r % 64)
	}
}

// formSets sorts the characters by what a form may do to them.
type formSets struct {
	changing runeSet // it may replace them, or merge them into what comes before
	unstable runeSet // those, and the marks that it may move
}

var knownSets [len(databases)][4]atomic.Pointer[formSets] // by database and form

func (form Form) index() (i int) {
	if form.Compatible {
		i = 2
	}
	if form.Composed {
		i++
	}
	return i
}

func (db *Database) setsFor(form Form) *formSets {
	known := &knownSets[db.index][form.index()]
	if sets := known.Load(); sets != nil {
		return sets
	}
	sets := new(formSets)
	changes := func(r rune) {
		sets.changing.add(r)
		sets.unstable.add(r)
	}
	for r := range rune(0x10000) {
		isJamo := within(r, vowelBase, vowelCount) || within(r, tailBase, tailCount)
		if form.Composed && isJamo || !form.Composed && within(r, hangulBase, hangulCount) {
			changes(r)
		} else if db.Char(r).Combining != 0 {
			sets.unstable.add(r)
		}
	}
	byCode, byPair := decompositions.Get().byCode, decompositions.Get().byPair
	for pair := range byPair {
		if form.Composed {
			changes(pair[1])
		}
	}
	for r := range byCode {
		parts := db.decompose(nil, r, form.Compatible)
		first := parts[0]
		if db.orderMarks(parts); form.Composed {
			parts = db.compose(parts)
		}
		if len(parts) != 1 || parts[0] != r || first != r && sets.unstable.has(first) {
			changes(r)
		}
	}
	known.Store(sets)
	return sets
}

func within(r, base, count rune) bool { return base <= r && r < base+count }

func (db *Database) decompose(dst []rune, r rune, compatible bool) []rune {
	if within(r, hangulBase, hangulCount) {
		n := r - hangulBase
		dst = append(dst, leadBase+n/tailCount/vowelCount, vowelBase+n/tailCount%vowelCount)
		if n%tailCount != 0 {
			dst = append(dst, tailBase+n%tailCount)
		}
		return dst
	}
	if r < 0xA0 { // the first to have a mapping
		return append(dst, r)
	}
	d := db.decomposition(r)
	if d.parts == nil || d.compatible && !compatible {
		return append(dst, r)
	}
	for _, part := range d.parts {
		dst = db.decompose(dst, part, compatible)
	}
	return dst
}

// orderMarks sorts each run of combining marks by class.
func (db *Database) orderMarks(runes []rune) {
	for start := 0; start < len(runes); start++ {
		end := start
		for end < len(runes) && db.Char(runes[end]).Combining != 0 {
			end++
		}
		if end-start < 2 {
			continue
		}
		slices.SortStableFunc(runes[start:end], func(a, b rune) int {
			return cmp.Compare(db.Char(a).Combining, db.Char(b).Combining)
		})
		start = end
	}
}

// compose merges each character into the last starter, unless one between them blocks it.
func (db *Database) compose(runes []rune) []rune {
	out, starter := runes[:0], -1
	for _, r := range runes {
		class := db.Char(r).Combining
		if last := len(out) - 1; starter >= 0 && (starter == last || db.Char(out[last]).Combining < class) {
			if composed, ok := db.composePair(out[starter], r); ok {
				out[starter] = composed
				continue
			}
		}
		if class == 0 {
			starter = len(out)
		}
		out = append(out, r)
	}
	return out
}

func (db *Database) composePair(a, b rune) (rune, bool) {
	switch {
	case within(a, leadBase, leadCount) && within(b, vowelBase, vowelCount):
		return hangulBase + ((a-leadBase)*vowelCount+b-vowelBase)*tailCount, true
	case within(a, hangulBase, hangulCount) && (a-hangulBase)%tailCount == 0 && within(b, tailBase+1, tailCount-1):
		return a + b - tailBase, true
	}
	byPair := decompositions.Get().byPair
	if r := byPair[[2]rune{a, b}]; db.has(r) {
		return hexRune(r.key), true
	}
	return 0, false
}
