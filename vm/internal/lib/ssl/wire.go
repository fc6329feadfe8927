package ssl

import (
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"os"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
)

// A wire is the connection that crypto/tls sees: two buffers, which the
// interpreter's thread fills from and empties to a socket or a pair of BIOs.
type wire struct {
	net.Conn // nil; only the methods below are used

	arrived, leaving    bytes.Buffer
	hasEnded, isSending bool
	record              []byte // what has come of the next record

	// A handshake cannot be left and taken up again, so it runs on a goroutine, which takes turns with the thread.
	resume chan struct{} // nil outside the handshake
	paused chan struct{}

	socket  core.Value
	in, out *memoryBIO
}

func (w *wire) Read(to []byte) (int, error) {
	for w.arrived.Len() == 0 {
		if w.hasEnded {
			return 0, io.EOF
		}
		if w.resume == nil {
			return 0, os.ErrDeadlineExceeded // after which crypto/tls can go on
		}
		w.paused <- struct{}{}
		if _, again := <-w.resume; !again {
			return 0, net.ErrClosed
		}
	}
	return w.arrived.Read(to)
}

func (w *wire) Write(data []byte) (int, error)   { return w.leaving.Write(data) }
func (w *wire) SetWriteDeadline(time.Time) error { return nil }
func (w *wire) RemoteAddr() net.Addr             { return &net.UnixAddr{} }

// plain calls a method of the socket beneath its encryption.
func (w *wire) plain(c *call, method string, arg core.Value) core.Value {
	return c.Method(c.Import("_socket", "socket"), method, w.socket, arg)
}

// send passes on what crypto/tls has written, unless another thread is already at it.
func (w *wire) send(c *call) {
	if w.isSending {
		return
	}
	w.isSending = true
	defer func() { w.isSending = false }()
	for w.leaving.Len() > 0 && c.Err == nil {
		if w.out != nil {
			w.out.data.Write(w.leaving.Next(w.leaving.Len()))
		} else if n := c.Int(w.plain(c, "send", c.T.CopyBytes(w.leaving.Bytes()))); c.Catch(core.BlockingIOError) {
			fail(c, nil, wantsWrite, "", "The operation did not complete (write)")
		} else {
			w.leaving.Next(n)
		}
	}
}

// receive fetches one record. It takes no more, so that select still tells whether there is another.
func (w *wire) receive(c *call) {
	const headerSize, firstKind, lastKind = 5, 20, 23
	for c.Err == nil && !w.hasEnded {
		missing := headerSize - len(w.record)
		if missing <= 0 && w.record[0] >= firstKind && w.record[0] <= lastKind { // anything else is not TLS, and has no length
			missing += int(binary.BigEndian.Uint16(w.record[3:]))
		}
		if missing <= 0 {
			break
		}
		w.record = append(w.record, w.fetch(c, missing)...)
	}
	if c.Err == nil {
		w.arrived.Write(w.record)
		w.record = w.record[:0]
	}
}

func (w *wire) fetch(c *call, most int) (data []byte) {
	if w.in != nil {
		data = w.in.data.Next(most)
		w.hasEnded = len(data) == 0 && w.in.hasEnded
	} else if got := w.plain(c, "recv", core.Int(most)); !c.Catch(core.BlockingIOError) && c.Err == nil {
		data = []byte(got.Bytes().S)
		w.hasEnded = len(data) == 0
	}
	if len(data) == 0 && !w.hasEnded {
		fail(c, nil, wantsRead, "", "The operation did not complete (read)")
	}
	return data
}
