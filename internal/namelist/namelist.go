// Package namelist numbers identifiers in the order in which they are first met.
package namelist

import (
	"math/bits"

	"github.com/pyc/pyc/parser/ast"
)

// A List holds distinct identifiers of one file. The zero value is empty.
type List struct {
	names []*ast.Ident
	// A long list is indexed by an open-addressed table of positions plus one.
	table []int32
}

// maxScanned is the length up to which a scan beats the table.
const maxScanned = 12

// Reset empties l and keeps its memory.
func (l *List) Reset() { l.names, l.table = l.names[:0], l.table[:0] }

// Len returns the number of names.
func (l *List) Len() int { return len(l.names) }

// Index returns the position of name, or -1.
func (l *List) Index(name *ast.Ident) int {
	if len(l.table) > 0 {
		return int(*l.slot(name)) - 1
	}
	for i, other := range l.names {
		if other == name {
			return i
		}
	}
	return -1
}

// Add returns the position of name, which it appends if it is new.
func (l *List) Add(name *ast.Ident) int {
	if i := l.Index(name); i >= 0 {
		return i
	}
	l.names = append(l.names, name)
	switch n := len(l.names); {
	case n <= maxScanned:
	case 2*n > len(l.table):
		l.table = append(l.table[:0], make([]int32, 4<<bits.Len(uint(n)))...)
		for i, name := range l.names {
			*l.slot(name) = int32(i + 1)
		}
	default:
		*l.slot(name) = int32(n)
	}
	return len(l.names) - 1
}

func (l *List) slot(name *ast.Ident) *int32 {
	const fibonacci = 0x9E3779B9
	mask := uint32(len(l.table) - 1)
	for i := uint32(name.Index) * fibonacci >> bits.LeadingZeros32(mask); ; i = (i + 1) & mask {
		if slot := &l.table[i]; *slot == 0 || l.names[*slot-1] == name {
			return slot
		}
	}
}

// Names returns the identifiers, which are valid until l changes.
func (l *List) Names() []*ast.Ident { return l.names }

// AppendTexts appends the text of each name.
func (l *List) AppendTexts(texts []string) []string {
	for _, name := range l.names {
		texts = append(texts, name.Text)
	}
	return texts
}
