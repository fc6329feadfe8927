package inflate

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"testing"
)

// sample returns data with runs, repeats and noise, so that it needs every kind of block and code.
func sample(random *rand.Rand, size int) []byte {
	data := []byte{0}
	for len(data) < size {
		if random.IntN(3) == 0 {
			data = appendMatch(data, 1+random.IntN(len(data)), random.IntN(300))
		}
		for range random.IntN(40) {
			data = append(data, byte(random.ExpFloat64()*20))
		}
	}
	return data[:size]
}

func compress(tb testing.TB, data []byte, format Format, level int) []byte {
	var packed bytes.Buffer
	var w io.WriteCloser
	if format == Gzip {
		named, _ := gzip.NewWriterLevel(&packed, level)
		named.Name, named.Extra, w = "name", []byte("extra"), named
	} else {
		w, _ = zlib.NewWriterLevel(&packed, level)
	}
	if _, err := w.Write(data); errors.Join(err, w.Close()) != nil {
		tb.Fatal(err)
	}
	return packed.Bytes()
}

func TestAnySplitGivesTheSameOutput(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 120 {
		data := sample(random, random.IntN(1<<random.IntN(18)))
		input := append(compress(t, data, Zlib+Format(trial%2), trial%12-2), "tail"...)
		piece, limit := 1<<random.IntN(16), 1<<random.IntN(16)
		s := &Stream{Format: ZlibOrGzip, WindowBits: MaxWindowBits}
		var got []byte
		for calls := 0; !s.Done(); calls++ {
			n := min(piece, len(input))
			output, rest, err := s.Inflate(input[:n], limit)
			if err != nil || len(output) > limit || len(output) == 0 && len(rest) == n && !s.Done() {
				t.Fatalf("trial %d: %d bytes for a limit of %d, %d of %d unused, error %v", trial, len(output), limit, len(rest), n, err)
			}
			if got, input = append(got, output...), input[n-len(rest):]; calls%1000 == 0 {
				s = s.Clone()
			}
		}
		if !bytes.Equal(got, data) || string(input) != "tail" {
			t.Fatalf("trial %d: got %d bytes of %d, and %q is left", trial, len(got), len(data), input)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for input, want := range map[string]DataError{
		"\x78\x00":                         "incorrect header check",
		"\x88\x1c":                         "invalid window size",
		"\x78\x9c\x07":                     "invalid block type",
		"\x78\x9c\x01\x01\x00\x00\x00":     "invalid stored block lengths",
		"\x78\x9c\x03\x02\x00":             "invalid distance too far back",
		"\x78\x9c\x03\x00\x00\x00\x00\x02": "incorrect data check",
	} {
		s := Stream{Format: Zlib, WindowBits: MaxWindowBits}
		if _, _, err := s.Inflate([]byte(input), math.MaxInt); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", input, err, want)
		}
	}
}

func TestDamagedDataIsNeverAcceptedAsOther(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	data := sample(random, 3000)
	packed := compress(t, data, Gzip, 6)
	for range 3000 {
		damaged := bytes.Clone(packed)
		damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		s := Stream{Format: Gzip}
		if output, _, err := s.Inflate(damaged, 1<<20); err == nil && s.Done() && !bytes.Equal(output, data) {
			t.Fatalf("accepted %x", damaged)
		}
	}
}

func BenchmarkInflate(b *testing.B) {
	data := sample(rand.New(rand.NewPCG(5, 6)), 1<<20)
	packed := compress(b, data, Zlib, 6)
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		s := Stream{Format: Zlib, WindowBits: MaxWindowBits}
		if _, _, err := s.Inflate(packed, math.MaxInt); err != nil {
			b.Fatal(err)
		}
	}
}
