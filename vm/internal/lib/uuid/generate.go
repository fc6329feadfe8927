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
	return c.Run("exec", c.T.CopyBytes(c.T.Library.Command("uuid")), c.T.NewDict().Value())
}
