// Package marshal reads and writes .pyc files and the marshal format inside them.
//
// Most callers need only [ReadFile] and a [Writer], which go between bytes and
// code objects. Beneath them lies a graph of [Object] values that says exactly
// what a stream says: which objects are shared, interned or flagged. [Decode]
// and [Encode] go between bytes and that graph, and also handle the lists,
// dicts and sets that no code object holds.
//
// Constants have no identity, so the Writer builds the graph by rule, from
// each constant's value and role, as CPython's compiler would have left it. A
// [Departure] records a place where a given file does otherwise.
//
// All input is untrusted. Reading takes time and memory in proportion to its
// length, and checks the types of a code object's fields. It does not verify
// the bytecode.
package marshal

import "github.com/pyc/pyc/code"

// MaxDepth is how deeply objects may nest. It is CPython's limit.
const MaxDepth = 2000

// A Kind is the type of an [Object].
type Kind uint8

// The kinds of object.
const (
	Scalar Kind = iota // None, Ellipsis, a bool or a number
	StopIteration
	Str
	Bytes
	Tuple
	List
	Dict
	Set
	FrozenSet
	Slice
	Code
)

// An Object is one object of a marshal stream. An object that the stream
// refers back to appears in the graph as the same pointer.
type Object struct {
	Kind Kind
	// Flagged is set when the stream may refer back to the object. One that
	// is not flagged is written in full each time that it appears.
	Flagged bool
	// Interned is set for a Str that the loader interns.
	Interned bool

	visited  bool   // FlagShared has been here
	settled  bool   // Writer: its items are names, and so are flagged already
	constant bool   // Writer: the Str that equal constants use
	height   uint16 // Decode: levels of nesting below it
	weight   uint32 // Decode: how many objects it holds, counting repeats
	index    uint32 // Encode: its place among the flagged objects, from 1
	hash     uint64 // Writer: the hash of its value

	Text string // of a Str, encoded as a [code.Str] is
	Data []byte // of a Bytes
	// Value is the constant for a Scalar or a Code. Decode also sets it for a
	// Tuple, FrozenSet or Slice among a Code's constants.
	Value code.Const
	// Items holds a container's items, a Dict's keys and values in turn, or
	// the fields of a Code that are objects.
	Items []*Object
}

// FlagShared flags each object that can be reached from o in more than one
// way. Call it once, on a graph that is complete.
func (o *Object) FlagShared() {
	o.visited = true
	for _, item := range o.Items {
		again, flagged := item.visited, item.Flagged
		item.visited, item.Flagged = true, again || flagged // no branch, which could not be predicted
		if len(item.Items) > 0 && !again && !item.settled {
			item.FlagShared()
		}
	}
}

// isSingleton reports whether o is one of the objects that take a single byte
// and are never referred back to.
func (o *Object) isSingleton() bool {
	switch o.Value.(type) {
	case code.NoneType, code.EllipsisType, code.Bool:
		return true
	default:
		return o.Kind == StopIteration
	}
}

// Const returns o as a constant, or nil if it is not one.
func (o *Object) Const() code.Const {
	switch o.Kind {
	case Str:
		return code.Str(o.Text)
	case Bytes:
		return code.Bytes(o.Data)
	default:
		return o.Value
	}
}

// The byte that starts each object.
const (
	tagNull               = '0'
	tagNone               = 'N'
	tagFalse              = 'F'
	tagTrue               = 'T'
	tagStopIteration      = 'S'
	tagEllipsis           = '.'
	tagInt                = 'i'
	tagInt64              = 'I'
	tagLong               = 'l'
	tagTextFloat          = 'f'
	tagFloat              = 'g'
	tagTextComplex        = 'x'
	tagComplex            = 'y'
	tagBytes              = 's'
	tagUnicode            = 'u'
	tagInterned           = 't'
	tagASCII              = 'a'
	tagASCIIInterned      = 'A'
	tagShortASCII         = 'z'
	tagShortASCIIInterned = 'Z'
	tagTuple              = '('
	tagSmallTuple         = ')'
	tagList               = '['
	tagDict               = '{'
	tagSet                = '<'
	tagFrozenSet          = '>'
	tagSlice              = ':'
	tagCode               = 'c'
	tagRef                = 'r'

	flagRef = 0x80 // added to a tag: the object can be referred back to
)

// digitBits is the width of a digit of a long integer.
const digitBits = 15
