package numbers

import (
	"math"

	"github.com/pyc/pyc/vm/internal/core"
)

// An operation of math/big cannot be interrupted, so a long one is announced
// first. The estimates are about what a fast machine takes.

// quickWords is the size below which every operation is over within a few milliseconds.
const quickWords = 1024

// ExpectProducts announces count multiplications of ints with these numbers of
// words. A division takes about two, and a conversion to decimal three.
func ExpectProducts(t *core.Thread, count, xWords, yWords int) error {
	if count*max(xWords, yWords) < quickWords {
		return nil
	}
	const karatsuba, nanosPerWord = 0.585, 4
	short, long := float64(min(xWords, yWords)), float64(max(xWords, yWords))
	return t.Expect(float64(count) * long * min(short, nanosPerWord*math.Pow(short, karatsuba)))
}

// expectGCD announces Euclid's algorithm, which is quadratic.
func expectGCD(t *core.Thread, x, y core.Value) error {
	const nanosPerPair = 4
	if pairs := float64(Words(x)) * float64(Words(y)); pairs > quickWords*quickWords {
		return t.Expect(nanosPerPair * pairs)
	}
	return nil
}

// Words returns the number of 64-bit words in an exact int.
func Words(n core.Value) int { return BitLen(n)/64 + 1 }
