package code

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
)

// python prints items as testdata/record.py does.
func python[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.NewReplacer(":-1", ":None", "-1,", "None,", ",-1", ",None", "true", "True", "false", "False").Replace(strings.Join(texts, " "))
}

func TestDecodersMatchCPython(t *testing.T) {
	for _, version := range target.All() {
		t.Run(version.Name, func(t *testing.T) {
			var want map[string]string
			data, err := os.ReadFile("testdata/tables-" + version.Name + ".json")
			if err == nil {
				err = json.Unmarshal(data, &want)
			}
			if err != nil {
				t.Fatal(err)
			}
			field := func(name string) []byte {
				b, _ := hex.DecodeString(want[name])
				return b
			}
			c := &Code{Target: version, FirstLine: 1, Bytecode: field("Bytecode"), LineTable: field("LineTable"), ExceptionTable: field("ExceptionTable")}
			got := map[string]string{
				"Lines": python(c.Lines(), func(r LineRange) string { return fmt.Sprintf("%d-%d:%d", r.Start, r.End, r.Line) }),
				"Handlers": python(c.Handlers(), func(h Handler) string {
					return fmt.Sprintf("%d,%d,%d,%d,%t", h.Start, h.End, h.Target, h.Depth, h.Lasti)
				}),
				"Instructions": python(c.Instructions(), func(in Instruction) string {
					return fmt.Sprintf("%d:%s:%d:%d", in.Offset, in.Op, in.Arg, in.Target)
				}),
			}
			if want["Lnotab"] != "" {
				got["Lnotab"] = hex.EncodeToString(c.Lnotab())
			}
			if version.HasColumns {
				var spans []string
				for _, s := range c.Positions() {
					spans = append(spans, strings.ReplaceAll(fmt.Sprintf("%d,%d,%d,%d", s.Line, s.EndLine, s.Col, s.EndCol), "-1", "None"))
				}
				got["Positions"] = strings.Join(spans, " ")
			}
			for name, text := range got {
				if text != want[name] {
					t.Errorf("%s:\n got %s\nwant %s", name, text, want[name])
				}
			}
			for _, r := range c.Lines() {
				if first, last := c.LineAt(r.Start), c.LineAt(r.End-UnitSize); first != r.Line || last != r.Line {
					t.Errorf("LineAt gives %d and %d in %v", first, last, r)
				}
			}
		})
	}
}

func FuzzDecoders(f *testing.F) {
	f.Add([]byte{144, 255, 144, 255, 144, 255, 144, 255, 110, 255, 144})
	f.Add([]byte{0xf7, 0x7f, 0x7f, 0x7f, 0x7f, 0x7f, 0x7f, 0x3f, 1, 1, 1, 0xf0})
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, version := range target.All() {
			c := &Code{Target: version, Bytecode: data, LineTable: data, ExceptionTable: data}
			if got := len(c.Positions()); got != len(data)/UnitSize {
				t.Errorf("%d positions for %d bytes", got, len(data))
			}
			for _, in := range c.Instructions() {
				if in.Arg < 0 || in.Start > in.Offset || in.Offset >= len(data) {
					t.Errorf("instruction %+v", in)
				}
			}
			for _, h := range c.Handlers() {
				if h.Start < 0 || h.End < h.Start || h.Target < 0 || h.Depth < 0 {
					t.Errorf("handler %+v", h)
				}
			}
		}
	})
}

func TestRepr(t *testing.T) {
	for want, value := range map[string]Const{
		"(None, Ellipsis, True)":          Tuple{None, Ellipsis, Bool(true)},
		"(-0.0,)":                         Tuple{Float(math.Copysign(0, -1))},
		"(1+2j)":                          Complex(1 + 2i),
		`("it's\n", b'\xff')`:             Tuple{Str("it's\n"), Bytes("\xff")},
		"frozenset({8, 1})":               FrozenSet{Int(1), Int(8)},
		"frozenset()":                     FrozenSet{},
		"slice(1, None, None)":            Slice{Int(1), None, None},
		"18446744073709551616":            NewInt(new(big.Int).Lsh(big.NewInt(1), 64)),
		"0x1" + strings.Repeat("0", 4000): NewInt(new(big.Int).Lsh(big.NewInt(1), 16000)),
		`<code object é\x1b, file "\udc80", line 3>`: &Code{Name: "é\x1b", Filename: "\xed\xb2\x80", FirstLine: 3},
	} {
		if got := Repr(value, target.Default()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
