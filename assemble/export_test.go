package assemble

import (
	"testing"

	"github.com/pyc/pyc/code/target"
)

// SkipNoPass has each new [Unit] run every pass, whatever its graph holds, until the test ends.
func SkipNoPass(t *testing.T) {
	plans.Clear()
	t.Cleanup(plans.Clear)
	for _, each := range target.All() {
		steps := planFor(each).steps
		for i := range steps {
			steps[i].needs = anything
		}
	}
}
