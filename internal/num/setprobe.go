package num

// The measures of CPython's set table, on which the order of a set depends.
const (
	// MinSetSize is the number of slots in the table of a new set.
	MinSetSize = 8

	linearProbes = 9
	perturbShift = 5
	largeSet     = 50000 // above this, a table doubles and does not quadruple
)

// A SetProbe is a place in the sequence of slots that CPython tries for a hash.
// The sequence is made of short runs of neighbours.
type SetProbe struct{ start, perturb, mask uint64 }

// ProbeSet starts the sequence for a table of size slots.
func ProbeSet(hash int64, size int) SetProbe {
	mask := uint64(size - 1)
	return SetProbe{uint64(hash) & mask, uint64(hash), mask}
}

// Run returns the slots to try now, from first up to end.
func (p SetProbe) Run() (first, end int) {
	if p.start+linearProbes <= p.mask {
		return int(p.start), int(p.start + linearProbes + 1)
	}
	return int(p.start), int(p.start + 1)
}

// Next returns the place of the next run.
func (p SetProbe) Next() SetProbe {
	perturb := p.perturb >> perturbShift
	return SetProbe{(p.start*5 + 1 + perturb) & p.mask, perturb, p.mask}
}

// SetIsFull reports whether a table must grow once so many of its slots are filled.
func SetIsFull(filled, size int) bool { return filled*5 >= (size-1)*3 }

// SetSizeAbove returns the least size of a table with more than n slots.
func SetSizeAbove(n int) int {
	size := MinSetSize
	for size <= n {
		size *= 2
	}
	return size
}

// GrownSetSize returns the size that a full table with so many items grows to.
func GrownSetSize(used int) int {
	if used > largeSet {
		return SetSizeAbove(used * 2)
	}
	return SetSizeAbove(used * 4)
}
