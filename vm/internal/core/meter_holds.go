package core

import "slices"

// A hold is the most that a running built-in has reserved. The walk of live objects
// cannot see that memory. One built-in's is within the limit, but built-ins can nest
// thousands deep, as when a sort's key function sorts, so their holds are added up.
type hold struct {
	nesting int
	frame   *frame
	pc      cursor // the built-in has returned if the frame has gone on from here
	total   int64  // of this hold and those further out
}

const minHold = 2 << 10

// hold notes a reservation, and fails if the built-ins hold far more than the limit.
func (t *Thread) hold(bytes int64) error {
	h := hold{nesting: t.nesting, frame: t.frame, pc: t.frame.pc}
	last := len(t.holds) - 1
	for last >= 0 && t.holds[last].nesting >= h.nesting {
		last--
	}
	if h.total = bytes; last >= 0 {
		h.total += t.holds[last].total
	}
	if next := last + 1; next < len(t.holds) && t.holds[next].isAt(h) {
		h.total = max(h.total, t.holds[next].total)
	}
	if t.holds = append(t.holds[:last+1], h); h.total/2 > t.Limits.Memory && t.dropEndedHolds()/2 > t.Limits.Memory {
		t.holds = nil
		return ErrMemoryLimit
	}
	return nil
}

func (h hold) isAt(other hold) bool {
	return h.nesting == other.nesting && h.frame == other.frame && h.pc == other.pc
}

// dropEndedHolds returns the total of the rest.
func (t *Thread) dropEndedHolds() int64 {
	running := map[*frame]bool{}
	for f := t.frame; f != nil; f = f.back {
		running[f] = true
	}
	var before, total int64
	for i := range t.holds {
		h := &t.holds[i]
		bytes := h.total - before
		if before = h.total; running[h.frame] && h.frame.pc == h.pc {
			total += bytes
		} else {
			h.frame = nil
		}
		h.total = total
	}
	t.holds = slices.DeleteFunc(t.holds, func(h hold) bool { return h.frame == nil })
	return total
}
