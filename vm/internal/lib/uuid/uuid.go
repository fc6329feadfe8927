// Package uuid is the uuid module, for when there is no Lib to supply it.
package uuid

import (
	_ "embed"
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed uuid.py
var source string

// Module is the uuid module.
var Module = outline.Define(outline.Module{Name: "uuid", Source: source, Bodies: func() outline.Bodies {
	return outline.Bodies{"UUID.__init__": initUUID, "_named": fromName, "uuid1": fromTime}
}}).AsStandIn()

const size = 16

// forms read the arguments of UUID as bytes, in the order of its parameters.
var forms = []func(c *outline.Call, v core.Value) []byte{
	func(c *outline.Call, hex core.Value) []byte {
		digits := c.Text(c.Method(hex, "replace", c.T.Text("-"), core.EmptyStr))
		digits = strings.Trim(strings.NewReplacer("urn:", "", "uuid:", "").Replace(digits), "{}")
		if len(digits) != 2*size {
			c.Raise(core.ValueError, "badly formed hexadecimal UUID string")
		}
		return fromInt(c, c.Call(core.IntType.Value(), c.T.Text(digits), core.Int(16)))
	},
	func(c *outline.Call, data core.Value) []byte { return fromBytes(c, "bytes", data) },
	func(c *outline.Call, data core.Value) []byte {
		return fromBytes(c, "bytes_le", c.Run("_swapped", data))
	},
	fromFields,
	fromInt,
}

func fromBytes(c *outline.Call, name string, v core.Value) []byte {
	data, err := c.T.Buffer(v)
	if c.Fail(err); len(data) != size {
		c.Raise(core.ValueError, "%s is not a 16-char string", name)
	}
	return slices.Clone(data)
}

// unsigned returns a number in so many bytes, or nil if it does not fit.
func unsigned(c *outline.Call, n core.Value, length int) []byte {
	data := c.Method(c.Check(c.T.Index(n)), "to_bytes", core.Int(length))
	if c.Catch(core.OverflowError) || !c.OK() {
		return nil
	}
	return []byte(data.Bytes().S)
}

func fromInt(c *outline.Call, n core.Value) []byte {
	data := unsigned(c, n, size)
	if data == nil {
		c.Raise(core.ValueError, "int is out of range (need a 128-bit value)")
	}
	return data
}

func fromFields(c *outline.Call, v core.Value) (data []byte) {
	lengths, fields := []int{4, 2, 2, 1, 1, 6}, c.Collect(v)
	if len(fields) != len(lengths) {
		c.Raise(core.ValueError, "fields is not a 6-tuple")
		return nil
	}
	for i, length := range lengths {
		field, article := unsigned(c, fields[i], length), "a"
		if length == 1 {
			article = "an"
		}
		if data = append(data, field...); field == nil {
			c.Raise(core.ValueError, "field %d out of range (need %s %d-bit value)", i+1, article, 8*length)
		}
	}
	return data
}

func initUUID(c *outline.Call, args []core.Value) core.Value {
	self, given, version, isSafe := args[0], args[1:1+len(forms)], args[1+len(forms)], args[2+len(forms)]
	form := slices.IndexFunc(given, core.Value.Given)
	if form < 0 || slices.ContainsFunc(given[form+1:], core.Value.Given) {
		return c.Raise(core.TypeError, "one of the hex, bytes, bytes_le, fields, or int arguments must be given")
	}
	data := forms[form](c, given[form])
	if version.Given() && c.OK() {
		n := c.Int(version)
		if n < 1 || n > 5 {
			c.Raise(core.ValueError, "illegal version number")
		}
		data[6], data[8] = data[6]&0x0F|byte(n)<<4, data[8]&0x3F|0x80
	}
	if c.OK() {
		c.Fail(core.GenericSetAttr(c.T, self, c.T.Intern("int"), c.T.NewInt(new(big.Int).SetBytes(data))))
		c.Fail(core.GenericSetAttr(c.T, self, c.T.Intern("is_safe"), isSafe))
	}
	return core.None
}

func newUUID(c *outline.Call, data, version core.Value) core.Value {
	return c.Run("UUID", core.None, data, core.None, core.None, core.None, version)
}

func fromName(c *outline.Call, args []core.Value) core.Value {
	name := args[3]
	if name.Str() != nil {
		name = c.Method(name, "encode")
	}
	hash := c.Call(c.Import("hashlib", c.Text(args[0])), c.Binary(core.Add, c.Attr(args[2], "bytes"), name))
	return newUUID(c, c.Slice(c.Method(hash, "digest"), core.None, core.Int(size)), args[1])
}

func fromTime(c *outline.Call, args []core.Value) core.Value {
	const ticksTo1970 = 0x01B21DD213814000 // of 100 ns, from the start of the Gregorian calendar
	ticks := max(c.T.Host.Now().UnixNano()/100+ticksTo1970, int64(c.Int(c.Global("_last_time")))+1)
	c.SetGlobal("_last_time", core.Int64(ticks))
	node, sequence := args[0], rand.Uint32()
	if node.IsNone() {
		node = c.Global("_node")
	}
	if args[1].Given() {
		sequence = uint32(c.Int(args[1]))
	}
	data := binary.BigEndian.AppendUint32(nil, uint32(ticks))
	for _, field := range []uint16{uint16(ticks >> 32), uint16(ticks >> 48), uint16(sequence)} {
		data = binary.BigEndian.AppendUint16(data, field)
	}
	return newUUID(c, c.T.TakeBytes(append(data, unsigned(c, node, 6)...)), core.Int(1))
}
