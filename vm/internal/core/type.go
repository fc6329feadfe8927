package core

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Type is a Python class. Built-in types are frozen once the program has
// started, and shared by all interpreters; a class made by Python code belongs
// to one.
type Type struct {
	Object
	own      shape // of the type itself, so that an inline cache can tell classes apart
	root     shape // of instances that have no attribute yet
	withDict shape // of instances whose attributes are in a dict

	// Name is what error messages call the type. That of a built-in type
	// outside builtins starts with its module, as in "collections.deque".
	Name  string
	Flags Flags
	Base  *Type // the base whose Go struct the instances have
	Bases []*Type
	MRO   []*Type
	Slots

	layout     any // a nil pointer to the Go struct of the instances
	size       int // of that struct
	allocate   func(*batches, *Type) *Object
	batchIndex int      // into batches.others
	fields     []string // the __slots__ of the type and its bases, in storage order

	dict       *Dict
	resolved   *Dict // the results of Lookup
	subclasses []*Type

	builtin *builtinType // nil for a class made by Python code
	class   *class       // nil for a built-in type
	plan    plan         // zero unless [Plan] made it
}

// builtinType is the definition of a built-in type. Its dict is made from the
// specs on first use, so that a type that is not used costs almost nothing.
type builtinType struct {
	module      string // if Name leaves it out
	specs       []*Spec
	once        sync.Once
	constructor constructor
	convert     UnaryFunc // see [Spec]
	// onlyNew is set once the type is known to be called by its __new__ alone.
	onlyNew atomic.Pointer[native]
}

// Flags are properties of a type. All but BaseType and Heap are inherited.
type Flags uint32

// The flags of a type.
const (
	BaseType      Flags = 1 << iota // Python code may subclass it
	Heap                            // it was made by Python code, and can change
	HasDict                         // instances have a __dict__
	WeakRefs                        // instances can be weakly referenced
	VarSize                         // subclasses cannot have non-empty __slots__
	MatchSequence                   // sequence patterns match instances
	MatchMapping                    // mapping patterns match instances
	MatchSelf                       // the class pattern T(x) binds x to the subject
	GetAttrHook                     // it is built in, and has a __getattr__ method
	Abstract                        // it has abstract methods; not inherited either

	hasAttrs // an attrs precedes each instance
	isInt
	isFloat
	isStr
	isBytes
	isTuple
	isList
	isDict
	isType
	isException

	inheritedFlags = ^(BaseType | Heap | Abstract)
)

// ObjectType is object, and TypeType is type. Each needs the other.
var ObjectType, TypeType = declareRoots() //nolint:revive // one call makes both

func declareRoots() (object, typ *Type) {
	object, typ = newBuiltinType(), newBuiltinType()
	Struct[Object](object).declare(typ, "object", nil, BaseType)
	Struct[Type](typ).declare(typ, "type", object, BaseType|WeakRefs|VarSize|isType)
	return object, typ
}

// declared counts the built-in types, twice each.
var declared atomic.Int32

// Declare makes a built-in type whose instances are a T. T embeds the struct of
// base as its first field, or is that struct; its zero value must be safe to
// use, since Python code can skip __init__. Call Declare to initialize a
// package variable, and give the type its behaviour with [Type.Define].
// A type that most programs do without is made by [Plan].
func Declare[T any](name string, base *Type, flags Flags) *Type {
	typ := newBuiltinType()
	Struct[T](typ).declare(TypeType, name, base, flags)
	return typ
}

// spareTypes is where built-in types come from. From one large block, each page of
// them costs one fault at start-up, where objects of their size cost Go two.
var spareTypes []declaredType

type declaredType struct {
	Type
	definition builtinType
}

func newBuiltinType() *Type {
	if len(spareTypes) == 0 {
		spareTypes = make([]declaredType, 128)
	}
	next := &spareTypes[0]
	next.builtin, spareTypes = &next.definition, spareTypes[1:]
	return &next.Type
}

// Struct makes T the Go struct of a type's instances. It is the only part of a
// declaration that needs code for each T.
func Struct[T any](typ *Type) *Type {
	typ.layout, typ.size, typ.allocate = (*T)(nil), sizeOf[T](), allocate[T]
	typ.batchIndex = int(declared.Add(2))
	return typ
}

func (typ *Type) declare(meta *Type, name string, base *Type, flags Flags) {
	typ.setUpShapes(meta)
	typ.Name, typ.Flags = name, flags
	if flags&HasDict != 0 {
		typ.Flags |= hasAttrs
	}
	if base == nil {
		typ.MRO = []*Type{typ}
		return
	}
	typ.Base, typ.MRO = base, slices.Concat([]*Type{typ}, base.MRO)
	typ.Bases = typ.MRO[1:2:2]
	typ.Flags |= base.Flags & inheritedFlags
	typ.Slots, typ.fields = base.Slots, base.fields
	base.subclasses = append(base.subclasses, typ)
}

// A Spec is the behaviour of a built-in type, or a part of it.
type Spec struct {
	Doc string
	// Slots are the operators. Each also appears as a special method.
	Slots
	// Methods include __new__ and __init__. A type without a __new__ of its
	// own, or from a base other than object, cannot be called.
	Methods []Def
	Getters []Getter
	// Convert, if set, does a call of this very type with one argument, without __new__ and __init__.
	Convert UnaryFunc
	// Attrs adds other class attributes. They are shared by all interpreters,
	// so they must be immutable; make strs with [Intern].
	Attrs func(dict *Dict)
}

// Define adds behaviour to a built-in type. Call it only from
// an init function, best by way of [BeforeFirstInterp], or from a [ModuleDef.Setup].
func (typ *Type) Define(specs ...*Spec) {
	typ.Complete()
	for _, spec := range specs {
		if spec.Convert != nil {
			typ.builtin.convert = spec.Convert
		}
		spec.reflected = spec.Binary
	}
	typ.builtin.specs = append(typ.builtin.specs, specs...)
	typ.inheritSlots()
}

func (typ *Type) inheritSlots() {
	if typ.Base != nil {
		typ.Slots = typ.Base.Slots
	}
	slots := typ.funcs()
	for _, spec := range typ.builtin.specs {
		for i, fn := range spec.funcs() {
			if fn != nil {
				slots[i] = fn
			}
		}
	}
	for _, sub := range typ.subclasses {
		sub.inheritSlots()
	}
}

// Header returns the header for a Go literal of an instance of exactly this
// type, which must have no __dict__. [New] makes instances of any type.
func (typ *Type) Header() Object {
	if typ.Flags&hasAttrs != 0 {
		panic("core: an instance of this type must be made by New")
	}
	return Object{&typ.root}
}

// New returns a zero instance of cls, whose struct must be or start with T.
func New[T any](t *Thread, cls *Type) *T {
	t.Charge(cls.size)
	if _, isExact := cls.layout.(*T); isExact && cls.Flags&hasAttrs == 0 && cls.Finalize == nil {
		object := takeOther[T](&t.batches, cls.batchIndex)
		headerOf(object).shape = &cls.root
		return object
	}
	o := cls.instantiate(&t.batches)
	if cls.Finalize != nil && !isSpent(watched{object: o}) {
		t.Track(o.Value())
	}
	return As[T](o.Value())
}

func (typ *Type) instantiate(from *batches) *Object {
	o := typ.allocate(from, typ)
	o.shape = &typ.root
	if n := len(typ.fields); n > 0 {
		o.attrs().values = carve(from, &from.values, n)
	}
	return o
}

// AsType returns v if it is a class, and otherwise nil.
func (v Value) AsType() *Type {
	if v.has(isType) {
		return cast[Type](v.p)
	}
	return nil
}

// IsSubtype reports whether other is in the type's MRO.
func (typ *Type) IsSubtype(other *Type) bool {
	return typ == other || slices.Contains(typ.MRO, other)
}

// ShortName returns __name__.
func (typ *Type) ShortName() string {
	if typ.class != nil {
		return typ.Name
	}
	return typ.Name[strings.LastIndexByte(typ.Name, '.')+1:]
}

// Qualname returns __qualname__.
func (typ *Type) Qualname() string {
	if typ.class != nil {
		return typ.class.qualname.s
	}
	return typ.ShortName()
}

// ModuleName returns __module__, or "" if that is not a str.
func (typ *Type) ModuleName() string {
	if typ.class != nil {
		if s := typ.dict.GetStr(nameModule).Str(); s != nil {
			return s.s
		}
		return ""
	}
	if dot := strings.LastIndexByte(typ.Name, '.'); dot >= 0 {
		return typ.Name[:dot]
	}
	return cmp.Or(typ.builtin.module, "builtins")
}

// Unqualified drops the module from what error messages call a new
// type, as suits one that CPython writes in Python. It returns the type.
func (typ *Type) Unqualified() *Type {
	typ.Complete()
	typ.builtin.module, typ.Name = typ.ModuleName(), typ.ShortName()
	return typ
}

// FullName returns the qualified name, after the module unless that is builtins.
func (typ *Type) FullName() string {
	if module := typ.ModuleName(); module != "" && module != "builtins" {
		return module + "." + typ.Qualname()
	}
	return typ.Qualname()
}

// Dict returns the type's own attributes. The caller must not change them.
func (typ *Type) Dict() *Dict {
	if typ.builtin != nil {
		typ.builtin.once.Do(typ.buildDict)
	}
	return typ.dict
}

// Lookup finds a name in the dicts of the MRO. The result may be absent.
func (typ *Type) Lookup(name *Str) Value {
	if typ.builtin != nil {
		typ.builtin.once.Do(typ.buildDict)
		return typ.resolved.GetStr(name)
	}
	if recent := &typ.class.recent[name.hash%recentLookups]; recent.name == name {
		return recent.found
	}
	found := typ.resolve(name) // which settles the hash
	typ.class.recent[name.hash%recentLookups] = lookup{name, found}
	return found
}

// resolve is Lookup in a class, for a name that was not asked for lately.
func (typ *Type) resolve(name *Str) Value {
	if i := typ.resolved.findStr(name); i >= 0 {
		return typ.resolved.entries[i].Value
	}
	found := typ.search(name)
	const maxResolved = 1024 // getattr can ask for any number of names
	if typ.resolved.used >= maxResolved {
		typ.resolved.Clear()
	}
	typ.resolved.SetStr(name, found)
	return found
}

// search is Lookup without its caches.
func (typ *Type) search(name *Str) Value {
	for _, base := range typ.MRO {
		if found := base.Dict().GetStr(name); !found.Absent() {
			return found
		}
	}
	return Value{}
}

// buildDict makes the attributes of a built-in type from its specs.
func (typ *Type) buildDict() {
	dict, doc := newDict(), None
	dict.resize(typ.builtin.attributeCount())
	for _, spec := range typ.builtin.specs {
		typ.addSlotWrappers(dict, &spec.Slots)
		for i := range spec.Methods {
			name, method := newMethodDescriptor(typ, &spec.Methods[i])
			dict.SetStr(name, method)
		}
		for i := range spec.Getters {
			getter := &spec.Getters[i]
			dict.SetStr(Intern(getter.Name), newGetSet(typ, getter))
		}
		if spec.Doc != "" {
			doc = Intern(spec.Doc).Value()
		}
		if spec.Attrs != nil {
			spec.Attrs(dict)
		}
	}
	if typ.Base != nil {
		typ.addMembers(dict)
		if typ.Flags&^typ.Base.Flags&HasDict != 0 {
			dict.setDefault(nameDict, newGetSet(typ, dictGetter()))
		}
	}
	dict.setDefault(nameDoc, doc)
	typ.dict, typ.resolved = dict, dict
	if base := typ.Base; base != nil {
		base.Dict()
		typ.resolved = newDict()
		typ.resolved.resize(dict.Len() + base.resolved.Len())
		for _, names := range [...]*Dict{dict, base.resolved} {
			for name, value := range names.All() {
				typ.resolved.setDefault(name.Str(), value)
			}
		}
	}
	typ.builtin.constructor = typ.findConstructor()
}

// attributeCount estimates the size of the type's dict.
func (b *builtinType) attributeCount() int {
	count := 2 // __doc__ and __dict__
	for _, spec := range b.specs {
		count += len(spec.Methods) + len(spec.Getters)
		for _, s := range specialMethods().all {
			if spec.funcs()[s.slot] != nil {
				count += len(s.methods)
			}
		}
	}
	return count
}
