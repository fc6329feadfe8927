package urlparse

import (
	"net/netip"
	"strconv"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// checkBrackets refuses a netloc whose brackets are not around an IPv6 address, or one of a future version.
func checkBrackets(c *call, netloc string) {
	if !strings.ContainsAny(netloc, "[]") {
		return
	}
	_, place, _ := cutLast(netloc, "@")
	before, inside, opens := strings.Cut(place, "[")
	_, after, _ := strings.Cut(inside, "]")
	if strings.Contains(netloc, "[") != strings.Contains(netloc, "]") || opens && (before != "" || after != "" && after[0] != ':') {
		c.Raise(core.ValueError, "Invalid IPv6 URL")
	}
	host, _ := hostAndPort(netloc)
	if future, isFuture := strings.CutPrefix(host, "v"); isFuture {
		if version, address, _ := strings.Cut(future, "."); version == "" || strings.Trim(version, hexDigits+"abcdef") != "" || address == "" {
			c.Raise(core.ValueError, "IPvFuture address is invalid")
		}
	} else if address, err := netip.ParseAddr(host); err != nil || strings.Contains(address.Zone(), "%") {
		c.Raise(core.ValueError, "%s does not appear to be an IPv4 or IPv6 address", c.Str(host))
	} else if address.Is4() {
		c.Raise(core.ValueError, "An IPv4 address cannot be in brackets")
	}
}

// checkNormalForm refuses a netloc in which IDNA's normalization would make a delimiter.
func checkNormalForm(c *call, netloc string) core.Value {
	if text.IsASCII(netloc) {
		return core.None
	}
	bare := strings.NewReplacer("@", "", ":", "", "#", "", "?", "").Replace(netloc)
	if normal := core.UCD.NFKC(bare); normal != bare && strings.ContainsAny(normal, "/?#@:") {
		c.Raise(core.ValueError, "netloc '%s' contains invalid characters under NFKC normalization", netloc)
	}
	return core.None
}

func hostAndPort(netloc string) (host, port string) {
	_, place, _ := cutLast(netloc, "@")
	_, inside, isBracketed := strings.Cut(place, "[")
	if !isBracketed {
		host, port, _ = strings.Cut(place, ":")
		return host, port
	}
	host, rest, _ := strings.Cut(inside, "]")
	_, port, _ = strings.Cut(rest, ":")
	return host, port
}

func netlocOf(c *call, result core.Value) (form, string) {
	return contents(c, c.Attr(result, "netloc"))
}

func userInfo(c *call, args []core.Value) core.Value {
	f, netloc := netlocOf(c, args[0])
	info, _, hasUser := cutLast(netloc, "@")
	user, password, hasPassword := strings.Cut(info, ":")
	return c.T.NewTuple(f.valueIf(hasUser, user), f.valueIf(hasPassword, password))
}

func hostInfo(c *call, args []core.Value) core.Value {
	f, netloc := netlocOf(c, args[0])
	host, port := hostAndPort(netloc)
	return c.T.NewTuple(f.value(host), f.valueIf(port != "", port))
}

func hostname(c *call, args []core.Value) core.Value {
	f, netloc := netlocOf(c, args[0])
	host, _ := hostAndPort(netloc)
	if host == "" {
		return core.None
	}
	address, _, _ := strings.Cut(host, "%") // the zone of an IPv6 address keeps its case
	return c.Binary(core.Add, c.Method(f.value(address), "lower"), f.value(host[len(address):]))
}

func port(c *call, args []core.Value) core.Value {
	f, netloc := netlocOf(c, args[0])
	_, digits := hostAndPort(netloc)
	switch n, err := strconv.ParseUint(digits, 10, 16); {
	case digits == "":
		return core.None
	case !isDigits(digits):
		return c.Raise(core.ValueError, "Port could not be cast to integer value as %s", f.value(digits))
	case err != nil:
		return c.Raise(core.ValueError, "Port out of range 0-65535")
	default:
		return core.Int(int(n))
	}
}
