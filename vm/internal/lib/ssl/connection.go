package ssl

import (
	"crypto/tls"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A connection is an _SSLSocket.
type connection struct {
	core.Object
	*wire
	conn     *tls.Conn
	context  *context
	hostname core.Value
	isServer bool

	handshake *handshake // nil until it starts
	decrypted []byte     // and not yet read
	accepted  int        // bytes of a write that has to be repeated, though they are encrypted already
	isBusy    bool       // a thread is waiting for a record
}

type handshake struct {
	hasEnded bool
	err      error
}

var connectionType = core.Plan("_ssl._SSLSocket", core.Struct[connection], &core.ObjectType, 0)

func (x *context) wrapSocket(c *call) core.Value {
	return x.wrap(c, &wire{socket: c.Args[1]}, c.Args[2].Bool(), c.Args[3])
}

func (x *context) wrapBIO(c *call) core.Value {
	w := &wire{in: core.As[memoryBIO](c.Args[1]), out: core.As[memoryBIO](c.Args[2])}
	if w.in == nil || w.out == nil {
		return c.Raise(core.TypeError, "_wrap_bio() needs two MemoryBIO objects")
	}
	return x.wrap(c, w, c.Args[3].Bool(), c.Args[4])
}

func (x *context) wrap(c *call, w *wire, isServer bool, hostname core.Value) core.Value {
	name := ""
	if hostname.Given() {
		name = c.Text(hostname)
	}
	switch {
	case isServer && x.protocol == protocolClient || !isServer && x.protocol == protocolServer:
		return fail(c, nil, failedProtocol, "", "Cannot create a socket for this side with a context for the other")
	case hostname.Given() && (name == "" || name[0] == '.'):
		return c.Raise(core.ValueError, "server_hostname cannot be an empty string or start with a leading dot.")
	case !isServer && x.checksName && name == "":
		return c.Raise(core.ValueError, "check_hostname requires server_hostname")
	}
	s := core.New[connection](c.T, connectionType)
	if s.wire, s.context, s.hostname, s.isServer = w, x, hostname, isServer; isServer {
		s.conn = tls.Server(w, x.config(true, ""))
	} else {
		s.conn = tls.Client(w, x.config(false, name))
	}
	return s.Value()
}

func (s *connection) shakeHands(c *call) core.Value {
	if s.handshake == nil {
		h, w, conn := new(handshake), s.wire, s.conn
		s.handshake, w.resume, w.paused = h, make(chan struct{}), make(chan struct{}, 1)
		go func() {
			h.err = conn.Handshake()
			h.hasEnded = true
			w.paused <- struct{}{}
		}()
		<-w.paused
	}
	for !s.handshake.hasEnded {
		if s.exchange(c); c.Err != nil {
			return core.None
		}
		s.resume <- struct{}{}
		<-s.paused
	}
	s.resume = nil
	if s.send(c); s.handshake.err != nil {
		c.Catch(core.OSError) // the alert could not be sent, which matters less
		s.report(c, s.handshake.err)
	}
	return core.None
}

// exchange sends what is waiting, and receives a record.
func (s *connection) exchange(c *call) {
	if s.isBusy {
		c.Raise(core.RuntimeError, "another thread is reading from this TLS connection")
		return
	}
	s.isBusy = true
	s.send(c)
	s.receive(c)
	s.isBusy = false
}

func (s *connection) report(c *call, err error) {
	refused, isRefusal := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case isRefusal && c.Err == nil:
		message := strings.TrimPrefix(refused.Err.Error(), "x509: ")
		exc := fail(c, core.State[classes](c.T).verificationError, failedProtocol, "CERTIFICATE_VERIFY_FAILED",
			"[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: "+message)
		details := c.T.Script() // c has failed by now
		details.SetAttr(exc, "verify_code", core.Int(1))
		details.SetAttr(exc, "verify_message", c.T.Text(message))
	case s.hasEnded:
		fail(c, nil, failedEOF, "UNEXPECTED_EOF_WHILE_READING", "EOF occurred in violation of protocol")
	default:
		fail(c, nil, failedProtocol, "PROTOCOL_ERROR", "[SSL] "+strings.TrimPrefix(err.Error(), "tls: "))
	}
}

// decrypt waits until there is data to read, or the peer has said that no more will come.
func (s *connection) decrypt(c *call) {
	const largestRecord = 16 << 10
	for s.shakeHands(c); len(s.decrypted) == 0 && c.Err == nil; {
		data := make([]byte, largestRecord)
		n, err := s.conn.Read(data)
		switch s.decrypted = data[:n]; {
		case n > 0 || err == nil:
		case errors.Is(err, os.ErrDeadlineExceeded):
			s.exchange(c)
		case errors.Is(err, io.EOF) && !s.hasEnded:
			return
		default:
			s.report(c, err)
		}
	}
}

func (s *connection) read(c *call) core.Value {
	size, into := c.N(1), c.Args[2]
	var target []byte
	if !into.Absent() {
		if target = osconv.Target(c.Script, into); size <= 0 || size > len(target) {
			size = len(target)
		}
	}
	if size < 0 {
		return c.Raise(core.ValueError, "size should not be negative")
	}
	if size > 0 {
		s.decrypt(c)
	}
	if c.Err != nil {
		return core.None
	}
	data := s.decrypted[:min(size, len(s.decrypted))]
	if s.decrypted = s.decrypted[len(data):]; into.Absent() {
		return c.T.CopyBytes(data)
	}
	return core.Int(copy(target, data))
}

func (s *connection) write(c *call) core.Value {
	const mostAtOnce = 256 << 10
	data := c.Bytes(1)
	if s.accepted == 0 {
		if s.shakeHands(c); c.Err != nil {
			return core.None
		}
		if s.out == nil {
			data = data[:min(len(data), mostAtOnce)]
		}
		var err error
		if s.accepted, err = s.conn.Write(data); err != nil {
			s.report(c, err)
		}
	}
	written := s.accepted
	if s.send(c); c.Err == nil {
		s.accepted = 0
	}
	return core.Int(written)
}

// shutDown ends the encryption, once the peer agrees, and gives the socket back.
func (s *connection) shutDown(c *call) core.Value {
	if err := s.conn.CloseWrite(); err != nil {
		s.report(c, err)
	}
	if s.decrypt(c); len(s.decrypted) > 0 {
		fail(c, nil, failedProtocol, "APPLICATION_DATA_AFTER_CLOSE_NOTIFY", "[SSL: APPLICATION_DATA_AFTER_CLOSE_NOTIFY] application data after close notify")
	}
	return s.socket.Or(core.None)
}

func (s *connection) isOpen() bool {
	return s.handshake != nil && s.handshake.hasEnded && s.handshake.err == nil
}

func (s *connection) peerCertificate(c *call) core.Value {
	if !s.isOpen() {
		return c.Raise(core.ValueError, "handshake not done yet")
	}
	switch chain := s.conn.ConnectionState().PeerCertificates; {
	case len(chain) == 0:
		return core.None
	case s.context.verifyMode == verifyNothing && !c.Args[1].Bool():
		return c.T.NewDict().Value()
	default:
		return describe(c.T, chain[0], c.Args[1].Bool())
	}
}

// agreed defines a method that tells of the outcome of the handshake, and gives None before it.
func agreed(sig string, get func(t *core.Thread, state tls.ConnectionState) core.Value) core.Def {
	return osconv.Method(sig, func(s *connection, c *call) core.Value {
		if !s.isOpen() {
			return core.None
		}
		return get(c.T, s.conn.ConnectionState())
	})
}

func versionOf(t *core.Thread, state tls.ConnectionState) core.Value {
	return t.Text(strings.TrimSuffix(strings.Replace(tls.VersionName(state.Version), " ", "v", 1), ".0"))
}

func cipherOf(t *core.Thread, state tls.ConnectionState) core.Value {
	name, bits := tls.CipherSuiteName(state.CipherSuite), 256
	if strings.Contains(name, "_128_") {
		bits = 128
	}
	return t.NewTuple(t.Text(name), versionOf(t, state), core.Int(bits))
}

func defineConnection() {
	connectionType.Define(&core.Spec{
		Slots: core.Slots{Finalize: func(_ *core.Thread, self core.Value) error {
			if s := core.As[connection](self); s.handshake != nil && !s.handshake.hasEnded {
				close(s.resume)
				<-s.paused
			}
			return nil
		}},
		Methods: []core.Def{
			osconv.Method("do_handshake(self)", (*connection).shakeHands),
			osconv.Method("getpeercert(self, der: bool = False, /)", (*connection).peerCertificate),
			osconv.Method("pending(self)", func(s *connection, _ *call) core.Value { return core.Int(len(s.decrypted)) }),
			osconv.Method("read(self, size: int, buffer=?, /)", (*connection).read),
			osconv.Method("shutdown(self)", (*connection).shutDown),
			osconv.Method("write(self, b, /)", (*connection).write),
			agreed("cipher(self)", cipherOf),
			agreed("compression(self)", func(*core.Thread, tls.ConnectionState) core.Value { return core.None }),
			agreed("selected_alpn_protocol(self)", func(t *core.Thread, state tls.ConnectionState) core.Value {
				if state.NegotiatedProtocol == "" {
					return core.None
				}
				return t.Text(state.NegotiatedProtocol)
			}),
			agreed("version(self)", versionOf),
		},
		Getters: []core.Getter{
			core.Member("context", func(s *connection) core.Value { return s.context.Value() }),
			core.Member("server_hostname", func(s *connection) core.Value { return s.hostname }),
			core.Member("server_side", func(s *connection) core.Value { return core.Bool(s.isServer) }),
			core.Member("session", func(*connection) core.Value { return core.None }),
			core.Member("session_reused", func(*connection) core.Value { return core.False }),
		},
	})
}
