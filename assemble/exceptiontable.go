package assemble

import "math/bits"

// A handlerChange is the start of a run of instructions with one handler, or none.
type handlerChange struct {
	place
	handler Label
}

// exceptionTable has an entry for each run that has a handler.
func (g *graph) exceptionTable() []byte {
	e := &g.encoder
	e.exceptions, e.changes = e.exceptions[:0], append(e.changes, handlerChange{place: e.here()})
	for i, next := range e.changes[1:] {
		g.protect(e.offsetOf(e.changes[i].place), e.offsetOf(next.place), e.changes[i].handler)
	}
	return e.exceptions
}

// protect records that exceptions between two offsets go to handler, if there is one.
func (g *graph) protect(start, end int, handler Label) {
	if handler == 0 {
		return
	}
	b := g.blocks[handler]
	depth := int(b.depth) - 1 // less the exception
	if b.pushesLasti {
		depth--
	}
	g.encoder.exceptions = AppendHandler(g.encoder.exceptions, start, end, g.encoder.offsetOf(b.place), depth, b.pushesLasti)
}

// AppendHandler appends an entry to an exception table. Offsets are in code units.
//
// An entry is four numbers of six bits to a byte, high bits first. Bit 6 says
// that a number goes on, and bit 7 marks the entry's first byte.
func AppendHandler(table []byte, start, end, handler, depth int, pushesLasti bool) []byte {
	depth <<= 1
	if pushesLasti {
		depth |= 1
	}
	first := len(table)
	for _, n := range [...]int{start, end - start, handler, depth} {
		for shift := max(bits.Len(uint(n))-1, 0) / 6 * 6; shift > 0; shift -= 6 {
			table = append(table, byte(n>>shift&63|64))
		}
		table = append(table, byte(n&63))
	}
	table[first] |= 128
	return table
}
