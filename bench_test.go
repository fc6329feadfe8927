package pyc_test

import (
	"flag"
	"io/fs"
	"os"
	"path"
	"testing"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
)

var sourceFolder = flag.String("sources", "testdata/cases/valid", "the folder that BenchmarkCompile compiles")

// BenchmarkCompile does what a worker of pyc build does between reading and writing.
func BenchmarkCompile(b *testing.B) {
	sources, size := readSources(b, os.DirFS(*sourceFolder))
	for _, version := range target.All() {
		b.Run(version.Name, func(b *testing.B) {
			var compiler pyc.Compiler
			var writer marshal.Writer
			var stream []byte
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				for _, src := range sources {
					c, err := compiler.Compile("f.py", src, pyc.Options{Target: version, BorrowSource: true, Transient: true})
					if err != nil {
						continue // Older targets refuse a few.
					}
					if stream, err = writer.Append(stream[:0], c); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

func readSources(b *testing.B, tree fs.FS) (sources [][]byte, size int64) {
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".py" {
			return err
		}
		src, err := fs.ReadFile(tree, name)
		sources, size = append(sources, src), size+int64(len(src))
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return sources, size
}
