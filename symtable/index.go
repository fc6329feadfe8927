package symtable

import (
	"math/bits"
	"reflect"

	"github.com/pyc/pyc/parser/ast"
)

// A scopeIndex finds a scope by its node and kind. It is open-addressed by the
// node's address, and under half full: a map with such a key took a tenth of this stage.
type scopeIndex []*Scope

// fill indexes scopes. Of two with one node and kind, the later wins.
func (index *scopeIndex) fill(scopes []*Scope) {
	*index = append((*index)[:0], make(scopeIndex, 2<<bits.Len(uint(len(scopes))))...)
	for _, s := range scopes {
		*index.slot(s.Node, s.Kind) = s
	}
}

// slot returns the one that holds the scope, or else a free one.
func (index *scopeIndex) slot(node ast.Node, kind Kind) **Scope {
	const goldenRatio = 0x9e3779b97f4a7c15
	for i := int(uint64(reflect.ValueOf(node).Pointer()) * goldenRatio >> 33); ; i++ {
		slot := &(*index)[i&(len(*index)-1)]
		if s := *slot; s == nil || s.Node == node && s.Kind == kind {
			return slot
		}
	}
}
