package math

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// natural converts an argument that must not be negative.
func natural(t *core.Thread, v core.Value, ifNegative string) (core.Value, error) {
	n, err := t.Index(v)
	if err == nil && numbers.Sign(n) < 0 {
		return core.Value{}, core.ValueError.Errorf("%s", ifNegative)
	}
	return n, err
}

// reducer makes a function that combines any number of ints.
//
//go:noinline
func reducer(identity int, combine core.BinaryFunc) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		result := core.Int(identity)
		for _, arg := range args {
			n, err := t.Index(arg)
			if err == nil {
				result, err = combine(t, result, n)
			}
			if err != nil {
				return core.Value{}, err
			}
		}
		return result, nil
	}
}

func lcm(t *core.Thread, x, y core.Value) (core.Value, error) {
	if x == core.Int(0) || y == core.Int(0) {
		return core.Int(0), nil
	}
	z, err := numbers.GCD(t, x, y)
	if err == nil && z != core.Int(1) {
		y, err = t.Binary(core.FloorDiv, y, z)
	}
	if err == nil {
		z, err = multiply(t, x, y)
	}
	if err != nil {
		return core.Value{}, err
	}
	return t.Abs(z)
}

func isqrt(t *core.Thread, args []core.Value) (core.Value, error) {
	n, err := natural(t, args[0], "isqrt() argument must be nonnegative")
	switch {
	case err != nil:
		return core.Value{}, err
	case !n.IsSmallInt():
		if err := numbers.ExpectProducts(t, 3, numbers.Words(n)/2, numbers.Words(n)/2); err != nil {
			return core.Value{}, err
		}
		return t.NewInt(bigSqrt(n.BigInt())), nil
	}
	return core.Int64(smallSqrt(n.Int64())), nil
}

func smallSqrt(n int64) int64 {
	root := int64(math.Sqrt(float64(n))) // at most one too large
	if root*root > n {
		root--
	}
	return root
}

// bigSqrt takes one Newton step from the root of the top half, where big.Int's
// Sqrt takes every step at full size.
func bigSqrt(n *big.Int) *big.Int {
	if n.IsInt64() {
		return big.NewInt(smallSqrt(n.Int64()))
	}
	shift := uint(n.BitLen()/4 - 1)
	guess := bigSqrt(new(big.Int).Rsh(n, 2*shift))
	root := new(big.Int).Quo(n, guess.Lsh(guess, shift))
	root.Rsh(root.Add(root, guess), 1)
	for guess.Mul(root, root).Cmp(n) > 0 {
		root.Sub(root, big.NewInt(1))
	}
	return root
}

// fallingProduct returns n * (n-1) * ... with count factors, all positive.
func fallingProduct(t *core.Thread, n core.Value, count int) (core.Value, error) {
	if n.IsSmallInt() && count <= mostInRow {
		return productInRow(t, uint64(n.Int64()), count), nil
	}
	if count <= 1 {
		return [...]core.Value{core.Int(1), n}[count], nil
	}
	upper, err := fallingProduct(t, n, count/2)
	if err != nil {
		return core.Value{}, err
	}
	lower, err := t.Binary(core.Sub, n, core.Int(count/2))
	if err == nil {
		lower, err = fallingProduct(t, lower, count-count/2)
	}
	if err != nil {
		return core.Value{}, err
	}
	return t.Binary(core.Mul, upper, lower)
}

// mostInRow is the number of factors up to which to halve them gains nothing.
const mostInRow = 256

// productInRow is fallingProduct by one word of factors at a time.
func productInRow(t *core.Thread, n uint64, count int) core.Value {
	scratch, _, _ := t.BigOperands(core.Int(0), core.Int(0))
	product, factors, word := scratch.Result.SetUint64(1), &scratch.Remainder, uint64(1)
	for i := range uint64(count) {
		if high, _ := bits.Mul64(word, n-i); high != 0 {
			product.Mul(product, factors.SetUint64(word))
			word = 1
		}
		word *= n - i
	}
	if product.BitLen() == 1 {
		return t.NewUint(word)
	}
	return t.TakeInt(product.Mul(product, factors.SetUint64(word)))
}

// permutations is fallingProduct with checks. The limit names k in the error for a huge one.
func permutations(t *core.Thread, n, k core.Value, limit string) (core.Value, error) {
	if !k.IsSmallInt() {
		return core.Value{}, core.OverflowError.Errorf("%s not exceed %d", limit, int64(math.MaxInt64))
	}
	if err := numbers.ReserveBits(t, k.Int(), numbers.BitLen(n)); err != nil {
		return core.Value{}, err
	}
	return fallingProduct(t, n, k.Int())
}

func factorial(t *core.Thread, args []core.Value) (core.Value, error) {
	n, err := natural(t, args[0], "factorial() not defined for negative values")
	if err != nil {
		return core.Value{}, err
	}
	return permutations(t, n, n, "factorial() argument should")
}

func choice(t *core.Thread, args []core.Value) (n, k core.Value, err error) {
	if n, err = natural(t, args[0], "n must be a non-negative integer"); err == nil {
		k, err = natural(t, args[1], "k must be a non-negative integer")
	}
	return n, k, err
}

func perm(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].IsNone() {
		return factorial(t, args)
	}
	switch n, k, err := choice(t, args); {
	case err != nil:
		return core.Value{}, err
	case numbers.CompareInts(k, n) > 0:
		return core.Int(0), nil
	default:
		return permutations(t, n, k, "k must")
	}
}

func comb(t *core.Thread, args []core.Value) (core.Value, error) {
	n, k, err := choice(t, args)
	if err != nil {
		return core.Value{}, err
	}
	switch others, _ := t.Binary(core.Sub, n, k); {
	case numbers.Sign(others) < 0:
		return core.Int(0), nil
	case numbers.CompareInts(others, k) < 0:
		k = others
	}
	if ways, ok := smallComb(n, k); ok {
		return t.NewUint(ways), nil
	}
	ordered, err := permutations(t, n, k, "min(n - k, k) must")
	if err != nil {
		return core.Value{}, err
	}
	orders, err := fallingProduct(t, k, k.Int())
	if err != nil {
		return core.Value{}, err
	}
	return t.Binary(core.FloorDiv, ordered, orders)
}

func smallComb(n, k core.Value) (ways uint64, ok bool) {
	if !n.IsSmallInt() {
		return 0, false
	}
	ways = 1
	for i, steps := uint64(0), uint64(k.Int64()); i < steps; {
		above, below := uint64(n.Int64())-i, i+1
		for i++; i < steps && (above|below|uint64(n.Int64()))>>32 == 0; i++ { // each division takes long
			above, below = above*(uint64(n.Int64())-i), below*(i+1)
		}
		hi, lo := bits.Mul64(ways, above)
		if hi >= below {
			return 0, false
		}
		ways, _ = bits.Div64(hi, lo, below)
	}
	return ways, true
}
