package ast

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"strings"
)

// An Ident is an identifier. Within one [Names], equal texts share one Ident,
// so pointers can be compared, and Index can subscript an array.
type Ident struct {
	Text  string
	Index int32

	underscored bool
	key         nameKey
}

// Underscored reports whether the text starts with two underscores, as that of
// each private or special name does. It does not have to read the text.
func (id *Ident) Underscored() bool { return id.underscored }

// IsDebug reports whether id is __debug__, which is a constant and not a variable.
func (id *Ident) IsDebug() bool { return id.underscored && id.Text == "__debug__" }

func (id *Ident) String() string { return id.Text }

// Names interns the identifiers of one file. The zero value is empty.
type Names struct {
	table  []*Ident // open-addressed, and under a quarter full
	chunks []*[namesPerChunk]Ident
	count  int32
}

// A nameKey is a short text, padded with zeros, and its length in the last
// byte. For a longer text it is a hash, and has all the bits of that byte set.
type nameKey struct{ low, high uint64 }

const (
	keySize       = 16
	namesPerChunk = 64
	minNameSlots  = 128
	keptNameSlots = 2048 // a larger table would be slow to clear
)

var (
	nameSeed   = maphash.MakeSeed()
	nameSecret = nameKey{maphash.String(nameSeed, "low"), maphash.String(nameSeed, "high")}
)

func (k nameKey) hash() uint64 {
	high, low := bits.Mul64(k.low^nameSecret.low, k.high^nameSecret.high)
	return high ^ low>>32
}

// shortKey returns the key for the start of window, with no branch on the length.
func shortKey(window []byte, length uint) nameKey {
	mask := &keyMasks[length%keySize]
	return nameKey{binary.LittleEndian.Uint64(window) & mask.low, binary.LittleEndian.Uint64(window[8:])&mask.high | uint64(length)<<56}
}

var keyMasks = func() (masks [keySize]nameKey) {
	for length := range masks {
		masks[length] = nameKey{1<<(8*length) - 1, ^uint64(0) >> (8 * (keySize - length))}
	}
	return masks
}()

// Len returns the number of identifiers. Their indexes run from 0 to Len-1.
func (n *Names) Len() int { return int(n.count) }

// At returns the identifier with the given index.
func (n *Names) At(index int32) *Ident {
	return &n.chunks[uint32(index)/namesPerChunk][uint32(index)%namesPerChunk]
}

// Intern returns the one Ident for text, adding it if it is new.
func (n *Names) Intern(text string) *Ident {
	if len(text) >= keySize {
		return n.find(nameKey{maphash.String(nameSeed, text), ^uint64(0)}, text)
	}
	var window [keySize]byte
	copy(window[:], text)
	return n.find(shortKey(window[:], uint(len(text))), text)
}

// InternPart is Intern(src[start:end]). It is faster, because it may read the bytes after that.
func (n *Names) InternPart(src string, start, end int) *Ident {
	if uint(end-start) >= keySize || start+keySize > len(src) || len(n.table) == 0 {
		return n.Intern(src[start:end])
	}
	key := shortKey([]byte(src[start:start+keySize]), uint(end-start))
	if id := n.table[key.hash()&uint64(len(n.table)-1)]; id != nil && id.key == key {
		return id
	}
	return n.find(key, src[start:end])
}

func (n *Names) find(key nameKey, text string) *Ident {
	if int(n.count)*4 >= len(n.table) {
		n.grow()
	}
	for i := key.hash(); ; i++ {
		slot := &n.table[i&uint64(len(n.table)-1)]
		if id := *slot; id == nil {
			*slot = n.add(key, text)
			return *slot
		} else if id.key == key && (len(text) < keySize || id.Text == text) {
			return id
		}
	}
}

// Reset empties n and keeps its memory. Its Idents must not be used again.
func (n *Names) Reset() {
	n.table = n.table[:min(len(n.table), keptNameSlots)]
	clear(n.table)
	for _, chunk := range n.chunks[:(n.count+namesPerChunk-1)/namesPerChunk] {
		clear(chunk[:]) // or the texts would keep their source alive
	}
	n.count = 0
}

func (n *Names) add(key nameKey, text string) *Ident {
	if int(n.count) == len(n.chunks)*namesPerChunk {
		n.chunks = append(n.chunks, new([namesPerChunk]Ident))
	}
	id := n.At(n.count)
	id.Text, id.Index, id.underscored, id.key = text, n.count, strings.HasPrefix(text, "__"), key
	n.count++
	return id
}

func (n *Names) grow() {
	n.table = append(n.table[:0], make([]*Ident, max(4*len(n.table), minNameSlots))...)
	mask := uint64(len(n.table) - 1)
	for index := range n.count {
		id := n.At(index)
		i := id.key.hash()
		for n.table[i&mask] != nil {
			i++
		}
		n.table[i&mask] = id
	}
}
