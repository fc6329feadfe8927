package compress

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/dsnet/compress/bzip2"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

var setup = core.Once{Func: func() {
	defineBz2()
	defineLzma()
}}

var (
	bz2CompressorType   = core.Plan("_bz2.BZ2Compressor", core.Struct[compressor], &core.ObjectType, 0)
	bz2DecompressorType = core.Plan("_bz2.BZ2Decompressor", core.Struct[decompressor], &core.ObjectType, 0)
)

// BZ2 defines the _bz2 module.
func BZ2() *core.ModuleDef {
	return &core.ModuleDef{Name: "_bz2", Setup: setup.Do, Types: []*core.Type{bz2CompressorType, bz2DecompressorType}}
}

// bz2Memory is about what the tables for the largest block take.
const bz2Memory = 16 << 20

// openBZ2 refuses a wrong first byte at once, as Python needs in order to pass over one that follows a stream.
func openBZ2(source *pump) (io.Reader, error) {
	if first, err := source.peek(); err != nil || first != 'B' {
		return nil, cmp.Or(err, errors.New("no bzip2 stream"))
	}
	return bzip2.NewReader(source, nil)
}

// endsBZ2 looks for the trailer: a mark of 48 bits and a checksum of 32, then up to 7 bits of padding.
func endsBZ2(read []byte) bool {
	const mark, size = 0x177245385090, 11
	if len(read) < size {
		return false
	}
	bits := binary.BigEndian.Uint64(read[len(read)-size:]) >> 8
	for padding := range 8 {
		if bits>>padding&(1<<48-1) == mark {
			return true
		}
	}
	return false
}

func newBZ2Compressor(c *call) core.Value {
	if c.N(1) < 1 || c.N(1) > 9 {
		return c.Raise(core.ValueError, "compresslevel must be between 1 and 9")
	}
	if !c.Reserve(bz2Memory, 1) {
		return core.None
	}
	z := core.New[compressor](c.T, bz2CompressorType)
	z.idle = &idleBZ2Writers[c.N(1)-1]
	writer, isReused := z.idle.Get().(*bzip2.Writer)
	var err error
	if isReused {
		err = writer.Reset(&z.output)
	} else {
		writer, err = bzip2.NewWriter(&z.output, &bzip2.WriterConfig{Level: c.N(1)})
	}
	z.writer = writer
	return c.Check(z.Value(), osconv.Error(c.T, err))
}

// idleBZ2Writers keeps writers by level, since making one costs more than compressing a small input.
var idleBZ2Writers [bzip2.BestCompression]sync.Pool

func defineBz2() {
	bz2CompressorType.Define(compressorSpec(osconv.Func("__new__(cls, compresslevel: int = 9, /)", newBZ2Compressor)))
	bz2DecompressorType.Define(decompressorSpec(osconv.Func("__new__(cls)", func(c *call) core.Value {
		c.Reserve(bz2Memory, 1)
		return newDecompressor(c, format{
			open:    openBZ2,
			isEnd:   endsBZ2,
			failure: func(error) error { return core.OSError.Errorf("Invalid data stream") },
		})
	})))
}
