package sre

import (
	"math"
	"slices"
	"sync"
)

// A byteSet is a set of bytes, and perhaps of the subject's end.
type byteSet [5]uint64

const endOfSubject = 256

var anything = byteSet{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64, 1}

func byteSetOf(members ...int) (s byteSet) {
	for _, b := range members {
		s.add(b)
	}
	return s
}

func (s *byteSet) add(b int) { s[b/64] |= 1 << (b % 64) }

func (s *byteSet) has(b byte) bool { return s[b/64]>>(b%64)&1 != 0 }

// allows reports whether s has what comes at pos.
func (s *byteSet) allows(subject string, pos int) bool {
	if uint(pos) < uint(len(subject)) {
		return s.has(subject[pos])
	}
	return s[endOfSubject/64] != 0
}

func (s byteSet) or(other byteSet) byteSet {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

func (s byteSet) and(other byteSet) byteSet {
	for i := range s {
		s[i] &= other[i]
	}
	return s
}

func (s *charSet) firstBytes() (first byteSet) {
	for b, v := range s.verdicts {
		if v != no {
			first.add(b)
		}
	}
	return first
}

// A start says where a search should try to match.
type start struct {
	anchored bool       // only at the start of the subject
	prefix   string     // where this text is
	bytes    *[256]bool // where one of these is; nil if the end of the subject would do
	length   int        // where this many bytes remain
	// run is the set of a leading repeat with no upper bound. If the pattern
	// fails at the start of a run of that set, it fails throughout the run.
	run *charSet
	// filter is made on demand, for a search in which the first byte often misleads.
	filter func() *filter
}

// analyze works out each instruction's first bytes, and what follows from them.
func (p *Pattern) analyze(shortest int) {
	own := make([]byteSet, len(p.program))
	for pc, in := range p.program {
		if in.set != nil && in.op != opAnchor {
			own[pc] = in.set.firstBytes()
		}
	}
	for changed := true; changed; { // Each pass settles one more level of loops.
		changed = false
		for pc := range slices.Backward(p.program) {
			if first := p.firstBytes(pc, own[pc]); first != p.program[pc].first {
				p.program[pc].first, changed = first, true
			}
		}
	}
	for pc := range p.program {
		// Giving characters back is no use if what follows cannot start with one,
		// or if nothing follows.
		in := &p.program[pc]
		if (in.op == opGreedy || in.op == opLazy) && own[pc].and(p.program[pc+1].first) == (byteSet{}) || in.op == opGreedy && p.endsAt(pc+1) {
			in.op = opPossessive
		}
	}
	p.findStart(shortest)
}

// endsAt reports whether the program only closes groups from pc on.
func (p *Pattern) endsAt(pc int) bool {
	for {
		switch in := &p.program[pc]; {
		case in.op == opClose:
			pc++
		case in.op == opJump && in.target > pc:
			pc = in.target
		default:
			return in.op == opMatch
		}
	}
}

func (p *Pattern) firstBytes(pc int, own byteSet) byteSet {
	in := &p.program[pc]
	switch in.op {
	case opMatch, opReference, opBack, opCommit, opRewind, opReject:
		// What lies past a commit must not steer the choices before it.
		return anything
	case opByte, opText:
		return byteSetOf(int(in.text[0]))
	case opJump:
		return p.program[in.target].first
	}
	next := p.program[pc+1].first
	switch {
	case in.op == opSet || in.min > 0 && in.set != nil:
		return own
	case in.op == opAnchor && in.anchor == textEnd:
		return next.and(byteSetOf(endOfSubject))
	case in.op == opAnchor && (in.anchor == lineEnd || in.anchor == lastLineEnd):
		return next.and(byteSetOf('\n', endOfSubject))
	case in.op == opSplit, in.op == opSplitToTarget, in.op == opIfGroup, in.op == opGreedyLoop, in.op == opLazyLoop:
		return next.or(p.program[in.target].first)
	case in.op == opMark && in.target > 0: // what follows a look-around starts where it does
		return next.and(p.program[in.target].first)
	case in.op == opStartLoop && p.program[pc+1].min > 0:
		return p.program[pc+2].first
	default:
		return next.or(own)
	}
}

func (p *Pattern) findStart(shortest int) {
	p.start.length, p.start.filter = shortest, sync.OnceValue(p.newFilter)
	if first := &p.program[0].first; !first.allows("", 0) {
		p.start.bytes = new([256]bool)
		for b := range p.start.bytes {
			p.start.bytes[b] = first.has(byte(b))
		}
	}
	usesGroups := slices.ContainsFunc(p.program, func(in instruction) bool { return in.op == opReference || in.op == opIfGroup })
	afterAnchor := false
	for pc := range p.program {
		switch in := &p.program[pc]; in.op {
		case opOpen, opClose:
			continue
		case opAnchor:
			p.start.anchored, afterAnchor = p.start.anchored || in.anchor == textStart, true
			continue
		case opByte, opText:
			p.start.prefix = in.text
		case opGreedy, opPossessive, opLazy:
			if in.max == MaxRepeat && !usesGroups && !afterAnchor {
				p.start.run = in.set
			}
		}
		return
	}
}
