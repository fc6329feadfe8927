// Package zlib is the zlib module.
//
// It compresses with Go's compress/flate, so its output is valid but is not
// byte for byte that of the C library.
package zlib

import (
	"github.com/pyc/pyc/internal/inflate"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/binascii"
)

var setup = core.Once{Func: func() {
	defineCompress()
	defineDecompress()
}}

var errorType = core.PlanException("zlib.error", &core.ExceptionType)

// version is that of the C library whose behaviour the module has.
const version = "1.3.1"

// The modes of flush, and the strategies that matter here.
const (
	noFlush     = 0
	fullFlush   = 3
	finish      = 4
	lastMode    = 6
	huffmanOnly = 2
	fixed       = 4
	deflated    = 8
)

// Module defines the zlib module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "zlib",
		Setup: setup.Do,
		Doc:   "Compression in the DEFLATE, zlib and gzip formats.",
		Types: []*core.Type{errorType, bufferedType},
		Funcs: []core.Def{
			{Sig: "adler32(data, value=1, /)", Fn: binascii.Checksum(inflate.Adler32), Doc: "Carry an Adler-32 checksum over some data."},
			{Sig: "crc32(data, value=0, /)", Fn: binascii.Checksum(inflate.Gzip.Checksum), Doc: "Carry a CRC-32 over some data."},
			{Sig: "compress(data, /, level: int = -1, wbits: int = 15)", Fn: compress, Doc: "Return the data compressed."},
			{Sig: "decompress(data, /, wbits: int = 15, bufsize: int = 16384)", Fn: decompress, Doc: "Return the data that was compressed."},
			{
				Sig: "compressobj(level: int = -1, method: int = 8, wbits: int = 15, memLevel: int = 8, strategy: int = 0, zdict=?)",
				Fn:  newCompressor, Doc: "Return an object that compresses a piece at a time.",
			},
			{
				Sig: "decompressobj(wbits: int = 15, zdict=?)", Doc: "Return an object that decompresses a piece at a time.",
				Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
					return newDecompressor(t, decompressorType, args)
				},
			},
		},
		Init: func(t *core.Thread, m *core.Module) error {
			values := map[string]core.Value{"ZLIB_VERSION": t.Text(version), "ZLIB_RUNTIME_VERSION": t.Text(version), "__version__": t.Text("1.0")}
			for name, n := range map[string]int{
				"DEFLATED": deflated, "DEF_BUF_SIZE": 16384, "DEF_MEM_LEVEL": 8, "MAX_WBITS": inflate.MaxWindowBits,
				"Z_DEFAULT_COMPRESSION": -1, "Z_NO_COMPRESSION": 0, "Z_BEST_SPEED": 1, "Z_BEST_COMPRESSION": 9,
				"Z_DEFAULT_STRATEGY": 0, "Z_FILTERED": 1, "Z_HUFFMAN_ONLY": huffmanOnly, "Z_RLE": 3, "Z_FIXED": fixed,
				"Z_NO_FLUSH": noFlush, "Z_PARTIAL_FLUSH": 1, "Z_SYNC_FLUSH": 2, "Z_FULL_FLUSH": fullFlush, "Z_FINISH": finish,
				"Z_BLOCK": 5, "Z_TREES": lastMode,
			} {
				values[name] = core.Int(n)
			}
			m.SetAll(t, values)
			return nil
		},
	}
}

// splitWindowBits reads wbits, whose range tells the format. Zero leaves the size to the header.
func splitWindowBits(wbits int) (format inflate.Format, windowBits int, ok bool) {
	format, windowBits = inflate.Zlib+inflate.Format(wbits>>4), wbits&15
	if wbits < 0 {
		format, windowBits = inflate.Bare, -wbits
	}
	return format, windowBits, wbits < 48 && (windowBits == 0 || windowBits >= 8 && windowBits <= inflate.MaxWindowBits)
}

// copyMethods defines copy, and what the copy module calls.
func copyMethods(clone core.Func) []core.Def {
	return []core.Def{
		{Sig: "copy(self)", Fn: clone, Doc: "Return an object in the same state."},
		{Sig: "__copy__(self)", Fn: clone},
		{Sig: "__deepcopy__(self, memo, /)", Fn: clone},
	}
}
