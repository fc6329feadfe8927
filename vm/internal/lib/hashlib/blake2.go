package hashlib

import (
	"encoding/binary"
	"hash"

	"github.com/pyc/pyc/vm/internal/core"
)

// BLAKE2, as RFC 7693 gives it. golang.org/x/crypto has it too, but without the
// salt, the personalization and the tree parameters that Python takes.

// A word is uint64 for BLAKE2b and uint32 for BLAKE2s. All their sizes are in proportion to it.
type word interface{ uint32 | uint64 }

func wordSize[W word]() int {
	if uint64(^W(0))>>32 == 0 {
		return 4
	}
	return 8
}

type blakeOptions struct {
	size, fanout, depth, nodeDepth, innerSize int
	leafSize, nodeOffset                      uint64
	key, salt, person                         []byte
	isLastNode                                bool
}

type blake[W word] struct {
	chain    [8]W
	count    uint64 // of the bytes that were compressed
	block    [128]byte
	buffered int
	options  blakeOptions
}

// blakeIV is that of SHA-512. BLAKE2s takes the top halves.
var blakeIV = [8]uint64{
	0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
	0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
}

// schedule gives the order of the message's words in each round.
var schedule = [10][16]uint8{
	{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
	{14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
	{11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
	{7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
	{9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
	{2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
	{12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
	{13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
	{6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
	{10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
}

func initialWord[W word](i int) W { return W(blakeIV[i] >> (64 - 8*wordSize[W]())) }

func wordAt[W word](data []byte, i int) W {
	if wordSize[W]() == 4 {
		return W(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return W(binary.LittleEndian.Uint64(data[8*i:]))
}

// offsetSize is the number of bytes for node_offset.
func offsetSize[W word]() int { return 4 + wordSize[W]()/2 }

func startBlake[W word](o blakeOptions) *blake[W] {
	b := &blake[W]{options: o}
	b.Reset()
	return b
}

func (b *blake[W]) Reset() {
	o, size := &b.options, wordSize[W]()
	header := [64]byte{byte(o.size), byte(len(o.key)), byte(o.fanout), byte(o.depth)}
	binary.LittleEndian.PutUint32(header[4:], uint32(o.leafSize))
	binary.LittleEndian.PutUint64(header[8:], o.nodeOffset)
	copy(header[8+offsetSize[W]():], []byte{byte(o.nodeDepth), byte(o.innerSize)})
	copy(header[4*size:], o.salt)
	copy(header[6*size:], o.person)
	for i := range b.chain {
		b.chain[i] = initialWord[W](i) ^ wordAt[W](header[:], i)
	}
	b.count, b.block, b.buffered = 0, [128]byte{}, 0
	if copy(b.block[:], o.key) > 0 {
		b.buffered = b.BlockSize()
	}
}

func (b *blake[W]) Size() int      { return b.options.size }
func (b *blake[W]) BlockSize() int { return 16 * wordSize[W]() }

func (b *blake[W]) Clone() (hash.Cloner, error) {
	twin := *b
	return &twin, nil
}

// Write holds back the last block, which Sum must mark.
func (b *blake[W]) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if b.buffered == b.BlockSize() {
			b.compress(false)
		}
		n := copy(b.block[b.buffered:b.BlockSize()], rest)
		b.buffered, rest = b.buffered+n, rest[n:]
	}
	return len(data), nil
}

func (b *blake[W]) Sum(dst []byte) []byte {
	last, size := *b, wordSize[W]()
	clear(last.block[last.buffered:])
	last.compress(true)
	for i := range b.Size() {
		dst = append(dst, byte(last.chain[i/size]>>(8*(i%size))))
	}
	return dst
}

// stir is half of the function G. It rotates by m and n bits.
func stir[W word](a, b, c, d, x W, m, n, width uint) (_, _, _, _ W) {
	a += b + x
	d = (d^a)>>m | (d^a)<<(width-m)
	c += d
	return a, (b^c)>>n | (b^c)<<(width-n), c, d
}

func (b *blake[W]) compress(isFinal bool) {
	var m [16]W
	for i := range m {
		m[i] = wordAt[W](b.block[:], i)
	}
	b.count, b.buffered = b.count+uint64(b.buffered), 0
	var v [16]W
	for i, w := range b.chain {
		v[i], v[8+i] = w, initialWord[W](i)
	}
	v[12] ^= W(b.count)
	v[13] ^= W(b.count >> (8 * wordSize[W]()))
	if isFinal {
		v[14] = ^v[14]
		if b.options.isLastNode {
			v[15] = ^v[15]
		}
	}
	// These are constants in each instance of the function, and stir is inlined.
	width := uint(8 * wordSize[W]())
	r1, r2, r3, r4 := width/2, width*3/8, width/4, uint(63)
	if width == 32 {
		r4 = 7
	}
	for round := range 8 + wordSize[W]()/2 {
		s := &schedule[round%len(schedule)]
		v[0], v[4], v[8], v[12] = stir(v[0], v[4], v[8], v[12], m[s[0]&15], r1, r2, width)
		v[0], v[4], v[8], v[12] = stir(v[0], v[4], v[8], v[12], m[s[1]&15], r3, r4, width)
		v[1], v[5], v[9], v[13] = stir(v[1], v[5], v[9], v[13], m[s[2]&15], r1, r2, width)
		v[1], v[5], v[9], v[13] = stir(v[1], v[5], v[9], v[13], m[s[3]&15], r3, r4, width)
		v[2], v[6], v[10], v[14] = stir(v[2], v[6], v[10], v[14], m[s[4]&15], r1, r2, width)
		v[2], v[6], v[10], v[14] = stir(v[2], v[6], v[10], v[14], m[s[5]&15], r3, r4, width)
		v[3], v[7], v[11], v[15] = stir(v[3], v[7], v[11], v[15], m[s[6]&15], r1, r2, width)
		v[3], v[7], v[11], v[15] = stir(v[3], v[7], v[11], v[15], m[s[7]&15], r3, r4, width)
		v[0], v[5], v[10], v[15] = stir(v[0], v[5], v[10], v[15], m[s[8]&15], r1, r2, width)
		v[0], v[5], v[10], v[15] = stir(v[0], v[5], v[10], v[15], m[s[9]&15], r3, r4, width)
		v[1], v[6], v[11], v[12] = stir(v[1], v[6], v[11], v[12], m[s[10]&15], r1, r2, width)
		v[1], v[6], v[11], v[12] = stir(v[1], v[6], v[11], v[12], m[s[11]&15], r3, r4, width)
		v[2], v[7], v[8], v[13] = stir(v[2], v[7], v[8], v[13], m[s[12]&15], r1, r2, width)
		v[2], v[7], v[8], v[13] = stir(v[2], v[7], v[8], v[13], m[s[13]&15], r3, r4, width)
		v[3], v[4], v[9], v[14] = stir(v[3], v[4], v[9], v[14], m[s[14]&15], r1, r2, width)
		v[3], v[4], v[9], v[14] = stir(v[3], v[4], v[9], v[14], m[s[15]&15], r3, r4, width)
	}
	for i := range b.chain {
		b.chain[i] ^= v[i] ^ v[8+i]
	}
}

// blakeSpec defines the Python type for one of the two.
func blakeSpec[W word](name string) *core.Spec {
	size := wordSize[W]()
	create := core.Scripted(func(s *core.Script, args []core.Value) core.Value {
		within := func(name string, v core.Value, least, most int, unit string) int {
			if v.Int() < least || v.Int() > most {
				s.Raise(core.ValueError, "%s must be between %d and %d%s", name, least, most, unit)
			}
			return v.Int()
		}
		short := func(name string, v core.Value, most int) []byte {
			data := s.Buffer(v)
			if len(data) > most {
				s.Raise(core.ValueError, "maximum %s length is %d bytes", name, most)
			}
			return append([]byte(nil), data...)
		}
		unsigned := func(name string, v core.Value, bytes int) uint64 {
			n := s.Index(v).BigInt()
			if n.Sign() < 0 {
				s.Raise(core.ValueError, "value must be positive")
			} else if n.BitLen() > 8*bytes {
				s.Raise(core.OverflowError, "%s is too large", name)
			}
			return n.Uint64()
		}
		options := blakeOptions{
			size: within("digest_size", args[2].Or(core.Int(8*size)), 1, 8*size, " bytes"),
			key:  short("key", args[3], 8*size), salt: short("salt", args[4], 2*size), person: short("person", args[5], 2*size),
			fanout: within("fanout", args[6], 0, 255, ""), depth: within("depth", args[7], 1, 255, ""),
			leafSize: unsigned("leaf_size", args[8], 4), nodeOffset: unsigned("node_offset", args[9], offsetSize[W]()),
			nodeDepth: within("node_depth", args[10], 0, 255, ""), innerSize: within("inner_size", args[11], 0, 8*size, ""),
			isLastNode: args[12].Bool(),
		}
		if s.Err != nil {
			return core.None
		}
		return s.Check(begin(s.T, name, startBlake[W](options), args[1].Or(args[14])))
	})
	return &core.Spec{
		Methods: []core.Def{{
			Sig: "__new__(cls, data=?, *, digest_size: int = ?, key=b'', salt=b'', person=b'', fanout: int = 1, depth: int = 1, " +
				"leaf_size=0, node_offset=0, node_depth: int = 0, inner_size: int = 0, last_node: bool = False, usedforsecurity=True, string=?)",
			Fn: create,
		}},
		Attrs: func(dict *core.Dict) {
			for i, limit := range [...]string{"SALT_SIZE", "PERSON_SIZE", "MAX_KEY_SIZE", "MAX_DIGEST_SIZE"} {
				dict.SetStr(core.Intern(limit), core.Int([...]int{2, 2, 8, 8}[i]*size))
			}
		},
	}
}
