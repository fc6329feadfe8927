package ctypes

import (
	"math"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

// A layout is how the instances of a class lie in memory. The class keeps it in its dict.
type layout struct {
	core.Object
	size, align int
	code        byte        // of a simple type
	item        packed.Item // of a simple type, or an address
	element     core.Value  // of an array or a pointer
	length      int
	fields      []*field
}

var (
	layoutType = core.Plan("_ctypes.layout", core.Struct[layout], &core.ObjectType, 0)
	fieldType  = core.Plan("_ctypes.CField", core.Struct[field], &core.ObjectType, 0)
	nameLayout = core.Name{Text: "__layout__"}
)

// layoutOf returns an empty layout if it fails.
func layoutOf(s *core.Script, cls core.Value) *layout {
	if typ := cls.AsType(); typ != nil && typ.IsSubtype(dataType) {
		if l := core.As[layout](typ.Lookup(nameLayout.Str()).Or(core.None)); l != nil {
			return l
		}
	}
	s.Raise(core.TypeError, "this type has no size")
	return &layout{align: 1, element: core.None}
}

// initClass lays a class out. One of the module's own base classes stays abstract.
func initClass(c *call) core.Value {
	cls := c.Args[0].AsType()
	if cls.Base == nil || cls.Base.Flags&core.Heap == 0 {
		return core.None
	}
	l := core.New[layout](c.T, layoutType)
	l.item, l.element, l.size, l.align = packed.Native('P'), core.None, 8, 8
	switch {
	case cls.IsSubtype(simpleType):
		l.simple(c, cls)
	case cls.IsSubtype(arrayType):
		l.array(c, cls)
	case cls.IsSubtype(pointerType):
		l.element = c.Attr(cls.Value(), "_type_")
	case cls.IsSubtype(recordType): // through the metaclass, which may turn the fields round
		if fields := cls.Dict().GetStr(c.T.Intern("_fields_")); !fields.Absent() {
			c.SetAttr(cls.Value(), "_fields_", fields)
		}
		return core.None
	}
	if c.Err == nil {
		c.Fail(core.TypeType.SetAttr(c.T, cls.Value(), nameLayout.Str(), l.Value()))
	}
	return core.None
}

// The codes of the simple types that struct does not have, and the items in which they are kept.
const ownCodes, ownItems = "uzZOgv", "IPPPdh"

func (l *layout) simple(c *call, cls *core.Type) {
	code := c.Text(c.Attr(cls.Value(), "_type_"))
	if len(code) != 1 || !strings.ContainsAny(code, "cbBhHiIlLqQfd?P"+ownCodes) {
		c.Raise(core.AttributeError, "class must define a '_type_' attribute which must be a single character of a C type")
		return
	}
	if l.code, l.item = code[0], packed.Native(code[0]); strings.Contains(ownCodes, code) {
		l.item = packed.Native(ownItems[strings.Index(ownCodes, code)])
	}
	l.size, l.align, l.item.BigEndian = l.item.Size, l.item.Size, c.HasAttr(cls.Value(), "_swappedbytes_")
	if cls.Base.Base != simpleType || l.item.BigEndian || strings.ContainsAny(code, "P"+ownCodes) {
		return
	}
	swapped := cls.Value()
	if l.size > 1 {
		swapped = newClass(c.Script, cls.Value().Type().Value(), cls.ShortName()+"_be", cls.Base.Value(),
			map[string]core.Value{"_type_": c.T.Text(code), "_swappedbytes_": core.None})
	}
	for _, twin := range []core.Value{cls.Value(), swapped} {
		c.SetAttr(twin, "__ctype_le__", cls.Value())
		c.SetAttr(twin, "__ctype_be__", swapped)
	}
}

func (l *layout) array(c *call, cls *core.Type) {
	l.element, l.length = c.Attr(cls.Value(), "_type_"), c.Int(c.Attr(cls.Value(), "_length_"))
	switch item := layoutOf(c.Script, l.element); {
	case l.length < 0:
		c.Raise(core.ValueError, "Array length must be >= 0, not %d", l.length)
	case l.length > math.MaxInt32/max(item.size, 1):
		c.Raise(core.OverflowError, "array too large")
	default:
		l.size, l.align = item.size*l.length, item.align
	}
}

// A field is a member of a structure or a union.
type field struct {
	core.Object
	name         string
	cls          core.Value
	offset, size int
	shift, bits  int // of a bit field
}

func setClassAttribute(t *core.Thread, self core.Value, name *core.Str, value core.Value) error {
	s := t.Script()
	if name.String() == nameLayout.Str().String() {
		return core.AttributeError.Errorf("a layout cannot be changed")
	}
	if cls := self.AsType(); name.String() == "_fields_" && cls.IsSubtype(recordType) && !value.Absent() {
		if !cls.Dict().GetStr(nameLayout.Str()).Absent() {
			return core.AttributeError.Errorf("_fields_ is final")
		}
		if l := layOutRecord(s, cls, value); s.Err == nil {
			s.Fail(core.TypeType.SetAttr(t, self, nameLayout.Str(), l.Value()))
		}
	}
	if s.Err != nil {
		return s.Err
	}
	return core.TypeType.SetAttr(t, self, name, value)
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func layOutRecord(s *core.Script, cls *core.Type, descriptions core.Value) *layout {
	l := core.New[layout](s.T, layoutType)
	if l.align, l.element = 1, core.None; !cls.Lookup(nameLayout.Str()).Absent() {
		inherited := layoutOf(s, cls.Value())
		l.size, l.align, l.fields = inherited.size, inherited.align, append(l.fields, inherited.fields...)
	}
	isUnion := s.IsSubclass(cls.Value(), core.State[state](s.T).union)
	pack, usedBits := s.Int(s.LookupAttr(cls.Value(), "_pack_").Or(core.Int(0))), 8*l.size
	s.ForEach(descriptions, func(description core.Value) {
		f, item := newField(s, description)
		align := item.align
		if pack > 0 {
			align = min(align, pack)
		}
		if isUnion {
			usedBits = 0
		}
		// A bit field shares the unit that the last one began, if it fits there.
		if f.offset = usedBits / 8 / align * align; f.bits == 0 || usedBits+f.bits > 8*(f.offset+f.size) {
			f.offset = roundUp(roundUp(usedBits, 8)/8, align)
			usedBits = 8 * f.offset
		}
		if f.shift = usedBits - 8*f.offset; s.HasAttr(cls.Value(), "_swappedbytes_") {
			f.shift = 8*f.size - f.shift - f.bits
		}
		if usedBits += f.bits; f.bits == 0 {
			usedBits += 8 * f.size
		}
		l.size, l.align, l.fields = max(l.size, f.offset+f.size), max(l.align, align), append(l.fields, f)
		s.SetAttr(cls.Value(), f.name, f.Value())
	})
	l.size = roundUp(l.size, l.align)
	s.ForEach(s.LookupAttr(cls.Value(), "_anonymous_").Or(core.EmptyStr), func(name core.Value) {
		if outer := core.As[field](s.Attr(cls.Value(), s.Text(name))); outer != nil {
			outer.lift(s, cls)
		}
	})
	return l
}

// lift makes the members of an anonymous field those of a class.
func (f *field) lift(s *core.Script, cls *core.Type) {
	for _, inner := range layoutOf(s, f.cls).fields {
		lifted := core.New[field](s.T, fieldType)
		*lifted = *inner
		lifted.offset += f.offset
		s.SetAttr(cls.Value(), inner.name, lifted.Value())
	}
}

func newField(s *core.Script, description core.Value) (*field, *layout) {
	parts := append(s.Collect(description), core.None, core.None, core.None)
	if parts[0].Str() == nil || parts[1].AsType() == nil {
		s.Raise(core.TypeError, "'_fields_' must be a sequence of (name, C type) pairs")
	}
	f, item := core.New[field](s.T, fieldType), layoutOf(s, parts[1])
	if f.name, f.cls, f.size = s.Text(parts[0]), parts[1], item.size; parts[2].Given() {
		if f.bits = s.Int(parts[2]); item.code == 0 || item.item.Kind != packed.Signed && item.item.Kind != packed.Unsigned {
			s.Raise(core.TypeError, "bit fields not allowed for type %s", f.cls)
		} else if f.bits <= 0 || f.bits > 8*f.size {
			s.Raise(core.ValueError, "number of bits invalid for bit field %s", parts[0])
		}
	}
	return f, item
}

// in returns the field's part of an instance.
func (f *field) in(s *core.Script, owner core.Value) *data {
	d := instance(s, owner)
	return instance(s, view(s, f.cls, d.block, d.offset+f.offset))
}

func (f *field) get(s *core.Script, owner core.Value) core.Value {
	part := f.in(s, owner)
	if f.bits == 0 || s.Err != nil {
		return part.unwrapped(s, true)
	}
	word := part.item.Bits(part.bytes()) << (64 - f.shift - f.bits)
	if part.item.Kind == packed.Signed {
		return core.Int64(int64(word) >> (64 - f.bits))
	}
	return s.T.NewUint(word >> (64 - f.bits))
}

func (f *field) set(s *core.Script, owner, value core.Value) {
	part := f.in(s, owner)
	if f.bits == 0 {
		part.assign(s, value)
	} else if word, mask := lowBits(s, value), uint64(1)<<f.bits-1; s.Err == nil {
		part.item.PutBits(part.bytes(), part.item.Bits(part.bytes())&^(mask<<f.shift)|word&mask<<f.shift)
	}
}

func defineLayout() {
	fieldType.Define(&core.Spec{
		Slots: core.Slots{
			Get: func(t *core.Thread, self, owner, _ core.Value) (core.Value, error) {
				if owner.Absent() {
					return self, nil
				}
				s := t.Script()
				return s.Result(core.As[field](self).get(s, owner))
			},
			Set: func(t *core.Thread, self, owner, value core.Value) error {
				if value.Absent() {
					return core.TypeError.Errorf("can't delete attribute")
				}
				s := t.Script()
				core.As[field](self).set(s, owner, value)
				return s.Err
			},
		},
		Getters: []core.Getter{
			core.Member("offset", func(f *field) core.Value { return core.Int(f.offset) }),
			core.Member("size", func(f *field) core.Value { return core.Int(f.size) }),
		},
	})
}
