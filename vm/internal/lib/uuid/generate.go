package uuid

import (
	"encoding/binary"
	"path"
	"strconv"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/outline"
)

// newUUID makes a UUID of a version from the first of some bytes.
func newUUID(c *outline.Call, data []byte, version int) core.Value {
	class := c.Global("UUID")
	if class.AsType() == nil || len(data) < size { // a test has patched something
		return c.Named(class, []core.Value{c.T.CopyBytes(data), core.Int(version)}, "bytes", "version")
	}
	setVersion(data, version)
	self := c.Method(class, "__new__", class)
	store(c, self, data[:size], c.Attr(c.Global("SafeUUID"), "unknown"))
	return self
}

func bytesOf(v core.Value) []byte {
	if v.Bytes() == nil {
		return nil
	}
	return []byte(v.Bytes().S)
}

func random(c *outline.Call, count int) []byte {
	return bytesOf(c.Method(c.Global("os"), "urandom", core.Int(count)))
}

func fromName(digest string, version int) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		name := args[1]
		if name.Str() != nil {
			name = c.Method(name, "encode")
		}
		hash := c.Call(c.Import("hashlib", digest), c.Binary(core.Add, c.Attr(args[0], "bytes"), name))
		return newUUID(c, bytesOf(c.Method(hash, "digest")), version)
	}
}

func fromTime(c *outline.Call, args []core.Value) core.Value {
	const ticksTo1970 = 0x01B21DD213814000 // of 100 ns, from the start of the Gregorian calendar
	node, sequence := args[0], args[1]
	if generate := c.Global("_generate_time_safe"); generate.Given() && node.IsNone() && sequence.IsNone() {
		made := c.Unpack(c.Call(generate), 2)
		isSafe := c.Run("SafeUUID", made[1])
		if c.Catch(core.ValueError) {
			isSafe = c.Attr(c.Global("SafeUUID"), "unknown")
		}
		return c.Named(c.Global("UUID"), []core.Value{made[0], isSafe}, "bytes", "is_safe")
	}
	ticks := int64(c.Int(c.Method(c.Global("time"), "time_ns")))/100 + ticksTo1970
	if last := c.Global("_last_timestamp"); last.Given() {
		ticks = max(ticks, int64(c.Int(last))+1)
	}
	c.SetGlobal("_last_timestamp", core.Int64(ticks))
	if node.IsNone() {
		node = c.Run("getnode")
	}
	if sequence.IsNone() {
		sequence = c.Call(c.Import("random", "getrandbits"), core.Int(14))
	}
	data := binary.BigEndian.AppendUint32(nil, uint32(ticks))
	for _, field := range []int{int(ticks >> 32), int(ticks >> 48), c.Int(c.Binary(core.And, sequence, core.Int(0xFFFF)))} {
		data = binary.BigEndian.AppendUint16(data, uint16(field))
	}
	address := unsigned(c, node, 6)
	if address == nil {
		c.Raise(core.ValueError, "field 6 out of range (need a 48-bit value)")
	}
	return newUUID(c, append(data, address...), 1)
}

func getNode(c *outline.Call, _ []core.Value) core.Value {
	if known := c.Global("_node"); known.Given() {
		return known
	}
	for _, getter := range append(c.Collect(c.Global("_GETTERS")), c.Global("_random_getnode")) {
		if node := c.Call(getter); !c.Catch(core.ExceptionType) && node.Given() && unsigned(c, node, 6) != nil {
			c.SetGlobal("_node", node)
			break
		}
	}
	return c.Global("_node")
}

// hardwareAddress returns that of a network interface, as Linux lists them, or None. It prefers one that a maker gave.
func hardwareAddress(c *outline.Call, _ []core.Value) core.Value {
	const interfaces, assignedLocally = "/sys/class/net", 1 << 41
	found := core.None
	entries, _ := c.T.Host.ReadDir(interfaces) // other systems, and sandboxes, have none to show
	for _, entry := range entries {
		line, _ := host.ReadFile(c.T.Host, path.Join(interfaces, entry.Name(), "address"))
		digits := strings.ReplaceAll(strings.TrimSpace(string(line)), ":", "")
		switch address, err := strconv.ParseInt(digits, 16, 64); {
		case err != nil || len(digits) != 12 || address == 0:
		case address&assignedLocally == 0:
			return core.Int64(address)
		case found.IsNone():
			found = core.Int64(address)
		}
	}
	return found
}

func runCommand(c *outline.Call, _ []core.Value) core.Value {
	parser := c.Named(c.Import("argparse", "ArgumentParser"), []core.Value{c.Str("Print a new UUID.")}, "description")
	option := func(short, long, help string) core.Value {
		return c.Named(c.Attr(parser, "add_argument"), c.Strs([]string{short, long, help}), "help")
	}
	c.Store(option("-u", "--uuid", "the function that makes it; uuid4 if left out"),
		[]core.Value{c.List(c.Strs([]string{"uuid1", "uuid3", "uuid4", "uuid5"})), c.Str("uuid4")}, "choices", "default")
	option("-n", "--namespace", "for uuid3 and uuid5: a UUID, @dns, @url, @oid or @x500")
	option("-N", "--name", "for uuid3 and uuid5")
	given := c.Method(parser, "parse_args")
	function, namespace, name := c.Text(c.Attr(given, "uuid")), c.Attr(given, "namespace"), c.Attr(given, "name")
	if function != "uuid3" && function != "uuid5" {
		return c.Run("print", c.Run(function))
	}
	if !c.Truth(namespace) || !c.Truth(name) {
		c.Method(parser, "error", c.Str("Incorrect number of arguments. "+function+
			" requires a namespace and a name. Run 'python -m uuid -h' for more information."))
	}
	if known, isKnown := strings.CutPrefix(c.Text(namespace), "@"); isKnown {
		namespace = c.Global("NAMESPACE_" + strings.ToUpper(known))
	} else {
		namespace = c.Run("UUID", namespace)
	}
	return c.Run("print", c.Run(function, namespace, name))
}
