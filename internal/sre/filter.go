package sre

import "slices"

// A filter knows which bytes each of the first few places of a match can hold.
// It finds where all of them fit in one pass over the subject, by the shift-and method.
type filter struct {
	size   int        // how many places it knows
	places [256]uint8 // for each byte, a bit for each place that it may be in
}

const maxFilterSize = 8

// skip returns the first position from pos on where a match could start, or -1.
func (f *filter) skip(subject string, pos int) int {
	fitting, complete := uint8(0), uint8(1)<<(f.size-1)
	for i := pos; i < len(subject); i++ {
		if fitting = (fitting<<1 + 1) & f.places[subject[i]]; fitting&complete != 0 {
			return i + 1 - f.size
		}
	}
	return -1
}

// newFilter follows every path through the start of the program. It returns nil
// if that tells no more than the first byte does.
func (p *Pattern) newFilter() *filter {
	type state struct{ pc, place int }
	f := &filter{size: maxFilterSize}
	seen, pending := make([]uint8, len(p.program)), []state{{}}
	reach := func(pc, place int) {
		if place < f.size && seen[pc]&(1<<place) == 0 {
			seen[pc] |= 1 << place
			pending = append(pending, state{pc, place})
		}
	}
	for len(pending) > 0 {
		pc, place := pending[len(pending)-1].pc, pending[len(pending)-1].place
		pending = pending[:len(pending)-1]
		switch in := &p.program[pc]; in.op {
		case opByte, opText:
			for i := range min(len(in.text), maxFilterSize) {
				f.places[in.text[i]] |= 1 << (place + i)
			}
			reach(pc+1, place+len(in.text))
		case opSet:
			f.allow(in.set, place)
			reach(pc+1, place+1)
		case opGreedy, opPossessive, opLazy:
			for count := 0; count <= in.max && place+count < f.size; count++ {
				if count >= in.min {
					reach(pc+1, place+count)
				}
				if count < in.max {
					f.allow(in.set, place+count)
				}
			}
		case opJump:
			reach(in.target, place)
		case opSplit, opSplitToTarget, opIfGroup, opGreedyLoop, opLazyLoop:
			reach(in.target, place)
			reach(pc+1, place)
		case opAnchor, opOpen, opClose, opStartLoop, opIterate:
			reach(pc+1, place)
		default:
			if in.op == opMark && in.target > 0 { // a look-around takes up no place
				reach(in.target, place)
			} else { // anything may follow
				f.size = min(f.size, place)
			}
		}
	}
	if f.size < 2 {
		return nil
	}
	return f
}

// allow lets a character of set start at a place.
func (f *filter) allow(set *charSet, place int) {
	for b, v := range set.verdicts {
		if v != no {
			f.places[b] |= 1 << place
		}
	}
	if slices.Contains(set.verdicts[:], decode) { // the places after it are not known
		f.size = min(f.size, place+1)
	}
}
