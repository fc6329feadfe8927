package compress

import (
	"errors"
	"fmt"
	"io"
	"math"
	"sync"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A format is how one kind of stream is read.
type format struct {
	open func(source *pump) (io.Reader, error)
	// isEnd, if set, reports whether the input that has been read ends with the stream's
	// trailer. The readers would go on to look for another stream, and Python must be told of each end.
	isEnd   func(read []byte) bool
	failure func(err error) error
}

// A pump pushes input through a reader, which can only pull it. The reader runs on a
// goroutine of its own, and that and the interpreter's take turns.
type pump struct {
	format
	input          []byte // a little that has been read, then the rest
	at             int
	header         [16]byte // the stream's first bytes
	output         []byte
	starved        bool
	err            error // io.EOF at the end of the stream
	resume, paused chan struct{}
}

var errAbandoned = errors.New("the decompressor is gone")

// advance lets the reader run until it has a piece of output, needs input or ends.
func (p *pump) advance() {
	if p.resume == nil {
		p.resume, p.paused = make(chan struct{}), make(chan struct{}, 1)
		go p.run()
	} else {
		p.resume <- struct{}{}
	}
	<-p.paused
}

// pause gives the turn back, and reports whether it has come again.
func (p *pump) pause() bool {
	select {
	case p.paused <- struct{}{}:
	default: // nobody is listening any more
	}
	_, again := <-p.resume
	return again
}

var idlePieces = sync.Pool{New: func() any { return new([pieceSize]byte) }}

func (p *pump) run() {
	defer func() { // on this goroutine, a reader's panic would end the process
		if failure := recover(); failure != nil {
			p.err = fmt.Errorf("%v", failure)
			close(p.paused)
		}
	}()
	reader, err := p.open(p)
	piece := idlePieces.Get().(*[pieceSize]byte)
	defer idlePieces.Put(piece)
	for err == nil {
		var n int
		n, err = reader.Read(piece[:])
		if p.output = append(p.output, piece[:n]...); err == nil && !p.pause() {
			return
		}
	}
	if !errors.Is(err, errAbandoned) {
		p.err = err
		p.paused <- struct{}{}
	}
}

// peek waits for the next byte of input.
func (p *pump) peek() (byte, error) {
	for p.starved = p.at == len(p.input); p.starved; p.starved = p.at == len(p.input) {
		if !p.pause() {
			return 0, errAbandoned
		}
	}
	return p.input[p.at], nil
}

func (p *pump) ReadByte() (byte, error) {
	if p.isEnd != nil && p.isEnd(p.input[:p.at]) {
		return 0, io.EOF
	}
	b, err := p.peek()
	if err == nil {
		p.at++
	}
	return b, err
}

func (p *pump) Read(to []byte) (n int, err error) {
	for n < len(to) && err == nil && (n == 0 || p.at < len(p.input)) {
		if to[n], err = p.ReadByte(); err == nil {
			n++
		}
	}
	if n > 0 {
		return n, nil
	}
	return 0, err
}

// feed adds input, and keeps enough of the old for isEnd.
func (p *pump) feed(data []byte) {
	const longestTrailer = 16
	if dropped := p.at - longestTrailer; dropped > len(p.input)/2 {
		p.input, p.at = append(p.input[:0], p.input[dropped:]...), longestTrailer
	}
	p.input = append(p.input, data...)
	p.starved = p.starved && len(data) == 0
}

// A decompressor is a BZ2Decompressor or an LZMADecompressor.
type decompressor struct {
	core.Object
	*pump
}

func newDecompressor(c *call, f format) core.Value {
	d := core.New[decompressor](c.T, c.Args[0].AsType())
	d.pump = &pump{format: f, starved: true}
	return d.Value()
}

func (d *decompressor) atEnd() bool { return d.err == io.EOF && len(d.output) == 0 } //nolint:errorlint // a wrapped one is a failure

func (d *decompressor) decompress(c *call) core.Value {
	data, limit := c.Bytes(1), c.N(2)
	if d.atEnd() {
		return c.Raise(core.EOFError, "End of stream already reached")
	}
	if limit < 0 {
		limit = math.MaxInt
	}
	c.Fail(c.T.ReserveGrowth(len(d.input), len(data)))
	for d.feed(data); c.Err == nil && d.err == nil && !d.starved && len(d.output) <= limit; c.Fail(c.T.Steps(pieceSize)) {
		d.advance()
		c.Fail(c.T.ReserveGrowth(len(d.output), pieceSize))
	}
	if d.err != nil && d.err != io.EOF { //nolint:errorlint // as in atEnd
		c.Fail(d.failure(d.err))
	}
	result := d.output[:min(len(d.output), limit)]
	if d.output = d.output[len(result):]; len(d.output) == 0 && len(result) > pieceSize {
		d.output = nil
		return c.T.TakeBytes(result)
	}
	return c.T.CopyBytes(result)
}

func abandon(_ *core.Thread, self core.Value) error {
	if d := core.As[decompressor](self); d.pump != nil && d.resume != nil && d.err == nil {
		close(d.resume)
		d.pump = &pump{format: d.format, err: errAbandoned} // the goroutine keeps the old one
	}
	return nil
}

func decompressorSpec(constructor core.Def) *core.Spec {
	return &core.Spec{
		Slots: core.Slots{Finalize: abandon, Walk: func(w *core.Walker, self core.Value) {
			const readerMemory = 4 << 20 // for the largest block of bzip2
			d := core.As[decompressor](self)
			if w.Count(cap(d.input) + cap(d.output)); d.resume != nil && d.err == nil {
				w.Count(readerMemory)
			}
		}},
		Methods: []core.Def{
			constructor,
			osconv.Method("decompress(self, data, max_length: int = -1)", (*decompressor).decompress),
			osconv.Func("__reduce__(self)", refusePickling),
		},
		Getters: []core.Getter{
			core.Member("eof", func(d *decompressor) core.Value { return core.Bool(d.atEnd()) }),
			core.Member("needs_input", func(d *decompressor) core.Value { return core.Bool(d.starved && len(d.output) == 0) }),
			core.Field("unused_data", func(t *core.Thread, d *decompressor) core.Value {
				if !d.atEnd() {
					return t.NewBytes("")
				}
				return t.CopyBytes(d.input[d.at:])
			}),
		},
	}
}
