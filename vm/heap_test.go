package vm

import "testing"

func TestBatchesCannotKeepUnboundedGarbage(t *testing.T) {
	const megabyte = 1 << 20
	for _, leak := range []uint64{megabyte / 64, megabyte / 2, heapFloor} {
		budget, live := batchBudget{on: true, wereOn: true}, uint64(megabyte)
		for range 10_000 {
			before := live
			if budget.on {
				live += leak
			}
			budget.settle(before, live)
		}
		if budget.on || live > 2*heapFloor {
			t.Errorf("batches that keep %d bytes a cycle have kept %d, and are on: %v", leak, live, budget.on)
		}
	}
}

func TestBatchesComeBackOnceTheHeapHasGrown(t *testing.T) {
	var budget batchBudget
	for _, step := range []struct {
		before, live uint64
		want         bool
	}{{1 << 20, 40 << 20, false}, {40 << 20, 70 << 20, false}, {70 << 20, 71 << 20, true}} {
		if budget.settle(step.before, step.live); budget.on != step.want {
			t.Errorf("from %d to %d bytes: batches are on: %v", step.before, step.live, budget.on)
		}
	}
}
