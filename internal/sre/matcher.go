package sre

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
)

// ErrTooManyChoices is the error for a match that needs too much memory.
var ErrTooManyChoices = errors.New("regular expression needs too much memory to backtrack")

const (
	// PollSteps is roughly how many steps pass between calls of [Matcher.Poll].
	PollSteps = 1 << 16
	maxStack  = 1 << 25
	keptStack = 1 << 14 // a larger stack is not kept for the next match
)

// A Mode says where a match may start and end. The zero Mode is re.match's.
type Mode uint8

// The bits of a Mode.
const (
	Search   Mode = 1 << iota // start anywhere from the given position
	Full                      // end only at the end of the subject
	NotEmpty                  // do not end at the given position, as after an empty match
)

// A Matcher runs patterns. The zero value is ready to use, and reuses its
// memory from match to match. It is not safe for concurrent use.
type Matcher struct {
	// Poll, if set, is called about every PollSteps steps, with the bytes that
	// the Matcher holds. If it returns an error, the match stops with it. It
	// must not use the Matcher.
	Poll func(memory int) error

	pattern   *Pattern
	registers []int
	stack     []entry
	steps     int
	err       error
}

// Run matches p against subject from pos, and reports whether it succeeded.
// The text before pos is still seen by ^, \b and look-behinds.
func (m *Matcher) Run(p *Pattern, subject string, pos int, mode Mode) (bool, error) {
	m.pattern, m.err = p, nil
	if cap(m.registers) < p.registers {
		m.registers = make([]int, p.registers)
	}
	m.registers = m.registers[:p.registers]
	leastEnd := 0
	if mode&NotEmpty != 0 {
		leastEnd = pos + 1
	}
	if mode&Full != 0 {
		leastEnd = max(leastEnd, len(subject))
	}
	var found bool
	if mode&Search == 0 || p.start.anchored {
		found = m.attempt(subject, pos, leastEnd)
	} else {
		found = m.search(subject, pos, leastEnd)
	}
	if cap(m.stack) > keptStack {
		m.stack = nil
	}
	return found, m.err
}

// Spans returns the start and the end of each group of the last match, or -1
// twice for one that took no part. They are valid until the next Run.
func (m *Matcher) Spans() []int { return m.registers[:m.pattern.lastGroupRegister()] }

// LastGroup returns the group that closed last in the last match, or -1.
func (m *Matcher) LastGroup() int { return m.registers[m.pattern.lastGroupRegister()] }

func (m *Matcher) search(subject string, pos, leastEnd int) bool {
	const patience = 8 // failed attempts, after which a filter is worth its cost
	var filter *filter
	start := &m.pattern.start
	for last, attempts := len(subject)-start.length, 0; ; attempts++ {
		if attempts == patience {
			filter = start.filter()
		}
		if filter != nil {
			pos = filter.skip(subject, pos)
		} else {
			pos = start.skip(subject, pos)
		}
		if pos < 0 || pos > last {
			return false
		}
		if m.pattern.isCharStart(subject, pos) {
			if m.attempt(subject, pos, leastEnd) {
				return true
			}
			if start.run != nil {
				pos, _ = start.run.span(subject, pos, MaxRepeat)
			}
		}
		if pos++; pos > last || m.err != nil {
			return false
		}
	}
}

// skip returns the first position from pos on where a match could start, or -1.
func (s *start) skip(subject string, pos int) int {
	if s.prefix != "" {
		if i := strings.Index(subject[pos:], s.prefix); i >= 0 {
			return pos + i
		}
		return -1
	}
	if wanted := s.bytes; wanted != nil {
		for pos < len(subject) && !wanted[subject[pos]] {
			pos++
		}
	}
	return pos
}

func (p *Pattern) isCharStart(subject string, pos int) bool {
	return pos >= len(subject) || utf8.RuneStart(subject[pos]) || p.Bytes
}

// before returns the start of the character that ends at pos.
func (p *Pattern) before(subject string, pos int) int {
	for pos--; pos > 0 && !p.isCharStart(subject, pos); {
		pos--
	}
	return pos
}

// poll is called when enough steps have passed. It reports whether to go on.
func (m *Matcher) poll() bool {
	m.steps = 0
	// A deep stack doubles here, since append would add only a quarter each time.
	size := cap(m.stack)
	if len(m.stack) > max(keptStack, size-2*PollSteps) {
		size = max(size, min(2*len(m.stack), maxStack)+2*PollSteps)
	}
	if len(m.stack) > maxStack {
		m.err = ErrTooManyChoices
	} else if m.Poll != nil {
		m.err = m.Poll(size * entrySize)
	}
	if m.err == nil && size > cap(m.stack) {
		m.stack = append(make([]entry, 0, size), m.stack...)
	}
	return m.err == nil
}

func (p *Pattern) holds(in *instruction, subject string, pos int) bool {
	switch in.anchor {
	case textStart:
		return pos == 0
	case lineStart:
		return pos == 0 || subject[pos-1] == '\n'
	case textEnd:
		return pos == len(subject)
	case lineEnd:
		return pos == len(subject) || subject[pos] == '\n'
	case lastLineEnd:
		return pos == len(subject) || subject[pos:] == "\n"
	default:
		wordBefore := pos > 0 && in.set.step(subject, p.before(subject, pos)) >= 0
		wordAfter := in.set.step(subject, pos) >= 0
		return subject != "" && (wordBefore != wordAfter) == (in.anchor == boundary)
	}
}

// repeated returns the position after a copy of earlier at pos, or -1.
func (p *Pattern) repeated(earlier, subject string, pos int, f folding) int {
	if strings.HasPrefix(subject[pos:], earlier) {
		return pos + len(earlier)
	}
	if f == exactCase {
		return -1
	}
	lower := func(s string) (r rune, size int) {
		if f == foldUnicode {
			r, size = text.DecodeRune(s)
			return p.Unicode.MapCase(r, text.ToLower), size
		}
		if r = rune(s[0]); isLetter(r) {
			r |= 0x20
		}
		return r, 1
	}
	for earlier != "" {
		if pos == len(subject) {
			return -1
		}
		want, wantSize := lower(earlier)
		got, gotSize := lower(subject[pos:])
		if got != want {
			return -1
		}
		earlier, pos = earlier[wantSize:], pos+gotSize
	}
	return pos
}
