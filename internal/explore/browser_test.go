package explore

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/trace"
	"github.com/pyc/pyc/vm"
)

// browse opens page in headless Chromium, runs script there, and checks what it saw.
func browse(t *testing.T, page []byte, script, want string) {
	t.Helper()
	browser := findBrowser(t)
	helpers, err := os.ReadFile("testdata/drive.js")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "page.html")
	if err := os.WriteFile(path, fmt.Appendf(page, "<script>%s drive(() => {%s});</script>", helpers, script), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, browser, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--user-data-dir="+filepath.Join(folder, "profile"), "--window-size=1440,900", "--dump-dom", "file://"+path).Output()
	found := regexp.MustCompile(`<body[^>]* data-report="([^"]*)"`).FindSubmatch(dom)
	if found == nil {
		t.Fatalf("the script did not run: %v", err)
	}
	got, _ := url.PathUnescape(string(found[1]))
	want = regexp.MustCompile(`(?m)^\t+`).ReplaceAllString(strings.TrimSpace(want), "")
	if difference := udiff.Unified("want", "got", want+"\n", got+"\n"); difference != "" {
		t.Error(difference)
	}
}

func findBrowser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("Chromium is not installed")
	return ""
}

func TestStagesAreLinked(t *testing.T) {
	const program = `def outer(step):
    def inner(n):
        return "😀" and n + step
    return inner
markup = "</script><img src=x onerror='document.title=1'><!--"
type Alias = int
`
	browse(t, mustPage(t, "<b>{{data}}.py", program), `
		see(document.title, texts("h1"), document.querySelectorAll("img, b").length);
		see(texts("#source .row")[4]);

		hover(find("#source [data-token]", "+"));
		see(texts("#source .lit").join(""), lit("tokens"), lit("tree"), lit("bytecode"), $("#flow .lit").ariaLabel.trim(), lit("lines"));

		click(find("#scopes .row", "cell"));
		see(lit("source"), lit("scopes"), $("#status").textContent);
		hover(find("#source [data-token]", "def"));
		see(lit("source"));

		press("source", "Escape", "Home", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
		see(lit("tokens"), lit("tree"));
		press("bytecode", "Home", "ArrowDown", "ArrowDown", "ArrowDown");
		see(lit("bytecode"), lit("tree"));

		press("source", "[");
		see($("#targets :checked").value, $("#error").hidden, lit("bytecode"));
		find("#targets label", "3.10").click();
		see($("#error").textContent, texts("#bytecode .row").length, texts("#tokens .row")[0]);

		const paper = () => getComputedStyle($("#source")).backgroundColor;
		const light = paper();
		$("#theme").click();
		see(light, paper());
	`, `
		<b>{{data}}.py · pyc explore ; pyc <b>{{data}}.py ; 0
		5markup = "</script><img src=x onerror='document.title=1'><!--"
		n+step ; OP + ; values BinOp op=Add ; 8 BINARY_OP + 1 ; 8 BINARY_OP + ; 8–12 3:26-3:34 99 28
		step | step ; step cell used by inner, line 3 | step free bound in outer, line 1 ; step is cell: used by inner, line 3 (held)
		step | step
		NAME n ; args arg arg=n
		4 MAKE_FUNCTION 1 ; body FunctionDef name=outer
		3.12 ; true ; 1 2 LOAD_CONST <code outer> 1 | 4 MAKE_FUNCTION 0 1 | 6 STORE_NAME outer 0
		<b>{{data}}.py:6:6: SyntaxError: invalid syntax ; 0 ; NAME def
		rgb(255, 255, 255) ; rgb(21, 26, 34)
	`)
}

func TestStepper(t *testing.T) {
	src := []byte("def adder(n):\n    return lambda x: x + n\nprint('</script>', adder(1)(2))\n")
	page, err := Page("adder.py", src, pyc.Options{Target: target.Default()}, func(module *code.Code) *trace.Recording {
		return trace.Record(vm.Command{}, module, src)
	})
	if err != nil {
		t.Fatal(err)
	}
	browse(t, page, `
		press("stepper", "End");
		see(texts("#stepper small"), texts("#stepper pre"));
		for (let i = 0; i < 6; i++) $("#back").click();
		see(texts("#stepper small"), lit("bytecode"), texts("#source .lit").join(""), $("#stepper pre").textContent === "");
		see(texts(".object h4").join(" | "), document.querySelectorAll(".diagram .arrow").length);
		see(texts(".current div").join(" | "));
		press("stepper", "ArrowRight");
		see(texts(".current .changed"));
	`, `
		the program ended with status 0 ; </script> 3
		Python 3.13, before LOAD_DEREF n ; 6 LOAD_DEREF n 2 ; n ; true
		frame 1: module | frame 3: lambda | function 1: adder | function 2: lambda | cell 1 | code adder | code lambda ; 6
		runs function 2 | x 2 | n cell 1 | stack 1 2
		stack 2 1
	`)
}

func TestLongFunction(t *testing.T) {
	var program strings.Builder
	program.WriteString("def f(x):\n    if not x: return\n")
	for i := range 1000 {
		fmt.Fprintf(&program, "    elif x == %d: return x\n", i)
	}
	browse(t, mustPage(t, "long.py", program.String()), `
		press("source", "End", ...Array(3).fill("ArrowRight"));
		see($("#flow .lit").ariaLabel.trim().replace(/^\d+ /, ""), document.querySelectorAll("main *").length < 3000);
		click(find("#scopes .row", "parameter"));
		see($("#flow .lit").ariaLabel.trim());
	`, `
		COMPARE_OP bool(==) ; true
		2 LOAD_FAST x
	`)
}

func TestLongFile(t *testing.T) {
	var program strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&program, "def f%d(a):\n    if a:\n        return a * %[1]d\n", i)
	}
	browse(t, mustPage(t, "long.py", program.String()), `
		press("source", "End");
		see(texts("#source .cursor"), lit("bytecode"), texts("#flow small"), document.querySelectorAll("main *").length < 3000);
	`, `
		3000 return a * 999 ; 24 RETURN_VALUE 0 ; f999, line 2998, stack size 2 ; true
	`)
}
