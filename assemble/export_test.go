package assemble

import (
	"maps"
	"testing"
)

// SkipNoPass has each new [Unit] run every pass, whatever its graph holds, until the test ends.
func SkipNoPass(t *testing.T) {
	usual := maps.Clone(passes)
	t.Cleanup(func() { passes = usual })
	for pass, s := range usual {
		passes[pass] = step{s.run, anything}
	}
}
