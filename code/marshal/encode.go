package marshal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/text"
)

// ErrTooDeep is the error for objects that nest more deeply than [MaxDepth].
var ErrTooDeep = errors.New("object too deeply nested to marshal")

// Encode appends the stream for the graph at root to dst. It keeps notes in
// the objects while it runs, so two calls must not share any at once.
func Encode(dst []byte, root *Object) ([]byte, error) {
	return new(encoder).encode(dst, root)
}

// SortItems puts the items of a set in the order of their own streams, as
// CPython does to make its output reproducible. The items' flags count.
func (o *Object) SortItems() error { return new(encoder).sortItems(o) }

type encoder struct {
	out     []byte
	flagged []*Object
	err     error
}

func (e *encoder) encode(dst []byte, root *Object) ([]byte, error) {
	e.out, e.err = dst, nil
	e.items([]*Object{root}, 0)
	for _, o := range e.flagged {
		o.index = 0
	}
	clear(e.flagged)
	dst, e.out, e.flagged = e.out, nil, e.flagged[:0]
	return dst, e.err
}

func (e *encoder) sortItems(set *Object) (err error) {
	type keyed struct {
		item       *Object
		start, end int
	}
	var streams []byte
	order := make([]keyed, len(set.Items))
	for i, item := range set.Items {
		start := len(streams)
		if streams, err = e.encode(streams, item); err != nil {
			return err
		}
		order[i] = keyed{item, start, len(streams)}
	}
	slices.SortStableFunc(order, func(a, b keyed) int {
		return bytes.Compare(streams[a.start:a.end], streams[b.start:b.end])
	})
	for i, k := range order {
		set.Items[i] = k.item
	}
	return nil
}

func (e *encoder) int32(n int) { e.out = binary.LittleEndian.AppendUint32(e.out, uint32(n)) }

func (e *encoder) float(f float64) {
	e.out = binary.LittleEndian.AppendUint64(e.out, math.Float64bits(f))
}

// begin starts an object that may be referred back to.
func (e *encoder) begin(o *Object, tag byte) { e.out = append(e.out, e.flag(o, tag)) }

// flag numbers o if it is flagged, and returns the tag that says so.
func (e *encoder) flag(o *Object, tag byte) byte {
	if o.Flagged {
		e.flagged = append(e.flagged, o)
		o.index = uint32(len(e.flagged))
		tag |= flagRef
	}
	return tag
}

// beginSized starts an object with its size, in one byte if shortTag is not zero.
func (e *encoder) beginSized(o *Object, tag, shortTag byte, size int) {
	if shortTag != 0 && size <= math.MaxUint8 {
		e.out = append(e.out, e.flag(o, shortTag), byte(size))
		return
	}
	if size > math.MaxInt32 {
		e.err = errors.New("object too large to marshal")
	}
	e.begin(o, tag)
	e.int32(size)
}

// object writes o in full.
func (e *encoder) object(o *Object, depth int) {
	switch o.Kind {
	case Scalar:
		e.scalar(o)
		return
	case StopIteration:
		e.out = append(e.out, tagStopIteration)
		return
	case Str:
		e.str(o)
		return
	case Bytes:
		e.beginSized(o, tagBytes, 0, len(o.Data))
		e.out = append(e.out, o.Data...)
		return
	case Tuple:
		e.beginSized(o, tagTuple, tagSmallTuple, len(o.Items))
	case List:
		e.beginSized(o, tagList, 0, len(o.Items))
	case Set:
		e.beginSized(o, tagSet, 0, len(o.Items))
	case FrozenSet:
		e.beginSized(o, tagFrozenSet, 0, len(o.Items))
	case Slice:
		e.begin(o, tagSlice)
	case Dict:
		e.begin(o, tagDict)
	case Code:
		e.code(o, depth)
		return
	}
	e.items(o.Items, depth)
	if o.Kind == Dict {
		e.out = append(e.out, tagNull)
	}
}

// items writes the objects within one that is at the given depth.
func (e *encoder) items(items []*Object, depth int) {
	if depth >= MaxDepth && len(items) > 0 {
		e.err = ErrTooDeep
	}
	for _, item := range items {
		if n := item.index - 1; item.index != 0 {
			e.out = append(e.out, tagRef, byte(n), byte(n>>8), byte(n>>16), byte(n>>24))
		} else if e.err == nil {
			e.object(item, depth+1)
		}
	}
}

func (e *encoder) str(o *Object) {
	ascii := text.IsASCII(o.Text)
	switch {
	case ascii && o.Interned:
		e.beginSized(o, tagASCIIInterned, tagShortASCIIInterned, len(o.Text))
	case ascii:
		e.beginSized(o, tagASCII, tagShortASCII, len(o.Text))
	case o.Interned:
		e.beginSized(o, tagInterned, 0, len(o.Text))
	default:
		e.beginSized(o, tagUnicode, 0, len(o.Text))
	}
	e.out = append(e.out, o.Text...)
}

func (e *encoder) scalar(o *Object) {
	switch v := o.Value.(type) {
	case code.NoneType:
		e.out = append(e.out, tagNone)
	case code.EllipsisType:
		e.out = append(e.out, tagEllipsis)
	case code.Bool:
		if v {
			e.out = append(e.out, tagTrue)
		} else {
			e.out = append(e.out, tagFalse)
		}
	case code.Int:
		if v != code.Int(int32(v)) {
			e.long(o, big.NewInt(int64(v)))
			return
		}
		e.begin(o, tagInt)
		e.int32(int(v))
	case code.BigInt:
		e.long(o, v.Int)
	case code.Float:
		e.begin(o, tagFloat)
		e.float(float64(v))
	case code.Complex:
		e.begin(o, tagComplex)
		e.float(real(v))
		e.float(imag(v))
	default:
		e.err = fmt.Errorf("cannot marshal %T as a scalar", v)
	}
}

func (e *encoder) long(o *Object, n *big.Int) {
	words, digits := n.Bits(), (n.BitLen()+digitBits-1)/digitBits
	e.begin(o, tagLong)
	e.int32(digits * n.Sign())
	for i := range digits {
		word, shift := i*digitBits/wordBits, i*digitBits%wordBits
		digit := words[word] >> shift
		if shift+digitBits > wordBits && word+1 < len(words) {
			digit |= words[word+1] << (wordBits - shift)
		}
		e.out = binary.LittleEndian.AppendUint16(e.out, uint16(digit&(1<<digitBits-1)))
	}
}

// code writes a code object. Numbers come from o.Value, and the rest from o.Items:
//
//	argcount posonlyargcount kwonlyargcount [nlocals] stacksize flags
//	code consts names
//	localsplusnames localspluskinds filename name qualname  (or)  varnames freevars cellvars filename name
//	firstlineno linetable [exceptiontable]
func (e *encoder) code(o *Object, depth int) {
	const fieldsBeforeFirstLine = 8
	c, ok := o.Value.(*code.Code)
	if !ok || len(o.Items) <= fieldsBeforeFirstLine {
		e.err = errors.New("cannot marshal an incomplete code object")
		return
	}
	e.begin(o, tagCode)
	e.int32(c.ArgCount)
	e.int32(c.PosOnlyArgCount)
	e.int32(c.KwOnlyArgCount)
	if !c.Target.HasLocalsPlus {
		e.int32(len(o.Items[3].Items))
	}
	e.int32(c.StackSize)
	e.int32(int(c.Flags))
	e.items(o.Items[:fieldsBeforeFirstLine], depth)
	e.int32(c.FirstLine)
	e.items(o.Items[fieldsBeforeFirstLine:], depth)
}
