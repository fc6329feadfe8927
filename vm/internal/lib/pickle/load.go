package pickle

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
	"github.com/pyc/pyc/vm/internal/types/memview"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

func (u *unpickler) load(c *call) core.Value {
	if !u.ready {
		return c.Raise(unpicklingError, "Unpickler.__init__() was not called by %s.__init__()", u.Value().TypeName())
	}
	l := &loading{unpickler: u, Script: c.Script, visible: c.T.NewList(nil)}
	l.marks = l.fewMarks[:0]
	c.T.Keep(c.T.NewTuple(u.Value(), l.visible.Value()))
	defer c.T.Release()
	const stepsAtOnce = 16
	u.protocol = 0
	for count := 1; l.Err == nil; count++ {
		if l.at >= len(l.data) && !l.fill(1) {
			return c.Raise(core.EOFError, "Ran out of input")
		}
		op := l.data[l.at]
		var v core.Value
		switch l.at++; {
		case op == opInt1 && l.at < len(l.data): // the commonest by far
			v = core.Int(int(l.data[l.at]))
			l.at++
		case op == opMemoize && len(l.stack) > l.floor && len(l.memo) < cap(l.memo) && l.sparseMemo == nil:
			l.memo = append(l.memo, l.stack[len(l.stack)-1])
		case op == opStop:
			l.settle()
			return l.pop()
		default:
			v = l.produce(op)
		}
		if !v.Absent() {
			l.push(v)
		}
		if count%stepsAtOnce == 0 {
			l.Fail(c.T.Steps(stepsAtOnce))
		}
	}
	return core.None
}

// produce runs an instruction. It returns what that pushes, or an absent value.
func (l *loading) produce(op byte) core.Value {
	switch t := l.T; op {
	case opMemoize:
		l.put(len(l.memo)+len(l.sparseMemo), l.top())
		return core.Value{}
	case opNone:
		return core.None
	case opTrue, opFalse:
		return core.Bool(op == opTrue)
	case opInt1:
		return core.Int(l.number(1))
	case opInt2:
		return core.Int(l.number(2))
	case opInt4:
		return core.Int(int(int32(l.number(4))))
	case opLong1:
		return l.integer(l.counted(1))
	case opLong4:
		return l.integer(l.signedCounted("LONG"))
	case opBinFloat:
		var word [8]byte
		copy(word[:], l.take(len(word)))
		return core.Float(math.Float64frombits(binary.BigEndian.Uint64(word[:])))
	case opUnicode1:
		return l.text(l.counted(1))
	case opUnicode4:
		return l.text(l.counted(4))
	case opUnicode8:
		return l.text(l.counted(8))
	case opBytes1:
		return t.CopyBytes(l.counted(1))
	case opBytes4:
		return t.CopyBytes(l.counted(4))
	case opBytes8:
		return t.CopyBytes(l.counted(8))
	case opByteArray8:
		return t.NewByteArray(bytes.Clone(l.counted(8)))
	case opEmptyTuple:
		return core.EmptyTuple.Value()
	case opTuple1, opTuple2, opTuple3:
		return t.NewTuple(l.popMany(int(op - opTuple1 + 1))...)
	case opTuple:
		return t.NewTuple(l.popMarked()...)
	case opEmptyList:
		return t.NewList(nil).Value()
	case opEmptyDict:
		return t.NewDict().Value()
	case opEmptySet:
		return sets.Empty(t).Value()
	case opFrozenSet:
		return l.Check(sets.New(t, l.popMarked(), true))
	case opGet1:
		return l.get(l.number(1))
	case opGet4:
		return l.get(l.number(4))
	}
	if l.change(op) {
		return core.Value{}
	}
	return l.construct(op)
}

// construct is produce for the instructions that call into the program.
func (l *loading) construct(op byte) core.Value {
	switch op {
	case opStackGlobal:
		names := l.popMany(2)
		if !names[0].IsStr() || !names[1].IsStr() {
			return l.Raise(unpicklingError, "STACK_GLOBAL requires str")
		}
		return l.Method(l.Value(), "find_class", names...)
	case opGlobal:
		return l.global("utf-8")
	case opReduce:
		parts := l.popMany(2)
		if parts[1].Tuple() == nil {
			return l.Raise(core.TypeError, "argument list must be a tuple")
		}
		return l.Call(parts[0], parts[1].Tuple().Items...)
	case opNewObj:
		parts := l.popMany(2)
		return l.newObject("NEWOBJ", []core.Value{parts[0], parts[1], {}})
	case opNewObjEx:
		return l.newObject("NEWOBJ_EX", l.popMany(3))
	case opExt1, opExt2, opExt4:
		return l.extension(int(int32(l.number(1 << (op - opExt1)))))
	case opBinPersistent:
		return l.Method(l.Value(), "persistent_load", l.pop())
	case opNextBuffer:
		if l.buffers.Absent() {
			return l.Raise(unpicklingError, "pickle stream refers to out-of-band data but no *buffers* argument was given")
		}
		if buffer := l.Check(l.T.Next(l.buffers)); !buffer.Absent() {
			return buffer
		}
		return l.Raise(unpicklingError, "not enough out-of-band buffers")
	case opReadOnlyBuffer:
		buffer := l.pop()
		if view := l.Call(memview.Type.Value(), buffer); !l.Truth(l.Attr(view, "readonly")) {
			return l.Method(view, "toreadonly")
		}
		return buffer
	}
	return l.produceOld(op)
}

// change runs an instruction that pushes nothing, and reports whether op is one.
func (l *loading) change(op byte) bool {
	switch op {
	case opPut1:
		l.put(l.number(1), l.top())
	case opPut4:
		l.put(l.number(4), l.top())
	case opPut:
		if index := l.Int(l.decimal(l.line())); index >= 0 {
			l.put(index, l.top())
		} else {
			l.Raise(core.ValueError, "negative PUT argument")
		}
	case opMark:
		l.Fail(l.T.ReserveGrowth(8*len(l.marks), 8))
		l.floor, l.marks = len(l.stack), append(l.marks, len(l.stack))
	case opAppend:
		l.extendTop(l.popMany(1))
	case opAppends:
		l.extendTop(l.popMarked())
	case opSetItem:
		pair := l.popMany(2)
		l.setItems(l.top(), pair, "SETITEMS")
	case opSetItems:
		pairs := l.popMarked()
		l.setItems(l.top(), pairs, "SETITEMS")
	case opAddItems:
		for _, item := range l.popMarked() {
			l.Method(l.top(), "add", item)
		}
		l.need(1)
	case opBuild:
		state := l.pop()
		l.build(l.top(), state)
	case opPop:
		if len(l.marks) == 0 || len(l.stack) > l.floor {
			l.pop()
		} else {
			l.popMarked()
		}
	case opPopMark:
		l.popMarked()
	case opFrame: // reading it whole is all that a frame is for
		size := len(l.counted(8))
		l.at -= size
	case opProto:
		if l.protocol = l.number(1); l.protocol > highestProtocol {
			l.Raise(core.ValueError, "unsupported pickle protocol: %d", l.protocol)
		}
	default:
		return false
	}
	return true
}

// produceOld is produce for the instructions that only protocol 0, or Python 2, writes.
func (l *loading) produceOld(op byte) core.Value {
	switch t := l.T; op {
	case opInt:
		digits := l.line()
		if string(digits) == "00" || string(digits) == "01" {
			return core.Bool(digits[1] == '1')
		}
		return l.decimal(digits)
	case opLong:
		return l.decimal(bytes.TrimSuffix(l.line(), []byte("L")))
	case opFloat:
		return l.Call(core.FloatType.Value(), t.CopyBytes(l.line()))
	case opUnicode:
		return l.decode(l.line(), "raw-unicode-escape", "strict")
	case opString:
		return l.quoted(l.line())
	case opString1:
		return l.oldString(l.counted(1))
	case opString4:
		return l.oldString(l.signedCounted("BINSTRING"))
	case opList:
		return t.NewList(slices.Clone(l.popMarked())).Value()
	case opDict:
		dict := t.NewDict().Value()
		l.setItems(dict, l.popMarked(), "DICT")
		return dict
	case opDup:
		return l.top()
	case opGet:
		return l.get(l.Int(l.decimal(l.line())))
	case opPersistent:
		id := l.decode(l.line(), "ascii", "strict")
		if l.Catch(core.UnicodeDecodeError) {
			return l.Raise(unpicklingError, "persistent IDs in protocol 0 must be ASCII strings")
		}
		return l.Method(l.Value(), "persistent_load", id)
	case opInst:
		args := l.popMarked()
		return l.instantiate(l.global("ascii"), args)
	case opObj:
		if parts := l.popMarked(); len(parts) > 0 {
			return l.instantiate(parts[0], parts[1:])
		}
		return l.Raise(unpicklingError, "unpickling stack underflow")
	}
	return l.Raise(unpicklingError, "invalid load key, %s.", l.Text(l.T.CopyBytes([]byte{op}))[len("b"):])
}

func (l *loading) decimal(digits []byte) core.Value {
	return l.Call(core.IntType.Value(), l.T.CopyBytes(digits), core.Int(0))
}

// integer reads two's complement, the lowest byte first.
func (l *loading) integer(data []byte) core.Value {
	if n := len(data); 0 < n && n <= 8 {
		var word [8]byte
		copy(word[8-n:], data)
		return core.Int64(int64(binary.LittleEndian.Uint64(word[:])) >> (64 - 8*n))
	}
	data = bytes.Clone(data)
	slices.Reverse(data)
	n := new(big.Int).SetBytes(data)
	if len(data) > 0 && int8(data[0]) < 0 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return l.T.NewInt(n)
}

func (l *loading) decode(data []byte, encoding, errors string) core.Value {
	return l.Check(codec.Decode(l.T, l.T.CopyBytes(data), encoding, errors))
}

func (l *loading) text(data []byte) core.Value {
	if text.IsASCII(core.ViewString(data)) {
		return l.T.ASCIIFromBytes(data)
	} else if utf8.Valid(data) {
		return l.T.TextFromBytes(data)
	}
	return l.decode(data, "utf-8", "surrogatepass")
}

// oldString converts a str of Python 2.
func (l *loading) oldString(data []byte) core.Value {
	if l.encoding == "bytes" {
		return l.T.CopyBytes(data)
	}
	return l.decode(data, l.encoding, l.errors)
}

func (l *loading) quoted(literal []byte) core.Value {
	if len(literal) < 2 || literal[0] != literal[len(literal)-1] || literal[0] != '"' && literal[0] != '\'' {
		return l.Raise(unpicklingError, "the STRING opcode argument must be quoted")
	}
	if data := l.Check(codec.UnescapeBytes(l.T, string(literal[1:len(literal)-1]), "strict")); l.Err == nil {
		return l.oldString([]byte(data.Bytes().S))
	}
	return core.None
}

func (l *loading) global(encoding string) core.Value {
	var names [2]core.Value
	for i := range names {
		name := l.line()
		if len(name) == 0 {
			return l.Raise(unpicklingError, truncated)
		}
		names[i] = l.decode(name, encoding, "strict")
	}
	return l.Method(l.Value(), "find_class", names[:]...)
}

func (l *loading) extension(code int) core.Value {
	if code <= 0 {
		return l.Raise(unpicklingError, "EXT specifies code <= 0")
	}
	cache := l.Import("copyreg", "_extension_cache")
	if found := l.Method(cache, "get", core.Int(code)); found.Given() {
		return found
	}
	names := l.Method(l.Import("copyreg", "_inverted_registry"), "get", core.Int(code))
	if names.IsNone() {
		return l.Raise(core.ValueError, "unregistered extension code %d", code)
	}
	found := l.Method(l.Value(), "find_class", l.Unpack(names, 2)...)
	l.Method(cache, "__setitem__", core.Int(code), found)
	return found
}

// newObject takes a class, its arguments and its keywords, which may be absent.
func (l *loading) newObject(op string, parts []core.Value) core.Value {
	switch {
	case parts[0].AsType() == nil:
		return l.Raise(unpicklingError, "%s class argument must be a type, not %s", op, parts[0].TypeName())
	case parts[1].Tuple() == nil:
		return l.Raise(unpicklingError, "%s args argument must be a tuple, not %s", op, parts[1].TypeName())
	case !parts[2].Absent() && parts[2].Dict() == nil:
		return l.Raise(unpicklingError, "%s kwargs argument must be a dict, not %s", op, parts[2].TypeName())
	}
	return l.Apply(l.Attr(parts[0], "__new__"), parts[1], parts[2], parts[0])
}

// instantiate makes an instance as Python 2 did for an old-style class.
func (l *loading) instantiate(cls core.Value, args []core.Value) core.Value {
	if len(args) == 0 && cls.AsType() != nil && !l.HasAttr(cls, "__getinitargs__") {
		return l.Method(cls, "__new__", cls)
	}
	return l.Call(cls, args...)
}

func (l *loading) extendTop(items []core.Value) {
	switch target := l.top(); {
	case len(items) == 0:
	case target.Type() == core.ListType:
		target.List().AppendAll(l.T, items)
	case l.HasAttr(target, "extend"):
		l.Method(target, "extend", l.T.NewList(slices.Clone(items)).Value())
	default:
		for _, item := range items {
			l.Method(target, "append", item)
		}
	}
}

func (l *loading) setItems(target core.Value, pairs []core.Value, op string) {
	if len(pairs)%2 != 0 {
		l.Raise(unpicklingError, "odd number of items for %s", op)
	}
	if target.Type() == core.DictType && l.Err == nil {
		l.Err = target.Dict().SetAll(l.T, pairs)
		return
	}
	for i := 0; i < len(pairs) && l.Err == nil; i += 2 {
		l.Err = l.T.SetItem(target, pairs[i], pairs[i+1])
	}
}

// build gives an object its state.
func (l *loading) build(object, state core.Value) {
	if set := l.LookupAttr(object, "__setstate__"); !set.Absent() {
		l.Call(set, state)
		return
	}
	slots := core.None
	if pair := state.Tuple(); pair != nil && len(pair.Items) == 2 {
		state, slots = pair.Items[0], pair.Items[1]
	}
	switch {
	case state.Given() && state.Dict() == nil:
		l.Raise(unpicklingError, "state is not a dictionary")
	case slots.Given() && slots.Dict() == nil:
		l.Raise(unpicklingError, "slot state is not a dictionary")
	case state.Given():
		l.fillDict(object, state.Dict())
	}
	if slots.Dict() != nil {
		for name, value := range slots.Dict().All() {
			l.SetAttr(object, l.Text(name), value)
		}
	}
}

// fillDict puts items into an object's __dict__. It does not ask for that if to set attributes
// comes to the same, since an instance that keeps its shape is smaller and quicker.
func (l *loading) fillDict(object core.Value, items *core.Dict) {
	typ, attributes := object.Type(), core.Value{}
	getter := typ.Lookup(l.T.Named("__dict__")).Or(core.None)
	if typ.Flags&core.Heap == 0 || typ.Flags&core.HasDict == 0 || object.AsType() != nil || typ.GetAttr != nil || getter.Type() != core.GetSetDescriptorType {
		attributes = l.Attr(object, "__dict__")
	}
	for name, value := range items.All() {
		if name.IsStr() {
			name = l.T.Intern(name.Str().String()).Value()
		}
		if attributes.Absent() && name.IsStr() && typ.Lookup(name.Str()).Or(core.None).Type().Set == nil {
			l.Fail(core.GenericSetAttr(l.T, object, name.Str(), value))
			continue
		} else if attributes.Absent() {
			attributes = l.Attr(object, "__dict__")
		}
		l.setItems(attributes, []core.Value{name, value}, "BUILD")
	}
}
