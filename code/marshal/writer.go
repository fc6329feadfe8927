package marshal

import (
	"fmt"
	"hash/maphash"
	"math"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/slab"
)

// A Writer writes code objects as CPython does when it has just compiled them.
//
// CPython's compiler keeps one copy of equal constants, tuples of names, line
// tables and exception tables in a module. Its marshal then flags each object
// that has a second owner, whether in the module or in the interpreter. The
// Writer arrives at the same graph from values and roles alone.
//
// The zero value is ready to use, and reuses its memory from file to file. A
// Writer is not safe for concurrent use.
type Writer struct {
	// Departures overrule the rules. See [Departures].
	Departures []Departure

	target       *target.Target
	keepOrder    bool
	values       table
	objects      slab.Slab[Object]
	items        slab.Slab[*Object]
	kinds        slab.Slab[byte]
	sets         []*Object              // inner before outer
	statics      map[string]*Object     // filenames and scope names that are shared but not interned
	unusual      map[string]*Object     // constants that did not start as literals
	origins      map[string]code.Origin // of the code being written
	lastFilename *Object
	common       commonObjects
	encoder      encoder
}

// commonObjects are those that are found without the table, once they have been made.
type commonObjects struct {
	none, noBytes *Object
	ints          [256]*Object
}

// AppendFile appends the contents of a .pyc to dst.
func (w *Writer) AppendFile(dst []byte, header Header, c *code.Code) ([]byte, error) {
	if header.Target != c.Target {
		return nil, fmt.Errorf("the header is for Python %s, but the code is for %s", header.Target, c.Target)
	}
	return w.Append(header.Append(dst), c)
}

// Append appends the marshal stream of c to dst.
func (w *Writer) Append(dst []byte, c *code.Code) ([]byte, error) {
	root, err := w.Graph(c)
	if err != nil {
		return nil, err
	}
	return w.encoder.encode(dst, root)
}

// Graph returns the objects that [Writer.Append] would write. They are valid
// until w is used again.
func (w *Writer) Graph(c *code.Code) (*Object, error) {
	w.values.reset()
	w.objects.Recycle()
	w.items.Recycle()
	w.kinds.Recycle()
	if w.statics == nil {
		w.statics, w.unusual = map[string]*Object{}, map[string]*Object{}
	}
	clear(w.statics)
	clear(w.unusual)
	clear(w.sets)
	w.target, w.sets, w.lastFilename, w.common = c.Target, w.sets[:0], nil, commonObjects{}
	w.keepOrder = slices.ContainsFunc(w.Departures, func(d Departure) bool { return d.Form == Unsorted })

	root := w.code(c)
	root.Flagged = w.target.FlagsTopCode
	if root.FlagShared(); w.common.none != nil {
		w.common.none.Flagged = false // the stream never refers back to it
	}
	if w.target.SortsSets {
		if err := w.sortSets(); err != nil {
			return nil, err
		}
	}
	if len(w.Departures) > 0 {
		root = replay(root, w.Departures)
	}
	return root, nil
}

// sortSets comes last, since flags count in the order. CPython holds a second
// reference to each item of a sorted set, and so flags it.
func (w *Writer) sortSets() error {
	flag := func(set *Object) {
		for _, item := range set.Items {
			item.Flagged = true
		}
	}
	for _, set := range w.sets {
		if w.target.SortsFlaggedItems {
			flag(set)
		}
		if !w.keepOrder {
			if err := w.encoder.sortItems(set); err != nil {
				return err
			}
		}
		flag(set)
	}
	return nil
}

func (w *Writer) alloc(kind Kind, hash uint64) *Object {
	o := w.objects.New()
	o.Kind, o.hash = kind, hash
	return o
}

func (w *Writer) code(c *code.Code) *Object {
	outer := w.origins
	w.origins = c.Origins
	qualname := w.classQualname(c)
	fields := w.items.Make(10)[:0]
	fields = append(fields, w.bytecode(c), w.tuple(c.Consts), w.tupleOfNames(w.names(c.Names)))
	w.origins = outer
	name := w.codeName(c.Name)
	if w.target.HasLocalsPlus {
		if qualname == nil {
			qualname = w.qualname(c, name)
		}
		fields = append(fields, w.localNames(c, 0), w.localKinds(c), w.filename(c.Filename), name, qualname)
	} else {
		fields = append(fields, w.localNames(c, code.Fast), w.localNames(c, code.Free), w.localNames(c, code.Cell), w.filename(c.Filename), name)
	}
	fields = append(fields, w.bytes(c.LineTable))
	if w.target.HasExceptionTable {
		fields = append(fields, w.bytes(c.ExceptionTable))
	}
	o := w.alloc(Code, hashItems(uint64(c.FirstLine), fields))
	o.Value, o.Items = c, fields
	return w.share(o)
}

// bytecode returns co_code. An interpreter that rewrites instructions as it
// runs makes a clean copy for each code object, and keeps it.
func (w *Writer) bytecode(c *code.Code) *Object {
	if w.target.SharesBytecode {
		return w.bytes(c.Bytecode)
	}
	o := w.alloc(Bytes, uint64(len(c.Bytecode)))
	o.Data, o.Flagged = c.Bytecode, true
	return o
}

func (w *Writer) localKinds(c *code.Code) *Object {
	if len(c.Locals) == 0 {
		return w.bytes(nil)
	}
	o := w.alloc(Bytes, uint64(len(c.Locals)))
	o.Data = w.kinds.Make(len(c.Locals))
	for i, local := range c.Locals {
		o.Data[i] = byte(local.Kind)
	}
	return o
}

// localNames returns the names of the locals that have all the bits of kind.
func (w *Writer) localNames(c *code.Code, kind code.LocalKind) *Object {
	count := 0
	for _, local := range c.Locals {
		if local.Kind&kind == kind {
			count++
		}
	}
	items := w.items.Make(count)[:0]
	for _, local := range c.Locals {
		if local.Kind&kind == kind {
			items = append(items, w.name(local.Name))
		}
	}
	if isMadeAnnotate(c) {
		o := w.alloc(Tuple, hashItems(uint64(Tuple), items))
		o.Items = items
		return o
	}
	return w.tupleOfNames(items)
}

// isMadeAnnotate reports whether c is an __annotate__ function that the
// compiler made. It renames the parameter of one afterwards, in a new tuple.
// Only such a function starts by loading NotImplementedError as a constant.
func isMadeAnnotate(c *code.Code) bool {
	if c.Name != "__annotate__" {
		return false
	}
	notImplemented := slices.Index(c.Target.CommonConstants, "NotImplementedError")
	if notImplemented < 0 {
		return false
	}
	load := [code.UnitSize]byte{c.Target.Info(op.LoadCommonConstant).Opcode, byte(notImplemented)}
	for units := c.Bytecode; len(units) >= code.UnitSize; units = units[code.UnitSize:] {
		if [code.UnitSize]byte(units) == load {
			return true
		}
	}
	return false
}

// tupleOfNames may share with a tuple of constants, and then interns its items.
func (w *Writer) tupleOfNames(items []*Object) *Object {
	o := w.tupleOf(items)
	o.Items, o.settled = items, true
	return o
}

func (w *Writer) tuple(values []code.Const) *Object { return w.tupleOf(w.constants(values)) }

func (w *Writer) tupleOf(items []*Object) *Object {
	hash := hashItems(uint64(Tuple), items)
	slot := w.values.find(hash, func(o *Object) bool { return o.Kind == Tuple && slices.EqualFunc(o.Items, items, equal) })
	if *slot != nil {
		return *slot
	}
	o := w.alloc(Tuple, hash)
	o.Items, o.Flagged = items, len(items) == 0
	return w.values.put(slot, o)
}

func hashItems(hash uint64, items []*Object) uint64 {
	for _, item := range items {
		hash = mix(hash, item.hash)
	}
	return hash
}

func (w *Writer) constants(values []code.Const) []*Object {
	items := w.items.Make(len(values))
	for i, value := range values {
		items[i] = w.constant(value)
	}
	return items
}

func (w *Writer) constant(value code.Const) *Object {
	switch v := value.(type) {
	case code.Str:
		return w.str(string(v))
	case code.Bytes:
		return w.bytes([]byte(v))
	case code.Tuple:
		return w.tuple(v)
	case code.FrozenSet:
		return w.frozenSet(v)
	case code.Slice:
		return w.slice(v)
	case *code.Code:
		return w.code(v)
	case code.NoneType:
		return w.commonScalar(&w.common.none, value)
	case code.Int:
		if uint64(v) < uint64(len(w.common.ints)) {
			return w.commonScalar(&w.common.ints[v], value)
		}
	case code.Bool, code.EllipsisType:
		return w.scalar(value)
	}
	return w.share(w.scalar(value))
}

func (w *Writer) commonScalar(kept **Object, value code.Const) *Object {
	if *kept == nil {
		*kept = w.scalar(value)
	}
	return *kept
}

// share returns the first object that equals o.
func (w *Writer) share(o *Object) *Object {
	slot := w.values.find(o.hash, func(other *Object) bool { return equal(o, other) })
	if *slot != nil {
		return *slot
	}
	return w.values.put(slot, o)
}

// scalar returns a new object. A NaN equals nothing, so its hash is its own.
func (w *Writer) scalar(value code.Const) *Object {
	o := w.alloc(Scalar, 0)
	o.Value = value
	hashFloat := func(f float64) uint64 {
		if math.IsNaN(f) {
			return maphash.Comparable(seed, o)
		}
		return mix(math.Float64bits(f), numberSeed)
	}
	switch v := value.(type) {
	case code.Int:
		o.hash, o.Flagged = mix(uint64(v), numberSeed), minSmallInt <= v && int64(v) <= w.target.MaxSmallInt
	case code.BigInt:
		o.hash = maphash.Bytes(seed, v.Bytes()) + uint64(v.Sign())
	case code.Float:
		o.hash = hashFloat(float64(v)) + 1
	case code.Complex:
		o.hash = mix(hashFloat(real(v)), hashFloat(imag(v)))
	case code.Bool:
		if o.hash = tagFalse; v {
			o.hash = tagTrue
		}
	case code.EllipsisType:
		o.hash = tagEllipsis
	}
	return o
}

const minSmallInt = -5

// bytes returns the one object for data. The interpreter keeps the shortest.
func (w *Writer) bytes(data []byte) *Object {
	if len(data) == 0 && w.common.noBytes != nil {
		return w.common.noBytes
	}
	hash := maphash.Bytes(seed, data)
	slot := w.values.find(hash, func(o *Object) bool { return o.Kind == Bytes && string(o.Data) == string(data) })
	if *slot != nil {
		return *slot
	}
	o := w.alloc(Bytes, hash)
	if o.Data, o.Flagged = data, len(data) <= 1; len(data) == 0 {
		w.common.noBytes = o
	}
	return w.values.put(slot, o)
}

func (w *Writer) frozenSet(set code.FrozenSet) *Object {
	same := equalSets
	if w.keepOrder {
		same = equal
	} else if !w.target.SortsSets {
		set = set.IterationOrder()
	}
	o := w.alloc(FrozenSet, uint64(FrozenSet))
	o.Items = w.constants(set)
	for _, item := range o.Items {
		o.hash += mix(item.hash, uint64(FrozenSet))
	}
	slot := w.values.find(o.hash, func(other *Object) bool { return same(o, other) })
	if *slot != nil {
		return *slot
	}
	w.sets = append(w.sets, o)
	return w.values.put(slot, o)
}

// slice returns the one object for s. The compiler does not look inside a
// slice, so its bounds are shared only if the interpreter keeps them.
func (w *Writer) slice(s code.Slice) *Object {
	items := w.items.Make(3)
	for i, bound := range []code.Const{s.Start, s.Stop, s.Step} {
		var o *Object
		switch v := bound.(type) {
		case code.Str:
			if !isCharacterOrEmpty(string(v)) {
				o = w.freshStr(string(v))
			}
		case code.Bytes:
			if len(v) > 1 {
				o = w.alloc(Bytes, maphash.String(seed, string(v)))
				o.Data = []byte(v)
			}
		case code.Int, code.BigInt, code.Float, code.Complex:
			if o = w.scalar(v); o.Flagged {
				o = nil
			}
		}
		if o == nil {
			o = w.constant(bound)
		}
		items[i] = o
	}
	o := w.alloc(Slice, hashItems(uint64(Slice), items))
	o.Items = items
	return w.share(o)
}
