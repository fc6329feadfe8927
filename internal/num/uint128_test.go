package num

import (
	"math"
	"math/big"
	"testing"
)

func TestUint128AgreesWithMathBig(t *testing.T) {
	shift := func(by func(z, x *big.Int, n uint) *big.Int) func(z, x, y *big.Int) *big.Int {
		return func(z, x, y *big.Int) *big.Int { return by(z, x, uint(y.Uint64())) }
	}
	operations := map[string]struct {
		ours   func(x, y Uint128) (Uint128, bool)
		theirs func(z, x, y *big.Int) *big.Int
	}{
		"+": {Uint128.Add, (*big.Int).Add}, "-": {Uint128.Sub, (*big.Int).Sub}, "*": {Uint128.Mul, (*big.Int).Mul},
		"//": {Uint128.Div, (*big.Int).Div}, "%": {Uint128.Mod, (*big.Int).Mod},
		"&": {Uint128.And, (*big.Int).And}, "|": {Uint128.Or, (*big.Int).Or}, "^": {Uint128.Xor, (*big.Int).Xor},
		"<<": {Uint128.Shl, shift((*big.Int).Lsh)}, ">>": {Uint128.Shr, shift((*big.Int).Rsh)},
	}
	words := []uint64{0, 1, 2, 63, 64, 65, 127, 128, 1 << 32, 1 << 63, 0x9e3779b97f4a7c15, math.MaxUint64}
	var numbers []Uint128
	for _, high := range words {
		for _, low := range words {
			numbers = append(numbers, Uint128{high, low})
		}
	}
	asBig := func(x Uint128) *big.Int { return new(big.Int).SetBits([]big.Word{big.Word(x.Low), big.Word(x.High)}) }
	for symbol, op := range operations {
		answered := 0
		for _, x := range numbers {
			for _, y := range numbers {
				if z, ok := op.ours(x, y); ok {
					if answered++; asBig(z).Cmp(op.theirs(new(big.Int), asBig(x), asBig(y))) != 0 {
						t.Fatalf("%v %s %v = %v", x, symbol, y, z)
					}
				}
			}
		}
		if answered < len(numbers) {
			t.Errorf("%s has only %d answers", symbol, answered)
		}
	}
}
