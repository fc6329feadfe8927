package vm

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A goStruct is a Go struct as Python has it. One that was reached through a
// pointer or a slice is addressable, and so can be changed.
type goStruct struct {
	core.Object
	in     *Interpreter
	value  reflect.Value
	layout *layout
}

var goStructType = core.Declare[goStruct]("go_struct", core.ObjectType, 0)

func init() { core.BeforeFirstInterp(defineGoStruct) }

func defineGoStruct() {
	goStructType.Define(&core.Spec{
		Slots: core.Slots{
			GetAttr: getMember, SetAttr: setField, Compare: compareStructs, Hash: core.Unhashable,
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				return t.Text("<Go " + core.As[goStruct](self).value.Type().String() + ">"), nil
			},
			// The struct is the host's, but a copy of it may live only here.
			Walk: func(w *core.Walker, self core.Value) { w.Count(int(core.As[goStruct](self).value.Type().Size())) },
		},
		Methods: []core.Def{{Sig: "__dir__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return osconv.Texts(t, slices.Collect(maps.Keys(core.As[goStruct](args[0]).layout.members))), nil
		}}},
	})
}

func (in *Interpreter) wrapStruct(v reflect.Value) core.Value {
	s := core.New[goStruct](in.t, goStructType)
	in.t.Charge(int(v.Type().Size()))
	s.in, s.value, s.layout = in, v, layoutOf(v.Type())
	return s.Value()
}

// receiver returns the pointer to the struct if there is one, and otherwise the struct.
func (s *goStruct) receiver() reflect.Value {
	if s.value.CanAddr() {
		return s.value.Addr()
	}
	return s.value
}

// unwrap returns the Go value that v stands for, if that is one of a type.
func unwrap(v core.Value, typ reflect.Type) (reflect.Value, bool) {
	if f := core.As[goFunc](v); f != nil {
		fn := f.original()
		return fn, fn.Type().AssignableTo(typ)
	}
	s := core.As[goStruct](v)
	if s == nil {
		return reflect.Value{}, false
	}
	if receiver := s.receiver(); receiver.Type().AssignableTo(typ) {
		return receiver, true
	}
	return s.value, s.value.Type().AssignableTo(typ)
}

func getMember(t *core.Thread, self core.Value, name *core.Str) (core.Value, error) {
	s := core.As[goStruct](self)
	m, found := s.layout.members[name.String()]
	switch {
	case m.field != nil:
		if field, err := s.value.FieldByIndexErr(m.field); err == nil {
			return encoder{in: s.in, frozen: true}.reflected(field)
		}
	case found && s.value.CanAddr():
		return s.in.wrapFunc(name.String(), m.onPointer, s.value.Addr()), nil
	case m.onValue != nil:
		return s.in.wrapFunc(name.String(), m.onValue, s.value), nil
	case strings.HasPrefix(name.String(), "__"):
		return core.GenericGetAttr(t, self, name)
	}
	return core.Value{}, core.AttributeError.Errorf("Go %s has no attribute '%s'", s.value.Type(), name)
}

func setField(_ *core.Thread, self core.Value, name *core.Str, value core.Value) error {
	s := core.As[goStruct](self)
	if index := s.layout.members[name.String()].field; index != nil && !value.Absent() {
		if field, err := s.value.FieldByIndexErr(index); err == nil && field.CanSet() {
			return s.in.decode(field.Addr().Interface(), value)
		}
	}
	return core.AttributeError.Errorf("cannot change attribute '%s' of Go %s", name, s.value.Type())
}

// compareStructs is Go's == on the pointers, or on the structs if they are copies.
func compareStructs(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := core.As[goStruct](self), core.As[goStruct](other)
	if b == nil || !op.IsEquality() || !a.receiver().Comparable() || !b.receiver().Comparable() {
		return core.NotImplemented, nil
	}
	return core.Bool(a.receiver().Equal(b.receiver()) == (op == core.Eq)), nil
}

// A layout is what Python sees of a struct type.
type layout struct {
	members map[string]member
	fields  []string
}

// A member is the index of a field, or else a method.
type member struct {
	field              []int
	onPointer, onValue *callee // onValue is nil if the method needs a pointer
}

var layouts sync.Map // by reflect.Type

func layoutOf(typ reflect.Type) *layout {
	if known, ok := layouts.Load(typ); ok {
		return known.(*layout) //nolint:forcetypeassert // nothing else is stored
	}
	l := &layout{members: map[string]member{}}
	var hidden []reflect.StructField // embedded ones, whose own members are hidden too
	for _, field := range reflect.VisibleFields(typ) {
		name := field.Tag.Get("py")
		isHidden := slices.ContainsFunc(hidden, func(outer reflect.StructField) bool {
			return len(field.Index) > len(outer.Index) && slices.Equal(field.Index[:len(outer.Index)], outer.Index)
		})
		if name == "-" && field.Anonymous {
			hidden = append(hidden, field)
		}
		isPromoting := field.Anonymous && (field.Type.Kind() == reflect.Struct || field.Type.Kind() == reflect.Pointer)
		if !field.IsExported() || name == "-" || isHidden || isPromoting && name == "" {
			continue
		}
		if name == "" {
			name = snakeCase(field.Name)
		}
		rival := l.members[name].field
		if rival == nil {
			l.fields = append(l.fields, name)
		}
		if rival == nil || len(field.Index) < len(rival) { // as in Go, the shallower one wins
			l.members[name] = member{field: field.Index}
		}
	}
	for method := range reflect.PointerTo(typ).Methods() {
		isHidden := slices.ContainsFunc(hidden, func(outer reflect.StructField) bool {
			_, byValue := outer.Type.MethodByName(method.Name)
			_, byPointer := reflect.PointerTo(outer.Type).MethodByName(method.Name)
			return byValue || byPointer
		})
		if name := snakeCase(method.Name); !isHidden && l.members[name].field == nil {
			m := member{onPointer: newCallee(method.Func, method.Index)}
			if method, ok := typ.MethodByName(method.Name); ok {
				m.onValue = newCallee(method.Func, method.Index)
			}
			l.members[name] = m
		}
	}
	layouts.Store(typ, l)
	return l
}

// snakeCase turns UserID into user_id, HTTPCode into http_code, and URLs into urls.
func snakeCase(name string) string {
	var b strings.Builder
	runes := []rune(name)
	isLower := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	for i, r := range runes {
		startsWord := isLower(i+1) && (runes[i+1] != 's' || isLower(i+2))
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' && (!unicode.IsUpper(runes[i-1]) || startsWord) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
