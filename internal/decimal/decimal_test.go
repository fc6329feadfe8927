package decimal

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"
)

func randomNumber(random *rand.Rand) Number {
	digits := []byte{"+-"[random.IntN(2)], byte('1' + random.IntN(9))}
	for range random.IntN(30) {
		digits = append(digits, "0123456789099"[random.IntN(13)])
	}
	x, _ := Parse(string(digits) + "e" + strconv.Itoa(random.IntN(90)-45))
	return x
}

// Rounding down and up must bracket the true result, one unit apart unless it is exact.
func TestArithmeticBracketsTheTrueResult(t *testing.T) {
	operations := []struct {
		name    string
		rounded func(*Context, Number, Number) Number
		exact   func(z, x, y *big.Rat) *big.Rat
	}{
		{"+", (*Context).Add, (*big.Rat).Add},
		{"-", (*Context).Subtract, (*big.Rat).Sub},
		{"*", (*Context).Multiply, (*big.Rat).Mul},
		{"/", (*Context).Divide, (*big.Rat).Quo},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 4000 {
		op, x, y := operations[trial%len(operations)], randomNumber(random), randomNumber(random)
		down := Context{Precision: 1 + random.Int64N(35), Emin: -999, Emax: 999, Rounding: Floor}
		up := down
		up.Rounding = Ceiling
		low, high, want := op.rounded(&down, x, y), op.rounded(&up, x, y), op.exact(new(big.Rat), x.Ratio(), y.Ratio())
		isRight := low.Ratio().Cmp(want) == 0 && high.Cmp(low) == 0
		if down.Status&Inexact != 0 {
			isRight = low.Ratio().Cmp(want) < 0 && want.Cmp(high.Ratio()) < 0 && down.NextPlus(low).Cmp(high) == 0
		}
		if !isRight {
			t.Fatalf("%s %s %s to %d digits: got %s and %s",
				x.Text('e', false), op.name, y.Text('e', false), down.Precision, low.Text('e', false), high.Text('e', false))
		}
	}
}

func TestTextReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		x := randomNumber(random)
		if again, ok := Parse(x.Text('E', false)); !ok || again.CmpTotal(x) != 0 {
			t.Fatalf("%s came back as %s", x.Text('E', false), again.Text('E', false))
		}
	}
}

func TestAHugeResultIsRefused(t *testing.T) {
	defer func() {
		if failure := recover(); failure != (TooLarge{}) {
			t.Errorf("got %v, want TooLarge", failure)
		}
	}()
	(&Context{Precision: Limit, Emin: -Limit, Emax: Limit}).Divide(FromInt(1), FromInt(3))
}
