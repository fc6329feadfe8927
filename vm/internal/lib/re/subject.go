package re

import (
	"math"

	"github.com/pyc/pyc/internal/sre"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A subject is the str or bytes-like object that a pattern runs over. The
// engine counts in bytes, and Python in characters.
type subject struct {
	object   core.Value
	str      *core.Str // nil unless object is a str
	text     string    // the bytes before endPos
	pos, end int       // as Python sees them
	// A known offset and its position, from which others are counted. At
	// first they are those of pos.
	mark, markIndex int
}

// of makes s the part of an object between two positions. It fills s in, since to return so
// large a struct takes longer than most matches do.
func (s *subject) of(t *core.Thread, object core.Value, pos, end int) error {
	s.object, s.str = object, object.Str()
	var length int
	if s.str != nil {
		s.text, length = s.str.String(), s.str.Len()
	} else {
		data, err := t.Buffer(object)
		if core.Raised(err, core.TypeError) {
			return core.TypeError.Errorf("expected string or bytes-like object, got '%s'", object.TypeName())
		} else if err != nil {
			return err
		}
		s.text, length = core.ViewString(data), len(data)
	}
	s.pos, s.end = min(max(pos, 0), length), min(max(end, 0), length)
	if s.mark, s.markIndex = s.pos, s.pos; length == len(s.text) {
		s.text = s.text[:s.end]
	} else {
		s.mark, s.text = s.str.Offset(s.pos), s.text[:s.str.Offset(s.end)]
	}
	return nil
}

// aim is [subject.of] for an object that must be of the pattern's kind.
func (p *pattern) aim(t *core.Thread, s *subject, object core.Value, pos, end int) error {
	switch err := s.of(t, object, pos, end); {
	case err != nil || p.Bytes == (s.str == nil):
		return err
	case p.Bytes:
		return core.TypeError.Errorf("cannot use a bytes pattern on a string-like object")
	default:
		return core.TypeError.Errorf("cannot use a string pattern on a bytes-like object")
	}
}

// index converts an offset, which may be -1, to a position in characters.
func (s *subject) index(offset int) int {
	switch {
	case s.str == nil || s.str.IsASCII() || offset < 0:
		return offset
	case offset < s.mark:
		return s.markIndex - text.Len(s.str.String()[offset:s.mark])
	default:
		return s.markIndex + text.Len(s.str.String()[s.mark:offset])
	}
}

// slice returns the text between two offsets, or otherwise if from is -1.
func (s *subject) slice(t *core.Thread, from, to int, otherwise core.Value) core.Value {
	switch {
	case from < 0:
		return otherwise
	case s.str == nil && s.object.Type() == core.BytesType && to-from == len(s.object.Bytes().S),
		s.object.IsStr() && to-from == len(s.str.String()):
		return s.object
	case s.str != nil && s.str.IsASCII():
		return t.Substr(s.str, from, to)
	case s.str == nil && s.object.Bytes() == nil: // It may have changed since the match.
		data, _ := t.Buffer(s.object) // A buffer that is gone is empty.
		return s.like(t, data[min(from, len(data)):min(to, len(data))])
	default:
		return s.like(t, core.ReadOnlyBytes(s.text[from:to]))
	}
}

// like returns a copy of data, as a str if the subject is one and else as bytes.
func (s *subject) like(t *core.Thread, data []byte) core.Value {
	if s.str != nil {
		return t.TextFromBytes(data)
	}
	return t.CopyBytes(data)
}

// A runner is a matcher that counts its steps and memory against a thread.
type runner struct {
	matcher sre.Matcher
	state   *state
	thread  *core.Thread
	charged int
}

// borrow returns a runner that nothing else is using. A callback, a signal
// handler or another thread may need one before it is given back.
func (s *state) borrow(t *core.Thread) *runner {
	r := s.idle
	if r == nil {
		r = &runner{state: s}
		r.matcher.Poll = r.poll
	}
	s.idle, r.thread, r.charged = nil, t, 0
	return r
}

func (r *runner) giveBack() { r.state.idle, r.thread = r, nil }

func (r *runner) poll(memory int) error {
	if memory > r.charged {
		if err := r.thread.Reserve(memory, 1); err != nil {
			return err
		}
		r.charged = memory
	}
	const stepsPerUnit = 8 // the engine's steps are much smaller than the VM's
	return r.thread.Steps(sre.PollSteps / stepsPerUnit)
}

// A cursor moves through the successive matches in a subject.
type cursor struct {
	pos  int
	mode sre.Mode
}

// next returns the spans of the next match, valid until r is used again, or nil.
func (r *runner) next(p *pattern, s *subject, at *cursor, mode sre.Mode) ([]int, error) {
	if at.pos > len(s.text) {
		return nil, nil
	}
	found, err := r.matcher.Run(p.Pattern, s.text, at.pos, mode|at.mode)
	if err != nil {
		return nil, raise(r.thread, err, core.None)
	}
	if !found {
		at.pos = math.MaxInt
		return nil, nil
	}
	spans := r.matcher.Spans()
	if *at = (cursor{pos: spans[1]}); spans[0] == spans[1] {
		at.mode = sre.NotEmpty
	}
	return spans, nil
}

// each calls visit with the spans of each match, or of the first limit of them
// unless that is 0. It returns how many there were.
func (p *pattern) each(t *core.Thread, s *subject, limit int, visit func(r *runner, spans []int) error) (int, error) {
	r := p.state.borrow(t)
	defer r.giveBack()
	count := 0
	for at := (cursor{pos: s.mark}); limit == 0 || count < limit; count++ {
		spans, err := r.next(p, s, &at, sre.Search)
		if spans == nil {
			return count, err
		}
		if err := visit(r, spans); err != nil {
			return count, err
		}
		if err := t.Step(); err != nil {
			return count, err
		}
	}
	return count, nil
}
