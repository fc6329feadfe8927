package core

import (
	"slices"
	"sync/atomic"
)

// A shape is the type of an object together with the names of the attributes
// that it has, in order. Instances that got the same attributes in the same
// order share one, so an inline cache needs to compare only that pointer.
//
// The shapes of a class form a tree under its root. An instance leaves the tree
// for the type's withDict shape when its __dict__ is asked for, when it has too
// many attributes, or at once if its type is built in, and so shared.
type shape struct {
	typ      *Type
	parent   *shape
	name     *Str // of the attribute that parent lacks
	kind     shapeKind
	count    int16
	serial   uint32 // tells shapes apart in hash tables
	children []*shape
	// names has a bit for the hash of each attribute's name, so that most searches for another end at once.
	names [2]uint64
}

// A shapeKind marks the shapes of the objects that the eval loop looks into.
// Subclasses of those types have none.
type shapeKind uint8

const (
	kindOther    shapeKind = iota
	kindSequence           // list and tuple, whose structs are alike
	kindStr
	kindBytes
	kindDict
	kindCell
	kindRangeIterator
	kindSequenceIterator
	kindEnumerator
	kindGenerator // or coroutine
	kindFunction
	kindMethod
	kindBuiltin
	kindClass
)

func init() {
	for kind, types := range [...][]*Type{
		kindSequence: {ListType, TupleType}, kindStr: {StrType}, kindBytes: {BytesType},
		kindEnumerator: {EnumerateType}, kindDict: {DictType}, kindCell: {CellType},
		kindRangeIterator: {RangeIteratorType}, kindSequenceIterator: {ListIteratorType, TupleIteratorType},
		kindGenerator: {GeneratorType, CoroutineType}, kindFunction: {FunctionType}, kindMethod: {MethodType},
		kindBuiltin: {BuiltinFunctionType, MethodDescriptorType, WrapperDescriptorType, MethodWrapperType},
	} {
		for _, typ := range types {
			typ.root.kind, typ.withDict.kind = shapeKind(kind), shapeKind(kind)
		}
	}
}

// listShape spares the eval loop the way through ListType.
var listShape = &ListType.root

// attrs are the values of an object's fields, then those of its attributes or
// else its dict. What is not in use is absent.
type attrs struct{ values []Value }

const (
	maxShapeAttrs    = 64
	maxShapeChildren = 16
	maxClassShapes   = 512
)

// indexOf returns where in attrs.values the attribute is, or -1.
func (s *shape) indexOf(name *Str) int {
	hash := name.Hash()
	if s.names[hash>>14&1]>>(hash>>8&63)&1 == 0 {
		return -1
	}
	for ; s.parent != nil; s = s.parent {
		if s.name == name || int64(s.name.hash) == hash && s.name.s == name.s {
			return s.lastIndex()
		}
	}
	return -1
}

var shapeSerial atomic.Uint32

func (s *shape) hash() int { return int(s.serial) }

// setUpShapes gives a new type its first shapes.
func (typ *Type) setUpShapes(meta *Type) {
	typ.own = shape{typ: meta, kind: kindClass, serial: shapeSerial.Add(1)}
	typ.shape = &typ.own
	typ.root = shape{typ: typ, serial: shapeSerial.Add(1)}
	typ.withDict = shape{typ: typ, serial: shapeSerial.Add(1)}
}

func (s *shape) lastIndex() int { return len(s.typ.fields) + int(s.count) - 1 }

func (s *shape) hasDict() bool { return s == &s.typ.withDict }

// with returns the shape that has one more attribute, or nil if there is none.
func (s *shape) with(name *Str) *shape {
	for _, child := range s.children {
		if child.name == name || child.name.s == name.s {
			return child
		}
	}
	class := s.typ.class
	if class == nil || name.Type() != StrType ||
		s.count == maxShapeAttrs || len(s.children) == maxShapeChildren || class.shapes == maxClassShapes {
		return nil
	}
	hash := name.Hash()
	child := &shape{typ: s.typ, parent: s, name: name, count: s.count + 1, serial: shapeSerial.Add(1), names: s.names}
	child.names[hash>>14&1] |= 1 << (hash >> 8 & 63)
	s.children = append(s.children, child)
	class.shapes++
	class.room = max(class.room, child.lastIndex()+1)
	return child
}

// dict returns the __dict__ of an object whose shape has one.
func (o *Object) dict() *Dict { return cast[Dict](o.attrs().values[len(o.shape.typ.fields)].p) }

// ownAttr returns an attribute that the object itself holds, outside its fields.
func (o *Object) ownAttr(name *Str) Value {
	if o.shape.hasDict() {
		return o.dict().GetStr(name)
	}
	if i := o.shape.indexOf(name); i >= 0 {
		return o.attrs().values[i]
	}
	return Value{}
}

// setOwnAttr sets an attribute of an object whose type has a __dict__.
func (o *Object) setOwnAttr(t *Thread, name *Str, value Value) {
	if !o.shape.hasDict() {
		if children := o.shape.children; len(children) > 0 && children[0].name == name { // as the last object was made
			o.extend(t, children[0], value)
			return
		}
		if i := o.shape.indexOf(name); i >= 0 {
			o.attrs().values[i] = value
			return
		}
		if next := o.shape.with(name); next != nil {
			o.extend(t, next, value)
			return
		}
	}
	dict := t.dictOf(o)
	if i := dict.findStr(name); i >= 0 {
		dict.entries[i].Value = value
	} else {
		dict.Insert(t, name.Value(), name.Hash(), value)
	}
}

// extend moves the object to a child of its shape.
func (o *Object) extend(t *Thread, next *shape, value Value) {
	a, i := o.attrs(), next.lastIndex()
	if i >= len(a.values) {
		values := t.MakeValues(max(i+1, min(next.typ.class.room, 2*i+4)))
		t.Charge(len(values) * valueSize)
		copyValues(values, a.values)
		clear(a.values) // they may share the object's allocation
		a.values = values
	}
	a.values[i], o.shape = value, next
}

// deleteOwnAttr reports whether the object had the attribute.
func (o *Object) deleteOwnAttr(t *Thread, name *Str) bool {
	if s := o.shape; !s.hasDict() {
		switch i := s.indexOf(name); {
		case i < 0:
			return false
		case i == s.lastIndex():
			o.attrs().values[i], o.shape = Value{}, s.parent
			return true
		}
	}
	return !t.dictOf(o).DeleteStr(name).Absent()
}

// DictOf returns the __dict__ of v, or nil if its type gives it none.
func (t *Thread) DictOf(v Value) *Dict {
	if !v.has(HasDict) {
		return nil
	}
	return t.dictOf(v.p)
}

func (t *Thread) dictOf(o *Object) *Dict {
	if o.shape.hasDict() {
		return o.dict()
	}
	dict := t.copyOfShapeAttrs(o)
	if a := o.attrs(); cap(a.values) == 0 {
		a.values = t.MakeValues(1)
	}
	o.setDict(dict)
	return dict
}

func (t *Thread) copyOfShapeAttrs(o *Object) *Dict {
	dict := t.NewDictSized(int(o.shape.count))
	var add func(s *shape)
	add = func(s *shape) {
		if s.parent != nil {
			add(s.parent)
			dict.insert(s.name.Value(), s.name.Hash(), o.attrs().values[s.lastIndex()])
		}
	}
	add(o.shape)
	return dict
}

// setDict replaces the object's attributes with dict.
func (o *Object) setDict(dict *Dict) {
	typ, a := o.shape.typ, o.attrs()
	fields := len(typ.fields)
	clear(a.values[fields:])
	a.values = append(slices.Grow(a.values[:fields], 1), dict.Value())
	o.shape = &typ.withDict
}

// dictGetter defines __dict__.
func dictGetter() *Getter {
	return &Getter{
		Name: "__dict__",
		Get: func(t *Thread, self Value) (Value, error) {
			if !self.has(HasDict) { // a metaclass can inherit the descriptor, and not the layout
				return classDict(t, self.AsType()), nil
			}
			return t.dictOf(self.p).Value(), nil
		},
		Set: func(t *Thread, self, value Value) error {
			dict := value.Dict()
			switch {
			case !self.has(HasDict) || self.Is(ModuleType):
				return AttributeError.Errorf("readonly attribute")
			case value.Absent() && self.Type().builtin != nil:
				return TypeError.Errorf("cannot delete __dict__")
			case value.Absent():
				dict = t.NewDict()
			case dict == nil:
				return TypeError.Errorf("__dict__ must be set to a dictionary, not a '%s'", value.TypeName())
			}
			self.p.setDict(dict)
			return nil
		},
	}
}
