package ast

import (
	"hash/maphash"
	"strings"
)

// An Ident is an identifier. Within one [Names], equal texts share one Ident,
// so pointers can be compared, and Index can subscript an array.
type Ident struct {
	Text  string
	Index int32

	underscored bool
}

// Underscored reports whether the text starts with two underscores, as that of
// each private or special name does. It does not have to read the text.
func (id *Ident) Underscored() bool { return id.underscored }

// IsDebug reports whether id is __debug__, which is a constant and not a variable.
func (id *Ident) IsDebug() bool { return id.underscored && id.Text == "__debug__" }

func (id *Ident) String() string { return id.Text }

// Names interns the identifiers of one file. The zero value is empty.
type Names struct {
	// table is open-addressed, and under half full. It beats a map because its
	// slots hold no pointers and it is cleared with one store for each.
	table  []nameSlot
	chunks []*[namesPerChunk]Ident
	count  int32
}

type nameSlot struct {
	hash   uint32
	number int32 // Index+1, or 0 in a free slot
}

const (
	namesPerChunk = 64
	minNameSlots  = 128
	keptNameSlots = 4096 // Reset drops a larger table, which is slow to clear
)

var nameSeed = maphash.MakeSeed()

// Len returns the number of identifiers. Their indexes run from 0 to Len-1.
func (n *Names) Len() int { return int(n.count) }

// At returns the identifier with the given index.
func (n *Names) At(index int32) *Ident {
	return &n.chunks[uint32(index)/namesPerChunk][uint32(index)%namesPerChunk]
}

// Intern returns the one Ident for text, adding it if it is new.
func (n *Names) Intern(text string) *Ident {
	if int(n.count)*2 >= len(n.table) {
		n.grow()
	}
	hash := uint32(maphash.String(nameSeed, text))
	mask := uint32(len(n.table) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		slot := &n.table[i]
		if slot.number == 0 {
			id := n.add(text)
			*slot = nameSlot{hash, n.count}
			return id
		}
		if slot.hash == hash {
			if id := n.At(slot.number - 1); id.Text == text {
				return id
			}
		}
	}
}

// Reset empties n and keeps its memory. Its Idents must not be used again.
func (n *Names) Reset() {
	if len(n.table) > keptNameSlots {
		n.table = make([]nameSlot, keptNameSlots)
	}
	clear(n.table)
	for _, chunk := range n.chunks[:(n.count+namesPerChunk-1)/namesPerChunk] {
		clear(chunk[:]) // or the texts would keep their source alive
	}
	n.count = 0
}

func (n *Names) add(text string) *Ident {
	if int(n.count) == len(n.chunks)*namesPerChunk {
		n.chunks = append(n.chunks, new([namesPerChunk]Ident))
	}
	id := n.At(n.count)
	*id = Ident{Text: text, Index: n.count, underscored: strings.HasPrefix(text, "__")}
	n.count++
	return id
}

func (n *Names) grow() {
	old := n.table
	n.table = make([]nameSlot, max(2*len(old), minNameSlots))
	mask := uint32(len(n.table) - 1)
	for _, slot := range old {
		if slot.number == 0 {
			continue
		}
		i := slot.hash & mask
		for n.table[i].number != 0 {
			i = (i + 1) & mask
		}
		n.table[i] = slot
	}
}
