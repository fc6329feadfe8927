//go:build unix

package sockets

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func addressFuncs() []core.Def {
	return []core.Def{
		osconv.Func("getaddrinfo(host, port, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0)", addressInfo),
		osconv.Func("gethostbyaddr(host: str, /)", hostByAddress),
		osconv.Func("gethostbyname(host: str, /)", func(c *call) core.Value { return c.T.Text(resolve(c, c.Name(c.Args[0]), unix.AF_INET)[0].String()) }),
		osconv.Func("inet_aton(ip_addr: str, /)", func(c *call) core.Value { return pack(c, "inet_aton", unix.AF_INET, c.Args[0]) }),
		osconv.Func("inet_pton(af: int, ip: str, /)", func(c *call) core.Value { return pack(c, "inet_pton", c.N(0), c.Args[1]) }),
		osconv.Func("inet_ntoa(packed_ip, /)", func(c *call) core.Value { return unpack(c, unix.AF_INET, c.Bytes(0)) }),
		osconv.Func("inet_ntop(af: int, packed_ip, /)", func(c *call) core.Value { return unpack(c, c.N(0), c.Bytes(1)) }),
	}
}

func familyOf(ip netip.Addr) int {
	if ip.Is4() {
		return unix.AF_INET
	}
	return unix.AF_INET6
}

func pack(c *call, function string, family int, text core.Value) core.Value {
	ip, err := netip.ParseAddr(c.Text(text))
	if err != nil || familyOf(ip) != family || ip.Zone() != "" {
		return c.Raise(core.OSError, "illegal IP address string passed to %s", function)
	}
	return c.T.TakeBytes(ip.AsSlice())
}

func unpack(c *call, family int, data []byte) core.Value {
	ip, ok := netip.AddrFromSlice(data)
	if !ok || familyOf(ip) != family {
		return c.Raise(core.ValueError, "invalid length of packed IP address string")
	}
	return c.T.Text(ip.String())
}

// ask runs a query of the resolver, while other threads run.
func ask[T any](c *call, query func(context.Context) (T, error)) (answer T, err error) {
	c.Raw(func() error {
		c.T.Blocking(func() { answer, err = query(context.Background()) })
		return nil
	})
	return answer, err
}

func lookupFailed(c *call, code int, message string) {
	c.Throw(lookupError, core.Int(code), c.T.Text(message))
}

// resolve returns a host's addresses in a family, or in any for 0. There is at least one, even after an error.
func resolve(c *call, name string, family int) []netip.Addr {
	ip, err := netip.ParseAddr(name)
	found := []netip.Addr{ip}
	switch {
	case name == "":
		found, err = []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}, nil
	case err != nil:
		found, err = ask(c, func(ctx context.Context) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", name)
		})
		for i := range found {
			found[i] = found[i].Unmap()
		}
	}
	found = slices.DeleteFunc(found, func(ip netip.Addr) bool { return family != 0 && familyOf(ip) != family })
	if failure, ok := errors.AsType[*net.DNSError](err); ok && !failure.IsNotFound {
		lookupFailed(c, tryAgain, "Temporary failure in name resolution")
	}
	if len(found) == 0 {
		lookupFailed(c, noName, "Name or service not known")
		return []netip.Addr{netip.IPv4Unspecified()}
	}
	return found
}

func hostByAddress(c *call) core.Value {
	ip := resolve(c, c.Name(c.Args[0]), 0)[0].String()
	names, _ := ask(c, func(ctx context.Context) ([]string, error) { return net.DefaultResolver.LookupAddr(ctx, ip) })
	if len(names) == 0 {
		return c.Throw(hostError, core.Int(1), c.T.Text("Unknown host"))
	}
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], ".")
	}
	return c.T.NewTuple(osconv.Text(c.T, names[0]), osconv.Texts(c.T, names[1:]), osconv.Texts(c.T, []string{ip}))
}

func portOf(c *call, service core.Value) int {
	if service.IsNone() {
		return 0
	} else if service.Is(core.IntType) {
		service = c.T.Text(strconv.Itoa(c.Int(service)))
	}
	name := c.Name(service)
	port, err := ask(c, func(ctx context.Context) (int, error) { return net.DefaultResolver.LookupPort(ctx, "ip", name) })
	if err != nil {
		lookupFailed(c, badService, "Servname not supported for ai_socktype")
	}
	return port
}

func addressInfo(c *call) core.Value {
	name, port, flags := "", portOf(c, c.Args[1]), c.N(5)
	if c.Args[0].Given() {
		name = c.Name(c.Args[0])
		if _, err := netip.ParseAddr(name); err != nil && flags&numericHost != 0 {
			lookupFailed(c, noName, "Name or service not known")
		}
	} else if flags&passive == 0 {
		name = "localhost"
	}
	infos := c.T.NewList(nil)
	for _, ip := range resolve(c, name, c.N(2)) {
		for _, kind := range [][2]int{{unix.SOCK_STREAM, unix.IPPROTO_TCP}, {unix.SOCK_DGRAM, unix.IPPROTO_UDP}, {unix.SOCK_RAW, 0}} {
			if (c.N(3) == 0 || c.N(3) == kind[0]) && (c.N(4) == 0 || c.N(4) == kind[1]) {
				infos.Append(c.T, c.T.NewTuple(core.Int(familyOf(ip)), core.Int(kind[0]), core.Int(kind[1]), core.EmptyStr,
					addressValue(c.T, socketAddress(ip, port, 0))))
			}
		}
	}
	return infos.Value()
}

func socketAddress(ip netip.Addr, port, scope int) unix.Sockaddr {
	if ip.Is4() {
		return &unix.SockaddrInet4{Addr: ip.As4(), Port: port}
	}
	return &unix.SockaddrInet6{Addr: ip.As16(), Port: port, ZoneId: uint32(scope)}
}

// addressOf reads an address as Python writes one of a family.
func addressOf(c *call, family int, v core.Value) unix.Sockaddr {
	if family == unix.AF_UNIX {
		return &unix.SockaddrUnix{Name: unixName(c, v)}
	}
	if v.Tuple() == nil || len(v.Tuple().Items) < 2 {
		c.Raise(core.TypeError, "an IP address must be a pair (host, port), not %s", v.TypeName())
		return nil
	}
	items := slices.Concat(v.Tuple().Items, []core.Value{core.Int(0), core.Int(0)})
	name, port := c.Name(items[0]), c.Int(items[1])
	if port < 0 || port > 0xFFFF {
		c.Raise(core.OverflowError, "port must be 0-65535.")
	}
	if name == "<broadcast>" {
		name = "255.255.255.255"
	}
	return socketAddress(resolve(c, name, family)[0], port, c.Int(items[3]))
}

// unixName spells a name as Go does, with "@" for the null byte that starts one of Linux's abstract names.
func unixName(c *call, v core.Value) string {
	if s := v.Str(); s != nil && strings.HasPrefix(s.String(), "\x00") {
		return "@" + s.String()[1:]
	} else if b := v.Bytes(); b != nil && strings.HasPrefix(b.S, "\x00") {
		return "@" + b.S[1:]
	}
	name := c.Name(v)
	if strings.HasPrefix(name, "@") {
		return "./" + name
	}
	return name
}

func addressValue(t *core.Thread, address unix.Sockaddr) core.Value {
	switch a := address.(type) {
	case *unix.SockaddrInet4:
		return t.NewTuple(t.Text(netip.AddrFrom4(a.Addr).String()), core.Int(a.Port))
	case *unix.SockaddrInet6:
		return t.NewTuple(t.Text(netip.AddrFrom16(a.Addr).String()), core.Int(a.Port), core.Int(0), core.Int(int(a.ZoneId)))
	case *unix.SockaddrUnix:
		if name, isAbstract := strings.CutPrefix(a.Name, "@"); isAbstract && name == "" { // it has no name
			return core.EmptyStr
		} else if isAbstract {
			return t.CopyBytes([]byte("\x00" + name))
		}
		return osconv.Text(t, a.Name)
	}
	return core.None
}
