package ssl

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// The values of verify_mode, of protocol, and of the bounds on the version.
const (
	verifyNothing, verifyIfGiven, verifyAlways              = 0, 1, 2
	protocolAny, protocol12, protocolClient, protocolServer = 2, 5, 16, 17
	oldestVersion, newestVersion                            = -2, -1
)

const neverChecksSubject = 0x20

func optionAgainst() map[int]int {
	return map[int]int{tls.VersionTLS10: 0x4000000, tls.VersionTLS11: 0x10000000, tls.VersionTLS12: 0x8000000, tls.VersionTLS13: 0x20000000}
}

// A context is an _SSLContext.
type context struct {
	core.Object
	protocol, options, verifyMode, verifyFlags int
	oldest, newest                             int
	checksName                                 bool
	roots                                      *x509.CertPool
	loaded                                     []*x509.Certificate // those of roots that the program has named
	own                                        []tls.Certificate
	alpn                                       []string
}

var contextType = core.Plan("_ssl._SSLContext", core.Struct[context], &core.ObjectType, core.BaseType)

func newContext(c *call) core.Value {
	x := core.New[context](c.T, c.Args[0].AsType())
	x.protocol, x.oldest, x.newest, x.roots = c.N(1), tls.VersionTLS12, newestVersion, x509.NewCertPool()
	switch x.protocol {
	case protocolClient:
		x.verifyMode, x.checksName = verifyAlways, true
	case protocol12:
		x.newest = tls.VersionTLS12
	case protocolAny, protocolServer:
	default:
		return c.Raise(core.ValueError, "invalid or unsupported protocol version %d", x.protocol)
	}
	return x.Value()
}

// config returns the settings for one connection, which later changes to the context do not reach.
func (x *context) config(isServer bool, hostname string) *tls.Config {
	config := &tls.Config{Certificates: x.own, NextProtos: x.alpn, ServerName: hostname, SessionTicketsDisabled: true}
	config.MinVersion = tls.VersionTLS13 + 1 // with which no handshake succeeds
	for version := tls.VersionTLS10; version <= tls.VersionTLS13; version++ {
		if x.options&optionAgainst()[version] == 0 && version >= x.oldest && (version <= x.newest || x.newest == newestVersion) {
			config.MinVersion, config.MaxVersion = min(config.MinVersion, uint16(version)), uint16(version)
		}
	}
	roots := x.roots.Clone()
	switch {
	case isServer:
		config.ClientCAs = roots
		config.ClientAuth = [...]tls.ClientAuthType{tls.NoClientCert, tls.VerifyClientCertIfGiven, tls.RequireAndVerifyClientCert}[x.verifyMode]
	case x.checksName:
		config.RootCAs = roots
	case x.verifyMode == verifyNothing:
		config.InsecureSkipVerify = true
	default: // crypto/tls has no switch for checking the chain and not the name
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error { return verifyChain(state.PeerCertificates, roots) }
	}
	return config
}

func verifyChain(chain []*x509.Certificate, roots *x509.CertPool) error {
	options := x509.VerifyOptions{Roots: roots, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	if _, err := chain[0].Verify(options); err != nil {
		return &tls.CertificateVerificationError{UnverifiedCertificates: chain, Err: err}
	}
	return nil
}

func readFile(c *call, i int) []byte {
	about := &call{Script: c.Script, Args: c.Args}
	path := about.Path(i)
	return osconv.Get(about, func(h core.Host) ([]byte, error) { return host.ReadFile(h, path) })
}

func (x *context) loadOwn(c *call) core.Value {
	chain := readFile(c, 1)
	key := chain
	if c.Args[2].Given() {
		key = readFile(c, 2)
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return fail(c, nil, failedProtocol, "PEM_LIB", "[SSL] PEM lib: "+err.Error()+" (pyc cannot read an encrypted key)")
	}
	x.own = []tls.Certificate{pair}
	return core.None
}

// fromPEM passes over what cannot be parsed, as a bundle may hold a certificate that crypto/x509 refuses.
func fromPEM(text []byte) (all []*x509.Certificate) {
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			all = append(all, certificate)
		}
	}
	return all
}

func (x *context) loadRoots(c *call) core.Value {
	file, folder, data := c.Args[1], c.Args[2], c.Args[3]
	if !file.Given() && !folder.Given() && !data.Given() {
		return c.Raise(core.TypeError, "cafile, capath and cadata cannot be all omitted")
	}
	var found []*x509.Certificate
	if file.Given() {
		found = fromPEM(readFile(c, 1))
	}
	if data.Str() != nil {
		found = append(found, fromPEM([]byte(data.Str().String()))...)
	} else if data.Given() {
		parsed, _ := x509.ParseCertificates(append([]byte(nil), c.Bytes(3)...)) // finding none is reported below
		found = append(found, parsed...)
	}
	if folder.Given() {
		found = append(found, hashedCertificates(c, c.Path(2))...)
	} else if len(found) == 0 {
		return fail(c, nil, failedProtocol, "NO_CERTIFICATE_OR_CRL_FOUND", "[X509: NO_CERTIFICATE_OR_CRL_FOUND] no certificate or crl found")
	}
	for _, certificate := range found {
		x.roots.AddCert(certificate)
	}
	x.loaded = append(x.loaded, found...)
	return core.None
}

// hashedCertificates reads the files of a folder that OpenSSL would trust: those named by a hash.
func hashedCertificates(c *call, folder string) (all []*x509.Certificate) {
	c.Do(func(h core.Host) error {
		entries, err := h.ReadDir(folder)
		for _, entry := range entries {
			if isHashed, _ := filepath.Match("????????.[0-9]", entry.Name()); isHashed {
				text, _ := host.ReadFile(h, filepath.Join(folder, entry.Name())) // a broken link holds none
				all = append(all, fromPEM(text)...)
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	return all
}

func (x *context) loadSystemRoots(c *call) core.Value {
	return c.Raw(func() error {
		roots, err := x509.SystemCertPool()
		if err == nil {
			for _, certificate := range x.loaded {
				roots.AddCert(certificate)
			}
			x.roots = roots
		}
		return err
	})
}

// setALPN takes the names as they go on the wire, each after its length.
func (x *context) setALPN(c *call) core.Value {
	x.alpn = nil
	for data := c.Bytes(1); len(data) > 0 && int(data[0]) < len(data); data = data[1+int(data[0]):] {
		x.alpn = append(x.alpn, string(data[1:1+int(data[0])]))
	}
	return core.None
}

func setting(name string, get func(x *context) core.Value, set func(x *context, s *core.Script, v core.Value)) core.Getter {
	getter := core.Field(name, func(_ *core.Thread, x *context) core.Value { return get(x) })
	getter.Set = func(t *core.Thread, self, value core.Value) error {
		s := t.Script()
		set(core.As[context](self), s, value.Or(core.None))
		return s.Err
	}
	return getter
}

func number(name string, field func(x *context) *int) core.Getter {
	return setting(name, func(x *context) core.Value { return core.Int(*field(x)) }, func(x *context, s *core.Script, v core.Value) {
		if n := s.Int(v); s.Err == nil {
			*field(x) = n
		}
	})
}

func unsupported(name string) core.Getter {
	return setting(name, func(*context) core.Value { return core.None }, func(_ *context, s *core.Script, v core.Value) {
		if v.Given() {
			s.Raise(core.NotImplementedError, "%s is not supported by pyc", name)
		}
	})
}

func (x *context) setVerifyMode(s *core.Script, v core.Value) {
	switch mode := s.Int(v); {
	case s.Err != nil:
	case mode < verifyNothing || mode > verifyAlways:
		s.Raise(core.ValueError, "invalid value for verify_mode")
	case mode == verifyNothing && x.checksName:
		s.Raise(core.ValueError, "Cannot set verify_mode to CERT_NONE when check_hostname is enabled.")
	default:
		x.verifyMode = mode
	}
}

func (x *context) setChecksName(s *core.Script, v core.Value) {
	if checks := s.Truth(v); s.Err == nil {
		if x.checksName = checks; checks && x.verifyMode == verifyNothing {
			x.verifyMode = verifyAlways
		}
	}
}

func (x *context) setVerifyFlags(s *core.Script, v core.Value) {
	const revocationChecks = 0xC
	if flags := s.Int(v); flags&revocationChecks != 0 {
		s.Raise(core.NotImplementedError, "pyc cannot check lists of revoked certificates")
	} else {
		x.verifyFlags = flags
	}
}

func defineContext() {
	contextType.Define(&core.Spec{
		Methods: []core.Def{
			osconv.Func("__new__(cls, protocol: int, /)", newContext),
			osconv.Method("_set_alpn_protocols(self, protos, /)", (*context).setALPN),
			osconv.Method("_wrap_bio(self, incoming, outgoing, server_side: bool, server_hostname: str|None = None, *, owner=None, session=None)", (*context).wrapBIO),
			osconv.Method("_wrap_socket(self, sock, server_side: bool, server_hostname: str|None = None, *, owner=None, session=None)", (*context).wrapSocket),
			osconv.Method("load_cert_chain(self, certfile, keyfile=None, password=None)", (*context).loadOwn),
			osconv.Method("load_verify_locations(self, cafile=None, capath=None, cadata=None)", (*context).loadRoots),
			osconv.Method("set_default_verify_paths(self)", (*context).loadSystemRoots),
			// crypto/tls picks among suites that are all safe, and for TLS 1.3 takes no list.
			osconv.Func("set_ciphers(self, cipherlist: str, /)", func(*call) core.Value { return core.None }),
			osconv.Method("get_ca_certs(self, binary_form: bool = False)", func(x *context, c *call) core.Value {
				all := c.T.NewList(nil)
				for _, certificate := range x.loaded {
					all.Append(c.T, describe(c.T, certificate, c.Args[1].Bool()))
				}
				return all.Value()
			}),
		},
		Getters: []core.Getter{
			core.Member("protocol", func(x *context) core.Value { return core.Int(x.protocol) }),
			number("options", func(x *context) *int { return &x.options }),
			number("minimum_version", func(x *context) *int { return &x.oldest }),
			number("maximum_version", func(x *context) *int { return &x.newest }),
			setting("check_hostname", func(x *context) core.Value { return core.Bool(x.checksName) }, (*context).setChecksName),
			setting("verify_flags", func(x *context) core.Value { return core.Int(x.verifyFlags) }, (*context).setVerifyFlags),
			setting("verify_mode", func(x *context) core.Value { return core.Int(x.verifyMode) }, (*context).setVerifyMode),
			// crypto/x509 never takes a host's name from the subject, so the flag against that is always set.
			setting("_host_flags", func(*context) core.Value { return core.Int(neverChecksSubject) }, func(*context, *core.Script, core.Value) {}),
			core.Member("post_handshake_auth", func(*context) core.Value { return core.None }), // None says that there is none
			unsupported("_msg_callback"), unsupported("sni_callback"),
		},
	})
}
