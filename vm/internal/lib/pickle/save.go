package pickle

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
	"github.com/pyc/pyc/vm/internal/types/memview"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

// batchSize is the most items that one instruction adds to a container.
const batchSize = 1000

func (d *dumping) save(v core.Value) {
	if !d.persistentID.Absent() {
		if id := d.Call(d.persistentID, v); !id.IsNone() {
			d.savePersistent(id)
			return
		}
	}
	d.saveItself(v)
}

func (d *dumping) savePersistent(id core.Value) {
	if d.protocol > 0 {
		d.saveItself(id)
		d.emit(opBinPersistent)
	} else if text := d.T.NewStr(d.Text(id)); text.IsASCII() {
		d.emitLine(opPersistent, text.String())
	} else {
		d.Raise(picklingError, "persistent IDs in protocol 0 must be ASCII strings")
	}
}

func (d *dumping) saveItself(v core.Value) {
	if len(d.out) >= frameTarget {
		d.endObject()
	}
	if v.IsSmallInt() {
		d.saveInt(v)
		return
	}
	if d.Err != nil || d.saveNumber(v) || d.recall(v) {
		return
	}
	if d.Err = d.T.Enter(" while pickling an object"); d.Err != nil {
		return
	}
	switch v.Type() {
	case core.StrType:
		d.saveStr(v)
	case core.BytesType:
		d.saveBytes(v, v.Bytes().S)
	case core.ByteArrayType:
		d.saveByteArray(v, core.As[core.ByteArray](v).Data)
	case core.TupleType:
		d.saveTuple(v)
	case core.ListType:
		d.saveList(v)
	case core.DictType:
		d.saveDict(v)
	case sets.Type, sets.FrozenType:
		d.saveSet(v)
	case memview.PickleBufferType:
		d.saveBuffer(v)
	default:
		d.saveObject(v)
	}
	d.T.Leave()
}

// saveNumber reports whether v is a number or None, which need no memo.
func (d *dumping) saveNumber(v core.Value) bool {
	switch typ := v.Type(); {
	case typ == core.IntType:
		d.saveInt(v)
	case typ == core.NoneType:
		d.emit(opNone)
	case typ == core.BoolType && d.protocol >= 2:
		d.emit(opFalse - byte(v.Int()))
	case typ == core.BoolType:
		d.emitLine(opInt, "0"+strconv.Itoa(v.Int()))
	case typ == core.FloatType && d.protocol > 0:
		d.out = binary.BigEndian.AppendUint64(append(d.out, opBinFloat), math.Float64bits(v.Float()))
	case typ == core.FloatType:
		d.emitLine(opFloat, d.Text(v))
	default:
		return false
	}
	return true
}

func (d *dumping) saveInt(v core.Value) {
	switch n := v.Int(); {
	case (!v.IsSmallInt() || n != int(int32(n))) && d.protocol < 2:
		d.emitLine(opLong, d.Text(v)+"L")
	case !v.IsSmallInt():
		d.emitData(opLong1, opLong4, 0, string(twosComplement(v.BigInt())))
	case n != int(int32(n)):
		size := bits.Len(uint(max(n, ^n)))/8 + 1
		d.emit(opLong1)
		d.emitSized(byte(size), n, size)
	case d.protocol == 0:
		d.emitLine(opInt, strconv.Itoa(n))
	case n < 0 || n > math.MaxUint16:
		d.emitSized(opInt4, n, 4)
	case n > math.MaxUint8:
		d.emitSized(opInt2, n, 2)
	default:
		d.out = append(d.out, opInt1, byte(n))
	}
}

// twosComplement returns the fewest bytes that hold an int, the lowest first.
func twosComplement(n *big.Int) []byte {
	negative := n.Sign() < 0
	if negative {
		n = new(big.Int).Not(n)
	}
	data := n.FillBytes(make([]byte, n.BitLen()/8+1))
	for i := 0; negative && i < len(data); i++ {
		data[i] = ^data[i]
	}
	slices.Reverse(data)
	return data
}

func (d *dumping) saveStr(v core.Value) {
	switch text := v.Str().String(); {
	case d.protocol >= 4:
		d.emitData(opUnicode1, opUnicode4, opUnicode8, text)
	case d.protocol > 0:
		d.emitData(0, opUnicode4, 0, text)
	default:
		for _, special := range "\\\x00\n\r\x1a" {
			text = strings.ReplaceAll(text, string(special), "\\u00"+strconv.FormatInt(0x100+int64(special), 16)[1:])
		}
		if escaped := d.Check(codec.Encode(d.T, d.T.NewStr(text), "raw-unicode-escape", "strict")); d.Err == nil {
			d.emitLine(opUnicode, escaped.Bytes().S)
		}
	}
	d.memoize(v)
}

func (d *dumping) saveBytes(v core.Value, data string) {
	switch {
	case d.protocol >= 3:
		d.emitData(opBytes1, opBytes4, opBytes8, data)
		d.memoize(v)
	case data == "":
		d.saveCall(v, core.BytesType.Value())
	default:
		text := d.Check(codec.Decode(d.T, v, "latin-1", "strict"))
		d.saveCall(v, d.Import("_codecs", "encode"), text, d.T.Intern("latin1").Value())
	}
}

func (d *dumping) saveByteArray(v core.Value, data []byte) {
	switch {
	case d.protocol >= 5:
		d.emitData(0, 0, opByteArray8, string(data))
		d.memoize(v)
	case len(data) == 0:
		d.saveCall(v, core.ByteArrayType.Value())
	default:
		d.saveCall(v, core.ByteArrayType.Value(), d.T.CopyBytes(data))
	}
}

func (d *dumping) saveBuffer(v core.Value) {
	if d.protocol < 5 {
		d.Raise(picklingError, "PickleBuffer can only be pickled with protocol >= 5")
		return
	}
	data, writable, err := v.Type().Buffer(d.T, v)
	if d.Fail(err); d.Catch(core.BufferError) {
		d.Raise(picklingError, "PickleBuffer can not be pickled when pointing to a non-contiguous buffer")
	}
	switch {
	case d.outOfBand.Given() && !d.Truth(d.Call(d.outOfBand, v)):
		if d.emit(opNextBuffer); !writable {
			d.emit(opReadOnlyBuffer)
		}
	case writable:
		d.saveByteArray(v, data)
	default:
		d.saveBytes(v, string(data))
	}
}

func (d *dumping) saveAll(items []core.Value) {
	for _, item := range items {
		d.save(item)
	}
}

// saveTuple may find the tuple in the memo after its items, if one of them leads back to it.
func (d *dumping) saveTuple(v core.Value) {
	items := v.Tuple().Items
	switch {
	case len(items) == 0 && d.protocol > 0:
		d.emit(opEmptyTuple)
	case len(items) == 0:
		d.emit(opMark, opTuple)
	case len(items) <= 3 && d.protocol >= 2:
		if d.saveAll(items); !d.recall(v, []byte{opPop, opPop, opPop}[:len(items)]...) {
			d.emit(opTuple1 - 1 + byte(len(items)))
			d.memoize(v)
		}
	default:
		d.saveMarked(v, items, opTuple)
	}
}

func (d *dumping) saveMarked(v core.Value, items []core.Value, build byte) {
	undo := []byte{opPopMark}
	if d.protocol == 0 {
		undo = bytes.Repeat([]byte{opPop}, len(items)+1)
	}
	d.emit(opMark)
	if d.saveAll(items); !d.recall(v, undo...) {
		d.emit(build)
		d.memoize(v)
	}
}

func (d *dumping) saveEmpty(v core.Value, text, binary byte) {
	if d.protocol == 0 {
		d.emit(opMark, text)
	} else {
		d.emit(binary)
	}
	d.memoize(v)
}

// saveBatches saves count elements, and adds them to the container on the stack
// with the instruction for one or that for many. save reports whether there was an element.
func (d *dumping) saveBatches(count int, one, many byte, save func(i int) bool) {
	alone := one != 0 && (count == 1 || d.protocol == 0)
	for i := 0; i < count && d.Err == nil; {
		if alone {
			if i++; save(i - 1) {
				d.emit(one)
			}
			continue
		}
		d.emit(opMark)
		for end := min(i+batchSize, count); i < end; i++ {
			save(i)
		}
		d.emit(many)
	}
}

func (d *dumping) saveList(v core.Value) {
	list := v.List()
	d.saveEmpty(v, opList, opEmptyList)
	d.saveBatches(len(list.Items), opAppend, opAppends, func(i int) bool {
		exists := i < len(list.Items) // saving may change the list
		if exists {
			d.save(list.Items[i])
		}
		return exists
	})
}

func (d *dumping) saveDict(v core.Value) {
	dict, at := v.Dict(), 0
	size := dict.Len()
	d.saveEmpty(v, opDict, opEmptyDict)
	d.saveBatches(size, opSetItem, opSetItems, func(int) bool {
		entries := dict.Entries()
		for at < len(entries) && entries[at].Key.Absent() {
			at++
		}
		if at >= len(entries) || dict.Len() != size {
			d.Raise(core.RuntimeError, "dictionary changed size during iteration")
			return false
		}
		entry := entries[at]
		at++
		d.save(entry.Key)
		d.save(entry.Value)
		return true
	})
}

func (d *dumping) saveSet(v core.Value) {
	switch items := core.As[sets.Set](v).Items(); {
	case d.protocol < 4:
		d.saveCall(v, v.Type().Value(), d.T.NewList(items).Value())
	case v.Type() == sets.FrozenType:
		d.saveMarked(v, items, opFrozenSet)
	default:
		d.saveEmpty(v, 0, opEmptySet)
		d.saveBatches(len(items), 0, opAddItems, func(i int) bool {
			d.save(items[i])
			return true
		})
	}
}
