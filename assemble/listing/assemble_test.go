package listing

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

func mustAssemble(t *testing.T, text string) *File {
	t.Helper()
	file, err := Assemble("test.pyasm", []byte(text), target.Default())
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return file
}

func roundTrip(t *testing.T, data []byte, file *File) string {
	t.Helper()
	text, err := Format(file)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := mustAssemble(t, string(text)).Bytes(); err != nil || !bytes.Equal(again, data) {
		t.Errorf("the bytes differ (%v) after:\n%s", err, text)
	}
	return string(text)
}

func TestRoundTrip(t *testing.T) {
	for _, version := range target.All() {
		data, file := recorded(t, version)
		text := roundTrip(t, data, file)
		for _, override := range []string{".linetable", ".exceptiontable"} {
			if strings.Contains(text, override) {
				t.Errorf("%s: the text needs %s", version, override)
			}
		}
	}
}

// TestStoredText holds text as the first release printed it. Every release must
// assemble it to the same code.
func TestStoredText(t *testing.T) {
	for _, version := range target.All() {
		text, err := os.ReadFile("testdata/" + version.Name + ".pyasm")
		if err != nil {
			t.Fatal(err)
		}
		want, _ := recorded(t, version)
		if got, err := mustAssemble(t, string(text)).Bytes(); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: the bytes differ (%v)", version, err)
		}
	}
}

func TestWorksOutTheRest(t *testing.T) {
	c := mustAssemble(t, "\ufeff"+strings.ReplaceAll(`# saved on Windows
		.code main
			LOAD_CONST code(f)
			RETURN_VALUE
		.function f(a)
			LOAD_GLOBAL print, null
		.try failed
			LOAD_FAST a
			POP_JUMP_IF_TRUE far
			`+strings.Repeat("nop\n", 300)+`
		far: LOAD_CONST 1
			STORE_FAST b
		.endtry
			RETURN_CONST 1.0
		failed:
			RETURN_CONST 1`, "\n", "\r\n")).Code
	f := slices.Collect(c.All())[1]
	instructions := f.Instructions()
	jump, handler := instructions[2], instructions[len(instructions)-1]
	for name, pair := range map[string][2]any{
		"name":     {c.Name + " " + f.Name + " " + f.Qualname, "<module> f f"},
		"consts":   {Reprs(f), []string{"1", "1.0"}},
		"varnames": {f.Varnames(), []string{"a", "b"}},
		"stack":    {f.StackSize, 3},
		"line":     {f.LineAt(0), 6},
		"prefix":   {jump.Offset - jump.Start, code.UnitSize},
		"jump":     {jump.Target, instructions[303].Start},
		"handlers": {f.Handlers(), []code.Handler{{Start: 10, End: instructions[305].Start, Target: handler.Start, Depth: 2}}},
	} {
		if got, want := fmt.Sprint(pair[0]), fmt.Sprint(pair[1]); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestConstantsKeepTheirSpelling(t *testing.T) {
	for _, spelled := range []string{
		"-0.0", "1e+22", "-18446744073709551616", "2j", "-0j", "complex(-0.0, 1.5)", "complex(0.0, float('inf'))",
		"float('-nan')", "floatbits(0x7ff8000000000001)", `'\ud800é\x00"'`, `b"'\xff"`, "()", "((),)", "{2, 1}", "{}",
		"slice(None, 1, True)", "Ellipsis",
	} {
		c := mustAssemble(t, ".code main\nRETURN_CONST "+spelled).Code
		if got := (speller{target: c.Target}).constant(c.Consts[0]); got != spelled {
			t.Errorf("%s comes back as %s", spelled, got)
		}
	}
}

func TestMistakes(t *testing.T) {
	const head = ".code m\n"
	for text, want := range map[string]string{
		"":                                     "1:1 there is no code",
		"NOP":                                  "1:1 this belongs in a code object",
		".python 3.9":                          "1:9 unsupported Python version",
		head + ".python 3.10":                  "2:1 .python must come before",
		head:                                   "1:7 m has no instructions",
		head + "  DUP_TOP":                     "2:3 Python 3.13 has no instruction DUP_TOP; it is in 3.10",
		head + "EXTENDED_ARG 1":                "2:1 leave out EXTENDED_ARG",
		head + "LOAD_CONST":                    "2:1 LOAD_CONST needs a constant",
		head + "POP_TOP 1":                     "2:9 POP_TOP takes no operand",
		head + "LOAD_CONST x":                  "2:12 expected a constant",
		head + "LOAD_CONST 1, 2":               "2:15 too many operands",
		head + "LOAD_CONST 1 2":                `2:14 unexpected "2"`,
		head + "LOAD_CONST $":                  "2:12 unexpected character '$'",
		head + "LOAD_CONST 'a":                 "2:12 unterminated string",
		head + `LOAD_CONST '\q'`:               "2:12 bad escape",
		head + "LOAD_CONST code(m)":            "2:17 m would contain itself",
		head + "LOAD_CONST code(g)":            "2:17 no .code or .function is called g",
		head + "LOAD_FAST x":                   "2:11 x is not a variable",
		head + "LOAD_DEREF x":                  "2:12 x is not a cell",
		head + "LOAD_GLOBAL x, method":         "2:16 expected one of: null",
		head + "COMPARE_OP <>":                 "2:12 expected one of: < <=",
		head + "JUMP_FORWARD x":                "2:14 m has no label x",
		head + "x: JUMP_FORWARD x":             "2:17 JUMP_FORWARD only jumps ahead",
		head + "x: NOP\nx: NOP":                "3:1 the label x is already on line 2",
		head + "NOP":                           "2:1 control runs past the last instruction",
		head + "POP_TOP":                       "2:1 POP_TOP takes more values than the 0 on the stack",
		head + "x: PUSH_NULL\nJUMP_BACKWARD x": "3:1 this path reaches PUSH_NULL with stack depth 1, and another with 0",
		head + ".try x\nx: RETURN_CONST 1":     "2:1 this .try has no .endtry",
		head + ".stacksize 0\nLOAD_CONST 1\nRETURN_VALUE": "2:12 the stack reaches depth 1",
		head + ".endtry":                                "2:1 no .try is open",
		head + ".lines 1":                               "2:1 unknown directive .lines",
		head + "RETURN_CONST 1\n.code m":                "3:7 m is already defined",
		head + "RETURN_CONST 1\n.code g":                "3:7 nothing uses g",
		".function f(**k, a)":                           "1:18 no parameter can follow **",
		head + "LOAD_CONST " + strings.Repeat("(", 1e5): "2:2012 constants nest more than 2000 deep",
	} {
		_, err := Assemble("test.pyasm", []byte(text), target.Default())
		e, ok := errors.AsType[*source.Error](err)
		if !ok || !strings.HasPrefix(fmt.Sprintf("%d:%d %s", e.Line, e.Offset, e.Message), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestRepeatsAreBounded(t *testing.T) {
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, ".code c%d\nRETURN_CONST (code(c%d), code(c%[2]d))\n", i, i+1)
	}
	_, err := Assemble("", []byte(text.String()+".code c40\nRETURN_CONST 1"), target.Default())
	if err == nil || !strings.Contains(err.Error(), "counting repeats") {
		t.Errorf("got %v", err)
	}
}

func TestFlow(t *testing.T) {
	flow := Disassemble(mustAssemble(t, `
		.code main
			LOAD_NAME items
			GET_ITER
		loop: FOR_ITER done
		.try failed, depth(0), lasti
			STORE_NAME item
		.endtry
			JUMP_BACKWARD loop
			NOP
		done: END_FOR
			POP_TOP
			RETURN_CONST None
		failed: RERAISE 1`).Code).Flow()
	var got []string
	for _, block := range flow.Blocks {
		got = append(got, fmt.Sprint(flow.Rows[block.First].Op, " ", flow.Depths[block.First], block.Edges))
	}
	want := []string{
		"LOAD_NAME 0 [{next 1}]", "FOR_ITER 1 [{next 2} {jump 5}]", "STORE_NAME 2 [{next 3} {exception 6}]",
		"JUMP_BACKWARD 1 [{jump 1}]", "NOP -1 [{next 5}]", "END_FOR 2 []", "RERAISE 2 []",
	}
	if !slices.Equal(got, want) || flow.MaxDepth != 2 {
		t.Errorf("got %q with depth %d", got, flow.MaxDepth)
	}
}

func FuzzAssemble(f *testing.F) {
	f.Add(".function f(a, *b)\nx: LOAD_FAST a @1-2\n.try x\nRETURN_CONST (1, {2j})\n.endtry\n.marshal 1, copy")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Assemble("", []byte(text), target.Default())
		if _, placed := errors.AsType[*source.Error](err); err != nil && !placed {
			t.Errorf("an error with no position: %v", err)
		}
		if err == nil {
			_, _ = file.Bytes() // it may refuse, but not panic
		}
	})
}
