// Package core is the heart of the VM: values, types, the generic protocols,
// frames and the eval loop.
//
// It fixes the representation of the types that the eval loop looks into, and
// declares them. Their methods are defined under vm/internal/types, and the
// built-in modules under vm/internal/lib; both are written against this package
// as docs/vm.md describes.
//
// A Python exception is an error of type *[Exception]. Any other error, such
// as a limit that was hit, unwinds the program and cannot be caught.
package core

import "math"

// A Value is a Python object, or absent if it is the zero Value. Small ints,
// floats, bools and None point at a static header and allocate nothing.
// Comparing two Values with == is Python's "is".
type Value struct {
	p *Object
	n uint64
}

// An Object is the header of every Python object. A Go struct becomes one by
// embedding Object, or the struct of its base type, as its first field.
type Object struct{ shape *shape }

// Value returns the object that starts with this header.
func (o *Object) Value() Value { return Value{p: o} }

// Type returns the object's type.
func (o *Object) Type() *Type { return o.shape.typ }

// The types of the singletons.
var (
	NoneType           = Declare[Object]("NoneType", ObjectType, 0)
	NotImplementedType = Declare[Object]("NotImplementedType", ObjectType, 0)
	EllipsisType       = Declare[Object]("ellipsis", ObjectType, 0)
)

var (
	intHeader            = IntType.Header()
	floatHeader          = FloatType.Header()
	boolHeader           = BoolType.Header()
	noneHeader           = NoneType.Header()
	notImplementedHeader = NotImplementedType.Header()
	ellipsisHeader       = EllipsisType.Header()
)

// The singletons.
var (
	None           = Value{p: &noneHeader}
	False          = Value{p: &boolHeader}
	True           = Value{p: &boolHeader, n: 1}
	NotImplemented = Value{p: &notImplementedHeader}
	Ellipsis       = Value{p: &ellipsisHeader}
)

// Int returns n as an int.
func Int(n int) Value { return Value{&intHeader, uint64(n)} }

// Int64 returns n as an int.
func Int64(n int64) Value { return Value{&intHeader, uint64(n)} }

// Float returns f as a float.
func Float(f float64) Value { return Value{&floatHeader, math.Float64bits(f)} }

// Bool returns True or False.
func Bool(b bool) Value {
	var n uint64
	if b {
		n = 1
	}
	return Value{&boolHeader, n}
}

// Type returns the type of v, which must not be absent.
func (v Value) Type() *Type { return v.p.shape.typ }

// TypeName returns the name by which error messages call the type of v.
func (v Value) TypeName() string { return v.Type().Name }

// Absent reports whether v is the zero Value: an unbound variable, an argument
// that was left out, a key that was not found or the end of an iteration.
func (v Value) Absent() bool { return v.p == nil }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.p == &noneHeader }

// Given reports whether v is neither absent nor None.
func (v Value) Given() bool { return v.p != nil && v.p != &noneHeader }

// Or returns v, or fallback if v is absent.
func (v Value) Or(fallback Value) Value {
	if v.p == nil {
		return fallback
	}
	return v
}

// IsSmallInt reports whether v is exactly an int, and fits in 64 bits.
func (v Value) IsSmallInt() bool { return v.p == &intHeader }

// IsFloat reports whether v is exactly a float.
func (v Value) IsFloat() bool { return v.p == &floatHeader }

// IsBool reports whether v is True or False.
func (v Value) IsBool() bool { return v.p == &boolHeader }

// Int returns the number in a small int or a bool.
func (v Value) Int() int { return int(v.n) }

// Int64 returns the number in a small int or a bool.
func (v Value) Int64() int64 { return int64(v.n) }

// Float returns the number in a value for which IsFloat holds.
func (v Value) Float() float64 { return math.Float64frombits(v.n) }

// Bool reports whether a bool is True.
func (v Value) Bool() bool { return v.n != 0 }

// Is reports whether v is an instance of typ or of a subclass. Unlike
// isinstance, it runs no Python code.
func (v Value) Is(typ *Type) bool { return v.Type().IsSubtype(typ) }

func (v Value) has(flag Flags) bool { return v.p != nil && v.p.shape.typ.Flags&flag != 0 }

// ID returns id(v).
func (v Value) ID() uint64 {
	const immediate = 1 << 62 // above every address
	if v.n == 0 {
		return uint64(address(v.p))
	}
	return (uint64(address(v.p))+v.n*0x9e3779b97f4a7c15)>>2 | immediate
}

// OrNone returns the object that p points to, or None if p is nil.
func OrNone[T any, P interface {
	*T
	Value() Value
}](p P) Value {
	if p == nil {
		return None
	}
	return p.Value()
}
