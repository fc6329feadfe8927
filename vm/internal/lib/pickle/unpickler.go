package pickle

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type unpickler struct {
	core.Object
	read, readLine, peek core.Value // absent for loads; the file need not have peek
	ready                bool       // __init__ has run
	fixNames             bool
	encoding, errors     string
	buffers              core.Value // an iterator, or absent
	protocol             int

	data     []byte // the input at hand
	at       int
	isPeeked bool // the file has yet to give up data

	memo       []core.Value // from index 0, without gaps
	sparseMemo map[int]core.Value
}

var unpicklerType = core.Plan("_pickle.Unpickler", core.Struct[unpickler], &core.ObjectType, core.BaseType|core.HasDict)

// configure takes the file, and the arguments fix_imports, encoding, errors and buffers.
func (u *unpickler) configure(c *call, file core.Value, args []core.Value) {
	*u = unpickler{Object: u.Object, fixNames: args[0].Bool(), encoding: c.Text(args[1]), errors: c.Text(args[2])}
	if !file.Absent() {
		u.read, u.readLine, u.peek = c.LookupAttr(file, "read"), c.LookupAttr(file, "readline"), c.LookupAttr(file, "peek")
		if u.read.Absent() || u.readLine.Absent() {
			c.Raise(core.TypeError, "file must have 'read' and 'readline' attributes")
		}
	}
	if args[3].Given() {
		u.buffers = c.Iter(args[3])
	}
	u.ready = c.Err == nil
}

// A loading is one call of load.
type loading struct {
	*unpickler
	*core.Script
	stack    []core.Value
	visible  *core.List // holds stack and the room behind it, for the walk to see
	marks    []int
	fewMarks [4]int // room for marks
	floor    int    // the last of marks
}

const truncated = "pickle data was truncated"

// settle takes from the file what has been used of the data that it let us peek at.
func (l *loading) settle() {
	if l.isPeeked {
		used := l.at
		l.data, l.at, l.isPeeked = nil, 0, false
		l.Call(l.read, core.Int(used))
	}
}

// extend adds what a method of the file has returned to the unread input.
func (l *loading) extend(more core.Value) {
	data := l.Buffer(more)
	if l.at < len(l.data) || more.Bytes() == nil {
		data = slices.Concat(l.data[l.at:], data)
	}
	l.data, l.at = data, 0
}

// fill reports whether n bytes can be made ready. It takes no more from the file than the pickle holds.
func (l *loading) fill(n int) bool {
	const peekSize = 128 << 10
	if l.settle(); l.read.Absent() || l.Err != nil {
		return false
	}
	if !l.peek.Absent() && n < peekSize && l.at == len(l.data) {
		if ahead := l.Call(l.peek, core.Int(peekSize)); l.Catch(core.NotImplementedError) {
			l.peek = core.Value{}
		} else if ahead.Bytes() != nil && len(ahead.Bytes().S) >= n {
			l.extend(ahead)
			l.isPeeked = true
			return true
		}
	}
	if more := l.Call(l.read, core.Int(n-(len(l.data)-l.at))); l.Err == nil {
		l.extend(more)
	}
	return len(l.data)-l.at >= n
}

// take returns the next n bytes, or none if it fails.
func (l *loading) take(n int) []byte {
	if len(l.data)-l.at < n && !l.fill(n) {
		l.Raise(unpicklingError, truncated)
		return nil
	}
	l.at += n
	return l.data[l.at-n : l.at]
}

// number reads an unsigned number of size bytes.
func (l *loading) number(size int) int {
	var n uint64
	if rest := l.data[l.at:]; len(rest) >= 8 {
		n, l.at = binary.LittleEndian.Uint64(rest)&(math.MaxUint64>>((64-8*size)&63)), l.at+size
	} else {
		for i, b := range l.take(size) {
			n |= uint64(b) << (8 * i & 63)
		}
	}
	if n > math.MaxInt {
		l.Raise(core.OverflowError, "a length exceeds system's maximum size of %d bytes", math.MaxInt)
		return 0
	}
	return int(n)
}

// counted reads data after a length of size bytes.
func (l *loading) counted(size int) []byte { return l.take(l.number(size)) }

// signedCounted reads data after a signed length of four bytes.
func (l *loading) signedCounted(what string) []byte {
	n := int(int32(l.number(4)))
	if n < 0 {
		l.Raise(unpicklingError, "%s pickle has negative byte count", what)
	}
	return l.take(max(n, 0))
}

// line reads up to a newline, which it drops.
func (l *loading) line() []byte {
	end := bytes.IndexByte(l.data[l.at:], '\n')
	if end < 0 && !l.read.Absent() {
		l.settle()
		if more := l.Call(l.readLine); l.Err == nil {
			l.extend(more)
		}
		end = bytes.IndexByte(l.data[l.at:], '\n')
	}
	if end < 0 {
		l.Raise(unpicklingError, truncated)
		return nil
	}
	return l.take(end + 1)[:end]
}

func (l *loading) push(v core.Value) {
	if len(l.stack) == cap(l.stack) {
		l.grow()
	}
	l.stack = append(l.stack, v)
}

func (l *loading) grow() {
	room := l.T.MakeValues(max(16, 2*len(l.stack)))
	l.T.Charge(len(room) * core.ValueSize)
	for i := copy(room, l.stack); i < len(room); i++ {
		room[i] = core.None
	}
	l.stack, l.visible.Items = room[:len(l.stack)], room
}

// need reports whether the stack has n values above the last mark.
func (l *loading) need(n int) bool {
	switch {
	case len(l.stack)-l.floor >= n:
		return true
	case len(l.marks) > 0:
		l.Raise(unpicklingError, "unexpected MARK found")
	default:
		l.Raise(unpicklingError, "unpickling stack underflow")
	}
	return false
}

func (l *loading) top() core.Value {
	if !l.need(1) {
		return core.None
	}
	return l.stack[len(l.stack)-1]
}

// popMany returns n values, which are valid until the next push.
func (l *loading) popMany(n int) []core.Value {
	if !l.need(n) {
		return slices.Repeat([]core.Value{core.None}, n)
	}
	values := l.stack[len(l.stack)-n:]
	l.stack = l.stack[:len(l.stack)-n]
	return values
}

func (l *loading) pop() core.Value { return l.popMany(1)[0] }

// popMarked removes the last mark, and returns the values above it as popMany does.
func (l *loading) popMarked() []core.Value {
	if len(l.marks) == 0 {
		l.Raise(unpicklingError, "could not find MARK")
		return nil
	}
	values := l.popMany(len(l.stack) - l.floor)
	if l.marks, l.floor = l.marks[:len(l.marks)-1], 0; len(l.marks) > 0 {
		l.floor = l.marks[len(l.marks)-1]
	}
	return values
}

func (u *unpickler) put(index int, v core.Value) {
	switch {
	case index < len(u.memo):
		u.memo[index] = v
	case index == len(u.memo) && len(u.sparseMemo) == 0:
		if index == cap(u.memo) { // append would start small, and later add only a quarter
			u.memo = slices.Grow(u.memo, max(index, 32))
		}
		u.memo = append(u.memo, v)
	case u.sparseMemo == nil:
		u.sparseMemo = map[int]core.Value{index: v}
	default:
		u.sparseMemo[index] = v
	}
}

func (l *loading) get(index int) core.Value {
	if index >= 0 && index < len(l.memo) {
		return l.memo[index]
	}
	if v, ok := l.sparseMemo[index]; ok {
		return v
	}
	return l.Raise(unpicklingError, "Memo value not found at index %d", index)
}

func (u *unpickler) clearMemo() { u.memo, u.sparseMemo = nil, nil }

func (u *unpickler) copyMemo(s *core.Script) *core.Dict {
	dict := s.T.NewDict()
	for index, v := range u.memo {
		s.Fail(dict.Set(s.T, core.Int(index), v))
	}
	for index, v := range u.sparseMemo {
		s.Fail(dict.Set(s.T, core.Int(index), v))
	}
	return dict
}

func (u *unpickler) addToMemo(s *core.Script, key, value core.Value) {
	if !key.Is(core.IntType) {
		s.Raise(core.TypeError, "memo key must be integers")
	} else if index := s.Int(key); index < 0 {
		s.Raise(core.ValueError, "memo key must be positive integers.")
	} else {
		u.put(index, value)
	}
}

func (u *unpickler) findClass(c *call) core.Value {
	moduleName, name := c.Args[1], c.Args[2]
	if u.protocol < 3 && u.fixNames {
		moduleName, name = rename(c.Script, "", moduleName, name)
	}
	if moduleName.Str() == nil || name.Str() == nil {
		return c.Raise(core.TypeError, "module name and global name must be str")
	}
	if moduleName.Str().Len() == 0 {
		return c.Raise(core.ValueError, "Empty module name")
	}
	module, path := c.Check(c.T.Import(c.Text(moduleName))), c.Text(name)
	var found core.Value
	switch {
	case u.protocol < 4:
		found = c.LookupAttr(module, path)
	case strings.Contains(path, "<locals>"):
		return c.Raise(core.AttributeError, "Can't get local attribute %s on %s", name, module)
	default:
		found = follow(c.Script, module, path)
	}
	if found.Absent() {
		return c.Raise(core.AttributeError, "Can't get attribute %s on %s", name, module)
	}
	return found
}

func defineUnpickler() {
	unpicklerType.Define(&core.Spec{
		Doc: "Reads objects from a binary file of pickles.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			osconv.Method("__init__(self, file, "+loadOptions, func(u *unpickler, c *call) core.Value {
				u.configure(c, c.Args[1], c.Args[2:])
				return core.None
			}),
			osconv.Method("find_class(self, module_name, global_name, /)", (*unpickler).findClass),
			osconv.Method("load(self)", (*unpickler).load),
			osconv.Func("persistent_load(self, pid, /)", func(c *call) core.Value {
				return c.Raise(unpicklingError, "A load persistent id instruction was encountered, but no persistent_load function was specified.")
			}),
		},
		Getters: []core.Getter{memoGetter(func(self core.Value) memoOwner { return core.As[unpickler](self) })},
	})
}
