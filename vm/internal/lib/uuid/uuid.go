// Package uuid is the uuid module.
package uuid

import (
	_ "embed"
	"encoding/hex"
	"math/big"
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed uuid.py
var source string

// Module defines the uuid module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "uuid", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"UUID.__init__": initUUID,
			"UUID.__str__":  hyphenated,
			"_ip_getnode":   hardwareAddress,
			"getnode":       getNode,
			"main":          runCommand,
			"uuid1":         fromTime,
			"uuid3":         fromName("md5", 3),
			"uuid4":         func(c *outline.Call, _ []core.Value) core.Value { return newUUID(c, random(c, size), 4) },
			"uuid5":         fromName("sha1", 5),
		}
	}})
}

// Native defines the _uuid module, which on CPython wraps the system's generator.
func Native() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "_uuid", Source: `
import uuid as _public
has_uuid_generate_time_safe = has_stable_extractable_node = 0
def generate_time_safe(): return _public.uuid1(_public.getnode()).bytes, None
`})
}

const size = 16

// forms read the arguments of UUID as bytes, in the order of its parameters.
var forms = []func(c *outline.Call, v core.Value) []byte{
	fromHex,
	func(c *outline.Call, data core.Value) []byte { return fromBytes(c, "bytes", data) },
	func(c *outline.Call, data core.Value) []byte {
		return bytesOf(c.Run("_swapped", c.T.TakeBytes(fromBytes(c, "bytes_le", data))))
	},
	fromFields,
	fromInt,
}

func fromHex(c *outline.Call, v core.Value) []byte {
	if v.Str() == nil {
		c.Method(v, "replace", core.EmptyStr, core.EmptyStr) // fails as CPython does
	}
	digits := strings.ReplaceAll(strings.ReplaceAll(c.Text(v), "urn:", ""), "uuid:", "")
	digits = strings.ReplaceAll(strings.Trim(digits, "{}"), "-", "")
	if data, err := hex.DecodeString(digits); err == nil && len(data) == size {
		return data
	} else if text.Len(digits) != 2*size {
		c.Raise(core.ValueError, "badly formed hexadecimal UUID string")
	}
	return fromInt(c, c.Run("int", c.Str(digits), core.Int(16)))
}

func fromBytes(c *outline.Call, name string, v core.Value) []byte {
	if c.Len(v) != size {
		c.Raise(core.ValueError, "%s is not a 16-char string", name)
	}
	data := c.Buffer(v)
	own := make([]byte, size)
	copy(own, data)
	return own
}

// unsigned returns a number in so many bytes, or nil if it does not fit.
func unsigned(c *outline.Call, n core.Value, length int) []byte {
	if n = c.Index(n); !c.OK() {
		return nil
	}
	n, _ = n.AsInt()
	if value := n.BigInt(); value.Sign() >= 0 && value.BitLen() <= 8*length {
		return value.FillBytes(make([]byte, length))
	}
	return nil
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
		setVersion(data, n)
	}
	store(c, self, data, isSafe)
	return core.None
}

func setVersion(data []byte, version int) {
	data[6], data[8] = data[6]&0x0F|byte(version)<<4, data[8]&0x3F|0x80
}

func store(c *outline.Call, self core.Value, data []byte, isSafe core.Value) {
	if c.OK() {
		c.Fail(core.GenericSetAttr(c.T, self, c.T.Intern("int"), c.T.TakeInt(new(big.Int).SetBytes(data))))
		c.Fail(core.GenericSetAttr(c.T, self, c.T.Intern("is_safe"), isSafe))
	}
}

func hyphenated(c *outline.Call, args []core.Value) core.Value {
	data := fromInt(c, c.Attr(args[0], "int"))
	if !c.OK() {
		return core.None
	}
	text := make([]byte, 0, 2*size+4)
	for _, length := range [...]int{4, 2, 2, 2} {
		text, data = append(hex.AppendEncode(text, data[:length]), '-'), data[length:]
	}
	return c.T.TextFromBytes(hex.AppendEncode(text, data))
}
