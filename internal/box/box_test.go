package box_test

import (
	"reflect"
	"runtime"
	"strconv"
	"testing"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/box"
)

func fill(c *box.Constants, n int) code.Const {
	items := c.Items(2)
	items[0] = c.Str(c.Text(20, func(text []byte) []byte { return strconv.AppendInt(text, int64(n), 10) }))
	items[1] = c.Float(float64(n))
	return c.Tuple(items)
}

func TestConstantsOutliveLaterJobs(t *testing.T) {
	var c box.Constants
	kept := map[int]code.Const{}
	for job := range 40 {
		transient := job%4 >= 2
		c.Begin(transient)
		for n := 100 * job; n < 100*(job+1); n++ {
			if value := fill(&c, n); !transient {
				kept[n] = value
			}
		}
	}
	runtime.GC()
	for n, got := range kept {
		if want := (code.Tuple{code.Str(strconv.Itoa(n)), code.Float(n)}); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
	}
}

func TestTransientJobsDoNotAllocate(t *testing.T) {
	var c box.Constants
	if n := testing.AllocsPerRun(100, func() { c.Begin(true); fill(&c, 1) }); n != 0 {
		t.Errorf("a job allocates %v times", n)
	}
}
