package assemble

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/box"
	"github.com/pyc/pyc/internal/slab"
)

// A Memory is what code objects are made of. Using one for many saves
// allocations, and recycling it saves the collector's work too. The zero value is ready.
type Memory struct {
	codes  slab.Slab[code.Code]
	bytes  slab.Slab[byte]
	consts slab.Slab[code.Const]
	names  slab.Slab[string]
	locals slab.Slab[code.Local]
	folded box.Constants
}

// Tuple returns a tuple of n items to fill in.
func (m *Memory) Tuple(n int) code.Tuple { return m.consts.Make(n) }

// Recycle takes back all that was made of m, which must not be used again.
func (m *Memory) Recycle() {
	m.codes.Recycle()
	m.bytes.Recycle()
	m.consts.Recycle()
	m.names.Recycle()
	m.locals.Recycle()
	m.folded.Begin(true)
}
