//go:build unix

package sockets

import (
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// The flags of getnameinfo, as glibc numbers them.
const wantNumericHost, wantNumericService, needName = 1, 2, 8

func nameFuncs() []core.Def {
	return []core.Def{
		osconv.Func("gethostbyname_ex(host, /)", func(c *call) core.Value {
			var addresses []string
			for _, ip := range resolve(c, c.Name(c.Args[0]), unix.AF_INET) {
				addresses = append(addresses, ip.String())
			}
			return c.T.NewTuple(c.Args[0], c.T.NewList(nil).Value(), osconv.Texts(c.T, addresses))
		}),
		osconv.Func("getnameinfo(sockaddr, flags: int, /)", nameInfo),
		osconv.Func("getprotobyname(name: str, /)", func(c *call) core.Value {
			number, known := map[string]int{
				"ip": unix.IPPROTO_IP, "icmp": unix.IPPROTO_ICMP, "tcp": unix.IPPROTO_TCP, "udp": unix.IPPROTO_UDP, "ipv6-icmp": unix.IPPROTO_ICMPV6,
			}[c.Text(c.Args[0])]
			if !known {
				return c.Raise(core.OSError, "protocol not found")
			}
			return core.Int(number)
		}),
		osconv.Func("getservbyname(servicename: str, protocolname: str = ?, /)", func(c *call) core.Value {
			if port := portOf(c, c.Args[0]); !c.Catch(lookupError) {
				return core.Int(port)
			}
			return c.Raise(core.OSError, "service/proto not found")
		}),
	}
}

// nameInfo always gives the service as a number.
func nameInfo(c *call) core.Value {
	name, port := c.Item(c.Args[0], core.Int(0)), c.Int(c.Item(c.Args[0], core.Int(1)))
	if c.N(1)&wantNumericHost == 0 {
		found := hostByAddress(&call{Script: c.Script, Args: []core.Value{name}})
		if c.N(1)&needName != 0 || !c.Catch(hostError) {
			name = c.Item(found, core.Int(0))
		}
	}
	return c.T.NewTuple(name, c.T.Text(strconv.Itoa(port)))
}
