package listing

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
)

// recorded returns CPython's own .pyc of testdata/sample.py.
func recorded(t testing.TB, version *target.Target) ([]byte, *File) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + version.Name + ".pyc")
	if err != nil {
		t.Fatal(err)
	}
	file, err := ReadFile(data)
	if err != nil {
		t.Fatal(err)
	}
	return data, file
}

func list(t *testing.T, c *code.Code, options Options) string {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, c, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWriteMatchesDis(t *testing.T) {
	for _, version := range target.All() {
		archive, err := txtar.ParseFile("testdata/" + version.Name + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		_, file := recorded(t, version)
		for _, want := range archive.Files {
			c, has := file.Code, func(flag string) bool { return strings.Contains(want.Name, flag) }
			if want.Name != "plain" { // the flags were recorded for the last function alone
				c = slices.Collect(c.All())[len(slices.Collect(c.All()))-1]
			}
			got := list(t, c, Options{Caches: has("C"), Offsets: has("O"), Positions: has("P"), Specialized: has("S")})
			if difference := udiff.Unified("dis", "Write", string(want.Data), got); difference != "" {
				t.Errorf("%s, %s:\n%s", version, want.Name, difference)
			}
		}
	}
}

func TestInfo(t *testing.T) {
	file := mustAssemble(t, `
		.function main(a, *, b)
		.cells a
		.line 7
			LOAD_CONST 1  @4-5
		.line 300
			RETURN_VALUE`)
	want := `Name:                      <module>
Qualified name:            <module>
Filename:                  test.pyasm
First line:                7
Argument count:            1
Positional-only arguments: 0
Kw-only arguments:         1
Number of locals:          2
Stack size:                1
Flags:                     0x3 OPTIMIZED, NEWLOCALS
Bytecode:                  4 bytes
Constants:
   0: 1
Variable names:
   0: a
   1: b
Cell variables:
   0: a
Instructions:
  7           LOAD_CONST               0 (1)

300           RETURN_VALUE
Line table (co_linetable, 5 bytes):
  bytes                offsets      source
  80 41                0-2          7:4-7:5
  e8 4a 09             2-4          line 300
Line changes (co_lnotab, 6 bytes):
  bytes    offset       line
           0            7
  02 7f    2 (+2)       134 (+127)
  00 7f    2 (+0)       261 (+127)
  00 27    2 (+0)       300 (+39)
`
	if difference := udiff.Unified("want", "got", want, list(t, file.Code, Options{Info: true})); difference != "" {
		t.Error(difference)
	}
}

// FuzzDamagedCode checks that any bytes can be listed, and that whatever text
// Format gives for them assembles to the same bytes.
func FuzzDamagedCode(f *testing.F) {
	f.Add([]byte{83, 9, 91, 200, 58, 255, 36, 0}, []byte{0xf8, 0x80}, []byte{0x80, 9, 70})
	f.Add([]byte{100, 0, 9, 7, 110, 200, 83, 0}, []byte{}, []byte{0x81, 1, 0, 0, 0x80, 1, 0, 0})
	f.Fuzz(func(t *testing.T, bytecode, lines, handlers []byte) {
		for _, version := range target.All() {
			c := &code.Code{Target: version, Bytecode: bytecode[:len(bytecode)&^1], LineTable: lines, Consts: []code.Const{code.None}, Names: []string{"a"}}
			if version.HasExceptionTable {
				c.ExceptionTable = handlers
			}
			if err := Write(io.Discard, c, Options{Caches: true, Positions: true}); err != nil {
				t.Fatal(err)
			}
			Disassemble(c).Flow()
			file, err := NewFile(c)
			if err != nil {
				continue
			}
			if _, err := Format(file); err == nil {
				data, _ := file.Bytes()
				roundTrip(t, data, file)
			}
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	_, file := recorded(b, target.Default())
	b.ReportAllocs()
	for b.Loop() {
		if err := Write(io.Discard, file.Code, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
