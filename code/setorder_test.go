package code_test

import (
	"math/big"
	"reflect"
	"testing"

	"github.com/pyc/pyc/code"
)

func TestIterationOrder(t *testing.T) {
	ints := func(values ...int) (set code.FrozenSet) {
		for _, v := range values {
			set = append(set, code.Int(v))
		}
		return set
	}
	var falling code.FrozenSet
	for v := 1000; v > 0; v -= 37 {
		falling = append(falling, code.Int(v))
	}
	huge, up, down := code.NewInt(new(big.Int).Lsh(big.NewInt(1), 70)), code.Tuple(ints(1, 2)), code.Tuple(ints(2, 1))
	// Each order is what CPython gives for list(frozenset(inserted)).
	for _, test := range []struct{ inserted, want code.FrozenSet }{
		{ints(3000, 11, 19, 2000, -1, 8, 16), ints(8, 11, 2000, 16, 19, 3000, -1)},
		{code.FrozenSet{up, down, code.Float(2.5), huge, code.Bool(true)}, code.FrozenSet{huge, code.Bool(true), code.Float(2.5), up, down}},
		{falling, ints(1, 260, 519, 778, 149, 408, 667, 926, 38, 297, 556, 815, 186, 445, 704, 963, 75, 334, 593, 852, 223, 482, 741, 1000, 112, 371, 630, 889)},
	} {
		if got := test.inserted.IterationOrder(); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%v: got %v, want %v", test.inserted, got, test.want)
		}
	}
}
