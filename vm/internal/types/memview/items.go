package memview

import (
	"slices"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/packed"
)

func viewLen(_ *core.Thread, self core.Value) (int, error) {
	v, err := open(self)
	switch {
	case err != nil:
		return 0, err
	case len(v.shape) == 0:
		return 0, core.TypeError.Errorf("0-dim memory has no length")
	}
	return v.rows(), nil
}

func (v *view) checkFormat() error {
	if v.item.Kind == packed.Invalid {
		return core.NotImplementedError.Errorf("memoryview: format %s not supported", v.format)
	}
	return nil
}

func notIndex(v core.Value) bool { return v.Type().Index == nil }

// locate returns the bytes of the item that an index, or a tuple of them, selects.
func (v *view) locate(t *core.Thread, key core.Value) ([]byte, error) {
	indexes := []core.Value{key}
	if tuple := key.Tuple(); tuple != nil {
		indexes = tuple.Items
	}
	switch {
	case len(v.shape) == 0 && key == core.Ellipsis:
		indexes = nil
	case len(v.shape) == 0 && len(indexes) > 0:
		return nil, core.TypeError.Errorf("invalid indexing of 0-dim memory")
	case !slices.ContainsFunc(indexes, notIndex):
	case !slices.ContainsFunc(indexes, func(index core.Value) bool { return index.Slice() == nil }):
		return nil, core.NotImplementedError.Errorf("multi-dimensional slicing is not implemented")
	default:
		return nil, core.TypeError.Errorf("memoryview: invalid slice key")
	}
	switch {
	case len(indexes) > len(v.shape):
		return nil, core.TypeError.Errorf("cannot index %d-dimension view with %d-element tuple", len(v.shape), len(indexes))
	case len(indexes) < len(v.shape) && key.Tuple() == nil:
		return nil, core.NotImplementedError.Errorf("multi-dimensional sub-views are not implemented")
	case len(indexes) < len(v.shape):
		return nil, core.NotImplementedError.Errorf("sub-views are not implemented")
	}
	offset, stride := v.offset, v.stride
	for dimension, index := range indexes {
		i, err := t.ToIndex(index, core.IndexError)
		if err != nil {
			return nil, err
		}
		if i < 0 {
			i += v.shape[dimension]
		}
		if i < 0 || i >= v.shape[dimension] {
			return nil, core.IndexError.Errorf("index out of bounds on dimension %d", dimension+1)
		}
		offset, stride = offset+i*stride, v.strideOf(dimension+2)
	}
	if _, err := open(v.Value()); err != nil { // an index may have run Python code
		return nil, err
	}
	return v.storage.Data[offset:], v.checkFormat()
}

// sliced returns a new view of some of the rows.
func (v *view) sliced(t *core.Thread, slice *core.Slice) (*view, error) {
	start, stop, step, err := slice.Unpack(t)
	if err == nil {
		_, err = open(v.Value())
	}
	if err != nil {
		return nil, err
	}
	part := v.derive(t)
	if len(v.shape) > len(v.room) { // it is shared
		part.shape = slices.Clone(v.shape)
	}
	start, _, part.shape[0] = num.ClampSlice(start, stop, step, v.rows())
	part.offset, part.stride = v.offset+start*v.stride, v.stride*step
	return part, nil
}

func viewGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	v, err := open(self)
	switch {
	case err != nil:
		return core.Value{}, err
	case key.IsSmallInt() && len(v.shape) == 1 && uint(key.Int()) < uint(v.shape[0]) && v.item.Kind != packed.Invalid:
		return v.item.Load(t, v.storage.Data[v.offset+key.Int()*v.stride:]), nil
	case len(v.shape) == 0 && key == core.Ellipsis:
		return self, nil
	case len(v.shape) > 0 && key.Slice() != nil:
		part, err := v.sliced(t, key.Slice())
		if err != nil {
			return core.Value{}, err
		}
		return part.Value(), nil
	}
	data, err := v.locate(t, key)
	if err != nil {
		return core.Value{}, err
	}
	return v.item.Load(t, data), nil
}

func viewSetItem(t *core.Thread, self, key, value core.Value) error {
	v, err := open(self)
	switch {
	case err != nil:
		return err
	case v.readOnly:
		return core.TypeError.Errorf("cannot modify read-only memory")
	case value.Absent():
		return core.TypeError.Errorf("cannot delete memory")
	case key.Slice() != nil && len(v.shape) == 1:
		return v.setSlice(t, key.Slice(), value)
	case key.Slice() != nil && len(v.shape) > 1:
		return core.NotImplementedError.Errorf("memoryview slice assignments are currently restricted to ndim = 1")
	}
	data, err := v.locate(t, key)
	if err != nil {
		return err
	}
	word, fits, err := v.bitsOf(t, value)
	switch {
	case core.Raised(err, core.TypeError):
		return core.TypeError.Errorf("memoryview: invalid type for format '%c'", v.item.Code)
	case core.Raised(err, core.OverflowError) || core.Raised(err, core.ValueError) || err == nil && !fits:
		return core.ValueError.Errorf("memoryview: invalid value for format '%c'", v.item.Code)
	case err != nil:
		return err
	}
	if _, err = open(self); err == nil {
		v.item.PutBits(data, word)
	}
	return err
}

func (v *view) bitsOf(t *core.Thread, value core.Value) (word uint64, fits bool, err error) {
	switch v.item.Kind {
	case packed.Float:
		f, err := t.ToFloat(value)
		word, fits = v.item.FloatBits(f)
		return word, fits || v.item.Code == 'f', err
	case packed.Bool:
		truth, err := t.Truth(value)
		return uint64(core.Bool(truth).Int()), true, err
	case packed.Char:
		b := value.Bytes()
		if b == nil {
			return 0, false, core.TypeError.New()
		}
		return uint64((b.S + " ")[0]), len(b.S) == 1, nil
	default:
		n, err := t.Index(value)
		if err == nil {
			word, fits = v.item.IntBits(n)
		}
		return word, fits, err
	}
}

// borrow calls use with a view of any bytes-like object.
func borrow(t *core.Thread, object core.Value, use func(*view) error) error {
	v, err := of(t, object)
	if err != nil {
		return err
	}
	if err := use(v); err != nil {
		return err
	}
	return v.release(t)
}

func (v *view) setSlice(t *core.Thread, slice *core.Slice, value core.Value) error {
	if value.Type().Buffer == nil {
		_, err := t.Buffer(value)
		return err
	}
	return borrow(t, value, func(source *view) error {
		data := source.bytes()
		target, err := v.sliced(t, slice)
		if err != nil {
			return err
		}
		target.views-- // nothing else sees it
		target.storage.Views--
		switch {
		case source.item != target.item || !slices.Equal(source.shape, target.shape):
			return core.ValueError.Errorf("memoryview assignment: lvalue and rvalue have different structures")
		case target.isContiguous():
			copy(target.bytes(), data)
			return nil
		}
		data = slices.Clone(data) // the two may overlap
		for i := range target.rows() {
			data = data[copy(target.row(i), data):]
		}
		return nil
	})
}

func viewCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if !op.IsEquality() || other.Type().Buffer == nil {
		return core.NotImplemented, nil
	}
	if v, b := core.As[view](self), other.Bytes(); other.Type() == core.BytesType && v.loan != nil && v.format == "B" && len(v.shape) == 1 {
		if _, err := open(self); err == nil {
			return core.Bool((string(v.bytes()) == b.S) == (op == core.Eq)), nil
		}
	}
	equal := self == other // which is all that a released view goes by
	err := borrow(t, other, func(w *view) error {
		v, err := open(self)
		if err == nil {
			equal, err = v.equals(t, w)
		}
		return err
	})
	if err != nil && core.AsException(err) == nil {
		return core.Value{}, err
	}
	return core.Bool(equal == (op == core.Eq)), nil
}

func (v *view) equals(t *core.Thread, w *view) (equal bool, err error) {
	if !slices.Equal(v.shape, w.shape) || v.item.Kind == packed.Invalid || w.item.Kind == packed.Invalid {
		return false, nil
	}
	a, b := v.bytes(), w.bytes()
	if v.item == w.item && v.item.Kind != packed.Float && v.item.Kind != packed.Bool {
		return string(a) == string(b), nil
	}
	for equal = true; equal && len(a) > 0; a, b = a[v.item.Size:], b[w.item.Size:] {
		equal, err = t.Test(v.item.Load(t, a), w.item.Load(t, b), core.Eq)
	}
	return equal, err
}

func isByteItem(item packed.Item) bool { return item.Size == 1 && item.Kind != packed.Bool }

func viewHash(t *core.Thread, self core.Value) (int64, error) {
	if hash := core.As[view](self).hash; hash != 0 {
		return hash, nil
	}
	v, err := open(self)
	switch {
	case err != nil:
		return 0, err
	case !v.readOnly:
		return 0, core.ValueError.Errorf("cannot hash writable memoryview object")
	case !isByteItem(v.item):
		return 0, core.ValueError.Errorf("memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
	}
	hash := core.HashString(core.ViewString(v.bytes()))
	if _, err := t.Hash(v.object); err != nil {
		return 0, err
	}
	v.hash = hash
	return hash, nil
}

type iterator struct {
	core.Object
	view  core.Value
	index int
}

var iteratorType = core.Declare[iterator]("memory_iterator", core.ObjectType, 0)

func viewIter(t *core.Thread, self core.Value) (core.Value, error) {
	switch v, err := open(self); {
	case err != nil:
		return core.Value{}, err
	case len(v.shape) == 0:
		return core.Value{}, core.TypeError.Errorf("invalid indexing of 0-dim memory")
	case len(v.shape) > 1:
		return core.Value{}, core.NotImplementedError.Errorf("multi-dimensional sub-views are not implemented")
	}
	it := core.New[iterator](t, iteratorType)
	it.view = self
	return it.Value(), nil
}

func iteratorNext(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[iterator](self)
	if v := core.As[view](it.view); it.index >= v.rows() {
		return core.Value{}, nil
	} else if at := v.offset + it.index*v.stride; v.loan != nil && v.item.Code == 'B' && at < len(v.storage.Data) {
		it.index++
		return core.Int(int(v.storage.Data[at])), nil
	}
	v, err := open(it.view)
	if err == nil {
		err = v.checkFormat()
	}
	if err != nil {
		return core.Value{}, err
	}
	it.index++
	return v.item.Load(t, v.row(it.index-1)), nil
}

func init() { core.BeforeFirstInterp(defineItems) }

func defineItems() {
	iteratorType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: iteratorNext}})
}
