package zlib

import (
	"cmp"
	"errors"
	"math"

	"github.com/pyc/pyc/internal/inflate"
	"github.com/pyc/pyc/vm/internal/core"
)

type decompressor struct {
	core.Object
	stream     *inflate.Stream
	unconsumed string // input that a limit on the output left over
	unused     string // input after the end of the stream
	needsInput bool
	isFlushed  bool // after the end
}

var (
	decompressorType = core.Plan("zlib.Decompress", core.Struct[decompressor], &core.ObjectType, 0)
	// The gzip module uses this one, which keeps unconsumed input to itself.
	bufferedType = core.Plan("zlib._ZlibDecompressor", core.Struct[decompressor], &core.ObjectType, 0)
)

// startStream returns nil if wbits is out of range.
func startStream(wbits int) *inflate.Stream {
	format, windowBits, ok := splitWindowBits(wbits)
	if !ok {
		return nil
	}
	return &inflate.Stream{Format: format, WindowBits: cmp.Or(windowBits, inflate.MaxWindowBits)}
}

// newDecompressor takes wbits and zdict.
func newDecompressor(t *core.Thread, cls *core.Type, args []core.Value) (core.Value, error) {
	t.Charge(windowSize)
	d := core.New[decompressor](t, cls)
	if d.stream, d.needsInput = startStream(args[0].Int()), true; d.stream == nil {
		return core.Value{}, core.ValueError.Errorf("Invalid initialization option")
	}
	if !args[1].Absent() {
		dictionary, err := t.Buffer(args[1])
		if err != nil {
			return core.Value{}, core.TypeError.Errorf("zdict argument must support the buffer protocol")
		}
		d.stream.Dictionary = append([]byte{}, dictionary...)
	}
	return d.Value(), nil
}

func streamError(err error) error {
	switch {
	case errors.Is(err, inflate.ErrNoDictionary):
		return errorType.Errorf("Error 2 while decompressing data")
	case errors.Is(err, inflate.ErrWrongDictionary):
		return errorType.Errorf("Error -3 while setting zdict: invalid input data")
	}
	return errorType.Errorf("Error -3 while decompressing data: %v", err)
}

// expand returns up to limit bytes. It works in pieces, so that the interpreter's
// limits can stop a small input that makes a huge output.
func expand(t *core.Thread, stream *inflate.Stream, input []byte, limit int) (output, rest []byte, err error) {
	const pieceSize = 256 << 10
	for {
		want := min(pieceSize, limit-len(output))
		piece, rest, err := stream.Inflate(input, want)
		if err != nil {
			return nil, nil, streamError(err)
		}
		if err := t.ReserveGrowth(len(output), len(piece)); err != nil {
			return nil, nil, err
		}
		if output, input = append(output, piece...), rest; len(piece) < want || len(output) == limit || stream.Done() {
			return output, rest, nil
		}
		if err := t.Step(); err != nil {
			return nil, nil, err
		}
	}
}

func decompress(t *core.Thread, args []core.Value) (core.Value, error) {
	stream := startStream(args[1].Int())
	input, err := t.Buffer(args[0])
	switch {
	case err != nil:
		return core.Value{}, err
	case args[2].Int() < 0:
		return core.Value{}, core.ValueError.Errorf("bufsize must be non-negative")
	case stream == nil:
		return core.Value{}, errorType.Errorf("Error -2 while preparing to decompress data: inconsistent stream state")
	}
	output, _, err := expand(t, stream, input, math.MaxInt)
	if err == nil && !stream.Done() {
		err = errorType.Errorf("Error -5 while decompressing data: incomplete or truncated stream")
	}
	return t.TakeBytes(output), err
}

// feed decompresses a bytes-like object.
func (d *decompressor) feed(t *core.Thread, data core.Value, limit int) (core.Value, error) {
	input, err := t.Buffer(data)
	if err != nil {
		return core.Value{}, err
	}
	output, rest, err := expand(t, d.stream, input, limit)
	if err != nil {
		return core.Value{}, err
	}
	if d.unconsumed = core.ViewString(rest); data.Bytes() == nil { // it can change
		d.unconsumed = string(rest)
	}
	if d.stream.Done() {
		d.unused, d.unconsumed = d.unused+d.unconsumed, ""
	}
	d.needsInput = !d.stream.Done() && len(rest) == 0 && len(output) < limit
	return t.TakeBytes(output), nil
}

func decompressMore(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[2].Int() < 0 {
		return core.Value{}, core.ValueError.Errorf("max_length must be non-negative")
	}
	return core.As[decompressor](args[0]).feed(t, args[1], cmp.Or(args[2].Int(), math.MaxInt))
}

func decompressRest(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].Int() <= 0 {
		return core.Value{}, core.ValueError.Errorf("length must be greater than zero")
	}
	d := core.As[decompressor](args[0])
	output, err := d.feed(t, t.NewBytes(d.unconsumed), math.MaxInt)
	if d.isFlushed = d.stream.Done(); core.Raised(err, errorType) { // as in CPython, only decompress reports bad data
		return t.NewBytes(""), nil
	}
	return output, err
}

func decompressBuffered(t *core.Thread, args []core.Value) (core.Value, error) {
	d, data, limit := core.As[decompressor](args[0]), args[1], args[2].Int()
	if d.stream.Done() {
		return core.Value{}, core.EOFError.Errorf("End of stream already reached")
	}
	if limit < 0 {
		limit = math.MaxInt
	}
	if d.unconsumed != "" {
		more, err := t.Buffer(data)
		if err != nil {
			return core.Value{}, err
		}
		data = t.NewBytes(d.unconsumed + string(more))
	}
	return d.feed(t, data, limit)
}

func cloneDecompressor(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[decompressor](args[0])
	if d.isFlushed {
		return core.Value{}, core.ValueError.Errorf("Inconsistent stream state")
	}
	twin := core.New[decompressor](t, decompressorType)
	*twin = *d
	twin.stream = d.stream.Clone()
	return twin.Value(), t.Reserve(2, windowSize)
}

func defineDecompress() {
	common := &core.Spec{Getters: []core.Getter{
		core.Field("unused_data", func(t *core.Thread, d *decompressor) core.Value { return t.NewBytes(d.unused) }),
		core.Member("eof", func(d *decompressor) core.Value { return core.Bool(d.stream.Done()) }),
	}}
	decompressorType.Define(common, &core.Spec{Methods: copyMethods(cloneDecompressor)}, &core.Spec{
		Methods: []core.Def{
			{Sig: "decompress(self, data, /, max_length: int = 0)", Fn: decompressMore, Doc: "Take more data, and return up to max_length bytes."},
			{Sig: "flush(self, length: int = 16384, /)", Fn: decompressRest, Doc: "Return the rest of the output."},
		},
		Getters: []core.Getter{core.Field("unconsumed_tail", func(t *core.Thread, d *decompressor) core.Value { return t.NewBytes(d.unconsumed) })},
	})
	bufferedType.Define(common, &core.Spec{
		Methods: []core.Def{
			{Sig: "__new__(cls, wbits: int = 15, zdict=?)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return newDecompressor(t, bufferedType, args[1:])
			}},
			{Sig: "decompress(self, data, max_length: int = -1)", Fn: decompressBuffered},
		},
		Getters: []core.Getter{core.Member("needs_input", func(d *decompressor) core.Value { return core.Bool(d.needsInput) })},
	})
}
