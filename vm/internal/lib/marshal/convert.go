package marshal

import (
	"cmp"
	"sync"

	"github.com/pyc/pyc/code"
	format "github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/internal/slab"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

// A dumper turns values into a graph.
type dumper struct {
	t         *core.Thread
	allowCode bool
	shares    bool // an object that is met again is referred back to
	met       core.IdentityMap[*format.Object]
	objects   slab.Slab[format.Object]
	items     slab.Slab[*format.Object]
	writers   []*format.Writer // each holds the graph of one code object
	size      int              // of the graph and its bytes so far
}

// idleDumpers and idleWriters keep their memory, which costs more to make than a small value does to write.
var idleDumpers, idleWriters sync.Pool

func newDumper(t *core.Thread, allowCode, shares bool) *dumper {
	d, ok := idleDumpers.Get().(*dumper)
	if !ok {
		d = new(dumper)
	}
	d.t, d.allowCode, d.shares = t, allowCode, shares
	return d
}

// release ends the use of d and of its graph.
func (d *dumper) release() {
	const mostKept = 64 << 10
	if d.size > mostKept {
		return
	}
	for _, w := range d.writers {
		idleWriters.Put(w)
	}
	d.objects.Recycle()
	d.items.Recycle()
	d.met.Clear()
	clear(d.writers)
	d.t, d.writers, d.size = nil, d.writers[:0], 0
	idleDumpers.Put(d)
}

func (d *dumper) writer() *format.Writer {
	w, ok := idleWriters.Get().(*format.Writer)
	if !ok {
		w = new(format.Writer)
	}
	d.writers = append(d.writers, w)
	return w
}

func (d *dumper) grow(more int) error {
	d.size += more
	return d.t.ReserveGrowth(d.size-more, more)
}

func (d *dumper) object(v core.Value, depth int) (*format.Object, error) {
	var o *format.Object
	place := &o
	if d.shares && !isScalar(v) {
		if place, _ = d.met.Place(v); *place != nil {
			(*place).Flagged = true
			return *place, nil
		}
	}
	if depth > format.MaxDepth {
		return nil, raise(format.ErrTooDeep)
	}
	o = d.objects.New()
	*place = o
	items, err := d.describe(o, v)
	if err != nil || len(items) == 0 {
		return o, err
	}
	if err := cmp.Or(d.grow(len(items)*bytesPerObject), d.t.Steps(len(items))); err != nil {
		return nil, err
	}
	o.Items = d.items.Make(len(items))
	for i, item := range items {
		if o.Items[i], err = d.object(item, depth+1); err != nil {
			return nil, err
		}
	}
	if o.Kind == format.Set || o.Kind == format.FrozenSet {
		return o, raise(o.SortItems())
	}
	return o, nil
}

// isScalar reports whether v is a singleton or an exact number.
func isScalar(v core.Value) bool {
	switch v.Type() {
	case core.NoneType, core.EllipsisType, core.BoolType, core.IntType, core.FloatType, core.ComplexType:
		return true
	}
	return false
}

// describe fills in o from v, but for its items, which it returns.
func (d *dumper) describe(o *format.Object, v core.Value) (items []core.Value, err error) {
	switch typ := v.Type(); {
	case v.IsSmallInt():
		o.Value = code.Int(v.Int64())
	case v.IsFloat():
		o.Value = code.Float(v.Float())
	case typ == core.IntType:
		o.Value, err = code.BigInt{Int: v.BigInt()}, d.grow(v.BigInt().BitLen()/7)
	case isScalar(v):
		o.Value, err = d.t.ToConst(v)
	case v == core.StopIteration.Value():
		o.Kind = format.StopIteration
	case typ == core.StrType:
		o.Kind, o.Text = format.Str, v.Str().String()
		err = d.grow(len(o.Text))
	case typ == core.TupleType:
		o.Kind, items = format.Tuple, v.Tuple().Items
	case typ == core.ListType:
		o.Kind, items = format.List, v.List().Items
	case typ == core.DictType:
		o.Kind, items = format.Dict, d.t.MakeValues(2 * v.Dict().Len())[:0]
		for key, value := range v.Dict().All() {
			items = append(items, key, value)
		}
	case typ == sets.Type:
		o.Kind = format.Set
		items, err = d.t.Collect(v)
	case typ == sets.FrozenType:
		o.Kind = format.FrozenSet
		items, err = d.t.Collect(v)
	case typ == core.CodeType && !d.allowCode:
		err = core.ValueError.Errorf("marshalling code objects is disallowed")
	case typ == core.CodeType:
		graph, err := d.writer().Graph(core.As[core.Code](v).Source)
		if err != nil {
			return nil, raise(err)
		}
		*o = *graph
	case v.Bytes() != nil || typ.Buffer != nil:
		o.Kind = format.Bytes
		o.Data, err = d.t.Buffer(v)
		err = cmp.Or(err, d.grow(len(o.Data)))
	default:
		err = core.ValueError.Errorf("unmarshallable object")
	}
	return items, err
}

// A loader turns a graph into values.
type loader struct {
	t         *core.Thread
	allowCode bool
	shared    map[*format.Object]core.Value
}

func valueOf(t *core.Thread, root *format.Object, allowCode bool) (core.Value, error) {
	l := loader{t: t, allowCode: allowCode, shared: map[*format.Object]core.Value{}}
	return l.value(root)
}

func (l *loader) value(o *format.Object) (core.Value, error) {
	if n, ok := o.Value.(code.Int); ok {
		return core.Int64(int64(n)), nil
	}
	if o.Flagged {
		if v, ok := l.shared[o]; ok {
			return v, nil
		}
	}
	switch o.Kind {
	case format.StopIteration:
		return core.StopIteration.Value(), nil
	case format.Scalar, format.Str, format.Bytes, format.Code:
		return l.constant(o)
	default:
		return l.container(o)
	}
}

// container makes one that can hold itself before its items.
func (l *loader) container(o *format.Object) (core.Value, error) {
	t, v := l.t, core.Value{}
	items := t.MakeValues(len(o.Items))
	for i := range items {
		items[i] = core.None
	}
	switch o.Kind {
	case format.Tuple:
		v = t.TakeTuple(items)
	case format.List:
		v = t.NewList(items).Value()
	case format.Dict:
		v = t.NewDictSized(len(items) / 2).Value()
	case format.Set:
		v = sets.Empty(t).Value()
	}
	l.remember(o, v)
	for i, item := range o.Items {
		made, err := l.value(item)
		if err != nil {
			return core.Value{}, err
		}
		switch items[i] = made; {
		case o.Kind == format.Set:
			err = sets.AddTo(t, v, made)
		case o.Kind == format.Dict && i%2 == 1:
			err = v.Dict().Set(t, items[i-1], made)
		}
		if err != nil {
			return core.Value{}, err
		}
	}
	var err error
	switch o.Kind {
	case format.FrozenSet:
		v, err = sets.New(t, items, true)
	case format.Slice:
		v = t.NewSlice(items[0], items[1], items[2])
	}
	l.remember(o, v)
	return v, cmp.Or(err, t.Steps(len(items)+1))
}

func (l *loader) constant(o *format.Object) (v core.Value, err error) {
	switch {
	case o.Kind == format.Code && !l.allowCode:
		return v, core.ValueError.Errorf("unmarshalling code objects is disallowed")
	case o.Interned:
		v = l.t.Intern(o.Text).Value()
	case o.Kind == format.Str:
		v = l.t.Text(o.Text)
	default:
		v, err = l.t.FromConst(o.Const())
	}
	l.remember(o, v)
	return v, err
}

func (l *loader) remember(o *format.Object, v core.Value) {
	if o.Flagged {
		l.shared[o] = v
	}
}
