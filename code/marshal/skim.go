package marshal

import "encoding/binary"

// A Skimmer passes over a .pyc without building its objects, many times faster
// than [ReadFile]. The zero value is ready to use, and reuses its memory.
type Skimmer struct {
	header   Header
	data     []byte
	pos      int // past the end once anything is wrong
	flagged  []int
	filename []byte
}

// Filename returns the co_filename of the code in a .pyc, as a part of data.
// It reports false unless the file is whole and laid out as a compiler's is.
func (s *Skimmer) Filename(data []byte) (name []byte, ok bool) {
	header, err := ReadHeader(data)
	if err != nil {
		return nil, false
	}
	*s = Skimmer{header: header, data: data, pos: HeaderSize, flagged: s.flagged[:0]}
	s.skip(1, 0)
	return s.filename, s.pos == len(data) && s.filename != nil
}

// size reads a number that is width bytes long.
func (s *Skimmer) size(width int) int {
	if s.pos += width; s.pos > len(s.data) {
		return 0
	}
	if width == 1 {
		return int(s.data[s.pos-1])
	}
	return int(binary.LittleEndian.Uint32(s.data[s.pos-4:]))
}

// skip passes over n objects.
func (s *Skimmer) skip(n, depth int) {
	for ; n > 0 && s.pos <= len(s.data) && depth < MaxDepth; n-- {
		tag := s.size(1)
		if tag&flagRef != 0 {
			s.flagged = append(s.flagged, s.pos-1)
		}
		length := 0
		switch tag &^ flagRef {
		case tagNone, tagFalse, tagTrue, tagEllipsis:
		case tagRef, tagInt:
			length = 4
		case tagFloat:
			length = 8
		case tagComplex:
			length = 16
		case tagLong:
			digits := int(int32(s.size(4)))
			length = 2 * max(digits, -digits)
		case tagShortASCII, tagShortASCIIInterned:
			length = s.size(1)
		case tagBytes, tagUnicode, tagInterned, tagASCII, tagASCIIInterned:
			length = s.size(4)
		case tagSmallTuple:
			s.skip(s.size(1), depth+1)
		case tagTuple, tagFrozenSet:
			s.skip(s.size(4), depth+1)
		case tagSlice:
			s.skip(3, depth+1)
		case tagCode:
			s.code(depth)
		default:
			length = len(s.data)
		}
		s.pos += length
	}
	if n > 0 {
		s.pos = len(s.data) + 1
	}
}

// code passes over the fields that [encoder.code] lists.
func (s *Skimmer) code(depth int) {
	numbers, beforeFilename, names, tables := 5, 5, 3, 2
	if !s.header.Target.HasLocalsPlus {
		numbers, beforeFilename, names, tables = 6, 6, 2, 1
	}
	s.pos += 4 * numbers
	s.skip(beforeFilename, depth+1)
	if depth == 0 {
		s.filename = s.peekText()
	}
	s.skip(names, depth+1)
	s.pos += 4
	s.skip(tables, depth+1)
}

// peekText returns the string that comes next, or nil, and stays where it is.
func (s *Skimmer) peekText() []byte {
	defer func(pos int) { s.pos = pos }(s.pos)
	tag := s.size(1)
	if tag == tagRef {
		if index := s.size(4); index < len(s.flagged) {
			s.pos = s.flagged[index]
			tag = s.size(1)
		}
	}
	var length int
	switch tag &^ flagRef {
	case tagShortASCII, tagShortASCIIInterned:
		length = s.size(1)
	case tagUnicode, tagInterned, tagASCII, tagASCIIInterned:
		length = s.size(4)
	default:
		return nil
	}
	if s.pos+length > len(s.data) {
		return nil
	}
	return s.data[s.pos : s.pos+length]
}
