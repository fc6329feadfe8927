package scanner

// Finding room for the tokens, and refusing a source that has too many.

import (
	"github.com/pyc/pyc/parser/token"
	"github.com/pyc/pyc/source"
)

// MaxTokens bounds the memory that a source can take. Past it, [Scan] gives only a fault.
const MaxTokens = 10_000_000

const (
	// countedSize is the size above which a source's tokens are counted before
	// they are kept. A smaller one cannot have more than MaxTokens.
	countedSize = 2 << 20
	// spareTokens is the room that the main loop keeps. It is enough for any
	// one turn of that loop, and then for the end of the text.
	spareTokens = maxIndents + 16
	// sampleTokens is the most that get room before their density is known.
	sampleTokens = 1 << 14
)

// reserve makes exactly the room that the tokens need. If they are too many it
// ends the scan, having taken almost no memory, and reports false.
func (s *scanner) reserve() bool {
	counter := *s
	counter.counting, counter.Tokens = true, make([]token.Token, 0, sampleTokens)
	counter.run()
	count := counter.discarded + len(counter.Tokens)
	if count > MaxTokens {
		s.failAt(0, 0, "source has more than %d tokens", MaxTokens)
		s.Fault.Class = source.MemoryError
		return false
	}
	const final = 2 * spareTokens // with the dedents and markers at the end
	if cap(s.Tokens) < count+final {
		s.Tokens = make([]token.Token, 0, count+final)
	}
	return true
}

// makeRoom makes room for the tokens from offset i on, and reports whether to go on.
func (s *scanner) makeRoom(i int) bool {
	if s.counting {
		s.discard()
		return s.discarded <= MaxTokens
	}
	const bytesPerToken = 5
	count := len(s.Tokens)
	expected := min(len(s.src)/bytesPerToken, sampleTokens)
	if count > 0 { // the rest is taken to be as dense as what came before
		expected = int(int64(len(s.src)-i) * int64(count+count/8) / int64(i))
	}
	s.Tokens = append(make([]token.Token, 0, count+max(expected, count)+spareTokens), s.Tokens...)
	return true
}

// discard keeps only the tokens that scanning looks back at: the open brackets, and the last.
func (s *scanner) discard() {
	last, kept := *s.last(), s.Tokens[:0]
	for depth, index := range s.brackets[:s.depth] {
		s.brackets[depth], kept = int32(depth), append(kept, s.Tokens[index])
	}
	kept = append(kept, last)
	s.discarded += len(s.Tokens) - len(kept)
	s.Tokens, s.Warnings, s.TypeIgnores = kept, s.Warnings[:0], s.TypeIgnores[:0]
}
