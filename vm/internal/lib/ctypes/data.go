package ctypes

import (
	"math"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

// A data is an instance of any C type. Its layout's size fits in its block.
type data struct {
	core.Object
	*layout
	block  *block
	offset int
}

func (d *data) bytes() []byte              { return d.block.bytes[d.offset:][:d.size:d.size] }
func (d *data) address(t *core.Thread) int { return d.block.address(t) + d.offset }
func (d *data) target() int                { return int(d.item.Bits(d.bytes())) }
func (d *data) pointAt(address int)        { d.item.PutBits(d.bytes(), uint64(address)) }

// view returns an instance of cls that shows a part of a block.
func view(s *core.Script, cls core.Value, b *block, offset int) core.Value {
	l := layoutOf(s, cls)
	if offset < 0 || l.size > len(b.bytes)-offset {
		s.Raise(core.ValueError, "the object would reach beyond the memory that holds it")
	}
	if s.Err != nil {
		return core.None
	}
	d := core.New[data](s.T, cls.AsType())
	d.layout, d.block, d.offset = l, b, offset
	return d.Object.Value()
}

func newData(c *call) core.Value {
	if cls := c.Args[0].AsType(); cls.IsSubtype(recordType) && cls.Base.Flags&core.Heap != 0 && cls.Lookup(nameLayout.Str()).Absent() {
		c.SetAttr(cls.Value(), "_fields_", c.T.NewList(nil).Value())
	}
	size := layoutOf(c.Script, c.Args[0]).size
	if !c.Reserve(size, 1) {
		return core.None
	}
	return view(c.Script, c.Args[0], &block{bytes: make([]byte, size)}, 0)
}

// instance returns v, or an empty instance if it fails.
func instance(s *core.Script, v core.Value) *data {
	if d := core.As[data](v); d != nil {
		return d
	}
	s.Raise(core.TypeError, "expected a ctypes instance, not '%s'", v.TypeName())
	return &data{Object: dataType.Header(), layout: &layout{element: core.None}, block: new(block)}
}

// lowBits converts an integer as C does, by dropping what does not fit.
func lowBits(s *core.Script, v core.Value) uint64 {
	word, _ := packed.Native('Q').IntBits(s.Binary(core.And, s.Index(v), s.T.NewUint(math.MaxUint64)).Or(core.Int(0)))
	return word
}

// value reads a simple type.
func (d *data) value(s *core.Script) core.Value {
	switch {
	case d.code == 'u':
		return textOf(s, d.bytes(), wideSize, false)
	case d.code == 'v':
		return core.Bool(d.target() != 0)
	case d.item.Code != 'P':
		return d.item.Load(s.T, d.bytes())
	case d.code == 'O':
		b, _ := blockAt(s, d.target())
		return b.payload.Or(core.None)
	case d.target() == 0:
		return core.None
	case d.code == 'z':
		return textOf(s, from(s, d.target(), -1), 1, true)
	case d.code == 'Z':
		return textOf(s, from(s, d.target(), -1), wideSize, true)
	}
	return d.item.Load(s.T, d.bytes())
}

func (d *data) setValue(s *core.Script, v core.Value) {
	var word uint64
	switch {
	case d.code == 'O':
		word = uint64((&block{payload: v}).address(s.T))
	case d.item.Code == 'P':
		word = uint64(addressIn(s, v))
	case d.code == 'u' || d.code == 'c' && !v.Is(core.IntType):
		word = uint64(s.Int(s.Call(s.Import("builtins", "ord"), v)))
	case d.item.Kind == packed.Float:
		word, _ = d.item.FloatBits(s.Float(v))
	case d.code == 'v': // Windows' VARIANT_BOOL
		word = uint64(-core.Bool(s.Truth(v)).Int())
	case d.item.Kind == packed.Bool:
		word = uint64(core.Bool(s.Truth(v)).Int())
	default:
		word = lowBits(s, v)
	}
	if s.Err == nil {
		d.item.PutBits(d.bytes(), word)
	}
}

// characterSize returns the size of the items of an array or a pointer if they are characters, and otherwise 0.
func (d *data) characterSize(s *core.Script) int {
	if d.element.IsNone() {
		return 0
	}
	return map[byte]int{'c': 1, 'u': wideSize}[layoutOf(s, d.element).code]
}

// unwrapped returns a member or an item as Python code gets it: a plain number in the place of a c_int.
func (d *data) unwrapped(s *core.Script, isField bool) core.Value {
	switch self := d.Object.Value(); {
	case self.Is(simpleType) && self.Type().Base.Base == simpleType:
		return d.value(s)
	case isField && self.Is(arrayType) && d.characterSize(s) > 0:
		return textOf(s, d.bytes(), d.characterSize(s), true)
	default:
		return self
	}
}

// assign stores what Python code gives for a member or an item.
func (d *data) assign(s *core.Script, v core.Value) {
	switch self, other := d.Object.Value(), core.As[data](v); {
	case s.Err != nil:
	case other != nil && v.Is(self.Type()):
		copy(d.bytes(), other.bytes())
	case self.Is(simpleType):
		d.setValue(s, v)
	case v.Tuple() != nil:
		d.assign(s, s.Call(self.Type().Value(), v.Tuple().Items...))
	case self.Is(arrayType) && d.characterSize(s) > 0 && other == nil:
		d.setText(s, v, true)
	case self.Is(pointerType) && (v.IsNone() || v.Is(arrayType)):
		d.pointAt(addressIn(s, v))
	default:
		s.Raise(core.TypeError, "incompatible types, %s instance instead of %s instance", v.TypeName(), self.TypeName())
	}
}

func (d *data) setText(s *core.Script, v core.Value, ends bool) {
	size := d.characterSize(s)
	text, err := s.T.Buffer(v)
	if size == wideSize && v.Str() != nil {
		text, err = wide(s, v), nil
	}
	if s.Fail(err); len(text) > d.size {
		s.Raise(core.ValueError, "byte string too long")
	}
	if s.Err == nil {
		if rest := d.bytes()[copy(d.bytes(), text):]; ends {
			clear(rest[:min(size, len(rest))])
		}
	}
}

// items returns the items of an array, or beside where a pointer points, that an index or a slice selects.
func (d *data) items(s *core.Script, key core.Value) (selected []*data) {
	isArray, size := d.Object.Value().Is(arrayType), layoutOf(s, d.element).size
	b, offset, length := d.block, d.offset, d.length
	if !isArray {
		b, offset = blockAt(s, d.target())
		length = (len(b.bytes) - offset) / max(size, 1)
	}
	start, step, count := 0, 1, 1
	if key.Slice() != nil {
		first, stop, stride, err := key.Slice().Unpack(s.T)
		if s.Fail(err); s.Err == nil {
			start, _, count = num.ClampSlice(first, stop, stride, length)
		}
		step = stride
	} else if start = s.Int(key); start < 0 && isArray {
		start += length
	}
	if key.Slice() == nil && (start >= length || start < 0 && isArray || start < -len(b.bytes)) {
		s.Raise(core.IndexError, "invalid index")
	}
	for i := 0; i < count && s.Err == nil; i++ {
		selected = append(selected, instance(s, view(s, d.element, b, offset+(start+i*step)*size)))
	}
	return selected
}

func getItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	s, d := t.Script(), core.As[data](self)
	values, text := t.NewList(nil), []byte{}
	for _, item := range d.items(s, key) {
		values.Append(t, item.unwrapped(s, false))
		text = append(text, item.bytes()...)
	}
	switch {
	case key.Slice() == nil:
		return s.Result(s.Item(values.Value(), core.Int(0)))
	case d.characterSize(s) > 0:
		return s.Result(textOf(s, text, d.characterSize(s), false))
	}
	return s.Result(values.Value())
}

func setItem(t *core.Thread, self, key, value core.Value) error {
	if value.Absent() {
		return core.TypeError.Errorf("Array does not support item deletion")
	}
	s, values := t.Script(), []core.Value{value}
	if key.Slice() != nil {
		values = s.Collect(value)
	}
	items := core.As[data](self).items(s, key)
	if len(items) != len(values) {
		s.Raise(core.ValueError, "Can only assign sequence of same size")
	}
	for i := 0; i < len(items) && s.Err == nil; i++ {
		items[i].assign(s, values[i])
	}
	return s.Err
}

func property(name string, get func(d *data, s *core.Script) core.Value, set func(d *data, s *core.Script, v core.Value)) core.Getter {
	return core.Getter{
		Name: name,
		Get: func(t *core.Thread, self core.Value) (core.Value, error) {
			s := t.Script()
			return s.Result(get(core.As[data](self), s))
		},
		Set: func(t *core.Thread, self, value core.Value) error {
			s := t.Script()
			set(core.As[data](self), s, value.Or(core.None))
			return s.Err
		},
	}
}

// textProperty defines value or raw, which only an array of characters has.
func textProperty(name string, ends bool) core.Getter {
	return property(name, func(d *data, s *core.Script) core.Value {
		if d.characterSize(s) == 0 {
			return s.Raise(core.AttributeError, "'%s' object has no attribute '%s'", d.Object.Value().TypeName(), name)
		}
		return textOf(s, d.bytes(), d.characterSize(s), ends)
	}, func(d *data, s *core.Script, v core.Value) { d.setText(s, v, ends) })
}

func (d *data) setContents(s *core.Script, v core.Value) {
	if !s.IsInstance(v, d.element) {
		s.Raise(core.TypeError, "expected %s instead of %s", d.element, v.TypeName())
	}
	d.pointAt(instance(s, v).address(s.T))
}

// setFunction takes a callable. A function's name in a library is never found.
func (d *data) setFunction(s *core.Script, v core.Value) {
	switch {
	case v.Tuple() != nil:
		s.Raise(core.AttributeError, "undefined symbol: %s", s.Text(s.Item(v, core.Int(0))))
	case v.IsCallable():
		d.pointAt((&block{payload: v}).address(s.T))
	default:
		d.pointAt(int(lowBits(s, v)))
	}
}

func callFunction(t *core.Thread, self core.Value, args []core.Value, _ []*core.Str) (core.Value, error) {
	s := t.Script()
	b, _ := blockAt(s, core.As[data](self).target())
	return s.Result(s.Call(b.payload.Or(core.None), args...))
}

func initRecord(d *data, c *call) core.Value {
	self, keywords, values := c.Args[0], c.Args[1], c.Args[2:]
	if len(values) > len(d.fields) {
		return c.Raise(core.TypeError, "too many initializers")
	}
	for i, value := range values {
		d.fields[i].set(c.Script, self, value)
	}
	if !keywords.Absent() {
		c.ForEach(keywords, func(name core.Value) { c.SetAttr(self, c.Text(name), c.Item(keywords, name)) })
	}
	return core.None
}

func initWith(set func(d *data, s *core.Script, v core.Value)) core.Def {
	return osconv.Method("__init__(self, value=?, /)", func(d *data, c *call) core.Value {
		if !c.Args[1].Absent() {
			set(d, c.Script, c.Args[1])
		}
		return core.None
	})
}

func isSet(_ *core.Thread, self core.Value) (bool, error) {
	return core.As[data](self).target() != 0, nil
}

func defineData() {
	simpleType.Define(&core.Spec{
		Slots: core.Slots{Bool: isSet, Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
			s := t.Script()
			return s.Result(s.Check(t.Sprintf("%s(%s)", self.Type().ShortName(), core.As[data](self).value(s))))
		}},
		Methods: []core.Def{initWith((*data).setValue)},
		Getters: []core.Getter{property("value", (*data).value, (*data).setValue)},
	})
	arrayType.Define(&core.Spec{
		Slots: core.Slots{
			GetItem: getItem, SetItem: setItem,
			Len: func(_ *core.Thread, self core.Value) (int, error) { return core.As[data](self).length, nil },
		},
		Methods: []core.Def{osconv.Func("__init__(self, /, *args)", func(c *call) core.Value {
			for i, value := range c.Args[1:] {
				c.Fail(setItem(c.T, c.Args[0], core.Int(i), value))
			}
			return core.None
		})},
		Getters: []core.Getter{textProperty("value", true), textProperty("raw", false)},
	})
	recordType.Define(&core.Spec{Methods: []core.Def{osconv.Method("__init__(self, /, *args, **kwargs)", initRecord)}})
	pointerType.Define(&core.Spec{
		Slots:   core.Slots{Bool: isSet, GetItem: getItem, SetItem: setItem},
		Methods: []core.Def{initWith((*data).setContents)},
		Getters: []core.Getter{property("contents", func(d *data, s *core.Script) core.Value { return at(s, d.element, d.target()) }, (*data).setContents)},
	})
	functionType.Define(&core.Spec{Slots: core.Slots{Bool: isSet, Call: callFunction}, Methods: []core.Def{initWith((*data).setFunction)}})
}
