package opcode

import (
	"testing"

	"github.com/pyc/pyc/code/op"
)

func TestDecode(t *testing.T) {
	for opcode, want := range map[int]op.Op{
		-1: op.Invalid, 83: op.LoadConst, 200: op.Invalid,
		256: op.Jump, 258: op.LoadClosure, 263: op.PopBlock, 267: op.StoreFastMaybeNull, 268: op.Invalid,
	} {
		if got := decode(opcode); got != want {
			t.Errorf("%d: got %s, want %s", opcode, got, want)
		}
	}
}
