package lower_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/lower"
)

func function(t *testing.T, tgt *target.Target, src string) *code.Code {
	t.Helper()
	module, err := pyc.Compile("test.py", []byte(src), pyc.Options{Target: tgt})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(module.All())[1]
}

func TestFastProgramsAreTheSameOnEveryTarget(t *testing.T) {
	cases := map[string][]lower.Op{
		"def f(a, b): c = a + b; return c":                    {lower.Add, lower.Return},
		"def f(a, i, x): a[i] += x; return a":                 {lower.GetItem, lower.Add, lower.SetItem, lower.Return},
		"def f(a, x): a.v[0] += x; return a":                  {lower.LoadAttr, lower.GetItemInt, lower.Add, lower.LoadInt, lower.SetItem, lower.Return},
		"def f(a, x): a.b.c += x; return a":                   {lower.LoadAttr, lower.LoadAttr, lower.Add, lower.StoreAttr, lower.Return},
		"def f(a, i): return a[i:i:i]":                        {lower.GetSlice, lower.Return},
		"def f(a): a.x -= 1; return a":                        {lower.LoadAttr, lower.SubInt, lower.StoreAttr, lower.Return},
		"def f(a, b):\n if a < b: return a\n return b":        {lower.JumpCompare, lower.Return, lower.Return},
		"def f(a):\n for x, y in a: pass\n return a":          {lower.GetIter, lower.ForIter, lower.UnpackPair, lower.LoopFor, lower.Return},
		"def f(a):\n if a: b = a\n return b":                  {lower.JumpIf, lower.Move, lower.CheckBound, lower.Return},
		"def f(a, b):\n if not a in b: return a\n return b\n": {lower.JumpContains, lower.Return, lower.Return},
	}
	for src, want := range cases {
		for _, tgt := range target.All() {
			program, err := lower.Lower(function(t, tgt, src), lower.Fast)
			if err != nil {
				t.Fatal(err)
			}
			var got []lower.Op
			for _, in := range program.Instrs {
				if in.Op != lower.Clear { // of an iterator's second slot
					got = append(got, in.Op)
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: %q: got %v, want %v", tgt, src, got, want)
			}
		}
	}
}

func TestUnsoundCodeIsRefused(t *testing.T) {
	type instruction struct {
		op  op.Op
		arg byte
	}
	none, done := instruction{op.LoadConst, 0}, instruction{op.ReturnValue, 0}
	cases := map[string][]instruction{
		"no instructions":          {},
		"runs off the end":         {none},
		"the stack has 0 items":    {done},
		"no constant 9":            {{op.LoadConst, 9}, done},
		"no local 1":               {{op.LoadFast, 1}, done},
		"no name 0":                {{op.LoadName, 0}, done},
		"not the start":            {{op.JumpForward, 99}, none, done},
		"stack depths":             {none, none, {op.PopJumpIfTrue, 1}, none, done},
		"must not be zero":         {none, {op.Swap, 0}, done},
		"yield outside":            {none, {op.YieldValue, 0}, done},
		"argument 99 is out of":    {none, none, {op.BinaryOp, 99}, done},
		"there are not 2 free":     {{op.CopyFreeVars, 2}, none, done},
		"no comparison 7":          {none, none, {op.CompareOp, 0xe0}, done},
		"do not allow a generator": {{op.ReturnGenerator, 0}, done},
	}
	tgt := target.Default()
	for reason, instructions := range cases {
		c := &code.Code{Target: tgt, Consts: []code.Const{code.None}, Locals: []code.Local{{Name: "x", Kind: code.Fast}}}
		for _, in := range instructions {
			info := tgt.Info(in.op)
			c.Bytecode = append(append(c.Bytecode, info.Opcode, in.arg), make([]byte, int(info.Caches)*code.UnitSize)...)
		}
		if _, err := lower.Lower(c, lower.Fast); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got error %v, want one with %q", err, reason)
		}
	}
}

// A frame can switch programs only if they agree on its size, and on where it can wait.
func TestModesAgree(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/language/*.py")
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, tgt := range target.All() {
			if module, err := pyc.Compile(path, src, pyc.Options{Target: tgt}); err == nil {
				for c := range module.All() {
					checkModes(t, c)
				}
			}
		}
	}
}

func checkModes(t *testing.T, c *code.Code) {
	t.Helper()
	fast, err := lower.Lower(c, lower.Fast)
	if err != nil {
		t.Fatalf("%s: %s: %v", c.Target, c.Name, err)
	}
	plain, err := lower.Lower(c, lower.Plain)
	if err != nil || plain.Registers != fast.Registers || plain.AttrSites != fast.AttrSites || plain.CallSites != fast.CallSites {
		t.Fatalf("%s: %s: the modes differ: %v", c.Target, c.Name, err)
	}
	for i, in := range fast.Instrs {
		if in.Op.Suspends() && plain.Counterpart(fast, i) < 0 {
			t.Errorf("%s: %s: instruction %d has no counterpart", c.Target, c.Name, i)
		}
	}
}
