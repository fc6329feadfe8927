package vm

import "testing"

const (
	megabyte  = 1 << 20
	testCycle = 24 * megabyte
)

// runCycle allocates up to a collection, and returns how much of that was in batches.
func runCycle(b *batchTrial) uint64 {
	for left := uint64(testCycle); left > 0; left -= reportSize {
		if b.allows(left) {
			b.made += reportSize
		}
	}
	return b.made
}

func TestBatchesCannotKeepUnboundedGarbage(t *testing.T) {
	for _, share := range []uint64{1, 8, 1000} {
		trial, live := newHeapPolicy().linked, uint64(megabyte)
		for range 10_000 {
			before := live
			live += runCycle(&trial) / share
			trial.review(before, live, 0)
		}
		if runCycle(&trial) > 0 || live > 2*heapFloor {
			t.Errorf("batches that keep one byte in %d have kept %d, and have made %d more", share, live, trial.made)
		}
	}
}

func TestBatchesComeBackOnceTheHeapHasGrown(t *testing.T) {
	trial, live := newHeapPolicy().linked, uint64(megabyte)
	for ; live < 70*megabyte; live += testCycle {
		if made := runCycle(&trial); made > firstTrust {
			t.Errorf("with %d bytes live and growing, %d were in batches", live, made)
		}
		trial.review(live, live+testCycle, 0)
	}
	for range 5 {
		runCycle(&trial)
		trial.review(live, live, 0)
	}
	if made := runCycle(&trial); made < testCycle/2 {
		t.Errorf("with a steady heap, only %d bytes were in batches", made)
	}
}
