package num

import "testing"

func TestSetProbeReachesEverySlot(t *testing.T) {
	for _, hash := range []int64{0, 7, -2, 1 << 40} {
		for size := MinSetSize; size <= 1024; size *= 2 {
			seen, probe := map[int]bool{}, ProbeSet(hash, size)
			for range size + 64/perturbShift + 1 {
				for i, end := probe.Run(); i < end; i++ {
					seen[i] = true
				}
				probe = probe.Next()
			}
			if len(seen) != size {
				t.Errorf("hash %d reaches %d of %d slots", hash, len(seen), size)
			}
		}
	}
}
