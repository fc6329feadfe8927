package hashlib

import (
	"bytes"
	_ "embed"
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/operator"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed hmac.py
var hmacSource string

// HMAC defines the hmac module. It cannot use crypto/hmac, since its hash may be any Python object.
func HMAC() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "hmac", Source: hmacSource, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"_padding_table": func(c *outline.Call, args []core.Value) core.Value {
				table := make([]byte, 256)
				for i := range table {
					table[i] = byte(i)
				}
				return padded(c, table, len(table), byte(c.Int(args[0])))
			},
			"HMAC.__init__":  initHMAC,
			"HMAC._init_old": initHMAC,
			"HMAC.copy":      copyHMAC,
			"HMAC._current": func(c *outline.Call, args []core.Value) core.Value {
				outer := c.Method(c.Attr(args[0], "_outer"), "copy")
				c.Method(outer, "update", c.Method(c.Attr(args[0], "_inner"), "digest"))
				return outer
			},
		}
	}})
}

var compareDigest = core.Def{
	Sig: "compare_digest(a, b, /)", Doc: "Return a == b, in a time that does not tell where they differ.",
	Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		return operator.CompareDigest(t, args[0], args[1])
	},
}

// padded returns key, filled up with zeros to a size, with each byte XORed with pad.
func padded(c *outline.Call, key []byte, size int, pad byte) core.Value {
	if !c.Reserve(size, 1) {
		return core.None
	}
	block := bytes.Repeat([]byte{pad}, max(size, len(key)))
	for i, b := range key {
		block[i] ^= b
	}
	return c.T.TakeBytes(block)
}

func startHash(c *outline.Call, digestmod core.Value) core.Value {
	switch {
	case digestmod.IsCallable():
		return c.Call(digestmod)
	case digestmod.Str() != nil:
		return c.Method(c.Global("_hashlib"), "new", digestmod)
	}
	return c.Method(digestmod, "new")
}

func blockSizeOf(c *outline.Call, self, h core.Value) int {
	const smallest = 16
	own, complaint := c.LookupAttr(h, "block_size"), "No block_size attribute on given digest object; Assuming %d."
	if !own.Absent() {
		if c.Int(own) >= smallest {
			return c.Int(own)
		}
		complaint = fmt.Sprintf("block_size of %d seems too small; using our default of %%d.", c.Int(own))
	}
	fallback := c.Int(c.Attr(self, "blocksize"))
	c.Warn(core.RuntimeWarning, fmt.Sprintf(complaint, fallback))
	return fallback
}

func initHMAC(c *outline.Call, args []core.Value) core.Value {
	self, key, message, digestmod := args[0], args[1], args[2], args[3]
	switch {
	case key.Bytes() == nil && !key.Is(core.ByteArrayType):
		return c.Raise(core.TypeError, "key: expected bytes or bytearray, but got %s", c.T.Text(key.Type().ShortName()))
	case !c.Truth(digestmod):
		return c.Raise(core.TypeError, "Missing required argument 'digestmod'.")
	}
	inner, outer := startHash(c, digestmod), startHash(c, digestmod)
	size := blockSizeOf(c, self, inner)
	if c.Len(key) > size {
		shortener := startHash(c, digestmod)
		c.Method(shortener, "update", key)
		key = c.Method(shortener, "digest")
	}
	c.Method(inner, "update", padded(c, c.Buffer(key), size, 0x36))
	c.Method(outer, "update", padded(c, c.Buffer(key), size, 0x5c))
	c.SetAttr(self, "_hmac", core.None) // where CPython keeps OpenSSL's state
	c.SetAttr(self, "_inner", inner)
	c.SetAttr(self, "_outer", outer)
	c.SetAttr(self, "block_size", core.Int(size))
	c.SetAttr(self, "digest_size", c.Attr(inner, "digest_size"))
	if !message.IsNone() {
		c.Method(self, "update", message)
	}
	return core.None
}

func copyHMAC(c *outline.Call, args []core.Value) core.Value {
	self, cls := args[0], c.Attr(args[0], "__class__")
	twin := c.Method(cls, "__new__", cls)
	for _, name := range [...]string{"_inner", "_outer"} {
		c.SetAttr(twin, name, c.Method(c.Attr(self, name), "copy"))
	}
	for _, name := range [...]string{"_hmac", "block_size", "digest_size"} {
		c.SetAttr(twin, name, c.Attr(self, name))
	}
	return twin
}
