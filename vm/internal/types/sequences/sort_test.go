package sequences

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc/vm/internal/core"
)

// keyKinds make keys that take each path through the sort.
var keyKinds = []struct {
	name string
	of   func(t *core.Thread, n int) core.Value
}{
	{"int", func(_ *core.Thread, n int) core.Value { return core.Int(n - 150) }},
	{"float", func(_ *core.Thread, n int) core.Value { return core.Float(float64(n-150) / 3) }},
	{"str", func(t *core.Thread, n int) core.Value { return t.Text(strings.Repeat("x", n%20) + fmt.Sprint(n)) }},
	{"tuple", func(t *core.Thread, n int) core.Value { return t.NewTuple(core.Int(n%7), t.Text(fmt.Sprint(n))) }},
	{"list", func(t *core.Thread, n int) core.Value { return t.NewList([]core.Value{core.Int(n)}).Value() }},
}

// TestSortAgainstLibrary compares objects by identity, so it tests stability too.
func TestSortAgainstLibrary(t *testing.T) {
	thread, random := new(core.Interp).NewThread(), rand.New(rand.NewPCG(1, 2))
	order := func(a, b core.Value) int {
		if less, _ := thread.Test(a, b, core.Lt); less {
			return -1
		}
		return 0
	}
	for _, kind := range keyKinds {
		for range 60 {
			var items []core.Value
			for range random.IntN(30) { // runs that rise, fall, stay level or wander
				n, slope, noise := random.IntN(100), random.IntN(3)-1, 1+random.IntN(2)*100
				for i := range random.IntN(80) {
					items = append(items, kind.of(thread, 100+n+slope*i+random.IntN(noise)))
				}
			}
			want := slices.Clone(items)
			slices.SortStableFunc(want, order)
			if err := SortBy(thread, items, core.None, false); err != nil || !slices.Equal(items, want) {
				t.Fatalf("%d keys of type %s are in the wrong order (error: %v)", len(items), kind.name, err)
			}
		}
	}
}

func BenchmarkSort(b *testing.B) {
	thread, random := new(core.Interp).NewThread(), rand.New(rand.NewPCG(1, 2))
	for _, kind := range keyKinds {
		for _, size := range []int{10, 100_000} {
			items, scratch := make([]core.Value, size), make([]core.Value, size)
			for i := range items {
				items[i] = kind.of(thread, random.IntN(1<<30))
			}
			b.Run(fmt.Sprintf("%s/%d", kind.name, size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					copy(scratch, items)
					if err := SortBy(thread, scratch, core.None, false); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
