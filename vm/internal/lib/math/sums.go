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
		total := x + y
		yPart := total - x
		if lost := (x - (total - yPart)) + (y - yPart); lost != 0 {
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

func prod(t *core.Thread, args []core.Value) (core.Value, error) {
	product := args[1]
	err := t.ForEach(args[0], func(item core.Value) (err error) {
		product, err = t.Binary(core.Mul, product, item)
		return err
	})
	if err != nil {
		return core.Value{}, err
	}
	return product, nil
}

// A dotProduct adds products up. It keeps those of floats exact for as long as
// nothing else turns up.
type dotProduct struct {
	total            core.Value
	floats           exactSum
	hasFloats, mixed bool
}

func plainFloat(v core.Value) (float64, bool) {
	if v.IsSmallInt() || v.IsBool() {
		return float64(v.Int64()), true
	}
	return v.Float(), v.IsFloat()
}

func (d *dotProduct) add(t *core.Thread, p, q core.Value) error {
	x, xOK := plainFloat(p)
	y, yOK := plainFloat(q)
	if product := float64(x * y); !d.mixed && xOK && yOK && (p.IsFloat() || q.IsFloat()) && math.Abs(product) < 0x1p1000 {
		d.hasFloats = true
		d.floats.add(product)
		d.floats.add(math.FMA(x, y, -product))
		return nil
	}
	if err := d.flush(t); err != nil {
		return err
	}
	product, err := t.Binary(core.Mul, p, q)
	if err == nil {
		d.total, err = t.Binary(core.Add, d.total, product)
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
	ps, pErr := t.Iter(args[0])
	qs, qErr := t.Iter(args[1])
	if err := cmp.Or(pErr, qErr); err != nil {
		return core.Value{}, err
	}
	for sum := (dotProduct{total: core.Int(0)}); ; {
		p, err := t.Next(ps)
		if err != nil {
			return core.Value{}, err
		}
		q, err := t.Next(qs)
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
const fewDimensions = 8

func hypot(t *core.Thread, args []core.Value) (core.Value, error) {
	point, err := appendFloats(t, make([]float64, 0, fewDimensions), args)
	if err != nil {
		return core.Value{}, err
	}
	return core.Float(libm.Hypot(point...)), nil
}

func dist(t *core.Thread, args []core.Value) (core.Value, error) {
	from, fromErr := t.Collect(args[0])
	to, toErr := t.Collect(args[1])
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
