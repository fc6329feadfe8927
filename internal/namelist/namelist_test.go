package namelist_test

import (
	"strconv"
	"testing"

	"github.com/pyc/pyc/internal/namelist"
	"github.com/pyc/pyc/parser/ast"
)

func TestList(t *testing.T) {
	var names ast.Names
	var list namelist.List
	for _, size := range []int{1000, 3, 40} {
		list.Reset()
		for i := range size {
			name := names.Intern(strconv.Itoa(size - i))
			if before, added, again := list.Index(name), list.Add(name), list.Add(name); before != -1 || added != i || again != i {
				t.Fatalf("name %d of %d: found at %d, added at %d, then at %d", i, size, before, added, again)
			}
		}
		for i, name := range list.Names() {
			if got := list.Index(name); got != i {
				t.Fatalf("name %d of %d is at %d", i, size, got)
			}
		}
	}
}
