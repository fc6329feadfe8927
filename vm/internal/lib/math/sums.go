package math

import (
	"cmp"
	"math"
	"slices"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/num/libm"
	"github.com/pyc/pyc/vm/internal/core"
)

// An exactSum holds a sum without error, as floats of rising size whose bits do
// not overlap (Shewchuk's expansion).
type exactSum []float64

// add adds a finite x, and reports whether the sum stays finite.
func (s *exactSum) add(x float64) bool {
	kept := (*s)[:0]
	for _, y := range *s {
		total, lost := twoSum(x, y)
		if lost != 0 {
			kept = append(kept, lost)
		}
		x = total
	}
	if x != 0 {
		kept = append(kept, x)
	}
	*s = kept
	return num.IsFinite(x)
}

func (s exactSum) rounded() (total float64) {
	for i, part := range slices.Backward(s) {
		sum := total + part
		lost := part - (sum - total)
		if total = sum; lost == 0 {
			continue
		}
		// What looks like a tie is broken by the next part.
		if nudged := total + 2*lost; i > 0 && (lost < 0) == (s[i-1] < 0) && nudged-total == 2*lost {
			return nudged
		}
		break
	}
	return total
}

func fsum(t *core.Thread, args []core.Value) (core.Value, error) {
	var sum exactSum
	var specials, infinities float64
	err := t.ForEach(args[0], func(item core.Value) error {
		switch x, err := toFloat(t, item); {
		case err != nil:
			return err
		case !num.IsFinite(x):
			if specials, sum = specials+x, nil; math.IsInf(x, 0) {
				infinities += x
			}
		case !sum.add(x):
			return core.OverflowError.Errorf("intermediate overflow in fsum")
		}
		return nil
	})
	switch {
	case err != nil:
		return core.Value{}, err
	case math.IsNaN(infinities):
		return core.Value{}, core.ValueError.Errorf("-inf + inf in fsum")
	case specials != 0:
		return core.Float(specials), nil
	}
	return core.Float(sum.rounded()), nil
}

func multiply(t *core.Thread, a, b core.Value) (core.Value, error) {
	if a.IsFloat() && b.IsFloat() {
		return core.Float(a.Float() * b.Float()), nil
	}
	if n, ok := num.Mul(a.Int64(), b.Int64()); ok && a.IsSmallInt() && b.IsSmallInt() {
		return core.Int64(n), nil
	}
	return t.Binary(core.Mul, a, b)
}

func prod(t *core.Thread, args []core.Value) (core.Value, error) {
	product, keeper := args[1], t.NewKeeper()
	defer t.Release()
	err := t.ForEach(args[0], func(item core.Value) (err error) {
		product, err = multiply(t, product, item)
		keeper.Set(t, product)
		return err
	})
	if err != nil {
		return core.Value{}, err
	}
	return product, nil
}

// twoSum returns x + y, and what rounding took from it.
func twoSum(x, y float64) (sum, lost float64) {
	sum = x + y
	yPart := sum - x
	return sum, (x - (sum - yPart)) + (y - yPart)
}

// A tripleSum is a sum of products with three times the precision of a float, which is what CPython gives it.
type tripleSum struct{ high, middle, low float64 }

func (s tripleSum) plusProduct(x, y float64) tripleSum {
	product := float64(x * y)
	var carried, first, second float64
	s.high, carried = twoSum(s.high, product)
	s.middle, first = twoSum(s.middle, math.FMA(x, y, -product))
	s.middle, second = twoSum(s.middle, carried)
	s.low = s.low + first + second
	return s
}

func (s tripleSum) rounded() float64 {
	sum, lost := twoSum(s.middle, s.high)
	return s.low + lost + sum
}

// A dotProduct adds products up. It takes extra care of those of floats for as
// long as nothing else turns up.
type dotProduct struct {
	total            core.Value
	floats           tripleSum
	hasFloats, mixed bool
}

func plainFloat(v core.Value) (float64, bool) {
	if v.IsSmallInt() || v.IsBool() {
		return float64(v.Int64()), true
	}
	return v.Float(), v.IsFloat()
}

const largestProduct = 0x1p1000

// addFloats is add for the pairs of floats at the start of two sequences, which it counts.
func (d *dotProduct) addFloats(ps, qs []core.Value) (n int) {
	sum := d.floats
	for ; n < len(ps) && n < len(qs) && ps[n].IsFloat() && qs[n].IsFloat() && math.Abs(ps[n].Float()*qs[n].Float()) < largestProduct; n++ {
		sum = sum.plusProduct(ps[n].Float(), qs[n].Float())
	}
	d.floats, d.hasFloats = sum, n > 0
	return n
}

func (d *dotProduct) add(t *core.Thread, p, q core.Value) error {
	x, xOK := plainFloat(p)
	y, yOK := plainFloat(q)
	if product := float64(x * y); !d.mixed && xOK && yOK && (p.IsFloat() || q.IsFloat()) && math.Abs(product) < largestProduct {
		d.hasFloats = true
		d.floats = d.floats.plusProduct(x, y)
		return nil
	}
	if err := d.flush(t); err != nil {
		return err
	}
	product, err := multiply(t, p, q)
	if err == nil {
		d.total, err = t.Add(d.total, product)
	}
	return err
}

func (d *dotProduct) flush(t *core.Thread) (err error) {
	if d.hasFloats {
		d.hasFloats, d.mixed = false, true
		d.total, err = t.Binary(core.Add, d.total, core.Float(d.floats.rounded()))
	}
	return err
}

func sumProd(t *core.Thread, args []core.Value) (core.Value, error) {
	sum := dotProduct{total: core.Int(0)}
	ps, pErr := t.Iter(args[0])
	qs, qErr := t.Iter(args[1])
	if err := cmp.Or(pErr, qErr); err != nil {
		return core.Value{}, err
	}
	if p, q := core.As[core.SequenceIterator](ps), core.As[core.SequenceIterator](qs); p != nil && q != nil && p != q {
		n := sum.addFloats((*p.Items)[min(p.Index, len(*p.Items)):], (*q.Items)[min(q.Index, len(*q.Items)):])
		p.Index, q.Index = p.Index+n, q.Index+n
		if err := t.Steps(n); err != nil {
			return core.Value{}, err
		}
	}
	keeper := t.NewKeeper()
	defer t.Release()
	for {
		keeper.Set(t, sum.total)
		p, err := t.Next(ps)
		if err != nil {
			return core.Value{}, err
		}
		q, err := t.NextKeeping(qs, p)
		switch {
		case err != nil:
		case p.Absent() != q.Absent():
			err = core.ValueError.Errorf("Inputs are not the same length")
		case p.Absent():
			err = sum.flush(t)
			return sum.total, err
		default:
			err = sum.add(t, p, q)
		}
		if err != nil {
			return core.Value{}, err
		}
	}
}

func appendFloats(t *core.Thread, floats []float64, values []core.Value) ([]float64, error) {
	floats = slices.Grow(floats, len(values))
	for _, v := range values {
		x, err := toFloat(t, v)
		if err != nil {
			return nil, err
		}
		floats = append(floats, x)
	}
	return floats, nil
}

// fewDimensions is how many coordinates fit on the stack.
const fewDimensions = 16

func hypot(t *core.Thread, args []core.Value) (core.Value, error) {
	point, err := appendFloats(t, make([]float64, 0, fewDimensions), args)
	if err != nil {
		return core.Value{}, err
	}
	return core.Float(libm.Hypot(point...)), nil
}

// coordinates returns the items of a point, in a slice that no __float__ can change.
func coordinates(t *core.Thread, point core.Value) ([]core.Value, error) {
	items, ok := point.Items()
	if ok && (point.Tuple() != nil || !slices.ContainsFunc(items, func(v core.Value) bool { return !v.IsFloat() })) {
		return items, nil
	}
	return t.Collect(point)
}

func dist(t *core.Thread, args []core.Value) (core.Value, error) {
	from, fromErr := coordinates(t, args[0])
	to, toErr := coordinates(t, args[1])
	if err := cmp.Or(fromErr, toErr); err != nil {
		return core.Value{}, err
	}
	if len(from) != len(to) {
		return core.Value{}, core.ValueError.Errorf("both points must have the same number of dimensions")
	}
	p, pErr := appendFloats(t, make([]float64, 0, fewDimensions), from)
	q, qErr := appendFloats(t, make([]float64, 0, fewDimensions), to)
	if err := cmp.Or(pErr, qErr); err != nil {
		return core.Value{}, err
	}
	for i := range p {
		p[i] -= q[i]
	}
	return core.Float(libm.Hypot(p...)), nil
}
