//go:build unix

package sockets

import (
	"encoding/binary"
	"math/bits"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

var setup = core.Once{Func: func() {
	defineSelect()
	defineSocket()
}}

type call = osconv.Call

// Native defines the _socket module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_socket",
		Setup: setup.Do,
		Doc:   "IP and Unix sockets. Use them through socket.",
		Types: []*core.Type{socketType, lookupError, hostError},
		Funcs: slices.Concat([]core.Def{
			controlSize("CMSG_LEN", unix.CmsgLen), controlSize("CMSG_SPACE", unix.CmsgSpace),
			osconv.Func("close(integer: int, /)", func(c *call) core.Value { return c.Do(func(h core.Host) error { return h.Close(c.N(0)) }) }),
			osconv.Func("dup(integer: int, /)", func(c *call) core.Value { return c.Call(c.Import("posix", "dup"), c.Args[0]) }),
			osconv.Func("getdefaulttimeout()", func(c *call) core.Value { return core.State[defaults](c.T).timeout.Or(core.None) }),
			osconv.Func("setdefaulttimeout(timeout, /)", func(c *call) core.Value {
				if timeout := durationOf(c, c.Args[0], badTimeout); c.Err == nil {
					core.State[defaults](c.T).timeout = secondsOf(timeout)
				}
				return core.None
			}),
			osconv.Func("gethostname()", func(c *call) core.Value { return osconv.Text(c.T, osconv.GetRaw(c, os.Hostname)) }),
			osconv.Func("socketpair(family: int = 1, type: int = 1, proto: int = 0, /)", newPair),
			reorder("htonl", 32), reorder("htons", 16), reorder("ntohl", 32), reorder("ntohs", 16),
		}, addressFuncs(), nameFuncs()),
		Init: initModule,
	}
}

var (
	lookupError = core.PlanException("socket.gaierror", &core.OSError)
	hostError   = core.PlanException("socket.herror", &core.OSError)
)

type defaults struct{ timeout core.Value }

// The flags and errors of getaddrinfo, as glibc numbers them.
const (
	passive, canonicalName, numericHost = 1, 2, 4
	noName, tryAgain, badService        = -2, -3, -8
)

func initModule(t *core.Thread, m *core.Module) error {
	m.SetAll(t, map[string]core.Value{
		"SocketType": socketType.Value(), "error": core.OSError.Value(), "timeout": core.TimeoutError.Value(), "has_ipv6": core.True,
	})
	osconv.SetInts(t, m, map[string]int{
		"AF_UNSPEC": unix.AF_UNSPEC, "AF_UNIX": unix.AF_UNIX, "AF_INET": unix.AF_INET, "AF_INET6": unix.AF_INET6,
		"SOCK_STREAM": unix.SOCK_STREAM, "SOCK_DGRAM": unix.SOCK_DGRAM, "SOCK_RAW": unix.SOCK_RAW, "SOCK_SEQPACKET": unix.SOCK_SEQPACKET,
		"SOL_SOCKET": unix.SOL_SOCKET, "SOL_TCP": unix.IPPROTO_TCP, "SOMAXCONN": unix.SOMAXCONN,
		"SO_BROADCAST": unix.SO_BROADCAST, "SO_ERROR": unix.SO_ERROR, "SO_KEEPALIVE": unix.SO_KEEPALIVE, "SO_LINGER": unix.SO_LINGER,
		"SO_RCVBUF": unix.SO_RCVBUF, "SO_SNDBUF": unix.SO_SNDBUF, "SO_REUSEADDR": unix.SO_REUSEADDR, "SO_REUSEPORT": unix.SO_REUSEPORT,
		"SO_TYPE": unix.SO_TYPE, "TCP_NODELAY": unix.TCP_NODELAY, "IPV6_V6ONLY": unix.IPV6_V6ONLY, "IP_TTL": unix.IP_TTL,
		"IPPROTO_IP": unix.IPPROTO_IP, "IPPROTO_IPV6": unix.IPPROTO_IPV6, "IPPROTO_TCP": unix.IPPROTO_TCP, "IPPROTO_UDP": unix.IPPROTO_UDP,
		"MSG_DONTWAIT": unix.MSG_DONTWAIT, "MSG_OOB": unix.MSG_OOB, "MSG_PEEK": unix.MSG_PEEK,
		"MSG_CTRUNC": unix.MSG_CTRUNC, "MSG_TRUNC": unix.MSG_TRUNC, "MSG_WAITALL": unix.MSG_WAITALL, "SCM_RIGHTS": unix.SCM_RIGHTS,
		"SO_ACCEPTCONN": unix.SO_ACCEPTCONN, "SO_RCVTIMEO": unix.SO_RCVTIMEO, "SO_SNDTIMEO": unix.SO_SNDTIMEO, "SOL_IP": unix.IPPROTO_IP,
		"TCP_KEEPCNT": unix.TCP_KEEPCNT, "TCP_KEEPINTVL": unix.TCP_KEEPINTVL, "IPPROTO_ICMP": unix.IPPROTO_ICMP, "IP_TOS": unix.IP_TOS,
		"IP_ADD_MEMBERSHIP": unix.IP_ADD_MEMBERSHIP, "IP_DROP_MEMBERSHIP": unix.IP_DROP_MEMBERSHIP,
		"IP_MULTICAST_IF": unix.IP_MULTICAST_IF, "IP_MULTICAST_LOOP": unix.IP_MULTICAST_LOOP, "IP_MULTICAST_TTL": unix.IP_MULTICAST_TTL,
		"NI_NUMERICHOST": wantNumericHost, "NI_NUMERICSERV": wantNumericService, "NI_NAMEREQD": needName,
		"AI_V4MAPPED": 8, "AI_ADDRCONFIG": 32, "AI_NUMERICSERV": 1024, // these change nothing
		"SHUT_RD": unix.SHUT_RD, "SHUT_WR": unix.SHUT_WR, "SHUT_RDWR": unix.SHUT_RDWR, "INADDR_ANY": 0,
		"AI_PASSIVE": passive, "AI_CANONNAME": canonicalName, "AI_NUMERICHOST": numericHost,
		"EAI_NONAME": noName, "EAI_AGAIN": tryAgain, "EAI_SERVICE": badService,
	})
	return nil
}

// reorder defines a conversion between the machine's byte order and the network's.
func reorder(name string, size int) core.Def {
	return osconv.Func(name+"(x: int, /)", func(c *call) core.Value {
		if c.N(0)>>size != 0 {
			return c.Raise(core.OverflowError, "%s: the number does not fit in %d unsigned bits", name, size)
		}
		if binary.NativeEndian.Uint16([]byte{0, 1}) == 1 {
			return c.Args[0]
		}
		return core.Int(int(bits.ReverseBytes64(uint64(c.N(0))) >> (64 - size)))
	})
}

func newPair(c *call) core.Value {
	fds := osconv.GetRaw(c, func() ([2]int, error) { return unix.Socketpair(c.N(0), c.N(1), c.N(2)) })
	var pair []core.Value
	for _, fd := range fds {
		if c.Err == nil {
			unix.CloseOnExec(fd)
			pair = append(pair, c.Call(socketType.Value(), c.Args[0], c.Args[1], c.Args[2], core.Int(fd)))
		}
	}
	return c.T.TakeTuple(pair)
}
