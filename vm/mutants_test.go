package vm

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
)

var mutants = flag.Int("mutants", 1500, "how many damaged programs TestDamagedBytecode runs")

// TestDamagedBytecode checks that bytecode with random bytes changed is refused,
// fails or runs, but never reaches outside its frame. It means most with the
// build tag "checked".
func TestDamagedBytecode(t *testing.T) {
	var modules []*code.Code
	paths, _ := filepath.Glob("testdata/language/*.py")
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, tgt := range target.All() {
			if module, err := pyc.Compile(path, src, pyc.Options{Target: tgt}); err == nil {
				modules = append(modules, module)
			}
		}
	}
	for seed := range *mutants {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		module := modules[random.IntN(len(modules))]
		all := slices.Collect(module.All())
		if fault := runMutant(damage(module, all[random.IntN(len(all))], random)); fault != "" {
			t.Errorf("seed %d, %s on %s: %s", seed, module.Filename, module.Target, fault)
		}
	}
}

// damage returns a copy of c in which the code object victim is damaged.
func damage(c, victim *code.Code, random *rand.Rand) *code.Code {
	copied := *c
	copied.Consts = slices.Clone(c.Consts)
	for i, constant := range c.Consts {
		if inner, ok := constant.(*code.Code); ok {
			copied.Consts[i] = damage(inner, victim, random)
		}
	}
	if c != victim {
		return &copied
	}
	copied.Bytecode, copied.ExceptionTable = slices.Clone(c.Bytecode), slices.Clone(c.ExceptionTable)
	instructions := c.Instructions()
	for range 1 + random.IntN(2) {
		at, other := instructions[random.IntN(len(instructions))].Offset, instructions[random.IntN(len(instructions))].Offset
		switch kind := random.IntN(5); {
		case kind == 0 && len(c.ExceptionTable) > 0:
			copied.ExceptionTable[random.IntN(len(c.ExceptionTable))] ^= 1 << random.IntN(4)
		case kind == 1:
			copied.Bytecode[at] = byte(random.IntN(180))
		case kind == 2:
			copy(copied.Bytecode[at:], c.Bytecode[other:other+code.UnitSize])
		default:
			copied.Bytecode[at+1] += byte(random.IntN(5) - 2)
		}
	}
	return &copied
}

// runMutant returns the Go fault that c causes, if that is anything but the use of a NULL.
func runMutant(c *code.Code) (fault string) {
	defer func() {
		if failure := recover(); failure != nil {
			fault = failure.(error).Error()
			stack := make([]byte, 2000)
			fault += "\n" + string(stack[:runtime.Stack(stack, false)])
		}
		if strings.Contains(fault, "nil pointer dereference") {
			fault = ""
		}
	}()
	t, err := newTestInterp(c.Target)
	if err != nil {
		return err.Error()
	}
	t.Limits = core.Limits{Steps: 50_000, Memory: 16 << 20}
	t.Sys.SetStr(core.Intern("stdout"), core.None)
	_, err = t.Exec(t.LoadCode(c), t.NewModule("__main__").Dict(t))
	if err != nil && strings.Contains(err.Error(), "internal error") || errors.As(err, new(*core.Panic)) {
		return err.Error()
	}
	return ""
}
