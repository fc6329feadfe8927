package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	const source = `"""Doc.

def not_code(): pass
"""

import a.b, c.d as e  # f, g
from h import (
    i, j as k,
)
from h import *
x = y, z = f(u = 1)
x.w = v == 2

# A comment.
@decorate
@again
class C(Base):

    def m(self): pass
register(C)
async def run(): pass

# Another.
start(C)
if x:
    pass
else:
    pass
`
	var got []string
	for _, s := range split(source) {
		got = append(got, fmt.Sprintf("%d+%d %v", s.line, strings.Count(s.text, "\n"), s.names))
	}
	want := []string{"1+5 []", "6+1 [a e]", "7+4 [i k]", "11+4 [x y z]", "15+6 [C]", "21+3 [run]", "24+5 []"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
