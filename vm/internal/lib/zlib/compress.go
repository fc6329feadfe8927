package zlib

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"github.com/pyc/pyc/internal/inflate"
	"github.com/pyc/pyc/vm/internal/core"
)

const (
	windowSize = 1 << inflate.MaxWindowBits
	writerSize = 1 << 20 // about what a flate.Writer takes
)

// idleWriters keeps writers by level, since making one costs more than compressing a small input.
var idleWriters [flate.BestCompression - flate.HuffmanOnly + 1]sync.Pool

type compressor struct {
	core.Object
	format     inflate.Format
	level      int
	windowBits int
	sum, size  uint32
	isFinished bool

	output     *bytes.Buffer // that was not yet returned
	writer     *flate.Writer // nil until there is data, and after a restart
	isReusable bool          // the writer has no dictionary, which it would keep
	held       []byte        // input that may turn out to be all, and short
	history    []byte        // the latest input, which matches may refer to
}

var compressorType = core.Plan("zlib.Compress", core.Struct[compressor], &core.ObjectType, 0)

// startCompressor returns nil if an option is out of range. dictionary may be nil.
func startCompressor(t *core.Thread, level, wbits int, dictionary []byte) *compressor {
	format, windowBits, ok := splitWindowBits(wbits)
	if !ok || format == inflate.ZlibOrGzip || windowBits == 0 || windowBits == 8 && format != inflate.Zlib || level < -1 || level > 9 {
		return nil
	}
	c := core.New[compressor](t, compressorType)
	c.format, c.level, c.windowBits, c.output = format, level, max(windowBits, 9), new(bytes.Buffer)
	c.remember(dictionary)
	switch format {
	case inflate.Zlib:
		effort := [...]int{2, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3}[level+1]
		header := (c.windowBits-8)<<12 | deflated<<8 | effort<<6 | core.Bool(len(dictionary) > 0).Int()<<5
		c.output.Write(binary.BigEndian.AppendUint16(nil, uint16(header+31-header%31)))
		if c.sum = 1; len(dictionary) > 0 {
			c.output.Write(binary.BigEndian.AppendUint32(nil, inflate.Adler32(1, dictionary)))
		}
	case inflate.Gzip:
		const unix = 3
		c.output.Write([]byte{0x1f, 0x8b, deflated, 0, 0, 0, 0, 0, map[int]byte{0: 4, 1: 4, 9: 2}[level], unix})
	}
	return c
}

func (c *compressor) remember(data []byte) {
	if extra := len(c.history) - windowSize; extra > windowSize {
		c.history = c.history[:copy(c.history, c.history[extra:])]
	}
	c.history = append(c.history, data[max(0, len(data)-windowSize):]...)
}

func (c *compressor) open() (err error) {
	if c.writer != nil {
		return nil
	}
	if c.isReusable = len(c.history) == 0; !c.isReusable {
		c.writer, err = flate.NewWriterDict(c.output, c.level, c.history)
	} else if idle, ok := idleWriters[c.level-flate.HuffmanOnly].Get().(*flate.Writer); ok {
		c.writer = idle
		idle.Reset(c.output)
	} else {
		c.writer, err = flate.NewWriter(c.output, c.level)
	}
	return err
}

// restart ends the writer's use, after a flush, so that no match refers to what came before.
func (c *compressor) restart() {
	if c.writer != nil && c.isReusable {
		idleWriters[c.level-flate.HuffmanOnly].Put(c.writer)
	}
	c.writer, c.history = nil, c.history[:0]
}

func (c *compressor) write(data []byte) error {
	c.sum, c.size = c.format.Checksum(c.sum, data), c.size+uint32(len(data))
	if c.mayBeShort() && len(c.held)+len(data) <= shortInput {
		c.held = append(c.held, data...)
		return nil
	}
	return cmp.Or(c.release(), c.feed(data))
}

// mayBeShort reports whether what is held could be written without a flate.Writer.
func (c *compressor) mayBeShort() bool {
	return c.writer == nil && len(c.history) == 0 && c.level != flate.NoCompression && c.level != flate.HuffmanOnly
}

// release passes on what was held.
func (c *compressor) release() error {
	held := c.held
	c.held = nil
	return c.feed(held)
}

func (c *compressor) feed(data []byte) error {
	for len(data) > 0 {
		piece := data
		// flate always reaches back as far as it can. Restarts keep it within a smaller window.
		if window := 1 << c.windowBits; window < windowSize {
			if len(c.history) >= window {
				if err := c.flush(fullFlush); err != nil {
					return err
				}
			}
			piece = data[:min(len(data), window-len(c.history))]
		}
		if err := c.open(); err != nil {
			return err
		}
		if _, err := c.writer.Write(piece); err != nil {
			return err
		}
		c.remember(piece)
		data = data[len(piece):]
	}
	return nil
}

func (c *compressor) flush(mode int) error {
	if mode == finish && c.mayBeShort() {
		c.output.Write(appendShortBlock(make([]byte, 0, 2*shortInput), c.held))
		c.end()
		return nil
	}
	if err := cmp.Or(c.release(), c.open()); err != nil {
		return err
	}
	if mode != finish {
		err := c.writer.Flush()
		if mode == fullFlush {
			c.restart()
		}
		return err
	}
	err := c.writer.Close()
	c.end()
	return err
}

// end writes the trailer.
func (c *compressor) end() {
	c.restart()
	c.isFinished = true
	switch c.format {
	case inflate.Zlib:
		c.output.Write(binary.BigEndian.AppendUint32(nil, c.sum))
	case inflate.Gzip:
		c.output.Write(binary.LittleEndian.AppendUint64(nil, uint64(c.size)<<32|uint64(c.sum)))
	}
}

// result returns the output so far, unless there was an error.
func (c *compressor) result(t *core.Thread, err error) (core.Value, error) {
	if err != nil {
		return core.Value{}, errorType.Errorf("Error -2 while compressing data: %v", err)
	}
	return t.CopyBytes(c.output.Next(c.output.Len())), nil
}

var errFinished = errors.New("inconsistent stream state")

func compress(t *core.Thread, args []core.Value) (core.Value, error) {
	data, err := t.Buffer(args[0])
	if err != nil {
		return core.Value{}, err
	}
	c := startCompressor(t, args[1].Int(), args[2].Int(), nil)
	if c == nil {
		return core.Value{}, errorType.Errorf("Bad compression level")
	}
	return c.result(t, errors.Join(c.write(data), c.flush(finish)))
}

func newCompressor(t *core.Thread, args []core.Value) (_ core.Value, err error) {
	var dictionary []byte
	if !args[5].Absent() {
		if dictionary, err = t.Buffer(args[5]); err != nil {
			return core.Value{}, err
		}
	}
	c, memoryLevel, strategy := startCompressor(t, args[0].Int(), args[2].Int(), dictionary), args[3].Int(), args[4].Int()
	switch {
	case c == nil || args[1].Int() != deflated || memoryLevel < 1 || memoryLevel > 9 || strategy < 0 || strategy > fixed:
		return core.Value{}, core.ValueError.Errorf("Invalid initialization option")
	case c.format == inflate.Gzip && !args[5].Absent():
		return core.Value{}, core.ValueError.Errorf("Invalid dictionary")
	case strategy == huffmanOnly && c.level != 0:
		c.level = flate.HuffmanOnly
	}
	return c.Value(), t.Reserve(1, writerSize)
}

// cloneCompressor flushes the writer, which cannot be copied, and gives the copy its history as a dictionary.
func cloneCompressor(t *core.Thread, args []core.Value) (core.Value, error) {
	c := core.As[compressor](args[0])
	if c.isFinished || c.writer != nil && c.writer.Flush() != nil {
		return core.Value{}, core.ValueError.Errorf("Inconsistent stream state")
	}
	twin := core.New[compressor](t, compressorType)
	*twin = *c
	twin.output, twin.writer, twin.history = bytes.NewBuffer(slices.Clone(c.output.Bytes())), nil, slices.Clone(c.history)
	twin.held = slices.Clone(c.held)
	return twin.Value(), t.Reserve(1, writerSize)
}

func defineCompress() {
	compressorType.Define(&core.Spec{Methods: copyMethods(cloneCompressor)}, &core.Spec{
		Slots: core.Slots{Walk: func(w *core.Walker, self core.Value) {
			if !core.As[compressor](self).isFinished {
				w.Count(writerSize)
			}
		}},
		Methods: []core.Def{
			{Sig: "compress(self, data, /)", Doc: "Take more data, and return what output is ready.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				c := core.As[compressor](args[0])
				switch data, err := t.Buffer(args[1]); {
				case err != nil:
					return core.Value{}, err
				case c.isFinished:
					return c.result(t, errFinished)
				default:
					return c.result(t, c.write(data))
				}
			}},
			{Sig: "flush(self, mode: int = 4, /)", Doc: "Return the rest of the output.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				switch c, mode := core.As[compressor](args[0]), args[1].Int(); {
				case mode == noFlush:
					return t.NewBytes(""), nil
				case c.isFinished || mode < 0 || mode >= lastMode:
					return core.Value{}, errorType.Errorf("Error -2 while flushing: %v", errFinished)
				default:
					return c.result(t, c.flush(mode))
				}
			}},
		},
	})
}
