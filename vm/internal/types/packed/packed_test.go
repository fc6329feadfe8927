package packed

import (
	"math"
	"testing"
)

func TestHalvesRoundToNearestEven(t *testing.T) {
	for word := range uint64(halfInfinity) {
		low, high := fromHalf(word), fromHalf(word+1)
		if word+1 == halfInfinity {
			high = 1 << 16
		}
		tie := (low + high) / 2
		for f, want := range map[float64]uint64{low: word, math.Nextafter(tie, 0): word, tie: word + word&1, -high: halfSign | (word + 1)} {
			if got := toHalf(f); got != want {
				t.Fatalf("toHalf(%v) = %#x, want %#x", f, got, want)
			}
		}
	}
}

func TestByteOrder(t *testing.T) {
	for bigEndian, want := range map[bool]string{false: "\x04\x03\x02\x01", true: "\x01\x02\x03\x04"} {
		item, data := Standard('l', bigEndian), make([]byte, 4)
		if item.PutBits(data, 0x01020304); string(data) != want || item.Bits(data) != 0x01020304 {
			t.Errorf("big-endian %v: wrote %x and read %#x", bigEndian, data, item.Bits(data))
		}
	}
}
