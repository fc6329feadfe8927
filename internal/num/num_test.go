package num

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

// edgyInt favours values near the powers of two, where overflow begins.
func edgyInt(r *rand.Rand) int64 {
	if r.IntN(2) == 0 {
		return int64(r.Uint64()) >> r.IntN(64)
	}
	return (int64(r.IntN(3))-1)<<r.IntN(64) + int64(r.IntN(3)) - 1
}

func TestSmallArithmeticAgreesWithBig(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		x, y, n := edgyInt(r), edgyInt(r), r.Int64N(70)
		a, b := big.NewInt(x), big.NewInt(y)
		check := func(name string, f func(x, y int64) (int64, bool), y int64, want *big.Int) {
			if got, ok := f(x, y); ok != want.IsInt64() || ok && got != want.Int64() {
				t.Fatalf("%s(%d, %d) = %d, %v, want %v", name, x, y, got, ok, want)
			}
		}
		check("Add", Add, y, new(big.Int).Add(a, b))
		check("Sub", Sub, y, new(big.Int).Sub(a, b))
		check("Mul", Mul, y, new(big.Int).Mul(a, b))
		check("Shl", Shl, n, new(big.Int).Lsh(a, uint(n)))
		check("IntPow", IntPow, n, new(big.Int).Exp(a, big.NewInt(n), nil))
		if HashInt(x) != HashBig(a) || HashFloat(float64(x)) != HashBig(FloatToBig(float64(x))) {
			t.Fatalf("equal numbers near %d hash differently", x)
		}
		if f := float64(x + y%3); CompareIntFloat(x, f) != CompareBigFloat(a, f) {
			t.Fatalf("CompareIntFloat(%d, %v) is wrong", x, f)
		}
		if y == 0 {
			continue
		}
		q, rest, huge := new(big.Int), new(big.Int), new(big.Int).Lsh(a, uint(n))
		BigDivMod(q, rest, huge, b)
		if BigModSmall(huge, y) != rest.Int64() || LowBits(huge) != uint64(x)<<n {
			t.Fatalf("BigModSmall or LowBits is wrong for %v and %d", huge, y)
		}
		if y > 0 && PowMod(x, n, y) != new(big.Int).Exp(a, big.NewInt(n), b).Int64() {
			t.Fatalf("PowMod(%d, %d, %d) is wrong", x, n, y)
		}
		BigDivMod(q, rest, a, b)
		check("FloorDiv", FloorDiv, y, q)
		check("Mod", func(x, y int64) (int64, bool) { return Mod(x, y), true }, y, rest)
		if want, _ := new(big.Rat).SetFrac(a, b).Float64(); TrueDiv(x, y) != want {
			t.Fatalf("TrueDiv(%d, %d) = %v, want %v", x, y, TrueDiv(x, y), want)
		}
		if f, g := float64(x)/7, float64(y)/10; Fmod(f, g) != math.Mod(f, g) {
			t.Fatalf("Fmod(%v, %v) = %v", f, g, Fmod(f, g))
		}
	}
}

func TestHashes(t *testing.T) {
	for name, test := range map[string][2]int64{
		"-1":     {HashInt(-1), -2},
		"0.1":    {HashFloat(0.1), 230584300921369408},
		"-inf":   {HashFloat(math.Inf(-1)), -314159},
		"1+2j":   {HashComplex(1 + 2i), 2000007},
		"()":     {TupleHashSeed.Sum(0), 5740354900026072187},
		"(1, 2)": {TupleHashSeed.Add(1).Add(2).Sum(2), -3550055125485641917},
	} {
		if test[0] != test[1] {
			t.Errorf("hash(%s) = %d, want %d", name, test[0], test[1])
		}
	}
}

func TestParseInt(t *testing.T) {
	long := strings.Repeat("1234567890", 430)
	for _, test := range []struct {
		text string
		base int
		want string
	}{
		{"1_000", 0, "1000"}, {"0x_fF", 0, "255"}, {"-0b11", 2, "-3"}, {"0b1", 16, "177"}, {"0_0", 0, "0"},
		{"017", 10, "17"}, {"-9223372036854775808", 0, "-9223372036854775808"}, {"+z", 36, "35"}, {long, 0, long},
		{"017", 0, ""}, {"1__0", 0, ""}, {"_1", 10, ""}, {"1_", 10, ""}, {"0x", 0, ""}, {"0x__1", 0, ""}, {"-", 0, ""},
	} {
		small, large, err := ParseInt(test.text, test.base, MaxDigits)
		got := fmt.Sprint(small)
		if errors.Is(err, ErrSyntax) {
			got = ""
		} else if large != nil {
			got = large.String()
		}
		if got != test.want {
			t.Errorf("ParseInt(%.30q, %d) = %.30q, want %.30q", test.text, test.base, got, test.want)
		}
	}
	if _, _, err := ParseInt(long+"1", 10, MaxDigits); !errors.As(err, new(*DigitLimitError)) {
		t.Errorf("4301 digits gave %v", err)
	}
}

func TestParseAndPrint(t *testing.T) {
	for text, want := range map[string]string{
		"1_0.5": "10.5", "1e22": "1e+22", "1e15": "1000000000000000.0", ".0001": "0.0001", "1.E-5": "1e-05",
		"-0": "-0.0", "1e999": "inf", "-Infinity": "-inf", "+nan": "nan",
		"1" + strings.Repeat("0", 900) + "e-900": "1.0", "." + strings.Repeat("0", 20000) + "25e20001": "2.5",
		"9007199254740993." + strings.Repeat("0", 900) + "1": "9007199254740994.0", strings.Repeat("0", 900): "0.0",
		"1_.0": "", "0x1p0": "", "1e": "", ".": "", "": "",
	} {
		if f, ok := ParseFloat(text); ok != (want != "") || ok && FloatRepr(f) != want {
			t.Errorf("float(%q) = %s, %v, want %q", text, FloatRepr(f), ok, want)
		}
	}
	for text, want := range map[string]string{
		"1": "(1+0j)", "j": "1j", "-J": "-1j", "1e3-j": "(1000-1j)", "-0+nanj": "(-0+nanj)", "1+2": "", "1j+1": "", "": "",
	} {
		if z, ok := ParseComplex(text); ok != (want != "") || ok && ComplexRepr(z) != want {
			t.Errorf("complex(%q) = %s, %v, want %q", text, ComplexRepr(z), ok, want)
		}
	}
}

func TestShortQuotientAgreesWithDivision(t *testing.T) {
	r, settled := rand.New(rand.NewPCG(5, 6)), 0
	for range 20000 {
		y := new(big.Int).Lsh(big.NewInt(edgyInt(r)|1), r.UintN(200))
		y.Add(y, big.NewInt(2*(edgyInt(r)/2)))
		x := new(big.Int).Mul(y, big.NewInt(edgyInt(r)>>r.IntN(40)))
		x.Add(x, new(big.Int).Lsh(big.NewInt(edgyInt(r)), r.UintN(200)))
		if y.Sign() == 0 {
			continue
		}
		var want, rest big.Int
		BigDivMod(&want, &rest, x, y)
		if got, ok := ShortQuotient(x, y); ok {
			if settled++; want.Cmp(big.NewInt(got)) != 0 {
				t.Fatalf("%v // %v = %d, want %v", x, y, got, &want)
			}
		}
	}
	if settled < 1000 {
		t.Errorf("only %d quotients were settled", settled)
	}
}

func TestLargeIntsPrintAndParseAsInMathBig(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		x := big.NewInt(r.Int64N(3))
		for range r.IntN(12) {
			x.Add(x.Lsh(x, r.UintN(80)), new(big.Int).SetUint64(Magnitude(edgyInt(r))))
		}
		for _, base := range []int{2, 8, 10, 16} {
			if got := string(AppendMagnitude([]byte("+"), x, base)); got != "+"+x.Text(base) {
				t.Fatalf("%v in base %d is %s", x, base, got)
			}
		}
		if base := 2 + r.IntN(35); parseDigits(new(big.Int), x.Text(base), base).Cmp(x) != 0 {
			t.Fatalf("%v does not read back in base %d", x, base)
		}
	}
}

func TestUint128DivMod(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() Uint128 {
		x, _ := Uint128{random.Uint64() | -random.Uint64N(2), random.Uint64()}.Shr(Uint128{Low: random.Uint64N(128)})
		return x
	}
	exact := func(x Uint128) *big.Int { return new(big.Int).SetBits([]big.Word{big.Word(x.Low), big.Word(x.High)}) }
	for range 20_000 {
		x, y := draw(), draw()
		y.Low |= 1
		q, r := x.DivMod(y)
		if wantQ, wantR := new(big.Int).QuoRem(exact(x), exact(y), new(big.Int)); exact(q).Cmp(wantQ) != 0 || exact(r).Cmp(wantR) != 0 {
			t.Fatalf("%v.DivMod(%v) = %v, %v", x, y, q, r)
		}
	}
}
