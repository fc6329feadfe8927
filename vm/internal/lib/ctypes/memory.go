package ctypes

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/codec"
)

// A block is a piece of memory. Once something has asked for its address, it lasts as long as the interpreter.
type block struct {
	bytes   []byte
	base    int        // its address, or 0
	payload core.Value // the object or the function that the address stands for
}

func (b *block) address(t *core.Thread) int {
	const first, gap = 1 << 32, 16
	if st := core.State[state](t); b.base == 0 {
		if b.base = first; len(st.blocks) > 0 {
			last := st.blocks[len(st.blocks)-1]
			b.base = roundUp(last.base+len(last.bytes)+gap, gap)
		}
		st.blocks = append(st.blocks, b)
	}
	return b.base
}

// blockAt returns the block that an address is in, and the offset there. The block is empty if it fails.
func blockAt(s *core.Script, address int) (*block, int) {
	blocks := core.State[state](s.T).blocks
	i, _ := slices.BinarySearchFunc(blocks, address, func(b *block, address int) int {
		if b.base <= address {
			return -1
		}
		return 1
	})
	switch {
	case address == 0:
		s.Raise(core.ValueError, "NULL pointer access")
	case i == 0 || address > blocks[i-1].base+len(blocks[i-1].bytes):
		s.Raise(core.ValueError, "the address %#x is not one of ctypes' objects", address)
	default:
		return blocks[i-1], address - blocks[i-1].base
	}
	return new(block), 0
}

// at returns an instance of cls that shows the memory at an address.
func at(s *core.Script, cls core.Value, address int) core.Value {
	b, offset := blockAt(s, address)
	return view(s, cls, b, offset)
}

// addressIn returns the address that a value stands for as a void pointer.
func addressIn(s *core.Script, v core.Value) int {
	d := core.As[data](v)
	switch {
	case v.IsNone():
		return 0
	case v.Bytes() != nil:
		return (&block{bytes: []byte(v.Bytes().S + "\x00")}).address(s.T)
	case v.Str() != nil:
		return (&block{bytes: append(wide(s, v), 0, 0, 0, 0)}).address(s.T)
	case d == nil:
		return int(lowBits(s, v))
	case v.Is(arrayType):
		return d.address(s.T)
	case d.item.Code != 'P' || v.Is(recordType):
		s.Raise(argumentError, "'%s' object cannot be interpreted as ctypes.c_void_p", v.TypeName())
		return 0
	}
	return d.target()
}

// from returns the memory from an address to the end of its block, or size bytes of that if size is not negative.
func from(s *core.Script, address, size int) []byte {
	b, offset := blockAt(s, address)
	if size > len(b.bytes)-offset {
		s.Raise(core.ValueError, "%d bytes at %#x reach beyond the object that is there", size, address)
	} else if size >= 0 {
		return b.bytes[offset:][:size]
	}
	return b.bytes[offset:]
}

const wideSize = 4

func wide(s *core.Script, text core.Value) []byte {
	if encoded := s.Method(text, "encode", s.T.Text("utf-32-le"), s.T.Text("surrogatepass")); encoded.Bytes() != nil {
		return []byte(encoded.Bytes().S)
	}
	return nil
}

// textOf reads characters of a size. If ends is set, it stops at a null.
func textOf(s *core.Script, memory []byte, size int, ends bool) core.Value {
	if size == 1 {
		if ends {
			memory, _, _ = bytes.Cut(memory, []byte{0})
		}
		return s.T.CopyBytes(memory)
	}
	n := 0
	for n+wideSize <= len(memory) && (!ends || binary.LittleEndian.Uint32(memory[n:]) != 0) {
		n += wideSize
	}
	return s.Check(codec.Decode(s.T, s.T.CopyBytes(memory[:n]), "utf-32-le", "surrogatepass"))
}

func textReader(sig string, size int) core.Def {
	return osconv.Func(sig, func(c *call) core.Value {
		return textOf(c.Script, from(c.Script, addressIn(c.Script, c.Args[0]), min(max(c.N(1), -1), math.MaxInt32)*size), size, c.N(1) < 0)
	})
}

// routines are the functions of C that Lib's ctypes wraps.
func routines() []core.Def {
	return []core.Def{
		textReader("string_at(ptr, size: int, /)", 1),
		textReader("wstring_at(ptr, size: int, /)", wideSize),
		osconv.Func("cast(ptr, obj, type, /)", func(c *call) core.Value { return holding(c, c.Args[2], addressIn(c.Script, c.Args[0])) }),
		osconv.Func("memmove(to, source, count: int, /)", func(c *call) core.Value {
			address := addressIn(c.Script, c.Args[0])
			to, source := from(c.Script, address, max(c.N(2), 0)), from(c.Script, addressIn(c.Script, c.Args[1]), max(c.N(2), 0))
			if c.Err == nil {
				copy(to, source)
			}
			return core.Int(address)
		}),
		osconv.Func("memset(to, byte: int, count: int, /)", func(c *call) core.Value {
			address := addressIn(c.Script, c.Args[0])
			for i, to := 0, from(c.Script, address, max(c.N(2), 0)); i < len(to) && c.Err == nil; i++ {
				to[i] = byte(c.N(1))
			}
			return core.Int(address)
		}),
	}
}

// holding returns an instance of a class of pointers that holds an address.
func holding(c *call, cls core.Value, address int) core.Value {
	if l := layoutOf(c.Script, cls); l.item.Code != 'P' || cls.AsType().IsSubtype(arrayType) {
		return c.Raise(core.TypeError, "cast() argument 2 must be a pointer type, not %s", cls)
	}
	return view(c.Script, cls, &block{bytes: binary.LittleEndian.AppendUint64(nil, uint64(address))}, 0)
}
