// Package compress is the modules _bz2 and _lzma, on which Lib's bz2 and lzma are built.
package compress

import (
	"bytes"
	"io"
	"sync"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type call = osconv.Call

// A compressor is a BZ2Compressor or an LZMACompressor.
type compressor struct {
	core.Object
	writer io.WriteCloser // nil once it is flushed
	idle   *sync.Pool     // if set, it takes the writer then
	output bytes.Buffer
	skip   int // bytes of a header that the format does without
}

// pieceSize is how much is done between two looks at the interpreter's limits.
const pieceSize = 64 << 10

func (z *compressor) compress(c *call) core.Value {
	if z.writer == nil {
		return c.Raise(core.ValueError, "Compressor has been flushed")
	}
	for data := c.Bytes(1); len(data) > 0 && c.Err == nil; c.Fail(c.T.Steps(pieceSize)) {
		n, err := z.writer.Write(data[:min(len(data), pieceSize)])
		c.Fail(osconv.Error(c.T, err))
		data = data[n:]
	}
	return z.take(c)
}

func (z *compressor) flush(c *call) core.Value {
	if z.writer == nil {
		return c.Raise(core.ValueError, "Repeated call to flush()")
	}
	c.Fail(osconv.Error(c.T, z.writer.Close()))
	if z.idle != nil {
		z.idle.Put(z.writer)
	}
	z.writer = nil
	return z.take(c)
}

func (z *compressor) take(c *call) core.Value {
	z.skip -= len(z.output.Next(z.skip))
	return c.T.CopyBytes(z.output.Next(z.output.Len()))
}

func refusePickling(c *call) core.Value {
	return c.Raise(core.TypeError, "cannot pickle '%s' object", c.Args[0].TypeName())
}

func compressorSpec(constructor core.Def) *core.Spec {
	return &core.Spec{
		Slots: core.Slots{Walk: func(w *core.Walker, self core.Value) {
			z := core.As[compressor](self)
			if w.Count(z.output.Cap()); z.writer != nil {
				w.Count(bz2Memory)
			}
		}},
		Methods: []core.Def{
			constructor,
			osconv.Method("compress(self, data, /)", (*compressor).compress),
			osconv.Method("flush(self)", (*compressor).flush),
			osconv.Func("__reduce__(self)", refusePickling),
		}}
}
