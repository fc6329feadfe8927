package libm

import (
	"bufio"
	"compress/gzip"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

var (
	unary = map[string]func(float64) float64{
		"exp": Exp, "log": Log, "log2": Log2, "gamma": Gamma,
		"sin": Sin, "cos": Cos, "tan": Tan, "asin": Asin, "acos": Acos, "atan": Atan,
	}
	binary = map[string]func(x, y float64) float64{
		"power": Pow, "atan2": Atan2, "hypot": func(x, y float64) float64 { return Hypot(x, y) },
	}
)

func TestCorrectlyRounded(t *testing.T) {
	file, err := os.Open("testdata/exact.txt.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	reader, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(reader); lines.Scan(); {
		fields := strings.Fields(lines.Text())
		number := func(i int) float64 {
			f, _ := strconv.ParseFloat(fields[i], 64)
			return f
		}
		var got float64
		if f, ok := unary[fields[0]]; ok {
			got = f(number(2))
		} else {
			got = binary[fields[0]](number(2), number(3))
		}
		if got != number(1) {
			t.Errorf("%s%v = %v, want %s", fields[0], fields[2:], got, fields[1])
		}
		if sin, cos := SinCos(number(2)); fields[0] == "sin" && sin != got || fields[0] == "cos" && cos != got {
			t.Errorf("SinCos%v = %v, %v, want a %s of %v", fields[2:], sin, cos, fields[0], got)
		}
	}
}

func TestPowEdges(t *testing.T) {
	for _, test := range [][3]float64{
		{10, 22, 1e22},
		{10, 23, 1.0000000000000001e23}, // a tie
		{-2, 3, -8},
		{2, -1074, 5e-324},
		{2, -1076, 0},
		{2, 1023, 0x1p1023},
		{2, 1024, math.Inf(1)},
		{-1, 1e300, 1},
		{81, 0.25, 3},
	} {
		if got := Pow(test[0], test[1]); got != test[2] {
			t.Errorf("Pow(%v, %v) = %v, want %v", test[0], test[1], got, test[2])
		}
	}
}

// TestIdentities holds glibc's results, none of which is the correctly rounded one.
func TestIdentities(t *testing.T) {
	for name, test := range map[string][2]float64{
		"sinh":  {Sinh(2), 3.626860407847019},
		"cosh":  {Cosh(710), 1.1169973830808557e+308},
		"acosh": {Acosh(2), 1.3169578969248166},
	} {
		if test[0] != test[1] {
			t.Errorf("%s gave %v, want %v", name, test[0], test[1])
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, name := range []string{"exp", "log", "sin", "atan"} {
		f := unary[name]
		b.Run(name, func(b *testing.B) {
			for x := 0.1; b.Loop(); x += 1e-7 {
				f(x)
			}
		})
	}
	b.Run("pow", func(b *testing.B) {
		for x := 0.1; b.Loop(); x += 1e-7 {
			Pow(x, -1.5)
		}
	})
}
