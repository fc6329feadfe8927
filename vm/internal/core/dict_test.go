package core

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// TestDictAgainstModel changes a dict at random, beside a slice of its keys in order.
func TestDictAgainstModel(t *testing.T) {
	for _, keys := range []int{3, 12, 300} {
		thread, random := new(Interp).NewThread(), rand.New(rand.NewPCG(1, uint64(keys)))
		d, model := thread.NewDict(), []Value{}
		for step := range 20_000 {
			// -1 and -2 have the same hash, and all the others the same low bits.
			key := Int(random.IntN(keys) - 2)
			if key.Int() > 0 {
				key = Int(key.Int() << 20)
			}
			i, hash, err := d.Locate(thread, key)
			at := slices.Index(model, key)
			if err != nil || i < 0 != (at < 0) {
				t.Fatalf("%d keys, step %d: Locate gave %d, %v; the model has it at %d", keys, step, i, err, at)
			}
			switch action := random.IntN(8); {
			case i < 0:
				d.Insert(thread, key, hash, key)
				model = append(model, key)
			case action < 3:
				d.DeleteAt(i)
				model = slices.Delete(model, at, at+1)
			case action < 5:
				d.MoveToEnd(i, false)
				model = slices.Insert(slices.Delete(model, at, at+1), 0, key)
			case action == 5:
				d.MoveToEnd(i, true)
				model = append(slices.Delete(model, at, at+1), key)
			case action == 6:
				d.DeleteAt(d.Last())
				model = model[:len(model)-1]
			case step%16 == 0:
				d = d.Copy(thread)
			}
			var got []Value
			for key := range d.All() {
				got = append(got, key)
			}
			if !slices.Equal(got, model) || d.Len() != len(model) {
				t.Fatalf("%d keys, step %d: the dict has %d keys and the model %d, or their order differs", keys, step, d.Len(), len(model))
			}
		}
	}
}
