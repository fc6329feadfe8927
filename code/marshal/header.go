package marshal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/pyc/pyc/code/target"
)

// HeaderSize is the length of the header that precedes a .pyc's code object.
const HeaderSize = 16

// An Invalidation says how Python tells whether a .pyc is current. Its value
// is the header's flags word.
type Invalidation uint32

// The invalidation modes of PEP 552.
const (
	Timestamp     Invalidation = 0
	UncheckedHash Invalidation = 1
	CheckedHash   Invalidation = 3

	knownFlags = CheckedHash
)

// ParseInvalidation is the inverse of [Invalidation.String].
func ParseInvalidation(name string) (Invalidation, error) {
	for _, mode := range []Invalidation{Timestamp, UncheckedHash, CheckedHash} {
		if mode.String() == name {
			return mode, nil
		}
	}
	return 0, fmt.Errorf("unknown invalidation mode %q: use timestamp, checked-hash or unchecked-hash", name)
}

// String returns compileall's name for the mode.
func (m Invalidation) String() string {
	switch m {
	case CheckedHash:
		return "checked-hash"
	case UncheckedHash:
		return "unchecked-hash"
	default:
		return "timestamp"
	}
}

// Hashed reports whether the header holds the source's hash.
func (m Invalidation) Hashed() bool { return m&UncheckedHash != 0 }

// A Header ties a .pyc to a version of Python and to its source.
type Header struct {
	Target       *target.Target
	Invalidation Invalidation
	ModTime      uint32 // unless hashed: the source's, in seconds since 1970, modulo 2³²
	Size         uint32 // unless hashed: the source's, modulo 2³²
	Hash         uint64 // if hashed: see [SourceHash]
}

// IsPyc reports whether data starts as a .pyc of some version of Python does.
// Source text cannot, since it holds no NUL.
func IsPyc(data []byte) bool {
	return len(data) > 4 && data[2] == '\r' && data[3] == '\n' && bytes.IndexByte(data[4:min(len(data), HeaderSize)], 0) >= 0
}

// ReadHeader decodes the start of a .pyc.
func ReadHeader(data []byte) (Header, error) {
	if len(data) < 4 || data[2] != '\r' || data[3] != '\n' {
		return Header{}, errors.New("not a .pyc file: bad magic number")
	}
	t, err := target.ByMagic(binary.LittleEndian.Uint16(data))
	if err != nil {
		return Header{}, fmt.Errorf("unsupported .pyc file: %w", err)
	}
	if len(data) < HeaderSize {
		return Header{}, errors.New("the .pyc file ends inside its header")
	}
	h := Header{Target: t, Invalidation: Invalidation(binary.LittleEndian.Uint32(data[4:]))}
	switch {
	case h.Invalidation&^knownFlags != 0:
		return Header{}, fmt.Errorf("invalid flags %#x in the .pyc header", uint32(h.Invalidation))
	case h.Invalidation.Hashed():
		h.Hash = binary.LittleEndian.Uint64(data[8:])
	default:
		h.ModTime, h.Size = binary.LittleEndian.Uint32(data[8:]), binary.LittleEndian.Uint32(data[12:])
	}
	return h, nil
}

// Append appends the header's bytes to dst.
func (h Header) Append(dst []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(dst, magicWord(h.Target))
	dst = binary.LittleEndian.AppendUint32(dst, uint32(h.Invalidation))
	if h.Invalidation.Hashed() {
		return binary.LittleEndian.AppendUint64(dst, h.Hash)
	}
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, h.ModTime), h.Size)
}

func magicWord(t *target.Target) uint32 { return uint32(t.Magic) | '\r'<<16 | '\n'<<24 }

// SourceHash returns importlib.util.source_hash(src) as a little-endian
// number: SipHash, keyed by the target's magic number.
func SourceHash(t *target.Target, src []byte) uint64 {
	key := uint64(magicWord(t))
	v0, v1, v2, v3 := key^0x736f6d6570736575, uint64(0x646f72616e646f6d), key^0x6c7967656e657261, uint64(0x7465646279746573)
	var last [8]byte
	whole := len(src) &^ 7
	copy(last[:], src[whole:])
	last[7] = byte(len(src))
	for _, words := range [][]byte{src[:whole], last[:]} {
		for ; len(words) >= 8; words = words[8:] {
			word := binary.LittleEndian.Uint64(words)
			v3 ^= word
			for range t.HashRounds {
				v0, v1, v2, v3 = sipRound(v0, v1, v2, v3)
			}
			v0 ^= word
		}
	}
	v2 ^= 0xff
	for range t.HashFinalRounds {
		v0, v1, v2, v3 = sipRound(v0, v1, v2, v3)
	}
	return v0 ^ v1 ^ v2 ^ v3
}

func sipRound(v0, v1, v2, v3 uint64) (_, _, _, _ uint64) {
	v0 += v1
	v2 += v3
	v1 = bits.RotateLeft64(v1, 13) ^ v0
	v3 = bits.RotateLeft64(v3, 16) ^ v2
	v2 += v1
	v0 = bits.RotateLeft64(v0, 32) + v3
	return v0, bits.RotateLeft64(v1, 17) ^ v2, bits.RotateLeft64(v2, 32), bits.RotateLeft64(v3, 21) ^ v0
}
