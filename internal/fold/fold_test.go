package fold_test

import (
	"compress/gzip"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/fold"
)

// spell writes a result as testdata/record.py does.
func spell(x code.Const, ok bool) string {
	if !ok {
		return "-"
	}
	switch x := x.(type) {
	case code.NoneType:
		return "None"
	case code.EllipsisType:
		return "Ellipsis"
	case code.Bool:
		return map[code.Bool]string{false: "False", true: "True"}[x]
	case code.Float:
		return fmt.Sprintf("f%016x", math.Float64bits(float64(x)))
	case code.Complex:
		return fmt.Sprintf("c%016x%016x", math.Float64bits(real(x)), math.Float64bits(imag(x)))
	case code.Str:
		return fmt.Sprintf("s%x", x)
	case code.Bytes:
		return fmt.Sprintf("b%x", x)
	case code.Tuple:
		var items strings.Builder
		for _, item := range x {
			items.WriteString(spell(item, true) + ",")
		}
		return "(" + items.String() + ")"
	}
	return fmt.Sprint(x)
}

// parse reads one spelled constant from the start of s.
func parse(s string) (x code.Const, rest string) {
	if s[0] == '(' {
		items := code.Tuple{}
		for rest = s[1:]; rest[0] != ')'; rest = rest[1:] {
			x, rest = parse(rest)
			items = append(items, x)
		}
		return items, rest[1:]
	}
	word, _, _ := strings.Cut(s, ",")
	return parseWord(word), s[len(word):]
}

func parseWord(word string) code.Const {
	float := func(digits string) float64 {
		bits, _ := strconv.ParseUint(digits, 16, 64)
		return math.Float64frombits(bits)
	}
	data, _ := hex.DecodeString(word[1:])
	switch word[0] {
	case 'N':
		return code.None
	case 'E':
		return code.Ellipsis
	case 'T', 'F':
		return code.Bool(word == "True")
	case 'f':
		return code.Float(float(word[1:]))
	case 'c':
		return code.Complex(complex(float(word[1:17]), float(word[17:])))
	case 's':
		return code.Str(data)
	case 'b':
		return code.Bytes(data)
	}
	n, _ := new(big.Int).SetString(word, 10)
	return code.NewInt(n)
}

func constant(s string) code.Const {
	x, _ := parse(s)
	return x
}

func recorded(t *testing.T, version string) []string {
	packed, err := os.ReadFile("testdata/" + version + ".txt.gz")
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(strings.NewReader(string(packed)))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(data), "\n")
}

var unsignedNaNs = strings.NewReplacer("fff8000000000000", "7ff8000000000000")

func TestAgainstCPython(t *testing.T) {
	for _, version := range target.All() {
		t.Run(version.Name, func(t *testing.T) {
			lines := recorded(t, version.Name)
			operands := strings.Fields(lines[0])
			checkLine := func(name string, operation func(y code.Const) (code.Const, bool)) {
				lines = lines[1:]
				for i, want := range strings.Fields(lines[0]) {
					got := spell(operation(constant(operands[i])))
					if strings.HasPrefix(name, fmt.Sprint("binary ", fold.Power)) && want[0] == 'c' {
						// Here NaNs of both signs meet, and the C compiler's choice of registers decides.
						got, want = unsignedNaNs.Replace(got), unsignedNaNs.Replace(want)
					}
					if got != want {
						t.Errorf("%.60s %.40s = %.40s, want %.40s", name, operands[i], got, want)
					}
				}
			}
			for op := range fold.Negative + 1 {
				checkLine(fmt.Sprint("unary ", op), func(x code.Const) (code.Const, bool) { return fold.Unary(version, op, x) })
			}
			for op := range fold.Xor + 1 {
				for _, x := range operands {
					checkLine(fmt.Sprint("binary ", op, " ", x), func(y code.Const) (code.Const, bool) {
						return fold.Binary(version, op, constant(x), y)
					})
				}
			}
			for _, x := range operands {
				checkLine("subscript "+x, func(y code.Const) (code.Const, bool) { return fold.Subscript(version, constant(x), y) })
			}
		})
	}
}

func TestSlices(t *testing.T) {
	for _, test := range []struct{ x, bounds, want string }{
		{"(1,2,3,)", "(1,None,None,)", "(2,3,)"},
		{"(1,2,3,)", "(None,None,-2,)", "(3,1,)"},
		{"(1,2,3,)", "(-100000000000000000000,True,None,)", "(1,)"},
		{"(1,2,3,)", "(None,None,-9223372036854775808,)", "(3,)"},
		{"(1,2,3,)", "(None,None,0,)", "-"},
		{"(1,2,3,)", "(s,None,None,)", "-"},
		{"s61eda080c3a9", "(None,None,-1,)", "sc3a9eda08061"},
		{"b010203", "(5,1,None,)", "b"},
	} {
		bounds := constant(test.bounds).(code.Tuple)
		slice := code.Slice{Start: bounds[0], Stop: bounds[1], Step: bounds[2]}
		if got := spell(fold.Subscript(target.Default(), constant(test.x), slice)); got != test.want {
			t.Errorf("%s[%s] = %s, want %s", test.x, test.bounds, got, test.want)
		}
	}
}

func TestSet(t *testing.T) {
	const nan, zero, minusZero, one = "f7ff8000000000000", "0000000000000000", "8000000000000000", "3ff0000000000000"
	for items, want := range map[string]string{
		"(True,1,f" + one + ",c" + one + zero + ",2,)":     "(True,2,)",
		"(f" + minusZero + ",0,False,None,None,)":          "(f" + minusZero + ",None,)",
		"(c" + zero + one + ",c" + minusZero + one + ",)":  "(c" + zero + one + ",)",
		"(18446744073709551616,f43f0000000000000,)":        "(18446744073709551616,)",
		"(s61,b61,s61,(1,s,),(True,s,),((1,),s,),(1,b,),)": "(s61,b61,(1,s,),((1,),s,),(1,b,),)",
		"(" + nan + "," + nan + ",)":                       "(" + nan + "," + nan + ",)",
	} {
		if got := spell(code.Tuple(fold.Set(constant(items).(code.Tuple))), true); got != want {
			t.Errorf("Set%s = %s, want %s", items, got, want)
		}
	}
}

func TestJoiningStopsShortOfHugeValues(t *testing.T) {
	half := code.Str(strings.Repeat("a", 600_000))
	if _, ok := fold.Binary(target.Default(), fold.Add, half, half); ok {
		t.Error("built a string of over a megabyte")
	}
}
