// Package ssl is the _ssl module, on which Lib's ssl is built. It speaks TLS through crypto/tls.
package ssl

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"runtime"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type call = osconv.Call

// The values of SSLError.errno.
const (
	failedProtocol = 1
	wantsRead      = 2
	wantsWrite     = 3
	failedClosed   = 6
	failedEOF      = 8
)

var (
	errorType     = core.PlanException("ssl.SSLError", &core.OSError)
	errorsByErrno = [...]*core.Type{
		wantsRead:    core.PlanException("ssl.SSLWantReadError", &errorType),
		wantsWrite:   core.PlanException("ssl.SSLWantWriteError", &errorType),
		5:            core.PlanException("ssl.SSLSyscallError", &errorType),
		failedClosed: core.PlanException("ssl.SSLZeroReturnError", &errorType),
		failedEOF:    core.PlanException("ssl.SSLEOFError", &errorType),
	}
	bioType = core.Plan("_ssl.MemoryBIO", core.Struct[memoryBIO], &core.ObjectType, 0)
	// No session is ever resumed, so this type has no instances.
	sessionType = core.Plan("_ssl.SSLSession", core.Struct[core.Object], &core.ObjectType, 0)
)

// classes holds the class that has two bases, and so belongs to one interpreter.
type classes struct{ verificationError *core.Type }

// Module defines the _ssl module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_ssl",
		Setup: defineTypes,
		Types: []*core.Type{errorType, bioType, connectionType, contextType, sessionType},
		Funcs: []core.Def{
			osconv.Func("RAND_add(string, entropy: float, /)", func(*call) core.Value { return core.None }), // the system's source needs no help
			osconv.Func("RAND_bytes(n: int, /)", func(c *call) core.Value { return c.Call(c.Import("posix", "urandom"), c.Args[0]) }),
			osconv.Func("RAND_status()", func(*call) core.Value { return core.True }),
			osconv.Func("get_default_verify_paths()", func(c *call) core.Value {
				return c.T.TakeTuple(c.Strs([]string{"SSL_CERT_FILE", "/etc/ssl/cert.pem", "SSL_CERT_DIR", "/etc/ssl/certs"}))
			}),
			osconv.Func("nid2obj(nid: int, /)", findPurpose),
			osconv.Func("txt2obj(txt: str, name: bool = False)", findPurpose),
		},
		Init: initModule,
	}
}

func initModule(t *core.Thread, m *core.Module) (err error) {
	for _, typ := range errorsByErrno {
		if typ != nil {
			m.Set(t, typ.ShortName(), typ.Complete().Value())
		}
	}
	own := core.State[classes](t)
	if own.verificationError, err = t.NewClass("SSLCertVerificationError", "ssl", []*core.Type{errorType, core.ValueError}, t.NewDict()); err != nil {
		return err
	}
	version := t.NewTuple(core.Int(3), core.Int(0), core.Int(0), core.Int(0), core.Int(0))
	m.SetAll(t, map[string]core.Value{
		"SSLCertVerificationError": own.verificationError.Value(), "_DEFAULT_CIPHERS": t.Text("DEFAULT"),
		// Packages choose their features by this release, whose interface the module has.
		"OPENSSL_VERSION":      t.Text("OpenSSL 3.0.0 interface, on crypto/tls of " + runtime.Version()),
		"OPENSSL_VERSION_INFO": version, "_OPENSSL_API_VERSION": version,
	})
	for name := range strings.FieldsSeq("SNI ECDH ALPN TLSv1 TLSv1_1 TLSv1_2 TLSv1_3 !NPN !SSLv2 !SSLv3 !PSK !TLS_UNIQUE") {
		m.Set(t, "HAS_"+strings.TrimPrefix(name, "!"), core.Bool(name[0] != '!'))
	}
	osconv.SetInts(t, m, map[string]int{
		"OPENSSL_VERSION_NUMBER": 0x30000000, "CERT_NONE": verifyNothing, "CERT_OPTIONAL": verifyIfGiven, "CERT_REQUIRED": verifyAlways,
		"PROTOCOL_SSLv23": protocolAny, "PROTOCOL_TLS": protocolAny, "PROTOCOL_TLSv1_2": protocol12,
		"PROTOCOL_TLS_CLIENT": protocolClient, "PROTOCOL_TLS_SERVER": protocolServer,
		"PROTO_MINIMUM_SUPPORTED": oldestVersion, "PROTO_MAXIMUM_SUPPORTED": newestVersion, "PROTO_SSLv3": tls.VersionTLS10 - 1,
		"PROTO_TLSv1": tls.VersionTLS10, "PROTO_TLSv1_1": tls.VersionTLS11, "PROTO_TLSv1_2": tls.VersionTLS12, "PROTO_TLSv1_3": tls.VersionTLS13,
		"OP_ALL": 0x80000050, "OP_NO_SSLv2": 0, "OP_NO_SSLv3": 0x2000000, "OP_NO_COMPRESSION": 0x20000, "OP_NO_TICKET": 0x4000,
		"OP_NO_TLSv1": optionAgainst()[tls.VersionTLS10], "OP_NO_TLSv1_1": optionAgainst()[tls.VersionTLS11],
		"OP_NO_TLSv1_2": optionAgainst()[tls.VersionTLS12], "OP_NO_TLSv1_3": optionAgainst()[tls.VersionTLS13],
		"OP_CIPHER_SERVER_PREFERENCE": 0x400000, "OP_NO_RENEGOTIATION": 0x40000000, "OP_SINGLE_DH_USE": 0, "OP_SINGLE_ECDH_USE": 0,
		"VERIFY_DEFAULT": 0, "VERIFY_X509_STRICT": 0x20, "VERIFY_X509_TRUSTED_FIRST": 0x8000, "VERIFY_X509_PARTIAL_CHAIN": 0x80000,
		"SSL_ERROR_SSL": failedProtocol, "SSL_ERROR_WANT_READ": wantsRead, "SSL_ERROR_WANT_WRITE": wantsWrite, "SSL_ERROR_SYSCALL": 5,
		"SSL_ERROR_ZERO_RETURN": failedClosed, "SSL_ERROR_WANT_CONNECT": 7, "SSL_ERROR_EOF": failedEOF,
		"ALERT_DESCRIPTION_HANDSHAKE_FAILURE": 40, "ALERT_DESCRIPTION_INTERNAL_ERROR": 80, "HOSTFLAG_NEVER_CHECK_SUBJECT": neverChecksSubject,
	})
	return nil
}

// findPurpose knows the two objects that name what a certificate is for.
func findPurpose(c *call) core.Value {
	for i, names := range [][]string{
		{"serverAuth", "TLS Web Server Authentication", "1.3.6.1.5.5.7.3.1"}, {"clientAuth", "TLS Web Client Authentication", "1.3.6.1.5.5.7.3.2"},
	} {
		object := c.T.NewTuple(append([]core.Value{core.Int(129 + i)}, c.Strs(names)...)...)
		if c.Contains(object, c.Args[0]) {
			return object
		}
	}
	return c.Raise(core.ValueError, "unknown object %s", c.Args[0])
}

// fail raises the SSLError for an errno, or one of cls if that is not nil.
func fail(c *call, cls *core.Type, errno int, reason, message string) core.Value {
	if cls == nil {
		cls = cmp.Or(errorsByErrno[errno], errorType)
	}
	exc := c.Call(cls.Value(), core.Int(errno), c.T.Text(message))
	c.SetAttr(exc, "library", c.T.Text("SSL"))
	if c.SetAttr(exc, "reason", c.T.Text(reason)); c.Err == nil {
		c.Fail(exc.Exception())
	}
	return exc
}

// A memoryBIO holds encrypted data that the program moves itself.
type memoryBIO struct {
	core.Object
	data     bytes.Buffer
	hasEnded bool
}

func (b *memoryBIO) write(c *call) core.Value {
	data := c.Bytes(1)
	if b.hasEnded {
		return fail(c, nil, failedProtocol, "WRITE_TO_READ_ONLY_BIO", "cannot write() after write_eof()")
	}
	c.Fail(c.T.ReserveGrowth(b.data.Len(), len(data)))
	b.data.Write(data)
	return core.Int(len(data))
}

func defineTypes() {
	defineContext()
	defineConnection()
	errorType.Define(&core.Spec{Slots: core.Slots{Str: func(t *core.Thread, self core.Value) (core.Value, error) {
		if message := self.Exception().Field("strerror"); message.Given() && message.Str() != nil {
			return message, nil
		}
		return core.OSError.Str(t, self)
	}}})
	bioType.Define(&core.Spec{
		Methods: []core.Def{
			{Sig: "__new__(cls)", Fn: core.NewAny},
			osconv.Method("read(self, size: int = -1, /)", func(b *memoryBIO, c *call) core.Value {
				if c.N(1) < 0 {
					return c.T.CopyBytes(b.data.Next(b.data.Len()))
				}
				return c.T.CopyBytes(b.data.Next(c.N(1)))
			}),
			osconv.Method("write(self, b, /)", (*memoryBIO).write),
			osconv.Method("write_eof(self)", func(b *memoryBIO, _ *call) core.Value {
				b.hasEnded = true
				return core.None
			}),
		},
		Getters: []core.Getter{
			core.Member("eof", func(b *memoryBIO) core.Value { return core.Bool(b.hasEnded && b.data.Len() == 0) }),
			core.Member("pending", func(b *memoryBIO) core.Value { return core.Int(b.data.Len()) }),
		},
	})
}
