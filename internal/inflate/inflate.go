// Package inflate decompresses DEFLATE (RFC 1951), bare or in a zlib or gzip wrapper.
//
// Go's compress/flate pulls its input from a reader and cannot be paused or
// copied. Python's zlib is pushed its input, a piece at a time, and must say
// exactly how much of it was used. A [Stream] decodes in small units (a header, a
// symbol), and puts a unit back if the input ends inside it.
package inflate

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// A DataError is a fault in the compressed data, in zlib's words.
type DataError string

func (e DataError) Error() string { return string(e) }

// The errors of a stream that was compressed with a dictionary.
var (
	ErrNoDictionary    = errors.New("a dictionary is needed")
	ErrWrongDictionary = errors.New("the dictionary is not the one that was used")
)

// errShort says that the input ended inside a unit.
var errShort = errors.New("more input is needed")

// A Format is the wrapper around the compressed data.
type Format uint8

// The formats.
const (
	Bare Format = iota
	Zlib
	Gzip
	ZlibOrGzip
)

// MaxWindowBits is the logarithm of the furthest that a match can reach back.
const MaxWindowBits = 15

type stage uint8

const (
	atHeader stage = iota
	atBlock
	inStored
	inCompressed
	atTrailer
	atEnd
)

// A Stream is the state of one decompression.
type Stream struct {
	Format     Format
	WindowBits int    // the most that a zlib header may ask for
	Dictionary []byte // may be nil

	stage   stage
	failure error
	held    []byte // input from the start of a unit that was cut short
	skip    uint   // the bits of its first byte that were used before it
	window  []byte // the latest output, and then that of the present call
	summed  int    // how much of window is in sum
	sum     uint32
	size    uint32

	isLast         bool // the block is
	codes          *blockCodes
	left, distance int // of a stored block, or of a match that did not fit
}

// Done reports whether the end of the stream was reached.
func (s *Stream) Done() bool { return s.stage == atEnd }

// Clone returns a stream in the same state.
func (s *Stream) Clone() *Stream {
	twin := *s
	twin.held, twin.window = slices.Clone(s.held), slices.Clone(s.window)
	return &twin
}

// Inflate decodes input until it runs out, the stream ends or there are limit
// bytes of output. The output is valid until the next call. rest is the end of
// input that was not used; it is empty if more input is needed.
func (s *Stream) Inflate(input []byte, limit int) (output, rest []byte, err error) {
	const windowSize = 1 << MaxWindowBits
	if extra := len(s.window) - windowSize; extra > windowSize {
		s.window = s.window[:copy(s.window, s.window[extra:])]
	}
	all := input
	if len(s.held) > 0 {
		all = slices.Concat(s.held, input)
	}
	const usualRatio = 4
	s.window = slices.Grow(s.window, min(limit, usualRatio*len(all)))
	r := bitReader{input: all}
	r.read(s.skip)
	start := -1 // of the output, which a dictionary goes before
	for err = s.failure; err == nil && s.stage != atEnd; {
		if s.stage != atHeader && start < 0 {
			start, s.summed = len(s.window), len(s.window)
		}
		var isFull bool
		if isFull, err = s.step(&r, start+min(limit, math.MaxInt32)); isFull {
			break
		}
	}
	if start >= 0 {
		s.updateSum()
		output = s.window[start:]
	}
	if err != nil && !errors.Is(err, errShort) {
		s.failure = err
		return output, nil, err
	}

	// Bytes that came in an earlier call, or that are partly used, cannot be given back.
	unused := len(r.input) + (r.count+7)/8
	returned := min(len(r.input)+r.count/8, len(input))
	if err != nil {
		returned = 0
	}
	s.held, s.skip = slices.Clone(all[len(all)-unused:len(all)-returned]), uint(-r.count&7)
	return output, input[len(input)-returned:], nil
}

// step decodes a unit, or a run of them, while the window is shorter than end.
func (s *Stream) step(r *bitReader, end int) (isFull bool, err error) {
	switch s.stage {
	case inStored:
		return s.copyStored(r, end)
	case inCompressed:
		return s.decodeBlock(r, end)
	}
	before, stage := *r, s.stage
	switch s.stage {
	case atHeader:
		err = s.readHeader(r)
	case atBlock:
		err = s.readBlockHeader(r)
	default:
		err = s.readTrailer(r)
	}
	if r.ranOut() {
		*r, s.stage, err = before, stage, errShort
	}
	return false, err
}

func (s *Stream) endBlock() {
	if s.stage = atBlock; s.isLast {
		s.stage = atTrailer
	}
}

func (s *Stream) readBlockHeader(r *bitReader) (err error) {
	s.isLast, s.stage, s.left = r.read(1) == 1, inCompressed, 0
	switch r.read(2) {
	case 0:
		r.read(uint(r.count & 7))
		if s.stage, s.left = inStored, r.read(16); r.read(16) != s.left^0xffff {
			err = DataError("invalid stored block lengths")
		}
	case 1:
		s.codes = fixedCodes.Get()
	case 2:
		s.codes, err = readCodes(r)
	default:
		err = DataError("invalid block type")
	}
	return err
}

const endOfBlock = 256

func readCodes(r *bitReader) (*blockCodes, error) {
	literals, distances, given := 257+r.read(5), 1+r.read(5), 4+r.read(4)
	if literals > 286 || distances > 30 {
		return nil, DataError("too many length or distance symbols")
	}
	order := [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	var lengthBits [len(order)]uint8
	for _, symbol := range order[:given] {
		lengthBits[symbol] = uint8(r.read(3))
	}
	var lengthCode code
	if !lengthCode.build(lengthBits[:]) {
		return nil, DataError("invalid code lengths set")
	}
	lengths := make([]uint8, 0, 320)
	for len(lengths) < literals+distances && !r.ranOut() {
		length, times := r.readSymbol(&lengthCode), 1
		switch {
		case length == 16 && len(lengths) > 0:
			length, times = int(lengths[len(lengths)-1]), 3+r.read(2)
		case length == 17:
			length, times = 0, 3+r.read(3)
		case length == 18:
			length, times = 0, 11+r.read(7)
		}
		if length > maxCodeBits || len(lengths)+times > literals+distances {
			return nil, DataError("invalid bit length repeat")
		}
		for range times {
			lengths = append(lengths, uint8(length))
		}
	}
	if r.ranOut() {
		return nil, errShort
	}
	switch codes := new(blockCodes); {
	case lengths[endOfBlock] == 0:
		return nil, DataError("invalid code -- missing end-of-block")
	case !codes.literals.build(lengths[:literals]):
		return nil, DataError("invalid literal/lengths set")
	case !codes.distances.build(lengths[literals:]):
		return nil, DataError("invalid distances set")
	default:
		return codes, nil
	}
}

func (s *Stream) copyStored(r *bitReader, end int) (isFull bool, err error) {
	for ; r.count > 0 && s.left > 0 && len(s.window) < end; s.left-- {
		s.window = append(s.window, byte(r.take(8)))
	}
	n := min(s.left, end-len(s.window), len(r.input))
	s.window, r.input, s.left = append(s.window, r.input[:n]...), r.input[n:], s.left-n
	switch {
	case s.left == 0:
		s.endBlock()
	case len(s.window) == end:
		return true, nil
	default:
		return false, errShort
	}
	return false, nil
}

// appendMatch repeats output that is a distance back. The two may overlap.
func appendMatch(out []byte, distance, length int) []byte {
	if n := len(out); distance >= 16 && length <= 16 && cap(out)-n >= 16 { // most are, and this is two moves
		*(*[16]byte)(out[n : n+16]) = [16]byte(out[n-distance:])
		return out[:n+length]
	}
	for from, end := len(out)-distance, len(out)+length; len(out) < end; {
		out = append(out, out[from:min(len(out), from+end-len(out))]...)
	}
	return out
}

// span returns the first number that a symbol stands for, and how many more bits
// choose among them. Each group of 1<<groupBits symbols has one bit more than the last.
func span(symbol int, groupBits uint) (base int, extra uint) {
	if symbol < 2<<groupBits {
		return symbol, 0
	}
	extra = uint(symbol>>groupBits - 1)
	return (1<<groupBits | symbol&(1<<groupBits-1)) << (extra & 63), extra
}

func (s *Stream) decodeBlock(reader *bitReader, end int) (isFull bool, err error) {
	r, out, codes := *reader, s.window, s.codes
	for {
		if s.left > 0 {
			n := min(s.left, end-len(out))
			if out, s.left = appendMatch(out, s.distance, n), s.left-n; s.left > 0 {
				isFull = true
				break
			}
		}
		// A literal or a match takes at most 48 bits.
		if len(r.input) >= 8 {
			whole := (63 - r.count) / 8
			r.bits |= binary.LittleEndian.Uint64(r.input) & (1<<(uint(8*whole)&63) - 1) << (uint(r.count) & 63)
			r.input, r.count = r.input[whole:], r.count+8*whole
		} else {
			r.refill()
		}
		bits, count := r.bits, r.count
		symbol, size := codes.literals.decode(bits)
		r.take(size)
		if symbol < endOfBlock && !r.ranOut() && len(out) < end {
			out = append(out, byte(symbol))
			continue
		}
		if symbol > endOfBlock {
			err = s.readMatch(&r, symbol, len(out))
		}
		if isFull = symbol < endOfBlock && len(out) == end; isFull || r.ranOut() {
			if r.bits, r.count, s.left = bits, count, 0; !isFull {
				err = errShort
			}
			break
		}
		if symbol == endOfBlock {
			s.endBlock()
		}
		if symbol == endOfBlock || err != nil {
			break
		}
	}
	*reader, s.window = r, out
	return isFull, err
}

// readMatch reads the rest of a match, after so much output.
func (s *Stream) readMatch(r *bitReader, symbol, available int) error {
	const longest, lastDistance = 285, 29
	switch base, extra := span(symbol-endOfBlock-1, 2); {
	case symbol > longest:
		return DataError("invalid literal/length code")
	case symbol == longest:
		s.left = 258
	default:
		s.left = 3 + base + r.take(extra)
	}
	symbol, size := s.codes.distances.decode(r.bits)
	if r.take(size); symbol > lastDistance {
		return DataError("invalid distance code")
	}
	base, extra := span(symbol, 1)
	if s.distance = 1 + base + r.take(extra); s.distance > available {
		return DataError("invalid distance too far back")
	}
	return nil
}
