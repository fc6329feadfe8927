package containers

import "github.com/pyc/pyc/vm/internal/core"

// A ring is a sequence that grows and shrinks at both ends in constant time.
type ring struct {
	slots   []core.Value // their number is zero or a power of two
	head, n int
	changes int // lets an iterator notice that items came or went
}

const minRingSize = 8

func (r *ring) at(i int) *core.Value { return &r.slots[(r.head+i)&(len(r.slots)-1)] }

// appendTo appends the items to dst.
func (r *ring) appendTo(dst []core.Value) []core.Value {
	front := r.slots[r.head:min(r.head+r.n, len(r.slots))]
	return append(append(dst, front...), r.slots[:r.n-len(front)]...)
}

func (r *ring) resize(t *core.Thread, size int) {
	t.Charge(size * core.ValueSize)
	r.slots, r.head = r.appendTo(t.MakeValues(size)[:0])[:size], 0
}

func (r *ring) push(t *core.Thread, item core.Value, left bool) {
	if r.n == len(r.slots) {
		r.resize(t, max(minRingSize, 2*r.n))
	}
	i := r.n
	if left {
		r.head, i = (r.head-1)&(len(r.slots)-1), 0
	}
	*r.at(i) = item
	r.n++
	r.changes++
}

// pop takes an item from a ring that is not empty.
func (r *ring) pop(t *core.Thread, left bool) core.Value {
	slot := r.at(r.n - 1)
	if left {
		slot, r.head = r.at(0), (r.head+1)&(len(r.slots)-1)
	}
	item := *slot
	*slot = core.Value{}
	r.n--
	r.changes++
	if len(r.slots) > 1024 && r.n < len(r.slots)/8 {
		r.resize(t, len(r.slots)/4)
	}
	return item
}

// rotate moves n items from the right end to the left, the shorter way round.
func (r *ring) rotate(n int) {
	if r.n <= 1 {
		return
	}
	if n <= -r.n || n >= r.n {
		n %= r.n
	}
	if n < 0 {
		n += r.n
	}
	toLeft := n <= r.n/2
	if !toLeft {
		n = r.n - n
	}
	r.changes += n
	for size, mask := len(r.slots), len(r.slots)-1; n > 0; {
		// A run of items that neither wraps round, nor lands on itself.
		from, to, run := r.head, (r.head+r.n)&mask, n
		if r.n < size {
			run = min(run, size-r.n)
		}
		if toLeft {
			end, start := (to-1)&mask+1, (from-1)&mask+1
			run = min(run, end, start)
			from, to, r.head = end-run, start-run, start-run
		} else {
			run = min(run, size-from, size-to)
			r.head = (from + run) & mask
		}
		if n -= run; from != to { // in a full ring, only the head moves
			move(r.slots[to:to+run], r.slots[from:from+run])
		}
	}
}

func move(to, from []core.Value) {
	if len(from) == 1 {
		to[0], from[0] = from[0], core.Value{}
		return
	}
	copy(to, from)
	clear(from)
}

func (r *ring) deleteAt(t *core.Thread, i int) {
	r.rotate(-i)
	r.pop(t, true)
	r.rotate(i)
}

func (r *ring) clear() { *r = ring{changes: r.changes + 1} }
