package inflate

import (
	"encoding"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"math/bits"
	"slices"
)

// Adler32 carries a checksum over more data. It starts at 1.
func Adler32(sum uint32, data []byte) uint32 {
	// Go's hash can be given a sum to start from only as a saved state.
	h := adler32.New()
	if err := h.(encoding.BinaryUnmarshaler).UnmarshalBinary(binary.BigEndian.AppendUint32([]byte("adl\x01"), sum)); err != nil {
		panic(err) // Go promises to keep reading its saved states
	}
	_, _ = h.Write(data) // a hash never fails
	return h.Sum32()
}

// Checksum carries the checksum of a format over more data.
func (f Format) Checksum(sum uint32, data []byte) uint32 {
	switch f {
	case Zlib:
		return Adler32(sum, data)
	case Gzip:
		return crc32.Update(sum, crc32.IEEETable, data)
	default:
		return sum
	}
}

func (s *Stream) updateSum() {
	fresh := s.window[s.summed:]
	s.sum, s.size, s.summed = s.Format.Checksum(s.sum, fresh), s.size+uint32(len(fresh)), len(s.window)
}

const (
	gzipMagic     = 0x8b1f
	deflateMethod = 8
)

func (s *Stream) readHeader(r *bitReader) error {
	s.stage = atBlock
	if s.Format == Bare {
		s.window = slices.Clone(s.Dictionary)
		return nil
	}
	magic := r.read(16)
	switch method, windowBits := magic&15, 8+magic>>4&15; {
	case r.ranOut():
		return errShort
	case magic == gzipMagic && s.Format != Zlib:
		s.Format = Gzip
		return readGzipHeader(r)
	case s.Format == Gzip || bits.ReverseBytes16(uint16(magic))%31 != 0:
		return DataError("incorrect header check")
	case method != deflateMethod:
		return DataError("unknown compression method")
	case windowBits > s.WindowBits:
		return DataError("invalid window size")
	}
	s.Format, s.sum = Zlib, 1
	const hasDictionary = 1 << 13
	if magic&hasDictionary == 0 {
		return nil
	}
	switch id := bits.ReverseBytes32(uint32(r.read(32))); {
	case s.Dictionary == nil:
		return ErrNoDictionary
	case id != adler32.Checksum(s.Dictionary):
		return ErrWrongDictionary
	}
	s.window = slices.Clone(s.Dictionary)
	return nil
}

func readGzipHeader(r *bitReader) error {
	const hasChecksum, hasExtra, hasName, hasComment, reserved = 2, 4, 8, 16, 0xe0
	method, flags := r.read(8), r.read(8)
	switch {
	case method != deflateMethod:
		return DataError("unknown compression method")
	case flags&reserved != 0:
		return DataError("unknown header flags set")
	}
	r.read(48) // the time, the effort and the system
	if flags&hasExtra != 0 {
		for n := r.read(16); n > 0 && !r.ranOut(); n-- {
			r.read(8)
		}
	}
	for _, text := range [...]int{hasName, hasComment} {
		for more := flags&text != 0; more; {
			more = r.read(8) != 0
		}
	}
	if flags&hasChecksum != 0 {
		r.read(16)
	}
	return nil
}

func (s *Stream) readTrailer(r *bitReader) error {
	s.updateSum()
	s.stage = atEnd
	r.read(uint(r.count & 7))
	switch {
	case s.Format == Zlib && bits.ReverseBytes32(uint32(r.read(32))) != s.sum, s.Format == Gzip && uint32(r.read(32)) != s.sum:
		s.stage = atTrailer
		return DataError("incorrect data check")
	case s.Format == Gzip && uint32(r.read(32)) != s.size:
		s.stage = atTrailer
		return DataError("incorrect length check")
	}
	return nil
}
