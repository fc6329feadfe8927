package vm

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
)

// decode converts v into the variable that result points to, which an error leaves as it was.
func (in *Interpreter) decode(result any, v core.Value) error {
	if storePlain(result, v) {
		return nil
	}
	p := reflect.ValueOf(result)
	if p.Kind() != reflect.Pointer || p.IsNil() {
		return fmt.Errorf("vm: the result must be a pointer to a variable, not %T", result)
	}
	in.t.Keep(v)
	defer in.t.Release()
	d := decoder{in: in}
	converted, err := d.make(p.Type().Elem(), v)
	if err != nil {
		return d.abandon(err)
	}
	p.Elem().Set(converted)
	return nil
}

// storePlain is decode for the commonest results. It reports whether v was one.
func storePlain(result any, v core.Value) bool {
	switch p := result.(type) {
	case *int:
		return v.IsSmallInt() && int64(v.Int()) == v.Int64() && store(p, v.Int())
	case *int64:
		return v.IsSmallInt() && store(p, v.Int64())
	case *float64:
		return v.IsFloat() && store(p, v.Float())
	case *bool:
		return v.IsBool() && store(p, v.Bool())
	case *string:
		return v.IsStr() && v.Str().IsASCII() && store(p, v.Str().String())
	case *any:
		scalar, ok := scalarOf(v)
		return ok && store(p, scalar)
	}
	return false
}

func store[T any](p *T, value T) bool {
	if p != nil {
		*p = value
	}
	return p != nil
}

// scalarOf is [decoder.natural] for the values that cannot fail.
func scalarOf(v core.Value) (any, bool) {
	switch {
	case v.IsSmallInt():
		return v.Int64(), true
	case v.IsFloat():
		return v.Float(), true
	case v.IsBool():
		return v.Bool(), true
	case v.IsStr() && v.Str().IsASCII():
		return v.Str().String(), true
	}
	return nil, v.IsNone()
}

// A decoder converts Python values to Go ones.
type decoder struct {
	in    *Interpreter
	depth int
	// size is the memory taken so far. Shared parts are copied each time, so a
	// small Python value can stand for a huge Go one.
	size int64
	held []*Object // that it has made
}

// abandon releases the objects of a conversion that has failed, which the host will never see.
func (d *decoder) abandon(err error) error {
	for _, o := range d.held {
		o.Release()
	}
	return err
}

// natural converts v into an any.
func (d *decoder) natural(v core.Value) (any, error) {
	if scalar, ok := scalarOf(v); ok {
		return scalar, nil
	}
	converted, err := d.make(anyType, v)
	return converted.Interface(), err
}

func (d *decoder) charge(bytes int) error {
	if d.size += int64(bytes); d.in.limits.Memory > 0 && d.size > d.in.limits.Memory {
		return core.ErrMemoryLimit
	}
	return nil
}

func (d *decoder) make(typ reflect.Type, v core.Value) (reflect.Value, error) {
	to := reflect.New(typ).Elem()
	if err := d.charge(int(typ.Size())); err != nil {
		return to, err
	}
	return to, d.fill(to, v)
}

// fill sets a variable that is zero.
func (d *decoder) fill(to reflect.Value, v core.Value) error {
	if d.depth >= maxValueDepth {
		return errTooDeep()
	}
	if err := d.in.t.Step(); err != nil {
		return err
	}
	d.depth++
	defer func() { d.depth-- }()

	typ, kind := to.Type(), to.Kind()
	if original, ok := unwrap(v, typ); ok {
		to.Set(original)
		return nil
	}
	switch n, isInt := v.AsInt(); {
	case v.IsNone() && slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func}, kind):
		return nil
	case typ == objectType:
		o := d.in.hold(v)
		to.Set(reflect.ValueOf(o))
		d.held = append(d.held, o)
		return nil
	case isInt && typ == bigIntType:
		to.Set(reflect.ValueOf(new(big.Int).Set(n.BigInt())))
		return d.charge(n.BigInt().BitLen() / 8)
	case kind == reflect.Bool && v.IsBool():
		to.SetBool(v.Bool())
		return nil
	case isInt && (to.CanInt() || to.CanUint() || to.CanFloat()):
		return fillFromInt(to, n)
	case kind == reflect.String && v.Str() != nil:
		if to.SetString(v.Str().String()); !v.Str().IsASCII() && !utf8.ValidString(to.String()) {
			return core.ValueError.Errorf("cannot convert a str with a surrogate to a Go string")
		}
		return nil
	case kind == reflect.Interface && typ.NumMethod() == 0:
		return d.fillAny(to, v)
	case kind == reflect.Pointer && typ != bigIntType:
		elem, err := d.make(typ.Elem(), v)
		to.Set(elem.Addr())
		return err
	case kind == reflect.Slice && typ.Elem().Kind() == reflect.Uint8 && v.Type().Buffer != nil:
		data, err := d.in.t.Buffer(v)
		if to.SetBytes(append([]byte{}, data...)); err != nil {
			return err
		}
		return d.charge(len(data))
	case (kind == reflect.Slice || kind == reflect.Array) && isCollection(v):
		return d.fillSequence(to, v)
	case kind == reflect.Map && isMapping(v):
		return d.fillMap(to, v)
	case kind == reflect.Struct && len(layoutOf(typ).fields) > 0:
		return d.fillStruct(to, v)
	}
	return fillFromFloat(to, v)
}

func mismatch(v core.Value, typ reflect.Type) error {
	return core.TypeError.Errorf("cannot convert %s to a Go %s", v.TypeName(), typ)
}

func fillFromInt(to reflect.Value, n core.Value) error {
	switch {
	case to.CanInt() && n.IsSmallInt() && !to.OverflowInt(n.Int64()):
		to.SetInt(n.Int64())
		return nil
	case to.CanUint() && n.BigInt().IsUint64() && !to.OverflowUint(n.BigInt().Uint64()):
		to.SetUint(n.BigInt().Uint64())
		return nil
	case to.CanFloat():
		f, accuracy := n.BigInt().Float64()
		if to.SetFloat(f); accuracy == big.Exact && to.Float() == f {
			return nil
		}
	}
	return core.OverflowError.Errorf("int does not fit in a Go %s", to.Type())
}

func fillFromFloat(to reflect.Value, v core.Value) error {
	same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
	var isExact bool
	if f, ok := v.AsFloat(); ok && to.CanFloat() {
		to.SetFloat(f)
		isExact = same(to.Float(), f)
	} else if c := core.As[core.Complex](v); c != nil && to.CanComplex() {
		to.SetComplex(c.C)
		isExact = same(real(to.Complex()), real(c.C)) && same(imag(to.Complex()), imag(c.C))
	} else {
		return mismatch(v, to.Type())
	}
	if !isExact {
		return core.OverflowError.Errorf("%s does not fit in a Go %s", v.TypeName(), to.Type())
	}
	return nil
}

func isBuiltin(v core.Value, names ...string) bool {
	return slices.ContainsFunc(v.Type().MRO, func(typ *core.Type) bool {
		return typ.Flags&core.Heap == 0 && slices.Contains(names, typ.Name)
	})
}

func isCollection(v core.Value) bool { return isBuiltin(v, "list", "tuple", "set", "frozenset") }
func isMapping(v core.Value) bool    { return isBuiltin(v, "dict", "mappingproxy") }

func (d *decoder) fillAny(to reflect.Value, v core.Value) error {
	var natural any
	switch n, isInt := v.AsInt(); {
	case v.IsBool():
		natural = false
	case isInt && n.IsSmallInt():
		natural = int64(0)
	case isInt:
		natural = (*big.Int)(nil)
	case v.Is(core.FloatType):
		natural = float64(0)
	case v.Is(core.ComplexType):
		natural = complex128(0)
	case v.Str() != nil:
		natural = ""
	case v.Is(core.BytesType) || v.Is(core.ByteArrayType):
		natural = []byte(nil)
	case isCollection(v):
		natural = []any(nil)
	case isMapping(v):
		natural = map[string]any(nil)
		err := d.in.t.ForEach(v, func(key core.Value) error {
			if key.Str() == nil {
				natural = map[any]any(nil)
			}
			return nil
		})
		if err != nil {
			return err
		}
	default:
		return core.TypeError.Errorf("%s has no Go form: convert it into a struct or a *vm.Object", v.TypeName())
	}
	converted, err := d.make(reflect.TypeOf(natural), v)
	to.Set(converted)
	return err
}

func (d *decoder) fillSequence(to reflect.Value, v core.Value) error {
	items, err := d.in.t.Collect(v)
	if err != nil {
		return err
	}
	if to.Kind() == reflect.Slice {
		if err := d.charge(len(items) * int(to.Type().Elem().Size())); err != nil {
			return err
		}
		to.Set(reflect.MakeSlice(to.Type(), len(items), len(items)))
	} else if to.Len() != len(items) {
		return core.ValueError.Errorf("cannot convert %d items to a Go %s", len(items), to.Type())
	}
	if to.Type() == anySliceType {
		return d.fillNaturals(to, items)
	}
	for i, item := range items {
		if err := d.fill(to.Index(i), item); err != nil {
			return err
		}
	}
	return nil
}

var anySliceType = reflect.TypeFor[[]any]()

func (d *decoder) fillNaturals(to reflect.Value, items []core.Value) (err error) {
	const boxSize = 16
	if err := cmp.Or(d.charge(len(items)*boxSize), d.in.t.Steps(len(items))); err != nil {
		return err
	}
	naturals, _ := reflect.TypeAssert[[]any](to)
	for i, item := range items {
		if naturals[i], err = d.natural(item); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) fillMap(to reflect.Value, v core.Value) error {
	const emptyMapSize = 320
	if err := d.charge(emptyMapSize); err != nil {
		return err
	}
	to.Set(reflect.MakeMap(to.Type()))
	return d.in.t.ForEachItem(v, func(k, item core.Value) error {
		key, err := d.make(to.Type().Key(), k)
		if err != nil {
			return err
		}
		if !key.Comparable() {
			return core.TypeError.Errorf("%s cannot be a key of a Go %s", k.TypeName(), to.Type())
		}
		if to.MapIndex(key).IsValid() {
			return core.ValueError.Errorf("two keys are equal in a Go %s", to.Type())
		}
		value, err := d.make(to.Type().Elem(), item)
		to.SetMapIndex(key, value)
		return err
	})
}

// fillStruct takes each key of a dict, or else each field from an attribute.
func (d *decoder) fillStruct(to reflect.Value, v core.Value) error {
	t, shape := d.in.t, layoutOf(to.Type())
	fillField := func(name string, value core.Value) error {
		field, err := to.FieldByIndexErr(shape.members[name].field)
		if err != nil || !field.CanSet() {
			return core.TypeError.Errorf("field '%s' of a Go %s is behind an embedded pointer", name, to.Type())
		}
		return d.fill(field, value)
	}
	if isMapping(v) {
		return t.ForEachItem(v, func(key, value core.Value) error {
			if key.Str() == nil || shape.members[key.Str().String()].field == nil {
				return t.Errorf(core.TypeError, "a Go %s has no field %s", to.Type(), key)
			}
			return fillField(key.Str().String(), value)
		})
	}
	for _, name := range shape.fields {
		value, err := t.LookupAttr(v, t.Intern(name))
		if err == nil && value.Absent() {
			err = core.TypeError.Errorf("cannot convert %s to a Go %s: it has no attribute '%s'", v.TypeName(), to.Type(), name)
		}
		if err == nil {
			err = fillField(name, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
