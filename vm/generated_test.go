package vm

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
)

var generated = flag.Int("generated", 12, "how many seeded programs the TestGenerated tests run")

// Each target's bytecode takes its own way through the lowerer, and tracing
// takes another, so a fault in any one shows as a difference.
func TestGeneratedProgramsAgreeAcrossTargets(t *testing.T) {
	const traced = "import sys; sys.settrace(lambda *_: None)\n"
	for seed := range *generated {
		src := generateProgram(seed)
		want := runProgram("generated.py", []byte(src), target.Default())
		if strings.Contains(want, "uncaught") {
			t.Fatalf("seed %d: %s\n%s", seed, want, src)
		}
		for _, tgt := range target.All() {
			for _, prelude := range []string{"", traced} {
				if difference := firstDifference(runProgram("generated.py", []byte(prelude+src), tgt), want); difference != "" {
					t.Fatalf("seed %d, %s: %s\n%s%s", seed, tgt, difference, prelude, src)
				}
			}
		}
	}
}

func TestGeneratedProgramsAgreeWithCPython(t *testing.T) {
	pythons := filepath.SplitList(os.Getenv("PYC_PYTHONS"))
	if len(pythons) == 0 {
		t.Skip("skipped the comparison with CPython: PYC_PYTHONS names no interpreter")
	}
	for seed := range *generated {
		src, python := generateProgram(seed), pythons[seed%len(pythons)]
		cmd := exec.Command(python, "-W", "ignore", "-")
		cmd.Stdin = strings.NewReader(src)
		want, err := cmd.Output()
		if err != nil {
			t.Fatalf("seed %d: %s: %v", seed, python, err)
		}
		if difference := firstDifference(runProgram("generated.py", []byte(src), target.Default()), string(want)); difference != "" {
			t.Fatalf("seed %d, %s: %s\n%s", seed, python, difference, src)
		}
	}
}

// generatedPrelude defines what the generated functions use. All that they do
// shows in the log, in the order that they do it.
const generatedPrelude = `import sys, warnings
warnings.simplefilter("ignore")
log = []
def note(value=0, *more, key=0):
    log.append((value, *more, key))
    return value
def names(error):  # which NameError it is depends on whether comprehensions are inlined
    return error and [type(e).__name__.replace("UnboundLocal", "Name") for e in (error, error.__context__)]
def handled():
    return names(sys.exc_info()[1])
class Box:
    def __init__(self, x): self.x = x
    def get(self, other=1): return self.x + other
    def __add__(self, other): return note(self.x) if other % 3 else NotImplemented
    def __enter__(self): return note(self.x)
    def __exit__(self, kind, error, traceback): return note(self.x % 2, names(error))
def count(n):
    try:
        for i in range(n % 3): note((yield i))
    except ValueError: note(-1)
    return n
def run(function, a, b):
    try:
        result = function(a, b)
        if hasattr(result, "send"):
            steps = result
            for i in range(40): note(steps.throw(ValueError()) if i == 3 else steps.send(i or None))
            result = steps.close() and None
    except StopIteration as stop: result = stop.value
    except Exception as error: result = names(error)
    print(function.__name__, result, log, handled())
    log.clear()
`

// A programGenerator writes functions on ints that always end.
type programGenerator struct {
	*rand.Rand
	out    strings.Builder
	yields bool
}

func generateProgram(seed int) string {
	g := &programGenerator{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	g.out.WriteString(generatedPrelude)
	for i := range 12 {
		g.yields = g.IntN(3) == 0
		fmt.Fprintf(&g.out, "def f%d(a, b):\n c, d, items, box = 1, 2, [3, 4, 5], Box(6)\n", i)
		g.block(1, false)
		fmt.Fprintf(&g.out, " return a, b, c, items, box.x\nfor a, b in (0, 1), (5, -2), (2**62, 7): run(f%d, a, b)\n", i)
	}
	return g.out.String()
}

func (g *programGenerator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// expand fills in a form: E is an expression, V a variable, T a target, O an
// operator, and P an expression that is fit for an inner scope.
func (g *programGenerator) expand(form string, depth int) string {
	var out strings.Builder
	for word := range strings.SplitSeq(form, " ") {
		switch word {
		case "E":
			word = g.expression(depth)
		case "V":
			word = g.pick("a", "b", "c", "d")
		case "P":
			word = g.expand(g.pick("V", "V + 1", "note( V )", "6 // V"), 0)
		case "T":
			word = g.expand(g.pick("V", "V", "V", "box.x", "items[ V % 3]"), 0)
		case "O":
			word = g.pick("+", "-", "&", "|", "^", "//", "%")
		case "C":
			word = g.pick("<", "<=", "==", "!=", ">", ">=")
		}
		out.WriteString(word + " ")
	}
	return strings.TrimSpace(out.String())
}

func (g *programGenerator) expression(depth int) string {
	switch {
	case depth == 0 || g.IntN(5) == 0:
		return g.expand(g.pick("V", "V", "V", "T", "0", "1", "3", "(-7)", "4611686018427387904"), 0)
	case g.yields && g.IntN(10) == 0:
		return g.expand(g.pick("((yield E ) or 0)", "(yield from count( E ))"), depth-1)
	}
	return g.expand(g.pick(
		"( E O E )", "( E O E )", "( E * E % 1000)", "( E >> 2)", "(- E )", "note( E )", "note( E , E , key= E )", "note(*[ E , E ])",
		"( E if E else E )", "( E and E )", "( E or E )", "(not E )", "( E C E )", "( E C E C E )", "( V := E )", "(box + E )",
		"( E in items)", "( E not in ( E , 1))", "(note( E ) is None)", "box.get( E )", "Box( E ).get(other= E )", "items[ E % 4]",
		"sum([ P for V in range(2) if P ])", "max( P for i in (0, 1))", "(lambda x= E : x + P )()", "len(f'{ P }{ P :3}')",
		"{1: E , 2: E }[ E % 2]",
	), depth-1)
}

func (g *programGenerator) line(indent int, form string) {
	g.out.WriteString(strings.Repeat(" ", indent) + g.expand(form, 2) + "\n")
}

func (g *programGenerator) block(indent int, inLoop bool) {
	for range 1 + g.IntN(3) {
		if indent < 5 && g.IntN(indent+1) == 0 {
			g.compound(indent, inLoop)
			continue
		}
		forms := []string{
			"T = E", "T = E", "T = T = E", "T += E", "T -= E", "T , T = E , E", "T , T , T = E , E , E", "V , *_ = E , E , E",
			"note( E , handled())", "if E : return E", "if E : raise ValueError", "if E C E : raise", "assert E",
			"if E C 0: del b", "V , V = V , V",
		}
		if inLoop {
			forms = append(forms, "if E : break", "if E : continue")
		}
		g.line(indent, g.pick(forms...))
	}
}

func (g *programGenerator) compound(indent int, inLoop bool) {
	shapes := [][]string{
		{"if E :", "elif E :", "else:"},
		{"for T in range( E % 3):", "else:"},
		{"for V , V in zip(items, ( E , E )):"},
		{"for V in [ E , E ]:"},
		{"try:", "except ArithmeticError:", "except (ValueError, NameError) as error:", "else:"},
		{"try:", "finally:"},
		{"try:", "except Exception:", "finally:"},
		{"with Box( E ) as T :"},
		{"with Box( E ), Box( E ):"},
	}
	for _, header := range shapes[g.IntN(len(shapes))] {
		g.line(indent, header)
		g.block(indent+1, inLoop || strings.HasPrefix(header, "for"))
	}
}
