package scanner

import (
	"encoding/binary"
	"math/bits"
)

// The functions here pass a run of bytes eight at a time, which spares the
// mispredicted branch that ends a loop over single bytes. Each needs a byte
// that ends the run before the end of src, as the last line break is.

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

func load8(src string, i int) uint64 { return binary.LittleEndian.Uint64([]byte(src[i : i+8])) }

// within sets the high bit of each byte of word that is from low to high, as
// far as the first that is not ASCII.
func within(word, low, high uint64) uint64 {
	return (word + (0x80-low)*eachByte) ^ (word + (0x7f-high)*eachByte)
}

// equal sets the high bit of the first byte of word that is c, and of none before.
func equal(word, c uint64) uint64 {
	word ^= c * eachByte
	return (word - eachByte) &^ word
}

// skipSpaces passes the spaces at i.
func skipSpaces(src string, i int) int {
	for ; i+16 <= len(src); i += 16 { // Indentation is as often over eight as under.
		first, second := bits.TrailingZeros64(load8(src, i)^' '*eachByte), bits.TrailingZeros64(load8(src, i+8)^' '*eachByte)
		if n := (first + second&-(first>>6)) / 8; n < 16 {
			return i + n
		}
	}
	for src[i] == ' ' {
		i++
	}
	return i
}

// endsWord sets the high bit of the first byte of word that is no ASCII letter, digit or underscore, and of none before.
func endsWord(word uint64) uint64 {
	return (^(within(word|' '*eachByte, 'a', 'z') | within(word, '0', '9') | within(word, '_', '_')) | word) & highBits
}

// skipWord passes the ASCII letters, digits and underscores at i.
func skipWord(src string, i int) int {
	for ; i+8 <= len(src); i += 8 {
		if others := endsWord(load8(src, i)); others != 0 {
			return i + bits.TrailingZeros64(others)/8
		}
	}
	for classes[src[i]] <= digit {
		i++
	}
	return i
}

// skipText passes the bytes at i, up to the given quote, a backslash, a line
// break or a byte outside ASCII. Near the end of src it may stop sooner.
func skipText(src string, i int, quote byte) int {
	for ; i+8 <= len(src); i += 8 {
		word := load8(src, i)
		if others := (equal(word, uint64(quote)) | equal(word, '\\') | equal(word, '\n') | word) & highBits; others != 0 {
			return i + bits.TrailingZeros64(others)/8
		}
	}
	for inert[src[i]] {
		i++
	}
	return i
}
