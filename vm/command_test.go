package vm

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

func ExampleCommand() {
	command := Command{Code: "import sys; print(sys.argv[1:], input()); sys.exit(3)", Args: []string{"a"}}
	command.Stdin, command.Stdout = strings.NewReader("typed\n"), os.Stdout
	fmt.Println(command.Run())
	// Output:
	// ['a'] typed
	// 3
}

// benchmarkProgram times a loop body. The program's N is the number of turns.
func benchmarkProgram(b *testing.B, program string) {
	b.Helper()
	b.Chdir(b.TempDir())
	b.ReportAllocs()
	code := fmt.Sprintf("import io, os\nN = %d\ndef main():\n    %s\nmain()", b.N, strings.ReplaceAll(program, "\n", "\n    "))
	if status := (&Command{Code: code, Stdout: io.Discard, IgnoreEnvironment: true}).Run(); status != 0 {
		b.Fatalf("exit status %d", status)
	}
}

func BenchmarkStreams(b *testing.B) {
	const lines = "open('f', 'w').write('a line of text\\n' * N)\n"
	for _, test := range []struct{ name, program string }{
		{"print", "for i in range(N): print(i, 'abc')"},
		{"write", "f = open('f', 'w')\nfor i in range(N): f.write('a line of text\\n')"},
		{"lines", lines + "for line in open('f'): pass"},
		{"binary lines", lines + "for line in open('f', 'rb'): pass"},
		{"StringIO", "f = io.StringIO()\nfor i in range(N): f.write('é\\n')\nf.seek(0)\nfor line in f: pass"},
		{"BytesIO", "f = io.BytesIO()\nfor i in range(N): f.write(b'abcd')\nf.seek(0)\nwhile f.read(4): pass"},
		{"open", "open('f', 'w').write('text')\nfor i in range(N):\n    with open('f') as f: f.read()"},
		{"exists", "for i in range(N): os.path.exists(os.path.join('.', '.'))"},
	} {
		b.Run(test.name, func(b *testing.B) { benchmarkProgram(b, test.program) })
	}
}

func BenchmarkStartUp(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		(&Command{Code: "print(1)", Stdout: io.Discard}).Run()
	}
}
