// Package namelist numbers identifiers in the order in which they are first met.
package namelist

import "github.com/pyc/pyc/parser/ast"

// A List holds distinct identifiers of one file. The zero value is empty.
type List struct {
	names []*ast.Ident
	// table is open-addressed by Ident.Index, and under half full. Even for a
	// few names it beats a scan, whose end the processor cannot predict.
	table []slot
}

type slot struct {
	key      int32 // Ident.Index plus one, or 0 in a free slot
	position int32
}

const minSlots = 32

// Reset empties l and keeps its memory.
func (l *List) Reset() { l.names, l.table = l.names[:0], l.table[:0] }

// Len returns the number of names.
func (l *List) Len() int { return len(l.names) }

// Index returns the position of name, or -1.
func (l *List) Index(name *ast.Ident) int {
	if len(l.table) > 0 {
		if s := l.slot(name); s.key != 0 {
			return int(s.position)
		}
	}
	return -1
}

// Add returns the position of name, which it appends if it is new.
func (l *List) Add(name *ast.Ident) int {
	if 2*len(l.names) >= len(l.table) {
		l.grow()
	}
	s := l.slot(name)
	if s.key == 0 {
		*s = slot{name.Index + 1, int32(len(l.names))}
		l.names = append(l.names, name)
	}
	return int(s.position)
}

func (l *List) grow() {
	if len(l.table) == 0 && cap(l.table) >= minSlots {
		l.table = l.table[:minSlots]
		*(*[minSlots]slot)(l.table) = [minSlots]slot{} // a size that is constant needs no call
		return
	}
	l.table = append(l.table[:0], make([]slot, max(4*len(l.table), minSlots))...)
	for i, name := range l.names {
		*l.slot(name) = slot{name.Index + 1, int32(i)}
	}
}

func (l *List) slot(name *ast.Ident) *slot {
	const goldenRatio = 0x9e3779b97f4a7c15
	for i := int(uint64(name.Index) * goldenRatio >> 33); ; i++ {
		if s := &l.table[i&(len(l.table)-1)]; s.key == name.Index+1 || s.key == 0 {
			return s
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
